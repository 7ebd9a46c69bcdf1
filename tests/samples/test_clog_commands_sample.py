"""A save with two Commands written for one creature still opens whole."""

import shutil

from tests.samples.make import HERE
from vtt import open_game


def test_both_commands_are_still_written_and_are_carried_out(tmp_path):
    with open_game(shutil.copy(HERE / "clog-commands" / "game.vtt", tmp_path)) as game:
        assert game.report()["creatures"]["A"]["order"] == "RA G, drop pack"
        game.play("end")
        assert [item.name for item in game.state.items] == ["Potion"]
