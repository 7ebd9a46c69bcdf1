"""A save: one SQLite file with every step and picture of a game, and one durable transaction a step.

It uses a rollback journal and not a write-ahead log, so that the one file is whole between steps.
"""

import os
import sqlite3
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, Self

from vtt.engine.events import Told
from vtt.engine.history import Milestone, Step
from vtt.engine.questions import Pending
from vtt.engine.ruleset import AnyRuleset
from vtt.files.errors import FileError
from vtt.files.parts import Parts, packed, unpacked
from vtt.rulesets import ruleset

FORMAT = 1
_APPLICATION = int.from_bytes(b"vtt!")
_SCHEMA = f"""
PRAGMA application_id = {_APPLICATION};
PRAGMA user_version = {FORMAT};
CREATE TABLE game (rules TEXT NOT NULL, head INTEGER NOT NULL, tip INTEGER NOT NULL, revision INTEGER NOT NULL);
CREATE TABLE parts (number INTEGER PRIMARY KEY, digest BLOB NOT NULL UNIQUE, data BLOB NOT NULL);
CREATE TABLE steps (
    number INTEGER PRIMARY KEY, parent INTEGER, title TEXT NOT NULL, round INTEGER NOT NULL,
    state INTEGER NOT NULL, told BLOB NOT NULL, pending BLOB
);
CREATE TABLE pictures (key TEXT PRIMARY KEY, data BLOB NOT NULL);
"""
_TOLD = tuple[Told, ...]
_IDENTITY = ("application_id", "user_version")


class _Overtaken(Exception):
    def __str__(self) -> str:
        return "another program has played on in it"


