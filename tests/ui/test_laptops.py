"""Trackpads, input methods and displays that come and go, as SDL reports them on Windows and macOS."""

import os
from pathlib import Path

import pygame
import pytest
from pygame import Rect

from tests.table import table
from tests.ui.driver import Hand, new_app, playing
from tests.ui.sdl import Sdl, plug_in, takes_text
from vtt.files.settings import Settings
from vtt.ui.dialogs import file_chooser
from vtt.ui.dialogs.common import Option, Picker, nothing
from vtt.ui.dialogs.file_chooser import PICTURES, FileChooser
from vtt.ui.launch import play

LAPTOP, TV, SMALL = (0, 0, 1920, 1080), (1920, 0, 1920, 1080), (0, 0, 1280, 720)


@pytest.fixture
def hand(app):
    return playing(app, table("skirmish", "AG....."))


def test_a_trackpad_scrolls_as_far_as_a_wheel(hand):
    def scrolled(*amounts):
        hand.window.scrolls.clear()
        hand.window.open(Picker("Long", [Option(str(n), nothing) for n in range(99)]))
        hand.frame()
        hand.move((640, 400))
        sdl = Sdl(hand)
        for amount in amounts:
            sdl.scroll(amount)
        sdl.deliver()
        hand.window.dismiss()
        return hand.window.scrolls["picker Long"].offset

    assert scrolled(*[-0.125] * 24) == scrolled(-1, -1, -1) > 0


def test_a_turn_of_the_wheel_draws_one_frame_of_one_window(app, monkeypatch):
    gm, players = playing(app, table("skirmish", "A......"), table=True)
    gm.move(gm.at((3, 0)))
    gm.settle()
    draws = []
    for window in gm.window, players.window:
        monkeypatch.setattr(window, "draw", lambda *only, window=window: draws.append(window))
    sdl = Sdl(gm)
    for _ in range(12):
        sdl.scroll(1)
    sdl.deliver()
    assert draws == [gm.window]


def test_cmd_h_is_left_to_the_system_and_cmd_z_undoes(hand):
    hand.screen.session.write("GM: set A hp 3")
    sdl = Sdl(hand)
    for code in pygame.K_h, pygame.K_z:
        sdl.key(code, pygame.KMOD_LGUI)
    sdl.deliver()
    assert (hand.window.dialogs, hand.screen.game.state["A"].hp) == ([], 10)


def test_cmd_w_does_not_close_the_editor_but_ctrl_w_does(app):
    app.back()
    app.editing.edit_file(app, None)
    sdl, editor = Sdl(Hand(app)), app.window.screen
    for mod, stays in (pygame.KMOD_LGUI, True), (pygame.KMOD_LCTRL, False):
        sdl.key(pygame.K_w, mod)
        sdl.deliver()
        assert (app.window.screen is editor) == stays


def test_sdl_is_asked_to_make_ctrl_click_a_right_click(app):
    assert os.environ["SDL_MAC_CTRL_CLICK_EMULATE_RIGHT_CLICK"] == "1"


def test_the_click_that_focuses_a_window_only_shows_the_odds(hand):
    hand.screen.seat.select("A")
    hand.settle()
    foe, sdl = hand.at((1, 0)), Sdl(hand)
    sdl.focus()
    sdl.click(foe)
    sdl.deliver()
    assert (hand.screen.seat.looking_at, hand.window.pointer) == (None, foe)
    sdl.focus()  # Where the system has let it hover, such a click counts.
    sdl.click(foe)
    sdl.deliver()
    assert hand.screen.seat.looking_at


def test_an_order_is_composed_in_an_input_method(hand):
    sdl = Sdl(hand)
    sdl.key(pygame.K_SLASH, text="/")
    sdl.deliver()
    sdl.compose("にほん")
    sdl.key(pygame.K_RETURN)  # It accepts the composition, and must not give the order.
    sdl.deliver()
    entry = hand.window.entry
    field = hand.window.native.get_surface().subsurface(entry.rect)
    assert pygame.mask.from_threshold(field, (255, 255, 255), (60, 60, 60)).count() > 20
    sdl.commit("日本")
    sdl.deliver()
    assert (hand.window.entry.text, entry.composition) == ("日本", "")


