"""The board as the party knows it: a second board, to which only what has been seen is ever copied."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import TypeVar

import numpy as np

from vtt.board.board import Board
from vtt.board.features import Chest, Door, Hazard, Light, Rubble, Stairs, Switch, Trap, Wall
from vtt.board.geometry import Geometry, steps_across
from vtt.board.scenery import Ground, Prop, ground_codes, ground_rows
from vtt.board.sight import Patch, grown
from vtt.board.squares import FOUR_WAYS, Square, neighbours
from vtt.board.terrain import DOORS, Codes, Mask, Terrain, grid_of, made_of
from vtt.board.wall_pieces import pieces_of

_Feature = TypeVar("_Feature", Chest, Switch, Rubble, Stairs, Light)
_Lockable = TypeVar("_Lockable", Door, Chest, Switch)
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
        patch = with_outline(board.geometry, eye)
        mask[patch.window] |= patch.mask
    return mask


@lru_cache(maxsize=256)
def with_outline(geometry: Geometry, eye: Square) -> Patch:
    """`in_sight` for one square."""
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


def learn_locks(known: Board, board: Board, stands: Iterable[Square]) -> Board:
    """What the party knows once heroes have stood on these squares: whether what is beside them is locked."""
    lockable = (*known.doors, *known.chests, *known.switches)
    for here in stands if lockable else ():
        for there in (here, *neighbours(here)):
            door, real_door = known.door_towards(here, there), board.door_towards(here, there)
            if door and real_door and door.place == real_door.place and (door.line or board.sees(here, there)):
                known = known if (tried := _as_tried(door, real_door)) == door else known.with_door(tried)
            if (chest := known.chest_at(there)) and (real_chest := board.chest_at(there)) and board.sees(here, there):
                known = known if _agree(chest, real_chest) else known.with_chest(_with_lock(chest, real_chest))
            if (switch := known.switch_at(there)) and (real := board.switch_at(there)) and board.sees(here, there):
                known = known if _agree(switch, real) else known.with_switch(_with_lock(switch, real))
    return known


def _as_tried(known: Door, real: Door) -> Door:
    return replace(_with_lock(known, real), barred=real.barred)


def _agree(known: _Lockable, real: _Lockable) -> bool:
    return (known.lock is None) == (real.lock is None)


def _with_lock(known: _Lockable, real: _Lockable) -> _Lockable:
    """A hero can tell that a thing is locked, but not how well."""
    return replace(known, lock=None if real.lock is None else 0)


def forget(known: Board, board: Board, squares: Mask) -> Board:
    """What the party knows once the fog is drawn back over these squares."""
    codes = np.where(squares, np.uint8(ord(Terrain.UNKNOWN)), known.geometry.codes)
    return _rebuilt(known, board, codes, Patch((0, 0), np.zeros_like(squares)))


def _rebuilt(known: Board, board: Board, codes: Codes, visible: Patch) -> Board:
    explored = Patch((0, 0), codes != ord(Terrain.UNKNOWN))
    doors = [door for door in known.doors if _beside(door, explored) and not _beside(door, visible)]
    before = {door.place: door for door in known.doors}
    doors += [_as_seen(d, before.get(d.place)) for d in board.doors if _beside(d, visible) and _is_apparent(d)]
    locks = {chest.at: chest.lock for chest in known.chests} | {switch.at: switch.lock for switch in known.switches}
    chests = [Chest(at=c.at, open=c.open, lock=None if c.open else locks.get(c.at)) for c in board.chests]
    switches = [Switch(at=s.at, on=s.on, lock=None if s.on else locks.get(s.at)) for s in board.switches]
    rubble = [Rubble(at=heap.at, progress=heap.progress) for heap in board.rubble]
    ordered = tuple(sorted(doors, key=lambda door: (door.at or (-1, -1), door.line or ())))
    drawings = board.drawings.public().within(explored.__contains__)
    ground = Patch((0, 0), explored.mask & (codes != ord(Terrain.WALL)))
    fresh = Board(
        grid=_regridded(known, codes),
        sight=board.sight,
        background=board.background,
        ground=_known_ground(known, board, explored.mask, visible.mask),
        props=_known_props(known, board, explored.mask, visible.mask),
        walls=_known_walls(board, codes, doors),
        doors=known.doors if ordered == known.doors else ordered,  # A save skips what is the very same.
        traps=tuple(Trap(name=t.name, at=t.at, found=True, armed=t.armed) for t in board.traps if t.found),
        hazards=_known_hazards(known.hazards, board.hazards, ground, visible),
        chests=_remembered(known.chests, chests, explored, visible),
        switches=_remembered(known.switches, switches, explored, visible),
        stairs=_remembered(known.stairs, [Stairs(at=s.at, arrive=s.at) for s in board.stairs], explored, visible),
        drawings=known.drawings if drawings == known.drawings else drawings,
        lights=_remembered(known.lights, [replace(light, name=None) for light in board.lights], explored, visible),
        dark=board.dark,
        rubble=_remembered(known.rubble, rubble, explored, visible),
    )
    return known if fresh == known else fresh


def _as_seen(door: Door, before: Door | None) -> Door:
    """From afar, a shut door is taken to be locked or barred as it was when it was last tried."""
    plain = Door(at=door.at, line=door.line, open=door.open, window=door.window, broken=door.broken and door.open)
    if before and before.fastened and not door.open:
        return replace(plain, lock=before.lock, barred=before.barred)
    return plain


def _known_hazards(
    before: Sequence[Hazard], now: Sequence[Hazard], ground: Patch, visible: Patch
) -> tuple[Hazard, ...]:
    """Each square of a hazard is known as it was last seen. One on what passes for wall would betray a secret door."""
    squares: dict[Hazard, set[Square]] = {}
    remembered = ((h, [s for s in h.at if s not in visible]) for h in before)
    for hazard, at in (*remembered, *((h, [s for s in h.at if s in visible]) for h in now)):
        squares.setdefault(replace(hazard, at=()), set()).update(square for square in at if square in ground)
    return tuple(sorted((replace(h, at=tuple(sorted(at))) for h, at in squares.items() if at), key=lambda h: h.at))


def _regridded(known: Board, codes: Codes) -> tuple[str, ...]:
    """Unchanged rows are shared, so that a long history of a large map stays small."""
    rows = list(known.grid)
    for y in np.flatnonzero((codes != known.geometry.codes).any(1)).tolist():
        rows[y] = codes[y].tobytes().decode("ascii")
    return tuple(rows)


def _known_ground(known: Board, board: Board, explored: Mask, visible: Mask) -> tuple[str, ...]:
    if not (board.ground or known.ground):
        return ()
    remembered = np.where(explored, ground_codes(known.ground, known.size), np.uint8(ord(Ground.PLAIN)))
    return ground_rows(np.where(visible, _apparent_ground(board), remembered), known.ground)


def _known_props(known: Board, board: Board, explored: Mask, visible: Mask) -> tuple[Prop, ...]:
    """A prop is known once any of its squares has been seen. Their order says nothing of the others."""
    props = {prop for prop in known.props if explored[prop.window].any() and not visible[prop.window].any()}
    props.update(prop for prop in board.props if visible[prop.window].any())
    if props == set(known.props):
        return known.props
    return tuple(sorted(props, key=lambda prop: (prop.at, prop.kind, prop.turn, prop.size or ())))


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
        ground=ground_rows(_apparent_ground(board)),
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


def _apparent_ground(board: Board) -> Codes:
    """A secret door is painted like the wall beside it, so that no brush stroke gives it away."""
    codes = ground_codes(board.ground, board.size).copy()
    for door in board.doors:
        if door.at and not _is_apparent(door):
            walls = (near for near in neighbours(door.at, FOUR_WAYS) if board[near] == Terrain.WALL)
            codes[door.at[::-1]] = codes[next(walls, door.at)[::-1]]
    return codes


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
