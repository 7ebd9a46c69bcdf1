"""Whose turn it is, and which of Attack, Item and Move each creature has taken."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from vtt.board.checked_types import Count, Name
from vtt.board.squares import Square
from vtt.engine.model import state as states
from vtt.engine.model.dice import DiceText, parse
from vtt.engine.model.schema import Table
from vtt.engine.model.view import Side
from vtt.engine.referees import referee as refereeing
from vtt.rulesets.aim.sheet import Gear, Sheet

Action = Literal["Attack", "Item", "Move"]
ACTIONS: tuple[Action, ...] = ("Attack", "Item", "Move")
ACTIONS_A_TURN = 2


@dataclass(frozen=True, kw_only=True)
class Options(Table):
    dice: DiceText = "4dF"
    """What a skill is added to."""

    def problems(self) -> Iterator[str]:
        if not parse(self.dice).groups:
            yield "dice: must have dice in it, such as 4dF or 1d6"


@dataclass(frozen=True, kw_only=True)
class Usage:
    """One creature's part in the current turn."""

    name: Name
    actions: tuple[Action, ...] = ()
    steps: Count = 0
    fresh: tuple[Name, ...] = ()
    """The statuses that it gained during this turn, which is therefore not its next."""


@dataclass(frozen=True, kw_only=True)
class Tally(states.Ledger):
    """The ledger: whose turn it is, what each creature has used, and where each side last saw the other."""

    options: Options = field(default_factory=Options)
    side: Side = "party"
    usages: tuple[Usage, ...] = ()
    reacted: tuple[Name, ...] = ()
    """Who has used a reaction this round."""
    party_lead: Square | None = None
    """Where the party last saw a foe, until it has looked there."""
    foes_lead: Square | None = None

    def usage(self, creature: Sheet) -> Usage:
        return self.by_name.get(creature.name) or Usage(name=creature.name)

    @cached_property
    def by_name(self) -> dict[str, Usage]:
        return {usage.name: usage for usage in self.usages}

    def among(self, names: frozenset[str]) -> "Tally":
        """Without what it says of anyone else."""
        usages = tuple(usage for usage in self.usages if usage.name in names)
        return replace(self, usages=usages, reacted=tuple(name for name in self.reacted if name in names))

    def with_usage(self, usage: Usage) -> "Tally":
        return replace(self, usages=(*(other for other in self.usages if other.name != usage.name), usage))


State = states.State[Sheet, Gear, Tally]
Referee = refereeing.Referee[Sheet, Gear, Tally]


def has_turn(state: State, creature: Sheet) -> bool:
    return state.round > 0 and creature.standing and creature.side == state.ledger.side


def steps_left(state: State, creature: Sheet) -> int:
    usage = state.ledger.usage(creature)
    in_time = "Move" in usage.actions or len(usage.actions) < ACTIONS_A_TURN
    return max(creature.speed - usage.steps, 0) if in_time else 0


def may(state: State, creature: Sheet, action: Action) -> bool:
    """A Move stays open while it has steps left, so that they can be split around the other action."""
    if action == "Move":
        return steps_left(state, creature) > 0
    taken = state.ledger.usage(creature).actions
    return action not in taken and len(taken) < ACTIONS_A_TURN


def require_action(referee: Referee, creature: Sheet, action: Action) -> None:
    if may(referee.state, creature, action):
        return
    name, taken = creature.name, referee.ledger.usage(creature).actions
    if action in taken:
        referee.require(False, f"{name} has spent this turn's {action}.", spent=True)
    elif len(taken) >= ACTIONS_A_TURN:
        referee.require(False, f"A turn has time for two actions, and {name} took {' and '.join(taken)}.", spent=True)
    else:
        referee.require(False, f"{name} cannot move, with a MVMT of 0.")


def spend(referee: Referee, creature: Sheet, action: Action, steps: int = 0) -> None:
    require_action(referee, creature, action)
    usage = referee.ledger.usage(creature)
    actions = usage.actions if action in usage.actions else (*usage.actions, action)
    referee.ledger = referee.ledger.with_usage(replace(usage, actions=actions, steps=usage.steps + steps))


def spend_item(referee: Referee, creature: Sheet) -> None:
    spend(referee, creature, "Item")


def can_react(state: State, creature: Sheet) -> bool:
    return bool(creature.reactions) and creature.name not in state.ledger.reacted
