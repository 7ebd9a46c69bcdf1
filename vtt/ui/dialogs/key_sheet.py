"""The sheet of keys, made from those that the screen really has."""

from math import ceil

from pygame import Rect

from vtt.ui.dialogs.common import frame
from vtt.ui.toolkit import theme
from vtt.ui.toolkit.hit_regions import key_label
from vtt.ui.toolkit.layout import STRETCH
from vtt.ui.toolkit.screen import Dialog
from vtt.ui.toolkit.widgets import Pen
from vtt.ui.window import Window

_POINTER = (
    ("Wheel", "Zoom at the pointer"),
    ("Arrows", "Pan; so does the middle button"),
    ("F11", "Full screen"),
    ("Ctrl+Q", "Quit"),
)
_ROW = 26


class KeySheet(Dialog):
    def __init__(self, window: Window) -> None:
        keys = [(key_label(key), hotkey.does) for key, hotkey in window.screen_keys.items() if hotkey.does]
        self._keys = [*window.screen.gestures, *_POINTER, *sorted(keys, key=lambda key: (len(key[0]) > 1, key))]

    def draw(self, pen: Pen, rect: Rect) -> None:
        rows = ceil(len(self._keys) / 3)
        with pen.scrolled("keys", frame(pen, rect, "Keys", 1120, 0, rows * pen.px(_ROW))) as column:
            for index, part in enumerate(pen.split(column.take(rows * pen.px(_ROW)), 3, 12)):
                lines = pen.column(part)
                for key, does in self._keys[index * rows : (index + 1) * rows]:
                    left, right = pen.row(lines.row(_ROW), 104, STRETCH, gap=10)
                    pen.text(key, left, 14, theme.ACCENT, bold=True, align="right")
                    pen.text(does, right, 14)
        pen.hotkey("? f1", pen.window.dismiss)
