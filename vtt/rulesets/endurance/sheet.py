"""A creature's sheet, and the abilities and effects on it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Annotated, ClassVar, Literal, Self, get_args

from pydantic import Field

from vtt.board.checked_types import Count, Flag, Name, Positive, Whole, folded
from vtt.board.squares import Square
from vtt.engine.model.blows import ShownAs
from vtt.engine.model.dice import DiceText
from vtt.engine.model.events import Term, Terms, plus
from vtt.engine.model.schema import Entry, Table
from vtt.engine.model.traits import WorldCreature
from vtt.engine.model.view import Condition
from vtt.engine.orders.words import namesakes
from vtt.engine.referees.referee import Throw

Skill = Literal["prowess", "precision", "reflexes", "awareness", "discretion"]
Trigger = Literal["attacked", "hurt", "ally attacked", "ally hurt", "approached", "spell cast"]
SKILLS: tuple[Skill, ...] = get_args(Skill)
BASE_SPEED = 5
_SYNONYMS = {"hit": "hurt", "damaged": "hurt", "ally hit": "ally hurt", "ally damaged": "ally hurt"}
_CONDITIONS: dict[str, Condition] = {"unconscious": "down", "dead": "dead"}


@dataclass(frozen=True, kw_only=True)
class Ability(Entry):
    """A skill ability or spell: an action, an attack, a reaction or a ritual."""

    defined_by: ClassVar[tuple[str, ...]] = ("speed",)

    speed: Literal["action", "attack", "reaction", "ritual"]
    """How long it takes. Only an attack can deal damage."""
    spell: Flag = False
    """Casting it is heard."""
    range: Count = 1
    """In metres. At 0 it is for the user alone."""
    damage: DiceText | None = None
    """What a hit deals; 1 if left out."""
    heal: DiceText | None = None
    """The Endurance that it restores."""
    area: Annotated[int, Field(strict=True, ge=0, le=100)] = 0
    """It affects everyone within this many metres of the square aimed at."""
    concentration: Flag = False
    """It lasts while the user concentrates, and not just until the user's next turn."""
    trigger: Name | None = None
    """For a reaction: attacked, hurt, ally attacked, ally hurt, approached, spell cast, or words for the GM."""
    skill: Skill | None = None
    """The skill that `bonus` changes."""
    bonus: Whole = 0
    """Added to the target's `skill` while it lasts."""
    inflicts: Literal["blind", "deaf"] | None = None
    """What the target is while it lasts."""
    resist: Skill | None = None
    """The skill that an unwilling target rolls against the user's Precision."""
    shown_as: ShownAs | None = None
    """How it looks and sounds on the map. Without it, vtt goes by its name."""

    @property
    def harmful(self) -> bool:
        return self.speed == "attack" or self.bonus < 0 or self.inflicts is not None

    @property
    def lasts(self) -> bool:
        return bool(self.bonus or self.inflicts)

    @property
    def cue(self) -> str | None:
        """The trigger of a reaction, if it is one that the rules can tell."""
        cue = folded(self.trigger or "").removeprefix("when ")
        cue = _SYNONYMS.get(cue, cue)
        return cue if self.speed == "reaction" and cue in get_args(Trigger) else None

    @property
    def contest(self) -> tuple[Skill, Skill] | None:
        """The skills that the user and an unwilling target roll."""
        if self.speed == "attack":
            return ("prowess", "prowess") if self.range <= 1 else ("precision", "reflexes")
        return ("precision", self.resist) if self.resist else None

    @property
    def summary(self) -> str:
        parts = (
            f"{self.speed.capitalize()}{' spell' if self.spell else ''}",
            self.trigger and f"trigger: {self.trigger}",
            self._workings,
        )
        return ", ".join(part for part in parts if part)

    @property
    def effect(self) -> str:
        """What it does, for one who must decide whether to use it."""
        return self._workings or self.description.rstrip(".") or "the GM says what comes of it"

    @property
    def _workings(self) -> str:
        parts = (
            self.range > 1 and f"{self.range} m",
            self.area and f"{self.area} m radius",
            self.speed == "attack" and f"{self.damage or 1} damage",
            self.heal and f"heals {self.heal}",
            self.skill and f"{plus(self.bonus)} {self.skill.capitalize()}",
            self.inflicts and ("blinds" if self.inflicts == "blind" else "deafens"),
            self.contest and " against ".join(skill.capitalize() for skill in self.contest),
            self.concentration and "concentration",
        )
        return ", ".join(str(part) for part in parts if part)

    def problems(self) -> Iterator[str]:
        if self.damage is not None and self.speed != "attack":
            yield f"damage: only an attack can deal damage, and this ability's speed is {self.speed}"
        if self.trigger and self.speed != "reaction":
            yield "trigger: only a reaction has one"
        if bool(self.bonus) != bool(self.skill):
            yield "skill and bonus: each needs the other"


