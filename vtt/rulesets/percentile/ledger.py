"""What a percentile game tracks besides its sheets."""

from dataclasses import dataclass, field

from vtt.engine.initiative import Initiative
from vtt.engine.referee import Referee
from vtt.engine.state import Ledger, State
from vtt.rulesets.percentile.bestiary import Encounter
from vtt.rulesets.percentile.sheet import Attack, Fighter, Treasure


@dataclass(frozen=True)
class Used:
    """How much of its turn a creature has used."""

    moved: bool = False
    attack: str | None = None
    strikes: int = 0
    item: bool = False
    """It has used an item, in place of attacking."""

    @property
    def acted(self) -> bool:
        return self.item or self.attack is not None

    def strikes_left(self, attack: Attack) -> int:
        return 0 if self.item or self.attack not in (None, attack.name) else max(attack.per_turn - self.strikes, 0)


@dataclass(frozen=True, kw_only=True)
class Tally(Ledger):
    initiative: Initiative = field(default_factory=Initiative)
    used: Used = Used()
    """By the creature whose turn it is."""
    draft: Encounter | None = None
    """The encounter that the GM is preparing."""

    def used_by(self, creature: Fighter) -> Used:
        return self.used if creature.name == self.initiative.current else Used()


Scene = State[Fighter, Treasure, Tally]
Master = Referee[Fighter, Treasure, Tally]
