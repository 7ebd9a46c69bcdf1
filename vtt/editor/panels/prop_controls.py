"""The inspector's menus for a prop's kind and turn."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from pydantic import JsonValue
from pygame import Rect

from vtt.board.scenery import PROP_KINDS, Prop
from vtt.editor.context import Context
from vtt.editor.model.map_objects import Ref, replaced
from vtt.editor.model.table_edit import TableEdit
from vtt.editor.panels.form_rows import dropdown, ticked
from vtt.editor.panels.forms import Control
from vtt.ui.dialogs.common import Option
from vtt.ui.toolkit.widgets import Pen


def prop_controls(context: Context, ref: Ref) -> dict[str, Control]:
    prop = context.draft.board.props[ref.number]

    def turned(turn: int) -> Prop:
        is_crosswise = (turn - prop.turn) % 180 != 0
        return replace(prop, turn=turn, size=prop.size[::-1] if prop.size and is_crosswise else prop.size)

    def menu(name: str, shown: str, choices: Callable[[], dict[str, Prop]]) -> Control:
        def choose(new: Prop) -> None:
            context.commit("Change the Prop", replaced(context.draft, ref, new))

        def options() -> list[Option]:
            return [ticked(label, partial(choose, new), new == prop) for label, new in choices().items()]

        def draw(pen: Pen, rect: Rect, _: TableEdit, __: JsonValue) -> None:
            dropdown(pen, rect, name, shown, options)

        return draw

    return {
        "kind": menu("kind", prop.kind, lambda: {kind: replace(prop, kind=kind) for kind in sorted(PROP_KINDS)}),
        "turn": menu("turn", f"{prop.turn}°", lambda: {f"{turn}°": turned(turn) for turn in range(0, 360, 90)}),
    }
