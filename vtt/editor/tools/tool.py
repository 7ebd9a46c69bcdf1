"""What every tool has."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from vtt.board.squares import Point
from vtt.editor.desk import Desk, square_of
from vtt.editor.guides import draw_frame
from vtt.render.palette import WHITE
from vtt.ui import theme
from vtt.ui.pen import ROW, SMALL, Column, Pen, split
from vtt.ui.spots import Gesture


class Tool:
    name: str
    key: str
    icon: str
    hint: str
    in_games = True
    """It can be used on the map of a running game."""
    always_drawn = False
    """It draws over the map even while the pointer is elsewhere."""

    def __init__(self, desk: Desk) -> None:
        self.desk = desk

    def taken_up(self) -> None:
        """It has just been chosen."""

    def prompt(self) -> str:
        """What to do next, for the line under the map."""
        return self.hint

    def let_go(self) -> bool:
        """Escape was pressed. True if the tool had something in hand."""
        return False

    def press(self, point: Point) -> Gesture | None:
        """The left button went down at a point of the board."""

    def draw(self, pen: Pen, point: Point) -> None:
        """Over the map, while the pointer is at a point of it."""
        self.draw_cursor(pen, Rect(square_of(point), (1, 1)))

    def draw_options(self, pen: Pen, rect: Rect) -> None:
        with pen.scrolled(f"options {self.name}", rect) as column:
            self.options(pen, column)

    def options(self, pen: Pen, column: Column) -> None:
        """Its settings, under the tools."""

    def draw_cursor(self, pen: Pen, area: Rect) -> None:
        if area.colliderect((0, 0), self.desk.draft.board.size):
            draw_frame(pen, self.desk.viewport, area, WHITE)


def heading(pen: Pen, column: Column, words: str) -> None:
    pen.text(words.upper(), column.take(pen.px(24), pen.px(2)), SMALL - 1, theme.MUTED, bold=True)


def choices(pen: Pen, column: Column, labels: Sequence[str], chosen: str, choose: Callable[[str], object]) -> None:
    """Two to a row."""
    for first in range(0, len(labels), 2):
        cells = split(column.take(pen.px(ROW), pen.px(4)), 2, pen.px(4))
        for label, cell in zip(labels[first : first + 2], cells, strict=False):
            pen.button(cell, label, partial(choose, label), look="on" if label == chosen else "plain")
    column.take(pen.px(6))
