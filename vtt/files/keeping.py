"""Keeps a character for other games."""

from collections.abc import Mapping
from dataclasses import replace
from hashlib import blake2b
from pathlib import Path
from typing import cast

import tomlkit
from pydantic import JsonValue

from vtt.engine.ruleset import AnyRuleset
from vtt.engine.schema import Toml, dumped
from vtt.engine.state import Creature
from vtt.engine.words import key_of
from vtt.files.errors import FileError
from vtt.files.folders import file_stem, user_folder
from vtt.files.libraries import bundled, shelf_problems
from vtt.files.pictures import key_of as picture_key
from vtt.files.reading import FORMAT
from vtt.files.writing import write_atomically


def keep(rules: AnyRuleset, creature: Creature, pictures: Mapping[str, bytes]) -> Path:
    """Writes a creature to the GM's own library, from where any game can add it. Raises FileError."""
    folder = user_folder() / "library"
    if key_of(creature.name) in map(key_of, bundled(rules).names(rules.creature)):
        # It must not take the place of the ready-made one, whom the bundled maps are written for.
        creature = replace(creature, name=f"{creature.name} the Veteran")
    table = {key: value for key, value in dumped(creature).items() if key not in ("at", "hidden", "manual")}
    if creature.picture and creature.picture in pictures:
        table["picture"] = picture_key(pictures[creature.picture])
        write_atomically(folder / str(table["picture"]), pictures[creature.picture])
    else:
        del table["picture"]
    # Two names can share a stem, so the file's name carries a digest of the whole name too.
    digest = blake2b(repr(key_of(creature.name)).encode(), digest_size=3).hexdigest()
    path = folder / f"kept-{rules.name}-{file_stem(creature.name)}-{digest}.toml"
    entry = cast(Toml, _without_none(table))
    # A file that could not be read back would keep every game of this ruleset from opening.
    if problems := [*shelf_problems({"creature": (entry,)}, bundled(rules))]:
        raise FileError(path, *problems)
    document = {"format": FORMAT, "rules": rules.name, "creature": [entry]}
    write_atomically(path, tomlkit.dumps(document).encode())
    return path


def _without_none(value: JsonValue) -> JsonValue:
    if isinstance(value, dict):
        return {key: _without_none(inner) for key, inner in value.items() if inner is not None}
    return [_without_none(inner) for inner in value] if isinstance(value, list) else value
