"""Surfaces in the one pixel format that everything is drawn in."""

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Surface

from vtt.render.camera import Position, pixel


def clear(size: tuple[int, int]) -> Surface:
    return Surface(size, pygame.SRCALPHA, 32)


def opaque(size: tuple[int, int]) -> Surface:
    return Surface(size, 0, 32)


def from_pixels(pixels: NDArray[np.integer]) -> Surface:
    """A surface of ARGB numbers, indexed `[y, x]`."""
    surface = clear((pixels.shape[1], pixels.shape[0]))
    if pixels.size:
        pygame.surfarray.pixels2d(surface).T[...] = pixels
    return surface


def stamp(surface: Surface, image: Surface, centre: Position, opacity: float = 1) -> None:
    """Draws an image centred on a position."""
    if opacity < 1:
        image = image.copy()
        image.set_alpha(max(round(255 * opacity), 0))
    surface.blit(image, (pixel(centre[0] - image.width / 2), pixel(centre[1] - image.height / 2)))
