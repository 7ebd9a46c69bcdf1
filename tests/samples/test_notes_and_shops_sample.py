"""A map and a save with a handout, a merchant and no open market."""

import shutil

import pytest

from tests.samples.make import HERE
from vtt import open_game


@pytest.mark.parametrize("name", ["map.toml", "game.vtt"])
def test_the_sample_keeps_its_keys(name, tmp_path):
    folder = shutil.copytree(HERE / "notes-and-shops", tmp_path / "copy")
    with open_game(folder / name) as game:
        (note,) = game.state.board.notes
        assert (note.title, note.public, note.secret) == ("The letter", "Bring rope.", "It is forged.")
        assert note.picture in game.save.pictures
        assert game.state.handout == (note.handout if name == "game.vtt" else None)
        game.play("Ann: buy Rope from Wick")
        assert (game.state["Ann"].money, game.state.ledger.options.market) == (7, False)
