"""Smooth fields made from flags on squares. A field has `detail` samples along each side of a square."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from pygame import BLEND_RGB_MULT, Rect, Surface, surfarray

from vtt.board.segments import UNIT, Segments
from vtt.board.squares import Square, neighbours
from vtt.board.terrain import Mask
from vtt.render.palette import WHITE, Rgb
from vtt.render.smoothing import ALL_NINE, NINE, neighbourhoods, rise
from vtt.render.surfaces import opaque

Levels = NDArray[np.uint8]
"""From 0 for none to 255 for all, indexed `[y, x]`."""
Ramp = tuple[float, float]
"""The shares of flagged squares about a sample at which a field begins, and at which it is full."""

WITHIN: Ramp = (0.46, 0.82)
"""It ends at the edge of the flagged squares."""
ACROSS: Ramp = (0.1, 0.9)
BEYOND: Ramp = (0.03, 0.3)
"""It is full on the flagged squares, and ends in those beside them."""
_STEP = np.array([[0, 0, 0], [1, 0, 0], [1, 1, 1]])
_STEPS = [np.rot90(step, turns).ravel() for step in (_STEP, _STEP.T) for turns in range(4)]
_IS_SHOULDER = (NINE[:, None] == _STEPS).all(2).any(1)


def window(mask: Mask, area: Rect) -> Mask:
    """The flags of some squares. Past the board's edge, the last square goes on."""
    inside = mask[max(area.top, 0) : area.bottom, max(area.left, 0) : area.right]
    if inside.shape == (area.h, area.w) and min(area.topleft) >= 0:
        return inside.copy()
    rows = mask.take(np.arange(area.top, area.bottom), 0, mode="clip")
    return rows.take(np.arange(area.left, area.right), 1, mode="clip")


def shouldered(mask: Mask) -> Mask:
    """With the square beside each shallow step, which rounds the nubs at the compass points of a disc of squares."""
    filled = mask.copy()
    filled[1:-1, 1:-1] |= _IS_SHOULDER[neighbourhoods(mask)]
    return filled


def smoothed(mask: Mask, detail: int, ramp: Ramp, walls: Segments | None = None, corner: Square = (0, 0)) -> Levels:
    """The flags with their steps rounded off. They do not spread through `walls`, given the mask's `corner`."""
    if detail == 1:
        return mask * np.uint8(255)
    high, wide = mask.shape
    bits = np.zeros(mask.shape, np.int64)
    bits[1:-1, 1:-1] = neighbourhoods(mask)
    tiles = _tiles(detail, ramp).take(bits, 0)
    if walls and walls.all:
        for y, x in np.argwhere((bits != 0) & (bits != ALL_NINE)).tolist():
            if (square := (corner[0] + x, corner[1] + y)) in _beside(walls):
                tiles[y, x] = _walled_tile(walls, square, int(bits[y, x]), detail, ramp)
    rows = tiles.view(f"u{detail}")[..., 0].transpose(0, 2, 1)
    field = np.ascontiguousarray(rows).view(np.uint8).reshape(high * detail, wide * detail)
    return softened(field) if walls and walls.all and detail > 2 else field


@lru_cache(maxsize=4)
def _beside(walls: Segments) -> set[Square]:
    return {each for square in walls.by_square for each in (square, *neighbours(square))}


@lru_cache
def _weights(detail: int) -> NDArray[np.float64]:
    """How much each of the nine squares about a square counts at each of its samples."""
    across = (np.arange(detail) + 0.5) / detail
    spline = np.array([(1 - across) ** 2 / 2, 0.5 + across * (1 - across), across**2 / 2])
    return np.asarray(spline[:, None, :, None] * spline[None, :, None, :]).reshape(9, -1)


def eased(values: NDArray[np.floating], ramp: Ramp) -> Levels:
    """Nothing at the ramp's first value, and all at its second."""
    return np.asarray(rise(values, *ramp) * 255 + 0.5).astype(np.uint8)


@lru_cache
def _tiles(detail: int, ramp: Ramp) -> Levels:
    return eased(NINE @ _weights(detail), ramp).reshape(-1, detail, detail)


@lru_cache(maxsize=8192)
def _walled_tile(walls: Segments, square: Square, bits: int, detail: int, ramp: Ramp) -> Levels:
    """Each sample goes by those of the nine squares whose centres it can see."""
    near = {segment for each in (square, *neighbours(square)) for segment in walls.by_square.get(each, ())}
    ends = np.array([*near]).reshape(-1, 2, 2) / UNIT - square
    start, end = (ends[..., 0] + 1j * ends[..., 1]).T[..., None, None]
    across, steps = (np.arange(detail) + 0.5) / detail, np.arange(-0.5, 2)
    samples, centres = (across + 1j * across[:, None]).ravel(), (steps + 1j * steps[:, None]).reshape(9, 1)
    look, along = (samples - centres).conj(), (end - start).conj()
    spans = (look * (start - centres)).imag * (look * (end - centres)).imag <= 0
    parts = (along * (centres - start)).imag * (along * (samples - start)).imag <= 0
    weights = _weights(detail) * ~(spans & parts).any(0)
    return eased(NINE[bits] @ weights / np.maximum(weights.sum(0), 1e-9), ramp).reshape(detail, detail)


def softened(field: Levels) -> Levels:
    """Blurred by one sample, which takes the jags off a slanting edge."""
    wide = field.astype(np.uint16)
    wide[1:-1] += wide[:-2] + wide[2:] + wide[1:-1]
    wide[:, 1:-1] += wide[:, :-2] + wide[:, 2:] + wide[:, 1:-1]
    return (wide >> 4).astype(np.uint8)


def tinted(field: Levels, color: Rgb = WHITE) -> Surface:
    """Black where the field is empty, and the colour where it is full."""
    surface = opaque((field.shape[1], field.shape[0]))
    np.multiply(field, np.uint32(0x010101), out=surfarray.pixels2d(surface).T, dtype=np.uint32)
    if color != WHITE:
        surface.fill(color, special_flags=BLEND_RGB_MULT)
    return surface
