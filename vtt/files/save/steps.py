"""A save: one file with every step and picture of a game, and one durable commit a step."""

from array import array
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from vtt.engine.history import Milestone, Step
from vtt.engine.model.events import Told
from vtt.engine.model.state import GameState
from vtt.engine.referees.questions import Pending
from vtt.engine.ruleset import Rules
from vtt.files.errors import FileError
from vtt.files.pictures import key_of as picture_key
from vtt.files.save.parts import Parts, packed, unpacked
from vtt.files.save.records import Records, reading
from vtt.rulesets import ruleset


@dataclass(frozen=True, kw_only=True)
class _Bookmark:
    """What every commit ends with. All else is found from it."""

    rules: str
    head: int
    tip: int
    """The step that redo leads towards."""
    steps: int
    """How many there are."""
    latest: int
    """The address of the latest step's entry."""
    pictures: int
    """The address of a table of the pictures' addresses."""


@dataclass(frozen=True, kw_only=True)
class _Entry:
    """A step, with the addresses of its larger parts."""

    earlier: int
    """The address of the entry that was stored before it."""
    parent: int | None
    title: str
    round: int
    state: int
    told: int
    pending: int | None
    replaces: bool = False


class Save:
    """A game's history. When its file cannot be written, play goes on in memory and `trouble` says why."""

    _head: Step

    def __init__(self, records: Records, path: Path | None, rules: Rules, mark: _Bookmark) -> None:
        self.path, self.rules = path and path.absolute(), rules
        self.trouble: str | None = None
        self.pictures = _Pictures(self, records, mark.pictures)
        self._records, self._parts, self._mark = records, Parts(rules, records), mark
        self._base: Step | None = None
        """The step that an open question's order is run again from. Answering must not need the file."""
        self._addresses, self._parents = array("Q", [mark.latest]) * mark.steps, array("Q", [0]) * mark.steps
        self._traced = max(mark.steps - 1, 0)
        """Addresses are known from this step on, and parents after it. So a long game opens without reading them."""

    @classmethod
    def new(cls, rules: Rules, first: Step, pictures: Mapping[str, bytes]) -> Self:
        """In memory, until `move_to` gives it a file."""
        records = Records()
        no_pictures = records.add(packed(dict[str, int], {}))
        mark = _Bookmark(rules=rules.name, head=0, tip=0, steps=0, latest=0, pictures=no_pictures)
        save = cls(records, None, rules, mark)
        save.pictures.offered.update(pictures)
        save.add(first)
        return save

    @classmethod
    def open(cls, path: Path, *, damaged: bool = False) -> Self:
        """Raises FileError, and leaves the file untouched. Of a `damaged` one, the whole steps are read into memory."""
        with reading(path), ExitStack() as on_failure:
            records = Records.undamaged(path) if damaged else Records.open(path)
            on_failure.callback(records.close)
            mark = unpacked(_Bookmark, records[records.last])
            try:
                rules = ruleset(mark.rules)
            except ValueError as error:
                raise FileError(path, f"needs a ruleset that is not installed: {error}") from None
            if not 0 <= mark.head <= mark.tip < mark.steps < mark.latest < records.last:
                raise ValueError("steps are missing")
            save = cls(records, None if damaged else path, rules, mark)
            save._head = save._load(mark.head)
            on_failure.pop_all()
        return save

    def close(self) -> None:
        """Whatever is not saved by now is lost."""
        self._records.close()
        self.trouble = None

    @property
    def head(self) -> Step:
        return self._head

    @property
    def ahead(self) -> int | None:
        return self._towards(self._mark.tip, self._head.number)

    def __len__(self) -> int:
        return self._mark.steps

    def __getitem__(self, number: int) -> Step:
        at_hand = (step for step in (self._head, self._base) if step and step.number == number)
        return next(at_hand, None) or self._load(number)

    def add(self, step: Step) -> None:
        entry = _Entry(
            earlier=self._mark.latest,
            parent=step.parent,
            title=step.title,
            round=step.state.round,
            state=self._parts.store(step.state),
            told=self._records.add(packed(tuple[Told, ...], step.told)),
            pending=self._records.add(packed(Pending, step.pending)) if step.pending else None,
            replaces=step.replaces,
        )
        latest, pictures = self._records.add(packed(_Entry, entry)), self.pictures.store_worn(step.state)
        # Not appended, since an interrupted step may have got this far.
        self._addresses[len(self) :], self._parents[len(self) :] = array("Q", [latest]), array("Q", [step.parent or 0])
        self._base = self[step.pending.base] if step.pending else None
        self._commit(step, replace(self._mark, tip=step.number, steps=len(self) + 1, latest=latest, pictures=pictures))

    def go(self, number: int) -> None:
        on_the_way = number == self._mark.tip or self._towards(self._mark.tip, number) is not None
        self._commit(self[number], self._mark if on_the_way else replace(self._mark, tip=number))

    def milestones(self) -> list[Milestone]:
        entries = [(number, self._entry(number)) for number in reversed(range(len(self)))][::-1]
        replaced = {number - 1 for number, entry in entries if entry.replaces}
        return [Milestone(n, entry.parent, entry.title, entry.round) for n, entry in entries if n not in replaced]

    def backwards(self, start: int | None = None) -> Iterator[tuple[Told, ...]]:
        number: int | None = self._head.number if start is None else start
        while number is not None:
            entry = self._entry(number)
            with reading(self.path):
                told = unpacked(tuple[Told, ...], self._records[entry.told])
            yield told
            number = entry.parent

    def verify(self) -> None:
        """Reads all of it. Raises FileError."""
        for number in range(len(self)):
            self._load(number)
        with reading(self.path):
            if any(picture_key(self.pictures[key]) != key for key in self.pictures):
                raise ValueError("a picture has changed")

    def copy_to(self, path: Path) -> None:
        """Raises FileError. The file appears whole or not at all."""
        self._records.copy_to(path, overwrite=True)

    def move_to(self, path: Path) -> None:
        """The game goes on in a new file. Raises FileError, and then nothing has changed."""
        self._records.move_to(path)
        self.path, self.trouble = path.absolute(), None

    def salvaged(self) -> "Save":
        """The game as it stands with no earlier steps, for when those cannot be read. An open question is dropped."""
        pictures = dict[str, bytes]()
        for key in self.pictures:
            with suppress(FileError, ValueError):
                if picture_key(data := self.pictures[key]) == key:
                    pictures[key] = data
        state = self._head.state
        with suppress(FileError):
            state = self[self._head.pending.base].state if self._head.pending else state
        return Save.new(self.rules, Step(number=0, parent=None, title=state.name, state=state), pictures)

    def wait_for(self, path: Path, trouble: FileError) -> None:
        """Stays in memory, and creates the file once that is possible."""
        self.path, self.trouble = path.absolute(), f"{path.name} {trouble.problems[0]}"

    def resume(self) -> None:
        """Writes what the file lacks, or all of it if the file has gone. Every step does so too."""
        if self.path is None or self._records.closed:
            return
        try:
            if not _is_taken(self.path):
                self._records.move_to(self.path)
            elif self._records.behind or self.trouble:
                self._records.append_to(self.path)
            self.trouble = None
        except FileError as error:
            self.wait_for(self.path, error)

    def _commit(self, head: Step, mark: _Bookmark) -> None:
        mark = replace(mark, head=head.number)
        self._records.commit(packed(_Bookmark, mark))
        self._head, self._mark = head, mark
        self.resume()

    def _towards(self, descendant: int, ancestor: int) -> int | None:
        """The ancestor's child on the way down to the descendant."""
        self._entry(ancestor)
        while descendant > ancestor:
            if self._parents[descendant] == ancestor:
                return descendant
            descendant = self._parents[descendant]
        return None

    def _entry(self, number: int) -> _Entry:
        """Traces the entries back to it, if they have not been."""
        with self._records.lock, reading(self.path):
            if not 0 <= number < len(self):
                raise ValueError("steps are missing")
            for later in range(max(self._traced, number), number - 1, -1):
                entry = unpacked(_Entry, self._records[self._addresses[later]])
                follows = entry.parent is None or 0 <= entry.parent < later
                if not (follows and 0 <= entry.earlier < self._addresses[later]):
                    raise ValueError("its steps are out of order")
                if later == self._traced > 0:
                    self._addresses[later - 1], self._parents[later] = entry.earlier, entry.parent or 0
                    self._traced -= 1
            return entry

    def _load(self, number: int) -> Step:
        entry = self._entry(number)
        with reading(self.path):
            return Step(
                number=number,
                parent=entry.parent,
                title=entry.title,
                state=self._parts.load(entry.state),
                told=unpacked(tuple[Told, ...], self._records[entry.told]),
                pending=unpacked(Pending, self._records[entry.pending]) if entry.pending else None,
                replaces=entry.replaces,
            )


