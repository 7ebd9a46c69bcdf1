import pytest

from tests.editor.drawing import TWO_ROOMS, editing
from vtt.board.features import Chest, Door, Note, Rubble, Wall
from vtt.files.opening import open_game


@pytest.fixture
def rooms(app, tmp_path):
    return editing(app, tmp_path / "rooms.toml")


def test_a_two_room_map_is_built_saved_and_played_with_the_mouse_alone(ed, tmp_path):
    ed.use("Room", (0, 0), (4, 4))
    ed.stroke((4, 0), (9, 4))
    ed.use("Door", (4, 2))
    ed.click("Brush")
    ed.click("Shallow")
    ed.stroke((7, 1), (8, 1))
    ed.use("Trap", (1, 3), (2, 3))
    ed.click("Creature")
    ed.click("Brenna")
    ed.stroke((3, 2))
    ed.click("Search")
    ed.answer("giant rat")
    ed.stroke((8, 3))
    assert ed.picture == ["##########", "#...#..~~#", "#...+....#", "#...#....#", "##########"]
    assert not ed.problems
    ed.click("Save")
    ed.click("Save")

    game = open_game(tmp_path / "home" / "maps" / "new-map.toml", seed=1)
    assert game.state.board.traps[0].at == ((1, 3), (2, 3))
    assert not game.state.met
    game.play("GM: open 4,2")
    game.play("Brenna: move E2")
    assert game.state["Brenna"].at == (5, 2)
    assert game.state.met == ("Giant Rat",)
    game.close()


def test_a_fast_stroke_digs_a_passage_without_gaps_and_is_one_undo(ed):
    empty = ed.draft
    ed.use("Brush", (1, 1), (4, 3), (6, 3))
    assert ed.picture == ["####", "#..##", "##..####", " ##....#", "  ######"]
    dug = ed.draft
    ed.key("ctrl+z")
    assert ed.draft is empty
    ed.key("ctrl+z")
    assert ed.complaint == "There is nothing to undo."
    ed.key("ctrl+y")
    assert ed.draft is dug


def test_a_stroke_shows_what_it_will_commit_and_escape_drops_it(ed):
    empty = ed.draft
    ed.press(ed.at((2, 2)))
    ed.move(ed.at((6, 5)))
    shown = ed.screen.canvas.view().board
    assert shown[3, 3] == "." and ed.draft is empty
    ed.key("escape")
    ed.release(ed.at((6, 5)))
    assert ed.draft is empty and ed.screen.canvas.view().board is empty.board
    ed.stroke((2, 2), (6, 5))
    assert ed.board == shown


def test_line_box_fill_and_picker(rooms):
    rooms.click("Line")
    rooms.click("Deep")
    rooms.stroke((1, 3), (2, 1), (3, 3))
    rooms.click("Box")
    rooms.click("Low")
    rooms.stroke((2, 1), (3, 2))
    rooms.click("Fill")
    rooms.use("Picker", (1, 3))
    rooms.stroke((6, 2))
    assert rooms.picture[1:4] == ["#.oo#===#", "#.oo+===#", "#===#===#"]


def test_a_thin_wall_holds_a_fill_back(rooms):
    rooms.click("Thin wall")
    rooms.trace((2.1, 0.9), (1.9, 4.2))
    assert rooms.board.walls == (Wall(points=((2, 1), (2, 4))),)
    rooms.click("Fill")
    rooms.click("Shallow")
    rooms.stroke((1, 2))
    assert [row[:4] for row in rooms.picture[1:4]] == ["#~.."] * 3


def test_a_thin_wall_can_run_free_bend_and_be_bent(rooms):
    rooms.click("Thin wall")
    rooms.click("Any angle")
    rooms.press(rooms.point((10.3, 2.7)))
    rooms.move(rooms.point((13.6, 3.4)))
    rooms.key("space")
    rooms.release(rooms.point((12.2, 8.5)))
    (wall,) = rooms.board.walls
    assert [*sum(wall.points, ())] == pytest.approx([10.3, 2.7, 13.6, 3.4, 12.2, 8.5], abs=0.05)
    rooms.click("Select")
    rooms.trace(wall.points[1], (15.5, 5.5))
    assert rooms.board.walls[0].points[::2] == wall.points[::2]
    assert rooms.board.walls[0].points[1] == pytest.approx((15.5, 5.5), abs=0.05)


