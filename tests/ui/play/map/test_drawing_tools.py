"""The rail's Draw button, by mouse."""

from tests.table import table
from tests.ui.driver import playing
from vtt.session.hit_test import described

HALL = ["#" * 16, *(f"#{row}#" for row in ("." * 14, "......A.......", "........B..C..", "." * 14)), "#" * 16]


def test_two_strokes_of_fire_are_one_step_and_show_in_both_windows(app):
    game = table("skirmish", HALL)
    gm, players = playing(app, game, table=True)
    gm.click("Draw")
    gm.click("Fire")
    gm.drag(gm.at((9, 1)), gm.at((12, 1)))
    gm.drag(gm.at((12, 2)), gm.at((13, 2)))
    assert game.state.board.hazards[0].at == ((9, 1), (10, 1), (11, 1), (12, 1), (12, 2), (13, 2))
    assert described(players.screen.seat.view, (10, 1), (10.5, 1.5)) == ["Fire: 1d6 damage"]
    players.settle()
    red, _, blue, _ = players.window.native.get_surface().get_at(players.at((10, 1)))
    assert red > blue + 60
    gm.click("Undo")
    assert not game.state.board.hazards


def test_the_pen_a_label_and_the_eraser(app):
    game = table("skirmish", HALL)
    gm = playing(app, game)
    gm.click("Draw")
    gm.click("Blue")
    gm.drag(gm.at((9, 1)), gm.at((12, 1)))
    gm.click("Label")
    gm.click(gm.at((10, 4)))
    gm.type("Well")
    gm.key("enter")
    drawings = game.state.board.drawings
    assert (drawings.strokes[0].color, drawings.labels[0].text) == ("blue", "Well")
    gm.click("Eraser")
    gm.drag(gm.at((10, 1)), gm.at((10, 4)))
    assert (len(game.state.board.drawings.strokes), game.state.board.drawings.labels) == (2, ())


def test_nothing_secret_is_drawn_in_the_players_view(app):
    game = table("skirmish", HALL)
    gm = playing(app, game)
    gm.click("Draw")
    gm.click("For the GM alone")
    gm.drag(gm.at((9, 1)), gm.at((12, 1)))
    assert not game.state.board.drawings.strokes
    gm.key("v")
    gm.drag(gm.at((9, 1)), gm.at((12, 1)))
    assert game.state.board.drawings.strokes[0].secret


def test_a_template_selects_whoever_is_in_it(app):
    game = table("skirmish", HALL)
    gm = playing(app, game)
    gm.click("Draw")
    gm.click("Square")
    gm.drag(gm.at((8, 2)), gm.at((9, 2)))
    assert len(game.state.board.drawings.templates[0].at) == 9
    assert {*gm.screen.seat.group} == {"A", "B"}


def test_a_path_into_fire_warns_of_it(app):
    gm = playing(app, table("skirmish", HALL, hazard=[{"name": "Oil", "at": [[8, 2]], "damage": "2d4"}]))
    gm.press(gm.at((7, 2)))
    gm.move(gm.at((7, 1)))
    assert gm.window.gesture.plan.warnings == []
    gm.move(gm.at((8, 2)))
    assert gm.window.gesture.plan.warnings == ["This way leads through Oil: 2d4 damage."]
