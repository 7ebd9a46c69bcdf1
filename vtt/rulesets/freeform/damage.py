"""Taking damage, and the GM's correction of it afterwards. That is how resistances are played."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial

from vtt import kit
from vtt.rulesets.freeform.ledger import Blow, Referee, State
from vtt.rulesets.freeform.sheet import Sheet

_MOST = 1_000_000
_KEPT = 8
"""How many of one creature's blows can be corrected."""
_CORRECTIONS: dict[str, tuple[str, Callable[[int], int]]] = {
    "halve": ("½", lambda amount: amount // 2),
    "double": ("×2", lambda amount: min(amount * 2, _MOST)),
    "cancel": ("0", lambda amount: 0),
}


def _struck(target: Sheet, blow: Blow) -> tuple[Sheet, Blow]:
    """The creature once it has taken the blow's amount, and the blow with what that cost."""
    absorbed = min(blow.amount, target.temp_hp)
    lost = min(blow.amount - absorbed, target.hp)
    after = replace(target, hp=target.hp - lost, temp_hp=target.temp_hp - absorbed)
    return after, replace(blow, hp=lost, temp_hp=absorbed)


def numbered(blows: Iterable[Blow]) -> Iterator[tuple[int, Blow]]:
    """Each with its place among those of its target, where 1 is the latest."""
    counts = Counter[str]()
    for blow in blows:
        counts[blow.target] += 1
        yield counts[blow.target], blow


def deal(referee: Referee, target: Sheet, amount: int, remark: str = "") -> None:
    amount, state = min(max(amount, 0), _MOST), referee.state
    blow = Blow(target=target.name, amount=amount, hp=0, temp_hp=0, round=state.round, seen=referee.seen(target))
    after, blow = _struck(target, blow)
    absorbed = f"{blow.temp_hp} off temporary HP" if blow.temp_hp else ""
    referee.hurt(after, amount, remark=", ".join(filter(None, (remark, absorbed))))
    if amount:
        blows = tuple(blow for number, blow in numbered((blow, *referee.ledger.blows)) if number <= _KEPT)
        referee.ledger = replace(referee.ledger, blows=blows)


def forget(referee: Referee, is_stale: Callable[[Blow], bool]) -> None:
    if any(map(is_stale, blows := referee.ledger.blows)):
        referee.ledger = replace(referee.ledger, blows=tuple(blow for blow in blows if not is_stale(blow)))


def _correct(referee: Referee, words: kit.Words, *, change: Callable[[int], int]) -> None:
    """`halve`, `halve Orc`, or `halve Orc #2` for the damage before its latest.

    The creature's later blows are taken again, since overkill and temporary HP make their order matter.
    """
    state, blows = referee.state, [*referee.ledger.blows]
    if not (words or blows):
        raise kit.Refusal("Nobody has lately taken damage.")
    before = words.named(state.creatures, "a creature in this game") if words else state[blows[0].target]
    places = [place for place, blow in enumerate(blows) if blow.target == before.name]
    if not places:
        raise kit.Refusal(f"{before.name} has not lately taken damage.")
    places = places[: words.number("the number of the blow", 1, len(places)) if words.maybe("#") else 1]
    old = blows[places[-1]].amount
    blows[places[-1]] = replace(blows[places[-1]], amount=change(old))
    hp, temp_hp = sum(blows[place].hp for place in places), sum(blows[place].temp_hp for place in places)
    after = replace(before, hp=min(before.hp + hp, before.max_hp), temp_hp=min(before.temp_hp + temp_hp, _MOST))
    for place in reversed(places):
        after, blows[place] = _struck(after, blows[place])
    referee.ledger = replace(referee.ledger, blows=tuple(blow for blow in blows if blow.amount))
    is_secret = (state.veiled and before.side != "party") or not blows[places[-1]].seen
    referee.note(f"{before.name}'s {old} damage becomes {change(old)}.", before, secret=is_secret)
    if after.standing and not before.standing:
        after = replace(after, at=kit.free_square(referee.rules, state, after.at, after))
    if (gain := after.hp + after.temp_hp - before.hp - before.temp_hp) > 0:
        referee.heal(after, gain)
    elif gain:
        referee.hurt(after, -gain)


COMMANDS = {verb: partial(_correct, change=change) for verb, (_, change) in _CORRECTIONS.items()}


def panel(state: State) -> kit.Panel:
    """The latest damage, with a button for each correction."""

    def button(verb: str, number: int, blow: Blow) -> kit.Cell:
        label = f"{verb.capitalize()} the {blow.amount} damage to {blow.target}"
        offer = kit.Offer(label=label, text=f"{verb} {kit.spelled(blow.target)} #{number}", actor="GM")
        return kit.Cell(_CORRECTIONS[verb][0], (offer,), hint=label)

    rows = tuple(
        (kit.Cell(f"−{blow.amount}  {blow.target}"), *(button(verb, number, blow) for verb in _CORRECTIONS))
        for number, blow in numbered(state.ledger.blows)
    )
    return kit.Panel(title="Latest damage", icon="sword", rows=rows, pinned=True)
