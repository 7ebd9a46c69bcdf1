"""The action bar: what a creature has the means for. The engine finds out which of it is legal now."""

from collections.abc import Iterator
from functools import partial

from vtt.board.features import Switch
from vtt.board.squares import Square
from vtt.engine.mechanics.ranges import burst
from vtt.engine.mechanics.relations import are_enemies, steps_apart, surroundings
from vtt.engine.model.events import plus, total
from vtt.engine.model.frozen import kept_with, replace
from vtt.engine.model.offers import Aim, Offer
from vtt.engine.orders.words import spelled
from vtt.rulesets.skirmish import dungeon, movement, reach, recovery
from vtt.rulesets.skirmish.content import Gear, Kind, Power, Talent
from vtt.rulesets.skirmish.inventory import nearby, usable
from vtt.rulesets.skirmish.ledger import State
from vtt.rulesets.skirmish.powers import spells_of
from vtt.rulesets.skirmish.sheet import Sheet
from vtt.rulesets.skirmish.shop_panels import trade_offers
from vtt.rulesets.skirmish.wording import summary

_NEAR = 12
"""How far off a door or item is still listed, so that a click on it can say that it is out of reach."""
_MP_CHOICES = 6


def _interaction(label: str, text: str, icon: str, key: str, hint: str, *, direct: bool = True) -> Offer:
    offer = Offer(label=label, text=text, icon=icon, key=key, hint=hint, direct=direct)
    return replace(offer, group="Interact", group_icon="gesture-tap")


_OPEN = _interaction("Open", "open", "door-open", "o", "An Action: opens a door or chest.")
_THROW = _interaction("Throw switch", "open", "toggle-switch", "w", "An Action: throws a switch.")
_LOCKPICK = _interaction(
    "Pick lock", "lockpick", "key-variant", "k", "The roll must reach the lock's difficulty. Leaves you Vulnerable."
)
_PICK_UP = _interaction("Pick up", "pick up at", "hand-extended", "u", "An Action: takes everything on a square.")
_DEMOLISH = _interaction("Demolish", "demolish", "pickaxe", "b", "The rolls add up over turns. Costs 1 morale.")
_DISARM = _interaction(
    "Disarm", "disarm", "tools", "d", "The roll must reach the trap's difficulty. Leaves you Vulnerable."
)
# A click on an open door is more likely meant as a step.
_CLOSE = _interaction("Close", "close", "door-closed", "c", "An Action: shuts a door or chest.", direct=False)


def offers(state: State, creature: Sheet) -> Iterator[Offer]:
    if not creature.standing:
        return
    yield _move(state, creature)
    yield from _attacks(state, creature)
    for spell in {spell.name: spell for spell, _ in spells_of(creature)}.values():
        yield from (replace(offer, group="Cast") for offer in casts(state, creature, spell))
    for talent in creature.talents:
        if not talent.passive:
            offer = Offer(
                label=talent.name,
                text=f"talent {spelled(talent.name)}",
                icon="star-four-points",
                hint=summary(talent),
                group="Talent",
            )
            yield _aimed_talent(state, creature, offer, talent)
    items = (*creature.equipped, *(gear for gear in (*creature.pack, *nearby(state, creature)) if not gear.type))
    usables = {item.name: item for item in items if usable(item) and not item.supply}
    for item in usables.values():
        yield from (replace(offer, group="Use") for offer in uses(state, creature, item))
    yield from trade_offers(state, creature)
    yield from _surroundings(state, creature)
    yield from _recoveries(creature)
    yield from _morale(creature)


def _move(state: State, creature: Sheet) -> Offer:
    drag = partial(Offer, key="m", direct=True)
    if movement.afloat(state, creature):
        hint = "An Action: swim up to 2 squares."
        return drag(label="Swim", text="swim", icon="swim", hint=hint, gait=movement.swimming(state, creature))
    hint = "Drag the token. One Move a turn, before or after the Action."
    return drag(label="Move", text="move", icon="walk", hint=hint, gait=movement.walking(state, creature))


def _enemies(state: State, creature: Sheet) -> tuple[Aim, ...]:
    return kept_with(state, _by_distance, creature)


