"""The built-in opponent. It keeps to its speed, and makes its routine or else the one attack that does most."""

from collections.abc import Iterable
from dataclasses import replace

from vtt import kit
from vtt.rulesets.freeform.attacks import caught, hindrance, reach_of
from vtt.rulesets.freeform.ledger import State
from vtt.rulesets.freeform.movement import fitting_gait
from vtt.rulesets.freeform.sheet import Attack, Sheet

_ENEMIES_WEIGHED = 8
_FRIENDLY_FIRE = 1.5
"""How much more it minds damage to a friend or a neutral than it likes the same to an enemy."""


def choose(state: State, me: Sheet) -> str | None:
    if not (me.standing and me.attacks):
        return None
    gait = fitting_gait(state, me)
    enemies = sorted(state.enemies(me), key=lambda enemy: kit.distance(me, enemy))[:_ENEMIES_WEIGHED]
    if not enemies:
        return kit.order_to_explore(state, me, gait) if me.side == "party" and gait.budget > 0 else None
    plans = _plans(state, me)
    plans.sort(key=lambda plan: -sum(_promise(state, me, attack, enemies) for attack in plan))
    for attack in (attack for plan in plans for attack in {attack.name: attack for attack in plan}.values()):
        if order := _strike(state, me, attack, enemies) or _close_in(state, me, gait, attack, enemies):
            return order
    return kit.order_to_advance(state, me, gait, enemies) if plans and gait.budget > 0 else None


def _plans(state: State, me: Sheet) -> list[list[Attack]]:
    """The ways to spend what is left of its turn."""
    ready = {attack.name.casefold(): attack for attack in me.attacks if attack.name not in me.recharging}
    routine = [name.casefold() for name in me.routine]
    made = [name.casefold() for who, name in state.ledger.made if who == me.name]
    for name in made:
        if name not in routine:
            return []
        routine.remove(name)
    singles = [] if made else [[attack] for attack in ready.values()]
    return [plan for plan in ([ready[name] for name in routine if name in ready], *singles) if plan]


def _expected(attack: Attack, target: Sheet) -> float:
    """Roughly the damage that it does to one creature."""
    if attack.save:
        fails = min(max((attack.dc - target.save_bonus(attack.save) - 1) / 20, 0), 1)
        share = fails + (1 - fails) / 2 * attack.half
    else:
        share = min(max((21 + attack.bonus - target.ac) / 20, 0.05), 0.95)
    return share * max(kit.average(attack.damage), 0)


def _worth(state: State, me: Sheet, attack: Attack, aim: Sheet) -> float:
    is_enemy = {enemy.name for enemy in state.enemies(me)}.__contains__
    hit = caught(state, me, attack, aim)
    return sum(_expected(attack, each) * (1 if is_enemy(each.name) else -_FRIENDLY_FIRE) for each in hit)


def _targets(state: State, me: Sheet, attack: Attack, enemies: list[Sheet]) -> Iterable[Sheet]:
    """The enemies that the attack reaches, and would do more good than harm against."""
    reach = reach_of(state, attack) or (state.ledger.scale.squares(attack.area.size) if attack.area else 0)
    near = (enemy for enemy in enemies if kit.distance(me, enemy) <= reach and not hindrance(state, me, attack, enemy))
    return (enemy for enemy in near if _worth(state, me, attack, enemy) > 0)


def _promise(state: State, me: Sheet, attack: Attack, enemies: list[Sheet]) -> float:
    targets = _targets(state, me, attack, enemies) if attack.area else ()
    return max((_worth(state, me, attack, target) for target in targets), default=_expected(attack, enemies[0]))


def _strike(state: State, me: Sheet, attack: Attack, enemies: list[Sheet]) -> str | None:
    """An area goes where it does most, and any other attack at whom it takes most of their HP from."""

    def merit(enemy: Sheet) -> float:
        return _worth(state, me, attack, enemy) / (1 if attack.area else enemy.hp + enemy.temp_hp)

    target = max(_targets(state, me, attack, enemies), key=merit, default=None)
    return f"attack {kit.spelled(target.name)} with {kit.spelled(attack.name)}" if target else None


def _close_in(state: State, me: Sheet, gait: kit.Gait, attack: Attack, enemies: list[Sheet]) -> str | None:
    """A move, if one brings an enemy within reach of the attack in this turn."""

    def arrived(square: kit.Square) -> bool:
        there = replace(me, at=square)
        return any(_targets(state.with_creatures(there) if attack.area else state, there, attack, enemies))

    if gait.budget <= 0 or (order := kit.order_to_advance(state, me, gait, enemies, arrived=arrived)) is None:
        return None
    words = kit.Words(order)
    if not words.maybe("move"):
        return order
    steps = words.maybe_steps()
    return order if arrived((me.at[0] + sum(x for x, _ in steps), me.at[1] + sum(y for _, y in steps))) else None
