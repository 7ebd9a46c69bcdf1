"""The GM reveals and hides, and works the doors."""

from dataclasses import replace
from functools import partial

from vtt.board.squares import FOUR_WAYS, Square, neighbours, written
from vtt.engine.mechanics.doors import is_shut_on
from vtt.engine.model.state import Creature
from vtt.engine.orders.gm.arguments import Command, read_area, read_place, read_subject
from vtt.engine.orders.refusal import Refusal
from vtt.engine.orders.words import Words
from vtt.engine.referees.referee import GameReferee
from vtt.engine.secrecy import fog


def _reveal(referee: GameReferee, words: Words) -> None:
    if words.maybe("secrets at"):
        _reveal_secrets(referee, read_place(referee, words))
    elif creature := _maybe_subject(referee, words):
        if not creature.hidden:
            raise Refusal(f"{creature.name} is not hidden.")
        referee.reveal(creature)
    else:
        referee.state = fog.lit(referee.state, read_area(referee, words))
        referee.note("The GM lifts the fog.", secret=True)


def _reveal_secrets(referee: GameReferee, square: Square) -> None:
    board = referee.board
    thin_doors = (board.door_across(square, beside) for beside in neighbours(square, FOUR_WAYS))
    for door in filter(None, (board.door_at(square), *thin_doors)):
        referee.board = referee.board.with_door(replace(door, secret=False))
    referee.board = referee.board.with_found(board.traps_at(square))
    if referee.board == board:
        raise Refusal(f"There is no secret door or unfound trap at {written(square)}.")
    referee.note(f"The GM reveals what is hidden at {written(square)}.", at=square)


def _hide(referee: GameReferee, words: Words) -> None:
    if creature := _maybe_subject(referee, words):
        referee.update(replace(creature, hidden=True))
        referee.note(f"The GM hides {creature.name}.", secret=True)
    else:
        referee.state = fog.shrouded(referee.state, read_area(referee, words))
        referee.note("The GM draws the fog.", secret=True)


def _maybe_subject(referee: GameReferee, words: Words) -> Creature | None:
    start = words.position
    creature: Creature | None = words.maybe_named(referee.state.creatures)
    if creature and not words:
        return creature
    words.position = start
    is_area = words.maybe("all", "room") or words.maybe_square()
    words.position = start
    return None if is_area else read_subject(referee, words)


def _door(referee: GameReferee, words: Words, *, opened: bool) -> None:
    square = read_place(referee, words)
    board = referee.board
    beyond = read_place(referee, words) if words.maybe("to") else square
    door = board.door_towards(square, beyond)
    if door is None:
        raise Refusal(f"There is no door at {written(square)}. For a thin door, give both sides: 3,1 to 4,1.")
    changed = replace(door, open=opened, lock=None if opened else door.lock, secret=door.secret and not opened)
    after = board.with_door(changed)
    if any(is_shut_on(board, after, creature) for creature in referee.state.creatures):
        raise Refusal("Someone is in the doorway.")
    referee.board = after
    referee.note(f"The GM {'opens' if opened else 'closes'} the door at {written(square)}.", secret=True)


COMMANDS: dict[str, Command] = {
    "reveal": _reveal,
    "hide": _hide,
    "open": partial(_door, opened=True),
    "close": partial(_door, opened=False),
}
