"""Moves gear between a creature's pack and its slots."""

from vtt.engine.mechanics.piles import less, stacked
from vtt.engine.model.frozen import replace
from vtt.rulesets.skirmish.content import Gear
from vtt.rulesets.skirmish.sheet import Sheet

Pile = tuple[Gear, ...]


def given(creature: Sheet, *items: Gear) -> Sheet:
    return replace(creature, pack=stacked(creature.pack, *items))


def without(creature: Sheet, item: Gear, count: int = 1) -> Sheet:
    """From the pack if it is there, or else from its slot."""
    if item in creature.pack:
        return replace(creature, pack=less(creature.pack, item, count=count))
    return replace(creature, equipped=less(creature.equipped, item, count=count))


def altered(creature: Sheet, old: Gear, new: Gear) -> Sheet:
    """With one of an item changed where it is: in its slot if it is equipped."""
    if old in creature.equipped:
        return replace(creature, equipped=tuple(new if gear == old else gear for gear in creature.equipped))
    return given(without(creature, old), replace(new, count=1))


def wielding(creature: Sheet, chosen: Pile) -> Sheet:
    """With these equipped. Two pieces go in the hands as they are named; one leaves the other hand as it is."""
    taken = [gear for gear in chosen if gear.in_hand]
    hands = list(creature.hands)
    if len(taken) > 1:
        hands = [*taken]
    elif taken:
        hands[hand_for(creature, taken[0])] = taken[0]
    body = next((gear for gear in chosen if not gear.in_hand), creature.held("armor"))
    equipped = [gear for gear in (*hands, body) if gear]
    pack = creature.pack
    for gear in chosen:
        pack = pack if gear in creature.equipped else less(pack, gear)
    pack = stacked(pack, *(gear for gear in creature.equipped if gear not in equipped))
    return replace(creature, pack=pack, equipped=tuple(replace(gear, count=1) for gear in equipped))


def hand_for(creature: Sheet, new: Gear) -> int:
    """The one with gear of its type, or else a free one. Failing that, a weapon makes room for a weapon."""

    def fitness(hand: int) -> tuple[bool, bool, bool]:
        old = creature.hands[hand]
        return bool(old and old.type == new.type), old is None, bool(old and old.weapon == new.weapon)

    return max((1, 0), key=fitness)
