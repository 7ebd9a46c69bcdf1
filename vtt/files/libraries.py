"""Library files: the bundled ones, then the GM's own, which add to them and override them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import cast

import tomlkit
from pydantic import JsonValue

from vtt.engine.library import Library, Shelves
from vtt.engine.refusal import suggestion
from vtt.engine.ruleset import AnyRuleset
from vtt.engine.schema import Invalid, Toml, dumped, validated
from vtt.engine.state import Creature
from vtt.engine.words import key_of
from vtt.files.errors import FileError
from vtt.files.folders import ASSETS, file_stem, user_folder
from vtt.files.pictures import key_of as picture_key
from vtt.files.reading import FORMAT, picture_beside, read_toml, rules_of
from vtt.files.writing import write_atomically


@dataclass(frozen=True)
class Stock:
    """A library, and the pictures that its creatures wear."""

    library: Library
    pictures: Mapping[str, bytes] = field(default_factory=dict)


@cache
def bundled(rules: AnyRuleset) -> Library:
    """Tests check these files, so that starting a game need not."""
    library = rules.empty_library()
    for path in sorted((ASSETS / "libraries" / rules.name).glob("*.toml")):
        table = read_toml(path)
        library = library.extended(cast(Shelves, {key: table[key] for key in library.kinds if key in table}))
    return library


def stock_for(rules: AnyRuleset, *, without: Path | None = None) -> Stock:
    """The bundled library with the GM's own files, in the order of their names. Raises FileError."""
    library, pictures = bundled(rules), dict[str, bytes]()
    for path in sorted((user_folder() / "library").glob("*.toml")):
        if not (without and path.samefile(without)) and rules_of(read_toml(path), path) is rules:
            shelves, more = read_library(path, rules, library)
            library, pictures = library.extended(shelves), pictures | more
    return Stock(library, pictures)


def read_library(path: Path, rules: AnyRuleset, base: Library) -> tuple[Shelves, dict[str, bytes]]:
    """A file's entries, checked against the library that they extend, and their pictures. Raises FileError."""
    table = read_toml(path)
    if rules_of(table, path) is not rules:
        raise FileError(path, f"rules: this library is not for {rules.name}")
    known = ("format", "rules", *base.kinds)
    problems = [f"{key}: is not a known key.{suggestion(key, known)}" for key in table if key not in known]
    shelves, pictures = dict[str, tuple[Toml, ...]](), dict[str, bytes]()
    for key in (key for key in base.kinds if key in table):
        try:
            shelves[key] = tuple(_with_picture(entry, path, pictures) for entry in tables_under(key, table[key]))
        except ValueError as error:
            problems.append(f"{key}: {error}")
    if problems := [*problems, *shelf_problems(shelves, base)]:
        raise FileError(path, *problems)
    return shelves, pictures


def tables_under(key: str, value: JsonValue) -> tuple[Toml, ...]:
    if not isinstance(value, list) or not all(isinstance(entry, dict) for entry in value):
        raise ValueError(f"must be a list of tables, each under [[{key}]]")
    return tuple(cast(list[Toml], value))


def _with_picture(entry: Toml, owner: Path, pictures: dict[str, bytes]) -> Toml:
    if not isinstance(name := entry.get("picture"), str):
        return entry
    data = picture_beside(owner, name)
    pictures[picture_key(data)] = data
    return {**entry, "picture": picture_key(data)}


def place_of(key: str, index: int, table: Toml) -> str:
    """`creature 2 (Ann)`"""
    name = table.get("name")
    return f"{key} {index + 1} ({name[:60]})" if isinstance(name, str) else f"{key} {index + 1}"


def placed(place: str, error: ValueError) -> list[str]:
    problems = error.problems if isinstance(error, Invalid) else (str(error),)
    return [f"{place}{', ' if ': ' in problem else ': '}{problem}" for problem in problems]


def shelf_problems(shelves: Shelves, base: Library) -> Iterator[str]:
    library = base.extended(shelves)
    for key, tables in shelves.items():
        kind, names = base.kinds[key], set[tuple[str, ...]]()
        for index, table in enumerate(tables):
            try:
                whole = cast(Toml, library.resolved(kind, dict(table)))
                name = validated(kind, {**kind.stand_in, **whole}, library).name
                if key_of(name) in names:
                    raise ValueError("its name is used twice in this file")
                names.add(key_of(name))
            except ValueError as error:
                yield from placed(place_of(key, index, table), error)


def keep(rules: AnyRuleset, creature: Creature, pictures: Mapping[str, bytes]) -> Path:
    """Writes a creature to the GM's own library, from where any game can add it. Raises FileError."""
    folder = user_folder() / "library"
    table = {key: value for key, value in dumped(creature).items() if key not in ("at", "hidden", "manual")}
    if creature.picture in pictures and creature.picture:
        table["picture"] = picture_key(pictures[creature.picture])
        write_atomically(folder / str(table["picture"]), pictures[creature.picture])
    else:
        del table["picture"]
    # Two names can share a stem, so the file's name carries a digest of the whole name too.
    digest = blake2b(repr(key_of(creature.name)).encode(), digest_size=3).hexdigest()
    path = folder / f"kept-{rules.name}-{file_stem(creature.name)}-{digest}.toml"
    document = {"format": FORMAT, "rules": rules.name, "creature": [_without_none(table)]}
    write_atomically(path, tomlkit.dumps(document).encode())
    return path


def _without_none(value: JsonValue) -> JsonValue:
    if isinstance(value, dict):
        return {key: _without_none(inner) for key, inner in value.items() if inner is not None}
    return [_without_none(inner) for inner in value] if isinstance(value, list) else value
