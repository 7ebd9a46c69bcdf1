import pytest

from tests.rulesets.situations import assert_twins, in_map_order
from tests.table import Table, map_text, table
from vtt import Refusal, open_game
from vtt.engine.model.view import Audience
from vtt.files.checking import check
from vtt.rulesets import ruleset_names

DOWN = {"at": [0, 0], "arrive": [0, 0], "to": "cellar"}
UP = {**DOWN, "to": "inn"}


@pytest.fixture
def inn(tmp_path):
    """A stands on the stairs. The cellar's own hero, F, is only there for playing that map alone."""

    def inn(rules="skirmish", cellar="...F#G", folder="maps", down=DOWN, save=None, **keys):
        (maps := tmp_path / folder).mkdir()
        (maps / "inn.toml").write_text(map_text(rules, "AB...#H", name="The inn", stairs=[down]), "utf-8")
        (maps / "cellar.toml").write_text(map_text(rules, cellar, name="The cellar", stairs=[UP], **keys), "utf-8")
        return Table(open_game(maps / "inn.toml", seed=1, save=save))

    return inn


def whereabouts(game):
    return game.json["map"], [*game.json["creatures"]], game.json["away"]


@pytest.mark.parametrize("rules", ruleset_names())
def test_one_hero_goes_down_alone_and_the_gm_cuts_between_them(inn, rules):
    game = inn(rules)
    assert "stairs" in game.refuses("B: take the stairs")
    game.play("A: take the stairs")
    assert whereabouts(game) == ("The inn", ["B", "H"], {"A": "The cellar"})
    assert "on another map" in game.refuses("A: move E1")
    game.play("GM: show cellar")
    assert whereabouts(game) == ("The cellar", ["A", "G"], {"B": "The inn"})
    game.play("A: take the stairs")
    assert whereabouts(game) == ("The inn", ["A", "B", "H"], {})
    assert "whole party" in game.refuses("GM: show cellar")
    game.play("undo", "undo", "undo")
    assert whereabouts(game) == ("The inn", ["A", "B", "H"], {})


def test_play_follows_the_last_hero_who_arrives_beside_the_first_and_has_not_rested(inn):
    game = inn()
    game.play("GM: set B hp 3", "A: take the stairs", "B: move W1", "B: take the stairs")
    assert (game.json["map"], game["A"].at, game["B"].at, game["B"].hp) == ("The cellar", (0, 0), (1, 0), 3)


@pytest.mark.parametrize("rules", ["skirmish", "aim", "endurance", "percentile"])
def test_down_and_up_again_gives_no_second_turn(inn, rules):
    game = inn(rules, down={**DOWN, "at": [2, 0]})
    game.play("GM: move A to 3,0")
    in_map_order(game) if rules in ("endurance", "percentile") else game.play("start")
    game.play("A: move W1")
    before = game.state.ledger
    game.play("A: take the stairs", "GM: show A", "A: take the stairs")
    assert (game.json["map"], game.state.ledger) == ("The inn", before)


def test_in_a_fight_the_stairs_wait_for_the_heros_turn(inn):
    game = inn()
    game.play("end")
    assert "not A's turn" in game.refuses("A: take the stairs")


def test_time_stands_still_on_the_other_map(inn):
    game = inn()
    game.play(
        "GM: set A effects to [{name = 'Toxin', magnitude = 18}]", "A: take the stairs", *["end"] * 4, "GM: show A"
    )
    assert (game["A"].hp, game.state.round) == (10, 0)


def test_travel_gathers_the_party(inn):
    game = inn()
    game.play("A: take the stairs", "GM: travel to crypt")
    assert ({"A", "B"} <= {*game.state.places}, game.json["away"]) == (True, {})
    game.play("GM: travel to The cellar")
    assert whereabouts(game) == ("The cellar", ["B", "A", "G"], {})


def test_a_split_party_is_saved(inn, tmp_path):
    game = inn(save=tmp_path / "game.vtt")
    game.play("A: take the stairs")
    game.game.close()
    game = Table(open_game(tmp_path / "game.vtt"))
    game.play("GM: show The cellar")
    assert whereabouts(game) == ("The cellar", ["A", "G"], {"B": "The inn"})
    game.game.close()


def test_a_local_with_a_heros_name_is_renamed_and_nobody_is_lost(inn):
    game = inn(creature=[{"name": "B", "side": "foes", "at": [2, 0]}])
    game.play("A: take the stairs", "B: move W1", "B: take the stairs")
    assert {name: sheet["side"] for name, sheet in game.json["creatures"].items()} == {
        "A": "party",
        "B": "party",
        "G": "foes",
        "B 2": "foes",
    }


def test_stairs_within_a_map():
    game = table("skirmish", "A#.B.", stairs=[{"at": [0, 0], "arrive": [3, 0]}])
    offer = game.outlook().preview.checked(game.outlook().preview.offers("A")[-1])
    game.play(str(offer.order(offer.aims[0])))
    assert game["A"].at in ((2, 0), (4, 0))


@pytest.mark.parametrize(
    ("down", "cause", "warning"),
    [
        ({**DOWN, "to": "attic"}, "no map called “attic”", "to: there is no map called “attic”"),
        ({**DOWN, "to": "../inn"}, "no map called", "to: there is no map called"),
        ({**DOWN, "arrive": [40, 0]}, "40,0 is off the map", "arrive: nobody can stand at 40,0 of cellar"),
    ],
)
def test_stairs_that_lead_nowhere_are_named_to_the_gm_alone(inn, tmp_path, down, cause, warning):
    game, warnings = inn(down=down), []
    with pytest.raises(Refusal, match=cause) as caught:
        game.play("A: take the stairs")
    assert (caught.value.public, game["A"].at) == ("These stairs cannot be taken.", (0, 0))
    check(tmp_path / "maps" / "inn.toml", warnings.append)
    assert [warning in text for text in warnings] == [True]


def test_the_players_learn_nothing_of_the_far_end_nor_of_what_is_unseen_there(inn):
    first = inn()
    second = inn(cellar="...F#~", folder="other", note=[{"at": [1, 0], "text": "The butler."}])
    assert_twins(first, second, "A: take the stairs", "GM: show A", "A: move E2", "GM: show B")
    assert [(absent.token.name, absent.place) for absent in first.outlook().away] == [("A", "The cellar")]
    assert_twins(inn(folder="a"), inn(folder="b", down={"at": [0, 0], "arrive": [6, 0]}))
    assert "G" not in first.log(Audience.PLAYERS)


def test_a_file_chosen_in_a_renamed_folder_is_still_the_map_that_was_left(inn, tmp_path):
    game = inn()
    game.play("GM: set H hp 1", "GM: travel to cellar")
    moved = (tmp_path / "maps").rename(tmp_path / "moved")
    game.play(f'GM: travel to "{moved / "inn.toml"}"')
    assert (game["H"].hp, len(game.state.elsewhere)) == (1, 1)
    assert game.state.elsewhere[0].source == str(moved / "cellar.toml")
