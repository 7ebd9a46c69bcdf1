"""Caches of surfaces that are bounded by the memory they hold."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from typing import ParamSpec

from pygame import Surface

_Arguments = ParamSpec("_Arguments")
_OVERHEAD = 600


class Shelf:
    """Keeps the surfaces used last, up to `room` bytes."""

    def __init__(self, room: int) -> None:
        self.room = room
        self._held = 0
        self._surfaces: OrderedDict[Hashable, Surface] = OrderedDict()

    def get(self, key: Hashable) -> Surface | None:
        surface = self._surfaces.get(key)
        if surface is not None:
            self._surfaces.move_to_end(key)
        return surface

    def put(self, key: Hashable, surface: Surface) -> Surface:
        if key in self._surfaces:
            self._held -= _weight(self._surfaces.pop(key))
        self._surfaces[key] = surface
        self._held += _weight(surface)
        while self._held > self.room:
            self._held -= _weight(self._surfaces.popitem(last=False)[1])
        return surface


def _weight(surface: Surface) -> int:
    return 4 * surface.width * surface.height + _OVERHEAD


_SPRITES = Shelf(56 << 20)


def sprite(paint: Callable[_Arguments, Surface]) -> Callable[_Arguments, Surface]:
    """Remembers what a pure function paints. Callers share the surface, so they must not draw on it."""

    @wraps(paint)
    def remembered(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> Surface:
        key = (paint, args, *kwargs.items())
        return _SPRITES.get(key) or _SPRITES.put(key, paint(*args, **kwargs))

    return remembered