def test_a_door_is_cut_into_a_thin_wall(rooms):
    rooms.click("Thin wall")
    rooms.trace((2, 1), (2, 4))
    assert [problem.at for problem in rooms.problems] == [(5, 2)]
    rooms.click("Door")
    rooms.click("Open")
    rooms.click(rooms.point((2.1, 2.4)))
    assert rooms.board.door_across((1, 2), (2, 2)) == Door(line=((2, 2), (2, 3)), open=True)
    assert rooms.board.passes((1, 2), (2, 2)) and not rooms.board.passes((1, 1), (2, 1))
    assert not rooms.problems


@pytest.mark.parametrize(
    ("kind", "keys"),
    [("Open", {"open": True}), ("Locked", {"lock": 12}), ("Secret", {"secret": True}), ("Window", {"window": True})],
)
def test_a_click_changes_a_doors_kind(rooms, kind, keys):
    rooms.click("Door")
    rooms.click(kind)
    rooms.stroke((4, 2))
    assert rooms.board.doors == (Door(at=(4, 2), **keys),)
    assert rooms.board[4, 2] == "+/"[kind == "Open"]


def test_features_and_items_are_placed_and_painting_over_them_removes_them(rooms):
    rooms.use("Chest", (2, 1))
    rooms.click("Add an item")
    rooms.answer("dagger")
    rooms.use("Rubble", (4, 1))
    rooms.stroke((6, 1))
    rooms.use("Start", (1, 2))
    rooms.use("Note", (2, 2))
    rooms.click("text")
    rooms.type("It smells <b>bad</b>.")
    rooms.key("enter")
    rooms.type("Very.")
    rooms.key("escape")
    board = rooms.board
    assert (board.chests, board.start, rooms.picture[1]) == ((Chest(at=(2, 1)),), (1, 2), "#.o.#.%.#")
    assert board.rubble == (Rubble(at=(4, 1)), Rubble(at=(6, 1)))
    assert board.notes == (Note(at=(2, 2), text="It smells <b>bad</b>.\nVery."),)
    assert rooms.draft.items == ({"name": "Dagger", "at": [2, 1]},)
    rooms.use("Box", (1, 1), (7, 3))
    assert (rooms.board.chests, rooms.board.rubble, rooms.board.doors) == ((), (), ())


def test_a_switch_follows_its_door(rooms):
    rooms.use("Switch", (2, 2))
    rooms.click("opens")
    rooms.click("Door at 4,2")
    rooms.use("Select", (4, 2))
    rooms.fill_in("name", "Gate")
    assert rooms.board.switches[0].opens == ("Gate",)
    rooms.key("delete")
    assert rooms.board.switches[0].opens == () and rooms.board[4, 2] == "."


def test_a_switch_is_wired_by_clicking_what_it_works(rooms):
    rooms.use("Trap", (6, 1))
    rooms.use("Switch", (2, 2))
    rooms.stroke((4, 2))
    rooms.stroke((6, 1))
    assert [(switch.opens, switch.disarms) for switch in rooms.board.switches] == [(("Door 1",), ("Pit",))]
    rooms.stroke((4, 2))
    assert rooms.board.switches[0].opens == ()


def test_a_thin_wall_is_clicked_out_corner_by_corner(rooms):
    rooms.click("Thin wall")
    for corner in ((2, 1), (2, 3), (3, 3), (3, 3), (6, 1), (6, 2)):
        rooms.click(rooms.point(corner))
    rooms.key("escape")
    rooms.click(rooms.point((7, 2)))
    assert [wall.points for wall in rooms.board.walls] == [((2, 1), (2, 3), (3, 3)), ((6, 1), (6, 2))]
    assert rooms.screen.tool.name == "Thin wall"


def test_a_stray_click_makes_no_room(rooms):
    before = rooms.draft
    rooms.use("Room", (2, 2))
    assert rooms.draft is before


def test_the_eraser_takes_objects_or_terrain(rooms):
    rooms.click("Thin wall")
    rooms.trace((1, 2), (4, 2))
    rooms.click("Eraser")
    rooms.click("Things")
    rooms.stroke((1, 1))
    assert [c["name"] for c in rooms.draft.creatures] == ["Rat"] and rooms.board[1, 1] == "."
    assert rooms.board.walls == (Wall(points=((2, 2), (4, 2))),)
    rooms.click("Everything")
    rooms.stroke((5, 3), (8, 3))
    assert rooms.picture[3] == "#...#" and not rooms.draft.creatures


def test_no_creature_is_placed_in_a_wall_and_names_stay_apart(rooms):
    rooms.click("Creature")
    rooms.click("Search")
    rooms.answer("GIANT rat")
    rooms.stroke((0, 0))
    assert rooms.complaint == "Nobody can stand in a wall."
    for square in (5, 1), (6, 1), (6, 1):
        rooms.stroke(square)
    assert [c["name"] for c in rooms.draft.creatures] == ["Ann", "Rat", "Giant Rat", "Giant Rat 2"]


