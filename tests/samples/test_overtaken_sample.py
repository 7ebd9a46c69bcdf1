"""A save in which the GM has put B before A during B's turn."""

import shutil
from pathlib import Path

from vtt import open_game


def test_the_one_who_was_overtaken_does_not_act_again(tmp_path):
    with open_game(Path(shutil.copy(Path(__file__).parent / "overtaken" / "game.vtt", tmp_path))) as game:
        game.play("end")
        assert game.rules.turn(game.state).names == ("C",)
