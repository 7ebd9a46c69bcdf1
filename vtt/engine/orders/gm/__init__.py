"""The GM's last word: the orders that begin with `GM:` in every ruleset. Each is a logged step."""

from vtt.engine.model.schema import Invalid
from vtt.engine.orders import lighting
from vtt.engine.orders.gm import (
    creatures,
    drawing,
    fog_and_doors,
    handouts,
    harm,
    items,
    marking,
    turn_order,
    whole_table,
)
from vtt.engine.orders.gm.arguments import read_item, read_place, read_subject, read_value
from vtt.engine.orders.refusal import Refusal
from vtt.engine.orders.stairs import show
from vtt.engine.orders.words import Words
from vtt.engine.referees.referee import GameReferee

__all__ = ["COMMANDS", "command", "read_item", "read_place", "read_subject", "read_value"]

COMMANDS = {
    **creatures.COMMANDS,
    **items.COMMANDS,
    **lighting.COMMANDS,
    **handouts.COMMANDS,
    **harm.COMMANDS,
    **drawing.COMMANDS,
    **marking.COMMANDS,
    **fog_and_doors.COMMANDS,
    **turn_order.COMMANDS,
    **whole_table.COMMANDS,
    "show": show,
}


def command(referee: GameReferee, words: Words) -> None:
    """Carries out one of the GM's orders. A ruleset's own wins over the engine's of the same name."""
    run = words.among({**COMMANDS, **referee.rules.commands}, "one of the GM's orders")
    try:
        with referee.acting(None, words):
            run(referee, words)
    except Invalid as error:
        raise Refusal(f"{str(error).rstrip('.')}.".replace("?.", "?")) from None
