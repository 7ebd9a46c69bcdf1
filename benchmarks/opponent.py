"""The built-in skirmish opponent against “walk to the nearest and hit it”, and what one of its turns costs."""

import random
import time
from collections.abc import Iterable, Iterator
from dataclasses import replace
from heapq import heappop, heappush
from typing import cast

from benchmarks.rows import Row, costs
from benchmarks.scenes import FOES, HEROES
from vtt.board.board import Board
from vtt.board.squares import FOUR_WAYS, manhattan
from vtt.engine.model.state import SIDES
from vtt.engine.model.view import Side
from vtt.engine.orders.dispatch import END, START, carry_out, play_for
from vtt.engine.orders.words import spelled
from vtt.engine.referees.referee import GameReferee, Referee
from vtt.files.libraries import bundled
from vtt.rulesets.skirmish import approach, attacks, reach
from vtt.rulesets.skirmish.ledger import State, Tally, spending
from vtt.rulesets.skirmish.rules import RULESET, Skirmish
from vtt.rulesets.skirmish.sheet import Sheet

ARENA = Board(
    grid=(
        "..................",
        ".....o......o.....",
        "........TT........",
        "...o..........o...",
        ".......~~~~.......",
        ".......~~~~.......",
        "...o..........o...",
        "........TT........",
        ".....o......o.....",
        "..................",
    )
)
MOST_ROUNDS = 40


def nearest_and_hit(state: State, me: Sheet) -> str | None:
    """It shoots if it has the means and nobody is in reach of a blow."""
    enemies, weapon, bow = state.enemies(me), me.held("melee"), me.held("ranged")
    if not enemies or spending(state, me).acted:
        return None
    target = min(enemies, key=lambda enemy: manhattan(enemy.at, me.at))
    can_shoot = bow and not attacks.lacks_shot(me, bow) and manhattan(me.at, target.at) <= bow.reach
    if state.board.sees(me.at, target.at):
        if (weapon or not can_shoot) and reach.in_melee_reach(weapon, me.at, target.at):
            return f"{'sweep' if weapon and weapon.kind == 'great' else 'attack'} {spelled(target.name)}"
        if can_shoot:
            return f"shoot {spelled(target.name)}"
    return approach.towards(state, me, [target.at])


class Duel(Skirmish):
    def __init__(self, clever: Side) -> None:
        self.clever = clever

    def choose(self, state: State, creature: Sheet) -> str | None:
        return super().choose(state, creature) if creature.side == self.clever else nearest_and_hit(state, creature)


def lined_up(party: Iterable[Sheet], foes: Iterable[Sheet], seed: int) -> State:
    """Facing each other across the arena, awake and aware."""
    sides: tuple[tuple[Side, int, Iterable[Sheet]], ...] = (("party", 1, party), ("foes", 16, foes))
    creatures = tuple(
        replace(creature, name=f"{side} {row}", side=side, at=(x, 3 + row), worth=0, temperament=None)
        for side, x, members in sides
        for row, creature in enumerate(members)
    )
    state = State(name="Arena", board=ARENA, known=ARENA, creatures=creatures, ledger=Tally(), seed=seed, secrets=False)
    return RULESET.alerted(state)


def fight(rules: Skirmish, state: State) -> tuple[Side | None, int]:
    """The winner, and the number of creatures' turns that were played."""
    referee, turns = Referee(rules, bundled(RULESET), state), 0
    engine = cast(GameReferee, referee)
    carry_out(engine, START)
    while referee.state.round <= MOST_ROUNDS:
        side = referee.ledger.side
        for name in rules.turn(referee.state).names:
            play_for(engine, name)
            turns += 1
            if not referee.state.enemies(referee[name]):
                return side, turns
        carry_out(engine, END)
    return None, turns


def measure(fights: int = 1000) -> float:
    """The share that the opponent wins. Both sides are the same four from the library, and it moves first in half."""
    creatures, wins = bundled(RULESET).all(Sheet), 0
    for number in range(fights):
        team, clever = random.Random(number // 2).sample(creatures, 4), SIDES[number % 2]
        wins += fight(Duel(clever), lined_up(team, team, number))[0] == clever
    return wins / fights


def plain_flood(steps: int = 12) -> int:
    costs, queue = {(0, 0): 0}, [(0, (0, 0))]
    while queue:
        spent, (x, y) = heappop(queue)
        for dx, dy in FOUR_WAYS if spent < steps else ():
            if spent + 1 < costs.get(beside := (x + dx, y + dy), steps + 1):
                costs[beside] = spent + 1
                heappush(queue, (spent + 1, beside))
    return len(costs)


def four_against_six(seed: int) -> State:
    library = bundled(RULESET)
    return lined_up((library.get(Sheet, name) for name in HEROES), (library.get(Sheet, name) for name in FOES), seed)


def turn(fights: int = 100) -> Iterator[Row]:
    """Fights and floods alternate, so that a busy machine slows both alike."""
    fighting, flooding, turns, floods = 0.0, 0.0, 0, 20
    for state in map(four_against_six, range(fights)):
        start = time.process_time()
        turns += fight(RULESET, state)[1]
        middle = time.process_time()
        for _ in range(floods):
            plain_flood()
        fighting, flooding = fighting + middle - start, flooding + time.process_time() - middle
    yield costs("one simulated creature's turn, 4 against 6", fighting / turns, "flood", flooding / fights / floods, 8)


def strength() -> Iterator[Row]:
    baseline = "“walk to the nearest and hit it”"
    yield Row("the opponent's wins in 1,000 even fights", 100 * measure(), ("≥", 70), baseline=baseline, unit="%")
