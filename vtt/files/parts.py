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
_WINDOW = 2**15
"""How far back zlib can refer."""


def packed(kind: Any, value: object) -> bytes:
    """Compressed JSON."""
    return zlib.compress(_readable(kind, adapter(kind).dump_json((value,))))


def unpacked(kind: Any, data: bytes) -> Any:
    return adapter(kind).validate_json(_inflated(data))[0]


def _readable(kind: Any, text: bytes) -> bytes:
    """Raises ValueError: a value that could not be reopened must never become a step."""
    adapter(kind).validate_json(text)
    return text


def _inflated(data: bytes, base: bytes = b"") -> bytes:
    inflater = zlib.decompressobj(zdict=base)
    text = inflater.decompress(data, _LARGEST_PART)
    if not inflater.eof:
        raise ValueError("a part of it does not end")
    return text


@dataclass(frozen=True)
class _Base:
    """A part that is stored whole. Its later versions are compressed against it, and cost only what has changed."""

    number: int
    text: bytes
    size: int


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
        self._bases: dict[tuple[object, object], _Base] = {}
        self._sheets: dict[tuple[object, object], object] = {}
        """The last version of each creature that was stored or loaded."""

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
        if len(self._bases) > 2 * len(state.creatures) + 200:
            self._bases, self._sheets = {}, {}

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
        if kind is self._rules.creature:
            self._sheets[_lineage(kind, value)] = value

    def _write(self, kind: Any, value: object) -> int:
        text = adapter(kind).dump_json((value,))
        digest = blake2b(text, digest_size=12).digest()
        for (number,) in self._database.execute("SELECT number FROM parts WHERE digest = ?", (digest,)).fetchall():
            return int(number)
        self._require_readable(kind, value, text)
        if len(text) <= _WINDOW and (base := self._bases.get(_lineage(kind, value))):
            deflater = zlib.compressobj(memLevel=4, zdict=base.text)  # Larger tables only take longer to clear.
            if len(data := deflater.compress(text) + deflater.flush()) < base.size * 0.6:
                return self._insert(digest, base.number, data)
        number = self._insert(digest, None, data := zlib.compress(text))
        self._rebase(kind, value, _Base(number, text, len(data)))
        return int(number)

    def _require_readable(self, kind: Any, value: object, text: bytes) -> None:
        """A move can change one plain key of a hundred sheets, whose other keys have been read before."""
        if (before := self._sheets.get(_lineage(kind, value))) is not None:
            old, new = vars(before), vars(value)
            changed = {name: key for name, key in keys_of(kind).items() if new[key.attribute] is not old[key.attribute]}
            if all(name == key.attribute and isinstance(key.default, int | None) for name, key in changed.items()):
                for name, key in changed.items():
                    _readable(key.annotation, adapter(key.annotation).dump_json((new[name],)))
                return
        _readable(kind, text)

    def _insert(self, digest: bytes, base: int | None, data: bytes) -> int:
        sql = "INSERT INTO parts (digest, base, data) VALUES (?, ?, ?)"
        return self._database.execute(sql, (digest, base, data)).lastrowid or 0

    def _read(self, kind: Any, number: int) -> Any:
        sql = """SELECT part.data, whole.number, whole.data FROM parts AS part
            JOIN parts AS whole ON whole.number = coalesce(part.base, part.number) WHERE part.number = ?"""
        ((data, base_number, whole),) = self._database.execute(sql, (number,)).fetchall()
        base = _Base(base_number, _inflated(whole), len(whole))
        value = adapter(kind).validate_json(base.text if base_number == number else _inflated(data, base.text))[0]
        self._rebase(kind, value, base)
        return value

    def _rebase(self, kind: Any, value: object, base: _Base) -> None:
        if len(base.text) <= _WINDOW:
            self._bases[_lineage(kind, value)] = base


def _lineage(kind: Any, value: object) -> tuple[object, object]:
    """What the versions of one part have in common: each creature's sheets are a line of their own."""
    return kind, getattr(value, "name", None)
