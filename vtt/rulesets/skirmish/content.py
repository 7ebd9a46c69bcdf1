"""Effects, gear and talents. All are data, made of two sets of primitives: lasting bonuses, and a power to use."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import Field

from vtt.board.checked_types import Count, Flag, Name, Positive, Whole, folded
from vtt.engine.model.blows import ShownAs
from vtt.engine.model.dice import DiceText
from vtt.engine.model.schema import Entry, Table
from vtt.engine.model.state import bounded
from vtt.engine.model.traits import Luminous

Kind = Literal[
    "melee", "great", "spear", "ranged", "wand", "shield", "armor", "spellbook", "bandage", "incense", "lockpick",
    "disarm-kit", "pick", "ammo", "potion", "poison", "scroll", "gadget", "plain",
]  # fmt: skip
Stat = Literal["move", "melee", "ranged", "armor", "recover", "influx", "resilience", "skill", "search"]
STATS: dict[Stat, str] = {
    "move": "MOVE",
    "melee": "Melee Attack",
    "ranged": "Ranged Attack",
    "armor": "Armor",
    "recover": "Recover",
    "influx": "Influx",
    "resilience": "Resilience",
    "skill": "skill rolls",
    "search": "search radius",
}
Radius = Annotated[int, Field(strict=True, ge=0, le=20)]

USUAL_RANGE = 8
_TYPES: dict[Kind, str] = {
    "melee": "melee",
    "great": "melee",
    "spear": "melee",
    "ranged": "ranged",
    "wand": "ranged",
    "shield": "shield",
    "spellbook": "spellbook",
    "armor": "armor",
}
_ICONS: dict[Kind, str] = {
    "melee": "sword",
    "great": "axe-battle",
    "spear": "spear",
    "ranged": "bow-arrow",
    "wand": "magic-staff",
    "shield": "shield",
    "armor": "tshirt-crew",
    "spellbook": "book-open-variant",
    "bandage": "bandage",
    "incense": "candle",
    "lockpick": "key-variant",
    "disarm-kit": "tools",
    "pick": "pickaxe",
    "ammo": "arrow-projectile-multiple",
    "potion": "bottle-tonic-plus",
    "poison": "bottle-tonic-skull",
    "scroll": "script-text",
    "gadget": "cog",
    "plain": "sack",
}


@dataclass(frozen=True, kw_only=True)
class Bonuses(Table):
    """What an effect adds while it lasts, gear while it is equipped, and a talent for each rank."""

    move: Whole = 0
    """Added to MOVE."""
    melee: Whole = 0
    """Added to Melee Attack."""
    ranged: Whole = 0
    """Added to Ranged Attack."""
    armor: Whole = 0
    """Added to Armor."""
    recover: Whole = 0
    """Added to Recover."""
    influx: Whole = 0
    """Added to Influx."""
    resilience: Whole = 0
    """Added to Resilience."""
    skill: Whole = 0
    """Added to lockpicking, disarming and demolition."""
    search: Whole = 0
    """Added to the radius of a search."""

    def adds(self, stat: Stat) -> int:
        value: int = getattr(self, stat)
        return value


@dataclass(frozen=True, kw_only=True)
class Effect(Entry, Bonuses):
    """A buff, debuff or curse on a creature."""

    defined_by: ClassVar[tuple[str, ...]] = ("duration", "magnitude", "curse")

    magnitude: Count = 0
    """Falls by the bearer's Resilience each round."""
    duration: Count = 0
    """The rounds that it lasts."""
    curse: Flag = False
    """It never wears off."""
    resist: Flag = False
    """It takes hold only if a d10 is above the target's DEF."""
    regen: Count = 0
    """HP regained at the end of each turn."""
    damages: Flag | None = None
    """It deals a fifth of its magnitude at the end of each turn. Unless given, only Toxin does."""
    stuns: Flag = False
    """Its bearer has no Move, no Action and no attack of opportunity."""
    buff: Flag | None = None
    """Whether it is good to have. Unless given, it is if it does no harm and its bonuses add up to more than 0."""

    @property
    def toxic(self) -> bool:
        return folded(self.name) == "toxin" if self.damages is None else self.damages

    @property
    def helpful(self) -> bool:
        if self.buff is not None:
            return self.buff and not self.curse
        return not (self.curse or self.toxic or self.stuns) and self.regen + sum(map(self.adds, STATS)) > 0

    def joined(self, again: "Effect") -> "Effect":
        """The same effect again: magnitudes add, and the longer duration and the larger bonus or penalty stand."""
        larger: dict[str, Any] = {stat: max(self.adds(stat), again.adds(stat), key=abs) for stat in STATS}
        return replace(
            self,
            **larger,
            magnitude=bounded(self.magnitude + again.magnitude),
            duration=max(self.duration, again.duration),
            regen=max(self.regen, again.regen),
            curse=self.curse or again.curse,
            stuns=self.stuns or again.stuns,
            damages=True if again.toxic and not self.toxic else self.damages,
        )

    @property
    def left(self) -> int:
        return 0 if self.curse else self.magnitude or self.duration

    @property
    def label(self) -> str:
        if self.curse:
            return f"{self.name} (curse)"
        return f"{self.name} {{{self.magnitude}}}" if self.magnitude else f"{self.name} ({self.duration})"

    def problems(self) -> Iterator[str]:
        if not (self.magnitude or self.duration or self.curse):
            yield "needs a magnitude or a duration above 0, or curse = true"


