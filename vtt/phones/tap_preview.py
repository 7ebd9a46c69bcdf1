"""What the first tap on a phone's map shows, and what the second does."""

from dataclasses import dataclass, replace
from functools import partial

from vtt.board.squares import Point, Square, shifted
from vtt.engine.model.offers import Aim
from vtt.engine.model.view import Arrow, Mark, Shade
from vtt.engine.orders.refusal import listed
from vtt.session.clicks import act_on, intent_at, marks_of
from vtt.session.client import Action, Client
from vtt.session.hit_test import described
from vtt.session.intents import Intent
from vtt.session.odds_words import figures_of, warnings_of
from vtt.session.routes import Plan
from vtt.session.senders import GM_DECIDES


@dataclass(frozen=True)
class TappedPlace:
    """Where a phone has tapped."""

    aims: tuple[Aim, ...]
    point: Point

    @property
    def square(self) -> Square:
        return int(self.point[0] // 1), int(self.point[1] // 1)


@dataclass(frozen=True, kw_only=True)
class Prospect:
    """What is at a spot, and what the hero would do there."""

    title: str
    figures: tuple[tuple[str, str], ...] = ()
    notes: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    reach: tuple[Mark, ...] = ()
    marks: tuple[Mark, ...] = ()
    """The path or the line of attack. The TV shows it too, if it can be done."""
    verb: str = ""
    order: str = ""
    """What tells `go` from every other."""
    go: Action | None = None


def prospect_at(client: Client, spot: TappedPlace) -> Prospect:
    """An order if the spot has a target for one, or else a walk there, or else only what is there."""
    outlook, name = client.outlook, spot.aims[0]
    things = tuple(described(client.view, spot.square, spot.point)) if spot.square in client.view.board else ()
    intent = intent_at(client, spot.aims)
    is_occupied = isinstance(name, str) and outlook.state[name].standing
    may_walk = not (is_occupied and client.view.crowd == 1)
    plan = _plan_to(client, spot.square) if may_walk and (intent is None or intent.refusal) else None
    if plan and (intent is None or not (plan.refusal or is_occupied)):
        return _of_plan(plan, things)
    if intent:
        return _of_intent(client, intent, things)
    if isinstance(name, str):
        pips = ", ".join(pip.label for pip in client.token(name).pips if len(pip.label) > 1 and not pip.spent)
        return Prospect(title=name, notes=(*filter(None, [pips]), *things))
    return Prospect(title=things[0] if things else _why_idle(client), notes=things[1:])


def _why_idle(client: Client) -> str:
    outlook = client.outlook
    if client.update.awaits_answer:
        return f"The table waits for {outlook.question.who}." if outlook.question else GM_DECIDES
    if may_act(client):
        return f"{client.selected} cannot move there."
    return f"It is not {client.selected}'s turn." if outlook.turn else "Roll initiative first."


def may_act(client: Client) -> bool:
    """It is the selected creature's turn, or the ruleset does not mind."""
    turn = client.outlook.turn
    return client.outlook.rules.lenient or (turn is not None and client.selected in turn.names)


def plan_of(client: Client) -> Plan | None:
    """The move that a tap on the ground would be, if the hero may act."""
    choices, armed = client.choices, client.armed
    if not (choices and may_act(client)) or client.outlook.question:
        return None
    offer = armed or choices.mover
    return Plan(client, offer) if offer and offer.gait else None


def _plan_to(client: Client, square: Square) -> Plan | None:
    plan = plan_of(client)
    if plan is None or square not in client.view.board:
        return None
    token = client.token(plan.choices.name)
    # A large hero is put with its middle on the square.
    half = (token.size - 1) // 2 if client.view.crowd == 1 else 0
    if (goal := shifted(square, (-half, -half))) == plan.goal:
        return None
    plan.aim(goal)
    return plan


def _of_plan(plan: Plan, things: tuple[str, ...]) -> Prospect:
    reach, *marks = plan.route.marks
    cost = next((mark.label for mark in marks if isinstance(mark, Arrow)), "")
    title = f"{plan.offer.label}: {cost}" if cost else plan.offer.label
    shown = Prospect(title=title, notes=things, reach=(reach,), marks=tuple(marks))
    if plan.refusal:
        return replace(shown, warnings=(plan.refusal,))
    order = str(plan.offer.along(plan.path))
    return replace(shown, warnings=tuple(plan.warnings), verb="Go", order=order, go=plan.commit)


def _of_intent(client: Client, intent: Intent, things: tuple[str, ...]) -> Prospect:
    assert client.choices
    odds, offer = intent.odds, intent.offer
    things = tuple(thing for thing in things if thing != offer.label)
    title = f"Move, then {offer.label}" if intent.approach else offer.label
    title += f": {intent.aim}" if isinstance(intent.aim, str) else ""
    shown = Prospect(title=title, notes=things, marks=marks_of(client.choices, intent))
    if intent.refusal:
        return replace(shown, warnings=(intent.refusal,))
    caught = [f"The area takes in {listed(intent.friends, 'and')}."] if intent.friends else []
    return replace(
        shown,
        figures=tuple(figures_of(odds)) if odds else (),
        notes=tuple(filter(None, (*odds.remarks, offer.proviso))) if odds else things,
        warnings=(*(warnings_of(odds) if odds else ()), *caught),
        verb="Attack" if odds and odds.strikes and odds.harms else "Do it",
        order=f"{intent.approach and intent.approach[0]} {intent.order}",
        go=partial(act_on, client, intent),
    )


def standing_marks(client: Client) -> tuple[Mark, ...]:
    """What the map shows until a tap: the squares that an armed offer can be aimed at, or in its turn the reach."""
    armed = client.armed
    if armed and not armed.gait:
        return (Shade(frozenset(aim for aim in armed.aims or () if not isinstance(aim, str)), "good"),)
    turn = client.outlook.turn
    plan = plan_of(client) if armed or (turn and client.selected in turn.names) else None
    return plan.route.marks if plan else ()
