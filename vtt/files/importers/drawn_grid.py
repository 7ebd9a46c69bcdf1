"""Finds the grid that is drawn on a picture, from the spectrum of its edges."""

from dataclasses import dataclass
from math import gcd

import numpy as np
from numpy.typing import NDArray

from vtt.files import pictures

Profile = NDArray[np.float64]
_LONGEST = 3200
_SMALLEST, _SMALLEST_IN_JPEG = 12, 25
"""Pixels to a square. A JPEG's own blocks make false grids up to 24."""
_FEWEST, _MOST = 4, 128
"""Squares along the shorter side, and along the longer."""
_HARMONICS = 6
_CONVINCING = 2.6
"""How far a grid's harmonics stand above the spectrum around them."""


@dataclass(frozen=True)
class DrawnGrid:
    """In the picture's pixels."""

    corner: tuple[float, float]
    square: float


def drawn_grid(picture: bytes) -> DrawnGrid | None:
    """None if the picture has no grid that is clear in both directions."""
    grey = np.asarray(pictures.in_grey(picture, _LONGEST), np.float32)
    scale = pictures.size_of(picture)[0] / grey.shape[1]
    smallest = max(_SMALLEST_IN_JPEG if pictures.suffix_of(picture) == ".jpg" else _SMALLEST, max(grey.shape) / _MOST)
    rates = np.arange(_FEWEST / min(grey.shape), 1 / smallest, 1 / (max(grey.shape) * 16 * _HARMONICS))
    if not len(rates):
        return None
    profiles = _lines_in(grey), _lines_in(grey.T)
    spectra = [_spectrum(profile) for profile in profiles]

    def strengths(rates: Profile) -> Profile:
        """How strongly lines come at each rate, in the direction where they are weaker."""
        across, down = (np.interp(rates, np.linspace(0, 0.5, len(spectrum)), spectrum) for spectrum in spectra)
        return np.asarray(np.minimum(across, down))

    scores = np.expm1(np.log1p(strengths(np.outer(np.arange(1, _HARMONICS + 1), rates))).mean(0))
    if scores.max() < _CONVINCING:
        return None
    rate = float(rates[scores.argmax()])
    # The strongest lines may be floor tiles, several to a square. Then the square's own harmonics lie between theirs.
    for parts in range(6, 1, -1):
        own = np.array([n for n in range(parts, 4 * parts) if gcd(n, parts) == 1]) * rate / parts
        if rate / parts >= rates[0] and np.median(strengths(own)) > _CONVINCING:
            rate /= parts
            break
    x, y = (_first_line(profile, 1 / rate) * scale for profile in profiles)
    return DrawnGrid((x, y), scale / rate)


def _lines_in(grey: NDArray[np.float32]) -> Profile:
    """How much each column is a line. Strong edges are capped, so that a few walls do not outweigh a faint grid."""
    ridges = np.minimum(abs(2 * grey[:, 2:-2] - grey[:, :-4] - grey[:, 4:]), 40).mean(0)
    profile = np.pad(ridges, 2, "edge").astype(np.float64)
    return profile - np.convolve(np.pad(profile, 7, "edge"), np.ones(15) / 15, "valid")


def _spectrum(profile: Profile) -> Profile:
    """From no lines to one in every other pixel, as a multiple of what is usual at about that rate."""
    spectrum = abs(np.fft.rfft(profile, 32 * len(profile)))
    bands = np.array_split(spectrum, 24)
    middles = np.cumsum([len(band) for band in bands]) - len(bands[0]) / 2
    usual = (
        np.interp(np.arange(len(spectrum)), middles, [np.median(band) for band in bands]) + 1e-6 + spectrum.max() / 200
    )
    return np.asarray(spectrum / usual)


def _first_line(profile: Profile, square: float) -> float:
    starts = np.arange(0, square, 0.25)
    lines = starts[:, None] + square * np.arange(int(len(profile) / square))
    return (
        float(
            starts[np.interp(lines, np.arange(len(profile)), np.convolve(profile, np.ones(5), "same")).sum(1).argmax()]
        )
        + 0.5
    )
