"""Reads a map file into a draft."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated

from pydantic import Field, JsonValue, StrictStr

from vtt.board.board import Board, Sight
from vtt.board.checked_types import Flag, Name, Text, folded
from vtt.board.features import Chest, Door, Hazard, Light, Note, Rubble, Stairs, Switch, Trap, Wall
from vtt.board.scenery import Ground, Prop, terrain_under
from vtt.board.squares import MAX_SIDE, Square, written
from vtt.board.terrain import DOORS, TERRAIN, Terrain
from vtt.engine.model.library import Library, Shelves
from vtt.engine.model.schema import Invalid, Toml, keys_of, validated
from vtt.engine.orders.refusal import suggestion
from vtt.engine.ruleset import Rules
from vtt.files.errors import MOST_PROBLEMS, FileError
from vtt.files.libraries import read_library, stock_for, tables_under
from vtt.files.maps.draft import MOST_FEATURES, MOST_PROPS, Draft, checked
from vtt.files.maps.linked_files import beside, inside, pictures_beside
from vtt.files.reading import as_text, read_toml, rules_of

MOST_LIBRARIES = 20
_Side = Annotated[int, Field(strict=True, ge=1, le=MAX_SIDE)]
_SIGNS = frozenset(TERRAIN) - {Terrain.UNKNOWN}
_DOOR_SIGN = re.compile("[+/]")


@dataclass(frozen=True, kw_only=True)
class Background:
    image: Text


@dataclass(frozen=True, kw_only=True)
class MapFile:
    """A map's keys, besides its ruleset's own shelves."""

    format: int = 1
    rules: str = ""
    name: Name | None = None
    show_name: Flag | None = None
    grid: StrictStr = "."
    ground: StrictStr = ""
    size: tuple[_Side, _Side] | None = None
    """Needed only if the last rows or columns hold nothing."""
    sight: Sight = 40
    dark: Flag = False
    start: Square | None = None
    next: Name | None = None
    libraries: Annotated[tuple[Name, ...], Field(max_length=MOST_LIBRARIES)] = ()
    options: dict[str, JsonValue] = field(default_factory=dict)
    creature: tuple[dict[str, JsonValue], ...] = ()
    item: tuple[dict[str, JsonValue], ...] = ()
    wall: tuple[Wall, ...] = ()
    door: tuple[Door, ...] = ()
    trap: tuple[Trap, ...] = ()
    hazard: tuple[Hazard, ...] = ()
    rubble: tuple[Rubble, ...] = ()
    chest: tuple[Chest, ...] = ()
    switch: tuple[Switch, ...] = ()
    stairs: tuple[Stairs, ...] = ()
    light: tuple[Light, ...] = ()
    note: tuple[Note, ...] = ()
    prop: tuple[Prop, ...] = ()
    background: Background | None = None


def read_draft(path: Path, *, needs_pictures: bool = True) -> Draft:
    """Raises FileError for what a draft cannot hold. `vtt.files.draft.checked` finds the other problems.

    Without `needs_pictures`, one that cannot be read keeps its name and is left out of the draft's `pictures`.
    """
    table = read_toml(path)
    rules = rules_of(table, path)
    problems = [] if "grid" in table else ["grid: is required"]
    sound, shelves = _sound_keys(table, rules, problems)
    if len(problems) > MOST_PROBLEMS:
        raise FileError(path, *problems)
    file, library = validated(MapFile, sound), stock_for(rules).library
    grid = _grid(file, problems)
    borrowed, pictures = _borrowed(file, path, rules, library, problems, needs_pictures)
    names = [creature.get("picture") for creature in file.creature] + [file.background and file.background.image]
    names += [note.picture for note in file.note]
    pictures |= pictures_beside(path, names, problems if needs_pictures else [])
    try:
        inside(path.resolve().parent, file.next or "")
    except ValueError as error:
        problems.append(f"next: {error}")
    draft = Draft(
        name=file.name or as_text(path.stem),
        show_name=bool(file.name) if file.show_name is None else file.show_name,
        rules=rules,
        board=_board(file, grid or (Terrain.FLOOR,), problems if grid else []),
        options=file.options,
        creatures=file.creature,
        items=file.item,
        shelves=shelves,
        libraries=file.libraries,
        borrowed=borrowed,
        next=file.next,
        pictures=pictures,
    )
    if problems:
        # With no grid to stand on, everything would be reported as outside it.
        has_grid = grid and "grid" in sound
        others = (problem.text for problem in checked(draft, library).problems)
        raise FileError(path, *problems, *(text for text in others if has_grid or "grid" not in text))
    return draft


def _sound_keys(table: Toml, rules: Rules, problems: list[str]) -> tuple[Toml, Shelves]:
    """The map's own keys, and its shelves. Each is checked alone, so that one bad key hides no other's problems."""
    sound, shelves = dict[str, JsonValue](), dict[str, tuple[Toml, ...]]()
    known = (*keys_of(MapFile), *rules.shelves)
    for key, value in table.items():
        if len(problems) > MOST_PROBLEMS:
            break
        try:
            if key in rules.shelves:
                shelves[key] = tables_under(key, value)
            elif key not in known:
                raise ValueError(f"is not a known key.{suggestion(key, known)}")
            else:
                validated(MapFile, {key: value})
                sound[key] = value
        except ValueError as error:
            problems += error.problems if isinstance(error, Invalid) else [f"{key}: {error}"]
    return sound, shelves


def _borrowed(
    file: MapFile, path: Path, rules: Rules, library: Library, problems: list[str], needs_pictures: bool
) -> tuple[tuple[Shelves, ...], dict[str, bytes]]:
    """The entries of the library files that the map names, and their pictures."""
    borrowed, pictures = [], dict[str, bytes]()
    for name in file.libraries:
        try:
            shelves, more = read_library(beside(path, name), rules, library, needs_pictures=needs_pictures)
        except ValueError as error:
            problems.append(f"libraries: {error}")
        except FileError as error:
            problems += [f"libraries: {name}: {problem}" for problem in error.problems]
        else:
            borrowed.append(shelves)
            library, pictures = library.extended(shelves), pictures | more
    return tuple(borrowed), pictures


def _grid(file: MapFile, problems: list[str]) -> tuple[str, ...]:
    """Rows of equal length, or none if the grid cannot be used."""
    rows = [row.rstrip(" ") for row in file.grid.rstrip().split("\n")]
    needed = max(map(len, rows)), len(rows)
    width, height = file.size or needed
    if max(needed) > MAX_SIDE or not width:
        problems.append(f"grid: must have from 1 to {MAX_SIDE} rows and columns, not {needed[1]} and {needed[0]}")
        return ()
    if sum(map(file.grid.count, DOORS)) > MOST_FEATURES:
        problems.append(f"grid: has more doors than the limit of {MOST_FEATURES:,}")
        return ()
    if width < needed[0] or height < needed[1]:
        problems.append(f"size: the grid is larger, {needed[0]} by {needed[1]}")
        width, height = needed
    for y, row in enumerate(rows):
        if strangers := sorted(set(row) - _SIGNS, key=row.index):
            at = written((row.index(strangers[0]), y))
            problems.append(f"grid: {strangers[0]!r} at {at} is not one of # . o T ~ = % + / and space")
            rows[y] = "".join(sign if sign in _SIGNS else Terrain.FLOOR for sign in row)
    return tuple(row.ljust(width) for row in [*rows, *[""] * (height - len(rows))])


def _ground(file: MapFile, size: tuple[int, int], problems: list[str]) -> tuple[str, ...]:
    """Rows of the grid's size, or none if nothing is painted or they cannot be used."""
    if not file.ground.strip():
        return ()
    rows, (width, height) = [row.rstrip(" ") for row in file.ground.rstrip().split("\n")], size
    if (longest := max(map(len, rows))) > width or len(rows) > height:
        problems.append(f"ground: is {longest} by {len(rows)}, and the grid only {width} by {height}")
        return ()
    for y, row in enumerate(rows):
        if strangers := sorted(set(row) - set(Ground), key=row.index):
            at, letters = written((row.index(strangers[0]), y)), " ".join(Ground).strip()
            problems.append(f"ground: {strangers[0]!r} at {at} is not one of {letters} and space")
            return ()
    return tuple(row.ljust(width) for row in [*rows, *[""] * (height - len(rows))])


