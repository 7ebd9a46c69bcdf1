"""What a window adds to a view for one frame: the selection, previews and animations. `progress` runs from 0 to 1."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from vtt.board.squares import Point, Square
from vtt.engine.model.blows import ShownAs
from vtt.engine.model.view import Mark, Tone, View


@dataclass(frozen=True)
class Pose:
    """Where a token's centre is while it is dragged or animated."""

    at: Point
    scale: float = 1.0
    opacity: float = 1.0
    flash: float = 0.0
    """How white it is, from 0 to 1."""


@dataclass(frozen=True)
class Missile:
    origin: Point
    target: Point
    progress: float
    look: ShownAs = "arrow"
    lobbed: bool = False
    """It flies in an arc whatever its look, as a flask of fire does."""


@dataclass(frozen=True)
class Floater:
    """Words that rise and fade, such as the damage done."""

    at: Point
    text: str
    tone: Tone
    progress: float


@dataclass(frozen=True)
class Impact:
    """A blow where it lands, or where it goes wide."""

    at: Point
    look: ShownAs | None
    """None for harm whose cause is not known, or is no blow."""
    progress: float
    origin: Point | None = None
    missed: bool = False
    shot: bool = False
    """It came through the air, so if it has missed it flies on."""


@dataclass(frozen=True)
class Blast:
    """An area. It fills from its `source` until `filled` is 1, and only then has `progress`."""

    squares: tuple[Square, ...]
    look: ShownAs | None
    progress: float
    source: Point = (0, 0)
    filled: float = 1


@dataclass(frozen=True)
class Ping:
    at: Point
    progress: float


Effect = Missile | Floater | Impact | Blast | Ping


@dataclass(frozen=True)
class Overlay:
    marks: tuple[Mark, ...] = ()
    poses: Mapping[str, Pose] = field(default_factory=dict)
    """By the token's name."""
    selected: str | None = None
    group: frozenset[str] = frozenset()
    """Several that are selected together."""
    targets: frozenset[str] = frozenset()
    hover: Square | None = None
    effects: tuple[Effect, ...] = ()
    midway: View | None = None
    """While someone walks: the view whose fog and light are drawn. Its carried lights go with the poses."""
    names: bool = False
    """Each token has its name under it."""
    miniatures: bool = False
    """Real figures stand on the screen, so the party's tokens are only rings."""
