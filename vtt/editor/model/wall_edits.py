"""The geometry of editing thin walls: finding them, and cutting parts out of them."""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from math import dist, floor

from pygame import Rect

from vtt.board.features import Line, Wall
from vtt.board.lines import distance_to, share_along
from vtt.board.squares import Point

Span = tuple[float, float]
"""A part of a line, from 0 at its start to 1 at its end."""
_HAIR = 1e-6
_ALONG = 0.06
"""How far from a door, in squares, a wall still runs along it."""


def _at(line: Line, share: float) -> Point:
    (ax, ay), (bx, by) = line
    return line[int(share)] if share in (0, 1) else (round(ax + (bx - ax) * share, 6), round(ay + (by - ay) * share, 6))


def nearest_stretch(points: Sequence[Point], point: Point, within: float) -> Line | None:
    """The stretch of a polyline that is nearest to a point, if any is near enough."""
    x, y = point
    near = [
        (a, b)
        for a, b in pairwise(points)
        if (a[0] > x - within or b[0] > x - within) and (a[0] < x + within or b[0] < x + within)
        if (a[1] > y - within or b[1] > y - within) and distance_to((a, b), point) <= within
    ]
    return min(near, key=lambda line: distance_to(line, point), default=None)


def doorway(walls: Iterable[Wall], point: Point, within: float) -> Line | None:
    """About one square's length of the wall under a point."""
    lines = filter(None, (nearest_stretch(wall.points, point, within) for wall in walls))
    if (line := min(lines, key=lambda line: distance_to(line, point), default=None)) is None:
        return None
    count = max(round(dist(*line)), 1)
    number = min(max(floor(share_along(line, point) * count), 0), count - 1)
    return _at(line, number / count), _at(line, (number + 1) / count)


def parted(walls: Iterable[Wall], span_of: Callable[[Line], Span | None]) -> tuple[list[Wall], list[Wall]]:
    """The parts within the spans, and the rest."""
    within, rest = list[Wall](), list[Wall]()
    for wall in walls:
        spans = [(line, span_of(line)) for line in pairwise(wall.points)]
        if not any(span for _, span in spans):
            rest.append(wall)
            continue
        runs: dict[bool, list[list[Point]]] = {True: [], False: []}
        for line, span in spans:
            low, high = span or (1, 1)
            for taken, start, end in ((False, 0, low), (True, low, high), (False, high, 1)):
                if (a := _at(line, start)) == (b := _at(line, end)):
                    continue
                if runs[taken] and runs[taken][-1][-1] == a:
                    runs[taken][-1].append(b)
                else:
                    runs[taken].append([a, b])
        within += [Wall(points=tuple(run), stops=wall.stops) for run in runs[True]]
        rest += [Wall(points=tuple(run), stops=wall.stops) for run in runs[False]]
    return within, rest


def inside(area: Rect) -> Callable[[Line], Span | None]:
    """The area's own outline counts as inside."""
    left, right, top, bottom = area.left, area.right, area.top, area.bottom

    def span_of(line: Line) -> Span | None:
        (ax, ay), (bx, by) = line
        low, high = 0.0, 1.0
        for a, b, least, most in ((ax, bx, left, right), (ay, by, top, bottom)):
            if (a < least and b < least) or (a > most and b > most):
                return None
            if a != b:
                first, last = sorted(((least - a) / (b - a), (most - a) / (b - a)))
                low, high = max(low, first), min(high, last)
        return (low, high) if high - low > _HAIR else None

    return span_of


def under(door: Line) -> Callable[[Line], Span | None]:
    """The parts of walls that run along a door."""

    def span_of(line: Line) -> Span | None:
        first, last = sorted(share_along(line, end) for end in door)
        low, high = max(first, 0), min(last, 1)
        along = high - low > _HAIR and all(distance_to(door, _at(line, share)) < _ALONG for share in (low, high))
        return (low, high) if along and (high - low) * dist(*line) > _ALONG else None

    return span_of


def simplified(points: Sequence[Point], tolerance: float) -> list[Point]:
    """A hand-drawn line without the points that hardly bend it."""
    kept, start = [points[0]], 0
    for end in range(2, len(points)):
        if any(distance_to((points[start], points[end]), point) > tolerance for point in points[start + 1 : end]):
            kept.append(points[start := end - 1])
    return [*kept, points[-1]]
