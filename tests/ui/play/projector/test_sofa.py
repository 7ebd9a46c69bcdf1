"""A fight as it is followed from across the room."""

import pygame
import pytest

from tests.rulesets.situations import in_map_order
from tests.table import Table, table
from tests.ui.driver import Hand, playing
from vtt.engine.model.events import Struck
from vtt.engine.model.view import Arrow, Audience, Shade
from vtt.engine.orders.words import Order
from vtt.files.folders import BUNDLED_MAPS
from vtt.files.opening import open_game
from vtt.files.token_pictures import tokens_folder
from vtt.render.overlay import Floater
from vtt.rulesets import ruleset_names
from vtt.session.routes import Plan
from vtt.ui.play.panels.cell_table import _ruled_widths
from vtt.ui.play.projector.roster import entries
from vtt.ui.play.shared_map import SharedMap
from vtt.ui.start_screen import StartScreen
from vtt.ui.toolkit.widgets import Pen

BLADE = {"equipped": [{"name": "Blade", "kind": "melee"}]}
FIELD = ["." * 40] * 9 + ["." * 18 + "AB..G" + "." * 17] + ["." * 40] * 10


def roster(players):
    return [(row.token.name, row.hp, row.standing) for row in entries(players.screen.seat)]


def written(hand, monkeypatch):
    """The texts in a window, each with whether it is whole."""
    texts, write = {}, Pen.text

    def text(pen, words, rect, size=15, *args, bold=False, **keys):
        if pen.window is hand.window:
            texts[words] = pen.width(words, size, bold) <= rect.width
        return write(pen, words, rect, size, *args, bold=bold, **keys)

    with monkeypatch.context() as patch:
        patch.setattr(Pen, "text", text)
        hand.window.refresh()
        hand.frame()
    return texts


def test_the_roster_has_hp_and_what_each_has_left_and_does_not_run_ahead(app):
    game = table("skirmish", "AG.B", A=BLADE, B={"hp": 4})
    _, players = playing(app, game, table=True)
    players.drag(players.at((3, 0)), players.at((2, 0)))
    players.settle()
    players.click("Row of A")
    game.play("dice 3")
    players.attack((1, 0))
    seat, told = players.screen.seat, set()
    while seat.animation.busy:
        has_landed = any(isinstance(effect, Floater) for effect in seat.animation.effects())
        told.add((has_landed, roster(players)[2][1], "hits" in players.screen.recap.lines[-1].text))
        players.frame(0.05)
    assert told == {(False, "10/10", False), (True, "7/10", True)}
    players.settle()
    assert roster(players) == [("A", "10/10", "Move"), ("B", "4/10", "Action"), ("G", "7/10", "")]
    assert players.screen.recap.lines[-1].text == "A hits G with Blade for 3."


def test_the_roster_keeps_a_foes_hidden_numbers(app):
    gm, players = playing(app, table("skirmish", "A.G"), table=True)
    gm.screen.session.write("GM: numbers hidden")
    players.settle()
    assert roster(players)[1] == ("G", "", "")


@pytest.mark.parametrize(
    ("name", "keys", "caption"),
    [
        ("Gorm", {"emblem": "warlord+sword"}, "Warlord with sword"),
        ("Biscuit", {"emblem": "hound"}, "Dog"),
        ("Goblin Archer", {"emblem": "goblin+bow"}, ""),
        ("Wolves", {"emblem": "wolf"}, ""),
        ("Gorm", {"emblem": "anchor"}, ""),
        ("Gorm", {}, ""),
    ],
)
def test_the_roster_says_what_a_foe_is_where_its_name_does_not(app, name, keys, caption):
    _, players = playing(app, table("skirmish", "A.G", A={"emblem": "elf"}, G={"name": name, **keys}), table=True)
    assert [row.caption for row in entries(players.screen.seat)] == ["", caption]


def test_the_roster_does_not_tell_of_a_face_under_a_picture(app):
    tokens_folder().mkdir(parents=True)
    pygame.image.save(pygame.Surface((8, 8)), tokens_folder() / "G.png")
    _, players = playing(app, table("skirmish", "A.G", G={"emblem": "vampire"}), table=True)
    assert [row.caption for row in entries(players.screen.seat)] == ["", ""]


