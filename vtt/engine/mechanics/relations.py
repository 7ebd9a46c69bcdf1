"""The questions that rules ask of two creatures, or of a creature and a square: how far, in sight, on which side."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import product

from vtt.board.board import Board
from vtt.board.squares import Square, block, chebyshev, manhattan, neighbours
from vtt.engine.model.state import C, Creature, GameState, I, L, State
from vtt.engine.model.traits import span_of
from vtt.engine.secrecy.light import darkvision_of, lights_of, makes_out, shine_of


@dataclass(frozen=True)
class Footprint:
    """The squares that a large creature would cover somewhere."""

    at: Square
    squares: tuple[Square, ...]


Place = Square | Creature | Footprint


def footprint(creature: Creature, at: Square) -> Square | Footprint:
    """The creature as a place, supposing that it stood there."""
    span = span_of(creature)
    return at if span == 1 else Footprint(at, block(at, span))


def squares_of(place: Place) -> tuple[Square, ...]:
    """A creature that takes up no square of its own is still somewhere."""
    return (place,) if isinstance(place, tuple) else place.squares or (place.at,)


def covered(creature: Creature, positions: Iterable[Square]) -> list[Square]:
    """Every square that the creature would cover at any of these positions."""
    span = span_of(creature)
    return [*positions] if span == 1 else [*dict.fromkeys(s for at in positions for s in block(at, span))]


def surroundings(creature: Creature) -> list[Square]:
    """The squares all round a creature."""
    body = covered(creature, [creature.at])
    return [*dict.fromkeys(beside for square in body for beside in neighbours(square) if beside not in body)]


def strides(mover: Creature, a: Square, b: Square) -> list[tuple[Square, Square]]:
    """A step from `a` to `b`, as the steps of those of the mover's squares that enter new ground."""
    before, after = covered(mover, [a]), covered(mover, [b])
    return [(old, new) for old, new in zip(before, after, strict=True) if new not in before]


def _gaps(a: Place, b: Place) -> tuple[int, int]:
    """How far apart the nearest two squares are, across and down. Every place is a rectangle."""
    here = (a,) if isinstance(a, tuple) else a.squares or (a.at,)
    there = (b,) if isinstance(b, tuple) else b.squares or (b.at,)
    (left, top), (right, bottom), (x0, y0), (x1, y1) = here[0], here[-1], there[0], there[-1]
    across = x0 - right if x0 > right else left - x1 if left > x1 else 0
    down = y0 - bottom if y0 > bottom else top - y1 if top > y1 else 0
    return across, down


def distance(a: Place, b: Place) -> int:
    """The distance between the nearest two squares, where a diagonal step counts as one."""
    across, down = _gaps(a, b)
    return across if across > down else down


def steps_apart(a: Place, b: Place) -> int:
    """The distance between the nearest two squares, where a diagonal step counts as two."""
    across, down = _gaps(a, b)
    return across + down


def places_within(mover: Creature, positions: Iterable[Square], target: Place, steps: int) -> list[Square]:
    """Those of the positions where the mover would be at most so many `steps_apart` from the target."""
    there = squares_of(target)
    if len(there) == span_of(mover) == 1:
        x, y = there[0]
        return [at for at in positions if abs(at[0] - x) + abs(at[1] - y) <= steps]
    return [at for at in positions if steps_apart(footprint(mover, at), target) <= steps]


def nearest_square(place: Place, towards: Square) -> Square:
    return min(squares_of(place), key=lambda square: manhattan(square, towards))


def has_line(board: Board, a: Place, b: Place) -> bool:
    """Whether nothing blocks the line between some square of each. This is what a blow, a shot or a spell needs."""
    is_clear, there = board.geometry.sees, squares_of(b)
    for start in squares_of(a):
        for end in there:
            if is_clear(start, end):
                return True
    return False


def clear_lines(board: Board, a: Place, b: Place) -> list[tuple[Square, Square]]:
    return [(start, end) for start in squares_of(a) for end in squares_of(b) if board.sees(start, end)]


def best_line(board: Board, a: Place, b: Place) -> tuple[Square, Square]:
    """The shortest clear line between the two, or with none the shortest."""
    lines = [*product(squares_of(a), squares_of(b))]
    return lines[0] if len(lines) == 1 else min(lines, key=lambda line: (not board.sees(*line), manhattan(*line)))


def aimed_square(board: Board, actor: Creature, aim: Creature | Square) -> Square:
    """The square that an order means by an aim. Of a large creature, it is the one at the end of the best line."""
    if isinstance(aim, tuple):
        return aim
    return aim.at if span_of(aim) == 1 else best_line(board, actor, aim)[1]


def reaches(board: Board, a: Place, b: Place, reach: int = 1) -> bool:
    """Whether a clear line of at most that `distance` joins them. By default, whether they are side by side."""
    across, down = _gaps(a, b)
    if across > reach or down > reach:
        return False
    is_clear, there = board.geometry.sees, squares_of(b)
    for start in squares_of(a):
        for end in there:
            if is_clear(start, end) and chebyshev(start, end) <= reach:
                return True
    return False


def places_beside(board: Board, mover: Creature, target: Place) -> list[Square]:
    """The positions from which the mover would touch the target, whether or not it can stand there."""
    span, there = span_of(mover), squares_of(target)
    if len(there) == span == 1:
        is_clear = board.geometry.sees
        return [square for square in neighbours(there[0]) if is_clear(square, there[0])]
    near = dict.fromkeys(at for x, y in there for at in block((x - span, y - span), span + 2))
    return [at for at in near if distance(body := footprint(mover, at), target) and reaches(board, body, target)]


def sees(state: GameState, watcher: Creature, target: Place) -> bool:
    """Whether a creature can see a place with its own eyes. This is what waking and noticing need."""
    board = state.board
    if not board.dark or (isinstance(target, Creature) and shine_of(target)):
        return has_line(board, watcher, target)
    darkvision = darkvision_of(watcher)
    return any(makes_out(state, eye, darkvision, square) for eye, square in clear_lines(board, watcher, target))


def seeing_conditions(state: GameState) -> object:
    """All that `sees` goes by besides the two creatures. While it stays equal, so do the answers."""
    return state.board.geometry, lights_of(state) if state.board.dark else None


def in_sight_of(state: GameState, target: Place, *, glows: bool = False) -> Callable[[Creature], bool]:
    """`sees` for many watchers of one of the party, whose own view is worked out anyway. One who `glows` is lit."""
    if state.board.dark and not glows:
        return lambda watcher: sees(state, watcher, target)
    views = [state.board.geometry.visible_from(square) for square in squares_of(target)]

    def is_seen_by(watcher: Creature) -> bool:
        for square in watcher.squares:
            for view in views:
                if square in view:
                    return True
        return False

    return is_seen_by


def are_friends(a: Creature, b: Creature) -> bool:
    return a.side == b.side


def are_enemies(a: Creature, b: Creature) -> bool:
    """A neutral is nobody's enemy."""
    return a.side != b.side and a.side != "neutral" and b.side != "neutral"


def attackable(state: State[C, I, L], attacker: Creature) -> list[C]:
    """Whom a creature may choose to attack: its standing enemies, and then the neutrals."""
    return [*state.enemies(attacker), *(c for c in state.standing("neutral") if not are_friends(c, attacker))]
