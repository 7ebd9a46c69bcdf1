"""The GM's log, newest at the bottom. Only the lines in view are read from the save and drawn."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from pygame import Rect

from vtt.engine.model.events import Announced, Event, Fell, Healed, Hurt, Noted, Rolled, Walked
from vtt.engine.secrecy.outlook import Outlook
from vtt.files.errors import FileError
from vtt.render.palette import SECRET, TONES, Rgb, lit
from vtt.ui.play.seat import Seat
from vtt.ui.toolkit import theme
from vtt.ui.toolkit.hit_regions import Spot
from vtt.ui.toolkit.scrolling import Scroll, ScrollDrag
from vtt.ui.toolkit.widgets import Pen


@dataclass(frozen=True)
class _Line:
    text: str
    color: Rgb
    bold: bool


def _line(event: Event, *, secret: bool) -> _Line:
    color = theme.TEXT
    match event:
        case Hurt() | Fell():
            color = lit(TONES["bad"], 0.25)
        case Healed():
            color = TONES["good"]
        case Walked() | Rolled():
            color = theme.MUTED
        case Noted() | Announced():
            color = TONES[event.tone]
    heading = isinstance(event, Fell) or (isinstance(event, Announced) and not event.lasting)
    return _Line(event.text, SECRET if secret else color, heading)


class Log:
    """The panel that lists a seat's events, as far as its animation has played them."""

    def __init__(self, seat: Seat) -> None:
        self._seat = seat
        self._scroll = Scroll()
        self._outlook: Outlook | None = None
        self._lines: list[_Line] = []
        self._older: Iterator[_Line] = iter(())

    def _read(self) -> Iterator[_Line]:
        try:
            for event, secret in self._seat.log():
                yield _line(event, secret=secret)
        except FileError:
            yield _Line("The earlier log cannot be read from the save just now.", theme.MUTED, False)

    def newest(self) -> Iterator[_Line]:
        """The lines backwards, from the last event that has been animated."""
        if self._outlook is not self._seat.outlook:
            newest = self._lines[:1]
            self._older = self._read()
            self._outlook = self._seat.outlook
            self._lines = [*islice(self._older, 1)]
            if self._lines != newest:
                self._scroll = Scroll()
        index = len(self._seat.animation.waiting)
        while True:
            while len(self._lines) <= index and (line := next(self._older, None)):
                self._lines.append(line)
            if index >= len(self._lines):
                return
            if all(card.text != self._lines[index].text for card in self._seat.animation.cards):
                yield self._lines[index]
            index += 1

    def height(self, pen: Pen, width: int, size: float, most: int) -> int:
        """The height that its lines need, up to `most`."""
        height = 0
        for line in self.newest():
            height += len(pen.lines(line.text[:600], width, size, line.bold)) * pen.line_height(size) + pen.px(3)
            if height >= most:
                return most
        return height

    def draw(self, pen: Pen, rect: Rect, size: float) -> None:
        lines = self.newest()
        scroll = self._scroll
        height = pen.line_height(size)
        pen.spot(
            Spot(
                rect,
                wheel=lambda notches: scroll.by(notches * 3 * height),
                drag=lambda start, button: ScrollDrag(scroll, start, 1),
            )
        )
        y = rect.bottom + scroll.offset
        line = next(lines, None)
        with pen.clipped(rect):
            while line and y > rect.top - 2 * rect.height:
                parts = pen.lines(line.text[:600], rect.width, size, line.bold)
                top = y - len(parts) * height
                for part in reversed(parts):
                    y -= height
                    if y >= rect.top:
                        pen.text(part, Rect(rect.x, y, rect.width, height), size, line.color, bold=line.bold)
                y = top - pen.px(3)
                line = next(lines, None)
        scroll.most = max(rect.top - y + scroll.offset, 0)