def test_a_foe_that_walks_into_sight_joins_the_roster_before_it_strikes(app):
    game = table("skirmish", ["A....", "####.", "..G.."], G={**BLADE, "move": 9})
    gm, players = playing(app, game, table=True)
    app.settings.autoplay = False
    gm.screen.session.write("end")
    players.settle()
    assert [name for name, *_ in roster(players)] == ["A"]
    gm.screen.session.give(Order("G", "move to 1,0"), Order("G", "attack A"))
    players.frame()
    assert players.screen.seat.animation.walkers == {"G"}
    assert roster(players)[1][:2] == ("G", "10/10")


def test_a_long_line_of_the_log_wraps_or_loses_whole_sentences(app, monkeypatch):
    names = {letter: {"name": f"Hobgoblin of the {letter} company", "side": "foes"} for letter in "GHIJKLM"}
    gm, players = playing(app, table("skirmish", "A.GHIJKLM", **names), table=True)
    gm.screen.session.give(*(Order("GM", f'damage "{keys["name"]}" by 3') for keys in names.values()))
    gm.screen.session.write("GM: damage A by 1")
    players.settle()
    assert written(players, monkeypatch)["Hobgoblin of the G company takes 3. (+6)"]


def test_a_crowded_roster_still_says_what_each_hero_has_left(app, monkeypatch):
    _, players = playing(app, Table(open_game(BUNDLED_MAPS / "tavern.toml", seed=1)), table=True)
    app.table.native.size = 1280, 720
    players.settle()
    texts = written(players, monkeypatch)
    assert texts["Attack · Item · Move"] and texts["Pirate with sword"]


def test_with_initiative_the_roster_is_in_its_order(app):
    gm, players = playing(app, table("freeform", "A.B.C.G"), table=True)
    app.settings.autoplay = False
    for line in (
        "GM: initiative C 20",
        "GM: initiative A 15",
        "GM: initiative G 9",
        "GM: initiative B 3",
        "start",
        "end",
    ):
        gm.screen.session.write(line)
    players.settle()
    assert [(name, standing) for name, _, standing in roster(players)] == [
        ("C", "Done"),
        ("A", "To act · 30 ft"),
        ("G", "Next"),
        ("B", "Later"),
    ]


def test_the_camera_closes_in_on_a_fight_and_draws_back_after_it(app):
    gm, players = playing(app, table("skirmish", FIELD, G={"hidden": True}), table=True)
    viewport, write = players.screen.viewport, gm.screen.session.write
    players.settle()
    exploring = viewport.camera.scale
    write("GM: reveal G")
    players.settle()
    assert viewport.camera.scale > 1.5 * exploring
    write("GM: move G to 20,17")
    players.settle()
    assert all(viewport.rect.contains(viewport.rect_of(square)) for square in ((18, 9), (20, 17)))
    write("GM: remove G")
    players.settle()
    assert viewport.camera.scale == exploring


def glide(players):
    """The scale in each frame of a second."""
    viewport, scales = players.screen.viewport, []
    for _ in range(20):
        players.frame(0.05)
        scales.append((viewport.gliding or viewport.camera).scale)
    return scales


@pytest.mark.parametrize(("pace", "steps"), [(1, range(9, 13)), (0, [1])])
def test_the_camera_glides_unless_animations_are_off(app, pace, steps):
    app.settings.pace = pace
    gm, players = playing(app, table("skirmish", FIELD, G={"hidden": True}), table=True)
    players.settle()
    gm.screen.session.write("GM: reveal G")
    scales = glide(players)
    assert scales == sorted(scales)
    assert len(set(scales)) in steps
    assert players.screen.viewport.gliding is None


def test_the_opening_words_hide_none_of_the_tvs_map(app):
    _, players = playing(app, Table(open_game(BUNDLED_MAPS / "drakes-toll.toml", seed=1)), table=True)
    players.settle()
    viewport = players.screen.viewport
    assert not any(spot.rect.colliderect(viewport.rect) for spot in players.window.spots if spot.label == "Put away")
    before = viewport.rect
    players.click("Put away")
    assert viewport.rect.height > before.height


