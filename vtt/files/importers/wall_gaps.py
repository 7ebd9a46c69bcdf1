"""Closes the hairline gaps that are left between walls drawn by hand."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise, product
from math import dist, floor

import numpy as np

from vtt.board.features import Line, Wall
from vtt.board.segments import segment_of, squares_touched
from vtt.board.squares import Square
from vtt.files.importers.plane_geometry import rounded

_HAIRLINE = 0.1
_A_BEND = 0.5
"""Two places on one wall that are nearer than this along it are the sides of a bend, and not of a gap."""
_MOST_PAIRS = 250_000
"""Of corners and lines in one square. One with more is a scribble, and is left as it is."""
_Row = tuple[float, ...]


def gap_fillers(walls: Iterable[Wall]) -> list[Line]:
    """A short line from each end or corner of a wall to the nearest wall that it just misses."""
    corners, lines = defaultdict[Square, list[_Row]](list), defaultdict[Square, list[_Row]](list)
    along = 0.0
    for wall in walls:
        along += 2 * _A_BEND  # The walls are measured as if they lay end to end, well apart.
        for index, (x, y) in enumerate(wall.points):
            along += dist(wall.points[max(index - 1, 0)], (x, y))
            for square in {(floor(x + dx), floor(y + dy)) for dx, dy in product((-_HAIRLINE, _HAIRLINE), repeat=2)}:
                corners[square].append((x, y, along))
            for start, end in pairwise(wall.points[index : index + 2]):
                for square in squares_touched(segment_of((start, end))):
                    lines[square].append((*start, *end, along))
    found = (line for square in corners for line in _fillers(corners[square], lines[square]))
    return [*{frozenset(line): line for line in found}.values()]


def _fillers(corners: list[_Row], lines: list[_Row]) -> list[Line]:
    """Each row ends with how far along the walls its corner, or the start of its line, lies."""
    if not 0 < len(corners) * len(lines) <= _MOST_PAIRS:
        return []
    points, rows = np.array(corners)[:, None], np.array(lines)
    starts, spans = rows[:, :2], rows[:, 2:4] - rows[:, :2]
    lengths = np.linalg.norm(spans, axis=1)
    shares = (((points[..., :2] - starts) * spans).sum(2) / lengths**2).clip(0, 1)
    feet = starts + shares[..., None] * spans
    gaps = np.linalg.norm(feet - points[..., :2], axis=2)
    gaps[(gaps < 1e-5) | (abs(rows[:, 4] + shares * lengths - points[..., 2]) < _A_BEND)] = np.inf
    return [
        ((corners[index][0], corners[index][1]), rounded(*feet[index, nearest].tolist()))
        for index, nearest in enumerate(gaps.argmin(1))
        if gaps[index, nearest] < _HAIRLINE - 1e-6
    ]
