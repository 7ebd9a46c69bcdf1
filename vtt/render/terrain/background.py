"""The background picture under one piece of a scene.

Each square is scaled from its own pixels alone, so that nothing bleeds out from under the fog.
"""

from itertools import pairwise
from math import ceil, floor

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Surface

from vtt.render.surfaces import clear, from_pixels
from vtt.render.terrain.scene import Piece, edges


def background(piece: Piece, scale: float, *, smooth: bool) -> Surface | None:
    """None if the board has no picture. Scaling it smoothly is slow."""
    style, (left, top, wide, high) = piece.style, piece.block
    if style.picture is None:
        return None
    pixels = np.rot90(pygame.surfarray.pixels2d(style.picture).T, -style.turns)
    columns = [_own(x, pixels.shape[1] / style.size[0]) for x in range(left, left + wide)]
    rows = [_own(y, pixels.shape[0] / style.size[1]) for y in range(top, top + high)]
    xs, ys = edges(left, wide, scale), edges(top, high, scale)
    left, top = columns[0].start, rows[0].start
    if not smooth:
        strips = pixels[:, left : columns[-1].stop][_sampled(rows, ys)]
        return from_pixels(strips.take(_sampled(columns, xs) - left, 1))
    part, scaled = style.picture, clear((xs[-1], ys[-1]))
    if style.turns:
        part = from_pixels(pixels[top : rows[-1].stop, left : columns[-1].stop])
    else:
        left = top = 0
    for row, (y, below) in zip(rows, pairwise(ys), strict=True):
        for column, (x, beyond) in zip(columns, pairwise(xs), strict=True):
            square = part.subsurface(column.start - left, row.start - top, len(column), len(row))
            scaled.blit(pygame.transform.smoothscale(square, (beyond - x, below - y)), (x, y))
    return scaled


def _own(square: int, density: float) -> range:
    """The picture's pixels that lie wholly in a square, or else the one at its middle."""
    middle = floor((square + 0.5) * density)
    return range(ceil(square * density - 1e-6), floor((square + 1) * density + 1e-6)) or range(middle, middle + 1)


def _sampled(squares: list[range], borders: list[int]) -> NDArray[np.intp]:
    """The picture's nearest pixel for each pixel of the screen."""
    spans = [(own, b - a) for own, (a, b) in zip(squares, pairwise(borders), strict=True)]
    return np.array([own[(2 * n + 1) * len(own) // (2 * px)] for own, px in spans for n in range(px)], np.intp)
