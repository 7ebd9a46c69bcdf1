"""The tools for what lies between squares: thin walls, and doors."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import groupby
from math import dist

from pygame import Rect

from vtt.board.excavation import USUAL_LOCK
from vtt.board.features import Door, Line, Wall
from vtt.board.squares import Point
from vtt.editor.context import Context
from vtt.editor.guides import draw_line
from vtt.editor.model import wall_edits
from vtt.editor.model.grid_edits import square_of
from vtt.editor.model.map_objects import Ref, added, found_at, replaced, with_objects
from vtt.editor.panels.form_rows import choices, heading
from vtt.editor.tools.tool import PreviewedDrag, Tool
from vtt.files.maps.draft import Draft
from vtt.render.palette import WHITE
from vtt.ui.toolkit import theme
from vtt.ui.toolkit.hit_regions import Gesture, Pos
from vtt.ui.toolkit.layout import Column
from vtt.ui.toolkit.widgets import SMALL, Pen

_MAGNET_PX = 10
_WAYS = {
    "Corners": "The wall runs between the corners of squares. In a drag, Space makes a bend.",
    "Outline": "A wall all round the rectangle that you drag.",
    "Any angle": "The ends go where you put them, and join the ends of other walls. In a drag, Space makes a bend.",
    "Freehand": "The wall follows the pointer: for tracing caves.",
}
_FREE, _CLICKABLE = ("Any angle", "Freehand"), ("Corners", "Any angle")
_DOORS = {
    "Shut": Door(),
    "Open": Door(open=True),
    "Locked": Door(lock=USUAL_LOCK),
    "Secret": Door(secret=True),
    "Window": Door(window=True),
}


def snapped(context: Context, point: Point, *, free: bool = False) -> Point:
    """The nearest corner on the map. If `free`, the point itself, or a wall's end that is close by."""
    board = context.draft.board
    x, y = (float(min(max(at, 0), side)) for at, side in zip(point, board.size, strict=True))
    if not free:
        return float(round(x)), float(round(y))
    ends = [*(w.points[i] for w in board.walls for i in (0, -1)), *(end for d in board.doors for end in d.line or ())]
    end = min(ends, key=partial(dist, point), default=None)
    return end if end and dist(end, point) * context.viewport.camera.scale < _MAGNET_PX else (round(x, 2), round(y, 2))


class ThinWall(Tool):
    """The tool that draws walls between squares, by dragging or by clicking their corners."""

    name, key, icon = "Thin wall", "w", "vector-polyline"
    hint = "Drag a wall between squares, or click from corner to corner."
    way = "Corners"
    _run: tuple[Draft, tuple[Point, ...]] | None = None
    """The draft after the last click, and the points so far."""

    @property
    def _clicked(self) -> tuple[Point, ...]:
        """The points of the wall that is being clicked out. Any other change to the map ends it."""
        return self._run[1] if self._run and self._run[0] is self.context.draft and self.way in _CLICKABLE else ()

    def taken_up(self) -> None:
        self._run = None

    def let_go(self) -> bool:
        clicked, self._run = self._clicked, None
        return bool(clicked)

    def prompt(self) -> str:
        return (
            "Click the next corner. Click the last one again, or press Escape, to end." if self._clicked else self.hint
        )

    def press(self, point: Point) -> Gesture:
        return _WallStroke(self.context, point, self.way, self._click if self.way in _CLICKABLE else lambda _: None)

    def _click(self, point: Point) -> None:
        context, old = self.context, self._clicked
        if old and dist(point, old[-1]) < 0.1:
            self._run = None
            return
        points = (*old, point)
        if old:
            # From the third point on, the map's last wall is this one, and the longer one takes its place.
            others = context.draft.board.walls[:-1] if len(old) > 1 else context.draft.board.walls
            context.commit(self.name, with_objects(context.draft, "walls", (*others, Wall(points=points))))
        self._run = None if old and point == old[0] else (context.draft, points)

    def draw(self, pen: Pen, point: Point) -> None:
        end = snapped(self.context, point, free=self.way in _FREE)
        draw_line(pen, self.context.viewport, [*(() if self.context.preview else self._clicked[-1:]), end], WHITE)

    def draw_options(self, pen: Pen, column: Column) -> None:
        heading(pen, column, "Draws")
        choices(pen, column, [*_WAYS], self.way, partial(setattr, self, "way"))
        pen.paragraph(_WAYS[self.way], column, SMALL + 1, theme.MUTED)


