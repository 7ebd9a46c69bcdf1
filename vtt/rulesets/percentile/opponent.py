"""The built-in opponent. The sentient are cunning, and the rest go for the nearest enemy."""

from collections.abc import Sequence
from functools import lru_cache, partial

from vtt.board.squares import Square
from vtt.engine.mechanics.piles import at_hand
from vtt.engine.mechanics.pursuit import make_way, openable, order_to_advance, order_to_explore, retreat
from vtt.engine.mechanics.relations import are_friends, distance, footprint, reaches
from vtt.engine.model.chances import average, chances_of, margins_of
from vtt.engine.orders.words import spelled
from vtt.rulesets.percentile.ledger import State
from vtt.rulesets.percentile.sheet import Attack, Sheet
from vtt.rulesets.percentile.stances import in_sight
from vtt.rulesets.percentile.verbs import gait

_BADLY_HURT = 0.35


def choose(state: State, me: Sheet) -> str | None:
    if me.surprised or me.stance not in ("hostile", "timid"):
        return None
    return _pursue(state, me) or _make_way(state, me)


def _make_way(state: State, me: Sheet) -> str | None:
    """An idle beast leaves the square before a door to a friend who can open it."""
    used = state.ledger.used_by(me)
    if me.sentient or used.moved or used.acted or not (me.lead or me.side == "party"):
        return None
    if not any(c.sentient and distance(c, me) <= c.move for c in state.standing(me.side)):
        return None
    return make_way(me, gait(state, me), partial(openable, state.board))


def _pursue(state: State, me: Sheet) -> str | None:
    enemies = state.enemies(me)
    # The party shares what it knows. A foe stirs only once it has seen someone for itself.
    if me.side == "foes" and not me.lead and not in_sight(state, me):
        return None
    if me.sentient and (order := _look_after_itself(state, me, enemies)):
        return order
    moved = state.ledger.used_by(me).moved
    if not enemies:
        if me.lead:
            return None if moved else order_to_advance(state, me, gait(state, me), [me.lead], may_open=me.sentient)
        return order_to_explore(state, me, gait(state, me), may_open=me.sentient) if me.side == "party" else None
    if me.stance == "timid":
        order = None if moved else retreat(me, gait(state, me), enemies)
        return order or _blow(state, me, [enemy for enemy in enemies if distance(me, enemy) == 1])
    return _fight(state, me, enemies) if me.arsenal else None


def _look_after_itself(state: State, me: Sheet, enemies: Sequence[Sheet]) -> str | None:
    if me.dodge != me.parry and me.evade != (best := "dodge" if me.dodge > me.parry else "parry"):
        return f"evade {best}"
    if state.items and (found := [i for i in at_hand(state, me) if me.side == "party" or i.heal or i.worn]):
        return f"pick up {spelled(found[0].name)}"
    potion = next((item for item in me.pack if item.heal), None)
    if potion is None or state.ledger.used_by(me).acted:
        return None
    for friend in (c for c in state.creatures if not c.standing and are_friends(c, me)):
        if reaches(state.board, me, friend) and not any(map(state.occupants, friend.squares)):
            return f"use {spelled(potion.name)} on {spelled(friend.name)}"
    return f"use {spelled(potion.name)}" if me.health <= _BADLY_HURT and enemies else None


@lru_cache(maxsize=4096)
def _mean_damage(lead: int, dice: str, armor: int) -> float:
    """Of one strike by an attacker whose offense is `lead` above the defense."""
    margins = margins_of("d100", "d100")
    hit = sum(chance for margin, chance in margins.items() if margin + lead > 0) / (1 - margins.get(-lead, 0))
    try:
        return hit * sum(max(total - armor, 0) * chance for total, chance in chances_of(dice).items())
    except ValueError:
        return hit * max(average(dice) - armor, 0)


def _promise(offense: int, attack: Attack, target: Sheet) -> float:
    """The share of the target's damage-points that a turn of this attack can be expected to take."""
    mean = _mean_damage(offense - target.total("defense"), attack.damage, target.total("armor"))
    return attack.per_turn * mean / target.hp


def _blow(state: State, me: Sheet, targets: Sequence[Sheet]) -> str | None:
    used = state.ledger.used_by(me)
    attacks = [attack for attack in me.arsenal if used.strikes_left(attack)]
    blows = [(a, t) for t in targets for a in attacks if reaches(state.board, me, t, a.range)]
    if not blows:
        return None
    if me.sentient:
        offense = me.total("offense")
        attack, target = max(blows, key=lambda blow: _promise(offense, *blow))
    else:
        attack, target = min(blows, key=lambda blow: distance(me, blow[1]))
    return f"attack {spelled(target.name)} with {spelled(attack.name)}"


def _fight(state: State, me: Sheet, enemies: Sequence[Sheet]) -> str | None:
    used = state.ledger.used_by(me)
    board = state.board
    if used.moved:
        return _blow(state, me, enemies)
    if me.sentient:
        near = [(a, t) for t in enemies for a in me.arsenal if distance(me, t) <= me.move + a.range]
        offense = me.total("offense")
        plans = near or [(attack, target) for target in enemies for attack in me.arsenal]
        # A target already in reach is worth a little more than one that may prove to be blocked off.
        attack, target = max(
            plans,
            key=lambda p: _promise(offense, *p) * (1.3 if reaches(board, me, p[1], p[0].range) else 1),
        )
        quarry = [target] if near else enemies
    else:
        attack = max(me.arsenal, key=lambda attack: attack.range)
        quarry = enemies

    def in_reach(square: Square) -> bool:
        body = footprint(me, square)
        return any(reaches(board, body, enemy, attack.range) for enemy in quarry)

    if used.acted or in_reach(me.at):
        close = [enemy for enemy in enemies if distance(me, enemy) <= 2]
        if order := _blow(state, me, enemies):
            return order
        if me.sentient and attack.range > 2 and close:
            return retreat(me, gait(state, me), close, in_reach)
        if in_reach(me.at):
            return None
    going = gait(state, me)
    order = order_to_advance(state, me, going, quarry, arrived=in_reach, may_open=me.sentient)
    order = order or _blow(state, me, enemies)
    if order or quarry is enemies:
        return order
    return order_to_advance(state, me, going, enemies, may_open=me.sentient)
