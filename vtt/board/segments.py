"""Line segments in whole millionths of a square, so that every crossing is decided exactly."""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import pairwise
from math import ceil, floor

import numpy as np
from numpy.typing import NDArray

from vtt.board.features import Line
from vtt.board.squares import Square

UNIT = 1_000_000
HALF = UNIT // 2

Segment = tuple[int, int, int, int]

LEFT, RIGHT = 1, 2
BLOCKED = LEFT | RIGHT


def segment_of(line: Line) -> Segment:
    (ax, ay), (bx, by) = line
    return round(ax * UNIT), round(ay * UNIT), round(bx * UNIT), round(by * UNIT)


def crossing(a: Square, b: Square, segments: Iterable[Segment]) -> int:
    """Which of the two lines a hair to the LEFT and to the RIGHT of centre-to-centre the segments cut."""
    dx, dy = b[0] - a[0], b[1] - a[1]
    x, y = a[0] * UNIT + HALF, a[1] * UNIT + HALF
    cut = 0
    for px, py, qx, qy in segments:
        p_side = dx * (py - y) - dy * (px - x)
        q_side = dx * (qy - y) - dy * (qx - x)
        hairs = LEFT * ((p_side < 0) != (q_side < 0)) | RIGHT * ((p_side > 0) != (q_side > 0))
        if hairs:
            start = (qx - px) * (y - py) - (qy - py) * (x - px)
            if start * (start + (p_side - q_side) * UNIT) < 0:
                cut |= hairs
    return cut


def intersect(first: Segment, second: Segment) -> bool:
    """Whether each has its ends on different sides of the other. Touching is not enough."""

    def straddles(line: Segment, ends: Segment) -> bool:
        x, y, dx, dy = line[0], line[1], line[2] - line[0], line[3] - line[1]
        return (dx * (ends[1] - y) - dy * (ends[0] - x)) * (dx * (ends[3] - y) - dy * (ends[2] - x)) < 0

    return straddles(first, second) and straddles(second, first)


def diagonals(square: Square) -> tuple[Segment, Segment]:
    """A solid square blocks exactly the lines that its two diagonals do, and never one that ends at its centre."""
    x, y = square[0] * UNIT, square[1] * UNIT
    return (x, y, x + UNIT, y + UNIT), (x + UNIT, y, x, y + UNIT)


@lru_cache(maxsize=50_000)
def squares_touched(segment: Segment) -> tuple[Square, ...]:
    """Every square that the segment enters or touches."""
    return tuple(_squares_touched(segment))


def _squares_touched(segment: Segment) -> Iterator[Square]:
    (ax, ay), (bx, by) = sorted([(segment[0] / UNIT, segment[1] / UNIT), (segment[2] / UNIT, segment[3] / UNIT)])
    slack = 1e-7
    for x in range(ceil(ax - slack) - 1, floor(bx + slack) + 1):
        ends = [ay, by]
        if bx > ax:
            ends = [ay + (by - ay) * (min(max(edge, ax), bx) - ax) / (bx - ax) for edge in (x, x + 1)]
        for y in range(ceil(min(ends) - slack) - 1, floor(max(ends) + slack) + 1):
            yield x, y


class Segments:
    """Many segments, with the look-ups that steps and sight need."""

    def __init__(self, polylines: Iterable[Iterable[tuple[float, float]]]) -> None:
        every = (segment_of(line) for points in polylines for line in pairwise(points))
        self.all = tuple(segment for segment in every if segment[:2] != segment[2:])

    @cached_property
    def array(self) -> NDArray[np.int64]:
        return np.array(self.all, np.int64).reshape(-1, 4)

    @cached_property
    def by_square(self) -> dict[Square, list[Segment]]:
        """The segments that enter or touch each square."""
        found: dict[Square, list[Segment]] = {}
        for segment in self.all:
            for square in squares_touched(segment):
                found.setdefault(square, []).append(segment)
        return found

    def through_centre(self, square: Square) -> bool:
        """Whether a segment runs through the very centre of the square."""
        x, y = square[0] * UNIT + HALF, square[1] * UNIT + HALF
        return any(
            (qx - px) * (y - py) == (qy - py) * (x - px) and (px - x) * (qx - x) + (py - y) * (qy - y) <= 0
            for px, py, qx, qy in self.by_square.get(square, ())
        )
