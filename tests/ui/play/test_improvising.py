from contextlib import contextmanager

import pygame
import pytest

from tests.table import Table, map_text, table
from tests.ui.driver import playing
from vtt import open_game
from vtt.engine.model.view import Audience
from vtt.session.hit_test import described

ARMED = {"equipped": ["Sword"]}


@contextmanager
def shift():
    pygame.key.set_mods(pygame.KMOD_LSHIFT)
    try:
        yield
    finally:
        pygame.key.set_mods(0)


def choose(gm, square, label, typed=""):
    gm.settle()
    gm.click(gm.at(square), 3)
    if typed:
        gm.type(typed)
    gm.click(label)


def test_a_tokens_menu_damages_marks_turns_and_enlarges(app):
    game = table("skirmish", "A..G.. ......")
    gm = playing(app, game)
    choose(gm, (3, 0), "Damage", "4")
    choose(gm, (3, 0), "Heal", "1")
    for label in ("Prone", "Neutral", "Size 2"):
        choose(gm, (3, 0), label)
    assert (game["G"].hp, game["G"].markers, game["G"].side, game["G"].size) == (7, ("Prone",), "neutral", 2)
    choose(gm, (3, 0), "Prone")
    assert game["G"].markers == ()


def test_the_menu_sets_a_real_condition_of_that_name(app):
    game = table("clog", "A..G")
    choose(playing(app, game), (3, 0), "Prone")
    assert (game["G"].prone, game["G"].markers) == (True, ())


def test_a_boxed_group_is_moved_and_damaged_in_one_step_each(app):
    game = table("skirmish", "A.GH... .......")
    gm = playing(app, game)
    with shift():
        gm.drag(gm.at((4, 1)), gm.at((3, 1)), gm.at((2, 0)))
    gm.drag(gm.at((2, 0)), gm.at((2, 1)), gm.at((3, 0)))
    choose(gm, (3, 0), "Damage", "3")
    assert [(game[name].at, game[name].hp) for name in "GH"] == [((3, 0), 7), ((4, 0), 7)]
    game.play("undo", "undo")
    assert [(game[name].at, game[name].hp) for name in "GH"] == [((2, 0), 10), ((3, 0), 10)]


def test_shift_clicks_gather_a_group_to_remove(app):
    game = table("skirmish", "A.GHI")
    gm = playing(app, game)
    with shift():
        gm.click(gm.at((2, 0)))
        gm.click(gm.at((4, 0)))
    choose(gm, (2, 0), "Remove")
    assert [*game.state.places] == ["A", "H"]


def test_the_party_follows_the_leader_on_the_tv_unless_told_not_to(app):
    game = table("skirmish", "BA" + "." * 14)
    _, players = playing(app, game, table=True)
    players.drag(players.at((1, 0)), players.at((3, 0)), players.at((10, 0)))
    assert (game["A"].at, game["B"].at) == ((10, 0), (9, 0))
    players.settle()
    players.click("Lead")
    players.drag(players.at((10, 0)), players.at((11, 0)), players.at((12, 0)))
    assert (game["A"].at, game["B"].at) == ((12, 0), (9, 0))


def test_a_doors_menu_locks_bars_and_breaks_it(app):
    game = table("skirmish", "A+.")
    gm = playing(app, game)
    choose(gm, (1, 0), "Lock the door")
    choose(gm, (1, 0), "Bar it from the east")
    choose(gm, (1, 0), "Unlock the door")
    assert (game.state.board.doors[0].lock, game.state.board.doors[0].barred) == (None, "east")
    choose(gm, (1, 0), "Break the door")
    assert game.state.board.doors[0].open


def test_a_click_on_the_fallen_walks_there_and_loots(app):
    game = table("skirmish", "A..G", G={"pack": ["Dagger"]})
    game.play("GM: damage G by 99")
    gm = playing(app, game)
    gm.click(gm.at((3, 0)))
    assert [item.name for item in game["A"].pack] == ["Dagger"]


