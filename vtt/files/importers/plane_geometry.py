"""Plane geometry for cutting imported walls."""

from collections.abc import Iterable
from math import dist
from typing import NamedTuple

from vtt.board.features import Line, Wall
from vtt.board.lines import Box, nearest_point, span_within
from vtt.board.squares import Point


def rounded(x: float, y: float) -> Point:
    """To the precision that sight works in."""
    return round(x, 6) + 0.0, round(y, 6) + 0.0


def along(line: Line, share: float) -> Point:
    (ax, ay), (bx, by) = line
    return rounded(ax + (bx - ax) * share, ay + (by - ay) * share)


def clipped(line: Line, box: Box) -> Line | None:
    """None if nothing of any length is left."""
    if span := span_within(line, box):
        start, end = along(line, span[0]), along(line, span[1])
        return (start, end) if start != end else None
    return None


def nearest_on(line: Line, point: Point) -> Point:
    return rounded(*nearest_point(line, point))


class LineAxes(NamedTuple):
    """Measures from `start`: first towards `end`, then to the side."""

    start: Point
    end: Point

    def local(self, point: Point) -> Point:
        (dx, dy), x, y = self._heading(), point[0] - self.start[0], point[1] - self.start[1]
        return x * dx + y * dy, y * dx - x * dy

    def local_line(self, line: Line) -> Line:
        return self.local(line[0]), self.local(line[1])

    def point(self, ahead: float, aside: float) -> Point:
        dx, dy = self._heading()
        return rounded(self.start[0] + ahead * dx - aside * dy, self.start[1] + ahead * dy + aside * dx)

    def _heading(self) -> Point:
        length = dist(self.start, self.end)
        return (self.end[0] - self.start[0]) / length, (self.end[1] - self.start[1]) / length


def chained(lines: Iterable[Line]) -> tuple[Wall, ...]:
    """Lines that go on from one another become one wall."""
    chains: list[list[Point]] = []
    for start, end in lines:
        if chains and chains[-1][-1] == start:
            chains[-1].append(end)
        else:
            chains.append([start, end])
    return tuple(Wall(points=tuple(chain)) for chain in chains)
