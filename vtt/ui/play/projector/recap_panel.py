"""What has just happened, in the corner of the players' window."""

from functools import lru_cache

from pygame import Rect

from vtt.engine.secrecy.outlook import Outlook
from vtt.files.errors import FileError
from vtt.render.glyphs.text import squeezed
from vtt.render.palette import TONES, Rgb, lit, mixed
from vtt.session.recap import Line, recap
from vtt.ui.play.seat import Seat
from vtt.ui.toolkit import theme
from vtt.ui.toolkit.layout import cut
from vtt.ui.toolkit.widgets import Pen

_SIZE = 16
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
        """Only the newest line wraps. The last blow keeps the top row for a while, as orders and doors follow it."""
        height = pen.line_height(_SIZE)
        rows = rect.height // height
        if not (rows and (lines := self.lines)):
            return
        *older, newest = lines
        parts = pen.lines(_fitted(pen, newest, rect.width, bold=True), rect.width, _SIZE, bold=True)
        parts = squeezed(parts, rows)
        shown = older[::-1][: rows - len(parts)]
        if shown and not any(line.brief for line in (newest, *shown)):
            shown[-1] = next((line for line in older[::-1][:_REMEMBERED] if line.brief), shown[-1])
        for part in reversed(parts):
            pen.text(part, cut(rect, "bottom", height), _SIZE, self._color(newest), bold=not newest.is_minor)
        for line in shown:
            color = mixed(self._color(line), theme.PANEL, 0.15)
            words = _fitted(pen, line, rect.width)
            size = _SIZE if pen.width(words, _SIZE) <= rect.width else _SIZE - 2
            pen.text(words, cut(rect, "bottom", height), size, color)

    def _color(self, line: Line) -> Rgb:
        """Harm is red where a hero suffers it, and otherwise in the party's colour."""
        heroes = {creature.name for creature in self._seat.outlook.state.creatures if creature.side == "party"}
        tone = "party" if line.harmed and heroes.isdisjoint(line.harmed) else line.tone
        return theme.MUTED if line.is_minor else lit(TONES[tone], 0.3)


def _fitted(pen: Pen, line: Line, width: int, *, bold: bool = False) -> str:
    words = line.text if not line.brief or pen.width(line.text, _SIZE, bold) <= width else line.brief
    return " ".join(words[:600].split())
