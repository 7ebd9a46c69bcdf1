"""A map as a picture, or for another tabletop."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import replace
from io import BytesIO
from math import isqrt
from pathlib import Path

import pygame

from vtt.board.memory import without_secret_doors
from vtt.editor.context import Context
from vtt.engine.game import Game
from vtt.engine.model.view import Audience, View
from vtt.engine.secrecy.outlook import Outlook
from vtt.files.folders import file_stem
from vtt.files.maps.source_files import require_not_input
from vtt.files.maps.uvtt_export import universal_vtt
from vtt.files.writing import write_atomically
from vtt.render.still import still
from vtt.ui.dialogs.common import Busy, Option
from vtt.ui.dialogs.file_chooser import FileChooser
from vtt.ui.thumbnail import lit_view

_USUAL_SQUARE, _MOST_PIXELS = 70, 20_000_000


def export_options(context: Context, folder: Path, game: Callable[[], AbstractContextManager[Game]]) -> list[Option]:
    """`game` gives the game on this map, for what the party sees of it."""

    def whole() -> View:
        return context.draft_view.view(context.draft, context.document.library)

    def bare() -> View:
        return lit_view(replace(without_secret_doors(context.draft.board), notes=()), Audience.PLAYERS)

    def seen() -> View:
        with game() as played:
            view = Outlook(played.rules, played.library, played.history.head, Audience.PLAYERS).view
        # A game knows pictures by their content, and the draft by their names.
        worn = {token.name: token.picture for token in whole().tokens}
        tokens = tuple(replace(token, picture=token.picture and worn.get(token.name)) for token in view.tokens)
        return replace(view, board=replace(view.board, background=context.draft.board.background), tokens=tokens)

    def option(label: str, icon: str, hint: str, view: Callable[[], View], ending: str) -> Option:
        def choose() -> None:
            shown, name, window = view(), file_stem(context.draft.name) + ending, context.window
            suffixes = (Path(name).suffix,)
            window.open(
                FileChooser(window, label, folder, suffixes, lambda to: _export(context, shown, to), new_name=name)
            )

        return Option(f"{label}…", choose, icon, hint)

    return [
        option("Export the GM's view", "image", "A PNG with every creature and secret.", whole, "-gm.png"),
        option("Export the players' view", "image-outline", "A PNG of what the party sees.", seen, "-players.png"),
        option("Export the bare map", "map-outline", "A PNG to print: no fog, creatures or secrets.", bare, ".png"),
        option("Export Universal VTT", "export", "The picture, walls and doors, for other tabletops.", bare, ".uvtt"),
    ]


def _export(context: Context, view: View, path: Path) -> None:
    require_not_input(path, context.document.sources)
    board, (width, height) = context.draft.board, view.board.size
    square = min(_USUAL_SQUARE, isqrt(_MOST_PIXELS // (width * height)))
    surface = still(view, context.document.pictures, square)

    def write(progress: object) -> None:
        png = BytesIO()
        pygame.image.save(surface, png, "board.png")
        is_picture = path.suffix.lower() == ".png"
        write_atomically(path, png.getvalue() if is_picture else universal_vtt(board, png.getvalue(), square))

    news = f"Exported {path.name}, at {square} pixels a square."
    context.window.open(Busy(context.window, "Exporting", write, lambda _: context.window.confirm(news)))
