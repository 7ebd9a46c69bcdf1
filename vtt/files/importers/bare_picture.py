"""A bare picture, with the grid that its name or its lines give, or else a guess."""

import re

from vtt.board.board import Board
from vtt.board.squares import MAX_SIDE
from vtt.board.terrain import Terrain
from vtt.files import pictures
from vtt.files.importers.drawn_grid import drawn_grid
from vtt.files.importers.imported import Imported, Progress, scaling_note

_USUAL_SQUARES = (140, 70, 100, 150, 128, 256, 200, 300, 72, 64, 50)
"""Pixels to a square that map makers export at, the likeliest first."""
_USUAL_SIDE = range(10, 101)
"""Squares along the longer side."""
_SIDE_WITHOUT_A_CLUE = 30
A_GUESS = "is a guess. Set the grid in the editor."


def read(data: bytes, name: str, progress: Progress) -> Imported:
    """`name` is the file's, which may have the map's size in it."""
    progress("Preparing the picture", 0.2)
    picture = pictures.prepared(data)
    scaled, kept = scaling_note(data, picture), pictures.size_of(picture)
    progress("Looking for its grid", 0.5)
    if size := _named_size(name, kept):
        how = "is what its name says."
    elif grid := drawn_grid(picture):
        picture, size = pictures.fitted(picture, *_snapped(grid.corner, grid.square, kept))
        how = "is the grid that is drawn on it."
    else:
        # The picture is stretched over the grid, not cut to it, so that none is lost when the GM sets the true one.
        squares = _longer_side(*pictures.size_of(data))
        size, how = (
            (max(1, round(kept[0] * squares / max(kept))), max(1, round(kept[1] * squares / max(kept)))),
            A_GUESS,
        )
    key = pictures.key_of(picture)
    board = Board(grid=(Terrain.FLOOR * size[0],) * size[1], background=key)
    return Imported(
        "", board, {key: picture}, (f"A picture has no walls. {size[0]} × {size[1]} squares {how}", *scaled)
    )


def _named_size(name: str, pixels: tuple[int, int]) -> tuple[int, int] | None:
    """The 60 and 40 of `Cellar [60x40]`, either way round, if they fit the picture's shape and are not its pixels."""
    for first, second in re.findall(r"(?<![0-9])([0-9]{1,4})\s*[x×]\s*([0-9]{1,4})(?![0-9])", name.lower()):
        for columns, rows in ((int(first), int(second)), (int(second), int(first))):
            is_sound = min(columns, rows) >= 1 and max(columns, rows) <= min(MAX_SIDE, max(pixels) / 10)
            if is_sound and abs(pixels[1] * columns / pixels[0] - rows) < 0.3:
                return columns, rows
    return None


def _snapped(corner: tuple[float, float], square: float, pixels: tuple[int, int]) -> tuple[tuple[float, float], float]:
    """A grid that all but fills the picture is taken to fill it, so that the picture is kept as it is."""
    whole = pixels[0] / round(pixels[0] / square)
    misses = (*corner, pixels[0] - corner[0], pixels[1] - corner[1])
    fills = all(abs(miss / square - round(miss / square)) < 0.06 for miss in misses)
    return ((0, 0), whole) if fills else (corner, square)


def _longer_side(width: int, height: int) -> int:
    """In squares, if some usual size of square fits the picture exactly."""
    sides = (max(width, height) // px for px in _USUAL_SQUARES if width % px == height % px == 0)
    return next((side for side in sides if side in _USUAL_SIDE), _SIDE_WITHOUT_A_CLUE)
