"""Tools that take over the pointer on the map: the ruler, pings, fog by hand and placing things."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from math import dist

from vtt.board.squares import Square, between, neighbours
from vtt.engine.model.view import Arrow, Mark, Shade
from vtt.engine.orders import build
from vtt.engine.orders.words import Order
from vtt.session.routes import in_units
from vtt.ui.play.map.token_drag import TokenDrag
from vtt.ui.play.seat import Seat
from vtt.ui.toolkit.hit_regions import Gesture, Pos


@dataclass(frozen=True)
class MapTool:
    """A tool that takes over the left button on the map."""

    name: str
    """Its button's."""
    hint: str
    press: Callable[[Pos], Gesture | None]


class MapStroke(Gesture):
    """A drag from one square to another, with marks to show meanwhile."""

    def __init__(self, seat: Seat, start: Pos) -> None:
        self.seat = seat
        self.origin = self.square = seat.viewport.square_at(start)
        self.marks: tuple[Mark, ...] = ()

    def move(self, pos: Pos) -> None:
        self.square = self.seat.viewport.square_at(pos)

    def length(self, *, straight: bool = False) -> str:
        """On a map with a scale, it is counted as a move is, or if `straight` as the crow flies."""
        rules = self.seat.outlook.rules
        if scale := rules.map_scale(self.seat.outlook.state):
            ends = self.origin, self.square
            return scale.written(round(dist(*ends)) if straight else scale.steps(*ends))
        distance = rules.distance(self.origin, self.square)
        return in_units(distance, rules.unit)


class _Measuring(MapStroke):
    """A drag of the ruler. It shows in both windows."""

    def move(self, pos: Pos) -> None:
        super().move(pos)
        self.seat.shared.measure = (Arrow((self.origin, self.square), "plain", self.length(), dashed=True),)

    def release(self, pos: Pos) -> None:
        self.cancel()

    def cancel(self) -> None:
        self.seat.shared.measure = ()


class _Fogging(MapStroke):
    """A stroke of the brush that reveals or hides."""

    def __init__(self, seat: Seat, verb: build.FogVerb, start: Pos) -> None:
        super().__init__(seat, start)
        self._verb = verb
        self._squares: set[Square] = set()
        self.move(start)

    def move(self, pos: Pos) -> None:
        before = self.square
        super().move(pos)
        trail = (before, *between(before, self.square), self.square)
        self._squares |= {s for spot in trail for s in (spot, *neighbours(spot)) if s in self.seat.view.board}
        self.marks = (Shade(frozenset(self._squares), "good" if self._verb == "reveal" else "bad"),)

    def release(self, pos: Pos) -> None:
        for order in build.fog_squares(self._verb, self._squares):
            self.seat.order(order)


class _Tap(MapStroke):
    """A press that acts on the square where it is released."""

    def __init__(self, seat: Seat, act: Callable[[Square], object], start: Pos) -> None:
        super().__init__(seat, start)
        self._act = act

    def release(self, pos: Pos) -> None:
        if self.seat.viewport.rect.collidepoint(pos):
            self._act(self.seat.viewport.square_at(pos))


def ruler(seat: Seat) -> MapTool:
    return MapTool("Ruler", "Drag to measure.", partial(_Measuring, seat))


def ping(seat: Seat) -> MapTool:
    def press(pos: Pos) -> Gesture:
        seat.shared.ping(seat.viewport.point_at(pos))
        return Gesture()

    return MapTool("Ping", "Click to point at a place, on both screens.", press)


def fog_brush(seat: Seat, verb: build.FogVerb) -> MapTool:
    return MapTool("Fog", f"Paint over what to {verb}.", partial(_Fogging, seat, verb))


def tapping(seat: Seat, name: str, hint: str, act: Callable[[Square], object]) -> MapTool:
    """A tool with which each click acts on a square."""
    return MapTool(name, hint, partial(_Tap, seat, act))


def ordering(seat: Seat, name: str, hint: str, order_at: Callable[[Square], Order]) -> MapTool:
    """A tool with which each click gives the order for that square."""
    return tapping(seat, name, hint, lambda square: seat.order(order_at(square)))


def move_anything(seat: Seat) -> MapTool:
    def press(pos: Pos) -> Gesture | None:
        origin = seat.viewport.square_at(pos)
        if (token := seat.viewport.token_at(seat.view, pos)) and seat.controls(token.name):
            seat.select(token.name)
            return TokenDrag(seat, token.name, None, pos)
        if any(loot.at == origin for loot in seat.view.loot):
            return _Tap(seat, lambda goal: seat.order(build.move_items(origin, goal)), pos)
        return None

    return MapTool("Move anything", "Drag any token or item anywhere. No rule applies.", press)
