"""`vtt`, `vtt play` and `vtt edit`"""

from argparse import Namespace
from pathlib import Path

import pygame

from vtt.files.errors import FileError

if not getattr(pygame, "IS_CE", False):
    raise FileError("pygame", "vtt needs pygame-ce: pip uninstall pygame, then pip install --force-reinstall pygame-ce")

from vtt.editor.entry_point import EDITING
from vtt.engine.orders.refusal import Refusal
from vtt.files.campaign_maps import located
from vtt.files.opening import SavedGame, is_game, rescued
from vtt.files.save.backups import copies_of
from vtt.ui.app import App
from vtt.ui.launch import game_for_window, last_written, play
from vtt.ui.start_screen import StartScreen
from vtt.ui.startup import NoDisplay, start_pygame

_WHOLE_PART = "its earlier steps are whole: open it from the start screen to go on from them"


def _opened(source: Path, options: Namespace) -> tuple[SavedGame, tuple[str, ...]]:
    """There is no window yet to offer what is left of a damaged save, so the error names it."""
    try:
        return game_for_window(source, options.seed, options.save)
    except FileError as error:
        whole = [_WHOLE_PART] if error.source == source and is_game(source) and rescued(source) else []
        copies = [f"a copy from {last_written(copy)} is at {copy}" for copy in copies_of(source)]
        raise FileError(error.source, *error.problems, *whole, *copies) from None


def _serve_phones(app: App, host: str | None = None, port: int | None = None) -> None:
    from vtt.ui.play.phones.switch import switch_on

    try:
        print(f"Phones join at {switch_on(app, host, port).address}", flush=True)
    except Refusal as refusal:
        raise FileError("--phones", str(refusal)) from None


def main(options: Namespace) -> int:
    source = located(options.source) if getattr(options, "source", None) else None
    try:
        start_pygame()
    except NoDisplay as error:
        raise FileError("vtt", f"cannot open a window ({error}). `vtt run` and `vtt render` need no display.") from None
    table, displays = getattr(options, "table", None), pygame.display.get_num_displays()
    if table is not None and not -1 <= table < displays:
        raise FileError("--table", f"there is no display {table}; they are numbered from 0 to {displays - 1}")
    opened = _opened(source, options) if source and options.command == "play" else None
    app = App(StartScreen, EDITING)
    if (where := getattr(options, "phones", None)) is not None:
        _serve_phones(app, *where)
    if opened:
        screen = play(app, *opened)
        if table is not None:
            screen.open_table(None if table < 0 else table)
    elif options.command == "edit":
        EDITING.edit_file(app, source)
    else:
        app.back()
    app.run()
    return 0
