"""The GM's suggestions and corrections, and what ends a pause."""

import pytest

from tests.table import table
from tests.ui.driver import playing
from tests.ui.play.projector.test_twins import cast
from vtt.engine.model.view import Arrow, Audience, Shade
from vtt.rulesets import ruleset_names
from vtt.ui.play.map.suggestion import suggest

SWORD = {"equipped": [{"name": "Blade", "kind": "melee"}]}


def foes_waiting(drawing="A...G", **keys):
    """A game that is reopened in the foes' turn is paused."""
    game = table("skirmish", drawing, **{"G": SWORD, **keys})
    game.play("end")
    return game


def choose(hand, square, option):
    hand.click(hand.at(square), button=3)
    hand.click(option)


def test_a_suggestion_is_drawn_for_the_gm_alone_and_accepted_as_one_step(app):
    game = foes_waiting()
    gm, players = playing(app, game, table=True)
    gm.settle()
    before, steps, midway = players.pixels(), len(game.game.history), gm.at((2, 0))
    ground = gm.window.native.get_surface().get_at(midway)
    choose(gm, (4, 0), "Suggest a move")
    assert {Arrow(((4, 0), (3, 0), (2, 0), (1, 0)), "good"), Shade(frozenset({(0, 0)}), "bad")} < {
        *gm.screen.seat.suggested
    }
    assert gm.window.native.get_surface().get_at(midway) != ground
    assert players.pixels() == before
    game.play("dice 4")
    gm.click("Accept")
    assert (game["G"].at, game["A"].hp, len(game.game.history)) == ((1, 0), 6, steps + 1)
    assert (gm.screen.seat.suggested, game.json["turn"]) == ((), ["G"])


def test_changing_one_order_of_a_suggestion_keeps_the_others(app):
    game = foes_waiting("A...G .....")
    hand = playing(app, game)
    choose(hand, (4, 0), "Suggest a move")
    hand.click("Order 1")
    hand.type("move W1")
    hand.key("enter")
    assert hand.complaint
    assert game["G"].at == (4, 0)
    hand.click("Order 1")
    hand.type("move W3,S1")
    assert hand.screen.seat.suggested[0].path[-1] == (1, 1)
    game.play("dice 4")
    hand.key("enter")
    assert (game["G"].at, game["A"].hp) == ((1, 1), 6)


def test_an_order_can_be_left_out_of_a_suggestion(app):
    game = foes_waiting()
    hand = playing(app, game)
    choose(hand, (4, 0), "Suggest a move")
    hand.click("Leave this out")
    hand.click("Accept")
    assert game["G"].at == (1, 0)
    assert "attacks" not in game.log()


def test_a_suggestion_that_leads_out_of_sight_waits_for_the_gms_view(app):
    game = foes_waiting("A..G.. ####.# ####..", G={"temperament": "coward", "hp": 1, "max_hp": 20, "awake": True})
    hand = playing(app, game)
    choose(hand, (3, 0), "Suggest a move")
    assert (app.window.dialogs, hand.screen.seat.suggested) == ([], ())
    hand.click("Show the GM's view")
    assert hand.screen.seat.suggested[0].path[-1][1] == 2


def test_a_sealed_order_is_not_suggested_in_the_players_view(app):
    hand = playing(app, table("clog", "A...G"))
    choose(hand, (4, 0), "Suggest a move")
    assert (hand.complaint, app.window.dialogs) == ("This is not for the players' eyes.", [])


@pytest.mark.parametrize("rules", ruleset_names())
def test_every_rulesets_suggestion_is_drawn_and_can_be_accepted(app, rules):
    hero, foe = cast(rules)
    game = table(rules, "A..G", A={**hero, "name": "A"}, G={**foe, "name": "G"})
    game.play("start")
    hand = playing(app, game)
    hand.screen.seat.look_as(Audience.GM)
    suggest(hand.screen.seat, hand.screen.seat.outlook.turn.names[0])
    drawn, steps = hand.screen.seat.suggested, len(game.game.history)
    hand.click("Accept")
    assert drawn
    assert len(game.game.history) > steps


def test_values_are_listed_in_words_without_the_rules_bookkeeping(app):
    game = table("skirmish", "A...G")
    hand = playing(app, game)
    choose(hand, (0, 0), "Change a value…")
    labels = [option.label for option in app.window.dialogs[-1].options]
    assert {"HP: 10", "Max HP: not set", "Side: party", "Vulnerable: no", "Pack: none"} <= {*labels}
    assert not {"At", "Manual", "Quiet", "Last seen", "Post"} & {label.partition(":")[0] for label in labels}
    hand.type("temperament")
    hand.key("enter")
    hand.click("Temperament: guard")
    assert game["A"].temperament == "guard"


def test_hidden_numbers_are_not_listed_in_the_players_view(app):
    game = table("skirmish", "A...G")
    game.play("GM: numbers hidden")
    hand = playing(app, game)
    choose(hand, (4, 0), "Change a value…")
    assert app.window.dialogs == []
    assert "GM's view" in hand.complaint


@pytest.mark.parametrize("line", ["end", "End turn", " END. "])
def test_the_foes_play_on_after_a_pause_however_the_end_is_written(app, line):
    game = table("skirmish", "A...G", G=SWORD)
    game.play("A: move E1")
    playing(app, game).screen.session.write(line)
    assert game.state.round == 2


def test_a_foes_name_does_not_end_a_pause(app):
    game = foes_waiting(G={"name": "answerer"})
    playing(app, game).screen.session.write("answerer: move W1")
    assert game.json["turn"] == ["answerer"]


@pytest.mark.parametrize(("order", "round_"), [("G: attack A", 1), ("auto", 2)])
def test_an_answer_goes_by_the_order_that_asked(app, order, round_):
    game = foes_waiting("AG")
    game.play("GM: real dice both")
    session = playing(app, game).screen.session
    session.write(order)
    session.write("answer 4")
    assert (game["A"].hp, game.state.round) == (6, round_)
