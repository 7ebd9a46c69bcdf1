"""Starts pygame, and opens the system's windows."""

import gc
import os
import sys
from functools import cache
from importlib import import_module
from typing import get_args

import pygame
from pygame import Rect

from vtt.render.glyphs.icons import icon
from vtt.ui.displays import SMALLEST
from vtt.ui.sound.synthesis import Sound, synthesised
from vtt.ui.toolkit import theme


class NoDisplay(Exception):
    pass


def start_pygame(*, hidden: bool = False) -> None:
    """Starts only the display: the first sound starts the mixer. `hidden` is for tests and benchmarks."""
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
    os.environ.setdefault("SDL_VIDEO_MINIMIZE_ON_FOCUS_LOSS", "0")
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    os.environ.setdefault("SDL_MAC_CTRL_CLICK_EMULATE_RIGHT_CLICK", "1")
    os.environ.setdefault("SDL_IME_SHOW_UI", "1")  # Or Windows shows no list of candidates.
    os.environ["SDL_VIDEO_X11_WMCLASS"] = "vtt"
    os.environ.setdefault("SDL_VIDEO_ALLOW_SCREENSAVER", "0")
    if hidden:
        os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"))):
        raise NoDisplay("DISPLAY is not set")  # Left to find out, SDL prints complaints of its own.
    try:
        pygame.display.init()
    except pygame.error as error:
        raise NoDisplay(error) from None
    if pygame.display.get_driver() == "offscreen" and "SDL_VIDEODRIVER" not in os.environ:
        raise NoDisplay("no screen was found")
    if pygame.display.get_driver() == "x11":
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    pygame.font.init()
    pygame.key.set_repeat(400, 45)
    _calm_the_collector()


@cache
def _calm_the_collector() -> None:
    """Once. Or one frame in eight would collect garbage, and a full collection would go through every import."""
    gc.freeze()
    gc.set_threshold(3000, 1)  # With more, each collection would take a frame's time.


def preload() -> None:
    """Makes what the first frame can do without, and the first text field or the first blow would wait for."""
    import_module("pygame_gui")
    for sound in get_args(Sound):
        synthesised(sound)


def native_window(title: str, place: Rect) -> pygame.Window:
    native = pygame.Window(title, place.size, place.topleft, resizable=True, allow_high_dpi=True)
    native.position = place.topleft  # Only now does X11 allow for the frame; else it creeps down at each start.
    native.minimum_size = SMALLEST
    native.set_icon(icon("dice-d20", 64, theme.ACCENT))
    return native
