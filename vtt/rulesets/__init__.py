"""The combat systems: each folder here, and each entry point of another package in the group `vtt.rulesets`.

A folder's `rules` module holds a `RULESET`; an entry point names a `Ruleset` instance.
"""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import cast

from vtt.engine.orders.refusal import listed, suggestion
from vtt.engine.ruleset import Rules, Ruleset


@cache
def _bundled() -> list[str]:
    return [module.name for module in iter_modules(__path__) if module.ispkg]


def ruleset_names() -> list[str]:
    from importlib.metadata import entry_points

    names = {*_bundled(), *entry_points(group="vtt.rulesets").names}
    return sorted(names, key=lambda name: (name != "skirmish", name))


def ruleset(name: str) -> Rules:
    """Raises ValueError if there is none of that name that works."""
    key = name.strip().lower()
    if key in _bundled():
        return cast(Rules, import_module(f"{__name__}.{key}.rules").RULESET)
    from importlib.metadata import entry_points

    for point in entry_points(group="vtt.rulesets", name=key):
        try:
            rules = point.load()
        except Exception as error:
            raise ValueError(f"“{key}” cannot be loaded from {point.value}: {error!r}") from error
        if not isinstance(rules, Ruleset) or rules.name != key:  # Saves go by its name, and maps by the entry point's.
            raise ValueError(f"“{key}” is the entry point of {point.value}, which must be a Ruleset with that `name`.")
        return rules
    hint = suggestion(name, ruleset_names()) or f" Choose {listed(ruleset_names())}."
    raise ValueError(f"“{name[:60]}” is not a ruleset.{hint}")
