"""Pictures that a map names, and that are not beside it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from vtt.files.maps.draft import Draft, Problem, with_pictures_renamed
from vtt.files.pictures import key_of, read_picture


@dataclass(frozen=True, kw_only=True)
class MissingPicture(Problem):
    name: str


def missing_pictures(draft: Draft) -> Iterator[Problem]:
    """The editor never rewrites a library, so a picture that one of those lacks must be put back by hand."""

    def lacking(names: Iterable[object]) -> Iterable[str]:
        return dict.fromkeys(name for name in names if isinstance(name, str) and name not in draft.pictures)

    for name in lacking(draft.picture_names):
        yield MissingPicture(f"The picture “{name[:60]}” is missing or cannot be read. Click to find it.", name=name)
    for library, shelves in zip(draft.libraries, draft.borrowed, strict=False):
        for name in lacking(entry.get("picture") for entries in shelves.values() for entry in entries):
            yield Problem(f"The picture “{name[:60]}” is missing or cannot be read. Put it beside {library}.")


def with_found_picture(draft: Draft, name: str, path: Path) -> Draft:
    """The map with that file's picture wherever it had the name. Raises FileError."""
    data = read_picture(path)
    key = key_of(data)
    board = with_pictures_renamed(draft.board, {name: key})
    creatures = tuple({**each, "picture": key} if each.get("picture") == name else each for each in draft.creatures)
    return replace(draft, board=board, creatures=creatures, pictures={**draft.pictures, key: data})
