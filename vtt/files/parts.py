"""Stores a state as parts that are named by their content, so that what a step leaves unchanged costs nothing."""

import sqlite3
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from hashlib import blake2b
from itertools import chain
from typing import Any, TypeVar

from vtt.board.board import Board
from vtt.engine.library import Shelves
from vtt.engine.ruleset import AnyRuleset
from vtt.engine.schema import adapter, keys_of
from vtt.engine.state import AnyState, State
from vtt.engine.view import Side

T = TypeVar("T")
_LARGEST_PART = 256 * 2**20


def packed(kind: Any, value: object) -> bytes:
    """Compressed JSON. It is read back first: a value that could not be reopened must never become a step."""
    text = adapter(kind).dump_json((value,))
    adapter(kind).validate_json(text)
    return zlib.compress(text)


def unpacked(kind: Any, data: bytes) -> Any:
    inflater = zlib.decompressobj()
    text = inflater.decompress(data, _LARGEST_PART)
    if not inflater.eof:
        raise ValueError("a part of it does not end")
    return adapter(kind).validate_json(text)[0]


@dataclass(frozen=True, kw_only=True)
class _Standing:
    """What rarely changes."""

    name: str
    source: str
    next: str | None
    fielded: tuple[Side, ...]
    met: tuple[str, ...]
    seed: int
    real_dice: tuple[Side, ...]
    veiled: bool


@dataclass(frozen=True, kw_only=True)
class _Manifest:
    round: int
    draws: tuple[int, int]
    standing: int
    board: int
    known: int
    creatures: tuple[int, ...]
    items: int
    remembered: int
    ledger: int
    shelves: int
    fog: int
    elsewhere: tuple[int, ...]


class Parts:
    """It remembers the parts of the last state that it met, so that neither way does the same work twice."""

    def __init__(self, rules: AnyRuleset, database: sqlite3.Connection) -> None:
        self._rules, self._database = rules, database
        self._items: Any = tuple[rules.item, ...]  # type: ignore[name-defined]
        self._numbers: dict[int, tuple[object, int]] = {}
        self._values: dict[tuple[object, int], Any] = {}

    def store(self, state: AnyState) -> int:
        """Call it inside a transaction; if that fails, use a new Parts."""
        number = self._store_state(state)
        self._trim(state)
        return number

    def load(self, number: int) -> AnyState:
        state = self._load_state(number)
        self._trim(state)
        return state

    def _trim(self, state: AnyState) -> None:
        holders = vars(state), vars(state.board), vars(state.known)
        live = {*map(id, chain(state.creatures, state.elsewhere, *(holder.values() for holder in holders)))}
        self._numbers = {key: entry for key, entry in self._numbers.items() if key in live}
        self._values = {key: value for key, value in self._values.items() if id(value) in live}

    def _store_state(self, state: AnyState) -> int:
        standing = _Standing(**{key: getattr(state, key) for key in keys_of(_Standing)})
        manifest = _Manifest(
            round=state.round,
            draws=state.draws,
            standing=self._write(_Standing, standing),
            board=self._once(Board, state.board, self._store_board),
            known=self._once(Board, state.known, self._store_board),
            creatures=tuple(self._put(self._rules.creature, creature) for creature in state.creatures),
            items=self._put(self._items, state.items),
            remembered=self._put(self._items, state.remembered),
            ledger=self._put(self._rules.ledger, state.ledger),
            shelves=self._put(Shelves, state.shelves),
            fog=self._put(tuple[str, ...], state.fog),
            elsewhere=tuple(self._once(State, scene, self._store_state) for scene in state.elsewhere),
        )
        return self._write(_Manifest, manifest)

    def _load_state(self, number: int) -> AnyState:
        manifest: _Manifest = self._read(_Manifest, number)
        return State(
            round=manifest.round,
            draws=manifest.draws,
            board=self._recalled(Board, manifest.board, self._load_board),
            known=self._recalled(Board, manifest.known, self._load_board),
            creatures=tuple(self._get(self._rules.creature, creature) for creature in manifest.creatures),
            items=self._get(self._items, manifest.items),
            remembered=self._get(self._items, manifest.remembered),
            ledger=self._get(self._rules.ledger, manifest.ledger),
            shelves=self._get(Shelves, manifest.shelves),
            fog=self._get(tuple[str, ...], manifest.fog),
            elsewhere=tuple(self._recalled(State, scene, self._load_state) for scene in manifest.elsewhere),
            **vars(self._read(_Standing, manifest.standing)),
        )

    def _store_board(self, board: Board) -> int:
        numbers = {name: self._put(key.annotation, getattr(board, name)) for name, key in keys_of(Board).items()}
        return self._write(dict[str, int], numbers)

    def _load_board(self, number: int) -> Board:
        keys, numbers = keys_of(Board), self._read(dict[str, int], number)
        return Board(**{name: self._get(keys[name].annotation, part) for name, part in numbers.items()})

    def _put(self, kind: Any, value: object) -> int:
        return self._once(kind, value, lambda value: self._write(kind, value))

    def _get(self, kind: Any, number: int) -> Any:
        return self._recalled(kind, number, lambda number: self._read(kind, number))

    def _once(self, kind: Any, value: T, store: Callable[[T], int]) -> int:
        if id(value) not in self._numbers:
            self._remember(kind, value, store(value))
        return self._numbers[id(value)][1]

    def _recalled(self, kind: Any, number: int, load: Callable[[int], T]) -> T:
        if (kind, number) not in self._values:
            self._remember(kind, load(number), number)
        value: T = self._values[kind, number]
        return value

    def _remember(self, kind: Any, value: object, number: int) -> None:
        self._numbers[id(value)] = value, number  # Holding the value keeps its id from being reused.
        self._values[kind, number] = value

    def _write(self, kind: Any, value: object) -> int:
        data = packed(kind, value)
        digest = blake2b(data, digest_size=12).digest()
        self._database.execute("INSERT OR IGNORE INTO parts (digest, data) VALUES (?, ?)", (digest, data))
        return int(self._database.execute("SELECT number FROM parts WHERE digest = ?", (digest,)).fetchone()[0])

    def _read(self, kind: Any, number: int) -> Any:
        (data,) = self._database.execute("SELECT data FROM parts WHERE number = ?", (number,)).fetchone()
        return unpacked(kind, data)
