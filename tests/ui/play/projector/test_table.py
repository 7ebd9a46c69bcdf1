"""The players' window: what it can do, and its camera."""

import pygame
import pytest

from tests.table import table
from tests.ui.driver import Hand, playing
from vtt.engine.model.view import Audience

WIDE = ["A" + "." * 69, *["." * 70] * 39]


def test_with_one_display_it_warns_and_opens_behind_the_curtain(app):
    hand = playing(app, table("skirmish", "A..G"))
    hand.key("f2")
    assert app.window.dialogs[-1].title == "There is only one display"
    assert (app.table.screen.curtain, app.table.spots) == (True, [])


def test_players_move_and_attack_with_their_own_tokens_only(app):
    game = table("skirmish", "A....G", A={"equipped": [{"name": "Blade", "kind": "melee"}]})
    _, players = playing(app, game, table=True)
    players.drag(players.at((0, 0)), players.at((4, 0)))
    game.play("dice 3")
    players.attack((5, 0))
    assert (game["A"].at, game["G"].hp) == ((4, 0), 7)
    app.settings.autoplay = False
    players.click("End turn")
    players.drag(players.at((5, 0)), players.at((2, 0)))
    assert game["G"].at == (5, 0)
    assert not {"End turn", "Undo", "Do it anyway", "Menu"} & {*players.labels}


def test_a_refusal_at_the_table_cannot_be_overruled_there(app):
    _, players = playing(app, table("skirmish", "A......G", A={"move": 2}), table=True)
    players.drag(players.at((0, 0)), players.at((5, 0)))
    assert "costs 5" in players.complaint
    assert "Do it anyway" not in players.labels


def test_the_gms_keys_act_on_the_gms_window_whichever_has_the_focus(app):
    gm, players = playing(app, table("skirmish", "A.#.G"), table=True)
    players.settle()
    before = players.pixels()
    players.key("v")
    assert (gm.screen.seat.audience, players.screen.seat.audience) == (Audience.GM, Audience.PLAYERS)
    assert players.pixels() == before


def test_closing_it_loses_nothing(app):
    game = table("skirmish", "A....G")
    gm, players = playing(app, game, table=True)
    players.drag(players.at((0, 0)), players.at((2, 0)))
    players.send(pygame.WINDOWCLOSE)
    assert (app.table, app.running) == (None, True)
    gm.key("z")
    assert game["A"].at == (0, 0)


def test_unplugging_its_display_closes_it(app, monkeypatch):
    gm, _ = playing(app, table("skirmish", "A....G"), table=True)
    monkeypatch.setattr(pygame.display, "get_num_displays", lambda: 0)
    gm.frame()
    assert app.table is None
    assert "unplugged" in app.window.dialogs[-1].title


def test_the_gm_drags_its_outline_by_whole_squares_unless_it_is_locked(app):
    gm, players = playing(app, table("skirmish", WIDE), table=True)
    viewport = players.screen.viewport

    def drag_outline():
        gm.settle()
        x, y = next(spot for spot in app.window.spots if spot.label == "Players' screen").rect.center
        before = viewport.camera.centre
        gm.drag((x, y), (x + 137, y + 61))
        return [after - start for start, after in zip(before, viewport.camera.centre, strict=True)]

    moved = drag_outline()
    assert all(step > 0 and step == pytest.approx(round(step)) for step in moved)
    gm.key("f2")
    gm.click("Locked")
    gm.key("escape")
    assert drag_outline() == [0, 0]


def test_the_camera_follows_the_action_and_comes_back_exactly_after_an_overview(app):
    game = table("skirmish", WIDE)
    gm, players = playing(app, game, table=True)
    viewport = players.screen.viewport
    gm.screen.session.write("GM: move A to 60,30")
    gm.settle()
    assert viewport.rect.collidepoint(players.at((60, 30)))
    before = viewport.camera
    gm.key("f2")
    gm.click("Overview")
    assert viewport.rect.collidepoint(players.at((0, 0)))
    gm.click("Overview")
    assert viewport.camera == before


