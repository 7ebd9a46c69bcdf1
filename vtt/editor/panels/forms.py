"""A form for any table, made from the dataclass that validates it."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial

from pydantic import JsonValue
from pygame import Rect

from vtt.editor.model.field_types import FieldType, field_type_of
from vtt.editor.model.table_edit import TableEdit, Values, blank_table, number_in
from vtt.editor.panels.form_rows import LINE, dropdown, labelled, ticked
from vtt.editor.panels.form_sections import Section, examples_of, sections
from vtt.editor.panels.named_values import NamedValues
from vtt.engine.model.schema import Entry, keys_of
from vtt.engine.orders.gm import read_value
from vtt.engine.orders.refusal import Refusal
from vtt.engine.orders.words import Words
from vtt.engine.ruleset import Rules
from vtt.files.maps.toml_text import inline
from vtt.ui.dialogs.common import Option, Picker
from vtt.ui.dialogs.library_lists import entry_option
from vtt.ui.toolkit import theme
from vtt.ui.toolkit.hit_regions import Spot
from vtt.ui.toolkit.labels import hints_of, label_of
from vtt.ui.toolkit.layout import STRETCH, Column, cut
from vtt.ui.toolkit.widgets import SMALL, Pen

Control = Callable[[Pen, Rect, TableEdit, JsonValue], None]
"""Draws one key's value, in place of the usual control for its type."""


