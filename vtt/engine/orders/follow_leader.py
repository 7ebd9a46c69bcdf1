"""While all is quiet, one hero moves and the party follows."""

from collections.abc import Callable
from dataclasses import replace
from itertools import accumulate

from vtt.board.paths import Gait, Path, flood
from vtt.board.squares import Square, shifted
from vtt.engine.mechanics.moving import on_foot, passable_part
from vtt.engine.mechanics.pursuit import first_leg
from vtt.engine.model.offers import Offer
from vtt.engine.model.state import Creature, GameState
from vtt.engine.orders.refusal import Refusal
from vtt.engine.orders.words import Words
from vtt.engine.referees.referee import GameReferee
from vtt.engine.ruleset import Rules
from vtt.engine.secrecy.knowledge import threats

LEAD = "lead"
_NEAR = 8
"""A hero who is a longer walk than this from the leader has been left somewhere, and stays there."""
_FARTHEST = 40
Perform = Callable[[Creature, str], None]
"""Carries out a creature's order in its ruleset."""


def _mover(rules: Rules, state: GameState, hero: Creature) -> Offer | None:
    return next((offer for offer in rules.offers(state, hero) if offer.gait and offer.direct), None)


def _gait(rules: Rules, state: GameState, hero: Creature) -> Gait:
    """How the hero walks, however much of the turn is left."""
    offer = _mover(rules, state, hero)
    return replace(offer.gait, budget=_FARTHEST) if offer and offer.gait else on_foot(state, hero, _FARTHEST)


def followers_of(rules: Rules, known: GameState, leader: Creature, start: Square) -> list[str]:
    """The heroes who would follow a leader who set out from that square, the nearest first."""
    near = flood(_gait(rules, known, leader), start, _NEAR).costs
    others = (hero for hero in known.standing("party") if hero.name != leader.name and hero.at in near)
    return [hero.name for hero in sorted(others, key=lambda hero: near[hero.at])]


def lead(referee: GameReferee, leader: Creature, words: Words, perform: Perform) -> None:
    """`lead N3,W1` or `lead to 4,7`: the leader's usual move, after which the heroes nearby close up."""
    if leader.side != "party":
        raise Refusal("Only a hero can lead the party.")
    way = words.rest("a path such as N3,W1, or “to 4,7”")
    leader = referee.on_turn(leader)
    referee.require(not threats(referee.rules, referee.state), "The party follows only while all is quiet.")
    known = referee.knowledge("party")
    if leader.name not in known or (mover := _mover(referee.rules, known, leader)) is None:
        raise Refusal(f"{leader.name} cannot lead now.")
    followers = followers_of(referee.rules, known, leader, leader.at)
    perform(leader, replace(mover, text=f"{mover.text} {way}").order().text)
    is_only_written = referee.rules.turn(referee.state).side is None
    goal = _end_of(words.clause(way), leader.at) if is_only_written else referee[leader.name].at
    taken = {goal} if is_only_written else set()
    for name in followers if goal != leader.at else ():
        referee.look()
        if referee[name].standing and len(path := _way_to(referee, referee[name], goal, taken)) > 1:
            taken |= {path[-1]} if is_only_written else set()
            _follow(referee, referee[name], path, perform, is_only_written=is_only_written)


def _end_of(way: Words, start: Square) -> Square:
    if steps := way.maybe_steps():
        return [*accumulate(steps, shifted, initial=start)][-1]
    return (way.maybe_square() if way.maybe("to") else None) or start


def _way_to(referee: GameReferee, hero: Creature, goal: Square, taken: set[Square]) -> Path:
    """To the free square nearest the goal, by what the party knows, and across no known danger."""
    gait = _gait(referee.rules, referee.knowledge("party"), hero)
    safe = replace(gait, cost=lambda a, b: price if (price := gait.cost(a, b)) and not gait.shuns(b) else None)
    mine, from_goal = flood(safe, hero.at), flood(gait, goal, _NEAR).costs
    free = [s for s in from_goal if s in mine.costs and s not in taken and (s == hero.at or not gait.crowded(s))]
    end = min(free, key=lambda square: (from_goal[square], mine.costs[square]), default=hero.at)
    return mine.path_to(end)


def _follow(referee: GameReferee, hero: Creature, path: Path, perform: Perform, *, is_only_written: bool) -> None:
    """By the hero's own move, if it is their turn. One who would have to wait for initiative just walks."""
    rules, before = referee.rules, referee.state
    mover = _mover(rules, referee.knowledge("party"), hero)
    if not (mover and mover.gait):
        return
    if hero.name in rules.turn(before).names:
        leg = first_leg(mover.gait, path, lambda square: False)
        try:
            if len(leg) > 1:
                perform(hero, mover.along(leg).text)
        except Refusal:
            referee.state = before
    elif not is_only_written:
        referee.walk(hero, passable_part(referee, hero, _gait(rules, before, hero), path), "follows")
