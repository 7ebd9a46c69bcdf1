"""The GM's strokes, labels and templates."""

import shutil

import pytest

from tests.table import table
from vtt import open_game
from vtt.board.drawings import MOST_LABELS, Drawings
from vtt.engine.orders import build

ROOMS = ["#########", "#A..#...#", "#...+...#", "#...#...#", "#########"]


def lines(drawings):
    return [stroke.points for stroke in drawings.strokes]


def test_the_players_see_a_stroke_as_far_as_they_have_explored():
    game = table("skirmish", ROOMS)
    game.play("GM: draw blue 1,1.5 2,1.5 7.5,1.5")
    assert lines(game.outlook().view.board.drawings) == [((1, 1.5), (2, 1.5), (5, 1.5))]
    game.play("GM: reveal all")
    assert lines(game.outlook().view.board.drawings) == [((1, 1.5), (2, 1.5), (7.5, 1.5))]


def test_what_is_secret_or_in_the_fog_is_not_in_the_players_knowledge():
    game = table("skirmish", ROOMS)
    known = game.state.known
    game.play("GM: draw secret 1,1 3,3", 'GM: label secret at 2,2 "Trap"', "GM: template secret cone from 1,1 to 3,1")
    game.play("GM: draw 6,1 7,3", 'GM: label at 6,2 "Lair"', "GM: template line from 5,1 to 7,1")
    assert game.state.known is known
    assert len(game.state.board.drawings.labels) == 2


def test_a_fire_along_a_wall_does_not_betray_a_secret_door():
    game = table("skirmish", ROOMS, door=[{"at": [4, 2], "secret": True}])
    game.play("GM: paint fire on 3,1 to 4,3")
    assert game.outlook().view.board.hazards[0].at == ((3, 1), (3, 2), (3, 3))


def test_the_eraser_cuts_a_stroke_and_takes_a_template_whole():
    game = table("skirmish", ROOMS)
    game.play("GM: draw 1,1.5 3.5,1.5", "GM: template line from 1,1 to 3,1", 'GM: label at 2,1 "Well"', "GM: erase 2,1")
    left = game.state.board.drawings
    assert (lines(left), left.labels, left.templates) == ([((1, 1.5), (2, 1.5)), ((3, 1.5), (3.5, 1.5))], (), ())


@pytest.mark.parametrize("text", ['<b>{0}</b> "x"; undo', '"', "secret: red."])
def test_a_label_stays_text(text):
    game = table("skirmish", ROOMS)
    game.play(str(build.label((1, 1), text, "white", secret=False)))
    assert game.outlook().view.board.drawings.labels[0].text == text


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ("draw 1,1 nan,2", "Expected a point"),
        ("draw 1,1 9,2", "off the map"),
        ("draw .", "needs points"),
        ("draw " + "0,0 8,4 " * 600, "10,000 squares' length"),
        (f"label at 1,1 {'x' * 81}", "80 characters"),
        ("template star from 1,1 to 2,2", "not a template's shape"),
    ],
    ids=range(6),
)
def test_bad_drawings_are_refused_by_name(order, reason):
    assert reason in table("skirmish", ROOMS).refuses(f"GM: {order}")


def test_a_map_holds_only_so_many_labels():
    game = table("skirmish", ["A" + "." * MOST_LABELS])
    game.game.give(*(build.label((x, 0), "x", "red", secret=True) for x in range(MOST_LABELS)))
    assert "200 labels" in game.refuses(f"GM: label at {MOST_LABELS},0 One more")


def test_strokes_in_a_row_are_one_step_and_each_is_on_the_disk(tmp_path):
    game = table("skirmish", ROOMS, save=tmp_path / "game.vtt")
    for count in (1, 2, 3):
        game.game.add_stroke("Draw", *build.draw([(1, count), (3, count)], "red", secret=False))
        with open_game(shutil.copy(tmp_path / "game.vtt", tmp_path / f"{count}.vtt")) as copy:
            assert (len(copy.state.board.drawings.strokes), len(copy.history.milestones())) == (count, 2)
    game.play("undo")
    assert game.state.board.drawings == Drawings()
    game.play("redo")
    assert len(game.state.board.drawings.strokes) == 3
    game.game.close()


def test_another_step_ends_a_run_of_strokes():
    game = table("skirmish", ROOMS)
    game.game.add_stroke("Paint fire", *build.paint("fire", [(3, 1)]))
    game.play("A: move S1")
    game.game.add_stroke("Paint fire", *build.paint("fire", [(3, 2)]))
    game.play("undo")
    assert (game["A"].at, game.state.board.hazards[0].at) == ((1, 2), ((3, 1),))