def test_the_first_click_on_a_foe_only_looks_at_it(app):
    game = table("skirmish", "AG", A=ARMED)
    gm = playing(app, game)
    gm.click(gm.at((1, 0)))
    assert (gm.screen.seat.on_sheet, "attacks" in game.log()) == ("G", False)
    gm.click(gm.at((1, 0)))
    assert "attacks" in game.log()


def test_attacking_a_neutral_asks_first_and_the_gm_drags_it_anywhere(app):
    game = table("skirmish", "AG.. H...", A=ARMED, G={"side": "neutral", "max_hp": 50})
    gm = playing(app, game)
    seat = gm.screen.seat
    seat.take(next(offer for offer in seat.offers if offer.text.startswith("attack")))
    gm.click(gm.at((1, 0)))
    assert "attacks" not in game.log()
    gm.click("Attack")
    assert "attacks" in game.log()
    gm.settle()
    gm.drag(gm.at((1, 0)), gm.at((2, 0)), gm.at((3, 1)))
    assert game["G"].at == (3, 1)


@pytest.fixture
def split(tmp_path):
    stairs = {"at": [0, 0], "arrive": [0, 0], "to": "cellar"}
    (tmp_path / "inn.toml").write_text(map_text("skirmish", "AB...", name="The inn", stairs=[stairs]), "utf-8")
    (tmp_path / "cellar.toml").write_text(map_text("skirmish", "....#G", name="The cellar"), "utf-8")
    game = Table(open_game(tmp_path / "inn.toml", seed=1))
    game.play("A: take the stairs")
    return game


def test_one_click_cuts_to_the_hero_who_is_away(app, split):
    gm, players = playing(app, split, table=True)
    gm.click("A (The cellar)")
    assert [token.name for token in players.screen.seat.view.tokens] == ["A"]
    assert "B (The inn)" in gm.labels
    assert "B (The inn)" not in players.labels


def test_a_menu_opens_below_and_to_the_right_and_offers_the_dead_no_turn(app):
    game = table("skirmish", ["A.G.H" + "." * 15, *["." * 20] * 11])
    game.play("GM: damage G by 99")
    gm = playing(app, game)
    for square, has_turns in (((2, 0), False), ((4, 0), True)):
        gm.settle()
        gm.click(gm.at(square), 3)
        assert ("Play its turn" in gm.labels, "Take over" in gm.labels) == (has_turns, has_turns)
        first = next(spot.rect for spot in app.window.spots if spot.label == "Prone")
        assert first.left > gm.at(square)[0] and first.top > gm.at(square)[1]
        gm.key("escape")


def test_a_selected_corpse_is_no_white_square(app):
    game = table("skirmish", "A..G.H")
    game.play("GM: damage G by 99")
    gm = playing(app, game)
    gm.settle()
    gm.click(gm.at((3, 0)), 3)
    gm.key("escape")
    gm.move((0, 0))
    gm.settle()
    assert gm.screen.seat.selected == "G"
    rect = gm.screen.seat.viewport.rect_of((3, 0))
    assert min(app.window.native.get_surface().get_at((rect.x + rect.w // 8, rect.y + rect.h // 8))[:3]) < 215


def test_a_notes_hint_says_which_part_not_to_read_out():
    game = table("skirmish", "A..", note=[{"at": [1, 0], "title": "Letter", "aloud": "Keep out.", "text": "It lies."}])
    lines = described(game.outlook(Audience.GM).view, (1, 0), (1.5, 0.5))
    assert lines == ["Letter", "Keep out.", "For you alone: It lies."]


def test_the_party_follows_the_leader_to_a_far_door_and_keeps_its_moves_at_a_near_one(app):
    for steps, follower in ((4, 0), (8, 8), (19, 19)):
        game = table("skirmish", "BA" + "." * steps + "+.")
        gm = playing(app, game)
        gm.click(gm.at((steps + 2, 0)))
        assert (game["A"].at, game["B"].at) == ((steps + 1, 0), (follower, 0))
        assert game.game.state.board.door_at((steps + 2, 0)).open
