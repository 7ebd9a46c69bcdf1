"""Melee and ranged attacks: the roll is the damage."""

from vtt.board.squares import FOUR_WAYS, Square, offset
from vtt.engine.mechanics.relations import (
    Place,
    are_enemies,
    are_friends,
    best_line,
    distance,
    has_line,
    nearest_square,
    reaches,
    steps_apart,
    surroundings,
)
from vtt.engine.model.blows import How, ShownAs, guessed
from vtt.engine.model.events import Term, Terms, total
from vtt.engine.model.frozen import replace
from vtt.engine.orders.refusal import Refusal
from vtt.engine.orders.targets import read_aim, read_creature
from vtt.engine.orders.words import Words
from vtt.engine.referees.referee import Throw
from vtt.rulesets.skirmish import reach
from vtt.rulesets.skirmish.content import Gear, Power, Talent, potency
from vtt.rulesets.skirmish.harm import inflict, restore_hp, wound
from vtt.rulesets.skirmish.ledger import Referee, State, record, require_alive, spend_action, spending
from vtt.rulesets.skirmish.movement import push
from vtt.rulesets.skirmish.pack import altered, without
from vtt.rulesets.skirmish.power_scaling import boost, dice_of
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


def means_of(attacker: Sheet, *used: Power | None) -> tuple[Power, ...]:
    """What an attack roll takes its special effects from. Of several caps, the last counts."""
    return (*(talent for talent in attacker.talents if talent.passive), *filter(None, used))


def armor_against(target: Sheet, means: tuple[Power, ...]) -> int:
    return max(target.armor - sum([power.pierce * potency(power) for power in means]), 0)


def cap_of(attacker: Sheet, means: tuple[Power, ...]) -> int | None:
    return next((power.cap for power in reversed(means) if power.cap is not None), attacker.cap)


def can_strike_back(state: State, striker: Sheet, place: Place) -> bool:
    """Whether it would make an attack of opportunity on someone there."""
    if not reaches(state.board, striker, place):
        return False
    return (
        striker.standing
        and not (striker.vulnerable or striker.lulled or striker.stunned)
        and striker.held("melee") is not None
    )


def attack(referee: Referee, attacker: Sheet, words: Words) -> None:
    weapon = attacker.held("melee")
    if weapon and weapon.kind == "great":
        referee.require(False, f"{weapon.name} is a great weapon: it sweeps north, east, south or west.")
    target = read_enemy(referee, attacker, words)
    spend_action(referee, attacker)
    check_melee(referee, attacker, target)
    melee(referee, attacker, [target])


def read_enemy(referee: Referee, attacker: Sheet, words: Words) -> Sheet:
    words.maybe("at")
    target = read_creature(words, referee.state, attacker)
    _require_enemy(referee, attacker, target)
    return target


def _require_enemy(referee: Referee, attacker: Sheet, target: Sheet) -> None:
    require_alive(target)
    referee.require(not are_friends(target, attacker), f"{target.name} is not {attacker.name}'s enemy.")


def check_melee(referee: Referee, attacker: Sheet, target: Sheet) -> None:
    within = reach.in_melee_reach(attacker.held("melee"), *best_line(referee.board, attacker, target))
    referee.require(within, f"{target.name} is out of {attacker.name}'s reach.")
    reach.require_sight(referee, attacker, target, target.name)
    reach.require_nearest(referee, attacker, [target])


def melee(
    referee: Referee, attacker: Sheet, targets: list[Sheet], talent: Talent | None = None, hindrance: int = 0
) -> bool:
    """Whether any blow was struck."""
    referee.all_read()
    origin = referee.reveal(attacker).at
    weapon = attacker.held("melee")
    struck = False
    for target in targets:
        if not referee.weighs(target):
            continue
        if weapon is None and not _survives(referee, attacker, [target]):
            break
        attacker = referee[attacker.name]
        if attacker.at != origin and not reach.strikes(referee.board, attacker, attacker, target, talent):
            _thrown_off(referee, attacker, target)
            continue
        if talent:
            hindrance = reach.hindrance(referee.state, attacker, attacker, target)
        struck, weapon = True, attacker.held("melee")
        means = talent or weapon
        look = _look("melee", talent, weapon)
        referee.strike(attacker, referee.reveal(target), weapon=means.name if means else "", shown_as=look)
        terms = (*attacker.melee_attack, Term(-reach.PENALTY * hindrance, "obstruction"))
        _blow(referee, attacker, target, terms, weapon, talent)
    return struck


