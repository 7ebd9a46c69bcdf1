"""The list of the map's notes, from which one is shown to the players."""

from functools import partial

from pygame import Rect

from vtt.board.features import Note
from vtt.board.squares import written
from vtt.engine.model.view import Audience
from vtt.engine.orders import build
from vtt.render.palette import SECRET, Rgb
from vtt.ui.dialogs.common import frame
from vtt.ui.play.seat import Seat
from vtt.ui.toolkit import theme
from vtt.ui.toolkit.layout import ROW, Column
from vtt.ui.toolkit.screen import Dialog
from vtt.ui.toolkit.widgets import BODY, LARGE, SMALL, Pen


def open_notes(seat: Seat, number: int = 0) -> None:
    seat.show_secret("Your notes on this map will be listed.", partial(seat.window.open, NotesList(seat, number)))


class NotesList(Dialog):
    """The notes on the left, each with the button that shows it, and the whole of the chosen one on the right."""

    def __init__(self, seat: Seat, number: int) -> None:
        self._seat, self._chosen = seat, number

    def _hand_out(self, number: int) -> None:
        self._chosen = number
        self._seat.order(build.hand_out(number + 1))
        if self._seat.audience == Audience.PLAYERS:
            self._seat.window.dismiss(self)

    def draw(self, pen: Pen, rect: Rect) -> None:
        state = self._seat.session.game.state
        notes = state.board.notes
        inner = frame(pen, rect, "Notes", 900 if notes else 460, 500 if notes else 50)
        if not notes:
            words = "This map has no notes. To write one, choose “Edit the map” and then the Note tool."
            pen.paragraph(words, pen.column(inner), color=theme.MUTED)
            return
        side = pen.cut(inner, "left", 360, 20)
        with pen.scrolled("notes", side) as column:
            for row, (number, note) in column.rows(enumerate(notes), ROW + 4, 4):
                self._draw_row(pen, row, number, note)
        with pen.scrolled(f"note {self._chosen}", inner) as column:
            _draw_note(pen, column, notes[min(self._chosen, len(notes) - 1)])

    def _draw_row(self, pen: Pen, row: Rect, number: int, note: Note) -> None:
        seat, cell = self._seat, pen.cut(row, "right", 108, 4)
        choose = partial(setattr, self, "_chosen", number)
        pen.button(row, note.caption, choose, look="on" if number == self._chosen else "quiet", align="left")
        if note.handout and note.handout == seat.session.game.state.handout:
            pen.button(cell, "Take down", partial(seat.order, build.TAKE_DOWN), look="primary")
        elif note.handout:
            pen.button(cell, "Show", partial(self._hand_out, number), icon="projector", name=f"Show {note.caption}")


def _draw_note(pen: Pen, column: Column, note: Note) -> None:
    def part(heading: str, words: str, color: Rgb) -> None:
        column.skip(12)
        pen.text(heading, column.row(22), SMALL - 1, color, bold=True)
        pen.paragraph(words, column, BODY + 1)

    pen.paragraph(note.title or "Note", column, LARGE, bold=True)
    place = f"At {written(note.at)}{', with a picture' * bool(note.picture)}"
    pen.text(place, column.row(20), SMALL, theme.MUTED)
    if note.public:
        part("READ ALOUD", note.public, theme.ACCENT)
    if note.secret:
        part("FOR YOU ALONE", note.secret, SECRET)
