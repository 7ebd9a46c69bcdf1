"""What the party sees now: its line of sight, and what the GM has lit or shrouded by hand."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from vtt.board.board import Board
from vtt.board.darkness import lit_by, seen_in_the_dark
from vtt.board.memory import forget, in_sight
from vtt.board.sight import grown
from vtt.board.squares import EIGHT_WAYS, Square, neighbours
from vtt.board.terrain import DOORS, SOLID, Mask, codes_of, grid_of
from vtt.engine.model.state import C, Creature, GameState, I, L, State
from vtt.engine.model.view import Allegiance
from vtt.engine.secrecy.light import darkvision_of, lights_of, lit_squares, makes_out, shine_of

_PLAIN, _LIT, _SHROUDED = ".", "*", "x"


def eyes_of(board: Board, watchers: Iterable[Creature]) -> list[Square]:
    """The squares that these creatures see from. One that the GM has squeezed in does not see from inside a wall."""
    return [s for watcher in watchers for s in watcher.squares if s == watcher.at or board[s] not in SOLID]


def in_view(state: GameState, side: Allegiance, eyes: Sequence[Square], square: Square, *, glows: bool = False) -> bool:
    """Whether a side sees a square from any of its `eyes`, or has had it revealed by the GM.

    `glows` is for one who carried a light through that square, and so needed no other.
    """
    mark = state.fog[square[1]][square[0]] if state.fog and side == "party" and square in state.board else _PLAIN
    if mark != _PLAIN:
        return mark == _LIT
    if state.board.dark and not glows:
        eyes = [eye for eye in eyes if makes_out(state, eye, _darkvision_at(state, side, eye), square)]
    if side == "party" and state.secrets:  # All that the party sees is worked out anyway, for the fog.
        return any(square in state.board.geometry.visible_from(eye) for eye in eyes)
    return any(state.board.sees(eye, square) for eye in eyes)


def _darkvision_at(state: GameState, side: Allegiance, eye: Square) -> int:
    return max((darkvision_of(creature) for creature in state.occupants(eye) if creature.side == side), default=0)


def _in_the_dark(state: GameState, eyes: Sequence[Square], passed: Sequence[Square], side: Allegiance) -> Mask:
    """The hero who stands at the end of `passed` has brought their light and their darkvision along it."""
    geometry, lit = state.board.geometry, lit_squares(state)
    patches = [seen_in_the_dark(geometry, lit, eye, _darkvision_at(state, side, eye)) for eye in eyes]
    walker = next((c for square in reversed(passed) for c in state.occupants(square) if c.side == side), None)
    others = tuple(light for light in lights_of(state) if walker and light.name != walker.name)
    for square in passed:
        if walker is None:
            break
        lit = lit_by(geometry, others).copy()
        if radius := shine_of(walker):
            glow = geometry.shone_on(square, radius)
            lit[glow.window] |= glow.mask
        patches.append(seen_in_the_dark(geometry, lit, square, darkvision_of(walker)))
    mask = np.zeros_like(lit)
    for patch in patches:
        mask[patch.window] |= patch.mask
    return mask


def visible(
    state: GameState, eyes: Sequence[Square], passed: Sequence[Square] = (), side: Allegiance = "party"
) -> Mask:
    """What is seen from the `eyes` and from the squares just `passed`, and what the GM has revealed and not hidden."""
    board = state.board
    mask = (
        _in_the_dark(state, eyes, passed, side) if board.dark else in_sight(board, [*dict.fromkeys([*eyes, *passed])])
    )
    if state.fog:
        marks = codes_of(state.fog)
        mask = (mask & (marks != ord(_SHROUDED))) | (marks == ord(_LIT))
    return mask


def lit(state: State[C, I, L], squares: Mask) -> State[C, I, L]:
    """The players see these squares, and who is on them, until they are shrouded again."""
    return _marked(state, squares, _LIT)


def shrouded(state: State[C, I, L], squares: Mask) -> State[C, I, L]:
    """The players forget these squares."""
    return replace(_marked(state, squares, _SHROUDED), known=forget(state.known, state.board, squares))


def thinned(state: State[C, I, L], eyes: Sequence[Square]) -> State[C, I, L]:
    """A shroud only holds back what is in sight: a square that is left, or stood on, can be seen again as usual."""
    if not any(_SHROUDED in row for row in state.fog):
        return state
    free = ~in_sight(state.board, eyes)
    for x, y in eyes:
        free[y, x] = True
    return _marked(state, free & (codes_of(state.fog) == ord(_SHROUDED)), _PLAIN)


def room_around(board: Board, origin: Square) -> Mask:
    """The ground that joins a square without passing a wall or a doorway, with its outline."""
    ground = np.zeros(board.size[::-1], np.bool_)
    queue = [origin]
    met = {origin}
    for square in queue:
        ground[square[1], square[0]] = True
        for beside in neighbours(square, EIGHT_WAYS[:4]):
            if beside in met or board[beside] in SOLID or board[beside] in DOORS:
                continue
            if board.passes(square, beside) and not board.door_across(square, beside):
                met.add(beside)
                queue.append(beside)
    doorways = np.isin(board.geometry.codes, [ord(door) for door in DOORS])
    room: Mask = ground | (grown(ground) & (board.geometry.opaque | doorways))
    return room


def _marked(state: State[C, I, L], squares: Mask, mark: str) -> State[C, I, L]:
    marks = codes_of(state.fog).copy() if state.fog else np.full(squares.shape, ord(_PLAIN), np.uint8)
    marks[squares] = ord(mark)
    fog = () if (marks == ord(_PLAIN)).all() else grid_of(marks)
    return state if fog == state.fog else replace(state, fog=fog)
