"""The built-in opponent. It reads only its own side's orders."""

from dataclasses import replace

from vtt.board.paths import Gait
from vtt.engine.mechanics.pursuit import order_to_advance, order_to_explore
from vtt.engine.mechanics.relations import are_friends, steps_apart
from vtt.engine.model.chances import average
from vtt.engine.model.events import total
from vtt.engine.model.state import played_by
from vtt.engine.orders.words import spelled, spelled_path
from vtt.rulesets.clog.attacks import line_of_fire, melee_tn, ranged_tn
from vtt.rulesets.clog.budget import leaders, shortfall, unit_of
from vtt.rulesets.clog.contact import MOVE, approach, engaged, gait, opponents, pace, retreat, touching
from vtt.rulesets.clog.ledger import Line, State
from vtt.rulesets.clog.marching import quarry
from vtt.rulesets.clog.order_entry import bandages
from vtt.rulesets.clog.sheet import Sheet, Spell, Weapon


def choose(state: State, creature: Sheet) -> str | None:
    if not creature.able or any(state.ledger.line(mate.name).deeds for mate in unit_of(state, creature)):
        return None
    if _is_hurt(creature) and any(item.kind == "potion" for item in creature.belt):
        return "drink"
    if shortfall(state, creature):
        return None
    near = engaged(state, creature)
    enemies = opponents(state, creature)
    if creature.prone:
        return "stand up"
    if spell := _spell(state, creature, enemies):
        return spell
    if near:
        return _in_melee(state, creature, near)
    if creature.team and creature.disordered:
        return "reform"
    if aid := _first_aid(state, creature):
        return aid
    if creature.missile and not creature.missile.ready:
        return "reload"
    if creature.missile and (shot := _shot(state, creature, creature.missile, enemies)):
        return shot
    if creature.attached:
        return None
    return _close_in(state, creature, enemies) if enemies else _search(state, creature)


def _is_hurt(creature: Sheet) -> bool:
    return creature.casualties > 0 or any(0 < 2 * hp <= creature.max_hp for hp in creature.bodies)


def _harm(weapon: Weapon, tn: int, target: Sheet) -> float:
    """The share of the target that one person's attack can be expected to take off."""
    damage = (tn + 1) // 2 * max(weapon.odd - target.armor, 1) + tn // 2 * max(weapon.even - target.armor, 1)
    return damage / 20 / sum(target.bodies)


def _melee_harm(state: State, attacker: Sheet, target: Sheet) -> float:
    return attacker.rank * _harm(attacker.arms, total(melee_tn(state, target)), target)


def _in_melee(state: State, creature: Sheet, near: list[Sheet]) -> str | None:
    if helpless := next((enemy for enemy in near if not enemy.able), None):
        return f"execute {spelled(helpless.name)}"
    target = max(near, key=lambda enemy: _melee_harm(state, creature, enemy) * enemy.heads)
    outmatched = sum(_melee_harm(state, enemy, creature) for enemy in near) > 4 * _melee_harm(state, creature, target)
    if outmatched and not creature.team and (creature.missile or creature.spells):
        path = retreat(state, _stride(state, creature), creature)
        if len(path) > 2 and not engaged(state, creature, path[-1]):
            return f"withdraw {spelled_path(path)}"
    if creature.attached or (target is near[0] and _rationed(state, creature)):
        return None
    return f"attack {spelled(target.name)}"


def _rationed(state: State, creature: Sheet) -> bool:
    """A side with PCs spends no order on what a unit would do anyway."""
    return leaders(state, creature.side) is not None


def _stride(state: State, creature: Sheet) -> Gait:
    return gait(state, creature, pace(state, creature, Line(creature.name)))


def _spell(state: State, caster: Sheet, enemies: list[Sheet]) -> str | None:
    friends = [c for c in state.creatures if are_friends(c, caster) and not c.routed] if caster.spells else []
    options = [
        (_worth(spell, target) / spell.rounds, f"cast {spelled(spell.name)} at {spelled(target.name)}")
        for spell in caster.spells
        if spell.left != 0
        for target in (friends if spell.heal else enemies)
        if (line := line_of_fire(state, caster, target)) and steps_apart(*line) <= spell.range
    ]
    worth, order = max(options, default=(0.0, ""), key=lambda option: option[0])
    return order if worth > 0 else None


def _worth(spell: Spell, target: Sheet) -> float:
    """Roughly in HP."""
    if spell.heal:
        return average(spell.heal) * _is_hurt(target)
    persons = min(spell.persons, target.heads)
    worth = persons * min(average(spell.damage), max(target.bodies)) if spell.damage else 0.0
    worth += min(spell.persons, target.able) * min(spell.sleep, 3) * (not target.stunned)
    worth += 2 * (spell.scatter and target.steady) + 2 * (spell.topple and not target.prone)
    return worth + target.heads * (spell.fear and not target.wavering) / 2


def _first_aid(state: State, healer: Sheet) -> str | None:
    if any(item.kind == "potion" for item in healer.pack) and _is_hurt(healer):
        return f"retrieve {spelled(next(item.name for item in healer.pack if item.kind == 'potion'))}"
    friends = (c for c in state.creatures if are_friends(c, healer) and not c.routed) if bandages(healer) else ()
    patient = next((c for c in friends if _is_hurt(c) and touching(healer, c) and line_of_fire(state, healer, c)), None)
    return f"bandage {spelled(patient.name)}" if patient else None


def _shot(state: State, shooter: Sheet, missile: Weapon, enemies: list[Sheet]) -> str | None:
    shots = [(enemy, total(terms)) for enemy in enemies if (terms := ranged_tn(state, shooter, enemy))]
    if not shots:
        return None
    target, tn = max(shots, key=lambda shot: _harm(missile, shot[1], shot[0]) * shot[0].heads)
    if tn < 5 and shooter.aimed < len(state.ledger.options.modifiers) and missile.reload:
        return "aim"
    order = f"shoot {spelled(target.name)}"
    if not (shooter.attached or shooter.unit) and any(
        steps_apart(shooter, e) <= MOVE and not e.missile for e in enemies
    ):
        path = retreat(state, _stride(state, shooter), shooter)
        if len(path) > 1 and ranged_tn(state, replace(shooter, at=path[-1]), target):
            return f"move {spelled_path(path)} and {order}"
    return order


def _close_in(state: State, creature: Sheet, enemies: list[Sheet]) -> str | None:
    def appeal(enemy: Sheet) -> float:
        # An individual keeps away from a team that is free to turn on it.
        danger = 0.2 if enemy.heads > creature.heads + 1 and not engaged(state, enemy) else 1
        return danger * _melee_harm(state, creature, enemy) * enemy.heads / (2 + steps_apart(creature, enemy)) ** 2

    target = max(enemies, key=appeal)
    if any(not door.open for door in state.board.doors):
        steps = _stride(state, creature)
        if not approach(state, steps, creature, target):
            return order_to_advance(state, creature, steps, target.squares)
    name = spelled(target.name)
    if creature.missile:
        return f"advance on {name} and shoot {name}"
    return None if _rationed(state, creature) and quarry(state, creature) == (target, True) else f"charge {name}"


def _search(state: State, creature: Sheet) -> str | None:
    """With nobody in sight it goes where an enemy was last seen, and then looks about. A foe not yet met waits."""
    steps = _stride(state, creature)
    goal = dict(state.ledger.sightings).get(played_by(creature))
    if goal and (order := order_to_advance(state, creature, steps, [goal])):
        return order
    if creature.side == "foes" and creature.name not in state.met:
        return None
    return order_to_explore(state, creature, steps, lost=creature.side == "foes")