def _look(how: How, *means: Power | None) -> ShownAs:
    """That of the first which has one. The last is the weapon, or None for bare hands."""
    usual = guessed(means[-1].name, how) if means[-1] else "bash"
    return next((power.shown_as for power in means if power and power.shown_as), usual)


def _thrown_off(referee: Referee, attacker: Sheet, target: Sheet) -> None:
    referee.note(f"{attacker.name} can no longer reach {target.name}.", attacker, target, flash="Out of reach")


def sweep(referee: Referee, attacker: Sheet, words: Words) -> None:
    state = referee.state
    weapon = attacker.held("melee")
    referee.require(weapon and weapon.kind == "great", f"{attacker.name} needs a great weapon to sweep.")
    words.maybe("at", "to the", "to")
    aim = read_aim(words, state, attacker)
    way = offset(nearest_square(attacker, aim), aim) if isinstance(aim, tuple) else _way_to(referee, attacker, aim)
    if way not in FOUR_WAYS:
        raise Refusal("A sweep goes north, east, south or west.")
    targets = reach.swept(state, attacker, attacker, way)
    reach.require_nearest(referee, attacker, targets)
    spend_action(referee, attacker)
    if not targets:
        referee.note(f"{attacker.name} sweeps through empty air.", referee.reveal(attacker), flash="Miss")
    melee(referee, attacker, targets, hindrance=reach.obstructions(state, attacker, attacker, way))


def _way_to(referee: Referee, attacker: Sheet, target: Sheet) -> Square:
    _require_enemy(referee, attacker, target)
    way = reach.best_way(referee.knowledge(attacker.side), attacker, target)
    if way is None:
        raise Refusal(f"{target.name} is out of {attacker.name}'s reach.")
    reach.require_sight(referee, attacker, target, target.name)
    referee.weighs(target)
    return way


def shoot(referee: Referee, shooter: Sheet, words: Words) -> None:
    target = read_enemy(referee, shooter, words)
    ammo = words.named(shooter.carried("ammo"), f"{shooter.name}'s ammunition") if words.maybe("with") else None
    spend_action(referee, shooter)
    check_shot(referee, shooter, target)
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
    reach.require_range(referee, shooter, target, target.name, weapon.name, weapon.reach)
    reach.require_nearest(referee, shooter, [target])


def shot(
    referee: Referee, shooter: Sheet, target: Sheet, talent: Talent | None = None, ammo: Gear | None = None
) -> bool:
    """Whether it was fired."""
    referee.all_read()
    origin = referee.reveal(shooter).at
    if not _survives(referee, shooter, _enemies_beside(referee.state, shooter)):
        return False
    shooter = referee[shooter.name]
    weapon = shooter.held("ranged")
    assert weapon is not None
    in_range = steps_apart(shooter, target) <= weapon.reach
    if shooter.at != origin and not (in_range and has_line(referee.board, shooter, target)):
        _thrown_off(referee, shooter, target)
        return False
    name = talent.name if talent else weapon.name
    if weapon.kind == "wand":
        shooter = referee.update(replace(shooter, mp=max(shooter.mp - weapon.mp, 0)))
        ammo = None
    elif ammo := ammo or next(iter(shooter.carried("ammo")), None):
        shooter = referee.update(without(shooter, ammo))
    cover = Term(-reach.PENALTY * reach.cover(referee.state, shooter, shooter, target), "cover")
    for victim in filter(referee.weighs, reach.showered(referee.state, shooter, target, talent)):
        shooter = referee[shooter.name]
        how: How = "magic" if weapon.kind == "wand" else "missile"
        referee.strike(shooter, victim, how, "shoots", name, shown_as=_look(how, talent, ammo, weapon))
        _blow(referee, shooter, victim, (*shooter.ranged_attack, cover), shooter.held("ranged"), talent, ammo)
    return True


