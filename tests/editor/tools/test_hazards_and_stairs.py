"""Hazards, stairs and the next map, in the editor."""

from pygame import Rect

from tests.editor.drawing import TWO_ROOMS, Drawing, editing
from vtt import open_game
from vtt.board.features import Stairs
from vtt.editor.model import regions
from vtt.files.maps.map_reader import read_draft
from vtt.ui.launch import play

CELLAR = 'format = 1\nname = "Cellar"\nrules = "skirmish"\ngrid = """\n#####\n#...#\n#####\n"""\n'


def arrive_at(ed, square):
    ed.frame()
    ed.frame()
    ed.click(ed.dialog.viewport.rect_of(square).center)


def test_a_hazard_is_painted_on_ground_and_set_in_the_inspector(app, tmp_path):
    ed = editing(app, tmp_path / "inn.toml")
    ed.click("Hazard")
    ed.use("Acid", (2, 1), (5, 1))
    ed.use("Select", (2, 1))
    ed.fill_in("damage", "2d8")
    (acid,) = ed.board.hazards
    assert (acid.look, acid.at, acid.damage) == ("acid", ((2, 1), (3, 1), (5, 1)), "2d8")


def test_stairs_are_led_to_a_picked_map_which_gets_the_stairs_back(app, tmp_path):
    (tmp_path / "cellar.toml").write_text(CELLAR)
    ed = editing(app, tmp_path / "inn.toml")
    ed.use("Stairs", (2, 3))
    ed.click("Cellar")
    arrive_at(ed, (0, 0))
    assert ed.complaint == "Nobody can stand there."
    arrive_at(ed, (3, 1))
    ed.click("Add them")
    assert ed.board.stairs == (Stairs(at=(2, 3), arrive=(3, 1), to="cellar"),)
    assert read_draft(tmp_path / "cellar.toml").board.stairs == (Stairs(at=(3, 1), arrive=(2, 3), to="inn"),)
    assert not ed.problems


def test_a_bundled_map_is_copied_before_stairs_lead_to_it(app, tmp_path):
    ed = editing(app, tmp_path / "inn.toml")
    ed.use("Stairs", (2, 3))
    ed.frame()
    ed.click(ed.labels[ed.labels.index("This map") + 1])
    ed.click("Copy it")
    (copy,) = (path for path in tmp_path.glob("*.toml") if path.stem != "inn")
    assert read_draft(copy).creatures


def test_the_next_map_is_picked_and_a_missing_one_is_a_problem(app, tmp_path):
    (tmp_path / "cellar.toml").write_text(CELLAR)
    ed = editing(app, tmp_path / "inn.toml", f'next = "attic"\n{TWO_ROOMS}')
    assert "no map called “attic”" in ed.problems[0].text
    ed.click("Next map")
    ed.click("Cellar")
    assert (ed.draft.next, ed.problems) == ("cellar", ())


def test_hazards_and_both_ends_of_stairs_turn_and_resize_with_the_map(app, tmp_path):
    keys = 'stairs = [{at = [1, 2], arrive = [2, 3]}]\nhazard = [{name = "Fire", at = [[3, 1], [5, 1]]}]'
    ed = editing(app, tmp_path / "inn.toml", keys + TWO_ROOMS)
    turned = regions.clipped(ed.draft, Rect(1, 1, 3, 3)).turned(ed.screen.context.document.library)
    board = regions.pasted(ed.draft, turned, (10, 0)).board
    assert (board.stairs[1], board.hazards[1].at) == (Stairs(at=(11, 0), arrive=(10, 1)), ((12, 2),))
    board = regions.resized(ed.draft, Rect(-2, 0, 7, 5)).board
    assert (board.stairs, board.hazards[0].at) == ((Stairs(at=(3, 2), arrive=(4, 3)),), ((5, 1),))


def test_a_running_game_keeps_its_drawings_and_links_to_a_map_that_it_has_left(app, tmp_path):
    (tmp_path / "cellar.toml").write_text(f"start = [1, 1]\n{CELLAR}")
    (tmp_path / "inn.toml").write_text(TWO_ROOMS)
    game = open_game(tmp_path / "inn.toml", seed=1)
    for order in ("template line from 1,1 to 3,1", "paint web on 3,3", "travel to cellar", "travel to inn"):
        game.play(f"GM: {order}")
    before = game.state.board
    play(app, game)
    app.editing.edit_game(app, game)
    ed = Drawing(app)
    ed.use("Stairs", (2, 3))
    ed.click("Cellar")
    arrive_at(ed, (3, 1))
    ed.click("Add them")
    ed.use("Brush", (4, 1))
    board = game.state.board
    assert (board[4, 1], board.stairs[0].to, len(board.drawings.templates)) == (".", "cellar", 1)
    assert (board.drawings, board.hazards) == (before.drawings, before.hazards)
    assert game.state.elsewhere[0].board.stairs == (Stairs(at=(3, 1), arrive=(2, 3), to="inn"),)
    assert not read_draft(tmp_path / "cellar.toml").board.stairs


def test_stairs_lead_to_a_new_map_which_is_then_drawn(app, tmp_path):
    (tmp_path / "cellar.toml").write_text(CELLAR)
    ed = editing(app, tmp_path / "inn.toml")
    ed.use("Stairs", (2, 3))
    ed.click("A new map")
    ed.answer("Cellar")
    ed.click("Draw it now")
    (down,), (up,) = read_draft(tmp_path / "inn.toml").board.stairs, ed.board.stairs
    assert (down, up) == (Stairs(at=(2, 3), arrive=up.at, to="cellar-2"), Stairs(at=up.at, arrive=(2, 3), to="inn"))
    assert (ed.draft.name, ed.problems, (tmp_path / "cellar.toml").read_text()) == ("Cellar", (), CELLAR)


def test_a_new_map_with_no_name_is_not_made(app, tmp_path):
    ed = editing(app, tmp_path / "inn.toml")
    ed.use("Stairs", (2, 3))
    ed.click("A new map")
    ed.click("OK")
    assert ed.complaint.startswith("That is no name for a map")
    assert (ed.board.stairs, [path.stem for path in tmp_path.glob("*.toml")]) == ((), ["inn"])
