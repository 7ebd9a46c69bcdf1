"""The controls for how a creature's token looks: its colour, emblem and picture."""

from dataclasses import replace
from functools import partial

from pydantic import JsonValue
from pygame import Rect

from vtt.editor.context import Context
from vtt.editor.model.map_objects import Ref, replaced
from vtt.editor.model.table_edit import TableEdit
from vtt.editor.panels.form_rows import LINE
from vtt.editor.panels.forms import Control
from vtt.files import pictures
from vtt.ui.dialogs.common import Prompt
from vtt.ui.dialogs.token_appearance import EmblemDialog, draw_colors, picture_chooser
from vtt.ui.toolkit.layout import STRETCH
from vtt.ui.toolkit.widgets import Pen


def token_controls(context: Context, creature: Ref) -> dict[str, Control]:
    return {**LOOKS, "picture": partial(_draw_picture, context, creature)}


def color_control(pen: Pen, rect: Rect, table: TableEdit, value: JsonValue) -> None:
    def ask() -> None:
        hint = "Such as #3b82f6. Leave it empty for the usual one."
        pen.window.open(Prompt("Colour", lambda text: table.change("color", text or None), str(value or ""), hint))

    swatches, more = pen.row(rect, STRETCH, 24, gap=0)
    pen.icon_button(more, "Another colour", "dots-horizontal", ask)
    draw_colors(pen, pen.inset(swatches, 0, 4), str(value), partial(table.set, "color"), gap=2)


def _draw_emblem(pen: Pen, rect: Rect, table: TableEdit, value: JsonValue) -> None:
    def choose() -> None:
        pen.window.open(EmblemDialog(str(value or ""), partial(table.change, "emblem")))

    pen.button(rect, str(value or "initials"), choose, name="emblem", align="left")


LOOKS: dict[str, Control] = {"color": color_control, "emblem": _draw_emblem}


def _draw_picture(context: Context, creature: Ref, pen: Pen, rect: Rect, table: TableEdit, value: JsonValue) -> None:
    def wear(data: bytes) -> None:
        key = pictures.key_of(data)
        draft = replaced(context.draft, creature, {**table.written(), "picture": key})
        context.commit("Change a picture", replace(draft, pictures={**draft.pictures, key: data}))

    def choose() -> None:
        pen.window.open(picture_chooser(pen.window, wear))

    if value:
        rect, remove = pen.row(rect, STRETCH, LINE, gap=2)
        pen.icon_button(remove, "Remove the picture", "close", partial(table.clear, "picture"))
    pen.button(rect, "Change…" if value else "Choose…", choose, name="Choose a picture", align="left")