def test_the_phones_code_gives_its_strip_back_once_play_begins(app, monkeypatch):
    monkeypatch.setattr(SharedMap, "invitation", "http://192.0.2.1:8000/key")
    gm, players = playing(app, table("skirmish", "A.......G"), table=True)
    players.settle()
    narrow = players.screen.viewport.rect.width
    gm.screen.session.write("A: move E1")
    players.settle()
    assert players.screen.viewport.rect.width > 1.3 * narrow
    assert "Scan to play" in written(players, monkeypatch)


@pytest.mark.parametrize("rules", ruleset_names())
def test_the_map_keeps_its_place_when_initiative_is_rolled(app, rules):
    app.settings.autoplay = False
    gm = playing(app, table(rules, "A.G"))
    gm.settle()
    before = gm.screen.viewport.rect
    gm.screen.session.write("start")
    gm.settle()
    assert gm.screen.viewport.rect == before


def test_no_cell_of_the_combat_log_is_cut_short(app, monkeypatch):
    game = Table(open_game(BUNDLED_MAPS / "ford.toml", seed=2))
    game.play("start", "auto", "auto", "auto")
    gm, players = playing(app, game, table=True)
    players.click("Combat Log")
    for hand in (gm, players):
        hand.settle()
        texts = written(hand, monkeypatch)
        assert any(words.startswith("→") for words in texts)
        assert [words for words, is_whole in texts.items() if not is_whole] == []


def test_the_map_holds_still_under_miniatures_and_can_have_the_whole_screen(app):
    gm, players = playing(app, table("skirmish", FIELD, G={"hidden": True}), table=True)
    gm.key("f2")
    gm.click("Rings for miniatures")
    gm.click("Map only")
    players.settle()
    before = players.screen.viewport.camera
    gm.screen.session.write("GM: reveal G")
    players.settle()
    assert (players.screen.viewport.camera, players.screen.viewport.rect.size) == (before, app.table.size)


def test_the_tv_has_a_text_size_of_its_own(app):
    gm, _ = playing(app, table("skirmish", "A.G"), table=True)
    before = app.window.scale, app.table.scale
    gm.key("f2")
    gm.click("Small")
    assert app.window.scale == before[0]
    assert app.table.scale < before[1]


def test_a_click_within_reach_moves_the_selected_hero_and_one_beyond_it_does_not(app):
    game = table("skirmish", "A.......G", A={"move": 3})
    _, players = playing(app, game, table=True)
    players.click("Row of A")
    players.click(players.at((5, 0)))
    assert game["A"].at == (0, 0)
    players.click("Row of A")
    players.click(players.at((3, 0)))
    assert game["A"].at == (3, 0)


def test_a_click_on_unseen_ground_says_so_and_keeps_the_hero(app):
    _, players = playing(app, table("skirmish", "A..#...G"), table=True)
    players.click("Row of A")
    players.click(players.at((5, 0)))
    assert players.complaint == "Nobody has seen that square yet. Move A towards it to look."
    assert players.screen.seat.selected == "A"


def test_the_bar_leads_to_the_next_who_can_still_act(app):
    game = table("skirmish", "A.B.CG", C=BLADE)
    game.play("C: attack G", "C: move W1")
    gm = playing(app, game)
    gm.settle()
    assert (gm.screen.seat.still_to_act, gm.screen.seat.selected) == (["A", "B"], "A")
    gm.click("Next to act")
    assert gm.screen.seat.selected == "B"


def test_from_launch_the_starters_first_attack_takes_five_clicks(app):
    app.show(StartScreen(app))
    hand = Hand(app)
    hand.settle()
    hand.click("The stolen bell 1: The mill")
    hand.settle()
    hand.click(hand.at((10, 6)))
    hand.settle()
    seat = hand.screen.seat
    hand.click(hand.at(seat.token("Fenn").at))
    hand.attack(seat.token("Wild Dog A").at)
    assert any(isinstance(event, Struck) and event.who == "Fenn" for event, _ in seat.log())


