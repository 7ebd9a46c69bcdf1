from tests.table import table
from vtt.engine.model.view import Audience


def started(faces, drawing="A.B.G.H", **keys):
    game = table("percentile", drawing, **keys)
    game.play(f"dice {faces}", "start")
    return game


def queue(game, audience=Audience.GM):
    return "".join(game.outlook(audience).turn.queue)


def test_the_highest_roll_goes_first_and_a_round_follows_the_last():
    game = started("20 40 10 30")
    assert queue(game) == "BHAG"
    game.play("end", "end", "end")
    assert (game.json["turn"], game.state.round) == (["G"], 1)
    game.play("end")
    assert (game.json["turn"], game.state.round) == (["B"], 2)


def test_those_who_tie_roll_again_among_themselves_until_it_is_broken():
    game = started("50 90 50 50  7 7 99  1 2")
    assert queue(game) == "BHGA"
    assert len(game.game.rolled) == 9


def test_the_fallen_are_passed_over_and_keep_their_place():
    game = started("40 30 20 10")
    game.play("GM: set B hp 0", "end")
    assert (game.json["turn"], queue(game)) == (["G"], "AGH")
    game.play("GM: set B hp 5")
    assert queue(game) == "ABGH"


def test_the_turn_passes_on_from_one_who_is_removed():
    game = started("40 30 20 10")
    game.play("end", "GM: remove B")
    assert game.json["turn"] == []
    game.play("end")
    assert (game.json["turn"], game.state.round) == (["G"], 1)


def test_a_latecomer_rolls_for_a_place_and_goes_after_those_it_ties_with():
    game = started("90 50 20 10")
    game.play("dice 35", "GM: add Knight at 1,0 as C")
    assert (queue(game), game.json["turn"]) == ("ABCGH", ["A"])


def test_the_players_get_no_place_name_or_tie_break_of_an_unseen_creature():
    game = started("50 20 10 50  1 2", "A.B.G#H")
    assert queue(game, Audience.PLAYERS) == "ABG"
    assert game.outlook().turn.label == "The GM's turn"
    assert "H" not in game.log(Audience.PLAYERS)
    assert "tie" not in game.log(Audience.PLAYERS)
