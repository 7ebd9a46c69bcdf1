"""Using an item, casting a spell on a friend, and taking things off the floor."""

from vtt.engine.mechanics.relations import are_enemies, are_friends
from vtt.engine.orders.refusal import Refusal
from vtt.engine.orders.targets import read_creature, read_square
from vtt.engine.orders.words import Words
from vtt.rulesets.aim.attacks import action_for, let_fly, pay, read_gear, require_reach
from vtt.rulesets.aim.effects import land
from vtt.rulesets.aim.ledger import Referee, require_action, spend_item
from vtt.rulesets.aim.movement import is_full
from vtt.rulesets.aim.sheet import Sheet


def use(referee: Referee, user: Sheet, words: Words) -> None:
    """`use Tonic on Bob`"""
    gear = read_gear(user, words)
    spell = gear.kind == "spell"
    named = words.maybe("on")
    target = read_creature(words, referee.state, user, friendly=gear.mends or spell) if named else user
    words.done()
    if gear.kind != "item" and not spell:
        raise Refusal(f"{gear.name} is not an item: attack with it.")
    if spell and not gear.mends and are_enemies(target, user):
        raise Refusal(f"{target.name} is an enemy: attack with {gear.name}.")
    if spell and gear.wounds and not named:
        raise Refusal(f"{gear.name} does damage, so it needs a target.")
    require_action(referee, user, action_for(gear))
    if spell:
        require_reach(referee, user, gear, target)
    else:
        referee.require(target.at == user.at, f"{target.name} is too far: an item is used within one's own zone.")
    if gear.mends and not target.standing and is_full(referee.knowledge(user.side), target.at):
        raise Refusal(f"{target.name} has no room to get up: the zone is full.")
    is_unwilling = are_enemies(target, user) or not (are_friends(target, user) or gear.mends)
    if not (gear.mends or target.standing):
        raise Refusal(f"{target.name} is already down.")
    if not spell and is_unwilling and target.standing:
        let_fly(referee, user, gear, target, stealthy=False)
        return
    user = pay(referee, user, gear)
    if target.name == user.name:
        referee.note(f"{user.name} uses {gear.name}.", user)
    else:
        verb = "tends" if gear.mends else "enchants" if spell else "touches"
        user = user if are_friends(target, user) else referee.reveal(user)
        shown_as = gear.shown_as or ("healing" if gear.mends else "magic")
        referee.strike(user, target, "magic" if spell else "melee", verb, gear.name, shown_as=shown_as)
    land(referee, user, gear, target)


def take(referee: Referee, taker: Sheet, words: Words) -> None:
    """`take Tonic`, `take Tonic at 0,1`"""
    start = words.position
    words.maybe_named(referee.state.items)
    if words.maybe("at") and read_square(words, referee.state, taker) != taker.at:
        raise Refusal(f"{taker.name} must be in the same zone to pick that up.")
    words.position = start
    gear = words.named(referee.state.lying_at(taker.at), f"lying in {taker.name}'s zone")
    if words.maybe("at"):
        read_square(words, referee.state, taker)
    words.done()
    spend_item(referee, taker)
    referee.take_up(gear)
    referee.note(f"{taker.name} picks up {gear.name}.", taker)
    referee.update(taker.carrying(*referee.read_out(taker, gear)))
