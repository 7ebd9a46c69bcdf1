import pytest

from tests.table import table
from vtt.engine.orders.refusal import Refusal
from vtt.engine.simulation.fight import FUTILE_ROUNDS, IDLE_ROUNDS, Fall, Fight, groups

KILLER = {"shoot": 20, "pack": [{"name": "Bow", "kind": "ranged", "damage": 20}]}


def encounter(game, foes=None, seed=1):
    return Fight(game.game.rules, game.game.library, game.state, foes, seed)


def grouped(drawing, **keys):
    game = table("aim", drawing, **keys)
    return ["".join(group) for group in groups(game.state)]


def test_shut_doors_part_groups_and_the_nearest_by_walking_is_first():
    assert grouped("A.+..K.J ######+# G.H+.I..") == ["JK", "I", "GH"]


def test_foes_round_a_corner_are_one_group():
    assert grouped("A+H. ###. ##G.") == ["GH"]


def test_all_the_foes_in_the_partys_sight_are_one_group():
    assert grouped(f"G{'.' * 10}A{'.' * 10}H") == ["GH"]


def test_a_thin_wall_parts_groups_and_the_fallen_are_in_none():
    assert grouped("HGAI", wall=[{"points": [[1, 0], [1, 1]]}], I={"hp": 0}) == ["G", "H"]


def test_by_default_the_nearest_group_fights_and_the_rest_are_left_out():
    fight = encounter(table("aim", "A.G+H", A=KILLER, H=KILLER))
    assert fight.foes == ("G",)
    outcome = fight.fight(0)
    assert (outcome.winner, outcome.rounds, outcome.falls) == ("party", 1, (Fall("G", "foes", (2, 0)),))


def test_hidden_foes_and_those_the_gm_has_taken_over_fight_too():
    game = table("aim", "A.G", G=KILLER | {"hidden": True, "manual": True})
    game.play("GM: real dice both")
    outcome = encounter(game).fight(0)
    assert (outcome.winner, outcome.rounds) == ("foes", 1)


def test_both_sides_know_where_the_other_is():
    game = table("aim", "A.... ####+ G....", G=KILLER)
    assert encounter(game).fight(0).winner == "foes"


def test_a_long_march_is_no_stalemate():
    outcome = encounter(table("aim", f"A{'.' * 70}G", A={"fight": 20, "pack": ["Sabre"]}, G={"mvmt": 0})).fight(0)
    assert outcome.winner == "party"
    assert outcome.rounds > FUTILE_ROUNDS


def test_sides_that_cannot_meet_draw_early():
    outcome = encounter(table("aim", "A#G", A=KILLER, G=KILLER)).fight(0)
    assert (outcome.winner, outcome.rounds) == (None, IDLE_ROUNDS)


def test_blows_that_cannot_hurt_end_in_a_draw():
    outcome = encounter(table("aim", "AG", A=KILLER | {"shoot": -20, "stealth": -20}, G={"mvmt": 0})).fight(0)
    assert (outcome.winner, outcome.rounds) == (None, FUTILE_ROUNDS)


def test_if_both_sides_fall_at_once_it_is_a_draw():
    game = table("aim", "AG", A=KILLER | {"hp": 1}, G={"reactions": ["Backhand"]})
    outcome = encounter(game).fight(0)
    assert (outcome.winner, len(outcome.falls)) == (None, 2)


def test_foes_are_named_as_in_an_order():
    assert encounter(table("aim", "AGHI"), ["i", " G ", "G"]).foes == ("G", "I")


@pytest.mark.parametrize(
    ("drawing", "foes", "cause"),
    [
        ("G.", None, "no party"),
        ("A.", None, "no foes"),
        ("AG", [], "at least one"),
        ("AG", ["A"], "not a standing foe"),
        ("AG", ["G 2"], "not a standing foe"),
    ],
)
def test_a_fight_needs_two_sides(drawing, foes, cause):
    with pytest.raises(Refusal, match=cause):
        encounter(table("aim", drawing), foes)
