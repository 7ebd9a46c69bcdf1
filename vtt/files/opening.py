"""Opens a game from whatever it is given: a save, a map, another tool's map, or the name of a bundled map."""

import secrets
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Self

from pydantic import JsonValue

from vtt.board.squares import Square
from vtt.engine import campaign
from vtt.engine.game import Game, first_step
from vtt.engine.model.events import Announced
from vtt.engine.model.library import Library
from vtt.engine.model.schema import Invalid, Toml
from vtt.engine.model.state import Creature, GameState, Item
from vtt.engine.model.traits import CARRYING
from vtt.engine.orders.gm import read_subject
from vtt.engine.orders.refusal import Refusal
from vtt.engine.orders.words import Words
from vtt.engine.referees.referee import GameReferee, Referee
from vtt.engine.report import report
from vtt.engine.ruleset import Rules
from vtt.engine.spoils import TRAVEL, spoils
from vtt.files.campaign_maps import (
    Destination,
    digest_of,
    file_of,
    found_again,
    gone_folder,
    holds_the_campaign,
    located,
    map_beside,
    map_named,
    moved_to,
    source_of,
)
from vtt.files.errors import FileError
from vtt.files.folders import SAVE_SUFFIX
from vtt.files.kept_entries import keep
from vtt.files.libraries import Stock, stock_for
from vtt.files.maps.draft import Draft, opening_state
from vtt.files.maps.linked_files import is_same_file
from vtt.files.maps.map_reader import read_draft
from vtt.files.pictures import suffix_of
from vtt.files.reading import MOST_TEXT, read_bytes
from vtt.files.save.records import is_save
from vtt.files.save.steps import Save
from vtt.rulesets import ruleset

Progress = Callable[[str, float], None]
MAIN_RULESET = "skirmish"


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
    path: Path, rules: Rules | None = None, progress: Progress = lambda what, share: None
) -> tuple[Draft, tuple[str, ...]]:
    """A map of ours or another tool's, and what was left out of it. `rules` is for the other tool's."""
    if not is_foreign(path):
        return read_draft(path), ()
    from vtt.files.importers import import_map

    found = import_map(path, progress)
    rules = rules or ruleset(MAIN_RULESET)
    draft = Draft(name=found.name, show_name=False, rules=rules, board=found.board, pictures=found.pictures)
    return draft, found.left_out


