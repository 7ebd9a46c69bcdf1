"""Whose turn it is, and what each creature has spent of it."""

from dataclasses import dataclass, replace

from vtt.board.values import Flag, Name
from vtt.engine import referee as refereeing
from vtt.engine import state as states
from vtt.engine.refusal import Refusal
from vtt.engine.schema import Table
from vtt.engine.view import Side
from vtt.rulesets.skirmish.content import Gear
from vtt.rulesets.skirmish.sheet import Sheet


@dataclass(frozen=True, kw_only=True)
class Options(Table):
    finish_wounded: Flag = False
    """The built-in opponent attacks the Wounded too."""


@dataclass(frozen=True, kw_only=True)
class Spending(Table):
    """One creature's turn so far."""

    name: Name
    moved: Flag = False
    acted: Flag = False
    free: tuple[Name, ...] = ()
    """The free actions that it has used."""
    fierce: Flag = False
    """Its next attack roll is a Fierce Attack."""
    hurried: Flag = False
    """It has spent morale on Get There."""
    fogged: Flag = False
    """It has moved into squares that nobody had seen."""


@dataclass(frozen=True, kw_only=True)
class Tally(states.Ledger):
    options: Options = Options()
    side: Side = "party"
    spent: tuple[Spending, ...] = ()
    sprung: tuple[Name, ...] = ()
    """The traps that have fired this round."""
    fallen: tuple[Name, ...] = ()
    """Who was down after the last order, to tell who has been raised since."""
    underway: Flag = False
    """The party has fought here or travelled here, so round 0 is a pause between fights and not the game's start."""


State = states.State[Sheet, Gear, Tally]
Referee = refereeing.Referee[Sheet, Gear, Tally]


def living(state: State, side: Side) -> list[Sheet]:
    """The standing and the Wounded."""
    return [creature for creature in state.creatures if creature.side == side and creature.alive]


def spending(state: State, creature: Sheet) -> Spending:
    for entry in state.ledger.spent:
        if entry.name == creature.name:
            return entry
    return Spending(name=creature.name)


def record(referee: Referee, entry: Spending) -> None:
    others = [other for other in referee.ledger.spent if other.name != entry.name]
    referee.ledger = replace(referee.ledger, spent=(*others, entry))


def spend_action(referee: Referee, creature: Sheet) -> None:
    so_far = spending(referee.state, creature)
    referee.require(not so_far.acted, f"{creature.name} has already used this turn's Action.", spent=True)
    record(referee, replace(so_far, acted=True))


def spend_move(referee: Referee, creature: Sheet) -> None:
    so_far = spending(referee.state, creature)
    referee.require(not so_far.moved, f"{creature.name} has already used this turn's Move.", spent=True)
    record(referee, replace(so_far, moved=True))


def spend_free(referee: Referee, creature: Sheet, what: str) -> None:
    so_far = spending(referee.state, creature)
    referee.require(what not in so_far.free, f"{creature.name} has already used {what} this turn.", spent=True)
    record(referee, replace(so_far, free=(*so_far.free, what)))


def between_maps(state: State, creature: Sheet) -> bool:
    return not state.round or creature.newcomer


def require_between_maps(referee: Referee, creature: Sheet, what: str) -> None:
    """`what` begins the sentence: `Gear is bought`."""
    require_alive(creature)
    referee.require(between_maps(referee.state, creature), f"{what} only between maps, before the first round.")


def require_alive(creature: Sheet) -> None:
    if not creature.alive:
        raise Refusal(f"{creature.name} is dead.")
