"""What a square is made of."""

from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.bool_]
"""One flag a square, indexed `[y, x]`."""

Codes = NDArray[np.uint8]
"""One terrain character a square, indexed `[y, x]`."""


class Terrain(StrEnum):
    """A kind of ground or obstacle. Each value is the square's character in a map's grid."""

    WALL = "#"
    FLOOR = "."
    LOW = "o"
    TALL = "T"
    SHALLOW = "~"
    DEEP = "="
    RUBBLE = "%"
    DOOR = "+"
    OPEN_DOOR = "/"
    NOTHING = " "
    UNKNOWN = "?"
    """Not yet seen. It occurs only on the board that the party knows, where it blocks nothing."""

    @property
    def label(self) -> str:
        return _LABELS[self]


_LABELS = {
    Terrain.WALL: "a wall",
    Terrain.FLOOR: "floor",
    Terrain.LOW: "a low obstacle",
    Terrain.TALL: "a tall obstacle",
    Terrain.SHALLOW: "shallow water",
    Terrain.DEEP: "deep water",
    Terrain.RUBBLE: "rubble",
    Terrain.DOOR: "a closed door",
    Terrain.OPEN_DOOR: "an open door",
    Terrain.NOTHING: "solid rock",
    Terrain.UNKNOWN: "unexplored ground",
}

TERRAIN = {terrain.value: terrain for terrain in Terrain}
SOLID = frozenset({Terrain.WALL, Terrain.TALL, Terrain.RUBBLE, Terrain.DOOR, Terrain.NOTHING})
"""Blocks both sight and steps."""
DOORS = frozenset({Terrain.DOOR, Terrain.OPEN_DOOR})


def codes_of(grid: tuple[str, ...]) -> Codes:
    return np.frombuffer("".join(grid).encode("ascii"), np.uint8).reshape(len(grid), -1)


def grid_of(codes: Codes) -> tuple[str, ...]:
    text, width = codes.tobytes().decode("ascii"), codes.shape[1]
    return tuple(text[start : start + width] for start in range(0, len(text), width))


def made_of(codes: Codes, kinds: frozenset[Terrain]) -> Mask:
    mask = np.zeros(codes.shape, np.bool_)
    for kind in kinds:
        mask |= codes == ord(kind)
    return mask