class SavedGame(Game):
    """A game with its save, and the GM's orders that need files."""

    def __init__(self, save: Save, stock: Stock) -> None:
        super().__init__(save.rules, stock.library, save)
        self.save = save
        self.file_commands = {"travel": self._travel, "folder": self._folder, "keep": self._keep}
        self.open_map = self._map_beside
        self.kept: set[bytes] = set()
        """The files of the GM's library that this game may replace."""
        self.notices = [*stock.warnings]
        """Sentences for the GM that belong to no step. Whoever shows them may empty it."""
        save.pictures.offered.update(stock.pictures)

    @property
    def is_bare(self) -> bool:
        """Whether nothing has happened, and the map has nothing on it that belongs to its ruleset."""
        state = self.state
        return len(self.history) == 1 and not (state.creatures or state.items or any(state.shelves.values()))

    @property
    def map_files(self) -> list[Path]:
        """Where the game's maps were read from."""
        return [Path(scene.source) for scene in (self.state, *self.state.elsewhere) if scene.source]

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

    def destination(self, name: str) -> Destination:
        """The map that a name or a path means from here. Raises Refusal."""
        state = found_again(self.state, self.save.path, _folder_named(name))
        try:
            found = map_named(state, name, self.save.path)
        except FileError as error:
            raise Refusal(str(error)) from None
        if isinstance(found, Path):
            fresh = self._newcomer(found, state)
            return Destination(fresh)
        if found is state:
            raise Refusal(f"The party is already in {state.shown_name or 'that map'}.")
        return self.return_to(found)

    def _newcomer(self, path: Path, state: GameState) -> GameState:
        """A map that joins the campaign."""
        fresh = self._fresh(path)
        return replace(fresh, identity=campaign.new_identity(fresh.source, fresh.name, state))

    def _map_beside(self, state: GameState, name: str) -> GameState:
        """The map that stairs lead to. Raises Refusal."""
        found = map_beside(found_again(state, self.save.path), name)
        return self._newcomer(found, state) if isinstance(found, Path) else found

    def return_to(self, scene: GameState) -> Destination:
        """A map that the party has left, and whether its file has changed since."""
        left = found_again(self.state, self.save.path, file_of(scene.source).parent).elsewhere
        scene = next(other for other in left if other.identity == scene.identity)
        digest = digest_of(file_of(scene.source))
        if not digest or digest == scene.digest:
            return Destination(scene)
        return Destination(replace(scene, digest=digest), changed=bool(scene.digest) or self._looks_changed(scene))

    def _looks_changed(self, scene: GameState) -> bool:
        """For a save that has no digest: whether the file differs in what play leaves alone."""
        try:
            fresh = self.afresh(scene)
        except Refusal:
            return True
        return (fresh.name, fresh.next, fresh.board.size) != (scene.name, scene.next, scene.board.size)

    def afresh(self, scene: GameState) -> GameState:
        """A map of the campaign as its file has it. Raises Refusal."""
        return replace(self._fresh(file_of(scene.source)), identity=scene.identity)

    def _fresh(self, path: Path) -> GameState:
        try:
            fresh, pictures = _opening(any_draft(path, self.rules)[0], self.base_library, 0, path, self.rules)
        except FileError as error:
            raise Refusal(str(error)) from None
        self.save.pictures.offered.update(pictures)
        return fresh

    def travel(self, scene: GameState, at: Square | None, *, rested: bool, warning: str = "") -> None:
        """Takes the party to a destination's map, as one step. Only the GM reads the warning. Raises Refusal."""

        def change(referee: GameReferee) -> None:
            referee.state = found_again(referee.state, self.save.path, file_of(scene.source).parent)
            campaign.travel(referee, scene, at, rested=rested)
            if won:
                referee.tell(Announced(text=won, lasting=True))
            if warning:
                referee.note(warning, tone="bad", secret=True)

        won = spoils(self.rules, self.history)
        self.amend(f"{TRAVEL} {scene.name}", change)

    def find_maps_in(self, folder: Path) -> None:
        """Points the campaign at its folder's new place, as one step. Raises Refusal."""
        if not gone_folder(self.state):
            raise Refusal("This map's folder has not moved.")
        if not holds_the_campaign(folder, self.state):
            raise Refusal(f"{folder} has neither {file_of(self.state.source).name} nor the next map.")

        def change(referee: GameReferee) -> None:
            referee.state = moved_to(referee.state, folder)
            referee.note(f"The maps are in {source_of(folder)}.", secret=True)

        self.amend(f"GM: folder {source_of(folder)}", change)

    def _folder(self, words: Words) -> None:
        name = words.text("a folder") if words.ahead.startswith(('"', "“")) else words.rest("a folder")
        words.done()
        self.find_maps_in(Path(name))

    def _travel(self, words: Words) -> None:
        words.maybe("to")
        name = words.text("a map") if words.ahead.startswith(('"', "“")) else words.until("at", "without", "afresh")
        afresh = words.maybe("afresh")
        at = words.square() if words.maybe("at") else None
        rested = not words.maybe("without rest")
        afresh = afresh or words.maybe("afresh")
        words.done()
        destination = self.destination(name or words.rest("a map"))
        scene = self.afresh(destination.scene) if afresh else destination.scene
        warning = (
            f"The file of {scene.name} has changed, and the map is as the party left it. "
            "To play the new file, undo and add “afresh” to the order."
        )
        self.travel(scene, at, rested=rested, warning=warning if destination.changed and not afresh else "")

    def _keep(self, words: Words) -> None:
        state, start = self.state, words.position
        if not words.maybe_named(state.creatures) and words.maybe("item"):
            carried = (item for c in state.creatures for key in CARRYING for item in getattr(c, key, ()))
            entry: Creature | Item = words.named((*state.items, *carried), "an item on this map")
        else:
            words.position = start
            entry = self.rules.travelled(read_subject(Referee(self.rules, self.library, state), words), rested=True)
        words.done()
        self.keep(entry)

    def keep(self, entry: Creature | Item, table: Toml | None = None) -> str:
        """Writes an entry to the GM's library, and gives its name there. Raises Refusal."""
        try:
            before = self.base_library
            name = keep(self.rules, entry, self.save.pictures, self.kept, table)
        except FileError as error:
            raise Refusal(str(error)) from None
        self.restock()
        kind = type(entry)
        if before.has(kind, name) and before.get(kind, name) != self.base_library.get(kind, name):
            self.notices.append(f"“{name}”, kept earlier in this game, is brought up to date.")
        elif name != entry.name:
            self.notices.append(f"The library already has “{entry.name}”, so this one is kept as “{name}”.")
        return name

    def restock(self) -> None:
        """Reads the GM's library again."""
        stock = stock_for(self.rules)
        self.base_library = stock.library
        self.save.pictures.offered.update(stock.pictures)

    def shelve(self, shelf: str, table: Toml) -> None:
        """Adds an entry to this map's own part of the library, as one step. Raises Refusal."""

        def change(referee: GameReferee) -> None:
            shelves = referee.state.shelves
            referee.state = referee.state.but(shelves={**shelves, shelf: (*shelves.get(shelf, ()), table)})

        self.amend(f"New {shelf}", change)


