"""Which map a campaign goes on to, as its files are changed, moved and named alike."""

from dataclasses import replace

import pytest

from tests.table import Table, map_text
from vtt import open_game
from vtt.engine import campaign
from vtt.files.folders import saves_folder
from vtt.files.save import parts


def write(path, grid="A...", **keys):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(map_text("skirmish", grid, start=[0, 0], **keys))


@pytest.fixture
def game(tmp_path):
    for folder, foe in ("mine", "M"), ("tower", "W"):
        write(tmp_path / "maps" / folder / "level1.toml", name="Level 1", next="level2")
        write(tmp_path / "maps" / folder / "level2.toml", f"..#{foe}", name="Level 2", next="crypt")
        write(tmp_path / "maps" / folder / "crypt.toml", name=f"The {folder}'s crypt")
    saves_folder().mkdir(parents=True, exist_ok=True)
    with open_game(tmp_path / "maps/mine/level1.toml", seed=1, save=saves_folder() / "game.vtt") as opened:
        yield Table(opened)


def test_maps_of_one_name_in_two_folders_stay_apart(game, tmp_path):
    game.play("GM: travel to level2", "GM: set M hp 3", f'GM: travel to "{tmp_path / "maps/tower/level1.toml"}"')
    game.play("GM: travel to level2")
    assert "W" in game.state
    game.play(f'GM: travel to "{tmp_path / "maps/mine/level1.toml"}"', "GM: travel to Level 2")
    assert game["M"].hp == 3
    assert len({scene.identity for scene in (game.state, *game.state.elsewhere)}) == 4
    write(tmp_path / "inn.toml")
    game.play(f'GM: travel to "{tmp_path / "inn.toml"}"')
    assert "several maps" in game.refuses("GM: travel to Level 2")


@pytest.mark.parametrize(("old", "new", "mine"), [("maps/mine", "maps/pit", "maps/pit"), ("maps", "old", "old/mine")])
def test_a_renamed_folder_is_named_and_can_be_pointed_to(game, tmp_path, old, new, mine):
    game.play("GM: drop Sword at 2,0", "GM: travel to level2")
    (tmp_path / old).rename(tmp_path / new)
    assert f"{tmp_path / 'maps/mine'} is gone" in game.refuses("GM: travel to crypt")
    assert "has neither" in game.refuses(f'GM: folder "{tmp_path}"')
    game.play(f'GM: folder "{tmp_path / mine}"', "GM: travel to crypt")
    assert game.state.name == "The mine's crypt"
    game.play("GM: travel to level1")
    assert [item.name for item in game.state.items] == ["Sword"]


@pytest.mark.parametrize("name", ["Level 1", "The adit"])
def test_a_changed_map_is_told_of_and_can_be_played_as_left_or_afresh(game, tmp_path, name):
    first = game.state.identity
    game.play("GM: drop Sword at 2,0", "GM: travel to level2")
    write(tmp_path / "maps/mine/level1.toml", "B.#N", name=name)
    game.play("GM: travel to level1")
    assert (len(game.state.items), "N" in game.state) == (1, False)
    assert "has changed" in game.game.log()[-1]
    assert "has changed" not in " ".join(game.game.log("players"))
    game.play("undo", "GM: travel to level1 afresh at 1,0 without rest")
    assert ([c.name for c in game.state.creatures], game.state.items) == (["A", "N"], ())
    assert (game.state.identity, len(game.state.elsewhere)) == (first, 1)


def test_a_map_that_has_not_changed_is_returned_to_without_a_word(game):
    game.play("GM: travel to level2", "GM: travel to level1")
    assert "has changed" not in " ".join(game.game.log())


def test_a_campaign_saved_by_the_first_release_goes_on(game, tmp_path, monkeypatch):
    game.play("GM: drop Sword at 2,0", "GM: travel to level2")
    with monkeypatch.context() as first_release:
        stored = {
            k: v for k, v in parts.keys_of(parts._Standing).items() if k not in ("digest", "identity", "show_name")
        }
        keys_of = parts.keys_of
        first_release.setattr(parts, "keys_of", lambda kind: stored if kind is parts._Standing else keys_of(kind))
        game.game.save.salvaged().move_to(tmp_path / "old.vtt")
    write(tmp_path / "maps/mine/level1.toml", name="The adit")
    with open_game(tmp_path / "old.vtt") as old:
        assert old.state.digest == ""
        old.play("GM: travel to level1")
        assert (len(old.state.items), len(old.state.elsewhere)) == (1, 1)
        assert "has changed" in old.log()[-1]


def test_the_party_cannot_travel_to_a_map_that_is_full(game, monkeypatch):
    monkeypatch.setattr(campaign, "MOST_CREATURES", 1)
    assert "no room for the party" in game.refuses("GM: travel to level2")


def test_a_new_map_at_an_old_maps_place_gets_an_identity_of_its_own(game):
    moved = replace(game.state, source="elsewhere")
    assert campaign.new_identity(game.state.source, game.state.name, moved) != game.state.identity
