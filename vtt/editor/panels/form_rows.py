"""The rows that the editor's panels are made of."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from vtt.ui.dialogs.common import Menu, Option
from vtt.ui.toolkit import theme
from vtt.ui.toolkit.hit_regions import Action, Spot
from vtt.ui.toolkit.layout import ROW, Column, cut
from vtt.ui.toolkit.widgets import SMALL, Look, Pen

LINE = ROW - 4
"""The height of a form's row."""


def heading(pen: Pen, column: Column, words: str) -> None:
    pen.text(words.upper(), column.row(24, 2), SMALL - 1, theme.MUTED, bold=True)


def labelled(pen: Pen, column: Column, label: str, hint: str = "", *, bright: bool = False) -> Rect:
    """Draws a row's label, and gives the room for its control."""
    row = column.row(LINE, 3)
    head = cut(row, "left", round(row.width * 0.4), pen.px(4))
    pen.text(label, head, SMALL + 1, theme.TEXT if bright else theme.MUTED)
    if hint or pen.width(label, SMALL + 1) > head.width:
        pen.spot(Spot(head, hint=f"{label}\n{hint}".strip()))
    return row


def dropdown(pen: Pen, rect: Rect, name: str, shown: str, options: Callable[[], list[Option]]) -> None:
    pen.button(rect, shown, lambda: pen.window.open(Menu(options(), rect)), name=name, align="left")
    pen.icon("menu-down", pen.strip(rect, "right", 22), 18, theme.MUTED)


def ticked(label: str, action: Action, chosen: bool) -> Option:
    return Option(label, action, "check" if chosen else "")


def choices(pen: Pen, column: Column, labels: Sequence[str], chosen: str, choose: Callable[[str], object]) -> None:
    """Buttons, two to a row, of which one is on."""
    for cell, label in pen.grid(column, labels, across=2):
        pen.button(cell, label, partial(choose, label), look="on" if label == chosen else "plain")
    column.skip(6)


def bar_button(
    pen: Pen, bar: Rect, label: str, icon: str, key: str, action: Action, hint: str = "", look: Look = "plain"
) -> None:
    """Draws a button in room that it cuts from the right end of the bar."""
    cell = pen.cut_button(bar, "right", label, icon, gap=6)
    pen.button(cell, label, action, icon=icon, hint=hint, key=key, look=look)


def top_bar(pen: Pen, rect: Rect) -> Rect:
    """Cuts the bar from the top of the window, and gives the room in it."""
    bar = pen.cut(rect, "top", 48)
    pen.fill(bar, theme.PANEL)
    pen.rule(bar, "bottom")
    return pen.inset(bar, 8, 7)
