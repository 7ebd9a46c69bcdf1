"""Opening, saving and closing a map's file, and the copy that outlives a crash."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from vtt.board.board import Board
from vtt.board.checked_types import Name
from vtt.board.terrain import Terrain
from vtt.editor.background_job import BackgroundJob
from vtt.editor.model.document import FileDocument
from vtt.engine.model.schema import Invalid, validated
from vtt.engine.ruleset import Rules
from vtt.engine.text.phrases import capitalised
from vtt.files.errors import FileError
from vtt.files.folders import BUNDLED_MAPS, unused, user_folder
from vtt.files.maps.crash_copies import CrashCopy, Unsaved
from vtt.files.maps.draft import Draft
from vtt.files.maps.linked_files import beside, is_same_file
from vtt.files.maps.map_reader import read_draft
from vtt.files.maps.map_writer import write_draft
from vtt.files.maps.source_files import require_not_input
from vtt.files.opening import MAIN_RULESET, any_draft, is_foreign
from vtt.files.reading import fingerprint_of
from vtt.rulesets import ruleset
from vtt.ui.app import App
from vtt.ui.dialogs.common import Busy, Message, nothing
from vtt.ui.dialogs.file_chooser import FileChooser
from vtt.ui.toolkit.hit_regions import Action
from vtt.ui.window import Window

NEW_NAME, NEW_SIZE = "New map", (36, 28)


def own_maps() -> Path:
    return user_folder() / "maps"


def new_document(rules: Rules | None = None) -> FileDocument:
    board = Board(grid=(Terrain.NOTHING * NEW_SIZE[0],) * NEW_SIZE[1])
    rules = rules or ruleset(MAIN_RULESET)
    return FileDocument(Draft(name=NEW_NAME, rules=rules, board=board, options=rules.new_map_options))


def load(app: App, path: Path, rules: Rules | None, done: Callable[[FileDocument, tuple[str, ...]], object]) -> None:
    """Reads or imports a map. `done` gets it, and what was left out of it. Raises FileError."""
    if not is_foreign(path):
        fingerprint = fingerprint_of(path)  # Taken first, so that a change during the reading counts as one.
        draft = app.wait_for(partial(read_draft, path, needs_pictures=False), "Reading the map")
        done(FileDocument(draft, path, fingerprint=fingerprint), ())
        return

    def loaded(found: tuple[Draft, tuple[str, ...]]) -> None:
        document = FileDocument(replace(found[0], options=found[0].rules.new_map_options), saved=False)
        document.origin = path
        done(document, found[1])

    app.window.open(Busy(app.window, f"Importing {path.name}", partial(any_draft, path, rules), loaded))


def is_bundled(path: Path) -> bool:
    return path.resolve().is_relative_to(BUNDLED_MAPS.resolve())


def _named_after(draft: Draft, path: Path) -> Draft:
    """A map that was never given a name takes its file's, or the start screen would fill with “New map”."""
    words = " ".join(re.split(r"[-_\s]+", path.stem)).strip()
    with suppress(Invalid):
        if draft.name == NEW_NAME and (name := validated(Name, capitalised(words))) != NEW_NAME:
            return replace(draft, name=name)
    return draft


def _without_pictures_in_place(draft: Draft, origin: Path | None, path: Path) -> Draft:
    """A picture that the map was read with keeps its file, even if that has been repainted since."""
    if origin is None or origin.resolve().parent != path.resolve().parent:
        return draft
    pictures = dict(draft.pictures)
    for name in draft.pictures:
        with suppress(ValueError):
            beside(path, name)
            del pictures[name]
    return replace(draft, pictures=pictures)


