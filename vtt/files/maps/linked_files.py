"""The files that a map or library names, which must lie in its own folder or below."""

import os
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path, PureWindowsPath

from vtt.files.errors import FileError
from vtt.files.pictures import MAX_BYTES, prepared
from vtt.files.reading import read_bytes

MOST_PICTURE_BYTES = 512 * 2**20
"""Of all the pictures that one file names."""


def inside(folder: Path, name: str) -> Path:
    """Where a name leads, through any links. Raises ValueError unless that is in the folder or below."""
    windows, folder = PureWindowsPath(name), Path(os.path.realpath(folder))
    path = None if windows.anchor or "\0" in name else Path(os.path.realpath(folder.joinpath(*windows.parts)))
    if path is None or not path.is_relative_to(folder):
        raise ValueError(f"“{name[:200]}” is outside this file's folder")
    return path


def is_same_file(path: Path | None, other: Path) -> bool:
    try:
        return path is not None and path.samefile(other)
    except (OSError, ValueError):
        return False


def beside(owner: Path, name: str) -> Path:
    """A file that a map or library names. Raises ValueError unless it lies in the owner's folder or below."""
    path = inside(Path(os.path.realpath(owner)).parent, name)
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises on an impossible name.)
        raise ValueError(f"there is no file “{name[:200]}” beside this one")
    return path


def picture_beside(owner: Path, name: str) -> bytes:
    """Raises ValueError."""
    try:
        return prepared(read_bytes(beside(owner, name), MAX_BYTES))
    except (FileError, OSError) as error:
        raise ValueError(str(error)) from None


def pictures_beside(owner: Path, names: Iterable[object], problems: list[str]) -> dict[str, bytes]:
    """By name. Each file is decoded once, however many ways its name is spelled."""
    spellings = defaultdict[Path, list[str]](list)
    for name in dict.fromkeys(name for name in names if isinstance(name, str)):
        try:
            spellings[beside(owner, name)].append(name)
        except ValueError as error:
            problems.append(f"picture “{name[:200]}”: {error}")
    found, total = dict[str, bytes](), 0
    for same in spellings.values():
        try:
            data = picture_beside(owner, same[0])
        except ValueError as error:
            problems.append(f"picture “{same[0][:200]}”: {error}")
            continue
        found |= dict.fromkeys(same, data)
        if (total := total + len(data) * len(same)) > MOST_PICTURE_BYTES:
            problems.append(f"its pictures come to more than the limit of {MOST_PICTURE_BYTES >> 20} MB")
            break
    return found
