"""Whoever walks into a charge is struck first, so the built-in opponent stops just short of one.

Two sides that both do so would wait for ever. They take turns to be the one that goes in, in an order that the seed
decides, so that over many fights neither is favoured by moving first.
"""

from vtt.board.paths import Path
from vtt.board.squares import Square
from vtt.engine.model.dice import drawn
from vtt.rulesets.skirmish.ledger import State
from vtt.rulesets.skirmish.powers import spells_of
from vtt.rulesets.skirmish.sheet import Sheet

_BOLD_TURNS = 8
"""For so many turns, both sides' counted, it is one side that must go in."""
_STREAM = 2
"""Not one that dice are drawn from."""


def short_of_a_charge(state: State, me: Sheet, path: Path) -> Path:
    """As much of a path towards the enemy as it is wise to walk."""
    enemies = [enemy for enemy in state.enemies(me) if not enemy.asleep]
    if me.temperament == "brute" or any(map(_strikes_from_afar, enemies)):
        return path
    chargers = [(enemy.at, _charge(enemy)) for enemy in enemies if enemy.held("melee") and enemy.speed()]

    def exposed(square: Square) -> bool:
        x, y = square
        return any(max(abs(x - a) - 1, 0) + max(abs(y - b) - 1, 0) <= charge for (a, b), charge in chargers)

    edge = next((index for index, square in enumerate(path) if exposed(square)), None)
    if edge is None or any(exposed(friend.at) for friend in state.standing(me.side)):
        return path
    can_advance = any(square not in state.occupied for square in path[1:edge])
    return path if not can_advance and _is_bold(state, me) else path[:edge]


def _charge(enemy: Sheet) -> int:
    """How far from its nearest neighbouring square a creature can be, and still be struck."""
    weapon = enemy.held("melee")
    return enemy.speed() + (weapon is not None and weapon.kind == "spear")


def _strikes_from_afar(enemy: Sheet) -> bool:
    """To wait would be to stand under its fire."""
    powers = (*(spell for spell, _ in spells_of(enemy)), *enemy.talents, *enemy.pack)
    return enemy.held("ranged") is not None or any(power.harmful and power.range for power in powers)


def _is_bold(state: State, me: Sheet) -> bool:
    is_foe = me.side == "foes"
    turn = 2 * state.round + is_foe + drawn(state.seed, _STREAM, 0, 2 * _BOLD_TURNS)
    return turn // _BOLD_TURNS % 2 == is_foe