def _by_distance(state: State, creature: Sheet) -> tuple[Aim, ...]:
    """Nearest first, and the neutrals last."""
    victims = sorted(
        reach.victims(state, creature), key=lambda c: (not are_enemies(c, creature), steps_apart(c, creature))
    )
    return tuple(victim.name for victim in victims)


def _attacks(state: State, creature: Sheet) -> Iterator[Offer]:
    enemies = _enemies(state, creature)
    weapon = creature.held("melee")
    bow = creature.held("ranged")
    hint = "1d10 + Melee Attack − Armor." if weapon else "Unarmed: an armed target strikes first."
    close = Offer(
        label="Attack",
        text="attack",
        icon=weapon.icon if weapon else "hand-back-right",
        hint=hint,
        key="a",
        aims=enemies,
        direct=True,
    )
    if weapon and weapon.kind == "great":

        def area(square: Square) -> frozenset[Square]:
            way = reach.best_way(state, creature, square)
            return frozenset(reach.arc(creature, way) if way else ())

        hint = "Hits the three squares on one side, at −2 for each wall, obstacle or friend among them."
        close = replace(close, label="Sweep", text="sweep", hint=hint, area=area, anywhere=True)
    if bow is None:
        yield close
        return
    hint = f"Range {bow.reach}, −2 for each piece of cover. Adjacent enemies strike first."
    far = Offer(label="Shoot", text="shoot", icon=bow.icon, hint=hint, key="s", aims=enemies, direct=True)
    special = [ammo for ammo in creature.carried("ammo")[1:] if bow.kind == "ranged"]
    yield from (close, far) if weapon else (far, close)
    for ammo in special:
        after = f"with {spelled(ammo.name)}"
        yield replace(
            far, label=f"Shoot {ammo.name}", after=after, hint=summary(ammo), key="", group="Use", direct=False
        )


def _aimed(state: State, user: Sheet, offer: Offer, power: Power, joint: str) -> Offer:
    if power.range == 0:
        return offer
    friends = tuple(friend.name for friend in state.creatures if friend.alive and not are_enemies(friend, user))
    offer = replace(offer, text=f"{offer.text} {joint}", aims=_enemies(state, user) if power.harmful else friends)
    if not power.radius:
        return offer
    return replace(offer, anywhere=True, area=lambda square: burst(state.board, square, power.radius))


def _aimed_talent(state: State, user: Sheet, offer: Offer, talent: Talent) -> Offer:
    if (talent.strike == "melee" and talent.radius) or (talent.narrated and not (talent.range or talent.harmful)):
        return offer
    if not talent.strike:
        offer = _aimed(state, user, offer, talent, "at")
        return replace(offer, anywhere=True) if talent.narrated else offer
    area = partial(burst, state.board, radius=talent.radius) if talent.radius else None
    return replace(offer, text=f"{offer.text} at", aims=_enemies(state, user), area=area)


def casts(state: State, caster: Sheet, spell: Gear) -> Iterator[Offer]:
    """One for each of the first few amounts of MP, and one for the most."""
    most = max(min(caster.mag, caster.mp) if spell.per_mp else 0, spell.mp)
    offer = Offer(label="", text=f"cast {spelled(spell.name)}", icon="creation", hint=summary(spell), actor=caster.name)
    for mp in sorted({*range(spell.mp, most)[: _MP_CHOICES - 1], most}):
        yield _aimed(state, caster, replace(offer, label=f"{spell.name}, {mp} MP", after=f"with {mp} mp"), spell, "at")


def uses(state: State, user: Sheet, item: Gear) -> list[Offer]:
    offer = Offer(
        label=item.name, text=f"use {spelled(item.name)}", icon=item.icon, hint=summary(item), actor=user.name
    )
    if item.kind == "poison":
        return [replace(offer, label=f"{item.name} on {w.name}", after=f"on {spelled(w.name)}") for w in user.coatable]
    if item.supply:
        return [offer]
    return [_aimed(state, user, offer, item, "on")]


def _with_roll(offer: Offer, creature: Sheet, tool: Kind) -> Offer:
    """The difficulty is secret, so there are no odds: the hint has the creature's own side of the matter."""
    terms = dungeon.skill_terms(creature, tool)
    parts = ", ".join(f"{plus(term.value)} {term.label}" for term in terms if term.value)
    roll = f"1d10{plus(total(terms))} ({parts})" if parts else "1d10"
    return replace(offer, hint=f"{creature.name} rolls {roll}. {offer.hint}")


