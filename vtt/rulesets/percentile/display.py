"""A creature as the table sees it: the rows of its sheet and the pips on its token."""

from collections.abc import Iterator
from functools import partial

from vtt.engine.model.events import plus, signed, sum_of
from vtt.engine.model.offers import Row
from vtt.engine.model.view import Pip
from vtt.rulesets.percentile.ledger import State
from vtt.rulesets.percentile.sheet import Sheet, Stance

_STANCES: dict[Stance, tuple[str, str]] = {
    "hostile": ("", "It attacks on sight."),
    "wary": ("eye", "It holds back until it is attacked or someone comes within 4 squares."),
    "unaware": ("sleep", "It is surprised when it is attacked or someone comes within 2 squares."),
    "ambush": ("incognito", "It springs, with surprise, when someone comes within 4 squares."),
    "timid": ("run-fast", "It runs, and fights only when cornered."),
    "peaceful": ("handshake", "It fights only if it is attacked."),
}


def rows(state: State, me: Sheet) -> Iterator[Row]:
    yield Row("Damage-points", f"{me.hp} / {me.max_hp}", "At 0 it is down.", "hp", private=True)
    yield Row("Move", str(me.move), "Squares in its one move a turn.", "move")
    yield Row("Offense", signed(me.total("offense")), f"To strike: d100 + {sum_of(me.terms('offense'))}.", "offense")
    guard = partial(Row, section="Protection", private=True)
    # Dodge and parry have rows of their own, which the reader adds to this one.
    defense = me.total("defense") - getattr(me, me.evade)
    yield guard("Defense", signed(defense), f"To evade: d100 + {sum_of(me.terms('defense'))}.", "defense")
    yield guard("Armor", signed(me.total("armor")), f"Taken from each hit: {sum_of(me.terms('armor'))}.", "armor")
    for how, adjustment in (("dodge", me.dodge), ("parry", me.parry)):
        value = f"{plus(adjustment)}, chosen" if how == me.evade else plus(adjustment)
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


def pips(me: Sheet) -> Iterator[Pip]:
    if me.surprised:
        yield Pip("Surprised", "alert-decagram", "bad")
    if me.stance != "hostile":
        yield Pip(me.stance.capitalize(), _STANCES[me.stance][0])
    if me.evade == "parry":
        yield Pip("Parrying", "shield-sword")