@dataclass(frozen=True, kw_only=True)
class Power(Entry):
    """What a spell, potion, gadget, talent or piece of special gear does when it is used."""

    range: Count | None = None
    """In squares, with no diagonals. 0 is the user alone; without it, a power reaches whoever is adjacent."""
    radius: Radius = 0
    """It also takes in the squares this far around its target, and touches those there whom it is for."""
    targets: Literal["friends", "enemies"] | None = None
    """Whom it is for. Unless given, enemies if it damages, pushes or leaves a debuff, and otherwise friends."""
    mp: Count = 0
    """The MP that it costs: for a spell, the least."""
    cooldown: Count = 0
    """It can be used again this many rounds later."""
    damage: DiceText | None = None
    """Dealt past Armor: with no attack roll, or by a strike or ammo on top of each hit."""
    heal: DiceText | None = None
    """HP restored."""
    restores: DiceText | None = None
    """MP restored."""
    inflicts: Effect | None = None
    """The effect, good or bad, that it leaves on its target. A weapon leaves it with each hit."""
    cures: tuple[Name, ...] = ()
    """The effects that it removes, by name. `debuffs` and `curses` stand for all of those."""
    push: Radius = 0
    """The squares that it drives its target back."""
    reveals: Radius = 0
    """It searches this many squares around its user."""
    drain: Count = 0
    """HP that its user regains when it deals damage."""
    pierce: Count = 0
    """Armor that its attack roll ignores."""
    cap: Count | None = None
    """Its own damage cap, in place of its user's."""
    shown_as: ShownAs | None = None
    """How it looks and sounds on the map. Without it, vtt goes by its name."""

    @property
    def harmful(self) -> bool:
        """It is for enemies."""
        if self.targets:
            return self.targets == "enemies"
        return bool(self.damage or self.push or (self.inflicts and not self.inflicts.helpful))

    @property
    def active(self) -> bool:
        """Using it does something."""
        return any((self.damage, self.push, self.heal, self.restores, self.inflicts, self.cures, self.reveals))


@dataclass(frozen=True, kw_only=True)
class Gear(Luminous, Power, Bonuses):
    """An item of any kind. Only some kinds go in a slot."""

    kind: Kind
    """Decides its slot, and what its bonus adds to."""
    bonus: Whole = 0
    """Added to the attack, Armor, Influx, recovery or roll that its kind is for."""
    tier: Annotated[int, Field(strict=True, ge=1, le=100)] = 1
    """Multiplies the magnitude that it inflicts, and its pierce and drain."""
    price: Count | None = None
    """In dollars, for one. Without it, the item is not for sale."""
    mec: Count = 0
    """The MEC needed to equip or use it."""
    per_mp: DiceText | None = None
    """For each MP above the least, added to a spell's dice, or else to its effect's magnitude or duration."""
    slots: Count = 0
    """The spells that a spellbook has room for."""
    spells: tuple["Gear", ...] = ()
    """The scrolls in a spellbook."""
    owner: Name | None = None
    """The first who cast from a spellbook, and the only one who can."""
    attuned: Flag = False
    """A spellbook is with its owner, whatever they are now called."""
    hits: Count = 0
    """The hits that a poison, or a weapon's coating, lasts for."""
    coating: Effect | None = None
    """The poison on a weapon."""

    @cached_property
    def type(self) -> str | None:
        """Nobody holds two of one type. None if it goes in no slot."""
        return _TYPES.get(self.kind)

    @property
    def in_hand(self) -> bool:
        return self.type not in (None, "armor")

    @property
    def weapon(self) -> bool:
        return self.type in ("melee", "ranged")

    @property
    def supply(self) -> bool:
        """It is used up in a lengthy recovery."""
        return self.kind in ("bandage", "incense")

    @property
    def reach(self) -> int:
        """Of a bow or wand."""
        return USUAL_RANGE if self.range is None else self.range

    @property
    def active(self) -> bool:
        if self.weapon:
            return bool(self.damage or self.heal or self.restores or self.cures or self.reveals)
        return self.kind not in ("ammo", "plain") and super().active

    @property
    def icon(self) -> str:
        is_thrown = self.kind == "potion" and self.harmful
        return self.emblem or ("flask-round-bottom" if is_thrown else _ICONS[self.kind])

    @property
    def stacks(self) -> bool:
        """Each spellbook has its own pages to fill."""
        return self.kind != "spellbook"

    def completed(self, given: frozenset[str]) -> Self:
        if self.kind == "spellbook" and "slots" not in given:
            return replace(self, slots=max(len(self.spells), 3))
        return replace(self, hits=3) if self.kind == "poison" and "hits" not in given else self

    def problems(self) -> Iterator[str]:
        if self.spells and self.kind != "spellbook":
            yield "spells: only a spellbook holds spells"
        elif len(self.spells) > self.slots:
            yield f"spells: {len(self.spells)} do not fit in {self.slots} slots"
        yield from _not_scrolls(self.spells)


