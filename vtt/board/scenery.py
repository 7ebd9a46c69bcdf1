"""How a place looks: its ground and its props. The rules read neither, only the grid under them."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import product
from typing import Annotated, NamedTuple

import numpy as np
from pydantic import Field

from vtt.board.checked_types import Name
from vtt.board.features import Light
from vtt.board.squares import Square
from vtt.board.terrain import Codes, Terrain, codes_of, grid_of

LONGEST_PROP = 8
OBSTACLES = frozenset({Terrain.LOW, Terrain.TALL, Terrain.WALL, Terrain.RUBBLE})
"""A prop that is an obstacle can stand for any of these."""


class Ground(StrEnum):
    """What a square is painted with. Each value is its letter in a map's `ground`; capitals are styles of wall."""

    PLAIN = " "
    FLAGSTONE = "f"
    MARBLE = "m"
    PLANKS = "p"
    COBBLES = "k"
    CAVE = "c"
    SAND = "s"
    DIRT = "d"
    SWAMP = "w"
    GRASS = "g"
    SNOW = "n"
    BRICK = "B"
    TIMBER = "T"
    ROCK = "R"
    HEDGE = "H"


FLOOR_UNDER = {
    Ground.BRICK: Ground.FLAGSTONE,
    Ground.TIMBER: Ground.PLANKS,
    Ground.ROCK: Ground.CAVE,
    Ground.HEDGE: Ground.GRASS,
}
"""The styles of wall, each with the floor that shows where no wall stands."""


class PropKind(NamedTuple):
    terrain: Terrain | None
    """What placing it makes of its squares. None leaves them as they are."""
    size: tuple[int, int] = (1, 1)
    front: Square = (0, 1)
    """The way that it faces before it is turned."""

    @property
    def is_obstacle(self) -> bool:
        return self.terrain in OBSTACLES

    @property
    def is_bridge(self) -> bool:
        return self.terrain == Terrain.FLOOR


PROP_KINDS = {
    "table": PropKind(Terrain.LOW, (2, 1)),
    "round table": PropKind(Terrain.LOW),
    "desk": PropKind(Terrain.LOW),
    "bar": PropKind(Terrain.LOW, (3, 1)),
    "bed": PropKind(Terrain.LOW, (1, 2)),
    "throne": PropKind(Terrain.LOW),
    "shelves": PropKind(Terrain.TALL, (2, 1)),
    "hearth": PropKind(Terrain.LOW, (2, 1)),
    "barrel": PropKind(Terrain.LOW),
    "crate": PropKind(Terrain.LOW),
    "sacks": PropKind(Terrain.LOW),
    "millstone": PropKind(Terrain.LOW),
    "anvil": PropKind(Terrain.LOW),
    "cauldron": PropKind(Terrain.LOW),
    "altar": PropKind(Terrain.LOW, (2, 1)),
    "sarcophagus": PropKind(Terrain.LOW, (1, 2)),
    "gravestone": PropKind(Terrain.LOW),
    "brazier": PropKind(Terrain.LOW),
    "statue": PropKind(Terrain.TALL),
    "pillar": PropKind(Terrain.TALL),
    "telescope": PropKind(Terrain.TALL, (3, 1), (1, 0)),
    "well": PropKind(Terrain.LOW),
    "cart": PropKind(Terrain.LOW, (2, 1), (1, 0)),
    "tent": PropKind(Terrain.TALL, (2, 2)),
    "campfire": PropKind(Terrain.LOW),
    "stakes": PropKind(Terrain.LOW, (1, 1), (1, 0)),
    "log": PropKind(Terrain.LOW, (2, 1)),
    "boulder": PropKind(Terrain.LOW),
    "stalagmite": PropKind(Terrain.TALL),
    "bush": PropKind(Terrain.LOW),
    "tree": PropKind(Terrain.TALL),
    "pine": PropKind(Terrain.TALL),
    "bridge": PropKind(Terrain.FLOOR, (3, 2)),
    "stone bridge": PropKind(Terrain.FLOOR, (4, 2)),
    "water wheel": PropKind(None, (1, 2)),
    "rug": PropKind(None, (3, 2)),
    "star chart": PropKind(None, (3, 3)),
    "stool": PropKind(None),
    "bedroll": PropKind(None),
    "straw": PropKind(None),
    "bones": PropKind(None),
    "web": PropKind(None),
    "candles": PropKind(None),
    "mushrooms": PropKind(None),
    "reeds": PropKind(None),
}

