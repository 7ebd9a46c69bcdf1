"""One square of each kind of ground."""

from functools import lru_cache, partial
from math import ceil
from random import Random

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Surface

from vtt.render.cache import reduced, sprite
from vtt.render.palette import DEEP, FLOOR, FOAM, INK, LEAF, ROCK, SHALLOW, WALL, Rgb, lit, mixed
from vtt.render.surfaces import clear, opaque
from vtt.render.vector import box, disc, drawn, paint, path, polygon

VARIANTS = 12
RIPPLES = 16
"""The frames of the water's movement."""

_Slab = tuple[float, float, float, float]
_WHOLE: list[_Slab] = [(0, 0, 100, 100)]
_PAVINGS: list[list[_Slab]] = [
    _WHOLE,
    [(0, 0, 100, 56), (0, 56, 100, 44)],
    _WHOLE,
    [(0, 0, 42, 100), (42, 0, 58, 100)],
    _WHOLE,
    [(0, 0, 58, 46), (58, 0, 42, 46), (0, 46, 100, 54)],
]
_COURSES: list[_Slab] = [(0, 0, 50, 34), (50, 0, 50, 34), (-25, 34, 50, 33), (25, 34, 50, 33), (75, 34, 50, 33)]
_COURSES += [(0, 67, 50, 33), (50, 67, 50, 33)]


@sprite
def floor(variant: int, px: int) -> Surface:
    return _gridded(reduced(partial(_flagstones, variant), px), lit(FLOOR, -0.36))


@sprite
def _flagstones(variant: int, px: int) -> Surface:
    """Their joints are faint, so that the grid's own lines stand out."""
    chance = Random(variant)
    stone = lit(mixed(FLOOR, (168, 168, 160), chance.random() * 0.55), chance.uniform(-0.05, 0.05))
    shapes = [box(-50, -50, 100, 100, paint(lit(stone, -0.16)))]
    for slab in _PAVINGS[variant % len(_PAVINGS)]:
        shapes += _slab(slab, lit(stone, chance.uniform(-0.035, 0.035)), chance)
    x, y = chance.uniform(-25, 25), chance.uniform(-25, 25)
    if variant % 8 == 2:
        shapes.append(path(f"M{x} -48l5 13l-7 9l6 12m-6 -12l-10 4", paint(line=1.3, opacity=0.22)))
    if variant == 4:
        moss = paint(LEAF, opacity=0.06)
        shapes += [disc(chance.gauss(-24, 11), chance.gauss(24, 11), chance.uniform(4, 11), moss) for _ in range(12)]
    shapes += [disc(x + 9 * n, y - 14 * n * n + 8, 1.5, paint(INK, opacity=0.12)) for n in range(-1, variant % 3)]
    return _weathered(drawn(shapes, px), variant)


