"""The free actions, which happen at once and cost no order."""

from collections.abc import Callable
from dataclasses import replace

from vtt.engine.mechanics.piles import less
from vtt.engine.mechanics.relations import are_enemies
from vtt.engine.orders.refusal import Refusal
from vtt.engine.orders.targets import read_creature
from vtt.engine.orders.words import Words
from vtt.engine.referees.referee import Throw
from vtt.rulesets.clog.acts import mend
from vtt.rulesets.clog.budget import clash
from vtt.rulesets.clog.contact import touching
from vtt.rulesets.clog.ledger import Referee
from vtt.rulesets.clog.order_entry import require_able
from vtt.rulesets.clog.sheet import Sheet


def _drink(referee: Referee, drinker: Sheet, words: Words) -> None:
    require_able(referee, drinker)
    potions = [item for item in drinker.belt if item.kind == "potion"]
    if not potions:
        raise Refusal(f"{drinker.name} has no potion on the belt. One in the pack must be retrieved first.")
    potion = words.named(potions, f"a potion on {drinker.name}'s belt") if words else potions[0]
    words.done()
    referee.note(f"{drinker.name} drinks {potion.name}.", drinker)
    amount = referee.roll(Throw(drinker, "for the potion", potion.heal))
    mend(referee, referee.update(replace(drinker, belt=less(drinker.belt, potion))), amount)


def _change(referee: Referee, creature: Sheet, text: str) -> None:
    """A change of posture, which the order already written must survive."""
    require_able(referee, creature)
    if reason := clash(referee.knowledge(creature.side), creature, referee.ledger.line(creature.name)):
        referee.require(False, reason)
    referee.note(f"{creature.name} {text}.", referee.update(creature))


def _expose(referee: Referee, pc: Sheet, words: Words) -> None:
    words.maybe("self", "oneself")
    joins = pc.attached or referee.ledger.line(pc.name).does("attach")
    referee.require(joins, f"{pc.name} is not attached to a team.")
    _change(referee, replace(pc, exposed=True), "steps into the front rank")


def _drag(referee: Referee, bearer: Sheet, words: Words) -> None:
    if not words or words.maybe("cargo", "casualties"):
        _change(referee, replace(bearer, dragging=True), "takes up the load")
        return
    fallen = read_creature(words, referee.state, bearer, friendly=True)
    if fallen.heads or fallen.team or are_enemies(fallen, bearer):
        raise Refusal(f"{fallen.name} is not a fallen friend.")
    referee.require(touching(bearer, fallen), f"{fallen.name} is out of reach.")
    _change(referee, replace(bearer, dragging=True, burden=fallen.name), "takes hold of a fallen friend")


FREE_ACTIONS: dict[str, Callable[[Referee, Sheet, Words], None]] = {
    "drink": _drink,
    "expose": _expose,
    "shelter": lambda referee, pc, words: _change(referee, replace(pc, exposed=False), "keeps behind the ranks"),
    "drag": _drag,
    "carry": _drag,
    "let go": lambda referee, f, words: _change(referee, replace(f, dragging=False, burden=None), "puts the load down"),
    "lie down": lambda referee, creature, words: _change(referee, replace(creature, prone=True), "lies down"),
}
