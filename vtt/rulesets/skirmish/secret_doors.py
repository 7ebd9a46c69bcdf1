"""Where the built-in opponent looks for secret doors, once a party has nothing left to explore."""

from collections.abc import Iterator

import numpy as np

from vtt.board.board import Board
from vtt.board.squares import FOUR_WAYS, Square, neighbours, shifted
from vtt.board.terrain import Terrain
from vtt.engine.mechanics.relations import reaches
from vtt.rulesets.skirmish.ledger import State

_ROOM_BEHIND = 2
"""So many unexplored squares must lie behind a wall for a passage there to lead anywhere."""


def places_to_search(state: State) -> list[Square]:
    """The squares beside a wall that has the unexplored behind it, and that nobody has searched."""
    board, searched = state.board, set(state.ledger.searched)
    floor = [(x, y) for y, x in np.argwhere(np.isin(board.geometry.codes, [*b".~/"])).tolist()]
    return [
        square
        for square in floor
        if square not in searched
        and board.has_room(square)
        and any(not _is_covered(board, square, wall, searched) for wall in _suspect_walls(board, square))
    ]


def _suspect_walls(board: Board, square: Square) -> Iterator[Square]:
    """Wall squares, and the squares behind thin walls."""
    for way in FOUR_WAYS:
        beside = shifted(square, way)
        if board[beside] == Terrain.WALL:
            behind = (shifted(beside, (way[0] * depth, way[1] * depth)) for depth in range(1, _ROOM_BEHIND + 1))
            if board[next(behind)] == Terrain.UNKNOWN and all(square in board for square in behind):
                yield beside
        elif board[beside] == Terrain.UNKNOWN and not board.passes(square, beside):
            yield beside


def _is_covered(board: Board, square: Square, wall: Square, searched: set[Square]) -> bool:
    """A search takes in the wall squares around it that can be seen, but only the thin walls of its own square."""
    near = (other for other in neighbours(square) if other in searched)
    return board[wall] == Terrain.WALL and any(reaches(board, other, wall) for other in near)
