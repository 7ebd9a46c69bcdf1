"""Thin walls cut at the grid's lines, so that a long wall is known only as far as it has been seen."""

from collections.abc import Container, Iterator
from functools import lru_cache
from itertools import pairwise
from math import ceil, floor

import numpy as np

from vtt.board.features import Line, Wall
from vtt.board.squares import Point
from vtt.board.terrain import SOLID, Codes, Terrain, made_of

_NO_GROUND = SOLID | {Terrain.UNKNOWN}


class Pieces:
    def __init__(self, walls: tuple[Wall, ...], doors: tuple[Line, ...]) -> None:
        self._doors = doors
        lines = [*doors, *(line for wall in walls for line in pairwise(wall.points))]
        cut = [(index, piece) for index, line in enumerate(lines) for piece in pairwise(_cuts(line))]
        self._line = np.array([index for index, _ in cut], np.int64)
        self._pieces = [piece for _, piece in cut]
        ends = np.array(self._pieces, np.float64).reshape(-1, 2, 2)
        middle, along = ends.mean(1), ends[:, 1] - ends[:, 0]
        aside = along[:, ::-1] * [-0.5, 0.5] / np.maximum(np.hypot(*along.T), 1e-12)[:, None]
        self._beside = np.floor([middle + aside, middle - aside]).astype(np.int64)
        self._last: tuple[bytes, tuple[Wall, ...]] = (b"", ())

    def known(self, codes: Codes, gaps: Container[Line]) -> tuple[Wall, ...]:
        """The walls beside the explored ground of `codes`. Doors count as wall, except those among the `gaps`."""
        x, y = self._beside[..., 0], self._beside[..., 1]
        height, width = codes.shape
        inside = (x >= 0) & (x < width) & (y >= 0) & (y < height)
        flags = (inside & ~made_of(codes[y.clip(0, height - 1), x.clip(0, width - 1)], _NO_GROUND)).any(0)
        flags &= ~np.isin(self._line, [index for index, door in enumerate(self._doors) if door in gaps])
        if flags.tobytes() != self._last[0]:
            joined = flags[1:] & flags[:-1] & (self._line[1:] == self._line[:-1])
            firsts = np.flatnonzero(flags & ~np.append(False, joined)).tolist()
            lasts = np.flatnonzero(flags & ~np.append(joined, False)).tolist()
            runs = [(self._pieces[a][0], self._pieces[b][1]) for a, b in zip(firsts, lasts, strict=True)]
            self._last = flags.tobytes(), tuple(Wall(points=run) for run in _straightened(runs))
        return self._last[1]


@lru_cache(maxsize=8)
def pieces_of(walls: tuple[Wall, ...], doors: tuple[Line, ...]) -> Pieces:
    return Pieces(walls, doors)


def _cuts(line: Line) -> list[Point]:
    (ax, ay), (bx, by) = line
    shares = {0.0, 1.0}
    for a, b in ((ax, bx), (ay, by)):
        shares.update(round((whole - a) / (b - a), 12) for whole in range(floor(min(a, b)) + 1, ceil(max(a, b))))
    return [(round(ax + (bx - ax) * share, 6), round(ay + (by - ay) * share, 6)) for share in sorted(shares)]


def _straightened(runs: list[Line]) -> Iterator[Line]:
    """Joins runs that go on in one straight line, in a fixed order, so that no seam marks a secret door."""
    begins: dict[tuple[Point, float, float], Point] = {}
    for a, b in sorted((min(run), max(run)) for run in runs if run[0] != run[1]):
        length = abs(b[0] - a[0]) + abs(b[1] - a[1])
        slope = round((b[0] - a[0]) / length, 5), round((b[1] - a[1]) / length, 5)
        begin = begins.pop((a, *slope), a)
        begins[(b, *slope)] = min(begin, begins.get((b, *slope), begin))
    return iter(sorted((begin, end) for (end, _, _), begin in begins.items()))
