"""Thin walls cut at the grid's lines, so that a long wall is known only as far as it has been seen."""

from collections.abc import Container, Iterator
from functools import lru_cache
from itertools import pairwise
from math import ceil, floor

import numpy as np

from vtt.board.features import Line, Stops, Wall
from vtt.board.sight import grown
from vtt.board.squares import EIGHT_WAYS, Point, Square, neighbours
from vtt.board.terrain import SOLID, Codes, Mask, Terrain, made_of

_NO_GROUND = SOLID | {Terrain.UNKNOWN}
_STEPS = np.array([complex(*way) * (1 + hair) for way in EIGHT_WAYS for hair in (1e-7j, -1e-7j)])
"""From a square's centre to each neighbour's, a hair to the left and a hair to the right."""
_ALONG = np.array([0.02, 0.5, 0.98])[:, None]


class Pieces:
    """The pieces of a board's thin walls and thin doors, and the squares from which each is known."""

    def __init__(self, walls: tuple[Wall, ...], doors: tuple[Line, ...]) -> None:
        self._doors = doors
        lines = [*doors, *(line for wall in walls for line in pairwise(wall.points))]
        self._stops: list[Stops] = ["both" for _ in doors]
        self._stops += [wall.stops for wall in walls for _ in wall.points[1:]]
        cut = [(index, piece) for index, line in enumerate(lines) for piece in pairwise(_cuts(line))]
        self._line = np.array([index for index, _ in cut], np.int64)
        self._pieces = [piece for _, piece in cut]
        ends = np.array(self._pieces, np.float64).reshape(-1, 2, 2)
        middle, along = ends.mean(1), ends[:, 1] - ends[:, 0]
        aside = along[:, ::-1] * [-0.5, 0.5] / np.maximum(np.hypot(*along.T), 1e-12)[:, None]
        self._beside = np.floor([middle + aside, middle - aside]).astype(np.int64)
        self._ends = ends[..., 0] + 1j * ends[..., 1]
        self._on_grid_line = ((along == 0) & (middle % 1 == 0)).any(1)
        self._askew = np.floor(middle[~self._on_grid_line]).astype(np.int64)
        self._inside: dict[Square, list[int]] = {}
        for index, (x, y) in enumerate(np.floor(middle).astype(np.int64).tolist()):
            self._inside.setdefault((x, y), []).append(index)
        self._faced: dict[Square, list[int]] = {}
        self._last: tuple[bytes, tuple[Wall, ...]] = (b"", ())

    def known(self, codes: Codes, gaps: Container[Line]) -> tuple[Wall, ...]:
        """The walls beside the explored ground of `codes`. Doors count as wall, except those among the `gaps`."""
        x, y = self._beside[..., 0], self._beside[..., 1]
        height, width = codes.shape
        inside = (x >= 0) & (x < width) & (y >= 0) & (y < height)
        flags = (inside & ~made_of(codes[y.clip(0, height - 1), x.clip(0, width - 1)], _NO_GROUND)).any(0)
        flags &= self._on_grid_line
        if len(self._askew):
            flags[self._faced_from(~made_of(codes, _NO_GROUND))] = True
        flags &= ~np.isin(self._line, [index for index, door in enumerate(self._doors) if door in gaps])
        if flags.tobytes() != self._last[0]:
            joined = flags[1:] & flags[:-1] & (self._line[1:] == self._line[:-1])
            firsts = np.flatnonzero(flags & ~np.append(False, joined)).tolist()
            lasts = np.flatnonzero(flags & ~np.append(joined, False)).tolist()
            runs: dict[Stops, list[Line]] = {"both": [], "steps": [], "sight": []}
            for a, b in zip(firsts, lasts, strict=True):
                runs[self._stops[self._line[a]]].append((self._pieces[a][0], self._pieces[b][1]))
            walls = (Wall(points=run, stops=stops) for stops, some in runs.items() for run in _straightened(some))
            self._last = flags.tobytes(), tuple(walls)
        return self._last[1]

    def _faced_from(self, ground: Mask) -> list[int]:
        """A wall off the grid's lines may pass through squares whose centres lie behind it, and are never seen."""
        near = np.zeros_like(ground)
        x, y = self._askew.clip(0, np.array(ground.shape[::-1]) - 1).T
        near[y, x] = True
        squares = [(x, y) for y, x in np.argwhere(grown(near) & ground).tolist()]
        self._faced.update({square: self._first_hit(square) for square in squares if square not in self._faced})
        return [index for square in squares for index in self._faced[square]]

    def _first_hit(self, square: Square) -> list[int]:
        """The pieces that are met first on a step from a square, or on a look at the pieces around it."""
        around = np.array([i for s in (square, *neighbours(square)) for i in self._inside.get(s, ())], np.int64)
        if not len(around):
            return []
        start, end = (self._ends[around] - complex(square[0] + 0.5, square[1] + 0.5)).T
        along = end - start
        rays = np.append(_STEPS, start + along * _ALONG)[:, None]
        with np.errstate(divide="ignore", invalid="ignore"):
            turn = (rays.conj() * along).imag
            on_ray, on_piece = (start.conj() * along).imag / turn, (start.conj() * rays).imag / turn
        hit = (on_ray >= 0) & (on_ray <= 1 + 1e-6) & (on_piece >= 0) & (on_piece <= 1)
        # A railing or a curtain hides no wall behind it, which a step or a look may still meet.
        partial = np.array([self._stops[line] != "both" for line in self._line[around].tolist()])
        nearest = np.where(hit & ~partial, on_ray, 2).min(1, keepdims=True)
        return [*around[(hit & (on_ray <= nearest)).any(0)].tolist()]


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
