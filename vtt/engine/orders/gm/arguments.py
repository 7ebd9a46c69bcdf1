"""Reads what the GM's orders name. The GM may name anything, seen or not."""

import re
import tomllib
from collections.abc import Callable

import numpy as np
from pydantic import JsonValue

from vtt.board.squares import Square, written
from vtt.board.terrain import Mask
from vtt.engine.model.dice import parse
from vtt.engine.model.state import C, I, L
from vtt.engine.orders.refusal import Refusal
from vtt.engine.orders.words import Words
from vtt.engine.referees.referee import GameReferee, Referee
from vtt.engine.secrecy.fog import room_around
from vtt.engine.text.phrases import sentence

Command = Callable[[GameReferee, Words], None]
"""Reads the rest of one of the GM's orders, and carries it out."""
_SIGN = re.compile(r"−|(?<!\w)–(?=[0-9])")
"""An en dash is a minus only before a number: elsewhere it belongs to the text."""


def read_subject(referee: Referee[C, I, L], words: Words) -> C:
    state, start = referee.state, words.position
    heroes = (scene[name] for name, scene in state.away.items())
    if (named := words.maybe_named((*state.creatures, *heroes))) and named.name not in state:
        raise on_another_map(named.name)
    words.position = start
    return words.named(state.creatures, "a creature in this game")


def on_another_map(hero: str) -> Refusal:
    return Refusal(f"{hero} is on another map. “GM: show {hero}” cuts to it.")


def read_subjects(referee: Referee[C, I, L], words: Words) -> list[str]:
    """The names in `Orc, Rat and Ann`."""
    names = [read_subject(referee, words).name]
    while words.maybe(", and", ",", "and"):
        names.append(read_subject(referee, words).name)
    return [*dict.fromkeys(names)]


def read_dice(text: str) -> str:
    """Dice or a number, once they are known to be sound."""
    try:
        parse(text)
    except ValueError as error:
        raise Refusal(sentence(str(error))) from None
    return text


def read_area(referee: Referee[C, I, L], words: Words) -> Mask:
    """`all`, `room 4,7`, or squares and rectangles: `4,7; 1,1 to 3,3`."""
    board = referee.board
    if words.maybe("room"):
        return room_around(board, read_place(referee, words))
    mask = np.full(board.size[::-1], words.maybe("all"))
    while words or not mask.any():
        a = read_place(referee, words)
        b = read_place(referee, words) if words.maybe("to") else a
        mask[min(a[1], b[1]) : max(a[1], b[1]) + 1, min(a[0], b[0]) : max(a[0], b[0]) + 1] = True
        words.maybe(";")
    return mask


def read_squares(referee: Referee[C, I, L], words: Words) -> list[Square]:
    """The squares of an area."""
    return [(x, y) for y, x in np.argwhere(read_area(referee, words)).tolist()]


def read_place(referee: Referee[C, I, L], words: Words) -> Square:
    square = words.square()
    if square not in referee.board:
        raise Refusal(f"{written(square)} is off the map.")
    return square


def read_item(referee: Referee[C, I, L], words: Words) -> I:
    """`Rope` or `20 Arrow`, from the library."""
    names = {name: name for name in referee.library.names(referee.rules.item)}
    name = words.maybe_among(names)
    changes: dict[str, JsonValue] = {}
    if name is None:
        changes = {} if (count := words.maybe_number()) is None else {"count": count}
        name = words.among(names, "an item in the library")
    return referee.library.get(referee.rules.item, name, **changes)


def read_value(words: Words) -> JsonValue:
    """A value as TOML writes it. Plain words need no quotes, and `none` empties a key."""
    text = words.rest("a value")
    try:
        value: JsonValue = tomllib.loads(f"value = {_SIGN.sub('-', text)}")["value"]
        repr(value)  # Python reads a number of any length in hexadecimal, and then cannot print it.
    except (ValueError, RecursionError) as error:
        if text.startswith(("[", "{")):
            raise Refusal(f"That value is not TOML: {error}.") from None
        return {"none": None, "true": True, "false": False}.get(text.lower(), text)
    return value
