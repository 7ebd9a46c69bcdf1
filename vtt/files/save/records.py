"""The file that holds a save: a header, and then records that are only ever added to.

A commit writes its records past the end, and only when they are on the disk moves the end that the header names.
Whenever it is cut short, the one file is therefore whole. A database rewrites its pages in place, and in those
moments is whole only together with its journal.

A commit ends with a seal: a record like the header, for all that lies before it. Seals show how far a damaged
file is whole.
"""

import io
import os
import re
import struct
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from threading import RLock
from typing import IO, NamedTuple, Self

from vtt.files.errors import FileError, cause_of
from vtt.files.writing import locked, replacing

FORMAT = 1
_MAGIC = b"\x89vtt\r\n\x1a\n"
_HEADER = struct.Struct(">8sIQI")
_LENGTH = struct.Struct(">I")
_BLOCK = 2**18
_OVERTAKEN = "cannot be written: another program has played on in it or changed it, so save this game elsewhere"
PATIENCE = 0.2
"""The seconds to wait for another program's lock."""


class Newer(Exception):
    """A sound record has a key or a value that this version does not know. Its text is the key."""


class _Extent(NamedTuple):
    """The records up to a point. Two files with the same extent hold the same game."""

    end: int = _HEADER.size
    checksum: int = 0

    def plus(self, data: bytes) -> "_Extent":
        return _Extent(self.end + len(data), zlib.crc32(data, self.checksum))

    def header(self) -> bytes:
        return _HEADER.pack(_MAGIC, FORMAT, *self)


def is_save(path: Path) -> bool:
    try:
        if not path.is_file():
            return False  # What is read from a pipe would be gone for the reader that comes next.
        with path.open("rb") as file:
            return file.read(len(_MAGIC)) == _MAGIC
    except (OSError, ValueError):
        return False


class _Home(NamedTuple):
    """Where the records are. It is replaced as a whole, so that an interruption cannot leave it half changed."""

    path: Path | None
    file: IO[bytes]
    """Kept open, it can still be read if its name is deleted."""
    stored: _Extent
    headers: set[bytes]
    """What the file may begin with if no other program has written to it: a failed write may have got through."""
    waiting: bytearray
    """All that follows what is stored."""