def test_objects_are_dragged(rooms):
    rooms.stroke((1, 1), (3, 3))
    rooms.stroke((4, 2), (4, 1))
    assert rooms.draft.creatures[0]["at"] == [3, 3]
    assert [row[4] for row in rooms.picture] == [*"#+###"] and rooms.board.doors == (Door(at=(4, 1)),)


def test_a_region_moves_with_all_on_it_and_gives_back_what_it_covered(rooms):
    before = rooms.draft
    rooms.stroke((0, 0), (3, 4))
    rooms.stroke((2, 2), (7, 2))
    rooms.stroke((7, 2), (12, 8))
    assert rooms.picture[:5] == [f"    {row[4:]}" for row in TWO_ROOMS.split('"""')[1].split()]
    assert [c["at"] for c in rooms.draft.creatures] == [[11, 7], [7, 3]]
    rooms.stroke((12, 8), (2, 2))
    assert rooms.draft == before


def test_a_region_is_copied_turned_and_flipped(app, tmp_path):
    ed = editing(app, tmp_path / "m.toml", TWO_ROOMS + "post = [6, 3]\n[[wall]]\npoints = [[5.0, 1.0], [6.0, 2.25]]")
    ed.stroke((4, 0), (8, 3))
    ed.key("ctrl+c")
    ed.move(ed.at((14, 6)))
    ed.key("ctrl+v")
    pasted = ed.draft
    assert pasted.creatures[2] == {**pasted.creatures[1], "name": "Rat 2", "at": [15, 7], "post": [14, 7]}
    ed.click("Rotate")
    assert [row[12:] for row in ed.picture[4:]] == ["#+##", "...#", "...#", "...#", "####"]
    assert (ed.draft.creatures[2]["at"], ed.draft.creatures[2]["post"]) == ([12, 7], [12, 6])
    assert ed.board.walls[1].points == ((15, 5), (13.75, 6))
    for step in ("Rotate", "Mirror", "Flip"):
        ed.click(step)
    assert ed.draft == pasted


def test_the_map_is_resized_on_any_side(rooms):
    rooms.click("Resize")
    rooms.click("West +10")
    rooms.trace((15, 0.1), (15, -1.9))
    assert rooms.board.size == (30, 14)
    assert rooms.draft.creatures[0]["at"] == [11, 3] and rooms.board.doors == (Door(at=(14, 4)),)
    rooms.click("Trim the empty edges")
    assert rooms.board.size == (9, 5) and rooms.draft.creatures[0]["at"] == [1, 1]
    rooms.trace((4.5, 5), (4.5, 3))
    assert rooms.complaint == "Things cut off at the edge: 1."


def test_problems_are_listed_and_a_click_goes_to_them(rooms):
    rooms.click("Brush")
    rooms.click("Wall")
    rooms.stroke((4, 2))
    rooms.stroke((7, 3))
    walled, cut_off = rooms.problems
    assert "nobody can stand in a wall at 7,3" in walled.text and "Nobody can reach the room at 6,2" in cut_off.text
    rooms.click(walled.text)
    assert rooms.screen.context.selected == ("creatures", 1)
    editor = rooms.screen
    rooms.key("f5")
    assert rooms.screen is editor and rooms.complaint == "Mend this first: Rat: nobody can stand in a wall at 7,3"


def test_the_sight_preview_dims_what_is_behind_a_door(rooms):
    def light(square):
        return sum(rooms.window.native.get_surface().get_at(rooms.at(square))[:3])

    rooms.move(rooms.at((3, 3)))
    near, far = light((2, 2)), light((6, 2))
    rooms.key("y")
    rooms.settle()
    assert light((2, 2)) == near and light((6, 2)) < 0.5 * far


def test_every_tool_has_its_own_key(ed):
    for tool in ed.screen.tools:
        ed.key(tool.key)
        assert ed.screen.tool is tool
    ed.key("?")
    assert ed.dialog


@pytest.mark.parametrize(("start", "end"), [((2, 2), (4, 2)), ((4, 2), (2, 2))])
def test_a_chest_and_a_door_are_not_dragged_onto_each_other(app, tmp_path, start, end):
    ed = editing(app, tmp_path / "rooms.toml")
    ed.use("Chest", (2, 2))
    before = ed.draft
    ed.use("Select", start, end)
    assert ed.draft is before
