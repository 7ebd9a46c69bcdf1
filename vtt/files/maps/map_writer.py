"""Writes a draft as a map file, with the pictures and libraries that it needs beside it."""

from codecs import BOM_UTF8
from dataclasses import dataclass, field, replace
from pathlib import Path, PureWindowsPath

from pydantic import JsonValue

from vtt.board.features import Chest, Door, Hazard, Light, Note, Rubble, Stairs, Switch, Trap, Wall
from vtt.board.scenery import Prop, stands
from vtt.engine.model.library import Shelves
from vtt.engine.model.schema import Toml, dumped, validated
from vtt.files.errors import FileError
from vtt.files.folders import file_stem
from vtt.files.libraries import read_library, stock_for
from vtt.files.maps.draft import Draft, with_pictures_renamed
from vtt.files.maps.linked_files import beside, picture_beside
from vtt.files.maps.map_reader import MapFile, read_draft
from vtt.files.maps.toml_text import rewritten
from vtt.files.pictures import MAX_BYTES, key_of
from vtt.files.reading import FORMAT, MOST_TEXT, lines_of, read_bytes
from vtt.files.writing import write_atomically

_FEATURES: dict[str, type] = {
    "door": Door,
    "trap": Trap,
    "hazard": Hazard,
    "rubble": Rubble,
    "chest": Chest,
    "switch": Switch,
    "stairs": Stairs,
    "light": Light,
    "note": Note,
    "wall": Wall,
    "prop": Prop,
}


def write_draft(draft: Draft, path: Path, source: Path | None = None, *, fresh: bool = False) -> None:
    """Keeps the comments and layout of the map that the draft was read from: `source`, or else `path` itself.

    With `fresh` it keeps none, which is faster. No file but `path` is ever replaced.
    Raises FileError, and then the map on disk is as it was.
    """
    source = source or path
    draft = _with_pictures_beside(draft, path)
    _bring_libraries(draft, path, source)
    original = _original(source, path) if source.is_file() and not fresh else _Original()
    text = rewritten(original.text, original.table, _table_of(draft), _meaning)
    write_atomically(path, text.replace("\n", original.newline).encode(original.encoding, errors="replace"))


@dataclass(frozen=True)
class _Original:
    """The map's file before it is rewritten."""

    text: str = ""
    table: Toml = field(default_factory=dict)
    encoding: str = "utf-8"
    newline: str = "\n"


def _original(source: Path, path: Path) -> _Original:
    """A file that cannot be read has no layout to keep."""
    try:
        data, table = read_bytes(source, MOST_TEXT), _table_of(read_draft(source, needs_pictures=False))
        text = "\n".join(lines_of(data, source))
    except FileError:
        return _Original()
    if source.stem != path.stem:
        del table["name"]  # It may have come from the file's name.
        table.pop("show_name", None)
    encoding = "utf-8-sig" if data.startswith(BOM_UTF8) else "utf-8"
    return _Original(text, table, encoding, "\r\n" if b"\r\n" in data else "\n")


def _table_of(draft: Draft) -> dict[str, JsonValue]:
    board = draft.board
    rows = [row.rstrip(" ") for row in board.grid]
    grid = "\n".join(rows).rstrip("\n")
    # The reader takes the size from the text, which cannot show the last rows and columns if they hold nothing.
    needs_size = (max(map(len, rows)), grid.count("\n") + 1) != board.size
    doors = [door for door in board.doors if door != Door(at=door.at, open=door.open)]  # The grid has the rest.
    ground = "\n".join(row.rstrip(" ") for row in board.ground).rstrip("\n")
    features = (
        doors,
        board.traps,
        board.hazards,
        board.rubble,
        board.chests,
        board.switches,
        board.stairs,
        board.lights,
        board.notes,
        board.walls,
        [prop for prop in board.props if stands(prop, board.grid)],
    )
    table: dict[str, JsonValue] = {
        "format": FORMAT,
        "name": draft.name,
        "show_name": None if draft.show_name else False,
        "rules": draft.rules.name,
        "size": [*board.size] if needs_size else None,
        "sight": None if board.sight == MapFile.sight else board.sight,
        "dark": board.dark or None,
        "start": [*board.start] if board.start else None,
        "next": draft.next,
        "libraries": [*draft.libraries],
        "grid": f"{grid}\n",
        "ground": f"{ground}\n" if ground else None,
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
    used = {name for name in draft.picture_names if name in draft.pictures}
    names: dict[str | None, str] = {name: _written_picture(draft, name, path) for name in sorted(used)}
    creatures = tuple(
        {**creature, "picture": names[old]}
        if isinstance(old := creature.get("picture"), str) and old in names
        else creature
        for creature in draft.creatures
    )
    return replace(draft, board=with_pictures_renamed(draft.board, names), creatures=creatures)


def _written_picture(draft: Draft, name: str, path: Path) -> str:
    """The name of a file beside the map that holds the picture, and is written now if there was none."""
    data = draft.pictures[name]
    key = key_of(data)
    readable = f"{file_stem(draft.name)}-{key[-13:]}" if name == key else name
    if found := next((candidate for candidate in (name, readable, key) if _holds(path, candidate, data)), None):
        return found
    free = key if _place(path, readable).exists() else readable
    write_atomically(_place(path, free), data)
    return free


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
