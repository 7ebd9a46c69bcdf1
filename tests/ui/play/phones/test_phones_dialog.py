"""The phones in the real windows. The made-up computer has only loopback, so only 127.0.0.1 listens."""

import subprocess
import sys

import ifaddr
import pygame
import pytest
from websockets.exceptions import ConnectionClosed

from tests.phones.handsets import Handset
from tests.table import table
from tests.ui.driver import playing
from vtt import cli
from vtt.ui.launch import play
from vtt.ui.play.phones import switch
from vtt.ui.play.phones.code import code_picture


@pytest.fixture
def hands(app, monkeypatch):
    monkeypatch.setattr(ifaddr, "get_adapters", list)
    monkeypatch.setattr(switch, "PORT", 0)
    gm, players = playing(app, table("skirmish", "A...G B...."), table=True)
    assert app.phones is None
    gm.click("Phones")
    return gm, players


@pytest.fixture
def join(app, hands):
    handsets = []

    def frame():
        hands[0].frame()
        while app.phones.serve():
            pass

    def join(hero=None):
        handsets.append(handset := Handset(app.phones, frame, len(handsets) + 1))
        assert hero is None or handset.take(hero) == ""
        return handset

    yield join
    for handset in handsets:
        handset.socket.close()


def white_pixels(hand):
    hand.settle()
    return pygame.mask.from_threshold(hand.window.native.get_surface(), "white", (1, 1, 1)).count()


def test_the_tv_shows_the_code_until_every_hero_has_a_phone(hands, join):
    gm, players = hands
    with_code = pytest.approx(count := white_pixels(players), rel=0.01)
    join("A")
    assert white_pixels(players) == with_code
    join("B")
    assert white_pixels(players) < count / 2
    gm.click("Show the code on the TV")
    assert white_pixels(players) == with_code


def test_the_code_has_whole_dots_and_differs_with_the_address(app):
    first, second = (code_picture(f"http://127.0.0.1:7420/{sign * 22}/", 200) for sign in "ab")
    assert first.size == (41 * 4, 41 * 4)
    assert pygame.image.tobytes(first, "RGB") != pygame.image.tobytes(second, "RGB")


def test_the_gm_reassigns_and_removes(hands, join):
    gm, ann, bob = hands[0], join("A"), join()
    gm.click("Who plays A")
    gm.click("Give to Phone 2")
    assert (ann.look()["screen"], bob.look()["head"]["hero"]) == ("pick", "A")
    gm.click("Who plays A")
    gm.click("Remove this phone")
    with pytest.raises(ConnectionClosed, match="4002"):
        while True:
            bob.socket.recv(30)
    assert ann.take("A") == ""


def test_the_gm_pauses_the_phones_and_the_curtain_covers_them(hands, join):
    gm, ann = hands[0], join("A")
    gm.click("Pause them all")
    assert ann.tap((1, 0)) == "The GM has paused the phones."
    gm.click("Let them play")
    gm.key("escape")
    gm.click("Draw the curtain")
    assert ann.look()["screen"] == "curtain"
    gm.click("Raise the curtain")
    assert (ann.tap((1, 0)), ann["screen"]) == ("", "play")


def test_the_tv_shows_the_path_that_a_player_is_choosing(hands, join):
    players, ann = hands[1], join("A")
    players.sharpen()
    before = players.pixels()
    ann.tap((2, 0))
    players.settle()
    assert players.pixels() != before
    ann.press(ann["cancel"])
    players.settle()
    assert players.pixels() == before


def test_the_phones_follow_the_gm_to_another_game_and_stop_when_switched_off(app, hands, join):
    gm, ann = hands[0], join("A")
    app.back()
    assert ann.look()["screen"] == "curtain"
    play(app, table("aim", ".... A..G .... ....").game)
    assert (ann.look()["screen"], [hero["name"] for hero in ann["party"]]) == ("play", ["A"])
    gm.click("Phones")
    gm.click("Switch off")
    with pytest.raises(ConnectionClosed):
        while True:
            ann.socket.recv(30)
    assert app.phones is None


def test_with_the_phones_off_nothing_of_theirs_is_imported():
    script = (
        "import sys, vtt.commands.open_window; from tests.table import table; from tests.ui import driver;"
        "driver.playing(driver.new_app(), table('skirmish', 'A.G'), table=True);"
        "print([name for name in ('vtt.ui.app', 'vtt.phones', 'websockets', 'segno', 'ifaddr') if name in sys.modules])"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "['vtt.ui.app']\n"


@pytest.mark.parametrize("address", ["7420", "127.0.0.1", "127.0.0.1:99999", "::1:7420"])
def test_an_address_needs_its_host_and_port(address, capsys):
    with pytest.raises(SystemExit):
        cli.main(["play", "crypt", "--phones", address])
    assert "must be HOST:PORT" in capsys.readouterr().err


def test_a_long_press_pings_on_the_tv(hands, join):
    _, players = hands
    ann = join("A")
    players.sharpen()
    before = players.pixels()
    assert ann.ask(do="ping", at=[2.5, 0.5]) == ""
    players.frame(0.2)
    assert players.pixels() != before
    players.settle()
    assert players.pixels() == before
