"""A form for any table, made from the dataclass that validates it."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import MISSING, dataclass, field
from functools import partial
from typing import Any, cast

from pydantic import JsonValue
from pygame import Rect

from vtt.editor.shapes import Shape, hints_of, label_of, shape_of, unaliased
from vtt.engine.gm import read_value
from vtt.engine.library import Library
from vtt.engine.refusal import Refusal
from vtt.engine.schema import Invalid, Key, adapter, dumped, keys_of, validated
from vtt.engine.words import Words
from vtt.files.toml_text import inline
from vtt.ui import theme
from vtt.ui.dialogs import Menu, Option, Picker
from vtt.ui.pen import ROW, SMALL, Column, Pen, cut
from vtt.ui.spots import Spot

Table = dict[str, JsonValue]
Editor = Callable[[Pen, Rect, "Form", JsonValue], None]
"""Draws the control for one key in place of the usual one."""
LINE = ROW - 4


def labelled(pen: Pen, column: Column, label: str, hint: str = "", *, marked: bool = False) -> Rect:
    """Draws a row's label, and gives the room for its control."""
    row = column.take(pen.px(LINE), pen.px(3))
    head = cut(row, "left", round(row.width * 0.4), pen.px(4))
    pen.text(label, head, SMALL + 1, theme.TEXT if marked else theme.MUTED)
    pen.spot(Spot(head, hint=f"{label}\n{hint}" if hint else label * (pen.width(label, SMALL + 1) > head.width)))
    return row


def dropdown(pen: Pen, rect: Rect, name: str, shown: str, options: Callable[[], list[Option]]) -> None:
    pen.button(rect, shown, lambda: pen.window.open(Menu(options(), rect)), name=name, align="left")
    pen.icon("menu-down", cut(rect.copy(), "right", pen.px(22)), 18, theme.MUTED)


def number_in(text: str) -> JsonValue:
    for kind in (int, float):
        with suppress(ValueError):
            return kind(text.replace("−", "-"))
    raise Refusal(f"“{text[:40]}” is not a number.")


