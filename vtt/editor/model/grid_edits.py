"""Changes to a draft's grid. Doors, chests, props and breakable objects agree with the terrain under them."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from math import floor

import numpy as np
from pygame import Rect

from vtt.board.board import Board
from vtt.board.features import Door
from vtt.board.scenery import FLOOR_UNDER, Ground, ground_codes, ground_rows, stands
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
    return _part_of(draft.board.grid, area, area.clip(bounds(draft)), Terrain.NOTHING)


def ground_in(draft: Draft, area: Rect) -> Codes:
    """A copy. Outside the grid is plain."""
    return _part_of(draft.board.ground, area, area.clip(bounds(draft)), Ground.PLAIN)


def _part_of(rows: tuple[str, ...], area: Rect, inside: Rect, elsewhere: str) -> Codes:
    codes = np.full((area.height, area.width), ord(elsewhere), np.uint8)
    if inside and rows:
        part = tuple(row[inside.left : inside.right] for row in rows[inside.top : inside.bottom])
        codes[_slices(inside, area)] = codes_of(part)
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
    props = tuple(p for p in board.props if not area.colliderect(p.at, p.extent) or stands(p, board.grid))
    draft = replace(draft, board=replace(board, doors=doors, chests=chests, rubble=rubble, props=props))
    erased = (new != old) & (new == ord(Terrain.NOTHING))
    return with_ground(draft, area.topleft, np.where(erased, np.uint8(ord(Ground.PLAIN)), np.uint8(KEEP)))


def with_ground(draft: Draft, corner: Square, stamp: Codes) -> Draft:
    """Like `stamped`, for the ground's letters."""
    board, whole = draft.board, Rect(corner, stamp.shape[::-1])
    if not ((stamp != KEEP) & (stamp != ground_in(draft, whole))).any() or not (area := whole.clip(bounds(draft))):
        return draft
    codes, stamp = ground_codes(board.ground, board.size).copy(), stamp[_slices(area, whole)]
    np.copyto(codes[_slices(area, bounds(draft))], stamp, where=stamp != KEEP)
    return replace(draft, board=replace(board, ground=ground_rows(codes, board.ground)))


def with_paint(draft: Draft, corner: Square, squares: Mask, ground: Ground) -> Draft:
    """A style of wall goes on walls alone. A floor goes on all but nothing and the walls that have a style."""
    area = Rect(corner, squares.shape[::-1])
    terrain = codes_in(draft, area)
    walls = terrain == ord(Terrain.WALL)
    if ground in FLOOR_UNDER:
        squares = squares & walls
    elif ground != Ground.PLAIN:
        styled = np.isin(ground_in(draft, area), [*map(ord, FLOOR_UNDER)])
        squares = squares & (terrain != ord(Terrain.NOTHING)) & ~(walls & styled)
    return with_ground(draft, corner, np.where(squares, np.uint8(ord(ground)), np.uint8(KEEP)))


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
