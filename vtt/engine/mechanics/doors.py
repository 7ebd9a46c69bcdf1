"""Doors, chests and switches. A ruleset with its own rule for locks opens and closes them its own way."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from vtt.board.board import Board
from vtt.board.features import Chest, Compass, Door, Switch
from vtt.board.squares import Square, written
from vtt.engine.mechanics.relations import Place, distance, nearest_square, reaches, squares_of, surroundings
from vtt.engine.model.offers import Offer
from vtt.engine.model.state import C, Creature, I, L
from vtt.engine.model.traits import span_of
from vtt.engine.orders.refusal import Refusal
from vtt.engine.orders.targets import read_square
from vtt.engine.orders.words import Words
from vtt.engine.referees.referee import Referee


def hinged(board: Board, origin: Place, target: Square) -> Door | Chest | None:
    """The door or chest that can be touched from `origin` by aiming at `target`. A secret door is a wall."""
    if distance(origin, target) > 1:
        return None
    thing = board.door_towards(nearest_square(origin, target), target) or board.chest_at(target)
    if isinstance(thing, Door) and thing.secret and not thing.open:
        return None
    return thing if thing and (thing.at is None or reaches(board, origin, target)) else None


def is_shut_on(before: Board, after: Board, creature: Creature) -> bool:
    """Whether a door that has just been shut would be where a creature is."""
    span = span_of(creature)
    cut_in_two = after.divides(creature.at, span) and not before.divides(creature.at, span)
    return cut_in_two or any(before.has_room(square) and not after.has_room(square) for square in squares_of(creature))


def bar_sides(board: Board, door: Door) -> tuple[Compass, ...]:
    """The sides of a door that a bar can be on."""
    if door.line:
        (ax, ay), (bx, by) = door.line
        return ("west", "east") if abs(ay - by) >= abs(ax - bx) else ("north", "south")
    assert door.at
    x, y = door.at
    beside: dict[Compass, Square] = {"west": (x - 1, y), "east": (x + 1, y), "north": (x, y - 1), "south": (x, y + 1)}
    return tuple(side for side, square in beside.items() if square in board and board.has_room(square)) or (*beside,)


def require_swings(referee: Referee[C, I, L], creature: C, door: Door) -> None:
    """Refuses a door that is barred against the creature, or that hangs open and broken."""
    referee.require(not all(map(door.bars, squares_of(creature))), "The door is barred from the other side.")
    referee.require(not (door.open and door.broken), "The door is broken, and will not shut.")


def swing(referee: Referee[C, I, L], creature: C, words: Words, *, opened: bool, pay: Callable[[], None]) -> None:
    """Reads the target and opens or closes it. `pay` spends what that costs, or refuses."""
    board = referee.board
    target = read_square(words, referee.knowledge(creature.side), creature)
    thing = hinged(board, creature, target)
    if thing is None:
        raise Refusal(f"There is no door or chest next to {creature.name} at {written(target)}.")
    what = f"the {'door' if isinstance(thing, Door) else 'chest'} at {written(target)}"
    if thing.open == opened:
        raise Refusal(f"{what.capitalize()} is already {'open' if opened else 'closed'}.")
    referee.require(not opened or thing.lock is None, f"{what.capitalize()} is locked.")
    if isinstance(thing, Door):
        require_swings(referee, creature, thing)
        after = board.with_door(replace(thing.opened(), open=opened))
    else:
        after = board.with_chest(replace(thing, open=opened, lock=None))
    caught = [c for c in referee.state.creatures if is_shut_on(board, after, c)]
    if any(blocker.name in referee.knowledge(creature.side) for blocker in caught):
        raise Refusal("Something is in the doorway.")
    pay()
    if caught:
        # A refusal would give the unseen away for nothing. Finding it out costs the attempt, as bumping into it does.
        referee.note(f"The door will not shut: {referee.called(referee.reveal(caught[0]))} is in the way.", creature)
        return
    referee.board = after
    referee.note(f"{creature.name} {'opens' if opened else 'closes'} {what}.", creature)


def door_verbs(
    pay: Callable[[Referee[C, I, L], C], None],
) -> dict[str, Callable[[Referee[C, I, L], C, Words], None]]:
    """The verbs `open` and `close`. `pay` spends what either costs, or refuses."""

    def verb(referee: Referee[C, I, L], creature: C, words: Words, *, opened: bool) -> None:
        swing(referee, creature, words, opened=opened, pay=lambda: pay(referee, creature))

    return {"open": partial(verb, opened=True), "close": partial(verb, opened=False)}


def thrown(board: Board, switch: Switch) -> Board:
    """The board once a switch has opened its doors and disarmed its traps."""
    opens, disarms = set(switch.opens), set(switch.disarms)
    board = board.with_door(*(replace(d.opened(), secret=False) for d in board.doors if d.name in opens))
    board = board.with_trap(*(replace(trap, armed=False) for trap in board.traps if trap.name in disarms))
    return board.with_switch(replace(switch, on=True, lock=None))


def door_offers(board: Board, creature: Creature, cost: str) -> Iterator[Offer]:
    """`open` and `close`, where there is something at hand. `cost` is a sentence on what they take."""
    squares = surroundings(creature)
    if board.chest_at(creature.at):
        squares.append(creature.at)
    near = {square: thing for square in squares if (thing := hinged(board, creature, square))}
    if shut := tuple(square for square, thing in near.items() if not thing.open):
        hint = f"Open a door or chest. {cost}"
        yield Offer(label="Open", text="open", icon="door-open", hint=hint, key="o", aims=shut, direct=True)
    if ajar := tuple(square for square, thing in near.items() if thing.open):
        hint = f"Close a door or chest. {cost}"
        yield Offer(label="Close", text="close", icon="door-closed", hint=hint, key="c", aims=ajar)
