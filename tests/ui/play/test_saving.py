"""The window warns of a save in trouble, and play goes on."""

import errno

from tests.table import Table, table
from tests.ui.driver import playing
from vtt.files.opening import open_game
from vtt.files.save import records


def skirmish(drawing, **keys):
    return table("skirmish", drawing, **keys)


def test_with_the_saves_drive_unplugged_the_window_warns_and_plays_on(app, tmp_path, monkeypatch):
    def unplugged(*how):
        raise OSError(errno.EIO, "Input/output error")

    game = skirmish("A....G", save=tmp_path / "game.vtt")
    hand = playing(app, game)
    with monkeypatch.context() as patch:
        patch.setattr(game.game.save._records._home.file, "seek", unplugged)
        patch.setattr(records, "locked", unplugged)
        hand.drag(hand.at((0, 0)), hand.at((2, 0)))
        hand.settle()
        assert (game["A"].at, "Save elsewhere…" in hand.labels) == ((2, 0), True)
    hand.click("End turn")
    hand.settle()
    assert "Save elsewhere…" not in hand.labels
    assert Table(open_game(tmp_path / "game.vtt")).json["creatures"] == game.json["creatures"]


def test_a_game_whose_save_was_overwritten_goes_on_in_a_new_one(app, tmp_path):
    hand = playing(app, skirmish("A....G", save=tmp_path / "game.vtt"))
    (tmp_path / "game.vtt").write_bytes(b"something else")
    hand.drag(hand.at((0, 0)), hand.at((2, 0)))
    hand.settle()
    hand.click("Save elsewhere…")
    hand.click("Show it")
    hand.type(str(tmp_path / "other"))
    hand.key("enter")
    hand.click("Go on from here")
    hand.click("End turn")
    again = Table(open_game(tmp_path / "other.vtt"))
    assert (again["A"].at, again.game.history.milestones()[1].title) == ((2, 0), "end")
    assert (tmp_path / "game.vtt").read_bytes() == b"something else"


def test_a_save_in_trouble_warns_until_it_is_moved(app, tmp_path):
    game = skirmish("A....G", save=tmp_path / "game.vtt")
    rival = Table(open_game(tmp_path / "game.vtt"))
    hand = playing(app, game)
    rival.play("end")
    hand.drag(hand.at((0, 0)), hand.at((2, 0)))
    hand.settle()
    hand.click("Save elsewhere…")
    hand.click("Show it")
    hand.type(str(tmp_path / "other"))
    hand.key("enter")
    assert "Save elsewhere…" not in hand.labels
    assert Table(open_game(tmp_path / "other.vtt"))["A"].at == (2, 0)
