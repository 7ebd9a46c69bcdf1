"""A creature's orders: what each costs, and what it may be aimed at."""

from dataclasses import replace
from itertools import accumulate, pairwise

from vtt.board.paths import Gait
from vtt.board.squares import Square, written
from vtt.board.terrain import Terrain
from vtt.engine.mechanics.moving import on_foot, passable_part, planned_path
from vtt.engine.mechanics.relations import (
    aimed_square,
    are_enemies,
    are_friends,
    distance,
    footprint,
    nearest_square,
    reaches,
)
from vtt.engine.orders.refusal import Refusal
from vtt.engine.orders.targets import read_aim
from vtt.engine.orders.words import Words
from vtt.rulesets.endurance.abilities import can_wake, let_go, perform, react, resists
from vtt.rulesets.endurance.awareness import make_noise, pass_by, sees, slip_away
from vtt.rulesets.endurance.ledger import Referee, State, Used, in_combat
from vtt.rulesets.endurance.sheet import STRIKE, Ability, Sheet


def gait(state: State, mover: Sheet) -> Gait:
    return on_foot(state, mover, state.ledger.metres_left(mover))


def move(referee: Referee, mover: Sheet, words: Words) -> None:
    referee.require(referee.ledger.metres_left(mover), f"{mover.name} has no movement left this turn.", spent=True)
    path = planned_path(referee, mover, words, lambda known: gait(known, mover))
    words.done()
    going = gait(referee.state, mover)
    used = referee.ledger.used_by(mover)
    path = passable_part(referee, mover, going, path)
    metres = [*accumulate((going.cost(a, b) or 1 for a, b in pairwise(path)), initial=used.metres)]
    _record(referee, mover, replace(used, metres=metres[-1]))
    pass_by(referee, mover, path)
    mover = referee.walk(mover, path, "moves" if mover.able else "crawls")
    if not mover.standing:
        return
    if running := [square for square, so_far in zip(path[1:], metres[1:], strict=True) if 2 * so_far > mover.speed]:
        make_noise(referee, mover, running)
    for enemy in referee.state.enemies(mover):
        if enemy.abilities and distance(enemy, mover) < distance(enemy, footprint(mover, path[0])):
            react(referee, "approached", mover, [enemy])


def attack(referee: Referee, attacker: Sheet, words: Words) -> None:
    _require_able(referee, attacker)
    aim = _read_target(referee, attacker, words)
    ability = STRIKE
    if words.maybe("with"):
        attacks = [known for known in attacker.abilities if known.speed == "attack"]
        ability = words.named(attacks, f"one of {attacker.name}'s attacks")
    _use(referee, attacker, ability, aim, words)


def use(referee: Referee, user: Sheet, words: Words) -> None:
    ability = words.named(user.abilities, f"one of {user.name}'s abilities")
    if ability.speed in ("action", "attack"):
        user = referee.on_turn(user)
    _require_able(referee, user)
    aim: Sheet | Square = user
    if words.maybe("on", "at"):
        aim = _read_target(referee, user, words)
    elif ability.harmful and not ability.area:
        raise Refusal(f"{ability.name} needs a target: “use {ability.name} on …”.")
    _use(referee, user, ability, aim, words)


def _use(referee: Referee, user: Sheet, ability: Ability, aim: Sheet | Square, words: Words) -> None:
    words.done()
    _pay_for(referee, user, ability)
    if isinstance(aim, tuple) and not ability.area:
        aim = _found_at(referee, user, ability, aim)
    if not isinstance(aim, tuple):
        _check_creature(referee, user, ability, aim)
    board = referee.board
    square = aimed_square(board, user, aim)
    what = written(aim) if isinstance(aim, tuple) else aim.name
    if square not in board:
        raise Refusal(f"{what} is off the map.")
    gap = distance(user, aim)
    referee.require(gap <= ability.range, f"{what} is {gap} m away, and the range is {ability.range} m.")
    thin_door = isinstance(aim, tuple) and not ability.area and board.door_across(nearest_square(user, square), square)
    referee.require(thin_door or reaches(board, user, aim, ability.range), f"{user.name} has no clear line to {what}.")
    if ability.area:
        referee.require(board.has_room(square) or board[square] == Terrain.LOW, "An area needs an open square.")
    perform(referee, user, ability, aim)


def _read_target(referee: Referee, user: Sheet, words: Words) -> Sheet | Square:
    state, aliases = referee.state, referee.rules.addressees(referee.state)
    name = words.maybe_among({**{name: name for name in state.places}, **aliases}) if aliases else None
    aim = state[name] if name else read_aim(words, state, user)
    if not isinstance(aim, tuple):
        referee.require(_knows(state, user, aim), f"{user.name} is not aware of {aim.name}.")
    return aim


