"""Who can reach what: range, line of sight, cover, and the arc of a sweep."""

from vtt.board.board import Board
from vtt.board.squares import FOUR_WAYS, Square, between, written
from vtt.board.terrain import Terrain
from vtt.engine.mechanics.relations import (
    Place,
    are_enemies,
    are_friends,
    attackable,
    best_line,
    clear_lines,
    distance,
    has_line,
    nearest_square,
    reaches,
    squares_of,
    steps_apart,
)
from vtt.engine.orders.refusal import listed
from vtt.engine.secrecy.knowledge import notice
from vtt.rulesets.skirmish.content import Gear, Power, Talent
from vtt.rulesets.skirmish.ledger import Referee, State, spending
from vtt.rulesets.skirmish.sheet import Sheet

PENALTY = 2
"""For each piece of cover, and for each obstruction to a sweep."""


def in_melee_reach(weapon: Gear | None, a: Place, b: Place) -> bool:
    return distance(a, b) <= 1 or (weapon is not None and weapon.kind == "spear" and steps_apart(a, b) == 2)


def strikes(board: Board, attacker: Sheet, origin: Place, target: Place, talent: Talent | None) -> bool:
    """Whether a melee attack from there reaches. A strike's radius reaches that far, whatever the weapon."""
    line = best_line(board, origin, target)
    in_radius = talent is not None and distance(*line) <= talent.radius
    return (in_radius or in_melee_reach(attacker.held("melee"), *line)) and has_line(board, *line)


def showered(state: State, shooter: Sheet, target: Sheet, talent: Talent | None) -> list[Sheet]:
    """Whom a shot goes for: its target, and then the other enemies and neutrals within a strike's radius of it."""
    if talent is None or not talent.radius:
        return [target]
    others = (enemy for enemy in attackable(state, shooter) if enemy.name != target.name)
    return [target, *(enemy for enemy in others if reaches(state.board, target, enemy, talent.radius))]


def in_range(power: Power, a: Place, b: Place) -> bool:
    return distance(a, b) <= 1 if power.range is None else steps_apart(a, b) <= power.range


def require_sight(referee: Referee, actor: Sheet, target: Place, what: str) -> None:
    referee.require(has_line(referee.board, actor, target), f"{actor.name} has no line of sight to {what}.")


def require_range(referee: Referee, actor: Sheet, target: Place, what: str, means: str, reach: int) -> None:
    gap = steps_apart(actor, target)
    referee.require(gap <= reach, f"{what} is {gap} squares away, and {means} has a range of {reach}.")
    require_sight(referee, actor, target, what)


def require_adjacent(referee: Referee, actor: Sheet, target: Place, what: str = "") -> None:
    what = what or written(squares_of(target)[0])
    referee.require(distance(actor, target) <= 1, f"{actor.name} is not next to {what}.")
    referee.require(reaches(referee.board, actor, target), f"{actor.name} has no line of sight to {what}.")


def nearest_in_sight(actor: Sheet, board: Board, enemies: list[Sheet]) -> list[Sheet]:
    visible = [enemy for enemy in enemies if has_line(board, actor, enemy)]
    least = min((steps_apart(actor, enemy) for enemy in visible), default=0)
    return [enemy for enemy in visible if steps_apart(actor, enemy) == least]


def require_nearest(referee: Referee, attacker: Sheet, targets: list[Sheet]) -> None:
    """Whoever runs into the fog has no time to pick a target."""
    state = referee.state
    if spending(state, attacker).fogged:
        noticed = [enemy for enemy in state.enemies(attacker) if notice(referee.rules, state, attacker.side, enemy)]
        names = [enemy.name for enemy in nearest_in_sight(attacker, state.board, noticed)]
        rule = f"After a move into the fog, {attacker.name} can attack only the nearest enemy: {listed(names)}."
        referee.require(not names or any(target.name in names for target in targets), rule)


def cover(state: State, shooter: Sheet, origin: Place, target: Place) -> int:
    """The squares on the best line that hold a low obstacle or a standing friend."""
    board = state.board
    lines = clear_lines(board, origin, target) or [best_line(board, origin, target)]
    return min(
        [sum([board[s] == Terrain.LOW or _has_friend(state, shooter, s) for s in between(*line)]) for line in lines]
    )


def arc(origin: Place, way: Square) -> list[Square]:
    """The squares of a sweep, in reading order: those along one side, and the corner at either end."""
    body = squares_of(origin)
    (left, top), (right, bottom) = body[0], body[-1]
    if way[0]:
        return [(right + 1 if way[0] > 0 else left - 1, y) for y in range(top - 1, bottom + 2)]
    return [(x, bottom + 1 if way[1] > 0 else top - 1) for x in range(left - 1, right + 2)]


def victims(state: State, attacker: Sheet) -> list[Sheet]:
    """All who are alive and no friends of the attacker's."""
    return [creature for creature in state.creatures if not are_friends(creature, attacker) and creature.alive]


def swept(state: State, attacker: Sheet, origin: Place, way: Square) -> list[Sheet]:
    """Each once, however many of its squares the sweep takes in."""
    others, squares = victims(state, attacker), [s for s in arc(origin, way) if reaches(state.board, origin, s)]
    places = {square: place for place, square in enumerate(squares)}
    hits = sorted((places[s], index) for index, other in enumerate(others) for s in other.squares if s in places)
    return [others[index] for index in dict.fromkeys(index for _, index in hits)]


def obstructions(state: State, attacker: Sheet, origin: Place, way: Square) -> int:
    board = state.board
    return sum(
        not board.has_room(square)
        or board.geometry.screened(nearest_square(origin, square), square)
        or _has_friend(state, attacker, square)
        for square in arc(origin, way)
    )


def _ways_to(origin: Place, target: Place) -> list[Square]:
    """The sweeps that take in some of the target."""
    return [way for way in FOUR_WAYS if not set(arc(origin, way)).isdisjoint(squares_of(target))]


def hindrance(state: State, attacker: Sheet, origin: Place, target: Place) -> int:
    """The obstructions to a strike with a great weapon: those of the freest sweep that takes in the target."""
    weapon = attacker.held("melee")
    if weapon is None or weapon.kind != "great":
        return 0
    return min((obstructions(state, attacker, origin, way) for way in _ways_to(origin, target)), default=0)


def best_way(state: State, attacker: Sheet, target: Place) -> Square | None:
    """Of the sweeps that take in a target, the one with the most enemies, then the fewest neutrals and obstructions."""

    def merit(way: Square) -> tuple[int, int, int]:
        hit = swept(state, attacker, attacker, way)
        enemies = sum(are_enemies(attacker, victim) for victim in hit)
        return enemies, enemies - len(hit), -obstructions(state, attacker, attacker, way)

    return max(_ways_to(attacker, target), key=merit, default=None)


def _has_friend(state: State, creature: Sheet, square: Square) -> bool:
    """The hidden do not count, or the penalty in the log would give them away."""
    return any(are_friends(c, creature) and c.name != creature.name and not c.hidden for c in state.occupants(square))
