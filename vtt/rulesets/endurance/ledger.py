"""Whose turn it is, and what that creature has used of it."""

from dataclasses import dataclass, field

from vtt.board.checked_types import Count
from vtt.board.squares import Square
from vtt.engine.mechanics.initiative import Initiative
from vtt.engine.model import state as states
from vtt.engine.model.schema import Table
from vtt.engine.referees import referee as refereeing
from vtt.rulesets.endurance.sheet import Sheet

ACTIONS = 2


@dataclass(frozen=True, kw_only=True)
class Options(Table):
    hearing: Count = 20
    """How far a sound carries, in metres."""


@dataclass(frozen=True)
class Used:
    """How much of its turn a creature has used."""

    metres: int = 0
    actions: int = 0
    attacked: bool = False


@dataclass(frozen=True, kw_only=True)
class Tally(states.Ledger):
    """The ledger: the initiative, what the current turn has used, and whom the party can name."""

    options: Options = Options()
    initiative: Initiative = field(default_factory=Initiative)
    used: Used = Used()
    """By the creature whose turn it is."""
    reacted: tuple[str, ...] = ()
    combat: bool = True
    """Whether the party is aware of an enemy that is still in the fight, which the foes cannot tell."""
    battered: tuple[tuple[Square, int], ...] = ()
    """The damage that objects have taken."""
    sighted: tuple[str, ...] = ()
    """The foes that the party has seen at some time, and so can name."""
    unnamed: tuple[str, ...] = ()
    """Only in the party's knowledge: the foes in it that the party has heard and never seen."""

    def used_by(self, creature: Sheet) -> Used:
        return self.used if creature.name == self.initiative.current else Used()

    def metres_left(self, creature: Sheet) -> int:
        allowed = creature.speed if creature.able else creature.speed // 2
        return max(allowed - self.used_by(creature).metres, 0)

    def actions_left(self, creature: Sheet) -> int:
        return max(ACTIONS - self.used_by(creature).actions, 0) if creature.able else 0


State = states.State[Sheet, states.Item, Tally]
Referee = refereeing.Referee[Sheet, states.Item, Tally]


def in_combat(state: State) -> bool:
    """From the start of a fight, whenever the party is aware of an enemy that is still in it."""
    if not (state.round and state.secrets):
        return state.round > 0 and state.ledger.combat
    known = (name for hero in state.standing("party") for name in hero.aware)
    return any(name in state and state[name].standing for name in known)
