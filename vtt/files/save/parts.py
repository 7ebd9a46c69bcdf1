"""Stores a state as parts, so that what a step leaves unchanged costs nothing."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from hashlib import blake2b
from itertools import chain
from pathlib import PureWindowsPath
from struct import Struct
from typing import Any, TypeVar, cast

from pydantic import ValidationError

from vtt.board.board import Board
from vtt.board.features import Handout
from vtt.board.scenery import PROP_KINDS, Ground
from vtt.engine.campaign import new_identity
from vtt.engine.model.library import Shelves
from vtt.engine.model.schema import adapter, keys_of
from vtt.engine.model.state import Creature, GameState, Lettering, State
from vtt.engine.model.view import Side
from vtt.engine.ruleset import Rules
from vtt.files.errors import FileError
from vtt.files.save.records import Newer, Records

T = TypeVar("T")
_BASE = Struct(">Q")
"""A part begins with the address of its base, or with 0 if it is stored whole."""
_LARGEST_PART = 64 * 2**20
_WINDOW = 2**15
"""How far back zlib can refer."""
_SHELVES = cast(type[Any], Shelves)
_BOARD = {name: cast(type[Any], key.annotation) for name, key in keys_of(Board).items()}


def packed(kind: type[T], value: T) -> bytes:
    """Compressed JSON."""
    return zlib.compress(_readable(kind, adapter(kind).dump_json((value,))))


def unpacked(kind: type[T], data: bytes) -> T:
    return _parsed(kind, _inflated(data))


def _parsed(kind: type[T], text: bytes) -> T:
    try:
        value: T = adapter(kind).validate_json(text)[0]
    except ValidationError as error:
        # The file's checksum was right, so this is what was written.
        keys = [key for key in error.errors()[0]["loc"] if isinstance(key, str)]
        raise Newer(keys[-1] if keys else "contents") from None
    return value


def _readable(kind: object, text: bytes) -> bytes:
    """Raises ValueError or FileError: a value that could not be reopened must never become a step."""
    if len(text) >= _LARGEST_PART:
        raise FileError("the game", f"a part of this step is larger than the limit of {_LARGEST_PART >> 20} MB")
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

    address: int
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
    letters: tuple[Lettering, ...] = ()
    harmed: tuple[tuple[str, str], ...] = ()
    digest: str = ""
    identity: str | None = None
    show_name: bool = True
    handout: Handout | None = None

    def completed(self) -> "_Standing":
        """With the keys that the first release did not store."""
        if self.identity is not None:
            return self
        file = PureWindowsPath(self.source)
        is_chosen = not self.source or (file.suffix == ".toml" and self.name != file.stem)
        return replace(self, identity=new_identity(self.source, self.name), show_name=is_chosen)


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

    def __init__(self, rules: Rules, records: Records) -> None:
        self._rules, self._records = rules, records
        self._items: type[tuple[Any, ...]] = tuple[rules.item, ...]  # type: ignore[name-defined]
        self._addresses: dict[int, tuple[object, int]] = {}
        """By the identity of a value."""
        self._values: dict[tuple[object, int], object] = {}
        self._digests: dict[bytes, int] = {}
        """The addresses of recent parts, by their content."""
        self._bases: dict[tuple[object, object], _Base] = {}
        self._sheets: dict[tuple[object, object], object] = {}
        """The last version of each creature that was stored or loaded."""

    def store(self, state: GameState) -> int:
        """Its address. Raises ValueError if it could not be read again."""
        address = self._store_state(state)
        self._trim(state)
        return address

    def load(self, address: int) -> GameState:
        state = self._load_state(address)
        self._trim(state)
        return state

    def _trim(self, state: GameState) -> None:
        if len(self._addresses) < 1.1 * len(state.creatures):
            return  # Or each step of a horde's round would go through the horde.
        holders = vars(state), vars(state.board), vars(state.known)
        live = {*map(id, chain(state.creatures, state.elsewhere, *(holder.values() for holder in holders)))}
        self._addresses = {key: entry for key, entry in self._addresses.items() if key in live}
        self._values = {key: value for key, value in self._values.items() if id(value) in live}
        if len(self._bases) > 2 * len(state.creatures) + 200:
            self._bases, self._sheets = {}, {}
        if len(self._digests) > 4 * len(state.creatures) + 1000:
            self._digests = {}

    def _store_state(self, state: GameState) -> int:
        standing = _Standing(**{key: getattr(state, key) for key in keys_of(_Standing)})
        manifest = _Manifest(
            round=state.round,
            draws=state.draws,
            standing=self._write(_Standing, standing),
            board=self._once(Board, state.board, self._store_board),
            known=self._once(Board, state.known, self._store_board),
            creatures=tuple(map(self._address_of, state.creatures)),
            items=self._put(self._items, state.items),
            remembered=self._put(self._items, state.remembered),
            ledger=self._put(self._rules.ledger, state.ledger),
            shelves=self._put(_SHELVES, state.shelves),
            fog=self._put(tuple[str, ...], state.fog),
            elsewhere=tuple(self._once(State, scene, self._store_state) for scene in state.elsewhere),
        )
        return self._write(_Manifest, manifest)

    def _address_of(self, creature: Creature) -> int:
        known = self._addresses.get(id(creature))
        return known[1] if known else self._put(self._rules.creature, creature)

    def _load_state(self, address: int) -> GameState:
        manifest = self._read(_Manifest, address)
        shelves = self._get(_SHELVES, manifest.shelves)
        if unknown := shelves.keys() - self._rules.empty_library().kinds.keys():
            raise Newer(min(unknown))
        return State(
            round=manifest.round,
            draws=manifest.draws,
            board=self._recalled(Board, manifest.board, self._load_board),
            known=self._recalled(Board, manifest.known, self._load_board),
            creatures=tuple(self._get(self._rules.creature, creature) for creature in manifest.creatures),
            items=self._get(self._items, manifest.items),
            remembered=self._get(self._items, manifest.remembered),
            ledger=self._get(self._rules.ledger, manifest.ledger),
            shelves=shelves,
            fog=self._get(tuple[str, ...], manifest.fog),
            elsewhere=tuple(self._recalled(State, scene, self._load_state) for scene in manifest.elsewhere),
            **vars(self._read(_Standing, manifest.standing).completed()),
        )

    def _store_board(self, board: Board) -> int:
        addresses = {name: self._put(kind, getattr(board, name)) for name, kind in _BOARD.items()}
        return self._write(dict[str, int], addresses)

    def _load_board(self, address: int) -> Board:
        addresses = self._read(dict[str, int], address)
        if unknown := addresses.keys() - _BOARD.keys():
            raise Newer(min(unknown))
        board = Board(**{name: self._get(_BOARD[name], part) for name, part in addresses.items()})
        if len({*map(len, board.grid)}) != 1 or not board.grid[0]:
            raise ValueError("a map has no shape")
        if board.ground and [*map(len, board.ground)] != [*map(len, board.grid)]:
            raise ValueError("a map's ground does not fit its grid")
        if unknown := {*"".join(board.ground)} - {*Ground} | {p.kind for p in board.props} - PROP_KINDS.keys():
            raise Newer(min(unknown))
        return board

    def _put(self, kind: type[T], value: T) -> int:
        return self._once(kind, value, lambda value: self._write(kind, value))

    def _get(self, kind: type[T], address: int) -> T:
        return self._recalled(kind, address, lambda address: self._read(kind, address))

    def _once(self, kind: type[T], value: T, store: Callable[[T], int]) -> int:
        if id(value) not in self._addresses:
            self._remember(kind, value, store(value))
        return self._addresses[id(value)][1]

    def _recalled(self, kind: type[T], address: int, load: Callable[[int], T]) -> T:
        if (kind, address) not in self._values:
            self._remember(kind, load(address), address)
        return cast(T, self._values[kind, address])

    def _remember(self, kind: type, value: object, address: int) -> None:
        self._addresses[id(value)] = value, address  # Holding the value keeps its id from being reused.
        self._values[kind, address] = value
        if kind is self._rules.creature:
            self._sheets[_lineage(kind, value)] = value

    def _write(self, kind: type[T], value: T) -> int:
        text = adapter(kind).dump_json((value,))
        if (digest := _digest(text)) not in self._digests:
            self._require_readable(kind, value, text)
            self._digests[digest] = self._add(kind, value, text)
        return self._digests[digest]

    def _add(self, kind: type, value: object, text: bytes) -> int:
        if len(text) <= _WINDOW and (base := self._bases.get(_lineage(kind, value))):
            deflater = zlib.compressobj(memLevel=4, zdict=base.text)  # Larger tables only take longer to clear.
            if len(data := deflater.compress(text) + deflater.flush()) < base.size * 0.6:
                return self._records.add(_BASE.pack(base.address) + data)
        address = self._records.add(_BASE.pack(0) + (data := zlib.compress(text)))
        self._rebase(kind, value, _Base(address, text, len(data)))
        return address

    def _require_readable(self, kind: type, value: object, text: bytes) -> None:
        """A move can change one plain key of a hundred sheets, whose other keys have been read before."""
        if (before := self._sheets.get(_lineage(kind, value))) is not None:
            old, new = vars(before), vars(value)
            changed = {name: key for name, key in keys_of(kind).items() if new[key.attribute] is not old[key.attribute]}
            if all(name == key.attribute and isinstance(key.default, int | None) for name, key in changed.items()):
                for name, key in changed.items():
                    _readable(key.annotation, adapter(key.annotation).dump_json((new[name],)))
                return
        _readable(kind, text)

    def _read(self, kind: type[T], address: int) -> T:
        record = self._records[address]
        (based_on,) = _BASE.unpack_from(record)
        whole = (self._records[based_on] if based_on else record)[_BASE.size :]
        base = _Base(based_on or address, _inflated(whole), len(whole))
        text = _inflated(record[_BASE.size :], base.text) if based_on else base.text
        self._rebase(kind, value := _parsed(kind, text), base)
        self._digests[_digest(text)] = address
        return value

    def _rebase(self, kind: type, value: object, base: _Base) -> None:
        if len(base.text) <= _WINDOW:
            self._bases[_lineage(kind, value)] = base


def _digest(text: bytes) -> bytes:
    return blake2b(text, digest_size=12).digest()


def _lineage(kind: type, value: object) -> tuple[object, object]:
    """What the versions of one part have in common: each creature's sheets are a line of their own."""
    return kind, getattr(value, "name", None)