STRIKE = Ability(name="Attack", speed="attack")
"""The plain melee attack that everyone has."""


@dataclass(frozen=True, kw_only=True)
class Effect(Table):
    """What an ability has left on a creature."""

    name: Name
    source: Name | None = None
    """Who keeps it up. Without one it lasts until the GM removes it."""
    held: Flag = False
    """By concentration."""
    skill: Skill | None = None
    bonus: Whole = 0
    inflicts: Literal["blind", "deaf"] | None = None


@dataclass(frozen=True, kw_only=True)
class Sheet(WorldCreature):
    """A creature's five skills, its Endurance, its abilities and whom it is aware of."""

    prowess: Whole = 1
    """Attack and defence at range 1. Speed is 5 + Prowess metres."""
    precision: Whole = 1
    """Attacks at longer range."""
    reflexes: Whole = 1
    """Defence against attacks at longer range."""
    awareness: Whole = 1
    """Initiative, and keeping track of those who hide."""
    discretion: Whole = 1
    """Hiding."""
    endurance: Positive = 3
    """Damage lowers it to no less than 1. Damage taken at 1 makes the creature helpless."""
    max_endurance: Positive = 1
    """Healing stops here. Unless it is given, it is `endurance`, and for a party member at least 3."""
    blind: Flag = False
    """It becomes aware of others by sound alone."""
    deaf: Flag = False
    """It hears nothing, and forgets those it cannot see."""
    abilities: tuple[Ability, ...] = ()
    """Skill abilities and spells."""
    status: Annotated[Literal["ok", "helpless", "unconscious", "dead"], Field(alias="state")] = "ok"
    """The helpless are still in the fight."""
    aware: tuple[Name, ...] = ()
    """The enemies that it is aware of."""
    hiding: Flag = False
    """It is trying to go unnoticed, and so contests subtle sounds."""
    lead: Square | None = None
    """Where it lost track of an enemy. The built-in opponent goes to look."""
    concentrating: Name | None = None
    """The ability that it is concentrating on."""
    effects: tuple[Effect, ...] = ()
    """What abilities have left on it."""

    @property
    def state(self) -> str:
        return self.status

    @property
    def condition(self) -> Condition:
        return _CONDITIONS.get(self.status, "standing")

    @property
    def health(self) -> float:
        return self.endurance / max(self.max_endurance, self.endurance) if self.able else 0

    @property
    def able(self) -> bool:
        """It can act, react, resist and concentrate."""
        return self.status == "ok"

    @property
    def sighted(self) -> bool:
        return not self.blind and not (self.effects and any(effect.inflicts == "blind" for effect in self.effects))

    @property
    def hearing(self) -> bool:
        return not self.deaf and not (self.effects and any(effect.inflicts == "deaf" for effect in self.effects))

    @property
    def speed(self) -> int:
        return max(BASE_SPEED + self.level("prowess"), 0)

    def level(self, skill: Skill) -> int:
        base: int = getattr(self, skill)
        return base + sum(effect.bonus for effect in self.effects if effect.skill == skill)

    def terms(self, skill: Skill) -> Terms:
        defends = self.name if skill in ("prowess", "reflexes") else None
        changes = (Term(effect.bonus, effect.name, defends) for effect in self.effects if effect.skill == skill)
        return (Term(getattr(self, skill), skill.capitalize(), defends), *changes)

    def throw(self, skill: Skill, why: str, *, secret: bool = False) -> Throw:
        return Throw(self, why, "2d6", self.terms(skill), secret)

    def completed(self, given: frozenset[str]) -> Self:
        most = self.max_endurance if "max_endurance" in given else self.default_max_hp(self.endurance, 3)
        return replace(self, max_endurance=max(most, self.endurance))

    def problems(self) -> Iterator[str]:
        return namesakes("abilities", self.abilities)
