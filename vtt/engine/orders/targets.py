"""Reads what an order is aimed at.

That is a name, a direction (`east`), an offset (`W3,N1`), a square (`4,7`) or a description (`the closest enemy`).
"""

from collections.abc import Iterable
from functools import reduce

from vtt.board.squares import Square, offset, shifted, written
from vtt.engine.mechanics.relations import aimed_square, are_enemies, are_friends, has_line, squares_of
from vtt.engine.model.state import C, Creature, I, L, State
from vtt.engine.model.traits import span_of
from vtt.engine.orders.refusal import Refusal
from vtt.engine.orders.words import Words
from vtt.engine.referees.referee import GameReferee

_NOUNS = ("monster", "enemy", "foe", "creature")
PRONOUNS = ("it", "him", "her", "them")


class NobodyFits(Refusal):
    """The side knows of no enemy that fits a description."""


def know_enemies(words: Words, referee: GameReferee, actor: Creature) -> None:
    """Lets descriptions choose among the enemies that the actor's side knows of: those in its own sight first."""

    def closest_first() -> list[str]:
        known, here = referee.knowledge(actor.side), referee[actor.name]

        def remoteness(enemy: Creature) -> tuple[bool, int, bool]:
            gap = min(referee.rules.distance(a, b) for a in squares_of(here) for b in squares_of(enemy))
            return not has_line(known.board, here, enemy), gap, not enemy.standing

        return [enemy.name for enemy in sorted((c for c in known.creatures if are_enemies(c, actor)), key=remoteness)]

    words.enemies = closest_first


def maybe_described(words: Words, state: State[C, I, L], actor: C, *, fallen: bool = False) -> C | None:
    """`the closest enemy`, `the monster to the south` or `the monster that is W3, N1`.

    Of several that fit, the closest. One that stands comes before any that has fallen, unless `fallen` is set.
    """
    start = words.position
    words.maybe("the")
    closest = words.maybe("closest", "nearest")
    is_noun = words.maybe(*_NOUNS)
    words.maybe("that is", "which is")
    way = words.maybe_way() if is_noun and words.maybe("to the") else None
    square = _maybe_place(words, actor) if is_noun and not way else None
    end, words.position = words.position, start
    if not (is_noun and (closest or way or square)) or _is_name(words, state, end):
        return None
    words.position = end
    enemies = [state[name] for name in words.enemies() if name in state]
    if square:
        enemies = [enemy for enemy in enemies if square in enemy.squares]
    elif way:
        enemies = [enemy for enemy in enemies if _lies_towards(offset(actor.at, enemy.at), way)]
    else:
        enemies = [enemy for enemy in enemies if enemy.standing]
    if not enemies:
        raise NobodyFits(f"{actor.name} knows of no such enemy: “{words.between(start, words.position)[:60]}”.")
    return enemies[0] if fallen else min(enemies, key=lambda enemy: not enemy.standing)


def _is_name(words: Words, state: State[C, I, L], end: int) -> bool:
    """Whether the words as far as `end` are a creature's name, or the start of one: “Monster North”."""
    start = words.position
    words.maybe_among(state.places)
    reached, words.position = words.position, start
    return reached >= end


def _maybe_place(words: Words, actor: Creature) -> Square | None:
    words.maybe("at")
    if square := words.maybe_square():
        return square
    steps = words.maybe_steps()
    return _counted_from(actor, steps) if steps else None


def _counted_from(actor: Creature, steps: Iterable[Square]) -> Square:
    """The square so many steps away. A large creature counts them from its edge."""
    across, down = reduce(shifted, steps)
    extra = span_of(actor) - 1
    return shifted(actor.at, (across + extra * (across > 0), down + extra * (down > 0)))


def _lies_towards(gap: Square, way: Square) -> bool:
    """Within 45 degrees of it."""
    along, across = gap[0] * way[0] + gap[1] * way[1], gap[0] * way[1] - gap[1] * way[0]
    return along > 0 and along >= abs(across)


def read_aim(words: Words, state: State[C, I, L], actor: C) -> C | Square:
    """The creature that is named, or else the square."""
    if square := words.maybe_square():
        return square
    if described := maybe_described(words, state, actor):
        return described
    if (place := words.maybe_among(state.places)) is not None:
        return state.creatures[place]
    if isinstance(words.subject, tuple) and words.maybe(*PRONOUNS):
        return words.subject
    if isinstance(words.subject, str) and words.subject in state and words.maybe(*PRONOUNS):
        return state[words.subject]
    if words.maybe("self", "me"):
        return actor
    if steps := words.maybe_steps():
        return _counted_from(actor, steps)
    raise words.unknown((creature.name for creature in state.creatures), f"a target that {actor.name} knows of")


def read_square(words: Words, state: State[C, I, L], actor: C) -> Square:
    aim = read_aim(words, state, actor)
    return aim if isinstance(aim, tuple) else aimed_square(state.board, actor, aim)


def read_creature(words: Words, state: State[C, I, L], actor: C, *, friendly: bool = False) -> C:
    """Of several on a square: the standing first, and among them an enemy, or a friend if `friendly`."""
    aim = read_aim(words, state, actor)
    if not isinstance(aim, tuple):
        return aim
    there = [creature for creature in state.creatures if aim in creature.squares]
    if not there:
        raise Refusal(f"{actor.name} knows of nobody at {written(aim)}.")
    return min(
        there, key=lambda c: (c.hidden, c.condition == "dead", not c.standing, are_friends(c, actor) != friendly)
    )
