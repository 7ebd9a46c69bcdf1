import os
import subprocess
import sys

import pygame
import pytest

from tests.table import map_text
from tests.ui.driver import Hand
from vtt.cli import main
from vtt.files.catalogue import saved_games
from vtt.files.save.backups import copies_of
from vtt.files.settings import Settings
from vtt.ui.play.gm_screen import GmScreen
from vtt.ui.start_screen import StartScreen
from vtt.ui.toolkit.hit_regions import chord


def leave(hand):
    hand.click("Menu")
    hand.click("Leave the game")


def test_a_map_is_picked_by_its_picture_and_continued_with_the_foes_paused(app):
    app.back()
    hand = Hand(app)
    assert "Continue" not in hand.labels
    hand.click("The flooded crypt")
    hand.screen.game.play("end")
    leave(hand)
    hand.click("Continue")
    hand.settle()
    assert hand.screen.seat.outlook.turn.side == "foes"


def test_a_broken_file_gets_its_cause_and_the_screen_stays(app, tmp_path):
    (tmp_path / "bad.toml").write_text(map_text("skirmish", "A.", A={"atack": 2}))
    app.back()
    hand = Hand(app)
    hand.click("Open a file…")
    hand.type(str(tmp_path / "bad.toml"))
    hand.key("enter")
    assert "creature 1 (A), atack: is not a known key" in app.window.dialogs[-1].text
    assert isinstance(hand.screen, StartScreen)


def test_a_damaged_save_is_left_alone_and_a_copy_is_offered(app, tmp_path):
    (tmp_path / "den.toml").write_text(map_text("skirmish", "A...G"))
    app.back()
    hand = Hand(app)
    hand.send(pygame.DROPFILE, file=str(tmp_path / "den.toml"))
    hand.drag(hand.at((0, 0)), hand.at((2, 0)))
    save = hand.screen.game.save.path
    for _ in range(4):
        leave(hand)
        hand.click("Continue")
    leave(hand)
    assert len(copies_of(save)) == 3
    save.write_bytes(cut := save.read_bytes()[:-100])
    hand.click("Continue")
    hand.click("Earlier copies…")
    hand.key("enter")
    assert isinstance(hand.screen, GmScreen)
    assert (hand.screen.game.state["A"].at, save.read_bytes()) == ((2, 0), cut)
    assert hand.screen.game.save.path.parent == save.parent, "nobody plays on in a copy, which will be deleted"


def test_a_damaged_save_that_has_no_copy_goes_on_from_its_last_whole_step(app):
    app.back()
    hand = Hand(app)
    hand.click("The flooded crypt")
    save = hand.screen.game.save.path
    for word in ("one", "two"):
        hand.screen.game.play(f"GM: say {word}")
    leave(hand)
    save.write_bytes(cut := save.read_bytes()[:-30])
    hand.click("Continue")
    assert "whole as far as step 1 (The flooded crypt, before the fight)" in app.window.dialogs[-1].text
    hand.click("Go on from there")
    assert (hand.screen.game.log()[-1], hand.screen.game.save.trouble, save.read_bytes()) == ("one", None, cut)


def test_a_game_that_was_saved_elsewhere_stays_among_the_saved_games(app, tmp_path):
    app.back()
    hand = Hand(app)
    hand.click("The flooded crypt")
    hand.click("Menu")
    hand.click("Save under another name…")
    hand.click("Show it")
    hand.type(str(tmp_path / "stick"))
    hand.key("enter")
    leave(hand)
    hand.click("The flooded crypt")
    assert [path.name for path in saved_games(Settings.load().games)][1] == "stick.vtt"


def test_the_party_travels_to_where_the_gm_clicks(app, tmp_path):
    (tmp_path / "one.toml").write_text(map_text("skirmish", "A.", next="two"))
    (tmp_path / "two.toml").write_text(map_text("skirmish", "....."))
    app.back()
    hand = Hand(app)
    hand.send(pygame.DROPFILE, file=str(tmp_path / "one.toml"))
    hand.click("Travel on")
    for label in "Travel", "Show it", "Arrive here":
        hand.click(label)
    state = hand.screen.game.state
    assert (state.name, state["A"].at) == ("two", (2, 0))


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_no_display_gives_one_clear_message():
    environment = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")}
    done = subprocess.run(
        [sys.executable, "-m", "vtt", "play", "crypt"], env=environment, capture_output=True, text=True
    )
    (message,) = done.stderr.splitlines()
    assert done.returncode == 2
    assert "cannot open a window" in message
    assert "vtt run" in message


def test_a_plain_picture_can_open_in_the_editor_to_get_its_grid(app, tmp_path):
    pygame.image.save(pygame.Surface((400, 300)), tmp_path / "cave.png")
    app.back()
    hand = Hand(app)
    hand.send(pygame.DROPFILE, file=str(tmp_path / "cave.png"))
    hand.click("Set the grid or add walls")
    assert type(hand.screen).__module__.startswith("vtt.editor")


def test_letter_keys_work_in_another_alphabet(app):
    event = pygame.Event(pygame.KEYDOWN, key=ord("я"), scancode=pygame.KSCAN_Z, mod=pygame.KMOD_LCTRL, unicode="я")
    assert chord(event) == "ctrl+z"


def test_the_systems_alt_enter_is_not_the_key_that_ends_a_turn(app):
    assert chord(pygame.Event(pygame.KEYDOWN, key=pygame.K_RETURN, mod=pygame.KMOD_LALT, unicode="\r")) == "alt+enter"


def test_playing_a_damaged_save_from_the_command_line_names_the_ways_back(app, capsys, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    app.back()
    hand = Hand(app)
    hand.click("The flooded crypt")
    hand.screen.game.play("GM: say one")
    save = hand.screen.game.save.path
    leave(hand)
    hand.click("Continue")
    leave(hand)
    save.write_bytes(save.read_bytes()[:-30])
    assert main(["play", str(save)]) == 2
    damage, whole, copy = capsys.readouterr().err.splitlines()
    assert "is damaged" in damage and "its earlier steps are whole" in whole and copy.endswith(str(copies_of(save)[0]))


def test_a_map_from_any_folder_is_listed_once_it_has_been_edited_and_the_chooser_starts_there(app, tmp_path):
    (tmp_path / "campaign").mkdir()
    (path := tmp_path / "campaign" / "inn.toml").write_text(map_text("skirmish", "A..", name="The Lantern Inn"))
    app.editing.edit_file(app, path)
    hand = Hand(app)
    hand.click("Close the editor")
    assert "The Lantern Inn" in hand.labels
    assert Settings.load().maps == [path]
    hand.click("Draw a new map")
    assert hand.screen.context.draft.options == {"market": False}
    hand.click("Save")
    assert "inn.toml" in hand.labels