@dataclass(frozen=True, kw_only=True)
class Needs(Table):
    """A talent's prerequisites."""

    level: Count = 0
    atk: Count = 0
    def_: Annotated[Count, Field(alias="def")] = 0
    vit: Count = 0
    mec: Count = 0
    mag: Count = 0
    talent: Name | None = None


@dataclass(frozen=True, kw_only=True)
class Talent(Power, Bonuses):
    """Something that a creature has learnt, in ranks: a passive bonus, a strike or a power."""

    defined_by: ClassVar[tuple[str, ...]] = ("ranks",)

    ranks: Positive = 1
    """The most ranks that it has."""
    rank: Positive = 1
    """The ranks that its holder has taken."""
    needs: Needs = Needs()
    """What it takes to learn it."""
    free: Flag = False
    """Using it is a free action."""
    strike: Literal["melee", "ranged"] | None = None
    """It is an attack with this weapon. A radius lies around its user if melee, and around its target if ranged."""
    bonus: Whole = 0
    """Added to its attack roll for each rank."""
    per_rank: DiceText | None = None
    """Added to its dice for each rank above the first."""
    spells: tuple[Gear, ...] = ()
    """Spells known by heart: one more with each rank."""

    @property
    def harmful(self) -> bool:
        return bool(self.strike) or super().harmful

    @property
    def active(self) -> bool:
        return bool(self.strike) or super().active

    @property
    def narrated(self) -> bool:
        """Using it pays its costs, and the GM says what happens. It has a cost, or else nothing but a description."""
        costs = self.cooldown or self.mp or self.free
        lasting = any(map(self.adds, STATS)) or self.spells or self.pierce or self.drain or self.cap is not None
        return not self.active and bool(costs or not lasting)

    @cached_property
    def passive(self) -> bool:
        """It is always at work: its pierce, drain and cap go with every attack roll."""
        return not (self.active or self.narrated)

    def adds(self, stat: Stat) -> int:
        return super().adds(stat) * self.rank

    def problems(self) -> Iterator[str]:
        if self.rank > self.ranks:
            yield f"rank: {self.name} has only {self.ranks}"
        yield from _not_scrolls(self.spells)


def _not_scrolls(spells: tuple[Gear, ...]) -> Iterator[str]:
    return (f"spells: {spell.name} is not a scroll" for spell in spells if spell.kind != "scroll")


def potency(power: Power) -> int:
    """What its special effects are multiplied by: an item's tier, or a talent's rank."""
    return power.tier if isinstance(power, Gear) else power.rank if isinstance(power, Talent) else 1


def slot_problems(equipped: tuple[Gear, ...]) -> Iterator[str]:
    """Why these cannot all be equipped at once."""
    for index, gear in enumerate(equipped):
        if gear.type is None:
            yield f"{gear.name} is not gear that goes in a slot"
        elif twin := next((other for other in equipped[:index] if other.type == gear.type), None):
            yield f"{twin.name} and {gear.name} are gear of one type, and only one can be equipped"
        elif gear.count > 1:
            yield f"only one {gear.name} can be equipped"
    if sum(gear.in_hand for gear in equipped) > 2:
        yield "there are only two hand slots"