@pytest.mark.parametrize("name", ["adventure-1", "ford", "tavern", "observatory", "ogre-pass", "drakes-toll"])
def test_no_label_of_a_hero_is_cut_short_at_720p(app, monkeypatch, name):
    app.settings.autoplay = False
    gm, players = playing(app, Table(open_game(BUNDLED_MAPS / f"{name}.toml", seed=1)), table=True)
    app.table.native.size = 1280, 720
    gm.screen.session.write("start")
    players.settle()
    for hero in players.screen.seat.outlook.state.heroes:
        players.screen.seat.select(hero.name)
        assert [words for words, is_whole in written(players, monkeypatch).items() if not is_whole] == []


def test_in_clog_a_unit_with_no_order_shows_where_it_will_go_and_the_tv_closes_the_log(app):
    game = table("clog", "A.......G")
    gm, players = playing(app, game, table=True)
    gm.screen.session.write("G: hold")
    players.settle()
    (arrow,) = (mark for mark in players.screen.seat.view.marks if isinstance(mark, Arrow))
    app.settings.autoplay = False
    players.click(players.screen.seat.outlook.turn.ends)
    assert (game.state.round, game["A"].at) == (2, arrow.path[-1])


def test_in_endurance_a_path_shows_where_it_would_be_heard(app):
    gm = playing(app, table("endurance", "A.......", A={"prowess": 1}))
    seat = gm.screen.seat
    gm.screen.session.write("start")
    plan = Plan(seat, seat.choices.mover)
    plan.aim((3, 0))
    assert plan.route.marks[-1].label.endswith(", unheard")
    plan.aim((5, 0))
    assert plan.route.marks[-1].label.endswith(", heard")
    assert Shade(frozenset({(4, 0), (5, 0)}), "neutral") in plan.route.marks


def test_a_chapter_ends_with_what_was_won_and_names_no_unseen_foe():
    game = Table(open_game(BUNDLED_MAPS / "adventure-1.toml", seed=1))
    game.play("GM: move Wild Dog to 6,6", "GM: damage Wild Dog by 99", "GM: damage Goblin Archer by 99")
    game.play("GM: give Fenn Longbow", "GM: travel to adventure-2")
    assert "What was won\nOvercome: Wild Dog.\nBrenna: 4 XP.\nOsric: 4 XP.\nFenn: 4 XP and Longbow." in game.log(
        Audience.PLAYERS
    )


def test_on_a_foes_turn_the_players_are_not_asked_to_click(app, monkeypatch):
    app.settings.autoplay = False
    gm, players = playing(app, table("skirmish", "AB..G"), table=True)
    assert any(words.startswith("Click a hero") for words in written(players, monkeypatch))
    gm.key("enter")
    players.settle()
    assert written(players, monkeypatch)["The GM plays this turn."]


def test_the_bar_waits_for_a_hero_who_must_answer_on_a_foes_turn(app, monkeypatch):
    game = table("endurance", "AG.B", A={"abilities": ["Parry"]})
    app.settings.autoplay = False
    gm, players = playing(app, in_map_order(game), table=True)
    for order in ("end", "end", "G: attack A"):
        gm.screen.session.write(order)
    players.settle()
    players.screen.seat.select(None)
    assert written(players, monkeypatch)["Waiting for A."]


def test_the_bar_does_not_ask_for_the_next_order_while_a_round_plays_out(app, monkeypatch):
    gm, players = playing(app, table("clog", "A.........G"), table=True)
    players.screen.seat.select("A")
    gm.screen.session.write("A: move E2")
    players.settle()
    gm.screen.session.write("end")
    players.frame()
    assert "No order" not in written(players, monkeypatch)
    players.settle()
    assert "No order" in written(players, monkeypatch)


def test_a_click_on_a_foe_speaks_of_no_button(app, monkeypatch):
    _, players = playing(app, table("skirmish", "AG", A=BLADE), table=True)
    players.screen.seat.select("A")
    players.settle()
    players.click(players.screen.viewport.rect_of((1, 0)).center)
    assert written(players, monkeypatch)["Click G again to attack."]


def test_long_orders_wrap_before_the_names_and_their_heading_do():
    assert _ruled_widths([150, 300, 300], last=2, room=400) == {0: 150, 1: 125, 2: 125}
