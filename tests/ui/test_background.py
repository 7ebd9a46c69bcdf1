"""Slow work behind live windows. Each change of the game is held up until the windows have had their frames."""

import gc
import sys
from itertools import count
from threading import current_thread, main_thread

import pygame
import pytest

from tests.table import table
from tests.ui.driver import playing
from vtt import open_game
from vtt.engine.orders.refusal import Refusal
from vtt.session.messages import Write


@pytest.fixture
def meanwhile(app):
    """Makes the program live. Give it what happens in each frame between the end of the next work and its news."""
    interval, threshold, frames = sys.getswitchinterval(), gc.get_threshold(), []

    def rest(job):
        job.exception()
        if is_waiting := bool(frames):
            frames.pop(0)()
        return not is_waiting

    def begin(*during):
        times = count(app.window.now + 600, 0.2)
        app.go_live(lambda: next(times))
        app.rest = rest
        pygame.event.clear()
        frames.extend(during)

    yield begin
    sys.setswitchinterval(interval)
    gc.set_threshold(*threshold)


def post(hand, kind, **details):
    pygame.event.post(pygame.Event(kind, window=hand.window.native, **details))


def press(hand, key):
    for kind in (pygame.KEYDOWN, pygame.KEYUP):
        post(hand, kind, key=key, mod=0, unicode="")


def test_the_players_see_nothing_of_the_foes_turn_until_all_of_it_is_played(app, meanwhile):
    game = table("skirmish", "A...G", A={"hp": 60, "max_hp": 60})
    gm, players = playing(app, game, table=True)
    gm.settle()
    seat, seen = players.screen.seat, []
    before = players.pixels(), seat.outlook, [*seat.log()]

    def look():
        players.window.draw()
        seen.append((players.pixels(), seat.outlook, [*seat.log()]))
        assert game["G"].at != (4, 0) and not gm.window.progress

    meanwhile(look, look, look)
    gm.key("enter")
    assert seen == [before] * 3
    assert seat.outlook.state["G"].at == game["G"].at


def test_the_map_zooms_during_a_step_and_an_undo_waits_for_its_end(app, meanwhile):
    game = table("skirmish", "A....")
    gm = playing(app, game)
    gm.move(gm.at((2, 0)))
    scale, seen = gm.screen.viewport.camera.scale, []

    def zoom_and_undo():
        post(gm, pygame.MOUSEWHEEL, y=-1)
        press(gm, pygame.K_z)

    meanwhile(zoom_and_undo, lambda: seen.append((gm.screen.viewport.camera.scale < scale, game["A"].at)))
    gm.screen.seat.send(Write("A: move to 2,0"))
    assert seen == [(True, (2, 0))]
    app.take_events()
    assert game["A"].at == (0, 0) and game.game.history.ahead


def test_quitting_during_a_step_waits_until_it_is_in_the_save(app, meanwhile, tmp_path):
    game, seen = table("skirmish", "A...."), []
    game.game.save.move_to(tmp_path / "game.vtt")
    gm = playing(app, game)
    meanwhile(lambda: post(gm, pygame.QUIT), lambda: seen.append(app.running))
    gm.screen.seat.send(Write("A: move to 2,0"))
    app.take_events()
    assert (seen, app.running) == ([True], False)
    with open_game(tmp_path / "game.vtt") as again:
        assert again.state["A"].at == (2, 0)


def test_no_second_change_begins_during_a_step(app, meanwhile):
    game = table("skirmish", "A....")
    seat = playing(app, game).screen.seat

    def order_again():
        with pytest.raises(Refusal, match="still being carried out"):
            seat.send(Write("undo"))

    meanwhile(order_again)
    seat.send(Write("A: move to 2,0"))
    assert seat.outlook.state["A"].at == (2, 0)


def test_a_refusal_from_the_thread_is_shown_as_any_other(app, meanwhile):
    gm = playing(app, table("skirmish", "A...."))
    meanwhile(lambda: None)
    gm.key("z")
    assert gm.complaint == "There is nothing to undo."


def test_only_the_gm_is_told_what_takes_long(app, meanwhile):
    gm, players = playing(app, table("skirmish", "A...."), table=True)
    gm.settle()
    before, seen = (gm.pixels(), players.pixels()), []
    meanwhile(*[lambda: seen.append((gm.pixels() == before[0], players.pixels() == before[1]))] * 4)
    assert app.wait_for(current_thread, "Travelling") is not main_thread()
    assert (seen[0], seen[-1]) == ((True, True), (False, True))
    gm.settle()
    assert gm.pixels() == before[0]


def test_a_new_screen_has_its_panels_a_frame_before_its_map_and_loses_no_click(app, meanwhile):
    gm = playing(app, table("skirmish", "A....", A={"hp": 5}))
    hero, surface = gm.at((0, 0)), gm.window.native.get_surface()
    gm.screen.seat.select(None)
    gm.sharpen()
    whole, corner, token = gm.pixels(), surface.get_at((1, 1)), surface.get_at(hero)
    meanwhile()
    gm.window.show(gm.screen)
    gm.frame()
    assert surface.get_at((1, 1)) == corner and surface.get_at(hero) != token
    gm.frame()
    assert gm.pixels() == whole
    gm.window.show(gm.screen)
    gm.frame()
    for kind in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        gm.send(kind, pos=hero, button=1, buttons=(0, 0, 0))
    assert gm.screen.seat.selected == "A"
