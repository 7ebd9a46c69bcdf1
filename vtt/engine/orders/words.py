"""Reads an order from left to right. Letter case and spacing never matter."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import groupby, pairwise
from typing import Protocol, TypeVar

from vtt.board.checked_types import LARGEST, folded, with_hyphens
from vtt.board.paths import Path
from vtt.board.squares import COMPASS, MAX_SIDE, Square, offset
from vtt.engine.orders.refusal import Refusal, listed, suggestion
from vtt.engine.text.phrases import sentence


class Named(Protocol):
    @property
    def name(self) -> str: ...


T = TypeVar("T")
S = TypeVar("S", bound=str)
N = TypeVar("N", bound=Named)

GM = "GM"
LONGEST_ORDER = 20_000
LONGEST_PATH = 4 * MAX_SIDE
_TOKEN = re.compile(r"\w+|\S")
_SURROGATE = re.compile(r"[\ud800-\udfff]")
_QUOTES = frozenset('"“”„')
_LEG = re.compile(r"([a-z]+)([0-9]{0,9})")
_POINTS = {"north": "N", "east": "E", "south": "S", "west": "W", "up": "N", "right": "E", "down": "S", "left": "W"}
_POINTS |= {"northeast": "NE", "southeast": "SE", "southwest": "SW", "northwest": "NW"}
_WAYS = {**{k.lower(): way for k, way in COMPASS.items()}, **{word: COMPASS[k] for word, k in _POINTS.items()}}


@dataclass(frozen=True)
class Order:
    actor: str | None
    """A creature's name, `GM`, or None for the orders of the whole table, such as `end`."""
    text: str

    def __str__(self) -> str:
        return self.text if self.actor is None else f"{self.actor}: {self.text}"


@lru_cache(maxsize=8192)
def key_of(name: str) -> tuple[str, ...]:
    """Two names with the same key cannot be told apart in an order."""
    return tuple(folded(token) for token in _TOKEN.findall(unicodedata.normalize("NFC", name).replace("’", "'")))


def namesakes(key: str, things: Sequence[Named]) -> Iterator[str]:
    """The problem with a sheet's list, if an order could not tell two of its entries apart."""
    if len({key_of(thing.name) for thing in things}) < len(things):
        yield f"{key}: two have the same name"


def spelled(name: str) -> str:
    """A name as an order writes it: in quotes, since with the words after it even a plain one may spell another."""
    return f'"{name}"'


def spelled_path(path: Path) -> str:
    """`N3,W1,S2`"""
    points = {way: point for point, way in COMPASS.items()}
    steps = (offset(a, b) for a, b in pairwise(path))
    return ",".join(f"{points[way]}{len([*run])}" for way, run in groupby(steps))


