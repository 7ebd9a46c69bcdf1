import pytest

from tests.rulesets.situations import assert_twins, shown_to_players
from tests.table import Table, table
from vtt import open_game
from vtt.engine.model.view import Audience
from vtt.files.libraries import bundled
from vtt.rulesets import ruleset, ruleset_names

ROOM = ["A....#..", ".....#.."]


def names(game):
    return [token.name for token in game.outlook().view.tokens if token.side == "foes"]


def with_rats(hidden, **keys):
    game = table("skirmish", ROOM, A={"equipped": ["Sword"]}, **keys)
    game.play(*[f"GM: add Giant Rat at {x},1 hidden" for x in range(2, 2 + hidden)], "GM: add Giant Rat at 1,0")
    return game


def test_the_third_rat_is_the_first_to_the_players():
    game = with_rats(2)
    assert names(game) == ["Giant Rat A"]
    assert game.log(Audience.PLAYERS) == "Giant Rat A arrives at 1,0.\nGiant Rat A wakes."
    assert [*game.json["creatures"]] == ["A", "Giant Rat", "Giant Rat 2", "Giant Rat 3"]
    game.play("GM: reveal Giant Rat 2", "GM: reveal Giant Rat")
    assert sorted((t.at, t.name) for t in game.outlook().view.tokens)[1:] == [
        ((1, 0), "Giant Rat A"),
        ((2, 1), "Giant Rat C"),
        ((3, 1), "Giant Rat B"),
    ]


def test_orders_take_either_name_and_the_gm_sees_both():
    game = with_rats(2)
    assert game.play("odds A: attack giant rat a") == game.play("odds A: attack Giant Rat 3")
    game.play("GM: set Giant Rat A hp to 1", "dice 1", "A: if Giant Rat A is alive then attack Giant Rat A", "end")
    game.play("Giant Rat A: move E1")
    assert (game["Giant Rat 3"].hp, game["Giant Rat 3"].at) == (1, (2, 0))
    assert game.outlook(Audience.GM).view.tokens[-1].alias == "Giant Rat A"
    assert game.refuses("GM: overrule Giant Rat A: dance").startswith("“dance”")


def test_a_refusal_uses_the_players_name():
    game = with_rats(2)
    game.play("GM: move Giant Rat 3 to 4,0")
    assert "Giant Rat A" in game.refuses("A: attack 4,0")
    assert "Giant Rat 3" not in game.refuses("A: attack Giant Ratt")


def test_a_foe_with_a_name_of_its_own_has_no_letter_until_a_second_is_seen():
    orcs = [{"name": name, "side": "foes", "at": at} for name, at in (("Orc", [7, 0]), ("Orc 2", [1, 0]))]
    game = table("skirmish", ROOM, creature=orcs)
    assert names(game) == ["Orc"]
    game.play("dice 9", "A: attack Orc")
    assert game["Orc"].health == 1 > game["Orc 2"].health
    game.play("GM: move Orc to 3,0")
    assert names(game) == ["Orc B", "Orc A"]


def test_a_letter_is_never_given_twice_nor_is_it_anothers_real_name():
    game = with_rats(0)
    game.play("GM: remove Giant Rat", "GM: add Giant Rat at 2,0 as Giant Rat B", "GM: add Giant Rat at 3,0")
    assert names(game) == ["Giant Rat B", "Giant Rat C"]


def test_a_foe_that_is_only_glimpsed_gets_its_letter_and_letters_are_saved(tmp_path):
    rats = [{"like": "Giant Rat", "name": f"Giant Rat {n}", "side": "foes", "at": [x, 1]} for n, x in ((7, 6), (8, 8))]
    game = table(
        "skirmish",
        ["A........", "#####...."],
        creature=rats,
        sight=5,
        save=tmp_path / "g.vtt",
    )
    assert names(game) == []
    game.play("end", "Giant Rat 8: move W3,N1,E3", "GM: move Giant Rat 7 to 2,0")
    assert "Giant Rat A passes out of sight" in game.log(Audience.PLAYERS)
    game.game.close()
    assert names(Table(open_game(tmp_path / "g.vtt"))) == ["Giant Rat B"]


@pytest.mark.parametrize("rules", ruleset_names())
def test_unseen_namesakes_change_nothing_for_the_players(rules):
    recruits = ruleset(rules).recruits(bundled(ruleset(rules)))
    hero = next(table for table in recruits.values() if table["side"] == "party")
    kind, foe = next(pair for pair in recruits.items() if pair[1]["side"] == "foes")

    def twin(*numbers):
        places = ([2, 0], [3, 1], [7, 0])
        foes = [
            {**foe, "name": f"{kind}{n}", "at": at, "hidden": at[0] == 7} for n, at in zip(numbers, places, strict=True)
        ]
        return table(rules, ROOM, A=dict(hero), creature=foes)

    first, second = twin("", " 2", " 3"), twin(" 5", " 2", "")
    assert_twins(first, second, "start")
    for _ in range(8):
        assert_twins(first, second, "answer auto" if first.game.question else "auto")
    assert f"{kind} A" in first.log(Audience.PLAYERS)
    assert f"{kind} 2" not in repr(shown_to_players(first)) + repr(first.outlook().state)
