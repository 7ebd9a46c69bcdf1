"""Who touches whom, zones of control, and how far and by which squares a creature can go."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from itertools import pairwise

from vtt.board.paths import Gait, Path, flood, route
from vtt.board.squares import FOUR_WAYS, Square, neighbours, offset
from vtt.board.terrain import Terrain
from vtt.engine.mechanics.moving import DRY_LAND, fitted, stepping
from vtt.engine.mechanics.relations import are_enemies, are_friends, distance, places_beside
from vtt.rulesets.clog.ledger import Line, State
from vtt.rulesets.clog.sheet import Sheet

MOVE, SPRINT, DRAGGING, RELOADING = 4, 6, 2, 1
_COSTS = {**DRY_LAND, Terrain.LOW: 2, Terrain.SHALLOW: 2}
_FARTHEST_ROUTE = 80


def opponents(state: State, creature: Sheet) -> list[Sheet]:
    """The enemies that can be attacked: an attached PC is reached only through the team."""
    return [enemy for enemy in state.enemies(creature) if not (enemy.hidden or enemy.attached)]


def fights_from(state: State, creature: Sheet) -> tuple[Square, ...]:
    return state[creature.attached].squares if creature.attached in state and creature.attached else creature.squares


def contacts(state: State, creature: Sheet, at: Square | None = None, victim: str = "") -> list[tuple[Square, Sheet]]:
    """For each side across which it touches an enemy: the direction, and the enemy. A neutral `victim` is one."""
    return [
        (offset(square, beside), enemy)
        for square in (creature.covering(at) if at else fights_from(state, creature))
        for beside in neighbours(square, FOUR_WAYS)
        for enemy in state.occupants(beside)
        if (are_enemies(enemy, creature) or enemy.name == victim)
        and not enemy.hidden
        and state.board.passes(square, beside)
    ]


def engaged(state: State, creature: Sheet, at: Square | None = None, victim: str = "") -> list[Sheet]:
    """The enemies next to it, in map order."""
    names = {enemy.name for _, enemy in contacts(state, creature, at, victim)}
    return [state[name] for name in sorted(names, key=state.places.__getitem__)]


def flanked(state: State, target: Sheet) -> bool:
    ways = {way for way, _ in contacts(state, target)}
    return any((-dx, -dy) in ways for dx, dy in ways)


def touching(a: Sheet, b: Sheet) -> bool:
    """A corner is enough."""
    return distance(a, b) <= 1


def clusters(creatures: Iterable[Sheet]) -> list[list[Sheet]]:
    """The groups that touch among themselves."""
    left, groups = [*creatures], []
    while left:
        group = [left.pop(0)]
        for member in group:
            group += [other for other in left if touching(member, other)]
            left = [other for other in left if not touching(member, other)]
        groups.append(group)
    return groups


def zone(state: State, team: Sheet) -> frozenset[Square]:
    """The squares round a steady team, but none behind a wall."""
    if not team.steady or team.hidden:
        return frozenset()
    board = state.board
    return frozenset([square for square in places_beside(board, team, team) if board[square] in _COSTS])


def bearers(state: State, team: Sheet) -> int:
    """The members who are free to help casualties along: not fighting, and not guiding two of the stunned."""
    return team.able - team.rank * len(contacts(state, team)) - (min(team.stunned, team.heads) + 1) // 2


def pace(state: State, creature: Sheet, line: Line) -> int:
    """The squares of one Move."""
    if creature.prone or not creature.able:
        return 0
    if line.does("reload"):
        return RELOADING
    load = creature.casualties + bool(creature.burden)
    carried = creature.team and load and 2 * load <= bearers(state, creature)
    unguided = creature.stunned > 2 * creature.able
    return DRAGGING if unguided or (creature.dragging and not carried) else MOVE


def gait(state: State, mover: Sheet, budget: int, *, fleeing: bool = False, squeezing: bool = False) -> Gait:
    """Fugitives push through any friend. A large creature that is `squeezing`, by the GM's leave, need not fit."""
    board = state.board
    plain = stepping(state, mover, budget, FOUR_WAYS, _COSTS)
    zones = frozenset[Square]().union(*(zone(state, enemy) for enemy in state.enemies(mover)))

    def bars(friend: Sheet, square: Square) -> bool:
        if not friend.team or not are_friends(friend, mover) or friend.name == mover.name:
            return False
        return bool(mover.disordered or friend.disordered or board[square] not in DRY_LAND or contacts(state, friend))

    @cache
    def barred(square: Square) -> bool:
        if any(trap.armed and (trap.found or mover.side == "foes") for trap in board.traps_at(square)):
            return True
        return mover.team and not fleeing and any(bars(friend, square) for friend in state.occupants(square))

    def step(a: Square, b: Square) -> int | None:
        return None if (b in state.occupied or board.traps) and barred(b) else plain.cost(a, b)

    def abreast(a: Square, b: Square) -> int | None:
        costs = [step(*pair) or 0 for pair in zip(mover.covering(a), mover.covering(b), strict=True)]
        return max(costs) if all(costs) and all(board.passes(*pair) for pair in pairwise(mover.covering(b))) else None

    def squeeze(a: Square, b: Square) -> int | None:
        return step(a, b) if mover.covering(b)[-1] in board else None

    if not mover.team:
        alone = fitted(replace(plain, cost=step, shuns=lambda s: s in zones or plain.shuns(s)), board, mover)
        return replace(alone, cost=squeeze) if squeezing else alone
    if mover.frontage == 1:
        return replace(plain, cost=step, halts=zones.__contains__)
    return replace(
        plain,
        cost=abreast,
        crowded=lambda square: any(map(plain.crowded, mover.covering(square))),
        halts=lambda square: not zones.isdisjoint(mover.covering(square)),
    )


