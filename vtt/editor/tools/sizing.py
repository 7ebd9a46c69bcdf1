"""The tools that change the grid itself: its size, and how it lies on a picture."""

from collections.abc import Callable
from functools import partial
from math import dist

import pygame
from pygame import Rect

from vtt.board.squares import Point
from vtt.editor import regions
from vtt.editor.desk import Desk
from vtt.editor.guides import draw_frame, draw_label, draw_line
from vtt.editor.painting import bounds
from vtt.editor.things import KINDS, things
from vtt.editor.tools.tool import Tool, heading
from vtt.engine.refusal import Refusal
from vtt.files import pictures
from vtt.files.draft import Draft
from vtt.render.camera import Camera
from vtt.ui import theme
from vtt.ui.dialogs import Busy
from vtt.ui.pen import ROW, SMALL, Column, Pen, cut
from vtt.ui.spots import Action, Gesture, Pos

_SIDES = {"North": (0, -1), "South": (0, 1), "West": (-1, 0), "East": (1, 0)}


class _Span(Gesture):
    """A drag whose result is too slow to preview."""

    def __init__(self, desk: Desk, start: Point, done: Callable[[Point, Point], object]) -> None:
        self._desk, self._done, self.start, self.end = desk, done, start, start

    def move(self, pos: Pos) -> None:
        self.end = self._desk.point_at(pos)

    def release(self, pos: Pos) -> None:
        self._done(self.start, self._desk.point_at(pos))


def _pulled(area: Rect, way: tuple[int, int], by: tuple[int, int]) -> Rect:
    """The area with the sides that face one way moved."""
    left = min(area.left + by[0] * (way[0] < 0), area.right - 1)
    top = min(area.top + by[1] * (way[1] < 0), area.bottom - 1)
    right, bottom = area.right + by[0] * (way[0] > 0), area.bottom + by[1] * (way[1] > 0)
    return Rect(left, top, max(right - left, 1), max(bottom - top, 1))


def _commit(desk: Desk, title: str, draft: Draft) -> None:
    lost = sum(max(len(things(desk.draft, kind)) - len(things(draft, kind)), 0) for kind in KINDS)
    desk.commit(title, draft)
    desk.select(None)
    if lost:
        desk.window.complain(f"Things cut off at the edge: {lost:,}.", ("Undo", desk.undo))


class Resize(Tool):
    name, key, icon = "Resize", "z", "arrow-expand-all"
    hint = "Drag a side or a corner of the map to make it larger or smaller."
    in_games, always_drawn = False, True

    def taken_up(self) -> None:
        """Shows the whole map, with room round it to drag into."""
        viewport = self.desk.viewport
        whole = Camera.fitting(viewport.rect.size, self.desk.draft.board.size)
        viewport.camera, viewport.fitted = whole.zoomed(0.7, whole.to_screen(whole.centre)), False

    def _area(self, start: Point, end: Point) -> Rect:
        whole = bounds(self.desk.draft)
        x, y = (2 * at / side - 1 for at, side in zip(start, whole.size, strict=True))
        across, down = (round(a / abs(a)) if a and abs(a) >= min(abs(b), 0.8) else 0 for a, b in ((x, y), (y, x)))
        return _pulled(whole, (across, down), (round(end[0] - start[0]), round(end[1] - start[1])))

    def _resize(self, area: Rect) -> None:
        _commit(self.desk, self.name, regions.resized(self.desk.draft, area))
        self.taken_up()

    def _grow(self, way: tuple[int, int], by: int) -> None:
        self._resize(_pulled(bounds(self.desk.draft), way, (way[0] * by, way[1] * by)))

    def press(self, point: Point) -> Gesture:
        return _Span(self.desk, point, lambda start, end: self._resize(self._area(start, end)))

    def draw(self, pen: Pen, point: Point) -> None:
        span, viewport = self.desk.window.gesture, self.desk.viewport
        area = self._area(span.start, span.end) if isinstance(span, _Span) else bounds(self.desk.draft)
        draw_frame(pen, viewport, area, sized=True)
        for x in (area.left, area.left + area.width / 2, area.right):
            for y in (area.top, area.top + area.height / 2, area.bottom):
                if x in (area.left, area.right) or y in (area.top, area.bottom):
                    draw_line(pen, viewport, [(x, y)])

    def options(self, pen: Pen, column: Column) -> None:
        heading(pen, column, "{} × {} squares".format(*self.desk.draft.board.size))
        for side, way in _SIDES.items():
            row = column.take(pen.px(ROW), pen.px(4))
            for by in (10, 1, -1):
                cell, label = cut(row, "right", pen.px(52), pen.px(4)), f"{by:+}".replace("-", "−")
                pen.button(cell, label, partial(self._grow, way, by), name=f"{side} {label}")
            pen.text(side, row)
        trim = column.take(pen.px(ROW), pen.px(10))
        pen.button(trim, "Trim the empty edges", lambda: self._resize(regions.used_area(self.desk.draft)), icon="crop")


