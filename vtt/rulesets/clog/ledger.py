"""The Combat Log as the game keeps it: this round's orders, and the columns of the last rounds."""

from dataclasses import dataclass, replace
from itertools import accumulate, groupby
from typing import Annotated, Self

from pydantic import Field

from vtt.board.checked_types import Flag, Name
from vtt.board.paths import Path
from vtt.board.squares import Square, shifted, written
from vtt.engine.model import state as states
from vtt.engine.model.schema import Table
from vtt.engine.model.view import Side
from vtt.engine.orders.words import spelled_path
from vtt.engine.referees import referee as refereeing
from vtt.engine.text.phrases import sentence
from vtt.rulesets.clog.sheet import Gear, Sheet

KEPT_ROUNDS = 100
UNBIDDEN = "No order: it fights an enemy at hand, or advances on a weaker or equal one."
FORMING = ("form", "reform", "split", "spread")
MOVING = ("move", "sprint", "withdraw", "advance")
MOTIONS = (*MOVING, *FORMING, "hold", "attach")
_MINOR = ("move", "sprint", "advance", "attach", "hold", "minor", "open", "close", "pull", "drop pack", "pick up")
_SYMBOLS = {"move": "→", "advance": "→", "sprint": "⇒", "hold": "_", "withdraw": "W", "form": "F", "reform": "F"}
_SYMBOLS |= {"split": "F split", "spread": "F spread", "attack": "A", "shoot": "RA", "brace": "B", "cast": "S"}
_SYMBOLS |= {"task": "", "minor": ""}
_MEANINGS = {
    "move": "move {where}",
    "advance": "advance on {where}",
    "sprint": "sprint {where}",
    "withdraw": "withdraw {where}",
    "hold": "hold this ground",
    "attach": "attach to {where}",
    "form": "form {text}",
    "reform": "get back into formation",
    "split": "split off {count} of its members as {text}",
    "spread": "spread over {count} squares {text}",
    "attack": "attack {where} in melee",
    "shoot": "shoot at {where}",
    "brace": "brace against attacks",
    "cast": "cast {text} on {where}",
    "task": "work on “{text}”",
    "minor": "{text}",
}
_WAYS = {(0, -1): "north", (1, 0): "east", (0, 1): "south", (-1, 0): "west"}


@dataclass(frozen=True)
class Deed:
    """A Motion or a Command."""

    verb: str
    steps: tuple[Square, ...] = ()
    target: str = ""
    at: Square | None = None
    text: str = ""
    """The spell, item, task or new team."""
    names: tuple[str, ...] = ()
    number: int = 0
    """The members that split off, the squares spread over, or the rounds that it takes."""
    tn: int | None = None
    cover: int | None = None
    waived: bool = False
    """The GM has overruled its length."""

    @property
    def major(self) -> bool:
        return self.verb not in _MINOR

    def path_from(self, start: Square) -> Path:
        return tuple(accumulate(self.steps, shifted, initial=start))

    def noted(self, creature: Sheet) -> str:
        """As the Combat Log has it: `→ E3`, `RA Orc`, `2/3 bar the door`."""
        where = spelled_path(self.path_from((0, 0))) if self.steps else written(self.at) if self.at else self.target
        count = str(self.number) if self.verb in ("split", "spread") else self._fraction(creature)
        tn, cover = f"TN {self.tn}" if self.tn else "", "" if self.cover is None else f"cover {self.cover}"
        return " ".join(filter(None, (_SYMBOLS.get(self.verb, self.verb), count, self.text[:60], where, tn, cover)))

    def explained(self, creature: Sheet) -> str:
        """In plain words: `move 3 east, 1 north`, `shoot at Orc`."""
        legs = (f"{len([*run])} {_WAYS.get(way, 'diagonally')}" for way, run in groupby(self.steps))
        where = ", ".join(legs) or (written(self.at) if self.at else self.target)
        meaning = _MEANINGS.get(self.verb, "{verb} {text} {where}")
        words = meaning.format(verb=self.verb, text=self.text[:60], where=where, count=self.number)
        fraction = "" if self.verb in FORMING else self._fraction(creature)
        asides = (
            fraction and f"(round {fraction.replace('/', ' of ')})",
            self.tn and f"(hits on {self.tn} or less)",
            self.cover is not None and f"(−{self.cover} for cover)",
        )
        return " ".join([*words.split(), *(aside for aside in asides if isinstance(aside, str) and aside)])

    def _fraction(self, creature: Sheet) -> str:
        if self.verb == "reload" and (missile := creature.missile) and missile.unloaded:
            rounds = max(missile.reload, missile.unloaded)
            return f"{rounds - missile.unloaded + 1}/{rounds}" if rounds > 1 else ""
        return f"{min(self.progress(creature) + 1, self.number)}/{self.number}" if self.number > 1 else ""

    def progress(self, creature: Sheet) -> int:
        """The rounds already spent on this task or spell."""
        return creature.work.done if creature.work and creature.work.what.casefold() == self.text.casefold() else 0


