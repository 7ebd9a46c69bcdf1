"""What a sheet has a button for besides attacks: its rolls, saves and counters."""

from dataclasses import replace

from vtt import kit
from vtt.rulesets.freeform.ledger import Referee
from vtt.rulesets.freeform.sheet import Sheet

_MOST = 1_000_000


def roll(referee: Referee, me: Sheet, words: kit.Words) -> None:
    """A foe's rolls are for the GM alone."""
    name = words.one_of(me.rolls, f"one of {me.name}'s rolls")
    referee.roll(kit.Throw(me, f"for {name}", me.rolls[name], secret=me.side != "party"))


def save(referee: Referee, me: Sheet, words: kit.Words) -> None:
    name = words.maybe_among({name: name for name in me.saves}) or words.text("the name of a save")[:200]
    referee.roll(kit.Throw(me, f"a {name} save", "1d20", (kit.Term(me.save_bonus(name), name, me.name),)))


def count(referee: Referee, me: Sheet, words: kit.Words, *, sign: int) -> None:
    """`spend Arrows`, or `regain Arrows by 5`."""
    name = words.one_of(me.counters, f"one of {me.name}'s counters")
    left = me.counters[name] + sign * (words.number("the number", 1) if words.maybe("by") else 1)
    if not 0 <= left <= _MOST:
        raise kit.Refusal(f"{me.name} has {me.counters[name]:,} of {name}.")
    referee.update(replace(me, counters={**me.counters, name: left}))
    referee.note(f"{me.name} has {left} of {name} left.", me, secret=me.side != "party")
