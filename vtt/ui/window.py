"""One window: it routes the pointer and the keys to what it last drew, and redraws no more than has changed."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import dist

import pygame
from pygame import Rect

from vtt.engine.view import Tone
from vtt.ui.bubbles import Bubble, draw_bubble, draw_hint
from vtt.ui.entry import Entry
from vtt.ui.pen import Pen, Scroll
from vtt.ui.screen import Dialog, Screen
from vtt.ui.spots import Action, Gesture, Hotkey, Layer, Pos, Spot, chord

_DESIGN_SIZE = 1400, 790
_HINT_DELAY = 0.35
_STIRS_A_SECOND = 8
_NOWHERE = -10_000, -10_000


@dataclass
class _Press:
    pos: Pos
    button: int
    spots: list[Spot]


def _raise(error: Exception) -> None:
    raise error


class Window:
    def __init__(self, native: pygame.Window, screen: Screen | None = None) -> None:
        self.native, self.screen = native, screen or Screen()
        self.dialogs: list[Dialog] = []
        self.on_fault: Callable[[Exception], None] = _raise
        """Told of whatever could not be drawn."""
        self.text_size = 1.0
        self.has_keys = True
        """False for the players' window, whose keys go to the GM's."""
        self.now = 0.0
        self.pointer: Pos = _NOWHERE
        self.hovered: Spot | None = None
        self.gesture: Gesture | None = None
        self.entry: Entry | None = None
        self.bubble: Bubble | None = None
        self.scrolls: dict[str, Scroll] = {}
        self.bounds = Rect(0, 0, 0, 0)
        """While drawing: where spots can be."""
        self.again = self.entry_drawn = False
        self.stage = Rect(0, 0, 0, 0)
        self._panels, self._over_stage, self._top = Layer(), Layer(), Layer()
        self._press: _Press | None = None
        self._all_stale = self._stage_stale = True
        self._size, self._stir = (0, 0), 0
        self._hint_due: float | None = None
        self._covered = self._key_was_taken = self._unshown = False

    @property
    def size(self) -> tuple[int, int]:
        """In pixels. On a high-density screen the system counts the window, and the pointer, in larger points."""
        return self.native.get_surface().size

    @property
    def scale(self) -> float:
        """Pixels to a design unit."""
        width, height = self.size
        fit = max(min(width / _DESIGN_SIZE[0], height / _DESIGN_SIZE[1]), min(0.9, width / 1150))
        across, down = self.screen.least_room
        return min(fit * self.text_size, max(fit, min(width / across, height / down)))

    @property
    def spots(self) -> list[Spot]:
        """From the bottom up."""
        under = [] if self.dialogs else [*self._panels.spots, *self._over_stage.spots]
        return [*under, *self._top.spots]

    @property
    def keys(self) -> dict[str, Hotkey]:
        return self._top.keys if self.dialogs else self.screen_keys | self._top.keys

    @property
    def screen_keys(self) -> dict[str, Hotkey]:
        return self._panels.keys | self._over_stage.keys

    def refresh(self) -> None:
        self._all_stale = True

    def show(self, screen: Screen) -> None:
        self.interrupt()
        while self.dialogs:
            self.dismiss()
        self.screen, self.bubble, self.scrolls = screen, None, {}
        self._panels, self._over_stage, self._top = Layer(), Layer(), Layer()
        self.native.title = "".join(c for c in screen.title if c.isprintable())

    def open(self, dialog: Dialog) -> None:
        self.interrupt()
        self.dialogs.append(dialog)
        self.bubble = None

    def dismiss(self, dialog: Dialog | None = None) -> None:
        """Closes this dialog, or the one on top."""
        dialog = dialog or next(reversed(self.dialogs), None)
        if dialog and dialog in self.dialogs:
            self.dialogs.remove(dialog)
            self.interrupt()
            dialog.close()

    def interrupt(self) -> None:
        """Ends any drag and any typing, with no result."""
        gesture, self.gesture, self._press = self.gesture, None, None
        if gesture:
            gesture.cancel()
        self.blur()
        self.refresh()

    def complain(self, reason: str, *choices: tuple[str, Action], tone: Tone = "bad") -> None:
        """Says next to the pointer why something cannot be done."""
        self.bubble = Bubble(reason, self._anchor(), self.now + 4 + len(reason) / 25, tone, choices)
        self.refresh()

    def confirm(self, news: str) -> None:
        """Says over the stage that something was done."""
        self.bubble = Bubble(
            news, self.stage.midbottom if self.stage else self._anchor(), self.now + 3 + len(news) / 25, "good"
        )
        self.refresh()

    def _anchor(self) -> Pos:
        if self.entry:
            return self.entry.rect.midtop
        return self.stage.center if self.pointer == _NOWHERE else self.pointer

    def focus(self, key: str, text: str) -> None:
        if not (self.entry and self.entry.key == key):
            self.blur()
            self.entry = Entry(key, text)
            self.again = True

    def blur(self) -> None:
        if self.entry:
            self.entry.close()
        self.entry = None

    def handle(self, event: pygame.Event) -> None:
        if event.type in (pygame.MOUSEBUTTONDOWN, pygame.KEYDOWN, pygame.TEXTINPUT) and self._all_stale:
            self.draw()  # Input that comes faster than frames must still meet what the last of it brought up.
        if hasattr(event, "pos") and (density := self.size[0] / self.native.size[0]) != 1:
            event = pygame.Event(event.type, event.dict | {"pos": tuple(round(at * density) for at in event.pos)})
        match event.type:
            case pygame.MOUSEMOTION:
                self._moved(event)
                return
            case pygame.MOUSEWHEEL:
                if spot := next((spot for spot in self._under(self.pointer, through=True) if spot.wheel), None):
                    assert spot.wheel
                    spot.wheel(getattr(event, "precise_y", event.y))
                    self._stage_stale = True
                    self._all_stale |= not self.stage.contains(spot.rect)
                return
            case pygame.MOUSEBUTTONDOWN if event.button <= 3:
                self._pressed(event)
            case pygame.MOUSEBUTTONUP if event.button <= 3:
                self._released(event)
            case pygame.KEYDOWN:
                self._key(event)
            case pygame.TEXTINPUT | pygame.KEYUP if self.entry and not self._key_was_taken:
                self.entry.take(event)
            case pygame.WINDOWLEAVE if not self._press:
                self.pointer, self.hovered = _NOWHERE, None
            case pygame.WINDOWEXPOSED | pygame.WINDOWSIZECHANGED | pygame.WINDOWRESTORED:
                pass
            case _:
                return
        self.refresh()

    def _under(self, pos: Pos, *, through: bool = False) -> Iterator[Spot]:
        """From the top down. A button lets the wheel and drags through to its panel, and a panel stops them."""
        for spot in reversed(self.spots):
            if spot.rect.collidepoint(pos):
                yield spot
                if spot.solid and not (through and (spot.click or spot.hint or spot.label) and not spot.wheel):
                    return

    def _hover(self) -> None:
        spot = None if self.gesture else next(self._under(self.pointer), None)
        if (spot and spot.rect) != (self.hovered and self.hovered.rect):
            self._hint_due = self.now + _HINT_DELAY
            self.again = True
        self.hovered = spot

    def _moved(self, event: pygame.Event) -> None:
        self.pointer, press = event.pos, self._press
        if self.entry:
            self.entry.take(event)
        if press and not self.gesture and dist(press.pos, event.pos) > 6 * self.scale:
            self._start_drag(press)
        if self.gesture:
            self.gesture.move(event.pos)
            self._all_stale |= not (press and self.stage.collidepoint(press.pos))
        self._stage_stale |= bool(self.gesture) or self.stage.collidepoint(event.pos)
        self._hover()

    def _start_drag(self, press: _Press) -> None:
        gestures = (spot.drag(press.pos, press.button) for spot in press.spots if spot.drag)
        self.gesture = next(filter(None, gestures), None)
        self.refresh()

    def _pressed(self, event: pygame.Event) -> None:
        self.pointer = event.pos
        if self._press and self._press.button != event.button:
            if self.gesture:
                self.gesture.mark()
            return
        if self.gesture:
            self.interrupt()  # Its release never arrived.
        if entry := self.entry:
            if entry.rect.collidepoint(event.pos):
                entry.take(event)
                return
            self._leave_entry(entry)
        spots = [*self._under(event.pos, through=True)]
        if self.bubble and not (spots and spots[0] in self._top.spots and spots[0].click):
            self.bubble = None
        self._press = _Press(event.pos, event.button, spots)
        if spots and spots[0].eager:
            self._start_drag(self._press)

    def _leave_entry(self, entry: Entry) -> None:
        if entry.keeps_on_leaving and entry.committed:
            self.blur()
            entry.committed(entry.text)

    def _released(self, event: pygame.Event) -> None:
        self.pointer, press = event.pos, self._press
        if self.entry:
            self.entry.take(event)
        if press is None or press.button != event.button:
            return
        if not self.gesture and dist(press.pos, event.pos) > 6 * self.scale:
            self._start_drag(press)
        gesture, self.gesture, self._press = self.gesture, None, None
        if gesture:
            gesture.release(event.pos)
        elif press.spots and press.spots[0].rect.collidepoint(event.pos):
            spot = press.spots[0]
            if action := {pygame.BUTTON_LEFT: spot.click, pygame.BUTTON_RIGHT: spot.other_click}.get(event.button):
                action()

    def _key(self, event: pygame.Event) -> None:
        key, entry, self._key_was_taken = chord(event), self.entry, False
        if self.gesture:
            if key == "escape":
                self.interrupt()
            elif key == "space":
                self.gesture.mark()
        elif entry and key == "enter":
            self.blur()
            if entry.committed:
                entry.committed(entry.text)
        elif entry and key == "tab":
            self._leave_entry(entry)
        elif entry and key == "escape" and entry.keeps_on_leaving:
            self.blur()
        elif entry and key not in ("escape", "up", "down"):
            entry.take(event)
        elif hotkey := self.keys.get(key):
            self._key_was_taken = True  # Its letter must not land in a field that it opens.
            self.bubble = self.bubble if key in self._top.keys else None
            hotkey.action()

    def tick(self, now: float) -> bool:
        """Draws and shows whatever has changed. True if anything had."""
        self.now = now
        self._stage_stale |= self.screen.tick(now)
        for dialog in [*self.dialogs]:
            self._all_stale |= dialog.tick(now)
        if self.bubble and now > self.bubble.until and not self.bubble.rect.collidepoint(self.pointer):
            self.bubble, self._all_stale = None, True
        if self._hint_due is not None and now >= self._hint_due:
            self._hint_due = None
            self._all_stale |= bool(self.hovered and self.hovered.hint)
        self._all_stale |= self.again or self.size != self._size
        stir, self._stir = self._stir, int(now * _STIRS_A_SECOND)
        if self._all_stale or self._stage_stale or (self.entry and stir != self._stir):
            self.draw()
        elif stir != self._stir and not self.dialogs and (area := self.screen.stirring()):
            self.draw(None if self._covered else area)
        shown, self._unshown = self._unshown, False
        if shown:
            self.native.flip()
        return shown

    def draw(self, only: Rect | None = None) -> None:
        surface, scale = self.native.get_surface(), self.scale
        whole, live = surface.get_rect(), not self.dialogs
        hint = self.hovered.hint if self.hovered and self._hint_due is None and not self._press else ""
        covering = bool(self.dialogs or self.bubble or self.entry or hint or self._drags_off_stage())
        everything = self._all_stale or self._covered or covering or whole.size != self._size
        self._all_stale = self._stage_stale = self.again = self.entry_drawn = False
        self._size, self._covered, self._unshown = whole.size, covering, True
        self.bounds = whole
        surface.set_clip(None)
        if everything:
            self._panels = Layer()
            pen = Pen(self, surface, self._panels, scale, live=live)
            with pen.attempt(whole):
                self.stage = self.screen.draw_panels(pen, whole.copy())
        self._over_stage, self._top = Layer(), Layer()
        pen = Pen(self, surface, self._over_stage, scale, live=live)
        if self.stage.width > 0 and self.stage.height > 0:
            with pen.clipped(self.stage), pen.attempt(self.stage):
                surface.set_clip(self.stage.clip(only or whole))
                self.screen.draw_stage(pen, self.stage.copy(), self.now)
        self._draw_top(surface, scale, hint() if callable(hint) else hint)
        if not self.entry_drawn:
            self.blur()
        self._hover()

    def _drags_off_stage(self) -> bool:
        return bool(self.gesture and self._press and not self.stage.collidepoint(self._press.pos))

    def _draw_top(self, surface: pygame.Surface, scale: float, hint: str) -> None:
        whole = surface.get_rect()
        for dialog in [*self.dialogs]:
            self._top = Layer()
            pen = Pen(self, surface, self._top, scale, live=dialog is self.dialogs[-1])
            if dialog.shaded:
                surface.fill((110, 110, 116), special_flags=pygame.BLEND_RGB_MULT)
            pen.spot(Spot(whole, click=None if dialog.shaded else self.dismiss))
            pen.hotkey("escape", self.dismiss)
            with pen.attempt(whole):
                dialog.draw(pen, whole.copy())
        pen = Pen(self, surface, self._top, scale)
        if self.bubble:
            draw_bubble(pen, self.bubble)
        elif hint and self.hovered:
            draw_hint(pen, hint, self.hovered.rect, self.hovered.panel)
