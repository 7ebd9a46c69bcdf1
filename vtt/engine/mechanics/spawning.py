"""Brings creatures onto a map."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count

from vtt.board.squares import Square, written
from vtt.board.terrain import Terrain
from vtt.engine.mechanics.relations import covered
from vtt.engine.model.state import MOST_CREATURES, C, Creature, I, L, State
from vtt.engine.model.traits import span_of
from vtt.engine.orders.refusal import Refusal
from vtt.engine.orders.words import GM, key_of
from vtt.engine.referees.referee import Referee
from vtt.engine.ruleset import Ruleset


def has_place(rules: Ruleset[C, I, L], state: State[C, I, L], square: Square, mover: Creature | None = None) -> bool:
    """Whether one more creature can stand on a square. In a zone that holds several, a low obstacle is one of them."""
    thing = rules.crowd > 1 and state.board[square] == Terrain.LOW
    others = sum(mover is None or creature.name != mover.name for creature in state.occupants(square))
    return (thing or state.board.has_room(square)) and others + thing < rules.crowd


def fits(rules: Ruleset[C, I, L], state: State[C, I, L], creature: Creature, at: Square) -> bool:
    """Whether the whole of a creature can stand there."""
    roomy = all(has_place(rules, state, square, creature) for square in covered(creature, [at]))
    return roomy and not state.board.divides(at, span_of(creature))


def free_square(
    rules: Ruleset[C, I, L], state: State[C, I, L], near: Square, creature: Creature | None = None
) -> Square:
    """The square itself if it has a place, or else the nearest dry one that has. A large `creature` must fit."""
    board = state.board
    if near not in board:
        raise Refusal(f"{written(near)} is off the map.")
    large = creature if creature and span_of(creature) > 1 else None

    def is_free(square: Square) -> bool:
        return fits(rules, state, large, square) if large else has_place(rules, state, square)

    if is_free(near):
        return near
    for square in board.nearest(near, lambda s: board[s] != Terrain.DEEP and is_free(s)):
        return square
    if large:
        raise Refusal(f"{large.name} does not fit anywhere near {written(near)}.")
    raise Refusal(f"There is no room to stand near {written(near)}.")


def free_names(name: str, taken: Iterable[str], *, numbered: bool = False) -> Iterator[str]:
    """`Goblin`, then `Goblin 2` and so on. If `numbered`, they start at `Goblin 1`."""
    keys = {key_of(other) for other in (*taken, GM)}
    if not numbered and key_of(name) not in keys:
        yield name
    stem = (name if numbered else re.sub(r" [0-9]+$", "", name))[:190]
    yield from (f"{stem} {n}" for n in count(1 if numbered else 2) if key_of(f"{stem} {n}") not in keys)


def free_name(name: str, taken: Iterable[str], *, numbered: bool = False) -> str:
    return next(free_names(name, taken, numbered=numbered))


def place(referee: Referee[C, I, L], creature: C, *, numbered: bool = False) -> C:
    """Adds a creature, on the nearest free square to its own and under a name that is still free."""
    state = referee.state
    if len(state.creatures) >= MOST_CREATURES:
        raise Refusal(f"A map holds at most {MOST_CREATURES:,} creatures.")
    name = free_name(creature.name, (other.name for other in state.creatures), numbered=numbered)
    creature = replace(creature, name=name)
    creature = replace(creature, at=free_square(referee.rules, state, creature.at, creature))
    referee.state = replace(state, creatures=(*state.creatures, creature))
    return creature
