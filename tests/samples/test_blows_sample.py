"""A map whose attack names its look, and a save with that attack's area and its miss."""

import shutil

from tests.samples.make import HERE
from vtt import open_game
from vtt.engine.model.events import Noted, Struck


def test_the_sample_keeps_its_keys(tmp_path):
    folder = shutil.copytree(HERE / "blows", tmp_path / "copy")
    with open_game(folder / "map.toml") as game:
        assert game.state["Ann"].attacks[0].shown_as == "frost"
    with open_game(folder / "game.vtt") as game:
        events = [told.players for told in game.history.head.told]
    assert [(event.look, len(event.area)) for event in events if isinstance(event, Struck)] == [("frost", 4)]
    assert [event.missed for event in events if isinstance(event, Noted) and event.flash] == [True]
