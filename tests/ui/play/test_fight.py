"""A skirmish, played with the mouse."""

import pytest

from tests.table import Table, table
from tests.ui.driver import Hand, playing
from vtt.engine.model.view import Audience
from vtt.engine.orders.words import Order
from vtt.files.opening import open_game
from vtt.session.clicks import intent_at
from vtt.ui.dialogs.common import Message
from vtt.ui.launch import play_test

SWORD = {"equipped": [{"name": "Blade", "kind": "melee"}]}


def skirmish(drawing, **keys):
    return table("skirmish", drawing, **keys)


def test_a_dragged_token_moves_and_stays_selected(app):
    game = skirmish("A....B")
    hand = playing(app, game)
    hand.drag(hand.at((5, 0)), hand.at((3, 0)))
    assert (game["B"].at, hand.screen.seat.selected) == ((3, 0), "B")


def test_an_illegal_drop_says_why_and_the_gm_can_overrule_it(app):
    game = skirmish("A......G", A={"move": 2})
    hand = playing(app, game)
    hand.drag(hand.at((0, 0)), hand.at((5, 0)))
    assert (game["A"].at, hand.complaint) == ((0, 0), "That path costs 5, and A can move 2.")
    hand.click("Do it anyway")
    assert game["A"].at == (5, 0)
    assert "overrules" in game.log()


def test_a_waypoint_bends_the_path(app):
    game = skirmish("A.. ...")
    hand = playing(app, game)
    start, bend, goal = map(hand.at, [(0, 0), (1, 1), (2, 0)])
    hand.press(start)
    hand.move(bend)
    hand.key("space")
    hand.move(goal)
    hand.release(goal)
    assert (1, 1) in game.game.history.head.told[-1].gm.path


def test_hovering_an_enemy_gives_the_odds_and_a_click_walks_up_and_attacks(app):
    game = skirmish("A...G", A=SWORD, G={"def": 5, "hp": 3})
    hand = playing(app, game)
    odds = intent_at(hand.screen.seat, hand.screen.stage.aims_at(hand.at((4, 0)))).odds
    assert (odds.hit, odds.drop) == pytest.approx((0.9, 0.3))
    game.play("dice 9")
    hand.attack((4, 0))
    assert (game["A"].at, game["G"].state) == ((3, 0), "dead")
    assert "All quiet" in game.log(Audience.PLAYERS)


def test_the_foes_play_after_end_turn_but_not_after_an_undo(app):
    game = skirmish("A...G", G=SWORD)
    hand = playing(app, game)
    game.play("dice 4")
    hand.click("End turn")
    assert (game["A"].hp, game.state.round) == (6, 2)
    hand.key("z")
    hand.settle()
    assert (game["A"].hp, game.json["turn"]) == (10, ["G"])
    hand.drag(hand.at((4, 0)), hand.at((3, 0)))
    assert (game["G"].at, game.json["turn"]) == ((3, 0), ["G"])
    hand.click("Play the foes")
    assert game.state.round == 2


def test_a_foe_that_the_gm_has_taken_over_waits(app):
    game = skirmish("A...G ....H", G=SWORD, H=SWORD)
    hand = playing(app, game)
    hand.click(hand.at((4, 0)), button=3)
    hand.click("Take over")
    hand.click("End turn")
    assert (game["G"].at, game.state.round) == ((4, 0), 1)
    assert game["H"].at != (4, 1)


def test_exploring_ends_rounds_by_itself_and_one_undo_takes_that_back(app):
    game = skirmish("A.......", A={"move": 3})
    hand = playing(app, game)
    hand.drag(hand.at((0, 0)), hand.at((3, 0)))
    hand.drag(hand.at((3, 0)), hand.at((6, 0)))
    assert (game["A"].at, game.state.round) == ((6, 0), 2)
    hand.key("z")
    assert (game["A"].at, game.state.round) == ((3, 0), 1)


