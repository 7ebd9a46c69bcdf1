"""The tools behind the rail's Draw button: hazard brushes, a pen, labels, an eraser and templates."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from math import dist

from vtt.board.drawings import LONGEST_LABEL, Drawings, Ink, Stroke, Template
from vtt.board.features import HazardLook
from vtt.board.squares import Point, Square, between
from vtt.board.templates import Shape, template_squares
from vtt.engine.model.view import Arrow, Audience, Shade, Tone
from vtt.engine.orders import build
from vtt.engine.orders.gm.drawing import template_measure
from vtt.engine.orders.refusal import Refusal
from vtt.engine.orders.words import Order
from vtt.session.selection import select_squares
from vtt.ui.dialogs.common import Prompt
from vtt.ui.play.map.map_tools import MapStroke, MapTool, tapping
from vtt.ui.play.seat import Seat
from vtt.ui.toolkit.hit_regions import Pos

DRAW = "Draw"
"""The name that all these tools go by."""
_POINT_GAP = 5
"""The pixels that the pen moves before its stroke gets another point."""


@dataclass
class InkChoice:
    """The colour of what is drawn next, and whom it is for."""

    color: Ink = "red"
    secret: bool = False

    def require_fit_for(self, seat: Seat) -> None:
        if self.secret and seat.audience != Audience.GM:
            raise Refusal("This is the players' view. Flip to the GM's (V) to draw for the GM alone.")


class Sketch(MapStroke):
    """A drag that shows a drawing which is not in the game yet."""

    drawings = Drawings()


def _add_stroke(seat: Seat, title: str, orders: Iterable[Order]) -> None:
    seat.session.act(partial(seat.session.game.add_stroke, title, *orders))


class _Brushing(MapStroke):
    """A drag over squares. A fast one leaves no gaps."""

    def __init__(
        self, seat: Seat, title: str, tone: Tone, orders: Callable[[set[Square]], Iterable[Order]], start: Pos
    ) -> None:
        super().__init__(seat, start)
        self._title, self._tone, self._orders = title, tone, orders
        self._squares: set[Square] = set()
        self.move(start)

    def move(self, pos: Pos) -> None:
        before = self.square
        super().move(pos)
        self._squares |= {s for s in (*between(before, self.square), self.square) if s in self.seat.view.board}
        self.marks = (Shade(frozenset(self._squares), self._tone),)

    def release(self, pos: Pos) -> None:
        self.move(pos)
        _add_stroke(self.seat, self._title, self._orders(self._squares))


class _Penning(Sketch):
    def __init__(self, seat: Seat, style: InkChoice, start: Pos) -> None:
        style.require_fit_for(seat)
        super().__init__(seat, start)
        self._style, self._last = style, start
        self._points: list[Point] = []
        self._reach(start)

    def _reach(self, pos: Pos) -> None:
        (x, y), (width, height) = self.seat.viewport.point_at(pos), self.seat.view.board.size
        point = min(max(x, 0), width - 0.01), min(max(y, 0), height - 0.01)
        if [point] != self._points[-1:]:
            self._points.append(point)
        self._last = pos
        stroke = Stroke(points=(*self._points,), color=self._style.color, secret=self._style.secret)
        self.drawings = Drawings(strokes=(stroke,))

    def move(self, pos: Pos) -> None:
        if dist(pos, self._last) >= _POINT_GAP:
            self._reach(pos)

    def release(self, pos: Pos) -> None:
        self._reach(pos)
        _add_stroke(self.seat, "Draw", build.draw(self._points, self._style.color, secret=self._style.secret))


class _Templating(Sketch):
    """A drag that lays a template, or a click on one. Either selects whoever is in it."""

    def __init__(self, seat: Seat, style: InkChoice, shape: Shape, start: Pos) -> None:
        style.require_fit_for(seat)
        super().__init__(seat, start)
        self._style, self._shape = style, shape

    def move(self, pos: Pos) -> None:
        before, seat = self.square, self.seat
        super().move(pos)
        if self.square != before:
            measure = template_measure(seat.outlook.rules, seat.outlook.state)
            at = template_squares(seat.view.board, self._shape, self.origin, self.square, measure)
            self.drawings = Drawings(templates=(Template(at=at, color=self._style.color, secret=self._style.secret),))
            self.marks = (Arrow((self.origin, self.square), "plain", self.length(straight=True), dashed=True),)

    def release(self, pos: Pos) -> None:
        self.move(pos)
        seat, style = self.seat, self._style
        if self.square != self.origin:
            order = build.template(self._shape, self.origin, self.square, style.color, secret=style.secret)
            seat.order(order, then=lambda _: select_squares(seat, self.drawings.templates[0].at))
        elif clicked := [template for template in seat.view.board.drawings.templates if self.square in template.at]:
            select_squares(seat, clicked[-1].at)


def hazard_brush(seat: Seat, look: HazardLook | None) -> MapTool:
    """With no look, it clears hazards."""
    title = f"Paint {look}" if look else "Clear hazards"
    press = partial(_Brushing, seat, title, "bad" if look else "plain", partial(build.paint, look))
    return MapTool(DRAW, f"Drag to {title.lower()}.", press)


def pen(seat: Seat, style: InkChoice) -> MapTool:
    return MapTool(DRAW, "Drag to draw.", partial(_Penning, seat, style))


def eraser(seat: Seat) -> MapTool:
    hint = "Drag over strokes, labels and templates to erase them."
    return MapTool(DRAW, hint, partial(_Brushing, seat, "Erase", "plain", build.erase))


def erase_all(seat: Seat) -> None:
    _add_stroke(seat, "Erase all", build.erase(None))


def labels(seat: Seat, style: InkChoice) -> MapTool:
    def ask(at: Square) -> None:
        def write(text: str) -> None:
            if text:
                seat.order(build.label(at, text, style.color, secret=style.secret))

        style.require_fit_for(seat)
        there = (old.text for old in seat.view.board.drawings.labels if (old.at, old.secret) == (at, style.secret))
        seat.window.open(Prompt("Label", write, next(there, ""), f"At most {LONGEST_LABEL} characters."))

    return tapping(seat, DRAW, "Click where the label goes, or on a label to change it.", ask)


def templates(seat: Seat, style: InkChoice, shape: Shape) -> MapTool:
    hint = f"Drag out a {shape} from its origin. Click a template to select whoever is in it."
    if shape == "circle":
        diagonal = template_measure(seat.outlook.rules, seat.outlook.state)((0, 0), (1, 1))
        if why := {1.0: "one, so it is square", 2.0: "two, so it is a diamond"}.get(diagonal):
            hint = f"Drag out a circle. Diagonals count as {why}."
    return MapTool(DRAW, hint, partial(_Templating, seat, style, shape))
