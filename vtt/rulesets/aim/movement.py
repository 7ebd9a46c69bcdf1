"""The Move action, from zone to zone."""

from vtt.board.paths import Gait
from vtt.board.squares import EIGHT_WAYS, Square
from vtt.board.terrain import SOLID, Terrain
from vtt.engine.mechanics.moving import passable_part, planned_path
from vtt.engine.orders.words import Words
from vtt.rulesets.aim.ledger import Referee, State, require_action, spend, steps_left
from vtt.rulesets.aim.sheet import Sheet

CROWD = 4


def is_full(state: State, zone: Square, mover: Sheet | None = None) -> bool:
    """Whether it has no place for one more. A low obstacle takes one."""
    others = [creature for creature in state.occupants(zone) if mover is None or creature.name != mover.name]
    return len(others) + (state.board[zone] == Terrain.LOW) >= CROWD


def gait_of(state: State, mover: Sheet, steps: int) -> Gait:
    """Any neighbouring zone with a free place is one step away, whoever is in it."""
    board = state.board
    occupied, passes = state.occupied, board.geometry.passes

    def full(zone: Square) -> bool:
        return len(occupied.get(zone, ())) >= CROWD - 1 and is_full(state, zone, mover)

    def cost(a: Square, b: Square) -> int | None:
        return None if full(b) or board[b] in SOLID or not passes(a, b) else 1

    return Gait(
        budget=steps,
        cost=cost,
        ways=EIGHT_WAYS,
        crowded=full,
        shuns=lambda zone: board[zone] == Terrain.UNKNOWN or zone in board.harmful,
    )


def move(referee: Referee, mover: Sheet, words: Words) -> None:
    require_action(referee, mover, "Move")
    steps = steps_left(referee.state, mover)
    planned = planned_path(referee, mover, words, lambda known: gait_of(known, mover, steps))
    words.done()
    path = passable_part(referee, mover, gait_of(referee.state, mover, steps), planned)
    if len(path) > 1:
        spend(referee, mover, "Move", len(path) - 1)
        referee.walk(mover, path)
    if len(path) < len(planned):
        referee.note(f"{mover.name} finds the way blocked.", mover, flash="Blocked")
