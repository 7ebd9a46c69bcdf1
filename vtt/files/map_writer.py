"""Writes a draft as a map file, with the pictures and libraries that it needs beside it."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PureWindowsPath

from pydantic import JsonValue

from vtt.board.features import Chest, Door, Note, Rubble, Switch, Trap, Wall
from vtt.engine.library import Shelves
from vtt.engine.schema import Toml, dumped, validated
from vtt.files.draft import Draft
from vtt.files.errors import FileError
from vtt.files.folders import file_stem
from vtt.files.libraries import read_library, stock_for
from vtt.files.maps import MapFile, read_draft
from vtt.files.pictures import MAX_BYTES, key_of
from vtt.files.reading import FORMAT, MOST_TEXT, beside, lines_of, picture_beside, read_bytes
from vtt.files.toml_text import rewritten
from vtt.files.writing import write_atomically

_FEATURES: dict[str, type] = {
    "door": Door,
    "trap": Trap,
    "rubble": Rubble,
    "chest": Chest,
    "switch": Switch,
    "note": Note,
    "wall": Wall,
}


def write_draft(draft: Draft, path: Path, source: Path | None = None, *, fresh: bool = False) -> None:
    """Keeps the comments and layout of the map that the draft was read from: `source`, or else `path` itself.

    With `fresh` it keeps none, which is faster. No file but `path` is ever replaced.
    Raises FileError, and then the map on disk is as it was.
    """
    source = source or path
    draft = _with_pictures_beside(draft, path)
    _bring_libraries(draft, path, source)
    text, old, encoding, newline = "", dict[str, JsonValue](), "utf-8", "\n"
    with suppress(FileError):
        if not fresh and source.is_file():
            data, old = read_bytes(source, MOST_TEXT), _table_of(read_draft(source))
            text = "\n".join(lines_of(data, source))
            encoding = "utf-8-sig" if data.startswith(b"\xef\xbb\xbf") else encoding
            newline = "\r\n" if b"\r\n" in data else newline
            if source.stem != path.stem:
                del old["name"]  # It may have come from the file's name.
    text = rewritten(text, old, _table_of(draft), _meaning)
    write_atomically(path, text.replace("\n", newline).encode(encoding, errors="replace"))


def _table_of(draft: Draft) -> dict[str, JsonValue]:
    board = draft.board
    rows = [row.rstrip(" ") for row in board.grid]
    grid = "\n".join(rows).rstrip("\n")
    # The reader takes the size from the text, which cannot show the last rows and columns if they hold nothing.
    sized = (max(map(len, rows)), grid.count("\n") + 1) != board.size
    doors = [door for door in board.doors if door != Door(at=door.at, open=door.open)]
    features = doors, board.traps, board.rubble, board.chests, board.switches, board.notes, board.walls
    table: dict[str, JsonValue] = {
        "format": FORMAT,
        "name": draft.name,
        "rules": draft.rules.name,
        "size": [*board.size] if sized else None,
        "sight": None if board.sight == MapFile.sight else board.sight,
        "start": [*board.start] if board.start else None,
        "next": draft.next,
        "libraries": [*draft.libraries],
        "grid": f"{grid}\n",
        "options": dict(draft.options),
        "background": {"image": board.background} if board.background else None,
        "creature": [dict(creature) for creature in draft.creatures],
        "item": [dict(item) for item in draft.items],
        **{key: [dumped(f, brief=True) for f in some] for key, some in zip(_FEATURES, features, strict=True)},
        **{key: [dict(entry) for entry in entries] for key, entries in draft.shelves.items()},
    }
    return {key: value for key, value in table.items() if value not in (None, [], {})}


def _meaning(key: str, table: Toml) -> Toml:
    return dumped(validated(_FEATURES[key], table), brief=True) if key in _FEATURES else table


def _with_pictures_beside(draft: Draft, path: Path) -> Draft:
    """Writes the pictures. One whose name is another picture's there gets a new name."""
    worn = (creature.get("picture") for creature in draft.creatures)
    names: dict[str | None, str] = {}
    for name in {name for name in (draft.board.background, *worn) if isinstance(name, str)}:
        if (data := draft.pictures.get(name)) is None:
            continue
        plain = f"{file_stem(draft.name)}-{key_of(data)[-13:]}" if name == key_of(data) else name
        for candidate in (name, plain, key_of(data)):
            if _holds(path, candidate, data):
                break
        else:
            candidate = key_of(data) if _place(path, plain).exists() else plain
            write_atomically(_place(path, candidate), data)
        names[name] = candidate
    creatures = tuple(
        {**creature, "picture": names[old]}
        if isinstance(old := creature.get("picture"), str) and old in names
        else creature
        for creature in draft.creatures
    )
    board = replace(draft.board, background=names.get(draft.board.background))
    return replace(draft, board=board, creatures=creatures)


def _holds(path: Path, name: str, data: bytes) -> bool:
    try:
        return read_bytes(beside(path, name), MAX_BYTES) == data or picture_beside(path, name) == data
    except (ValueError, FileError):
        return False


def _place(owner: Path, name: str) -> Path:
    folder = owner.resolve().parent
    place = folder.joinpath(*PureWindowsPath(name).parts).resolve()
    if not place.is_relative_to(folder):
        raise FileError(owner, f"“{name}” would be outside this file's folder")
    return place


def _bring_libraries(draft: Draft, path: Path, source: Path) -> None:
    if not draft.libraries:
        return
    library = stock_for(draft.rules).library
    for name, shelves in zip(draft.libraries, draft.borrowed, strict=True):
        target, original = _place(path, name), _place(source, name)
        if not target.exists():
            _copy_library(draft, shelves, original, target)
        elif target != original and read_library(target, draft.rules, library)[0] != shelves:
            raise FileError(path, f"the map needs the library “{name}”, and this folder has another of that name")
        library = library.extended(shelves)


def _copy_library(draft: Draft, shelves: Shelves, original: Path, target: Path) -> None:
    """The file itself if it is still there and wears no pictures, whose names may be taken; or else what it held."""
    worn = {str(entry["picture"]) for entries in shelves.values() for entry in entries if "picture" in entry}
    for key in worn & draft.pictures.keys():
        write_atomically(_place(target, key), draft.pictures[key])
    if original.is_file() and not worn:
        write_atomically(target, read_bytes(original, MOST_TEXT))
        return
    table: dict[str, JsonValue] = {key: [dict(entry) for entry in entries] for key, entries in shelves.items()}
    write_atomically(target, rewritten("", {}, {"format": FORMAT, "rules": draft.rules.name, **table}).encode())