def _knows(state: State, user: Sheet, creature: Sheet) -> bool:
    """Friends keep track of each other, and a neutral is known while it is in sight."""
    if are_enemies(user, creature):
        return creature.name in user.aware
    return are_friends(user, creature) or sees(state, user, creature)


def _found_at(referee: Referee, user: Sheet, ability: Ability, square: Square) -> Sheet | Square:
    """The creature on a square that the user is aware of, or else the square if it holds an object."""
    board = referee.board
    door = board.door_across(nearest_square(user, square), square)
    if door and not (door.open or door.secret):
        return square
    there = [
        c
        for c in referee.state.creatures
        if square in c.squares and (referee.overruled or _knows(referee.state, user, c))
    ]
    if there:
        return min(there, key=lambda creature: (creature.status == "dead", not creature.standing))
    if board.has_room(square) and (ability.harmful or ability.heal or ability.lasts):
        raise Refusal(f"{user.name} is aware of nothing at {written(square)}.")
    return square


def _check_creature(referee: Referee, user: Sheet, ability: Ability, target: Sheet) -> None:
    if ability.area:
        return
    if target.status == "dead":
        raise Refusal(f"{target.name} is dead.")
    if ability.speed == "attack" and target.name == user.name:
        raise Refusal(f"{user.name} needs another target.")
    if ability.heal and not ability.harmful and target.status == "unconscious":
        _require_waking(referee, target)
    if ability.harmful and not ability.contest and resists(user, ability, target):
        raise Refusal(f"{ability.name} cannot be resisted, so it works only on the willing and the helpless.")


def _require_waking(referee: Referee, sleeper: Sheet) -> None:
    if in_combat(referee.state):
        raise Refusal("Nothing revives the unconscious during combat.")
    if not can_wake(referee.state, sleeper):
        raise Refusal(f"Someone is standing over {sleeper.name}.")


def _pay_for(referee: Referee, user: Sheet, ability: Ability) -> None:
    if ability.speed == "ritual":
        referee.require(not in_combat(referee.state), f"{ability.name} is a ritual, too slow for combat.")
    elif ability.speed == "reaction":
        reacted = referee.ledger.reacted
        referee.require(not ability.cue, f"{ability.name} is offered when its trigger occurs: {ability.cue}.")
        if referee.state.round:
            referee.require(user.name not in reacted, f"{user.name} has used their reaction.", spent=True)
            referee.ledger = replace(referee.ledger, reacted=(*reacted, user.name))
    else:
        spend_action(referee, user, attacking=ability.speed == "attack")


def _require_able(referee: Referee, creature: Sheet) -> None:
    if not creature.standing:
        raise Refusal(f"{creature.name} is {creature.state}, and cannot act.")
    referee.require(creature.able, f"{creature.name} is helpless, and can only crawl.")


def spend_action(referee: Referee, creature: Sheet, *, attacking: bool = False) -> None:
    _require_able(referee, creature)
    used = referee.ledger.used_by(creature)
    referee.require(referee.ledger.actions_left(creature), f"{creature.name} has used both actions.", spent=True)
    referee.require(not (attacking and used.attacked), f"{creature.name} has attacked this turn.", spent=True)
    _record(referee, creature, replace(used, actions=used.actions + 1, attacked=used.attacked or attacking))


def _record(referee: Referee, creature: Sheet, used: Used) -> None:
    """What the GM allows out of turn costs nothing."""
    if creature.name == referee.ledger.initiative.current:
        referee.ledger = replace(referee.ledger, used=used)


def hide(referee: Referee, hider: Sheet, words: Words) -> None:
    spend_action(referee, hider)
    slip_away(referee, hider)


def act(referee: Referee, creature: Sheet, words: Words) -> None:
    deed = words.text("something to do, in quotes")
    spend_action(referee, creature)
    referee.note(f"{creature.name} acts: {deed}", creature)


def release(referee: Referee, creature: Sheet, words: Words) -> None:
    if not creature.concentrating:
        raise Refusal(f"{creature.name} is not concentrating on anything.")
    let_go(referee, creature)


def recover(referee: Referee, creature: Sheet, words: Words) -> None:
    """At ritual speed, the helpless and the unconscious get back on their feet."""
    if creature.status not in ("helpless", "unconscious"):
        raise Refusal(f"{creature.name} is neither helpless nor unconscious.")
    if creature.status == "unconscious":
        _require_waking(referee, creature)
    referee.require(not in_combat(referee.state), "Recovering is a ritual, too slow for combat.")
    referee.note(f"{creature.name} recovers.", referee.update(replace(creature, status="ok")), flash="Up again")
