"""The board as the party knows it: a second board, to which only what has been seen is ever copied."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from math import ceil, floor
from typing import TypeVar

import numpy as np

from vtt.board.board import Board
from vtt.board.features import Chest, Door, Line, Rubble, Switch, Trap, Wall
from vtt.board.geometry import steps_across
from vtt.board.sight import Patch, grown
from vtt.board.squares import Point, Square, neighbours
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
        patch = _with_outline(board.geometry.visible_from(eye), board)
        mask[patch.window] |= patch.mask
    return mask


def _with_outline(patch: Patch, board: Board) -> Patch:
    geometry, (left, top) = board.geometry, patch.corner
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
    codes = np.where(visible, _apparent(board), known.geometry.codes)
    return _rebuilt(known, board, codes, Patch((0, 0), visible))


def forget(known: Board, board: Board, squares: Mask) -> Board:
    """What the party knows once the fog is drawn back over these squares."""
    codes = np.where(squares, np.uint8(ord(Terrain.UNKNOWN)), known.geometry.codes)
    return _rebuilt(known, board, codes, Patch((0, 0), np.zeros_like(squares)))


def _rebuilt(known: Board, board: Board, codes: Codes, visible: Patch) -> Board:
    explored = Patch((0, 0), codes != ord(Terrain.UNKNOWN))
    doors = [door for door in known.doors if _beside(door, explored) and not _beside(door, visible)]
    doors += [_plain_door(door) for door in board.doors if _is_apparent(door) and _beside(door, visible)]
    chests = [Chest(at=chest.at, open=chest.open, lock=_hinted(chest.lock)) for chest in board.chests]
    switches = [Switch(at=switch.at, on=switch.on, lock=_hinted(switch.lock)) for switch in board.switches]
    rubble = [Rubble(at=heap.at, progress=heap.progress) for heap in board.rubble]
    walls = (*board.walls, *(Wall(points=d.line) for d in board.doors if d.line and not _is_apparent(d)))
    fresh = Board(
        grid=known.grid if np.array_equal(codes, known.geometry.codes) else grid_of(codes),
        sight=board.sight,
        background=board.background,
        walls=_pieces(walls).known(explored.mask & ~board.geometry.opaque) if walls else (),
        doors=tuple(sorted(doors, key=lambda door: (door.at or (-1, -1), door.line or ()))),
        traps=tuple(Trap(name=t.name, at=t.at, found=True, armed=t.armed) for t in board.traps if t.found),
        chests=_remembered(known.chests, chests, explored, visible),
        switches=_remembered(known.switches, switches, explored, visible),
        rubble=_remembered(known.rubble, rubble, explored, visible),
    )
    return known if fresh == known else fresh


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


class _Pieces:
    """Thin walls cut at the grid's lines, so that a long wall is known only as far as it has been seen."""

    def __init__(self, walls: tuple[Wall, ...]) -> None:
        lines = [line for wall in walls for line in pairwise(wall.points) if line[0] != line[1]]
        cut = [(index, piece) for index, line in enumerate(lines) for piece in pairwise(_cuts(line))]
        self._line = np.array([index for index, _ in cut], np.int64)
        self._pieces = [piece for _, piece in cut]
        ends = np.array(self._pieces, np.float64).reshape(-1, 2, 2)
        middle, along = ends.mean(1), ends[:, 1] - ends[:, 0]
        aside = along[:, ::-1] * [-0.5, 0.5] / np.maximum(np.hypot(*along.T), 1e-12)[:, None]
        self._beside = np.floor([middle + aside, middle - aside]).astype(np.int64)
        self._last: tuple[bytes, tuple[Wall, ...]] = (b"", ())

    def known(self, ground: Mask) -> tuple[Wall, ...]:
        x, y = self._beside[..., 0], self._beside[..., 1]
        height, width = ground.shape
        inside = (x >= 0) & (x < width) & (y >= 0) & (y < height)
        flags = (inside & ground[y.clip(0, height - 1), x.clip(0, width - 1)]).any(0)
        if flags.tobytes() != self._last[0]:
            joined = flags[1:] & flags[:-1] & (self._line[1:] == self._line[:-1])
            firsts = np.flatnonzero(flags & ~np.append(False, joined)).tolist()
            lasts = np.flatnonzero(flags & ~np.append(joined, False)).tolist()
            runs = [(self._pieces[a][0], self._pieces[b][1]) for a, b in zip(firsts, lasts, strict=True)]
            self._last = flags.tobytes(), tuple(Wall(points=run) for run in _straightened(runs))
        return self._last[1]


@lru_cache(maxsize=8)
def _pieces(walls: tuple[Wall, ...]) -> _Pieces:
    return _Pieces(walls)


def _cuts(line: Line) -> list[Point]:
    (ax, ay), (bx, by) = line
    shares = {0.0, 1.0}
    for a, b in ((ax, bx), (ay, by)):
        shares.update(round((whole - a) / (b - a), 12) for whole in range(floor(min(a, b)) + 1, ceil(max(a, b))))
    return [(round(ax + (bx - ax) * share, 6), round(ay + (by - ay) * share, 6)) for share in sorted(shares)]


def _straightened(runs: list[Line]) -> Iterator[Line]:
    """Joins runs that go on in one straight line, in a fixed order, so that no seam marks a secret door."""
    begins: dict[tuple[Point, float, float], Point] = {}
    for a, b in sorted((min(run), max(run)) for run in runs if run[0] != run[1]):
        length = abs(b[0] - a[0]) + abs(b[1] - a[1])
        slope = round((b[0] - a[0]) / length, 5), round((b[1] - a[1]) / length, 5)
        begin = begins.pop((a, *slope), a)
        begins[(b, *slope)] = min(begin, begins.get((b, *slope), begin))
    return iter(sorted((begin, end) for (end, _, _), begin in begins.items()))
