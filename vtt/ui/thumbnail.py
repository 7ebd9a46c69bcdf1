"""Views of a board outside any game: for the editor, and for choosing a map."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from io import BytesIO
from pathlib import Path

import numpy as np
from pygame import Surface, image, transform

from vtt.board.board import Board
from vtt.board.memory import without_secret_doors
from vtt.board.terrain import Mask
from vtt.engine.model.view import Audience, Token, View
from vtt.engine.secrecy.outlook import Outlook
from vtt.files.maps.draft import Draft
from vtt.files.maps.map_reader import read_draft
from vtt.files.opening import new_game
from vtt.files.remembered import remembered
from vtt.render.still import still
from vtt.ui.map_extent import drawn

SIZE = 640, 400
_LONGEST = 1200
"""The pixels a side at which the whole board is drawn, void and all, before it is cropped."""


@lru_cache(maxsize=4)
def everywhere(size: tuple[int, int]) -> Mask:
    return np.ones(size[::-1], np.bool_)


def lit_view(board: Board, audience: Audience = Audience.GM, tokens: tuple[Token, ...] = (), crowd: int = 1) -> View:
    """With no fog."""
    whole = everywhere(board.size)
    return View(audience=audience, board=board, seen=whole, visible=whole, tokens=tokens, crowd=crowd)


def bare_view(board: Board, crowd: int = 1) -> View:
    """The whole of it, without its secret doors, traps and notes."""
    bare = replace(without_secret_doors(board), traps=(), notes=(), rubble=())
    return lit_view(bare, Audience.PLAYERS, crowd=crowd)


def thumbnail(draft: Draft) -> Surface | None:
    """What the party sees at the start, since the start screen may be projected. With no party there is none."""
    with new_game(draft, seed=0) as game:
        if not game.state.standing("party"):
            return None
        view = Outlook(game.rules, game.library, game.history.head, Audience.PLAYERS).view
        return cropped(view, game.save.pictures)


def thumbnail_of(path: Path) -> Surface | None:
    """A map file's thumbnail, which is drawn only if the map, its pictures or a library changed. Raises FileError."""

    def encoded() -> bytes:
        file = BytesIO()
        if picture := thumbnail(read_draft(path)):
            image.save(picture, file, "jpg")
        return file.getvalue()

    data = remembered("thumbnail", path, encoded)
    return image.load(BytesIO(data)) if data else None


def cropped(view: View, pictures: Mapping[str, bytes]) -> Surface:
    """A small picture of the part of a board that has anything on it."""
    area = drawn(view.board)
    square = min(SIZE[0] // area.width, SIZE[1] // area.height, _LONGEST // max(view.board.size)) + 1
    picture = still(view, pictures, square).subsurface([side * square for side in area])
    return transform.smoothscale(picture, [max(side, 1) for side in picture.get_rect().fit((0, 0), SIZE).size])
