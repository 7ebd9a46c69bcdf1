"""The editor on a map file: opening and saving, backgrounds, the generator and play-testing."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

from pygame import Rect

from vtt.editor.dialogs.export_menu import export_options
from vtt.editor.dialogs.generate_dialog import GenerateDialog
from vtt.editor.dialogs.prepare_dialog import PrepareDialog, prepares
from vtt.editor.editor_screen import Editor
from vtt.editor.model import regions
from vtt.editor.model.document import FileDocument
from vtt.editor.model.grid_edits import is_empty
from vtt.editor.open_and_save import MapSaver, is_bundled, load, new_document
from vtt.editor.panels.form_rows import LINE, bar_button, heading
from vtt.editor.panels.map_settings import draw_rules
from vtt.editor.panels.missing_pictures import MissingPicture, missing_pictures, with_found_picture
from vtt.editor.panels.problems import plainly
from vtt.editor.tools.set_grid import SetGrid
from vtt.editor.tools.walls_and_doors import ThinWall
from vtt.engine.game import Game
from vtt.engine.orders.refusal import Refusal
from vtt.files.errors import FileError
from vtt.files.importers import SUFFIXES, import_map
from vtt.files.importers.bare_picture import A_GUESS
from vtt.files.maps.crash_copies import Unsaved, unsaved_work
from vtt.files.maps.draft import Draft, Problem, checked
from vtt.files.opening import Progress, SavedGame, is_foreign, new_game
from vtt.ui.app import App
from vtt.ui.dialogs.common import Busy, Message, Option, nothing
from vtt.ui.dialogs.file_chooser import PICTURES, FileChooser
from vtt.ui.launch import play_test
from vtt.ui.toolkit.hit_regions import Action
from vtt.ui.toolkit.layout import STRETCH, Column
from vtt.ui.toolkit.screen import Screen
from vtt.ui.toolkit.widgets import Pen


def open_file(app: App, path: Path | None) -> None:
    """Raises FileError for a map of ours that cannot be read."""
    if path is None:
        show(app, new_document(app.settings.chosen_rules))
        _offer_unsaved(app)
        return

    def done(document: FileDocument, left_out: tuple[str, ...]) -> None:
        show(app, document, left_out)
        _offer_unsaved(app)

    if is_foreign(path) and type(app.window.screen) is Screen:
        show(app, new_document())  # If the import fails, the window is not left empty.
    load(app, path, app.settings.chosen_rules, done)


def show(app: App, document: FileDocument, left_out: tuple[str, ...] = (), resumed: Unsaved | None = None) -> None:
    """Opens the editor on a document, and tells what an import left out of it."""
    editor = FileEditor(app, document, resumed)
    app.wait_for(partial(editor.context.viewport.painter.load, document.draft.board.background), "Loading the picture")
    app.show(editor)
    news = _news(left_out)
    if len(news) < len(left_out):
        editor.choose(editor.set_grid)
    if news:
        app.window.open(Message(f"“{document.draft.name}” is imported", "\n".join(news)))


def _news(notes: tuple[str, ...]) -> list[str]:
    """A guessed grid needs no words, since the tool that sets it is chosen."""
    return [note for note in notes if not note.endswith(A_GUESS)]


def restore(app: App, unsaved: Unsaved) -> None:
    """Opens the editor on a map that was left unsaved. Raises FileError."""
    document = FileDocument(unsaved.read(), unsaved.origin, saved=False, fingerprint=unsaved.fingerprint)
    app.window.screen.leave(partial(show, app, document, resumed=unsaved))


def _offer_unsaved(app: App) -> None:
    def discard(unsaved: Unsaved) -> None:
        unsaved.discard()
        _offer_unsaved(app)

    for unsaved in unsaved_work()[:1]:
        text = f"The editor was closed with unsaved changes to “{unsaved.name}”, last on {unsaved.when:%d %B at %H:%M}."
        choices = (
            ("Restore", partial(restore, app, unsaved)),
            ("Discard", partial(discard, unsaved)),
            ("Not now", nothing),
        )
        app.window.open(Message("Restore the unsaved map?", text, choices))


class FileEditor(Editor):
    """The editor on a map file. It adds opening and saving, backgrounds, the generator and play-testing."""

    def __init__(self, app: App, document: FileDocument, resumed: Unsaved | None = None) -> None:
        super().__init__(app, document)
        self.document = document
        self.saver = MapSaver(app.window, document, resumed, reloaded=partial(self.context.select, None))
        self.context.save, self.context.open = self.saver.save, self._open
        self._noted: Path | None = None
        self.set_grid = SetGrid(self.context, self._trace)

    def _trace(self) -> None:
        self.choose(next(tool for tool in self.tools if isinstance(tool, ThinWall)))

    def tick(self, now: float) -> bool:
        if (path := self.document.path) and path != self._noted:
            self._noted = path
            self.app.settings.note_map(path)
        if self.saver.tick():
            self.window.refresh()
        return super().tick(now)

    def leave(self, go: Action) -> None:
        self.saver.leave(go)

    def close(self) -> None:
        self.saver.close()
        super().close()

    def listed_problems(self) -> tuple[Problem, ...]:
        troubles = (Problem(text) for text in (self.saver.trouble, *self.document.stock.warnings) if text)
        return (*troubles, *missing_pictures(self.document.draft), *self.problem_check.result)

    def go_to(self, problem: Problem) -> None:
        if isinstance(problem, MissingPicture):
            self._choose(f"Find {problem.name}", PICTURES, partial(self._use_found, problem.name))
        else:
            super().go_to(problem)

    def _use_found(self, name: str, path: Path) -> None:
        found = partial(with_found_picture, self.document.draft, name, path)
        commit = partial(self.context.commit, "Find a picture")
        self.window.open(Busy(self.window, f"Opening {path.name}", lambda _: found(), commit))

    def caption(self) -> str:
        path = self.document.path
        if self.document.changed:
            return "Unsaved changes"
        if path is None:
            return ""
        return "Bundled: saving makes a copy" if is_bundled(path) else path.name

    def dropped(self, path: Path) -> None:
        if path.suffix.lower() in PICTURES and not is_empty(self.document.draft):
            choices = ("New map", partial(self._open, path)), ("Background", partial(self._use_background, path))
            text = f"Is {path.name} a new map, or the background of this one?"
            self.window.open(Message("Where does the picture go?", text, (*choices, ("Cancel", nothing))))
        else:
            self._open(path)

    def _open(self, path: Path) -> None:
        """The file is read first, so that a bad one leaves the open map as it is."""
        rules = self.document.draft.rules
        load(self.app, path, rules, lambda document, left_out: self.leave(partial(show, self.app, document, left_out)))

    def _choose(self, title: str, suffixes: tuple[str, ...], done: Callable[[Path], object]) -> None:
        def chosen(path: Path) -> None:
            self.app.settings.last_folder = path.parent
            done(path)

        near = self.saver.folder if ".toml" in suffixes else self.app.settings.last_folder or Path.home()
        self.window.open(FileChooser(self.window, title, near, suffixes, chosen))

    def menu(self) -> list[Option]:
        fresh = partial(self.leave, lambda: show(self.app, new_document(self.document.draft.rules)))
        others = "Universal VTT, One Page Dungeon, donjon, or any picture."
        return [
            Option("New map", fresh, "file-plus-outline", key="ctrl+n"),
            Option("Open…", partial(self._choose, "Open a map", (".toml",), self._open), "folder-open", key="ctrl+o"),
            Option("Import…", partial(self._choose, "Import a map", SUFFIXES, self._open), "import", others, "ctrl+i"),
            Option("Save", self.saver.save, "content-save", key="ctrl+s"),
            Option("Save as…", self.saver.save_as, "content-save-edit", key="ctrl+shift+s"),
            *export_options(self.context, self.saver.folder, self.game),
        ]

    def draw_actions(self, pen: Pen, bar: Rect) -> None:
        hint = "Plays the map as it is now. You come back to it unchanged."
        bar_button(pen, bar, "Play-test", "play", "f5 p", self._play_test, hint, "primary")
        bar_button(pen, bar, "Save", "content-save", "ctrl+s", self.saver.save)

    def draw_makers(self, pen: Pen, bar: Rect) -> None:
        hint = "Makes a dungeon or a cave, with foes if you like."
        bar_button(
            pen,
            bar,
            "Generate",
            "dice-multiple",
            "ctrl+g",
            lambda: self.window.open(GenerateDialog(self.context)),
            hint,
        )

    def _play_test(self) -> None:
        play_test(self.app, self._new_game())

    def _new_game(self) -> SavedGame:
        """Raises Refusal, and goes to the first problem that stands in the way."""
        draft = self.document.draft
        for problem in checked(draft, self.document.stock.library).problems:
            self.go_to(problem)
            raise Refusal(f"Mend this first: {plainly(problem)}")
        return new_game(draft, source=self.document.path)

    @contextmanager
    def game(self) -> Iterator[Game]:
        with closing(self._new_game()) as game:
            yield game

    def draw_settings(self, pen: Pen, column: Column) -> None:
        super().draw_settings(pen, column)
        draft = self.document.draft
        draw_rules(pen, column, self.context)
        if prepares(draft.rules):
            hint = "Roll up groups of foes. Put them on the map, or keep them with it for later."
            pen.button(column.row(LINE + 2, 4), "Encounters…", self._prepare, icon="dice-multiple", hint=hint)
        heading(pen, column, "Background picture")
        choose = partial(self._choose, "A background picture", PICTURES, self._use_background)
        label = "Change the picture…" if draft.board.background else "Trace over a picture…"
        pen.button(column.row(LINE + 2, 4), label, choose, icon="image-outline")
        if draft.board.background:
            left, right = pen.row(column.row(LINE + 2, 4), STRETCH, STRETCH)
            tool = self.set_grid
            pen.button(left, tool.name, partial(self.choose, tool), icon=tool.icon, hint=tool.hint, key=tool.key)
            pen.button(right, "Remove", self._remove_background, icon="close", name="Remove the picture")

    def _remove_background(self) -> None:
        self.context.commit("Background", regions.with_background(self.document.draft, None))
        self.choose(self.select)

    def _use_background(self, path: Path) -> None:
        draft = self.document.draft

        def work(progress: Progress) -> tuple[Draft, tuple[str, ...]]:
            found = import_map(path, progress)
            if found.board.background is None:
                raise FileError(path, "it is not a PNG, JPEG, WebP, GIF or AVIF picture")
            # A map that has been drawn keeps its size, so that none of it is cut off.
            size = found.board.size if is_empty(draft) else draft.board.size
            return regions.under_picture(draft, found.pictures[found.board.background], size), found.left_out

        def done(result: tuple[Draft, tuple[str, ...]]) -> None:
            laid, notes = result
            self.context.commit("Background", laid)
            self.viewport.fit()
            self.choose(self.set_grid)
            if news := _news(notes):
                self.window.open(Message("The picture is laid under the map", "\n".join(news)))

        self.window.open(Busy(self.window, f"Opening {path.name}", work, done))

    def _prepare(self) -> None:
        self.app.push(PrepareDialog(self.app, self.context, self._new_game()))
