"""The GM's controls for the players' window."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from vtt.ui.dialogs.common import Menu, Option, Prompt, closing, frame
from vtt.ui.dialogs.file_chooser import PICTURES, FileChooser
from vtt.ui.play.projector.projector import Projector
from vtt.ui.play.projector.table_camera import MODES
from vtt.ui.play.projector.table_screen import RULER_INCHES, TableScreen
from vtt.ui.play.seat import Seat
from vtt.ui.toolkit import theme
from vtt.ui.toolkit.hit_regions import Action
from vtt.ui.toolkit.layout import ROW
from vtt.ui.toolkit.screen import Dialog
from vtt.ui.toolkit.widgets import SMALL, Pen

_USUAL_INCH = 48.0
_SETTINGS: tuple[tuple[str, str, dict[str, float]], ...] = (
    ("The party", "miniatures", {"Tokens": False, "Rings for miniatures": True}),
    ("Panels", "map_only", {"At the edges": False, "Map only": True}),
    ("Text size", "table_text_size", {"Small": 0.85, "Medium": 1.0, "Usual": 1.2, "Large": 1.4}),
)
_RESTART = "If a display that you have plugged in is missing, start vtt again."


class ProjectorDialog(Dialog):
    """The GM's controls for the players' window."""

    def __init__(self, projector: Projector, seat: Seat) -> None:
        self._seat = seat
        self._projector = projector
        self._window = projector.app.window

    def tick(self, now: float) -> bool:
        if self._projector.screen is None:
            self._window.dismiss(self)
        return False

    def close(self) -> None:
        if screen := self._projector.screen:
            screen.shows_ruler = False

    def draw(self, pen: Pen, rect: Rect) -> None:
        projector = self._projector
        screen = self._projector.screen
        window = self._window
        if screen is None:
            return
        inner = frame(pen, rect, "The players' window", 640, 10 * (ROW + 10))
        column = pen.column(inner)
        camera = screen.camera
        settings = projector.settings

        def row(title: str, *buttons: tuple[str, Action, bool]) -> Rect:
            line = pen.labelled(column, title, 110)
            for cell, (label, action, on) in pen.spread(line, buttons, 5):
                pen.button(cell, label, action, look="on" if on else "plain")
            return line

        chooser = partial(FileChooser, window, "Show a picture", None, PICTURES, projector.show_picture)
        row(
            "Curtain",
            ("Show the map", projector.flip_curtain if screen.curtain else lambda: None, not screen.curtain),
            ("Blank", partial(self._blank, screen), screen.curtain and not screen.picture),
            ("A picture…", lambda: self._seat.browse(chooser()), screen.picture is not None),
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
        for title, key, values in _SETTINGS:
            now = getattr(settings, key)
            row(title, *((label, partial(self._set, key, value), now == value) for label, value in values.items()))
        sight = screen.seat.sight_of
        row(
            "Sight",
            ("The whole party's", partial(setattr, screen.seat, "sight_of", None), sight is None),
            (f"Only {sight}'s" if sight else "One character's…", partial(self._pick_sight, screen), sight is not None),
        )
        free = projector.free_displays[:6]
        offered = [(f"Display {n}", partial(projector.open, n), n == projector.display) for n in free]
        row("Window", *offered, ("Close it", closing(window, projector.close), False))
        note = (
            f"Hold a ruler to the yellow bar, and make it {RULER_INCHES} inches long."
            if screen.shows_ruler
            else _RESTART
        )
        color = theme.ACCENT if screen.shows_ruler else theme.MUTED
        pen.text(note, column.row(ROW), SMALL + 1, color, align="centre")

    def _draw_true_size(self, row: Callable[..., Rect], screen: TableScreen) -> None:
        projector = self._projector
        inch = projector.settings.inches.get(projector.display_key)

        def match_ruler() -> None:
            projector.set_inch(inch or _USUAL_INCH)
            screen.shows_ruler = not screen.shows_ruler

        if screen.shows_ruler and inch:
            steps = ("− 5%", 0.95), ("Shorter", 0.996), ("Longer", 1.004), ("+ 5%", 1.05)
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

    def _set(self, key: str, value: float) -> None:
        setattr(self._projector.settings, key, value)
        self._projector.settings.store()
        if screen := self._projector.screen:
            screen.seat.redraw()

    def _blank(self, screen: TableScreen) -> None:
        screen.curtain = True
        screen.picture = None

    def _pick_sight(self, screen: TableScreen) -> None:
        heroes = screen.seat.outlook.state.standing("party")
        options = [Option(hero.name, partial(setattr, screen.seat, "sight_of", hero.name), "eye") for hero in heroes]
        self._window.open(Menu(options, Rect(self._window.pointer, (0, 0))))
