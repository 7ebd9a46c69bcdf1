"""How the built-in opponent gets to a far place: on foot, swimming, and through doors, locks and rubble."""

from dataclasses import replace
from functools import partial
from itertools import pairwise

import numpy as np

from vtt.board.board import Board
from vtt.board.features import Door
from vtt.board.paths import Gait, Path, route
from vtt.board.sight import grown
from vtt.board.squares import FOUR_WAYS, Square, neighbours, written
from vtt.board.terrain import SOLID, Terrain, made_of
from vtt.engine.mechanics.moving import DRY_LAND, fitted, stepping
from vtt.engine.mechanics.pursuit import first_leg, make_way, round_friends
from vtt.engine.mechanics.relations import has_line, places_beside, reaches, strides
from vtt.engine.model.dice import drawn
from vtt.engine.orders.words import spelled_path
from vtt.rulesets.skirmish import movement
from vtt.rulesets.skirmish.dungeon import is_locked, tool_of
from vtt.rulesets.skirmish.ledger import State, spending
from vtt.rulesets.skirmish.secret_doors import places_to_search
from vtt.rulesets.skirmish.sheet import Sheet
from vtt.rulesets.skirmish.standoff import short_of_a_charge

_FARTHEST = 120
_PATROL_ROUNDS = 6
_EFFORT = {**DRY_LAND, Terrain.SHALLOW: 2, Terrain.DEEP: 5}
_DOOR, _LOCK, _RUBBLE = 4, 15, 30
"""What getting through is worth going round, in squares."""


def towards(state: State, me: Sheet, goals: list[Square], *, wary: bool = False) -> str | None:
    """The next order on the way to the nearest goal, with what is left of the turn. `wary`: short of a charge."""
    so_far = spending(state, me)
    afloat = movement.afloat(state, me)
    if so_far.acted if afloat else so_far.moved and not (state.board.doors or tool_of(me, "pick")):
        return None
    ends = goals if me.size == 1 else [end for goal in goals for end in places_beside(state.board, me, goal)]
    path = route(_trek(state, me, frozenset(goals)), me.at, ends, hasty=True)
    if path is None or len(path) < 2:
        return None
    gait = movement.swimming(state, me) if afloat else movement.walking(state, me)
    path = round_friends(state.board, gait, path, partial(_clearing, state.board, me))
    for here, ahead in strides(me, path[0], path[1]):
        if clearing := _clearing(state.board, me, here, ahead):
            return None if so_far.acted else f"{clearing[0]} {written(ahead)}"
    if so_far.moved and not afloat:
        return None
    if jam := movement.jammed_at(state, me, path):
        path = path[: path.index(jam)]
    leg = first_leg(gait, _known_part(state.board, gait, path), gait.halts)
    if wary and not afloat:
        leg = first_leg(gait, short_of_a_charge(state, me, leg), gait.halts)
    return f"{'swim' if afloat else 'move'} {spelled_path(leg)}" if len(leg) > 1 else None


def disarming(state: State, me: Sheet) -> str | None:
    """The order for a found trap within its reach, if it has a kit."""
    board = state.board
    if me.side != "party" or not board.found_traps or not tool_of(me, "disarm-kit"):
        return None
    near = (square for square in sorted(board.found_traps) if reaches(board, me, square))
    return next((f"disarm {written(square)}" for square in near), None)


def step_aside(state: State, me: Sheet) -> str | None:
    """From in front of a lock or rubble that only a friend has the tool for."""
    board = state.board

    def needed(a: Square, b: Square) -> bool:
        if not (board.door_towards(a, b) or board[b] == Terrain.RUBBLE) or _clearing(board, me, a, b):
            return False
        return any(_clearing(board, friend, a, b) for friend in state.standing(me.side) if not friend.asleep)

    return make_way(me, movement.walking(state, me), needed)


