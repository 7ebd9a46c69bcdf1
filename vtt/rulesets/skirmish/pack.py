"""Puts items into packs and slots and takes them out, so that none is lost or doubled."""

from dataclasses import replace

from vtt.board.values import LARGEST
from vtt.rulesets.skirmish.content import Gear
from vtt.rulesets.skirmish.sheet import Sheet

Pile = tuple[Gear, ...]


def stacked(pile: Pile, *items: Gear) -> Pile:
    for item in items:
        alike = (i for i, old in enumerate(pile) if old.name == item.name and replace(old, count=item.count) == item)
        index = next((i for i in alike if pile[i].count + item.count <= LARGEST), None)
        if index is None or item.kind == "spellbook":
            pile = (*pile, item)
        else:
            pile = (*pile[:index], replace(item, count=pile[index].count + item.count), *pile[index + 1 :])
    return pile


def less(pile: Pile, item: Gear, count: int = 1) -> Pile:
    index = pile.index(item)
    left = (replace(item, count=item.count - count),) if item.count > count else ()
    return (*pile[:index], *left, *pile[index + 1 :])


def given(creature: Sheet, *items: Gear) -> Sheet:
    return replace(creature, pack=stacked(creature.pack, *(replace(item, at=None) for item in items)))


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
    pack, slots = creature.pack, list[Gear]()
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
