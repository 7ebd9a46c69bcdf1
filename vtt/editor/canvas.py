"""The map in the middle of the editor, and the line under it."""

from collections.abc import Callable
from dataclasses import replace
from math import dist

from pygame import BUTTON_LEFT, Rect

from vtt.board.features import Light, Switch
from vtt.board.memory import in_sight
from vtt.board.squares import Square, centre, written
from vtt.board.terrain import SOLID
from vtt.editor import guides
from vtt.editor.context import Context
from vtt.editor.model.grid_edits import bounds, is_empty, spanning, square_of
from vtt.editor.model.map_objects import MapObject, line_of, middle_of, objects, squares_of, worked_by
from vtt.editor.tools.set_grid import SetGrid
from vtt.editor.tools.tool import Tool
from vtt.engine.model.view import Shade, View
from vtt.files.maps.draft import Draft, Problem
from vtt.render.overlay import Overlay, Ping
from vtt.render.palette import INK, TONES
from vtt.ui.thumbnail import lit_view
from vtt.ui.toolkit import theme
from vtt.ui.toolkit.hit_regions import Gesture, Pos, Spot
from vtt.ui.toolkit.widgets import LARGE, SMALL, Pen
from vtt.ui.viewport import Pan

_PING_SECONDS = 1.2
_CLOSE_UP, _FINEST_FEATURE = 28, 5
"""In pixels a square."""
_MANY_FEATURES = 1500
_BLOCK = 16
"""The part of a vast map that is laid out moves by this many squares, so that panning seldom changes it."""


class _PanOrSelect(Pan):
    """The other buttons pan, and a click with one selects, whatever the tool."""

    def __init__(self, context: Context, start: Pos) -> None:
        super().__init__(context.viewport, start)
        self._context, self._start, self._panned = context, start, False

    def move(self, pos: Pos) -> None:
        self._panned |= dist(pos, self._start) > 4
        if self._panned:
            super().move(pos)

    def release(self, pos: Pos) -> None:
        if not self._panned:
            self._context.select_at(self._context.point_at(pos))


