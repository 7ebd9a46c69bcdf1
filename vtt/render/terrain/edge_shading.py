"""The shading along the edges where two kinds of square meet: shadows and shores."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import repeat

import numpy as np
from numpy.typing import NDArray
from pygame import Surface

from vtt.board.terrain import Mask
from vtt.render.cache import sprite
from vtt.render.palette import FLOOR, FOAM, INK, SHALLOW, WHITE, Rgb, lit, mixed
from vtt.render.smoothing import neighbourhoods, rise
from vtt.render.surfaces import from_pixels


@dataclass(frozen=True, eq=False)
class Fringe:
    """Shading that depends on the distance from some neighbouring squares."""

    stops: tuple[tuple[float, Rgb, int], ...]
    """Distances in squares, each with the colour and opacity there."""
    slant: float = 0
    """How much further it reaches from the top and left, where the light comes from."""
    rounded: bool = False
    """It curves round an inner corner and wavers, as a shore does."""


def _fade(color: Rgb, reach: float) -> Fringe:
    shares = np.linspace(0, 1, 9)
    opacities = (255 * (1 - rise(shares))).round().astype(int)
    stops = tuple(zip((0.02 + reach * shares).tolist(), repeat(color), opacities.tolist()))
    return Fringe(stops, rounded=True)


SHADOW = Fringe(((0, INK, 135), (0.08, INK, 80), (0.2, INK, 30), (0.36, INK, 0)), slant=0.35)
OUTLINE = Fringe(((0.1, INK, 255), (0.115, WHITE, 52), (0.15, WHITE, 40), (0.165, WHITE, 0)))
INTO_ROCK = Fringe(((0, INK, 200), (0.05, INK, 110), (0.4, INK, 0)))
_SAND = lit(FLOOR, -0.14)
SHORE = Fringe(
    ((0.02, _SAND, 255), (0.085, lit(_SAND, -0.3), 255), (0.1, FOAM, 235), (0.135, FOAM, 110), (0.36, FOAM, 0)),
    rounded=True,
)
SHELF = _fade(mixed(SHALLOW, FOAM, 0.06), 0.24)

_ITSELF = 1 << 4
"""The nine squares about a square are bits 0 to 8, row by row."""


def _simplest(bits: int) -> int:
    """A side is nearer than its two corners, so they add nothing to it. Without them, far fewer sprites are needed."""
    for side, corners in ((1, (0, 2)), (3, (0, 6)), (5, (2, 8)), (7, (6, 8))):
        if bits >> side & 1:
            bits &= ~(1 << corners[0] | 1 << corners[1])
    return _ITSELF if bits & _ITSELF else bits


_SIMPLEST = np.array([_simplest(bits) for bits in range(512)])


def surroundings(mask: Mask) -> NDArray[np.int64]:
    """For each square but the outermost, one bit for each of the nine squares about it that is in the mask."""
    bits: NDArray[np.int64] = _SIMPLEST[neighbourhoods(mask)]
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
    """The ARGB colour at each of 256 distances."""
    places = [stop[0] for stop in kind.stops]
    channels = zip(*((*color, opacity) for _, color, opacity in kind.stops), strict=True)
    red, green, blue, alpha = (np.interp(np.arange(256) / 255, places, c).round().astype(np.uint32) for c in channels)
    return np.asarray(alpha << 24 | red << 16 | green << 8 | blue, np.uint32)
