"""Painting ground and placing props with the mouse."""

from dataclasses import replace

import pytest
from pygame import Rect

from tests.editor.drawing import editing
from vtt.board.scenery import Prop
from vtt.editor.model import regions

RIVERSIDE = '''
format = 1
rules = "skirmish"
size = [12, 8]
grid = """
#####..=..
#...#..=..
#...+..=..
#...#..=..
#####..=..
"""
'''


@pytest.fixture
def ed(app, tmp_path):
    return editing(app, tmp_path / "riverside.toml", RIVERSIDE)


def pick(ed, label):
    """Scrolls the palette down to it."""
    ed.move((100, ed.window.native.size[1] - 60))
    ed.wheel(100)
    for _ in range(60):
        if any(spot.label == label and spot.rect.height > 20 for spot in ed.window.spots):
            break
        ed.wheel(-1)
    ed.click(label)


def place(ed, label, *squares):
    ed.click("Prop")
    pick(ed, label)
    ed.stroke(*squares)


def test_a_room_gets_planks_and_hedges_and_keeps_its_terrain(ed):
    before = ed.draft
    ed.click("Ground")
    pick(ed, "Hedge")
    ed.stroke((0, 0), (6, 0))
    pick(ed, "Flood")
    pick(ed, "Planks")
    ed.stroke((2, 2))
    assert [row.rstrip() for row in ed.board.ground[:6]] == ["HHHHH", "HpppH", "ppppp", "ppppp", "ppppp", ""]
    assert ed.board.grid == before.board.grid
    ed.key("ctrl+z")
    ed.key("ctrl+z")
    assert ed.draft is before


def test_a_table_is_an_obstacle_wherever_it_is_moved_or_turned(ed):
    place(ed, "Table", (1, 1))
    assert ed.picture[1] == "#oo.#..=.."
    ed.use("Select", (1, 1), (2, 2))
    assert [row[:5] for row in ed.picture[1:4]] == ["#...#", "#.oo+", "#...#"]
    ed.key("shift+r")
    assert [row[:5] for row in ed.picture[1:4]] == ["#...#", "#.o.+", "#.o.#"]
    assert ed.board.props == (Prop(kind="table", at=(2, 2), turn=90),)
    ed.key("delete")
    assert "o" not in "".join(ed.picture)


def test_a_drag_sizes_a_bridge_and_the_river_comes_back_when_it_is_erased(ed):
    before = ed.board
    place(ed, "Bridge", (6, 2), (8, 2))
    assert (ed.picture[2], ed.board.props[0].size) == ("#...+.....", (3, 1))
    ed.click("Eraser")
    ed.click("Things")
    ed.stroke((6, 2))
    assert ed.board == before


def test_floor_painted_over_a_table_removes_it(ed):
    place(ed, "Table", (1, 1))
    ed.use("Brush", (1, 1))
    assert ed.board.props == ()


def test_ground_and_props_go_with_a_region_and_a_resize(ed):
    bed, library = Prop(kind="bed", at=(0, 0)), ed.screen.context.document.library
    draft = replace(
        ed.draft, board=replace(ed.board, grid=("o..", "o.."), ground=("pgd", "ps "), props=(bed,), doors=())
    )
    clipping = regions.clipped(draft, Rect(0, 0, 3, 2))
    flipped = regions.pasted(regions.cleared(draft, Rect(0, 0, 3, 2)), clipping.flipped(library), (0, 0)).board
    assert (flipped.ground, flipped.props) == (("ps ", "pgd"), (replace(bed, turn=180),))
    larger = regions.resized(draft, Rect(-2, 0, 5, 3))
    assert (larger.board.ground, larger.board.props[0].at) == (("  pgd", "  ps ", "     "), (2, 0))
    turned = regions.pasted(larger, clipping.turned(library), (0, 0)).board
    assert ([row[:2] for row in turned.ground], turned.props[1]) == (["pp", "sg", " d"], replace(bed, turn=90))
    assert regions.resized(draft, Rect(0, 0, 3, 1)).board.props == ()


def test_the_inspector_turns_resizes_and_swaps_a_prop(ed):
    place(ed, "Table", (1, 1))
    ed.reach("turn")
    ed.click("90°")
    ed.fill_in("size", "1, 3")
    ed.reach("kind")
    ed.click("bar")
    assert ed.board.props == (Prop(kind="bar", at=(1, 1), size=(1, 3), turn=90),)
    assert [row[:4] for row in ed.picture[1:4]] == ["#o.."] * 3


def test_an_empty_map_is_flooded_with_grass_and_has_no_walls(ed):
    ed.key("ctrl+n")
    ed.click("Ground")
    pick(ed, "Flood")
    ed.stroke((5, 5))
    assert ({*"".join(ed.board.grid)}, {*"".join(ed.board.ground)}) == ({"."}, {"g"})


def test_ground_lays_floor_only_in_a_stroke_that_begins_on_bare_rock(ed):
    before = ed.board.grid
    ed.use("Ground", (5, 3), (5, 6))
    assert ed.board.grid == before
    ed.stroke((1, 6), (1, 3))
    assert [row[:4] for row in ed.board.grid[3:8]] == ["#...", "####", " .. ", " .. ", " .. "]


def test_one_drag_scatters_a_wood_that_leaves_the_road_clear(ed):
    ed.key("ctrl+n")
    ed.click("Ground")
    pick(ed, "Flood")
    ed.stroke((5, 5))
    pick(ed, "Stroke")
    pick(ed, "Dirt")
    ed.stroke((0, 6), (30, 6))
    before = ed.draft
    ed.click("Prop")
    ed.click("Scatter")
    place(ed, "Tree", (3, 5), (28, 5))
    assert len(ed.board.props) > 10
    assert {(prop.kind, prop.at[1]) for prop in ed.board.props} == {("tree", 3), ("tree", 4), ("tree", 5)}
    ed.key("ctrl+z")
    assert ed.draft is before
