from tests.rulesets.clog.field import field
from tests.ui.driver import playing


def test_a_digit_answers_only_if_no_longer_number_begins_with_it(app):
    game = field("AG")
    game.play("GM: pause on", "G: brace", "end")
    hand = playing(app, game)
    hand.key("v")
    hand.settle()
    hand.key("1")
    assert game.game.question
    hand.key("7")
    assert "7 by the GM" in game.log()
