"""The ready-made hazards, and painting them on a board."""

from collections.abc import Collection
from dataclasses import replace

from vtt.board.board import Board
from vtt.board.features import Hazard, HazardLook
from vtt.board.squares import Square

MOST_HAZARD_SQUARES = 20_000
READY_MADE: dict[HazardLook, Hazard] = {
    "fire": Hazard(name="Fire", at=(), damage="1d6", look="fire", light=3),
    "acid": Hazard(name="Acid", at=(), damage="1d4", look="acid"),
    "web": Hazard(name="Web", at=(), slow=True, look="web"),
    "ice": Hazard(name="Ice", at=(), slow=True, look="ice"),
    "pit": Hazard(name="Pit", at=(), damage="1d6", slow=True, look="pit"),
}


def effects_of(hazard: Hazard) -> str:
    """`1d6 damage, slow going`"""
    effects = f"{hazard.damage} damage" if hazard.damage else "", "slow going" * hazard.slow
    return ", ".join(filter(None, effects)) or "harmless"


def cleared(board: Board, squares: Collection[Square]) -> Board:
    """The board with no hazard on these squares."""
    gone = frozenset(squares)
    rest = (replace(hazard, at=tuple(s for s in hazard.at if s not in gone)) for hazard in board.hazards)
    return replace(board, hazards=tuple(hazard for hazard in rest if hazard.at))


def painted(board: Board, kind: Hazard, squares: Collection[Square]) -> Board:
    """The board with this hazard, and no other, on these squares. It joins any that differs only in its squares."""
    board = cleared(board, squares)
    alike = [hazard for hazard in board.hazards if replace(hazard, at=kind.at) == kind]
    at = tuple(sorted({*squares, *(square for hazard in alike for square in hazard.at)}))
    others = tuple(hazard for hazard in board.hazards if hazard not in alike)
    return replace(board, hazards=(*others, replace(kind, at=at))) if at else board
