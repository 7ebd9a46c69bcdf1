"""Reads what the GM's orders name. The GM may name anything, seen or not."""

import re
import tomllib
from collections.abc import Callable

from pydantic import JsonValue

from vtt.board.squares import Square, written
from vtt.engine.model.state import C, I, L
from vtt.engine.orders.refusal import Refusal
from vtt.engine.orders.words import Words
from vtt.engine.referees.referee import GameReferee, Referee

Command = Callable[[GameReferee, Words], None]
"""Reads the rest of one of the GM's orders, and carries it out."""
_SIGN = re.compile(r"−|(?<!\w)–(?=[0-9])")
"""An en dash is a minus only before a number: elsewhere it belongs to the text."""


def read_subject(referee: Referee[C, I, L], words: Words) -> C:
    return words.named(referee.state.creatures, "a creature in this game")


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
