"""A creature's sheet, and the combat stats that follow from it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import Field

from vtt.board.checked_types import Count, Flag, Name, Positive, Whole, folded
from vtt.board.squares import Square
from vtt.engine.model.events import Term, Terms, total
from vtt.engine.model.schema import Toml
from vtt.engine.model.state import bounded
from vtt.engine.model.traits import WorldCreature
from vtt.engine.model.view import Condition
from vtt.rulesets.skirmish.content import Effect, Gear, Kind, Power, Stat, Talent, slot_problems

_STATES: dict[Condition, str] = {"standing": "ok", "down": "wounded", "dead": "dead"}
ATTRIBUTES = {"atk": "ATK", "def_": "DEF", "vit": "VIT", "mec": "MEC", "mag": "MAG"}


@dataclass(frozen=True, kw_only=True)
class Sheet(WorldCreature):
    """A creature's attributes, gear, talents and effects, and the combat stats that follow from them."""

    level: Positive = 1
    """Each level gives one attribute point and one talent rank."""
    xp: Count = 0
    """The next level comes at ten times the present one."""
    atk: Whole = 0
    """Added to melee and ranged attacks, but not to wands."""
    def_: Annotated[Whole, Field(alias="def")] = 0
    """Added to Armor, and resists some debuffs."""
    vit: Count = 0
    """Each point gives 5 HP, 1 Recover and 1 Resilience."""
    mec: Whole = 0
    """Added to lockpicking, disarming and gadgets."""
    mag: Count = 0
    """Each point gives 3 MP. It is also the most MP that one spell can take."""
    morale: Whole = 0
    """Spent on free actions. Each 2 below zero give −1 to every roll."""
    max_hp: Positive | None = None
    """In place of 10 + 5 × VIT."""
    hp: Count = 10
    """Full unless given."""
    mp: Count = 0
    """Full unless given."""
    move: Count = 10
    """MOVE before gear and effects."""
    cap: Count | None = None
    """The most damage that its attacks deal."""
    worth: Count = 0
    """The XP for defeating it."""
    money: Count = 0
    """In dollars."""
    equipped: tuple[Gear, ...] = ()
    """Two hand slots and a body slot."""
    pack: tuple[Gear, ...] = ()
    """Everything else that it carries."""
    stock: tuple[Gear, ...] | None = None
    """What a neutral sells, each with its count and its price."""
    effects: tuple[Effect, ...] = ()
    """Buffs, debuffs and curses."""
    talents: tuple[Talent, ...] = ()
    """Each by name, or as { name = "Fleet", rank = 2 }."""
    temperament: Literal["brute", "skirmisher", "coward", "guard"] | None = None
    """How the built-in opponent plays it."""
    awake: Flag = False
    """A foe wakes when it sees the party or is hurt."""
    lulled: Flag = False
    """It sleeps whatever it sees, until it is hurt or the GM wakes it."""
    quiet: Count = 0
    """The rounds that have ended since it last saw the party."""
    last_seen: Square | None = None
    """Where it last saw the party."""
    post: Square | None = None
    """The square that a guard keeps near: where it first woke, unless given."""
    vulnerable: Flag = False
    """Attacks deal it double, past Armor and cap, until its side's next turn."""
    dead: Flag = False
    """At 0 HP, a party member is dead rather than Wounded."""
    cooldowns: tuple[tuple[Name, Positive], ...] = ()
    """The rounds until each talent or item can be used again."""
    new_points: Count = 0
    """Attribute points gained with a level, which can be spent at any time."""
    new_ranks: Count = 0
    """Talent ranks gained with a level, which can be spent at any time."""
    newcomer: Flag = False
    """It joined in mid-map, and counts as between maps until it first moves or acts."""

    def completed(self, given: frozenset[str]) -> Self:
        hp = self.hp if "hp" in given else 0 if self.dead else self.full_hp
        return replace(self, hp=hp, mp=self.mp if "mp" in given else self.full_mp, dead=self.dead and not hp)

    def knock_on_changes(self, key: str, value: int) -> Toml:
        if key == "vit":
            return {"hp": min(self.hp, replace(self, vit=value).full_hp)}
        if key == "mag":
            return {"mp": min(self.mp, replace(self, mag=value).full_mp)}
        return super().knock_on_changes(key, value)

    def problems(self) -> Iterator[str]:
        if self.hp > self.full_hp:
            yield f"hp: {self.hp} is above the most, {self.full_hp} (max_hp, or else 10 + 5 × VIT)"
        if self.mp > self.full_mp:
            yield f"mp: {self.mp} is above the most, {self.full_mp} (3 × MAG)"
        yield from (f"equipped: {problem}" for problem in slot_problems(self.equipped))
        for key, entries in (("effects", self.effects), ("talents", self.talents)):
            names = [folded(entry.name) for entry in entries]
            yield from (f"{key}: {e.name} is listed twice" for i, e in enumerate(entries) if names[i] in names[:i])

    @property
    def state(self) -> str:
        return _STATES[self.condition]

    @property
    def condition(self) -> Condition:
        """At 0 HP a foe is dead, and a hero or a neutral only Wounded."""
        if self.hp:
            return "standing"
        return "dead" if self.dead or self.side == "foes" else "down"

    @property
    def standing(self) -> bool:
        return self.hp > 0

    @property
    def alive(self) -> bool:
        return self.condition != "dead"

    @property
    def asleep(self) -> bool:
        return self.side == "foes" and not self.awake

    @property
    def stunned(self) -> bool:
        return any(effect.stuns for effect in self.effects)

    @property
    def health(self) -> float:
        return min(self.hp / self.full_hp, 1)

    @property
    def full_hp(self) -> int:
        return self.max_hp or bounded(10 + 5 * self.vit)

    @property
    def full_mp(self) -> int:
        return bounded(3 * self.mag)

    @property
    def hands(self) -> tuple[Gear | None, Gear | None]:
        """The main hand and the off hand, in the order of `equipped`. Only a weapon is in the main hand by itself."""
        first, second, *_ = *(gear for gear in self.equipped if gear.in_hand), None, None
        return (first, second) if second or (first and first.weapon) else (None, first)

    def held(self, type_: str) -> Gear | None:
        """The equipped gear of a type: `melee`, `ranged`, `shield`, `spellbook` or `armor`."""
        for gear in self.equipped:
            if gear.type == type_:
                return gear
        return None

    def carried(self, kind: Kind) -> list[Gear]:
        return [gear for gear in self.pack if gear.kind == kind]

    @property
    def coatable(self) -> list[Gear]:
        """The weapons in hand that poison can go on."""
        return [gear for gear in self.equipped if gear.weapon and gear.kind != "wand"]

    def has_mec_for(self, gear: Gear) -> bool:
        """Gear that needs none can be used with less than none."""
        return not gear.mec or self.mec >= gear.mec

    def wait_for(self, power: Power) -> int:
        """The rounds until it can be used again."""
        return dict(self.cooldowns).get(power.name, 0)

    def bonuses(self, stat: Stat) -> Terms:
        sources: tuple[Gear | Talent | Effect, ...] = (*self.equipped, *self.talents, *self.effects)
        return tuple([Term(value, source.name) for source in sources if (value := source.adds(stat))])

    @property
    def low_morale(self) -> Terms:
        """It goes on every roll."""
        return (Term(-(abs(self.morale) // 2), "morale"),) if self.morale <= -2 else ()

    @cached_property
    def melee_attack(self) -> Terms:
        return (Term(self.atk, "ATK"), *self._gear("melee"), *self.bonuses("melee"))

    @cached_property
    def ranged_attack(self) -> Terms:
        weapon = self.held("ranged")
        skill = () if weapon and weapon.kind == "wand" else (Term(self.atk, "ATK"),)
        return (*skill, *self._gear("ranged"), *self.bonuses("ranged"))

    @property
    def armor_terms(self) -> Terms:
        return (Term(self.def_, "DEF"), *self._gear("armor"), *self._gear("shield"), *self.bonuses("armor"))

    @cached_property
    def armor(self) -> int:
        return max(total(self.armor_terms), 0)

    @property
    def recover(self) -> Terms:
        return (Term(1), Term(self.vit, "VIT"), *self.bonuses("recover"))

    @property
    def influx(self) -> Terms:
        return (Term(1), *self._gear("spellbook"), *self.bonuses("influx"))

    @property
    def resilience(self) -> Terms:
        return (Term(1), Term(self.vit, "VIT"), *self.bonuses("resilience"))

    def move_terms(self, *, hurried: bool = False) -> Terms:
        """Of the effects, only the largest buff and the largest debuff count. Get There comes on top."""
        sources: tuple[Gear | Talent, ...] = (*self.equipped, *self.talents)
        lasting = [Term(value, source.name) for source in sources if (value := source.adds("move"))]
        ranked = sorted((Term(effect.move, effect.name) for effect in self.effects), key=lambda term: term.value)
        largest = [term for term in ranked[-1:] if term.value > 0] + [term for term in ranked[:1] if term.value < 0]
        return (Term(self.move), *lasting, *largest, *([Term(2, "Get There")] if hurried else []))

    def speed(self, *, hurried: bool = False) -> int:
        return max(total(self.move_terms(hurried=hurried)), 0)

    def _gear(self, type_: str) -> Terms:
        gear = self.held(type_)
        return (Term(gear.bonus, gear.name),) if gear else ()
