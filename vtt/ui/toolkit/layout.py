"""Divides rectangles into strips, rows and grids.

`Layout`, the base of a pen, takes design units. The functions take pixels, for sizes that have been measured.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, TypeVar

from pygame import Rect

T = TypeVar("T")
Edge = Literal["left", "right", "top", "bottom"]
ROW = 32
"""The height of a button or a field."""
STRETCH = None
"""The width of a cell that takes what the fixed cells of its row leave."""


@dataclass
class Column:
    """A strip that hands out rows from the top down. `y` is the top of the next."""

    rect: Rect
    y: int
    px: Callable[[float], int]

    def row(self, height: float = ROW, gap: float = 0) -> Rect:
        """The next row. The one after it begins `gap` lower."""
        return self.take(self.px(height), self.px(gap))

    def rows(self, items: Iterable[T], height: float = ROW, gap: float = 0) -> Iterator[tuple[Rect, T]]:
        """Takes a row for each item, and gives those that are not scrolled out of sight."""
        step = self.px(height), self.px(gap)
        return ((row, item) for item in items if (row := self.take(*step)).colliderect(self.rect))

    def skip(self, height: float) -> None:
        self.y += self.px(height)

    def take(self, height: int, gap: int = 0) -> Rect:
        """As `row`, in pixels."""
        row = Rect(self.rect.x, self.y, self.rect.width, height)
        self.y += height + gap
        return row


def cut(rect: Rect, edge: Edge, size: int, gap: int = 0) -> Rect:
    """Takes a strip off one edge of `rect`, which shrinks."""
    x, y, width, height = rect
    room = width if edge in ("left", "right") else height
    size, taken = max(min(size, room), 0), max(min(size + gap, room), 0)
    match edge:
        case "left":
            rect.update(x + taken, y, width - taken, height)
            return Rect(x, y, size, height)
        case "right":
            rect.width -= taken
            return Rect(x + width - size, y, size, height)
        case "top":
            rect.update(x, y + taken, width, height - taken)
            return Rect(x, y, width, size)
        case "bottom":
            rect.height -= taken
            return Rect(x, y + height - size, width, size)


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


@lru_cache(maxsize=4)
def _in_pixels(scale: float) -> Callable[[float], int]:
    """A frame asks for the same few sizes a thousand times."""
    return lru_cache(maxsize=1024)(lambda units: max(round(units * scale), 1) if units else 0)


class Layout:
    """Places things by sizes in design units, which it scales to a window. Rectangles are in pixels."""

    def __init__(self, scale: float) -> None:
        self.scale = scale
        self.px = _in_pixels(scale)
        """Design units as pixels. Only 0 becomes 0, so that a hairline stays visible."""

    def inset(self, rect: Rect, across: float, down: float | None = None) -> Rect:
        inner = rect.inflate(-2 * self.px(across), -2 * self.px(across if down is None else down))
        return Rect(inner.topleft, (max(inner.width, 0), max(inner.height, 0)))

    def box(self, width: float, height: float) -> Rect:
        """A rectangle of this size, to be placed with `move_to`."""
        return Rect(0, 0, self.px(width), self.px(height))

    def cut(self, rect: Rect, edge: Edge, size: float, gap: float = 0) -> Rect:
        """Takes a strip off one edge of `rect`, which shrinks."""
        return cut(rect, edge, self.px(size), self.px(gap))

    def cut_square(self, row: Rect, gap: float = 0) -> Rect:
        """Takes a square off the left of a row, for a face or an icon."""
        return cut(row, "left", row.height, self.px(gap))

    def strip(self, rect: Rect, edge: Edge, size: float) -> Rect:
        """The strip along one edge of `rect`, which stays whole."""
        return self.cut(rect.copy(), edge, size)

    def column(self, rect: Rect, top: int | None = None) -> Column:
        return Column(rect, rect.y if top is None else top, self.px)

    def split(self, rect: Rect, count: int, gap: float = 0) -> list[Rect]:
        """So many equal cells, side by side."""
        return split(rect, count, self.px(gap))

    def spread(self, rect: Rect, items: Sequence[T], gap: float = 0) -> Iterator[tuple[Rect, T]]:
        """Each item with its equal share of a row."""
        return zip(self.split(rect, len(items), gap), items, strict=True)

    def row(self, rect: Rect, *widths: float | None, gap: float = 4) -> list[Rect]:
        """Cells side by side, one for each width: `label, field = pen.row(rect, 110, STRETCH)`."""
        return row_cells(rect, [width if width is None else self.px(width) for width in widths], self.px(gap))

    def grid(
        self, column: Column, items: Sequence[T], across: int, height: float = ROW, gap: float = 4
    ) -> Iterator[tuple[Rect, T]]:
        """Each item with its cell, `across` to a row. It takes as many rows from the column as it needs."""
        for first in range(0, len(items), across):
            cells = self.split(column.row(height, gap), across, gap)
            yield from zip(cells, items[first : first + across], strict=False)
