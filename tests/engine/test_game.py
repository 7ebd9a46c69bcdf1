"""Steps, dice and questions, played with the example ruleset."""

import pytest

from tests.table import Table, table
from vtt.engine.model.view import Audience
from vtt.files.opening import open_game


def test_a_ruleset_from_another_package_plays(brawl):
    game = table(brawl, "A..G")
    game.play("A: move next to G", "end", "dice 4", "auto", "dice 3", "A: punch east")
    assert (game["A"].hp, game["G"].hp, game.state.round) == (2, 3, 2)


def test_undo_is_no_free_reroll(brawl):
    game = table(brawl, "AG", G={"hp": 100})
    for _ in range(6):
        game.play("A: punch G", "undo")
    assert len(game.game.rolled) == 6
    assert len(set(game.game.rolled)) == 1


def test_a_refused_order_uses_no_die_and_starts_no_round(brawl):
    game = table(brawl, "AG")
    game.play("dice 3")
    assert "“hard”" in game.refuses("A: punch G hard")
    assert game.state.round == 0
    game.play("A: punch G")
    assert game.game.rolled == [3]


def test_an_impossible_face_is_refused(brawl):
    game = table(brawl, "AG")
    game.play("dice 5")
    assert game.refuses("A: punch G") == "A d4 cannot show 5."
    game.play("dice", "A: punch G")


def test_real_dice_wait_through_a_restart_and_each_event_is_told_once(brawl, tmp_path):
    game = table(brawl, "AG", save=tmp_path / "game.vtt")
    game.play("GM: real dice players", "A: punch G")
    game.game.close()
    game = Table(open_game(tmp_path / "game.vtt"))
    assert game.game.question.prompt == "A rolls 1d4 to punch"
    assert "must answer first" in game.refuses("end")
    assert "cannot show 7" in game.refuses("answer 7")
    game.play("answer 2")
    assert (game["G"].hp, game.game.rolled) == (4, [2])
    assert game.log().count("A punches G") == 1
    game.play("undo", "answer 4")
    assert game["G"].hp == 2


def test_answers_that_no_longer_fit_drop_the_order(brawl, monkeypatch):
    game = table(brawl, "AG")
    game.play("GM: real dice both", "A: punch G")
    rules = game.game.rules
    monkeypatch.setitem(rules.verbs, "punch", lambda referee, who, words: words.rest("a target"))
    game.play("answer 2")
    assert game.game.question is None
    assert "was dropped" in game.log()
    assert "was dropped" not in game.log(Audience.PLAYERS)


def test_playing_on_from_an_old_step_keeps_the_abandoned_ones(brawl):
    game = table(brawl, "A...G")
    game.play("A: move E1", "end", "undo", "undo", "A: move E2")
    assert "nothing to redo" in game.refuses("redo")
    game.game.history.go(2)
    assert (game["A"].at, game.state.ledger.side) == ((1, 0), "foes")


def test_odds_change_nothing(brawl):
    game = table(brawl, "AG", G={"hp": 4})
    odds = game.play("odds A: punch G")
    assert (odds.hit, odds.mean, odds.drop) == pytest.approx((1, 2.5, 0.25))
    assert (len(game.game.history), game.game.rolled) == (1, [])


@pytest.mark.parametrize(
    "name", ["<b>Orc", "A&B", "Иван", "勇者", "Orc: the 2nd", "#1", 'Big "Al"', "two\nlines", "end"]
)
def test_any_name_can_give_and_take_orders(brawl, name):
    game = table(brawl, "AG", A={"name": name})
    game.play("dice 1 2", f"{name.upper()}: punch G", "end", f"G: punch {name}")
    assert (game["G"].hp, game[name].hp) == (5, 4)


def test_a_typo_gets_a_suggestion(brawl):
    game = table(brawl, "AG", A={"name": "Annika"}, G={"name": "Goblin 1"})
    assert "“punch”?" in game.refuses("Annika: pnuch Goblin 1")
    assert "“Goblin”?" in game.refuses("Annika: punch Gobiln")
    assert "“Annika”?" in game.refuses("Anika: punch Goblin 1")
    assert "“undo”?" in game.refuses("udno")
