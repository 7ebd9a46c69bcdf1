"""Tokens must read from across a room, and without colour."""

import numpy as np
import pygame
import pytest

from tests.render.views import pixels
from vtt.engine.model.view import Pip, Token
from vtt.render.painter import Painter
from vtt.render.palette import FLOOR
from vtt.render.tokens import token_sprite

PX = 32
"""A token's sprite when a whole bundled map is shown at 720p."""


def grey(sprite):
    ground = pygame.Surface(sprite.size, 0, 32)
    ground.fill(FLOOR)
    ground.blit(sprite)
    return pixels(ground) @ (0.3, 0.59, 0.11)


def token(side="party", **state):
    return Token(name="Ann", side=side, at=(0, 0), color="#3b82f6", **state)


def on_board(token):
    return token_sprite.figure(token_sprite.Look.of(token, None), PX)


def in_panel(token):
    return Painter({}).portrait(token, PX)


def contrast(one, other):
    """The share of the sprite that is plainly lighter or darker."""
    return np.mean(abs(grey(one) - grey(other)) > 70)


@pytest.mark.parametrize("draw", [on_board, in_panel])
def test_sides_differ_in_grey(draw):
    assert contrast(draw(token("party")), draw(token("foes"))) > 0.15


@pytest.mark.parametrize("draw", [on_board, in_panel])
@pytest.mark.parametrize("side", ["party", "foes"])
def test_half_health_differs_from_full_in_grey(draw, side):
    assert contrast(draw(token(side, health=1)), draw(token(side, health=0.51))) > 0.035


@pytest.mark.parametrize("count", [1, 2])
def test_a_lone_pip_or_a_pair_is_a_third_of_the_token_wide(count):
    good, bad = (on_board(token(pips=(Pip("Slow", tone=tone),) * count)) for tone in ("good", "bad"))
    assert (abs(grey(good) - grey(bad)) > 70).any(0).sum() >= count * PX // 3