def _trek(state: State, me: Sheet, goals: frozenset[Square]) -> Gait:
    board = state.board
    gait = stepping(state, me, _FARTHEST, FOUR_WAYS, _EFFORT)
    step = gait.cost

    def cost(a: Square, b: Square) -> int | None:
        if price := step(a, b):
            return price
        if b in goals and board.has_room(b) and board.passes(a, b):
            return 1
        clearing = _clearing(board, me, a, b)
        return clearing and clearing[1]

    return fitted(replace(gait, cost=cost, shuns=lambda square: square not in goals and gait.shuns(square)), board, me)


def _clearing(board: Board, me: Sheet, a: Square, b: Square) -> tuple[str, int] | None:
    """The order that would open the way for a step, and the effort."""
    door: Door | None = board.door_towards(a, b) if board.doors else None
    if door and not door.open and not door.secret and (door.line or has_line(board, a, b)):
        if door.bars(a) or (door.barred and door.lock is not None):
            return None
        return ("open", _DOOR) if door.lock is None else ("lockpick", _LOCK) if tool_of(me, "lockpick") else None
    if me.pack and board[b] == Terrain.RUBBLE and tool_of(me, "pick") and has_line(board, a, b):
        return "demolish", _RUBBLE
    return None


def _known_part(board: Board, gait: Gait, path: Path) -> Path:
    """It stops short of the unexplored, which can be seen from there, if it has somewhere to stop."""
    for index, square in enumerate(path):
        if board[square] == Terrain.UNKNOWN and not all(map(gait.crowded, path[1:index])):
            return path[:index]
    return path


def _is_clear(board: Board, path: Path | None) -> bool:
    """There is a way, and no lock bars it."""
    doors = (board.door_towards(a, b) for a, b in pairwise(path or ()))
    return path is not None and not any(door and is_locked(door) for door in doors)


def _beside(board: Board, square: Square) -> list[Square]:
    return [s for s in neighbours(square) if board.has_room(s) and reaches(board, s, square)]


def _switch_to_try(state: State, me: Sheet) -> Square | None:
    """One that it can get to without picking a lock. It cannot know what the switch does."""
    board = state.board
    if not any(map(is_locked, board.doors)):
        return None
    for switch in (switch for switch in board.switches if not switch.on and switch.lock is None):
        goals = _beside(board, switch.at)
        if goals and _is_clear(board, route(_trek(state, me, frozenset(goals)), me.at, goals)):
            return switch.at
    return None


def _throwing(state: State, me: Sheet, switch: Square) -> str | None:
    if reaches(state.board, me, switch):
        return None if spending(state, me).acted else f"open {written(switch)}"
    return towards(state, me, _beside(state.board, switch))


def explore(state: State, me: Sheet) -> str | None:
    """To the edge of what is known. With none in reach, it searches for secret doors, then patrols for lost foes."""
    codes = state.board.geometry.codes
    unknown = codes == ord(Terrain.UNKNOWN)
    ground = ~unknown & ~made_of(codes, SOLID - {Terrain.DOOR, Terrain.RUBBLE})
    edge = [(x, y) for y, x in np.argwhere(unknown & grown(ground)).tolist()]
    path = route(_trek(state, me, frozenset(edge)), me.at, edge) if edge else None
    if edge and not _is_clear(state.board, path) and (switch := _switch_to_try(state, me)):
        return _throwing(state, me, switch)
    if path:
        return towards(state, me, edge)
    places = [square for square in places_to_search(state) if square == me.at or square not in state.occupied]
    if me.at in places:
        return None if spending(state, me).acted else "search"
    if places and route(_trek(state, me, frozenset(places)), me.at, places):
        return towards(state, me, places)
    floor = np.argwhere(codes == ord(Terrain.FLOOR))
    if not len(floor) or all(name in state for name in state.met):
        return None
    y, x = floor[drawn(0, 0, state.round // _PATROL_ROUNDS, len(floor)) - 1].tolist()
    return towards(state, me, [(x, y)])
