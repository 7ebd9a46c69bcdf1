"""What is being edited, and its history: a map file, or the map of a running game."""

from abc import ABC, abstractmethod
from collections import ChainMap
from collections.abc import Mapping, MutableMapping
from dataclasses import replace
from pathlib import Path
from typing import TypeVar, cast

from vtt.board.features import Stairs
from vtt.editor.model.map_objects import added
from vtt.engine.model.library import Library
from vtt.engine.model.schema import Entry, Invalid, Toml, dumped, validated
from vtt.engine.model.state import Creature, GameState, Item
from vtt.engine.orders.refusal import Refusal
from vtt.engine.referees.referee import GameReferee
from vtt.files.campaign_maps import file_of, visited
from vtt.files.kept_entries import keep, kept_file
from vtt.files.libraries import Stock, stock_for
from vtt.files.maps.draft import Draft, Problem, checked
from vtt.files.maps.map_reader import read_draft
from vtt.files.maps.map_writer import write_draft
from vtt.files.opening import SavedGame
from vtt.files.reading import MOST_TEXT, read_bytes

T = TypeVar("T", bound=Entry)


class Document(ABC):
    """What is being edited: the present draft, its history, and the library that it draws on."""

    path: Path | None
    """The map's file, whose folder holds the maps that it leads to."""
    _library: tuple[tuple[object, ...], Library] | None = None

    @property
    @abstractmethod
    def draft(self) -> Draft: ...

    @property
    @abstractmethod
    def stock(self) -> Stock:
        """The libraries' entries and pictures, without the map's own entries."""

    @property
    @abstractmethod
    def sources(self) -> list[Path]:
        """The files that the map came from."""

    @abstractmethod
    def commit(self, title: str, draft: Draft) -> None:
        """One step that `undo` takes back. Raises Refusal."""

    @abstractmethod
    def undo(self) -> None: ...

    @abstractmethod
    def redo(self) -> None: ...

    @abstractmethod
    def keep(self, entry: Creature | Item, table: Toml, *, replacing: bool = False) -> str:
        """Writes an entry to the GM's library, and gives its name there. Raises FileError and Refusal."""

    @abstractmethod
    def restock(self) -> None:
        """Reads the GM's library again."""

    def _kept_before(self, entry: Creature | Item) -> bytes:
        return read_bytes(kept_file(self.draft.rules, entry, entry.name), MOST_TEXT)

    def holds(self, path: Path) -> bool:
        """Whether the map of that file is part of this document, as those that the party has been on are of a game."""
        return False

    def other_map(self, path: Path) -> Draft:
        """A map that this one may lead to. Raises FileError."""
        return read_draft(path, needs_pictures=False)

    def add_stairs_to(self, path: Path, stairs: Stairs) -> None:
        """Puts stairs on another map, in place of any on their square. Raises FileError and Refusal."""
        write_draft(added(read_draft(path, needs_pictures=False), "stairs", [stairs]), path)

    @property
    def library(self) -> Library:
        base, draft = self.stock.library, self.draft
        if self._library is None or self._library[0] != (base, draft.shelves, draft.borrowed):
            self._library = (base, draft.shelves, draft.borrowed), base.extended(draft.additions)
        return self._library[1]

    @property
    def pictures(self) -> Mapping[str, bytes]:
        return ChainMap(*cast(list[MutableMapping[str, bytes]], [self.draft.pictures, self.stock.pictures]))


class FileDocument(Document):
    """A map file being edited. Its history is a list of drafts, in memory."""

    def __init__(
        self, draft: Draft, path: Path | None = None, *, saved: bool = True, fingerprint: str | None = None
    ) -> None:
        self.path = path
        """The file that it was read from or last saved as."""
        self.fingerprint = fingerprint
        """Of that file at that time."""
        self.origin = path
        """The file that it was first read or imported from."""
        self.saved: Draft | None = draft if saved else None
        self._past, self._future = [draft], list[Draft]()
        self._stocks = {draft.rules: stock_for(draft.rules)}

    @property
    def draft(self) -> Draft:
        return self._past[-1]

    @property
    def stock(self) -> Stock:
        return self._stocks[self.draft.rules]

    @property
    def sources(self) -> list[Path]:
        return [path for path in (self.path, self.origin) if path]

    @property
    def changed(self) -> bool:
        return self.draft is not self.saved

    def commit(self, title: str, draft: Draft) -> None:
        if draft.rules not in self._stocks:
            self._stocks[draft.rules] = stock_for(draft.rules)
        self._past.append(draft)
        self._future = []

    def keep(self, entry: Creature | Item, table: Toml, *, replacing: bool = False) -> str:
        rules = self.draft.rules
        name = keep(rules, entry, self.pictures, {self._kept_before(entry)} if replacing else set(), table)
        self.restock()
        return name

    def restock(self) -> None:
        self._stocks = {rules: stock_for(rules) for rules in self._stocks}

    def undo(self) -> None:
        if len(self._past) == 1:
            raise Refusal("There is nothing to undo.")
        self._future.append(self._past.pop())

    def redo(self) -> None:
        if not self._future:
            raise Refusal("There is nothing to redo.")
        self._past.append(self._future.pop())


