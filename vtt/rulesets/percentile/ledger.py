"""What a percentile game tracks besides its sheets."""

from dataclasses import dataclass, field

from vtt.engine.mechanics.initiative import Initiative
from vtt.engine.model import state as states
from vtt.engine.referees import referee as refereeing
from vtt.rulesets.percentile.bestiary import Encounter
from vtt.rulesets.percentile.sheet import Attack, Sheet, Treasure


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
class Tally(states.Ledger):
    initiative: Initiative = field(default_factory=Initiative)
    used: Used = Used()
    """By the creature whose turn it is."""
    draft: Encounter | None = None
    """The encounter that the GM is preparing."""
    staged: tuple[str, ...] = ()
    """The kept encounters that have been dropped on this map."""

    def used_by(self, creature: Sheet) -> Used:
        return self.used if creature.name == self.initiative.current else Used()


State = states.State[Sheet, Treasure, Tally]
Referee = refereeing.Referee[Sheet, Treasure, Tally]
