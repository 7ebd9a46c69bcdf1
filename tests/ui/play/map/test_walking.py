"""Walks of several rounds, while all is quiet."""

import pytest

from tests.table import table
from tests.ui.driver import playing

SLOW = {"move": 3}


def test_a_long_drag_takes_as_many_rounds_as_it_needs(app):
    game = table("skirmish", "A..........", A=SLOW)
    _, players = playing(app, game, table=True)
    players.drag(players.at((0, 0)), players.at((10, 0)))
    assert (game["A"].at, game.state.round, players.complaint) == ((10, 0), 4, None)


def test_it_goes_past_a_friend_on_whom_a_move_would_end(app):
    game = table("skirmish", "A..B....", A=SLOW)
    hand = playing(app, game)
    hand.drag(hand.at((0, 0)), hand.at((7, 0)))
    assert game["A"].at == (7, 0)


@pytest.mark.parametrize(
    ("niche", "keys"),
    [
        ("G", {}),
        (".", {"item": [{"name": "Knife", "kind": "melee", "at": [6, 2]}]}),
        (".", {"note": [{"text": "A draught.", "at": [6, 2], "hint": True}]}),
        (".", {"trap": [{"name": "Pit", "at": [[6, 0]], "damage": "1", "difficulty": 99}]}),
    ],
)
def test_it_stops_when_something_is_noticed_or_happens(app, niche, keys):
    game = table("skirmish", ["A............", "######.######", f"######{niche}######"], A=SLOW, **keys)
    hand = playing(app, game)
    hand.drag(hand.at((0, 0)), hand.at((12, 0)))
    assert game["A"].at == (6, 0)


def test_it_asks_before_a_round_that_would_hurt(app):
    game = table("skirmish", "A.......", A=SLOW | {"effects": [{"name": "Toxin", "magnitude": 10}]})
    hand = playing(app, game)
    hand.drag(hand.at((0, 0)), hand.at((7, 0)))
    assert (game["A"].at, game["A"].hp, app.window.dialogs[-1].title) == ((3, 0), 10, "End the round?")


def test_a_click_on_a_far_door_walks_there_and_opens_it(app):
    game = table("skirmish", "A........+.", A=SLOW)
    hand = playing(app, game)
    hand.click(hand.at((9, 0)))
    assert (game["A"].at, game.state.board.door_at((9, 0)).open) == ((8, 0), True)


@pytest.mark.parametrize(
    ("lock", "visits", "ends"), [({}, [], (8, 0)), ({"lock": 3}, [], (8, 0)), ({"lock": 3}, ["8,0", "0,0"], (0, 0))]
)
def test_a_far_chest_is_walked_to_unless_that_is_known_to_be_in_vain(app, lock, visits, ends):
    game = table("skirmish", "A.........", A=SLOW, chest=[{"at": [9, 0], **lock}])
    game.play("", *(f"GM: move A to {square}" for square in visits))
    hand = playing(app, game)
    hand.click(hand.at((9, 0)))
    assert (game["A"].at, game.state.board.chests[0].open) == (ends, not lock)
    assert ("locked" in (hand.complaint or "")) == bool(lock)
