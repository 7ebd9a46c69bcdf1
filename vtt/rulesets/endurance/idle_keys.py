"""The keys that a file may give, but that have no effect where they stand."""

from collections.abc import Iterator

from vtt.engine.model.schema import Entry
from vtt.engine.model.state import Item
from vtt.rulesets.endurance.sheet import Ability, Sheet


def idle_keys(entry: Entry) -> Iterator[str]:
    if isinstance(entry, Ability) and entry.speed == "attack" and entry.resist:
        yield "resist: has no effect on an attack, whose range decides what is rolled"
    if isinstance(entry, Item) and entry.handout:
        yield "handout: is never shown, since nobody picks items up in Endurance"
    if isinstance(entry, Sheet):
        yield from _within("abilities", *entry.abilities)
        for effect in entry.effects:
            if bool(effect.skill) != bool(effect.bonus):
                yield f"effects ({effect.name}), skill and bonus: each has no effect without the other"
            if effect.held and not effect.source:
                yield f"effects ({effect.name}), held: has no effect without source"


def _within(key: str, *entries: Entry) -> Iterator[str]:
    return (f"{key} ({entry.name}), {warning}" for entry in entries for warning in idle_keys(entry))
