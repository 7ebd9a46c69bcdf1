"""A creature's sheet and its attacks. Distances are in the map's unit, except for `light` and `darkvision`."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field, PlainSerializer, TypeAdapter, ValidationError

from vtt import kit

MOST_ENTRIES = 50
"""In each of a sheet's lists."""
_Few = Field(max_length=MOST_ENTRIES)
_DICE = TypeAdapter(kit.DiceText)


def tidy(length: float) -> int | float:
    """A length as people write it: 30 and 1.5."""
    return int(length) if length % 1 == 0 else length


Length = Annotated[float, Field(strict=True, ge=0, le=100_000, allow_inf_nan=False), PlainSerializer(tidy)]


@dataclass(frozen=True, kw_only=True)
class Area(kit.Table):
    """What an attack takes in."""

    shape: Literal["circle", "square", "cone", "line"] = "circle"
    """A circle or a square lies round the point aimed at. A cone or a line starts at the attacker."""
    size: Length = 5
    """A circle's radius, a square's side, or the length of a cone or a line."""


@dataclass(frozen=True, kw_only=True)
class Attack(kit.Table):
    """A weapon, a spell or a breath."""

    name: kit.Name
    damage: kit.DiceText = "0"
    """Dice such as 1d8+3."""
    bonus: kit.Whole = 0
    """Added to the d20, which must reach the target's AC."""
    range: Length | None = None
    """How far it reaches. Without one, the next square."""
    recharge: Annotated[int, Field(strict=True, ge=1, le=6)] | None = None
    """Once used, it comes back on a d6 of this or more at the start of the creature's turn."""
    save: kit.Name | None = None
    """The save that targets roll, such as dex. There is then no attack roll."""
    dc: kit.Whole = 10
    """What the save must reach."""
    half: kit.Flag = False
    """One who saves takes half the damage, and not none."""
    area: Area | None = None
    """It affects all who are in this shape, friends too."""
    shown_as: kit.ShownAs | None = None
    """How it looks and sounds on the map. Without it, vtt goes by its name."""

    def problems(self) -> Iterator[str]:
        try:
            _DICE.validate_python(self.damage if self.save else kit.doubled(self.damage))
        except ValidationError:
            yield "damage: a critical hit rolls these dice twice, which would pass the limits on a roll"

    @property
    def is_beam(self) -> bool:
        """Whether it spreads from the attacker, so that its aim gives only the direction."""
        return self.area is not None and self.area.shape in ("cone", "line")


@dataclass(frozen=True, kw_only=True)
class Sheet(kit.NeedsLight, kit.Marked, kit.Sized, kit.MayBeNeutral):
    """A creature of any game. It needs no more than a name."""

    turn_while_down: ClassVar[bool] = True

    max_hp: Annotated[kit.Count, Field(ge=1)] = 10
    hp: kit.Count = 10
    """At 0 it is down. It starts full."""
    temp_hp: kit.Count = 0
    """Damage takes these first."""
    ac: kit.Whole = 10
    """What an attack roll must reach."""
    speed: Length = 30
    """How far it moves in a turn. Only the built-in opponent is held to it."""
    initiative: kit.Whole = 0
    """Added to its roll for initiative."""
    saves: Annotated[Mapping[kit.Name, kit.Whole], _Few] = field(default_factory=dict)
    """The bonus of each save, as in { dex = 2 }. One that is missing is 0."""
    counters: Annotated[Mapping[kit.Name, kit.Count], _Few] = field(default_factory=dict)
    """Anything to count, as in { Arrows = 20 }."""
    rolls: Annotated[Mapping[kit.Name, kit.DiceText], _Few] = field(default_factory=dict)
    """A button for each, as in { Stealth = "1d20+5" }."""
    attacks: Annotated[tuple[Attack, ...], _Few] = ()
    routine: Annotated[tuple[kit.Name, ...], _Few] = ()
    """The attacks that the built-in opponent makes in one turn, by name. Without any, it makes one."""
    notes: kit.Text = ""
    """For the GM alone: traits, spells and whatever else people rule on."""
    recharging: Annotated[tuple[kit.Name, ...], _Few] = ()
    """The attacks that it has used, and that have not come back yet."""
    squeezed: kit.Flag = False
    """It is large and stands where it does not fit, so it takes up one square until there is room."""

    def completed(self, given: frozenset[str]) -> Self:
        if "hp" not in given:
            return replace(self, hp=self.max_hp)
        return self if "max_hp" in given else replace(self, max_hp=self.default_max_hp(self.hp, self.max_hp))

    def problems(self) -> Iterator[str]:
        names = [attack.name.casefold() for attack in self.attacks]
        if self.hp > self.max_hp:
            yield f"hp: {self.hp} is more than max_hp, {self.max_hp}"
        if len({*names}) < len(names):
            yield "attacks: two have the same name"
        for name in dict.fromkeys(self.routine):
            if name.casefold() not in names:
                yield f"routine: “{name}” is not one of its attacks"

    def knock_on_changes(self, key: str, value: int) -> kit.Toml:
        """So that one number fills in a blank sheet: full HP follow the maximum, and more HP raise it."""
        if key == "max_hp" and self.hp == self.max_hp:
            return {"hp": value}
        return {"max_hp": value} if key == "hp" and value > self.max_hp else super().knock_on_changes(key, value)

    def save_bonus(self, save: str) -> int:
        return next((bonus for name, bonus in self.saves.items() if name.casefold() == save.casefold()), 0)

    @property
    def span(self) -> int:
        return 1 if self.squeezed else self.size

    @property
    def state(self) -> str:
        return "ok" if self.hp else "down"

    @property
    def condition(self) -> kit.Condition:
        return "standing" if self.hp else "down"

    @property
    def health(self) -> float:
        return min(self.hp / self.max_hp, 1)


@dataclass(frozen=True, kw_only=True)
class Thing(kit.Item):
    """Something that lies on the map. It needs only a name, and changes no rule."""

    defined_by: ClassVar[tuple[str, ...]] = ("name",)
