"""Squares, directions and distances. x runs east and y south, from 0."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field, StrictInt

MAX_SIDE = 1024
"""The most squares along one side of a map. It also keeps sight's integer arithmetic inside 64 bits."""

_Coordinate = Annotated[float, Field(strict=True, ge=-MAX_SIDE / 2, le=MAX_SIDE * 1.5, allow_inf_nan=False)]

Square = tuple[StrictInt, StrictInt]
Point = tuple[_Coordinate, _Coordinate]
"""A place between squares: whole numbers are their corners."""

COMPASS: dict[str, Square] = {
    "N": (0, -1),
    "E": (1, 0),
    "S": (0, 1),
    "W": (-1, 0),
    "NE": (1, -1),
    "SE": (1, 1),
    "SW": (-1, 1),
    "NW": (-1, -1),
}
EIGHT_WAYS = tuple(COMPASS.values())
FOUR_WAYS = EIGHT_WAYS[:4]


def shifted(square: Square, by: Square) -> Square:
    return square[0] + by[0], square[1] + by[1]


def offset(origin: Square, square: Square) -> Square:
    return square[0] - origin[0], square[1] - origin[1]


def centre(square: Square) -> Point:
    return square[0] + 0.5, square[1] + 0.5


def manhattan(a: Square, b: Square) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def chebyshev(a: Square, b: Square) -> int:
    """The distance when a diagonal step counts as one."""
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))


def neighbours(square: Square, ways: tuple[Square, ...] = EIGHT_WAYS) -> list[Square]:
    x, y = square
    return [(x + dx, y + dy) for dx, dy in ways]


def block(corner: Square, size: int) -> tuple[Square, ...]:
    """`size` × `size` squares in reading order, from the north-west one."""
    x, y = corner
    return tuple([(x + across, y + down) for down in range(size) for across in range(size)])


def written(square: Square) -> str:
    """A square as orders and the log spell it: `4,7`."""
    return f"{square[0]},{square[1]}"


def between(a: Square, b: Square, *, brushed: bool = False) -> Iterator[Square]:
    """The squares strictly between two whose inside the centre-to-centre line passes through, in order.

    With `brushed`, also those that it touches only at a corner.
    """
    x, y = a
    wide, high = abs(b[0] - x), abs(b[1] - y)
    east, south = (1 if b[0] > x else -1), (1 if b[1] > y else -1)
    across = down = 0
    while across < wide or down < high:
        lead = (2 * across + 1) * high - (2 * down + 1) * wide
        if lead == 0 and brushed:
            yield x + east, y
            yield x, y + south
        if lead <= 0:
            x, across = x + east, across + 1
        if lead >= 0:
            y, down = y + south, down + 1
        if (x, y) != b:
            yield x, y
