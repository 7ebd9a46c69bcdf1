"""What the players' window can reach."""

from tests.session.references import truth_held_by
from tests.table import table
from tests.ui.driver import playing
from vtt.engine.model.view import Audience
from vtt.ui.play.shared_map import SharedMap


def test_the_players_window_holds_nothing_of_the_truth(app):
    game = table("skirmish", "A..G#H", H={"name": "Lurker"})
    gm, players = playing(app, game, table=True)
    players.click(players.at((0, 0)))
    players.attack((3, 0))
    gm.click("End turn")
    gm.settle()
    seat = app.window.screen.seat
    seat.look_as(Audience.GM)
    seat.select("Lurker")
    players.click("Sheet")
    gm.frame()
    assert "A attacks G" in game.log() and seat.selected == "Lurker"
    assert truth_held_by(app.table, "Lurker", SharedMap) == []
    assert truth_held_by(seat, "Lurker", SharedMap)
