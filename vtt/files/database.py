"""The SQLite file that holds a save: its tables, and how it is recognised, opened and copied.

It uses a rollback journal and not a write-ahead log, so that the one file is whole between steps.
"""

import os
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from vtt.files.errors import FileError, cause_of
from vtt.files.writing import replacing

FORMAT = 1
_SQLITE, _APPLICATION = b"SQLite format 3", b"vtt!"
_SCHEMA = f"""
PRAGMA application_id = {int.from_bytes(_APPLICATION)};
PRAGMA user_version = {FORMAT};
CREATE TABLE game (rules TEXT NOT NULL, head INTEGER NOT NULL, tip INTEGER NOT NULL, revision INTEGER NOT NULL);
CREATE TABLE parts (number INTEGER PRIMARY KEY, digest BLOB NOT NULL UNIQUE, base INTEGER, data BLOB NOT NULL);
CREATE TABLE steps (
    number INTEGER PRIMARY KEY, parent INTEGER, title TEXT NOT NULL, round INTEGER NOT NULL,
    state INTEGER NOT NULL, told BLOB NOT NULL, pending BLOB
);
CREATE TABLE pictures (key TEXT PRIMARY KEY, data BLOB NOT NULL);
"""
PATIENCE = 2.0
"""The seconds to wait for another program's lock."""


def _header(path: Path) -> bytes:
    try:
        if not path.is_file():
            return b""  # What is read from a pipe would be gone for the reader that comes next.
        with path.open("rb") as file:
            return file.read(100)
    except (OSError, ValueError):
        return b""


def is_save(path: Path) -> bool:
    return _header(path).startswith(_SQLITE)


def connect(path: Path | None, mode: str = "mode=rw", *, patient: bool = True) -> sqlite3.Connection:
    address = f"{path.resolve().as_uri()}?{mode}" if path else ":memory:"
    database = sqlite3.connect(address, uri=True, isolation_level=None, timeout=PATIENCE if patient else 0)
    try:
        database.executescript("PRAGMA trusted_schema = OFF; PRAGMA synchronous = FULL;")
    except sqlite3.Error:
        database.close()
        raise
    return database


def blank() -> sqlite3.Connection:
    """In memory."""
    database = connect(None)
    database.executescript(_SCHEMA)
    return database


def opened(path: Path) -> sqlite3.Connection:
    """Call it inside `reading`. The header is read first, because SQLite writes to some files just by opening them."""
    header = _header(path)
    if len(header) < 100:
        raise ValueError("it has no header")
    if header[68:72] != _APPLICATION:
        raise FileError(path, "is not a vtt save")
    if (version := int.from_bytes(header[60:64])) > FORMAT:
        raise FileError(path, f"is from a newer version of vtt (format {version}; this one reads {FORMAT})")
    database = connect(path)
    try:
        if database.execute("SELECT 1 FROM sqlite_master WHERE type IN ('view', 'trigger')").fetchone():
            raise FileError(path, "is not a vtt save")
        if path.stat().st_size % database.execute("PRAGMA page_size").fetchone()[0]:
            raise ValueError("its end is missing")
    except BaseException:
        database.close()
        raise
    return database


def require_sound(database: sqlite3.Connection) -> None:
    """Walks all of its pages. Call it inside `reading`."""
    if database.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
        raise ValueError("its pages do not fit together")


def is_locked(error: Exception) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith(("SQLITE_BUSY", "SQLITE_LOCKED"))


def pour(source: sqlite3.Connection, target: sqlite3.Connection) -> None:
    """Raises sqlite3.Error. Left to itself, a backup would wait on a lock for ever."""

    def give_up_if_locked(status: int, remaining: int, total: int) -> None:
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            raise sqlite3.OperationalError("database is locked")

    source.backup(target, progress=give_up_if_locked)


def in_memory(database: sqlite3.Connection, path: Path, *, locked: bool) -> sqlite3.Connection:
    """A copy. Call it inside `reading`. A file that stays locked is read past its lock, so the copy is checked."""
    memory = connect(None)
    if locked:
        with closing(connect(path, "immutable=1")) as file:
            pour(file, memory)
    else:
        pour(database, memory)
    require_sound(memory)
    return memory


def write_copy(database: sqlite3.Connection, path: Path) -> None:
    """Raises FileError. The file appears whole or not at all."""
    try:
        with replacing(path) as draft:
            with closing(sqlite3.connect(draft)) as copy:
                copy.execute("PRAGMA journal_mode = OFF")
                pour(database, copy)
            # SQLite would play a journal that a killed game of this name left behind into the new file.
            Path(f"{os.path.realpath(path)}-journal").unlink(missing_ok=True)
    except sqlite3.Error as error:
        raise FileError(path, f"cannot be written: {error}") from None


@contextmanager
def reading(path: Path | None) -> Iterator[None]:
    """Turns whatever a spoilt file makes go wrong into a FileError."""
    source = path or "the game"
    try:
        yield
    except (sqlite3.Error, OSError, zlib.error, ValueError, TypeError, LookupError, RecursionError) as error:
        name = getattr(error, "sqlite_errorname", "")
        if is_locked(error):
            raise FileError(source, "is locked by another program") from None
        if isinstance(error, OSError | sqlite3.ProgrammingError) or name.startswith(_OUT_OF_REACH):
            raise FileError(source, f"cannot be read: {cause_of(error)}") from None
        cause = str(error).partition("\n")[0][:100] or type(error).__name__
        raise FileError(source, f"is damaged or cut off, and was left as it is ({cause})") from None


_OUT_OF_REACH = ("SQLITE_CANTOPEN", "SQLITE_IOERR", "SQLITE_PERM", "SQLITE_READONLY")
