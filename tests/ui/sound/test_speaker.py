"""The speaker, on SDL's dummy device and on none."""

import os
import subprocess
import sys
import wave

import pygame
import pytest

from tests.table import table
from tests.ui.driver import playing
from vtt.files.errors import FileError
from vtt.files.settings import Settings
from vtt.ui.sound.speaker import Speaker
from vtt.ui.sound.synthesis import RATE, synthesised


@pytest.fixture
def tune(tmp_path):
    path = tmp_path / "Tavern é.wav"
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(synthesised("turn").tobytes())
    return path


def test_with_no_device_there_is_silence_and_not_a_word():
    program = (
        "from vtt.files.settings import Settings; from vtt.ui.sound.speaker import Speaker\n"
        "speaker = Speaker(Settings()); speaker.play('hit'); speaker.flip_mute(); print(speaker.has_device)"
    )
    alone = {"SDL_AUDIODRIVER": "alsa", "AUDIODEV": "no-such-device", "SDL_AUDIO_ALSA_DEFAULT_DEVICE": "no-such-device"}
    done = subprocess.run([sys.executable, "-c", program], env=os.environ | alone, capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, "False\n", "")


def test_the_device_is_opened_by_the_first_sound_and_not_while_muted(app):
    pygame.mixer.quit()
    hand = playing(app, table("freeform", "A...."))
    hand.key("f8")
    hand.screen.session.write("A: move E1")
    hand.settle()
    assert pygame.mixer.get_init() is None
    hand.key("f8")
    hand.screen.session.write("A: move E1")
    hand.frame()
    assert pygame.mixer.get_init()


def test_the_gm_loops_a_file_by_mouse_and_mutes_and_stops_it(app, tune):
    hand = playing(app, table("skirmish", "A."))
    app.window.folders[".ogg"] = tune.parent
    for label in ("GM's view", "Options", "Choose music…", tune.name):
        hand.click(label)
    assert pygame.mixer.music.get_busy()
    hand.click("Mute")
    assert (app.settings.muted, pygame.mixer.music.get_volume()) == (True, 0)
    hand.click("Stop the music")
    assert not pygame.mixer.music.get_busy()


@pytest.mark.parametrize(
    ("content", "cause"), [(b"", "is damaged"), (b"no tune" * 99, "is damaged"), (None, "be read")]
)
def test_a_bad_file_is_named_with_its_cause_and_the_music_goes_on(app, tune, content, cause, capfd):
    speaker, bad = Speaker(Settings()), tune.with_name("bad.mp3")
    if content is not None:
        bad.write_bytes(content)
    speaker.loop(tune)
    with pytest.raises(FileError, match=rf"bad\.mp3: .*{cause}"):
        speaker.loop(bad)
    assert (speaker.music, pygame.mixer.music.get_busy(), capfd.readouterr().err) == (tune, True, "")
    speaker.stop_music()
