"""The players' window as the GM handles it: its display, its curtain, its true size and its outline."""

from io import BytesIO
from math import hypot, isfinite
from pathlib import Path

import pygame
from pygame import Rect

from vtt.engine.model.view import Audience
from vtt.engine.orders.refusal import Refusal
from vtt.files.errors import FileError
from vtt.files.pictures import MAX_BYTES, prepared
from vtt.files.reading import read_bytes
from vtt.render.palette import GOLD
from vtt.session.senders import WHOLE_PARTY
from vtt.session.session import Session
from vtt.ui.app import App
from vtt.ui.dialogs.common import Message
from vtt.ui.displays import display_under, displays, placed
from vtt.ui.play.playback.soundtrack import Soundtrack
from vtt.ui.play.projector.table_camera import CameraDrag
from vtt.ui.play.projector.table_screen import TableScreen, draw_blank_curtain
from vtt.ui.play.seat import Seat
from vtt.ui.play.shared_map import SharedMap
from vtt.ui.startup import native_window
from vtt.ui.toolkit import theme
from vtt.ui.toolkit.hit_regions import Spot
from vtt.ui.toolkit.screen import Screen
from vtt.ui.toolkit.widgets import Pen
from vtt.ui.viewport import Viewport
from vtt.ui.window import Window

_CENTRED_ON = 0x2FFF0000
"""With a display's number added, SDL's position for the middle of that display."""


class _Interval(Screen):
    """The players' window between two games."""

    title = TableScreen.title

    def __init__(self, display: int, *, windowed: bool, curtain: bool) -> None:
        self.display = display
        self.windowed = windowed
        self.curtain = curtain

    def draw_stage(self, pen: Pen, rect: Rect, now: float) -> None:
        draw_blank_curtain(pen, rect)


