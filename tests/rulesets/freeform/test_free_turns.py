"""Moving, turns and the opponent."""

from tests.rulesets.situations import sheet, winners
from tests.table import table

BITE, CLAW = {"name": "Bite", "damage": "3"}, {"name": "Claw", "damage": "1"}
BREATH = {
    "name": "Breath",
    "damage": "4",
    "save": "dex",
    "dc": 30,
    "recharge": 5,
    "area": {"shape": "cone", "size": 15},
}
NARROWS = "G..#... ....... ...#..A"


def test_water_and_rubble_cost_double_and_a_new_turn_starts_afresh():
    game = table("freeform", "A~%=.G")
    game.play("dice 20 1", "start", "A: move E4")
    assert sheet(game, "A")["moved"] == 35
    game.play("end")
    assert sheet(game, "A")["moved"] == 0


def test_a_large_creature_squeezes_at_double_cost_and_spreads_out_beyond():
    game = table("freeform", NARROWS, G={"size": 2})
    game.play("dice 20 1", "start", "G: move SE1,E2")
    assert (game["G"].squares, sheet(game, "G")["moved"]) == (((3, 1),), 25)
    game.play("G: move E1")
    assert len(game["G"].squares) == 4


def test_squeezing_does_not_lead_through_a_wall():
    assert "does not fit" in table("freeform", "G.#... ..#...", G={"size": 2}).refuses("G: move E4")


def test_the_opponent_does_not_squeeze():
    game = table("freeform", NARROWS, G={"size": 2, "attacks": [BITE]})
    game.play("GM: move A to 5,1", "dice 1 20", "start", "auto", "end", "auto")
    assert game["G"].at[0] < 2


def test_the_opponent_keeps_to_its_speed_and_then_makes_its_routine():
    foe = {"speed": 15, "attacks": [BITE, CLAW], "routine": ["Claw", "Claw", "Bite"]}
    game = table("freeform", "A.....G", G=foe)
    game.play("dice 1 20", "start", "auto")
    assert (game["G"].at, game["A"].hp) == ((3, 0), 10)
    game.play("end", "dice 15 15 15", "auto")
    assert (game["G"].at, game["A"].hp) == ((1, 0), 5)


def test_the_opponent_breathes_on_a_crowd_and_waits_for_the_recharge():
    game = table("freeform", "A.. BG.", G={"attacks": [BITE, BREATH]}, A={"max_hp": 30}, B={"max_hp": 30})
    game.play("dice 2 1 20", "start", "auto", "end", "dice 4", "end", "dice 1", "auto")
    assert [game[name].hp for name in "AB"] == [26, 26]
    game.play("end", "dice 5", "end", "auto")
    assert [game[name].hp for name in "AB"] == [22, 22]


def test_the_opponent_spares_its_friends():
    game = table("freeform", "AHIG", G={"attacks": [BREATH], "speed": 0})
    game.play("dice 1 20 1 1", "start", "auto")
    assert "Breath" not in game.log()


def test_a_tie_goes_to_the_higher_bonus_and_a_hero_who_is_down_keeps_a_turn():
    game = table("freeform", "ABCGHN", B={"initiative": 2}, C={"hp": 0}, H={"hp": 0}, N={"side": "neutral"})
    game.play("dice 10 8 10 10", "start")
    assert game.game.rules.turn(game.state).queue == ("B", "A", "C", "G")
    game.play("end", "end")
    assert game.json["turn"] == ["C"]


def test_by_side_rolls_again_each_round():
    game = table("freeform", "AB.G", options={"by_side": True})
    game.play("dice 3 3", "start")
    assert game.json["turn"] == ["A", "B"]
    game.play("end", "dice 2 5", "end")
    assert (game.json["round"], game.json["turn"]) == (2, ["G"])
    assert "no order of initiative" in game.refuses("GM: initiative A 3")


def test_leading_and_joined_orders_start_no_round():
    game = table("freeform", "BA.....#G", A={"attacks": [BITE]})
    game.play("A: lead E4", "A: attack B and move E1")
    assert (game.state.round, game["B"].at) == (0, (4, 0))


def test_the_bundled_fight_comes_to_an_end():
    assert None not in [*winners("freeform", 2)]
