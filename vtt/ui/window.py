"""One window: what it shows, and what it last drew there. It redraws no more than has changed."""

import pygame
from pygame import Rect

from vtt.render.palette import BACKDROP
from vtt.ui.toolkit.bubbles import draw_bubble, draw_hint, draw_progress
from vtt.ui.toolkit.hit_regions import NOWHERE, Layer, Pos, Spot
from vtt.ui.toolkit.routing import Router
from vtt.ui.toolkit.screen import Screen
from vtt.ui.toolkit.widgets import Pen
from vtt.ui.toolkit.window_state import WindowState

_DESIGN_SIZE = 1400, 790
_STIRS_A_SECOND = 8


class Window(WindowState[Pen]):
    """A window on the desktop. It draws a screen, its dialogs and a hint, and hands its events to the router."""

    def __init__(self, native: pygame.Window, screen: Screen | None = None) -> None:
        super().__init__(native)
        self.screen = screen or Screen()
        self.text_size = 1.0
        self._maximised = False
        self._full_screen = not native.resizable  # Only a projector's window opens so.
        self._windowed_at: tuple[int, int, int, int] | None = None
        self._router = Router(self)
        self._size = (0, 0)
        self._beat = 0
        self._title = ""
        self._covered = False
        """Something lay over the panels in the last frame, so they must be drawn again to be rid of it."""
        self._unshown = False
        self.is_live = False
        """Frames follow each other, so one may leave work to the next."""
        self.is_new = False
        """All that it shows has changed. Little of that is cached, so its panels come a frame before its stage."""
        self.waits = False
        """The program waits for slow work. Dialogs stand still meanwhile, since they may act when they tick."""
        self.progress = ""
        """What that work is, if this window is to say so."""

    @property
    def scale(self) -> float:
        """Pixels to a design unit: what fits the window, times the text size as far as the screen has room."""
        width, height = self.size
        fit = max(min(width / _DESIGN_SIZE[0], height / _DESIGN_SIZE[1]), min(0.9, width / 1150))
        across, down = self.screen.least_room
        return min(fit * self.text_size, max(fit, min(width / across, height / down)))

    @property
    def place(self) -> tuple[int, int, int, int]:
        """Where it is on the desktop, when it is not full screen."""
        return self._windowed_at or (*self.native.position, *self.native.size)

    @property
    def drop_point(self) -> Pos:
        """Where a file was let go. While one is dragged in, most systems send the window no motion."""
        if self.pointer != NOWHERE:
            return self.pointer
        (x, y), (left, top) = pygame.mouse.get_pos(desktop=True), self.native.position
        return x - left, y - top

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

    def catch_up(self) -> None:
        if self._all_stale:
            self.draw()

    def show(self, screen: Screen) -> None:
        self.interrupt()
        while self.dialogs:
            self.dismiss()
        self.screen, self.is_new = screen, True
        self.bubble = None
        self.scrolls = {}
        self._panels = Layer()
        self._over_stage = Layer()
        self.top = Layer()
        self._update_title()

    def _update_title(self) -> None:
        if self._title != self.screen.title:
            self._title = self.screen.title
            self.native.title = "".join(c for c in self._title if c.isprintable())

    def handle(self, event: pygame.Event) -> None:
        if event.type in (pygame.WINDOWMAXIMIZED, pygame.WINDOWRESTORED) and not self._full_screen:
            self._maximised = event.type == pygame.WINDOWMAXIMIZED
        self._router.handle(event)

    def tick(self, now: float) -> bool:
        """Draws and shows whatever has changed. True if anything had."""
        self.now = now
        if self.screen.tick(now):
            self.refresh_stage()
        self._update_title()
        for dialog in [] if self.waits else [*self.dialogs]:
            if dialog.tick(now):
                self.refresh()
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
        if self.is_new and self.is_live and not self.dialogs:
            self._draw_panels_alone()
        elif self._all_stale or self._stage_stale or ((self.entry or self.progress) and stirs):
            self.draw()
        elif stirs and not self.dialogs and (area := self.screen.stirring()):
            self.draw(None if self._covered else area)
        self.shown_pointer = self.pointer
        shown, self._unshown = self._unshown, False
        if shown:
            self.native.flip()
        return shown

    def _draw_panels_alone(self) -> None:
        surface = self.native.get_surface()
        self.bounds = whole = surface.get_rect()
        surface.set_clip(None)
        surface.fill(BACKDROP)
        pen = Pen(self, surface, Layer(), self.scale, live=False)
        with pen.attempt(whole):
            self.screen.draw_panels(pen, whole.copy())
        self.is_new, self._all_stale, self._unshown = False, True, True

    def draw(self, only: Rect | None = None) -> None:
        surface = self.native.get_surface()
        scale = self.scale
        whole = surface.get_rect()
        live = not self.dialogs
        hint = self.hint
        covering = bool(
            self.dialogs or self.bubble or self.entry or hint or self.progress or self._router.drags_off_stage
        )
        everything = self._all_stale or self._covered or covering or whole.size != self._size
        self._all_stale = self._stage_stale = self.again = self.entry_drawn = self.is_new = False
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
        if self.progress:
            draw_progress(pen, self.progress)
        elif self.bubble:
            draw_bubble(pen, self.bubble)
        elif hint and self.hovered:
            rect = self.hovered.rect
            draw_hint(pen, hint, rect.union(rect.move(0, -self.hovered.caption)), self.hovered.panel)
