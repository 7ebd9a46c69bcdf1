"""Which squares count as the whole map: not the void round it, and for the players only what they know."""

from functools import lru_cache

from pygame import Rect

from vtt.board.board import Board
from vtt.board.terrain import Terrain
from vtt.engine.model.view import Audience, View

_FEWEST = 14
"""The squares across and down that are shown at least, so that one small room does not fill the screen."""
_FEWEST_ZONES = 5
_STRIDE = 4
"""The players' frame grows by this many squares at a time, so that it does not shift with each step."""


def drawn(board: Board) -> Rect:
    """Round the squares that are neither void nor unknown. A picture fills the void."""
    blank = Terrain.UNKNOWN + ("" if board.background else Terrain.NOTHING)
    return Rect(_bounds(board.grid, blank))


def worth_showing(view: View) -> Rect:
    """A zone's tokens are small, so a map of zones gets no margin."""
    board = Rect((0, 0), view.board.size)
    has_zones = view.crowd > 1
    area = drawn(view.board).unionall([Rect(token.at, (1, 1)) for token in view.tokens])
    if not has_zones:
        area.inflate_ip(2, 2)
    if view.audience == Audience.PLAYERS and not has_zones:
        left, top = (side - side % _STRIDE for side in area.topleft)
        right, bottom = (side + -side % _STRIDE for side in area.bottomright)
        area = Rect(left, top, right - left, bottom - top)
    area = area.clip(board)
    fewest = [min(_FEWEST_ZONES if has_zones else _FEWEST, side) for side in board.size]
    area.inflate_ip(max(fewest[0] - area.width, 0), max(fewest[1] - area.height, 0))
    # Past the board's edge the players see no less than in its unknown parts, so theirs stays round what they know.
    return area if view.audience == Audience.PLAYERS else area.clamp(board)


@lru_cache(maxsize=4)
def _bounds(grid: tuple[str, ...], blank: str) -> tuple[int, int, int, int]:
    rows = {y: row for y, row in enumerate(grid) if row.strip(blank)}
    if not rows:
        return 0, 0, len(grid[0]), len(grid)
    left = min(len(row) - len(row.lstrip(blank)) for row in rows.values())
    right = max(len(row.rstrip(blank)) for row in rows.values())
    return left, min(rows), right - left, max(rows) + 1 - min(rows)
