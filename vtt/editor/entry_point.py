"""The way into the editor. The whole program imports this, so the editor itself is loaded only when it is used."""

from pathlib import Path

from vtt.files.maps.crash_copies import Unsaved
from vtt.files.opening import SavedGame
from vtt.ui.app import App


class _Editing:
    def edit_file(self, app: App, path: Path | None) -> None:
        from vtt.editor.file_screen import open_file

        open_file(app, path)

    def edit_game(self, app: App, game: SavedGame) -> None:
        from vtt.editor.game_screen import GameEditor

        app.push(GameEditor(app, game))

    def restore(self, app: App, unsaved: Unsaved) -> None:
        from vtt.editor.file_screen import restore

        restore(app, unsaved)


EDITING = _Editing()
