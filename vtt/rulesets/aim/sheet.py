"""A creature's sheet, and the gear, reactions and statuses on it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import ClassVar, Literal, Self

from vtt.board.checked_types import Count, Flag, Name, Positive, Whole
from vtt.engine.mechanics.piles import stacked
from vtt.engine.model.blows import ShownAs
from vtt.engine.model.chances import average
from vtt.engine.model.dice import DiceText
from vtt.engine.model.schema import Entry
from vtt.engine.model.state import DownAtZero
from vtt.engine.model.traits import Luminous, WorldCreature
from vtt.engine.orders.words import key_of, namesakes

Kind = Literal["melee", "ranged", "thrown", "spell", "item"]
Skill = Literal["fight", "shoot", "stealth", "academics", "athletics"]
SKILLS: tuple[Skill, ...] = ("fight", "shoot", "stealth", "academics", "athletics")
DODGE = "dodge"
_USUAL_HP = 10
_ICONS = {"melee": "sword", "ranged": "bow-arrow", "thrown": "knife", "spell": "auto-fix", "item": "bottle-tonic"}


@dataclass(frozen=True, kw_only=True)
class Gear(Luminous):
    """A weapon, spell or item."""

    kind: Kind
    """A melee, ranged or thrown weapon, a spell, or any other item."""
    damage: DiceText = "0"
    """What a hit deals: a number, or dice."""
    heal: DiceText = "0"
    """The HP that it restores: a number, or dice."""
    status: Name | None = None
    """What a hit or a match leaves on the target."""
    mana: Count = 0
    """What each use costs, hit or miss."""
    throwable: Flag = False
    """An item that can also be thrown."""
    shown_as: ShownAs | None = None
    """How it looks and sounds on the map. Without it, vtt goes by its name."""

    @property
    def icon(self) -> str:
        return self.emblem or _ICONS[self.kind]

    @property
    def flies(self) -> bool:
        return self.kind == "thrown" or (self.kind == "item" and self.throwable)

    @property
    def wounds(self) -> bool:
        return average(self.damage) > 0

    @property
    def mends(self) -> bool:
        """It heals and does no damage."""
        return average(self.heal) > 0 and not self.wounds


@dataclass(frozen=True, kw_only=True)
class Reaction(Entry):
    defined_by: ClassVar[tuple[str, ...]] = ("negate", "reduce", "counter")

    negate: Flag = False
    """The attack does nothing."""
    reduce: Count = 0
    """Taken off the damage."""
    counter: Count = 0
    """Damage dealt back to the attacker."""

    def problems(self) -> Iterator[str]:
        if key_of(self.name) in (key_of(DODGE), key_of("auto")):
            yield f"name: “{self.name}” is already an answer to an attack, so a reaction needs another name"


@dataclass(frozen=True, kw_only=True)
class Status(Entry):
    turns: Positive = 1
    """How many of its bearer's turns it lasts."""
    damage: Count = 0
    """Taken at the end of each of those turns."""
    rolls: Whole = 0
    """Added to its bearer's attacks and dodges."""
    mvmt: Whole = 0
    """Added to its bearer's movement."""
    icon: Name = "alert"
    """The Material Design icon of its badge on the token."""

    @property
    def helps(self) -> bool:
        return self.rolls + self.mvmt > self.damage


@dataclass(frozen=True, kw_only=True)
class Sheet(WorldCreature, DownAtZero):
    """A creature's HP, skills, gear and statuses."""

    hp: Count = _USUAL_HP
    """At 0 it is down."""
    max_hp: Positive = _USUAL_HP
    """Healing stops here. Unless it is given, it is the starting HP, and for a party member at least 10."""
    mana: Count = 0
    """Pays for spells."""
    max_mana: Count = 0
    """What a rest restores. Unless it is given, it is the mana that the creature starts with."""
    mvmt: Count = 1
    """Zones in one Move."""
    fight: Whole = 0
    """For melee weapons, and for throwing."""
    shoot: Whole = 0
    """For ranged weapons, and for throwing."""
    stealth: Whole = 0
    """For any weapon, for throwing and for dodging."""
    academics: Whole = 0
    """For spells."""
    athletics: Whole = 0
    """For dodging."""
    pack: tuple[Gear, ...] = ()
    """Weapons, spells and items. A plain attack uses the first that can reach."""
    reactions: tuple[Reaction, ...] = ()
    """Once a round, one of them may take the place of a dodge."""
    statuses: tuple[Status, ...] = ()
    """What it bears now, each with the turns that it has left."""
    disadvantage: Flag = False
    """Its next attack or dodge is at −2."""

    def completed(self, given: frozenset[str]) -> Self:
        most = self.max_hp if "max_hp" in given else self.default_max_hp(self.hp, _USUAL_HP)
        return replace(self, max_hp=max(most, self.hp), max_mana=max(self.max_mana, self.mana))

    def problems(self) -> Iterator[str]:
        yield from namesakes("reactions", self.reactions)
        yield from namesakes("statuses", self.statuses)

    @property
    def span(self) -> int:
        """A zone holds a creature of any size."""
        return 1

    @property
    def speed(self) -> int:
        return max(self.mvmt + sum(status.mvmt for status in self.statuses), 0)

    def score(self, skill: Skill) -> int:
        score: int = getattr(self, skill)
        return score

    def bears(self, status: str) -> Status | None:
        return next((borne for borne in self.statuses if key_of(borne.name) == key_of(status)), None)

    def carrying(self, gear: Gear) -> Self:
        return replace(self, pack=stacked(self.pack, gear))
