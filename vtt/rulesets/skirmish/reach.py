"""Who can reach what: range, line of sight, cover, and the arc of a sweep."""

from vtt.board.board import Board
from vtt.board.squares import FOUR_WAYS, Square, between, chebyshev, manhattan, written
from vtt.board.terrain import Terrain
from vtt.engine.mechanics.ranges import reaches
from vtt.engine.model.state import other
from vtt.engine.orders.refusal import listed
from vtt.engine.secrecy.knowledge import notice
from vtt.rulesets.skirmish.content import Gear, Power, Talent
from vtt.rulesets.skirmish.ledger import Referee, State, living, spending
from vtt.rulesets.skirmish.sheet import Sheet

PENALTY = 2
"""For each piece of cover, and for each obstruction to a sweep."""


def in_melee_reach(weapon: Gear | None, a: Square, b: Square) -> bool:
    across, down = abs(a[0] - b[0]), abs(a[1] - b[1])
    return (across <= 1 and down <= 1) or (weapon is not None and weapon.kind == "spear" and across + down == 2)


def strikes(board: Board, attacker: Sheet, origin: Square, target: Square, talent: Talent | None) -> bool:
    """Whether a melee attack from there reaches. A strike's radius reaches that far, whatever the weapon."""
    in_radius = talent is not None and chebyshev(origin, target) <= talent.radius
    return (in_radius or in_melee_reach(attacker.held("melee"), origin, target)) and board.sees(origin, target)


def showered(state: State, shooter: Sheet, target: Sheet, talent: Talent | None) -> list[Sheet]:
    """Whom a shot goes for: its target, and then the other enemies within a strike's radius of it."""
    if talent is None or not talent.radius:
        return [target]
    others = (enemy for enemy in state.enemies(shooter) if enemy.name != target.name)
    return [target, *(enemy for enemy in others if reaches(state.board, target.at, enemy.at, talent.radius))]


def in_range(power: Power, a: Square, b: Square) -> bool:
    return chebyshev(a, b) <= 1 if power.range is None else manhattan(a, b) <= power.range


def require_sight(referee: Referee, actor: Sheet, square: Square, what: str) -> None:
    referee.require(referee.board.sees(actor.at, square), f"{actor.name} has no line of sight to {what}.")


def require_range(referee: Referee, actor: Sheet, square: Square, what: str, means: str, reach: int) -> None:
    distance = manhattan(actor.at, square)
    referee.require(distance <= reach, f"{what} is {distance} squares away, and {means} has a range of {reach}.")
    require_sight(referee, actor, square, what)


def require_adjacent(referee: Referee, actor: Sheet, square: Square, what: str = "") -> None:
    referee.require(chebyshev(actor.at, square) <= 1, f"{actor.name} is not next to {what or written(square)}.")
    require_sight(referee, actor, square, what or written(square))


def nearest_in_sight(actor: Sheet, board: Board, enemies: list[Sheet]) -> list[Sheet]:
    visible = [enemy for enemy in enemies if board.sees(actor.at, enemy.at)]
    least = min((manhattan(actor.at, enemy.at) for enemy in visible), default=0)
    return [enemy for enemy in visible if manhattan(actor.at, enemy.at) == least]


def require_nearest(referee: Referee, attacker: Sheet, targets: list[Sheet]) -> None:
    """Whoever runs into the fog has no time to pick a target."""
    state = referee.state
    if spending(state, attacker).fogged:
        noticed = [enemy for enemy in state.enemies(attacker) if notice(referee.rules, state, attacker.side, enemy)]
        names = [enemy.name for enemy in nearest_in_sight(attacker, state.board, noticed)]
        rule = f"After a move into the fog, {attacker.name} can attack only the nearest enemy: {listed(names)}."
        referee.require(not names or any(target.name in names for target in targets), rule)


def cover(state: State, shooter: Sheet, origin: Square, target: Square) -> int:
    """The squares on the line that hold a low obstacle or a standing friend."""
    board = state.board
    return sum([board[s] == Terrain.LOW or _has_friend(state, shooter, s) for s in between(origin, target)])


def arc(origin: Square, way: Square) -> list[Square]:
    """The three squares of a sweep, in reading order."""
    x, y = origin[0] + way[0], origin[1] + way[1]
    return [(x + step * abs(way[1]), y + step * abs(way[0])) for step in (-1, 0, 1)]


def swept(state: State, attacker: Sheet, origin: Square, way: Square) -> list[Sheet]:
    enemies = living(state, other(attacker.side))
    return [e for square in arc(origin, way) for e in enemies if e.at == square and state.board.sees(origin, square)]


def obstructions(state: State, attacker: Sheet, origin: Square, way: Square) -> int:
    board = state.board
    return sum(
        not board.has_room(square) or board.geometry.screened(origin, square) or _has_friend(state, attacker, square)
        for square in arc(origin, way)
    )


def hindrance(state: State, attacker: Sheet, origin: Square, target: Square) -> int:
    """The obstructions to a strike with a great weapon: those of the freest sweep that takes in the target."""
    weapon = attacker.held("melee")
    if weapon is None or weapon.kind != "great":
        return 0
    ways = (way for way in FOUR_WAYS if target in arc(origin, way))
    return min((obstructions(state, attacker, origin, way) for way in ways), default=0)


def best_way(state: State, attacker: Sheet, target: Square) -> Square | None:
    """Of the sweeps that take in a square, the one with the most enemies and then the fewest obstructions."""

    def merit(way: Square) -> tuple[int, int]:
        return len(swept(state, attacker, attacker.at, way)), -obstructions(state, attacker, attacker.at, way)

    return max((way for way in FOUR_WAYS if target in arc(attacker.at, way)), key=merit, default=None)


def _has_friend(state: State, creature: Sheet, square: Square) -> bool:
    """The hidden do not count, or the penalty in the log would give them away."""
    return any(c.side == creature.side and c.name != creature.name and not c.hidden for c in state.occupants(square))