class GameDocument(Document):
    """The map of a running game being edited. Its draft is made from the state, and its history is the game's."""

    def __init__(self, game: SavedGame) -> None:
        self.game = game
        self.path = file_of(game.state.source) if game.state.source else None
        self._shown: tuple[GameState, Draft] | None = None
        self._tables: dict[int, tuple[object, Toml]] = {}
        """Each creature and item with its table, by its id, so that one which is not edited stays the very same."""

    @property
    def draft(self) -> Draft:
        state = self.game.state
        if self._shown is None or self._shown[0] is not state:
            known, everything = self._tables, (*state.creatures, *state.items)
            self._tables = {id(obj): known.get(id(obj)) or (obj, dumped(obj)) for obj in everything}
            draft = Draft(
                name=state.name,
                rules=self.game.rules,
                board=state.board,
                creatures=tuple(self._tables[id(creature)][1] for creature in state.creatures),
                items=tuple(self._tables[id(item)][1] for item in state.items),
                borrowed=(state.shelves,),
                next=state.next,
            )
            self._shown = state, draft
        return self._shown[1]

    @property
    def stock(self) -> Stock:
        return Stock(self.game.base_library, self.game.save.pictures)

    @property
    def sources(self) -> list[Path]:
        return self.game.map_files

    def commit(self, title: str, draft: Draft) -> None:
        rules, library = self.game.rules, self.game.library
        before = self._problems(self.draft)
        after = self._problems(draft)
        if len(after) > len(before):
            known = {problem.at for problem in before}
            raise Refusal(f"Not in a running game: {min(after, key=lambda problem: problem.at in known).text}")
        untouched = {id(table): obj for obj, table in self._tables.values()}

        def typed(kind: type[T], tables: tuple[Toml, ...]) -> tuple[T, ...]:
            try:
                return tuple(cast(T, untouched.get(id(t))) or validated(kind, dict(t), library) for t in tables)
            except Invalid as error:
                raise Refusal(str(error)) from None

        creatures, items = typed(rules.creature, draft.creatures), typed(rules.item, draft.items)

        def change(referee: GameReferee) -> None:
            state, names = referee.state, {creature.name for creature in creatures}
            referee.state = replace(
                state,
                name=draft.name,
                show_name=state.show_name or draft.name != state.name,
                next=draft.next,
                board=draft.board,
                creatures=creatures,
                items=items,
                met=tuple(name for name in state.met if name in names),
            )
            referee.note(f"The GM edits the map: {title.lower()}.", secret=True)

        self.game.save.pictures.offered.update(draft.pictures)
        self.game.amend(f"Edit the map: {title.lower()}", change)

    def keep(self, entry: Creature | Item, table: Toml, *, replacing: bool = False) -> str:
        self.game.kept = {self._kept_before(entry)} if replacing else set()
        told = len(self.game.notices)
        name = self.game.keep(entry, table)
        del self.game.notices[told:]  # The editor says it at once.
        return name

    def restock(self) -> None:
        self.game.restock()

    def _scene_of(self, path: Path) -> GameState | None:
        return visited(self.game.state, path)

    def holds(self, path: Path) -> bool:
        return self._scene_of(path) is not None

    def other_map(self, path: Path) -> Draft:
        if scene := self._scene_of(path):
            return Draft(name=scene.name, rules=self.game.rules, board=scene.board, pictures=self.game.save.pictures)
        return super().other_map(path)

    def add_stairs_to(self, path: Path, stairs: Stairs) -> None:
        if (scene := self._scene_of(path)) is None:
            super().add_stairs_to(path, stairs)
            return
        linked = replace(scene, board=added(self.other_map(path), "stairs", [stairs]).board)

        def change(referee: GameReferee) -> None:
            others = (linked if other.identity == linked.identity else other for other in referee.state.elsewhere)
            referee.state = replace(referee.state, elsewhere=tuple(others))
            referee.note("The GM adds the stairs back.", secret=True)

        self.game.amend("Edit the map: stairs back", change)

    def _problems(self, draft: Draft) -> tuple[Problem, ...]:
        return checked(draft, self.game.base_library).problems

    def undo(self) -> None:
        self.game.undo()

    def redo(self) -> None:
        self.game.redo()
