"""Routes the pointer and the keys to the spots and hotkeys that a window last drew."""

from itertools import pairwise
from math import dist

import pygame

from vtt.ui.toolkit.hit_regions import NOWHERE, Pos, chord
from vtt.ui.toolkit.text_area import TextArea
from vtt.ui.toolkit.text_field import TextField
from vtt.ui.toolkit.widgets import Pen
from vtt.ui.toolkit.window_state import Press, WindowState

_SLIP = 6
"""The design units that the pointer may stray in a click before it is a drag."""
_UNSEEN_MOVE = 20
"""The design units that the pointer may move between a frame and a click on what that frame showed."""
_FOCUS_CLICK = 0.25
"""The seconds within which a press is taken for the one that gave its window the focus."""
_FUNCTION_KEYS = frozenset(f"f{number}" for number in range(1, 13))


class Router:
    """Turns a window's events into clicks, drags, hotkeys and typing."""

    def __init__(self, window: WindowState[Pen]) -> None:
        self._window = window
        self._key_was_taken = False
        """A hotkey is down. Its letter must not land in a field that it has opened."""
        self._focused: tuple[float, Pos] | None = None
        """When the window got the focus, and where it had last shown the pointer."""

    @property
    def drags_off_stage(self) -> bool:
        window = self._window
        return bool(window.gesture and window.press and not window.stage.collidepoint(window.press.pos))

    def handle(self, event: pygame.Event) -> None:
        window = self._window
        if event.type in (pygame.MOUSEBUTTONDOWN, pygame.KEYDOWN, pygame.TEXTINPUT):
            window.catch_up()
        event = self._in_pixels(event)
        match event.type:
            case pygame.MOUSEMOTION:
                self._moved(event)
                return
            case pygame.MOUSEWHEEL:
                # SDL adds a trackpad's fractions up in `y`. pygame drops the events between, and their `precise_y`.
                self._wheeled(event.y)
                return
            case pygame.WINDOWFOCUSGAINED:
                self._focused = window.now, window.shown_pointer
                return
            case pygame.MOUSEBUTTONDOWN:
                self._pressed(event)
            case pygame.MOUSEBUTTONUP:
                self._released(event)
            case pygame.KEYDOWN:
                self._key(event)
            case pygame.KEYUP if self._key_was_taken:
                self._key_was_taken = False
                return
            case pygame.TEXTINPUT if self._key_was_taken and len(event.text) == 1:
                return
            case pygame.TEXTINPUT | pygame.TEXTEDITING | pygame.KEYUP if window.entry:
                self._key_was_taken &= not (event.type == pygame.TEXTEDITING and event.text)
                window.entry.take(event)
            case pygame.WINDOWLEAVE if not window.press:
                window.pointer = NOWHERE
                window.hovered = None
            case pygame.WINDOWEXPOSED | pygame.WINDOWSIZECHANGED | pygame.WINDOWRESTORED:
                pass
            case _:
                return
        if event.type in (pygame.MOUSEBUTTONUP, pygame.KEYDOWN):
            window.hush()
        window.refresh()

    def _in_pixels(self, event: pygame.Event) -> pygame.Event:
        if hasattr(event, "pos") and (density := self._window.size[0] / self._window.native.size[0]) != 1:
            return pygame.Event(event.type, event.dict | {"pos": tuple(round(at * density) for at in event.pos)})
        return event

    def _wheeled(self, notches: float) -> None:
        window = self._window
        for spot in window.spots_at(window.pointer, through=True):
            if spot.wheel:
                spot.wheel(notches)
                window.refresh_stage()
                if not window.stage.contains(spot.rect):
                    window.refresh()
                return

    def _moved(self, event: pygame.Event) -> None:
        window = self._window
        press = window.press
        window.pointer = event.pos
        if window.entry:
            window.entry.take(event)
            if isinstance(window.entry, TextArea) and any(event.buttons):
                window.refresh()
        if press and self._becomes_a_drag(press, event.pos):
            self._start_drag(press)
        if window.gesture:
            window.gesture.move(event.pos)
            if not (press and window.stage.collidepoint(press.pos)):
                window.refresh()
        if window.gesture or window.stage.collidepoint(event.pos):
            window.refresh_stage()
        window.hover()

    def _becomes_a_drag(self, press: Press, pos: Pos) -> bool:
        return not self._window.gesture and dist(press.pos, pos) > _SLIP * self._window.scale

    def _start_drag(self, press: Press) -> None:
        gestures = (spot.drag(press.pos, press.button) for spot in press.spots if spot.drag)
        self._window.gesture = next(filter(None, gestures), None)
        self._window.refresh()

    def _pressed(self, event: pygame.Event) -> None:
        window = self._window
        window.pointer = event.pos
        if window.press and window.press.button != event.button:
            if window.gesture:
                window.gesture.mark()
            return
        if window.gesture:
            window.interrupt()  # Its release never arrived.
        if entry := window.entry:
            top = next(window.spots_at(event.pos), None)
            if entry.rect.collidepoint(event.pos) and (not isinstance(entry, TextArea) or (top and top.is_field)):
                entry.take(event)
                return
            self._leave_entry(entry)
        spots = [*window.spots_at(event.pos, through=True)]
        if window.bubble and not (spots and spots[0] in window.top.spots and spots[0].click):
            window.bubble = None
        window.press = Press(event.pos, event.button, spots, self._is_blind(event.pos))
        if spots and spots[0].eager:
            self._start_drag(window.press)

    def _is_blind(self, pos: Pos) -> bool:
        """On macOS a window without the focus may hear nothing of the pointer until it is clicked."""
        focused, self._focused = self._focused, None
        window = self._window
        if focused is None or window.now - focused[0] > _FOCUS_CLICK:
            return False
        return dist(focused[1], pos) > _UNSEEN_MOVE * window.scale

    def _leave_entry(self, entry: TextField) -> None:
        if not entry.held:
            self._window.blur()
        if entry.commits_on_leaving and entry.committed:
            entry.committed(entry.text)

    def _released(self, event: pygame.Event) -> None:
        window = self._window
        press = window.press
        window.pointer = event.pos
        if window.entry:
            window.entry.take(event)
        if press is None or press.button != event.button:
            return
        if self._becomes_a_drag(press, event.pos):
            self._start_drag(press)
        if gesture := window.let_go():
            gesture.release(event.pos)
        elif press.spots and press.spots[0].rect.collidepoint(event.pos):
            spot = press.spots[0]
            if press.blind and spot.previews and press.button == pygame.BUTTON_LEFT:
                return
            if action := {pygame.BUTTON_LEFT: spot.click, pygame.BUTTON_RIGHT: spot.other_click}.get(event.button):
                action()

    def _key(self, event: pygame.Event) -> None:
        window = self._window
        entry = window.entry
        key = chord(event)
        self._key_was_taken = False
        if entry and entry.composition and key not in _FUNCTION_KEYS:
            return  # Enter, Escape and the arrows are the input method's.
        if window.gesture:
            if key == "escape":
                window.interrupt()
            elif key == "space":
                window.gesture.mark()
        elif isinstance(entry, TextArea) and key not in ("tab", "shift+tab"):
            if key in ("escape", "ctrl+enter"):
                self._leave_entry(entry)
            else:
                entry.take(event)
        elif entry and key == "enter":
            window.blur()
            if entry.committed:
                entry.committed(entry.text)
        elif entry and key in ("tab", "shift+tab"):
            self._leave_entry(entry)
            self._focus_beside(entry, 1 if key == "tab" else -1)
        elif entry and key == "escape" and not entry.held:
            window.blur()
            window.bubble = None
        elif entry and not _passes(entry, key):
            entry.take(event)
        elif hotkey := window.keys.get(key):
            self._key_was_taken = True
            if key not in window.top.keys:
                window.bubble = None
            hotkey.action()

    def _focus_beside(self, entry: TextField, step: int) -> None:
        """Gives the keyboard to the next field, or the one before, if there is one."""
        window = self._window
        window.refresh()
        window.catch_up()
        fields = [spot for spot in window.spots if spot.is_field][::step]
        for spot, following in pairwise(fields):
            if spot.label == entry.key and following.click:
                following.click()


def _passes(entry: TextField, key: str) -> bool:
    """Whether a key is a hotkey even while typing. The curtain must not wait, but no half-typed value may be lost."""
    return key in ("escape", "up", "down") or (key in _FUNCTION_KEYS and not entry.commits_on_leaving)
