"""Whatever is typed, in whichever ruleset, it gives a step, odds or a refusal that changes nothing."""

import os
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.rulesets.playout import maps_of, random_line
from vtt import Refusal, open_game
from vtt.engine.model.schema import keys_of
from vtt.engine.model.state import GameState
from vtt.engine.orders import gm
from vtt.engine.orders.dispatch import TABLE_VERBS
from vtt.rulesets import ruleset_names

SEEDS = range(int(os.environ.get("VTT_SEEDS", "1")))
"""Set the variable for a longer search."""
JOINTS = ["at", "to", "with", "on", "for", "as", "and", "by", "if", "is", "then", "else", "all", "room", "next to"]
VALUES = [
    "0",
    "1",
    "-1",
    "3",
    "1000000",
    "east",
    "N1",
    "W3,N1",
    "0,0",
    "-5,9999",
    "1d6",
    "true",
    "none",
    "party",
    "foes",
]
NOISE = [
    '"',
    ":",
    ",",
    "[]",
    "[[1]]",
    "{}",
    '{name="x"}',
    "\0",
    "勇",
    "1e999",
    "2020-01-01",
    "0x" + "f" * 4000,
    "\udc80",
]


def tried(game, line):
    before, rolled = game.history.head, len(game.rolled)
    try:
        game.play(line)
    except Refusal as refusal:
        assert str(refusal), line
        assert (game.history.head, len(game.rolled)) == (before, rolled), line
    except Exception as error:
        raise AssertionError(f"{line[:200]!r} raised {error!r}") from error


def squares_in(state: GameState):
    return [f"{creature.at[0] + dx},{creature.at[1]}" for creature in state.creatures for dx in (0, 1)]


def scrambled(game, chance):
    """Mostly the ruleset's own words, so that the line gets past the first of them."""
    rules, pick = game.rules, chance.choice
    names = [creature.name for creature in game.state.creatures] or ["Nobody"]
    acting = (game.state.round and rules.turn(game.state).names) or names
    shelved = [name for kind in game.library.kinds.values() for name in game.library.names(kind)]
    pools = [names, names, squares_in(game.state) or VALUES, shelved or VALUES, JOINTS, VALUES, VALUES, NOISE]
    tail = " ".join(pick(pick(pools)) for _ in range(pick([0, 1, 1, 2, 2, 3, 5])))
    order = f"{pick(acting)}: {pick([*rules.verbs])} {tail}"
    return pick(
        [
            order,
            order,
            f"odds {order}",
            f"GM: overrule {order}",
            f"GM: {pick([*gm.COMMANDS, *rules.commands, 'travel'])} {tail}",
            f"GM: {pick([*gm.COMMANDS, *rules.commands])} {pick(names)} {tail}",
            f"GM: {pick(['set', 'change'])} {pick(names)} {pick([*keys_of(rules.creature)])} {pick(VALUES + NOISE)}",
            f"{pick(TABLE_VERBS)} {tail}",
        ]
    )


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("rules", ruleset_names())
def test_scrambled_orders_in_the_middle_of_play(rules, seed):
    chance = random.Random(seed)
    with open_game(maps_of(rules)[0], seed=seed) as game:
        for count in range(400):
            if count % 40 == 0 or game.question:
                game.play("dice")
                tried(game, "answer auto" if game.question else random_line(game, chance))
            tried(game, scrambled(game, chance))


@pytest.mark.parametrize("rules", ruleset_names())
def test_any_text(rules):
    with open_game(maps_of(rules)[0], seed=1) as game:
        openings = ["", "GM: ", "GM: say ", "odds ", "dice ", "roll ", f"{game.state.creatures[0].name}: move "]

        @settings(derandomize=True, max_examples=40, deadline=None, database=None)
        @given(st.sampled_from(openings), st.text())
        def check(opening, text):
            tried(game, opening + text)

        check()
