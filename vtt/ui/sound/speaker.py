"""The computer's sound output. It is opened by the first sound, so a launch never waits for it."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

import numpy as np
import pygame

from vtt.engine.orders.refusal import Refusal
from vtt.files.errors import FileError, cause_of
from vtt.files.settings import Settings
from vtt.ui.sound.synthesis import RATE, Sound, synthesised

MUSIC = (".ogg", ".mp3", ".flac", ".wav", ".opus")
_VOICES = 4
"""More sounds at once could add up to distortion. A further one is left out, since to cut one off would click."""


@contextmanager
def _without_complaints() -> Iterator[None]:
    """Sound libraries write straight to the terminal: ALSA a page of it where there is no device."""
    if sys.__stderr__ is None:  # A program with no console, on Windows.
        yield
        return
    kept = os.dup(2)
    with Path(os.devnull).open("w") as nowhere:
        os.dup2(nowhere.fileno(), 2)
    try:
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)


class Speaker:
    """Plays sounds and loops music, as loud as the settings say. With no audio device it is silent."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._sounds: dict[Sound, pygame.mixer.Sound] = {}
        self.music: Path | None = None
        """The file that is being looped."""

    @cached_property
    def has_device(self) -> bool:
        try:
            with _without_complaints():
                pygame.mixer.init(RATE, -16, 2, 1024, allowedchanges=0)
        except pygame.error:
            return False
        pygame.mixer.set_num_channels(_VOICES)
        return True

    def play(self, sound: Sound) -> None:
        if self._settings.muted or not self.has_device:
            return
        if sound not in self._sounds:
            self._sounds[sound] = pygame.mixer.Sound(buffer=np.repeat(synthesised(sound), 2).tobytes())
        self._sounds[sound].set_volume(self._settings.volume)
        self._sounds[sound].play()

    def flip_mute(self) -> None:
        self._settings.muted = not self._settings.muted
        self.follow_settings()

    def follow_settings(self) -> None:
        """Brings the music to the volume that is now set."""
        if self.music:
            pygame.mixer.music.set_volume(0 if self._settings.muted else self._settings.music_volume)

    def loop(self, path: Path) -> None:
        """Plays a file over and over. If it cannot, it raises FileError or Refusal, and any earlier music goes on."""
        if not self.has_device:
            raise Refusal("This computer has no sound output. Connect one, and start vtt again.")
        try:
            path.open("rb").close()
            with _without_complaints():
                pygame.mixer.music.load(path)
                self.music = path
                self.follow_settings()
                pygame.mixer.music.play(-1, fade_ms=600)
        except OSError as error:
            raise FileError(path, f"cannot be read: {cause_of(error)}") from None
        except pygame.error:
            raise FileError(path, "is damaged, or is not OGG, MP3, FLAC, WAV or Opus music") from None

    def stop_music(self) -> None:
        if self.music:
            self.music = None
            pygame.mixer.music.stop()
            pygame.mixer.music.unload()