def _folder_named(name: str) -> Path | None:
    return Path(name).parent if Path(name).is_absolute() else None


def _opening(
    draft: Draft, library: Library, seed: int, path: Path | None, rules: Rules
) -> tuple[GameState, dict[str, bytes]]:
    if draft.rules is not rules:
        raise FileError(path or draft.name, f"rules: this game is {rules.name}, and that map is {draft.rules.name}")
    try:
        state, pictures = opening_state(draft, library, seed, source_of(path) if path else "")
    except Invalid as error:
        raise FileError(path or draft.name, *error.problems) from None
    identity, digest = campaign.new_identity(state.source, state.name), digest_of(path) if path else ""
    return replace(state, identity=identity, digest=digest, show_name=draft.show_name), pictures


def new_game(draft: Draft, seed: int | None = None, source: Path | None = None) -> SavedGame:
    """In memory, until `game.save.move_to` gives it a file. Raises FileError."""
    stock = stock_for(draft.rules)
    seed = secrets.randbits(48) if seed is None else seed
    try:
        state, pictures = _opening(draft, stock.library, seed, source, draft.rules)
    except FileError as error:  # What the map lacks may be in a library that was left out.
        raise FileError(error.source, *error.problems, *stock.warnings) from None
    return SavedGame(Save.new(draft.rules, first_step(draft.rules, stock.library, state), pictures), stock)


def with_rules(game: SavedGame, rules: Rules) -> SavedGame:
    """In memory: a game that `is_bare`, begun again with another ruleset. Raises FileError."""
    state = game.state
    pictures = {**game.save.pictures}
    draft = Draft(
        name=state.name, rules=rules, board=state.board, next=state.next, show_name=state.show_name, pictures=pictures
    )
    return new_game(draft, state.seed, Path(state.source) if state.source else None)


def rescued(path: Path) -> SavedGame | None:
    """In memory: a damaged save's game as far as it is whole, if any of it is."""
    try:
        save = Save.open(path, damaged=True)
        return SavedGame(save, stock_for(save.rules))
    except FileError:
        return None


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
        if save is not None and not is_same_file(game.save.path, Path(save)):
            game.save.move_to(Path(save))
        on_failure.pop_all()
    return game
