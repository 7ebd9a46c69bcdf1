"""Everything that can be seen from one square, exactly.

A line is blocked only if it is still blocked when shifted a hair to the left and a hair to the right.
The rays to all squares in range are sorted by angle once; each segment is then tried only against the rays it spans.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from vtt.board.segments import HALF, UNIT
from vtt.board.squares import Square
from vtt.board.terrain import Mask

Ints = NDArray[np.int64]
_PAIRS_AT_ONCE = 1_000_000


@dataclass(frozen=True)
class Patch:
    """Flags for a rectangle of the board, so that the work does not grow with the map."""

    corner: Square
    mask: Mask

    @property
    def window(self) -> tuple[slice, slice]:
        """Indexes this rectangle in an array of the whole board."""
        (x, y), (high, wide) = self.corner, self.mask.shape
        return slice(y, y + high), slice(x, x + wide)

    def __contains__(self, square: Square) -> bool:
        x, y = square[0] - self.corner[0], square[1] - self.corner[1]
        return 0 <= y < self.mask.shape[0] and 0 <= x < self.mask.shape[1] and bool(self.mask[y, x])


def grown(mask: Mask) -> Mask:
    """The flagged squares and their eight neighbours."""
    rows = mask.copy()
    rows[1:] |= mask[:-1]
    rows[:-1] |= mask[1:]
    result = rows.copy()
    result[:, 1:] |= rows[:, :-1]
    result[:, :-1] |= rows[:, 1:]
    return result


@lru_cache(maxsize=8)
def _rays(radius: int) -> tuple[Ints, Ints, NDArray[np.float64]]:
    dy, dx = np.mgrid[-radius : radius + 1, -radius : radius + 1].reshape(2, -1).astype(np.int64)
    near = dx * dx + dy * dy <= radius * radius
    dx, dy = dx[near], dy[near]
    angles = np.arctan2(dy, dx)
    order = np.argsort(angles, kind="stable")
    return dx[order], dy[order], angles[order]


def visible_from(origin: Square, radius: int, opaque: Mask, thin: Ints) -> Patch:
    """The squares within `radius` whose centres can be seen past the `opaque` squares and the `thin` segments."""
    x, y = origin
    height, width = opaque.shape
    left, top = max(x - radius, 0), max(y - radius, 0)
    local = opaque[top : y + radius + 1, left : x + radius + 1].copy()
    local[y - top, x - left] = False
    dx, dy, angles = _rays(radius)
    on_board = (dx >= -x) & (dx < width - x) & (dy >= -y) & (dy < height - y)
    dx, dy, angles = dx[on_board], dy[on_board], angles[on_board]

    walls = thin - np.array([x, y, x, y]) * UNIT - HALF
    xs, ys, limit = walls[:, 0::2], walls[:, 1::2], radius * UNIT
    in_range = (xs.min(1) <= limit) & (xs.max(1) >= -limit) & (ys.min(1) <= limit) & (ys.max(1) >= -limit)
    segments = np.concatenate([walls[in_range], _silhouettes(local, (x - left, y - top))])

    clear = ~_blocked(dx, dy, angles, segments)
    mask = np.zeros(local.shape, np.bool_)
    mask[dy[clear] + y - top, dx[clear] + x - left] = True
    return Patch((left, top), mask)


def _silhouettes(opaque: Mask, eye: Square) -> Ints:
    """The diagonals of the opaque squares that border open space, measured from the eye."""
    rows, columns = np.nonzero(opaque & grown(~opaque))
    x, y = (columns - eye[0]) * UNIT - HALF, (rows - eye[1]) * UNIT - HALF
    falling = np.stack([x, y, x + UNIT, y + UNIT], 1)
    rising = np.stack([x + UNIT, y, x, y + UNIT], 1)
    # Off the eye's own row and column, the diagonal that faces it spans the whole square.
    quadrant = (columns - eye[0]) * (rows - eye[1])
    return np.concatenate([falling[quadrant <= 0], rising[quadrant >= 0]])


def _blocked(dx: Ints, dy: Ints, angles: NDArray[np.float64], segments: Ints) -> Mask:
    """For each ray from (0, 0), whether the segments cut both its left and its right hair."""
    px, py, qx, qy = segments.T
    turn = px * qy - py * qx
    # Point every segment the way the angles grow; one in line with the eye cuts nothing.
    px, py, qx, qy = np.where((turn > 0)[:, None], segments, segments[:, [2, 3, 0, 1]])[turn != 0].T
    turn = np.abs(turn[turn != 0])

    slack, rays = 1e-9, len(angles)
    start, stop = np.arctan2(py, px) - slack, np.arctan2(qy, qx) + slack
    stop = np.where(stop < start, stop + 2 * np.pi, stop)
    twice = np.concatenate([angles, angles + 2 * np.pi])
    first = np.searchsorted(twice, start)
    counts = np.searchsorted(twice, stop) - first

    left, right = np.zeros(rays, np.bool_), np.zeros(rays, np.bool_)
    for batch in np.array_split(np.arange(len(counts)), int(counts.sum()) // _PAIRS_AT_ONCE + 1):
        spans = counts[batch]
        which = np.repeat(batch, spans)
        ray = (np.arange(len(which)) + np.repeat(first[batch] - (np.cumsum(spans) - spans), spans)) % rays
        rx, ry = dx[ray], dy[ray]
        p_side, q_side = rx * py[which] - ry * px[which], rx * qy[which] - ry * qx[which]
        beyond = (q_side - p_side) * UNIT > turn[which]
        left[ray[beyond & (p_side < 0) & (q_side >= 0)]] = True
        right[ray[beyond & (p_side <= 0) & (q_side > 0)]] = True
    return left & right