def test_exploring_asks_before_a_round_that_would_hurt(app):
    game = skirmish("A.......", A={"move": 3, "effects": [{"name": "Toxin", "magnitude": 10}]})
    hand = playing(app, game)
    hand.drag(hand.at((0, 0)), hand.at((3, 0)))
    hand.drag(hand.at((3, 0)), hand.at((6, 0)))
    assert "A takes damage." in app.window.dialogs[-1].text
    assert game["A"].hp == 10
    hand.click("End the round")
    assert (game["A"].at, game["A"].hp) == ((6, 0), 8)


def test_with_a_foe_awake_a_spent_hero_is_refused(app):
    game = skirmish("A.......G", A={"move": 3})
    hand = playing(app, game)
    hand.drag(hand.at((0, 0)), hand.at((2, 0)))
    hand.drag(hand.at((2, 0)), hand.at((4, 0)))
    assert (game["A"].at, game.state.round) == ((2, 0), 1)
    assert hand.complaint


def test_a_click_on_a_thin_door_opens_it(app):
    game = skirmish("A....", door=[{"line": [[3, 0], [3, 1]]}])
    hand = playing(app, game)
    hand.frame()
    hand.click(hand.screen.viewport.to_window((2.95, 0.5)))
    assert (game["A"].at, game.state.board.doors[0].open) == ((2, 0), True)


def test_the_gm_adds_corrects_and_removes_a_creature(app):
    game = skirmish("A....")
    hand = playing(app, game)
    hand.click("Add a creature")
    hand.type("giant rat")
    hand.key("enter")
    hand.click(hand.at((4, 0)))
    hand.key("escape")
    hand.click(hand.at((1, 0)))
    hand.click(hand.at((4, 0)))
    hand.click("HP")
    hand.type("2")
    hand.key("enter")
    assert game["Giant Rat"].hp == 2
    hand.click(hand.at((4, 0)), button=3)
    hand.click("Remove")
    assert "Giant Rat" not in game.state
    hand.key("z")
    assert game["Giant Rat"].hp == 2


def test_gear_is_equipped_by_drag_and_drop_after_showing_what_it_changes(app):
    game = skirmish("A..G", A={"pack": [{"name": "Kite", "kind": "shield", "bonus": 2}]})
    hand = playing(app, game)
    hand.click("Inventory")
    hand.frame()
    piece = next(spot for spot in app.window.spots if spot.label == "Kite")
    assert "Armor: 0 → 2" in piece.hint()
    hand.drag(piece.rect.center, hand.screen.stage.panels.cells.slots[0][0].center)
    assert game.json["creatures"]["A"]["equipped"] == ["Kite"]


def test_the_command_line_keeps_a_refused_order_and_knows_who_is_selected(app):
    game = skirmish("A....G")
    hand = playing(app, game)
    hand.key("/")
    hand.type("A: mvoe E2")
    hand.key("enter")
    assert "“move”?" in hand.complaint
    assert app.window.entry.text == "A: mvoe E2"
    hand.type("move E2")
    hand.key("enter")
    assert game["A"].at == (2, 0)


@pytest.mark.parametrize("name", ["<b>Orc <img src=x>", "A&B", "Иван", "勇者", "pygame-gui.OK"])
def test_a_name_is_kept_as_typed(app, name):
    game = skirmish("A..")
    hand = playing(app, game)
    hand.key(".")
    hand.click("Name and looks…")
    hand.type(name)
    hand.key("enter")
    hand.click("Name")
    assert (game.state.creatures[0].name, app.window.entry.text) == (name, name)


def test_real_dice_are_asked_for_again_when_they_explode(app):
    game = skirmish("AG", A=SWORD, G={"max_hp": 40})
    hand = playing(app, game)
    hand.click("Options")
    hand.click("Players")
    hand.key("escape")
    hand.attack((1, 0))
    assert "A rolls 1d10" in game.game.question.prompt
    hand.settle()
    hand.click("10")
    hand.key("1")
    hand.key("3")
    assert hand.complaint == "A d10 cannot show 13."
    hand.key("4")
    assert game["G"].hp == 26


