"""What stands on the squares and between them. Maps and saves hold these same types."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal, Self

from pydantic import Field

from vtt.board.checked_types import Color, Count, Flag, Name, Text
from vtt.board.squares import Point, Square

Line = tuple[Point, Point]
Stops = Literal["both", "steps", "sight"]
LONGEST_LIGHT = 60
Radius = Annotated[int, Field(strict=True, ge=0, le=LONGEST_LIGHT)]
FLAME = "#ffb866"
HazardLook = Literal["fire", "acid", "web", "ice", "pit"]
Compass = Literal["north", "east", "south", "west"]
_WAYS: dict[Compass, Square] = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}


@dataclass(frozen=True, kw_only=True)
class Wall:
    """A thin wall at any angle."""

    points: Annotated[tuple[Point, ...], Field(min_length=2)]
    stops: Stops = "both"
    """A railing stops only steps, and a curtain only sight."""


@dataclass(frozen=True, kw_only=True)
class Door:
    """A door fills the square `at`, or lies along `line` in a thin wall."""

    at: Square | None = None
    line: Line | None = None
    open: Flag = False
    lock: Count | None = None
    """The lock's level. On the board that the party knows, every lock is 0."""
    secret: Flag = False
    """It passes for a wall until it is found."""
    window: Flag = False
    """Shut, it stops steps but not sight."""
    name: Name | None = None
    """What a switch calls it."""
    barred: Compass | None = None
    """The side that its bar is on. It opens only from there, and cannot be picked."""
    broken: Flag = False
    """Once open, only the GM can shut it."""

    @property
    def fastened(self) -> bool:
        return self.lock is not None or self.barred is not None

    def bars(self, square: Square) -> bool:
        """Whether a bar keeps it shut against someone on that square."""
        if self.barred is None or self.open:
            return False
        if self.line:
            (ax, ay), (bx, by) = self.line
            middle = (ax + bx) / 2 - 0.5, (ay + by) / 2 - 0.5
        else:
            middle = self.at or square
        dx, dy = _WAYS[self.barred]
        return (square[0] - middle[0]) * dx + (square[1] - middle[1]) * dy <= 0

    def opened(self) -> Self:
        """Open, with its lock and its bar undone."""
        return replace(self, open=True, lock=None, barred=None)

    @property
    def place(self) -> Square | Line:
        """What tells this door from the others."""
        place = self.at or self.line
        assert place is not None, "a door is checked for its place when its map is read"
        return place


@dataclass(frozen=True, kw_only=True)
class Trap:
    name: Name
    at: Annotated[tuple[Square, ...], Field(min_length=1)]
    """The trigger area."""
    damage: Text = "1d6"
    difficulty: Count = 10
    found: Flag = False
    armed: Flag = True
    once: Flag = False
    """Firing disarms it."""
    inflicts: Name | None = None
    """An effect from the library that it leaves on its victim, in skirmish."""


@dataclass(frozen=True, kw_only=True)
class Hazard:
    """Squares in plain sight that hurt or slow whoever is in them."""

    name: Name
    at: Annotated[tuple[Square, ...], Field(min_length=1)]
    damage: Text = ""
    """Dice, such as 1d6. They are rolled at most once a round for one who enters it or ends a turn in it."""
    slow: Flag = False
    """It costs as much to enter as shallow water."""
    look: HazardLook = "fire"
    light: Radius = 0
    """How far it shines on a dark map, in squares."""


@dataclass(frozen=True, kw_only=True)
class Rubble:
    """Something that can be demolished: rubble, or a weak wall or barricade where the grid has a wall or obstacle."""

    at: Square
    difficulty: Count = 15
    progress: Count = 0


@dataclass(frozen=True, kw_only=True)
class Chest:
    """A low obstacle that holds the items on its square, out of sight until it is opened."""

    at: Square
    lock: Count | None = None
    open: Flag = False


@dataclass(frozen=True, kw_only=True)
class Switch:
    at: Square
    opens: tuple[Name, ...] = ()
    """The names of doors."""
    disarms: tuple[Name, ...] = ()
    """The names of traps."""
    lock: Count | None = None
    on: Flag = False


@dataclass(frozen=True, kw_only=True)
class Stairs:
    """A way from one square to another, on this map or on another. The party's board does not say where to."""

    at: Square
    arrive: Square
    """The square at the other end."""
    to: Name | None = None
    """A map in the same folder. With none, the other end is on this map."""


@dataclass(frozen=True, kw_only=True)
class Light:
    """A lamp, a fire or a glow that stays where it is. It changes a rule only on a dark map."""

    at: Square
    radius: Radius = 5
    """How far it shines, in squares."""
    color: Color = FLAME
    on: Flag = True
    name: Name | None = None


@dataclass(frozen=True, kw_only=True)
class Handout:
    """The public part of a note."""

    title: Text = ""
    text: Text = ""
    picture: Name | None = None


@dataclass(frozen=True, kw_only=True)
class Note:
    """Words on a square: some for the GM alone, and some to read aloud or show."""

    at: Square
    title: Text = ""
    aloud: Text | None = None
    text: Text = ""
    """For the GM alone, except in a `hint` with no `aloud`, where it takes that part."""
    picture: Name | None = None
    hint: Flag = False
    """Its public part is read out when the party first sees the square."""

    @property
    def public(self) -> str:
        return self.text if self.hint and self.aloud is None else self.aloud or ""

    @property
    def secret(self) -> str:
        return "" if self.hint and self.aloud is None else self.text

    @property
    def caption(self) -> str:
        """What a list calls it."""
        return " ".join((self.title or self.public or self.text)[:80].split()) or "Note"

    @property
    def handout(self) -> Handout | None:
        """None if it has nothing for the players."""
        return (
            Handout(title=self.title, text=self.public, picture=self.picture) if self.public or self.picture else None
        )