def approach(state: State, steps: Gait, mover: Sheet, target: Sheet) -> Path | None:
    """The whole way to a free square beside the target, or failing that to its corner.

    Unless one Move can get there round them, it leads through zones of control, which only hold a team up for a round.
    """
    squares, shifts = target.covering(target.at), mover.covering((0, 0))
    beside = [b for a in squares for b in neighbours(a, FOUR_WAYS) if state.board.passes(a, b)]
    corners = [b for a in squares for b in neighbours(a) if b not in beside]
    for ring in (beside, corners):
        places = [(x - dx, y - dy) for x, y in ring if state.board[x, y] in _COSTS for dx, dy in shifts]
        goals = [goal for goal in places if not steps.crowded(goal)]
        if way := route(Gait(budget=_FARTHEST_ROUTE, cost=steps.cost), mover.at, goals, hasty=True):
            if len(way) - 1 <= steps.budget and any(map(steps.halts, way[1:-1])):
                reach = flood(steps, mover.at)
                if near := [goal for goal in goals if goal in reach.costs]:
                    return reach.path_to(min(near, key=reach.costs.__getitem__))
            return way
    return None


def retreat(state: State, steps: Gait, mover: Sheet) -> Path:
    """One Move, as straight and as far from the enemy as it can be."""
    threats = [square for enemy in opponents(state, mover) for square in enemy.squares]
    reach = flood(steps, mover.at)

    def safety(square: Square) -> int:
        return min(((square[0] - x) ** 2 + (square[1] - y) ** 2 for x, y in threats), default=0)

    return reach.path_to(max((s for s in reach.costs if s == mover.at or not steps.crowded(s)), key=safety))


def has_space(state: State, creature: Sheet) -> bool:
    """Whether it can stand as it is, on ground of its own."""
    board, squares = state.board, creature.squares
    firm = all((board[s] in _COSTS or board[s] == Terrain.DEEP) and not board.geometry.split(s) for s in squares)
    alone = all(other.name == creature.name for square in squares for other in state.occupants(square))
    whole = (
        all(board.passes(*pair) for pair in pairwise(squares))
        if creature.team
        else not board.divides(creature.at, creature.size)
    )
    return firm and alone and whole
