"""The GM reveals and hides, and works the doors."""

from dataclasses import replace

from vtt.board.excavation import USUAL_LOCK
from vtt.board.features import Compass, Door
from vtt.board.squares import FOUR_WAYS, Square, neighbours, written
from vtt.engine.mechanics.doors import bar_sides, is_shut_on
from vtt.engine.model.state import Creature, bounded
from vtt.engine.orders.gm.arguments import Command, read_area, read_place, read_subjects
from vtt.engine.orders.refusal import Refusal
from vtt.engine.orders.words import Words
from vtt.engine.referees.referee import GameReferee
from vtt.engine.secrecy import fog


def _reveal(referee: GameReferee, words: Words) -> None:
    if words.maybe("secrets at"):
        _reveal_secrets(referee, read_place(referee, words))
    elif creatures := _maybe_subjects(referee, words):
        if not any(creature.hidden for creature in creatures):
            raise Refusal(f"{creatures[0].name} is not hidden.")
        for creature in creatures:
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
    if creatures := _maybe_subjects(referee, words):
        for creature in creatures:
            referee.update(replace(creature, hidden=True))
            referee.note(f"The GM hides {creature.name}.", secret=True)
    else:
        referee.state = fog.shrouded(referee.state, read_area(referee, words))
        referee.note("The GM draws the fog.", secret=True)


def _maybe_subjects(referee: GameReferee, words: Words) -> list[Creature]:
    start = words.position
    creature: Creature | None = words.maybe_named(referee.state.creatures)
    if creature and not words:
        return [creature]
    words.position = start
    is_area = words.maybe("all", "room") or words.maybe_square()
    words.position = start
    return [] if is_area else [referee[name] for name in read_subjects(referee, words)]


def _read_door(referee: GameReferee, words: Words) -> tuple[Door, str]:
    """The door, and what the log calls it."""
    square = read_place(referee, words)
    beyond = read_place(referee, words) if words.maybe("to") else square
    door = referee.board.door_towards(square, beyond)
    if door is None:
        raise Refusal(f"There is no door at {written(square)}. For a thin door, give both sides: 3,1 to 4,1.")
    return door, f"the door at {written(square)}"


def _put_door(referee: GameReferee, door: Door, deed: str) -> None:
    after = referee.board.with_door(door)
    if any(is_shut_on(referee.board, after, creature) for creature in referee.state.creatures):
        raise Refusal("Someone is in the doorway.")
    referee.board = after
    referee.note(f"The GM {deed}.", secret=True)


def _shut(door: Door) -> Door:
    return replace(door, open=False, broken=False)


def _open(referee: GameReferee, words: Words) -> None:
    door, called = _read_door(referee, words)
    _put_door(referee, replace(door.opened(), secret=False), f"opens {called}")


def _break(referee: GameReferee, words: Words) -> None:
    door, called = _read_door(referee, words)
    _put_door(referee, replace(door.opened(), secret=False, broken=True), f"breaks {called}")


def _close(referee: GameReferee, words: Words) -> None:
    door, called = _read_door(referee, words)
    _put_door(referee, _shut(door), f"closes {called}")


def _lock(referee: GameReferee, words: Words) -> None:
    door, called = _read_door(referee, words)
    level = words.number("the lock's level", 0) if words.maybe("level") else door.lock or USUAL_LOCK
    _put_door(referee, replace(_shut(door), lock=bounded(level)), f"locks {called}")


def _unlock(referee: GameReferee, words: Words) -> None:
    door, called = _read_door(referee, words)
    if door.lock is None:
        raise Refusal("That door is not locked.")
    _put_door(referee, replace(door, lock=None), f"unlocks {called}")


def _bar(referee: GameReferee, words: Words) -> None:
    door, called = _read_door(referee, words)
    words.expect("from the", "from")
    sides: dict[str, Compass] = {side: side for side in bar_sides(referee.board, door)}
    side = words.among(sides, "a side of that door")
    _put_door(referee, replace(_shut(door), barred=side), f"bars {called} from the {side}")


def _unbar(referee: GameReferee, words: Words) -> None:
    door, called = _read_door(referee, words)
    if door.barred is None:
        raise Refusal("That door is not barred.")
    _put_door(referee, replace(door, barred=None), f"unbars {called}")


COMMANDS: dict[str, Command] = {
    "reveal": _reveal,
    "hide": _hide,
    "open": _open,
    "close": _close,
    "lock": _lock,
    "unlock": _unlock,
    "bar": _bar,
    "unbar": _unbar,
    "break": _break,
}
