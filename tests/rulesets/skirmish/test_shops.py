"""A merchant's stock, and the open market."""

from tests.table import map_text, table
from tests.ui.driver import playing
from vtt.files.checking import check

WICK = {"name": "Wick", "side": "neutral", "stock": [{"name": "Rope", "count": 2, "price": 3}]}


def inn(drawing="AW..", **keys):
    return table("skirmish", drawing, **{"A": {"money": 10, "pack": ["Dagger"]}, "W": WICK, **keys})


def test_a_stock_is_bought_until_it_runs_out_and_takes_no_action():
    game = inn()
    game.play("start", "A: buy Rope from Wick")
    assert "Wick has 1 Rope" in game.refuses("A: buy 2 Rope from Wick")
    assert "Wick has no Torch" in game.refuses("A: buy Torch from Wick")
    game.play("A: buy rope from wick", "A: search")
    assert (game["A"].money, game.json["creatures"]["A"]["pack"]["Rope"], game["Wick"].stock) == (4, 2, ())
    game.play("A: sell Dagger to Wick")
    assert (game["A"].money, game["Wick"].stock[0].name) == (9, "Dagger")


def test_trade_needs_a_merchant_at_hand_money_and_quiet():
    assert "not next to Wick" in inn("A.W").refuses("A: buy Rope from Wick")
    assert "costs $3" in inn(A={}).refuses("A: buy Rope from Wick")
    assert "does not trade" in inn("AW B.").refuses("A: buy Rope from B")
    fight = inn("AW.G")
    fight.play("start")
    assert "out of combat" in fight.refuses("A: buy Rope from Wick")


def test_a_closed_market_leaves_only_the_merchants():
    game = inn(options={"market": False})
    assert "no open market" in game.refuses("A: buy Rope")
    assert "no open market" in game.refuses("A: sell Dagger")
    assert "Market" not in [panel.title for panel in game.outlook().panels("A")]
    game.play("A: buy Rope from Wick", "GM: market open", "A: buy Torch")
    assert "Market" in [panel.title for panel in game.outlook().panels("A")]


def test_a_letter_for_sale_is_secret_until_it_is_bought():
    letter = {"name": "Letter", "kind": "plain", "price": 1, "handout": "The butler did it."}
    game = inn(W={**WICK, "stock": [letter]})
    assert "butler" not in repr(game.outlook().state)
    game.play("A: buy Letter from Wick")
    assert "The butler did it." in game.log("players")


def test_the_gm_stocks_a_neutral_and_a_player_walks_up_and_buys(app):
    game = inn("A....W", W={"name": "Wick", "side": "neutral"})
    gm, players = playing(app, game, table=True)
    gm.click("GM's view")
    gm.screen.seat.select("Wick")
    gm.click("Stock")
    gm.click("Add a ware")
    gm.type("rope")
    gm.key("enter")
    gm.click(f"${game['Wick'].stock[0].price}")
    gm.type("7")
    gm.key("enter")
    players.screen.seat.select("A")
    players.click(players.at((5, 0)))
    players.settle()
    players.click("Rope  $7")
    assert (game["A"].at, game["A"].money, game["Wick"].stock) == ((4, 0), 3, ())


def test_an_archer_with_no_arrows_and_a_ware_with_no_price_are_listed(tmp_path):
    wick = {**WICK, "stock": [{"name": "Heirloom", "kind": "plain"}]}
    (path := tmp_path / "inn.toml").write_text(map_text("skirmish", "GW", G={"equipped": ["Shortbow"]}, W=wick))
    check(path, (warnings := []).append)
    assert warnings == [
        "creature 1 (G), pack: has no arrows, so its Shortbow cannot shoot",
        "creature 2 (Wick), stock: Heirloom has no price, so it is not for sale",
    ]