class MapSaver:
    """Saves a document to its file, asks before anything would be lost, and keeps the copy that outlives a crash."""

    def __init__(self, window: Window, document: FileDocument, resumed: Unsaved | None, reloaded: Action) -> None:
        self._reloaded = reloaded
        self._window, self._document, self._crash_copy = window, document, CrashCopy(resumed)
        self.copying = BackgroundJob(self._copy, "")
        self._abandoned = False

    @property
    def trouble(self) -> str:
        """Why the unsaved work has no copy, if it has none."""
        return self.copying.result if self._document.changed else ""

    @property
    def folder(self) -> Path:
        path = self._document.path
        known = (path and path.parent, self._window.folders.get(".toml"))
        return next((folder for folder in known if folder and not is_bundled(folder)), own_maps())

    def _copy(self, draft: Draft) -> str:
        try:
            if draft is self._document.saved:
                self._crash_copy.discard()
            else:
                self._crash_copy.keep(draft, self._document.path, self._document.fingerprint)
        except FileError as error:
            return f"Unsaved changes would not survive a crash: their copy {error.problems[0]}."
        return ""

    def tick(self) -> bool:
        """True if `trouble` has changed."""
        before = self.trouble
        return self.copying.follow(self._document.draft) and self.trouble != before

    def save(self, then: Action = nothing) -> None:
        path = self._document.path
        if path is None:
            self.save_as(then)
        else:
            self._save_to(path, then)

    def save_as(self, then: Action = nothing) -> None:
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
        except OSError:
            self._window.complain(f"The folder {self.folder} cannot be made. Choose another.")
        name, write = unused(self.folder, self._document.draft.name, ".toml").name, partial(self._save_to, then=then)
        self._window.open(FileChooser(self._window, "Save the map", self.folder, (".toml",), write, new_name=name))

    def _save_to(self, path: Path, then: Action) -> None:
        """Asks first if another program has changed the map's file."""
        document = self._document
        if is_same_file(document.path, path) and fingerprint_of(path) != document.fingerprint and not is_bundled(path):
            text = (
                f"{path.name} was changed outside the editor. Saving over it loses that change. "
                "Reload shows the file as it is, and Undo then brings your version back."
            )
            choices = (
                ("Save as…", partial(self.save_as, then)),
                ("Reload", partial(self._reload, path)),
                ("Overwrite", partial(self._write, path, then)),
                ("Cancel", nothing),
            )
            self._window.open(Message("The file has changed", text, choices))
            return
        if not any(is_same_file(source, path) for source in document.sources):
            require_not_input(path, document.sources)
        self._write(path, then)

    def _reload(self, path: Path) -> None:
        """Takes the map from its file, as a step that can be undone. Raises FileError."""
        document, fingerprint = self._document, fingerprint_of(path)
        document.commit("Reload", read_draft(path, needs_pictures=False))
        document.saved, document.fingerprint = document.draft, fingerprint
        self._reloaded()
        self._window.confirm(f"Reloaded {path.name}")

    def _write(self, path: Path, then: Action) -> None:
        document, copied = self._document, is_bundled(path)
        path = unused(own_maps(), path.stem, ".toml") if copied else path
        self.copying.finish(document.draft)
        draft = _named_after(document.draft, path)
        write_draft(
            _without_pictures_in_place(draft, document.origin, path), path, document.path, fresh=document.path is None
        )
        if draft is not document.draft:
            document.commit("Name", draft)
        document.path, document.saved, document.fingerprint = path, document.draft, fingerprint_of(path)
        self._crash_copy.discard()
        self._window.confirm(
            f"Bundled maps stay as they are. Your copy is {path}" if copied else f"Saved as {path.name}"
        )
        then()

    def leave(self, go: Action) -> None:
        """Calls `go`, after asking about any unsaved changes."""

        def abandon() -> None:
            self._abandoned = True
            go()

        if self._document.changed:
            choices = ("Save", partial(self.save, go)), ("Don't save", abandon), ("Cancel", nothing)
            self._window.open(
                Message("Save the changes?", f"“{self._document.draft.name}” has unsaved changes.", choices)
            )
        else:
            go()

    def close(self) -> None:
        """Unless the GM chose to let them go, unsaved changes stay to be offered back."""
        self.copying.finish(self._document.draft)
        self.copying.close()
        if self._abandoned or not self._document.changed:
            self._crash_copy.discard()
        self._crash_copy.release()
