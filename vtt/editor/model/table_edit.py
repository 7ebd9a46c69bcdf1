"""Changes one table, a key at a time, and writes down only what differs from the library."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import MISSING, dataclass
from functools import partial
from typing import cast

from pydantic import JsonValue

from vtt.board.checked_types import with_hyphens
from vtt.editor.model.field_types import field_type_of, unaliased
from vtt.engine.model.library import Library
from vtt.engine.model.schema import Entry, Invalid, Toml, adapter, dumped, keys_of, validated
from vtt.engine.orders.refusal import Refusal
from vtt.ui.toolkit.labels import label_of

Values = dict[str, JsonValue]


@dataclass(frozen=True)
class TableEdit:
    """Reads and changes the keys of one table, such as a creature's, for a form.

    It reads the table afresh for each change, since a click may come straight after another edit.
    """

    kind: type
    library: Library
    read: Callable[[], JsonValue]
    """The table as it is written, or the name that stands for it."""
    write: Callable[[Values], object]

    def written(self) -> Values:
        value = self.read()
        return {"like": value} if isinstance(value, str) else dict(value) if isinstance(value, dict) else {}

    def resolved(self) -> Values:
        """What is written, over what the library says."""
        return self._over_library(self.written())

    def _over_library(self, table: Values) -> Values:
        try:
            return {**cast(Values, self.library.resolved(self.kind, table))}
        except ValueError:
            return {**table}

    def values(self) -> Values:
        """What each key comes to, with the library's values and the defaults."""
        try:
            return dumped(validated(self.kind, self.written(), self.library))
        except Invalid:
            return _defaults(self.kind) | self.resolved()

    def set(self, name: str, value: JsonValue) -> None:
        """Gives a key a value. Raises Refusal.

        Keys that disagree are left to the list of problems, so that either can change first.
        """
        annotation = keys_of(self.kind)[name].annotation
        if field_type_of(annotation).style != "table":
            checked_value(label_of(name), unaliased(annotation), value, self.library)
        self.write({**self._tied(), name: value})

    def clear(self, name: str) -> None:
        """Takes the key out. Raises Refusal."""
        key = keys_of(self.kind).get(name)
        if key and key.default is MISSING:
            raise Refusal(f"{label_of(name)} cannot be empty.")
        table = self._tied()
        table.pop(name, None)
        whole = self._over_library(table)
        # TOML has no way to say “none” over the library's value, so the table is then written out in full.
        self.write(whole if key and key.default is None and whole.pop(name, None) is not None else table)

    def change(self, name: str, value: JsonValue) -> None:
        """None takes the key out."""
        if value is None:
            self.clear(name)
        else:
            self.set(name, value)

    def _tied(self) -> Values:
        """Where its name alone ties a table to the library, a change might cut that tie."""
        table = self.written()
        leans_on_library = "like" not in table and self.resolved().keys() - table.keys()
        return {**table, "like": table["name"]} if leans_on_library else table

    def entries(self, name: str) -> list[JsonValue]:
        """What a key holds, as a list even where it takes one at most."""
        value = self.resolved().get(name)
        if value is None:
            value = self.values().get(name)
        return [*value] if isinstance(value, list) else [] if value is None else [value]

    def put(self, name: str, index: int, entry: JsonValue) -> None:
        """In place of one of a key's entries, or after the last. None removes it."""
        entries = self.entries(name)
        entries[index : index + 1] = [] if entry is None else [entry]
        self.change(name, entries if field_type_of(keys_of(self.kind)[name].annotation).many else entry)

    def within(self, name: str, index: int, kind: type) -> "TableEdit":
        """One of the tables that a key holds."""
        return TableEdit(
            kind, self.library, lambda: next(iter(self.entries(name)[index:]), {}), partial(self.put, name, index)
        )


def checked_value(label: str, annotation: object, value: JsonValue, library: Library | None = None) -> object:
    """Raises Refusal."""
    try:
        return validated(cast(type, annotation), value, library)
    except Invalid as error:
        raise Refusal(f"{label}: {error}") from None


def number_in(text: str) -> JsonValue:
    """Raises Refusal."""
    for kind in (int, float):
        with suppress(ValueError):
            return kind(with_hyphens(text))
    raise Refusal(f"“{text[:40]}” is not a number.")


def _defaults(kind: type) -> Values:
    return {
        name: adapter(unaliased(key.annotation)).dump_python((key.default,), mode="json")[0]
        for name, key in keys_of(kind).items()
        if key.default is not MISSING
    }


def blank_table(kind: type) -> Values:
    """The least that a new table needs, to be edited from there."""
    table: Values = {}
    for name, key in keys_of(kind).items():
        if key.default is MISSING or (issubclass(kind, Entry) and name in kind.defined_by):
            field_type = field_type_of(key.annotation)
            firsts: Values = {"flag": False, "number": 1, "text": "New" if name == "name" else "1"}
            first = field_type.choices[0] if field_type.choices else firsts.get(field_type.style, {})
            table[name] = [] if field_type.many else blank_table(field_type.table) if field_type.table else first
    return table


def table_of(obj: object, library: Library) -> Toml:
    """As short as still gives the same object: a key that is left out may get a value worked out from the others."""
    table = dumped(obj, brief=True)
    whole, again = dumped(obj), dumped(validated(type(obj), table, library))
    return table | {key: value for key, value in whole.items() if again[key] != value and value is not None}
