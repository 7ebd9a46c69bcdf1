"""A table that plays another game: from a bare map to a fight, by mouse."""

import json

import pygame

from tests.table import table
from tests.ui.driver import Hand, playing
from vtt.editor.dialogs.fairness_dialog import FairnessDialog
from vtt.files.settings import Settings
from vtt.ui.launch import open_file

SWORD = {"name": "Sword", "damage": "8"}


def turns(game):
    return "".join(game.game.rules.turn(game.state).queue)


def test_from_a_dropped_map_to_a_fight_and_the_rules_are_remembered(app, tmp_path):
    size = {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 8, "y": 6}, "pixels_per_grid": 50}
    (path := tmp_path / "hall.uvtt").write_text(json.dumps({"resolution": size, "line_of_sight": [], "portals": []}))
    hand = Hand(app)

    def open_map():
        open_file(app, path)
        hand.frame()
        app.window.dismiss()

    open_map()
    save = hand.screen.game.save.path
    hand.click("Freeform")
    hand.click("Names")
    hand.type("Ann, Bob the Bold,")
    hand.key("enter")
    hand.click(hand.at((2, 2)))
    assert "Add from the library…" in hand.labels and "Names" not in hand.labels
    hand.click("Type results")
    for result in ("3", "17"):
        hand.type(result)
        hand.key("enter")
    game = hand.screen.game
    assert (game.rules.turn(game.state).queue, [*save.parent.iterdir()]) == (("Bob the Bold", "Ann"), [save])
    open_map()
    assert hand.screen.game.rules.name == Settings.load().rules == "freeform"


def test_the_gm_types_a_result_and_drags_a_portrait_and_the_players_cannot(app):
    game = table("freeform", "ABC")
    game.play("dice 15 10 5", "start")
    gm, players = playing(app, game, table=True)
    gm.click("Initiative of C")
    gm.key("ctrl+a")
    gm.type("12.5")
    gm.key("enter")
    assert turns(game) == "ACB"
    for hand, cell in ((players, "Row of"), (gm, "Turn of")):
        hand.settle()
        place = {spot.label: spot.rect.center for spot in hand.window.spots}
        assert turns(game) == "ACB"
        hand.drag(*(place[f"{cell} {name}"] for name in "ACB"))
    assert (turns(game), game.json["turn"]) == ("CBA", ["C"])


def test_a_path_past_the_speed_changes_colour_and_is_walked(app):
    game = table("freeform", "A.........G", A={"speed": 15}, options={"diagonal": 1.5})
    game.play("dice 20 1", "start")
    hand = playing(app, game)
    hand.press(hand.at((0, 0)))
    arrows = []
    for square in ((2, 0), (8, 0)):
        hand.move(hand.at(square))
        arrows.append(app.window.gesture.plan.route.marks[-1])
    hand.release(hand.at((8, 0)))
    assert [(arrow.label, arrow.tone) for arrow in arrows] == [("10 ft, 5 left", "good"), ("40 ft, 25 over", "neutral")]
    assert game["A"].at == (8, 0)


def test_advantage_lasts_one_attack_and_only_the_gm_can_halve_it(app):
    game = table("freeform", "AG", A={"attacks": [SWORD]}, G={"max_hp": 20})
    gm, players = playing(app, game, table=True)
    gm.click(gm.at((0, 0)))
    gm.click("Advantage")
    game.play("dice 2 15")
    gm.attack((1, 0))
    gm.settle()
    assert (game["G"].hp, game.state.round, gm.screen.seat.variant) == (12, 0, None)
    assert not any("amage" in label for label in players.labels)
    gm.click("Halve the 8 damage to G")
    assert game["G"].hp == 16


def test_a_foe_with_no_attacks_keeps_its_turn_unless_it_is_unseen(app):
    game = table("freeform", "AG#H")
    hand = playing(app, game)
    game.play("dice 1 10 20")
    hand.click("Roll initiative")
    assert (game.json["turn"], hand.screen.seat.selected) == (["G"], "G")


def test_a_picture_that_is_dropped_on_a_token_becomes_its_portrait(app, tmp_path):
    pygame.image.save(pygame.Surface((40, 40)), tmp_path / "face.png")
    hand = playing(app, game := table("freeform", "A.B"))
    hand.move(hand.at((2, 0)))
    hand.send(pygame.DROPFILE, file=str(tmp_path / "face.png"))
    hand.click("Use it")
    assert game["B"].picture and not game["A"].picture


def test_the_ruler_reads_in_the_maps_unit_and_a_circle_is_round(app):
    game = table("freeform", ["A......", *["......."] * 6], options={"square": 1.5, "unit": "m", "diagonal": 1.5})
    hand = playing(app, game)
    hand.key("l")
    hand.press(hand.at((1, 1)))
    hand.move(hand.at((4, 4)))
    assert hand.screen.seat.shared.measure[0].label == "6 m"
    game.play("GM: template circle from 3,3 to 3,0")
    squares = game.state.board.drawings.templates[0].at
    assert [square in squares for square in ((0, 3), (5, 5), (6, 5))] == [True, True, False]


def test_a_picture_is_one_click_from_a_game_with_a_save(app, tmp_path):
    pygame.image.save(pygame.Surface((400, 300)), tmp_path / "field.png")
    open_file(app, tmp_path / "field.png")
    (hand := Hand(app)).click("Play")
    assert hand.screen.game.save.path.is_file() and {"Names", "Phones"} <= {*hand.labels}


def test_monsters_are_imported_without_leaving_the_game(app, tmp_path):
    pygame.image.save(pygame.Surface((400, 300)), tmp_path / "field.png")
    (path := tmp_path / "bog.json").write_text(json.dumps([{"name": "Bog Wyrm", "hit_points": 40, "armor_class": 15}]))
    app.settings.rules = "freeform"
    open_file(app, tmp_path / "field.png")
    hand = Hand(app)
    for label in "Play", "Menu", "Import monsters…":
        hand.click(label)
    hand.type(str(path))
    hand.key("enter")
    hand.click("OK")
    hand.screen.game.play('GM: add "Bog Wyrm" at 1,1')
    assert hand.screen.game.state["Bog Wyrm"].hp == 40


def test_the_menu_asks_whether_the_fight_is_fair(app):
    gm = playing(app, table("freeform", "A.G", A={"attacks": [SWORD]}, G={"attacks": [SWORD]}))
    for label in "GM's view", "Menu", "Is this fight fair?":
        gm.click(label)
    assert [type(dialog) for dialog in app.window.dialogs] == [FairnessDialog]
    gm.key("escape")
    gm.click("Back to the game")
    assert "Roll initiative" in gm.labels


def test_a_refused_attack_is_there_to_correct_and_an_accepted_one_is_not(app):
    gm = playing(app, game := table("freeform", "A.G"))
    for where in "GM's view", gm.at((0, 0)), "Attacks and rolls":
        gm.click(where)
    for line, left in ("Axe +1 1d8+", "Axe +1 1d8+"), ("Axe +1 1d8", ""):
        gm.click("Attack")
        gm.type(line)
        gm.key("enter")
        gm.click("Attack")
        assert app.window.dialogs[-1].value == left
        gm.click("Cancel")
    assert game["A"].attacks[0].damage == "1d8"
