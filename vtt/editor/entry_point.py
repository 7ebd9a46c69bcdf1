"""The way into the editor. The whole program imports this, so the editor itself is loaded only when it is used."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path

from vtt.engine.model.library import Library
from vtt.engine.model.schema import Toml
from vtt.engine.model.state import Creature, Item
from vtt.engine.ruleset import Rules
from vtt.files.maps.crash_copies import Unsaved
from vtt.files.opening import SavedGame
from vtt.ui.app import App
from vtt.ui.toolkit.screen import Dialog


def _load(app: App, module: str) -> None:
    app.wait_for(partial(import_module, f"vtt.editor.{module}"), "Opening the editor")


class _Editing:
    def edit_file(self, app: App, path: Path | None) -> None:
        _load(app, "file_screen")
        from vtt.editor.file_screen import open_file

        open_file(app, path)

    def edit_game(self, app: App, game: SavedGame) -> None:
        _load(app, "game_screen")
        from vtt.editor.game_screen import GameEditor

        app.push(GameEditor(app, game))

    def weigh_fight(self, app: App, game: SavedGame) -> None:
        from vtt.editor.game_screen import GameEditor

        app.push(editor := GameEditor(app, game))
        editor.simulate()

    def new_entry(
        self,
        rules: Rules,
        library: Library,
        kind: type[Creature | Item],
        done: Callable[[Creature | Item, Toml, bool], object],
    ) -> Dialog:
        from vtt.editor.dialogs.new_entry import NewEntry

        return NewEntry(rules, library, kind, done)

    def restore(self, app: App, unsaved: Unsaved) -> None:
        _load(app, "file_screen")
        from vtt.editor.file_screen import restore

        restore(app, unsaved)


EDITING = _Editing()
