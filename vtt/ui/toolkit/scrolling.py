"""How far a list has been scrolled, and the drag that scrolls it."""

from dataclasses import dataclass

from vtt.ui.toolkit.hit_regions import Gesture, Pos


@dataclass
class Scroll:
    offset: int = 0
    most: int = 0

    def by(self, pixels: float) -> None:
        self.offset = min(max(round(self.offset + pixels), 0), self.most)


class ScrollDrag(Gesture):
    def __init__(self, scroll: Scroll, start: Pos, rate: float) -> None:
        self._scroll = scroll
        self._y = start[1]
        self._rate = rate

    def move(self, pos: Pos) -> None:
        self._scroll.by((pos[1] - self._y) * self._rate)
        self._y = pos[1]
