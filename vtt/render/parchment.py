"""The sheet that a handout is written on."""

import numpy as np
import pygame
from pygame import Surface

from vtt.render.cache import sprite
from vtt.render.surfaces import clear

_PALE, _BROWN = np.array((243, 230, 198)), np.array((150, 108, 58))


def _clouds(rng: np.random.Generator, size: tuple[int, int], grain: int) -> np.ndarray:
    """Smooth noise from -0.5 to 0.5, with blots of about `grain` pixels."""
    coarse = rng.integers(0, 256, (size[0] // grain + 2, size[1] // grain + 2, 1), np.uint8).repeat(3, axis=2)
    smooth = pygame.transform.smoothscale(pygame.surfarray.make_surface(coarse), size)
    return pygame.surfarray.array_red(smooth).astype(np.float32) / 255 - 0.5


@sprite
def parchment(size: tuple[int, int]) -> Surface:
    """Mottled, and browner towards its uneven edge."""
    rng, unit = np.random.default_rng(1), max(min(size) // 60, 2)
    x, y = np.ogrid[: size[0], : size[1]]
    inward = np.minimum(np.minimum(x, size[0] - 1 - x), np.minimum(y, size[1] - 1 - y)).astype(np.float32) / unit
    blots, specks = _clouds(rng, size, 9 * unit), _clouds(rng, size, unit)
    inward += 0.7 * blots + 0.25 * specks - 0.5
    age = 0.5 * np.exp(-np.maximum(inward, 0) / 2.2) + 0.1 * blots + 0.035 * specks + 0.06
    sheet = clear(size)
    pygame.surfarray.pixels3d(sheet)[:] = _PALE + (_BROWN - _PALE) * age.clip(0, 1)[..., None]
    pygame.surfarray.pixels_alpha(sheet)[:] = (inward * unit).clip(0, 1) * 255
    return sheet
