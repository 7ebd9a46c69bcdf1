"""Puts a file of stat blocks into the GM's library, from any screen."""

from functools import partial
from pathlib import Path

from vtt.engine.orders.refusal import Refusal
from vtt.engine.text.phrases import plural
from vtt.ui.dialogs.common import Busy, Message
from vtt.ui.dialogs.file_chooser import FileChooser
from vtt.ui.window import Window


def monsters_chooser(window: Window) -> FileChooser:
    def take(path: Path) -> None:
        if not took_monsters(window, path):
            raise Refusal(f"{path.name} has no stat blocks that vtt can read.")

    return FileChooser(window, "Import monsters", None, (".json",), take)


def took_monsters(window: Window, path: Path) -> bool:
    """Starts the import if the file has stat blocks, and says whether it has."""
    from vtt.files.importers.monsters import Monsters, holds_monsters, import_monsters  # They are slow to load.

    def keep(monsters: Monsters) -> None:
        monsters.keep(path.stem)
        window.screen.library_changed()
        where = "They are in your library, for every Freeform map."
        window.open(Message(f"{plural(monsters.count, 'creature')} imported", "\n".join((where, *monsters.left_out))))

    if found := holds_monsters(path):
        window.open(Busy(window, "Importing creatures", partial(import_monsters, path), keep))
    return found
