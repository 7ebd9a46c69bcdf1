"""Opens the players' window, and gives the GM its controls."""

from collections.abc import Callable
from functools import partial
from io import BytesIO
from math import hypot, isfinite
from pathlib import Path

import pygame
from pygame import Rect

from vtt.engine.refusal import Refusal
from vtt.files.errors import FileError
from vtt.files.pictures import MAX_BYTES, prepared
from vtt.files.reading import read_bytes
from vtt.render.palette import GOLD
from vtt.ui import theme
from vtt.ui.app import native_window
from vtt.ui.chooser import PICTURES, FileChooser
from vtt.ui.dialogs import Menu, Message, Option, Prompt, closing, frame
from vtt.ui.pen import ROW, SMALL, Column, Pen, cut, split
from vtt.ui.play.host import Host
from vtt.ui.play.table_camera import MODES, CameraDrag
from vtt.ui.play.table_screen import RULER_INCHES, TableScreen
from vtt.ui.screen import Dialog
from vtt.ui.spots import Action, Spot
from vtt.ui.viewport import Viewport
from vtt.ui.window import Window

_CENTRED_ON = 0x2FFF0000
"""With a display's number added, SDL's position for the middle of that display."""
_USUAL_INCH = 48.0


class Projector:
    def __init__(self, host: Host) -> None:
        self.host, self.app, self.settings = host, host.app, host.app.settings
        self.display, self._displays, self._windowed = 0, 0, False
        self._apart_at: tuple[int, int] | None = None

    @property
    def screen(self) -> TableScreen | None:
        screen = self.app.table and self.app.table.screen
        return screen if isinstance(screen, TableScreen) else None

    @property
    def display_key(self) -> str:
        width, height = pygame.display.get_desktop_sizes()[self.display]
        return f"{self.display}: {width}x{height}"

    def open(self, display: int | None = None) -> None:
        self.close()
        self._displays, last = pygame.display.get_num_displays(), self.settings.table_display
        if display is None:
            on_first = 0 <= self.app.window.native.position[0] + 100 < pygame.display.get_desktop_sizes()[0][0]
            display = last if last is not None and last < self._displays else (self._displays - 1) * on_first
        self.display, self._windowed, self._apart_at = display, self._displays == 1, None
        if self._windowed:
            native = native_window(TableScreen.title, self.settings.table_window, 0.6)
        else:
            self.settings.table_display, size = display, pygame.display.get_desktop_sizes()[display]
            place = (_CENTRED_ON | display,) * 2
            native = pygame.Window(TableScreen.title, size, place, fullscreen_desktop=True, allow_high_dpi=True)
        self.app.table = window = Window(native)
        screen = TableScreen(self.host, window)
        screen.curtain, screen.camera.inch = self._windowed, self.settings.inches.get(self.display_key)
        screen.on_close = partial(self._remember, native)
        window.show(screen)
        self.app.window.native.focus()
        if self._windowed:
            text = (
                "The players' window has opened under this one, with its curtain drawn. If your projector mirrors this "
                "screen, the players can see your window too: set the system to extend the desktop instead."
            )
            choices = ("Keep the curtain", lambda: None), ("Raise the curtain", self.flip_curtain)
            self.app.window.open(Message("There is only one display", text, choices))

    def _remember(self, native: pygame.Window) -> None:
        if self._windowed:
            self.settings.table_window = (*native.position, *native.size)

    def close(self) -> None:
        self.app.close_table()

    def tick(self) -> None:
        if self.app.table and (pygame.display.get_num_displays() < self._displays or self._evicted(self.app.table)):
            self.close()
            self.app.window.open(Message("A display was unplugged", "The players' window is closed. Nothing is lost."))

    def _evicted(self, table: Window) -> bool:
        """X11 does not say that a display is gone. It only moves the full-screen window onto the GM's."""
        gms, place = self.app.window.native, table.native.position
        if self._windowed or not Rect(place, table.native.size).collidepoint(Rect(gms.position, gms.size).center):
            self._apart_at = None if self._windowed else place
        return self._apart_at not in (None, place)

    def flip_curtain(self) -> None:
        if screen := self.screen:
            screen.curtain, screen.picture = not screen.curtain, None
            screen.seat.window.interrupt()

    def show_picture(self, path: Path) -> None:
        try:
            picture = pygame.image.load(BytesIO(prepared(read_bytes(path, MAX_BYTES), 3840))).convert_alpha()
        except (ValueError, pygame.error) as error:
            raise FileError(path, str(error)) from None
        if screen := self.screen:
            screen.curtain, screen.picture = True, picture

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
        self.set_inch(density * hypot(*pygame.display.get_desktop_sizes()[self.display]) / inches if inches else 0)

    def draw_outline(self, pen: Pen, viewport: Viewport) -> None:
        """What the players' screen covers, on the GM's map, with a tab to drag it by."""
        if (screen := self.screen) is None or screen.viewport.fitted:
            return
        camera, table = screen.viewport.camera, screen.camera
        outline = viewport.camera.rect_between(camera.to_board((0, 0)), camera.to_board(camera.size))
        outline.move_ip(viewport.rect.topleft)
        pygame.draw.rect(pen.surface, GOLD, outline.clip(viewport.rect.inflate(20, 20)), pen.px(2))
        tab = Rect(outline.topleft, (pen.px(150), pen.px(26))).clamp(viewport.rect)
        pen.fill(tab, GOLD, 4)
        locked = table.mode == "Locked"
        hint = "Players' screen\n" + ("It is locked." if locked else "Drag this to move it.")
        pen.spot(Spot(tab.copy(), "Players' screen", drag=lambda at, _: CameraDrag(table, viewport, at), hint=hint))
        pen.icon("lock" if locked else "arrow-all", cut(tab, "left", pen.px(28)), 17, theme.ON_ACCENT)
        pen.text("Players' screen", tab, 14, theme.ON_ACCENT, bold=True)


