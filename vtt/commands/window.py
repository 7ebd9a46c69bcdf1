"""`vtt`, `vtt play` and `vtt edit`"""

from argparse import Namespace

import pygame

from vtt.files.errors import FileError

if not getattr(pygame, "IS_CE", False):
    raise FileError("pygame", "vtt needs pygame-ce: pip uninstall pygame, then pip install --force-reinstall pygame-ce")

from vtt.editor.launch import EDITING
from vtt.files.opening import located
from vtt.ui.app import App, NoDisplay, start_pygame
from vtt.ui.launch import game_for_window, play
from vtt.ui.start import StartScreen


def main(options: Namespace) -> int:
    source = located(options.source) if getattr(options, "source", None) else None
    try:
        start_pygame()
    except NoDisplay as error:
        raise FileError("vtt", f"cannot open a window ({error}). `vtt run` and `vtt render` need no display.") from None
    table, displays = getattr(options, "table", None), pygame.display.get_num_displays()
    if table is not None and not -1 <= table < displays:
        raise FileError("--table", f"there is no display {table}; they are numbered from 0 to {displays - 1}")
    opened = game_for_window(source, options.seed, options.save) if source and options.command == "play" else None
    app = App(StartScreen, EDITING)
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
