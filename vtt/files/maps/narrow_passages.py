"""Finds passages between thin walls that look open, but that no step goes through.

The walls are drawn on a fine grid, and each square's centre claims the open cells that are nearest to it. Where two
claims meet, the ground is open between those squares; if no short walk joins them, the passage misses the centres.
"""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from vtt.board.board import Board
from vtt.board.features import Wall
from vtt.board.squares import Square, chebyshev, neighbours, written
from vtt.board.terrain import DOORS, SOLID, codes_of, made_of
from vtt.files.maps.draft import Problem

_FINE = 9
"""Cells along a square. A passage is found if it is about half a square wide."""
_MOST_SQUARES, _MOST_REPORTED = 200 * 200, 20
_DETOUR = 8
"""Steps, beyond the distance, that still count as going through."""
_SMALLEST_ROOM = 4


def narrow_passages(board: Board) -> tuple[Problem, ...]:
    if not board.walls or board.size[0] * board.size[1] > _MOST_SQUARES:
        return ()
    return _problems(board.grid, tuple(wall for wall in board.walls if wall.stops != "sight"))


@lru_cache(maxsize=4)
def _problems(grid: tuple[str, ...], walls: tuple[Wall, ...]) -> tuple[Problem, ...]:
    solid = made_of(codes_of(grid), SOLID - DOORS)
    board = Board(grid=tuple(map("".join, np.where(solid, "#", ".").tolist())), walls=walls)
    steps = lru_cache(None)(
        lambda a: [b for b in neighbours(a) if b in board and board.has_room(b) and board.passes(a, b)]
    )

    def walk(start: Square, goal: Square) -> set[Square]:
        reached = edge = {start}
        for _ in range(2 * chebyshev(start, goal) + _DETOUR):
            edge = {b for a in edge for b in steps(a)} - reached
            reached = reached | edge
            if goal in reached:
                break
        return reached

    found: list[Square] = []
    for a, b, at in _meetings(*_claims(_open_cells(solid, walls))):
        if len(found) == _MOST_REPORTED:
            break
        if any(chebyshev(at, other) <= 2 for other in found) or b in (near := walk(a, b)):
            continue
        if min(len(near), len(walk(b, a))) >= _SMALLEST_ROOM:
            found.append(at)
    advice = "it misses the centres of its squares. Widen it, or move its walls."
    return tuple(Problem(f"Nobody can walk through the passage at {written(at)}: {advice}", at) for at in found)


def _open_cells(solid: NDArray[np.bool_], walls: tuple[Wall, ...]) -> NDArray[np.bool_]:
    """Those with no wall on them or next to them. The outermost are shut."""
    from PIL import Image, ImageDraw

    image = Image.fromarray(solid.repeat(_FINE, 0).repeat(_FINE, 1).astype(np.uint8)).copy()
    pen = ImageDraw.Draw(image)
    for wall in walls:
        pen.line([(int(x * _FINE), int(y * _FINE)) for x, y in wall.points], 1)
    shut = np.pad(np.asarray(image) > 0, 1, constant_values=True)
    return ~(shut[1:-1, 1:-1] | shut[:-2, 1:-1] | shut[2:, 1:-1] | shut[1:-1, :-2] | shut[1:-1, 2:])


def _claims(free: NDArray[np.bool_]) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """For each cell, the number of the nearest centre's cell or else -1, and how many cells away that is."""
    owner, distance = np.full(free.size, -1, np.int32), np.zeros(free.size, np.int32)
    edge = np.arange(free.size).reshape(free.shape)[_FINE // 2 :: _FINE, _FINE // 2 :: _FINE].ravel()
    edge = edge[free.flat[edge]]
    owner[edge] = edge
    while edge.size:
        grown = []
        for way in (1, -1, free.shape[1], -free.shape[1]):
            cells = edge[free.flat[edge + way] & (owner[edge + way] < 0)]
            owner[cells + way], distance[cells + way] = owner[cells], distance[cells] + 1
            grown.append(cells + way)
        edge = np.concatenate(grown)
    return owner.reshape(free.shape), distance.reshape(free.shape)


def _meetings(owner: NDArray[np.int32], distance: NDArray[np.int32]) -> Iterator[tuple[Square, Square, Square]]:
    """Two squares whose claims meet, though not on a straight step between them, and the square where they do."""
    width, owners, distances = owner.shape[1], owner.ravel(), distance.ravel()
    cells = np.flatnonzero(owners >= 0)
    first, second = np.tile(cells, 2), np.concatenate([cells + 1, cells + width])
    meet = (owners[second] >= 0) & (owners[first] != owners[second])
    first, second = first[meet], second[meet]
    lengths = distances[first] + distances[second] + 1
    pairs = np.minimum(owners[first], owners[second]).astype(np.int64) * owner.size + np.maximum(
        owners[first], owners[second]
    )
    order = np.argsort(lengths, kind="stable")
    shortest = order[np.unique(pairs[order], return_index=True)[1]]

    def square(cell: int) -> Square:
        return int(cell % width // _FINE), int(cell // width // _FINE)

    for index in shortest[lengths[shortest] > _FINE]:
        yield square(owners[first[index]]), square(owners[second[index]]), square(first[index])
