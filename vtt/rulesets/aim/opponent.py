"""The built-in opponent: of the pairs of actions that a turn allows, it takes the one that is worth most."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from vtt.board.paths import Gait
from vtt.board.squares import Square, written
from vtt.engine.mechanics.moving import reachable_squares
from vtt.engine.mechanics.pursuit import order_to_advance, order_to_explore
from vtt.engine.mechanics.relations import are_friends, distance
from vtt.engine.model.chances import average
from vtt.engine.orders.words import spelled
from vtt.rulesets.aim import attacks
from vtt.rulesets.aim.ledger import ACTIONS_A_TURN, Action, State, can_react, may, steps_left
from vtt.rulesets.aim.movement import gait_of, is_full
from vtt.rulesets.aim.sheet import Gear, Sheet

_THRIFT = 0.3
"""What spending a point of mana, or a thing that is used up, counts against a deed."""
_REVIVAL = 4


@dataclass(frozen=True)
class _Deed:
    worth: float
    gear: Gear
    target: Sheet | None
    """None for oneself."""
    order: str
    action: Action
    by_hand: bool = False

    def possible_from(self, state: State, zone: Square) -> bool:
        if self.target is None:
            return True
        return zone == self.target.at if self.by_hand else attacks.reaches(state, self.gear, zone, self.target.at)


def choose(state: State, me: Sheet) -> str | None:
    taken = state.ledger.usage(me).actions
    steps = steps_left(state, me)
    deeds = sorted((deed for deed in _deeds(state, me) if deed.worth > 0), key=lambda deed: -deed.worth)
    here: dict[Action, _Deed] = {}
    for deed in deeds:
        if len(here) + len(taken) < ACTIONS_A_TURN and deed.possible_from(state, me.at):
            here.setdefault(deed.action, deed)
    gait = gait_of(state, me, steps)
    zones = reachable_squares(gait, me.at)
    if steps and len({*taken, "Move"}) < ACTIONS_A_TURN:
        to_beat = sum(deed.worth for deed in here.values())
        for deed in (deed for deed in deeds if deed.worth > to_beat):
            if suited := [zone for zone in zones if deed.possible_from(state, zone)]:
                return _move_to(me, min(suited, key=lambda zone: (_danger(state, me, zone), distance(zone, me))))
    if here:
        return min(here.values(), key=lambda deed: deed.target is not None).order  # A tonic goes before a blow.
    return _keep_distance(state, me, zones) if _has_a_shot(state, me, me.at) else _close_in(state, me, gait)


def _deeds(state: State, me: Sheet) -> Iterator[_Deed]:
    enemies = state.enemies(me)
    if enemies and may(state, me, "Item"):
        for gear in state.lying_at(me.at):
            if gear.flies:
                yield _Deed(_THRIFT, gear, me, f"take {spelled(gear.name)}", "Item", by_hand=True)
    # An order names gear, and a name means the first of that name.
    for gear in {gear.name: gear for gear in reversed(me.pack)}.values():
        if gear.mana > me.mana or not may(state, me, attacks.action_for(gear)):
            continue
        if gear.mends:
            yield from _mendings(state, me, gear) if gear.kind in ("item", "spell") else ()
        elif gear.kind != "item" or gear.throwable:
            yield from (_blow(state, me, gear, enemy) for enemy in enemies)
        elif average(gear.damage) > 0:
            for enemy in enemies:
                order = f"use {spelled(gear.name)} on {spelled(enemy.name)}"
                yield _Deed(_blow(state, me, gear, enemy).worth, gear, enemy, order, "Item", by_hand=True)
        elif gear.status and not me.bears(gear.status) and any(_can_hit(state, me, me.at, e.at) for e in enemies):
            # What can be neither thrown nor used to wound is meant for its bearer.
            yield _Deed(attacks.STATUS_WORTH, gear, None, f"use {spelled(gear.name)}", "Item")


def _blow(state: State, me: Sheet, gear: Gear, enemy: Sheet) -> _Deed:
    stealthy = attacks.favours_stealth(me, gear)
    harm = attacks.expected_harm(state, me, gear, attacks.attack_skill(me, gear, stealthy=stealthy), enemy)
    if can_react(state, enemy):
        # Someone has to draw the reaction out, so it only halves the difference.
        harm = (harm + max(min(harm, *(attacks.harm_despite(r, gear, enemy) for r in enemy.reactions)), 0)) / 2
    name, target = spelled(gear.name), spelled(enemy.name)
    order = f"throw {name} at {target}" if gear.kind == "item" else f"attack {target} with {name}"
    # The weakest is the first to stop hitting back. Even a hopeless blow is worth trying.
    worth = max(harm * (1 + 1 / enemy.hp) - _THRIFT * (gear.mana + gear.flies), harm / 10, 0.001)
    return _Deed(worth, gear, enemy, f"{order} using stealth" if stealthy else order, attacks.action_for(gear))


def _mendings(state: State, me: Sheet, gear: Gear) -> Iterator[_Deed]:
    for friend in state.creatures:
        if are_friends(friend, me) and friend.health <= 0.5 and (friend.standing or not is_full(state, friend.at)):
            worth = 0.7 * min(average(gear.heal), friend.max_hp - friend.hp) + _REVIVAL * (not friend.standing)
            order = f"use {spelled(gear.name)} on {spelled(friend.name)}"
            target = None if friend.name == me.name else friend
            worth -= _THRIFT * gear.mana
            yield _Deed(worth, gear, target, order, attacks.action_for(gear), by_hand=gear.kind == "item")


def _ready(creature: Sheet) -> list[Gear]:
    return [gear for gear in attacks.weapons(creature) if gear.mana <= creature.mana]


def _can_hit(state: State, creature: Sheet, origin: Square, zone: Square) -> bool:
    return any(attacks.reaches(state, gear, origin, zone) for gear in _ready(creature))


def _has_a_shot(state: State, me: Sheet, zone: Square) -> bool:
    """Whether its best weapon reaches an enemy from there."""
    best = max(_ready(me), key=lambda g: average(g.damage) + me.score(attacks.attack_skill(me, g)), default=None)
    return best is not None and any(attacks.reaches(state, best, zone, enemy.at) for enemy in state.enemies(me))


def _danger(state: State, me: Sheet, zone: Square) -> float:
    """How many enemies could come to blows there next turn. One that need not move first counts for more."""
    gaps = ((distance(enemy, zone), enemy.speed) for enemy in state.enemies(me))
    return sum((gap <= speed) + (gap == 0) / 2 for gap, speed in gaps)


def _keep_distance(state: State, me: Sheet, zones: Sequence[Square]) -> str | None:
    posts = [zone for zone in zones if _has_a_shot(state, me, zone)]
    return _move_to(me, min(posts, key=lambda zone: (_danger(state, me, zone), distance(zone, me))))


def _move_to(me: Sheet, zone: Square) -> str | None:
    return None if zone == me.at else f"move to {written(zone)}"


def _close_in(state: State, me: Sheet, gait: Gait) -> str | None:
    """Into an enemy's zone, or towards one, or in search of one."""
    if enemies := state.enemies(me):
        return _towards(state, me, gait, [enemy.at for enemy in enemies])
    party = me.side == "party"
    if not party and (me.name not in state.met or any(c.side == "party" for c in state.creatures)):
        return None  # A foe keeps its post until it meets the party, and stands over those whom it has beaten.
    lead = state.ledger.party_lead if party else state.ledger.foes_lead
    order = _towards(state, me, gait, [lead]) if lead else None
    return order or order_to_explore(state, me, gait, may_open=may(state, me, "Item"), lost=not party)


def _towards(state: State, me: Sheet, gait: Gait, zones: Sequence[Square]) -> str | None:
    if me.at in zones:
        return None
    if near := [zone for zone in zones if distance(zone, me) == 1 and gait.cost(me.at, zone)]:
        return _move_to(me, near[0]) if gait.budget else None
    return order_to_advance(state, me, gait, zones, may_open=may(state, me, "Item"))
