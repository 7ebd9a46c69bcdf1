"""The shapes of templates."""

from collections.abc import Callable
from math import atan2, cos, pi
from typing import Literal, get_args

from vtt.board.board import Board
from vtt.board.squares import Square, between, chebyshev

Shape = Literal["circle", "cone", "line", "square"]
SHAPES: tuple[Shape, ...] = get_args(Shape)
WIDEST = 60
"""The farthest that any shape but a line reaches from its origin."""


def template_squares(
    board: Board, shape: Shape, origin: Square, edge: Square, distance: Callable[[Square, Square], int]
) -> tuple[Square, ...]:
    """The board's squares in a shape that reaches from its origin to its edge."""
    return tuple(square for square in _outline(shape, origin, edge, distance) if square in board)


def _outline(shape: Shape, origin: Square, edge: Square, distance: Callable[[Square, Square], int]) -> list[Square]:
    if shape == "line":
        return [*between(origin, edge), edge]
    x, y = origin
    reach = min(distance(origin, edge), WIDEST)
    near = [(x + dx, y + dy) for dy in range(-reach, reach + 1) for dx in range(-reach, reach + 1)]
    if shape == "square":
        return [square for square in near if chebyshev(origin, square) <= chebyshev(origin, edge)]
    near = [square for square in near if distance(origin, square) <= reach]
    if shape == "circle":
        return near
    heading = atan2(edge[1] - y, edge[0] - x)
    return [s for s in near if s != origin and cos(atan2(s[1] - y, s[0] - x) - heading) >= cos(pi / 4) - 1e-9]
