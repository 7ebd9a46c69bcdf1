"""Coats of paint that cover some squares and end in an edge of their own: a verge, a bank, the foot of a cliff.

The covered squares are blurred into a depth that is 0 outside, 1 inside and a half on their border, and noise makes it
waver. A square's picture depends only on the nine squares about it, so it is cached and fits those beside it.
"""

from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Surface

from vtt.render.cache import SurfaceCache, sprite
from vtt.render.palette import INK, WHITE, Rgb
from vtt.render.smoothing import NINE, Field, rise
from vtt.render.surfaces import clear, from_pixels
from vtt.render.terrain import materials
from vtt.render.terrain.patterns import PERIOD, clouds, noise

_NOISE_PX = 48
_EDGES = SurfaceCache(24 << 20)
"""They are so many that they would push all other sprites out of a shared cache."""

_DARKEST = 170
_RELIEF = np.array(
    [-light << 24 | 0x080810 if light < 0 else int(0.55 * light) << 24 | 0xFFF4E0 for light in range(-_DARKEST, 311)],
    np.uint32,
)
"""The ARGB of a rim, from the side in shade to the side in the light."""


@dataclass(frozen=True, eq=False)
class Coat:
    material: materials.Material | None = None
    fade: tuple[float, float] = (0.49, 0.51)
    """The depths at which the material begins, and at which it is opaque."""
    tints: tuple[tuple[float, Rgb, int], ...] = ()
    """Depths, each with the colour and opacity of a tint over the material."""
    blur: float = 0.75
    """In squares. With `shift`, it is at most 1."""
    shift: float = 0
    """How far it lies to the bottom right, as a shadow does."""
    waver: float = 0
    fray: float = 0
    """Like `waver`, but as fine as blades of grass."""
    relief: float = 0
    """How strongly its rim catches the light."""


def edge(coat: Coat, covered: int, bare: int, place: int, px: int) -> Surface:
    """A square of the coat. Neighbours that are neither `covered` nor `bare` go along with those near them."""
    key = coat, covered, bare, place, px
    return _EDGES.get(key) or _EDGES.put(key, _edge(*key))


def _edge(coat: Coat, covered: int, bare: int, place: int, px: int) -> Surface:
    depth, play = _depth(coat.blur, coat.shift, covered, bare, px)
    if coat.waver or coat.fray:
        depth = depth + play * _noise(coat.waver, coat.fray, place, px)
    steps = (depth[1:-1, 1:-1] * 255).astype(np.intp)
    opacities, tints = _ramps(coat)
    if coat.material is None:
        return from_pixels(tints.take(steps, mode="clip"))
    colors = pygame.surfarray.pixels2d(materials.tile(coat.material, place, px)).T
    square = from_pixels(colors & 0xFFFFFF | opacities.take(steps, mode="clip"))
    if coat.relief:
        height = np.minimum(np.maximum(depth, coat.fade[1]), 1)
        light = (height[2:, 2:] - height[:-2, :-2]) * (coat.relief * px * coat.blur)
        square.blit(from_pixels(_RELIEF.take(light.astype(np.intp) + _DARKEST, mode="clip")))
    if coat.tints:
        square.blit(from_pixels(tints.take(steps, mode="clip")))
    return square


@sprite
def whole(coat: Coat, place: int, px: int) -> Surface:
    """A square deep inside the coat."""
    if coat.material:
        return materials.tile(coat.material, place, px)
    square = clear((px, px))
    square.fill((*coat.tints[-1][1], coat.tints[-1][2]))
    return square


@lru_cache(maxsize=64)
def _depth(blur: float, shift: float, covered: int, bare: int, px: int) -> tuple[Field, Field]:
    """The depth before it wavers, and how far it may: most on the border, and not at all far from it."""
    weights = _weights(blur, shift, px)
    inside, outside = (weights.T @ NINE[bits].reshape(3, 3) @ weights for bits in (covered, bare))
    depth = inside / (inside + outside)
    return depth, 4 * depth * (1 - depth)


@lru_cache(maxsize=32)
def _weights(blur: float, shift: float, px: int) -> Field:
    """How much the square before, this one and the next count at each pixel, with one more pixel at either end."""
    across = (np.arange(-1, px + 1) + 0.5) / px - shift
    before, after = (rise(0.5 - gap / (2 * blur)) for gap in (across, 1 - across))
    return np.array([before, 1 - before - after, after], np.float32) + np.float32(1e-5)


def _noise(waver: float, fray: float, place: int, px: int) -> Field:
    """So much of the broad and of the fine noise, over one square of the sheet."""
    row, column = divmod(place, PERIOD)
    top, left, weights = row * _NOISE_PX, column * _NOISE_PX, _sampling(px)
    broad, fine = _noises()[:, top : top + _NOISE_PX + 3, left : left + _NOISE_PX + 3]
    sampled: Field = weights @ (waver * broad + fray * fine) @ weights.T
    return sampled


@lru_cache(maxsize=4)
def _sampling(px: int) -> Field:
    """How much each point of the noise counts at each pixel."""
    places = ((np.arange(-1, px + 1) + 0.5) * _NOISE_PX / px + 1).clip(0, _NOISE_PX + 2)
    return np.asarray((1 - abs(places[:, None] - np.arange(_NOISE_PX + 3))).clip(0), np.float32)


@cache
def _noises() -> Field:
    side = PERIOD * _NOISE_PX
    both = np.array([clouds(40, 13, 3, side), noise(41, 130, side=side)]).clip(-1.5, 1.5)
    return np.pad(both, ((0, 0), (1, 2), (1, 2)), "wrap")


@cache
def _ramps(coat: Coat) -> tuple[NDArray[np.uint32], NDArray[np.uint32]]:
    """The material's opacity and the tint, as ARGB, at each of 256 depths."""
    depths, stops = np.arange(256) / 255, coat.tints or ((0, INK, 0), (1, WHITE, 0))
    channels = zip(*((*color, opacity) for _, color, opacity in stops), strict=True)
    red, green, blue, alpha = (np.interp(depths, [s[0] for s in stops], c).astype(np.uint32) for c in channels)
    opacities = np.interp(depths, coat.fade, (0, 255)).astype(np.uint32) << 24
    return np.asarray(opacities, np.uint32), np.asarray(alpha << 24 | red << 16 | green << 8 | blue, np.uint32)