@sprite
def zone(variant: int, px: int) -> Surface:
    """The floor of a square that holds several creatures: smaller stones in a bold frame."""
    tile, third = opaque((px, px)), ceil(px / 3)
    for index in range(9):
        tile.blit(floor((variant + index * 5) % VARIANTS, third), (index % 3 * third, index // 3 * third))
    wash = clear((px, px))
    wash.fill((*FLOOR, 120))
    tile.blit(wash, (0, 0))
    return tile


@sprite
def wall(variant: int, px: int) -> Surface:
    return reduced(partial(_masonry, variant), px)


@sprite
def _masonry(variant: int, px: int) -> Surface:
    chance = Random(variant)
    shapes = [box(-50, -50, 100, 100, paint(lit(WALL, -0.4)))]
    for slab in _COURSES:
        # A block that runs on into the next square must have the same colour there.
        whole = 0 <= slab[0] <= 50
        shapes += _slab(slab, lit(WALL, chance.uniform(-0.14, 0.07) if whole else 0), chance)
    return _weathered(drawn(shapes, px), variant)


@sprite
def rock(px: int) -> Surface:
    tile = opaque((px, px))
    tile.fill(ROCK)
    return tile


@sprite
def water(deep: bool, px: int) -> Surface:
    return _gridded(reduced(partial(_pool, deep), px), lit(DEEP if deep else SHALLOW, -0.12))


@sprite
def _pool(deep: bool, px: int) -> Surface:
    """Light plays on it in a net that goes on from square to square."""
    y, x = (np.indices((px, px), np.float32) + 0.5) * (2 * np.pi / px)
    waves = np.sin(x + 1.1 * np.sin(y)) + np.sin(2 * y + 0.9 * np.sin(x + 1)) + 0.6 * np.sin(2 * x - y)
    tile = opaque((px, px))
    tile.fill(DEEP if deep else SHALLOW)
    tile.blit(_tinted(FOAM, np.exp(-5 * waves**2) * (12 if deep else 26) + 3 * waves + 9), (0, 0))
    return tile


def ripple(frame: int) -> list[str]:
    """Two wavelets that swell, drift and fade, half a beat apart."""
    shapes = []
    for x, y, lag in ((-36, -14, 0), (-14, 18, 0.5)):
        age = (frame / RIPPLES + lag) % 1
        style = paint(line=3.2, ink=FOAM, opacity=2.4 * age * (1 - age))
        shapes.append(path(f"M{x + 12 * age:.1f} {y - 5 * age:.1f}q9 7 18 0q9 7 18 0", style))
    return shapes


@sprite
def grid(px: int) -> Surface:
    """A square's lines, for ground that has none of its own."""
    return _gridded(clear((px, px)), (*INK, 40))


@sprite
def zone_border(px: int) -> Surface:
    return drawn([box(-50, -50, 100, 100, paint(line=2.6, opacity=0.7))], px)


def _slab(slab: _Slab, color: Rgb, chance: Random) -> list[str]:
    left, top, right, bottom = slab[0] - 49, slab[1] - 49, slab[0] + slab[2] - 51, slab[1] + slab[3] - 51
    a, b, c, d = (chance.uniform(1.5, 6) for _ in range(4))
    corners = [(left, top + a), (left + a, top), (right - b, top), (right, top + b)]
    corners += [(right, bottom - c), (right - c, bottom), (left + d, bottom), (left, bottom - d)]
    light = f"M{left + 2} {bottom - d - 1}V{top + a + 1}L{left + a + 1} {top + 2}H{right - b - 1}"
    return [polygon(corners, paint(color)), path(light, paint(line=2.4, ink=lit(color, 0.13)))]


def _gridded(tile: Surface, color: tuple[int, ...]) -> Surface:
    line = max(round(tile.width / 56), 1)
    tile.fill(color, (0, 0, tile.width, line))
    tile.fill(color, (0, 0, line, tile.width))
    return tile


def _weathered(image: Surface, variant: int) -> Surface:
    tile = opaque(image.size)
    tile.blit(image, (0, 0))
    stains = _stains().subsurface(variant % 4 * 64, variant // 4 * 64, 64, 64)
    tile.blit(pygame.transform.smoothscale(stains, image.size), (0, 0))
    return tile


@lru_cache(maxsize=1)
def _stains() -> Surface:
    chance = np.random.default_rng(0)
    sheet = clear((256, 256))
    for cells, strength in ((14, 20), (48, 12), (256, 16)):
        layer = _tinted((52, 42, 34), chance.random((cells, cells)) ** 2 * strength)
        sheet.blit(pygame.transform.smoothscale(layer, sheet.size), (0, 0))
    return sheet


def _tinted(color: Rgb, alpha: NDArray[np.floating]) -> Surface:
    surface = clear((alpha.shape[1], alpha.shape[0]))
    surface.fill(color)
    pygame.surfarray.pixels_alpha(surface)[...] = alpha.T.clip(0, 255)
    return surface
