"""Travel between maps, and characters that outlive a game."""

import shutil
from dataclasses import replace

import pytest

from tests.files.pictured import png
from tests.rulesets.playout import maps_of
from tests.table import Table, map_text, table
from vtt import open_game
from vtt.files.checking import check
from vtt.files.folders import user_folder
from vtt.rulesets import ruleset_names


@pytest.fixture
def game(tmp_path):
    folder = tmp_path / "adventure"
    folder.mkdir()
    (folder / "inn.toml").write_text(map_text("skirmish", "AB.+.G", name="The inn", next="cave", A={"xp": 7}))
    (folder / "cave.toml").write_text(map_text("skirmish", "C...#H", start=[2, 0], H={"name": "a"}))
    (folder / "field.toml").write_text(map_text("skirmish", "...."))
    with open_game(folder / "inn.toml", seed=1, save=folder / "game.vtt") as opened:
        yield Table(opened)


def test_the_party_arrives_at_the_start_in_place_of_the_maps_own_and_keeps_its_names(game):
    game.play("GM: give A Sword", "GM: travel to CAVE")
    assert [(c.name, c.side) for c in game.state.creatures] == [("A", "party"), ("B", "party"), ("a 2", "foes")]
    assert (game["A"].at, game["A"].xp, game.json["creatures"]["A"]["pack"]) == ((2, 0), 7, {"Sword": 1})


def test_a_map_that_is_returned_to_is_as_it_was_left_even_if_its_file_is_gone(game, tmp_path):
    game.play("GM: open 3,0", "GM: set G hp 3", "GM: drop Sword at 2,0")
    left = game.state
    game.play("GM: travel to cave")
    (tmp_path / "adventure" / "inn.toml").unlink()
    with open_game(game.game.save.path) as again:
        again.play("GM: travel to the inn")
        assert replace(again.state, elsewhere=(), board=left.board, ledger=left.ledger) == left
        assert again.state.board == replace(left.board, start=(0, 0))


def test_travel_is_one_step_and_rests_unless_told_not_to(game):
    game.play("GM: set A hp 2")
    before = game.state
    game.play("GM: travel to cave without rest")
    assert game["A"].hp == 2
    game.play("undo")
    assert game.state == before
    game.play("GM: travel to field at 3,0")
    assert (game["A"].hp, game["A"].at) == (10, (3, 0))


@pytest.mark.parametrize(
    ("where", "cause"),
    [
        ("inn", "already in"),
        ("field", "no start"),
        ("cave at 9,9", "off the map"),
        ("cvae", "“cave”?"),
        ("ford", "clog"),
    ],
)
def test_a_journey_that_cannot_be_made_is_refused(game, where, cause):
    assert cause in game.refuses(f"GM: travel to {where}")


def test_an_adventure_goes_on_after_its_folder_has_moved(game, tmp_path):
    game.game.close()
    shutil.move(tmp_path / "adventure", tmp_path / "elsewhere")
    with open_game(tmp_path / "elsewhere" / "game.vtt") as moved:
        moved.play(f"GM: travel to {moved.state.next}")
        assert moved.state.name == "cave"


def test_a_kept_character_joins_another_game_with_its_gear_and_picture(tmp_path):
    (tmp_path / "ann.png").write_bytes(png("red"))
    ann = {"name": "Ann", "like": "Fenn", "xp": 9, "picture": "ann.png"}
    (tmp_path / "map.toml").write_text(map_text("skirmish", "A.", A=ann))
    with open_game(tmp_path / "map.toml") as first:
        for line in ("GM: keep Ann", "GM: change Ann xp by 1", "GM: keep Ann"):
            first.play(line)
    other = table("skirmish", "..")
    other.play("GM: add Ann at 0,0")
    assert other["Ann"] == first.state["Ann"]
    assert other.game.save.pictures[other["Ann"].picture] == png("red")


@pytest.mark.parametrize("rules", ruleset_names())
def test_a_character_of_any_ruleset_is_kept_as_a_sound_library(rules):
    with open_game(maps_of(rules)[0], seed=1) as game:
        game.play(f"GM: set {game.state.standing('party')[0].name} name Keepsake")
        hero = game.state["Keepsake"]
        for line in (f"GM: keep {hero.name}", f"GM: remove {hero.name}"):
            game.play(line)
        game.play(f"GM: add {hero.name} at {hero.at[0]},{hero.at[1]}")
        back, rested = (game.rules.travelled(creature, rested=True) for creature in (game.state[hero.name], hero))
        assert back == rested
    assert [check(path) for path in (user_folder() / "library").glob("*.toml")] == ["library"]


def test_keeping_a_ready_made_hero_leaves_the_bundled_maps_as_they_are():
    with open_game("crypt") as first:
        first.play("GM: set Brenna level 9")
        first.play("GM: keep Brenna")
    with open_game("crypt") as second:
        second.play("GM: add Brenna the Veteran at 3,9")
        assert (second.state["Brenna"].level, second.state["Brenna the Veteran"].level) == (3, 9)
