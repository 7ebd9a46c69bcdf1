"""The controls for how a creature's token looks: its colour, emblem and picture."""

from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from pydantic import JsonValue
from pygame import Color, Rect

from vtt.editor.context import Context
from vtt.editor.model.map_objects import Ref, replaced
from vtt.editor.model.table_edit import TableEdit
from vtt.editor.panels.forms import Control
from vtt.files import pictures
from vtt.render.glyphs.icons import exists
from vtt.ui.dialogs.common import Option, Picker, Prompt
from vtt.ui.dialogs.crop_dialog import CropDialog
from vtt.ui.dialogs.file_chooser import PICTURES, FileChooser
from vtt.ui.toolkit import theme
from vtt.ui.toolkit.hit_regions import Spot
from vtt.ui.toolkit.layout import cut, split
from vtt.ui.toolkit.widgets import Pen

_COLORS = ("#3b82f6", "#14b8a6", "#65a30d", "#eab308", "#ea580c", "#b91c1c", "#9333ea", "#64748b")
_EMBLEMS = (
    "sword sword-cross axe-battle bow-arrow spear mace knife-military shield shield-sword shield-cross wizard-hat "
    "magic-staff auto-fix fire snowflake lightning-bolt crown chess-knight chess-rook ninja pirate account-cowboy-hat "
    "pistol robot alien skull skull-crossbones ghost emoticon-devil coffin bone eye spider bat snake rodent dog-side "
    "cat paw bird owl horse pig fish jellyfish bug bee mushroom tree cross flask music-note heart star"
)


def token_controls(context: Context, creature: Ref) -> dict[str, Control]:
    return {"color": _draw_colors, "emblem": _draw_emblem, "picture": partial(_draw_picture, context, creature)}


def _draw_colors(pen: Pen, rect: Rect, table: TableEdit, value: JsonValue) -> None:
    def ask() -> None:
        hint = "Such as #3b82f6. Leave it empty for its side's."
        pen.window.open(Prompt("Colour", lambda text: table.change("color", text or None), str(value or ""), hint))

    pen.button(cut(rect, "right", pen.px(24)), "", ask, icon="dots-horizontal", name="Another colour", look="quiet")
    for color, cell in zip(_COLORS, split(pen.inset(rect, 0, 4), len(_COLORS), pen.px(2)), strict=True):
        red, green, blue, _ = Color(color)
        pen.fill(cell, (red, green, blue), 4, theme.TEXT if color == value else None)
        pen.spot(Spot(cell, color, click=partial(table.set, "color", color)))


@cache
def _emblems() -> list[str]:
    return [name for name in _EMBLEMS.split() if exists(name)]


def _draw_emblem(pen: Pen, rect: Rect, table: TableEdit, value: JsonValue) -> None:
    def choose() -> None:
        by_name = Prompt("Emblem", lambda text: wear(text or None), "", "Any Material Design icon's name.")
        options = [Option(name.replace("-", " "), partial(wear, name), name) for name in _emblems()]
        initials = Option("Its initials", partial(wear, None), "alphabetical-variant")
        other = Option("Another, by name", partial(pen.window.open, by_name), "pencil")
        pen.window.open(Picker("Emblem", [initials, *options, other]))

    wear = partial(table.change, "emblem")
    pen.button(rect, str(value or "initials"), choose, icon=str(value or ""), name="emblem", align="left")


def _draw_picture(context: Context, creature: Ref, pen: Pen, rect: Rect, table: TableEdit, value: JsonValue) -> None:
    def wear(data: bytes) -> None:
        key = pictures.key_of(data)
        draft = replaced(context.draft, creature, {**table.written(), "picture": key})
        context.commit("Change a picture", replace(draft, pictures={**draft.pictures, key: data}))

    def crop(path: Path) -> None:
        pen.window.open(CropDialog(path, wear))

    def choose() -> None:
        pen.window.open(FileChooser(pen.window, "A picture for the token", None, PICTURES, crop))

    if value:
        cell, remove = cut(rect, "right", rect.height, pen.px(2)), partial(table.clear, "picture")
        pen.button(cell, "", remove, icon="close", name="Remove the picture", look="quiet")
    pen.button(rect, "Change…" if value else "Choose…", choose, name="Choose a picture", align="left")
