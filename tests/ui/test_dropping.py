"""Files that are dropped on the window."""

import json

import pygame

from tests.table import map_text, table
from tests.ui.driver import Hand, playing
from vtt.ui.launch import play_test


def test_of_several_files_only_the_first_is_opened_and_only_the_gm_is_told(app, tmp_path):
    gm, players = playing(app, table("skirmish", "A.."), table=True)
    for name in ("one", "two"):
        (tmp_path / f"{name}.toml").write_text(map_text("skirmish", "A."))
        players.send(pygame.DROPFILE, file=str(tmp_path / f"{name}.toml"))
    assert (gm.complaint, players.complaint) == ("One thing at a time: two.toml was not opened.", None)
    gm.click("Open it")
    assert gm.screen.game.state.name == "one"


def test_stat_blocks_that_are_dropped_on_a_game_can_be_added_at_once(app, tmp_path):
    (tmp_path / "mine.json").write_text(json.dumps([{"name": "Bog Wyrm", "hit_points": 40, "armor_class": 15}]))
    game = table("freeform", "A..")
    hand = playing(app, game)
    hand.send(pygame.DROPFILE, file=str(tmp_path / "mine.json"))
    while "OK" not in hand.labels:
        hand.frame()
    hand.click("OK")
    game.play("GM: add Bog Wyrm at 2,0")
    assert game["Bog Wyrm"].hp == 40


def test_a_file_that_is_dropped_on_a_chooser_is_chosen(app, tmp_path):
    pygame.image.save(pygame.Surface((40, 40)), tmp_path / "face.png")
    game = table("skirmish", "A..")
    hand = playing(app, game)
    hand.key(".")
    hand.click("Name and looks…")
    hand.click("Use a picture of your own…")
    hand.click("Show it")
    hand.send(pygame.DROPFILE, file=str(tmp_path / "face.png"))
    hand.click("Use it")
    assert game["A"].picture


def test_a_play_test_says_why_it_takes_no_file(app):
    play_test(app, table("skirmish", "A..").game)
    hand = Hand(app)
    hand.send(pygame.DROPFILE, file="den.toml")
    assert "Go back to the editor" in hand.complaint


def test_a_path_that_pygame_cannot_decode_does_not_end_the_program(app, monkeypatch):
    said = []

    def events():
        if app.window.dialogs:
            said.append(app.window.dialogs[-1].text)
            return [pygame.Event(pygame.QUIT)]
        raise SystemError from UnicodeDecodeError("utf-8", b"\xe9", 0, 1, "invalid continuation byte")

    app.back()
    monkeypatch.setattr(pygame.event, "get", events)
    with monkeypatch.context() as patch:
        patch.setattr(app, "close", lambda: None)  # The fixture closes it.
        app.run()
    assert said == ["Its path is not Unicode text. Rename it first."]
