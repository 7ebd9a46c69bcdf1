"""Each sound, made from tones and filtered noise."""

from collections.abc import Callable
from functools import cache
from typing import Literal

import numpy as np
from numpy.typing import NDArray

RATE = 44_100
Samples = NDArray[np.float64]
Sound = Literal[
    "dice", "step", "swing", "shot", "cast", "miss", "hit", "cut", "fire", "frost", "lightning", "acid", "magic",
    "healing", "door", "fall", "turn",
]  # fmt: skip
_FADE_IN, _FADE_OUT = 0.004, 0.03


def _clock(seconds: float) -> Samples:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def _faded(samples: Samples) -> Samples:
    """A sound that starts or stops at once clicks."""
    clock = np.arange(len(samples)) / RATE
    ramps = np.minimum(clock / _FADE_IN, clock[::-1] / _FADE_OUT).clip(0, 1)
    faded: Samples = samples * np.sin(ramps * np.pi / 2) ** 2
    return faded


def _dying(samples: Samples) -> Samples:
    return _faded(samples * np.exp(-np.linspace(0, 5, len(samples))))


def _swelling(samples: Samples) -> Samples:
    swelling: Samples = samples * np.sin(np.linspace(0, np.pi, len(samples))) ** 2
    return swelling


def _tone(seconds: float, pitch: float, ending: float | None = None) -> Samples:
    """It glides from one pitch to the other, in hertz."""
    return np.sin(2 * np.pi * np.cumsum(np.geomspace(pitch, ending or pitch, len(_clock(seconds)))) / RATE)


def _noise(seconds: float, pitch: float, octaves: float = 0.6) -> Samples:
    """A band of noise round a pitch. It is the same each time."""
    count = len(_clock(seconds))
    size = 1 << count.bit_length()
    pitches = np.fft.rfftfreq(size, 1 / RATE) + 1
    phases = np.exp(2j * np.pi * np.random.default_rng(round(pitch)).random(len(pitches)))
    noise = np.fft.irfft(phases * np.exp(-((np.log2(pitches / pitch) / octaves) ** 2)))[:count]
    scaled: Samples = noise / np.abs(noise).max()
    return scaled


def _mix(*parts: tuple[float, Samples]) -> Samples:
    """Each part begins so many seconds in."""
    mixed = np.zeros(max(round(start * RATE) + len(part) for start, part in parts))
    for start, part in parts:
        mixed[round(start * RATE) :][: len(part)] += part
    return mixed


def _knock(seconds: float, pitch: float) -> Samples:
    return _dying(_tone(seconds, pitch * 1.5, pitch * 0.6) + 0.9 * _noise(seconds, pitch * 3, 1))


def _bell(seconds: float, pitch: float) -> Samples:
    return _dying(_tone(seconds, pitch) + 0.25 * _dying(_tone(seconds, pitch * 2)))


def _chime(gap: float, seconds: float, *pitches: float) -> Samples:
    return _mix(*((gap * index, _bell(seconds, pitch)) for index, pitch in enumerate(pitches)))


def _dice() -> Samples:
    bounces = (0, 1500, 1), (0.055, 1900, 0.7), (0.1, 1350, 0.8), (0.14, 1750, 0.5), (0.17, 1600, 0.3)
    return _mix(*((at, loud * _dying(_noise(0.045, hz, 0.4) + 0.5 * _tone(0.045, hz / 2))) for at, hz, loud in bounces))


def _fire() -> Samples:
    crackles = ((0.05 + 0.06 * n, 0.25 * _dying(_noise(0.04, 1700 + 330 * (n * 3 % 5)))) for n in range(6))
    return _mix((0, _dying(_noise(0.6, 330, 1.3))), (0, 0.4 * _knock(0.25, 110)), *crackles)


def _lightning() -> Samples:
    buzz = _noise(0.26, 2100, 0.9) * (0.6 + 0.4 * _tone(0.26, 70))
    return _mix((0, _dying(buzz)), (0.03, 0.8 * _dying(_noise(0.55, 150, 1))))


def _acid() -> Samples:
    bubbles = ((0.055 * n, _dying(_tone(0.08, hz, hz * 2))) for n, hz in enumerate((300, 420, 260, 480, 350)))
    return _mix((0, 0.5 * _dying(_noise(0.4, 2800))), *bubbles)


def _door() -> Samples:
    creak = sum((_tone(0.24, 170 * n, 235 * n) / n for n in range(2, 6)), _tone(0.24, 170, 235))
    return _mix((0, 0.3 * _swelling(creak * (0.6 + 0.4 * _tone(0.24, 34)))), (0.22, _knock(0.16, 130)))


_RECIPES: dict[Sound, tuple[float, Callable[[], Samples]]] = {
    "dice": (0.26, _dice),
    "step": (0.12, lambda: _knock(0.08, 150)),
    "swing": (0.14, lambda: _swelling(_noise(0.14, 750))),
    "shot": (0.18, lambda: _mix((0, _dying(_tone(0.12, 330, 210))), (0.02, 0.6 * _swelling(_noise(0.2, 1700))))),
    "cast": (0.13, lambda: _swelling(_tone(0.24, 330, 780) + 0.7 * _noise(0.24, 1100))),
    "miss": (0.2, lambda: _mix((0, _swelling(_noise(0.16, 1400))), (0.07, 0.8 * _swelling(_noise(0.22, 600))))),
    "hit": (0.4, lambda: _knock(0.22, 140)),
    "cut": (0.38, lambda: _mix((0, _knock(0.18, 170)), (0, 0.9 * _dying(_noise(0.15, 2500))))),
    "fire": (0.38, _fire),
    "frost": (0.24, lambda: _mix((0, _dying(_noise(0.15, 3000))), (0, _chime(0.04, 0.3, 2093, 1568, 2349, 1760)))),
    "lightning": (0.36, _lightning),
    "acid": (0.26, _acid),
    "magic": (0.24, lambda: _chime(0.045, 0.42, 440, 622, 446, 932)),
    "healing": (0.22, lambda: _chime(0.08, 0.42, 523, 659, 784)),
    "door": (0.3, _door),
    "fall": (0.34, lambda: _mix((0, 0.3 * _dying(_tone(0.4, 300, 110))), (0.16, _knock(0.35, 95)))),
    "turn": (0.22, lambda: _chime(0.13, 0.55, 392, 587)),
}
"""The peak of each, where 1 is the loudest that can be played, and how it is made."""


@cache
def synthesised(sound: Sound) -> NDArray[np.int16]:
    peak, make = _RECIPES[sound]
    samples = make()
    samples = _faded(samples - samples.mean())
    scaled: NDArray[np.int16] = (samples * (peak * 32767 / np.abs(samples).max())).astype(np.int16)
    return scaled
