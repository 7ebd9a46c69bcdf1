"""Changes to a draft's grid. Doors, chests and breakable objects always agree with the terrain under them."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from math import floor

import numpy as np
from pygame import Rect

from vtt.board.board import Board
from vtt.board.features import Door
from vtt.board.sight import grown
from vtt.board.squares import Point, Square
from vtt.board.terrain import DOORS, Codes, Mask, Terrain, codes_of, grid_of, made_of
from vtt.files.maps.draft import Draft

BREAKABLE = frozenset({Terrain.RUBBLE, Terrain.WALL, Terrain.LOW, Terrain.TALL})
KEEP = 0
"""In a stamp: the square stays as it is."""


def bounds(draft: Draft) -> Rect:
    return Rect((0, 0), draft.board.size)


def is_empty(draft: Draft) -> bool:
    return not any(row.strip(Terrain.NOTHING) for row in draft.board.grid)


def square_of(point: Point) -> Square:
    return floor(point[0]), floor(point[1])


def spanning(squares: Iterable[Square]) -> Rect:
    xs, ys = zip(*squares, strict=True)
    return Rect(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)


def codes_in(draft: Draft, area: Rect) -> Codes:
    """A copy. Outside the grid is nothing."""
    codes, inside = np.full((area.height, area.width), ord(Terrain.NOTHING), np.uint8), area.clip(bounds(draft))
    if inside:
        rows = tuple(row[inside.left : inside.right] for row in draft.board.grid[inside.top : inside.bottom])
        codes[_slices(inside, area)] = codes_of(rows)
    return codes


def _slices(part: Rect, whole: Rect) -> tuple[slice, slice]:
    """Where a part lies in an array of the whole."""
    return np.s_[part.top - whole.top : part.bottom - whole.top, part.left - whole.left : part.right - whole.left]


def stamped(draft: Draft, corner: Square, stamp: Codes) -> Draft:
    """The same draft if nothing changes. Unchanged rows are shared, so that a long history stays small."""
    board, whole = draft.board, Rect(corner, stamp.shape[::-1])
    if not (area := whole.clip(bounds(draft))):
        return draft
    stamp, old = stamp[_slices(area, whole)], codes_in(draft, area)
    new = np.where(stamp == KEEP, old, stamp)
    changed = np.flatnonzero((new != old).any(1)).tolist()
    if not changed:
        return draft
    rows, pieces = [*board.grid], grid_of(new)
    for y in changed:
        row = rows[area.top + y]
        rows[area.top + y] = row[: area.left] + pieces[y] + row[area.right :]
    board = replace(board, grid=tuple(rows))
    touched = np.argwhere((made_of(new, DOORS) | made_of(old, DOORS)) & (new != old)).tolist()
    doors = _doors_after(board, {(area.x + x, area.y + y) for y, x in touched}) if touched else board.doors
    chests = tuple(chest for chest in board.chests if board[chest.at] == Terrain.LOW)
    rubble = tuple(heap for heap in board.rubble if board[heap.at] in BREAKABLE)
    return replace(draft, board=replace(board, doors=doors, chests=chests, rubble=rubble))


def _doors_after(board: Board, squares: set[Square]) -> tuple[Door, ...]:
    """The doors once these squares have become doors, or ceased to be."""
    new = (Door(at=at) for at in sorted(squares - {door.at for door in board.doors}))
    return tuple(
        replace(door, open=board[door.at] == Terrain.OPEN_DOOR) if door.at in squares else door
        for door in (*board.doors, *new)
        if door.at not in squares or board[door.at] in DOORS
    )


def with_squares(draft: Draft, signs: Mapping[Square, Terrain]) -> Draft:
    if not signs:
        return draft
    area = spanning(signs)
    stamp = np.full((area.height, area.width), KEEP, np.uint8)
    for (x, y), terrain in signs.items():
        stamp[y - area.y, x - area.x] = ord(terrain)
    return stamped(draft, area.topleft, stamp)


def painted(draft: Draft, corner: Square, squares: Mask, terrain: Terrain, *, walled: bool = False) -> Draft:
    """If `walled`, the bare rock round what is painted becomes wall."""
    squares = np.pad(squares, 1)
    area = Rect((corner[0] - 1, corner[1] - 1), squares.shape[::-1])
    inside = np.zeros_like(squares)
    if part := area.clip(bounds(draft)):
        inside[_slices(part, area)] = True
    stamp = np.where(squares, np.uint8(ord(terrain)), np.uint8(KEEP))
    if walled and terrain not in (Terrain.WALL, Terrain.NOTHING):
        stamp[grown(squares & inside) & ~squares & (codes_in(draft, area) == ord(Terrain.NOTHING))] = ord(Terrain.WALL)
    return stamped(draft, area.topleft, stamp)


def with_room(draft: Draft, area: Rect) -> Draft:
    """Floor with a wall round it, all within the area. Doors that are already in that wall stay."""
    if not (area := area.clip(bounds(draft))):
        return draft
    stamp = np.where(made_of(codes_in(draft, area), DOORS), np.uint8(KEEP), np.uint8(ord(Terrain.WALL)))
    stamp[1:-1, 1:-1] = ord(Terrain.FLOOR)
    return stamped(draft, area.topleft, stamp)


def erased_terrain(draft: Draft) -> Terrain:
    """On a picture it is floor, since that lets the picture show."""
    return Terrain.FLOOR if draft.board.background else Terrain.NOTHING
