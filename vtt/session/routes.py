"""Choosing a move by hand: its reach, the path that follows the pointer, and the order that it ends in."""

from dataclasses import dataclass, replace
from functools import partial
from math import ceil

from vtt.board.features import Hazard
from vtt.board.paths import Path, route
from vtt.board.squares import Square, neighbours, written
from vtt.engine.mechanics.moving import obstacle, reachable_squares
from vtt.engine.mechanics.relations import covered
from vtt.engine.mechanics.spawning import fits
from vtt.engine.model.offers import Offer
from vtt.engine.model.traits import span_of
from vtt.engine.model.view import Arrow, Mark, Shade, Tone
from vtt.engine.orders import build
from vtt.engine.orders.dispatch import START
from vtt.engine.orders.words import Order
from vtt.session.client import Client
from vtt.session.messages import Give
from vtt.session.walking import walk


def in_units(distance: int, unit: str) -> str:
    """`1 square`, `3 squares`, `3 m`: a ruleset names its unit in the plural, which need not end in s."""
    return f"{distance} {unit.removesuffix('s') if distance == 1 else unit}"


@dataclass(frozen=True)
class Route:
    """A path with its cost, as plain data for a screen."""

    path: Path
    cost: int
    refusal: str | None
    marks: tuple[Mark, ...]
    """What shows it on the map. The first is all that is within reach."""


class Plan:
    """A path being chosen for the selected creature, waypoint by waypoint."""

    def __init__(self, client: Client, offer: Offer) -> None:
        assert client.choices and offer.gait
        self.client = client
        self.offer = offer
        self.choices = client.choices
        self.gait = offer.gait
        self.state = self.choices.now.state
        self.fixed: Path = (self.state[self.choices.name].at,)
        """The part up to the last waypoint."""
        self.goal = self.fixed[0]
        self.path: Path = self.fixed
        self.refusal: str | None = None
        self._takes_rounds = False
        name = self.choices.name
        self._leads = offer is self.choices.mover and client.leader == name and client.may_lead(name)
        self._survey()

    def _survey(self) -> None:
        self._reach = self._shade(self.gait.budget, "party")
        quiet, spent = self.offer.quiet, self.gait.cost_of(self.fixed)
        self._unheard = (self._shade(quiet, "good"),) if quiet is not None and spent < quiet < self.gait.budget else ()

    @property
    def reach(self) -> tuple[Shade, ...]:
        """All that is within reach, and then the part that can be reached unheard."""
        return self._reach, *self._unheard

    def _shade(self, budget: int, tone: Tone) -> Shade:
        """The known squares that can still be reached from the last waypoint."""
        left = replace(self.gait, budget=budget - self.gait.cost_of(self.fixed))
        places = [] if self.offer.refusal else reachable_squares(left, self.fixed[-1])
        squares = [square for at in places for square in self._body_at(at)]
        return Shade(frozenset(square for square in squares if self.state.board[square] != "?"), tone)

    def _body_at(self, at: Square) -> list[Square]:
        """The squares that the creature would cover. One that may squeeze covers no more than fit."""
        rules, me = self.choices.now.rules, self.state[self.choices.name]
        is_squeezed = rules.lenient and span_of(me) > 1 and not fits(rules, self.state, me, at)
        return [at] if is_squeezed else covered(me, [at])

    def aim(self, goal: Square) -> None:
        """Leads the path on from the last waypoint to a square."""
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
        """Makes the end of the path a waypoint."""
        is_allowed = self.choices.now.rules.lenient or self.gait.cost_of(self.path) <= self.gait.budget
        if self.path[-1] == self.goal and is_allowed:
            self.fixed = self.path
            self._survey()

    @property
    def warnings(self) -> list[str]:
        """What the known hazards on the path would do."""
        return [f"This way leads through {hazard.name}: {hazard.damage} damage." for hazard in self._harms]

    @property
    def _harms(self) -> dict[Hazard, list[Square]]:
        """The harmful hazards that the path enters, each with the squares where it does."""
        found: dict[Hazard, list[Square]] = {}
        for square in covered(self.state[self.choices.name], self.path[1:]):
            for hazard in self.state.board.harmful.get(square, ()):
                found.setdefault(hazard, []).append(square)
        return found

    @property
    def route(self) -> Route:
        """The path so far, with its cost and its marks."""
        cost = self.gait.cost_of(self.path)
        budget = self.gait.budget
        unit = self.choices.now.rules.unit
        tone: Tone = "bad" if self.refusal or self._harms else "good"
        label = f"{cost} of {budget}" if cost > budget else f"{in_units(cost, unit)}, {budget - cost} left"
        if scale := self.choices.now.rules.map_scale(self.state):
            left = (budget - cost) // scale.stride
            rest = f"{scale.length(left)} left" if left >= 0 else f"{scale.length(-left)} over"
            label = f"{scale.written(budget // scale.stride - left)}, {rest}"
        if cost > budget and tone == "good" and self.choices.now.rules.lenient:
            tone = "neutral"
        if self._takes_rounds:
            label = f"{in_units(cost, unit)}, over {ceil(cost / budget)} turns"
        if self.offer.quiet is not None and cost <= budget:
            label += ", heard" if cost > self.offer.quiet else ", unheard"
        label += ", with the party" * self._leads
        arrow = (
            (Arrow(self.path, tone, label, span=span_of(self.state[self.choices.name])),) if len(self.path) > 1 else ()
        )
        body = frozenset(self._body_at(self.goal))
        landing = (Shade(body, tone),) if self.refusal or len(body) > 1 else ()
        harmful = (Shade(frozenset(squares), "bad") for squares in self._harms.values())
        return Route(self.path, cost, self.refusal, (*self.reach, *harmful, *self._heard, *landing, *arrow))

    @property
    def _heard(self) -> tuple[Shade, ...]:
        """The squares of the path on which the move makes a noise."""
        if (quiet := self.offer.quiet) is None:
            return ()
        loud = [square for end, square in enumerate(self.path, 1) if self.gait.cost_of(self.path[:end]) > quiet]
        return (Shade(frozenset(loud), "neutral"),) if loud else ()

    def commit(self) -> None:
        """Gives the move, or says why not."""
        client = self.client
        name = self.choices.name
        if self.goal == self.path[0] and len(self.path) == 1:
            return
        routed = self.path[-1] == self.goal
        order = self.offer.along(self.path) if routed else build.go_to(name, self.offer.text, self.goal)
        if self._takes_rounds:
            walk(client, self.path, leads=self._leads)
        elif self.refusal and not (client.outlook.turn or client.outlook.rules.lenient):
            put = [("Just put it there", self._put)] if client.gm else []
            client.complain(self.refusal, ("Roll initiative", partial(client.order, START)), *put)
        elif self.refusal:
            board = self.state.board
            has_room = self.goal in board and (board.has_room(self.goal) or self.choices.now.rules.crowd > 1)
            anyway = [("Do it anyway", partial(self._overrule, order))] if client.gm and has_room else []
            client.complain(self.refusal, *anyway)
        else:
            client.give(build.lead(name, self.path) if self._leads else order, overruled=partial(self._overrule, order))

    def _overrule(self, order: Order) -> None:
        """Has the GM force the move, or failing that put the creature there."""
        self.client.send(Give((build.overrule(order),)), refused=lambda _: self._put())

    def _put(self) -> None:
        self.client.order(build.put(self.choices.name, self.goal))
