"""Opens a game from whatever it is given: a save, a map, another tool's map, or the name of a bundled map."""

import secrets
from collections.abc import Callable
from contextlib import ExitStack, suppress
from os.path import realpath
from pathlib import Path
from typing import Self

from pydantic import JsonValue

from vtt.board.values import folded
from vtt.engine import campaign
from vtt.engine.game import Game, first_step
from vtt.engine.gm import read_subject
from vtt.engine.library import Library
from vtt.engine.referee import Referee
from vtt.engine.refusal import Refusal, suggestion
from vtt.engine.report import report
from vtt.engine.ruleset import AnyRuleset
from vtt.engine.schema import Invalid
from vtt.engine.state import AnyState
from vtt.engine.words import Words
from vtt.files.beside import inside
from vtt.files.draft import Draft, opening_state
from vtt.files.errors import FileError, cause_of
from vtt.files.folders import BUNDLED_MAPS, SAVE_SUFFIX
from vtt.files.keeping import keep
from vtt.files.libraries import Stock, stock_for
from vtt.files.maps import read_draft
from vtt.files.pictures import suffix_of
from vtt.files.reading import MOST_TEXT, as_text, read_bytes, toml_files
from vtt.files.records import is_save
from vtt.files.save import Save
from vtt.rulesets import ruleset

Progress = Callable[[str, float], None]
MAIN_RULESET = "skirmish"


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


def _onward(name: str, folders: list[Path]) -> Path:
    """The map that a `next` names. Its author chose it and not the GM, so it must be in their folder, or bundled."""
    key = folded(name).removesuffix(".toml")
    for folder in (*folders, BUNDLED_MAPS):
        with suppress(OSError, ValueError):
            for spelling in (name, f"{name}.toml", _maps_in(folder).get(key, Path()).name):
                if (path := inside(folder, spelling)).is_file():
                    return path
    raise FileError(name, "there is no such map in this map's folder, and no bundled map has that name")


def is_game(path: Path) -> bool:
    """A save, or what is left of one."""
    return is_save(path) or path.suffix == SAVE_SUFFIX


def is_foreign(path: Path) -> bool:
    """Other tools' maps are JSON or pictures, and no TOML file begins as those do."""
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            head = file.read(4096)
    except OSError:
        return False
    return bool(suffix_of(head)) or head.removeprefix(b"\xef\xbb\xbf").lstrip().startswith(b"{")


def any_draft(
    path: Path, rules: AnyRuleset | None = None, progress: Progress = lambda what, share: None
) -> tuple[Draft, tuple[str, ...]]:
    """A map of ours or another tool's, and what was left out of it. `rules` is for the other tool's."""
    if not is_foreign(path):
        return read_draft(path), ()
    from vtt.files.importers import import_map

    found = import_map(path, progress)
    rules = rules or ruleset(MAIN_RULESET)
    return Draft(name=found.name, rules=rules, board=found.board, pictures=found.pictures), found.left_out


