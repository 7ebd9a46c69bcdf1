"""What the window shows of a creature: its offers, its sheet and its pips."""

from collections.abc import Iterator
from functools import partial

from vtt.board.squares import chebyshev
from vtt.engine.doors import swing_offers
from vtt.engine.events import signed, sum_of
from vtt.engine.offers import Offer, Row
from vtt.engine.piles import at_hand
from vtt.engine.view import Pip
from vtt.engine.words import spelled
from vtt.rulesets.percentile.ledger import Scene
from vtt.rulesets.percentile.sheet import Fighter, Stance
from vtt.rulesets.percentile.verbs import gait

_KEYS = "asd"
"""For the first attacks; any more share a menu."""
_STANCES: dict[Stance, tuple[str, str]] = {
    "hostile": ("", "It attacks on sight."),
    "wary": ("eye", "It holds back until it is attacked or someone comes within 4 squares."),
    "unaware": ("sleep", "It is surprised when it is attacked or someone comes within 2 squares."),
    "ambush": ("incognito", "It springs, with surprise, when someone comes within 4 squares."),
    "timid": ("run-fast", "It runs, and fights only when cornered."),
    "peaceful": ("handshake", "It fights only if it is attacked."),
}


def offers(state: Scene, me: Fighter) -> Iterator[Offer]:
    if not me.standing:
        return
    hint = f"One move a turn, of up to {me.move} squares."
    yield Offer(label="Move", text="move", icon="walk", hint=hint, key="m", gait=gait(state, me), direct=True)
    enemies, used = tuple(enemy.name for enemy in state.enemies(me)), state.ledger.used_by(me)
    for index, attack in enumerate(me.arsenal):
        left, key = used.strikes_left(attack), _KEYS[index : index + 1]
        yield Offer(
            label=attack.name + f" ×{left}" * (attack.per_turn > 1 and left > 0),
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
    yield from swing_offers(state.board, me, "It is free.")


def _item_offers(state: Scene, me: Fighter) -> Iterator[Offer]:
    friends = tuple(c.name for c in state.creatures if c.side == me.side and chebyshev(c.at, me.at) <= 1)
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
    if squares := tuple(dict.fromkeys(item.at for item in at_hand(state, me.at) if item.at)):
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
        label, hint = f"Drop {item.label}", "Leave it on your square. It is free."
        yield Offer(label=label, text=f"drop {spelled(item.name)}", icon="tray-arrow-down", hint=hint, group="Drop")


def rows(state: Scene, me: Fighter) -> Iterator[Row]:
    yield Row("Damage-points", f"{me.hp} / {me.max_hp}", "At 0 it is down.", "hp", private=True)
    yield Row("Move", str(me.move), "Squares in its one move a turn.", "move")
    yield Row("Offense", signed(me.total("offense")), f"To strike: d100 + {sum_of(me.terms('offense'))}.", "offense")
    guard = partial(Row, section="Defence", private=True)
    yield guard("Defense", signed(me.total("defense")), f"To evade: d100 + {sum_of(me.terms('defense'))}.", "defense")
    yield guard("Armor", signed(me.total("armor")), f"Taken from each hit: {sum_of(me.terms('armor'))}.", "armor")
    for how, adjustment in (("dodge", me.dodge), ("parry", me.parry)):
        value = signed(adjustment) + ", chosen" * (how == me.evade)
        yield guard(how.capitalize(), value, f"Added to defense while it chooses to {how}.", how)
    nature = partial(Row, section="Nature")
    yield nature("Dexterity", signed(me.dexterity), "The usual offense.", "dexterity")
    yield nature("Coordination", signed(me.coordination), "Added to initiative.", "coordination", private=True)
    wits = "Sentient: it uses its treasure and picks its targets." if me.sentient else "It attacks the nearest enemy."
    yield nature("Intelligence", str(me.intelligence), wits, "intelligence")
    # Only the GM's state has secrets in it.
    if me.side == "foes" and state.secrets:
        yield nature("Stance", me.stance, _STANCES[me.stance][1], "stance")
    if me.modification_points or me.modifications:
        bought = ", ".join(me.modifications) or "nothing"
        yield nature("Modification points", str(me.modification_points), f"Bought: {bought}.", "modification_points")
    for attack in me.arsenal:
        why = f"{attack.damage} damage, {attack.per_turn} a turn, range {attack.range}."
        yield Row(attack.name, attack.summary, why, "attacks", "Attacks")
    for item in me.pack:
        yield Row(
            item.label, item.summary.partition(",")[0], f"{item.summary}. {item.description}".strip(), "pack", "Pack"
        )


def pips(state: Scene, me: Fighter) -> Iterator[Pip]:
    if me.surprised:
        yield Pip("Surprised", "alert-decagram", "bad")
    if me.stance != "hostile":
        yield Pip(me.stance.capitalize(), _STANCES[me.stance][0])
    if me.evade == "parry":
        yield Pip("Parrying", "shield-sword")
