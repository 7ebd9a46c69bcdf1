"""The built-in opponent."""

from vtt.board.paths import flood
from vtt.board.squares import manhattan
from vtt.engine.words import spelled, spelled_path
from vtt.rulesets.skirmish import movement, reach
from vtt.rulesets.skirmish.ledger import State, spending
from vtt.rulesets.skirmish.sheet import Sheet


def choose(state: State, me: Sheet) -> str | None:
    so_far, enemies = spending(state, me), state.enemies(me)
    if me.asleep or so_far.acted or not enemies:
        return None
    target = min(enemies, key=lambda enemy: manhattan(enemy.at, me.at))
    if reach.touches(state.board, me.at, target.at):
        return f"attack {spelled(target.name)}"
    if so_far.moved:
        return None
    gait = movement.walking(state, me)
    near = flood(gait, me.at)
    goal = min((s for s in near.costs if not gait.crowded(s)), key=lambda s: manhattan(s, target.at))
    return f"move {spelled_path(near.path_to(goal))}" if goal != me.at else None
