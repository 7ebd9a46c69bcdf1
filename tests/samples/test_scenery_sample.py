"""A map and a save with painted ground and props."""

import shutil

import pytest

from tests.samples.make import HERE
from vtt import open_game
from vtt.board.scenery import Prop


@pytest.mark.parametrize("name", ["map.toml", "game.vtt"])
def test_the_sample_keeps_its_ground_and_props(name, tmp_path):
    folder = shutil.copytree(HERE / "scenery", tmp_path / "copy")
    bed, bridge = Prop(kind="bed", at=(1, 1), turn=90), Prop(kind="bridge", at=(7, 1), size=(2, 1))
    with open_game(folder / name) as game:
        board, known = game.state.board, game.state.known
        assert (board.grid[1], board.ground[2], board.props) == ("#oo.+.....", "TTTTTg    ", (bed, bridge))
        assert (known.ground[1], known.props) == ("    pddssd", (bridge,))
