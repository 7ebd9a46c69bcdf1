"""Keeps a character for other games."""

from collections.abc import Mapping
from hashlib import blake2b
from itertools import count
from typing import cast

import tomlkit
from pydantic import JsonValue

from vtt.engine.model.schema import Toml, dumped
from vtt.engine.model.state import Creature
from vtt.engine.orders.words import key_of
from vtt.engine.ruleset import Rules
from vtt.files.errors import FileError
from vtt.files.folders import file_stem, user_folder
from vtt.files.libraries import bundled, shelf_problems, stock_for
from vtt.files.pictures import key_of as picture_key
from vtt.files.reading import FORMAT, MOST_TEXT, read_bytes
from vtt.files.writing import replacing, write_atomically


def keep(rules: Rules, creature: Creature, pictures: Mapping[str, bytes], written: set[bytes]) -> str:
    """Writes a creature to the GM's own library, from where any game can add it, and returns its name there.

    `written` has the files that this game has kept, and gains the new one. Only those are ever replaced: any other
    name that is taken gets a number. Raises FileError.
    """
    folder, library = user_folder() / "library", stock_for(rules).library
    table = {key: value for key, value in dumped(creature).items() if key not in ("at", "hidden", "manual")}
    if creature.picture and creature.picture in pictures:
        table["picture"] = picture_key(pictures[creature.picture])
        write_atomically(folder / str(table["picture"]), pictures[creature.picture])
    else:
        del table["picture"]
    ready_made = bundled(rules).has(rules.creature, creature.name)
    wanted = f"{creature.name} the Veteran" if ready_made else creature.name
    for number in count(1):
        name = f"{wanted} {number}" if number > 1 else wanted
        # Two names can share a stem, so the file's name carries a digest of the whole name too.
        digest = blake2b(repr(key_of(name)).encode(), digest_size=3).hexdigest()
        path = folder / f"kept-{rules.name}-{file_stem(name)}-{digest}.toml"
        entry = cast(Toml, _without_none({**table, "name": name}))
        text = tomlkit.dumps({"format": FORMAT, "rules": rules.name, "creature": [entry]}).encode()
        there = read_bytes(path, MOST_TEXT) if path.exists() else None
        is_own = there == text or there in written
        if is_own or (there is None and not library.has(rules.creature, name)):
            break
    if problems := [*shelf_problems({"creature": (entry,)}, bundled(rules))]:
        raise FileError(path, *problems)
    with replacing(path, overwrite=is_own) as draft:
        draft.write_bytes(text)
    written.add(text)
    return name


def _without_none(value: JsonValue) -> JsonValue:
    if isinstance(value, dict):
        return {key: _without_none(inner) for key, inner in value.items() if inner is not None}
    return [_without_none(inner) for inner in value] if isinstance(value, list) else value
