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


def workpiece(size: tuple[int, int]) -> Surface:
    """An opaque surface for pixels that are drawn on right after they are copied to it or from it.

    Between aligned rows SDL copies past the processor's caches, and what is drawn next takes up to three times as long.
    These rows are never aligned.
    """
    return opaque((size[0] | 1, size[1])).subsurface((0, 0), size)


def from_pixels(pixels: NDArray[np.integer]) -> Surface:
    """A surface of ARGB numbers, indexed `[y, x]`."""
    if not pixels.size:
        return clear((pixels.shape[1], pixels.shape[0]))
    return pygame.image.frombuffer(pixels.astype("<u4", "C").data, (pixels.shape[1], pixels.shape[0]), "BGRA")


def stamp(surface: Surface, image: Surface, centre: Position, opacity: float = 1) -> None:
    """Draws an image centred on a position."""
    if opacity < 1:
        image = image.copy()
        image.set_alpha(max(round(255 * opacity), 0))
    surface.blit(image, (pixel(centre[0] - image.width / 2), pixel(centre[1] - image.height / 2)))
