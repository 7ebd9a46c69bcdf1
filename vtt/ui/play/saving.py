"""What the GM does about a running game's save: moves it, rescues it, or leaves without it."""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

from vtt.files.errors import FileError
from vtt.files.folders import SAVE_SUFFIX, file_stem, saves_folder, unused
from vtt.ui.app import App
from vtt.ui.dialogs.common import Message, nothing
from vtt.ui.dialogs.file_chooser import FileChooser
from vtt.ui.play.seat import Seat
from vtt.ui.toolkit.hit_regions import Action


class Saving:
    """The dialogs about the save of the game in the GM's window."""

    def __init__(self, app: App, seat: Seat, open_file: Callable[[Path], object]) -> None:
        self._app = app
        self._seat = seat
        self._game = seat.session.game
        self._open_file = open_file

    @property
    def trouble(self) -> str:
        """Why the game is not being saved, if it is not. A save is named after its map, which may be a secret."""
        save = self._game.save
        trouble = save.trouble or ""
        return trouble.replace(save.path.name, "The save") if save.path and self._seat.may_be_watched else trouble

    def leave(self, go: Action) -> None:
        """Goes, after asking if some steps are not saved."""
        self._game.save.resume()
        if self._game.save.trouble is None:
            go()
            return
        choices = ("Save elsewhere…", self.save_as), ("Leave anyway", go), ("Cancel", nothing)
        self._app.window.open(Message("The latest steps are not saved", self.trouble, choices))

    def _move_save(self, path: Path) -> None:
        """Goes on saving in another file, or offers to do so without the earlier steps if those cannot be read."""
        try:
            self._game.save.move_to(path)
        except FileError as error:
            if error.source == path:
                raise
            words = f"{error}\nThe game can go on from where it stands, without its earlier steps and their log."
            choices = ("Go on from here", partial(self._salvage, path)), ("Cancel", nothing)
            self._app.window.open(Message("The earlier steps cannot be read", words, choices))
            return
        self._app.settings.note_game(path)
        self._app.window.confirm(f"The game goes on in {path}")

    def _salvage(self, path: Path) -> None:
        """Goes on in a new save that has only the present step."""
        with closing(self._game.save.salvaged()) as save:
            save.move_to(path)
        self._open_file(path)
        self._app.window.confirm(f"The game goes on in {path}")

    def keep(self) -> None:
        """Gives a play-test a save."""
        self._move_save(unused(saves_folder(), self._game.state.name, SAVE_SUFFIX))

    def save_as(self) -> None:
        window = self._app.window
        name = file_stem(self._game.state.name) + SAVE_SUFFIX
        folder = Path.home() if self._game.save.trouble else saves_folder()
        suffixes = (SAVE_SUFFIX,)
        chooser = FileChooser(
            window, "Save the game as", folder, suffixes, self._move_save, new_name=name, replaces=False
        )
        self._seat.browse(chooser)