@dataclass
class Form:
    """It reads its table afresh for each change, since a click may come straight after another edit."""

    kind: Any
    library: Library
    read: Callable[[], JsonValue]
    """The table as it is written, or the name that stands for it."""
    write: Callable[[Table], object]
    opened: set[str]
    """The paths of the nested tables that are unfolded."""
    path: str = ""
    editors: Mapping[str, Editor] = field(default_factory=dict)
    hints: Mapping[str, str] = field(default_factory=dict)
    """In place of the type's own, by key."""

    def _written(self) -> Table:
        value = self.read()
        return {"like": value} if isinstance(value, str) else dict(value) if isinstance(value, dict) else {}

    def _resolved(self) -> Table:
        try:
            return cast(Table, self.library.resolved(self.kind, self._written()))
        except ValueError:
            return self._written()

    def values(self) -> Table:
        """What each key comes to, with the library's values and the defaults."""
        try:
            return dumped(validated(self.kind, self._written(), self.library))
        except Invalid:
            usual = {name: key for name, key in keys_of(self.kind).items() if key.default is not MISSING}
            plain = {
                n: adapter(unaliased(k.annotation)).dump_python((k.default,), mode="json")[0] for n, k in usual.items()
            }
            return plain | self._resolved()

    def set(self, name: str, value: JsonValue) -> None:
        """None takes the key out. Keys that disagree are left to the list of problems, so either can change first."""
        table, key = self._written(), keys_of(self.kind).get(name)
        if value is None and key and key.default is MISSING:
            raise Refusal(f"{label_of(name)} cannot be empty.")
        if key and value is not None and shape_of(key.annotation).style != "table":
            try:
                validated(unaliased(key.annotation), value, self.library)
            except Invalid as error:
                raise Refusal(f"{label_of(name)}: {error}") from None
        if "like" not in table and self._resolved().keys() - table.keys():
            table["like"] = table["name"]  # Its name alone tied it to the library, and this change may cut that tie.
        table[name] = value
        if value is None:
            del table[name]
            with suppress(ValueError):
                whole = cast(Table, self.library.resolved(self.kind, table))
                if key and key.default is None and whole.pop(name, None) is not None:
                    table = whole  # TOML has no way to say “none” over the library's value.
        self.write(table)

    def _entries(self, name: str) -> list[JsonValue]:
        written = self._resolved().get(name)
        entries = written if isinstance(written, list) else self.values().get(name)
        return [*entries] if isinstance(entries, list) else []

    def draw(self, pen: Pen, column: Column, without: Iterable[str] = ()) -> None:
        values, written, hints, keys = self.values(), self._written(), hints_of(self.kind), keys_of(self.kind)
        for name in sorted((n for n in keys if n not in without), key=lambda n: (n != "name", n != "description")):
            key, value = keys[name], values.get(name)
            shape, hint = shape_of(key.annotation), self.hints.get(name) or hints.get(key.attribute, "")
            if shape.style == "table":
                self._draw_tables(pen, column, name, shape, hint)
            elif shape.style == "text" and name in ("text", "description"):
                self._draw_prose(pen, column, name, str(value or ""))
            else:
                rect = labelled(pen, column, label_of(name), hint, marked=name in written)
                if name in self.editors:
                    self.editors[name](pen, rect, self, value)
                else:
                    self._draw_control(pen, rect, name, key, value)
        for name in written.keys() - keys.keys() - {"like"}:
            rect = labelled(pen, column, name, "This ruleset has no such key.")
            pen.button(rect, "Remove", partial(self.set, name, None), icon="alert", name=f"Remove {name}")

    def _draw_control(self, pen: Pen, rect: Rect, name: str, key: Key, value: JsonValue) -> None:
        shape, path = shape_of(key.annotation), self.path + name
        if shape.style == "flag":
            box = "checkbox-marked" if value else "checkbox-blank-outline"
            flip = partial(self.set, name, not value)
            pen.button(cut(rect, "left", rect.height), "", flip, icon=box, name=path, look="quiet")
        elif shape.style == "choice":
            self.draw_choices(pen, rect, name, shape, value)
        else:
            if shape.style == "number" and not shape.many:
                for sign, by in (("plus", 1), ("minus", -1)):
                    cell, step = cut(rect, "right", rect.height, pen.px(2)), partial(self._step, name, by)
                    pen.button(cell, "", step, icon=sign, name=f"{path} {by:+}", look="quiet")
            if shape.many and isinstance(value, list):
                text = ", ".join(map(str, value))
            else:
                text = "" if value in (None, [], {}) else value if isinstance(value, str) else inline(value)
            typed = partial(self._typed, name, shape, text)
            pen.field(rect, path, text, typed, placeholder="none" if shape.optional or shape.many else "")

    def draw_choices(self, pen: Pen, rect: Rect, name: str, shape: Shape, value: JsonValue) -> None:
        chosen: list[JsonValue] = value if isinstance(value, list) else [] if value is None else [value]

        def choose(choice: JsonValue) -> None:
            others = [entry for entry in self._entries(name) if entry != choice]
            self.set(name, (others if choice in chosen else [*others, choice]) if shape.many else choice)

        def options() -> list[Option]:
            every = [*[None] * (shape.optional and not shape.many), *shape.choices]
            ticks = ("check" if choice in chosen else "" for choice in every)
            return [Option(_shown([c]), partial(choose, c), tick) for c, tick in zip(every, ticks, strict=True)]

        dropdown(pen, rect, self.path + name, _shown(chosen), options)

    def _step(self, name: str, by: int) -> None:
        value = self.values().get(name)
        self.set(name, value + by if isinstance(value, int | float) else max(by, 0))

    def _typed(self, name: str, shape: Shape, old: str, text: str) -> None:
        if (text := text.strip()) == old.strip():
            return
        if shape.many:
            parts = filter(None, map(str.strip, text.split(",")))
            self.set(name, [number_in(part) if shape.style == "number" else part for part in parts])
        elif not text or shape.style == "text":
            self.set(name, text or None)
        else:
            self.set(name, number_in(text) if shape.style == "number" else read_value(Words(text)))

    def _draw_prose(self, pen: Pen, column: Column, name: str, text: str) -> None:
        """A field holds one line, so ¶ stands for a new paragraph. What does not fit is shown whole below."""
        line, rect = text.replace("\n", " ¶ "), labelled(pen, column, label_of(name), "Type ¶ or \\n for a new line.")

        def typed(new: str) -> None:
            if new != line:
                self.set(name, "\n".join(part.strip() for part in new.replace("\\n", "¶").split("¶")))

        if name == "text":
            rect = column.take(pen.px(ROW), pen.px(4))
        pen.field(rect, self.path + name, line, typed)
        if pen.width(line[:200]) > rect.width - pen.px(16):
            pen.paragraph(text[:3000], column, SMALL, theme.MUTED)
            column.take(pen.px(6))

    def _draw_tables(self, pen: Pen, column: Column, name: str, shape: Shape, hint: str) -> None:
        rect, path = labelled(pen, column, label_of(name), hint, marked=True), self.path + name
        single = [] if shape.many or self.values().get(name) is None else [self._single(name)]
        entries = self._entries(name) if shape.many else single
        if shape.many or not entries:
            add = partial(self._offer, pen, name, shape)
            pen.button(cut(rect, "right", pen.px(76)), "Add", add, icon="plus", name=f"Add to {path}", look="quiet")
        for index, entry in enumerate(entries):
            row, inner = column.take(pen.px(LINE), pen.px(3)), self._nested(name, shape, index)
            pen.fill(row, theme.CARD, 6)
            if shape.many or shape.optional:
                remove = partial(self._put, name, shape, index, None)
                cell = cut(row, "right", row.height)
                pen.button(cell, "", remove, icon="close", name=f"Remove from {path}", look="quiet")
            unfolded, fold = inner.path in self.opened, partial(self.opened.symmetric_difference_update, {inner.path})
            arrow = "chevron-down" if unfolded else "chevron-right"
            pen.button(row, _title(entry), fold, icon=arrow, look="quiet", align="left")
            if unfolded:
                within = Column(column.rect.copy(), column.y)
                cut(within.rect, "left", pen.px(10))
                inner.draw(pen, within, ("at",))
                pen.fill(Rect(column.rect.x + pen.px(2), column.y, pen.px(2), within.y - column.y), theme.LINE)
                column.y = within.y + pen.px(4)

    def _single(self, name: str) -> JsonValue:
        return self._resolved().get(name) or {}

    def _nested(self, name: str, shape: Shape, index: int) -> "Form":
        def read() -> JsonValue:
            return next(iter(self._entries(name)[index:]), {}) if shape.many else self._single(name)

        write = partial(self._put, name, shape, index)
        return Form(shape.table, self.library, read, write, self.opened, f"{self.path}{name} {index + 1} ")

    def _put(self, name: str, shape: Shape, index: int, entry: JsonValue) -> None:
        entries = self._entries(name)
        entries[index : index + 1] = [] if entry is None else [entry]
        self.set(name, entries if shape.many else entry)

    def _offer(self, pen: Pen, name: str, shape: Shape) -> None:
        index = len(self._entries(name))

        def own() -> None:
            self._put(name, shape, index, blank_table(shape.table))
            self.opened.add(self._nested(name, shape, index).path)

        shelved = self.library.all(shape.table) if shape.table in self.library.kinds.values() else ()
        options = [
            Option(e.name, partial(self._put, name, shape, index, e.name), getattr(e, "icon", ""), e.description)
            for e in shelved
        ]
        if options:
            pen.window.open(Picker(f"Add to {label_of(name)}", [*options, Option("One of your own", own, "pencil")]))
        else:
            own()


def blank_table(kind: Any) -> Table:
    """The least that a new table needs, to be edited from there."""
    table: Table = {}
    for name, key in keys_of(kind).items():
        if key.default is MISSING or name in getattr(kind, "defined_by", ()):
            shape = shape_of(key.annotation)
            firsts: dict[str, JsonValue] = {"flag": False, "number": 1, "text": "New" if name == "name" else "1"}
            first = shape.choices[0] if shape.choices else firsts.get(shape.style, {})
            table[name] = [] if shape.many else blank_table(shape.table) if shape.table else first
    return table


def _shown(values: list[JsonValue]) -> str:
    return ", ".join(str(value) for value in values if value is not None) or "none"


def _title(entry: JsonValue) -> str:
    if not isinstance(entry, dict):
        return str(entry)
    name = entry.get("name") or entry.get("like") or ", ".join(f"{k} {v}" for k, v in entry.items()) or "Details"
    return f"{name} × {entry['count']}" if entry.get("count", 1) != 1 else str(name)
