"""What encounters are made from, and an encounter once it is rolled."""

from collections.abc import Iterator
from dataclasses import dataclass, fields, replace
from typing import Annotated, ClassVar

from pydantic import Field, JsonValue

from vtt.board.checked_types import LARGEST, Color, Count, Name, Positive
from vtt.board.squares import Square
from vtt.engine.model.chances import average
from vtt.engine.model.dice import DiceText
from vtt.engine.model.schema import Entry, Table, Toml
from vtt.engine.model.state import bounded
from vtt.engine.model.traits import Size
from vtt.engine.orders.words import key_of
from vtt.rulesets.percentile.sheet import Attack, Profile, Sheet, Stance, Treasure

MOST_MEMBERS = 200
_RAISED = ("offense", "defense", "armor", "move", "dodge", "parry")


def damage_points(number: int) -> str:
    return f"{number} damage-point{'s' * (number != 1)}"


@dataclass(frozen=True, kw_only=True)
class Beast(Profile):
    """An entry of the bestiary."""

    hp: DiceText = "20"
    number: DiceText = "1"
    """How many are met."""
    treasure: Annotated[int, Field(strict=True, ge=0, le=100)] = 0
    """Each one's chance of having treasure, as a percentage."""
    modification_points: DiceText = "0"
    size: Size = 1
    """How many squares wide and long it is."""
    color: Color | None = None
    emblem: Name | None = None

    def problems(self) -> Iterator[str]:
        yield from super().problems()
        if average(self.number) > MOST_MEMBERS:
            yield f"number: an encounter has at most {MOST_MEMBERS} creatures"

    def creature(self, at: Square, hp: int) -> Sheet:
        shared = {field.name: getattr(self, field.name) for field in fields(Profile)}
        return Sheet(
            **shared, side="foes", at=at, size=self.size, color=self.color, emblem=self.emblem, hp=hp, max_hp=hp
        )


@dataclass(frozen=True, kw_only=True)
class Modification(Entry):
    """An ability or spell that the GM buys with a creature's modification points."""

    defined_by: ClassVar[tuple[str, ...]] = ("cost",)

    cost: Count
    hp: Count = 0
    offense: Count = 0
    defense: Count = 0
    armor: Count = 0
    move: Count = 0
    dodge: Count = 0
    parry: Count = 0
    attacks: tuple[Attack, ...] = ()

    @property
    def summary(self) -> str:
        raised = [f"+{damage_points(self.hp)}"] if self.hp else []
        raised += [f"+{value} {key}" for key in _RAISED if (value := getattr(self, key))]
        return ", ".join([*raised, *(f"{attack.name} {attack.summary}" for attack in self.attacks)])

    def applied(self, creature: Sheet) -> Sheet:
        names = {key_of(attack.name) for attack in self.attacks}
        return replace(
            creature,
            hp=bounded(creature.hp + self.hp),
            max_hp=bounded(creature.max_hp + self.hp),
            offense=bounded(creature.offense + self.offense, -LARGEST),
            defense=bounded(creature.defense + self.defense, -LARGEST),
            armor=bounded(creature.armor + self.armor),
            move=bounded(creature.move + self.move),
            dodge=bounded(creature.dodge + self.dodge, -LARGEST),
            parry=bounded(creature.parry + self.parry, -LARGEST),
            attacks=(*(attack for attack in creature.attacks if key_of(attack.name) not in names), *self.attacks),
            modifications=(*creature.modifications, self.name),
            modification_points=max(creature.modification_points - self.cost, 0),
        )


@dataclass(frozen=True, kw_only=True)
class Setup(Entry):
    """A line of the set-up table."""

    defined_by: ClassVar[tuple[str, ...]] = ("stance",)

    stance: Stance
    weight: Annotated[int, Field(strict=True, ge=0, le=100)] = 10
    """Its share of the d100. At 0 it can only be chosen."""


@dataclass(frozen=True, kw_only=True)
class Member(Table):
    """One creature of an encounter."""

    hp: Positive
    modification_points: Count = 0
    """As rolled, before any is spent."""
    modifications: tuple[Modification, ...] = ()
    treasure: tuple[Treasure, ...] = ()

    @property
    def unspent(self) -> int:
        return self.modification_points - sum(modification.cost for modification in self.modifications)

    def table(self) -> dict[str, JsonValue]:
        treasure: list[JsonValue] = [
            item.name if item.count == 1 else {"like": item.name, "count": item.count} for item in self.treasure
        ]
        table: dict[str, JsonValue] = {
            "hp": self.hp,
            "modification_points": self.modification_points,
            "modifications": [modification.name for modification in self.modifications],
            "treasure": treasure,
        }
        return {key: value for key, value in table.items() if value}


@dataclass(frozen=True, kw_only=True)
class Encounter(Entry):
    """A group rolled ahead of time. Its `description` is the GM's notes."""

    creature: Beast
    members: Annotated[tuple[Member, ...], Field(max_length=MOST_MEMBERS)] = ()
    setup: Setup | None = None

    def creatures(self, at: Square) -> Iterator[Sheet]:
        stance = self.setup.stance if self.setup else "hostile"
        for member in self.members:
            creature = replace(
                self.creature.creature(at, member.hp),
                modification_points=member.modification_points,
                stance=stance,
                hidden=stance == "ambush",
            )
            for modification in member.modifications:
                creature = modification.applied(creature)
            for item in member.treasure:
                creature = creature.carrying(item)
            yield creature

    def table(self) -> Toml:
        """As a map holds it: all that is in the library goes by its name."""
        table: dict[str, JsonValue] = {
            "name": self.name,
            "description": self.description,
            "creature": self.creature.name,
            "setup": self.setup.name if self.setup else "",
            "members": [member.table() for member in self.members],
        }
        return {key: value for key, value in table.items() if value}
