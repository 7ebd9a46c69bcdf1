"""A copy of a save from each of the last three times that the window opened it."""

from contextlib import suppress
from hashlib import blake2b
from os import fsencode
from pathlib import Path

from vtt.files.errors import FileError
from vtt.files.folders import SAVE_SUFFIX, file_stem, user_folder
from vtt.files.save.steps import Save

KEPT = 3


def _folder(save: Path) -> Path:
    digest = blake2b(fsencode(save.resolve()), digest_size=4).hexdigest()
    return user_folder() / "copies" / f"{file_stem(save.stem)}-{digest}"


def copies_of(save: Path) -> list[Path]:
    """The latest first."""
    copies = [path for path in _folder(save).glob(f"*{SAVE_SUFFIX}") if path.stem.isdecimal()]
    return sorted(copies, key=lambda path: -int(path.stem))


def is_copy(path: Path) -> bool:
    """Nobody may play on in one, since it will be deleted in its turn."""
    return path.resolve().is_relative_to((user_folder() / "copies").resolve())


def keep_copy(save: Save) -> None:
    """Lack of room is passed over: the game matters more than its copy."""
    assert save.path
    copies = copies_of(save.path)
    with suppress(FileError, OSError):
        save.copy_to(_folder(save.path) / f"{int(copies[0].stem) + 1 if copies else 1}{SAVE_SUFFIX}")
        for old in copies[KEPT - 1 :]:
            old.unlink()