@dataclass(frozen=True)
class Line:
    """One creature's order for this round."""

    name: str
    motion: Deed | None = None
    command: Deed | None = None
    free: tuple[str, ...] = ()
    paid: bool = False
    """It counts against the PCs' orders. Work carried over from the last round does not."""
    second: Deed | None = None
    """A Minor Command beside the first, in a turn that has room for both."""

    @property
    def deeds(self) -> tuple[Deed, ...]:
        return tuple(deed for deed in (self.motion, self.command, self.second) if deed)

    @property
    def fits(self) -> bool:
        """A turn has a Major and a Minor, or two Minors. Holding is no action."""
        actions = [deed for deed in self.deeds if deed.verb != "hold"]
        return len(actions) <= 2 and sum(deed.major for deed in actions) <= 1

    def does(self, *verbs: str) -> Deed | None:
        return next((deed for deed in self.deeds if deed.verb in verbs), None)

    def with_deed(self, deed: Deed) -> Self:
        """A Motion replaces the one written. So does a Command, unless both fit."""
        if deed.verb in MOTIONS:
            return replace(self, motion=deed)
        written = [old for old in (self.second, self.command) if old and old != deed]
        for old in sorted(written, key=lambda old: not old.major):
            first, second = (deed, old) if deed.major else (old, deed)
            if (both := replace(self, command=first, second=second)).fits:
                return both
        return replace(self, command=deed, second=None)

    def noted(self, creature: Sheet) -> str:
        return ", ".join([*(deed.noted(creature) for deed in self.deeds), *(f"({text[:60]})" for text in self.free)])

    def explained(self, creature: Sheet) -> str:
        parts = [*(deed.explained(creature) for deed in self.deeds), *(text[:60] for text in self.free)]
        return sentence(", and ".join(parts)) if parts else ""


@dataclass(frozen=True)
class Record:
    """One cell of a closed column."""

    name: str
    text: str
    done: bool = False
    seen: bool = False
    """The players watched it."""
    meaning: str = ""
    """The order in plain words."""
    side: Side = "foes"


@dataclass(frozen=True)
class Column:
    round: int
    first: Side
    records: tuple[Record, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Options(Table):
    initiative_tn: Annotated[int, Field(strict=True, ge=0, le=6)] = 3
    """The party acts first on this or less."""
    modifiers: tuple[Name, ...] = ()
    """Each takes 1 off the target number of every shot."""
    pause: Flag = False
    """The round stops before each attack for the GM to set its target number."""


@dataclass(frozen=True, kw_only=True)
class Log(states.Ledger):
    """The ledger: the orders written for this round, and the columns of the rounds before."""

    options: Options = Options()
    lines: tuple[Line, ...] = ()
    columns: tuple[Column, ...] = ()
    ambush: Side | None = None
    """The side that has this round to itself."""
    berths: tuple[tuple[str, Square], ...] = ()
    """Where each attached PC last was, which tells whether the GM has moved the PC or the team."""
    sightings: tuple[tuple[Side, Square], ...] = ()
    """Where each side last saw an enemy."""
    sealed: bool = False
    """This is the players' copy, without the foes' orders."""

    def line(self, name: str) -> Line:
        return next((line for line in self.lines if line.name == name), None) or Line(name)

    def with_line(self, line: Line) -> Self:
        others = tuple(other for other in self.lines if other.name != line.name)
        return replace(self, lines=(*others, line) if line.deeds or line.free else others)

    def surprised(self, creature: Sheet) -> bool:
        return self.ambush not in (None, creature.side)


State = states.State[Sheet, Gear, Log]
Referee = refereeing.Referee[Sheet, Gear, Log]


def named(state: State, name: str | None) -> Sheet | None:
    """Orders and sheets name creatures that the GM may since have removed."""
    return state[name] if name and name in state else None
