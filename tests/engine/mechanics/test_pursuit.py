import pytest

from tests.table import table


@pytest.mark.parametrize("rules", ["endurance", "clog", "percentile"])
def test_a_door_is_opened_from_the_side_if_a_friend_stands_before_it(rules):
    game = table(rules, "...#. B.A+. ...#.", A={"manual": True})
    game.play(*["auto"] * 8)
    assert game.state.board.door_at((3, 1)).open


def test_a_beast_makes_way_for_one_who_can_open_the_door():
    game = table("percentile", "####. B.A+. ####.", A={"intelligence": 1})
    assert not game["A"].sentient
    game.play(*["auto"] * 8)
    assert game.state.board.door_at((3, 1)).open
