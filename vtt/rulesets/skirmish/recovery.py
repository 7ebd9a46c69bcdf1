"""The four recoveries, and the five things that a point of morale buys."""

from dataclasses import replace

from vtt.board.checked_types import LARGEST
from vtt.engine.model.events import total
from vtt.engine.model.state import bounded
from vtt.engine.orders.refusal import Refusal
from vtt.engine.orders.words import Words
from vtt.rulesets.skirmish.content import Gear, Kind
from vtt.rulesets.skirmish.harm import lessen, restore_hp, restore_mp
from vtt.rulesets.skirmish.ledger import Referee, pay, record, spend_action, spend_free, spend_move, spending
from vtt.rulesets.skirmish.pack import without
from vtt.rulesets.skirmish.sheet import Sheet

MORALE = "morale"
_SPENDS = {
    "fierce attack": "Fierce Attack",
    "second wind": "Second Wind",
    "inner power": "Inner Power",
    "get there": "Get There",
    "shake off": "Shake It Off",
    "shake it off": "Shake It Off",
}


def recover(referee: Referee, creature: Sheet, words: Words) -> None:
    spend_action(referee, creature)
    restore_hp(referee, creature, total(creature.recover))


def focus(referee: Referee, creature: Sheet, words: Words) -> None:
    spend_action(referee, creature)
    restore_mp(referee, creature, total(creature.influx))


def bandage(referee: Referee, creature: Sheet, words: Words) -> None:
    _rest_with(referee, creature, words, "bandage")


def meditate(referee: Referee, creature: Sheet, words: Words) -> None:
    _rest_with(referee, creature, words, "incense")


def _rest_with(referee: Referee, creature: Sheet, words: Words, kind: Kind) -> None:
    supplies = creature.carried(kind)
    if not supplies:
        raise Refusal(f"{creature.name} has no {kind}.")
    supply = words.named(supplies, f"{creature.name}'s {kind}") if words.maybe("with") else supplies[0]
    pay(referee, creature, supply, supply.mp)
    spend_action(referee, creature)
    referee.update(without(referee[creature.name], supply))
    rest(referee, creature, supply)


def rest(referee: Referee, creature: Sheet, supply: Gear) -> None:
    """A lengthy recovery takes the Move as well as the Action."""
    spend_move(referee, creature)
    expose(referee, creature, f"uses {supply.name}")
    if supply.kind == "bandage":
        restore_hp(referee, creature, total(creature.recover) + supply.bonus)
    else:
        restore_mp(referee, creature, total(creature.influx) + supply.bonus)


def expose(referee: Referee, creature: Sheet, doing: str) -> None:
    referee.update(replace(referee[creature.name], vulnerable=True))
    referee.note(f"{creature.name} {doing}, and is Vulnerable.", creature)


def second_wind(creature: Sheet) -> int:
    return bounded(creature.level // 2, 5, 10)


def inner_power(creature: Sheet) -> int:
    return bounded(creature.level // 10, 1, 3)


def morale(referee: Referee, creature: Sheet, words: Words) -> None:
    spend = words.among(_SPENDS, "a way to spend morale")
    debuff = None
    if spend == "Shake It Off":
        debuff = words.named(creature.effects, f"an effect on {creature.name}")
        referee.require(not debuff.curse, f"{debuff.name} is a curse, and cannot be shaken off.")
        referee.require(not debuff.helpful, f"{debuff.name} is not a debuff.")
    referee.require(creature.morale > 0, f"{creature.name} has no morale to spend.")
    spend_free(referee, creature, MORALE)
    referee.update(demoralised(creature))
    referee.note(f"{creature.name} spends morale: {spend}.", creature, flash=spend, tone="good")
    so_far = spending(referee.state, creature)
    if debuff:
        lessen(referee, creature, debuff, max(creature.level, 5), 0 if debuff.magnitude else 1)
    elif spend == "Second Wind":
        restore_hp(referee, creature, second_wind(creature))
    elif spend == "Inner Power":
        restore_mp(referee, creature, inner_power(creature))
    else:
        record(referee, replace(so_far, fierce=True) if spend == "Fierce Attack" else replace(so_far, hurried=True))


def demoralised(creature: Sheet) -> Sheet:
    return replace(creature, morale=bounded(creature.morale - 1, -LARGEST))
