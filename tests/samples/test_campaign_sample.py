"""A stored campaign, whose maps have identities and digests, and one a hidden name."""

import shutil

from tests.samples.make import HERE
from vtt import open_game


def test_the_stored_campaign_goes_on_beside_its_maps(tmp_path):
    folder = shutil.copytree(HERE / "campaign", tmp_path / "copy")
    with open_game(folder / "game.vtt") as game:
        assert (game.state.name, game.state.shown_name) == ("The lich's tomb", "")
        assert not game.destination("gate").changed
        game.play("GM: travel to gate")
        assert (game.state.shown_name, [item.name for item in game.state.items]) == ("The gate", ["Sword"])
        game.play("GM: travel to tomb afresh")
        assert (game.state.shown_name, len(game.state.elsewhere)) == ("", 1)
