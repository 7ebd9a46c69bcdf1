"""What one audience may see of a game: all that the renderer is ever given."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from vtt.board.board import Board
from vtt.board.features import Light
from vtt.board.squares import Square
from vtt.board.terrain import Mask

Side = Literal["party", "foes"]
"""One of the two sides that fight."""
Allegiance = Literal["party", "foes", "neutral"]
"""A creature's side, or that it has none."""
Tone = Literal["plain", "good", "bad", "party", "foes", "neutral"]
Condition = Literal["standing", "down", "dead"]
"""A creature that is `down` is out of the fight but still alive."""
BY_NAME = "name:"
"""Before a creature's name, the key under which a renderer asks for a picture of any creature of that name."""


class Audience(StrEnum):
    PLAYERS = "players"
    GM = "gm"


@dataclass(frozen=True)
class Pip:
    """A small badge on a token, which shows two at most, bad news first."""

    label: str
    icon: str = ""
    """A Material Design icon's name, such as `sleep`. Without one, the badge shows the label's first letter."""
    tone: Tone = "plain"
    spent: bool = False
    """It is used up, so the token does not show it."""
    helpless: bool = False
    """It lays the token's face on its side. A label such as Prone or Asleep does so by itself."""


@dataclass(frozen=True, kw_only=True)
class Token:
    """A creature as it is drawn."""

    name: str
    side: Allegiance
    at: Square
    size: int = 1
    """How many squares wide and long it is, from `at` in the north-west. In a zone it is only drawn larger."""
    color: str | None = None
    emblem: str | None = None
    """A face, such as `goblin+bow`, or a Material Design icon's name. With no picture either, it shows initials."""
    picture: str | None = None
    condition: Condition = "standing"
    health: float | None = None
    """From 0 to 1; None if it is hidden from this audience."""
    pips: tuple[Pip, ...] = ()
    ready: bool = False
    """It can still do something this turn."""
    spent: bool = False
    """It has had its go, while others have not. The engine works it out."""
    members: tuple[float, ...] = ()
    """The health of each member of a team."""
    spread: tuple[Square, ...] = ()
    """The other squares that a team or a large creature covers."""
    sensed: bool = False
    """Known to be there but not seen: only a marker is drawn."""
    secret: bool = False
    """In the GM's view: the players cannot see it."""
    alias: str = ""
    """In the GM's view: what the players call it, if that is not its name."""


@dataclass(frozen=True)
class Absent:
    """A hero who is on a map that is not in play."""

    token: Token
    place: str
    """That map's name. For the players it is empty unless the GM has chosen to show it."""


@dataclass(frozen=True)
class Eye:
    """A square that one of the party sees from."""

    name: str
    at: Square
    darkvision: int = 0


@dataclass(frozen=True)
class Loot:
    """An item on the floor."""

    at: Square
    name: str
    icon: str


@dataclass(frozen=True)
class Shade:
    """Tinted squares with an outline: a reach, a zone of control, an area."""

    squares: frozenset[Square]
    tone: Tone = "plain"


@dataclass(frozen=True)
class Arrow:
    """A path or a line of fire, through the centres of the squares."""

    path: tuple[Square, ...]
    tone: Tone = "plain"
    label: str = ""
    dashed: bool = False
    between: tuple[str | None, str | None] = (None, None)
    """The tokens that it starts and ends at, which matters where several share a square."""
    span: int = 1
    """The size of the creature whose path it is, so that it runs through that one's middle."""
    order_of: str | None = None
    """The creature whose order it shows. It goes as that one walks or strikes."""


Mark = Shade | Arrow


@dataclass(frozen=True, kw_only=True, eq=False)
class View:
    """One picture's worth of a game: the board, its fog, and what stands on it."""

    audience: Audience
    board: Board
    """For the players, the board as they know it, with `Terrain.UNKNOWN` where they have not looked."""
    seen: Mask
    """What the party has seen so far."""
    visible: Mask
    """What the party sees now."""
    tokens: tuple[Token, ...] = ()
    """In map order. Several may share a square."""
    loot: tuple[Loot, ...] = ()
    marks: tuple[Mark, ...] = ()
    lights: tuple[Light, ...] = ()
    """What shines. A carried one is named after its bearer. The players get only those whose square they see."""
    lit: Mask | None = None
    """On a dark map, the open squares that light reaches. For the players, those in sight, whatever lights them."""
    eyes: tuple[Eye, ...] = ()
    """The fog is cut along their lines of sight. With none, it goes by squares."""
    crowd: int = 1
    """How many standing creatures or things a square holds. Above 1, a square is a zone and its tokens are smaller."""
