"""Day and night at the table, and the fog and the torch during a walk."""

from tests.table import table
from tests.ui.driver import playing
from vtt.render.palette import FOG

CORRIDOR = "############## #A...........# ##############"


def brightness(hand, square):
    x, y = hand.screen.viewport.rect_of(square).midtop
    return sum(hand.window.native.get_surface().get_at((x, y + 8))[:3])


def test_a_key_turns_day_to_night_and_the_menu_turns_it_back(app):
    game = table("skirmish", CORRIDOR)
    hand = playing(app, game)
    by_day = brightness(hand, (8, 1))
    hand.key("f4")
    assert game.state.board.dark
    assert brightness(hand, (8, 1)) < by_day / 2
    hand.click("Menu")
    hand.click("Turn night to day")
    assert not game.state.board.dark


def test_a_right_click_puts_a_light_out_and_lights_it_again(app):
    game = table("skirmish", CORRIDOR, light=[{"at": [3, 1]}])
    hand = playing(app, game)
    for label, on in (("Put out the light", False), ("Light it", True)):
        hand.click(hand.at((3, 1)), button=3)
        hand.click(label)
        assert game.state.board.lights[0].on == on


def test_the_flicker_can_be_switched_off_and_the_window_then_rests(app):
    hand = playing(app, table("skirmish", CORRIDOR, light=[{"at": [3, 1]}]))
    hand.settle()
    assert hand.frame(1)
    hand.click("Options")
    hand.click("Steady")
    hand.key("escape")
    hand.move((0, 0))
    hand.settle()
    assert not hand.frame(1)


def test_the_dark_lifts_step_by_step_and_a_foe_shows_only_once_the_torch_is_near(app):
    game = table("skirmish", "############## #A......G....# ##############", dark=True, A={"light": 2})
    hand = playing(app, game)
    hand.screen.viewport.look_at((7, 1.5))
    hand.settle()
    hand.screen.session.write("A: move to 6,1")
    ahead, behind, foe = [], [], []
    while not ahead or hand.screen.seat.animation.walkers:
        hand.frame()
        ahead.append(brightness(hand, (7, 1)))
        behind.append(brightness(hand, (1, 1)))
        foe.append(hand.window.native.get_surface().get_at(hand.screen.viewport.rect_of((8, 1)).center)[:3])
    assert ahead[:5] == [sum(FOG)] * 5
    assert len(set(ahead)) > 3
    assert ahead[-1] > 300
    assert behind[2] > 2 * behind[-1] > 2 * sum(FOG)
    assert foe[:5] == [FOG] * 5
    assert foe[-1] != FOG