class Records:
    """Each is followed by its length, and its address is where that ends. Those not yet in a file wait in memory."""

    def __init__(self, home: _Home | None = None) -> None:
        self._home = home or _Home(None, io.BytesIO(), _Extent(), set(), bytearray())
        self._committed = self._added = self._home.stored
        self.lock = RLock()
        """Held for each read, since a window reads its log while another thread adds a step."""

    @classmethod
    def open(cls, path: Path) -> Self:
        """Call it inside `reading`."""
        with ExitStack() as on_failure:
            file = on_failure.enter_context(path.open("rb", buffering=0))
            if len(header := file.read(_HEADER.size)) < _HEADER.size:
                raise ValueError("its end is missing")
            _, version, *extent = _HEADER.unpack(header)
            if version > FORMAT:
                raise FileError(path, f"is from a newer version of vtt (format {version}; this one reads {FORMAT})")
            records = cls(_Home(path, file, _Extent(*extent), {header}, bytearray()))
            for _ in records._checked_blocks():
                pass
            on_failure.pop_all()
        return records

    @classmethod
    def undamaged(cls, path: Path) -> Self:
        """In memory: the commits up to the first that is damaged or cut off. Call it inside `reading`."""
        data, records, found = path.read_bytes(), cls(), _Extent()
        for mark in re.finditer(re.escape(_MAGIC), data):
            if mark.start() > found.end:
                found = found.plus(data[found.end : mark.start()])
                if data.startswith(seal := _framed(found.header()), found.end):
                    records._committed = records._added = found.plus(seal)
        records._home.waiting[:] = data[_HEADER.size : records._committed.end]
        return records

    def close(self) -> None:
        self._home.file.close()

    @property
    def closed(self) -> bool:
        return self._home.file.closed

    @property
    def behind(self) -> bool:
        """Whether a commit is not in the file."""
        return self._committed != self._home.stored

    @property
    def last(self) -> int:
        """The address of the record that the last commit was given."""
        return self._committed.end - _HEADER.size - _LENGTH.size

    def __getitem__(self, address: int) -> bytes:
        """Call it inside `reading`."""
        (length,) = _LENGTH.unpack(self._before(address, _LENGTH.size))
        return self._before(address - _LENGTH.size, length)

    def add(self, record: bytes) -> int:
        """Its address. It goes to the file with the next commit."""
        self._require_open()
        data = _framed(record)
        self._home.waiting[self._added.end - self._home.stored.end :] = data  # Over what an interrupted add left.
        self._added = self._added.plus(data)
        return self._added.end

    def commit(self, record: bytes) -> None:
        self.add(record)
        self.add(self._added.header())
        self._committed = self._added

    def append_to(self, path: Path) -> None:
        """Brings the file that holds the earlier commits up to date. Raises FileError."""
        home = self._home
        try:
            with locked(path, "r+b", PATIENCE) as file:
                if file.read(_HEADER.size) not in home.headers or file.seek(0, os.SEEK_END) < home.stored.end:
                    raise FileError(path, _OVERTAKEN)
                _write_durably(file, home.stored.end, self._unwritten())
                home.headers.add(self._committed.header())
                _write_durably(file, 0, self._committed.header())
                self._settle_in(path)
        except OSError as error:
            raise FileError(path, f"cannot be written: {cause_of(error)}") from None

    def copy_to(self, path: Path, *, overwrite: bool) -> None:
        """Raises FileError. The file appears whole or not at all."""
        with replacing(path, overwrite=overwrite) as draft, draft.open("wb") as file:
            file.write(self._committed.header())
            file.writelines(self._checked_blocks())
            file.write(self._unwritten())

    def move_to(self, path: Path) -> None:
        """Raises FileError, and then they are where they were."""
        self._home.headers.add(self._committed.header())
        self.copy_to(path, overwrite=False)
        with reading(path):
            self._settle_in(path)

    def _settle_in(self, path: Path) -> None:
        """It has all that is committed."""
        old, stored = self._home, self._committed
        waiting = old.waiting[stored.end - old.stored.end :]
        with self.lock:
            self._home = _Home(path, path.open("rb", buffering=0), stored, {stored.header()}, waiting)
            old.file.close()

    def _require_open(self) -> None:
        if self.closed:
            raise FileError(self._home.path or "the game", "has been closed")

    def _unwritten(self) -> bytes:
        return bytes(self._home.waiting[: self._committed.end - self._home.stored.end])

    def _before(self, end: int, length: int) -> bytes:
        with self.lock:
            self._require_open()
            start, home = end - length, self._home
            if start < _HEADER.size or end > self._added.end:
                raise ValueError("a record is missing")
            if start >= home.stored.end:
                return bytes(home.waiting[start - home.stored.end : end - home.stored.end])
            home.file.seek(start)
            if len(data := home.file.read(length)) < length:
                raise ValueError("its end is missing")
            return data

    def _checked_blocks(self) -> Iterator[bytes]:
        found, stored = _Extent(), self._home.stored
        with reading(self._home.path):
            while (length := min(_BLOCK, stored.end - found.end)) > 0:
                yield (block := self._before(found.end + length, length))
                found = found.plus(block)
            if found != stored:
                raise ValueError("its checksum is wrong")


def _framed(record: bytes) -> bytes:
    return record + _LENGTH.pack(len(record))


def _write_durably(file: IO[bytes], start: int, data: bytes) -> None:
    file.seek(start)
    # A buffer of its own, so that what a full disk refuses is not tried again after the lock has been let go.
    with open(file.fileno(), "wb", closefd=False) as buffered:
        buffered.write(data)
    os.fsync(file.fileno())
    if sys.platform == "darwin":
        import fcntl

        # There, fsync leaves the drive free to write the header before its records. Network drives refuse this.
        with suppress(OSError):
            fcntl.fcntl(file, fcntl.F_FULLFSYNC)


@contextmanager
def reading(path: Path | None) -> Iterator[None]:
    """Turns whatever a spoilt file makes go wrong into a FileError."""
    source = path or "the game"
    try:
        yield
    except OSError as error:
        raise FileError(source, f"cannot be read: {cause_of(error)}") from None
    except Newer as key:
        cause = f"is from a newer version of vtt or of its ruleset; this one cannot read its “{str(key)[:60]}”"
        raise FileError(source, cause) from None
    except (zlib.error, struct.error, ValueError, TypeError, LookupError, RecursionError) as error:
        cause = str(error).partition("\n")[0][:100] or type(error).__name__
        raise FileError(source, f"is damaged or cut off, and was left as it is ({cause})") from None