class ProjectorDialog(Dialog):
    def __init__(self, projector: Projector) -> None:
        self._projector, self._window = projector, projector.app.window

    def tick(self, now: float) -> bool:
        if self._projector.screen is None:
            self._window.dismiss(self)
        return False

    def close(self) -> None:
        if screen := self._projector.screen:
            screen.shows_ruler = False

    def draw(self, pen: Pen, rect: Rect) -> None:
        projector, screen, window = self._projector, self._projector.screen, self._window
        if screen is None:
            return
        inner = frame(pen, rect, "The players' window", 640, pen.px(8 * (ROW + 10)))
        column, camera, settings = Column(inner, inner.y), screen.camera, projector.settings

        def row(title: str, *buttons: tuple[str, Action, bool]) -> Rect:
            line = column.take(pen.px(ROW), pen.px(10))
            pen.text(title, cut(line, "left", pen.px(110)), color=theme.MUTED)
            for cell, (label, action, on) in zip(split(line, len(buttons), pen.px(5)), buttons, strict=False):
                pen.button(cell, label, action, look="on" if on else "plain")
            return line

        chooser = partial(FileChooser, window, "Show a picture", Path.home(), PICTURES, projector.show_picture)
        row(
            "Curtain",
            ("Show the map", projector.flip_curtain if screen.curtain else lambda: None, not screen.curtain),
            ("Blank", partial(self._blank, screen), screen.curtain and not screen.picture),
            ("A picture…", lambda: window.open(chooser()), screen.picture is not None),
        )
        row("Camera", *((mode, partial(setattr, camera, "mode", mode), camera.mode == mode) for mode in MODES))
        row(
            "",
            ("Zoom in", partial(camera.zoom, 1), False),
            ("Zoom out", partial(camera.zoom, -1), False),
            ("Rotate", camera.rotate, False),
            ("Overview", camera.flip_overview, camera.in_overview),
        )
        self._draw_true_size(row, screen)
        minis = [("Tokens", False), ("Rings for miniatures", True)]
        row(
            "The party",
            *((label, partial(setattr, settings, "miniatures", on), settings.miniatures == on) for label, on in minis),
        )
        sight = screen.seat.sight_of
        row(
            "Sight",
            ("The whole party's", partial(setattr, screen.seat, "sight_of", None), sight is None),
            (f"Only {sight}'s" if sight else "One character's…", partial(self._pick_sight, screen), sight is not None),
        )
        numbers = range(pygame.display.get_num_displays())
        displays = [(f"Display {n}", partial(projector.open, n), n == projector.display) for n in numbers]
        row("Window", *displays[: 6 * (len(displays) > 1)], ("Close it", closing(window, projector.close), False))
        note = f"Hold a ruler to the yellow bar, and make it {RULER_INCHES} inches long." if screen.shows_ruler else ""
        pen.text(note, column.take(pen.px(ROW)), SMALL + 1, theme.ACCENT, align="centre")

    def _draw_true_size(self, row: Callable[..., Rect], screen: TableScreen) -> None:
        projector = self._projector
        inch = projector.settings.inches.get(projector.display_key)

        def match_ruler() -> None:
            projector.set_inch(inch or _USUAL_INCH)
            screen.shows_ruler = not screen.shows_ruler

        if screen.shows_ruler and inch:
            steps = ("Much shorter", 0.95), ("Shorter", 0.996), ("Longer", 1.004), ("Much longer", 1.05)
            buttons = [(label, partial(projector.set_inch, inch * factor), False) for label, factor in steps]
            row("True size", *buttons, ("Done", match_ruler, True))
            return
        prompt = Prompt("The screen's diagonal, in inches", projector.set_diagonal, hint="A square becomes one inch.")
        known = [("One inch", partial(projector.set_inch, inch), screen.camera.inch is not None)] if inch else []
        row(
            "True size",
            *known,
            ("By diagonal…", lambda: self._window.open(prompt), False),
            ("By ruler", match_ruler, False),
        )

    def _blank(self, screen: TableScreen) -> None:
        screen.curtain, screen.picture = True, None

    def _pick_sight(self, screen: TableScreen) -> None:
        heroes = screen.seat.outlook.state.standing("party")
        options = [Option(hero.name, partial(setattr, screen.seat, "sight_of", hero.name), "eye") for hero in heroes]
        self._window.open(Menu(options, Rect(self._window.pointer, (0, 0))))
