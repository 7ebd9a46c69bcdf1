"""Damage, healing and statuses: what gear does once it lands."""

from dataclasses import replace

from vtt.engine.model.events import Term, Terms, total
from vtt.engine.model.library import Library
from vtt.engine.model.schema import validated
from vtt.engine.model.state import played_by
from vtt.engine.orders.words import key_of
from vtt.engine.referees.referee import Throw
from vtt.rulesets.aim.ledger import Referee, has_turn
from vtt.rulesets.aim.movement import is_full
from vtt.rulesets.aim.sheet import Gear, Sheet, Status


def land(referee: Referee, user: Sheet, gear: Gear, target: Sheet, *changes: Term) -> None:
    """The gear's damage with the `changes` to it, then its healing, then its status."""
    terms = (Term(max(referee.roll(Throw(user, "for damage", gear.damage)), 0), gear.name), *changes)
    if any(term.value > 0 for term in terms):
        wound(referee, target, max(total(terms), 0), terms)
    if (healing := referee.roll(Throw(user, "for healing", gear.heal))) > 0:
        _mend(referee, referee[target.name], healing)
    apply_status(referee, gear, target)


def wound(referee: Referee, target: Sheet, damage: int, terms: Terms = (), remark: str = "") -> None:
    target = referee[target.name]
    referee.hurt(replace(target, hp=max(target.hp - damage, 0)), damage, terms, remark)


def _mend(referee: Referee, target: Sheet, healing: int) -> None:
    if not target.standing and is_full(referee.state, target.at):
        referee.note(f"{target.name} has no room to get up.", target)
        return
    hp = min(target.hp + healing, target.max_hp)
    referee.heal(replace(target, hp=hp), hp - target.hp)
    if not target.standing:
        referee.note(f"{target.name} gets up.", target, tone="good")


def apply_status(referee: Referee, gear: Gear, target: Sheet) -> None:
    if gear.status:
        status = status_named(referee.library, gear.status)
        borne = referee[target.name].bears(status.name)
        bear(referee, target, replace(status, turns=max(status.turns, borne.turns)) if borne else status)


def status_named(library: Library, name: str) -> Status:
    """One that the library lacks is a label for the GM to play, and lasts one turn. Raises Invalid."""
    known = next((status for status in library.all(Status) if key_of(status.name) == key_of(name)), None)
    return known or validated(Status, {"name": name})


def bear(referee: Referee, bearer: Sheet, status: Status) -> None:
    bearer = _rid_of(referee[bearer.name], status)
    bearer = referee.update(replace(bearer, statuses=(*bearer.statuses, status)))
    if played_by(bearer) == referee.ledger.side and referee.state.round:
        usage = referee.ledger.usage(bearer)
        referee.ledger = referee.ledger.with_usage(replace(usage, fresh=(*usage.fresh, status.name)))
    referee.note(f"{bearer.name} is {status.name}.", bearer, flash=status.name, tone="good" if status.helps else "bad")


def _rid_of(bearer: Sheet, status: Status) -> Sheet:
    return replace(bearer, statuses=tuple(s for s in bearer.statuses if key_of(s.name) != key_of(status.name)))


def lift(referee: Referee, bearer: Sheet, status: Status) -> None:
    bearer = referee.update(_rid_of(referee[bearer.name], status))
    if bearer.standing:
        referee.note(f"{bearer.name} is no longer {status.name}.", bearer)


def wear_off(referee: Referee, bearer: Sheet) -> None:
    """The end of a creature's turn: each status that it began the turn with does its damage and loses a turn."""
    fresh = referee.ledger.usage(bearer).fresh
    for status in (status for status in bearer.statuses if status.name not in fresh):
        if status.damage and has_turn(referee.state, referee[bearer.name]):
            wound(referee, bearer, status.damage, remark=status.name)
        if status.turns == 1:
            lift(referee, bearer, status)
        else:
            now = referee[bearer.name]
            left = tuple(replace(s, turns=s.turns - 1) if s == status else s for s in now.statuses)
            referee.update(replace(now, statuses=left))
