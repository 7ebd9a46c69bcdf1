"""New creature and New item: a short form that starts from what the thing does."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from vtt.editor.model.table_edit import TableEdit, Values, blank_table
from vtt.editor.panels.forms import Form
from vtt.editor.panels.token_controls import LOOKS
from vtt.engine.model.library import Library
from vtt.engine.model.schema import Invalid, Toml, keys_of, validated
from vtt.engine.model.short_forms import ShortForm
from vtt.engine.model.state import Creature, Item
from vtt.engine.orders.refusal import Refusal
from vtt.engine.ruleset import Rules
from vtt.engine.text.phrases import sentence
from vtt.files.importers.monsters import emblem_in
from vtt.ui.dialogs.common import frame
from vtt.ui.dialogs.library_lists import numbers_of
from vtt.ui.toolkit import theme
from vtt.ui.toolkit.layout import ROW, STRETCH
from vtt.ui.toolkit.screen import Dialog
from vtt.ui.toolkit.widgets import SMALL, Look, Pen

_CARRIED_OVER = ("name", "description", "size", "color", "emblem")
"""These stay when another form is chosen."""


class NewEntry(Dialog):
    """`done` gets the entry, its table, and whether it is to be kept in the GM's library."""

    def __init__(
        self,
        rules: Rules,
        library: Library,
        kind: type[Creature | Item],
        done: Callable[[Creature | Item, Toml, bool], object],
    ) -> None:
        self._rules, self._library, self._kind, self._done = rules, library, kind, done
        self._what = "creature" if kind is rules.creature else "item"
        self._forms = rules.creature_forms if kind is rules.creature else rules.item_forms
        self._table: Values = {}
        self._form: ShortForm | None = None
        self._start(next(iter(self._forms), None))
        self._unfolded: set[str] = set()
        self._keeps = self._is_fresh = True

    def _start(self, form: ShortForm | None) -> None:
        carried = {key: self._table[key] for key in _CARRIED_OVER if key in self._table}
        if "emblem" in carried and carried["emblem"] == self._usual_emblem():
            del carried["emblem"]
        self._form = form
        if form is None:
            self._table = {**blank_table(self._kind), **self._kind.stand_in, "name": ""}
        else:
            self._table = {"name": "", **self._kind.stand_in, **form.table, **carried}
            if emblem := self._usual_emblem():
                self._table.setdefault("emblem", emblem)

    def _usual_emblem(self) -> str | None:
        """What a creature has until the GM chooses one: a face that its name tells of, or else its form's icon."""
        if self._form is None or self._what != "creature":
            return None
        return emblem_in(str(self._table["name"])) or self._form.icon

    def _rename(self, text: str) -> None:
        follows = self._table.get("emblem") == self._usual_emblem()
        self._table["name"] = text.strip()
        if follows and (emblem := self._usual_emblem()):
            self._table["emblem"] = emblem

    def _named(self) -> Values:
        """The table, with a name even before one is typed, so that its numbers can be worked out."""
        return {**self._table, "name": self._table["name"] or "?"}

    def _write(self, table: Values) -> None:
        self._table = {**table, "name": self._table["name"]}

    def _entry(self) -> Creature | Item:
        """Raises Refusal."""
        try:
            return validated(self._kind, self._named(), self._library)
        except Invalid as error:
            raise Refusal(sentence(error.problems[0])) from None

    def _finish(self, pen: Pen) -> None:
        """A refusal leaves the form open."""
        if not self._table["name"]:
            pen.window.focus("name", "")
            raise Refusal(f"Give the {self._what} a name.")
        entry = self._entry()
        if self._library.has(self._kind, entry.name):
            raise Refusal(f"The library already has “{entry.name}”. Choose another name.")
        self._done(entry, {key: value for key, value in self._table.items() if key != "at"}, self._keeps)
        pen.window.dismiss(self)

    def draw(self, pen: Pen, rect: Rect) -> None:
        if self._is_fresh:
            self._is_fresh = False
            pen.window.focus("name", "")
        inner = frame(pen, rect, f"New {self._what}", 640, 560 if self._what == "creature" else 400)
        if len(self._forms) > 1:
            cells = pen.split(pen.cut(inner, "top", 58, 10), len(self._forms), 4)
            for cell, form in zip(cells, self._forms, strict=True):
                look: Look = "on" if form is self._form else "plain"
                pen.button(cell, form.label, partial(self._start, form), icon=form.icon, look=look, stacked=True)
        self._draw_foot(pen, inner)
        field = pen.cut(inner, "top", ROW + 2, 8)
        pen.field(field, "name", str(self._table["name"]), self._rename, change=self._rename, placeholder="Its name")
        table = TableEdit(self._kind, self._library, self._named, self._write)
        first = {key.capitalize(): key for key in ("side", "size") if key in keys_of(self._kind)}
        lines = {**first, **self._form.lines} if self._form else None
        with pen.scrolled("new entry", inner) as column:
            Form(table, self._rules, self._unfolded, controls=LOOKS, lines=lines, omitted=("name", "picture")).draw(
                pen, column
            )

    def _draw_foot(self, pen: Pen, inner: Rect) -> None:
        keep, cancel, make = pen.row(pen.cut(inner, "bottom", ROW + 4, 6), STRETCH, 90, 110, gap=8)
        flip = partial(setattr, self, "_keeps", not self._keeps)
        pen.toggle(keep, "Keep it in my library, for every map", self._keeps, flip)
        pen.button(cancel, "Cancel", pen.window.dismiss)
        pen.button(make, "Make it", partial(self._finish, pen), look="primary", key="enter")
        try:
            words, color = numbers_of(self._rules, self._entry()), theme.MUTED
        except Refusal as refusal:
            words, color = str(refusal), theme.ACCENT
        pen.text(words, pen.cut(inner, "bottom", 24, 4), SMALL + 1, color)
