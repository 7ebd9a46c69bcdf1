"""Movement that all rulesets share: a path is judged by what the mover's side knows, then walked as things are."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import accumulate, pairwise

from vtt.board.board import Board
from vtt.board.paths import Gait, Path, flood, route
from vtt.board.squares import EIGHT_WAYS, Square, block, neighbours, offset, shifted, written
from vtt.board.terrain import Terrain
from vtt.engine.mechanics.relations import are_enemies, covered, places_beside, strides
from vtt.engine.mechanics.spawning import has_place
from vtt.engine.model.state import C, Creature, GameState, I, L, State
from vtt.engine.model.traits import span_of
from vtt.engine.orders.refusal import Refusal
from vtt.engine.orders.targets import read_aim, read_square
from vtt.engine.orders.words import Words
from vtt.engine.referees.referee import Referee

DRY_LAND = {Terrain.FLOOR: 1, Terrain.OPEN_DOOR: 1, Terrain.UNKNOWN: 1}
WADING = {**DRY_LAND, Terrain.SHALLOW: 2, Terrain.DEEP: 2}


def on_foot(
    state: GameState,
    mover: Creature,
    budget: int,
    ways: tuple[Square, ...] = EIGHT_WAYS,
    costs: Mapping[Terrain, int] = WADING,
) -> Gait:
    """The usual gait: enemies block, others can be passed, and found traps and the unexplored are gone round.

    `costs` has the terrain that can be entered. Change the rest with `dataclasses.replace`.
    """
    return fitted(stepping(state, mover, budget, ways, costs), state.board, mover)


def fitted(gait: Gait, board: Board, mover: Creature) -> Gait:
    """A gait for one square, as one for all the squares of a mover. A step costs what the dearest new square costs."""
    span = span_of(mover)
    if span == 1:
        return gait

    def cost(a: Square, b: Square) -> int | None:
        before, dearest = block(a, span), 1
        for old, new in zip(before, block(b, span), strict=True):
            if (price := gait.cost(old, new)) is None:
                return None
            if new not in before:
                dearest = max(dearest, price)
        return None if board.divides(b, span) else dearest

    def anywhere(holds: Callable[[Square], bool]) -> Callable[[Square], bool]:
        return lambda at: any(holds(square) for square in block(at, span) if square in board)

    return replace(
        gait, cost=cost, crowded=anywhere(gait.crowded), halts=anywhere(gait.halts), shuns=anywhere(gait.shuns)
    )


def stepping(
    state: GameState, mover: Creature, budget: int, ways: tuple[Square, ...], costs: Mapping[Terrain, int] = WADING
) -> Gait:
    """`on_foot` for a single square of the mover, before it is `fitted`."""
    board = state.board
    grid, (width, height), thin = board.footing, board.size, board.geometry.has_thin_walls
    prices = {terrain.value: cost for terrain, cost in costs.items()}
    occupied, passes = state.occupied, board.geometry.passes

    def cost(a: Square, b: Square) -> int | None:
        x, y = b
        if not (0 <= x < width and 0 <= y < height):
            return None
        for creature in occupied.get(b, ()):
            if are_enemies(creature, mover):
                return None
        price = prices.get(grid[y][x])
        return None if price and (thin or (x != a[0] and y != a[1])) and not passes(a, b) else price

    def crowded(square: Square) -> bool:
        return square in occupied and any(creature.name != mover.name for creature in occupied[square])

    traps = board.found_traps if mover.side == "party" else ()
    return Gait(
        budget=budget,
        cost=cost,
        ways=ways,
        crowded=crowded,
        shuns=lambda square: square in traps or square in board.harmful or grid[square[1]][square[0]] == "?",
    )


def planned_path(referee: Referee[C, I, L], mover: C, words: Words, gait_in: Callable[[State[C, I, L]], Gait]) -> Path:
    """Reads `N3,W1`, `to 4,7` or `next to Bob`, and refuses a path that the mover's side knows to be illegal."""
    known = referee.knowledge(mover.side)
    gait = gait_in(known)
    if words.maybe("next to"):
        aim = read_aim(words, known, mover)
        beside = aim if isinstance(aim, tuple) else aim.at
        goals = [s for s in places_beside(known.board, mover, aim) if not gait.crowded(s)]
        if mover.at in goals:
            raise Refusal(f"{mover.name} is already next to it.")
        path = _routed(referee, mover, gait, [s for s in goals if s in known.board], f"next to {written(beside)}")
    elif words.maybe("to"):
        goal = read_square(words, known, mover)
        if goal == mover.at:
            raise Refusal(f"{mover.name} is already there.")
        if not any(gait.cost(beside, goal) for beside in neighbours(goal, gait.ways)):
            referee.require(False, obstacle(known, mover, goal, goal))
        path = _routed(referee, mover, gait, [goal], f"to {written(goal)}")
    elif steps := words.maybe_steps():
        path = tuple(accumulate(steps, shifted, initial=mover.at))
    else:
        raise Refusal("A move needs a path such as N3,W1, or “to 4,7”, or “next to” someone.")
    _check_path(referee, known, mover, gait, path)
    return path


