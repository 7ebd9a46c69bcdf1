"""Writes a file whole or not at all, or while no other program does."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Literal

import portalocker
from tenacity import retry, retry_if_exception_type, stop_after_attempt, wait_exponential

from vtt.files.errors import FileError, cause_of


@contextmanager
def replacing(path: Path, *, overwrite: bool = True) -> Iterator[Path]:
    """Gives a new file to fill, which then takes the path's place. Raises FileError, and then nothing has changed."""
    try:
        target = Path(os.path.realpath(path))
        if target.exists() and not target.is_file():
            raise FileError(path, "cannot be written: it is a folder or a device")
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".vtt-{secrets.token_hex(6)}.tmp")
        try:
            yield draft
            with draft.open("rb+") as file:
                os.fsync(file.fileno())
            if os.name != "nt":  # There, a read-only file can be neither replaced nor deleted, so the draft would stay.
                with suppress(OSError):
                    shutil.copymode(target, draft)
            if not overwrite:
                _claim(target, path)
            _move(draft, target)
            if os.name != "nt":  # The new name must outlast a power cut too. Some drives cannot be asked to.
                with suppress(OSError):
                    _sync_folder(target.parent)
        finally:
            draft.unlink(missing_ok=True)
    except (OSError, ValueError) as error:
        raise FileError(path, f"cannot be written: {cause_of(error)}") from None


@retry(
    retry=retry_if_exception_type(PermissionError),
    wait=wait_exponential(0.01),
    stop=stop_after_attempt(8),
    reraise=True,
)
def _move(draft: Path, target: Path) -> None:
    """On Windows a virus scanner or an indexer may hold either file for a moment."""
    draft.replace(target)


def _claim(target: Path, path: Path) -> None:
    """Of two programs that want one name, only one can create it. An empty file is nobody's."""
    try:
        target.touch(exist_ok=False)
    except FileExistsError:
        if target.stat().st_size:
            raise FileError(path, "already exists, and is not overwritten; open it, or choose another name") from None


def _sync_folder(folder: Path) -> None:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


@contextmanager
def locked(path: Path, mode: Literal["r+b", "ab"], patience: float = 0) -> Iterator[IO[bytes]]:
    """The open file, unbuffered. The lock ends with the process that holds it, if not before. Raises OSError."""
    try:
        with portalocker.Lock(path, mode, timeout=patience, check_interval=0.02, buffering=0) as file:
            yield file
    except portalocker.AlreadyLocked:
        raise OSError("it is locked by another program") from None
    except portalocker.LockException as error:
        raise OSError(f"it cannot be locked: {error}") from None


def write_atomically(path: Path, data: bytes) -> None:
    """Raises FileError, and then the old file is as it was."""
    with replacing(path) as draft:
        draft.write_bytes(data)
