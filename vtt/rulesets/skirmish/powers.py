"""Spells, talents and usable items. One rule carries out the primitives that all of them are made of."""

from vtt.board.checked_types import folded
from vtt.board.squares import Square, written
from vtt.engine.mechanics.relations import aimed_square, are_enemies, are_friends, attackable, reaches
from vtt.engine.model.dice import parse
from vtt.engine.model.events import Term, Terms, total
from vtt.engine.model.frozen import replace
from vtt.engine.model.state import bounded
from vtt.engine.orders.refusal import Refusal
from vtt.engine.orders.targets import read_creature, read_square
from vtt.engine.orders.words import Words
from vtt.engine.referees.referee import Throw
from vtt.engine.secrecy.knowledge import notice
from vtt.rulesets.skirmish import attacks, reach
from vtt.rulesets.skirmish.content import Effect, Gear, Power, Talent
from vtt.rulesets.skirmish.dungeon import uncover
from vtt.rulesets.skirmish.harm import lift, restore_hp, restore_mp, wound
from vtt.rulesets.skirmish.ledger import Referee, State, pay, require_able, require_alive, spend_action, spend_free
from vtt.rulesets.skirmish.pack import altered
from vtt.rulesets.skirmish.power_scaling import boost, dice_of, grown
from vtt.rulesets.skirmish.sheet import Sheet

Aim = Sheet | Square


def spells_of(caster: Sheet) -> list[tuple[Gear, Gear | None]]:
    """Each spell, with the spellbook that it is in if it needs one. Books that belong to others come last."""
    by_heart = [spell for talent in caster.talents for spell in talent.spells[: talent.rank]]
    books = [book for book in (*caster.equipped, *caster.pack) if book.spells]
    books.sort(key=lambda book: not may_read(caster, book))
    loose = [(spell, None) for spell in (*caster.carried("scroll"), *by_heart)]
    return [*loose, *((spell, book) for book in books for spell in book.spells)]


def may_read(caster: Sheet, book: Gear | None) -> bool:
    return book is None or book.attuned or book.owner in (None, caster.name)


def require_readable(referee: Referee, caster: Sheet, book: Gear) -> None:
    referee.require(may_read(caster, book), f"{book.name} belongs to {book.owner}, and nobody else can use it.")


def cast(referee: Referee, caster: Sheet, words: Words) -> None:
    known = {spell.name: (spell, book) for spell, book in reversed(spells_of(caster))}
    spell, book = words.among(known, f"a spell that {caster.name} has")
    mp = _read_mp(words)
    aim = read_target(referee, caster, words, spell)
    mp = next(amount for amount in (mp, _read_mp(words), spell.mp) if amount is not None)
    referee.require(mp >= spell.mp, f"{spell.name} takes at least {spell.mp} MP.")
    referee.require(mp <= caster.mag, f"A spell takes no more MP than MAG, and {caster.name}'s is {caster.mag}.")
    if book:
        require_readable(referee, caster, book)
    pay(referee, caster, spell, mp)
    spend_action(referee, caster)
    if book and not book.attuned and may_read(caster, book):
        referee.update(altered(referee[caster.name], book, replace(book, owner=caster.name, attuned=True)))
    unleash(referee, caster, spell, aim, "casts", mp - spell.mp)


def _read_mp(words: Words) -> int | None:
    if not words.maybe("with", "for"):
        return None
    mp = words.number("the MP", 0)
    words.maybe("mp")
    return mp


def talent(referee: Referee, user: Sheet, words: Words) -> None:
    chosen = words.named(user.talents, f"one of {user.name}'s talents")
    if chosen.passive:
        raise Refusal(f"{chosen.name} is always at work, and needs no order.")
    targets = _read_struck(referee, user, words, chosen) if chosen.strike else []
    aim = user if chosen.strike else read_target(referee, user, words, chosen)
    if chosen.free:
        require_able(referee, user)
        spend_free(referee, user, chosen.name)
    pay(referee, user, chosen, chosen.mp)
    if not chosen.free:
        spend_action(referee, user)
    if not chosen.strike:
        unleash(referee, user, chosen, aim, "uses")
    elif not _strike(referee, user, targets, chosen):
        referee.update(replace(referee[user.name], mp=user.mp, cooldowns=user.cooldowns))


def _strike(referee: Referee, user: Sheet, targets: list[Sheet], talent: Talent) -> bool:
    """False if an attack of opportunity prevents it."""
    if talent.strike == "melee":
        return attacks.melee(referee, user, targets, talent)
    return attacks.shot(referee, user, targets[0], talent)


def _read_struck(referee: Referee, user: Sheet, words: Words, talent: Talent) -> list[Sheet]:
    state = referee.state
    if talent.strike == "melee" and talent.radius:
        targets = [e for e in attackable(state, user) if reach.strikes(state.board, user, user, e, talent)]
        referee.require(targets, f"No enemy is in {user.name}'s reach.")
        reach.require_nearest(referee, user, targets)
        return targets
    words.maybe("on")
    target = attacks.read_enemy(referee, user, words)
    (attacks.check_melee if talent.strike == "melee" else attacks.check_shot)(referee, user, target)
    return [target]


