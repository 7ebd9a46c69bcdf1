"""The GM's last word: the orders that begin with `GM:` in every ruleset. Each is a logged step."""

from vtt.engine.gm import board, creatures, items, table
from vtt.engine.gm.reading import read_item, read_place, read_subject, read_value
from vtt.engine.referee import AnyReferee
from vtt.engine.refusal import Refusal
from vtt.engine.schema import Invalid
from vtt.engine.words import Words

__all__ = ["COMMANDS", "command", "read_item", "read_place", "read_subject", "read_value"]

COMMANDS = {**creatures.COMMANDS, **items.COMMANDS, **board.COMMANDS, **table.COMMANDS}


def command(referee: AnyReferee, words: Words) -> None:
    run = words.among({**COMMANDS, **referee.rules.commands}, "one of the GM's orders")
    try:
        with referee.acting(None, words):
            run(referee, words)
    except Invalid as error:
        raise Refusal(f"{str(error).rstrip('.')}.".replace("?.", "?")) from None
