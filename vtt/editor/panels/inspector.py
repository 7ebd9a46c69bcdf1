"""The panel that edits the selected object."""

from collections.abc import Mapping
from functools import partial
from typing import cast

from pydantic import JsonValue
from pygame import Rect

from vtt.board.features import Door
from vtt.board.squares import written
from vtt.editor.context import Context
from vtt.editor.draft_view import token_of
from vtt.editor.linking import lead_stairs
from vtt.editor.model.map_objects import (
    KINDS,
    Kind,
    MapObject,
    Ref,
    added,
    line_of,
    name_of,
    object_at,
    objects,
    replaced,
    squares_of,
    wired,
)
from vtt.editor.model.table_edit import TableEdit, Values, checked_value
from vtt.editor.panels.form_rows import LINE, dropdown, heading, ticked
from vtt.editor.panels.forms import Control, Form
from vtt.editor.panels.note_panel import draw_note
from vtt.editor.panels.prop_controls import prop_controls
from vtt.editor.panels.token_controls import color_control, token_controls
from vtt.engine.mechanics.doors import bar_sides
from vtt.engine.mechanics.spawning import free_name
from vtt.engine.model.schema import dumped
from vtt.engine.model.state import Creature, Item
from vtt.engine.orders.refusal import Refusal
from vtt.files.kept_entries import kept_file
from vtt.ui.dialogs.common import Message, Option, Picker, nothing
from vtt.ui.dialogs.library_lists import entry_option
from vtt.ui.toolkit import theme
from vtt.ui.toolkit.hit_regions import Action
from vtt.ui.toolkit.layout import STRETCH, Column
from vtt.ui.toolkit.widgets import LARGE, SMALL, Pen

_LOCK = "How hard its lock is to pick. Leave it empty for no lock."
_HINTS: dict[Kind, dict[str, str]] = {
    "creatures": {
        "side": "The players move the party. You or the built-in opponent move the foes.",
        "hidden": "The players do not see it until you reveal it.",
        "manual": "You play it yourself, and the built-in opponent leaves it alone.",
        "emblem": "The sign on its token, unless it has a picture.",
    },
    "doors": {
        "lock": _LOCK,
        "barred": "The side that its bar is on. It opens only from there, and cannot be picked.",
        "broken": "Once it is open, only the GM can shut it.",
    },
    "chests": {"lock": _LOCK, "open": "What is inside lies in plain sight."},
    "switches": {
        "opens": "The doors that it opens.",
        "disarms": "The traps that it disarms.",
        "lock": _LOCK,
        "on": "It has been thrown already.",
    },
    "traps": {
        "damage": "Dice, such as 2d6+1.",
        "difficulty": "How hard it is to disarm.",
        "found": "The players already see it.",
        "armed": "It goes off when someone steps on it.",
    },
    "lights": {"radius": "How far it shines, in squares.", "on": "It is burning.", "name": "For your own orders."},
    "walls": {"stops": "A railing stops only steps, and a curtain only sight."},
    "hazards": {"look": "How it is drawn. That changes no rule."},
    "stairs": {"arrive": "The square at the other end.", "to": "The map at the other end."},
    "rubble": {"difficulty": "How hard it is to break through.", "progress": "How much of that work is done."},
}
"""The docstrings of the board and the engine speak to programmers, and these to the GM."""


def draw_inspector(pen: Pen, rect: Rect, context: Context, ref: Ref, delete: Action) -> None:
    _draw_head(pen, pen.cut(rect, "top", 44, 8), context, ref, delete)
    controls: dict[str, Control] = {}
    if ref.kind == "creatures":
        controls = token_controls(context, ref)
    elif ref.kind == "stairs":
        controls = dict.fromkeys(("arrive", "to"), partial(_draw_far_end, context, ref))
    elif ref.kind == "doors":
        controls = {"barred": partial(_draw_bar, context, ref)}
    elif ref.kind == "lights":
        controls = {"color": color_control}
    elif ref.kind == "props":
        controls = prop_controls(context, ref)
    elif ref.kind == "switches":
        controls["opens"] = partial(_draw_wiring, context, ref, "doors")
        controls["disarms"] = partial(_draw_wiring, context, ref, "traps")
    form = Form(
        _table(context, ref), context.draft.rules, context.unfolded, controls=controls, hints=_HINTS.get(ref.kind, {})
    )
    with pen.scrolled("inspector", rect) as column:
        if ref.kind == "notes":
            draw_note(pen, column, context, ref)
        else:
            form.draw(pen, column)
        if ref.kind in ("creatures", "items"):
            keep, hint = partial(_keep, context, form.table), "Every map and game of this ruleset can then add it."
            row = column.row(LINE + 8).inflate(0, -pen.px(8))
            pen.button(row, "Keep in my library", keep, icon="content-save", hint=hint)
        elif ref.kind == "walls":
            words = "With the Select tool, drag a point to bend the wall, or a stretch to move all of it."
            pen.paragraph(words, column, SMALL + 1, theme.MUTED)
        elif ref.kind == "chests":
            _draw_contents(pen, column, context, ref)


def _draw_bar(context: Context, ref: Ref, pen: Pen, rect: Rect, table: TableEdit, value: JsonValue) -> None:
    """Offers only the sides that the door has."""

    def label(side: JsonValue) -> str:
        return f"from the {side}" if side else "no"

    def options() -> list[Option]:
        board = context.draft.board
        sides = (None, *bar_sides(board, board.doors[ref.number]))
        return [ticked(label(side), partial(table.change, "barred", side), side == value) for side in sides]

    dropdown(pen, rect, "barred", label(value), options)


