"""Which of a table's keys a form shows at once, and which it folds away.

The library tells: a key that no foe in it has been given is one that the game keeps up, or that a GM seldom needs.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import MISSING, dataclass
from functools import lru_cache
from typing import cast

from vtt.editor.model.field_types import field_type_of
from vtt.engine.model.library import Library
from vtt.engine.model.schema import Entry, Toml, keys_of
from vtt.engine.model.state import Creature
from vtt.engine.ruleset import Rules

_LEADING = ("name", "description", "side", "size", "kind", "hidden", "count", "hp", "max_hp")
"""These come before the others, which keep their type's order."""
_ALWAYS = ("name", "description", "size", "hidden", "count")
_APPEARANCE = ("color", "emblem", "picture")
_PLACES = ("at", "line", "points")
"""These are changed on the map."""
_SHORT_FORM = 8
"""A form with no more keys than this shows them all."""


@dataclass(frozen=True)
class Section:
    title: str
    """Empty for the first, which does not fold."""
    keys: tuple[str, ...]
    hint: str = ""


def sections(kind: type, values: Toml, examples: Sequence[Toml] | None, omitted: Collection[str] = ()) -> list[Section]:
    """`examples` are the library's tables of this kind. With None, every key is folded away."""
    names = sorted((name for name in keys_of(kind) if name not in (*_PLACES, *omitted)), key=_rank)
    if examples is not None and (len(names) <= _SHORT_FORM or not examples):
        return [Section("", tuple(names))]
    appearance = tuple(name for name in _APPEARANCE if name in names and issubclass(kind, Creature))
    required = [name for name, key in keys_of(kind).items() if key.default is MISSING]
    usual = set[str]()
    if examples:
        usual = {*_ALWAYS, *required, *(name for table in _peers(kind, required, values, examples) for name in table)}
    found = (
        Section("", tuple(name for name in names if name in usual and name not in appearance)),
        Section("Token", appearance, "Its colour, and its emblem or picture."),
        Section(
            "More",
            tuple(name for name in names if name not in usual and name not in appearance),
            "What is seldom set, and what the game keeps track of by itself.",
        ),
    )
    return [section for section in found if section.keys]


def _rank(name: str) -> int:
    return _LEADING.index(name) if name in _LEADING else len(_LEADING)


def _peers(kind: type, required: Iterable[str], values: Toml, examples: Sequence[Toml]) -> Sequence[Toml]:
    """The examples that make the same required choices: creatures of its side, or items of its kind."""
    choices = [name for name in required if field_type_of(keys_of(kind)[name].annotation).choices]
    return [table for table in examples if all(table.get(name) == values.get(name) for name in choices)] or examples


@lru_cache(maxsize=16)
def examples_of(kind: type, rules: Rules, library: Library) -> tuple[Toml, ...]:
    if kind is rules.creature:
        written: Iterable[object] = map(dict, rules.recruits(library).values())
    else:
        written = library.names(kind) if issubclass(kind, Entry) else ()
    return tuple(cast(Toml, library.resolved(kind, table)) for table in written)
