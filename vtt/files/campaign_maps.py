"""Finds the map that a name means in a campaign: a file, a map that the party has left, or both."""

from contextlib import suppress
from dataclasses import dataclass, replace
from hashlib import blake2b
from os.path import isdir, isfile, realpath
from pathlib import Path

from vtt.board.checked_types import folded
from vtt.engine.model.state import GameState
from vtt.engine.orders.refusal import Refusal, listed, suggestion
from vtt.files.errors import FileError, cause_of
from vtt.files.folders import BUNDLED_MAPS
from vtt.files.maps.linked_files import inside
from vtt.files.reading import as_text, toml_files


class FolderGone(Refusal):
    """The folder of the present map has been moved, renamed or deleted."""

    def __init__(self, folder: Path) -> None:
        super().__init__(f'The folder {folder} is gone. Say where its maps are with “GM: folder "PATH"”.')
        self.folder = folder


@dataclass(frozen=True)
class Destination:
    """A map to travel to."""

    scene: GameState
    """As the party left it, or fresh if they have not been there."""
    changed: bool = False
    """Its file is not the one that the party played."""


def located(name: str | Path, *near: Path) -> Path:
    """The file itself, or else the map of that name in one of the folders or among the bundled ones."""
    path = Path(name)
    try:
        for candidate in (*(folder / path for folder in near), path):
            if candidate.exists() and not candidate.is_dir():
                return candidate
    except (OSError, ValueError) as error:
        raise FileError(path, f"cannot be read: {cause_of(error)}") from None
    maps = _maps_in(BUNDLED_MAPS, *reversed(near))
    if found := maps.get(folded(str(name)).removesuffix(".toml")):
        return found
    cause = "is a folder, not a file" if path.is_dir() else "no such file, and no bundled map has that name"
    raise FileError(path, f"{cause}.{suggestion(str(name), maps)}")


def _maps_in(*folders: Path) -> dict[str, Path]:
    return {folded(file.stem): file for folder in folders for file in toml_files(folder)}


def map_in(folder: Path, name: str) -> Path | None:
    """The map of that name in the folder or below. An author's `next` may lead nowhere else."""
    with suppress(OSError, ValueError):
        listed_as = _maps_in(folder).get(folded(name).removesuffix(".toml"), Path()).name
        for spelling in (name, f"{name}.toml", listed_as):
            if (path := inside(folder, spelling)).is_file():
                return path
    return None


def file_of(source: str) -> Path:
    """A map's `source` as a path. A save may have been made on another system, with the other slash."""
    return Path(source.replace("\\", "/"))


def source_of(path: Path) -> str:
    return as_text(realpath(path))


def digest_of(path: Path) -> str:
    """What tells one version of a map's file from another. It is empty if the file cannot be read."""
    try:
        return blake2b(path.read_bytes().replace(b"\r\n", b"\n"), digest_size=12).hexdigest() if isfile(path) else ""  # noqa: PTH113
    except OSError:
        return ""


def gone_folder(state: GameState) -> Path | None:
    """The folder of a map's file, if it is not there any more."""
    folder = file_of(state.source).parent
    return folder if state.source and not isdir(folder) else None  # noqa: PTH112


def holds_the_campaign(folder: Path, state: GameState) -> bool:
    """Whether a folder has the present map's file, or the next one's."""
    return any(map_in(folder, name) for name in (file_of(state.source).name, state.next) if name)


def moved_to(state: GameState, folder: Path) -> GameState:
    """The state with its map's file in another folder, and likewise the other maps that have moved with it."""
    old, new = file_of(state.source).parent, Path(realpath(folder))
    moves = [(old, new)]
    while old.name and old.name == new.name:  # It is a folder further up that was moved.
        old, new = old.parent, new.parent
        moves.append((old, new))

    def moved(scene: GameState) -> GameState:
        file = file_of(scene.source)
        for before, after in moves if gone_folder(scene) else ():
            if file.is_relative_to(before):
                return replace(scene, source=as_text(str(after / file.relative_to(before))))
        return scene

    return replace(moved(state), elsewhere=tuple(map(moved, state.elsewhere)))


def found_again(state: GameState, save: Path | None, hint: Path | None = None) -> GameState:
    """The state, after looking for a folder that is gone: at `hint`, beside the save, and among the bundled maps."""
    if not (gone := gone_folder(state)):
        return state
    file = file_of(state.source).name
    # Another adventure may have a map of the same name, so a file must be the very one.
    for folder in filter(None, (hint, save and save.parent, BUNDLED_MAPS)):
        if state.digest:
            is_it = digest_of(folder / file) == state.digest
        else:
            is_it = bool(map_in(folder, file)) and (folder != BUNDLED_MAPS or gone.name == folder.name)
        if is_it:
            return moved_to(state, folder)
    return state


def visited(state: GameState, path: Path) -> GameState | None:
    """The map of the campaign that came from this file. If several did, the one that the party was on last."""
    scenes = (state, *reversed(state.elsewhere))
    return next((scene for scene in scenes if scene.source == source_of(path)), None)


def map_named(state: GameState, name: str, save: Path | None) -> GameState | Path:
    """A map of the campaign, or the file of a new one. The present map's folder comes first.

    Raises Refusal and FileError.
    """
    folder = file_of(state.source).parent if state.source else save and save.parent
    is_next = folded(name) == folded(state.next or "")
    if folder and (path := map_in(folder, name)):
        return visited(state, path) or path
    key = folded(name).removesuffix(".toml")
    left = [s for s in state.elsewhere if key in (folded(s.name), folded(file_of(s.source).stem))]
    near = [scene for scene in left if file_of(scene.source).parent == folder]
    if matches := near or ([] if is_next else left):
        return _the_only(matches, name)
    means_bundled = not is_next and map_in(BUNDLED_MAPS, name)
    if (gone := gone_folder(state)) and not (Path(name).is_absolute() or means_bundled):
        raise FolderGone(gone)
    if not is_next:
        path = located(name, *filter(None, (folder, save and save.parent)))
    elif not (path := map_in(BUNDLED_MAPS, name)):
        raise FileError(name, "there is no such map in this map's folder, and no bundled map has that name")
    return visited(state, path) or path


def map_beside(state: GameState, name: str) -> GameState | Path:
    """The map that stairs name: one of the campaign, or the file of a new one. Raises Refusal."""
    folder = file_of(state.source).parent
    for scene in (state, *reversed(state.elsewhere)):
        file = file_of(scene.source)
        if file.parent == folder and folded(file.stem) == folded(name).removesuffix(".toml"):
            return scene
    if gone := gone_folder(state):
        raise FolderGone(gone)
    if not (path := map_in(folder, name) if state.source else None):
        raise Refusal(f"There is no map called “{name}” in this map's folder.")
    return visited(state, path) or path


def _the_only(scenes: list[GameState], name: str) -> GameState:
    if len(sources := dict.fromkeys(scene.source for scene in scenes)) > 1:
        raise Refusal(f"The party has left several maps called {name}. Give the file: {listed([*sources])}.")
    return scenes[-1]
