"""The GM shows the public part of a note to the players, and takes it down."""

from vtt.board.features import Note
from vtt.engine.orders.gm.arguments import Command, read_place
from vtt.engine.orders.refusal import Refusal
from vtt.engine.orders.words import Words
from vtt.engine.referees.referee import GameReferee


def _read_note(referee: GameReferee, words: Words) -> Note:
    """By its title, by its square, or as `note 2`."""
    notes = referee.board.notes
    titled = {note.title: note for note in reversed(notes) if note.title.strip()}
    if note := words.maybe_among(titled):
        return note
    if words.maybe("at"):
        square = read_place(referee, words)
        if note := next((note for note in notes if note.at == square), None):
            return note
        raise Refusal("There is no note on that square.")
    if words.maybe("note"):
        if 1 <= (number := words.number("the note's number")) <= len(notes):
            return notes[number - 1]
        raise Refusal(f"This map has no note {number}.")
    raise words.unknown(titled, "the title of a note on this map")


def _hand_out(referee: GameReferee, words: Words) -> None:
    handout = _read_note(referee, words).handout
    if handout is None:
        raise Refusal("That note is for the GM alone: it has nothing to read aloud, and no picture.")
    referee.state = referee.state.but(handout=handout)
    referee.note(f"The GM shows a handout{f': {handout.title}' if handout.title else '.'}")


def _take_down(referee: GameReferee, words: Words) -> None:
    words.maybe("the handout", "handout")
    if referee.state.handout is None:
        raise Refusal("No handout is being shown.")
    referee.state = referee.state.but(handout=None)


COMMANDS: dict[str, Command] = {"hand out": _hand_out, "take down": _take_down}