_GLOWS = {
    "hearth": (6, "#ff9a4a"),
    "campfire": (6, "#ff9a4a"),
    "brazier": (5, "#ffa552"),
    "candles": (2, "#ffd28a"),
    "cauldron": (3, "#9be36a"),
    "mushrooms": (2, "#5fe0d8"),
}
"""The radius and colour of the light that suits a prop."""

_Side = Annotated[int, Field(strict=True, ge=1, le=LONGEST_PROP)]


@dataclass(frozen=True, kw_only=True)
class Prop:
    """A piece of furniture or scenery."""

    kind: Name
    at: Square
    """Its top left square."""
    size: tuple[_Side, _Side] | None = None
    """The columns and rows that it covers as it stands, if not those of its kind."""
    turn: Annotated[int, Field(strict=True, ge=0, le=270, multiple_of=90)] = 0
    """Degrees clockwise."""

    @property
    def nature(self) -> PropKind:
        """An unknown kind, which is a map's problem, is one square and no obstacle."""
        return PROP_KINDS.get(self.kind, PropKind(None))

    @property
    def extent(self) -> tuple[int, int]:
        """The columns and rows that it covers."""
        wide, high = self.nature.size
        return self.size or ((high, wide) if self.turn % 180 else (wide, high))

    @property
    def squares(self) -> tuple[Square, ...]:
        (x, y), (wide, high) = self.at, self.extent
        return tuple(product(range(x, x + wide), range(y, y + high)))

    @property
    def window(self) -> tuple[slice, slice]:
        """Its squares in an array of the board."""
        (x, y), (wide, high) = self.at, self.extent
        return np.s_[max(y, 0) : max(y + high, 0), max(x, 0) : max(x + wide, 0)]


def lights_for(props: Iterable[Prop]) -> tuple[Light, ...]:
    """A light for each square that has a prop which burns or glows."""
    glows = {prop.at: _GLOWS[prop.kind] for prop in props if prop.kind in _GLOWS}
    return tuple(Light(at=at, radius=radius, color=color) for at, (radius, color) in glows.items())


def terrain_under(props: Iterable[Prop], grid: tuple[str, ...]) -> Iterator[tuple[Square, Terrain]]:
    """The squares that must change for the props to stand there. Obstacles and doors stay what they are."""
    for prop in props:
        for x, y in prop.squares if prop.nature.terrain else ():
            is_open = 0 <= y < len(grid) and 0 <= x < len(grid[0]) and grid[y][x] in ".~= "
            if is_open and prop.nature.terrain and grid[y][x] != prop.nature.terrain:
                yield (x, y), prop.nature.terrain


def stands(prop: Prop, grid: tuple[str, ...]) -> bool:
    """Whether the grid still has what the prop needs. Demolishing a square of it, or painting over one, ends that."""
    return not any(terrain_under([prop], grid))


def under_bridge(
    block: tuple[int, int, int, int], turns: int, square: Square, terrain_at: Callable[[Square], Terrain]
) -> Terrain:
    """What lies under a square of a bridge: the water on either side flows on."""
    (left, top, wide, high), (x, y) = block, square
    sides = ((left - 1, y), (left + wide, y)) if turns % 2 else ((x, top - 1), (x, top + high))
    return next((water for water in (Terrain.DEEP, Terrain.SHALLOW) if water in map(terrain_at, sides)), Terrain.FLOOR)


def ground_codes(ground: tuple[str, ...], size: tuple[int, int]) -> Codes:
    """A letter for every square, also where a board has no ground."""
    return codes_of(ground) if ground else np.full(size[::-1], ord(Ground.PLAIN), np.uint8)


def ground_rows(codes: Codes, before: tuple[str, ...] = ()) -> tuple[str, ...]:
    """Empty if nothing is painted. Rows that are as `before` are shared, so that a long history stays small."""
    if (codes == ord(Ground.PLAIN)).all():
        return ()
    old = {row: row for row in before}
    rows = tuple(old.setdefault(row, row) for row in grid_of(codes))
    return before if rows == before else rows
