"""Divides rectangles, in pixels. `Pen.row` and `Pen.grid` do it in design units."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from pygame import Rect

STRETCH = None
"""The width of a cell that takes what the fixed cells of its row leave."""


@dataclass
class Column:
    """A strip that hands out rows from the top down. `y` is the top of the next."""

    rect: Rect
    y: int

    def take(self, height: int, gap: int = 0) -> Rect:
        """The next row. The one after it begins `gap` lower."""
        row = Rect(self.rect.x, self.y, self.rect.width, height)
        self.y += height + gap
        return row


def cut(rect: Rect, side: Literal["left", "right", "top", "bottom"], size: int, gap: int = 0) -> Rect:
    """Takes a strip off one side of `rect`, which shrinks."""
    strip = rect.copy()
    across = side in ("left", "right")
    room = rect.width if across else rect.height
    taken = max(min(size + gap, room), 0)
    size = max(min(size, room), 0)
    strip.size = (size, rect.height) if across else (rect.width, size)
    setattr(strip, side, getattr(rect, side))
    rect.size = (room - taken, rect.height) if across else (rect.width, room - taken)
    if side == "left":
        rect.x += taken
    elif side == "top":
        rect.y += taken
    return strip


def split(rect: Rect, count: int, gap: int = 0) -> list[Rect]:
    """Divides a rectangle into `count` equal cells, side by side."""
    step = (rect.width + gap) / max(count, 1)
    return [Rect(round(rect.x + n * step), rect.y, max(round(step - gap), 0), rect.height) for n in range(count)]


def row_cells(rect: Rect, widths: Sequence[int | None], gap: int = 0) -> list[Rect]:
    """Divides a rectangle into cells of these widths, from the left. Those that `STRETCH` share the rest equally."""
    spare = max(rect.width - sum(filter(None, widths)) - gap * (len(widths) - 1), 0)
    stretched = widths.count(STRETCH)
    shares = ((spare + number) // stretched for number in range(stretched))
    rest = rect.copy()
    return [cut(rest, "left", next(shares) if width is STRETCH else width, gap) for width in widths]