def _surroundings(state: State, creature: Sheet) -> Iterator[Offer]:
    board, beside = state.board, surroundings(creature)
    placed: tuple[dungeon.Fixture, ...] = (*board.doors, *board.chests, *board.switches)
    squares = dict.fromkeys([*beside, *(f.at for f in placed if f.at and steps_apart(f.at, creature) <= _NEAR)])
    things = [(square, fixture) for square in squares for fixture in dungeon.fixtures(board, creature, square)]
    piles = {item.at for item in state.items if item.at and steps_apart(item.at, creature) <= _NEAR}
    loot = [square for square in piles if any(state.lying_at(square))]
    shut = [s for s, fixture in things if not (isinstance(fixture, Switch) or fixture.open)]
    unthrown = [s for s, fixture in things if isinstance(fixture, Switch) and not fixture.on]
    locked = [s for s, fixture in things if dungeon.is_locked(fixture) and creature.carried("lockpick")]
    ajar = [s for s, fixture in things if dungeon.is_open(fixture)]
    rubble = [*(heap.at for heap in board.rubble), *(s for s in beside if dungeon.rubble_at(board, s))]
    for offer, aims in (
        (_OPEN, shut),
        (_THROW, unthrown),
        (_with_roll(_LOCKPICK, creature, "lockpick"), locked),
        (_PICK_UP, loot),
        (_with_roll(_DEMOLISH, creature, "pick"), rubble),
        (_with_roll(_DISARM, creature, "disarm-kit"), [*board.found_traps]),
        (_CLOSE, ajar),
    ):
        near = [square for square in sorted(set(aims)) if steps_apart(square, creature) <= _NEAR]
        if near:
            yield replace(offer, aims=tuple(sorted(near, key=lambda square: steps_apart(square, creature))))
    yield Offer(
        label="Search", text="search", icon="magnify", hint="An Action: finds adjacent traps and secret doors.", key="h"
    )


def _recoveries(creature: Sheet) -> Iterator[Offer]:
    hp, mp = total(creature.recover), total(creature.influx)
    yield Offer(
        label="Recover", text="recover", icon="heart-plus", hint=f"An Action: regain {hp} HP.", key="r", group="Rest"
    )
    if creature.full_mp:
        yield Offer(label="Focus", text="focus", icon="meditation", hint=f"An Action: regain {mp} MP.", group="Rest")
    for item in creature.pack:
        if item.supply:
            verb = "bandage" if item.kind == "bandage" else "meditate"
            gain = f"{hp + item.bonus} HP" if item.kind == "bandage" else f"{mp + item.bonus} MP"
            hint = f"The whole turn, and leaves you Vulnerable: regain {gain}."
            yield Offer(
                label=item.label,
                text=f"{verb} with {spelled(item.name)}",
                icon=item.icon,
                hint=hint,
                group="Rest",
            )


def _morale(creature: Sheet) -> Iterator[Offer]:
    if creature.morale <= 0:
        return
    spends = [("Fierce Attack", "fire", "the next attack roll keeps the best of three dice")]
    if creature.hp < creature.full_hp:
        spends.append(("Second Wind", "weather-windy", f"regain {recovery.second_wind(creature)} HP"))
    if creature.mp < creature.full_mp:
        spends.append(("Inner Power", "flash", f"regain {recovery.inner_power(creature)} MP"))
    spends.append(("Get There", "run-fast", "+2 MOVE this round"))
    debuffs = [effect for effect in creature.effects if not effect.helpful and not effect.curse]
    for label, icon, gain in spends:
        yield Offer(
            label=label, text=f"morale {label.lower()}", icon=icon, hint=f"Free, for 1 morale: {gain}.", group="Morale"
        )
    for effect in debuffs:
        text = f"morale shake off {spelled(effect.name)}"
        hint = "Free, for 1 morale: weakens the debuff."
        yield Offer(label=f"Shake off {effect.name}", text=text, icon="shimmer", hint=hint, group="Morale")


def own_offer(creature: Sheet, label: str, text: str, icon: str = "", hint: str = "") -> Offer:
    """For a panel, where an offer names its actor."""
    return Offer(label=label, text=text, icon=icon, hint=hint, actor=creature.name)
