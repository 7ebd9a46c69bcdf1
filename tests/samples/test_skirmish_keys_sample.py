"""A map and a save with skirmish's keys for traps, effects, powers and plain items."""

import shutil

import pytest

from tests.samples.make import HERE
from vtt import open_game


@pytest.mark.parametrize("name", ["map.toml", "game.vtt"])
def test_the_sample_keeps_its_keys(name, tmp_path):
    folder = shutil.copytree(HERE / "skirmish-keys", tmp_path / "copy")
    with open_game(folder / name) as game:
        game.play("Ann: move E3")
        game.play("end")
        ann = game.state["Ann"]
        assert (ann.hp, ann.stunned, game.state.board.traps[0].armed) == (8, True, False)
        assert (ann.effects[0].helpful, ann.pack[0].kind, ann.pack[1].harmful) == (True, "plain", False)
