"""The library, the built-in opponent and the scenario."""

import pytest

from tests.rulesets.endurance.fights import fight
from tests.rulesets.situations import winners
from vtt.files.libraries import bundled
from vtt.rulesets.endurance.rules import RULESET
from vtt.rulesets.endurance.sheet import Ability, Sheet

HIT = "dice 6 6 1 1"
DART = {"name": "Dart", "speed": "attack", "range": 8}
ATTACKED = ("end", "end", "G: attack A", "answer yes")
# What is played, then whose JSON to look at and what is in it. A and B start at 2 Endurance of 9, and G at 5.
USES = {
    "Heavy blow": ((HIT, "A: use Heavy blow on G"), "G", {"endurance": 3}),
    "Whirl": (("dice 6 6 6 6 1 1", "A: use Whirl"), "G", {"endurance": 4}),
    "Thrown knife": (("GM: move G to 6,0", HIT, "A: use Thrown knife on G"), "G", {"endurance": 4}),
    "Crossbow": (("GM: move G to 12,0", HIT, "A: use Crossbow on G"), "G", {"endurance": 4}),
    "Hamstring": ((HIT, "A: use Hamstring on G"), "G", {"endurance": 4, "speed": 5}),
    "Starbolt": ((HIT, "A: use Starbolt on G"), "G", {"endurance": 3}),
    "Falling star": ((HIT, "A: use Falling star on 2,0"), "G", {"endurance": 4}),
    "Leech": ((HIT, "A: use Leech on G"), "A", {"endurance": 3}),
    "Mend": (("A: use Mend on B",), "B", {"endurance": 3}),
    "Field dressing": (("A: use Field dressing",), "A", {"endurance": 3}),
    "Embolden": (("A: use Embolden on B",), "B", {"prowess": 3, "speed": 8}),
    "Muffle": (("A: use Muffle on B",), "B", {"discretion": 4}),
    "Eclipse": ((HIT, "A: use Eclipse on G"), "G", {"blind": True}),
    "Thunderclap": ((HIT, "A: use Thunderclap on 3,0"), "G", {"deaf": True}),
    "Parry": (ATTACKED, "A", {"prowess": 3}),
    "Sidestep": (("end", "end", "G: use Dart on A", "answer yes"), "A", {"reflexes": 3}),
    "Guard": (("end", "end", "G: attack B", "answer yes"), "B", {"prowess": 3}),
    "Fury": ((HIT, *ATTACKED), "A", {"prowess": 4}),
    "Saving word": (("end", "end", HIT, "G: attack B", "answer yes"), "B", {"endurance": 2}),
    "Pocket sand": (("end", "end", "G: move E1", "G: move W1", HIT, "answer yes"), "G", {"blind": True}),
    "Jinx": (("end", "end", "G: use Mend", HIT, "answer yes"), "G", {"precision": -1}),
    "Long vigil": (("GM: set B state unconscious", "GM: end fight", "A: use Long vigil"), "B", {"endurance": 9}),
    "Read the stars": (("GM: end fight", "A: use Read the stars on B"), "B", {"awareness": 3}),
}


@pytest.mark.parametrize("name", bundled(RULESET).names(Ability))
def test_each_ability_does_what_it_says(name):
    lines, who, expected = USES[name]
    hurt = {"endurance": 2, "max_endurance": 9}
    game = fight(
        ["AG" + "." * 12, "B"], A={**hurt, "abilities": [name]}, B=hurt, G={"endurance": 5, "abilities": ["Mend", DART]}
    )
    game.play(*lines)
    assert {key: game.json["creatures"][who][key] for key in expected} == expected


@pytest.mark.parametrize("name", bundled(RULESET).names(Sheet))
def test_each_creature_attacks_an_enemy_that_it_is_aware_of(name):
    game = fight("A....G ...... ......", A={"like": name, "aware": ["G"]})
    game.play("auto")
    assert "A rolls to attack" in game.log()
    assert game["A"].emblem and game["A"].color and game["A"].description


def test_the_opponent_raises_a_helpless_friend_and_still_attacks():
    game = fight("A.B.G", A={"abilities": ["Mend"]}, B={"state": "helpless"})
    game.play("GM: move B to 1,0", "auto")
    assert game["B"].state == "ok" and "A attacks G" in game.log()


def test_the_opponent_goes_for_the_enemy_it_can_drop():
    game = fight("GAH", H={"endurance": 1})
    game.play("auto")
    assert "A attacks H" in game.log()


def test_the_opponent_aims_an_area_at_a_crowd_and_away_from_friends():
    game = fight("A...BGH.", A={"abilities": ["Falling star"], "precision": 20})
    game.play("auto")
    assert [game[name].endurance for name in "BGH"] == [3, 2, 2]


def test_a_shooter_shoots_and_backs_away():
    game = fight("......AG", A={"abilities": ["Crossbow"], "precision": 3})
    game.play("auto")
    assert "with Crossbow" in game.log() and game["A"].at == (0, 0)


def test_a_foe_stays_put_until_it_hears_and_then_opens_the_door():
    game = fight("A.....+..G")
    game.play("end", "auto")
    assert game["G"].at == (9, 0)
    game.play("A: move E4", "end", "auto")
    assert "G opens the door" in game.log() and "G attacks A" in game.log()


def test_a_foe_looks_where_it_lost_track():
    game = fight("..#..... A......G")
    game.play("A: move NE1", HIT, "A: hide", "end", "auto")
    assert game["G"].aware == ("A",)


def test_the_observatory_ends_and_the_party_mostly_wins():
    results = [*winners("endurance", 3)]
    assert None not in results and results.count("party") >= 2