def test_an_input_method_is_kept_to_the_text_fields(hand):
    sdl = Sdl(hand)
    sdl.compose("v")
    sdl.deliver()
    assert (hand.screen.seat.audience, takes_text()) == ("gm", False)
    sdl.key(pygame.K_SLASH, pygame.KMOD_LSHIFT)
    sdl.deliver()
    assert type(hand.window.dialogs[-1]).__name__ == "KeySheet"
    for code in pygame.K_ESCAPE, pygame.K_SLASH:
        sdl.key(code)
    sdl.deliver()
    assert takes_text()


def test_escape_closes_a_panel_and_then_the_sheet_in_the_players_window(app):
    _, players = playing(app, table("skirmish", "A..."), table=True)
    players.screen.seat.select("A")
    players.settle()
    players.click("Sheet")
    with_sheet = players.labels
    players.click(players.screen.stage.panels.all[0].title)
    sdl = Sdl(players)
    sdl.key(pygame.K_ESCAPE)
    sdl.deliver()
    assert (players.screen.seat.panel, players.labels) == (None, with_sheet)
    sdl.key(pygame.K_ESCAPE)
    sdl.deliver()
    assert not players.screen.has_way_back


@pytest.mark.parametrize(
    ("remembered", "now"),
    [
        ({"window": (2000, 50, 1200, 700), "displays": [LAPTOP, (1920, 0, 2560, 1440)]}, [LAPTOP, TV]),
        ({"window": (2000, 50, 1200, 700), "displays": [LAPTOP, TV], "table_display": 1}, [LAPTOP, TV]),
        ({"window": (-1800, 50, 1200, 700)}, [LAPTOP, TV]),
        ({"window": (190, 100, 1700, 950)}, [SMALL]),
        ({}, [LAPTOP]),
    ],
)
def test_the_gms_window_opens_whole_on_the_laptop_clear_of_the_taskbar(monkeypatch, remembered, now):
    Settings(**remembered).store()
    plug_in(monkeypatch, *now, taskbar=60)
    app = new_app(None)
    place = app.window.place
    app.close()
    assert Rect(0, 0, now[0][2], now[0][3] - 60).contains(place)


def test_the_gms_window_comes_back_where_it_was_on_the_same_displays(monkeypatch):
    plug_in(monkeypatch, LAPTOP, TV)
    Settings(window=(2000, 50, 1200, 700), displays=[LAPTOP, TV]).store()
    app = new_app(None)
    app.close()
    assert (Settings.load().window, Settings.load().displays) == ((2000, 50, 1200, 700), [LAPTOP, TV])


def test_f2_never_covers_the_gms_window(hand, monkeypatch):
    plug_in(monkeypatch, LAPTOP, TV)
    hand.app.settings.table_display = 0
    hand.key("f2")
    assert hand.screen.projector.display == 1


def test_the_tv_is_unplugged_between_two_games(hand, monkeypatch):
    plug_in(monkeypatch, LAPTOP, TV)
    hand.key("f2")
    hand.app.back()
    plug_in(monkeypatch, LAPTOP)
    play(hand.app, table("skirmish", "A.").game)
    assert hand.app.table is None
    assert "start vtt again" in hand.window.dialogs[-1].text


def test_the_chooser_reaches_another_drive_and_remembers_its_folder(hand, tmp_path, monkeypatch):
    (tmp_path / "stick").mkdir()
    (tmp_path / "stick" / "orc.png").touch()
    chosen = list[Path]()
    with monkeypatch.context() as windows:
        windows.setattr(file_chooser, "sys", type("Windows", (), {"platform": "win32"}))
        windows.setattr(file_chooser, "drives", lambda: [tmp_path / "stick"])
        hand.window.open(FileChooser(hand.window, "Pick", None, PICTURES, chosen.append))
        for label in "Drives", str(tmp_path / "stick"), "orc.png":
            hand.click(label)
    hand.app.settings.store()
    later = Hand(new_app())
    later.window.open(FileChooser(later.window, "Pick", None, PICTURES, chosen.append))
    later.click("orc.png")
    later.app.close()
    assert chosen == [tmp_path / "stick" / "orc.png"] * 2
