"""Who has the keyboard, and what a stray key can do."""

from unittest.mock import Mock

import pygame
import pytest

from tests.table import table
from tests.ui.driver import playing
from vtt.ui.play.gm_screen import GmScreen


def write(hand, order):
    """Key by key, as a keyboard sends it."""
    for letter in order:
        if letter in " :,":
            hand.type(letter)
        else:
            hand.key(letter)
    hand.key("enter")


def test_one_order_after_another_fires_no_hotkey(app):
    game = table("skirmish", "A........G")
    hand = playing(app, game)
    hand.key("/")
    write(hand, "move e1")
    write(hand, "help")
    hand.key("escape")
    write(hand, "gm: move a to 3,0")
    assert (game["A"].at, game.state.round, app.window.entry.text) == ((3, 0), 1, "")


@pytest.mark.parametrize("order", ["move e1", "mvoe"])
@pytest.mark.parametrize("way", ["escape", "the map", "a button"])
def test_the_order_box_gives_the_keyboard_up(app, order, way):
    hand = playing(app, table("skirmish", "A........G"))
    hand.click("Written order")
    write(hand, order)
    assert app.window.entry
    if way == "escape":
        hand.key("escape")
    else:
        hand.click(hand.at((5, 0)) if way == "the map" else "Play")
    assert app.window.entry is None


def test_enter_on_an_empty_line_leaves_it_and_ends_no_turn(app):
    game = table("skirmish", "A........G")
    hand = playing(app, game)
    hand.key("/")
    hand.key("enter")
    assert (app.window.entry, len(game.game.history)) == (None, 1)


def test_a_dialog_keeps_its_typing_through_a_click_and_closes_on_escape(app):
    hand = playing(app, table("skirmish", "A.G"))
    hand.key("x")
    hand.type("3d")
    hand.click((2, 2))
    hand.type("6")
    assert app.window.entry.text == "3d6"
    hand.key("escape")
    assert not app.window.dialogs


def test_the_curtain_does_not_wait_for_the_order_box(app):
    gm, players = playing(app, table("skirmish", "A.G"), table=True)
    gm.key("/")
    gm.key("f3")
    assert players.screen.curtain


def test_stray_keys_do_not_open_the_editor_in_front_of_the_players(app):
    hand = playing(app, table("skirmish", "A.G"))
    hand.key("e")
    hand.key("enter")
    assert isinstance(hand.screen, GmScreen)
    hand.key("v")
    hand.key("e")
    assert "Back to the game" in hand.labels


def test_a_hint_goes_with_a_click_and_comes_back_with_the_pointer(app):
    hand = playing(app, table("skirmish", "A.G"))
    place = next(spot.rect.center for spot in app.window.spots if spot.label == "Threats")
    hand.move(place)
    hand.settle()
    assert app.window.hint
    hand.click(place)
    hand.settle()
    assert not app.window.hint
    hand.move((600, 300))
    hand.move(place)
    hand.settle()
    assert app.window.hint


def test_a_field_has_no_hint_while_it_is_typed_in(app):
    hand = playing(app, table("skirmish", "A.G"))
    hand.click("Written order")
    hand.move(app.window.entry.rect.move(5, 0).midleft)
    hand.settle()
    assert not app.window.hint


def test_f11_acts_on_the_window_that_has_the_key(app):
    gm, players = playing(app, table("skirmish", "A.G"), table=True)
    gm.window.flip_full_screen, players.window.flip_full_screen = Mock(), Mock()
    players.key("f11")
    assert (gm.window.flip_full_screen.call_count, players.window.flip_full_screen.call_count) == (0, 1)


def test_a_maximised_window_is_so_again_after_full_screen(app, monkeypatch):
    hand = playing(app, table("skirmish", "A.G"))
    hand.send(pygame.WINDOWMAXIMIZED)
    monkeypatch.setattr(app.window, "native", native := Mock(position=(0, 0), size=(1280, 720)))
    app.window.flip_full_screen()
    app.window.handle(pygame.Event(pygame.WINDOWRESTORED))
    app.window.flip_full_screen()
    assert [call[0] for call in native.method_calls] == ["set_fullscreen", "set_windowed", "maximize"]


@pytest.mark.parametrize("label", ["Attack", "End turn"])
def test_a_hint_of_the_action_bar_leaves_its_caption_clear(app, monkeypatch, label):
    game = table("skirmish", "AG B.", G={"max_hp": 99})
    game.play("B: attack G")
    hand = playing(app, game)
    hand.click(hand.at((0, 0)))
    monkeypatch.setattr("vtt.ui.window.draw_hint", draw_hint := Mock())
    places = {spot.label: spot.rect for spot in app.window.spots}
    hand.move(places[label].center)
    hand.settle()
    assert draw_hint.call_args.args[2].top <= places["Next to act"].top
