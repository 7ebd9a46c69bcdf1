"""Which part of the board is on the screen, how large, and which way up."""

from dataclasses import dataclass, replace
from math import floor
from typing import Self

from pygame import Rect

from vtt.board.squares import Point, Square

Position = tuple[float, float]
"""Pixels from the top left corner of the surface that is drawn on."""
Block = tuple[int, int, int, int]
"""The left, top, width and height of some squares, on the board as it is turned."""

MIN_SCALE, MAX_SCALE = 0.25, 480.0
LEAP = 1.8
"""A zoom by more than this in one frame goes to another view altogether, which is painted at once."""
_FIT = 0.97


def turned(vector: Position, turns: int) -> Position:
    """The vector after so many quarter turns clockwise."""
    x, y = vector
    return ((x, y), (-y, x), (-x, -y), (y, -x))[turns % 4]


def pixel(place: float) -> int:
    """Unlike `round`, this treats every half alike, so that nothing jitters while the map pans."""
    return floor(place + 0.5)


def rect_of(block: Block, scale: float, origin: tuple[int, int]) -> Rect:
    """The pixels of a block of squares."""
    x, y, wide, high = block
    left, top = pixel(x * scale), pixel(y * scale)
    return Rect(origin[0] + left, origin[1] + top, pixel((x + wide) * scale) - left, pixel((y + high) * scale) - top)


@dataclass(frozen=True)
class Camera:
    """The mapping between the board's points and the screen's pixels: a centre, a scale and a turn."""

    size: tuple[int, int]
    """The viewport, in pixels."""
    centre: Point
    scale: float
    """Pixels to a square."""
    turns: int = 0
    """Quarter turns of the map, clockwise."""

    @classmethod
    def fitting(cls, size: tuple[int, int], board_size: tuple[int, int], turns: int = 0) -> Self:
        """The camera that shows the whole board, with a slim margin."""
        wide, high = board_size[::-1] if turns % 2 else board_size
        scale = _clamped(_FIT * min(size[0] / wide, size[1] / high))
        return cls(size, (board_size[0] / 2, board_size[1] / 2), scale, turns)

    def to_screen(self, point: Point) -> Position:
        x, y = turned((point[0] - self.centre[0], point[1] - self.centre[1]), self.turns)
        return self.size[0] / 2 + x * self.scale, self.size[1] / 2 + y * self.scale

    @property
    def origin(self) -> tuple[int, int]:
        """The pixel of the board's point 0, 0. What is laid out from there can be kept all through a pan."""
        x, y = self.to_screen((0, 0))
        return pixel(x), pixel(y)

    def to_board(self, pos: Position) -> Point:
        x, y = turned((pos[0] - self.size[0] / 2, pos[1] - self.size[1] / 2), -self.turns)
        return self.centre[0] + x / self.scale, self.centre[1] + y / self.scale

    def square_at(self, pos: Position) -> Square:
        x, y = self.to_board(pos)
        return floor(x), floor(y)

    def rect_of(self, square: Square) -> Rect:
        return self.rect_between(square, (square[0] + 1, square[1] + 1))

    def rect_between(self, corner: Point, opposite: Point) -> Rect:
        (ax, ay), (bx, by) = self.to_screen(corner), self.to_screen(opposite)
        rect = Rect(pixel(ax), pixel(ay), pixel(bx) - pixel(ax), pixel(by) - pixel(ay))
        rect.normalize()
        return rect

    def panned(self, dx: float, dy: float) -> Self:
        """The map follows a pointer that has moved by so many pixels."""
        return replace(self, centre=self.to_board((self.size[0] / 2 - dx, self.size[1] / 2 - dy)))

    def zoomed(self, factor: float, anchor_px: Position) -> Self:
        """What is under the anchor stays under it."""
        closer = replace(self, scale=_clamped(self.scale * factor))
        x, y = closer.to_screen(self.to_board(anchor_px))
        return closer.panned(anchor_px[0] - x, anchor_px[1] - y)

    def resized(self, size: tuple[int, int]) -> Self:
        return replace(self, size=size)


def _clamped(scale: float) -> float:
    return min(max(scale, MIN_SCALE), MAX_SCALE)
