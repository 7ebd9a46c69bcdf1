"""One square of each kind of ground, and the shading along the edges where two kinds meet."""

from dataclasses import dataclass
from functools import lru_cache, partial
from random import Random

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Surface

from vtt.board.terrain import Mask
from vtt.render.cache import reduced, sprite
from vtt.render.palette import DEEP, FLOOR, FOAM, FOG, INK, LEAF, ROCK, SHALLOW, VEIL, WALL, WHITE, Rgb, lit, mixed
from vtt.render.vector import box, clear, disc, drawn, from_pixels, opaque, paint, path, polygon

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
    tile, third = opaque((px, px)), -(-px // 3)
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
def grid(opacity: int, px: int) -> Surface:
    """A square's lines, for ground that has none of its own."""
    return _gridded(clear((px, px)), (*INK, opacity))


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


@dataclass(frozen=True, eq=False)
class Fringe:
    """Shading that depends on the distance from some neighbouring squares."""

    stops: tuple[tuple[float, Rgb, int], ...]
    """Distances in squares, each with the colour and opacity there."""
    slant: float = 0
    """How much further it reaches from the top and left, where the light comes from."""
    rounded: bool = False
    """It curves round an inner corner and wavers, as a shore does."""


def _fade(color: Rgb, opacity: int, reach: float, slant: float = 0, rounded: bool = False) -> Fringe:
    shares = [step / 8 for step in range(9)]
    stops = tuple((0.02 + reach * s, color, round(opacity * (1 - s * s * (3 - 2 * s)))) for s in shares)
    return Fringe(stops, slant, rounded)


REMEMBERED_OPACITY, VEIL_OPACITY = 145, 46
SHADOW = Fringe(((0, INK, 135), (0.08, INK, 80), (0.2, INK, 30), (0.36, INK, 0)), slant=0.35)
OUTLINE = Fringe(((0.1, INK, 255), (0.115, WHITE, 52), (0.15, WHITE, 40), (0.165, WHITE, 0)))
INTO_ROCK = Fringe(((0, INK, 200), (0.05, INK, 110), (0.4, INK, 0)))
_SAND = lit(FLOOR, -0.14)
SHORE = Fringe(
    ((0.02, _SAND, 255), (0.085, lit(_SAND, -0.3), 255), (0.1, FOAM, 235), (0.135, FOAM, 110), (0.36, FOAM, 0)),
    rounded=True,
)
SHELF = _fade(mixed(SHALLOW, FOAM, 0.06), 255, 0.24, rounded=True)
UNSEEN = _fade(FOG, 255, 0.42)
REMEMBERED = _fade(FOG, REMEMBERED_OPACITY, 0.48)
VEILED = _fade(VEIL, VEIL_OPACITY, 0.25)

_ITSELF = 1 << 4


def _simplest(bits: int) -> int:
    for side, corners in ((1, (0, 2)), (3, (0, 6)), (5, (2, 8)), (7, (6, 8))):
        if bits >> side & 1:
            bits &= ~(1 << corners[0] | 1 << corners[1])
    return _ITSELF if bits & _ITSELF else bits


_SIMPLEST = np.array([_simplest(bits) for bits in range(512)])


def surroundings(mask: Mask) -> NDArray[np.int64]:
    """For each square but the outermost, one bit for each of the nine squares about it that is in the mask."""
    flags = mask.astype(np.int64)
    rows = flags[:, :-2] + 2 * flags[:, 1:-1] + 4 * flags[:, 2:]
    bits: NDArray[np.int64] = _SIMPLEST[rows[:-2] + 8 * rows[1:-1] + 64 * rows[2:]]
    return bits


@sprite
def fringe(kind: Fringe, bits: int, px: int) -> Surface:
    """The shading of a square with these `surroundings`."""
    near = _gaps(kind.slant, px)[[bit for bit in range(9) if bits >> bit & 1]]
    if kind.rounded:
        waver = 0.014 * np.sin(4 * np.pi * (np.arange(px, dtype=np.float32) + 0.5) / px)
        distance = 0.5 - np.sqrt((np.maximum(0.5 - near, 0) ** 2).sum(0)) + waver + waver[:, None]
    else:
        distance = near.min(0)
    return from_pixels(_ramp(kind).take((distance * 255).astype(np.int16), mode="clip"))


@lru_cache(maxsize=4)
def _gaps(slant: float, px: int) -> NDArray[np.float32]:
    """How far each pixel is from each of the nine squares about it."""
    across = (np.arange(px, dtype=np.float32) + 0.5) / px
    squared = np.array([across / (1 + slant), np.zeros_like(across), (1 - across) / (1 - slant)]) ** 2
    gaps: NDArray[np.float32] = np.sqrt(squared[:, None, :, None] + squared[None, :, None, :]).reshape(9, px, px)
    return gaps


@lru_cache
def _ramp(kind: Fringe) -> NDArray[np.uint32]:
    places = [stop[0] for stop in kind.stops]
    channels = zip(*((*color, opacity) for _, color, opacity in kind.stops), strict=True)
    red, green, blue, alpha = (np.interp(np.arange(256) / 255, places, c).round().astype(np.uint32) for c in channels)
    return np.asarray(alpha << 24 | red << 16 | green << 8 | blue, np.uint32)
