"""A library's entries as the lists of the editor and of play show them: each with its numbers."""

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache, partial

from vtt.engine.model.library import Library
from vtt.engine.model.schema import Entry, Toml, dumped, keys_of, validated
from vtt.engine.model.state import Creature, Item
from vtt.engine.ruleset import Rules
from vtt.ui.dialogs.common import Option
from vtt.ui.toolkit.labels import label_of

_NOT_NUMBERS = {*keys_of(Creature), *keys_of(Item), "size", "icon"}


@lru_cache(maxsize=4)
def recruits_of(rules: Rules, library: Library) -> Mapping[str, Creature]:
    """The creatures that can be added, by name."""
    return {
        name: validated(rules.creature, {**table, "name": name, "at": [0, 0]}, library)
        for name, table in rules.recruits(library).items()
    }


def numbers_of(rules: Rules, entry: Entry) -> str:
    numbers = rules.entry_summary(entry)
    if numbers is None:
        whole = dumped(entry)
        pools = {key: value for key, value in whole.items() if value and f"max_{key}" in whole}
        numbers = ", ".join(_set_keys(({} if whole.get("members") else pools) | dumped(entry, brief=True)))
    size = getattr(entry, "size", 1)
    return numbers if size == 1 else f"{size} × {size}, {numbers}"


def _set_keys(table: Toml) -> Iterator[str]:
    """An inner table, such as a weapon, shows as its name and its damage."""
    for key, value in table.items():
        if key in _NOT_NUMBERS or (key.startswith("max_") and table.get(key[4:], value) == value):
            continue
        parts = value if isinstance(value, list) else [value]
        if inner := [part for part in parts if isinstance(part, dict)]:
            yield from (f"{part.get('name', label_of(key))} {part.get('damage', '')}".strip() for part in inner)
        else:
            yield label_of(key) if value is True else f"{label_of(key)} {' '.join(map(str, parts))}"


def about(rules: Rules, entry: Entry) -> str:
    """Its numbers, then its description."""
    return "  ·  ".join(filter(None, (numbers_of(rules, entry), entry.description)))


def entry_option(rules: Rules, entry: Entry, choose: Callable[[str], object]) -> Option:
    """`choose` gets its name."""
    return Option(entry.name, partial(choose, entry.name), getattr(entry, "icon", ""), about(rules, entry))