class Canvas:
    """The map in the middle of the editor. It draws the draft or its preview, and hands the pointer to the tool."""

    def __init__(self, context: Context, tool: Callable[[], Tool]) -> None:
        self._context, self._tool = context, tool
        self.sighting = False
        """Only what can be seen from the square under the pointer is lit."""
        self._last: tuple[Draft, Rect | None, View] | None = None
        self._ping: tuple[Square, float] | None = None

    @property
    def animating(self) -> bool:
        return self._ping is not None or self._context.viewport.painter.unfinished

    def point_out(self, square: Square) -> None:
        viewport = self._context.viewport
        if viewport.camera.scale < _CLOSE_UP or not viewport.rect.contains(viewport.rect_of(square)):
            viewport.camera = replace(viewport.camera, scale=max(viewport.camera.scale, _CLOSE_UP))
            viewport.look_at(centre(square))
        self._ping = square, self._context.window.now

    def view(self) -> View:
        draft = self._context.preview or self._context.draft
        board = draft.board
        near = self._near() if len(board.doors) + len(board.traps) > _MANY_FEATURES else None
        if self._last is None or self._last[0] is not draft or self._last[1] != near:
            if near is not None:
                doors = tuple(door for door in board.doors if not door.at or near.collidepoint(door.at))
                board = replace(board, doors=doors, traps=tuple(t for t in board.traps if near.collidepoint(t.at[0])))
            self._last = (
                draft,
                near,
                self._context.draft_view.view(replace(draft, board=board), self._context.document.library),
            )
        return self._last[2]

    def _near(self) -> Rect:
        """Where features can be made out. A vast map has too many to lay out again at each step of a stroke."""
        viewport = self._context.viewport
        if viewport.camera.scale < _FINEST_FEATURE:
            return Rect(0, 0, 0, 0)
        corners = map(viewport.square_at, (viewport.rect.topleft, viewport.rect.bottomright))
        return spanning((x - x % _BLOCK, y - y % _BLOCK) for x, y in corners).inflate(4 * _BLOCK, 4 * _BLOCK)

    def _press(self, pos: Pos, button: int) -> Gesture | None:
        context = self._context
        context.window.blur()
        return self._tool().press(context.point_at(pos)) if button == BUTTON_LEFT else _PanOrSelect(context, pos)

    def draw(self, pen: Pen, rect: Rect, now: float, problems: tuple[Problem, ...]) -> None:
        context, viewport, window, tool = self._context, self._context.viewport, self._context.window, self._tool()
        status, board = pen.cut(rect, "bottom", 28), context.draft.board
        if not rect:
            return
        pointed = pen.live and (pen.hovered(rect) or (window.gesture and rect.collidepoint(window.pointer)))
        point = context.point_at(window.pointer)
        square = square_of(point) if pointed and square_of(point) in board else None
        viewport.place(rect, lit_view(board))  # What goes into the view depends on the camera.
        view = self.view()
        viewport.place(rect, view)
        with pen.clipped(rect):
            viewport.draw(pen, view, self._overlay(now, view), now)
            guides.draw_grid(
                pen, viewport, bounds(context.draft), bold=isinstance(tool, SetGrid) and not window.gesture
            )
            if board.background:
                guides.draw_traced(pen, viewport, view.board.walls)
            if self.sighting and square and not context.preview and board[square] not in SOLID:
                guides.draw_darkness(pen, viewport, in_sight(board, [square]))
            self._draw_marks(pen, problems)
            if pointed or window.gesture or tool.always_drawn:
                tool.draw(pen, point)
            if not context.preview and is_empty(context.draft):
                _draw_welcome(pen, rect)
        pen.spot(Spot(rect, drag=self._press, eager=True, wheel=lambda notches: viewport.zoom(notches, window.pointer)))
        viewport.draw_zoom_buttons(pen)
        pen.fill(status, theme.PANEL)
        line = pen.inset(status, 10, 0)
        if square:
            pen.text(written(square), pen.cut(line, "right", 60), SMALL, align="right")
        pen.text(tool.prompt(), line, SMALL, theme.MUTED)

    def _selected(self) -> MapObject | None:
        """As the stroke in progress leaves it."""
        context, ref = self._context, self._context.selected
        some = objects(context.preview or context.draft, ref.kind) if ref else ()
        return some[ref.number] if ref and len(some) == len(objects(context.draft, ref.kind)) else None

    def _overlay(self, now: float, view: View) -> Overlay:
        if self._ping and now - self._ping[1] > _PING_SECONDS:
            self._ping = None
        pings = (Ping(centre(self._ping[0]), (now - self._ping[1]) / _PING_SECONDS),) if self._ping else ()
        obj, ref = self._selected(), self._context.selected
        if obj and ref and ref.kind == "creatures":
            return Overlay(selected=view.tokens[ref.number].name, effects=pings)
        return Overlay(marks=(Shade(frozenset(squares_of(obj))),) if obj else (), effects=pings)

    def _draw_marks(self, pen: Pen, problems: tuple[Problem, ...]) -> None:
        context, viewport = self._context, self._context.viewport
        for at in {problem.at for problem in problems if problem.at}:
            if (cell := viewport.rect_of(at)).colliderect(viewport.rect):
                badge = pen.box(20, 20)
                badge.center = cell.topright
                pen.fill(badge, TONES["bad"], 10, INK)
                pen.icon("exclamation-thick", badge, 15, INK)
        if obj := self._selected():
            guides.draw_line(pen, viewport, line_of(obj))
            if isinstance(obj, Light):
                guides.draw_light(pen, viewport, obj, ringed=True)
            for target in worked_by(context.draft, obj) if isinstance(obj, Switch) else ():
                guides.draw_line(pen, viewport, [middle_of(obj), middle_of(target)])
        if context.region and not context.preview:
            guides.draw_frame(pen, viewport, context.region, sized=True)


def _draw_welcome(pen: Pen, rect: Rect) -> None:
    line = Rect(rect.x, rect.centery - pen.px(40), rect.width, pen.px(34))
    pen.text("Drag here to draw the first room", line, LARGE + 2, bold=True, align="centre")
    more = "Or paint Ground, press Generate, or drop a picture or another tool's map on this window."
    pen.text(more, line.move(0, line.height), color=theme.MUTED, align="centre")
