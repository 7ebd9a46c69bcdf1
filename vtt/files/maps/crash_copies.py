"""Copies of maps with unsaved changes, which outlive a crash. Each editor keeps its own in a folder that it locks."""

import secrets
import shutil
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from pydantic import BaseModel

from vtt.files.errors import FileError, cause_of
from vtt.files.folders import user_folder
from vtt.files.maps.draft import Draft
from vtt.files.maps.map_reader import read_draft
from vtt.files.maps.map_writer import write_draft
from vtt.files.writing import locked, write_atomically

_MAP, _LABEL, _LOCK = "unsaved map.toml", "label.json", "lock"


class _Label(BaseModel):
    name: str
    origin: str | None
    fingerprint: str | None = None


@dataclass(frozen=True)
class Unsaved:
    name: str
    origin: Path | None
    """The file that was being edited, if the map had one."""
    when: datetime
    folder: Path
    fingerprint: str | None
    """Of the origin, as the editor last read or wrote it."""

    def read(self) -> Draft:
        """Raises FileError."""
        return read_draft(self.folder / _MAP, needs_pictures=False)

    def discard(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)


def unsaved_work() -> list[Unsaved]:
    """What editors that are no longer running left behind, the newest first."""
    found = []
    for path in (user_folder() / "recovery").glob(f"*/{_MAP}"):
        with suppress(OSError, ValueError), locked(path.with_name(_LOCK), "ab"):
            label = _Label.model_validate_json(path.with_name(_LABEL).read_bytes())
            origin, when = Path(label.origin) if label.origin else None, datetime.fromtimestamp(path.stat().st_mtime)
            found.append(Unsaved(label.name, origin, when, path.parent, label.fingerprint))
    return sorted(found, key=lambda unsaved: unsaved.when, reverse=True)


class CrashCopy:
    """One editor's copy."""

    def __init__(self, resumed: Unsaved | None = None) -> None:
        self._folder = resumed.folder if resumed else user_folder() / "recovery" / secrets.token_hex(6)
        self._lock: ExitStack | None = None

    def keep(self, draft: Draft, origin: Path | None, fingerprint: str | None = None) -> None:
        """Raises FileError."""
        label = _Label(name=draft.name, origin=str(origin.resolve()) if origin else None, fingerprint=fingerprint)
        write_atomically(self._folder / _LABEL, label.model_dump_json().encode())
        if not self._lock:
            lock = ExitStack()
            try:
                lock.enter_context(locked(self._folder / _LOCK, "ab"))
            except OSError as error:
                raise FileError(self._folder, f"cannot be written: {cause_of(error)}") from None
            self._lock = lock
        write_draft(draft, self._folder / _MAP, fresh=True)

    def release(self) -> None:
        """The copy stays, to be offered back."""
        if self._lock:
            self._lock.close()
        self._lock = None

    def discard(self) -> None:
        self.release()
        shutil.rmtree(self._folder, ignore_errors=True)
