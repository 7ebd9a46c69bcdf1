"""The tool that lays the grid on a background picture."""

from math import dist

import pygame
from pygame import Rect

from vtt.board.squares import Point
from vtt.editor.context import Context
from vtt.editor.guides import draw_label
from vtt.editor.model import regions
from vtt.editor.panels.form_rows import heading
from vtt.editor.tools.resize import SlowDrag, commit_resized
from vtt.editor.tools.tool import Tool
from vtt.engine.orders.refusal import Refusal
from vtt.files import pictures
from vtt.files.maps.draft import Draft
from vtt.ui.dialogs.common import Busy
from vtt.ui.toolkit import theme
from vtt.ui.toolkit.hit_regions import Action, Gesture
from vtt.ui.toolkit.layout import ROW, Column
from vtt.ui.toolkit.widgets import SMALL, Pen


def evened_out(size: tuple[int, int], corner: Point, side: float) -> tuple[Point, float]:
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
    """The tool that fits the grid to a background picture, from a drag over some of the picture's own squares."""

    name, key, icon = "Set the grid", "g", "grid"
    hint = "Drag over some of the picture's own squares, from corner to corner."
    count = 3

    def __init__(self, context: Context, done: Action) -> None:
        super().__init__(context)
        self._done = done

    def prompt(self) -> str:
        return (
            f"Zoom in, then drag over {self.count} × {self.count} of the picture's own squares, from corner to corner."
        )

    def press(self, point: Point) -> Gesture:
        return SlowDrag(self.context, point, self._fit)

    def _side(self, start: Point, end: Point) -> float:
        return max(abs(end[0] - start[0]), abs(end[1] - start[1])) / self.count

    def _fit(self, start: Point, end: Point) -> None:
        draft = self.context.draft
        if (data := draft.pictures.get(draft.board.background or "")) is None:
            raise Refusal("This map has no background picture.")
        if self._side(start, end) * self.count * self.context.viewport.camera.scale < 8:
            raise Refusal(f"Drag over {self.count} of the picture's squares.")
        across, down = (px / side for px, side in zip(pictures.size_of(data), draft.board.size, strict=True))
        side = max(abs(end[0] - start[0]) * across, abs(end[1] - start[1]) * down) / self.count
        origin, side = evened_out(pictures.size_of(data), (start[0] * across, start[1] * down), side)

        def work(progress: object) -> Draft:
            try:
                return regions.under_picture(draft, *pictures.fitted(data, origin, side))
            except ValueError as error:
                raise Refusal(f"That cannot be the grid: {error}.") from None

        def done(fitted: Draft) -> None:
            commit_resized(self.context, self.name, fitted)
            self.context.viewport.fit()
            self._done()

        self.context.window.open(Busy(self.context.window, "Fitting the picture", work, done))

    def draw(self, pen: Pen, point: Point) -> None:
        viewport, span = self.context.viewport, self.context.window.gesture
        if not isinstance(span, SlowDrag):
            pos, canvas = viewport.to_window(point), viewport.rect
            pygame.draw.line(pen.surface, theme.ACCENT, (canvas.left, pos[1]), (canvas.right, pos[1]), pen.px(1))
            pygame.draw.line(pen.surface, theme.ACCENT, (pos[0], canvas.top), (pos[0], canvas.bottom), pen.px(1))
            return
        (x, y), side = span.start, self._side(span.start, span.end)
        across, down = (side if end >= start else -side for start, end in zip(span.start, span.end, strict=True))
        # The whole grid that this drag would give shows any drift at the far edges.
        (left, top), step, canvas = viewport.camera.to_screen(span.start), side * viewport.camera.scale, viewport.rect
        for n in range(round(max(canvas.size) / step) + 1 if step > 6 else 0):
            pen.surface.fill(theme.ACCENT, Rect(canvas.x + left % step + n * step, canvas.y, pen.px(1), canvas.height))
            pen.surface.fill(theme.ACCENT, Rect(canvas.x, canvas.y + top % step + n * step, canvas.width, pen.px(1)))
        for n in range(self.count + 1):
            upright = (x + n * across, y), (x + n * across, y + self.count * down)
            level = (x, y + n * down), (x + self.count * across, y + n * down)
            for a, b in (upright, level):
                pygame.draw.line(pen.surface, theme.ACCENT, viewport.to_window(a), viewport.to_window(b), 3)
        draw_label(pen, viewport, f"{self.count} × {self.count} squares", viewport.to_window(span.start))

    def draw_options(self, pen: Pen, column: Column) -> None:
        heading(pen, column, "Squares that you drag over")
        row = column.row(ROW, 10)
        pen.choice(row, ["1", "3", "5", "10", "20"], str(self.count), lambda count: setattr(self, "count", int(count)))
        words = (
            "The blue lines are the map's grid. If they miss the picture's, set it anew. More squares give a truer one."
        )
        pen.paragraph(words, column, SMALL + 1, theme.MUTED)
        column.skip(10)
        pen.button(column.row(ROW), "The grid is right", self._done, icon="check")
