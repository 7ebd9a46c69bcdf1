"""The built-in opponent. It reads only its own side's orders."""

from dataclasses import replace

from vtt.board.paths import Gait
from vtt.board.squares import manhattan
from vtt.engine.dice import average
from vtt.engine.events import total
from vtt.engine.pursuit import advance, explore
from vtt.engine.words import spelled, spelled_path
from vtt.rulesets.clog.attacks import line_of_fire, melee_tn, ranged_tn
from vtt.rulesets.clog.budget import leaders, shortfall, unit_of
from vtt.rulesets.clog.ground import MOVE, approach, engaged, gait, gap, opponents, pace, retreat, touching
from vtt.rulesets.clog.ledger import Line, State
from vtt.rulesets.clog.marching import quarry
from vtt.rulesets.clog.sheet import Fighter, Spell, Weapon
from vtt.rulesets.clog.writing import bandages


def choose(state: State, fighter: Fighter) -> str | None:
    if not fighter.able or any(state.ledger.line(mate.name).deeds for mate in unit_of(state, fighter)):
        return None
    if _is_hurt(fighter) and any(item.kind == "potion" for item in fighter.belt):
        return "drink"
    if shortfall(state, fighter):
        return None
    near, enemies = engaged(state, fighter), opponents(state, fighter)
    if fighter.prone:
        return "stand up"
    if spell := _spell(state, fighter, enemies):
        return spell
    if near:
        return _in_melee(state, fighter, near)
    if fighter.team and fighter.disordered:
        return "reform"
    if aid := _first_aid(state, fighter):
        return aid
    if fighter.missile and not fighter.missile.ready:
        return "reload"
    if fighter.missile and (shot := _shot(state, fighter, fighter.missile, enemies)):
        return shot
    if fighter.attached:
        return None
    return _close_in(state, fighter, enemies) if enemies else _search(state, fighter)


def _is_hurt(fighter: Fighter) -> bool:
    return fighter.casualties > 0 or any(0 < 2 * hp <= fighter.max_hp for hp in fighter.bodies)


def _harm(weapon: Weapon, tn: int, target: Fighter) -> float:
    """The share of the target that one person's attack can be expected to take off."""
    damage = (tn + 1) // 2 * max(weapon.odd - target.armor, 1) + tn // 2 * max(weapon.even - target.armor, 1)
    return damage / 20 / sum(target.bodies)


def _melee_harm(state: State, attacker: Fighter, target: Fighter) -> float:
    return attacker.rank * _harm(attacker.arms, total(melee_tn(state, target)), target)


def _in_melee(state: State, fighter: Fighter, near: list[Fighter]) -> str | None:
    if helpless := next((enemy for enemy in near if not enemy.able), None):
        return f"execute {spelled(helpless.name)}"
    target = max(near, key=lambda enemy: _melee_harm(state, fighter, enemy) * enemy.heads)
    outmatched = sum(_melee_harm(state, enemy, fighter) for enemy in near) > 4 * _melee_harm(state, fighter, target)
    if outmatched and not fighter.team and (fighter.missile or fighter.spells):
        path = retreat(state, _stride(state, fighter), fighter)
        if len(path) > 2 and not engaged(state, fighter, path[-1]):
            return f"withdraw {spelled_path(path)}"
    if fighter.attached or (target is near[0] and _rationed(state, fighter)):
        return None
    return f"attack {spelled(target.name)}"


def _rationed(state: State, fighter: Fighter) -> bool:
    """A side with PCs spends no order on what a unit would do anyway."""
    return leaders(state, fighter.side) is not None


def _stride(state: State, fighter: Fighter) -> Gait:
    return gait(state, fighter, pace(state, fighter, Line(fighter.name)))


def _spell(state: State, caster: Fighter, enemies: list[Fighter]) -> str | None:
    friends = [c for c in state.creatures if c.side == caster.side and not c.routed] if caster.spells else []
    options = [
        (_worth(spell, target) / spell.rounds, f"cast {spelled(spell.name)} at {spelled(target.name)}")
        for spell in caster.spells
        if spell.left != 0
        for target in (friends if spell.heal else enemies)
        if (line := line_of_fire(state, caster, target)) and manhattan(*line) <= spell.range
    ]
    worth, order = max(options, default=(0.0, ""), key=lambda option: option[0])
    return order if worth > 0 else None


def _worth(spell: Spell, target: Fighter) -> float:
    """Roughly in HP."""
    if spell.heal:
        return average(spell.heal) * _is_hurt(target)
    persons = min(spell.persons, target.heads)
    worth = persons * min(average(spell.damage), max(target.bodies)) if spell.damage else 0.0
    worth += min(spell.persons, target.able) * min(spell.sleep, 3) * (not target.stunned)
    worth += 2 * (spell.scatter and target.steady) + 2 * (spell.topple and not target.prone)
    return worth + target.heads * (spell.fear and not target.wavering) / 2


def _first_aid(state: State, healer: Fighter) -> str | None:
    if any(item.kind == "potion" for item in healer.pack) and _is_hurt(healer):
        return f"retrieve {spelled(next(item.name for item in healer.pack if item.kind == 'potion'))}"
    friends = (c for c in state.creatures if c.side == healer.side and not c.routed) if bandages(healer) else ()
    patient = next((c for c in friends if _is_hurt(c) and touching(healer, c) and line_of_fire(state, healer, c)), None)
    return f"bandage {spelled(patient.name)}" if patient else None


def _shot(state: State, shooter: Fighter, missile: Weapon, enemies: list[Fighter]) -> str | None:
    shots = [(enemy, total(terms)) for enemy in enemies if (terms := ranged_tn(state, shooter, enemy))]
    if not shots:
        return None
    target, tn = max(shots, key=lambda shot: _harm(missile, shot[1], shot[0]) * shot[0].heads)
    if tn < 5 and shooter.aimed < len(state.ledger.options.modifiers) and missile.reload:
        return "aim"
    order = f"shoot {spelled(target.name)}"
    if not (shooter.attached or shooter.unit) and any(gap(shooter, e) <= MOVE and not e.missile for e in enemies):
        path = retreat(state, _stride(state, shooter), shooter)
        if len(path) > 1 and ranged_tn(state, replace(shooter, at=path[-1]), target):
            return f"move {spelled_path(path)} and {order}"
    return order


def _close_in(state: State, fighter: Fighter, enemies: list[Fighter]) -> str | None:
    def appeal(enemy: Fighter) -> float:
        # An individual keeps away from a team that is free to turn on it.
        danger = 0.2 if enemy.heads > fighter.heads + 1 and not engaged(state, enemy) else 1
        return danger * _melee_harm(state, fighter, enemy) * enemy.heads / (2 + gap(fighter, enemy)) ** 2

    target = max(enemies, key=appeal)
    if any(not door.open for door in state.board.doors):
        steps = _stride(state, fighter)
        if not approach(state, steps, fighter, target):
            return advance(state, fighter, steps, target.squares)
    name = spelled(target.name)
    if fighter.missile:
        return f"advance on {name} and shoot {name}"
    return None if _rationed(state, fighter) and quarry(state, fighter) == (target, True) else f"charge {name}"


def _search(state: State, fighter: Fighter) -> str | None:
    """With nobody in sight it goes where an enemy was last seen, and then looks about. A foe not yet met waits."""
    steps, goal = _stride(state, fighter), dict(state.ledger.sightings).get(fighter.side)
    if goal and (order := advance(state, fighter, steps, [goal])):
        return order
    if fighter.side == "foes" and fighter.name not in state.met:
        return None
    return explore(state, fighter, steps, lost=fighter.side == "foes")
