"""The displays on the desktop, and where windows go on them."""

import ctypes
import sys
from dataclasses import dataclass
from functools import cache

import pygame
from pygame import Rect

Place = tuple[int, int, int, int]
SMALLEST = 960, 600
_TITLE_BAR = 32
"""A window's place leaves out its frame, which must be on the display too."""


@dataclass(frozen=True)
class Display:
    whole: Rect
    usable: Rect
    """Without the taskbar, the dock and the menu bar."""


@cache
def sdl() -> ctypes.CDLL:
    """The SDL that pygame has loaded. pygame tells only a display's size, and not where it is."""
    return ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else pygame.display.__file__)


def displays() -> list[Display]:
    def bounds(function: str, number: int) -> Rect:
        sides = (ctypes.c_int * 4)()
        getattr(sdl(), function)(number, sides)
        return Rect(*sides)

    numbers = range(pygame.display.get_num_displays())
    return [Display(bounds("SDL_GetDisplayBounds", n), bounds("SDL_GetDisplayUsableBounds", n)) for n in numbers]


def layout() -> list[Place]:
    """Where each display is. A window's place means something only on the same layout."""
    return [(*display.whole.topleft, *display.whole.size) for display in displays()]


def display_under(place: Place) -> int | None:
    """The display that holds most of a window."""
    shared = [display.whole.clip(place) for display in displays()]
    areas = [part.width * part.height for part in shared]
    return areas.index(max(areas)) if any(areas) else None


def placed(saved: Place | None, share: float, *, avoiding: int | None = None) -> Rect:
    """Where a window opens: at its saved place, or else on that share of the first display. All of it is in reach."""
    every = displays()
    allowed = [number for number in range(len(every)) if number != avoiding] or [0]
    number = display_under(saved) if saved else None
    room = every[number if number is not None and number in allowed else allowed[0]].usable
    if saved and number in allowed:
        place = Rect(saved)
        if room.contains(place):
            return place
    else:
        place = Rect(0, 0, max(round(room.width * share), SMALLEST[0]), max(round(room.height * share), SMALLEST[1]))
        place.center = room.center
    room = Rect(room.x, room.y + _TITLE_BAR, room.width, room.height - _TITLE_BAR)
    place.size = min(place.width, room.width), min(place.height, room.height)
    return place.clamp(room)


class DisplayWatch:
    """Notices that the display of the players' window has been unplugged."""

    def __init__(self, table: pygame.Window, gms: pygame.Window, *, windowed: bool) -> None:
        self._table = table
        self._gms = gms
        self._windowed = windowed
        self._count = pygame.display.get_num_displays()
        self._apart_at: tuple[int, int] | None = None

    def is_unplugged(self) -> bool:
        return pygame.display.get_num_displays() < self._count or self._is_evicted()

    def _is_evicted(self) -> bool:
        """X11 does not say that a display is gone. It only moves the full-screen window onto the GM's."""
        if self._windowed:
            return False
        place = self._table.position
        if not Rect(place, self._table.size).collidepoint(Rect(self._gms.position, self._gms.size).center):
            self._apart_at = place
        return self._apart_at not in (None, place)
