"""A map and a save with darkness, lights, a railing, a curtain and a drawn face."""

import shutil

import pytest

from tests.samples.make import HERE
from vtt import open_game
from vtt.board.features import Light


@pytest.mark.parametrize(("name", "shines"), [("map.toml", True), ("game.vtt", False)])
def test_the_sample_keeps_its_lights_and_walls(name, shines, tmp_path):
    folder = shutil.copytree(HERE / "lights", tmp_path / "copy")
    moon = Light(at=(8, 0), radius=1, color="#9db8ff", name="Moon", on=shines)
    with open_game(folder / name) as game:
        board, ann = game.state.board, game.state["Ann"]
        assert (board.dark, board.lights) == (True, (moon, Light(at=(4, 1), on=False)))
        assert [wall.stops for wall in board.walls] == ["steps", "sight"]
        assert (ann.emblem, ann.darkvision, [lamp.light for lamp in ann.lamps]) == ("elf+bow", 2, [5])
