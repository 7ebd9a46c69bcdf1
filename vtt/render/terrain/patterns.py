"""Seamless patterns, indexed `[y, x]`, from which the materials are made."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from vtt.render.smoothing import Field

PERIOD, SQUARE_PX = 8, 80
"""A material is a sheet of so many squares each way, at so many pixels to a square."""
SIDE = PERIOD * SQUARE_PX


class Stones(NamedTuple):
    """A sheet cut into stones or boards."""

    shade: Field
    """A number from -1 to 1 that is the same all over one stone."""
    inset: Field
    """How many pixels it is to the nearest joint."""


def noise(seed: int, across: int, down: int = 0, side: int = SIDE) -> Field:
    """Smooth noise, mostly between -1 and 1, with about so many bumps each way."""
    knots = np.random.default_rng(seed).standard_normal((down or across, across), np.float32)
    return _widened(np.ascontiguousarray(_widened(knots.T, side).T), side)


def _widened(knots: Field, side: int) -> Field:
    """Its rows joined by a quadratic spline that wraps round."""
    place = np.arange(side, dtype=np.float32) * len(knots) / side
    first, part = place.astype(np.intp), (place % 1)[:, None]
    weights = np.stack([(1 - part) ** 2 / 2, 0.5 + part - part**2, part**2 / 2], 2)
    rows = knots.take(first[:, None] + np.arange(3), 0, mode="wrap")
    wide: Field = (weights @ rows)[:, 0]
    return wide


def clouds(seed: int, bumps: int, octaves: int = 4, side: int = SIDE) -> Field:
    """Noise with ever finer and fainter noise on it."""
    total = np.zeros((side, side), np.float32)
    for octave in range(octaves):
        total += noise(seed + 101 * octave, int(bumps * 2.3**octave), side=side) * 0.6**octave
    return total


def slope(height: Field) -> Field:
    """Positive where it faces the light, which comes from the top left."""
    return np.roll(height, (-1, -1), (0, 1)) - np.roll(height, (1, 1), (0, 1))


def courses(seed: int, rows: int, shortest: float, longest: float, uneven: float = 0) -> Stones:
    """Rows of blocks, whose lengths are in squares."""
    chance, places = np.random.default_rng(seed), np.arange(SIDE) + 0.5

    def cut(lengths: NDArray[np.float64]) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
        joints = np.append(0, lengths.cumsum()) * SIDE / lengths.sum()
        index = joints.searchsorted(places) - 1
        return index, np.minimum(places - joints[index], joints[index + 1] - places)

    row, down = cut(1 + uneven * chance.uniform(-1, 1, rows))
    shades, insets, count = [], [], round(2 * PERIOD / (shortest + longest))
    for shift in chance.integers(SIDE, size=rows):
        block, across = cut(chance.uniform(shortest, longest, count))
        shades.append(np.roll(chance.uniform(-1, 1, count)[block], shift))
        insets.append(np.roll(across, shift))
    inset = np.minimum(np.array(insets, np.float32)[row], down.astype(np.float32)[:, None])
    return Stones(np.array(shades, np.float32)[row], inset)


@lru_cache(maxsize=1)
def cells(seed: int, count: int, waver: float = 0) -> Stones:
    """Irregular stones, `count` of them each way."""
    xs, ys, shades = np.random.default_rng(seed).random((3, count, count), np.float32)
    places = np.arange(SIDE, dtype=np.float32) * count / SIDE
    home, part = places.astype(np.intp), places % 1
    x, y = part + waver * noise(seed, 3 * count), part[:, None] + waver * noise(seed + 1, 3 * count)
    nearest, second, shade = np.full((3, SIDE, SIDE), 9, np.float32)
    bands = [slice(*home.searchsorted((row, row + 1))) for row in range(count)]
    for dx, dy in np.ndindex(3, 3):
        near_x, near_y, near_shade = (
            np.roll(each, -dy, 0).take(home + dx, 1, mode="wrap") for each in (xs, ys, shades)
        )
        for row, band in enumerate(bands):
            gap = (near_x[row] * 0.8 + (dx - 0.9) - x[band]) ** 2 + (near_y[row] * 0.8 + (dy - 0.9) - y[band]) ** 2
            np.copyto(shade[band], near_shade[row], where=gap < nearest[band])
            np.minimum(second[band], np.maximum(nearest[band], gap), out=second[band])
            np.minimum(nearest[band], gap, out=nearest[band])
    return Stones(2 * shade - 1, (np.sqrt(second) - np.sqrt(nearest)) * (SIDE / count / 2))
