"""The tool that changes the map's size."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from vtt.board.squares import Point
from vtt.editor.context import Context
from vtt.editor.guides import draw_frame, draw_line
from vtt.editor.model import regions
from vtt.editor.model.grid_edits import bounds
from vtt.editor.model.map_objects import KINDS, objects
from vtt.editor.panels.form_rows import heading
from vtt.editor.tools.tool import Tool
from vtt.files.maps.draft import Draft
from vtt.render.camera import Camera
from vtt.ui.toolkit.hit_regions import Gesture, Pos
from vtt.ui.toolkit.layout import ROW, Column
from vtt.ui.toolkit.widgets import Pen

_SIDES = {"North": (0, -1), "South": (0, 1), "West": (-1, 0), "East": (1, 0)}


class SlowDrag(Gesture):
    """A drag whose result is too slow to preview."""

    def __init__(self, context: Context, start: Point, done: Callable[[Point, Point], object]) -> None:
        self._context, self._done, self.start, self.end = context, done, start, start

    def move(self, pos: Pos) -> None:
        self.end = self._context.point_at(pos)

    def release(self, pos: Pos) -> None:
        self._done(self.start, self._context.point_at(pos))


def _pulled(area: Rect, way: tuple[int, int], by: tuple[int, int]) -> Rect:
    """The area with the sides that face one way moved."""
    left = min(area.left + by[0] * (way[0] < 0), area.right - 1)
    top = min(area.top + by[1] * (way[1] < 0), area.bottom - 1)
    right, bottom = area.right + by[0] * (way[0] > 0), area.bottom + by[1] * (way[1] > 0)
    return Rect(left, top, max(right - left, 1), max(bottom - top, 1))


def commit_resized(context: Context, title: str, draft: Draft) -> None:
    """Says so if anything was cut off."""
    lost = sum(max(len(objects(context.draft, kind)) - len(objects(draft, kind)), 0) for kind in KINDS)
    context.commit(title, draft)
    context.select(None)
    if lost:
        context.window.complain(f"Things cut off at the edge: {lost:,}.", ("Undo", context.undo))


class Resize(Tool):
    """The tool that changes the map's size."""

    name, key, icon = "Resize", "z", "arrow-expand-all"
    hint = "Drag a side or a corner of the map to make it larger or smaller."
    always_drawn = True

    def taken_up(self) -> None:
        """Shows the whole map, with room round it to drag into."""
        viewport = self.context.viewport
        whole = Camera.fitting(viewport.rect.size, self.context.draft.board.size)
        viewport.camera, viewport.fitted = whole.zoomed(0.7, whole.to_screen(whole.centre)), False

    def _area(self, start: Point, end: Point) -> Rect:
        """A drag pulls the side that it starts nearest to, or two sides near a corner."""
        whole = bounds(self.context.draft)
        x, y = (2 * at / side - 1 for at, side in zip(start, whole.size, strict=True))
        across, down = (round(a / abs(a)) if a and abs(a) >= min(abs(b), 0.8) else 0 for a, b in ((x, y), (y, x)))
        return _pulled(whole, (across, down), (round(end[0] - start[0]), round(end[1] - start[1])))

    def _resize(self, area: Rect) -> None:
        commit_resized(self.context, self.name, regions.resized(self.context.draft, area))
        self.taken_up()

    def _grow(self, way: tuple[int, int], by: int) -> None:
        self._resize(_pulled(bounds(self.context.draft), way, (way[0] * by, way[1] * by)))

    def press(self, point: Point) -> Gesture:
        return SlowDrag(self.context, point, lambda start, end: self._resize(self._area(start, end)))

    def draw(self, pen: Pen, point: Point) -> None:
        span, viewport = self.context.window.gesture, self.context.viewport
        area = self._area(span.start, span.end) if isinstance(span, SlowDrag) else bounds(self.context.draft)
        draw_frame(pen, viewport, area, sized=True)
        for x in (area.left, area.left + area.width / 2, area.right):
            for y in (area.top, area.top + area.height / 2, area.bottom):
                if x in (area.left, area.right) or y in (area.top, area.bottom):
                    draw_line(pen, viewport, [(x, y)])

    def draw_options(self, pen: Pen, column: Column) -> None:
        heading(pen, column, "{} × {} squares".format(*self.context.draft.board.size))
        for side, way in _SIDES.items():
            row = column.row(ROW, 4)
            for by in (10, 1, -1):
                cell, label = pen.cut(row, "right", 52, 4), f"{by:+}".replace("-", "−")
                pen.button(cell, label, partial(self._grow, way, by), name=f"{side} {label}")
            pen.text(side, row)
        trim = column.row(ROW, 10)
        pen.button(
            trim, "Trim the empty edges", lambda: self._resize(regions.used_area(self.context.draft)), icon="crop"
        )
