"""Picking up and clicking large and neutral tokens."""

from tests.table import table
from tests.ui.driver import playing


def test_a_large_hero_is_dragged_by_any_of_its_squares_in_either_window(app):
    game = table("skirmish", "A....... ........ ........", A={"size": 2})
    gm, players = playing(app, game, table=True)
    gm.drag(gm.at((1, 1)), gm.at((3, 2)))
    assert game["A"].at == (2, 1)
    players.settle()
    players.drag(players.at((3, 1)), players.at((6, 1)))
    assert game["A"].at == (5, 1)


def test_a_click_on_the_far_corner_of_a_large_foe_walks_to_its_near_side_and_attacks(app):
    game = table("skirmish", "A...G.. ....... .......", A={"equipped": ["Sword"]}, G={"size": 3, "max_hp": 30})
    game.play("dice 6")
    hand = playing(app, game)
    hand.click(hand.at((0, 0)))
    hand.attack((6, 2))
    assert (game["A"].at, game["G"].health < 1) == ((3, 0), True)


def test_a_click_on_a_neutral_selects_it_and_the_gm_drags_it_out_of_turn(app):
    game = table("skirmish", "AN....", A={"equipped": ["Sword"]}, N={"side": "neutral"})
    hand = playing(app, game)
    hand.click(hand.at((0, 0)))
    hand.click(hand.at((1, 0)))
    assert (hand.screen.seat.selected, game["N"].health) == ("N", 1)
    hand.drag(hand.at((1, 0)), hand.at((4, 0)))
    assert game["N"].at == (4, 0)
