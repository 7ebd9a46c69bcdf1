"""The GM types results for initiative, and moves creatures in the order."""

import pytest

from tests.table import table

every_order = pytest.mark.parametrize("rules", ["endurance", "freeform", "percentile"])


def started(rules):
    game = table(rules, "ABCG")
    game.play(
        *(f"GM: initiative {name} {result}" for name, result in zip("ABCG", (9, 7.5, 3, 5), strict=True)), "start"
    )
    return game


def order_of(game):
    turn = game.game.rules.turn(game.state)
    return " ".join(f"[{name}]" if name in turn.names else name for name in turn.queue)


@every_order
def test_results_typed_before_the_fight_take_the_place_of_the_rolls_once(rules):
    game = started(rules)
    assert (order_of(game), game.game.rolled) == ("[A] B G C", [])
    game.play("GM: end fight", "start")
    assert game.game.rolled


@every_order
def test_until_a_turn_has_ended_the_fight_starts_from_the_top(rules):
    game = started(rules)
    game.play("GM: initiative C 20")
    assert order_of(game) == "[C] A B G"
    game.play("end", "GM: initiative G 30")
    assert (order_of(game), game.state.round) == ("G C [A] B", 1)


@every_order
def test_one_who_is_put_later_in_its_own_turn_passes_the_turn_on(rules):
    game = started(rules)
    game.play("end", "GM: initiative B after C")
    assert order_of(game) == "A [G] C B"
    game.play("GM: initiative B before C")
    assert order_of(game) == "A [G] B C"


@every_order
def test_one_who_is_put_earlier_in_its_own_turn_keeps_it_and_nobody_acts_twice(rules):
    game = started(rules)
    game.play("end", "end", "GM: initiative G before B", "GM: initiative G 30")
    assert order_of(game) == "[G] A B C"
    game.play("end")
    assert (order_of(game), game.state.round) == ("G A B [C]", 1)
    game.play("end", "end")
    assert (order_of(game), game.state.round) == ("G [A] B C", 2)


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ("A high", "“high” is not a result"),
        ("A nan", "not a result"),
        ("A", "needs a result"),
        ("A after A", "another"),
    ],
)
def test_a_slip_is_named(order, reason):
    assert reason in started("freeform").refuses(f"GM: initiative {order}")
