"""The files that a map is made from, which no output may replace."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from pydantic import JsonValue

from vtt.files.errors import FileError
from vtt.files.folders import user_folder
from vtt.files.maps.linked_files import beside, is_same_file
from vtt.files.reading import read_toml, toml_files


def require_not_input(output: Path, sources: Iterable[Path]) -> None:
    """Raises FileError if the output is a source, one of the GM's libraries, or a file that one of those names."""
    if not os.path.isfile(output):  # noqa: PTH113 (Path.is_file raises on an impossible name.)
        return
    waiting, read = [*sources, *toml_files(user_folder() / "library")], set[Path]()
    while waiting:
        path = waiting.pop()
        if is_same_file(path, output):
            raise FileError(output, "is a file that this map is made from, and is not overwritten; choose another name")
        if path not in read:
            read.add(path)
            waiting += _files_named_by(path)


def _files_named_by(owner: Path) -> Iterator[Path]:
    with suppress(FileError):  # Then it is a picture, a save or another tool's map, and names nothing.
        for name in _file_names(read_toml(owner)):
            with suppress(ValueError):
                yield beside(owner, name)


def _file_names(value: JsonValue, key: str = "") -> Iterator[str]:
    if isinstance(value, dict):
        for inner_key, inner in value.items():
            yield from _file_names(inner, inner_key)
    elif isinstance(value, list):
        for inner in value:
            yield from _file_names(inner, key)
    elif isinstance(value, str) and key in ("picture", "image", "libraries"):
        yield value
