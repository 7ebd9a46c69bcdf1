"""The built-in opponent does not walk into a charge."""

import pytest

from tests.rulesets.skirmish.kit import SWORD, archer, fighter, skirmish
from vtt.engine.simulation.fight import Fight


def facing(gap, **keys):
    return skirmish(f"A{'.' * (gap - 1)}G", **{"A": fighter(), "G": fighter(), **keys})


def test_it_stops_just_out_of_reach():
    game = facing(15)
    game.play("A: auto")
    assert game["A"].at == (3, 0)


@pytest.mark.parametrize("keys", [{"A": fighter(temperament="brute")}, {"G": archer(equipped=["Shortbow", SWORD])}])
def test_a_brute_does_not_wait_and_nobody_waits_under_fire(keys):
    game = facing(15, **keys)
    game.play("A: auto")
    assert game["A"].at == (10, 0)


def test_it_goes_in_before_long_against_one_who_only_waits():
    for seed in range(4):
        game = facing(12, seed=seed)
        game.play(*["end", "auto"] * 6)
        assert "G attacks A" in game.log()


def test_an_even_fight_is_even():
    rows = [f"{hero}{'.' * 13}{foe}" for hero, foe in zip("ABCDE", "GHIJK", strict=True)]
    game = skirmish(rows, **{name: {"equipped": ["Sword"]} for name in "ABCDEGHIJK"}).game
    encounter = Fight(game.rules, game.library, game.state, None, seed=1)
    assert 12 <= sum(encounter.fight(run).winner == "party" for run in range(40)) <= 28
