"""The windows keep step with each other and with the animation, and what is to be pressed stays put."""

import pytest

from tests.rulesets.aim.zones import battle, foe, hero
from tests.table import table
from tests.ui.driver import playing
from tests.ui.play.map.test_card_layout import BLADE, spot
from vtt.engine.orders.words import spelled
from vtt.ui.toolkit.widgets import Pen


def walking(app, **keys):
    gm, players = playing(app, table("skirmish", ["A.........", "B........."], **keys), table=True)
    gm.settle()
    gm.screen.session.write("A: move to 4,0")
    gm.frame()
    assert players.screen.seat.animation.busy
    return gm, players


@pytest.mark.parametrize("gm_is_ahead", [False, True])
def test_escape_skips_in_both_windows_whatever_the_gms_is_playing(app, gm_is_ahead):
    gm, players = walking(app)
    if gm_is_ahead:
        gm.screen.seat.animation.skip()
    gm.key("escape")
    assert not any(hand.screen.seat.animation.busy for hand in (gm, players))


@pytest.mark.parametrize(("square", "skips"), [((0, 1), True), ((9, 1), False)])
def test_picking_up_a_hero_skips_for_the_players_and_a_hidden_foe_does_not(app, square, skips):
    gm, players = walking(app, creature=[{"name": "Lurker", "side": "foes", "at": [9, 1], "hidden": True}])
    gm.click("GM's view")
    gm.press(gm.at(square))
    gm.move(gm.at((7, 1)))
    assert gm.window.gesture.name in ("B", "Lurker")
    assert players.screen.seat.animation.busy != skips


def dodge(hand):
    """The button, and not the sheet's row."""
    return [s.rect for s in hand.window.spots if s.label == "Dodge" and hand.window.stage.contains(s.rect)]


def attacked(app):
    orcs = [foe(name, at=(1, 3), pack=[BLADE | {"damage": 1}]) for name in ("Orc", "Orc with a very long name indeed")]
    game = battle(hero("Bob", at=(3, 3)), hero(at=(1, 3), reactions=["Pot lid"]), *orcs)
    gm, players = playing(app, game, table=True)
    app.settings.autoplay = False
    gm.screen.session.write("end")
    gm.screen.session.write("Orc: attack Ann")
    gm.frame()
    return game, gm, players


def test_a_question_waits_for_its_events_until_a_click(app):
    _, gm, players = attacked(app)
    assert dodge(gm) == dodge(players) == []
    players.click(players.at((2, 2)))
    assert all(dodge(hand) for hand in (gm, players))


def test_a_question_that_waits_takes_its_keys(app):
    game, gm, _ = attacked(app)
    gm.key("1")
    assert not game.game.question


def test_the_next_question_has_its_buttons_where_the_last_had(app):
    game, gm, players = attacked(app)
    gm.settle()
    before = [dodge(hand)[0] for hand in (gm, players)]
    players.click("Dodge")
    for name in list(game.state.places):
        gm.screen.session.write(f"GM: move {spelled(name)} to 2,0")
    gm.screen.viewport.pan(-150, 0)
    gm.settle()
    gm.screen.session.write("Orc with a very long name indeed: attack Ann")
    gm.settle()
    assert [dodge(hand)[0] for hand in (gm, players)] == before


def test_a_double_click_on_ok_rolls_for_nobody_else(app):
    game = table("percentile", "A.B.G")
    game.play("GM: real dice both", "start")
    gm = playing(app, game)
    gm.click("3")
    ok = spot(gm, "OK").center
    gm.click(ok)
    gm.click(ok)
    assert game.game.question.who == "B"


def test_all_is_not_quiet_while_the_map_shows_a_foe(app, monkeypatch):
    game = table("skirmish", ["A.H....#.", ".......#.", ".......#G"])
    game.play("start", "GM: set H hp 0")
    gm = playing(app, game)
    app.settings.autoplay = False
    written, text = [], Pen.text
    monkeypatch.setattr(Pen, "text", lambda pen, words, *a, **k: written.append(words) or text(pen, words, *a, **k))

    def says_quiet():
        written.clear()
        gm.window.refresh()
        gm.frame()
        return any("all quiet" in words for words in written)

    gm.screen.session.write("A: move to 0,2")
    assert says_quiet()
    gm.screen.session.write("GM: move G to 5,2")
    assert not says_quiet()


def test_the_camera_moves_no_further_than_it_must(app):
    rows = ["." * 20 + ("A" if y == 30 else ".") + "." * 20 for y in range(60)]
    gm, players = playing(app, table("skirmish", rows), table=True)
    gm.settle()
    viewport = players.screen.viewport
    x, y = viewport.camera.centre
    lowest = viewport.square_at(viewport.rect.midbottom)[1] - 1
    gm.screen.session.write(f"GM: move A to 20,{lowest}")
    gm.settle()
    assert viewport.camera.centre[0] == x
    assert 0 < viewport.camera.centre[1] - y <= 3
