"""The controls for a token's colour, emblem and picture, which the editor and the play window share."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import Color, Rect

from vtt.ui.dialogs.common import Option, Picker, Prompt
from vtt.ui.dialogs.crop_dialog import CropDialog
from vtt.ui.dialogs.file_chooser import PICTURES, FileChooser
from vtt.ui.toolkit import theme
from vtt.ui.toolkit.hit_regions import Spot
from vtt.ui.toolkit.layout import STRETCH, Column
from vtt.ui.toolkit.widgets import Look, Pen
from vtt.ui.toolkit.window_state import WindowState

COLORS = ("#3b82f6", "#0ea5a4", "#16a34a", "#84a416", "#d9a514", "#ea7317", "#dc2626", "#db2777", "#8b5cf6", "#64748b")
_COMMON_EMBLEMS = (
    "sword sword-cross axe-battle hammer spear knife-military bow-arrow shield shield-cross crown "
    "wizard-hat magic-staff book-open-variant flask fire snowflake lightning-bolt leaf music key "
    "skull ghost spider bat snake paw cat owl horse robot"
)
_OTHER_EMBLEMS = (
    "mace shield-sword auto-fix chess-knight chess-rook ninja pirate account-cowboy-hat pistol alien skull-crossbones "
    "emoticon-devil coffin bone eye rodent dog-side bird pig fish jellyfish bug bee mushroom tree cross music-note "
    "heart star"
)
EMBLEMS = (*_COMMON_EMBLEMS.split(), *_OTHER_EMBLEMS.split())


def draw_colors(pen: Pen, rect: Rect, chosen: str | None, choose: Callable[[str], object], gap: float) -> None:
    """A row of swatches, one for each colour."""
    for cell, color in zip(pen.row(rect, *[STRETCH] * len(COLORS), gap=gap), COLORS, strict=True):
        red, green, blue, _ = Color(color)
        border = theme.TEXT if color == chosen or pen.hovered(cell) else None
        pen.fill(cell, (red, green, blue), cell.height / pen.scale / 5, border)
        pen.spot(Spot(cell, color, click=partial(choose, color)))


def draw_common_emblems(pen: Pen, column: Column, chosen: str | None, choose: Callable[[str], object]) -> None:
    """A grid of buttons, one for each of the commonest emblems."""
    for cell, emblem in pen.grid(column, _COMMON_EMBLEMS.split(), across=10, height=44, gap=6):
        look: Look = "on" if emblem == chosen else "plain"
        pen.button(
            cell, "", partial(choose, emblem), icon=emblem, name=emblem.replace("-", " ").capitalize(), look=look
        )


def emblem_picker(window: WindowState[Pen], choose: Callable[[str | None], object]) -> Picker:
    """A list of all the emblems, with a search. `choose` gets None for the token's initials."""
    by_name = Prompt("Emblem", lambda text: choose(text or None), "", "Any Material Design icon's name.")
    initials = Option("Its initials", partial(choose, None), "alphabetical-variant")
    listed = [Option(emblem.replace("-", " "), partial(choose, emblem), emblem) for emblem in EMBLEMS]
    other = Option("Another, by name", partial(window.open, by_name), "pencil")
    return Picker("Emblem", [initials, *listed, other])


def picture_chooser(window: WindowState[Pen], wear: Callable[[bytes], object]) -> FileChooser:
    """Asks for a picture's file, and then for the part of it that the token shows, which `wear` gets."""

    def crop(path: Path) -> None:
        window.open(CropDialog(path, wear))

    return FileChooser(window, "A picture for the token", None, PICTURES, crop)
