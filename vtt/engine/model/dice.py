"""Dice as people write them, and the seeded generator."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from hashlib import blake2b
from operator import add, floordiv, mul, sub
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator

from vtt.board.checked_types import LARGEST, Text, with_hyphens

FATE = 0
"""The `sides` of a Fate die, which shows −1, 0 or 1."""
MOST_DICE, MOST_SIDES, MOST_GROUPS = 100, 1000, 10
_MOST_TOKENS = 200
_DICE = r"([0-9]{0,12})d([0-9]{1,12}|f|%)(?:(!)|\s*(k[hl]?|d[hl])([0-9]{0,3}))?"
_TOKEN = re.compile(rf"{_DICE}|[0-9]{{1,12}}|\S")
_SIGNS = str.maketrans("x×÷", "**/")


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
    """The dice that are kept are the highest, not the lowest."""
    keep: int = 0
    """Only so many of the dice count. With 0 they all do."""

    def __str__(self) -> str:
        return f"{self.count}d{self.sides or 'F'}"

    def total(self, faces: Sequence[int]) -> int:
        return self.sign * sum(sorted(faces, reverse=self.best)[: self.keep or None])


@dataclass(frozen=True)
class Operation:
    """Two parts of a roll, joined by one of `OPERATORS`."""

    operator: str
    left: "Formula"
    right: "Formula"


Formula = int | Group | Operation
OPERATORS = {"+": add, "-": sub, "*": mul, "/": floordiv}


@dataclass(frozen=True)
class Dice:
    """A roll. Most are a plain sum of their `groups` and a `bonus`; any other has a `formula`."""

    groups: tuple[Group, ...]
    bonus: int = 0
    formula: Operation | None = None

    def total(self, sums: Sequence[int]) -> int:
        """What it comes to, without the bonus, given what each group came to."""
        return _value(self.formula, iter(sums)) if self.formula else sum(sums)


def _value(formula: Formula, sums: Iterator[int]) -> int:
    if isinstance(formula, Operation):
        return int(OPERATORS[formula.operator](_value(formula.left, sums), _value(formula.right, sums)))
    return next(sums) if isinstance(formula, Group) else formula


def without_comment(text: str) -> str:
    return text.partition("#")[0].strip()


@lru_cache(maxsize=1024)
def parse(text: str) -> Dice:
    """Reads `3d6+2`, `d%`, `4dF`, `5`, `1d6!`, `4d6kh3`, `4d6dl1`, `(1d6+2)*2` or `8d6/2 # why`. Raises ValueError."""
    tokens = deque(match[0] for match in _TOKEN.finditer(with_hyphens(without_comment(text).lower()).translate(_SIGNS)))
    if len(tokens) > _MOST_TOKENS:
        raise ValueError(f"a roll has from 1 to {MOST_DICE} dice, of at most {MOST_GROUPS} kinds")
    try:
        formula = _read_sum(tokens)
        if tokens:
            raise LookupError
    except LookupError:
        raise ValueError(f"“{text[:60]}” is not a roll of dice such as 3d6+2") from None
    groups = [part for part in _leaves(formula) if isinstance(part, Group)]
    if len(groups) > MOST_GROUPS or sum(g.count for g in groups) > MOST_DICE or any(not g.count for g in groups):
        raise ValueError(f"a roll has from 1 to {MOST_DICE} dice, of at most {MOST_GROUPS} kinds")
    terms = [*_summands(formula, 1)]
    if isinstance(formula, Operation) and any(isinstance(term, Operation) for term in terms):
        if _largest(formula) > LARGEST:
            raise ValueError(f"a roll comes to at most {LARGEST:,}")
        return Dice(tuple(groups), formula=formula)
    if abs(bonus := sum(term for term in terms if isinstance(term, int))) > LARGEST:
        raise ValueError(f"a roll adds at most {LARGEST:,}")
    return Dice(tuple(term for term in terms if isinstance(term, Group)), bonus)


def _read_sum(tokens: deque[str]) -> Formula:
    """Raises LookupError for what is not dice at all."""
    formula = _read_product(tokens)
    while tokens and tokens[0] in ("+", "-"):
        formula = _joined(tokens.popleft(), formula, _read_product(tokens))
    return formula


def _read_product(tokens: deque[str]) -> Formula:
    formula = _read_factor(tokens)
    while tokens and tokens[0] in ("*", "/"):
        formula = _joined(tokens.popleft(), formula, _read_factor(tokens))
    return formula


def _read_factor(tokens: deque[str]) -> Formula:
    token = tokens.popleft()
    if token in ("+", "-"):
        return _joined(token, 0, _read_factor(tokens))
    if token == "(":
        formula = _read_sum(tokens)
        if tokens.popleft() == ")":
            return formula
    elif token.isascii() and token.isdigit():
        return int(token)
    elif match := re.fullmatch(_DICE, token):
        return _read_group(*match.groups(""))
    raise LookupError


def _read_group(count: str, sides: str, explodes: str, how: str, some: str) -> Group:
    """`how` keeps or drops `some` of the highest or lowest dice."""
    if sides.isdigit() and not 1 <= int(sides) <= MOST_SIDES:
        raise ValueError(f"a die has from 1 to {MOST_SIDES} sides, not {sides}")
    group = Group(int(count or 1), {"f": FATE, "%": 100}[sides] if sides in "f%" else int(sides), 1, bool(explodes))
    if group.explodes and group.sides < 2:
        raise ValueError("only a die with two sides or more can explode, and no Fate die")
    if not (how and group.count):
        return group
    kept = int(some or 1) if how.startswith("k") else group.count - int(some or 1)
    if not 1 <= kept <= group.count:
        raise ValueError(f"{group} can keep from 1 to {group.count} of its dice, not {max(kept, 0)}")
    return replace(group, keep=kept, best=how not in ("kl", "dh"))


def _joined(operator: str, left: Formula, right: Formula) -> Formula:
    if operator == "/" and not (isinstance(right, int) and right):
        raise ValueError("a roll is divided only by a number, and not by 0")
    operation = Operation(operator, left, right)
    return _value(operation, iter(())) if isinstance(left, int) and isinstance(right, int) else operation


def _leaves(formula: Formula) -> list[Formula]:
    return [*_leaves(formula.left), *_leaves(formula.right)] if isinstance(formula, Operation) else [formula]


def _summands(formula: Formula, sign: int) -> Iterator[Formula]:
    """The parts that are added up, each with its sign. A product or a quotient stays whole."""
    if isinstance(formula, Operation) and formula.operator in "+-":
        yield from _summands(formula.left, sign)
        yield from _summands(formula.right, sign if formula.operator == "+" else -sign)
    elif isinstance(formula, Group):
        yield replace(formula, sign=sign)
    else:
        yield formula * sign if isinstance(formula, int) else formula


def _largest(formula: Formula) -> int:
    """How far from 0 it can get, explosions aside."""
    if not isinstance(formula, Operation):
        return formula.count * (formula.sides or 1) if isinstance(formula, Group) else abs(formula)
    left, right = _largest(formula.left), _largest(formula.right)
    return {"*": left * right, "/": left}.get(formula.operator, left + right)


def doubled(text: str) -> str:
    """The roll with each of its dice rolled twice, as for a critical hit. It may pass the limit on dice."""

    def twice(group: re.Match[str]) -> str:
        return f"({group[0]}+{group[0]})" if group[4] else f"{2 * int(group[1] or 1)}d{group[2]}{group[3] or ''}"

    return re.sub(_DICE, twice, without_comment(text).lower())


def _readable(text: str) -> str:
    parse(text)
    return text


DiceText = Annotated[
    Text, BeforeValidator(lambda value: str(value) if type(value) is int else value), AfterValidator(_readable)
]
"""A key of a sheet or item that holds dice. A plain number may go without quotes."""
