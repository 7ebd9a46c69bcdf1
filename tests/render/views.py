"""Views drawn in ASCII, and the pixels that they give."""

from io import BytesIO

import numpy as np
import pygame
from PIL import Image

from vtt.board.board import Board
from vtt.engine.model.view import Audience, View
from vtt.render.overlay import Overlay
from vtt.render.painter import Painter

NOTHING_ADDED = Overlay()


def view_of(grid, *, light=None, gm=False, tokens=(), loot=(), crowd=1, **features):
    """In `light`, `*` is in sight, `-` is remembered and `?` is unseen."""
    board = Board(grid=tuple(grid.split()), **features)
    rows = np.array([list(row) for row in light.split()]) if light else np.full(board.size[::-1], "*")
    audience = Audience.GM if gm else Audience.PLAYERS
    return View(
        audience=audience, board=board, seen=rows != "?", visible=rows == "*", tokens=tokens, loot=loot, crowd=crowd
    )


def pixels(surface):
    """Indexed `[y, x]`."""
    return pygame.surfarray.array3d(surface).swapaxes(0, 1)


def frame(painter, camera, view, overlay=NOTHING_ADDED, now=0.0):
    surface = pygame.Surface(camera.size, 0, 32)
    surface.fill("magenta")
    painter.draw(surface, camera, view, overlay, now)
    return pixels(surface)


def settled(camera, view, overlay=NOTHING_ADDED, painter=None):
    painter = painter or Painter({})
    for _ in range(100):
        picture = frame(painter, camera, view, overlay)
        if not painter.unfinished:
            return picture
    raise AssertionError("the painter never finishes")


def png(array):
    file = BytesIO()
    Image.fromarray(np.asarray(array, np.uint8)).save(file, "PNG")
    return file.getvalue()