def _enemies_beside(state: State, creature: Sheet) -> list[Sheet]:
    """In map order."""
    squares = state.occupied.keys() & {*creature.squares, *surroundings(creature)}
    near = {state.places[c.name] for square in squares for c in state.occupants(square) if are_enemies(c, creature)}
    return [state.creatures[place] for place in sorted(near)]


def _survives(referee: Referee, provoker: Sheet, enemies: list[Sheet]) -> bool:
    """Plays the attacks of opportunity, which come before the attack that provoked them.

    A provoker who is pushed is struck neither by those whom it has left nor by those whom it lands beside.
    """
    start = referee[provoker.name]
    for enemy in [enemy for enemy in enemies if distance(enemy, start) <= 1]:
        if can_strike_back(referee.state, enemy, referee[provoker.name]) and referee.provokes(enemy):
            with referee.acting(enemy.name):
                striker, provoker = referee.reveal(enemy), referee[provoker.name]
                weapon = enemy.held("melee")
                name, look = weapon.name if weapon else "", _look("melee", weapon)
                referee.strike(striker, provoker, verb="seizes the chance to strike", weapon=name, shown_as=look)
                _blow(referee, striker, provoker, striker.melee_attack, weapon)
            if not referee[provoker.name].standing:
                return False
    return referee.overruled or not referee[provoker.name].stunned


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
    means = means_of(attacker, weapon, ammo, talent)
    terms = (*terms, *([Term(talent.bonus * talent.rank, talent.name)] if talent else ()), *attacker.low_morale)
    armor = armor_against(target, means)
    cap = cap_of(attacker, means)
    roll = _attack_roll(referee, attacker, terms, armor, cap, vulnerable=target.vulnerable)
    if roll is None:
        referee.note("A natural 1: the attack misses.", attacker, target, at=target.at, flash="Miss")
        return
    damage = damage_dealt(roll, armor, cap, vulnerable=target.vulnerable)
    extra = tuple(_extra(referee, attacker, power, power.damage) for power in (ammo, talent) if power and power.damage)
    damage += total(extra)
    if target.vulnerable:
        remark = "".join((f"Vulnerable: twice {roll}", *(f", + {term.value} {term.label}" for term in extra)))
        wound(referee, target, damage, remark=remark, source=attacker.at)
    else:
        damage = damage if cap is None else min(damage, cap)
        sum_ = (Term(roll), Term(-armor, "armor", defends=target.name), *extra)
        least = "but a hit always deals " + ("a fifth of the roll" if roll >= 10 else "1")
        remark = "" if damage == total(sum_) else f"capped at {cap}" if damage == cap else least
        wound(referee, target, damage, sum_, remark, attacker.at)
    for power in means:
        aftermath(referee, attacker, target, power, damage)
    if weapon and weapon.coating:
        inflict(referee, attacker, target, weapon.coating)
        worn = replace(weapon, hits=max(weapon.hits - 1, 0), coating=weapon.coating if weapon.hits > 1 else None)
        referee.update(altered(referee[attacker.name], weapon, worn))


def _extra(referee: Referee, attacker: Sheet, power: Power, dice: str) -> Term:
    """The damage that a strike or a piece of ammunition adds to a hit, past Armor."""
    return Term(max(referee.roll(Throw(attacker, f"for {power.name}", dice_of(power, dice))), 0), power.name)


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
        inflict(referee, user, target, power.inflicts, potency(power), boost(user, power))
    if power.drain and damage > 0 and 0 < referee[user.name].health < 1:
        restore_hp(referee, user, min(power.drain * potency(power), damage))
    if power.push:
        push(referee, user, target, power.push)
