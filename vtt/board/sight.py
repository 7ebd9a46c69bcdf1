"""Everything that can be seen from one square, exactly.

A line is blocked only if it is still blocked when shifted a hair to the left and a hair to the right.
The rays to all squares in range are sorted by angle once; each obstacle is then tried only against the rays it spans.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from vtt.board.segments import HALF, UNIT
from vtt.board.squares import Square
from vtt.board.terrain import Mask

Ints = NDArray[np.int64]
_PAIRS_AT_ONCE = 1_000_000
_SLACK = 1e-9
"""More than an angle's rounding, and far less than lies between a ray and any corner of a square off it."""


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
        left, top, high, wide, flag = self._lookup
        x, y = square[0] - left, square[1] - top
        return 0 <= y < high and 0 <= x < wide and flag(y, x)

    @cached_property
    def _lookup(self) -> tuple[int, int, int, int, Callable[[int, int], bool]]:
        return *self.corner, len(self.mask), self.mask.shape[1], self.mask.item


def grown(mask: Mask) -> Mask:
    """The flagged squares and their eight neighbours."""
    rows = mask.copy()
    rows[1:] |= mask[:-1]
    rows[:-1] |= mask[1:]
    result = rows.copy()
    result[:, 1:] |= rows[:, :-1]
    result[:, :-1] |= rows[:, 1:]
    return result


@lru_cache(maxsize=32)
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
    rows, columns = local.nonzero()
    cut = _cut_by_squares(radius, columns + left - x, rows + top - y)

    walls = thin - np.array([x, y, x, y]) * UNIT - HALF
    xs, ys, limit = walls[:, 0::2], walls[:, 1::2], radius * UNIT
    in_range = (xs.min(1) <= limit) & (xs.max(1) >= -limit) & (ys.min(1) <= limit) & (ys.max(1) >= -limit)
    on_board = (dx >= -x) & (dx < width - x) & (dy >= -y) & (dy < height - y)
    clear = np.flatnonzero(on_board & ~(cut[0] & cut[1]))
    if in_range.any():
        hairs = cut[:, clear] | _cut_by_segments(dx[clear], dy[clear], angles[clear], walls[in_range])
        clear = clear[~(hairs[0] & hairs[1])]

    mask = np.zeros(local.shape, np.bool_)
    mask[dy[clear] + y - top, dx[clear] + x - left] = True
    return Patch((left, top), mask)


@lru_cache(maxsize=32)
def _shadows(radius: int) -> tuple[Ints, Ints]:
    """For each hair and each square about the eye, the first ray that it spans, and the first that it no longer does.

    The rays are counted twice round, so that a span may cross from the last to the first.
    """
    dy, dx = np.mgrid[-radius : radius + 1, -radius : radius + 1]
    middles, angles = dx + 1j * dy, _rays(radius)[2]
    middles[radius, radius] = 1
    turns = np.angle([(middles + corner / 2) / middles for corner in (1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j)])
    bearings = np.angle(middles) + np.array([_SLACK, -_SLACK])[:, None, None]
    twice = np.concatenate([angles, angles + 2 * np.pi])
    return np.searchsorted(twice, bearings + turns.min(0)), np.searchsorted(twice, bearings + turns.max(0))


def _cut_by_squares(radius: int, across: Ints, down: Ints) -> Mask:
    """For the left and the right hair of each ray, whether one of these opaque squares cuts it.

    A square cuts the hairs that it spans and that lead further than it lies, counted in straight steps.
    """
    dx, dy, _ = _rays(radius)
    first, stop = (ends[:, down + radius, across + radius] for ends in _shadows(radius))
    hair, square = np.nonzero(stop > first)
    first, stop = first[hair, square], stop[hair, square]
    # Two blocks of a power of two cover a span. Each block then hands its nearest square down to its halves.
    level = np.log2(stop - first).astype(np.int64)
    nearest = np.full((int(level.max(initial=0)) + 1, 2, 2 * len(dx)), 3 * radius, np.int16)
    steps = (abs(across) + abs(down)).astype(np.int16)[square]
    for start in (first, stop - (1 << level)):
        np.minimum.at(nearest.ravel(), np.ravel_multi_index((level, hair, start), nearest.shape), steps)
    for power in reversed(range(len(nearest) - 1)):
        blocks, halves, half = nearest[power + 1], nearest[power], 1 << power
        np.minimum(halves, blocks, out=halves)
        np.minimum(halves[:, half:], blocks[:, :-half], out=halves[:, half:])
    cut: Mask = nearest[0].reshape(2, 2, -1).min(1) < abs(dx) + abs(dy)
    return cut


def _cut_by_segments(dx: Ints, dy: Ints, angles: NDArray[np.float64], segments: Ints) -> Mask:
    """For each ray from (0, 0), whether the segments cut its left hair, and its right."""
    px, py, qx, qy = segments.T
    turn = px * qy - py * qx
    # Point every segment the way the angles grow; one in line with the eye cuts nothing.
    px, py, qx, qy = np.where((turn > 0)[:, None], segments, segments[:, [2, 3, 0, 1]])[turn != 0].T
    turn = np.abs(turn[turn != 0])

    rays = len(angles)
    start, stop = np.arctan2(py, px) - _SLACK, np.arctan2(qy, qx) + _SLACK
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
    return np.stack([left, right])
