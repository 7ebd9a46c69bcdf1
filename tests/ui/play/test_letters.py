import pytest

from tests.table import table
from tests.ui.driver import playing
from vtt.engine.model.view import Audience
from vtt.engine.orders.refusal import Refusal
from vtt.engine.orders.words import GM, Order


@pytest.fixture
def game():
    game = table("skirmish", "A....#.", A={"equipped": ["Sword"]})
    game.play("GM: add Giant Rat at 6,0", "GM: add Giant Rat at 1,0", "GM: set Giant Rat 2 max_hp 40", "start")
    return game


def test_the_players_attack_a_lettered_foe_by_clicking_it(app, game):
    _, players = playing(app, game, table=True)
    players.click(players.at((0, 0)))
    game.play("dice 5")
    players.attack((1, 0))
    assert "A attacks Giant Rat A with Sword." in game.log(Audience.PLAYERS)
    assert "A attacks Giant Rat 2 with Sword." in game.log()


def test_the_gm_handles_a_lettered_foe_in_the_players_view(app, game):
    gm = playing(app, game)
    gm.screen.seat.look_as(Audience.PLAYERS)
    gm.click(gm.at((1, 0)), button=3)
    gm.click("Take over")
    assert [game[name].manual for name in ("Giant Rat", "Giant Rat 2")] == [False, True]


@pytest.mark.parametrize("order", [Order(GM, "reveal all"), Order("Giant Rat A", "move E1")])
def test_the_players_window_orders_neither_as_the_gm_nor_for_a_foe(app, game, order):
    _, players = playing(app, game, table=True)
    with pytest.raises(Refusal, match="for the GM to do"):
        players.screen.seat.give(order)