def test_the_timeline_goes_to_an_abandoned_step(app):
    game = skirmish("A....G")
    hand = playing(app, game)
    hand.drag(hand.at((0, 0)), hand.at((1, 0)))
    hand.key("z")
    hand.drag(hand.at((0, 0)), hand.at((2, 0)))
    hand.click("History")
    hand.click("Step 1")
    assert game["A"].at == (1, 0)


def test_fog_by_hand_reveals_a_room_and_hides_it_again(app):
    game = skirmish("A.#..G")
    hand = playing(app, game)
    hand.key("f")
    hand.click("Reveal a room")
    hand.click(hand.at((3, 0)))
    assert "G" in game.outlook().state
    hand.key("f")
    hand.click("Hide by brush")
    hand.drag(hand.at((4, 0)), hand.at((5, 0)))
    assert game.json["seen"] == ["111000"]


def test_an_idle_window_draws_only_what_moves(app):
    hand = playing(app, skirmish("A...."))
    hand.settle()
    assert not any(hand.frame(0.2) for _ in range(5))
    hand = playing(app, skirmish("A......... ........~~"))
    hand.settle()
    surface, corner = app.window.native.get_surface(), hand.at((0, 0))
    surface.set_at(corner, (1, 2, 3))
    assert all(hand.frame(0.2) for _ in range(5))
    assert surface.get_at(corner)[:3] == (1, 2, 3)


def test_zooming_keeps_the_place_under_the_pointer(app):
    hand = playing(app, skirmish("A....... ........ ........"))
    pointer = hand.at((5, 1))
    hand.move(pointer)
    before = hand.screen.viewport.camera.scale
    hand.wheel(3)
    assert hand.screen.viewport.camera.scale > before
    assert hand.screen.viewport.point_at(pointer) == pytest.approx((5.5, 1.5), abs=0.02)


def test_an_unexpected_error_drops_the_step_and_is_told_once(app, monkeypatch, tmp_path):
    game = skirmish("A....G")
    hand, app.strict = playing(app, game), False
    monkeypatch.setattr(type(game.game.rules), "end", lambda self, referee: 1 / 0)
    for told in (1, 0):
        hand.click("End turn")
        assert [type(dialog) for dialog in app.window.dialogs] == [Message] * told
        hand.key("escape")
    assert len(game.game.history) == 1
    assert (tmp_path / "home" / "errors.log").read_text().count("ZeroDivisionError") == 1


def test_a_foe_whose_turn_fails_passes_to_the_gm(app, monkeypatch):
    game = skirmish("A...G ....H", G=SWORD, H=SWORD)
    hand, app.strict = playing(app, game), False
    kind = type(game.game.rules)
    sound = kind.choose
    monkeypatch.setattr(kind, "choose", lambda self, state, foe: 1 / 0 if foe.name == "G" else sound(self, state, foe))
    hand.click("End turn")
    assert (game["G"].manual, game["H"].manual, game.json["turn"]) == (True, False, ["G", "H"])
    assert game["H"].at != (4, 1)


def test_a_sheet_that_cannot_be_drawn_leaves_the_rest_working(app, monkeypatch):
    game = skirmish("A....G")
    app.strict = False
    monkeypatch.setattr(type(game.game.rules), "rows", lambda self, state, creature: 1 / 0)
    hand = playing(app, game)
    hand.click("OK")
    hand.drag(hand.at((0, 0)), hand.at((2, 0)))
    assert (game["A"].at, app.window.dialogs) == ((2, 0), [])


