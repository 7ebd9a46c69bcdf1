"""What blocks sight and steps on one board. Boards of the same shape share one of these, and its answers."""

from functools import cached_property, lru_cache

from vtt.board.features import Door, Line, Wall
from vtt.board.segments import BLOCKED, Segments, crossing, diagonals, intersect, segment_of, squares_touched
from vtt.board.sight import Patch, visible_from
from vtt.board.squares import Point, Square, between, centre, neighbours
from vtt.board.terrain import SOLID, Codes, Mask, codes_of, made_of


class Geometry:
    """The lines of sight and the steps that one layout of walls and doors allows, with the answers cached."""

    """Answers which squares see each other and which steps are free, and caches the answers."""

    def __init__(self, grid: tuple[str, ...], walls: tuple[Wall, ...], doors: tuple[Door, ...], sight: int) -> None:
        self._grid, self._sight = grid, sight
        self._width, self._height = len(grid[0]), len(grid)
        shut = [door for door in doors if not door.open]
        self._panes = {door.at for door in shut if door.window and not door.secret and door.at}
        self.screens = _segments(walls, "sight", tuple(d.line for d in shut if d.line and (d.secret or not d.window)))
        """The thin walls and shut doors that stop sight."""
        self._fences = _segments(walls, "steps", tuple(door.line for door in shut if door.line))
        self.visible_from = lru_cache(maxsize=1024)(self._visible_from)
        self.shone_on = lru_cache(maxsize=2048)(self._shone_on)
        self.sees = lru_cache(maxsize=65_536)(self._sees)
        self.passes = lru_cache(maxsize=65_536)(self._passes)

    @cached_property
    def codes(self) -> Codes:
        return codes_of(self._grid)

    @cached_property
    def opaque(self) -> Mask:
        opaque = made_of(self.codes, SOLID)
        for x, y in self._panes:
            opaque[y, x] = False
        return opaque

    @property
    def has_thin_walls(self) -> bool:
        return bool(self._fences.all or self.screens.all)

    def _solid(self, square: Square) -> bool:
        x, y = square
        return not (0 <= x < self._width and 0 <= y < self._height) or self._grid[y][x] in SOLID

    def _visible_from(self, square: Square) -> Patch:
        return visible_from(square, self._sight, self.opaque, self.screens.array)

    def _shone_on(self, square: Square, radius: int) -> Patch:
        """The open squares that a light reaches."""
        if not radius:
            return Patch(square, ~self.opaque[square[1] : square[1] + 1, square[0] : square[0] + 1])
        patch = visible_from(square, radius, self.opaque, self.screens.array)
        return Patch(patch.corner, patch.mask & ~self.opaque[patch.window])

    def _sees(self, a: Square, b: Square) -> bool:
        """Whether there is line of sight between two squares. It is the same both ways."""
        if (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 > self._sight**2:
            return False
        thin = self.screens.by_square
        cut = crossing(a, b, [*thin.get(a, ()), *thin.get(b, ())])
        for square in between(a, b, brushed=True):
            if self._solid(square) and square not in self._panes:
                cut |= crossing(a, b, diagonals(square))
            if square in thin:
                cut |= crossing(a, b, thin[square])
            if cut == BLOCKED:
                break
        return cut != BLOCKED

    def _passes(self, a: Square, b: Square) -> bool:
        """Whether a step to a neighbouring square is free of thin walls, and of a squeeze between solid corners.

        What the square itself is made of is the ruleset's affair.
        """
        corners = [edge for corner in between(a, b, brushed=True) if self._solid(corner) for edge in diagonals(corner)]
        return not self.split(b) and crossing(a, b, [*corners, *self._near(self._fences, a, b)]) != BLOCKED

    def screened(self, a: Square, b: Square) -> bool:
        """Whether thin walls alone block sight between two neighbouring squares."""
        return crossing(a, b, self._near(self.screens, a, b)) == BLOCKED

    def faces(self, square: Square, point: Point) -> bool:
        """Whether no thin wall stands between a square's centre and a point close by."""
        near = {segment for s in (square, *neighbours(square)) for segment in self.screens.by_square.get(s, ())}
        return not any(intersect(segment_of((centre(square), point)), segment) for segment in near)

    def split(self, square: Square) -> bool:
        """Whether the square's centre lies on a thin wall or shut thin door, so that nobody can stand there."""
        return self._fences.through_centre(square)

    @staticmethod
    def _near(segments: Segments, a: Square, b: Square) -> list[tuple[int, int, int, int]]:
        return [*segments.by_square.get(a, ()), *segments.by_square.get(b, ())]


@lru_cache(maxsize=16)
def geometry_of(grid: tuple[str, ...], walls: tuple[Wall, ...], doors: tuple[Door, ...], sight: int) -> Geometry:
    return Geometry(grid, walls, doors, sight)


@lru_cache(maxsize=16)
def _segments(walls: tuple[Wall, ...], stopping: str, lines: tuple[Line, ...]) -> Segments:
    return Segments([*(wall.points for wall in walls if wall.stops in ("both", stopping)), *lines])


@lru_cache(maxsize=32_768)  # More than a map has doors: each look goes through them all.
def steps_across(line: Line) -> tuple[tuple[Square, Square], ...]:
    """The steps, straight ones first and in both directions, that go through a thin door."""
    segment = segment_of(line)
    near = dict.fromkeys(square for touched in squares_touched(segment) for square in (touched, *neighbours(touched)))
    alone = Segments([line])
    steps: list[tuple[Square, Square]] = []
    for a in near:
        for b in neighbours(a):
            cut, straight = crossing(a, b, [segment]), a[0] == b[0] or a[1] == b[1]
            if cut == BLOCKED or (cut and straight):
                steps.append((a, b))
            elif straight and alone.through_centre(b) and not alone.through_centre(a):
                steps += [(a, b), (b, a)]
    return tuple(sorted(steps, key=lambda step: step[0][0] != step[1][0] and step[0][1] != step[1][1]))