def _routed(referee: Referee[C, I, L], mover: C, gait: Gait, goals: list[Square], where: str) -> Path:
    path = route(gait, mover.at, goals)
    if path is None and not (referee.overruled and goals):
        narrow = ", or does not fit the ways that there are" if span_of(mover) > 1 else ""
        raise Refusal(f"{mover.name} knows no way {where}{narrow}.")
    return path or (mover.at, goals[0])


def _check_path(referee: Referee[C, I, L], known: State[C, I, L], mover: C, gait: Gait, path: Path) -> None:
    if referee.overruled:
        shared = referee.rules.crowd > 1 and has_place(referee.rules, known, path[-1], mover)
        on_the_map = all(square in known.board for square in covered(mover, path[-1:]))
        if not (on_the_map and (shared or known.board.has_room(path[-1]))) or gait.crowded(path[-1]):
            raise Refusal(f"There is no room to stand at {written(path[-1])}.")
        return
    for index, (a, b) in enumerate(pairwise(path)):
        if offset(a, b) not in gait.ways:
            raise Refusal(f"{mover.name} cannot move diagonally.")
        if gait.cost(a, b) is None:
            raise Refusal(obstacle(known, mover, a, b))
        if index and gait.halts(a):
            ground = known.board[a]
            what = ground.label if ground not in DRY_LAND else "the square"
            raise Refusal(f"Entering {what} at {written(a)} must be the last step of a move.")
    if gait.crowded(path[-1]):
        there = _others_at(known, mover, path[-1])
        raise Refusal(f"A move cannot end on {there[0].name}." if there else f"{written(path[-1])} is taken.")
    if (cost := gait.cost_of(path)) > gait.budget and not referee.rules.lenient:
        raise Refusal(f"That path costs {cost}, and {mover.name} can move {gait.budget}.")


def _others_at(state: GameState, mover: Creature, at: Square) -> list[Creature]:
    """Who stands where the mover would."""
    return [other for square in covered(mover, [at]) for other in state.occupants(square) if other.name != mover.name]


def obstacle(state: GameState, mover: Creature, a: Square, b: Square) -> str:
    """Why a step cannot be taken."""
    board = state.board
    where = written(b)
    if b not in board:
        return f"{where} is off the map."
    if span_of(mover) > 1:
        enemy = next((other for other in _others_at(state, mover, b) if are_enemies(other, mover)), None)
        return f"{enemy.name} is in the way." if enemy else f"{mover.name} does not fit at {where}."
    if a != b and (door := board.door_across(a, b)) and not door.open:
        return f"A closed door blocks the way to {where}."
    if not board.has_room(b) and board[b] not in DRY_LAND and not state.occupants(b):
        return f"{board[b].label.capitalize()} at {where} blocks the way."
    if board.geometry.split(b) or (a != b and not board.passes(a, b)):
        return f"A wall blocks the way to {where}."
    if there := _others_at(state, mover, b):
        return f"{there[0].name} is in the way." if len(there) == 1 else f"There is no room left at {where}."
    return f"{mover.name} cannot enter {board[b].label} at {where}."


def passable_part(referee: Referee[C, I, L], mover: C, gait: Gait, path: Path) -> Path:
    """As much of a planned path as the true `gait` allows, backed up to a free square. It reveals whom it bumps."""
    if referee.overruled:
        return path
    length, spent = 1, 0
    for a, b in pairwise(path):
        cost = gait.cost(a, b)
        if cost is None or (spent + cost > gait.budget and not referee.rules.lenient):
            bumped = [new for old, new in strides(mover, a, b) if cost is None and referee.board.passes(old, new)]
            for creature in (creature for square in bumped for creature in referee.state.occupants(square)):
                referee.reveal(creature)
            break
        length, spent = length + 1, spent + cost
        if gait.halts(b):
            break
    while length > 1 and gait.crowded(path[length - 1]):
        length -= 1
    return path[:length]


def reachable_squares(gait: Gait, start: Square) -> list[Square]:
    """Where a move can end, staying put included."""
    return [square for square in flood(gait, start).costs if square == start or not gait.crowded(square)]
