import pytest

from tests.rulesets.situations import assert_twins, in_map_order
from tests.table import Table, table
from vtt import FileError, open_game
from vtt.engine.model.view import Audience
from vtt.rulesets import ruleset_names

TOUGH = {"endurance": {"endurance": 20}, "skirmish": {"max_hp": 20, "def": 5}}


def tough(rules):
    return TOUGH.get(rules, {"hp": 20})


def left(game, name):
    sheet = game.json["creatures"][name]
    return sheet.get("hp", sheet.get("endurance"))


def fire(*squares, **keys):
    return [{"name": "Fire", "at": [*squares], "damage": "1d6", **keys}]


@pytest.mark.parametrize("rules", ruleset_names())
def test_one_roll_damages_all_and_healing_stops_at_the_maximum(rules):
    game = table(rules, "A..GH", G=tough(rules), H=tough(rules))
    game.play("dice 3 4", "GM: damage G, H by 2d6", "GM: heal G by 2", "GM: heal H by 500")
    assert (left(game, "G"), left(game, "H")) == (15, 20)
    game.play("GM: damage G by 999")
    assert left(game, "G") == (1 if rules == "endurance" else 0)
    assert "sides" in game.refuses("GM: damage H by 1d0")


@pytest.mark.parametrize("rules", ["skirmish", "percentile", "clog"])
def test_one_who_is_healed_under_another_gets_up_beside_them(rules):
    game = table(rules, "AB.")
    game.play("GM: damage A by 99", "GM: move B to 0,0", "GM: heal A by 3")
    assert (left(game, "A"), game["A"].at) == (3, (1, 0))


def test_an_outside_ruleset_takes_damage_off_its_hp(brawl):
    game = table(brawl, "AG")
    game.play("GM: damage G by 4", "GM: heal G by 1")
    assert game["G"].hp == 3


def test_the_players_hear_no_roll_for_the_unseen():
    game = table("skirmish", "A#G")
    game.play("GM: damage G by 1d4")
    assert game.log(Audience.PLAYERS) == ""


@pytest.mark.parametrize("rules", ["skirmish", "endurance", "percentile"])
def test_a_hazard_hurts_on_entering_and_at_a_turns_end_but_once_a_round(rules):
    game = table(rules, "A....#G", A=tough(rules), hazard=fire([1, 0], [2, 0], [3, 0]))
    game.play("start") if rules == "skirmish" else in_map_order(game)
    game.play("dice 4", "A: move E3", "end", "end")
    assert (game["A"].at, left(game, "A")) == ((3, 0), 16)
    game.play("dice 5", "end")
    assert left(game, "A") == 11


def test_where_all_act_at_once_a_hazard_hurts_those_who_are_still_in_it_as_the_round_ends():
    game = table("clog", "A..B.#G", hazard=fire([0, 0], [3, 0]))
    game.play("A: move E1", "B: hold", "G: hold", "dice 1 4", "end")
    assert (game["A"].hp, game["B"].hp) == (6, 2)


def test_a_move_ends_where_a_hazard_fells_the_mover():
    game = table("skirmish", "A....", A={"hp": 2}, hazard=fire([2, 0]), trap=[{"name": "Pit", "at": [[4, 0]]}])
    game.play("dice 6", "A: move E4")
    assert (game["A"].at, game["A"].state) == ((2, 0), "wounded")


def test_a_slow_hazard_costs_as_water_does():
    game = table("skirmish", "A....", A={"move": 4}, hazard=[{"name": "Web", "at": [[2, 0]], "slow": True}])
    assert "costs 5" in game.refuses("A: move E4")


@pytest.mark.parametrize("rules", ["skirmish", "endurance", "percentile"])
def test_paths_and_the_opponent_go_round(rules):
    armed = {"attacks": [{"name": "Bite", "damage": "1"}]} if rules == "percentile" else {}
    game = table(rules, "A..... ...... .....G", G=armed, hazard=fire([1, 0], [4, 2], [4, 1], [3, 2]))
    game.play("start") if rules == "skirmish" else in_map_order(game)
    game.play("A: move to 2,0", "end", "G: auto")
    assert game["G"].at != (5, 2)
    assert "Fire" not in game.log()


def test_painting_joins_replaces_and_clears_and_is_saved(tmp_path):
    game = table("skirmish", "A...#", save=tmp_path / "game.vtt")
    game.play("GM: paint fire on 1,0", "GM: paint fire on 2,0 to 4,0", "GM: paint acid for 3 on 2,0")
    game.play("GM: clear hazards on 3,0", "A: move E2")
    game.game.close()
    game = Table(open_game(tmp_path / "game.vtt"))
    assert [(h.name, h.at, h.damage) for h in game.state.known.hazards] == [
        ("Fire", ((1, 0),), "1d6"),
        ("Acid", ((2, 0),), "3"),
    ]
    assert game.state.harmed == (("A", "Fire"), ("A", "Acid"))
    assert "needs ground" in game.refuses("GM: paint web on 4,0")
    game.game.close()


@pytest.mark.parametrize("rules", ruleset_names())
def test_a_hazard_out_of_sight_and_what_it_does_there_are_secret(rules):
    first = table(rules, "A..#G.", hazard=fire([2, 0]))
    second = table(rules, "A..#G.", G=tough(rules), hazard=fire([4, 0], [2, 0], [5, 0]))
    assert_twins(first, second, "start", "end", "end")
    assert "from Fire" in second.log()


def test_a_bad_hazard_is_named():
    with pytest.raises(FileError, match=r"(?s)hazard 1 \(Fire\), at: has a square outside.*damage: "):
        table("skirmish", "A", hazard=fire([5, 5], damage="lots"))