def _draw_head(pen: Pen, head: Rect, context: Context, ref: Ref, delete: Action) -> None:
    obj, label = object_at(context.draft, ref), KINDS[ref.kind].label
    head, delete_cell, close_cell = pen.row(head, STRETCH, 32, 32, gap=0)
    pen.icon_button(close_cell, "Back to the map's settings", "close", partial(context.select, None))
    pen.icon_button(delete_cell, "Delete", "delete-outline", delete, "delete")
    face = pen.cut_square(head, 8)
    if ref.kind == "creatures":
        token = token_of(context.draft.rules, context.document.library, context.draft.creatures[ref.number])
        pen.picture(context.viewport.painter.portrait(token, face.height), face)
    else:
        pen.icon(KINDS[ref.kind].icon, face, 30, theme.ACCENT)
    name, model = name_of(obj), obj.get("like") if isinstance(obj, Mapping) else None
    what = model if model and model != name else label if name else ""
    where = f" at {written(squares[0])}" if (squares := squares_of(obj)) else ""
    pen.text(f"{what}{where}".strip(), pen.cut(head, "bottom", 18), SMALL, theme.MUTED)
    pen.text(name or label, head, LARGE - 2, bold=True)


def _table(context: Context, ref: Ref) -> TableEdit:
    """Creatures and items are tables already. The board's features are turned into one and back."""
    rules = context.draft.rules
    sheet_kind = {"creatures": rules.creature, "items": rules.item}.get(ref.kind)
    kind, label = sheet_kind or type(object_at(context.draft, ref)), KINDS[ref.kind].label

    def read() -> JsonValue:
        obj = object_at(context.draft, ref)
        return dict(obj) if isinstance(obj, Mapping) else dumped(obj, brief=True)

    def write(table: Values) -> None:
        name = name_of(table)
        if name and ref.kind not in ("items", "hazards") and name != name_of(object_at(context.draft, ref)):
            others = (name_of(obj) for n, obj in enumerate(objects(context.draft, ref.kind)) if n != ref.number)
            if free_name(name, filter(None, others)) != name:
                raise Refusal(f"The name {name} is taken.")
        obj = table if sheet_kind else cast(MapObject, checked_value(label, kind, table))
        context.commit(f"Change the {label}", replaced(context.draft, ref, obj))

    return TableEdit(kind, context.document.library, read, write)


def _keep(context: Context, table: TableEdit) -> None:
    """Asks first if one of its name has been kept before."""
    entry = cast(Creature | Item, checked_value("Mend this first", table.kind, table.written(), table.library))

    def keep(*, replacing: bool) -> None:
        name = context.document.keep(entry, table.resolved(), replacing=replacing)
        context.window.confirm(f"It is kept in your library as “{name}”.")

    if kept_file(context.draft.rules, entry, entry.name).exists():
        text = "If you replace it, the maps that use it get the new one."
        choices = ("Replace it", partial(keep, replacing=True)), ("Keep both", partial(keep, replacing=False))
        context.window.open(Message(f"Your library has “{entry.name}”", text, (*choices, ("Cancel", nothing))))
    else:
        keep(replacing=False)


def _draw_contents(pen: Pen, column: Column, context: Context, chest: Ref) -> None:
    at = context.draft.board.chests[chest.number].at
    heading(pen, column, "Inside")
    for number, item in enumerate(context.draft.items):
        if at in squares_of(item):
            row, select = column.row(LINE, 3), partial(context.select, Ref("items", number))
            pen.button(row, name_of(item) or "Item", select, icon="sack", align="left")

    def put(name: str) -> None:
        context.commit("Item", added(context.draft, "items", [{"name": name, "at": [*at]}]))

    def offer() -> None:
        items = context.document.library.all(context.draft.rules.item)
        pen.window.open(Picker("Put in the chest", [entry_option(context.draft.rules, item, put) for item in items]))

    pen.button(column.row(LINE), "Add an item", offer, icon="plus", look="quiet", align="left")


def _draw_far_end(context: Context, ref: Ref, pen: Pen, rect: Rect, _: TableEdit, value: JsonValue) -> None:
    stairs = context.draft.board.stairs[ref.number]
    shown = written(stairs.arrive) if isinstance(value, list) else stairs.to or "This map"
    pen.button(rect, shown, partial(lead_stairs, context, stairs.at), hint="Pick the other end anew.", align="left")


def _draw_wiring(
    context: Context, switch: Ref, kind: Kind, pen: Pen, rect: Rect, _: TableEdit, value: JsonValue
) -> None:
    names = [str(name) for name in value] if isinstance(value, list) else []

    def flip(target: Ref) -> None:
        context.commit("Wire a switch", wired(context.draft, switch, target))

    def options() -> list[Option]:
        if not (targets := objects(context.draft, kind)):
            raise Refusal(f"The map has no {kind} yet.")
        return [
            ticked(_name_and_place(target), partial(flip, Ref(kind, number)), name_of(target) in names)
            for number, target in enumerate(targets)
        ]

    dropdown(pen, rect, "opens" if kind == "doors" else "disarms", ", ".join(names) or "none", options)


def _name_and_place(target: MapObject) -> str:
    x, y = (squares_of(target) or line_of(target))[0]
    unnamed = "Secret door" if isinstance(target, Door) and target.secret else "Door"
    return f"{name_of(target) or unnamed} at {x:g},{y:g}"
