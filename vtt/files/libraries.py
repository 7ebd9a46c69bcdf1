"""Library files: the bundled ones, then the GM's own, which add to them and override them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from itertools import islice, takewhile
from pathlib import Path
from typing import cast

from pydantic import JsonValue

from vtt.engine.model.library import Library, Shelves
from vtt.engine.model.schema import Invalid, Toml, validated
from vtt.engine.orders.refusal import suggestion
from vtt.engine.orders.words import key_of
from vtt.engine.ruleset import Rules
from vtt.files.errors import MOST_PROBLEMS, FileError
from vtt.files.folders import ASSETS, user_folder
from vtt.files.maps.linked_files import is_same_file, pictures_beside
from vtt.files.pictures import key_of as picture_key
from vtt.files.reading import as_text, fingerprint_of, read_toml, rules_of, toml_files
from vtt.files.remembered import Stamps, noting, unchanged

MOST_ENTRIES = 10_000
"""On one shelf of one file."""


@dataclass(frozen=True)
class Stock:
    """A library, and the pictures that its creatures wear."""

    library: Library
    pictures: Mapping[str, bytes] = field(default_factory=dict)
    warnings: tuple[str, ...] = ()
    """A sentence for each of the GM's files that was left out."""


_LAST_READ: dict[Rules, tuple[object, Stamps, Stock]] = {}


@cache
def bundled(rules: Rules) -> Library:
    """Tests check these files, so that starting a game need not."""
    library = rules.empty_library()
    for path in toml_files(ASSETS / "libraries" / rules.name):
        table = read_toml(path)
        library = library.extended(cast(Shelves, {key: table[key] for key in library.kinds if key in table}))
    return library


def stock_for(rules: Rules, *, without: Path | None = None) -> Stock:
    """The bundled library with the GM's own files, in the order of their names, up to `without`.

    A file that cannot be used is left out whole, so that it keeps no game from opening. Checking hundreds of
    entries is slow, so files that were sound are read again only once they or their pictures have changed.
    """
    paths = [*takewhile(lambda path: not is_same_file(without, path), toml_files(user_folder() / "library"))]
    contents = [(path, fingerprint_of(path)) for path in paths]
    if (last := _LAST_READ.get(rules)) and last[0] == contents and unchanged(last[1]):
        return last[2]
    with noting() as stamps:
        stock = _read_stock(rules, paths)
    if not stock.warnings:
        _LAST_READ[rules] = contents, stamps, stock
    return stock


def _read_stock(rules: Rules, paths: list[Path]) -> Stock:
    library, pictures, warnings = bundled(rules), dict[str, bytes](), []
    for path in paths:
        try:
            table = read_toml(path)
            if not _is_for_another(table, rules) and rules_of(table, path) is rules:
                shelves, more = read_library(path, rules, library)
                library, pictures = library.extended(shelves), pictures | more
        except FileError as error:
            warnings.append(f"The library {as_text(path)} is left out: {error.problems[0]}")
    return Stock(library, pictures, tuple(warnings))


def _is_for_another(table: Toml, rules: Rules) -> bool:
    """Its ruleset need not be installed. A near miss is a typing slip, and is reported."""
    name = table.get("rules")
    return isinstance(name, str) and not suggestion(name, [rules.name])


def read_library(
    path: Path, rules: Rules, base: Library, *, needs_pictures: bool = True
) -> tuple[Shelves, dict[str, bytes]]:
    """A file's entries, checked against the library that they extend, and their pictures. Raises FileError."""
    table = read_toml(path)
    if rules_of(table, path) is not rules:
        raise FileError(path, f"rules: this library is not for {rules.name}")
    known = ("format", "rules", *base.kinds)
    strangers = islice((key for key in table if key not in known), MOST_PROBLEMS + 1)
    problems = [f"{key}: is not a known key.{suggestion(key, known)}" for key in strangers]
    written = dict[str, tuple[Toml, ...]]()
    for key in (key for key in base.kinds if key in table):
        try:
            written[key] = tables_under(key, table[key])
        except ValueError as error:
            problems.append(f"{key}: {error}")
    worn = (entry.get("picture") for entries in written.values() for entry in entries)
    pictures = pictures_beside(path, worn, problems if needs_pictures else [])
    keys = {name: picture_key(data) for name, data in pictures.items()}
    shelves = {key: tuple(_with_picture_key(entry, keys) for entry in entries) for key, entries in written.items()}
    problems += shelf_problems(shelves, base)
    if problems := problems or [*_broken_by(shelves, base)]:
        raise FileError(path, *problems)
    return shelves, {keys[name]: data for name, data in pictures.items()}


def tables_under(key: str, value: JsonValue) -> tuple[Toml, ...]:
    """The `[[key]]` tables of a file. Raises ValueError."""
    if not isinstance(value, list) or not all(isinstance(entry, dict) for entry in value):
        raise ValueError(f"must be a list of tables, each under [[{key}]]")
    if len(value) > MOST_ENTRIES:
        raise ValueError(f"has more entries than the limit of {MOST_ENTRIES:,}")
    return tuple(cast(list[Toml], value))


def _with_picture_key(entry: Toml, keys: Mapping[str, str]) -> Toml:
    name = entry.get("picture")
    return {**entry, "picture": keys[name]} if isinstance(name, str) and name in keys else entry


def _broken_by(shelves: Shelves, base: Library) -> Iterator[str]:
    """An entry that overrides another must still suit the entries that name it."""
    names = ((base.kinds[key], str(entry.get("name"))) for key, entries in shelves.items() for entry in entries)
    if not any(base.has(kind, name) for kind, name in names):
        return
    library = base.extended(shelves)
    for key, kind in base.kinds.items():
        for name in base.names(kind):
            try:
                library.get(kind, name)
            except ValueError as error:
                yield from placed(f"with this file's entries, the library's {key} {name}", error)


def place_of(key: str, index: int, table: Toml) -> str:
    """`creature 2 (Ann)`"""
    name = table.get("name")
    return f"{key} {index + 1} ({name[:60]})" if isinstance(name, str) else f"{key} {index + 1}"


def placed(place: str, error: ValueError) -> list[str]:
    """Each problem after its place: `creature 2 (Ann), hp: …` if it names a key, else `creature 2 (Ann): …`."""
    problems = error.problems if isinstance(error, Invalid) else (str(error),)
    return [f"{place}{', ' if ': ' in problem else ': '}{problem}" for problem in problems]


def shelf_problems(shelves: Shelves, base: Library) -> Iterator[str]:
    return islice(_shelf_problems(shelves, base), MOST_PROBLEMS + 1)


def _shelf_problems(shelves: Shelves, base: Library) -> Iterator[str]:
    library = base.extended(shelves)
    for key, tables in shelves.items():
        kind, above = base.kinds[key], set[tuple[str, ...]]()
        for index, table in enumerate(tables):
            name = key_of(str(table.get("name", table.get("like"))))
            try:
                whole = cast(Toml, library.resolved(kind, dict(table)))
                like = table.get("like")
                if isinstance(like, str) and key_of(like) not in above and not base.has(kind, like):
                    raise ValueError(f"like: “{like}” must stand above this entry")
                validated(kind, {**kind.stand_in, **whole}, library)
                if name in above:
                    raise ValueError("its name is used twice in this file")
            except ValueError as error:
                yield from placed(place_of(key, index, table), error)
            above.add(name)
