"""The editor on a running game's map."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pygame import Rect

from vtt.editor.dialogs.export_menu import export_options
from vtt.editor.editor_screen import Editor
from vtt.editor.model.document import GameDocument
from vtt.editor.open_and_save import own_maps
from vtt.editor.panels.form_rows import bar_button
from vtt.editor.tools.resize import Resize
from vtt.editor.tools.tool import Tool
from vtt.engine.game import Game
from vtt.files.opening import SavedGame
from vtt.ui.app import App
from vtt.ui.dialogs.common import Option
from vtt.ui.toolkit.widgets import Pen


class GameEditor(Editor):
    """The editor on a running game's map, where each edit is a step of the game."""

    def __init__(self, app: App, game: SavedGame) -> None:
        super().__init__(app, GameDocument(game))
        self._game = game

    @contextmanager
    def game(self) -> Iterator[Game]:
        yield self._game

    def menu(self) -> list[Option]:
        return export_options(self.context, own_maps(), self.game)

    def caption(self) -> str:
        return "Each change is a step of the game"

    def draw_actions(self, pen: Pen, bar: Rect) -> None:
        bar_button(pen, bar, "Back to the game", "play", "f5 ctrl+e", self.app.back, look="primary")

    def why_not(self, tool: Tool) -> str | None:
        return "A running game's map keeps its size." if isinstance(tool, Resize) else None

    def dropped(self, path: Path) -> None:
        self.window.complain("A running game keeps its map. Open that file from the start screen.")
