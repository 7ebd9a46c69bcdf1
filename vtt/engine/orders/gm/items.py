"""The GM hands out items, and arranges those on the floor."""

from dataclasses import replace

from vtt.board.squares import written
from vtt.engine.orders.gm.arguments import Command, read_item, read_place, read_subject
from vtt.engine.orders.words import Words
from vtt.engine.referees.referee import GameReferee


def _give(referee: GameReferee, words: Words) -> None:
    creature = read_subject(referee, words)
    item = read_item(referee, words)
    referee.note(f"The GM gives {creature.name} {item.label}.", creature, secret=creature.side != "party")
    referee.update(referee.rules.given(creature, *referee.read_out(creature, item)))


def _drop(referee: GameReferee, words: Words) -> None:
    item = read_item(referee, words)
    words.expect("at")
    square = read_place(referee, words)
    referee.put_down([item], square)
    referee.note(f"The GM puts {item.label} at {written(square)}.", secret=True)


def clear_items(referee: GameReferee, words: Words) -> None:
    square = read_place(referee, words)
    referee.note(f"The GM clears the items at {written(square)}.", secret=True)
    referee.state = replace(referee.state, items=tuple(item for item in referee.state.items if item.at != square))


def move_items(referee: GameReferee, words: Words) -> None:
    origin = read_place(referee, words)
    words.expect("to")
    goal = read_place(referee, words)
    items = tuple(replace(item, at=goal) if item.at == origin else item for item in referee.state.items)
    referee.state = replace(referee.state, items=items)
    referee.note(f"The GM moves the items at {written(origin)} to {written(goal)}.", secret=True)


COMMANDS: dict[str, Command] = {
    "give": _give,
    "drop": _drop,
}
