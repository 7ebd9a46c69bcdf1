"""How this game is run, and how this computer shows it."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from pygame import Rect

from vtt.engine.model.view import Side
from vtt.ui.dialogs.common import frame
from vtt.ui.play.host import Host
from vtt.ui.toolkit import theme
from vtt.ui.toolkit.screen import Dialog
from vtt.ui.toolkit.widgets import ROW, Column, Pen, cut

T = TypeVar("T")
_ROLLERS: dict[str, tuple[Side, ...]] = {
    "Nobody": (),
    "Players": ("party",),
    "GM": ("foes",),
    "Both": ("party", "foes"),
}


class OptionsDialog(Dialog):
    def __init__(self, host: Host) -> None:
        self._host = host

    def close(self) -> None:
        self._host.app.settings.store()

    def _set_rollers(self, who: str) -> None:
        while (question := self._host.game.question) and question.dice:
            self._host.roll_the_rest()
        self._host.order(f"real dice {who}")

    def draw(self, pen: Pen, rect: Rect) -> None:
        host = self._host
        settings = host.app.settings
        state = host.game.state
        inner = frame(pen, rect, "Options", 620, pen.px(5 * (ROW + 12)))
        column = Column(inner, inner.y)

        def row(title: str, values: Mapping[str, T], value: T, choose: Callable[[str], object]) -> None:
            line = column.take(pen.px(ROW), pen.px(12))
            chosen = next((k for k in values if values[k] == value), "")
            pen.text(title, cut(line, "left", pen.px(200)), color=theme.MUTED)

            def change(label: str) -> None:
                if label != chosen:
                    choose(label)

            pen.choice(line, [*values], chosen, change)

        def setting(title: str, key: str, values: Mapping[str, object]) -> None:
            row(title, values, getattr(settings, key), lambda label: setattr(settings, key, values[label]))

        row("Real dice are rolled by", _ROLLERS, state.real_dice, self._set_rollers)
        row(
            "Foes' HP and defences",
            {"Shown": False, "Hidden": True},
            state.veiled,
            lambda how: host.order(f"numbers {how}"),
        )
        setting("The foes are played by", "autoplay", {"vtt": True, "The GM": False})
        setting("Animations", "pace", {"Slow": 1.7, "Usual": 1.0, "Quick": 0.5, "None": 0.0})
        setting("Text size", "text_size", {"Small": 0.8, "Usual": 1.0, "Large": 1.12, "Largest": 1.27})