class SavedGame(Game):
    """A game with its save, and the GM's orders that need files."""

    def __init__(self, save: Save, stock: Stock) -> None:
        super().__init__(save.rules, stock.library, save)
        self.save = save
        self.errands = {"travel": self._travel, "keep": self._keep}
        save.pictures.offered.update(stock.pictures)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        try:
            self.close()
        except FileError as unsaved:
            if error is None:
                raise
            error.add_note(str(unsaved))

    def close(self) -> None:
        """Raises FileError if some steps could not be written. The game then stays open, so that they still can be."""
        self.save.resume()
        if self.save.trouble:
            raise FileError("The latest steps are not saved", self.save.trouble)
        self.save.close()

    def report(self) -> dict[str, JsonValue]:
        """The GM's view, as `vtt run --json` gives it."""
        return report(self)

    def scene(self, name: str) -> AnyState:
        """A map that the party has left, as it was left, or else a fresh one. Raises Refusal."""
        visited = {folded(scene.name): scene for scene in self.state.elsewhere}
        visited |= {folded(_stem(scene.source)): scene for scene in self.state.elsewhere}
        if scene := visited.get(folded(name)):
            return scene
        # On another machine, the maps of an adventure can only be beside its save.
        near = [Path(file).parent for file in (self.state.source, self.save.path) if file]
        try:
            path = _onward(name, near) if folded(name) == folded(self.state.next or "") else located(name, *near)
            fresh, pictures = _opening(any_draft(path, self.rules)[0], self.base_library, 0, path, self.rules)
        except FileError as error:
            raise Refusal(str(error)) from None
        for scene in (self.state, *self.state.elsewhere):
            if (scene.name, _stem(scene.source)) == (fresh.name, _stem(fresh.source)):
                if scene is self.state:
                    raise Refusal(f"The party is already in {scene.name}.")
                return scene
        self.save.pictures.offered.update(pictures)
        return fresh

    def _travel(self, words: Words) -> None:
        words.maybe("to")
        name = words.text("a map") if words.ahead.startswith(('"', "“")) else words.until("at", "without")
        at = words.square() if words.maybe("at") else None
        rested = not words.maybe("without rest")
        words.done()
        scene = self.scene(name or words.rest("a map"))
        self.amend(f"GM: travel to {scene.name}", lambda referee: campaign.travel(referee, scene, at, rested=rested))

    def _keep(self, words: Words) -> None:
        creature = read_subject(Referee(self.rules, self.library, self.state), words)
        words.done()
        try:
            keep(self.rules, self.rules.travelled(creature, rested=True), self.save.pictures)
            stock = stock_for(self.rules)
        except FileError as error:
            raise Refusal(str(error)) from None
        self.base_library = stock.library
        self.save.pictures.offered.update(stock.pictures)


def _stem(source: str) -> str:
    """A save may have been made on another system, with the other slash."""
    return Path(source.replace("\\", "/")).stem


def _opening(
    draft: Draft, library: Library, seed: int, path: Path | None, rules: AnyRuleset
) -> tuple[AnyState, dict[str, bytes]]:
    if draft.rules is not rules:
        raise FileError(path or draft.name, f"rules: this game is {rules.name}, and that map is {draft.rules.name}")
    try:
        return opening_state(draft, library, seed, as_text(realpath(path)) if path else "")
    except Invalid as error:
        raise FileError(path or draft.name, *error.problems) from None


def new_game(draft: Draft, seed: int | None = None, source: Path | None = None) -> SavedGame:
    """In memory, until `game.save.move_to` gives it a file. Raises FileError."""
    stock = stock_for(draft.rules)
    seed = secrets.randbits(48) if seed is None else seed
    state, pictures = _opening(draft, stock.library, seed, source, draft.rules)
    return SavedGame(Save.new(draft.rules, first_step(draft.rules, stock.library, state), pictures), stock)


def rescued(path: Path) -> SavedGame | None:
    """In memory: a damaged save's game as far as it is whole, if any of it is."""
    try:
        save = Save.open(path, damaged=True)
        return SavedGame(save, stock_for(save.rules))
    except FileError:
        return None


def _is_same(path: Path | None, other: Path) -> bool:
    try:
        return path is not None and path.samefile(other)
    except (OSError, ValueError):
        return False


def open_game(source: str | Path, *, seed: int | None = None, save: str | Path | None = None) -> SavedGame:
    """Opens a save, which the game goes on in, or starts a game on a map. Raises FileError.

    With `save`, the game goes on in that new file. A save keeps its own seed.
    """
    path = located(source)
    with ExitStack() as on_failure:
        if is_save(path):
            stored = Save.open(path)
            on_failure.callback(stored.close)
            game = SavedGame(stored, stock_for(stored.rules))
        elif path.suffix == SAVE_SUFFIX:
            read_bytes(path, MOST_TEXT)  # If it cannot be read at all, that is the cause to name.
            raise FileError(path, "is damaged or not a vtt save, and was left as it is")
        else:
            game = on_failure.enter_context(new_game(any_draft(path)[0], seed, path))
        if save is not None and not _is_same(game.save.path, Path(save)):
            game.save.move_to(Path(save))
        on_failure.pop_all()
    return game
