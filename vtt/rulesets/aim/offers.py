"""What a creature's action bar offers."""

from collections.abc import Iterator

from vtt.engine.mechanics.doors import door_offers
from vtt.engine.mechanics.relations import are_enemies, attackable, distance
from vtt.engine.model.offers import Offer
from vtt.engine.orders.words import by_name, spelled
from vtt.rulesets.aim.attacks import favours_stealth, weapons
from vtt.rulesets.aim.display import summary
from vtt.rulesets.aim.ledger import State, steps_left
from vtt.rulesets.aim.movement import gait_of
from vtt.rulesets.aim.sheet import Gear, Sheet

_WEAPON_BUTTONS = 3
_WEAPON_KEYS = "asd"
_BY_HAND = "Item: on yourself or anyone in your zone. An enemy may dodge it"


def offers(state: State, me: Sheet) -> Iterator[Offer]:
    yield Offer(
        label="Move",
        text="move",
        icon="walk",
        key="m",
        hint="Step to any neighbouring zone with a free place. Steps that are left can follow your other action.",
        gait=gait_of(state, me, steps_left(state, me)),
        direct=True,
    )
    enemies = tuple(enemy.name for enemy in attackable(state, me))
    pack, arms = by_name(me.pack).values(), set(weapons(me))
    for index, gear in enumerate(gear for gear in pack if gear in arms):
        # Stealth changes nothing but the number, so nobody would want the lower one.
        after = f"with {spelled(gear.name)}{' using stealth' if favours_stealth(me, gear) else ''}"
        yield Offer(
            label=gear.label,
            text="attack",
            after=after,
            icon=gear.icon,
            key=_WEAPON_KEYS[index : index + 1],
            group="" if index < _WEAPON_BUTTONS else "More attacks",
            hint=f"Attack. {summary(me, gear)}",
            aims=enemies,
            direct=True,
        )
    for gear in pack:
        yield from _uses(state, me, gear, enemies, is_weapon=gear in arms)
    yield from _surroundings(state, me)


def _uses(state: State, me: Sheet, gear: Gear, enemies: tuple[str, ...], *, is_weapon: bool) -> Iterator[Offer]:
    name = spelled(gear.name)
    hint = summary(me, gear)
    friends = tuple(creature.name for creature in state.creatures if not are_enemies(creature, me))
    if gear.kind == "item" or (gear.kind == "spell" and not gear.wounds):
        yield Offer(
            label=f"Use {gear.label}"
            if gear.kind == "item"
            else gear.label
            if gear.mends
            else f"{gear.label} on a friend",
            text=f"use {name} on",
            icon=gear.icon,
            group="Use",
            hint=f"{_BY_HAND if gear.kind == 'item' else 'Attack: on a friend in sight, with no roll'}. {hint}",
            aims=friends if gear.mends or gear.kind == "spell" else tuple(dict.fromkeys((*friends, *enemies))),
        )
    if gear.flies and not is_weapon:
        yield Offer(
            label=f"Throw {gear.label}",
            text=f"throw {name} at",
            icon="handball",
            group="Throw",
            hint=f"{'Item' if gear.kind == 'item' else 'Attack'}: up to one zone away, against a dodge. {hint}",
            aims=tuple(friend for friend in friends if friend != me.name) if gear.mends else enemies,
        )


def _surroundings(state: State, me: Sheet) -> Iterator[Offer]:
    zones = dict.fromkeys(item.at for item in state.items if item.at and distance(item.at, me) <= me.speed)
    for zone in sorted(zones, key=lambda zone: distance(zone, me)):
        for name, gear in {gear.name: gear for gear in state.lying_at(zone)}.items():
            yield Offer(
                label=f"Take {gear.label}",
                text=f"take {spelled(name)} at",
                icon=gear.icon,
                group="Take",
                hint=f"Item: put it in your pack, from your own zone. {summary(me, gear)}",
                aims=(zone,),
                direct=True,
            )
    yield from door_offers(state.board, me, "It takes your Item.")
