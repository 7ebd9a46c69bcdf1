"""Dice as people write them, what they can show, and the seeded generator."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from hashlib import blake2b
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator

from vtt.board.values import LARGEST, Text, with_hyphens

FATE = 0
"""The `sides` of a Fate die, which shows −1, 0 or 1."""
MOST_DICE, MOST_SIDES, MOST_GROUPS = 100, 1000, 10
_WIDEST_ODDS = 1500
_PART = re.compile(r"([+-])(?:([0-9]{0,12})d([0-9]{1,12}|f|%)(!|kh1?)?|([0-9]{1,12}))")

Chances = Mapping[int, float]


def faces_of(sides: int) -> range:
    return range(-1, 2) if sides == FATE else range(1, sides + 1)


def drawn(seed: int, stream: int, draw: int, sides: int) -> int:
    """The face that a game's seed gives for one draw. A hash keeps it the same in every version of Python."""
    faces = faces_of(sides)
    return faces[int.from_bytes(blake2b(f"{seed} {stream} {draw}".encode(), digest_size=8).digest()) % len(faces)]


@dataclass(frozen=True)
class Group:
    """Dice of one kind, thrown together."""

    count: int
    sides: int
    sign: int = 1
    explodes: bool = False
    """Each die that shows its highest face adds another."""
    best: bool = False
    """Only the highest die counts."""

    def __str__(self) -> str:
        return f"{self.count}d{self.sides or 'F'}"

    def total(self, faces: Sequence[int]) -> int:
        return self.sign * (max(faces) if self.best else sum(faces))

    def chances(self) -> Chances:
        faces = faces_of(self.sides)
        n = len(faces)
        if self.best:
            return {self.sign * f: ((i + 1) / n) ** self.count - (i / n) ** self.count for i, f in enumerate(faces)}
        die = {self.sign * face: 1 / n for face in faces}
        if self.explodes:
            depths = [depth for depth in range(50) if n**-depth > 1e-13]
            die = {self.sign * (depth * n + face): n ** -(depth + 1) for depth in depths for face in faces[:-1]}
        chances: Chances = {0: 1.0}
        for _ in range(self.count):
            chances = added(chances, die)
        return chances


@dataclass(frozen=True)
class Dice:
    groups: tuple[Group, ...]
    bonus: int = 0


@lru_cache(maxsize=1024)
def parse(text: str) -> Dice:
    """Reads `3d6+2`, `d%`, `4dF`, `5`, `1d6!` (exploding) or `3d10kh` (keep the highest). Raises ValueError."""
    packed = re.sub(r"\s*([-+])\s*", r"\1", with_hyphens(text.strip().lower()))
    packed = packed if packed.startswith(("+", "-")) else f"+{packed}"
    if _PART.sub("", packed):
        raise ValueError(f"“{text[:60]}” is not a roll of dice such as 3d6+2")
    groups = []
    bonus = 0
    for sign, count, sides, extra, number in _PART.findall(packed):
        if number:
            bonus += int(sign + number)
            continue
        if sides.isdigit() and not 1 <= int(sides) <= MOST_SIDES:
            raise ValueError(f"a die has from 1 to {MOST_SIDES} sides, not {sides}")
        size = {"f": FATE, "%": 100}[sides] if sides in "f%" else int(sides)
        groups.append(Group(int(count or 1), size, int(f"{sign}1"), extra == "!", extra.startswith("kh")))
        if groups[-1].explodes and size < 2:
            raise ValueError("only a die with two sides or more can explode, and no Fate die")
    if len(groups) > MOST_GROUPS or sum(g.count for g in groups) > MOST_DICE or any(not g.count for g in groups):
        raise ValueError(f"a roll has from 1 to {MOST_DICE} dice, of at most {MOST_GROUPS} kinds")
    if abs(bonus) > LARGEST:
        raise ValueError(f"a roll adds at most {LARGEST:,}")
    return Dice(tuple(groups), bonus)


@lru_cache(maxsize=256)
def chances_of(text: str) -> Chances:
    """The chance of each total. Raises ValueError if there are too many to list at once."""
    dice = parse(text)
    if sum(group.count * group.sides * (10 if group.explodes else 1) for group in dice.groups) > _WIDEST_ODDS:
        raise ValueError(f"{text} has too many outcomes for exact odds")
    chances: Chances = {dice.bonus: 1.0}
    for group in dice.groups:
        chances = added(chances, group.chances())
    return chances


@lru_cache(maxsize=256)
def margins_of(first: str, second: str) -> Chances:
    """The chance of each lead of the first roll over the second."""
    return added(chances_of(first), {-total: chance for total, chance in chances_of(second).items()})


@lru_cache(maxsize=256)
def average(text: str) -> float:
    dice = parse(text)
    singles = [(g, 1) if g.best else (Group(1, g.sides, g.sign, g.explodes), g.count) for g in dice.groups]
    return dice.bonus + sum(n * total * p for group, n in singles for total, p in group.chances().items())


def added(first: Chances, second: Chances) -> Chances:
    sums: defaultdict[int, float] = defaultdict(float)
    for a, p in first.items():
        for b, q in second.items():
            sums[a + b] += p * q
    return dict(sorted(sums.items()))


def _readable(text: str) -> str:
    parse(text)
    return text


DiceText = Annotated[
    Text, BeforeValidator(lambda value: str(value) if type(value) is int else value), AfterValidator(_readable)
]
"""A key of a sheet or item that holds dice. A plain number may go without quotes."""
