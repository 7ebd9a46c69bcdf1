"""Walking, swimming, being pushed, and the traps that any of them can spring."""

from collections.abc import Callable
from itertools import accumulate, pairwise, repeat

from vtt.board.features import Trap
from vtt.board.paths import Gait, Path
from vtt.board.squares import FOUR_WAYS, Square, offset, shifted, written
from vtt.board.terrain import Terrain
from vtt.engine.mechanics.moving import DRY_LAND, fitted, on_foot, passable_part, planned_path, stepping
from vtt.engine.mechanics.relations import Place, best_line, covered
from vtt.engine.model.frozen import replace
from vtt.engine.orders.words import Words
from vtt.engine.referees.referee import Throw
from vtt.engine.secrecy.light import shine_of
from vtt.rulesets.skirmish.content import Effect
from vtt.rulesets.skirmish.harm import inflict, wound
from vtt.rulesets.skirmish.ledger import Referee, State, record, spend_action, spend_move, spending
from vtt.rulesets.skirmish.sheet import Sheet
from vtt.rulesets.skirmish.sleep import keep_watch

STROKE = 2
_ANY_GROUND = {**DRY_LAND, Terrain.SHALLOW: 1, Terrain.DEEP: 1}


def afloat(state: State, creature: Sheet) -> bool:
    return Terrain.DEEP in map(state.board.__getitem__, creature.squares)


def walking(state: State, mover: Sheet) -> Gait:
    grid = state.board.grid
    speed = mover.speed(hurried=spending(state, mover).hurried)
    gait = replace(stepping(state, mover, speed, FOUR_WAYS), halts=lambda square: grid[square[1]][square[0]] == "=")
    return fitted(gait, state.board, mover)


def swimming(state: State, mover: Sheet) -> Gait:
    return on_foot(state, mover, STROKE, FOUR_WAYS, _ANY_GROUND)


def move(referee: Referee, mover: Sheet, words: Words) -> None:
    referee.require(not afloat(referee.state, mover), f"{mover.name} is in deep water, and can only swim.")
    path = planned_path(referee, mover, words, lambda known: walking(known, mover))
    spend_move(referee, mover)
    _follow(referee, mover, path, walking, "moves")


def swim(referee: Referee, mover: Sheet, words: Words) -> None:
    referee.require(afloat(referee.state, mover), f"{mover.name} is not in deep water.")
    path = planned_path(referee, mover, words, lambda known: swimming(known, mover))
    spend_action(referee, mover)
    _follow(referee, mover, path, swimming, "swims")


def _follow(referee: Referee, mover: Sheet, planned: Path, gait_in: Callable[[State, Sheet], Gait], verb: str) -> None:
    referee.all_read()
    if jam := jammed_at(referee.knowledge(mover.side), mover, planned):
        referee.require(False, f"The trap at {written(jam)} would end the move there, and that square is taken.")
    known = referee.state.known
    entered = _travel(referee, mover, planned, gait_in(referee.state, mover), verb)
    if (
        mover.side == "party"
        and referee.state.secrets
        and any(known[s] == Terrain.UNKNOWN for s in covered(mover, entered))
    ):
        record(referee, replace(spending(referee.state, mover), fogged=True))


def jammed_at(known: State, mover: Sheet, path: Path) -> Square | None:
    """Where a trap would end this move on a friend."""
    length, traps = _first_traps(known, mover, path)
    end = path[length - 1]
    others = (other for square in covered(mover, [end]) for other in known.occupants(square))
    return end if traps and any(other.name != mover.name for other in others) else None


def push(referee: Referee, origin: Place, target: Sheet, squares: int) -> None:
    """Straight away from the origin, as far as the ground is free."""
    target = referee[target.name]
    state = referee.state
    dx, dy = offset(*best_line(state.board, origin, target))
    if not target.standing or not (dx or dy):
        return
    way = ((dx > 0) - (dx < 0), 0) if abs(dx) >= abs(dy) else (0, (dy > 0) - (dy < 0))
    gait = on_foot(state, target, squares, FOUR_WAYS, _ANY_GROUND)
    path = tuple(accumulate(repeat(way, squares), shifted, initial=target.at))
    free = next((i for i, (a, b) in enumerate(pairwise(path)) if not gait.cost(a, b) or gait.crowded(b)), squares)
    _travel(referee, target, path[: free + 1], gait, "is driven back")


def _travel(referee: Referee, mover: Sheet, planned: Path, gait: Gait, verb: str) -> Path:
    """Goes as far as things allow. Gives the squares entered, those that the mover backed out of included."""
    length, traps = _first_traps(referee.state, mover, planned)
    # Backing off an ally comes last: a trap under that ally has been entered all the same.
    entered = path = passable_part(referee, mover, replace(gait, crowded=lambda _: False), planned[:length])
    while len(path) > 1 and gait.crowded(path[-1]):
        path = path[:-1]
    if not (walked := referee.walk(mover, path, verb)).standing and mover.standing:
        return path[: path.index(walked.at) + 1]
    if mover.side == "party" and not mover.hidden:
        keep_watch(referee, covered(mover, path), glows=bool(shine_of(mover)))
    if traps and len(entered) == length:
        referee.board = referee.board.with_sprung(traps)
        referee.ledger = replace(referee.ledger, sprung=(*referee.ledger.sprung, *(trap.name for trap in traps)))
        for trap in traps:
            _spring(referee, mover, trap)
        if path != entered:
            back = f"{mover.name} cannot stop at {written(entered[-1])}, and falls back to {written(path[-1])}."
            referee.note(back, referee[mover.name])
    elif path != planned:
        referee.note(f"{mover.name} runs into something, and stops.", mover, flash="Blocked")
    return entered


def _first_traps(state: State, mover: Sheet, path: Path) -> tuple[int, list[Trap]]:
    """The length of the path up to the first traps that would fire, and those."""
    if mover.side == "foes" or not state.board.traps:
        return len(path), []
    sprung = set(state.ledger.sprung)
    for length, (a, b) in enumerate(pairwise(path), 2):
        entered = dict.fromkeys(trap for square in covered(mover, [b]) for trap in state.board.traps_at(square))
        armed = (trap for trap in entered if trap.armed and trap.name not in sprung)
        if live := [trap for trap in armed if set(trap.at).isdisjoint(covered(mover, [a]))]:
            return length, live
    return len(path), []


def _spring(referee: Referee, victim: Sheet, trap: Trap) -> None:
    referee.note(f"{victim.name} springs a trap: {trap.name}!", referee[victim.name], flash=trap.name, tone="bad")
    damage = referee.roll(Throw("foes", f"for {trap.name}", trap.damage, secret=victim.hidden))
    if referee[victim.name].standing:
        wound(referee, victim, damage, remark=f"from {trap.name}")
    if trap.inflicts and referee.library.has(Effect, trap.inflicts):
        inflict(referee, None, victim, referee.library.get(Effect, trap.inflicts))
