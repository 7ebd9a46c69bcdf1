"""The GM types a result for initiative, or moves a creature in the order."""

import re
from dataclasses import replace

from vtt.board.checked_types import with_hyphens
from vtt.engine.mechanics.initiative import has_turns
from vtt.engine.model.scale import tidy
from vtt.engine.model.state import Creature, GameState
from vtt.engine.model.turn_queue import TurnQueue
from vtt.engine.orders.gm.arguments import Command, read_subject
from vtt.engine.orders.refusal import Refusal
from vtt.engine.orders.words import Words
from vtt.engine.referees.referee import GameReferee

_RESULT = re.compile(r"[+-]?[0-9]{1,6}(?:\.[0-9]{1,6})?")


def _order_of(referee: GameReferee) -> TurnQueue:
    if (initiative := referee.rules.initiative_order(referee.state)) is None:
        raise Refusal("Creatures have no order of initiative in this game.")
    return initiative


def _store(referee: GameReferee, initiative: TurnQueue) -> None:
    referee.ledger = replace(referee.ledger, **{"initiative": initiative})  # Only the ruleset's own type has the key.


def _read_fighter(referee: GameReferee, words: Words) -> Creature:
    creature = read_subject(referee, words)
    if not has_turns(creature):
        raise Refusal(f"{creature.name} is {'neutral' if creature.standing else creature.state}, and has no turn.")
    return creature


def _read_result(words: Words) -> float:
    text = with_hyphens(words.rest("a result such as 17 or 12.5")).removesuffix(".")
    if not _RESULT.fullmatch(text):
        raise Refusal(f"“{text[:60]}” is not a result such as 17 or 12.5.")
    return tidy(float(text))


def _initiative(referee: GameReferee, words: Words) -> None:
    """Before a fight, the result is kept in place of the creature's roll."""
    old, creature = _order_of(referee), _read_fighter(referee, words)
    name = creature.name
    queue = [entry for entry in old.queue if entry[0] != name]
    if side := words.maybe_among({"before": "before", "after": "after"}):
        neighbour = _read_fighter(referee, words)
        places = {other: place for place, (other, _) in enumerate(queue)}
        if not referee.state.round or neighbour.name not in places:
            raise Refusal(f"{name} can only go {side} another creature, once initiative is rolled.")
        result, place = queue[places[neighbour.name]][1], places[neighbour.name] + (side == "after")
        referee.note(f"{name} now acts {side} {neighbour.name}.", creature, neighbour)
    else:
        result = _read_result(words)
        place = sum(other >= result for _, other in queue)
        referee.note(f"{name} has initiative {result}.", creature, secret=creature.side != "party")
    words.done()
    if referee.state.round:
        queue.insert(place, (name, result))
        _reorder(referee, replace(old, queue=tuple(queue)), name)
    else:
        _store(referee, replace(old, typed=tuple({**dict(old.typed), name: result}.items())))


def _ahead_of_turn(state: GameState, initiative: TurnQueue) -> list[str]:
    """Who comes before the one whose turn it is. Foes that the party has not met are passed over."""
    names = [name for name, _ in initiative.queue if name in state and has_turns(state[name])]
    ahead = names[: names.index(initiative.current)] if initiative.current in names else names
    return [name for name in ahead if state[name].side == "party" or name in state.met]


def _reorder(referee: GameReferee, new: TurnQueue, moved: str) -> None:
    """A fight that has only just begun starts from the new top. One who is put later in its own turn passes that on.

    One who is put earlier keeps the turn, and those it overtakes do not act twice.
    """
    state, old = referee.state, _order_of(referee)
    new = replace(new, passed=tuple(name for name in old.passed if name != moved))
    before, after = _ahead_of_turn(state, old), _ahead_of_turn(state, new)
    if state.round == 1 and after and not before and not old.passed:
        _store(referee, replace(new, current=None))
        referee.rules.end(referee)
    elif moved == old.current and len(after) > len(before):
        referee.rules.end(referee)
        ended = _order_of(referee)
        _store(referee, replace(new, current=ended.current, passed=ended.passed))
    elif moved == old.current:
        was, now = ([name for name, _ in order.queue] for order in (old, new))
        _store(referee, replace(new, passed=(*new.passed, *was[now.index(moved) : was.index(moved)])))
    else:
        _store(referee, new)


COMMANDS: dict[str, Command] = {"initiative": _initiative}
