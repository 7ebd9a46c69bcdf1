"""A creature as the table sees it: its sheet, its pips and its line in a list."""

from collections.abc import Iterator
from functools import partial

from vtt import kit
from vtt.rulesets.freeform.ledger import State
from vtt.rulesets.freeform.sheet import Attack, Sheet, tidy


def _plus(bonus: int) -> str:
    return f"{bonus:+}".replace("-", "−")


def brief(attack: Attack) -> str:
    """`+4, 1d6+2` or `DC 14 dex, 8d6`"""
    roll = f"DC {attack.dc} {attack.save}" if attack.save else _plus(attack.bonus)
    return roll if attack.damage == "0" else f"{roll}, {attack.damage}"


def in_full(attack: Attack, unit: str) -> str:
    parts = (
        f"A {attack.save} save, DC {attack.dc}" if attack.save else f"{_plus(attack.bonus)} to hit",
        attack.damage != "0" and f"{attack.damage} damage",
        attack.save and attack.half and "half on a save",
        attack.area and f"a {attack.area.shape} of {tidy(attack.area.size)} {unit}",
        attack.range and not attack.is_beam and f"range {tidy(attack.range)} {unit}",
        attack.recharge and f"recharges on {attack.recharge} or more",
    )
    return ", ".join(str(part) for part in parts if part) + "."


def numbers(me: Sheet) -> str:
    attacks = (f"{attack.name} {brief(attack).replace(',', '', 1)}" for attack in me.attacks[:2])
    return ", ".join((f"HP {me.max_hp}", f"AC {me.ac}", *attacks))


def rows(state: State, me: Sheet) -> Iterator[kit.Row]:
    ledger, unit = state.ledger, state.ledger.options.unit
    number = partial(kit.Row, private=True)
    yield number("HP", f"{me.hp} / {me.max_hp}", "At 0 it is down.", "hp")
    yield number("Temp HP", str(me.temp_hp), "Damage takes these first.", "temp_hp")
    yield number("AC", str(me.ac), "What an attack roll must reach.", "ac")
    moved = f", {ledger.scale.length(squares)} used" if (squares := ledger.squares_moved(me)) else ""
    yield kit.Row("Speed", f"{tidy(me.speed)} {unit}{moved}", "A longer path changes colour.", "speed")
    # Only the GM's state has secrets in it.
    if me.side != "party" and not state.secrets:
        return
    yield kit.Row("Max HP", str(me.max_hp), key="max_hp")
    yield kit.Row("Initiative", _plus(me.initiative), f"Added to {ledger.options.initiative}.", "initiative")
    for attack in me.attacks:
        value = "recharging" if attack.name in me.recharging else brief(attack)
        yield kit.Row(attack.name, value, in_full(attack, unit), section="Attacks")
    if me.routine:
        yield kit.Row("Routine", ", ".join(me.routine), "What vtt does with its turn.", "routine", "Attacks")
    yield from (kit.Row(name, _plus(bonus), section="Saves") for name, bonus in me.saves.items())
    yield from (kit.Row(name, str(left), section="Counters") for name, left in me.counters.items())
    for line in filter(None, map(str.strip, me.notes.splitlines())) if state.secrets else ():
        yield kit.Row("", line, key="notes", section="Notes")


def pips(me: Sheet) -> Iterator[kit.Pip]:
    if me.temp_hp:
        yield kit.Pip("Temporary HP", "shield-plus")
    if me.squeezed:
        yield kit.Pip("Squeezed", "arrow-collapse-horizontal")
