"""Attack rolls, saves and areas."""

from collections.abc import Iterator
from dataclasses import replace
from math import dist
from typing import Literal

from vtt import kit
from vtt.rulesets.freeform.damage import deal
from vtt.rulesets.freeform.ledger import Referee, State
from vtt.rulesets.freeform.sheet import Attack, Sheet

Aim = Sheet | kit.Square
_D20 = "1d20"
_EDGES = {"with advantage": "2d20kh1", "with disadvantage": "2d20kl1"}


def reach_of(state: State, attack: Attack) -> int:
    """In squares: how far off it can be aimed, or how long its cone or line is."""
    scale = state.ledger.scale
    if attack.area and attack.is_beam:
        return scale.squares(attack.area.size)
    if attack.range == 0 and attack.area:
        return 0
    return max(scale.squares(attack.range or 0), 1)


def _lines(me: Sheet, aim: Aim) -> Iterator[tuple[kit.Square, kit.Square]]:
    ends = (aim,) if isinstance(aim, tuple) else aim.squares
    return ((start, end) for start in me.squares for end in ends)


def _best_line(state: State, me: Sheet, aim: Aim) -> tuple[kit.Square, kit.Square]:
    return min(_lines(me, aim), key=lambda line: (not state.board.sees(*line), dist(*line)))


def area_of(state: State, me: Sheet, attack: Attack, aim: Aim) -> frozenset[kit.Square]:
    """The squares that an attack takes in. One that spreads from the attacker spares it."""
    assert attack.area
    start, end = _best_line(state, me, aim)
    size = attack.area.size / state.ledger.scale.square
    if attack.range == 0 and not attack.is_beam:
        parts = (kit.area_squares(state.board, attack.area.shape, own, own, size) for own in me.squares)
        return frozenset[kit.Square]().union(*parts).difference(me.squares)
    squares = kit.area_squares(state.board, attack.area.shape, start if attack.is_beam else end, end, size)
    return squares.difference(me.squares) if attack.is_beam else squares


def caught(state: State, me: Sheet, attack: Attack, aim: Aim) -> list[Sheet]:
    """Whom an attack affects, in map order."""
    if attack.area:
        squares = area_of(state, me, attack, aim)
        return [creature for creature in state.creatures if creature.standing and squares & {*creature.squares}]
    return [] if isinstance(aim, tuple) else [state[aim.name]]


def hindrance(state: State, me: Sheet, attack: Attack, aim: Aim) -> str | None:
    """Why an attack does not reach, if it does not."""
    scale, reach = state.ledger.scale, reach_of(state, attack)
    what = "That square" if isinstance(aim, tuple) else aim.name
    if attack.area and (attack.is_beam or not reach):
        if isinstance(aim, tuple):
            return f"Aim {attack.name} away from {me.name}." if attack.is_beam and aim in me.squares else None
        is_inside = aim.name == me.name and not attack.is_beam
        return None if is_inside or area_of(state, me, attack, aim) & {*aim.squares} else f"{what} is out of its area."
    gaps = {line: scale.steps(*line) for line in _lines(me, aim)}
    # Where a diagonal counts as two, the next square is still within a sword's reach.
    near = [line for line, gap in gaps.items() if gap <= reach or kit.distance(*line) <= 1]
    if not near:
        return f"{what} is {scale.written(min(gaps.values()))} away, and {attack.name} reaches {scale.written(reach)}."
    is_explored = not isinstance(aim, tuple) or state.board[aim] != "?"
    return None if is_explored and any(state.board.sees(*line) for line in near) else f"{what} is out of sight."


def _read(referee: Referee, me: Sheet, words: kit.Words) -> tuple[Attack, Aim, str]:
    """The attack, its aim and the dice of its attack roll. It refuses one that does not reach."""
    if not me.attacks:
        raise kit.Refusal(f"{me.name} has no attack. Give it one, or use “GM: damage”.")
    known, start = referee.knowledge(me.side), words.position
    aim = kit.read_aim(words, known, me)
    end, words.position = words.position, start
    is_somebody = not isinstance(aim, tuple) or any(aim in creature.squares for creature in known.creatures)
    target = kit.read_creature(words, known, me) if is_somebody else None
    words.position = end
    if isinstance(aim, tuple) and aim not in known.board:
        raise kit.Refusal("That square is off the map.")
    dice = words.maybe_among(_EDGES)
    choices = [words.named(me.attacks, f"one of {me.name}'s attacks")] if words.maybe("with") else [*me.attacks]
    dice = dice or words.maybe_among(_EDGES) or _D20
    options = [(attack, aim if attack.area or not target else target) for attack in choices if attack.area or target]
    if not options:
        raise kit.Refusal(f"{me.name} knows of nobody there.")
    attack, aim = next((option for option in options if not hindrance(known, me, *option)), options[0])
    if reason := hindrance(known, me, attack, aim):
        farthest = max(options, key=lambda option: reach_of(known, option[0]))
        referee.require(False, hindrance(known, me, *farthest) or reason)
    if attack.save and dice != _D20:
        raise kit.Refusal(f"{attack.name} has no attack roll: its targets roll to save.")
    words.done()
    return attack, aim, dice