def test_the_party_stays_in_view_when_the_new_window_changes_size(app):
    gm = playing(app, table("skirmish", WIDE))
    gm.screen.open_table()
    app.table.native.size = 1920, 1200
    gm.click("Raise the curtain")
    players = Hand(app, app.table)
    app.table.native.size = 960, 600
    players.settle()
    assert players.screen.viewport.rect.collidepoint(players.at((0, 0)))


def test_a_rotated_table_still_takes_drags(app):
    game = table("skirmish", "A.... .....")
    gm, players = playing(app, game, table=True)
    gm.key("f2")
    gm.click("Rotate")
    assert players.at((3, 0))[1] > players.at((0, 0))[1]
    players.drag(players.at((0, 0)), players.at((3, 1)))
    assert game["A"].at == (3, 1)


def test_a_diagonal_makes_a_square_one_inch_and_is_remembered(app):
    gm, players = playing(app, table("skirmish", WIDE), table=True)
    gm.key("f2")
    gm.click("By diagonal…")
    gm.type("32")
    gm.key("enter")
    inch = pygame.Vector2(pygame.display.get_desktop_sizes()[0]).length() / 32
    assert players.screen.viewport.camera.scale == pytest.approx(inch)
    gm.click("Close it")
    gm.key("f2")
    gm.click("Raise the curtain")
    assert Hand(app, app.table).screen.viewport.camera.scale == pytest.approx(inch)
    assert [*type(app.settings).load().inches.values()] == [pytest.approx(inch)]


def test_one_characters_sight_hides_what_only_another_sees(app):
    gm, players = playing(app, table("skirmish", "A.#.B.G"), table=True)
    gm.key("f2")
    gm.click("One character's…")
    gm.click("A")
    assert [token.name for token in players.screen.seat.view.tokens] == ["A", "B"]


def test_it_stays_open_between_games_and_replays_nothing(app):
    first = table("skirmish", "A...G")
    gm, _ = playing(app, first, table=True)
    window = app.table
    gm.click("Menu")
    gm.click("Leave the game")
    assert (app.table, window.spots) == (window, [])
    second = table("skirmish", "AG", name="Second")
    second.play("A: attack G")
    playing(app, second)
    seat = window.screen.seat
    assert (seat.outlook.state.name, seat.animation.dice) == ("Second", [])


def test_zones_keep_their_size_on_a_calibrated_screen(app):
    width, height = pygame.display.get_desktop_sizes()[0]
    app.settings.inches = {f"0: {width}x{height}": 40}
    _, players = playing(app, table("aim", "A... .... .... ...G"), table=True)
    players.frame()
    assert players.screen.viewport.camera.scale > 80


def test_the_camera_goes_to_whoever_has_the_turn(app):
    game = table("percentile", [*WIDE[:-1], "." * 69 + "B"])
    gm, players = playing(app, game, table=True)
    game.play("dice 10 90")
    players.click("Roll initiative")
    gm.settle()
    assert players.screen.viewport.rect.collidepoint(players.at((69, 39)))


def test_a_d100_waits_for_enter_and_the_rest_can_be_rolled(app):
    game = table("percentile", "A.B.G")
    game.play("GM: real dice both", "start")
    gm = playing(app, game)
    for key in ("1", "5", "0", "enter"):
        gm.key(key)
    assert (gm.complaint, game.game.question.who) == ("A d100 cannot show 150.", "A")
    gm.click("Roll the rest")
    assert "B rolls for initiative" in game.log()


def test_a_hidden_term_shows_as_a_question_mark():
    game = table("percentile", "AG", A={"attacks": [{"name": "Bite", "damage": "1"}]}, G={"defense": 30})
    game.play("GM: numbers hidden", "dice 90 10 50 40", "A: attack G")
    assert ": 40 + ?." in game.log(Audience.PLAYERS)


def test_a_menu_that_outlasts_its_creature_is_refused(app):
    game = table("skirmish", "A..G", A={"morale": 1})
    gm, players = playing(app, game, table=True)
    players.click("Morale")
    gm.screen.session.write("GM: remove A")
    players.click("Get There")
    assert players.complaint == "A is no longer here."
