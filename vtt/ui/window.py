"""One window: what it shows, and what it last drew there. It redraws no more than has changed."""

from collections.abc import Callable, Iterator
from math import dist
from pathlib import Path

import pygame
from pygame import Rect

from vtt.engine.model.view import Tone
from vtt.ui.error_reports import reraise
from vtt.ui.toolkit.bubbles import Bubble, draw_bubble, draw_hint
from vtt.ui.toolkit.hit_regions import NOWHERE, Action, Gesture, Hotkey, Layer, Pos, Spot
from vtt.ui.toolkit.routing import Router
from vtt.ui.toolkit.screen import Dialog, Screen
from vtt.ui.toolkit.scrolling import Scroll
from vtt.ui.toolkit.text_field import TextField
from vtt.ui.toolkit.widgets import Pen

_DESIGN_SIZE = 1400, 790
_HINT_DELAY = 0.35
_JITTER = 12
"""The design units that a resting pointer may stray."""
_STIRS_A_SECOND = 8


class Window:
    def __init__(self, native: pygame.Window, screen: Screen | None = None) -> None:
        self.native = native
        self.screen = screen or Screen()
        self.dialogs: list[Dialog] = []
        self._maximised = False
        self._full_screen = not native.resizable  # Only a projector's window opens so.
        self._windowed_at: tuple[int, int, int, int] | None = None
        self.on_fault: Callable[[Exception], None] = reraise
        """Told of whatever could not be drawn."""
        self.text_size = 1.0
        self.has_keys = True
        """False for the players' window, whose keys go to the GM's."""
        self.now = 0.0
        self.pointer: Pos = NOWHERE
        self.hovered: Spot | None = None
        self.gesture: Gesture | None = None
        self.entry: TextField | None = None
        self.bubble: Bubble | None = None
        self.scrolls: dict[str, Scroll] = {}
        self.folders: dict[str, Path] = {}
        """Where a file was last chosen, by the suffix that was asked for."""
        self.shown_pointer: Pos = NOWHERE
        """Where the pointer was when the window was last shown."""
        self.bounds = Rect(0, 0, 0, 0)
        """While drawing: where spots can be."""
        self.again = False
        """Set while drawing, by whatever needs one more frame to settle."""
        self.entry_drawn = False
        self.stage = Rect(0, 0, 0, 0)
        self._panels = Layer()
        self._over_stage = Layer()
        self.top = Layer()
        """The last dialog and the bubble."""
        self._router = Router(self)
        self._all_stale = self._stage_stale = True
        self._size = (0, 0)
        self._beat = 0
        self._hint_due: float | None = None
        self._hushed_at: Pos | None = None
        self._hovered_from = NOWHERE
        self._title = ""
        self._covered = False
        """Something lay over the panels in the last frame, so they must be drawn again to be rid of it."""
        self._unshown = False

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
    def place(self) -> tuple[int, int, int, int]:
        """Where it is on the desktop, when it is not full screen."""
        return self._windowed_at or (*self.native.position, *self.native.size)

    def flip_full_screen(self) -> None:
        self._windowed_at = None if self._full_screen else self.place
        self._full_screen = not self._full_screen
        if self._full_screen:
            self.native.set_fullscreen(desktop=True)
        else:
            self.native.set_windowed()
            if self._maximised:
                self.maximise()

    def maximise(self) -> None:
        self._maximised = True  # SDL reports it only when the user does it.
        self.native.maximize()

    @property
    def spots(self) -> list[Spot]:
        """From the bottom up."""
        under = [] if self.dialogs else [*self._panels.spots, *self._over_stage.spots]
        return [*under, *self.top.spots]

    @property
    def keys(self) -> dict[str, Hotkey]:
        return self.top.keys if self.dialogs else self.screen_keys | self.top.keys

    @property
    def screen_keys(self) -> dict[str, Hotkey]:
        return self._panels.keys | self._over_stage.keys

    def refresh(self) -> None:
        self._all_stale = True

    def refresh_stage(self) -> None:
        self._stage_stale = True

    def catch_up(self) -> None:
        """Input that comes faster than frames must still meet what the last of it brought up."""
        if self._all_stale:
            self.draw()

    def show(self, screen: Screen) -> None:
        self.interrupt()
        while self.dialogs:
            self.dismiss()
        self.screen = screen
        self.bubble = None
        self.scrolls = {}
        self._panels = Layer()
        self._over_stage = Layer()
        self.top = Layer()
        self._entitle()

    def _entitle(self) -> None:
        if self._title != self.screen.title:
            self._title = self.screen.title
            self.native.title = "".join(c for c in self._title if c.isprintable())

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
        if gesture := self._router.let_go():
            gesture.cancel()
        self.blur()
        self.refresh()

    def complain(self, reason: str, *choices: tuple[str, Action], tone: Tone = "bad") -> None:
        """Says next to the pointer why something cannot be done."""
        self.bubble = Bubble(reason, self.anchor, self.now + 4 + len(reason) / 25, tone, choices)
        self.refresh()

    def confirm(self, news: str) -> None:
        """Says over the stage that something was done."""
        self.bubble = Bubble(
            news, self.stage.midbottom if self.stage else self.anchor, self.now + 3 + len(news) / 25, "good"
        )
        self.refresh()

    @property
    def anchor(self) -> Pos:
        """Where the user is looking."""
        if self.entry:
            return self.entry.rect.midtop
        return self.stage.center if self.pointer == NOWHERE else self.pointer

    @property
    def field(self) -> Rect | None:
        """Where the text field with the keyboard is, in the system's points."""
        if self.entry is None:
            return None
        density = self.size[0] / self.native.size[0]
        return Rect([round(side / density) for side in self.entry.rect])

    def focus(self, key: str, text: str) -> None:
        if not (self.entry and self.entry.key == key):
            self.blur()
            self.entry = TextField(key, text)
            self.again = True

    def blur(self) -> None:
        if self.entry:
            self.entry.close()
        self.entry = None

    def handle(self, event: pygame.Event) -> None:
        if event.type in (pygame.WINDOWMAXIMIZED, pygame.WINDOWRESTORED) and not self._full_screen:
            self._maximised = event.type == pygame.WINDOWMAXIMIZED
        self._router.handle(event)

    def spots_at(self, pos: Pos, *, through: bool = False) -> Iterator[Spot]:
        """From the top down. A button lets the wheel and drags through to its panel, and a panel stops them."""
        for spot in reversed(self.spots):
            if spot.rect.collidepoint(pos):
                yield spot
                if spot.solid and not (through and (spot.click or spot.hint or spot.label) and not spot.wheel):
                    return

    def hush(self) -> None:
        """No hint is shown until the pointer moves on."""
        self._hushed_at = self.pointer

    def hover(self) -> None:
        """Notes what is under the pointer now. What has come under a resting pointer was not asked about."""
        spot = None if self.gesture else next(self.spots_at(self.pointer), None)
        is_new = (spot and (spot.rect, spot.label)) != (self.hovered and (self.hovered.rect, self.hovered.label))
        if is_new and self.pointer == self._hovered_from:
            self.hush()
        elif self._hushed_at and dist(self._hushed_at, self.pointer) > _JITTER * self.scale:
            self._hushed_at, is_new = None, True
        if is_new:
            self._hint_due = self.now + _HINT_DELAY
            self.again = True
        self.hovered, self._hovered_from = spot, self.pointer

    @property
    def hint(self) -> str | Callable[[], str]:
        """The one that is shown now."""
        waits = self._hint_due is not None or self._hushed_at or self._router.press
        return self.hovered.hint if self.hovered and not waits else ""

    def tick(self, now: float) -> bool:
        """Draws and shows whatever has changed. True if anything had."""
        self.now = now
        self._stage_stale |= self.screen.tick(now)
        self._entitle()
        for dialog in [*self.dialogs]:
            self._all_stale |= dialog.tick(now)
        if self.bubble and now > self.bubble.until and not self.bubble.rect.collidepoint(self.pointer):
            self.bubble = None
            self._all_stale = True
        if self._hint_due is not None and now >= self._hint_due:
            self._hint_due = None
            self._all_stale |= bool(self.hint)
        self._all_stale |= self.again or self.size != self._size
        beat = int(now * _STIRS_A_SECOND)
        stirs = beat != self._beat
        self._beat = beat
        if self._all_stale or self._stage_stale or (self.entry and stirs):
            self.draw()
        elif stirs and not self.dialogs and (area := self.screen.stirring()):
            self.draw(None if self._covered else area)
        self.shown_pointer = self.pointer
        shown, self._unshown = self._unshown, False
        if shown:
            self.native.flip()
        return shown

    def draw(self, only: Rect | None = None) -> None:
        surface = self.native.get_surface()
        scale = self.scale
        whole = surface.get_rect()
        live = not self.dialogs
        hint = self.hint
        covering = bool(self.dialogs or self.bubble or self.entry or hint or self._router.drags_off_stage)
        everything = self._all_stale or self._covered or covering or whole.size != self._size
        self._all_stale = self._stage_stale = self.again = self.entry_drawn = False
        self._size = whole.size
        self._covered = covering
        self._unshown = True
        self.bounds = whole
        surface.set_clip(None)
        if everything:
            self._panels = Layer()
            pen = Pen(self, surface, self._panels, scale, live=live)
            with pen.attempt(whole):
                self.stage = self.screen.draw_panels(pen, whole.copy())
        self._over_stage = Layer()
        self.top = Layer()
        pen = Pen(self, surface, self._over_stage, scale, live=live)
        if self.stage.width > 0 and self.stage.height > 0:
            with pen.clipped(self.stage), pen.attempt(self.stage):
                surface.set_clip(self.stage.clip(only or whole))
                self.screen.draw_stage(pen, self.stage.copy(), self.now)
        self._draw_top(surface, scale, hint() if callable(hint) else hint)
        if not self.entry_drawn:
            self.blur()
        self.hover()

    def _draw_top(self, surface: pygame.Surface, scale: float, hint: str) -> None:
        whole = surface.get_rect()
        for dialog in [*self.dialogs]:
            self.top = Layer()
            pen = Pen(self, surface, self.top, scale, live=dialog is self.dialogs[-1])
            if dialog.shaded:
                surface.fill((110, 110, 116), special_flags=pygame.BLEND_RGB_MULT)
            pen.spot(Spot(whole, click=None if dialog.shaded else self.dismiss))
            pen.hotkey("escape", self.dismiss)
            with pen.attempt(whole):
                dialog.draw(pen, whole.copy())
        pen = Pen(self, surface, self.top, scale)
        if self.bubble:
            draw_bubble(pen, self.bubble)
        elif hint and self.hovered:
            draw_hint(pen, hint, self.hovered.rect, self.hovered.panel)
