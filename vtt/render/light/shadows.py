"""What can be seen or lit from one point, as a field with the true wedges of shadow in it."""

from functools import lru_cache
from math import floor, tau
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from pygame import Rect

from vtt.board.segments import UNIT, Segments
from vtt.board.squares import Point
from vtt.board.terrain import Mask
from vtt.render.light.smooth_masks import Levels, window

_Floats = NDArray[np.float64]
_Ends = NDArray[np.complex128]
_TAPS = 5
"""So many rays side by side are averaged, which softens a shadow more the further it falls."""


class Surroundings(NamedTuple):
    """A point with all that could cast a shadow from it, as a cache's key."""

    area: tuple[int, int, int, int]
    """A square block of squares, with the point in the middle one."""
    sample: tuple[int, int]
    """The corner between samples on which the point lies, counted from that of its square."""
    detail: int
    solid: bytes
    walls: bytes

    @property
    def opaque(self) -> Mask:
        return np.frombuffer(self.solid, np.bool_).reshape(self.area[3], self.area[2])

    @property
    def radius(self) -> int:
        return self.area[2] // 2

    def about(self, table: NDArray[np.generic]) -> tuple[slice, slice]:
        """The part of a table of `polar` that lies over the area."""
        side, middle = self.area[2] * self.detail, len(table) // 2
        left, top = (middle - self.radius * self.detail - place for place in self.sample)
        return slice(top, top + side), slice(left, left + side)


def surroundings(opaque: Mask, walls: Segments, point: Point, radius: int, detail: int) -> Surroundings:
    x, y = floor(point[0]), floor(point[1])
    area = Rect(x, y, 1, 1).inflate(2 * radius, 2 * radius)
    solid = window(opaque, area)
    solid[radius, radius] = False
    near = walls.array
    if walls.all:
        xs, ys = walls.array[:, 0::2] / UNIT, walls.array[:, 1::2] / UNIT
        across = (xs.max(1) > area.left) & (xs.min(1) < area.right)
        near = near[across & (ys.max(1) > area.top) & (ys.min(1) < area.bottom)]
    sample = round((point[0] - x) * detail), round((point[1] - y) * detail)
    return Surroundings((area.x, area.y, area.w, area.h), sample, detail, solid.tobytes(), near.tobytes())


@lru_cache(maxsize=48)
def unshadowed(around: Surroundings, rays: int, reach: float, depth: float = 0) -> Levels:
    """Over the area: what is in a straight line from the point, within `reach`, and `depth` into what stops it.

    The fewer the `rays`, the softer the shadows.
    """
    detail = around.detail
    places, distances = polar(around.radius, detail, rays)
    ends = np.minimum(_nearest(_faces(around), rays) + depth, reach) * detail
    ends = np.concatenate([ends[-(_TAPS // 2) :], ends, ends[: _TAPS // 2]])
    # Rings of samples, out to the first that no ray reaches. Those beyond it are clipped to its last.
    rings = np.arange(int(ends.max()) + 2, dtype=np.int16)[:, None] * np.int16(255 // _TAPS)
    lit = ((ends + 0.5) * (255 // _TAPS)).astype(np.int16) - rings
    shares = lit.clip(0, 255 // _TAPS, out=lit).astype(np.uint8)
    total = shares[:, :rays].copy()
    for tap in range(1, _TAPS):
        total += shares[:, tap : tap + rays]
    places, far = places[around.about(distances)], max(around.radius * detail - len(rings), 0)
    field, reached = np.zeros(places.shape, np.uint8), slice(far, len(places) - far)
    field[reached, reached] = total.take(places[reached, reached], mode="clip")
    return field


@lru_cache(maxsize=16)
def polar(radius: int, detail: int, rays: int) -> tuple[NDArray[np.int32], NDArray[np.float32]]:
    """For each sample about a point: its ring and ray as one number, and its distance in squares."""
    across = np.arange(-(radius + 1) * detail, (radius + 1) * detail, dtype=np.float32) + 0.5
    distances = np.hypot(across, across[:, None])
    ray = np.round(np.arctan2(across[:, None], across) * (rays / tau)).astype(np.int32) % rays
    return distances.round().astype(np.int32) * rays + ray, distances / np.float32(detail)


def _faces(around: Surroundings) -> _Ends:
    """The thin walls, and the sides of solid squares that face the point, with the point at 0."""
    solid, middle = around.opaque, around.radius
    # With one sample to a square, its corner is the nearest to a centre. Shadows are still cast from the centre.
    point = complex(*around.sample) / around.detail if around.detail > 1 else 0.5 + 0.5j
    faces = []
    for flags, across, along in ((solid, 1, 1j), (solid.T, 1j, 1)):
        before, after = flags[:, :-1], flags[:, 1:]
        rows, columns = np.where(np.arange(len(flags) - 1) >= middle, after & ~before, before & ~after).nonzero()
        starts = (columns + 1) * across + rows * along
        faces.append(np.stack([starts, starts + along], 1))
    walls = np.frombuffer(around.walls, np.int64).reshape(-1, 2, 2) / UNIT - around.area[:2]
    every: _Ends = np.concatenate([*faces, walls[..., 0] + 1j * walls[..., 1]]) - point - complex(middle, middle)
    return every


def _nearest(faces: _Ends, rays: int) -> _Floats:
    """How far each ray goes. A face is tried only against the rays that it spans."""
    turn = (faces[:, 0].conj() * faces[:, 1]).imag
    start, end = np.where((turn > 0)[:, None], faces, faces[:, ::-1])[abs(turn) > 1e-9].T
    first = np.ceil(np.angle(start) * (rays / tau) - 1e-6).astype(np.int64)
    counts = (np.floor(np.angle(end) * (rays / tau) + 1e-6).astype(np.int64) + 1 - first) % rays
    which = np.repeat(np.arange(len(counts)), counts)
    ray = (np.arange(len(which)) + (first + counts - counts.cumsum())[which]) % rays
    along = end - start
    slant = (np.exp(-1j * tau / rays * np.arange(rays))[ray] * along[which]).imag
    nearest = np.full(rays, np.inf)
    np.minimum.at(nearest, ray, (start.conj() * along).imag[which] / np.maximum(slant, 1e-9))
    return nearest
