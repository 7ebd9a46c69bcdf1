"""What a creature's action bar offers."""

from collections.abc import Iterator
from functools import partial

from vtt import kit
from vtt.rulesets.freeform.attacks import area_of, reach_of
from vtt.rulesets.freeform.display import in_full
from vtt.rulesets.freeform.ledger import State
from vtt.rulesets.freeform.movement import gait
from vtt.rulesets.freeform.sheet import Attack, Sheet

_KEYS = "asde"
"""For the first attacks; any more share a menu."""
_VARIANTS = (
    kit.Variant(
        label="Advantage",
        words="with advantage",
        icon="chevron-double-up",
        hint="The next attack rolls two d20, and keeps the higher.",
        key="u",
    ),
    kit.Variant(
        label="Disadvantage",
        words="with disadvantage",
        icon="chevron-double-down",
        hint="The next attack rolls two d20, and keeps the lower.",
        key="j",
    ),
)


def offers(state: State, me: Sheet) -> Iterator[kit.Offer]:
    if me.standing:
        hint = "Any distance, at any time. A path past its speed changes colour."
        yield kit.Offer(label="Move", text="move", icon="walk", hint=hint, key="m", gait=gait(state, me), direct=True)
        for index, attack in enumerate(me.attacks):
            yield _attack_offer(state, me, attack, _KEYS[index : index + 1])
        yield from kit.door_offers(state.board, me, "It is free.")
    rolling = partial(kit.Offer, group="Roll", group_icon="dice-d20")
    for name, dice in me.rolls.items():
        yield rolling(label=name, text=f"roll {kit.spelled(name)}", icon="dice-d20", hint=dice)
    for name, bonus in me.saves.items():
        yield rolling(
            label=f"{name} save", text=f"save {kit.spelled(name)}", icon="shield-half-full", hint=f"1d20{bonus:+}"
        )
    for name, left in me.counters.items():
        counting = partial(kit.Offer, group="Counters", group_icon="counter", hint=f"{left} left.")
        yield counting(label=f"Spend {name}", text=f"spend {kit.spelled(name)}", icon="minus")
        yield counting(label=f"Regain {name}", text=f"regain {kit.spelled(name)}", icon="plus")


def _attack_offer(state: State, me: Sheet, attack: Attack, key: str) -> kit.Offer:
    """Anyone can be aimed at, friends too. A plain click means the first that reaches, areas aside."""
    others = tuple(other.name for other in state.creatures if other.standing and other.name != me.name)
    is_waiting = attack.name in me.recharging
    if attack.area or attack.save:
        icon = "fire" if attack.is_beam else "flare" if attack.area else "creation"
    else:
        icon = "bow-arrow" if reach_of(state, attack) > 3 else "sword"
    # An area can always be aimed at a square, so its offer stands with nobody in reach.
    square = (me.at[0] + (-1 if me.at[0] else me.span), me.at[1]) if attack.is_beam else me.at
    return kit.Offer(
        label=attack.name,
        text="attack",
        after=f"with {kit.spelled(attack.name)}",
        icon="timer-sand" if is_waiting else icon,
        hint=in_full(attack, state.ledger.options.unit) + " It has not come back yet." * is_waiting,
        key=key,
        group="" if key else "Attacks",
        aims=(*others, square) if attack.area else others,
        anywhere=attack.area is not None,
        area=partial(area_of, state, me, attack) if attack.area else None,
        variants=() if attack.save else _VARIANTS,
        direct=attack.area is None,
    )
