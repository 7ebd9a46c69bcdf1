"""Fits freely drawn doors to the grid, so that each allows a straight step when open and none when shut.

Whatever is cut from a wall is tied to the door, so a room that was sealed stays sealed.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise, product
from math import copysign, dist, floor, inf

from vtt.board.features import Line
from vtt.board.lines import Box, span_within
from vtt.board.segments import BLOCKED, Segments, crossing, segment_of, squares_touched
from vtt.board.squares import Point, Square, centre, offset, shifted
from vtt.files.importers.plane_geometry import LineAxes, along, clipped, nearest_on

Passage = tuple[Square, ...]
"""Squares in a straight row from one side of a door to the other."""

_ON_TOP = 0.12
"""A wall this near to a door, and parallel to it, is the wall that the door was meant to pierce."""
_SLIT = 0.3
"""A gap up to this wide between a door and a wall is closed."""
_HALF_THICKNESS = 0.45
"""A wall this near to a door, and parallel to it, may be one face of a thick wall that holds the door."""
_HALF_WAY = 0.25
"""Half the width of a way that is cut through walls."""
_FARTHEST = 1.0
"""How far a door may be widened to meet a passage."""
MAX_NEAR_A_DOOR = 2000


class _Lines:
    """An ordered set of lines that can be looked up by place."""

    def __init__(self, lines: Iterable[Line]) -> None:
        self.all: dict[Line, None] = {}
        self._by_square: defaultdict[Square, list[Line]] = defaultdict(list)
        self.add(lines)

    def add(self, lines: Iterable[Line]) -> None:
        for line in lines:
            if line[0] != line[1] and line not in self.all:
                self.all[line] = None
                for square in squares_touched(segment_of(line)):
                    self._by_square[square].append(line)

    def swap(self, old: list[Line], new: list[Line]) -> None:
        for line in set(old) - set(new):
            del self.all[line]
        self.add(new)

    def near(self, line: Line, squares: int) -> list[Line]:
        around = list(product(range(-squares, squares + 1), repeat=2))
        area = {(x + dx, y + dy) for x, y in squares_touched(segment_of(line)) for dx, dy in around}
        found = {other for square in area for other in self._by_square.get(square, ()) if other in self.all}
        if len(found) > MAX_NEAR_A_DOOR:
            raise ValueError(f"more than {MAX_NEAR_A_DOOR:,} walls or doors crowd round one door")
        return sorted(found)


class Doorways:
    """After it is made, `walls` and `doors` are the fitted lines."""

    def __init__(self, walls: Iterable[Line], doors: Iterable[Line], size: tuple[int, int]) -> None:
        self._size, self._walls, self._doors = size, _Lines(walls), _Lines(())
        self._passages: dict[Line, Passage] = {}
        self.drawn: dict[Line, Line] = {}
        """Each fitted door as it was given."""
        self.widened = 0
        for door in doors:
            if any(_is_double(door, other) for other in self._doors.near(door, 1)):
                self._walls.add([door])
            else:
                self._doors.add([door])
        for door in self._doors.all:
            near = self._walls.near(door, 1)
            walls = _uncovered(near, door)
            self._walls.swap(near, [*walls, *_slits(door, [*walls, *self._doors.near(door, 1)])])
        for door in list(self._doors.all):
            self._fit(door)

    @property
    def walls(self) -> list[Line]:
        return [line for wall in self._walls.all if (line := clipped(wall, (0, 0, *self._size)))]

    @property
    def doors(self) -> list[Line]:
        return list(self._passages)

    def _fit(self, door: Line) -> None:
        """A door that cannot be made to lead anywhere becomes wall."""
        self._doors.swap([door], [])
        near, others = self._walls.near(door, 2), self._doors.near(door, 2)
        for fitted, walls, passage in self._attempts(door, near):
            if _leads(fitted, passage, [*walls, *others]) and all(
                _leads(other, self._passages[other], [fitted, *walls, *(o for o in others if o != other)])
                for other in others
                if other in self._passages
            ):
                self._walls.swap(near, walls)
                self._doors.add([fitted])
                self._passages[fitted] = passage
                self.drawn[fitted] = door
                self.widened += (fitted, walls) != (door, near)
                return
        walls = [door]
        for other in others:
            walls = _uncovered(walls, other)
        self._walls.add(walls)

    def _attempts(self, door: Line, walls: list[Line]) -> Iterator[tuple[Line, list[Line], Passage]]:
        """The door, its walls and the passage to try, with the least change first."""
        frame, length = LineAxes(*door), dist(*door)
        faces = [face for wall in walls if (face := _face(wall, frame))]
        passages = [
            (beyond, ahead, self._through(faces, passage))
            for beyond, _, ahead, passage in sorted(self._passages_across(door))
        ]
        if not _leaks(door, [passage for *_, passage in passages], [*walls, *self._doors.near(door, 1)]):
            yield from ((door, walls, passage) for beyond, _, passage in passages if beyond < 1e-6)
        for carve in (False, True):
            for _, ahead, passage in passages:
                start, end = min(-0.01, ahead - 0.4), max(length + 0.01, ahead + 0.4)
                wider = frame.point(start, 0), frame.point(end, 0)
                cut = _uncovered(walls, wider)
                yield wider, _carved(cut, wider, passage) if carve else cut, passage

    def _through(self, faces: list[Line], passage: Passage) -> Passage:
        """The passage, one square longer at any end that would lie inside a thick wall."""
        for _ in range(2):
            beyond = shifted(passage[-1], offset(passage[-2], passage[-1]))
            on_board = 0 <= beyond[0] < self._size[0] and 0 <= beyond[1] < self._size[1]
            if on_board and not _is_open((passage[-1], beyond), faces):
                passage = (*passage, beyond)
            passage = passage[::-1]
        return passage

    def _passages_across(self, door: Line) -> Iterator[tuple[float, float, float, Passage]]:
        """Each with how far beyond the door's ends, from its middle and from its start it crosses the door's line."""
        length = dist(*door)
        for way in (0, 1):
            (a_way, a_side), (b_way, b_side) = ((end[way], end[1 - way]) for end in door)
            if abs(b_side - a_side) < 0.3 * length:
                continue
            for lane in range(floor(min(a_side, b_side)) - 1, floor(max(a_side, b_side)) + 2):
                share = (lane + 0.5 - a_side) / (b_side - a_side)
                place = round(a_way + (b_way - a_way) * share - 0.5, 6)
                first, beyond = floor(place) - (place == floor(place)), max(-share, share - 1, 0) * length
                steps = range(first, floor(place) + 2)
                on_board = 0 <= lane < self._size[1 - way] and first >= 0 and steps[-1] < self._size[way]
                if on_board and beyond <= _FARTHEST:
                    passage = tuple((lane, step) if way else (step, lane) for step in steps)
                    yield beyond, abs(share - 0.5), share * length, passage


def _is_open(passage: Passage, lines: list[Line]) -> bool:
    """Whether a creature can walk from end to end."""
    segments = Segments(lines)
    return crossing(passage[0], passage[-1], segments.all) != BLOCKED and not any(map(segments.through_centre, passage))


def _leads(door: Line, passage: Passage, rest: list[Line]) -> bool:
    """Whether the passage is open without the door, and blocked with it."""
    return _is_open(passage, rest) and crossing(passage[0], passage[-1], map(segment_of, [door, *rest])) == BLOCKED


def _leaks(door: Line, passages: list[Passage], rest: list[Line]) -> bool:
    """Whether a step can brush past an end of the shut door."""
    return any(crossing(p[0], p[-1], [segment_of(door)]) and _is_open(p, [door, *rest]) for p in passages)


def _is_parallel(local: Line) -> bool:
    """To the door in whose frame the line is given, within about 20°."""
    return abs(local[1][1] - local[0][1]) < 0.35 * dist(*local)


def _face(wall: Line, door: LineAxes) -> Line | None:
    """The stretch of the wall that may be one face of a thick wall with the door inside it."""
    local = door.local_line(wall)
    span = span_within(local, (-inf, -_HALF_THICKNESS, inf, _HALF_THICKNESS))
    return (along(wall, span[0]), along(wall, span[1])) if span and _is_parallel(local) else None


def _is_double(door: Line, other: Line) -> bool:
    middle = along(door, 0.5)
    return dist(middle, nearest_on(other, middle)) < min(_ON_TOP, dist(*door) / 4)


def _outside(wall: Line, frame: LineAxes, box: Box) -> tuple[list[Line], list[Point]]:
    """What is left of a wall once a box is cut out, and the loose ends."""
    span = span_within(frame.local_line(wall), box)
    if span is None or (span[1] - span[0]) * dist(*wall) < 1e-5:
        return [wall], []
    enters, leaves = along(wall, span[0]), along(wall, span[1])
    return [(a, b) for a, b in ((wall[0], enters), (leaves, wall[1])) if a != b], [enters, leaves]


def _uncovered(walls: list[Line], door: Line) -> list[Line]:
    """The walls without the stretches that lie on top of the door."""
    frame, kept = LineAxes(*door), []
    for wall in walls:
        if _is_parallel(frame.local_line(wall)):
            rest, loose = _outside(wall, frame, (0, -_ON_TOP, dist(*door), _ON_TOP))
            kept += [*rest, *((end, foot) for end in loose if end != (foot := nearest_on(door, end)))]
        else:
            kept.append(wall)
    return kept


def _slits(door: Line, lines: list[Line]) -> Iterator[Line]:
    """Short walls that close the gaps at the door's ends."""
    for end, far_end in (door, door[::-1]):
        feet = [nearest_on(line, end) for line in lines if line != door]
        gap, foot = min(((dist(end, f), f) for f in feet if dist(end, f) < dist(far_end, f)), default=(0, end))
        if 0 < gap <= _SLIT:
            yield end, foot


def _carved(walls: list[Line], door: Line, passage: Passage) -> list[Line]:
    """The walls with a way cut along the passage. Loose ends are led along its sides to the door."""
    frame, kept = LineAxes(centre(passage[0]), centre(passage[-1])), []
    box = -0.05, -_HALF_WAY, len(passage) - 0.95, _HALF_WAY
    (a_ahead, a_side), (b_ahead, b_side) = frame.local_line(door)
    for wall in walls:
        rest, loose = _outside(wall, frame, box)
        kept += rest
        for end in loose:
            ahead, aside = frame.local(end)
            if min(ahead - box[0], box[2] - ahead, _HALF_WAY - abs(aside)) > 1e-5:
                continue
            side = copysign(_HALF_WAY, aside)
            hinge = frame.point(a_ahead + (b_ahead - a_ahead) * (side - a_side) / (b_side - a_side), side)
            kept += pairwise([end, frame.point(ahead, side), hinge, nearest_on(door, hinge)])
    return [(a, b) for a, b in kept if a != b]
