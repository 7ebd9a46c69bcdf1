"""The shapes of templates."""

from collections.abc import Callable
from itertools import takewhile
from math import atan2, cos, dist, pi
from typing import Literal, get_args

from vtt.board.board import Board
from vtt.board.squares import Square, between, block, chebyshev, offset

Shape = Literal["circle", "cone", "line", "square"]
SHAPES: tuple[Shape, ...] = get_args(Shape)
WIDEST = 60
"""The farthest that any shape but a line reaches from its origin."""


Measure = Callable[[Square, Square], float]


def template_squares(board: Board, shape: Shape, origin: Square, edge: Square, distance: Measure) -> tuple[Square, ...]:
    """The board's squares in a shape that reaches from its origin to its edge, in whole squares."""
    reach = round(distance(origin, edge))
    return tuple(square for square in _outline(shape, origin, edge, reach, distance) if square in board)


def area_squares(board: Board, shape: Shape, origin: Square, towards: Square, size: float) -> frozenset[Square]:
    """The squares in sight of its origin that a round area takes in. A cone or a line points `towards` a square.

    `size` is in squares: a circle's radius, a square's side, or the length of a cone or a line.
    """
    (x, y), size = origin, min(size, WIDEST) + 1e-6
    if shape == "square":
        side = max(int(size), 1)
        squares = [*block((x - (side - 1) // 2, y - (side - 1) // 2), side)]
    elif shape == "line":
        (across, down), times = offset(origin, towards), int(size) + 1
        beyond = between(origin, (x + across * times, y + down * times))
        squares = [*takewhile(lambda square: round(dist(origin, square)) <= size, beyond)]
    else:
        squares = _outline(shape, origin, towards, size, dist)
    return frozenset(square for square in squares if square in board and board.sees(origin, square))


def _outline(shape: Shape, origin: Square, edge: Square, radius: float, distance: Measure) -> list[Square]:
    if shape == "line":
        return [*between(origin, edge), edge]
    x, y = origin
    reach = min(int(radius), WIDEST)
    near = [(x + dx, y + dy) for dy in range(-reach, reach + 1) for dx in range(-reach, reach + 1)]
    if shape == "square":
        return [square for square in near if chebyshev(origin, square) <= chebyshev(origin, edge)]
    near = [square for square in near if distance(origin, square) <= min(radius, WIDEST)]
    if shape == "circle":
        return near
    heading = atan2(edge[1] - y, edge[0] - x)
    return [s for s in near if s != origin and cos(atan2(s[1] - y, s[0] - x) - heading) >= cos(pi / 4) - 1e-9]