@dataclass(frozen=True)
class Form:
    """The rows that edit one table: a control for each key, chosen by the key's type."""

    table: TableEdit
    rules: Rules
    unfolded: set[str]
    """The paths of the sections and nested tables that are open."""
    path: str = ""
    """Tells a nested form's fields from the others."""
    controls: Mapping[str, Control] = field(default_factory=dict)
    hints: Mapping[str, str] = field(default_factory=dict)
    """In place of the type's own, by key."""
    lines: Mapping[str, str] | None = None
    """Those of a `ShortForm`. They come first, and all other keys are folded away."""
    omitted: tuple[str, ...] = ()

    def draw(self, pen: Pen, column: Column) -> None:
        kind, values, written = self.table.kind, self.table.values(), self.table.written()
        for name in sorted(written.keys() - keys_of(kind).keys() - {"like"}):
            rect = labelled(pen, column, name, "This ruleset has no such key.")
            pen.button(rect, "Remove", partial(self.table.clear, name), icon="alert", name=f"Remove {name}")
        omitted = [*self.omitted]
        for label, keys in (self.lines or {}).items():
            self._draw_line(pen, column, label, keys.split())
            omitted += keys.split()
        omitted += [name.removeprefix("max_") for name in omitted if name.startswith("max_")]  # A new one is full.
        examples = None if self.lines else examples_of(kind, self.rules, self.table.library)
        for section in sections(kind, values, examples, omitted):
            if section.title:
                self._draw_section_title(pen, column, section, written)
            if not section.title or self.path + section.title in self.unfolded:
                for name in section.keys:
                    self._draw_key(pen, column, name, values.get(name), is_written=name in written)

    def _draw_line(self, pen: Pen, column: Column, label: str, paths: list[str]) -> None:
        """Several keys side by side, each after its own name."""
        row = column.row(LINE, 5)
        pen.text(label, pen.cut(row, "left", 124), SMALL + 1)
        alone = len(paths) == 1
        for cell, path in pen.spread(row, paths, 10):
            form, (outer, _, name) = self, path.rpartition(".")
            if outer and (kind := field_type_of(keys_of(self.table.kind)[outer].annotation).table):
                form = replace(self._nested(outer, 0, kind), path=f"{outer}.")
            field_type = field_type_of(keys_of(form.table.kind)[name].annotation)
            if field_type.table:
                form._draw_tables(pen, column, cell, name, field_type, field_type.table)
                continue
            if alone and name != "description":
                cell.width = row.width // 3
            elif not alone and name != "name":
                caption = cut(cell, "left", pen.width(label_of(name), SMALL) + 1, pen.px(6))
                pen.text(label_of(name), caption, SMALL, theme.MUTED)
                pen.spot(Spot(caption, hint=hint_for(form.table.kind, name)))
            form._draw_plain(pen, cell, name, field_type, form.table.values().get(name))

    def _draw_section_title(self, pen: Pen, column: Column, section: Section, written: Values) -> None:
        """It names what the map sets in there, so that no change is out of sight."""
        pen.fill(column.row(1, 3), theme.LINE)
        row, path = column.row(LINE, 3), self.path + section.title
        self._draw_fold(pen, row, section.title, path, name=path, hint=section.hint)
        if path not in self.unfolded:
            note = cut(pen.inset(row, 6, 0), "right", round(row.width * 0.6))
            changed = ", ".join(label_of(name) for name in section.keys if name in written)
            pen.text(changed, note, SMALL, theme.MUTED, align="right")

    def _draw_fold(self, pen: Pen, row: Rect, title: str, path: str, name: str = "", hint: str = "") -> None:
        flip = partial(self.unfolded.symmetric_difference_update, {path})
        arrow = "chevron-down" if path in self.unfolded else "chevron-right"
        pen.button(row, title, flip, icon=arrow, name=name, hint=hint, look="quiet", align="left")

    def _draw_key(self, pen: Pen, column: Column, name: str, value: JsonValue, *, is_written: bool) -> None:
        field_type, room = field_type_of(keys_of(self.table.kind)[name].annotation), column.rect.width // 2
        if name in ("description", "handout") and field_type.style == "text" and pen.width(str(value)[:200]) > room:
            self._draw_prose(pen, column, name, str(value or ""))
            return
        hint = self.hints.get(name) or hint_for(self.table.kind, name)
        rect = labelled(pen, column, label_of(name), hint, bright=is_written or field_type.style == "table")
        if name in self.controls:
            self.controls[name](pen, rect, self.table, value)
        elif field_type.table:
            self._draw_tables(pen, column, rect, name, field_type, field_type.table)
        elif field_type.style in ("named numbers", "named texts"):
            NamedValues(self.table, name, self.path + name, field_type.style == "named numbers").draw(pen, column, rect)
        else:
            self._draw_plain(pen, rect, name, field_type, value)

    def _draw_plain(self, pen: Pen, rect: Rect, name: str, field_type: FieldType, value: JsonValue) -> None:
        if field_type.style == "flag":
            box = "checkbox-marked" if value else "checkbox-blank-outline"
            flip = partial(self.table.set, name, not value)
            pen.button(pen.cut_square(rect), "", flip, icon=box, name=self.path + name, look="quiet")
        elif field_type.style == "choice":
            self._draw_choices(pen, rect, name, field_type, value)
        else:
            self._draw_field(pen, rect, name, field_type, value)

    def _draw_choices(self, pen: Pen, rect: Rect, name: str, field_type: FieldType, value: JsonValue) -> None:
        chosen: list[JsonValue] = value if isinstance(value, list) else [] if value is None else [value]

        def choose(choice: JsonValue) -> None:
            others = [entry for entry in self.table.entries(name) if entry != choice]
            self.table.change(name, (others if choice in chosen else [*others, choice]) if field_type.many else choice)

        def options() -> list[Option]:
            every = (None, *field_type.choices) if field_type.optional and not field_type.many else field_type.choices
            return [ticked(_listed([choice]), partial(choose, choice), choice in chosen) for choice in every]

        dropdown(pen, rect, self.path + name, _listed(chosen), options)

    def _draw_field(self, pen: Pen, rect: Rect, name: str, field_type: FieldType, value: JsonValue) -> None:
        path, text = self.path + name, _as_text(value, field_type)

        def step(by: int) -> None:
            now = self.table.values().get(name)
            self.table.set(name, now + by if isinstance(now, int | float) else max(by, 0))

        def typed(new: str) -> None:
            if new.strip() != text.strip():
                self.table.change(name, _as_value(new.strip(), field_type))

        if field_type.style == "number" and not field_type.many and rect.width > pen.px(3 * LINE + 8):
            rect, less, more = pen.row(rect, STRETCH, LINE, LINE, gap=2)
            pen.icon_button(more, f"{path} +1", "plus", partial(step, 1))
            pen.icon_button(less, f"{path} -1", "minus", partial(step, -1))
        empty = "none" if field_type.optional or field_type.many else ""
        pen.field(rect, path, text, typed, placeholder="a name: its rounds" if field_type.style == "counts" else empty)

    def _draw_prose(self, pen: Pen, column: Column, name: str, text: str) -> None:
        """Words that are too long for a line get a field of several."""

        def typed(new: str) -> None:
            if new != text:
                self.table.set(name, new.strip())

        labelled(pen, column, label_of(name), hint_for(self.table.kind, name), bright=bool(text))
        pen.text_area(column, self.path + name, text, typed, least=2)

    def _draw_tables(self, pen: Pen, column: Column, rect: Rect, name: str, field_type: FieldType, kind: type) -> None:
        path, entries = self.path + name, self.table.entries(name)
        if field_type.many or not entries:
            add = partial(self._add, pen, name, kind)
            pen.button(pen.cut(rect, "right", 76), "Add", add, icon="plus", name=f"Add to {path}", look="quiet")
        for index, entry in enumerate(entries):
            row, inner = column.row(LINE, 3), self._nested(name, index, kind)
            pen.fill(row, theme.CARD, 6)
            if field_type.many or field_type.optional:
                row, cell = pen.row(row, STRETCH, LINE, gap=0)
                pen.icon_button(cell, f"Remove from {path}", "close", partial(self.table.put, name, index, None))
            self._draw_fold(pen, row, _title(entry), inner.path)
            if inner.path in self.unfolded:
                within = pen.column(column.rect.copy(), column.y)
                pen.cut(within.rect, "left", 10)
                inner.draw(pen, within)
                pen.fill(Rect(column.rect.x + pen.px(2), column.y, pen.px(2), within.y - column.y), theme.LINE)
                column.y = within.y + pen.px(4)

    def _nested(self, name: str, index: int, kind: type) -> "Form":
        return Form(self.table.within(name, index, kind), self.rules, self.unfolded, f"{self.path}{name} {index + 1} ")

    def _add(self, pen: Pen, name: str, kind: type) -> None:
        index = len(self.table.entries(name))

        def own() -> None:
            self.table.put(name, index, blank_table(kind))
            self.unfolded.add(self._nested(name, index, kind).path)

        shelved = self.table.library.all(kind) if issubclass(kind, Entry) else ()
        if options := [entry_option(self.rules, entry, partial(self.table.put, name, index)) for entry in shelved]:
            pen.window.open(Picker(f"Add to {label_of(name)}", [*options, Option("One of your own", own, "pencil")]))
        else:
            own()


