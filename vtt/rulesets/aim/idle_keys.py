"""The keys that a file may give, but that have no effect where they stand."""

from collections.abc import Iterator

from vtt.engine.model.schema import Entry
from vtt.rulesets.aim.sheet import Gear, Reaction, Sheet


def idle_keys(entry: Entry) -> Iterator[str]:
    if isinstance(entry, Gear) and entry.throwable and not entry.flies:
        yield f"throwable: has no effect, since its kind is {entry.kind} and not item"
    if isinstance(entry, Reaction) and entry.negate and entry.reduce:
        yield "reduce: has no effect beside negate"
    if isinstance(entry, Sheet):
        yield from _within("pack", *entry.pack)
        yield from _within("reactions", *entry.reactions)


def _within(key: str, *entries: Entry) -> Iterator[str]:
    return (f"{key} ({entry.name}), {warning}" for entry in entries for warning in idle_keys(entry))
