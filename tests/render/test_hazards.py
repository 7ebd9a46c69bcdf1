"""How hazards and stairs look, and what the fog does to them."""

from dataclasses import replace

import numpy as np
import pygame
import pytest

from vtt.board.board import Board
from vtt.board.drawings import Drawings, Label
from vtt.board.features import Stairs
from vtt.board.hazards import READY_MADE, painted
from vtt.engine.model.view import Audience
from vtt.render.features.hazard_art import COATS, NoiseBlock
from vtt.render.still import still
from vtt.ui.thumbnail import lit_view

PX = 16
BARE = Board(grid=("." * 10,) * 5)
STRIP = [(x, y) for x in range(1, 9) for y in (1, 2, 3)]


def pixels(view):
    return pygame.surfarray.array3d(still(view, {}, PX)).astype(int)


def square(picture, x, y):
    return picture[x * PX : (x + 1) * PX, y * PX : (y + 1) * PX]


@pytest.mark.parametrize("look", READY_MADE)
def test_a_hazard_covers_its_squares_and_none_far_off(look):
    bare, patch = pixels(lit_view(BARE)), pixels(lit_view(painted(BARE, READY_MADE[look], [(3, 2), (4, 2)])))
    assert np.abs(square(patch - bare, 3, 2)).mean() > 15 < np.abs(square(patch - bare, 4, 2)).mean()
    assert not square(patch - bare, 6, 2).any()


def test_a_pit_has_no_rim_between_its_squares():
    pit = pixels(lit_view(painted(BARE, READY_MADE["pit"], STRIP)))
    assert pit[2 * PX : 8 * PX, 2 * PX + PX // 2].max() < 30


def test_remembered_fire_is_dim_and_its_glow_stays_out_of_the_fog():
    lit = lit_view(painted(BARE, READY_MADE["fire"], STRIP), Audience.PLAYERS)
    seen = np.indices((5, 10))[1] < 5
    fogged = replace(lit, seen=seen, visible=np.zeros_like(seen))
    assert square(pixels(fogged), 2, 2)[..., 0].mean() < 0.8 * square(pixels(lit), 2, 2)[..., 0].mean()
    assert np.array_equal(pixels(fogged)[5 * PX :], pixels(replace(fogged, board=BARE))[5 * PX :])


def test_stairs_are_drawn():
    board = replace(BARE, stairs=(Stairs(at=(2, 2), arrive=(0, 0)),))
    assert np.abs(square(pixels(lit_view(board)) - pixels(lit_view(BARE)), 2, 2)).mean() > 30


def test_a_whole_board_shown_to_the_players_has_no_secret_label():
    board = replace(BARE, drawings=Drawings(labels=(Label(at=(4, 2), text="Ambush", secret=True),)))
    assert np.array_equal(pixels(lit_view(board, Audience.PLAYERS)), pixels(lit_view(BARE, Audience.PLAYERS)))
    assert not np.array_equal(pixels(lit_view(board)), pixels(lit_view(BARE)))


@pytest.mark.parametrize("look", COATS)
def test_no_paint_reaches_past_the_next_square_where_it_would_be_cut_off(look):
    squares, px = np.zeros((7, 7), np.uint8), 16
    squares[3, 3] = 1
    for corner in ((0, 0), (4, 8), (20, 12), (36, 4)):
        coats = COATS[look](NoiseBlock(corner, 5, px, pygame.Rect(0, 0, 5, 5)), squares)
        cover = np.max([opacity for _, opacity in coats], 0)
        assert cover[2 * px : 3 * px, 2 * px : 3 * px].max() > 0.5
        cover[px:-px, px:-px] = 0
        assert cover.max() < 0.02
