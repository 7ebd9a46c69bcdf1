"""What has just happened, in the corner of the players' window."""

import re
from functools import lru_cache

from pygame import Rect

from vtt.engine.secrecy.outlook import Outlook
from vtt.files.errors import FileError
from vtt.render.glyphs.text import squeezed
from vtt.render.palette import TONES, Rgb, lit, mixed
from vtt.session.recap import Line, recap
from vtt.ui.play.seat import Seat
from vtt.ui.toolkit import theme
from vtt.ui.toolkit.widgets import Pen

_SIZE, _SMALLER, _ROW = 16, 14, 21
_MOST_ROWS, _MOST_SENTENCES, _LONGEST = 3, 8, 600
_SENTENCE_END = re.compile(r"(?<=[.!]) ")
_REMEMBERED = 8


class RecapPanel:
    """The last few actions, as far as the animation has played them. The newest is at the bottom, and brightest."""

    def __init__(self, seat: Seat) -> None:
        self._seat = seat
        self._read = lru_cache(maxsize=1)(self._recap)

    def _recap(self, outlook: Outlook, unplayed: int) -> list[Line]:
        try:
            return recap(self._seat.steps(), unplayed)
        except FileError:
            return [Line("The log cannot be read from the save just now.", is_minor=True)]

    @property
    def lines(self) -> list[Line]:
        """Without what is being read out on a card."""
        animation = self._seat.animation
        on_cards = {card.text for card in animation.cards}
        return [line for line in self._read(self._seat.outlook, len(animation.waiting)) if line.text not in on_cards]

    def draw(self, pen: Pen, rect: Rect) -> None:
        """Lines wrap, from the newest up. The last blow keeps the top row for a while, as orders and doors follow."""
        rows, lines = rect.height // pen.px(_ROW), self.lines[::-1][:_REMEMBERED]
        blow = next((line for line in lines if line.brief), None)
        for line in lines:
            is_newest, blow = line is lines[0], None if line is blow else blow
            room = min(rows - bool(blow), _MOST_ROWS if is_newest or line.brief else 1)
            bold = is_newest and not line.is_minor
            # What is no blow leaves room for more of them, if its first sentence lets it.
            for most in (room if line.brief else min(room, _MOST_ROWS - 1), room):
                size, parts = _fitted(pen, line, rect.width, most, bold=bold)
                if parts:
                    break
            if is_newest and not parts and room > 0:
                parts = squeezed(pen.lines(line.text[:_LONGEST], rect.width, size, bold), room)
            color = mixed(self._color(line), theme.PANEL, 0 if is_newest else 0.15)
            for part in reversed(parts):
                pen.text(part, pen.cut(rect, "bottom", _ROW), size, color, bold=bold)
            rows -= len(parts)

    def _color(self, line: Line) -> Rgb:
        """Harm is red where a hero suffers it, and otherwise in the party's colour."""
        heroes = {creature.name for creature in self._seat.outlook.state.creatures if creature.side == "party"}
        tone = "party" if line.harmed and heroes.isdisjoint(line.harmed) else line.tone
        return theme.MUTED if line.is_minor else lit(TONES[tone], 0.3)


def _fitted(pen: Pen, line: Line, width: int, rows: int, *, bold: bool) -> tuple[int, list[str]]:
    """A size of type, and the line in no more than so many rows: whole, brief, or without its last sentences.

    There are no rows if not even its first sentence fits.
    """
    whole, brief = (" ".join(words[:_LONGEST].split()) for words in (line.text, line.brief or line.text))
    if rows > 0 and pen.width(whole, _SIZE, bold) <= width:
        return _SIZE, [whole]
    sentences = _SENTENCE_END.split(brief)
    for count in range(min(len(sentences), _MOST_SENTENCES) if rows > 0 else 0, 0, -1):
        left_out = len(sentences) - count
        words = " ".join((*sentences[:count], *[f"(+{left_out})"] * bool(left_out)))
        for size in (_SIZE, _SMALLER):
            if len(parts := pen.lines(words, width, size, bold)) <= rows:
                return size, parts
    return _SMALLER, []
