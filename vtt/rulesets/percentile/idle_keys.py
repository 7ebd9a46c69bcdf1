"""The keys that a file may give, but that have no effect where they stand."""

from collections.abc import Iterator

from vtt.engine.model.schema import Entry
from vtt.rulesets.percentile.sheet import Profile, Treasure


def idle_keys(entry: Entry) -> Iterator[str]:
    if isinstance(entry, Treasure) and entry.damage is None:
        yield from (f"{key}: has no effect without damage" for key in ("per_turn", "range") if getattr(entry, key) > 1)
    if isinstance(entry, Profile):
        yield from _within("pack", *entry.pack)


def _within(key: str, *entries: Entry) -> Iterator[str]:
    return (f"{key} ({entry.name}), {warning}" for entry in entries for warning in idle_keys(entry))
