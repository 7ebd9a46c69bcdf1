"""What a creature's action bar offers."""

from collections.abc import Iterator
from functools import partial

from vtt.board.terrain import Terrain
from vtt.engine.mechanics.doors import door_offers, hinged
from vtt.engine.mechanics.relations import are_enemies, attackable, distance, surroundings
from vtt.engine.model.offers import Aim, Offer
from vtt.engine.orders.words import spelled
from vtt.rulesets.endurance.abilities import template
from vtt.rulesets.endurance.ledger import State, in_combat
from vtt.rulesets.endurance.sheet import Ability, Sheet
from vtt.rulesets.endurance.verbs import gait

_KEYS = "ursd"
"""For the first abilities; any more share a menu."""


def offers(state: State, me: Sheet) -> Iterator[Offer]:
    if me.status in ("helpless", "unconscious") and not in_combat(state):
        yield Offer(label="Recover", text="recover", icon="bed", key="w", hint="Outside combat, get back up.")
    if not me.standing:
        return
    quiet = max(me.speed // 2 - state.ledger.used_by(me).metres, 0)
    hint = f"{state.ledger.metres_left(me)} m left, of which {quiet} m unheard. Split it as you like."
    label = "Move" if me.able else "Crawl"
    yield Offer(
        label=label, text="move", icon="walk", hint=hint, key="m", gait=gait(state, me), quiet=quiet, direct=True
    )
    if not me.able:
        return
    enemies = tuple(enemy.name for enemy in attackable(state, me))
    usable = [a for a in me.abilities if not a.cue and not (a.speed == "ritual" and in_combat(state))]
    # A click on an enemy means the first attack that reaches, so those of the creature's own come first.
    for index, ability in enumerate(usable):
        yield _ability_offer(state, me, ability, enemies, _KEYS[index : index + 1])
    hint = "An action, once a turn: Prowess against Prowess, for 1 damage."
    yield Offer(label="Attack", text="attack", icon="sword", hint=hint, key="a", aims=enemies, direct=True)
    hint = "An action: Discretion against the Awareness of each enemy that is aware of you and cannot see you."
    yield Offer(label="Hide", text="hide", icon="incognito", hint=hint, key="h")
    yield from door_offers(state.board, me, "It takes an action.")
    yield from _other_offers(state, me)


def _ability_offer(state: State, me: Sheet, ability: Ability, enemies: tuple[str, ...], key: str) -> Offer:
    friends = tuple(c.name for c in state.creatures if not are_enemies(c, me) and c.status != "dead")
    has_effect = ability.harmful or ability.heal or ability.lasts
    aims: tuple[Aim, ...] | None = None
    if ability.range and has_effect:
        aims = enemies if ability.harmful else friends
    elif ability.range > 1:
        aims = tuple(dict.fromkeys((*friends, *enemies)))
    if aims is not None and ability.area:
        # Its own square is always in range, so the offer stands when only empty squares can be aimed at.
        aims = (*aims, me.at)
    return Offer(
        label=ability.name,
        text=f"use {spelled(ability.name)}{'' if aims is None else ' on'}",
        icon=_icon(ability),
        hint=f"{ability.summary}. {ability.description}".strip(),
        key=key,
        group="" if key else "Abilities",
        aims=aims,
        anywhere=aims is not None and bool(ability.area),
        area=partial(template, state.board, radius=ability.area) if ability.area else None,
        direct=ability.speed == "attack" and not ability.area,
    )


def _icon(ability: Ability) -> str:
    if ability.area:
        return "flare"
    if ability.heal:
        return "heart-plus"
    if ability.spell:
        return "creation"
    if ability.harmful:
        return "bow-arrow" if ability.range > 1 else "sword-cross"
    return "star"


def _other_offers(state: State, me: Sheet) -> Iterator[Offer]:
    other = partial(Offer, group="Other")
    board = state.board
    hint = "Any other action. It goes in the log, and the GM says what comes of it."
    yield other(label="Act", text="act", icon="hand-back-right", hint=hint, key="k", asks="What do you do?")
    shut = [s for s in surroundings(me) if (thing := hinged(board, me, s)) and not thing.open]
    if things := tuple(s for s in surroundings(me) if s in shut or board[s] in (Terrain.LOW, Terrain.RUBBLE)):
        hint = "Attack a door or an obstacle. It needs no roll, and 3 damage breaks it."
        yield other(label="Smash", text="attack", icon="hammer", hint=hint, key="b", aims=things)
    if friends := tuple(c.name for c in state.standing(me.side) if distance(c, me) == 1):
        hint = "Attack a willing friend. It needs no roll."
        yield other(label="Strike a friend", text="attack", icon="account-alert", hint=hint, aims=friends)
    if me.concentrating:
        hint = f"Stop concentrating on {me.concentrating}. It is free."
        yield other(label="Release", text="release", icon="head-remove", hint=hint, key="j")