def _is_taken(path: Path) -> bool:
    try:
        return path.is_file() and path.stat().st_size > 0
    except OSError:
        return False  # Writing it will name the cause.


class _Pictures(Mapping[str, bytes]):
    """A save's pictures by their keys, each read from the file only when it is asked for."""

    def __init__(self, save: Save, records: Records, table: int) -> None:
        self._save, self._records, self._table = save, records, table
        self._stored = unpacked(dict[str, int], records[table])
        self.offered: dict[str, bytes] = {}
        """Each is stored with the first step that uses it."""

    def store_worn(self, state: GameState) -> int:
        """The address of the table of all that are stored."""
        scenes = (state, *state.elsewhere) if self.offered else ()
        worn = {scene.board.background for scene in scenes}
        worn |= {each.picture for scene in scenes for some in (scene.creatures, scene.board.notes) for each in some}
        worn |= {str(entry.get("picture")) for scene in scenes for entry in scene.shelves.get("creature", ())}
        taken = [key for key in [*self.offered] if key in worn]
        if new := {key: self._records.add(self.offered[key]) for key in taken if key not in self._stored}:
            stored = self._stored | new
            self._table, self._stored = self._records.add(packed(dict[str, int], stored)), stored
        for key in taken:
            del self.offered[key]
        return self._table

    def __getitem__(self, key: str) -> bytes:
        if (data := self.offered.get(key)) is not None:
            return data
        address = self._stored[key]
        with reading(self._save.path):
            return self._records[address]

    def __contains__(self, key: object) -> bool:
        return key in self.offered or key in self._stored

    def __iter__(self) -> Iterator[str]:
        return iter({*self.offered, *self._stored})

    def __len__(self) -> int:
        return sum(1 for _ in self)
