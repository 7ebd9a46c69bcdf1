"""A map with nothing on it that would spoil it."""

from dataclasses import replace

import numpy as np
from pygame import Surface, transform

from vtt.board.board import Board
from vtt.board.memory import without_secret_doors
from vtt.engine.view import Audience, View
from vtt.files.draft import Draft
from vtt.render.still import still

SIZE = 640, 400


def bare_view(board: Board, crowd: int = 1) -> View:
    everything = np.ones(board.size[::-1], np.bool_)
    board = replace(without_secret_doors(board), traps=(), notes=(), rubble=())
    return View(audience=Audience.PLAYERS, board=board, seen=everything, visible=everything, crowd=crowd)


def thumbnail(draft: Draft) -> Surface:
    width, height = draft.board.size
    square = max(min(SIZE[0] // width, SIZE[1] // height) + 1, 1)
    picture = still(bare_view(draft.board, draft.rules.crowd), draft.pictures, square)
    return transform.smoothscale(picture, [max(side, 1) for side in picture.get_rect().fit((0, 0), SIZE).size])
