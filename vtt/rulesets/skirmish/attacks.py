"""Melee and ranged attacks: the roll is the damage."""

from dataclasses import replace

from vtt.board.squares import FOUR_WAYS, Square, offset
from vtt.engine.events import Term, Terms, total
from vtt.engine.reach import reaches
from vtt.engine.referee import Throw
from vtt.engine.refusal import Refusal
from vtt.engine.targets import read_aim, read_creature
from vtt.engine.words import Words
from vtt.rulesets.skirmish import reach
from vtt.rulesets.skirmish.content import Gear, Power, Talent, potency
from vtt.rulesets.skirmish.harm import inflict, restore_hp, wound
from vtt.rulesets.skirmish.ledger import Referee, State, record, require_alive, spend_action, spending
from vtt.rulesets.skirmish.movement import push
from vtt.rulesets.skirmish.pack import altered, without
from vtt.rulesets.skirmish.sheet import Sheet

DIE = "1d10!"
_FREAK = 81
"""Odds count every higher die as this one. Eight explosions in a row come once in a hundred million rolls."""


def damage_dealt(roll: int, armor: int, cap: int | None, *, vulnerable: bool) -> int:
    """Armor blunts a blow but never stops it: a fifth of the roll always gets through."""
    if vulnerable:
        return max(2 * roll, 1)
    damage = max(roll - armor, roll // 5, 1)
    return damage if cap is None else min(damage, cap)


def armor_against(target: Sheet, means: tuple[Power, ...]) -> int:
    return max(target.armor - sum([power.pierce * potency(power) for power in means]), 0)


def cap_of(attacker: Sheet, means: tuple[Power, ...]) -> int | None:
    return next((power.cap for power in reversed(means) if power.cap is not None), attacker.cap)


def can_strike_back(state: State, striker: Sheet, square: Square) -> bool:
    """Whether it would make an attack of opportunity on someone there."""
    if not reaches(state.board, striker.at, square):
        return False
    return striker.standing and not (striker.vulnerable or striker.lulled) and striker.held("melee") is not None


def attack(referee: Referee, attacker: Sheet, words: Words) -> None:
    weapon = attacker.held("melee")
    if weapon and weapon.kind == "great":
        referee.require(False, f"{weapon.name} is a great weapon: it sweeps north, east, south or west.")
    target = read_enemy(referee, attacker, words)
    check_melee(referee, attacker, target)
    spend_action(referee, attacker)
    melee(referee, attacker, [target])


def read_enemy(referee: Referee, attacker: Sheet, words: Words) -> Sheet:
    words.maybe("at")
    target = read_creature(words, referee.state, attacker)
    _require_enemy(referee, attacker, target)
    return target


def _require_enemy(referee: Referee, attacker: Sheet, target: Sheet) -> None:
    require_alive(target)
    referee.require(target.side != attacker.side, f"{target.name} is not {attacker.name}'s enemy.")


def check_melee(referee: Referee, attacker: Sheet, target: Sheet) -> None:
    within = reach.in_melee_reach(attacker.held("melee"), attacker.at, target.at)
    referee.require(within, f"{target.name} is out of {attacker.name}'s reach.")
    reach.require_sight(referee, attacker, target.at, target.name)
    reach.require_nearest(referee, attacker, [target])


def melee(
    referee: Referee, attacker: Sheet, targets: list[Sheet], talent: Talent | None = None, hindrance: int = 0
) -> None:
    referee.all_read()
    referee.reveal(attacker)
    for target in targets:
        if not referee.weighs(target):
            continue
        if attacker.held("melee") is None and not _survives(referee, attacker, [target]):
            return
        attacker = referee[attacker.name]
        weapon = attacker.held("melee")
        means = talent or weapon
        referee.strike(attacker, referee.reveal(target), weapon=means.name if means else "")
        terms = (*attacker.melee_attack, Term(-reach.PENALTY * hindrance, "obstruction"))
        _blow(referee, attacker, target, terms, weapon, talent)


def sweep(referee: Referee, attacker: Sheet, words: Words) -> None:
    state = referee.state
    weapon = attacker.held("melee")
    referee.require(weapon and weapon.kind == "great", f"{attacker.name} needs a great weapon to sweep.")
    words.maybe("at", "to the", "to")
    aim = read_aim(words, state, attacker)
    way = offset(attacker.at, aim) if isinstance(aim, tuple) else _way_to(referee, attacker, aim)
    if way not in FOUR_WAYS:
        raise Refusal("A sweep goes north, east, south or west.")
    targets = reach.swept(state, attacker, attacker.at, way)
    reach.require_nearest(referee, attacker, targets)
    spend_action(referee, attacker)
    if not targets:
        referee.note(f"{attacker.name} sweeps through empty air.", referee.reveal(attacker), flash="Miss")
    melee(referee, attacker, targets, hindrance=reach.obstructions(state, attacker, attacker.at, way))


def _way_to(referee: Referee, attacker: Sheet, target: Sheet) -> Square:
    _require_enemy(referee, attacker, target)
    way = reach.best_way(referee.knowledge(attacker.side), attacker, target.at)
    if way is None:
        raise Refusal(f"{target.name} is out of {attacker.name}'s reach.")
    reach.require_sight(referee, attacker, target.at, target.name)
    referee.weighs(target)
    return way


def shoot(referee: Referee, shooter: Sheet, words: Words) -> None:
    target = read_enemy(referee, shooter, words)
    ammo = words.named(shooter.carried("ammo"), f"{shooter.name}'s ammunition") if words.maybe("with") else None
    check_shot(referee, shooter, target)
    spend_action(referee, shooter)
    shot(referee, shooter, target, ammo=ammo)


def lacks_shot(shooter: Sheet, weapon: Gear) -> str | None:
    """Why it cannot be fired."""
    if weapon.kind != "wand":
        return None if shooter.carried("ammo") else f"{shooter.name} has no ammunition."
    if shooter.mp < weapon.mp:
        return f"{weapon.name} needs {weapon.mp} MP, and {shooter.name} has {shooter.mp}."
    return None


def check_shot(referee: Referee, shooter: Sheet, target: Sheet) -> None:
    weapon = shooter.held("ranged")
    if weapon is None:
        raise Refusal(f"{shooter.name} has no ranged weapon equipped.")
    if lack := lacks_shot(shooter, weapon):
        referee.require(False, lack)
    reach.require_range(referee, shooter, target.at, target.name, weapon.name, weapon.reach)
    reach.require_nearest(referee, shooter, [target])


def shot(
    referee: Referee, shooter: Sheet, target: Sheet, talent: Talent | None = None, ammo: Gear | None = None
) -> None:
    referee.all_read()
    referee.reveal(shooter)
    if not _survives(referee, shooter, referee.state.enemies(shooter)):
        return
    shooter = referee[shooter.name]
    weapon = shooter.held("ranged")
    assert weapon is not None
    name = talent.name if talent else weapon.name
    if weapon.kind == "wand":
        shooter = referee.update(replace(shooter, mp=max(shooter.mp - weapon.mp, 0)))
        ammo = None
    elif ammo := ammo or next(iter(shooter.carried("ammo")), None):
        shooter = referee.update(without(shooter, ammo))
    referee.strike(shooter, target, "magic" if weapon.kind == "wand" else "missile", "shoots", name)
    cover = Term(-reach.PENALTY * reach.cover(referee.state, shooter, shooter.at, target.at), "cover")
    _blow(referee, shooter, target, (*shooter.ranged_attack, cover), weapon, talent, ammo)


def _survives(referee: Referee, provoker: Sheet, enemies: list[Sheet]) -> bool:
    """Plays the attacks of opportunity, which come before the attack that provoked them."""
    x, y = referee[provoker.name].at
    for enemy in enemies:
        near = abs(enemy.at[0] - x) <= 1 and abs(enemy.at[1] - y) <= 1
        if near and can_strike_back(referee.state, enemy, (x, y)) and referee.provokes(enemy):
            with referee.acting(enemy.name):
                striker = referee.reveal(enemy)
                weapon = enemy.held("melee")
                referee.strike(
                    striker, provoker, verb="seizes the chance to strike", weapon=weapon.name if weapon else ""
                )
                _blow(referee, striker, provoker, striker.melee_attack, weapon)
            if not referee[provoker.name].standing:
                return False
            x, y = referee[provoker.name].at
    return True


def _blow(
    referee: Referee,
    attacker: Sheet,
    target: Sheet,
    terms: Terms,
    weapon: Gear | None,
    talent: Talent | None = None,
    ammo: Gear | None = None,
) -> None:
    target = referee[target.name]
    means = tuple([power for power in (weapon, ammo, talent) if power])
    terms = (*terms, *([Term(talent.bonus * talent.rank, talent.name)] if talent else ()), *attacker.low_morale)
    armor = armor_against(target, means)
    cap = cap_of(attacker, means)
    roll = _attack_roll(referee, attacker, terms, armor, cap, vulnerable=target.vulnerable)
    if roll is None:
        referee.note("A natural 1: the attack misses.", attacker, target, at=target.at, flash="Miss")
        return
    damage = damage_dealt(roll, armor, cap, vulnerable=target.vulnerable)
    if target.vulnerable:
        wound(referee, target, damage, remark=f"Vulnerable: twice {roll}", source=attacker.at)
    else:
        remark = ""
        if damage != roll - armor:
            remark = (
                f"capped at {cap}"
                if damage == cap
                else "but a hit always deals " + ("a fifth of the roll" if damage > 1 else "1")
            )
        wound(referee, target, damage, (Term(roll), Term(-armor, "armor", defends=target.name)), remark, attacker.at)
    for power in means:
        aftermath(referee, attacker, target, power, damage)
    if weapon and weapon.coating:
        inflict(referee, attacker, target, weapon.coating)
        worn = replace(weapon, hits=max(weapon.hits - 1, 0), coating=weapon.coating if weapon.hits > 1 else None)
        referee.update(altered(referee[attacker.name], weapon, worn))


def _attack_roll(
    referee: Referee, attacker: Sheet, terms: Terms, armor: int, cap: int | None, *, vulnerable: bool
) -> int | None:
    """None for a natural 1."""
    bonus = total(terms)
    so_far = spending(referee.state, attacker)

    def outcome(roll: int) -> int | None:
        return None if roll - bonus == 1 else damage_dealt(min(roll, _FREAK + bonus), armor, cap, vulnerable=vulnerable)

    if so_far.fierce:
        record(referee, replace(so_far, fierce=False))
        roll = referee.roll(Throw(attacker, "for a Fierce Attack", "3d10kh", terms))
        if roll - bonus == 10:
            roll = referee.roll(Throw(attacker, "again for the 10", DIE, terms, carried=10), outcome)
    else:
        roll = referee.roll(Throw(attacker, "to attack", DIE, terms), outcome)
    return None if roll - bonus == 1 else roll


def aftermath(referee: Referee, user: Sheet, target: Sheet, power: Power, damage: int) -> None:
    """The special effects that a hit or a power brings besides its damage."""
    if power.inflicts:
        inflict(referee, user, target, power.inflicts, potency(power))
    if power.drain and damage > 0 and 0 < referee[user.name].health < 1:
        restore_hp(referee, user, min(power.drain * potency(power), damage))
    if power.push:
        push(referee, user.at, target, power.push)