class _WallStroke(PreviewedDrag):
    """The drag that draws one thin wall."""

    def __init__(self, context: Context, start: Point, way: str, clicked: Callable[[Point], object]) -> None:
        self._clicked = clicked
        self._way, self._snap = way, partial(snapped, context, free=way in _FREE)
        self._points = [self._snap(start)]
        self._end = self._points[0]
        super().__init__(context, "Thin wall", start, self._drawn)

    def release(self, pos: Pos) -> None:
        if len(self._points) == 1 and dist(self._snap(self._context.point_at(pos)), self._points[0]) < 0.1:
            self.cancel()
            self._clicked(self._points[0])
        else:
            super().release(pos)

    def mark(self) -> None:
        self._points.append(self._end)

    def _drawn(self, to: Point) -> Draft:
        self._end = self._snap(to)
        points = [*self._points, self._end]
        if self._way == "Outline":
            (ax, ay), (bx, by) = points[0], self._end
            points = [(ax, ay), (bx, ay), (bx, by), (ax, by), (ax, ay)] if ax != bx and ay != by else points
        elif self._way == "Freehand":
            if dist(self._points[-1], self._end) > 0.25:
                self.mark()
            points = wall_edits.simplified(points, 0.07)
        points = [point for point, _ in groupby(points)]
        return added(self._base, "walls", [Wall(points=tuple(points))]) if len(points) > 1 else self._base


class Doors(Tool):
    """The tool that puts a door or a window on a square or in a thin wall."""

    name, key, icon = "Door", "d", "door"
    hint = "Click a wall or a thin wall to put a door in it. Drag between corners for a wider thin door."
    kind = "Shut"

    def _doorway(self, point: Point) -> Line | None:
        return wall_edits.doorway(self.context.draft.board.walls, point, 0.3)

    def press(self, point: Point) -> Gesture:
        context, draft, model = self.context, self.context.draft, _DOORS[self.kind]
        old = next((ref for ref in found_at(draft, point) if ref.kind == "doors"), None)
        doorway, placed = self._doorway(point), old

        def result(to: Point) -> Draft:
            nonlocal placed
            ends = snapped(context, point), snapped(context, to)
            dragged = dist(point, to) > 0.6 and ends[0] != ends[1]
            if old and not dragged:
                door, placed = draft.board.doors[old.number], old
                return replaced(draft, old, replace(model, at=door.at, line=door.line, name=door.name))
            if line := ends if dragged else doorway:
                cut = with_objects(draft, "walls", wall_edits.parted(draft.board.walls, wall_edits.under(line))[1])
                made = added(cut, "doors", [replace(model, line=line)])
            else:
                made = added(draft, "doors", [replace(model, at=context.nearest_square(point))])
            placed = Ref("doors", len(made.board.doors) - 1)
            return made

        if not (old or doorway):
            context.on_map(point)
        context.select(old)
        return PreviewedDrag(context, self.name, point, result, lambda: context.select(placed))

    def draw(self, pen: Pen, point: Point) -> None:
        if not self.context.preview and (doorway := self._doorway(point)):
            draw_line(pen, self.context.viewport, doorway, WHITE)
        elif not self.context.preview:
            self.draw_cursor(pen, Rect(square_of(point), (1, 1)))

    def draw_options(self, pen: Pen, column: Column) -> None:
        heading(pen, column, "Kind of door")
        choices(pen, column, [*_DOORS], self.kind, partial(setattr, self, "kind"))