def is_save(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return file.read(15) == b"SQLite format 3"
    except (OSError, ValueError):
        return False


def _connect(path: Path | None) -> sqlite3.Connection:
    address = f"{path.resolve().as_uri()}?mode=rw" if path else ":memory:"
    database = sqlite3.connect(address, uri=True, isolation_level=None, timeout=2)
    database.executescript("PRAGMA trusted_schema = OFF; PRAGMA synchronous = FULL;")
    return database


class Save:
    """A game's history. When its file cannot be written, play goes on in memory and `trouble` says why."""

    def __init__(self, database: sqlite3.Connection, path: Path | None, rules: AnyRuleset) -> None:
        self.path, self.rules = path, rules
        self.trouble: str | None = None
        self.pictures = _Pictures(self._rows)
        self._database, self._parts = database, Parts(rules, database)
        self._on_disk: int | None = None
        """While in trouble: the revision that the file was left at."""
        self._head: Step
        self._tip = self._revision = self._length = 0

    @classmethod
    def new(cls, rules: AnyRuleset, first: Step, pictures: Mapping[str, bytes]) -> Self:
        """In memory, until `move_to` gives it a file."""
        database = _connect(None)
        database.executescript(_SCHEMA)
        database.execute("INSERT INTO game VALUES (?, 0, 0, 0)", (rules.name,))
        save = cls(database, None, rules)
        save.pictures.offered.update(pictures)
        save.add(first)
        return save

    @classmethod
    def open(cls, path: Path) -> Self:
        """Raises FileError, and leaves the file untouched."""
        with _reading(path):
            database = _connect(path)
            try:
                application, version = (database.execute(f"PRAGMA {p}").fetchone()[0] for p in _IDENTITY)
                if application != _APPLICATION:
                    raise FileError(path, "is not a vtt save")
                if version > FORMAT:
                    raise FileError(path, f"is from a newer version of vtt (format {version}; this one reads {FORMAT})")
                sql = "SELECT rules, head, tip, revision, (SELECT max(number) + 1 FROM steps) FROM game"
                name, head, tip, revision, length = database.execute(sql).fetchone()
                try:
                    save = cls(database, path, ruleset(name))
                except ValueError:
                    raise FileError(path, f"needs the ruleset “{name}”, which is not installed") from None
                save._tip, save._revision, save._length = tip, revision, length
                save._head = save._load(head)
            except BaseException:
                database.close()
                raise
        return save

    def close(self) -> None:
        self._database.close()

    @property
    def head(self) -> Step:
        return self._head

    @property
    def ahead(self) -> int | None:
        return self._towards(self._tip, self._head.number)

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, number: int) -> Step:
        return self._head if number == self._head.number else self._load(number)

    def add(self, step: Step) -> None:
        def insert() -> None:
            pending = step.pending and packed(Pending, step.pending)
            row = step.number, step.parent, step.title, step.state.round, self._parts.store(step.state)
            sql = "INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?, ?)"
            self._database.execute(sql, (*row, packed(_TOLD, step.told), pending))
            for key in worn:
                self._database.execute("INSERT OR IGNORE INTO pictures VALUES (?, ?)", (key, offered[key]))

        offered = self.pictures.offered
        keys = {step.state.board.background, *(creature.picture for creature in step.state.creatures)}
        worn = [key for key in offered if key in keys]
        self._commit(step, step.number, insert)
        self._length += 1
        for key in worn:
            del offered[key]

    def go(self, number: int) -> None:
        on_the_way = number == self._tip or self._towards(self._tip, number) is not None
        self._commit(self[number], self._tip if on_the_way else number, lambda: None)

    def milestones(self) -> list[Milestone]:
        sql = "SELECT number, parent, title, round FROM steps WHERE number < ? ORDER BY number"
        return [Milestone(*row) for row in self._rows(sql, self._length)]

    def backwards(self) -> Iterator[tuple[Told, ...]]:
        number: int | None = self._head.number
        while number is not None:
            with _reading(self.path):
                ((number, told),) = self._rows("SELECT parent, told FROM steps WHERE number = ?", number)
                events = unpacked(_TOLD, told)
            yield events

    def verify(self) -> None:
        """Reads all of it. Raises FileError."""
        if (verdict := self._rows("PRAGMA integrity_check")[0][0]) != "ok":
            raise FileError(self.path or "the game", f"is damaged: {verdict}")
        for number in range(self._length):
            self._load(number)

    def copy_to(self, path: Path) -> None:
        """Raises FileError. The file appears whole or not at all."""
        draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            try:
                with closing(sqlite3.connect(draft)) as copy:
                    self._database.backup(copy)
                draft.replace(path)
            finally:
                draft.unlink(missing_ok=True)
        except (OSError, sqlite3.Error) as error:
            raise FileError(path, f"cannot be written: {getattr(error, 'strerror', None) or error}") from None

    def move_to(self, path: Path) -> None:
        """The game goes on in a new file. Raises FileError, and then nothing has changed."""
        if path.exists() and (path.is_dir() or path.stat().st_size):
            raise FileError(path, "already exists, and is not overwritten; open it to play on, or choose another name")
        self.copy_to(path)
        self._switch(_connect(path))
        self.path, self.trouble, self._on_disk = path, None, None

    def wait_for(self, path: Path, trouble: FileError) -> None:
        """Stays in memory, and lets `resume` create the file once that is possible."""
        self.path, self.trouble = path, f"{path} {trouble.problems[0]}"

    def resume(self) -> None:
        """Tries to get out of trouble, by writing all of the game to its file again."""
        if self.trouble is None or self.path is None:
            return
        try:
            if not self.path.exists() or self._on_disk is None:
                self.move_to(self.path)
                return
            with closing(_connect(self.path)) as file:
                # The lock is held from the check to the end of the copy.
                file.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT;")
                if file.execute("SELECT revision FROM game").fetchone()[0] != self._on_disk:
                    raise _Overtaken
                self._database.backup(file)
            self._switch(_connect(self.path))
            self.trouble = self._on_disk = None
        except (sqlite3.Error, OSError, _Overtaken) as error:
            self.trouble = f"{self.path} cannot be written: {error}"
        except FileError as error:
            self.wait_for(self.path, error)

    def _commit(self, head: Step, tip: int, write: Callable[[], None]) -> None:
        try:
            self._transact(head, tip, write)
        except (sqlite3.Error, _Overtaken) as error:
            if self.path is None or self.trouble:
                raise
            self._retreat(error)
            self._transact(head, tip, write)
        self._head, self._tip, self._revision = head, tip, self._revision + 1

    def _transact(self, head: Step, tip: int, write: Callable[[], None]) -> None:
        try:
            self._database.execute("BEGIN IMMEDIATE")
            sql = "UPDATE game SET head = ?, tip = ?, revision = revision + 1 WHERE revision = ?"
            if not self._database.execute(sql, (head.number, tip, self._revision)).rowcount:
                raise _Overtaken
            write()
            self._database.execute("COMMIT")
        except BaseException:
            self._database.rollback()
            self._parts = Parts(self.rules, self._database)
            raise

    def _retreat(self, cause: Exception) -> None:
        memory = _connect(None)

        def give_up_if_locked(status: int, remaining: int, total: int) -> None:
            if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
                raise FileError(self.path or "the game", "is locked by another program")

        with _reading(self.path):
            self._database.backup(memory, progress=give_up_if_locked)
        memory.execute("DELETE FROM steps WHERE number >= ?", (self._length,))
        memory.execute("UPDATE game SET revision = ?", (self._revision,))
        self._switch(memory)
        self.trouble, self._on_disk = f"{self.path} cannot be written: {cause}", self._revision

    def _switch(self, database: sqlite3.Connection) -> None:
        self._database.close()
        self._database, self._parts = database, Parts(self.rules, database)

    def _towards(self, descendant: int, ancestor: int) -> int | None:
        """The ancestor's child on the way down to the descendant. A parent's number is always the smaller."""
        sql = """WITH RECURSIVE line (number, parent) AS (
            SELECT number, parent FROM steps WHERE number = ?1
            UNION ALL SELECT steps.number, steps.parent FROM steps JOIN line ON steps.number = line.parent
            WHERE line.parent > ?2 AND line.parent < line.number
        ) SELECT number FROM line WHERE parent = ?2"""
        return next((number for (number,) in self._rows(sql, descendant, ancestor)), None)

    def _load(self, number: int) -> Step:
        with _reading(self.path):
            sql = "SELECT parent, title, state, told, pending FROM steps WHERE number = ?"
            ((parent, title, state, told, pending),) = self._rows(sql, number)
            return Step(
                number=number,
                parent=parent,
                title=title,
                state=self._parts.load(state),
                told=unpacked(_TOLD, told),
                pending=pending and unpacked(Pending, pending),
            )

    def _rows(self, sql: str, *values: object) -> list[Any]:
        with _reading(self.path):
            return self._database.execute(sql, values).fetchall()


class _Pictures(Mapping[str, bytes]):
    def __init__(self, rows: Callable[..., list[Any]]) -> None:
        self._rows = rows
        self.offered: dict[str, bytes] = {}
        """Each is stored with the first step that uses it."""

    def __getitem__(self, key: str) -> bytes:
        stored = [] if key in self.offered else self._rows("SELECT data FROM pictures WHERE key = ?", key)
        return bytes(stored[0][0]) if stored else self.offered[key]

    def __contains__(self, key: object) -> bool:
        return key in self.offered or bool(self._rows("SELECT 1 FROM pictures WHERE key = ?", key))

    def __iter__(self) -> Iterator[str]:
        return iter({*self.offered, *(key for (key,) in self._rows("SELECT key FROM pictures"))})

    def __len__(self) -> int:
        return sum(1 for _ in self)


@contextmanager
def _reading(path: Path | None) -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        raise FileError(path or "the game", f"cannot be read: {error}") from None
    except (sqlite3.Error, zlib.error, ValueError, TypeError, KeyError, AttributeError) as error:
        cause = str(error).splitlines()[0] if str(error) else type(error).__name__
        raise FileError(path or "the game", f"is damaged or cut off, and was left as it is ({cause})") from None
