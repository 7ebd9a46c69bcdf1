"""Sends events as SDL's own backends do: through pygame's event filter and its queue."""

import ctypes
import struct

import pygame
from pygame import Rect

from vtt.ui import displays as desktop

_WINDOW, _KEY_DOWN, _KEY_UP, _EDITING, _TEXT = 0x200, 0x300, 0x301, 0x302, 0x303
_MOTION, _BUTTON_DOWN, _BUTTON_UP, _WHEEL = 0x400, 0x401, 0x402, 0x403
_FOCUS_GAINED = 12


class Sdl:
    """SDL, as it reports on one window. The layouts are those of SDL_events.h."""

    def __init__(self, hand):
        self.hand = hand
        self._wheel = 0.0
        pygame.event.clear()

    def _push(self, kind, layout, *fields):
        event = struct.pack(f"=III{layout}", kind, 0, self.hand.window.native.id, *fields)
        assert desktop.sdl().SDL_PushEvent(ctypes.create_string_buffer(event, 56)) >= 0

    def deliver(self):
        self.hand.app.take_events()
        return self.hand.frame()

    def scroll(self, amount):
        """As SDL_SendMouseWheel: fractions add up, and `y` has the whole notches."""
        self._wheel += amount
        notches = int(self._wheel)
        self._wheel -= notches
        self._push(_WHEEL, "IiiIffii", 0, 0, notches, 0, 0, amount, *self.hand.window.pointer)

    def key(self, code, mod=0, text=""):
        self._push(_KEY_DOWN, "BBxxiiH", 1, 0, 0, code, mod)
        if text:
            self.commit(text)
        self._push(_KEY_UP, "BBxxiiH", 0, 0, 0, code, mod)

    def compose(self, text):
        self._push(_EDITING, "32sii", text.encode(), len(text), 0)

    def commit(self, text):
        self._push(_TEXT, "32s", text.encode())

    def focus(self):
        self._push(_WINDOW, "Bxxxii", _FOCUS_GAINED, 0, 0)

    def click(self, pos):
        self._push(_MOTION, "IIiiii", 0, 0, *pos, 0, 0)
        for kind, state in (_BUTTON_DOWN, 1), (_BUTTON_UP, 0):
            self._push(kind, "IBBBxii", 0, 1, state, 1, *pos)


def takes_text():
    return bool(desktop.sdl().SDL_IsTextInputActive())


def plug_in(monkeypatch, *wholes, taskbar=0):
    """Makes SDL report these displays, since its dummy driver has only one."""

    class Desktop:
        def SDL_GetDisplayBounds(self, number, sides):
            sides[:] = wholes[number]

        def SDL_GetDisplayUsableBounds(self, number, sides):
            whole = Rect(wholes[number])
            sides[:] = whole.x, whole.y, whole.width, whole.height - taskbar

    monkeypatch.setattr(desktop, "sdl", Desktop)
    monkeypatch.setattr(pygame.display, "get_num_displays", lambda: len(wholes))
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [whole[2:] for whole in wholes])
