"""A map and a save with hazards that shine, and one that does not."""

import shutil

import pytest

from tests.samples.make import HERE
from vtt import open_game


@pytest.mark.parametrize(("name", "radii"), [("map.toml", [1, 0]), ("game.vtt", [1, 0, 3])])
def test_the_sample_keeps_its_hazards_light(name, radii, tmp_path):
    with open_game(shutil.copytree(HERE / "firelight", tmp_path / "copy") / name) as game:
        assert [hazard.light for hazard in game.state.board.hazards] == radii
