"""How this game is run, and how this computer shows it."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import TypeVar

from pygame import Rect

from vtt.engine.model.view import Side
from vtt.engine.orders import build
from vtt.files.token_pictures import tokens_folder
from vtt.session.messages import RollTheRest
from vtt.ui.dialogs.common import Message, frame
from vtt.ui.play.dialogs.sound_options import draw_music, draw_sound
from vtt.ui.play.seat import Seat
from vtt.ui.toolkit.layout import ROW
from vtt.ui.toolkit.screen import Dialog
from vtt.ui.toolkit.widgets import Pen

T = TypeVar("T")
_ROLLERS: dict[str, tuple[Side, ...]] = {
    "Nobody": (),
    "Players": ("party",),
    "GM": ("foes",),
    "Both": ("party", "foes"),
}


class OptionsDialog(Dialog):
    """The dialog for a game's options and this computer's settings."""

    def __init__(self, seat: Seat) -> None:
        self._seat = seat

    def close(self) -> None:
        self._seat.shared.settings.store()

    def _set_rollers(self, who: str) -> None:
        """Changes who rolls real dice, once vtt has rolled any that are still asked for."""
        question = self._seat.session.game.question
        if question and question.dice:
            self._seat.send(RollTheRest(), lambda _: self._set_rollers(who))
        else:
            self._seat.order(build.real_dice(who))

    def _explain_pictures(self) -> None:
        """Says where the folder is, and makes it, so that the GM finds it there."""
        with suppress(OSError):
            tokens_folder().mkdir(parents=True, exist_ok=True)
        words = (
            f"Copy your pictures, or folders of them, into\n\n{tokens_folder()}\n\n"
            "and open the game again. A creature wears the picture of its name: "
            "giant_rat.png serves Giant Rat and Giant Rat 2."
        )
        self._seat.window.open(Message("Token pictures of your own", words))

    def draw(self, pen: Pen, rect: Rect) -> None:
        seat = self._seat
        settings = seat.shared.settings
        state = seat.session.game.state
        inner = frame(pen, rect, "Options", 620, 10 * (ROW + 10))
        column = pen.column(inner)
        titled = partial(pen.labelled, column, width=200)

        def row(title: str, values: Mapping[str, T], value: T, choose: Callable[[str], object]) -> None:
            chosen = next((k for k in values if values[k] == value), "")

            def change(label: str) -> None:
                if label != chosen:
                    choose(label)

            pen.choice(titled(title), [*values], chosen, change)

        def setting(title: str, key: str, values: Mapping[str, object]) -> None:
            row(title, values, getattr(settings, key), lambda label: setattr(settings, key, values[label]))

        row("Real dice are rolled by", _ROLLERS, state.real_dice, self._set_rollers)
        row(
            "Foes' HP and defences",
            {"Shown": False, "Hidden": True},
            state.veiled,
            lambda how: seat.order(build.numbers(how)),
        )
        setting("The foes are played by", "autoplay", {"vtt": True, "The GM": False})
        setting("Animations", "pace", {"Slow": 1.7, "Usual": 1.0, "Quick": 0.5, "None": 0.0})
        setting("Lights", "flicker", {"Flicker": True, "Steady": False})
        setting("Tokens' names", "names", {"Under the pointer": False, "Always": True})
        pen.button(titled("Tokens' pictures"), "Use a folder of your own…", self._explain_pictures, icon="folder-image")
        setting("Text size", "text_size", {"Small": 0.8, "Usual": 1.0, "Large": 1.12, "Largest": 1.27})
        draw_sound(pen, titled("Sounds"), seat)
        draw_music(pen, titled("Music"), seat)
