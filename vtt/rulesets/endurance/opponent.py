"""The built-in opponent."""

from collections.abc import Iterator
from functools import cache

from vtt.board.squares import Square, written
from vtt.engine.mechanics.pursuit import order_to_advance, order_to_explore, retreat
from vtt.engine.mechanics.relations import Place, are_enemies, distance, footprint, nearest_square, reaches, sees
from vtt.engine.model.chances import average, margins_of
from vtt.engine.orders.words import spelled
from vtt.rulesets.endurance.abilities import caught, resists
from vtt.rulesets.endurance.awareness import known_to
from vtt.rulesets.endurance.ledger import ACTIONS, State
from vtt.rulesets.endurance.sheet import STRIKE, Ability, Sheet
from vtt.rulesets.endurance.verbs import gait


def choose(state: State, me: Sheet) -> str | None:
    ledger = state.ledger
    enemies = state.enemies(me)
    known = [state[name] for name in known_to(state, me)]
    actions = ledger.actions_left(me)
    attacked = ledger.used_by(me).attacked
    if not me.able:
        return _keep_away(state, me, known, 0)
    attacks = [ability for ability in me.abilities if ability.speed == "attack"] + [STRIKE]
    favourite = max(attacks, key=lambda ability: _power(me, ability))
    kept_for_the_attack = 0 if attacked else 1
    if actions and (order := _support(state, me, known, spare=actions > kept_for_the_attack)):
        return order
    if attacked or not actions:
        return _keep_away(state, me, known, favourite.range) if favourite.range > 1 else None
    if blows := [*_blows(state, me, attacks, known)]:
        return max(blows, key=lambda blow: blow[0])[1]
    # The party shares what it knows. A foe acts only on what it has noticed for itself.
    quarry = known or (enemies if me.side == "party" else [])
    places: list[Place] = [*quarry] or ([me.lead] if me.lead else [])
    if not places:
        return order_to_explore(state, me, gait(state, me)) if me.side == "party" else None
    # If one move has not brought an area to bear, it closes to arm's length.
    reach = 1 if favourite.area and ledger.used_by(me).metres else favourite.range

    def arrived(square: Square) -> bool:
        body = footprint(me, square)
        return any(reaches(state.board, body, enemy, reach) for enemy in known)

    order = order_to_advance(state, me, gait(state, me), places, arrived=arrived)
    return order or _sneak(state, me, known)


@cache
def _chance(lead: int) -> float:
    """Of winning a contest with this much more skill."""
    return sum(chance for margin, chance in margins_of("2d6", "2d6").items() if margin + lead >= 0)


def _power(me: Sheet, ability: Ability) -> tuple[float, int]:
    """Against an ordinary enemy."""
    assert ability.contest
    return _chance(me.level(ability.contest[0]) - 1) * average(ability.damage or "1"), ability.range


def _worth(me: Sheet, ability: Ability, target: Sheet) -> float:
    """What an attack can be expected to gain. Harm to a friend or a neutral counts double against it."""
    assert ability.contest
    offence, defence = ability.contest
    chance = _chance(me.level(offence) - target.level(defence)) if resists(me, ability, target) else 1
    if not target.able:
        gain = 0.7 if target.standing else 0
    elif target.endurance == 1:
        gain = 2.5
    else:
        gain = min(average(ability.damage or "1"), target.endurance - 1) + 1 / target.endurance
    return chance * gain * (1 if are_enemies(target, me) else -2)


def _in_range(state: State, me: Sheet, ability: Ability, target: Place) -> bool:
    return reaches(state.board, me, target, ability.range)


def _order(ability: Ability, aim: str) -> str:
    return f"attack {aim}" if ability is STRIKE else f"use {spelled(ability.name)} on {aim}"


def _blows(state: State, me: Sheet, attacks: list[Ability], known: list[Sheet]) -> Iterator[tuple[float, str]]:
    for ability in attacks:
        if not ability.area:
            near = (enemy for enemy in known if _in_range(state, me, ability, enemy))
            yield from ((_worth(me, ability, enemy), _order(ability, spelled(enemy.name))) for enemy in near)
            continue
        for centre in _centres(me, ability, known):
            if _in_range(state, me, ability, centre) and state.board.has_room(centre):
                victims = (c for c in caught(state, me, ability, centre) if not are_enemies(c, me) or c in known)
                if (worth := sum(_worth(me, ability, victim) for victim in victims)) > 0:
                    yield worth, _order(ability, written(centre))


def _centres(me: Sheet, ability: Ability, known: list[Sheet]) -> list[Square]:
    """On each enemy, and off to each side of it, where the area may spare a friend or take in one more."""
    near = [nearest_square(enemy, me.at) for enemy in known if distance(me, enemy) <= ability.range + ability.area]
    shifts = (0, -ability.area, ability.area)
    return [*dict.fromkeys([me.at, *((x + dx, y + dy) for x, y in near for dx in shifts for dy in shifts)])]


def _support(state: State, me: Sheet, known: list[Sheet], *, spare: bool) -> str | None:
    """Raises a helpless friend before all else. With an action to spare it mends, hexes or blesses."""
    abilities = [ability for ability in me.abilities if ability.speed == "action"]
    if not abilities:
        return None
    friends = sorted((c for c in state.standing(me.side) if not c.hidden), key=lambda friend: friend.health)
    needy = [c for c in friends if not c.able or (spare and c.endurance == 1 < c.max_endurance)]
    for ability in (ability for ability in abilities if ability.heal and not ability.harmful):
        for friend in needy:
            if _in_range(state, me, ability, friend):
                return _order(ability, spelled(friend.name))
            near = not friend.able and distance(me, friend) <= state.ledger.metres_left(me)
            if (
                near
                and ability.range
                and (order := order_to_advance(state, me, gait(state, me), [friend], may_open=False))
            ):
                return order
    if not (spare and known):
        return None
    by_might = sorted(friends, key=lambda friend: -friend.prowess)
    busy = any(effect.name == me.concentrating for c in (*friends, *known) if c.able for effect in c.effects)
    for ability in (a for a in abilities if a.lasts and not (a.concentration and busy)):
        if ability.harmful and not ability.contest:
            continue  # It would work only on the willing.
        for target in known if ability.harmful else by_might:
            fresh = target.able and all(effect.name != ability.name for effect in target.effects)
            safe = not (
                ability.harmful
                and any(distance(c, target) <= ability.area for c in (*friends, *state.standing("neutral")))
            )
            if fresh and safe and _in_range(state, me, ability, target):
                return _order(ability, spelled(target.name))
    return None


def _keep_away(state: State, me: Sheet, known: list[Sheet], reach: int) -> str | None:
    """Backs off from those who are close, to where one of them is still within `reach`, if it has one."""
    close = [enemy for enemy in known if enemy.able and distance(me, enemy) <= 2]
    if not close or state.ledger.used_by(me).metres:
        return None

    def suits(square: Square) -> bool:
        return not reach or any(reaches(state.board, footprint(me, square), enemy, reach) for enemy in close)

    return retreat(me, gait(state, me), close, suits)


def _sneak(state: State, me: Sheet, known: list[Sheet]) -> str | None:
    """One who is good at it hides when it has nothing better to do and no enemy has it in sight."""
    idle = state.ledger.actions_left(me) == ACTIONS and me.level("discretion") >= 3 and not me.hiding
    return "hide" if idle and known and not any(sees(state, enemy, me) for enemy in known) else None
