"""What is done without a roll: using an item, a healing spell, doors, chests, and things on the floor."""

from dataclasses import replace

from vtt.board.squares import Square, chebyshev, written
from vtt.engine.refusal import Refusal
from vtt.engine.targets import read_creature, read_square
from vtt.engine.words import Words
from vtt.rulesets.aim.attacks import action_for, pay, read_gear, require_reach
from vtt.rulesets.aim.effects import land
from vtt.rulesets.aim.movement import is_full
from vtt.rulesets.aim.sheet import Fighter
from vtt.rulesets.aim.turns import AimReferee, AimState, require_action, spend


def use(referee: AimReferee, user: Fighter, words: Words) -> None:
    """`use Tonic on Bob`"""
    gear = read_gear(user, words)
    target = read_creature(words, referee.state, user, friendly=gear.mends) if words.maybe("on") else user
    words.done()
    spell = gear.kind == "spell" and gear.mends
    if gear.kind != "item" and not spell:
        raise Refusal(f"{gear.name} is not an item: attack with it.")
    require_action(referee, user, action_for(gear))
    if spell:
        require_reach(referee, user, gear, target)
    else:
        referee.require(target.at == user.at, f"{target.name} is too far: an item is used within one's own zone.")
    if gear.mends and not target.standing and is_full(referee.state, target.at):
        raise Refusal(f"{target.name} has no room to get up: the zone is full.")
    if not (gear.mends or target.standing):
        raise Refusal(f"{target.name} is already down.")
    user = pay(referee, user, gear)
    if target.name == user.name:
        referee.note(f"{user.name} uses {gear.name}.", user)
    else:
        user = user if target.side == user.side else referee.reveal(user)
        referee.strike(user, target, "magic" if spell else "melee", "tends" if gear.mends else "touches", gear.name)
    land(referee, user, gear, target)


def take(referee: AimReferee, taker: Fighter, words: Words) -> None:
    """`take Tonic`"""
    state = referee.state
    gear = words.named(state.lying_at(taker.at), f"lying in {taker.name}'s zone")
    words.done()
    spend(referee, taker, "Item")
    index = state.items.index(gear)
    referee.state = replace(referee.state, items=state.items[:index] + state.items[index + 1 :])
    referee.note(f"{taker.name} picks up {gear.name}.", referee.update(taker.carrying(gear)))


def shut_chest(state: AimState, zone: Square) -> bool:
    chest = state.board.chest_at(zone)
    return chest is not None and not chest.open


def open_(referee: AimReferee, opener: Fighter, words: Words) -> None:
    """`open east`: a door next to the opener's zone, or a chest in it."""
    zone, board = read_square(words, referee.state, opener), referee.state.board
    chest = board.chest_at(zone)
    if chest is None or chest.open or board.door_across(opener.at, zone):
        _swing(referee, opener, zone, opened=True)
        return
    referee.require(zone == opener.at, "A chest is opened from within its zone.")
    referee.require(chest.lock is None, "The chest is locked. The GM decides what opens it.")
    spend(referee, opener, "Item")
    referee.state = replace(referee.state, board=board.with_chest(replace(chest, open=True, lock=None)))
    referee.note(f"{opener.name} opens the chest.", opener)


def close(referee: AimReferee, closer: Fighter, words: Words) -> None:
    _swing(referee, closer, read_square(words, referee.state, closer), opened=False)


def within_arms_reach(state: AimState, origin: Square, zone: Square) -> bool:
    """Whether a door in a zone, or on the way to it, can be handled."""
    board = state.board
    return chebyshev(origin, zone) == 1 and (board.door_across(origin, zone) is not None or board.passes(origin, zone))


def _swing(referee: AimReferee, handler: Fighter, zone: Square, *, opened: bool) -> None:
    state = referee.state
    door = state.board.door_towards(handler.at, zone)
    if door is None or door.open == opened:
        raise Refusal(f"There is nothing to {'open' if opened else 'close'} at {written(zone)}.")
    referee.require(within_arms_reach(state, handler.at, zone), "A door is handled from a neighbouring zone.")
    referee.require(not opened or door.lock is None, "The door is locked. The GM decides what opens it.")
    board = state.board.with_door(replace(door, open=opened, lock=None, secret=False))
    if any(state.board.has_room(c.at) and not board.has_room(c.at) for c in state.creatures):
        raise Refusal("Someone is in the doorway.")
    spend(referee, handler, "Item")
    referee.state = replace(referee.state, board=board)
    referee.note(f"{handler.name} {'opens' if opened else 'closes'} the door.", handler)
