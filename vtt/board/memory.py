"""The board as the party knows it: a second board, to which only what has been seen is ever copied."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import TypeVar

import numpy as np

from vtt.board.board import Board
from vtt.board.features import Chest, Door, Rubble, Switch, Trap, Wall
from vtt.board.geometry import Geometry, steps_across
from vtt.board.pieces import pieces_of
from vtt.board.sight import Patch, grown
from vtt.board.squares import Square, neighbours
from vtt.board.terrain import DOORS, Codes, Mask, Terrain, grid_of, made_of

_Feature = TypeVar("_Feature", Chest, Switch, Rubble)
_OUTLINE = frozenset({Terrain.WALL, Terrain.NOTHING, *DOORS})


def unexplored(board: Board) -> Board:
    width, height = board.size
    return Board(grid=(Terrain.UNKNOWN * width,) * height, sight=board.sight, background=board.background)


def seen(known: Board) -> Mask:
    mask: Mask = known.geometry.codes != ord(Terrain.UNKNOWN)
    return mask


def in_sight(board: Board, eyes: Sequence[Square]) -> Mask:
    """What can be seen from any of the squares, with the walls and doors beside it: a room shows its whole outline."""
    mask = np.zeros(board.size[::-1], np.bool_)
    for eye in eyes:
        patch = _with_outline(board.geometry, eye)
        mask[patch.window] |= patch.mask
    return mask


@lru_cache(maxsize=256)
def _with_outline(geometry: Geometry, eye: Square) -> Patch:
    patch = geometry.visible_from(eye)
    left, top = patch.corner
    open_ground = patch.mask & ~geometry.opaque[patch.window]
    outline = grown(open_ground) & geometry.opaque[patch.window] & ~patch.mask
    outline &= made_of(geometry.codes[patch.window], _OUTLINE)
    if geometry.has_thin_walls:
        ground = Patch(patch.corner, open_ground)
        for y, x in np.argwhere(outline).tolist():
            wall = left + x, top + y
            outline[y, x] = any(near in ground and not geometry.screened(near, wall) for near in neighbours(wall))
    return Patch(patch.corner, patch.mask | outline)


def learn(known: Board, board: Board, visible: Mask) -> Board:
    """What the party knows once it has seen the `visible` squares as they now are: `known` itself if nothing is new."""
    if not any(board is source and np.array_equal(visible, squares) for source, squares in known.last_look):
        codes = np.where(visible, _apparent(board), known.geometry.codes)
        known = _rebuilt(known, board, codes, Patch((0, 0), visible))
        known.last_look[:] = [(board, visible.copy())]
    return known


def forget(known: Board, board: Board, squares: Mask) -> Board:
    """What the party knows once the fog is drawn back over these squares."""
    codes = np.where(squares, np.uint8(ord(Terrain.UNKNOWN)), known.geometry.codes)
    return _rebuilt(known, board, codes, Patch((0, 0), np.zeros_like(squares)))


def _rebuilt(known: Board, board: Board, codes: Codes, visible: Patch) -> Board:
    explored = Patch((0, 0), codes != ord(Terrain.UNKNOWN))
    doors = [door for door in known.doors if _beside(door, explored) and not _beside(door, visible)]
    doors += [_plain_door(door) for door in board.doors if _beside(door, visible) and _is_apparent(door)]
    chests = [Chest(at=chest.at, open=chest.open, lock=_hinted(chest.lock)) for chest in board.chests]
    switches = [Switch(at=switch.at, on=switch.on, lock=_hinted(switch.lock)) for switch in board.switches]
    rubble = [Rubble(at=heap.at, progress=heap.progress) for heap in board.rubble]
    ordered = tuple(sorted(doors, key=lambda door: (door.at or (-1, -1), door.line or ())))
    fresh = Board(
        grid=_regridded(known, codes),
        sight=board.sight,
        background=board.background,
        walls=_known_walls(board, codes, doors),
        doors=known.doors if ordered == known.doors else ordered,  # A save skips what is the very same.
        traps=tuple(Trap(name=t.name, at=t.at, found=True, armed=t.armed) for t in board.traps if t.found),
        chests=_remembered(known.chests, chests, explored, visible),
        switches=_remembered(known.switches, switches, explored, visible),
        rubble=_remembered(known.rubble, rubble, explored, visible),
    )
    return known if fresh == known else fresh


def _regridded(known: Board, codes: Codes) -> tuple[str, ...]:
    """Unchanged rows are shared, so that a long history of a large map stays small."""
    rows = list(known.grid)
    for y in np.flatnonzero((codes != known.geometry.codes).any(1)).tolist():
        rows[y] = codes[y].tobytes().decode("ascii")
    return tuple(rows)


def _known_walls(board: Board, codes: Codes, doors: list[Door]) -> tuple[Wall, ...]:
    """A thin door passes for wall until it is seen to be a door, even if it is found or opened in the fog."""
    lines = tuple(door.line for door in board.doors if door.line)
    if not board.walls and not lines:
        return ()
    return pieces_of(board.walls, lines).known(codes, {door.line for door in doors if door.line})


def without_secret_doors(board: Board) -> Board:
    """The board with the walls that its secret doors pass for."""
    hidden = [door for door in board.doors if not _is_apparent(door)]
    return replace(
        board,
        grid=grid_of(_apparent(board)),
        doors=tuple(door for door in board.doors if _is_apparent(door)),
        walls=(*board.walls, *(Wall(points=door.line) for door in hidden if door.line)),
    )


def _is_apparent(door: Door) -> bool:
    return door.open or not door.secret


def _apparent(board: Board) -> Codes:
    codes = board.geometry.codes.copy()
    for door in board.doors:
        if door.at and not _is_apparent(door):
            codes[door.at[1], door.at[0]] = ord(Terrain.WALL)
    return codes


def _hinted(lock: int | None) -> int | None:
    """Anyone can tell that a thing is locked, but not how well."""
    return None if lock is None else 0


def _plain_door(door: Door) -> Door:
    return Door(at=door.at, line=door.line, open=door.open, lock=_hinted(door.lock), window=door.window)


def _beside(door: Door, squares: Patch) -> bool:
    if door.line:
        return any(a in squares for a, _ in steps_across(door.line))
    return door.at is not None and door.at in squares


def _remembered(
    before: Sequence[_Feature], now: Sequence[_Feature], explored: Patch, visible: Patch
) -> tuple[_Feature, ...]:
    features = {feature.at: feature for feature in before if feature.at in explored and feature.at not in visible}
    features.update({feature.at: feature for feature in now if feature.at in visible})
    return tuple(features[square] for square in sorted(features))
