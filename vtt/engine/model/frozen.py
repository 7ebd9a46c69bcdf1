"""Two shortcuts for frozen dataclasses: a quick changed copy, and a result that is kept with the value it is for."""

import dataclasses
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, TypeVar, TypeVarTuple, cast

T = TypeVar("T")
R = TypeVar("R")
Given = TypeVarTuple("Given")


def _replace(old: T, /, **changes: object) -> T:
    """`dataclasses.replace` without the constructor, which takes ten times as long for a sheet of forty keys."""
    kind: type = type(old)
    keys = _plain_keys(kind)
    if not keys or not keys.issuperset(changes):
        return dataclasses.replace(old, **changes)  # type: ignore[type-var]
    values = old.__dict__.copy()
    values.update(changes)
    if len(values) > len(keys):
        for worked_out in values.keys() - keys:
            del values[worked_out]
    new = object.__new__(type(old))
    object.__setattr__(new, "__dict__", values)
    return new


@cache
def _plain_keys(kind: type) -> frozenset[str]:
    """Its fields, or none if its constructor may do more than store them."""
    if hasattr(kind, "__post_init__") or getattr(kind, "__slots__", None):
        return frozenset()
    return frozenset(field.name for field in dataclasses.fields(kind))


if TYPE_CHECKING:  # mypy checks the keys only under this name.
    from dataclasses import replace as replace
else:
    replace = _replace


def kept_with(value: T, work: Callable[[T, *Given], R], *given: *Given) -> R:
    """What `work` gives for a value. It is worked out again only when what else is `given` differs from last time.

    A step leaves most creatures as they were, so whatever is made from one creature alone need not be made again.
    """
    kept = value.__dict__.get(work.__name__)
    if kept is None or kept[0] != given:
        kept = value.__dict__[work.__name__] = given, work(value, *given)
    return cast(R, kept[1])
