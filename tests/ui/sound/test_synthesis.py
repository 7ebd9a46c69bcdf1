"""Levels and clicks, by measurement."""

from typing import get_args

import numpy as np
import pytest

from vtt.ui.sound.synthesis import RATE, Sound, synthesised

every_sound = pytest.mark.parametrize("sound", get_args(Sound))


def samples_of(sound):
    return synthesised(sound) / 32768


def share_above(samples, pitch):
    power = np.abs(np.fft.rfft(samples)) ** 2
    return power[np.fft.rfftfreq(len(samples), 1 / RATE) > pitch].sum() / power.sum()


def has_click(samples):
    """A jump, at either end or inside, is heard at pitches that none of the sounds has."""
    padded = np.pad(samples, 256)
    spectrum = np.fft.rfft(padded)
    spectrum[np.fft.rfftfreq(len(padded), 1 / RATE) < 14_000] = 0
    return np.abs(np.fft.irfft(spectrum)).max() > 0.001


@every_sound
def test_a_sound_is_short_and_soft_but_can_be_heard(sound):
    samples = samples_of(sound)
    loudest = np.sqrt(np.convolve(samples**2, np.ones(2205) / 2205).max())
    assert len(samples) / RATE <= 0.7
    assert np.abs(samples).max() <= 0.4
    assert -34 < 20 * np.log10(loudest) < -14
    assert share_above(samples, 5000) < 0.03
    assert share_above(samples, 200) > 0.1, "a laptop's speaker would not play it"


@every_sound
def test_a_sound_has_no_click_and_no_offset(sound):
    samples = samples_of(sound)
    assert samples[0] == samples[-1] == 0
    assert abs(samples.mean()) < 0.002
    assert not has_click(samples)


def test_a_sound_that_is_cut_short_does_click():
    samples = samples_of("turn")
    assert has_click(samples[: np.abs(samples).argmax()])


def test_a_hit_with_its_fall_and_a_chime_does_not_distort():
    together = np.zeros(RATE)
    for sound in ("hit", "fall", "turn", "healing"):
        samples = samples_of(sound)
        together[: len(samples)] += np.abs(samples)
    assert together.max() < 1
