"""Two ways to take turns, for the rulesets that want them: side by side, or in order of a roll."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple, Self

from vtt.engine.model.offers import Turn
from vtt.engine.model.state import SIDES, C, Creature, GameState, I, L, played_by
from vtt.engine.model.turn_queue import Queue, TurnQueue
from vtt.engine.model.view import Side
from vtt.engine.referees.referee import Referee, Throw

_MOST_REROLLS = 50


def has_turns(creature: Creature) -> bool:
    if creature.condition == "down":
        return creature.turn_while_down and creature.side == "party"
    return creature.standing and creature.side != "neutral"


def side_turn(state: GameState, side: Side) -> Turn:
    """All of one side act, in any order."""
    names = state.by_roster(_standing_names)[side]
    return Turn(names=names, side=side, label="Party's turn" if side == "party" else "Foes' turn")


def _standing_names(state: GameState) -> dict[Side, tuple[str, ...]]:
    return {side: tuple(creature.name for creature in state.standing(side)) for side in SIDES}


class _QueueStatus(NamedTuple):
    """How a queue stands with the creatures of a state."""

    places: dict[str | None, int]
    able: tuple[str, ...]
    """Those in it who have turns."""
    late: list[str]
    """Those who have turns and are not in it."""
    present: Queue
    """The queue without those who have left the fight for good."""

    @classmethod
    def of(cls, state: GameState, queue: Queue, _: object) -> Self:
        places: dict[str | None, int] = {name: place for place, (name, _) in enumerate(queue)}
        able = tuple(name for name, _ in queue if name in state and has_turns(state[name]))
        late = [c.name for c in state.creatures if c.name not in places and has_turns(c)]
        fighters = {*state.away, *(creature.name for creature in state.creatures if creature.side != "neutral")}
        present = tuple(entry for entry in queue if entry[0] in fighters)
        return cls(places, able, late, queue if present == queue else present)


@dataclass(frozen=True)
class Initiative(TurnQueue):
    """The order in which creatures act, and whose turn it is. A ruleset keeps one in its ledger."""

    def turn(self, state: GameState) -> Turn:
        """One who falls or leaves on its own turn keeps the turn until `end`."""
        queue = self._status_in(state).able
        if self.current is None or self.current not in state:
            return Turn(names=(), side="foes", label="The GM's turn", queue=queue)
        creature = state[self.current]
        names = (creature.name,) if has_turns(creature) else ()
        return Turn(names=names, side=played_by(creature), label=f"{creature.name}'s turn", queue=queue)

    def is_turn_of(self, state: GameState, creature: Creature) -> bool:
        return state.round > 0 and has_turns(creature) and creature.name == self.current

    def public(self, noticed: frozenset[str]) -> "Initiative":
        queue = tuple((name, 0) for name, _ in self.queue if name in noticed)
        return Initiative(queue, self.current if self.current in noticed else None)

    def advanced(self, referee: Referee[C, I, L]) -> "Initiative":
        """At the next standing creature's turn. Past the last one, it begins the next round."""
        state = referee.state
        status = self._status_in(state)
        rest = (name for name, _ in self.queue[status.places.get(self.current, -1) + 1 :] if name in state)
        if later := next((name for name in rest if has_turns(state[name]) and name not in self.passed), None):
            return Initiative(status.present, later, passed=self.passed)
        referee.next_round()
        return Initiative(status.present, next(iter(status.able), None))

    def joined(self, referee: Referee[C, I, L], throw: Callable[[C], Throw]) -> "Initiative":
        """With a place for each standing creature that has none. A latecomer goes after those it ties with."""
        late = [referee[name] for name in self._status_in(referee.state).late]
        if not late or not referee.state.round:
            return self
        queue = [*self.queue, *((creature.name, referee.roll(throw(creature))) for creature in late)]
        return replace(self, queue=tuple(sorted(queue, key=lambda entry: -entry[1])))

    def _status_in(self, state: GameState) -> _QueueStatus:
        return state.by_roster(_QueueStatus.of, self.queue, state.elsewhere)


def roll_initiative(referee: Referee[C, I, L], throw: Callable[[C], Throw], *, rerolls: bool = True) -> Initiative:
    """Everyone in the fight rolls, in map order, but for those whose result is typed.

    Those who tie roll again among themselves. Without `rerolls`, the higher bonus goes first, and then map order.
    """
    before = referee.rules.initiative_order(referee.state)
    typed = dict(before.typed if before else ())
    fighters = [*filter(has_turns, referee.state.creatures)]
    if rerolls:
        queue = _ranked(referee, [c for c in fighters if c.name not in typed], throw, 0)
        queue += [(c.name, typed[c.name]) for c in fighters if c.name in typed]
    else:
        queue = [(c.name, typed[c.name] if c.name in typed else referee.roll(throw(c))) for c in fighters]
        queue.sort(key=lambda entry: -throw(referee[entry[0]]).bonus)
    queue.sort(key=lambda entry: -entry[1])
    return Initiative(tuple(queue), queue[0][0] if queue else None)


def _ranked(
    referee: Referee[C, I, L], creatures: Sequence[C], throw: Callable[[C], Throw], depth: int
) -> list[tuple[str, float]]:
    # To see a hero roll again would tell the players of a rival that they have not met.
    secret = depth > 0 and not all(map(referee.seen, creatures))
    throws = [replace(throw(c), why="to break a tie", secret=secret) if depth else throw(c) for c in creatures]
    rolls = sorted(zip(creatures, map(referee.roll, throws), strict=True), key=lambda roll: -roll[1])
    queue: list[tuple[str, float]] = []
    for total, group in groupby(rolls, key=lambda roll: roll[1]):
        tied = [creature for creature, _ in group]
        names = [creature.name for creature in tied]
        if len(tied) > 1 and depth < _MOST_REROLLS:
            names = [name for name, _ in _ranked(referee, tied, throw, depth + 1)]
        queue += [(name, total) for name in names]
    return queue
