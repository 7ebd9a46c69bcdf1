"""A map and a save with a neutral and a large creature."""

import shutil

import pytest

from tests.samples.make import HERE
from vtt import open_game


@pytest.mark.parametrize("name", ["map.toml", "game.vtt"])
def test_the_sample_keeps_its_keys(name, tmp_path):
    folder = shutil.copytree(HERE / "neutrals-and-sizes", tmp_path / "copy")
    with open_game(folder / name) as game:
        game.play("Ann: move E3")
        assert (game.state["Wick"].side, game.state.occupants((6, 1))) == ("neutral", (game.state["Ogre"],))
