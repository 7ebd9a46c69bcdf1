"""Moves gear between a creature's pack and its slots."""

from dataclasses import replace

from vtt.engine.piles import less, stacked
from vtt.rulesets.skirmish.content import Gear
from vtt.rulesets.skirmish.sheet import Sheet

Pile = tuple[Gear, ...]


def given(creature: Sheet, *items: Gear) -> Sheet:
    return replace(creature, pack=stacked(creature.pack, *items))


def without(creature: Sheet, item: Gear, count: int = 1) -> Sheet:
    """From the pack if it is there, or else from its slot."""
    if item in creature.pack:
        return replace(creature, pack=less(creature.pack, item, count))
    return replace(creature, equipped=less(creature.equipped, item, count))


def altered(creature: Sheet, old: Gear, new: Gear) -> Sheet:
    """With one of an item changed where it is: in its slot if it is equipped."""
    if old in creature.equipped:
        return replace(creature, equipped=tuple(new if gear == old else gear for gear in creature.equipped))
    return given(without(creature, old), replace(new, count=1))


def wielding(creature: Sheet, chosen: Pile) -> Sheet:
    """With these equipped. Gear of the same type makes room first; then a weapon does for a weapon."""
    types = [gear.type for gear in chosen]
    kept = [gear for gear in creature.equipped if gear.type not in types]
    hands = sorted((g for g in kept if g.in_hand), key=lambda g: g.weapon == any(new.weapon for new in chosen))
    for gear in hands[max(2 - sum(new.in_hand for new in chosen), 0) :]:
        kept.remove(gear)
    pack = creature.pack
    slots: list[Gear] = []
    fresh = [gear for gear in chosen if gear not in creature.equipped]
    for gear in fresh:
        pack = less(pack, gear)
    for gear in creature.equipped:
        if gear in kept or gear in chosen:
            slots.append(gear)
            continue
        pack = stacked(pack, gear)
        if successor := next((new for new in fresh if new.in_hand == gear.in_hand), None):
            fresh.remove(successor)
            slots.append(successor)
    return replace(creature, pack=pack, equipped=tuple(replace(gear, count=1) for gear in (*slots, *fresh)))