def hint_for(kind: type, name: str) -> str:
    """The key's docstring, without any sentence on how a file writes it."""
    sentences = re.split(r"(?<=\.) ", hints_of(kind).get(keys_of(kind)[name].attribute, ""))
    return " ".join(sentence for sentence in sentences if not re.search(r"[{\[]", sentence))


def _as_text(value: JsonValue, field_type: FieldType) -> str:
    if field_type.style == "counts" and isinstance(value, list):
        return ", ".join(": ".join(map(str, pair)) for pair in value if isinstance(pair, list))
    if field_type.many and isinstance(value, list):
        return ", ".join(map(str, value))
    return "" if value in (None, [], {}) else value if isinstance(value, str) else inline(value)


def _as_value(text: str, field_type: FieldType) -> JsonValue:
    """Raises Refusal."""
    if field_type.style == "counts":
        pairs = [re.fullmatch(r"(.+?)[:\s]+(\d+)", part.strip()) for part in text.split(",") if part.strip()]
        if None in pairs:
            raise Refusal("Give each name with its rounds, as in “Prone: 2, On fire: 3”.")
        return [[pair[1], number_in(pair[2])] for pair in pairs if pair]
    if field_type.many and (text or not field_type.optional):
        parts = filter(None, map(str.strip, text.split(",")))
        return [number_in(part) if field_type.style == "number" else part for part in parts]
    if not text or field_type.style == "text":
        return text or None
    return number_in(text) if field_type.style == "number" else read_value(Words(text))


def _listed(values: list[JsonValue]) -> str:
    return ", ".join(str(value) for value in values if value is not None) or "none"


def _title(entry: JsonValue) -> str:
    if not isinstance(entry, dict):
        return str(entry)
    name = entry.get("name") or entry.get("like") or "Details"
    return f"{name} × {entry['count']}" if entry.get("count", 1) != 1 else str(name)
