"""The maps and games that there are to choose from."""

import json
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from os.path import isfile
from pathlib import Path

from vtt.files.errors import FileError
from vtt.files.folders import BUNDLED_MAPS, SAVE_SUFFIX, saves_folder, user_folder
from vtt.files.opening import MAIN_RULESET
from vtt.files.reading import as_text, read_toml, toml_files
from vtt.files.remembered import remembered
from vtt.files.save.records import is_save
from vtt.files.save.steps import Save

FIRST_MAP = BUNDLED_MAPS / "adventure-1.toml"
"""The one that teaches the controls."""


@dataclass(frozen=True)
class Listing:
    path: Path
    name: str
    rules: str


def catalogue(recent: Iterable[Path] = ()) -> list[Listing]:
    """The recent maps that are still there, the GM's others, and the bundled ones with the main ruleset's first."""
    bundled = sorted(maps_in(BUNDLED_MAPS), key=lambda listing: listing.rules != MAIN_RULESET)
    own = dict.fromkeys((*filter(isfile, recent), *toml_files((user_folder() / "maps").resolve())))
    return [*_listings(own), *bundled]


def maps_in(folder: Path) -> list[Listing]:
    return [*_listings(toml_files(folder))]


def _listings(paths: Iterable[Path]) -> Iterator[Listing]:
    for path in paths:
        try:
            heading = json.loads(remembered("heading", path, partial(_heading, path)))
        except FileError:
            yield Listing(path, as_text(path.stem), "")  # Choosing it says what is wrong.
        else:
            if heading:
                yield Listing(path, *heading)


def _heading(path: Path) -> bytes:
    """A map's name and ruleset, as JSON. Another kind of file has none."""
    table = read_toml(path)
    heading = str(table.get("name", as_text(path.stem))), str(table.get("rules", "")).strip().lower()
    return json.dumps(heading if "grid" in table else None).encode()


def saved_games(recent: Iterable[Path]) -> list[Path]:
    """The recent ones that are still there, wherever they lie, and then the rest of the folder's, the latest first."""
    kept = sorted(saves_folder().resolve().glob(f"*{SAVE_SUFFIX}"), key=lambda path: -path.lstat().st_mtime)
    return [*dict.fromkeys((*filter(isfile, recent), *kept))]


@dataclass(frozen=True)
class Reached:
    map: str
    round: int


def reached_in(path: Path) -> Reached | None:
    """Where a saved game stands, or None if it cannot be read. It reads the whole file, if that has changed."""

    def read() -> bytes:
        with closing(Save.open(path)) as save:
            return json.dumps((save.head.state.name, save.head.state.round)).encode()

    try:
        return Reached(*json.loads(remembered("reached", path, read))) if is_save(path) else None
    except FileError:
        return None


def openable() -> tuple[str, ...]:
    """The suffixes of maps: ours, and other tools'."""
    from vtt.files.importers import SUFFIXES  # The importers are slow to load, and a game seldom needs them.

    return (".toml", *SUFFIXES)
