"""The rows of a form for a key that maps names to numbers or texts, such as a creature's saves."""

from dataclasses import dataclass
from functools import partial

from pygame import Rect

from vtt.editor.model.table_edit import TableEdit, Values, number_in
from vtt.editor.panels.form_rows import LINE, labelled
from vtt.engine.orders.refusal import Refusal
from vtt.ui.dialogs.common import Prompt
from vtt.ui.toolkit.labels import label_of
from vtt.ui.toolkit.layout import STRETCH, Column
from vtt.ui.toolkit.widgets import Pen


@dataclass(frozen=True)
class NamedValues:
    """A field for each name, and a button that adds one."""

    table: TableEdit
    key: str
    path: str
    are_numbers: bool

    def draw(self, pen: Pen, column: Column, head: Rect) -> None:
        """`head` is the room beside the key's label."""
        ask = partial(self._ask_name, pen)
        pen.button(pen.cut(head, "right", 76), "Add", ask, icon="plus", name=f"Add to {self.path}", look="quiet")
        for name, value in self._values().items():
            field, remove = pen.row(labelled(pen, column, f"   {name}"), STRETCH, LINE, gap=2)
            pen.field(field, f"{self.path} {name}", str(value), partial(self._set, name))
            pen.icon_button(remove, f"Remove {name}", "close", partial(self._remove, name))

    def _values(self) -> Values:
        values = self.table.values().get(self.key)
        return values if isinstance(values, dict) else {}

    def _ask_name(self, pen: Pen) -> None:
        def ask_value(name: str) -> None:
            if not name:
                raise Refusal("Give it a name.")
            pen.window.open(Prompt(name, partial(self._set, name), hint="A number." if self.are_numbers else ""))

        pen.window.open(Prompt(f"Add to {label_of(self.key)}", ask_value, hint="Its name. Its value comes next."))

    def _set(self, name: str, text: str) -> None:
        values, value = self._values(), number_in(text.strip()) if self.are_numbers else text.strip()
        if values.get(name) != value:
            self.table.set(self.key, {**values, name: value})

    def _remove(self, name: str) -> None:
        self.table.set(self.key, {other: value for other, value in self._values().items() if other != name})