def trued(size: tuple[int, int], corner: Point, side: float) -> tuple[Point, float]:
    """A grid's corner and side in pixels. Most pictures hold whole squares, so a drag that nearly says so means it."""
    guess = round(size[0] / side)
    for exact in sorted(
        (size[0] / count for count in range(max(guess - 2, 1), guess + 3)), key=lambda e: abs(e - side)
    ):
        rows, place = size[1] / exact, [at / exact for at in corner]
        if abs(exact / side - 1) < 0.03 and abs(rows - round(rows)) < 0.03 and dist(place, [*map(round, place)]) < 0.12:
            return (0, 0), exact
    return corner, side


class SetGrid(Tool):
    name, key, icon = "Set the grid", "g", "grid"
    hint = "Drag over some of the picture's own squares, from corner to corner."
    in_games = False
    count = 3

    def __init__(self, desk: Desk, done: Action) -> None:
        super().__init__(desk)
        self._done = done

    def prompt(self) -> str:
        return (
            f"Zoom in, then drag over {self.count} × {self.count} of the picture's own squares, from corner to corner."
        )

    def press(self, point: Point) -> Gesture:
        return _Span(self.desk, point, self._fit)

    def _side(self, start: Point, end: Point) -> float:
        return max(abs(end[0] - start[0]), abs(end[1] - start[1])) / self.count

    def _fit(self, start: Point, end: Point) -> None:
        draft = self.desk.draft
        if (data := draft.pictures.get(draft.board.background or "")) is None:
            raise Refusal("This map has no background picture.")
        if self._side(start, end) * self.count * self.desk.viewport.camera.scale < 8:
            raise Refusal(f"Drag over {self.count} of the picture's squares.")
        across, down = (px / side for px, side in zip(pictures.size_of(data), draft.board.size, strict=True))
        side = max(abs(end[0] - start[0]) * across, abs(end[1] - start[1]) * down) / self.count

        origin, side = trued(pictures.size_of(data), (start[0] * across, start[1] * down), side)

        def work(progress: object) -> Draft:
            try:
                return regions.under_picture(draft, *pictures.fitted(data, origin, side))
            except ValueError as error:
                raise Refusal(f"That cannot be the grid: {error}.") from None

        def done(fitted: Draft) -> None:
            _commit(self.desk, self.name, fitted)
            self.desk.viewport.fit()
            self._done()

        self.desk.window.open(Busy(self.desk.window, "Fitting the picture", work, done))

    def draw(self, pen: Pen, point: Point) -> None:
        viewport, span = self.desk.viewport, self.desk.window.gesture
        if not isinstance(span, _Span):
            pos, stage = viewport.to_window(point), viewport.rect
            pygame.draw.line(pen.surface, theme.ACCENT, (stage.left, pos[1]), (stage.right, pos[1]))
            pygame.draw.line(pen.surface, theme.ACCENT, (pos[0], stage.top), (pos[0], stage.bottom))
            return
        (x, y), side = span.start, self._side(span.start, span.end)
        across, down = (side if end >= start else -side for start, end in zip(span.start, span.end, strict=True))
        # The whole grid that this drag would give shows any drift at the far edges.
        (left, top), step, stage = viewport.camera.to_screen(span.start), side * viewport.camera.scale, viewport.rect
        for n in range(round(max(stage.size) / step) + 1 if step > 6 else 0):
            pen.surface.fill(theme.ACCENT, Rect(stage.x + left % step + n * step, stage.y, 1, stage.height))
            pen.surface.fill(theme.ACCENT, Rect(stage.x, stage.y + top % step + n * step, stage.width, 1))
        for n in range(self.count + 1):
            upright = (x + n * across, y), (x + n * across, y + self.count * down)
            level = (x, y + n * down), (x + self.count * across, y + n * down)
            for a, b in (upright, level):
                pygame.draw.line(pen.surface, theme.ACCENT, viewport.to_window(a), viewport.to_window(b), 3)
        draw_label(pen, viewport, f"{self.count} × {self.count} squares", viewport.to_window(span.start))

    def options(self, pen: Pen, column: Column) -> None:
        heading(pen, column, "Squares that you drag over")
        row = column.take(pen.px(ROW), pen.px(10))
        pen.choice(row, ["1", "3", "5", "10", "20"], str(self.count), lambda count: setattr(self, "count", int(count)))
        words = (
            "The blue lines are the map's grid. If they miss the picture's, set it anew. More squares give a truer one."
        )
        pen.paragraph(words, column, SMALL + 1, theme.MUTED)
        column.take(pen.px(10))
        pen.button(column.take(pen.px(ROW)), "The grid is right", self._done, icon="check")
