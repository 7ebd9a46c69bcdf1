"""The controls for a token's colour, emblem and picture, which the editor and the play window share."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from pygame import Color, Rect

from vtt.render.tokens import emblems
from vtt.ui.dialogs.common import Option, Picker, Prompt, footer, frame, nothing
from vtt.ui.dialogs.crop_dialog import CropDialog
from vtt.ui.dialogs.file_chooser import PICTURES, FileChooser
from vtt.ui.toolkit import theme
from vtt.ui.toolkit.hit_regions import Spot
from vtt.ui.toolkit.layout import ROW, STRETCH, Column
from vtt.ui.toolkit.screen import Dialog
from vtt.ui.toolkit.widgets import Look, Pen
from vtt.ui.toolkit.window_state import WindowState

COLORS = ("#3b82f6", "#0ea5a4", "#16a34a", "#84a416", "#d9a514", "#ea7317", "#dc2626", "#db2777", "#8b5cf6", "#64748b")
ICONS = (
    "sword sword-cross axe-battle hammer spear knife-military bow-arrow shield shield-cross crown wizard-hat "
    "magic-staff book-open-variant flask fire snowflake lightning-bolt leaf music key skull ghost paw owl robot "
    "mace shield-sword auto-fix chess-knight chess-rook ninja account-cowboy-hat pistol alien skull-crossbones "
    "coffin bone eye pig fish jellyfish bug bee mushroom tree cross music-note heart star"
)
EMBLEMS_WIDTH, EMBLEMS_HEIGHT = 750, 374
"""The room that `draw_emblems` takes. Its last row is the dialog's, and leaves the right end to Done."""


def draw_colors(pen: Pen, rect: Rect, chosen: str | None, choose: Callable[[str], object], gap: float) -> None:
    """A row of swatches, one for each colour."""
    for cell, color in zip(pen.row(rect, *[STRETCH] * len(COLORS), gap=gap), COLORS, strict=True):
        red, green, blue, _ = Color(color)
        border = theme.TEXT if color == chosen or pen.hovered(cell) else None
        pen.fill(cell, (red, green, blue), cell.height / pen.scale / 5, border)
        pen.spot(Spot(cell, color, click=partial(choose, color)))


def draw_emblems(pen: Pen, column: Column, chosen: str | None, choose: Callable[[str | None], object]) -> None:
    """All the faces, and then all that the chosen one can hold. `choose` gets None for the token's initials."""
    face, _, held = (chosen or "").partition("+")

    def draw_grid(names: Sequence[str], current: str, emblem: Callable[[str], str]) -> None:
        for cell, name in pen.grid(column, names, across=15, height=46, gap=4):
            look: Look = "on" if name == current else "plain"
            pen.button(cell, "", partial(choose, emblem(name)), name=name.capitalize() or "Nothing", look=look)
            pen.picture(emblems.picture(emblem(name), cell.height), cell)

    draw_grid(emblems.faces(), face, lambda name: f"{name}+{held}" if held in emblems.held_things() else name)
    pen.text("It holds", column.row(26), color=theme.MUTED)
    holder = face if emblems.exists(face) else "villager"
    draw_grid(("", *emblems.held_things()), held, lambda name: f"{holder}+{name}".rstrip("+"))
    icon, letters, _ = pen.row(pen.strip(column.rect, "bottom", ROW + 4), 150, 150, STRETCH)
    pen.button(icon, "An icon…", lambda: pen.window.open(_icon_picker(pen.window, choose)), icon="shape")
    pen.button(letters, "Its initials", partial(choose, None), icon="alphabetical-variant")


def _icon_picker(window: WindowState[Pen], choose: Callable[[str | None], object]) -> Picker:
    by_name = Prompt("Emblem", lambda text: choose(text or None), "", "Any Material Design icon's name.")
    listed = [Option(icon.replace("-", " "), partial(choose, icon), icon) for icon in ICONS.split()]
    return Picker("Emblem", [*listed, Option("Another, by name", partial(window.open, by_name), "pencil")])


class EmblemDialog(Dialog):
    """The dialog for an emblem alone. Each click changes it at once."""

    def __init__(self, chosen: str | None, choose: Callable[[str | None], object]) -> None:
        self._chosen, self._choose = chosen, choose

    def _change(self, emblem: str | None) -> None:
        self._choose(emblem)
        self._chosen = emblem

    def draw(self, pen: Pen, rect: Rect) -> None:
        inner = frame(pen, rect, "Emblem", EMBLEMS_WIDTH, EMBLEMS_HEIGHT)
        draw_emblems(pen, pen.column(inner), self._chosen, self._change)
        footer(pen, inner, [("Done", nothing)])


def picture_chooser(window: WindowState[Pen], wear: Callable[[bytes], object]) -> FileChooser:
    """Asks for a picture's file, and then for the part of it that the token shows, which `wear` gets."""

    def crop(path: Path) -> None:
        window.open(CropDialog(path, wear))

    return FileChooser(window, "A picture for the token", None, PICTURES, crop)
