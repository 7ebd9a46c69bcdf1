"""Ready-made creatures, items and whatever else a ruleset shelves, by name."""

from collections.abc import Callable, Mapping
from typing import TypeVar, cast

from pydantic import JsonValue

from vtt.engine.model.schema import Entry, Table, Toml, validated
from vtt.engine.orders.refusal import suggestion
from vtt.engine.orders.words import key_of

E = TypeVar("E", bound=Entry)
Shelves = Mapping[str, tuple[Toml, ...]]
"""Tables by the key that they stand under in a file: `item`, `creature`, `bestiary`."""


class _Unshelved(ValueError):
    """Its suggestion costs a pass over the whole shelf, so it is worked out only if someone reads it."""

    def __init__(self, complaint: Callable[[], str]) -> None:
        self._complaint = complaint

    def __str__(self) -> str:
        return self._complaint()


class Library:
    """Immutable. Entries are kept as written and checked when asked for, so an overridden item reaches its bearers."""

    def __init__(self, kinds: Mapping[str, type[Entry]]) -> None:
        self.kinds = kinds
        self._tables: dict[type, dict[tuple[str, ...], Toml]] = {kind: {} for kind in kinds.values()}
        self._entries: dict[type, tuple[Entry, ...]] = {}

    def extended(self, shelves: Shelves) -> "Library":
        """With these entries added, each in place of any with its name. Those that make no sense are left out."""
        if not any(shelves.values()):
            return self
        library = Library(self.kinds)
        library._tables = {kind: dict(tables) for kind, tables in self._tables.items()}
        for key, tables in shelves.items():
            for table in tables:
                try:
                    whole = cast(Toml, library.resolved(self.kinds[key], table))
                except ValueError:
                    continue  # Whoever read the file has reported it.
                if isinstance(name := whole.get("name"), str):
                    library._tables[self.kinds[key]][key_of(name)] = whole
        return library

    def names(self, kind: type[Entry]) -> list[str]:
        return [str(table["name"]).strip() for table in self._tables.get(kind, {}).values()]

    def has(self, kind: type[Entry], name: str) -> bool:
        return key_of(name) in self._tables.get(kind, {})

    def get(self, kind: type[E], name: str, /, **changes: JsonValue) -> E:
        """Raises Invalid."""
        return validated(kind, {**kind.stand_in, **self._table(kind, name), **changes}, self)

    def all(self, kind: type[E]) -> tuple[E, ...]:
        if kind not in self._entries:
            self._entries[kind] = tuple(self.get(kind, name) for name in self.names(kind))
        return cast(tuple[E, ...], self._entries[kind])

    def resolved(self, kind: type[Table], value: object) -> object:
        """The whole table that a name, or a table that leans on the library, stands for. Raises ValueError."""
        if kind not in self._tables or not issubclass(kind, Entry):
            return value
        if isinstance(value, str):
            return dict(self._table(kind, value))
        if not isinstance(value, dict):
            return value
        if "like" in value:
            if not isinstance(value["like"], str):
                raise ValueError("like: must be a name from the library, in quotes")
            return {**self._table(kind, value["like"]), **{key: value[key] for key in value if key != "like"}}
        if isinstance(value.get("name"), str) and not any(key in value for key in kind.defined_by):
            base = self._table(kind, value["name"], f", and has no `{kind.defined_by[0]}` of its own")
            return {**base, **value, "name": base["name"]}
        return value

    def _table(self, kind: type[Entry], name: str, also: str = "") -> Toml:
        table = self._tables.get(kind, {}).get(key_of(name))
        if table is None:
            raise _Unshelved(lambda: f"“{name[:60]}” is not in the library{also}.{suggestion(name, self.names(kind))}")
        return table
