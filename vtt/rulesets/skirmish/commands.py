"""The GM's orders that are particular to skirmish."""

from collections.abc import Callable
from dataclasses import replace

from vtt.board.checked_types import LARGEST
from vtt.engine.model.state import bounded
from vtt.engine.orders.gm import read_subject
from vtt.engine.orders.refusal import Refusal
from vtt.engine.orders.words import Words
from vtt.rulesets.skirmish import harm, shops
from vtt.rulesets.skirmish.content import Effect
from vtt.rulesets.skirmish.ledger import Referee, living, require_alive
from vtt.rulesets.skirmish.sheet import Sheet
from vtt.rulesets.skirmish.sleep import roused

Command = Callable[[Referee, Words], None]


def _award(referee: Referee, words: Words) -> None:
    in_dollars = words.maybe("$")
    amount = shops.read_amount(words, "the amount", -LARGEST)
    what = "money" if in_dollars else words.one_of(("xp", "morale", "money"), "something to award")
    if what == "xp" and amount < 1:
        raise Refusal("An award of XP is at least 1.")
    to_one = words.maybe("to") and not words.maybe("the party", "party")
    members = [read_subject(referee, words)] if to_one else living(referee.state, "party")
    if what == "xp":
        harm.gain_xp(referee, members, amount)
        return
    for member in members:
        if what == "morale":
            after = referee.update(replace(member, morale=bounded(member.morale + amount, -LARGEST)))
            referee.note(f"{member.name}'s morale is now {after.morale}.", member)
        else:
            after = referee.update(replace(member, money=bounded(member.money + amount)))
            referee.note(f"{member.name} now has ${after.money}.", member, secret=member.side != "party")


def _afflict(referee: Referee, words: Words) -> None:
    target = read_subject(referee, words)
    require_alive(target)
    words.expect("with")
    effect = words.named(referee.library.all(Effect), "an effect in the library")
    if words:
        amount = shops.read_amount(words, "its magnitude or rounds", 1)
        effect = replace(effect, magnitude=amount) if effect.magnitude else replace(effect, duration=amount)
    harm.afflict(referee, target, effect)


def _cure(referee: Referee, words: Words) -> None:
    target = read_subject(referee, words)
    for effect in [words.named(target.effects, f"an effect on {target.name}")] if words.maybe("of") else target.effects:
        harm.lift(referee, target, effect)


def _foes(referee: Referee, words: Words) -> list[Sheet]:
    foes = referee.state.standing("foes")
    if foe := words.maybe_named(foes):
        return [foe]
    return foes if words.maybe("all") else [words.named(foes, "a foe in this fight")]


def _wake(referee: Referee, words: Words) -> None:
    alarm = next((member.at for member in referee.state.standing("party")), None)
    for foe in _foes(referee, words):
        referee.note(f"{foe.name} wakes.", referee.update(roused(foe, alarm)))


def _lull(referee: Referee, words: Words) -> None:
    for foe in _foes(referee, words):
        referee.update(replace(foe, awake=False, lulled=True, last_seen=None))
        referee.note(f"{foe.name} falls asleep.", foe)


def _mercy(*, finish: bool) -> Command:
    def run(referee: Referee, words: Words) -> None:
        words.expect("the wounded", "wounded")
        referee.ledger = replace(referee.ledger, options=replace(referee.ledger.options, finish_wounded=finish))
        referee.note(f"The foes will {'finish' if finish else 'spare'} the Wounded.", secret=True)

    return run


def refilled(member: Sheet) -> Sheet:
    """As after a rest between maps: only curses stay."""
    curses = tuple(effect for effect in member.effects if effect.curse)
    return replace(member, hp=member.full_hp, mp=member.full_mp, effects=curses, cooldowns=(), vulnerable=False)


def _rest(referee: Referee, words: Words) -> None:
    referee.state = referee.state.with_creatures(*map(refilled, living(referee.state, "party")))
    referee.note("The party rests: HP and MP are full again.", tone="good")


COMMANDS: dict[str, Command] = {
    "award": _award,
    "afflict": _afflict,
    "cure": _cure,
    "wake": _wake,
    "lull": _lull,
    "finish": _mercy(finish=True),
    "spare": _mercy(finish=False),
    "rest": _rest,
    "stock": shops.stock,
    "restock": shops.restock,
    "market": shops.market,
}
