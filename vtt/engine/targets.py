"""Reads what an order is aimed at: a name, a direction (`east`), an offset (`W3,N1`) or a square (`4,7`)."""

from functools import reduce

from vtt.board.squares import Square, shifted, written
from vtt.engine.refusal import Refusal
from vtt.engine.state import C, I, L, State
from vtt.engine.words import Words


def read_aim(words: Words, state: State[C, I, L], actor: C) -> C | Square:
    """The creature that is named, or else the square."""
    if square := words.maybe_square():
        return square
    if (place := words.maybe_among(state.places)) is not None:
        return state.creatures[place]
    if words.maybe("self", "me"):
        return actor
    if steps := words.maybe_steps():
        return reduce(shifted, steps, actor.at)
    raise words.unknown((creature.name for creature in state.creatures), f"a target that {actor.name} knows of")


def read_square(words: Words, state: State[C, I, L], actor: C) -> Square:
    aim = read_aim(words, state, actor)
    return aim if isinstance(aim, tuple) else aim.at


def read_creature(words: Words, state: State[C, I, L], actor: C, *, friendly: bool = False) -> C:
    """Of several on a square: the standing first, and among them an enemy, or a friend if `friendly`."""
    aim = read_aim(words, state, actor)
    if not isinstance(aim, tuple):
        return aim
    there = [creature for creature in state.creatures if aim in creature.squares]
    if not there:
        raise Refusal(f"{actor.name} knows of nobody at {written(aim)}.")
    return min(
        there, key=lambda c: (c.hidden, c.condition == "dead", not c.standing, (c.side == actor.side) != friendly)
    )
