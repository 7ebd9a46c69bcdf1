"""What happened, for the log and the animations. Saves hold these, so a field's meaning never changes."""

import re
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from vtt.board.squares import Square, written
from vtt.engine.model.blows import How, ShownAs, guessed
from vtt.engine.model.dice import FATE
from vtt.engine.model.view import Tone


@dataclass(frozen=True)
class Term:
    """One number in a sum: `Term(3, "ATK")`."""

    value: int
    label: str = ""
    defends: str | None = None
    """The creature whose defence it is. The players do not get the term while the foes' numbers are hidden."""


Terms = tuple[Term, ...]


def total(terms: Terms) -> int:
    return sum([term.value for term in terms])


def negated(terms: Terms) -> Terms:
    return tuple(Term(-term.value, term.label, term.defends) for term in terms)


def plus(number: int) -> str:
    """`+3`, `+0`, `−2`"""
    return f"{number:+}".replace("-", "−")


def signed(number: int) -> str:
    """`3`, `−2`"""
    return str(number).replace("-", "−")


def sum_of(terms: Terms, *, rolled: bool = False) -> str:
    """`7 + 3 ATK − 2 cover = 8`. Terms that are 0 are left out, but for the first if that is what was `rolled`."""
    shown = [term for index, term in enumerate(terms) if term.value or (rolled and not index)] or [*terms[:1]]
    parts = [f"{'−' if term.value < 0 else '+'} {abs(term.value)} {term.label}".rstrip() for term in shown]
    text = " ".join(parts).removeprefix("+ ")
    text = f"−{text[2:]}" if text.startswith("− ") else text
    return f"{text} = {signed(total(terms))}" if len(shown) > 1 else text


@dataclass(frozen=True, kw_only=True)
class Walked:
    kind: Literal["walked"] = "walked"
    who: str
    path: tuple[Square, ...]
    """For the players, only the squares that they saw."""
    verb: str = "moves"

    @property
    def text(self) -> str:
        return f"{self.who} {self.verb} to {written(self.path[-1])}."


@dataclass(frozen=True, kw_only=True)
class Struck:
    """A blow, shot or spell is on its way."""

    kind: Literal["struck"] = "struck"
    who: str | None
    """None if the players cannot tell."""
    origin: Square | None
    target: str | None
    at: Square
    how: How = "melee"
    verb: str = "attacks"
    weapon: str = ""
    shown_as: ShownAs | None = None
    area: tuple[Square, ...] = ()
    """The squares that it fills. For the players, only those that they see.

    It spreads from the attacker if `how` is melee, as a cone does, and otherwise from `at`.
    """

    @property
    def means(self) -> str:
        """The weapon, or else the item or spell that the verb names, as in “uses Fire Flask at”."""
        named = re.fullmatch(r"(?:uses|casts) (.+) (?:at|on)", self.verb)
        return self.weapon or (named[1] if named else "")

    @property
    def look(self) -> ShownAs | None:
        """None if the players cannot tell where it comes from, and so cannot tell what it is."""
        how = "magic" if self.area and self.how == "melee" and self.at != self.origin else self.how
        return (self.shown_as or guessed(self.weapon or self.verb, how)) if self.origin else None

    @property
    def text(self) -> str:
        if self.area and self.at == self.origin and not (self.target or self.weapon):
            return f"{self.who} {self.verb.removesuffix(' at')}."
        means = f" with {self.weapon}" if self.weapon else ""
        return f"{self.who or 'Something'} {self.verb} {self.target or written(self.at)}{means}."


@dataclass(frozen=True, kw_only=True)
class Rolled:
    """Dice have been rolled."""

    kind: Literal["rolled"] = "rolled"
    who: str | None
    why: str
    """Completes “Ann rolls”: `to attack`, `for initiative`."""
    dice: tuple[tuple[int, int], ...]
    """The sides and the face of each die."""
    terms: Terms
    """What the dice came to, then what is added."""
    partial: bool = False
    """Some terms are hidden from the players."""

    @property
    def total(self) -> str:
        return (
            f"{signed(sum(term.value for term in self.terms))} + ?" if self.partial else sum_of(self.terms, rolled=True)
        )

    @property
    def text(self) -> str:
        faces = ", ".join(f"{face:+}" if sides == FATE and face else str(face) for sides, face in self.dice)
        shown = f" ({faces.replace('-', '−')})" if len(self.dice) > 1 else ""
        return f"{self.who or 'The GM'} rolls {self.why}{shown}: {self.total}."


@dataclass(frozen=True, kw_only=True)
class Hurt:
    """A creature takes damage."""

    kind: Literal["hurt"] = "hurt"
    who: str
    at: Square
    amount: int | None
    """Not limited by what the creature had left. None, like `health`, if it is hidden from the players."""
    health: float | None
    terms: Terms = ()
    remark: str = ""
    """Why the amount is not the sum, or where it came from: `capped`, `from Toxin`."""

    @property
    def text(self) -> str:
        if self.amount is None:
            return f"{self.who} is hit."
        worked = sum_of(self.terms) if sum(bool(term.value) for term in self.terms) > 1 else ""
        why = ", ".join(filter(None, (worked, self.remark)))
        return f"{self.who} takes {self.amount} damage{f' ({why})' if why else ''}."


@dataclass(frozen=True, kw_only=True)
class Healed:
    kind: Literal["healed"] = "healed"
    who: str
    at: Square
    amount: int | None
    health: float | None
    what: str = "HP"

    @property
    def text(self) -> str:
        return f"{self.who} regains {'some' if self.amount is None else self.amount} {self.what}."


@dataclass(frozen=True, kw_only=True)
class Fell:
    kind: Literal["fell"] = "fell"
    who: str
    at: Square
    state: str

    @property
    def text(self) -> str:
        return f"{self.who} is {self.state}."


@dataclass(frozen=True, kw_only=True)
class Noted:
    """A line of the log. A `flash` is a word that also floats up from the square `at`: `Miss`."""

    kind: Literal["noted"] = "noted"
    text: str
    at: Square | None = None
    flash: str = ""
    tone: Tone = "plain"
    missed: bool = False
    """It says that the last blow has come to nothing."""


@dataclass(frozen=True, kw_only=True)
class Announced:
    """For the whole table: a banner across the map, or with `lasting` a card that stays until it is put away."""

    kind: Literal["announced"] = "announced"
    text: str
    tone: Tone = "plain"
    lasting: bool = False


Event = Annotated[Walked | Struck | Rolled | Hurt | Healed | Fell | Noted | Announced, Field(discriminator="kind")]


@dataclass(frozen=True)
class Told:
    """One happening, and what the players saw of it at the time."""

    gm: Event
    players: Event | None