class Words:
    """A cursor. The `maybe` methods move on only if they match; the others refuse when they do not."""

    position: int
    """Set it back to read the same words again."""

    def __init__(self, text: str) -> None:
        if len(text) > LONGEST_ORDER:
            raise Refusal(f"An order has at most {LONGEST_ORDER:,} characters.")
        if _SURROGATE.search(text):
            raise Refusal("The order has a character that is not Unicode text.")
        self._text = unicodedata.normalize("NFC", text)
        self._tokens = key_of(self._text)
        self.position = 0
        self.subject: str | Square | None = None
        """What `it` stands for: the creature or square that a condition has asked about."""
        self.enemies: Callable[[], Sequence[str]] = tuple
        """The names that `the closest enemy` and the like choose from, closest first."""
        self.aliases: Mapping[str, str] = {}
        """Other names that are taken wherever a creature's real one would be, each with that real name."""

    def __bool__(self) -> bool:
        """Whether there is more than a closing full stop to read."""
        return bool(self._token(1)) or self._token(0) not in ("", ".")

    def clause(self, text: str) -> "Words":
        """A part of this order, in which `it` means the same."""
        words = Words(text)
        words.subject, words.aliases = self.subject, self.aliases
        return words

    @property
    def ahead(self) -> str:
        """The words not yet read, as typed."""
        return self.between(self.position)

    def mentions(self, *some: str) -> bool:
        """Whether any of these single words is still to be read."""
        return not set(some).isdisjoint(self._tokens[self.position :])

    def maybe(self, *phrases: str) -> bool:
        """Whether one of the phrases comes next."""
        near = self._tokens[self.position : self.position + 2]  # The first may be a quote.
        for phrase in phrases:
            key = key_of(phrase)
            if (not key or key[0] in near) and (end := self._end_of(phrase)) is not None:
                self.position = end
                return True
        return False

    def expect(self, *phrases: str) -> None:
        if not self.maybe(*phrases):
            raise self._missing(f"“{phrases[0]}”")

    def maybe_among(self, options: Mapping[str, T]) -> T | None:
        """The option with the longest name that comes next, in quotes or not, and after a `the` or not."""
        start = self.position
        if also := {alias: options[real] for alias, real in self.aliases.items() if real in options}:
            options = {**options, **also}
        name = self._longest(options)
        if name is None and self._token(0) == "the":
            self.position += 1
            name = self._longest(options)
        if name is None:
            self.position = start
            return None
        return options[name]

    def _longest(self, options: Iterable[str]) -> str | None:
        names, lengths = _indexed(tuple(options))
        best, furthest = None, -1
        # Of “Ace” in quotes and a name that has those quotes in it, the first is what `spelled` means.
        for start in (self.position + 1, self.position) if self._token(0) in _QUOTES else (self.position,):
            for length in lengths:
                name = names.get(self._tokens[start : start + length])
                if name is not None and (end := self._end_of(name)) is not None and end > furthest:
                    best, furthest = name, end
        if best is not None:
            self.position = furthest
        return best

    def among(self, options: Mapping[str, T], what: str) -> T:
        """`what` completes “… is not”: `an order`, `in Ann's pack`."""
        found = self.maybe_among(options)
        if found is None:
            raise self.unknown(options, what)
        return found

    def one_of(self, names: Iterable[S], what: str) -> S:
        return self.among({name: name for name in names}, what)

    def maybe_named(self, things: Iterable[N]) -> N | None:
        return self.maybe_among(by_name(things))

    def named(self, things: Iterable[N], what: str) -> N:
        """Of several things with one name, the first."""
        return self.among(by_name(things), what)

    def unknown(self, names: Iterable[str], what: str) -> Refusal:
        """The refusal for words that are none of the names, with a suggestion if one is close."""
        names = [*names]
        choice = f" Choose {listed(names)}." if 0 < len(names) <= 8 else ""
        if not self:
            return Refusal(f"The order stops short: it needs something that is {what}.{choice}")
        for length in range(min(len(self._tokens) - self.position, 3), 0, -1):
            typed = self.between(self.position, self.position + length)
            if hint := suggestion(typed, [name for name in names if len(key_of(name)) >= length]):
                return Refusal(f"“{typed}” is not {what}.{hint}")
        hint = suggestion(self.ahead, names)
        return Refusal(f"“{self.ahead[:60]}” is not {what}.{hint or choice}")

    def maybe_number(self) -> int | None:
        sign = self._token(0) if with_hyphens(self._token(0)) in ("+", "-") else ""
        digits = self._token(len(sign))
        if not (digits.isascii() and digits.isdigit()):
            return None
        if len(digits) > 9 or int(digits) > LARGEST:
            raise Refusal(f"A number is at most {LARGEST:,}.")
        self.position += len(sign) + 1
        return int(digits) if sign in ("", "+") else -int(digits)

    def number(self, what: str = "a number", least: int = -LARGEST, most: int = LARGEST) -> int:
        number = self.maybe_number()
        if number is None:
            raise self._missing(what)
        if not least <= number <= most:
            raise Refusal(sentence(f"{what} must be from {least} to {most:,}, not {number}"))
        return number

    def maybe_square(self) -> Square | None:
        """`4,7`"""
        start = self.position
        if (x := self.maybe_number()) is not None and self.maybe(",") and (y := self.maybe_number()) is not None:
            return x, y
        self.position = start
        return None

    def square(self) -> Square:
        square = self.maybe_square()
        if square is None:
            raise self._missing("a square such as 4,7")
        return square

    def maybe_steps(self) -> list[Square]:
        """`N3,W1`, `north 3, west 1 and south 2` or `east`, as one offset for each square stepped."""
        steps = self._leg()
        while steps:
            start = self.position
            self.maybe(", and", ", then", ",", "and", "then")
            if not (leg := self._leg()):
                self.position = start
                break
            steps += leg
            if len(steps) > LONGEST_PATH:
                raise Refusal(f"A path has at most {LONGEST_PATH:,} steps.")
        return steps

    def maybe_way(self) -> Square | None:
        """`south`, as the offset of one step."""
        return self.maybe_among(_WAYS)

    def text(self, what: str) -> str:
        """Words in quotes, or else all that is left, as typed."""
        if self._token(0) in _QUOTES:
            closing = [i for i in range(self.position + 1, len(self._tokens)) if self._tokens[i] in _QUOTES]
            if closing and (text := self.between(self.position + 1, closing[-1])):
                self.position = closing[-1] + 1
                return text
        return self.rest(what)

    def rest(self, what: str) -> str:
        """All that is left, as typed. Refuses if nothing is."""
        if not self.ahead:
            raise self._missing(what)
        text = self.ahead
        self.position = len(self._tokens)
        return text

    def until(self, *phrases: str) -> str:
        """What stands before the first of these phrases outside quotes, or before the end."""
        start = self.position
        quoted = False
        keys = [*map(key_of, phrases)]
        while self._token(0) and (quoted or not any(map(self._comes, keys))):
            quoted ^= self._token(0) in _QUOTES
            self.position += 1
        return self.between(start, self.position)

    def between(self, start: int, end: int | None = None) -> str:
        """The words from one position to another, or to the end, as typed."""
        spans = self._spans[start:end]
        return self._text[spans[0][0] : spans[-1][1]] if spans else ""

    @cached_property
    def _spans(self) -> list[tuple[int, int]]:
        return [match.span() for match in _TOKEN.finditer(self._text)]

    def done(self) -> None:
        self.maybe(".")
        if self._token(0):
            raise Refusal(f"“{self.ahead[:60]}” at the end of the order is not understood.")

    def _leg(self) -> list[Square]:
        match = _LEG.fullmatch(self._token(0))
        if not match or match[1] not in _WAYS:
            return []
        self.position += 1
        count = int(match[2]) if match[2] else self.maybe_number()
        if count is not None and not 1 <= count <= MAX_SIDE:
            raise Refusal(f"A distance is from 1 to {MAX_SIDE} squares, not {count}.")
        return [_WAYS[match[1]]] * (count or 1)

    def _token(self, skip: int) -> str:
        return self._tokens[self.position + skip] if self.position + skip < len(self._tokens) else ""

    def _comes(self, key: tuple[str, ...]) -> bool:
        return self._tokens[self.position : self.position + len(key)] == key

    def _end_of(self, phrase: str) -> int | None:
        key = key_of(phrase)
        start, tokens = self.position, self._tokens
        end = start + len(key)
        if tokens[start + 1 : end + 1] == key and self._token(0) in _QUOTES and self._token(len(key) + 1) in _QUOTES:
            return end + 2
        return end if tokens[start:end] == key else None

    def _missing(self, what: str) -> Refusal:
        return Refusal(f"Expected {what}, not “{self.ahead[:60]}”." if self else f"The order needs {what}.")


@lru_cache(maxsize=256)
def _indexed(names: tuple[str, ...]) -> tuple[dict[tuple[str, ...], str], set[int]]:
    """The first name with each key, and the lengths of the keys."""
    by_key = {key_of(name): name for name in reversed(names)}
    return by_key, {*map(len, by_key)}


def by_name(things: Iterable[N]) -> dict[str, N]:
    """Of several with one name the first, which is the one that an order would mean."""
    found: dict[str, N] = {}
    for thing in things:
        found.setdefault(thing.name, thing)
    return found
