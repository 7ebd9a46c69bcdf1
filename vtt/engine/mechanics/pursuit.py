"""How the built-in opponent gets about on foot, by `move` and `open` orders."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise

from vtt.board.board import Board
from vtt.board.features import Door
from vtt.board.paths import Gait, Path, flood, route
from vtt.board.squares import FOUR_WAYS, Square, neighbours, written
from vtt.board.terrain import Terrain
from vtt.engine.mechanics.doors import hinged
from vtt.engine.mechanics.moving import fitted, on_foot
from vtt.engine.mechanics.relations import Place, distance, footprint, places_beside, strides
from vtt.engine.model.dice import drawn
from vtt.engine.model.state import Creature, GameState
from vtt.engine.model.traits import span_of
from vtt.engine.orders.words import spelled_path

_SEARCH_RADIUS = 60
_PATROL_ROUNDS = 5


def order_to_advance(
    state: GameState,
    mover: Creature,
    gait: Gait,
    targets: Iterable[Place],
    *,
    arrived: Callable[[Square], bool] = lambda square: False,
    may_open: bool = True,
) -> str | None:
    """The next order on the way to beside the nearest target. A move stops early where it has `arrived`."""
    board = state.board
    beside = [s for target in targets for s in places_beside(board, mover, target) if board.has_room(s)]
    if mover.at in beside:
        return None
    free = [square for square in beside if not gait.crowded(square)]
    planning = _through_doors(state, mover, gait)
    path = route(planning, mover.at, free or beside, hasty=True)
    return _along(board, mover, gait, path, arrived, may_open=may_open) if path else None


def retreat(
    mover: Creature, gait: Gait, dangers: Sequence[Place], suits: Callable[[Square], bool] = lambda square: True
) -> str | None:
    """A move to the square that suits and is farthest from the nearest danger, if that is better than staying."""

    def safety(square: Square) -> int:
        body = footprint(mover, square)
        return min([distance(body, danger) for danger in dangers])

    reach = flood(gait, mover.at, wary=True)
    now = safety(mover.at)
    for square in sorted(reach.costs, key=safety, reverse=True):
        if safety(square) <= now:
            break
        if not (gait.crowded(square) or gait.shuns(square)) and suits(square):
            return f"move {spelled_path(reach.path_to(square))}"
    return None


def order_to_explore(
    state: GameState, mover: Creature, gait: Gait, *, may_open: bool = True, lost: bool = False
) -> str | None:
    """Towards the nearest unexplored square. With none left, it patrols for foes that it has met and lost.

    A foe that has `lost` the party patrols too.
    """
    board = state.board
    if not gait.budget:
        return None
    unexplored = any(Terrain.UNKNOWN in row for row in board.grid)
    lost = lost or any(name not in state for name in state.met)
    if not (unexplored or lost):
        return None
    planning = _through_doors(state, mover, gait)
    enters_fog = fitted(replace(planning, halts=lambda square: board[square] == "?"), board, mover).halts
    reach = flood(replace(planning, halts=enters_fog), mover.at, _SEARCH_RADIUS)
    if unknown := [square for square in reach.costs if enters_fog(square) and square != mover.at]:
        goal = min(unknown, key=reach.costs.__getitem__)
    elif lost:
        goal = sorted(reach.costs)[drawn(0, 0, state.round // _PATROL_ROUNDS, len(reach.costs)) - 1]
    else:
        return None
    return _along(board, mover, gait, reach.path_to(goal), lambda square: False, may_open=may_open)


def openable(board: Board, a: Square, b: Square) -> bool:
    """Whether a step meets a shut door that anyone with hands could open from there."""
    door = hinged(board, a, b)
    return isinstance(door, Door) and not door.open and door.lock is None and not door.bars(a)


def _through_doors(state: GameState, mover: Creature, gait: Gait) -> Gait:
    board = state.board
    if all(door.open for door in board.doors):
        return gait
    if span_of(mover) > 1:
        yielding = (d for d in board.doors if d.lock is None and not (d.secret or d.bars(mover.at)))
        opened = board.with_door(*(door.opened() for door in yielding))
        unhindered = on_foot(state.but(board=opened), mover, gait.budget).cost

        def large_cost(a: Square, b: Square) -> int | None:
            return gait.cost(a, b) or (2 if (a[0] == b[0] or a[1] == b[1]) and unhindered(a, b) else None)

        return replace(gait, cost=large_cost)

    def cost(a: Square, b: Square) -> int | None:
        return gait.cost(a, b) or (2 if (a[0] == b[0] or a[1] == b[1]) and openable(board, a, b) else None)

    return replace(gait, cost=cost)


def round_friends(board: Board, gait: Gait, path: Path, clears: Callable[[Square, Square], object]) -> Path:
    """If a friend stands before the first thing that must be cleared away, a path to do that from another square."""
    before, obstacle = next((step for step in pairwise(path) if clears(*step)), (path[0], path[0]))
    if before == path[0] or not gait.crowded(before):
        return path
    others = (s for s in neighbours(obstacle) if board.has_room(s) and not gait.crowded(s) and clears(s, obstacle))
    detour = route(gait, path[0], others)
    return (*detour, obstacle) if detour else path


def make_way(mover: Creature, gait: Gait, needed: Callable[[Square, Square], bool]) -> str | None:
    """A move off a square from which a friend must clear a step that the mover cannot, as `needed` tells."""

    def in_the_way(square: Square) -> bool:
        return any(needed(square, beside) for beside in neighbours(square, FOUR_WAYS))

    if not in_the_way(mover.at):
        return None
    reach = flood(gait, mover.at, wary=True)
    aside = (s for s in reach.costs if not (gait.crowded(s) or gait.shuns(s) or gait.halts(s) or in_the_way(s)))
    square = min(aside, key=reach.costs.__getitem__, default=None)
    return f"move {spelled_path(reach.path_to(square))}" if square else None


def _along(
    board: Board, mover: Creature, gait: Gait, path: Path, arrived: Callable[[Square], bool], *, may_open: bool
) -> str | None:
    path = round_friends(board, gait, path, partial(openable, board))
    if len(path) > 1 and gait.cost(path[0], path[1]) is None:
        shut = [new for old, new in strides(mover, path[0], path[1]) if openable(board, old, new)]
        return f"open {written(shut[0])}" if may_open and shut else None
    leg = first_leg(gait, path, lambda square: not gait.crowded(square) and arrived(square))
    return f"move {spelled_path(leg)}" if len(leg) > 1 else None


def first_leg(gait: Gait, path: Path, halts: Callable[[Square], bool]) -> Path:
    """As much of a long path as one move covers, ending on a free square. It goes no further than one that `halts`."""
    spent = end = 0
    for index, (a, b) in enumerate(pairwise(path), 1):
        cost = gait.cost(a, b)
        if cost is None or (spent := spent + cost) > gait.budget:
            break
        if not gait.crowded(b):
            end = index
        if halts(b):
            break
    return path[: end + 1]
