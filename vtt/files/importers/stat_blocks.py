"""One 5e stat block, as 5e-bits/5e-database writes it, made into a freeform creature's table."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated, Generic, TypeVar

from pydantic import AfterValidator, Field, JsonValue

from vtt.board.checked_types import LONGEST_TEXT
from vtt.engine.model.blows import ShownAs, guessed
from vtt.engine.model.schema import Toml
from vtt.files.importers.imported import Foreign, Integer, Words

T = TypeVar("T")
Title = Annotated[str, AfterValidator(lambda text: " ".join(text.split()).rstrip("."))]
_SQUARE = 5
"""In feet."""
_SIZES = {"large": 2, "huge": 3, "gargantuan": 4}
_ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
_MOST_IN_A_ROUTINE = 20
_FEET = r"(\d+)[- ](?:foot|feet|ft)"
_AREAS = (
    ("cone", rf"{_FEET}\.? cone"),
    ("line", rf"{_FEET}[^.]{{0,25}}\bline\b"),
    ("line", rf"\bline\b[^.]{{0,30}}?{_FEET}"),
    ("square", rf"{_FEET}\.? (?:cube|square)"),
    ("circle", rf"{_FEET}\.?[- ]radius"),
    ("circle", rf"{_FEET}\.? (?:sphere|emanation)"),
    ("circle", rf"each creature within {_FEET}"),
)
_RANGES = (r"\branged? (\d+)", r"\breach (\d+)", rf"\bwithin {_FEET}")
_ELEMENTS: dict[str, ShownAs] = {
    "fire": "fire",
    "cold": "frost",
    "lightning": "lightning",
    "thunder": "lightning",
    "acid": "acid",
    "poison": "acid",
    **dict.fromkeys(("force", "necrotic", "psychic", "radiant"), "magic"),
}
_WOUNDS: dict[str, ShownAs] = {"slashing": "slash", "piercing": "stab", "bludgeoning": "bash"}
_LONGEST_ARM = 15
"""In feet. What goes further flies, unless its text calls that a reach."""


class _Named(Foreign):
    name: Title = ""


class _Options(Foreign, Generic[T]):
    options: list[T] = Field(default_factory=list)


class _Choice(Foreign, Generic[T]):
    among: _Options[T] | None = Field(None, alias="from")

    @property
    def options(self) -> list[T]:
        return self.among.options if self.among else []


class _Save(Foreign):
    dc_type: _Named
    dc_value: Integer
    success_type: str = "none"


class _Damage(_Choice["_Damage"]):
    damage_dice: str = ""
    damage_type: _Named | None = None
    dc: _Save | None = None

    @property
    def type(self) -> str:
        return self.options[0].type if self.options else self.damage_type.name.lower() if self.damage_type else ""

    @property
    def dice(self) -> str:
        """Nothing for a part with a save of its own."""
        return "" if self.dc else self.options[0].dice if self.options else self.damage_dice.replace(" ", "")


class _Usage(Foreign):
    type: str = ""
    min_value: Integer | None = None
    times: Integer | None = None

    def __str__(self) -> str:
        return f"recharge {self.min_value}" if self.min_value else f"{self.times or ''} {self.type}".strip()


class _Use(Foreign):
    """A part of a multiattack."""

    action_name: Title = ""
    count: str = "1"
    items: list["_Use"] = Field(default_factory=list)


class _BlockAction(_Named):
    desc: Words = ""
    attack_bonus: Integer | None = None
    dc: _Save | None = None
    damage: list[_Damage] | _Damage = Field(default_factory=list[_Damage])
    usage: _Usage | None = None
    actions: list[_Use] = Field(default_factory=list)
    action_options: _Choice[_Use] | None = None
    options: _Choice["_BlockAction"] | None = None
    """The breaths that it chooses from."""

    @property
    def parts(self) -> list[_Damage]:
        return self.damage if isinstance(self.damage, list) else [self.damage]

    @property
    def dice(self) -> str:
        return "+".join(filter(None, (part.dice for part in self.parts)))

    @property
    def choices(self) -> list[_Use]:
        return self.action_options.options if self.action_options else []

    @property
    def is_attack(self) -> bool:
        return self.attack_bonus is not None or bool(self.dc and self.dice)


class _Armor(Foreign):
    value: Integer


class _Proficiency(Foreign):
    value: Integer
    proficiency: _Named


class StatBlock(Foreign):
    """The parts of a stat block that are played or shown."""

    name: Title
    hit_points: Integer
    armor_class: Annotated[list[_Armor], Field(min_length=1)] | Integer
    size: str = "Medium"
    type: str = ""
    challenge_rating: float | None = None
    speed: dict[str, JsonValue] = Field(default_factory=dict)
    senses: dict[str, JsonValue] = Field(default_factory=dict)
    languages: Words = ""
    strength: Integer = 10
    dexterity: Integer = 10
    constitution: Integer = 10
    intelligence: Integer = 10
    wisdom: Integer = 10
    charisma: Integer = 10
    proficiencies: list[_Proficiency] = Field(default_factory=list)
    damage_vulnerabilities: list[str] = Field(default_factory=list)
    damage_resistances: list[str] = Field(default_factory=list)
    damage_immunities: list[str] = Field(default_factory=list)
    condition_immunities: list[_Named] = Field(default_factory=list)
    special_abilities: list[_BlockAction] = Field(default_factory=list)
    actions: list[_BlockAction] = Field(default_factory=list)
    bonus_actions: list[_BlockAction] = Field(default_factory=list)
    reactions: list[_BlockAction] = Field(default_factory=list)
    legendary_actions: list[_BlockAction] = Field(default_factory=list)

    def table(self) -> Toml:
        """The creature as a library has it."""
        attacks = {name.casefold(): table for action in self.actions for name, table in _attacks(action)}
        names = {key: str(table["name"]) for key, table in attacks.items()}
        multiattack = next(filter(_is_multiattack, self.actions), None)
        modifiers = {ability[:3]: (getattr(self, ability) - 10) // 2 for ability in _ABILITIES}
        saves = {name.lower(): value for name, value in self._trained("Saving Throw:")}
        table: Toml = {
            "name": self.name,
            "side": "foes",
            "max_hp": self.hit_points,
            "ac": self.armor_class[0].value if isinstance(self.armor_class, list) else self.armor_class,
            "size": _SIZES.get(self.size.strip().lower(), 1),
            "speed": max(map(_feet_in, self.speed.values()), default=0),
            "initiative": modifiers["dex"],
            "darkvision": _feet_in(self.senses.get("darkvision")) // _SQUARE,
            "saves": {**modifiers, **saves},
            "rolls": {name: f"1d20{value:+}" for name, value in self._trained("Skill:")},
            "counters": {act.name: act.usage.times for act in self.actions if act.usage and act.usage.times},
            "attacks": [dict(attack) for attack in attacks.values()],
            "routine": [*_routine(multiattack, names)] if multiattack else [],
            "notes": "\n".join(self._notes())[:LONGEST_TEXT],
        }
        return {key: value for key, value in table.items() if value not in ([], {})}

    def unplayed(self) -> list[str]:
        """The kinds of thing in it that are only read."""
        uses = (use for action in self.actions for use in action.actions)
        kinds = {
            "traits": self.special_abilities,
            "spells": any("spellcasting" in each.name.lower() for each in (*self.special_abilities, *self.actions)),
            "resistances or immunities": any(self._defences().values()),
            "actions that are no attack": any(not (_is_multiattack(act) or [*_attacks(act)]) for act in self.actions),
            "a number of attacks that varies": any(not use.count.isdecimal() for use in uses),
            "reactions or bonus actions": self.reactions or self.bonus_actions,
            "legendary actions": self.legendary_actions,
        }
        return [kind for kind, has in kinds.items() if has]

    def _trained(self, prefix: str) -> Iterator[tuple[str, int]]:
        for each in self.proficiencies:
            if each.proficiency.name.startswith(prefix):
                yield each.proficiency.name.removeprefix(prefix).strip(), each.value

    def _defences(self) -> dict[str, list[str]]:
        return {
            "Vulnerable to": self.damage_vulnerabilities,
            "Resists": self.damage_resistances,
            "Immune to": [*self.damage_immunities, *(each.name.lower() for each in self.condition_immunities)],
        }

    def _notes(self) -> Iterator[str]:
        rating = self.challenge_rating
        challenge = "" if rating is None else f", challenge {Fraction(rating).limit_denominator(8)}"
        yield f"{self.size} {self.type}".strip() + f"{challenge}."
        lists = {"Speed:": _listed(self.speed), "Senses:": _listed(self.senses), **self._defences()}
        yield from (f"{label} {', '.join(some).rstrip('.')}." for label, some in lists.items() if some)
        if self.languages:
            yield f"Languages: {self.languages}"
        groups = {
            "": (*self.special_abilities, *self.actions),
            "Bonus action: ": self.bonus_actions,
            "Reaction: ": self.reactions,
            "Legendary: ": self.legendary_actions,
        }
        for label, some in groups.items():
            for each in some:
                yield f"{label}{each.name}{f' ({each.usage})' if each.usage else ''}. {each.desc.strip()}"


def _listed(table: dict[str, JsonValue]) -> list[str]:
    return [f"{key.replace('_', ' ')} {'' if value is True else value}".strip() for key, value in table.items()]


def _feet_in(value: JsonValue) -> int:
    found = re.search(r"\d{1,6}", str(value))
    return int(found[0]) if found else 0


def _is_multiattack(action: _BlockAction) -> bool:
    return bool(action.actions or action.choices)


def _attacks(action: _BlockAction) -> Iterator[tuple[str, Toml]]:
    """The action, or each breath that it offers, if it is an attack roll or a save against damage."""
    for each in filter(lambda each: each.is_attack, action.options.options if action.options else [action]):
        words = action.desc.lower()
        words = words if each is action else words.partition(each.name.lower())[2]
        table: dict[str, JsonValue] = {"name": each.name, "damage": each.dice or "0"}
        reach = _first_number(_RANGES, words)
        if each.attack_bonus is not None:
            table["bonus"] = each.attack_bonus
        elif each.dc:
            half = each.dc.success_type == "half"
            table |= {"save": each.dc.dc_type.name.lower(), "dc": each.dc.dc_value, "half": half}
            if area := _area_in(words):
                table["area"] = {"shape": area[0], "size": area[1]}
                reach = 0 if area[0] in ("cone", "line") else reach
        if reach:
            table["range"] = reach
        if action.usage and action.usage.min_value:
            table["recharge"] = action.usage.min_value
        if shown_as := _shown_as(each, flies=reach > _LONGEST_ARM and "reach" not in words):
            table["shown_as"] = shown_as
        yield each.name, table


def _shown_as(action: _BlockAction, *, flies: bool) -> ShownAs | None:
    """By its first type of damage. Among plain wounds, the name tells a bite from a spear and a bolt from a rock."""
    kind = action.parts[0].type if action.parts else ""
    if kind not in _WOUNDS:
        return _ELEMENTS.get(kind)
    named = guessed(action.name, "missile" if flies else "melee")
    if flies:
        return "arrow" if named == "arrow" and kind == "piercing" else "thrown"
    return named if named in ("bite", "claw") else _WOUNDS[kind]


def _first_number(patterns: tuple[str, ...], words: str) -> int:
    """The number in the first pattern that is found, or 0."""
    return next((int(found[1]) for pattern in patterns if (found := re.search(pattern, words))), 0)


def _area_in(words: str) -> tuple[str, int] | None:
    """The shape and size that are named first, since a second breath may follow."""
    found = [(match.start(), shape, int(match[1])) for shape, pattern in _AREAS if (match := re.search(pattern, words))]
    return min(found)[1:] if found else None


def _routine(multiattack: _BlockAction, names: dict[str, str]) -> list[str]:
    """Its fixed attacks, and then the first of its options that has an attack. A count that is no number is one."""

    def made(use: _Use) -> list[str]:
        key = use.action_name.casefold()
        name = names.get(key) or names.get(key.removesuffix("s")) or names.get(key.removesuffix(" attack"))
        times = min(int(use.count), _MOST_IN_A_ROUTINE) if use.count.isdecimal() else 1
        return [name] * times if name else [each for item in use.items for each in made(item)]

    chosen = next(filter(None, map(made, multiattack.choices)), list[str]())
    return [*(name for use in multiattack.actions for name in made(use)), *chosen][:_MOST_IN_A_ROUTINE]