def read_target(referee: Referee, user: Sheet, words: Words, power: Power) -> Aim:
    """A creature, or for an area any square. Without one, the user."""
    state = referee.state
    aim: Aim = user
    narrated = isinstance(power, Talent) and power.narrated
    start = words.position
    named = words.maybe("at", "on") or (words and not words.maybe("with", "for", "and", ",", "."))
    if not named:
        words.position = start
    elif power.radius or narrated:
        aim = words.maybe_named(state.creatures) or read_square(words, state, user)
    else:
        aim = read_creature(words, state, user, friendly=not power.harmful)
    what = written(aim) if isinstance(aim, tuple) else aim.name
    if power.harmful and not named and not (power.radius and not power.range) and not _is_drunk(power):
        raise Refusal(f"{power.name} needs a target.")
    if isinstance(aim, Sheet) and not power.radius:
        require_alive(aim)
    if power.range is not None:
        reach.require_range(referee, user, aim, what, power.name, power.range)
    elif not narrated:
        reach.require_adjacent(referee, user, aim, what)
    if power.harmful and (enemies := [c for c in affected(state, user, power, aim) if are_enemies(c, user)]):
        reach.require_nearest(referee, user, [e for e in enemies if notice(referee.rules, state, user.side, e)])
    return aim


def _is_drunk(power: Power) -> bool:
    return isinstance(power, Gear) and power.kind == "potion" and not power.range


def affected(state: State, user: Sheet, power: Power, aim: Aim) -> list[Sheet]:
    """An area harms only standing enemies, and helps only friends. It does either to neutrals."""
    if isinstance(aim, Sheet) and not power.radius:
        return [aim]
    centre = user if aim == user else aimed_square(state.board, user, aim)
    inside = (c for c in state.creatures if reaches(state.board, centre, c, power.radius))
    if power.harmful:
        return [creature for creature in inside if not are_friends(creature, user) and creature.standing]
    return [creature for creature in inside if not are_enemies(creature, user) and creature.alive]


def unleash(referee: Referee, user: Sheet, power: Power, aim: Aim, verb: str, extra_mp: int = 0) -> None:
    """Its dice are rolled once, however many it takes in."""
    referee.all_read()
    damage, heal = (dice and dice_of(power, dice, extra_mp) for dice in (power.damage, power.heal))
    restores = power.restores if damage or heal else power.restores and dice_of(power, power.restores, extra_mp)
    user = referee.reveal(user) if power.harmful else referee[user.name]
    _show(referee, user, power, aim, verb)
    targets = [target for target in affected(referee.state, user, power, aim) if referee.weighs(target)]
    dealt, terms = _rolled(referee, user, power, damage)
    healed, _ = _rolled(referee, user, power, heal)
    restored, _ = _rolled(referee, user, power, restores)
    if power.inflicts and not (damage or heal or restores):
        power = replace(power, inflicts=_strengthened(referee, user, power, power.inflicts, extra_mp))
    capped = power.cap is not None and dealt > power.cap
    dealt = dealt if power.cap is None else min(dealt, power.cap)
    for target in targets:
        wound(referee, target, dealt, terms, f"capped at {dealt}" if capped else "", user.at)
        if heal and referee[target.name].alive:
            restore_hp(referee, target, healed)
        if power.restores:
            restore_mp(referee, target, restored)
        for effect in cured(power, referee[target.name]):
            lift(referee, target, effect)
        attacks.aftermath(referee, user, target, power, dealt if referee.seen(target) or user.side != "party" else 0)
    if power.reveals:
        uncover(referee, user, power.reveals + total(boost(user, power)))


def _show(referee: Referee, user: Sheet, power: Power, aim: Aim, verb: str) -> None:
    is_own = isinstance(aim, Sheet) and aim.name == user.name
    if is_own and not (power.radius and power.harmful):
        referee.note(f"{user.name} {verb} {power.name}.", user, flash=power.name)
        return
    referee.strike(
        user,
        user.at if is_own else aim,
        "missile" if verb == "uses" and power.harmful else "magic",
        f"{verb} {power.name} {'at' if power.harmful else 'on'}",
        shown_as=power.shown_as or ("healing" if power.heal and not power.harmful else None),
        area=power.radius,
    )


def _strengthened(referee: Referee, user: Sheet, power: Power, effect: Effect, extra_mp: int) -> Effect:
    """The effect of a power that has no dice of its own: extra MP and MEC go to its magnitude, or MP to its rounds."""
    growth = grown("0", power.per_mp, extra_mp) if isinstance(power, Gear) and effect.left else "0"
    more = referee.roll(Throw(user, f"for {power.name}", growth))
    if effect.magnitude:
        return replace(effect, magnitude=bounded(effect.magnitude + more + total(boost(user, power)), 1))
    return replace(effect, duration=bounded(effect.duration + more, 1)) if effect.duration else effect


def _rolled(referee: Referee, user: Sheet, power: Power, dice: str | None) -> tuple[int, Terms]:
    """The amount, and its sum if no roll has shown it."""
    if not dice:
        return 0, ()
    terms = boost(user, power)
    fixed = not parse(dice).groups
    amount = referee.roll(Throw(user, f"for {power.name}", dice, terms if fixed else (*terms, *user.low_morale)))
    return max(amount, 0), (Term(parse(dice).bonus), *terms) if fixed else ()


def cured(power: Power, target: Sheet) -> list[Effect]:
    cures = [folded(name) for name in power.cures]

    def kind(effect: Effect) -> str:
        return "curses" if effect.curse else "buffs" if effect.helpful else "debuffs"

    return [effect for effect in target.effects if folded(effect.name) in cures or kind(effect) in cures]
