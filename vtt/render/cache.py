"""Caches of surfaces that are bounded by the memory they hold."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from threading import Lock
from typing import ParamSpec

from pygame import Surface, transform

_Arguments = ParamSpec("_Arguments")
_OVERHEAD = 600
_MASTERS = (120, 280)


class SurfaceCache:
    """Keeps the surfaces used last, up to `room` bytes."""

    def __init__(self, room: int) -> None:
        self.room = room
        self._held = 0
        self._surfaces: OrderedDict[Hashable, tuple[Surface, int]] = OrderedDict()
        self._lock = Lock()  # Thumbnails and exports are painted in another thread.

    def get(self, key: Hashable) -> Surface | None:
        with self._lock:
            entry = self._surfaces.get(key)
            if entry is None:
                return None
            self._surfaces.move_to_end(key)
            return entry[0]

    def put(self, key: Hashable, surface: Surface, key_bytes: int = 0) -> Surface:
        with self._lock:
            if key in self._surfaces:
                self._held -= self._surfaces.pop(key)[1]
            weight = 4 * surface.width * surface.height + key_bytes + _OVERHEAD
            self._surfaces[key] = surface, weight
            self._held += weight
            while self._held > self.room:
                _, (_, dropped) = self._surfaces.popitem(last=False)
                self._held -= dropped
        return surface


_SPRITES = SurfaceCache(40 << 20)


def sprite(paint: Callable[_Arguments, Surface]) -> Callable[_Arguments, Surface]:
    """Remembers what a pure function paints. Callers share the surface, so they must not draw on it."""

    @wraps(paint)
    def remembered(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> Surface:
        key = (paint, args, *kwargs.items())
        return _SPRITES.get(key) or _SPRITES.put(key, paint(*args, **kwargs))

    return remembered


def reduced(paint: Callable[[int], Surface], px: int) -> Surface:
    """A square sprite scaled down from one of a few sizes. During a zoom, that is far quicker than painting anew."""
    master = next((size for size in _MASTERS if size >= px * 1.25), px)
    return transform.smoothscale(paint(master), (px, px))


def coarse(px: float, bits: int = 4) -> int:
    """The size rounded down to so many binary digits, so that a zoom finds most sprites already painted."""
    grain = 1 << max(int(px).bit_length() - bits, 0)
    return max(int(px / grain) * grain, 3)
