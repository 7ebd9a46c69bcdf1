"""How a straight line between two points lies to a point, or to a box."""

from math import dist

from vtt.board.features import Line
from vtt.board.squares import Point

Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""


def share_along(line: Line, point: Point) -> float:
    """How far along the line the point is: 0 beside its start, 1 beside its end, and less or more beyond them."""
    (ax, ay), (bx, by) = line
    return ((point[0] - ax) * (bx - ax) + (point[1] - ay) * (by - ay)) / (dist(*line) ** 2 or 1)


def nearest_point(line: Line, point: Point) -> Point:
    """The point of the line, between its ends, that is nearest to `point`."""
    (ax, ay), (bx, by) = line
    share = min(max(share_along(line, point), 0), 1)
    return ax + (bx - ax) * share, ay + (by - ay) * share


def distance_to(line: Line, point: Point) -> float:
    return dist(point, nearest_point(line, point))


def span_within(line: Line, box: Box) -> tuple[float, float] | None:
    """The shares of the line at which it enters and leaves the box."""
    enters, leaves = 0.0, 1.0
    for start, end, low, high in zip(*line, box[:2], box[2:], strict=True):
        if start != end:
            first, last = sorted([(low - start) / (end - start), (high - start) / (end - start)])
            enters, leaves = max(enters, first), min(leaves, last)
        elif not low <= start <= high:
            return None
    return (enters, leaves) if enters < leaves else None