def _board(file: MapFile, grid: tuple[str, ...], problems: list[str]) -> Board:
    drawn = Board(grid=grid)
    described = [*_described_doors(file, drawn, problems)]
    signs = {door.at: Terrain.OPEN_DOOR if door.open else Terrain.DOOR for door in described if door.at}
    doors = (*described, *(door for door in _drawn_doors(grid) if door.at not in signs))
    props = tuple(replace(prop, kind=folded(prop.kind)) for prop in file.prop)
    signs |= terrain_under(props[:MOST_PROPS], grid)
    signs |= {chest.at: Terrain.LOW for chest in file.chest if chest.at in drawn}
    rows = [*grid]
    for (x, y), sign in signs.items():
        rows[y] = rows[y][:x] + sign + rows[y][x + 1 :]
    return Board(
        grid=tuple(rows),
        sight=file.sight,
        walls=file.wall,
        doors=doors,
        traps=file.trap,
        hazards=file.hazard,
        rubble=file.rubble,
        chests=file.chest,
        switches=_switches(file),
        stairs=file.stairs,
        lights=file.light,
        dark=file.dark,
        notes=file.note,
        ground=_ground(file, drawn.size, problems),
        props=props,
        start=file.start,
        background=file.background.image if file.background else None,
    )


def _described_doors(file: MapFile, drawn: Board, problems: list[str]) -> Iterator[Door]:
    for number, door in enumerate(file.door, 1):
        if (door.at is None) == (door.line is None):
            problems.append(f"door {number}: needs either `at` or `line`")
        elif door.at and drawn[door.at] not in DOORS and not (door.secret and drawn[door.at] == Terrain.WALL):
            what = drawn[door.at].label if door.at in drawn else "no square"
            problems.append(f"door {number}, at: the grid has {what} at {written(door.at)}, not + or /")
        else:
            yield replace(door, open=True) if door.at and drawn[door.at] == Terrain.OPEN_DOOR else door


def _drawn_doors(grid: tuple[str, ...]) -> Iterator[Door]:
    for y, row in enumerate(grid):
        for sign in _DOOR_SIGN.finditer(row):
            yield Door(at=(sign.start(), y), open=sign[0] == Terrain.OPEN_DOOR)


def _switches(file: MapFile) -> tuple[Switch, ...]:
    """What a switch works is named as that door or trap spells its name, in whatever letter case it was typed."""
    named = dict.fromkeys([*(door.name for door in file.door), *(trap.name for trap in file.trap)])
    spelling = {folded(name): name for name in named if name}

    def respelled(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(name if name in named else spelling.get(folded(name), name) for name in names)

    return tuple(replace(each, opens=respelled(each.opens), disarms=respelled(each.disarms)) for each in file.switch)
