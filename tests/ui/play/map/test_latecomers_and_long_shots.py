"""A hero made in mid-map, and clicks that must do what they seem to."""

from tests.rulesets.skirmish.kit import archer, dummy, skirmish
from tests.ui.driver import playing


def joined():
    game = skirmish("A.....")
    game.play("A: move E1", 'GM: add "New hero" at 3,0 as Zed')
    return game


def test_a_latecomer_is_fitted_out_until_it_first_moves():
    game = joined()
    game.play("Zed: raise ATK", "Zed: learn Fleet", "end", "end", "Zed: buy Sword", "Zed: buy Leather Coat")
    assert (game["Zed"].atk, [gear.name for gear in game["Zed"].equipped]) == (1, ["Sword", "Leather Coat"])
    assert "between maps" in game.refuses("A: buy Arrow")
    game.play("Zed: unequip Leather Coat", "Zed: wear Leather Coat", "Zed: move E1")
    assert "between maps" in game.refuses("Zed: buy Arrow")


def test_a_hero_made_before_the_first_round_is_no_latecomer():
    game = skirmish("A.....")
    game.play('GM: add "New hero" at 3,0 as Zed', "A: move E1")
    assert "between maps" in game.refuses("Zed: buy Arrow")


def test_the_panels_offer_only_what_can_be_spent():
    game = joined()

    def offered():
        return {p.title for p in game.outlook().panels("Zed") if any(cell.offers for row in p.rows for cell in row)}

    assert offered() == {"Growth", "Market"}
    game.play("Zed: recover")
    assert offered() == set()


def test_a_double_click_on_a_talent_costs_no_money(app):
    game = joined()
    hand = playing(app, game)
    hand.click(hand.at((3, 0)))
    hand.click("Growth")
    hand.settle()
    where = next(spot.rect.center for spot in hand.window.spots if spot.label == "Duelist 0/3")
    hand.click(where)
    hand.click(where)
    assert ([talent.name for talent in game["Zed"].talents], game["Zed"].money) == (["Duelist"], 60)
    hand.click("Take a rank back for $5")
    assert (game["Zed"].talents, game["Zed"].money) == ((), 55)


def test_a_click_on_a_far_foe_walks_just_into_range_and_shoots(app):
    game = skirmish("A...........G", A=archer(), G=dummy())
    hand = playing(app, game)
    hand.click(hand.at((0, 0)))
    hand.attack((12, 0))
    hand.settle()
    assert game["A"].at == (4, 0)
    assert game["G"].hp < 40


def test_a_switch_is_thrown_and_not_opened(app):
    game = skirmish("A....", switch=[{"at": [4, 0]}])
    hand = playing(app, game)
    hand.click(hand.at((0, 0)))
    assert hand.screen.seat.choices.intent(((4, 0),), None).offer.label == "Throw switch"
    hand.click(hand.at((4, 0)))
    hand.settle()
    assert game.state.board.switches[0].on
