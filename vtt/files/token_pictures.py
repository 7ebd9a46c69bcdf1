"""The GM's own folder of token pictures, which are matched to creatures by name."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from vtt.engine.model.view import BY_NAME
from vtt.files.errors import FileError
from vtt.files.folders import file_stem, user_folder
from vtt.files.pictures import SUFFIXES, read_picture

_LONGEST = 512


def tokens_folder() -> Path:
    return user_folder() / "tokens"


class WithOwnTokens(Mapping[str, bytes]):
    """A game's or a map's pictures, and under `BY_NAME` and a creature's name, that creature's from the folder.

    The folder is listed once. Its pictures never enter a save, so a change shows in every game at its next opening.
    """

    def __init__(self, pictures: Mapping[str, bytes]) -> None:
        self._pictures = pictures
        self._read: dict[Path, bytes | None] = {}

    @cached_property
    def _files(self) -> dict[str, Path]:
        every = sorted(tokens_folder().rglob("*"), reverse=True)
        return {file_stem(p.stem): p for p in every if p.suffix.lower() in SUFFIXES and not p.name.startswith(".")}

    def __getitem__(self, key: str) -> bytes:
        if not key.startswith(BY_NAME):
            return self._pictures[key]
        path = self._files[file_stem(key.removeprefix(BY_NAME))]
        if path not in self._read:
            self._read[path] = None
            with suppress(FileError):
                self._read[path] = read_picture(path, _LONGEST)
        if (data := self._read[path]) is None:
            raise KeyError(key)
        return data

    def __contains__(self, key: object) -> bool:
        return key in self._pictures

    def __iter__(self) -> Iterator[str]:
        return iter(self._pictures)

    def __len__(self) -> int:
        return len(self._pictures)
