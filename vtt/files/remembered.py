"""Results that are slow to make from files, kept until one of those files changes."""

import json
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from hashlib import blake2b
from pathlib import Path
from zlib import crc32

from vtt.files.folders import user_folder

Stamps = Mapping[str, str]
"""What each of some files was like when it was read, by its path."""
_NOTED = ContextVar[dict[str, str] | None]("noted", default=None)


def _stamp_of(path: str) -> str:
    try:
        found = os.stat(path)  # noqa: PTH116 (A Path for each of hundreds of files would double the cost.)
    except (OSError, ValueError):
        return ""
    return f"{found.st_ino} {found.st_size} {found.st_mtime_ns} {found.st_ctime_ns}"


def depend_on(*paths: Path | str) -> None:
    """Whatever is being made depends on these files, or on which files these folders have. Call it before reading."""
    if (noted := _NOTED.get()) is not None:
        for path in map(os.path.abspath, paths):
            noted.setdefault(path, _stamp_of(path))


@contextmanager
def noting() -> Iterator[Stamps]:
    """Collects the stamps of all that this thread reads meanwhile."""
    outer, stamps = _NOTED.get(), dict[str, str]()
    token = _NOTED.set(stamps)
    try:
        yield stamps
    finally:
        _NOTED.reset(token)
        if outer is not None:
            outer.update(stamps | outer)


def unchanged(stamps: Stamps) -> bool:
    depend_on(*stamps)
    return all(_stamp_of(path) == stamp for path, stamp in stamps.items())


def remembered(kind: str, path: Path, make: Callable[[], bytes]) -> bytes:
    """What `make` gives for a file, from the user's `cache` folder if all that it read is as it was.

    An entry that is damaged, or that cannot be written, only costs the time of making it again.
    """
    entry = user_folder() / f"cache/{kind}-{blake2b(os.fsencode(path), digest_size=12).hexdigest()}"
    with suppress(OSError, ValueError):
        checksum, head, data = entry.read_bytes().split(b"\n", 2)
        if int(checksum) == crc32(head + data) and unchanged(json.loads(head)):
            return data
    with noting() as stamps:
        depend_on(path, __file__)  # Another version of vtt may make something else of it.
        data = make()
    head = json.dumps(stamps).encode()
    with suppress(OSError):
        entry.parent.mkdir(parents=True, exist_ok=True)
        entry.write_bytes(b"%d\n%b\n%b" % (crc32(head + data), head, data))
    return data
