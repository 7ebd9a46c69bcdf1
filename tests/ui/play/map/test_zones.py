"""Zones, by mouse."""

from dataclasses import replace
from math import dist

import pytest
from pygame import SRCALPHA, Surface

from tests.rulesets.aim.zones import BOW, TONIC, battle, foe, hero
from tests.ui.driver import playing
from vtt.render.camera import Camera
from vtt.render.effects import marks
from vtt.render.effects.effect_frames import draw_effects
from vtt.render.overlay import Floater
from vtt.render.tokens.token_layout import TokenLayout


@pytest.mark.parametrize("zone", [[0, 0], [1, 0]])
def test_a_click_on_a_thing_picks_it_up_after_a_step_if_need_be(app, zone):
    game = battle(hero(), foe(at=(3, 3)), item=[TONIC | {"at": zone}])
    game.play("start")
    hand = playing(app, game)
    hand.settle()
    ((_, place),) = TokenLayout(game.outlook().view).loot
    hand.click(hand.screen.viewport.to_window(place.at))
    assert [gear.name for gear in game["Ann"].pack] == ["Tonic"]


def test_a_full_zone_keeps_its_tokens_clear_of_its_walls():
    game = battle(hero(), hero("Bob"), foe(), foe("Elf"))
    for (x, y), size in TokenLayout(game.outlook().view).places.values():
        assert max(abs(x - 0.5), abs(y - 0.5)) + size / 2 <= 0.44


def test_a_word_that_floats_up_in_a_zone_is_no_wider_than_the_zone():
    camera, surface = Camera(size=(600, 600), centre=(2, 2), scale=150), Surface((600, 600), SRCALPHA)
    draw_effects(surface, camera, [Floater((2, 2), "Tangled", "bad", 0.2)], zones=True)
    assert 0 < surface.get_bounding_rect().width <= 150


def test_words_over_a_token_at_the_side_of_the_screen_are_whole():
    camera, widths = Camera(size=(600, 600), centre=(3, 3), scale=100), set()
    for x in (0.5, 3, 5.5):
        draw_effects(
            surface := Surface((600, 600), SRCALPHA), camera, [Floater((x, 3), "Healing Potion", "plain", 0.2)]
        )
        widths.add(surface.get_bounding_rect().width)
    assert len(widths) == 1


@pytest.mark.parametrize("zone", [(0, 0), (2, 1)])
def test_the_arrow_runs_from_the_shooter_to_the_edge_of_its_target_and_not_to_the_zone(app, zone, monkeypatch):
    game = battle(hero(pack=[BOW]), hero("Bob"), foe(at=zone), foe("Elf", at=zone))
    game.play("start")
    hand = playing(app, game)
    hand.settle()
    hand.screen.seat.select("Ann")
    drawn = []
    monkeypatch.setattr(marks, "draw_arrow", lambda surface, camera, *arrow: drawn.append(marks.course(*arrow)))
    places = TokenLayout(game.outlook().view).places
    hand.move(hand.screen.viewport.to_window(places["Elf"].at))
    start, tip = drawn[-1]
    assert start == places["Ann"].at
    assert dist(tip, places["Elf"].at) == pytest.approx(places["Elf"].size / 2, abs=0.1)


def test_tokens_keep_their_places_in_a_zone_when_another_leaves():
    view = battle(hero(), hero("Bob"), foe(), foe("Elf")).outlook().view
    before = TokenLayout(view)
    after = TokenLayout(replace(view, tokens=view.tokens[1:]), before)
    assert after.places == {token.name: before.places[token.name] for token in view.tokens[1:]}


def test_those_who_stand_stay_large_and_in_their_corners_when_the_fallen_fill_a_zone():
    view = battle(hero(), foe()).outlook().view
    four = tuple(replace(view.tokens[0], name=name) for name in "ABCD")
    before = TokenLayout(replace(view, tokens=four))
    fallen, newcomer = replace(four[1], condition="down"), replace(four[1], name="E")
    after = TokenLayout(replace(view, tokens=(four[0], fallen, *four[2:], newcomer)), before).places
    for name, had in zip("ACDE", "ACDB", strict=True):
        assert after[name].size > 0.4
        assert dist(after[name].at, before.places[had].at) < 0.1
    assert all(dist(after["B"].at, after[name].at) >= (after["B"].size + after[name].size) / 2 for name in "ACDE")


def test_a_small_room_on_a_large_board_fills_both_windows(app):
    room = ["#######", *["#.....#"] * 4, "#######"]
    rows = [" " * 36] * 10 + [f"{row:^36}" for row in room] + [" " * 36] * 12
    for hand in playing(app, battle(hero(at=(16, 12)), foe(at=(17, 12)), grid=rows), table=True):
        hand.settle()
        viewport = hand.screen.viewport
        shown = viewport.rect_of((14, 10)).union(viewport.rect_of((20, 15)))
        assert viewport.rect.contains(shown)
        assert shown.height > 0.9 * viewport.rect.height


def test_the_odds_warn_when_the_token_under_the_pointer_is_a_friends():
    game = battle(hero(pack=[BOW]), hero("Bob", at=(1, 0)), foe(at=(1, 0)))
    assert game.play("odds Ann: attack Bob with Bow").remarks == ("Bob is on the same side.",)
    assert game.play("odds Ann: attack Orc with Bow").remarks == ()