def attack(referee: Referee, me: Sheet, words: kit.Words) -> None:
    weapon, aim, dice = _read(referee, me, words)
    targets = caught(referee.state, me, weapon, aim)
    me = referee.reveal(me)
    referee.ledger = replace(referee.ledger, made=(*referee.ledger.made, (me.name, weapon.name))[-1000:])
    if weapon.recharge and weapon.name not in me.recharging:
        me = referee.update(replace(me, recharging=(*me.recharging, weapon.name)))
    is_shot = kit.distance(me, aim) > 1 and reach_of(referee.state, weapon) > 3
    how: Literal["melee", "missile", "magic"] = "magic" if weapon.save else "missile" if is_shot else "melee"
    area = area_of(referee.state, me, weapon, aim) if weapon.area else ()
    referee.strike(me, aim, "melee" if weapon.is_beam else how, weapon=weapon.name, shown_as=weapon.shown_as, area=area)
    targets = [target for target in targets if referee.weighs(target)]
    if weapon.save:
        _force_saves(referee, me, weapon, targets)
    else:
        for target in targets:
            _roll_to_hit(referee, me, weapon, referee[target.name], dice)


def _roll_to_hit(referee: Referee, me: Sheet, weapon: Attack, target: Sheet, dice: str) -> None:
    def outcome(total: int) -> str:
        face = total - weapon.bonus
        if face == 20:
            return "critical" if referee.ledger.options.critical else "hit"
        return "hit" if face != 1 and total >= target.ac else "miss"

    referee.remark(f"It hits AC {target.ac} on {min(max(target.ac - weapon.bonus, 2), 20)} or more.")
    is_secret = not referee.seen(target)
    terms = (kit.Term(weapon.bonus, "to hit"),)
    result = outcome(referee.roll(kit.Throw(me, "to attack", dice, terms, secret=is_secret), outcome))
    if result == "miss":
        referee.note(f"{me.name} misses {target.name}.", target, me, flash="Miss")
        return
    if result == "critical":
        referee.note("A critical hit!", target, me, flash="Critical!", tone="bad")
    damage = kit.doubled(weapon.damage) if result == "critical" else weapon.damage
    deal(referee, target, referee.roll(kit.Throw(me, "for damage", damage, secret=is_secret)))


def _force_saves(referee: Referee, me: Sheet, weapon: Attack, targets: list[Sheet]) -> None:
    """The damage is rolled even if nobody is caught, or the players could tell that someone unseen was."""
    assert weapon.save
    damage = referee.roll(kit.Throw(me, "for damage", weapon.damage))
    referee.remark(f"A {weapon.save} save of {weapon.dc} or more {'halves' if weapon.half else 'avoids'} it.")
    for target in targets:
        terms = (kit.Term(target.save_bonus(weapon.save), weapon.save, target.name),)
        throw = kit.Throw(target, f"a {weapon.save} save", _D20, terms)
        has_saved = referee.roll(throw, lambda total: total >= weapon.dc) >= weapon.dc
        if not has_saved and weapon.damage != "0":
            deal(referee, referee[target.name], damage)
        elif has_saved and weapon.half:
            deal(referee, referee[target.name], damage // 2, "saved for half")
        else:
            news, flash = ("saves", "Saved") if has_saved else ("fails the save", "Failed")
            referee.note(f"{target.name} {news}.", target, flash=flash, missed=has_saved)


def recharge(referee: Referee, me: Sheet) -> None:
    """Rolls, as a creature's turn starts, for each attack that it waits for. A foe's rolls are for the GM alone."""
    waiting, is_secret = [], me.side != "party"
    for weapon in (weapon for weapon in me.attacks if weapon.recharge and weapon.name in me.recharging):
        if referee.roll(kit.Throw(me, f"to recharge {weapon.name}", "1d6", secret=is_secret)) >= (weapon.recharge or 0):
            referee.note(f"{me.name} has {weapon.name} back.", me, secret=is_secret)
        else:
            waiting.append(weapon.name)
    referee.update(replace(me, recharging=tuple(waiting)))
