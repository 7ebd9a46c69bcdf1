"""The sheet that a handout is written on."""

from math import ceil, sqrt
from random import Random

import numpy as np
import pygame
from pygame import Surface

from vtt.render.cache import sprite
from vtt.render.surfaces import clear

_PALE, _BROWN = np.array((243, 230, 198)), np.array((150, 108, 58))
_SHADES = (np.linspace(_PALE, _BROWN, 256).astype(np.uint32) << np.array((16, 8, 0), np.uint32)).sum(1, np.uint32)
_FINEST = 300_000
"""The most pixels that are worked out. A larger sheet is scaled up from so many."""


def _clouds(rng: Random, size: tuple[int, int], grain: int) -> np.ndarray:
    """Smooth noise from -0.5 to 0.5, with blots of about `grain` pixels."""
    blots = size[0] // grain + 2, size[1] // grain + 2
    coarse = pygame.image.frombytes(rng.randbytes(4 * blots[0] * blots[1]), blots, "RGBX")
    smooth = pygame.transform.smoothscale(coarse, size)
    return pygame.surfarray.pixels_red(smooth).astype(np.float32) / 255 - 0.5


@sprite
def parchment(size: tuple[int, int]) -> Surface:
    """Mottled, and browner towards its uneven edge."""
    shrink = min(sqrt(_FINEST / max(size[0] * size[1], 1)), 1)
    return pygame.transform.smoothscale(_sheet((ceil(size[0] * shrink), ceil(size[1] * shrink))), size)


def _sheet(size: tuple[int, int]) -> Surface:
    rng, unit = Random(1), max(min(size) // 60, 2)
    x, y = np.arange(size[0], dtype=np.float32)[:, None], np.arange(size[1], dtype=np.float32)
    inward = np.minimum(np.minimum(x, size[0] - 1 - x), np.minimum(y, size[1] - 1 - y)) / unit
    blots, specks = _clouds(rng, size, 9 * unit), _clouds(rng, size, unit)
    inward += 0.7 * blots + 0.25 * specks - 0.5
    age = 0.5 * np.exp(-np.maximum(inward, 0) / 2.2) + 0.1 * blots + 0.035 * specks + 0.06
    sheet = clear(size)
    alpha = ((inward * unit).clip(0, 1) * 255).astype(np.uint32)
    pygame.surfarray.pixels2d(sheet)[:] = _SHADES[(age.clip(0, 1) * 255).astype(np.uint8)] | alpha << 24
    return sheet
