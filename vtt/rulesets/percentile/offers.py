"""What a creature's action bar offers."""

from collections.abc import Iterator

from vtt.engine.mechanics.doors import door_offers
from vtt.engine.mechanics.piles import at_hand
from vtt.engine.mechanics.relations import are_enemies, attackable, distance
from vtt.engine.model.offers import Offer
from vtt.engine.orders.words import spelled
from vtt.rulesets.percentile.ledger import State
from vtt.rulesets.percentile.sheet import Sheet
from vtt.rulesets.percentile.verbs import gait

_KEYS = "asd"
"""For the first attacks; any more share a menu."""


def offers(state: State, me: Sheet) -> Iterator[Offer]:
    if not me.standing:
        return
    hint = f"One move a turn, of up to {me.move} squares."
    yield Offer(label="Move", text="move", icon="walk", hint=hint, key="m", gait=gait(state, me), direct=True)
    enemies = tuple(enemy.name for enemy in attackable(state, me))
    used = state.ledger.used_by(me)
    for index, attack in enumerate(me.arsenal):
        left = used.strikes_left(attack)
        key = _KEYS[index : index + 1]
        yield Offer(
            label=f"{attack.name} ×{left}" if attack.per_turn > 1 and left else attack.name,
            text="attack",
            after=f"with {spelled(attack.name)}",
            icon="bow-arrow" if attack.range > 2 else "sword",
            hint=f"{attack.summary}. d100 + offense against d100 + defense; one kind of attack a turn.",
            key=key,
            group="" if key else "Attacks",
            aims=enemies,
            direct=True,
        )
    other = "parry" if me.evade == "dodge" else "dodge"
    hint = f"From now on, {other} ({getattr(me, other):+}) and not {me.evade} ({getattr(me, me.evade):+}). It is free."
    yield Offer(label=other.capitalize(), text=f"evade {other}", icon="shield-sword", hint=hint, key="r")
    yield from _item_offers(state, me)
    yield from door_offers(state.board, me, "It is free.")


def _item_offers(state: State, me: Sheet) -> Iterator[Offer]:
    friends = tuple(c.name for c in state.creatures if not are_enemies(c, me) and distance(c, me) <= 1)
    for index, item in enumerate(item for item in me.pack if item.heal):
        yield Offer(
            label=item.label,
            text=f"use {spelled(item.name)} on",
            icon=item.icon,
            hint=f"Heals {item.heal}, in place of this turn's attacks.",
            key="" if index else "u",
            group="Potions" if index else "",
            aims=friends,
        )
    if squares := tuple(dict.fromkeys(item.at for item in at_hand(state, me) if item.at)):
        hint = "Take what lies on or next to your square. It is free."
        yield Offer(
            label="Pick up",
            text="pick up all at",
            icon="hand-back-right",
            hint=hint,
            key="k",
            aims=squares,
            direct=True,
        )
    for item in me.pack:
        label = f"Drop {item.label}"
        hint = "Leave it on your square. It is free."
        yield Offer(label=label, text=f"drop {spelled(item.name)}", icon="tray-arrow-down", hint=hint, group="Drop")
