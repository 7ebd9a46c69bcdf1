"""The creatures and treasure of a percentile game."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import ClassVar, Literal, Self

from vtt.board.checked_types import Count, Flag, Name, Positive, Whole
from vtt.board.squares import Square
from vtt.engine.mechanics.piles import stacked
from vtt.engine.model.blows import ShownAs
from vtt.engine.model.dice import DiceText
from vtt.engine.model.events import Term, Terms, total
from vtt.engine.model.schema import Entry, Table, Toml
from vtt.engine.model.state import DownAtZero
from vtt.engine.model.traits import Luminous, WorldCreature
from vtt.engine.orders.words import key_of, namesakes

Evasion = Literal["dodge", "parry"]
EVASIONS: tuple[Evasion, ...] = ("dodge", "parry")
Rarity = Literal["common", "uncommon", "rare", "legendary"]
Stance = Literal["hostile", "wary", "unaware", "ambush", "timid", "peaceful"]
Bonus = Literal["offense", "defense", "armor"]
_FOLLOWERS = {"dexterity": "offense", "coordination": "defense"}
SENTIENT = 4
"""The least intelligence that thinks for itself."""


@dataclass(frozen=True, kw_only=True)
class Attack(Table):
    name: Name
    damage: DiceText
    """Rolled on a hit, less the target's armor."""
    per_turn: Positive = 1
    """How often it strikes in one turn."""
    range: Positive = 1
    """In squares."""
    shown_as: ShownAs | None = None
    """How it looks and sounds on the map. Without it, vtt goes by its name."""

    @property
    def summary(self) -> str:
        often = f" ×{self.per_turn}" if self.per_turn > 1 else ""
        far = f", range {self.range}" if self.range > 1 else ""
        return f"{self.damage}{often}{far}"


@dataclass(frozen=True, kw_only=True)
class Treasure(Luminous):
    """Any item: a potion, a weapon, something worn or a valuable."""

    defined_by: ClassVar[tuple[str, ...]] = ("kind", "heal", "damage")

    kind: Name = "thing"
    """What sort of thing it is: potion, weapon, armor, charm, valuable or any other word."""
    rarity: Rarity | None = None
    """The treasure table that it is in."""
    worth: Count = 0
    """In gold pieces."""
    heal: DiceText | None = None
    """The damage-points that using it up restores."""
    damage: DiceText | None = None
    """Makes it a weapon."""
    per_turn: Positive = 1
    """How often the weapon strikes in one turn."""
    range: Positive = 1
    """Of the weapon, in squares."""
    offense: Whole = 0
    """Added to a sentient bearer's offense."""
    defense: Whole = 0
    """Added to a sentient bearer's defense."""
    armor: Whole = 0
    """Added to a sentient bearer's armor."""
    shown_as: ShownAs | None = None
    """How it looks and sounds on the map. Without it, vtt goes by its name."""

    @property
    def attack(self) -> Attack | None:
        if self.damage is None:
            return None
        return Attack(
            name=self.name, damage=self.damage, per_turn=self.per_turn, range=self.range, shown_as=self.shown_as
        )

    @property
    def worn(self) -> bool:
        """It works without being used up, and so shows on a sentient bearer."""
        return bool(self.damage or self.offense or self.defense or self.armor)

    @property
    def icon(self) -> str:
        if self.emblem:
            return self.emblem
        if self.heal:
            return "bottle-tonic-plus"
        return "sword" if self.damage else "shield" if self.armor else "ring" if self.worn else "diamond-stone"

    @property
    def summary(self) -> str:
        bonuses = [f"{value:+} {key}" for key in ("offense", "defense", "armor") if (value := getattr(self, key))]
        parts = (self.heal and f"heals {self.heal}", self.attack and self.attack.summary, *bonuses)
        return ", ".join(str(part) for part in (*parts, self.worth and f"{self.worth} gold") if part) or self.kind