def test_on_a_high_density_screen_the_pointer_is_counted_in_points(app):
    class Retina:
        size = 640, 360

        def __getattr__(self, name):
            return getattr(native, name)

    game, native = skirmish("A....G"), app.window.native
    hand = playing(app, game)
    start, end = ([side // 2 for side in hand.at(square)] for square in ((0, 0), (3, 0)))
    app.window.native = Retina()
    hand.drag(start, end)
    assert game["A"].at == (3, 0)


def test_the_camera_goes_to_what_happens_off_the_stage(app):
    hand = playing(app, skirmish(["A" + "." * 59, "." * 60]))
    hand.move(hand.at((0, 0)))
    hand.wheel(10)
    hand.screen.session.write("GM: move A to 58,1")
    hand.settle()
    assert hand.screen.viewport.rect.collidepoint(hand.at((58, 1)))


def test_the_heading_and_the_sheet_wait_for_the_foes_blow_to_be_shown(app):
    game = skirmish("A...G", G=SWORD)
    hand = playing(app, game)
    hand.settle()
    game.play("dice 4")
    hand.click("End turn")
    seat = hand.screen.seat
    assert (seat.shown.turn.side, seat.shown.state["A"].hp) == ("foes", 10)
    hand.settle()
    assert (seat.shown.turn.side, seat.shown.state["A"].hp) == ("party", 6)


def test_an_archer_who_has_shot_is_told_so_and_not_that_a_dagger_is_too_short(app):
    game = skirmish("A....G", A={"like": "Fenn"}, G={"max_hp": 99})
    hand = playing(app, game)
    hand.attack((5, 0))
    hand.attack((5, 0))
    assert "already used" in hand.complaint


def test_a_hero_walks_square_on_to_a_door_before_opening_it(app):
    game = skirmish("A..# ...+ ...#")
    hand = playing(app, game)
    hand.click(hand.at((3, 1)))
    assert (game["A"].at, game.state.board[3, 1]) == ((2, 1), "/")


def test_the_command_line_does_without_the_colon(app):
    game = skirmish("A.B...G", B={"name": "Bertha"})
    hand = playing(app, game)
    for line in ("bertha move E1", "Betha move E1"):
        hand.key("/")
        hand.type(line)
        hand.key("enter")
    assert game["Bertha"].at == (3, 0)
    assert "“Bertha”?" in hand.complaint
    assert "A colon goes after the name" in game.refuses("Bertha move E1")


def test_a_whole_party_is_dropped_at_once_and_a_new_hero_is_led_through_building(app):
    game = skirmish("..... .....")
    hand = playing(app, game)
    for choice in ("A whole party", "New hero"):
        hand.key("n")
        hand.click(choice)
        hand.click(hand.at((2, 0)))
    hand.type("Zoë")
    hand.click("#dc2626")
    hand.click("Done")
    hand.click("VIT 0")
    assert len(game.state.standing("party")) == 5
    assert (game["Zoë"].color, game["Zoë"].vit) == ("#dc2626", 1)


def test_a_menu_works_by_the_arrow_keys(app):
    game = skirmish("A.B")
    hand = playing(app, game)
    for key in (".", "up", "enter"):
        hand.key(key)
    assert "A" not in game.state


def test_a_far_chest_says_that_it_is_locked(app):
    game = skirmish("A....o", chest=[{"at": [5, 0], "lock": 9}])
    hand = playing(app, game)
    hand.click(hand.at((5, 0)))
    assert "locked" in hand.complaint


def test_nothing_is_offered_that_cannot_work(app):
    game = skirmish("A.T", A={"morale": 1})
    hand = playing(app, game)
    hand.drag(hand.at((0, 0)), hand.at((2, 0)))
    assert hand.complaint
    assert "Do it anyway" not in hand.labels
    hand.click("Morale")
    assert "Get There" in hand.labels
    assert "Second Wind" not in hand.labels


def test_a_play_test_can_be_kept_as_a_game(app):
    game = skirmish("A...")
    play_test(app, game.game)
    hand = Hand(app)
    hand.click("Keep this game")
    hand.drag(hand.at((0, 0)), hand.at((2, 0)))
    assert Table(open_game(app.settings.games[0]))["A"].at == (2, 0)


def test_a_foe_that_is_met_and_felled_in_one_step_stands_until_the_blow(app):
    game = skirmish(["A#G", ".#.", "..."], A=SWORD, G={"hp": 1})
    hand = playing(app, game)
    game.play("dice 9")
    hand.screen.session.give(*(Order("A", text) for text in ("move S2,E2,N1", "attack G")))
    hand.frame()
    seat = hand.screen.seat

    def drawn():
        return next(token.condition for token in seat.animation.dressed(seat.outlook.view).tokens if token.name == "G")

    assert (game["G"].state, drawn()) == ("dead", "standing")
    hand.settle()
    assert drawn() == "dead"
