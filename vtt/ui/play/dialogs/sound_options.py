"""The rows of the options that set the sound and the music."""

from functools import partial

from pygame import Rect

from vtt.ui.dialogs.file_chooser import FileChooser
from vtt.ui.play.seat import Seat
from vtt.ui.sound.speaker import MUSIC
from vtt.ui.toolkit.layout import STRETCH
from vtt.ui.toolkit.widgets import Pen

MUTE_KEY = "f8"
_LEVELS = {"Faint": 0.12, "Soft": 0.3, "Medium": 0.6, "Full": 1.0}


def _draw_levels(pen: Pen, line: Rect, seat: Seat, key: str) -> None:
    settings = seat.shared.settings

    def choose(label: str) -> None:
        setattr(settings, key, _LEVELS[label])
        settings.muted = False
        seat.shared.speaker.follow_settings()
        if key == "volume":
            seat.shared.speaker.play("turn")

    chosen = next((label for label, level in _LEVELS.items() if level == getattr(settings, key)), "")
    pen.choice(line, [*_LEVELS], "" if settings.muted else chosen, choose)


def draw_sound(pen: Pen, line: Rect, seat: Seat) -> None:
    muted = seat.shared.settings.muted
    levels, mute = pen.row(line, STRETCH, 40)
    _draw_levels(pen, levels, seat, "volume")
    flip, hint = seat.shared.speaker.flip_mute, "The sounds and the music."
    pen.button(mute, "", flip, icon="volume-off", name="Mute", key=MUTE_KEY, hint=hint, look="on" if muted else "plain")


def draw_music(pen: Pen, line: Rect, seat: Seat) -> None:
    speaker = seat.shared.speaker
    if speaker.music:
        pen.button(pen.cut(line, "right", 40, 4), "", speaker.stop_music, icon="stop", name="Stop the music")
        _draw_levels(pen, line, seat, "music_volume")
    else:
        hint = "An OGG, MP3, FLAC, WAV or Opus file, played over and over."
        pen.button(line, "Choose music…", partial(_choose_music, seat), icon="music", hint=hint)


def _choose_music(seat: Seat) -> None:
    seat.browse(FileChooser(seat.window, "Music to loop", None, MUSIC, seat.shared.speaker.loop))