@dataclass(frozen=True, kw_only=True)
class Profile(Entry):
    """The keys that a creature and its bestiary entry share."""

    dexterity: Whole = 0
    """The usual offense."""
    coordination: Whole = 0
    """Added to initiative, and the usual defense."""
    offense: Whole = 0
    """Added to the d100 to strike. Dexterity, unless it is given."""
    defense: Whole = 0
    """Added to the d100 to evade. Coordination, unless it is given."""
    armor: Count = 0
    """Taken from the damage of each hit."""
    intelligence: Count = 5
    """From 4 it is sentient: it uses its treasure and picks its targets."""
    move: Count = 6
    """Squares in its one move a turn."""
    evade: Evasion = "dodge"
    """Its standing choice of defense."""
    dodge: Whole = 0
    """Added to defense while it dodges."""
    parry: Whole = 0
    """Added to defense while it parries."""
    attacks: tuple[Attack, ...] = ()
    """It uses one of them in a turn."""
    pack: tuple[Treasure, ...] = ()
    """What it carries, and drops where it falls."""

    @property
    def sentient(self) -> bool:
        return self.intelligence >= SENTIENT

    def completed(self, given: frozenset[str]) -> Self:
        return replace(
            self,
            offense=self.offense if "offense" in given else self.dexterity,
            defense=self.defense if "defense" in given else self.coordination,
        )

    def problems(self) -> Iterator[str]:
        return namesakes("attacks", self.attacks)


@dataclass(frozen=True, kw_only=True)
class Sheet(Profile, WorldCreature, DownAtZero):
    """A creature in play: its profile, its damage-points and its part in a set-up."""

    hp: Count = 20
    """Its damage-points. At 0 it is down."""
    max_hp: Positive = 1
    """Healing stops here. Unless it is given, it is `hp`, and for a party member at least 20."""
    modification_points: Count = 0
    """What the GM has yet to spend on it."""
    modifications: tuple[Name, ...] = ()
    """What the GM has bought for it. They are already in its numbers."""
    stance: Stance = "hostile"
    """How a foe behaves until it is provoked."""
    surprised: Flag = False
    """It can do nothing until its turn has ended."""
    lead: Square | None = None
    """Where a foe last saw an enemy. The built-in opponent goes to look."""

    @property
    def in_use(self) -> list[Treasure]:
        return [item for item in self.pack if item.worn] if self.sentient else []

    @property
    def arsenal(self) -> list[Attack]:
        """Its own attacks, then the weapons among its treasure."""
        found = {key_of(attack.name): attack for attack in self.attacks}
        for attack in filter(None, (item.attack for item in self.in_use)):
            found.setdefault(key_of(attack.name), attack)
        return [*found.values()]

    def terms(self, key: Bonus) -> Terms:
        """Its own number and its treasure's. Two items of one name count once."""
        defends = None if key == "offense" else self.name
        worn = {item.name: getattr(item, key) for item in self.in_use}
        labelled = [(f"{name} {key}", value) for name, value in worn.items() if value]
        evasion = [(self.evade, getattr(self, self.evade))] if key == "defense" else []
        return tuple(Term(value, label, defends) for label, value in ((key, getattr(self, key)), *labelled, *evasion))

    def total(self, key: Bonus) -> int:
        return total(self.terms(key))

    def knock_on_changes(self, key: str, value: int) -> Toml:
        """Offense follows dexterity, and defense coordination, unless it has been set apart."""
        if (follower := _FOLLOWERS.get(key)) and getattr(self, follower) == getattr(self, key):
            return {follower: value}
        return super().knock_on_changes(key, value)

    def carrying(self, *items: Treasure) -> Self:
        return replace(self, pack=stacked(self.pack, *items))

    def completed(self, given: frozenset[str]) -> Self:
        most = self.max_hp if "max_hp" in given else self.default_max_hp(self.hp, 20)
        return replace(super().completed(given), max_hp=max(most, self.hp))