class Projector:
    """The players' window as the GM handles it: its display, its curtain, and its outline on the GM's map."""

    def __init__(self, app: App, session: Session, shared: SharedMap) -> None:
        self._session = session
        self._shared = shared
        self.app = app
        self.settings = shared.settings
        self.display = 0
        self.windowed = False
        self.soundtrack = Soundtrack(session, lambda sound: shared.speaker.play(sound))
        shared.add_skipper(self.soundtrack.hurry)
        shared.add_ticker(self._keep_up)
        self._size = 0, 0
        """The display's, kept since it may be unplugged at any time."""

    def _keep_up(self, now: float) -> None:
        """Ticks the session and its sounds."""
        if self._session.tick(now):
            self.app.window.refresh()
        self.soundtrack.advance(now, self.settings.pace, audible=not (self.screen and self.screen.curtain))

    @property
    def screen(self) -> TableScreen | None:
        screen = self.app.table.screen if self.app.table else None
        return screen if isinstance(screen, TableScreen) else None

    @property
    def display_key(self) -> str:
        return f"{self.display}: {self._size[0]}x{self._size[1]}"

    @property
    def free_displays(self) -> list[int]:
        """Those that do not hold the GM's window."""
        gms = self.app.window.native
        taken = display_under((*gms.position, *gms.size)) or 0
        return [number for number in range(len(displays())) if number != taken]

    def open(self, display: int | None = None) -> None:
        """Opens the window, full screen on another display if there is one."""
        self.close()
        every, free = displays(), self.free_displays
        if display is None or display >= len(every):
            last = self.settings.table_display
            display = last if last is not None and last in free else max(free, default=0)
        self.display = display
        self._size = every[display].whole.size
        self.windowed = len(every) == 1
        if self.windowed:
            native = native_window(TableScreen.title, placed(self.settings.table_window, 0.6))
        else:
            self.settings.table_display = display
            place = (_CENTRED_ON | display,) * 2
            native = pygame.Window(TableScreen.title, self._size, place, fullscreen_desktop=True, allow_high_dpi=True)
        self._show(self.app.open_table(native, windowed=self.windowed), curtain=self.windowed)
        self.app.window.native.focus()
        if self.windowed:
            text = (
                "The players' window has opened under this one, with its curtain drawn. If your projector mirrors this "
                "screen, the players can see your window too: set the system to extend the desktop instead. "
                "If you have only just plugged it in, start vtt again and press Continue."
            )
            choices = ("Keep the curtain", lambda: None), ("Raise the curtain", self.flip_curtain)
            self.app.window.open(Message("There is only one display", text, choices))

    def _show(self, window: Window, *, curtain: bool) -> None:
        screen = TableScreen(Seat(self.app, self._session, WHOLE_PARTY, Audience.PLAYERS, window, self._shared))
        screen.curtain = curtain
        screen.camera.inch = self.settings.inches.get(self.display_key)
        window.show(screen)

    def pause(self) -> None:
        """Leaves the game. The window stays, so that the projector never shows the desktop."""
        if self.app.table and (screen := self.screen):
            screen.close()
            self.app.table.show(_Interval(self.display, windowed=self.windowed, curtain=screen.curtain))

    def resume(self) -> bool:
        self.app.close_unplugged_table()
        table = self.app.table
        if table is None or not isinstance(interval := table.screen, _Interval):
            return False
        self.display = interval.display
        self.windowed = interval.windowed
        self._size = displays()[self.display].whole.size
        self._show(table, curtain=interval.curtain)
        return True

    def close(self) -> None:
        self.app.close_table()

    def flip_curtain(self) -> None:
        if screen := self.screen:
            screen.curtain = not screen.curtain
            screen.picture = None
            screen.seat.window.interrupt()
            screen.seat.window.is_new = not screen.curtain

    def show_picture(self, path: Path) -> None:
        try:
            picture = pygame.image.load(BytesIO(prepared(read_bytes(path, MAX_BYTES), 3840))).convert_alpha()
        except (ValueError, pygame.error) as error:
            raise FileError(path, str(error)) from None
        if screen := self.screen:
            screen.curtain = True
            screen.picture = picture

    def set_inch(self, inch: float) -> None:
        if not (isfinite(inch) and 5 <= inch <= 480):
            raise Refusal("No screen is that size.")
        if screen := self.screen:
            self.settings.inches[self.display_key] = inch
            screen.camera.true_size(inch)
            self.settings.store()

    def set_diagonal(self, typed: str) -> None:
        try:
            inches = float(typed.replace(",", ".").strip(' "″').removesuffix("in"))
        except ValueError:
            raise Refusal(f"“{typed}” is not a number of inches.") from None
        density = self.app.table.size[0] / self.app.table.native.size[0] if self.app.table else 1
        self.set_inch(density * hypot(*self._size) / inches if inches else 0)

    def draw_outline(self, pen: Pen, viewport: Viewport) -> None:
        """Draws what the players' screen covers on the GM's map, with a tab to drag it by."""
        if (screen := self.screen) is None or screen.viewport.fitted:
            return
        camera = screen.viewport.camera
        table = screen.camera
        outline = viewport.camera.rect_between(camera.to_board((0, 0)), camera.to_board(camera.size))
        outline.move_ip(viewport.rect.topleft)
        # Where it runs off the GM's map it is closed along the edge, since one side alone would not read as a frame.
        shown = outline.clip(pen.inset(viewport.rect, 2))
        if shown:
            pygame.draw.rect(pen.surface, GOLD, shown, pen.px(2))
        tab = Rect(shown.topleft if shown else outline.topleft, (pen.px(150), pen.px(26))).clamp(viewport.rect)
        pen.fill(tab, GOLD, 4)
        locked = table.mode == "Locked"
        hint = "Players' screen\n" + ("It is locked." if locked else "Drag this to move it.")
        pen.spot(Spot(tab.copy(), "Players' screen", drag=lambda at, _: CameraDrag(table, viewport, at), hint=hint))
        pen.icon("lock" if locked else "arrow-all", pen.cut(tab, "left", 28), 17, theme.ON_ACCENT)
        pen.text("Players' screen", tab, 14, theme.ON_ACCENT, bold=True)
