"""The squares that an area takes in, and those that a creature threatens."""

from collections.abc import Callable, Iterable
from itertools import product

import numpy as np

from vtt.board.board import Board
from vtt.board.squares import Square
from vtt.engine.model.state import GameState


def burst(board: Board, centre: Square, radius: int) -> frozenset[Square]:
    """The squares that an area takes in. It does not spread through walls."""
    (x, y), (width, height) = centre, board.size
    columns = range(max(x - radius, 0), min(x + radius + 1, width))
    rows = range(max(y - radius, 0), min(y + radius + 1, height))
    return frozenset(square for square in product(columns, rows) if board.sees(centre, square))


def squares_in_range(
    state: GameState, origins: Iterable[Square], reach: int, distance: Callable[[Square, Square], int]
) -> frozenset[Square]:
    """The open squares in sight and in range of any of the origins."""
    board = state.board
    reach = min(reach, state.board.sight)
    span = range(-reach, reach + 1)
    pattern = np.array([[distance((0, 0), (dx, dy)) <= reach for dx in span] for dy in span])
    found = np.zeros(board.size[::-1], np.bool_)
    for x, y in origins:
        top, left = max(y - reach, 0), max(x - reach, 0)
        window = found[top : y + reach + 1, left : x + reach + 1]
        near = pattern[top - y + reach :, left - x + reach :][: window.shape[0], : window.shape[1]]
        for down, across in np.argwhere(near & ~window).tolist():
            square = left + across, top + down
            window[down, across] = board.has_room(square) and board.sees((x, y), square)
    return frozenset((x, y) for y, x in np.argwhere(found).tolist())
