"""Where a creature can go, and by which squares."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import count, pairwise

from vtt.board.squares import FOUR_WAYS, Square

Path = tuple[Square, ...]
"""Squares in order, beginning with the one that the mover stands on."""

_FAR = 16
_SEARCH_LIMIT = 2000
"""Squares tried beyond a mover's reach, so that hovering over a sealed room costs no slow frame."""
_POCKET = 300
"""A search that has tried so many squares looks from the other end, in case the goal is shut in among as few."""


def _never(square: Square) -> bool:
    return False


@dataclass(frozen=True, kw_only=True)
class Gait:
    """How one creature moves now, by its ruleset."""

    budget: int
    cost: Callable[[Square, Square], int | None]
    """What one step costs, at least 1; None if it cannot be taken."""
    ways: tuple[Square, ...] = FOUR_WAYS
    crowded: Callable[[Square], bool] = _never
    """The square may be passed through, but not stopped on."""
    halts: Callable[[Square], bool] = _never
    """Entering the square must be the last step."""
    shuns: Callable[[Square], bool] = _never
    """A route goes round the square if it can: a known trap, or the unexplored."""

    def cost_of(self, path: Sequence[Square]) -> int:
        """A step that cannot be taken counts as 1."""
        return sum(self.cost(a, b) or 1 for a, b in pairwise(path))


@dataclass(frozen=True)
class Reach:
    """The result of a flood: what it costs to get to each square that it met."""

    gait: Gait
    costs: dict[Square, int]
    dead_ends: set[Square]
    """The squares from which no path leads on."""

    def path_to(self, square: Square) -> Path:
        """A cheapest path, in long straight runs and with no needless diagonal."""
        path = [square]
        while self.costs[path[-1]]:
            straight = max((self._run_into(path[-1], way) for way in self.gait.ways if not all(way)), key=len)
            path += straight or next(run for way in self.gait.ways if (run := self._run_into(path[-1], way)))[:1]
        return tuple(reversed(path))

    def _run_into(self, square: Square, way: Square) -> list[Square]:
        """The squares from which a cheapest path comes straight on to this one, nearest first."""
        run = []
        while (before := (square[0] - way[0], square[1] - way[1])) in self.costs and before not in self.dead_ends:
            rise = self.costs[square] - self.costs[before]
            if rise < 1 or self.gait.cost(before, square) != rise:
                break
            run.append(square := before)
        return run


def flood(gait: Gait, start: Square, budget: int | None = None, *, wary: bool = False) -> Reach:
    """Every square within the budget, crowded ones included. If `wary`, no path leads on from a shunned square."""
    budget = gait.budget if budget is None else budget
    costs, dead_ends = {start: 0}, set[Square]()
    queue = [(0, start)]
    while queue:
        spent, square = heappop(queue)
        if spent > costs[square]:
            continue
        if spent and (gait.halts(square) or (wary and gait.shuns(square))):
            dead_ends.add(square)
            continue
        for dx, dy in gait.ways if spent < budget else ():
            beside = square[0] + dx, square[1] + dy
            best = costs.get(beside, budget + 1)
            if best > spent + 1 and (cost := gait.cost(square, beside)) is not None and spent + cost < best:
                costs[beside] = spent + cost
                heappush(queue, (spent + cost, beside))
    return Reach(gait, costs, dead_ends)


def route(
    gait: Gait, start: Square, goals: Iterable[Square], budget: int | None = None, *, hasty: bool = False
) -> Path | None:
    """The obvious way to the nearest goal: round what the gait shuns if the budget allows, and with few turns.

    A goal beyond the budget still gets a path, so that a refusal can say what it would cost. None if there is no way.
    A `hasty` way to a far goal is as cheap, but may bend more: the straightest takes a search of the whole field.
    """
    budget = gait.budget if budget is None else budget
    ends = frozenset(goals)
    if not ends:
        return None
    for limit in (budget, None):
        shunned: list[Square] = []
        path = _search(gait, start, ends, limit, shunned, hasty)
        # If it met nothing to shun, a bolder search would only try the same squares again.
        if path := path or (_search(gait, start, ends, limit, None, hasty) if shunned else None):
            return path
    return None


def _search(
    gait: Gait, start: Square, goals: frozenset[Square], budget: int | None, shunned: list[Square] | None, hasty: bool
) -> Path | None:
    """A*, in which fewer bends and fewer diagonals break ties. Given a list, it notes there what it goes round."""
    xs, ys = [x for x, _ in goals], [y for _, y in goals]
    left, right, top, bottom = min(xs), max(xs), min(ys), max(ys)
    diagonal, ways = len(gait.ways) > len(FOUR_WAYS), [(way, 2 * all(way)) for way in gait.ways]

    def remaining(square: Square) -> int:
        x, y = square
        across = left - x if x < left else x - right if x > right else 0
        down = top - y if y < top else y - bottom if y > bottom else 0
        return (across if across > down else down) if diagonal else across + down

    best, came_from, order = {start: (0, 0)}, dict[Square, Square](), count()
    queue, doubted = [(remaining(start), 0, 0, next(order), 0, start, (0, 0))], budget is not None
    is_far = hasty and remaining(start) > _FAR
    while queue and (budget is not None or len(best) < _SEARCH_LIMIT):
        if not doubted and len(best) > _POCKET:
            doubted = True
            if _sealed(gait, start, goals):
                return None
        _, _, bends, _, spent, square, heading = heappop(queue)
        if square in goals:
            path = [square]
            while path[-1] in came_from:
                path.append(came_from[path[-1]])
            return tuple(reversed(path))
        if (spent, bends) > best[square] or (spent and gait.halts(square)):
            continue
        if spent and shunned is not None and gait.shuns(square):
            shunned.append(square)
            continue
        x, y = square
        for way, slant in ways:
            beside = x + way[0], y + way[1]
            before = best.get(beside)
            if (before and before[0] <= spent) or (cost := gait.cost(square, beside)) is None:
                continue
            total = spent + cost, bends + (way != heading) + slant
            if before and before <= total:
                continue
            estimate = total[0] + remaining(beside)
            if budget is None or estimate <= budget:
                best[beside], came_from[beside] = total, square
                heappush(queue, (estimate, -total[0] * is_far, total[1], next(order), total[0], beside, way))
    return None


def _sealed(gait: Gait, start: Square, goals: frozenset[Square]) -> bool:
    """Whether the goals can be reached from only a few squares, and the start is none of them."""
    queue, met = [*goals], {*goals}
    for square in queue:
        if square == start or len(met) > _POCKET:
            return False
        for dx, dy in gait.ways:
            before = square[0] - dx, square[1] - dy
            if before not in met and gait.cost(before, square) is not None:
                met.add(before)
                queue.append(before)
    return True
