"""A map and a save with markers, a barred door and a broken one."""

import shutil

import pytest

from tests.samples.make import HERE
from vtt import open_game
from vtt.engine.mechanics.markers import markers_of


@pytest.mark.parametrize("name", ["map.toml", "game.vtt"])
def test_the_sample_keeps_its_keys(name, tmp_path):
    folder = shutil.copytree(HERE / "markers-and-bars", tmp_path / "copy")
    with open_game(folder / name) as game:
        game.play("end")
        game.play("end")
        assert markers_of(game.state["Ann"]) == {"Cursed": 0, "Prone": 1}
        assert [(door.broken, door.barred) for door in game.state.board.doors] == [(True, None), (False, "east")]
