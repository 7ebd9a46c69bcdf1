"""A save: one file with every step and picture of a game, and one durable transaction a step."""

import os
import secrets
import sqlite3
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from pathlib import Path
from typing import Any, Self

from vtt.engine.events import Told
from vtt.engine.history import Milestone, Step
from vtt.engine.questions import Pending
from vtt.engine.ruleset import AnyRuleset
from vtt.files.database import blank, connect, in_memory, is_locked, opened, pour, reading, require_sound, write_copy
from vtt.files.database import is_save as is_save
from vtt.files.errors import FileError
from vtt.files.parts import Parts, packed, unpacked
from vtt.files.pictures import key_of as picture_key
from vtt.rulesets import ruleset

_TOLD = tuple[Told, ...]


class _Overtaken(Exception):
    def __str__(self) -> str:
        return "another program has played on in it"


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
        self._checked = path is None

    @classmethod
    def new(cls, rules: AnyRuleset, first: Step, pictures: Mapping[str, bytes]) -> Self:
        """In memory, until `move_to` gives it a file."""
        save = cls(blank(), None, rules)
        save._revision = secrets.randbits(48)  # So that no other game's file is ever taken for this one's.
        save._database.execute("INSERT INTO game VALUES (?, 0, 0, ?)", (rules.name, save._revision))
        save.pictures.offered.update(pictures)
        save.add(first)
        return save

    @classmethod
    def open(cls, path: Path) -> Self:
        """Raises FileError, and leaves the file untouched."""
        with reading(path):
            database = opened(path)
            try:
                sql = "SELECT rules, head, tip, revision, (SELECT max(number) + 1 FROM steps) FROM game"
                name, head, tip, revision, length = database.execute(sql).fetchone()
                try:
                    save = cls(database, path, ruleset(str(name)))
                except ValueError:
                    raise FileError(path, f"needs the ruleset “{name}”, which is not installed") from None
                if not 0 <= head <= tip < length:
                    raise ValueError("steps are missing")
                save._tip, save._revision, save._length = tip, int(revision), length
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
        keys |= {str(entry.get("picture")) for entry in step.state.shelves.get("creature", ())} if offered else set()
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
        sql = "SELECT number, parent, told FROM steps WHERE number <= ? ORDER BY number DESC LIMIT 200"
        wanted: int | None = self._head.number
        while wanted is not None:
            batch = list[tuple[Told, ...]]()
            with reading(self.path):
                for number, parent, told in self._rows(sql, wanted):
                    if number == wanted and (parent is None or parent < number):
                        wanted = parent
                        batch.append(unpacked(_TOLD, told))
                if not batch:
                    raise ValueError("steps are missing")
            yield from batch

    def require_sound(self) -> None:
        """Raises FileError. It takes time on a long game, so it is left until the file is first written or copied."""
        if not self._checked:
            self._rows("SELECT 1 FROM game")  # Gets out of the way of a lock.
            with reading(self.path):
                require_sound(self._database)
            self._checked = True

    def verify(self) -> None:
        """Reads all of it. Raises FileError."""
        self.require_sound()
        for number in range(self._length):
            self._load(number)
        with reading(self.path):
            if any(picture_key(self.pictures[key]) != key for key in self.pictures):
                raise ValueError("a picture has changed")

    def copy_to(self, path: Path) -> None:
        """Raises FileError. The file appears whole or not at all."""
        self.require_sound()
        write_copy(self._database, path)

    def move_to(self, path: Path) -> None:
        """The game goes on in a new file. Raises FileError, and then nothing has changed."""
        if os.path.isfile(path) and path.stat().st_size:  # noqa: PTH113 (Path.is_file raises on an impossible name.)
            raise FileError(path, "already exists, and is not overwritten; open it to play on, or choose another name")
        self.copy_to(path)
        with reading(path):
            self._switch(connect(path))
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
            with closing(connect(self.path, patient=False)) as file:
                # The lock is held from the check to the end of the copy.
                file.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT;")
                if file.execute("SELECT revision FROM game").fetchone() != (self._on_disk,):
                    raise _Overtaken
                pour(self._database, file)
            self._switch(connect(self.path))
            self.trouble = self._on_disk = None
        except (sqlite3.Error, OSError, _Overtaken) as error:
            self.trouble = f"{self.path} cannot be written: {error}"
        except FileError as error:
            self.wait_for(self.path, error)

    def _commit(self, head: Step, tip: int, write: Callable[[], None]) -> None:
        self.require_sound()
        try:
            self._transact(head, tip, write)
        except (sqlite3.Error, _Overtaken) as error:
            if self.path is None or self.trouble:
                raise FileError(self.path or "the game", f"cannot be written: {error}") from None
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
            self._parts = Parts(self.rules, self._database)
            self._database.rollback()
            raise

    def _retreat(self, cause: Exception) -> None:
        assert self.path
        with reading(self.path):
            memory = in_memory(self._database, self.path, locked=is_locked(cause))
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
        with reading(self.path):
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
        with reading(self.path):
            try:
                return self._database.execute(sql, values).fetchall()
            except sqlite3.OperationalError as error:
                if not is_locked(error):
                    raise
                self._retreat(error)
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
