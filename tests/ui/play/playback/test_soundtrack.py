"""What the room hears, and when."""

import pytest

from tests.table import table
from tests.ui.driver import listen, playing
from tests.ui.play.playback.test_blows import SWORD
from tests.ui.play.projector.test_twins import PLAIN, cast, secrets
from vtt.engine.model.view import Audience
from vtt.render.overlay import Impact
from vtt.rulesets import ruleset_names


def heard(hand, *orders):
    sounds = listen(hand.screen)
    for order in orders:
        hand.screen.session.write(order)
    for _ in range(40):
        hand.frame(0.05)
    return [sound for _, sound in sounds]


def answer(session):
    while session.game.question:
        session.write("answer auto")


def duel():
    return table("freeform", "A+G", A={"attacks": [SWORD | {"range": 10}]}, G={"max_hp": 4})


def test_a_door_a_step_a_miss_and_a_kill_are_each_heard_once_with_two_windows(app):
    gm, _ = playing(app, duel(), table=True)
    assert heard(gm, "A: open 1,0") == ["door"]
    assert heard(gm, "A: move E1") == ["step"]
    assert heard(gm, "dice 1", "A: attack G") == ["dice", "swing", "miss"]
    assert heard(gm, "dice 19 6", "A: attack G") == ["dice", "dice", "swing", "cut", "fall"]
    assert heard(gm, "undo") == []


def test_the_hit_is_heard_on_the_frame_of_contact(app):
    hand = playing(app, duel())
    sounds = listen(hand.screen)
    for order in ("A: open 1,0", "dice 19 1", "A: attack G"):
        hand.screen.session.write(order)
    while not any(isinstance(effect, Impact) for effect in hand.screen.seat.animation.effects()):
        hand.frame(0.03)
    assert sounds[-1] == (app.window.now, "cut")


def test_nothing_is_heard_of_what_is_skipped_or_behind_the_curtain(app):
    gm, _ = playing(app, duel(), table=True)
    heard(gm, "A: open 1,0")
    gm.screen.session.write("A: attack G")
    gm.key("escape")
    assert heard(gm) == []
    gm.key("f3")
    assert heard(gm, "A: move E1") == []


def test_the_partys_turn_chimes_after_the_foes_have_played_but_not_while_exploring(app):
    assert heard(playing(app, table("skirmish", "A...")), "start", "end") == []
    hand = playing(app, table("skirmish", "AG", A={"max_hp": 99}))
    heard(hand, "start")
    sounds = heard(hand, "end")
    assert (sounds[0], sounds[-1], sounds.count("turn")) == ("dice", "turn", 1)


@pytest.mark.parametrize("rules", ruleset_names())
def test_with_only_the_gms_view_on_screen_no_secret_changes_a_sound_or_its_time(app, rules):
    hero, foe = cast(rules)

    def recording(keys, backstage):
        keys = {"drawing": PLAIN, **keys}
        app.window.now = 0
        hand = playing(app, table(rules, keys.pop("drawing"), A=hero, B=hero, G=foe, **keys))
        screen, sounds = hand.screen, listen(hand.screen)
        screen.seat.look_as(Audience.GM)
        for turn, orders in enumerate((["start"], [*(f"GM: {order}" for order in backstage), "roll 1d6"], [], [])):
            for order in orders:
                screen.session.write(order)
            answer(screen.session)
            screen.session.end_turn()
            answer(screen.session)
            for frame in range(200):
                screen.tick(10 * turn + frame / 20)
        return sounds

    plain = recording({}, [])
    assert len({sound for _, sound in plain}) > 2
    keys, backstage = secrets(foe)["a foe in the fog, who moves"]
    assert recording(keys, ["damage Lurker by 1", *backstage]) == plain
