"""Moving a token by hand: its reach, the path that follows the pointer, and the drop."""

from dataclasses import replace
from functools import partial
from math import ceil

from vtt.board.paths import Path, route
from vtt.board.squares import Square, neighbours, written
from vtt.engine.mechanics.moving import obstacle, stands
from vtt.engine.model.offers import Offer
from vtt.engine.model.view import Arrow, Mark, Shade, Tone
from vtt.engine.orders.dispatch import START
from vtt.engine.orders.refusal import Refusal
from vtt.engine.orders.words import Order, spelled
from vtt.render.overlay import Pose
from vtt.ui.play.map.walking import walk
from vtt.ui.play.seat import Seat
from vtt.ui.toolkit.hit_regions import Gesture, Pos


def in_units(distance: int, unit: str) -> str:
    """`1 square`, `3 squares`, `3 m`: a ruleset names its unit in the plural, which need not end in s."""
    return f"{distance} {unit.removesuffix('s') if distance == 1 else unit}"


class Plan:
    """A path being chosen for the selected creature."""

    def __init__(self, seat: Seat, offer: Offer) -> None:
        assert seat.choices and offer.gait
        self.seat = seat
        self.offer = offer
        self.choices = seat.choices
        self.gait = offer.gait
        self.state = self.choices.now.state
        self.fixed: Path = (self.state[self.choices.name].at,)
        """The part up to the last waypoint."""
        self.goal = self.fixed[0]
        self.path: Path = self.fixed
        self.refusal: str | None = None
        self._takes_rounds = False
        self._reach = self._shade()

    def _shade(self) -> Shade:
        left = replace(self.gait, budget=self.gait.budget - self.gait.cost_of(self.fixed))
        squares = () if self.offer.refusal else stands(left, self.fixed[-1])
        return Shade(frozenset(square for square in squares if self.state.board[square] != "?"), "party")

    def aim(self, goal: Square) -> None:
        if goal == self.goal:
            return
        self.goal = goal
        name = self.choices.name
        enterable = goal == self.fixed[-1] or any(self.gait.cost(s, goal) for s in neighbours(goal, self.gait.ways))
        left = self.gait.budget - self.gait.cost_of(self.fixed)
        rest = route(self.gait, self.fixed[-1], [goal], max(left, 0)) if enterable else None
        self.path = (*self.fixed, *rest[1:]) if rest else self.fixed
        self._takes_rounds = bool(rest) and self.offer is self.choices.mover and self.choices.takes_rounds(self.path)
        if self.offer.refusal or self._takes_rounds:
            self.refusal = self.offer.refusal
        elif rest is None:
            no_way = f"{name} knows no way to {written(goal)}."
            self.refusal = no_way if enterable else obstacle(self.state, self.state[name], goal, goal)
        else:
            self.refusal = self.choices.refusal(self.offer.along(self.path)) if len(self.path) > 1 else None

    def fix(self) -> None:
        if self.path[-1] == self.goal and self.gait.cost_of(self.path) <= self.gait.budget:
            self.fixed = self.path
            self._reach = self._shade()

    @property
    def marks(self) -> tuple[Mark, ...]:
        cost = self.gait.cost_of(self.path)
        budget = self.gait.budget
        unit = self.choices.now.rules.unit
        tone: Tone = "bad" if self.refusal else "good"
        label = f"{cost} of {budget}" if cost > budget else f"{in_units(cost, unit)}, {budget - cost} left"
        if self._takes_rounds:
            label = f"{in_units(cost, unit)}, over {ceil(cost / budget)} turns"
        arrow = (Arrow(self.path, tone, label),) if len(self.path) > 1 else ()
        barred = (Shade(frozenset({self.goal}), "bad"),) if self.refusal else ()
        return self._reach, *barred, *arrow

    def commit(self) -> None:
        seat = self.seat
        name = self.choices.name
        if self.goal == self.path[0] and len(self.path) == 1:
            return
        routed = self.path[-1] == self.goal
        order = self.offer.along(self.path) if routed else Order(name, f"{self.offer.text} to {written(self.goal)}")
        if self._takes_rounds:
            walk(seat, self.path)
        elif self.refusal and seat.outlook.turn is None:
            put = [("Just put it there", self._put)] if seat.gm else []
            seat.window.complain(self.refusal, ("Roll initiative", partial(seat.host.give, START)), *put)
        elif self.refusal:
            board = self.state.board
            has_room = self.goal in board and (board.has_room(self.goal) or self.choices.now.rules.crowd > 1)
            anyway = [("Do it anyway", partial(self._overrule, order))] if seat.gm and has_room else []
            seat.window.complain(self.refusal, *anyway)
        else:
            seat.give(order, overruled=partial(self._overrule, order))

    def _overrule(self, order: Order) -> None:
        try:
            self.seat.host.order(f"overrule {order}")
        except Refusal:
            self._put()

    def _put(self) -> None:
        self.seat.host.order(f"move {spelled(self.choices.name)} to {written(self.goal)}")


class TokenDrag(Gesture):
    """With no plan, it is the GM putting a token anywhere."""

    def __init__(self, seat: Seat, name: str, plan: Plan | None) -> None:
        self.seat = seat
        self.name = name
        self.plan = plan
        self.pose = Pose(seat.viewport.painter.place_of(seat.view, name), 1.1, 0.85)

    def move(self, pos: Pos) -> None:
        self.pose = replace(self.pose, at=self.seat.viewport.point_at(pos))
        if self.plan:
            self.plan.aim(self.seat.viewport.square_at(pos))

    def mark(self) -> None:
        if self.plan:
            self.plan.fix()

    def release(self, pos: Pos) -> None:
        self.move(pos)
        self.cancel()  # A walk takes the place of the slide.
        square = self.seat.viewport.square_at(pos)
        if self.plan and self.seat.viewport.rect.collidepoint(pos):
            self.plan.commit()
        elif self.seat.viewport.rect.collidepoint(pos) and square != self.seat.outlook.state[self.name].at:
            self.seat.host.order(f"move {spelled(self.name)} to {written(square)}")

    def cancel(self) -> None:
        self.seat.animation.slide_back(self.name, self.pose.at)
