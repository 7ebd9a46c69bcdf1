"""Whose turn it is, and what each creature has spent of it."""

from dataclasses import dataclass

from vtt.board.checked_types import Flag, Name
from vtt.board.squares import Square
from vtt.engine.model import state as states
from vtt.engine.model.frozen import replace
from vtt.engine.model.schema import Table
from vtt.engine.model.view import Allegiance, Side
from vtt.engine.orders.refusal import Refusal
from vtt.engine.referees import referee as refereeing
from vtt.engine.text.phrases import plural
from vtt.rulesets.skirmish.content import Gear, Power
from vtt.rulesets.skirmish.sheet import Sheet


@dataclass(frozen=True, kw_only=True)
class Options(Table):
    finish_wounded: Flag = False
    """The built-in opponent attacks the Wounded too."""
    market: Flag = True
    """Between maps, anything in the library that has a price can be bought and sold, with no merchant."""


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
    searched: tuple[Square, ...] = ()
    """Where the party has searched, so that the built-in opponent does not search there again."""


State = states.State[Sheet, Gear, Tally]
Referee = refereeing.Referee[Sheet, Gear, Tally]


def living(state: State, side: Allegiance) -> list[Sheet]:
    """The standing and the Wounded."""
    return [creature for creature in state.of_side(side) if creature.alive]


def spending(state: State, creature: Sheet) -> Spending:
    for entry in state.ledger.spent:
        if entry.name == creature.name:
            return entry
    return Spending(name=creature.name)


def record(referee: Referee, entry: Spending) -> None:
    others = [other for other in referee.ledger.spent if other.name != entry.name]
    referee.ledger = replace(referee.ledger, spent=(*others, entry))


def spend_action(referee: Referee, creature: Sheet) -> None:
    require_able(referee, creature)
    so_far = spending(referee.state, creature)
    referee.require(not so_far.acted, f"{creature.name} has already used this turn's Action.", spent=True)
    record(referee, replace(so_far, acted=True))


def spend_move(referee: Referee, creature: Sheet) -> None:
    require_able(referee, creature)
    so_far = spending(referee.state, creature)
    referee.require(not so_far.moved, f"{creature.name} has already used this turn's Move.", spent=True)
    record(referee, replace(so_far, moved=True))


def spend_free(referee: Referee, creature: Sheet, what: str) -> None:
    so_far = spending(referee.state, creature)
    referee.require(what not in so_far.free, f"{creature.name} has already used {what} this turn.", spent=True)
    record(referee, replace(so_far, free=(*so_far.free, what)))


def pay(referee: Referee, user: Sheet, power: Power, mp: int) -> None:
    """Takes the MP and starts the cooldown."""
    user, wait = referee[user.name], user.wait_for(power)
    referee.require(not wait, f"{power.name} is ready again in {plural(wait, 'round')}.")
    referee.require(user.mp >= mp, f"{power.name} needs {mp} MP, and {user.name} has {user.mp}.")
    if isinstance(power, Gear):
        require_mec(referee, user, power)
    cooldowns = dict(user.cooldowns)
    if power.cooldown:
        cooldowns[power.name] = power.cooldown
    referee.update(replace(user, mp=max(user.mp - mp, 0), cooldowns=tuple(cooldowns.items())))


def require_mec(referee: Referee, user: Sheet, gear: Gear) -> None:
    rule = f"{gear.name} needs {gear.mec} MEC, and {user.name} has {user.mec}."
    referee.require(user.has_mec_for(gear), rule)


def require_able(referee: Referee, creature: Sheet) -> None:
    referee.require(not creature.stunned, f"{creature.name} is stunned.", spent=True)


def out_of_combat(state: State, creature: Sheet) -> bool:
    """Between maps, or while no foe that the party has met is up and awake."""
    met = (state[name] for name in state.met if name in state)
    threats = (foe for foe in met if foe.side == "foes" and foe.standing and foe.awake and not foe.hidden)
    return between_maps(state, creature) or not any(threats)


def require_out_of_combat(referee: Referee, creature: Sheet, what: str) -> None:
    """`what` begins the sentence: `Spells are moved`."""
    require_alive(creature)
    rule = f"{what} only out of combat, when no foe that the party has met is up and awake."
    referee.require(out_of_combat(referee.state, creature), rule)


def between_maps(state: State, creature: Sheet) -> bool:
    return not state.round or creature.newcomer


def require_between_maps(referee: Referee, creature: Sheet, what: str) -> None:
    """`what` begins the sentence: `Gear is bought`."""
    require_alive(creature)
    referee.require(between_maps(referee.state, creature), f"{what} only between maps, before the first round.")


def require_alive(creature: Sheet) -> None:
    if not creature.alive:
        raise Refusal(f"{creature.name} is dead.")
