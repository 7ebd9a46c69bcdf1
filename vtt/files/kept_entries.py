"""Keeps a creature or an item in the GM's own library, for other maps and games."""

from collections.abc import Mapping
from contextlib import suppress
from hashlib import blake2b
from itertools import count
from pathlib import Path
from typing import cast

import tomlkit
from pydantic import JsonValue

from vtt.engine.model.schema import Toml, dumped, validated
from vtt.engine.model.state import Creature, Item
from vtt.engine.orders.words import key_of
from vtt.engine.ruleset import Rules
from vtt.files.errors import FileError
from vtt.files.folders import file_stem, user_folder
from vtt.files.libraries import bundled, shelf_problems, stock_for
from vtt.files.pictures import key_of as picture_key
from vtt.files.reading import FORMAT, MOST_TEXT, read_bytes
from vtt.files.writing import replacing, write_atomically

_OF_THE_MAP = ("at", "hidden", "manual", "markers", "marker_rounds")


def kept_file(rules: Rules, entry: Creature | Item, name: str) -> Path:
    """Two names can share a stem, so the file's name carries a digest of the whole name too."""
    digest = blake2b(repr(key_of(name)).encode(), digest_size=3).hexdigest()
    return (
        user_folder()
        / "library"
        / f"kept-{rules.name}-{'item-' * isinstance(entry, Item)}{file_stem(name)}-{digest}.toml"
    )


def keep(
    rules: Rules, entry: Creature | Item, pictures: Mapping[str, bytes], written: set[bytes], table: Toml | None = None
) -> str:
    """Writes an entry to the GM's own library, and returns its name there. `table` is the entry as it was written.

    `written` has the files that may be replaced, and gains the new one. Any other name that is taken gets a number.
    Raises FileError.
    """
    library, kind = stock_for(rules).library, type(entry)
    shelf = "item" if isinstance(entry, Item) else "creature"
    kept = {key: value for key, value in _on_its_own(rules, entry, table).items() if key not in _OF_THE_MAP}
    wanted = entry.name
    if isinstance(entry, Creature):
        kept.pop("picture", None)
        if entry.picture and entry.picture in pictures:
            kept["picture"] = picture_key(pictures[entry.picture])
            write_atomically(user_folder() / "library" / str(kept["picture"]), pictures[entry.picture])
        wanted += " the Veteran" * bundled(rules).has(kind, entry.name)
    for number in count(1):
        name = f"{wanted} {number}" if number > 1 else wanted
        path = kept_file(rules, entry, name)
        named = cast(Toml, _without_none({**kept, "name": name}))
        text = tomlkit.dumps({"format": FORMAT, "rules": rules.name, shelf: [named]}).encode()
        there = read_bytes(path, MOST_TEXT) if path.exists() else None
        is_own = there == text or there in written
        if is_own or (there is None and not library.has(kind, name)):
            break
    if problems := [*shelf_problems({shelf: (named,)}, bundled(rules))]:
        raise FileError(path, *problems)
    with replacing(path, overwrite=is_own) as draft:
        draft.write_bytes(text)
    written.add(text)
    return name


def _on_its_own(rules: Rules, entry: Creature | Item, table: Toml | None) -> Toml:
    """The table with no tie to another entry, or all of the entry's keys if it needs more than the bundled library."""
    with suppress(ValueError):
        whole = bundled(rules).resolved(type(entry), dict(table or {}))
        if validated(type(entry), {**entry.stand_in, **cast(Toml, whole)}, bundled(rules)) == entry:
            return cast(Toml, whole)
    return dumped(entry)


def _without_none(value: JsonValue) -> JsonValue:
    if isinstance(value, dict):
        return {key: _without_none(inner) for key, inner in value.items() if inner is not None}
    return [_without_none(inner) for inner in value] if isinstance(value, list) else value
