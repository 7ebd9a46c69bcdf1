"""The options, the order of turns, what has been done in this turn, and the damage that can still be corrected."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated

from pydantic import Field

from vtt import kit
from vtt.rulesets.freeform.sheet import Length, Sheet, Thing


@dataclass(frozen=True, kw_only=True)
class Options(kit.Table):
    """How this table measures and takes turns."""

    square: Annotated[Length, Field(ge=0.01)] = 5
    """The side of a square, in the unit."""
    unit: kit.Name = "ft"
    """What speeds, ranges and areas are given in."""
    diagonal: Annotated[Length, Field(ge=1, le=2, multiple_of=0.5)] = 1
    """How many squares a diagonal step counts as: 1, 2, or 1.5 for 1 and 2 in turn."""
    initiative: kit.DiceText = "1d20"
    """What each creature rolls, before its bonus."""
    by_side: kit.Flag = False
    """Each round, each side rolls 1d6 and acts together."""
    critical: kit.Flag = True
    """A 20 rolls the damage dice twice."""

    @cached_property
    def scale(self) -> kit.Scale:
        return kit.Scale(self.square, self.unit, self.diagonal)


@dataclass(frozen=True, kw_only=True)
class Blow:
    """Damage that a creature has lately taken."""

    target: str
    amount: int
    hp: int
    """What it really took off the HP."""
    temp_hp: int
    round: int
    seen: bool
    """The players saw it."""


@dataclass(frozen=True, kw_only=True)
class Tally(kit.Ledger):
    """The ledger."""

    options: Options = Options()
    initiative: kit.Initiative = field(default_factory=kit.Initiative)
    sides: tuple[kit.Side, ...] = ()
    """With `by_side`, those that have yet to end their turn in this round."""
    spent: tuple[tuple[str, int], ...] = ()
    """What each creature's moves have cost in this turn."""
    made: tuple[tuple[str, str], ...] = ()
    """Each attack of this turn: who made it, and its name."""
    blows: tuple[Blow, ...] = ()
    """The latest first."""

    @property
    def scale(self) -> kit.Scale:
        return self.options.scale

    def spent_by(self, creature: Sheet) -> int:
        return dict(self.spent).get(creature.name, 0)

    def squares_moved(self, creature: Sheet) -> int:
        return self.spent_by(creature) // self.scale.stride


State = kit.State[Sheet, Thing, Tally]
Referee = kit.Referee[Sheet, Thing, Tally]
