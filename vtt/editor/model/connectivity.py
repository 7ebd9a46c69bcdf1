"""Which squares join which: for the fill tool, and to find rooms that nobody can reach."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from vtt.board.board import Board
from vtt.board.features import Line, Wall
from vtt.board.segments import BLOCKED, Segments, crossing
from vtt.board.squares import Square, written
from vtt.board.terrain import Mask, Terrain, codes_of, made_of
from vtt.files.maps.draft import Draft, Problem, square_in

_BARRIERS = frozenset({Terrain.WALL, Terrain.TALL, Terrain.NOTHING})
_SMALLEST_ROOM, _MOST_REPORTED = 3, 50


@lru_cache(maxsize=4)
def _cuts(walls: tuple[Wall, ...], doors: tuple[Line, ...], size: tuple[int, int]) -> tuple[Mask, Mask, Mask]:
    """The squares from which thin lines stop a step east, those for a step south, and those that they split."""
    segments = Segments([*(wall.points for wall in walls), *doors])
    east, south, split = (np.zeros(size[::-1], np.bool_) for _ in range(3))
    near = segments.by_square
    for x, y in {(x - dx, y - dy) for x, y in near for dx, dy in ((0, 0), (1, 0), (0, 1))}:
        if 0 <= x < size[0] and 0 <= y < size[1]:
            for cut, beside in ((east, (x + 1, y)), (south, (x, y + 1))):
                cut[y, x] = crossing((x, y), beside, [*near.get((x, y), ()), *near.get(beside, ())]) == BLOCKED
            split[y, x] = segments.through_centre((x, y))
    return east, south, split


def _areas(ground: Mask, board: Board, doors: tuple[Line, ...]) -> NDArray[np.intp]:
    """A number for each square, shared by those that straight steps join; 0 off the ground.

    Each run of squares in a row gets a number, and runs that touch are then merged: a union-find, all in numpy.
    """
    east, south, split = _cuts(tuple(wall for wall in board.walls if wall.stops != "sight"), doors, board.size)
    ground = ground & ~split
    starts = ground.copy()
    starts[:, 1:] &= ~ground[:, :-1] | east[:, :-1]
    runs = np.where(ground, np.cumsum(starts).reshape(ground.shape), 0)
    joined = ground[:-1] & ground[1:] & ~south[:-1]
    upper, lower = runs[:-1][joined], runs[1:][joined]
    parent = np.arange(runs.max() + 1)
    while (apart := upper != lower).any():
        upper, lower = upper[apart], lower[apart]
        np.minimum.at(parent, np.maximum(upper, lower), np.minimum(upper, lower))
        while (parent[parent] != parent).any():
            parent = parent[parent]
        upper, lower = parent[upper], parent[lower]
    return parent[runs]


def patch_at(board: Board, square: Square) -> Mask:
    """The squares of one terrain that join this one. Thin walls and doors bound it."""
    doors = tuple(door.line for door in board.doors if door.line)
    areas = _areas(codes_of(board.grid) == ord(board[square]), board, doors)
    patch: Mask = (areas == areas[square[::-1]]) & (areas > 0)
    patch[square[::-1]] = True
    return patch


def unreachable(draft: Draft) -> Iterator[Problem]:
    """Doors can be opened, rubble cleared and stairs taken, so only walls cut a room off."""
    board = draft.board
    ground = ~made_of(codes_of(board.grid), _BARRIERS)
    for heap in board.rubble:
        if heap.at in board:
            ground[heap.at[::-1]] = True
    areas = _areas(ground, board, ())

    def areas_of(squares: Iterable[Square | None]) -> set[int]:
        return {int(areas[at[::-1]]) for at in squares if at and at in board} - {0}

    sizes = np.bincount(areas.ravel())
    sizes[0] = 0
    party = (square_in(table) for table in draft.creatures if table.get("side") == "party")
    entrances = (stairs.at for stairs in board.stairs if stairs.to)
    reached = areas_of([board.start, *party, *entrances]) or {int(sizes.argmax())}
    flights = [(areas_of([stairs.at]), areas_of([stairs.arrive])) for stairs in board.stairs if not stairs.to]
    while further := {area for near, far in flights if near & reached for area in far} - reached:
        reached |= further
    used = areas_of(map(square_in, (*draft.creatures, *draft.items)))
    # Under a picture all is floor, so the space outside the walls and inside pillars is no room.
    rooms = used if board.background else used | set(np.flatnonzero(sizes >= _SMALLEST_ROOM).tolist())
    for area in sorted(rooms - reached)[:_MOST_REPORTED]:
        squares = np.argwhere(areas == area)
        y, x = squares[np.abs(squares - squares.mean(0)).sum(1).argmin()].tolist()
        yield Problem(f"Nobody can reach the room at {written((x, y))}. It needs a door or a passage.", (x, y))
