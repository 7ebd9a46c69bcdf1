"""A bare picture, with a guess at its grid."""

from vtt.board.board import Board
from vtt.board.terrain import Terrain
from vtt.files import pictures
from vtt.files.importers.imported import Imported, Progress, scaling_note

_USUAL_SQUARES = (140, 70, 100, 150, 128, 256, 200, 300, 72, 64, 50)
"""Pixels to a square that map makers export at, the likeliest first."""
_USUAL_SIDE = range(10, 101)
"""Squares along the longer side."""
_SIDE_WITHOUT_A_CLUE = 30
A_GUESS = "is a guess. Set the grid in the editor."


def read(data: bytes, progress: Progress) -> Imported:
    progress("Preparing the picture", 0.2)
    squares = _longer_side(*pictures.size_of(data))
    picture = pictures.prepared(data)
    kept = pictures.size_of(picture)
    # The picture is stretched over the grid, not cut to it, so that all of it is there when the GM sets the true grid.
    width, height = (max(1, round(side * squares / max(kept))) for side in kept)
    key = pictures.key_of(picture)
    board = Board(grid=(Terrain.FLOOR * width,) * height, background=key)
    guess = f"A picture has no grid or walls: {width} × {height} squares {A_GUESS}"
    return Imported("", board, {key: picture}, (guess, *scaling_note(data, picture)))


def _longer_side(width: int, height: int) -> int:
    """In squares, if some usual size of square fits the picture exactly."""
    sides = (max(width, height) // px for px in _USUAL_SQUARES if width % px == height % px == 0)
    return next((side for side in sides if side in _USUAL_SIDE), _SIDE_WITHOUT_A_CLUE)
