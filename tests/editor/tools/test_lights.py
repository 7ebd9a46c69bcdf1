"""Lighting a map with the mouse."""

import pytest
from pygame import Rect

from tests.editor.drawing import editing
from tests.editor.tools.test_paint_scenery import RIVERSIDE, place
from vtt.board.features import Light, Wall
from vtt.editor.model import regions
from vtt.editor.model.map_objects import Ref, added, moved, removed


@pytest.fixture
def ed(app, tmp_path):
    return editing(app, tmp_path / "riverside.toml", RIVERSIDE)


def test_a_click_places_a_light_a_drag_sets_its_radius_and_the_preview_is_lit(ed):
    ed.click("Light")
    ed.click("The map is dark")
    ed.click("Candle")
    ed.stroke((2, 2))
    assert ed.board.lights == (Light(at=(2, 2), radius=2, color="#ffd28a"),)
    ed.stroke((2, 2), (8, 2))
    assert [light.radius for light in ed.board.lights] == [6]
    lit = ed.window.screen.canvas.view().lit
    assert (lit[2, 3], lit[2, 5]) == (True, False)


def test_a_braziers_light_comes_moves_and_goes_with_it(ed):
    place(ed, "Brazier", (1, 1))
    assert [light.at for light in ed.board.lights] == [(1, 1)]
    assert [light.at for light in moved(ed.draft, Ref("props", 0), (2, 1)).board.lights] == [(3, 2)]
    assert removed(ed.draft, Ref("props", 0)).board.lights == ()


def test_lights_and_railings_keep_their_places_when_the_map_grows(ed):
    draft = added(ed.draft, "lights", [Light(at=(2, 2))])
    draft = added(draft, "walls", [Wall(points=((5, 0), (5, 3)), stops="steps")])
    board = regions.resized(draft, Rect(-2, -1, 20, 20)).board
    assert (board.lights, board.walls) == ((Light(at=(4, 3)),), (Wall(points=((7, 1), (7, 4)), stops="steps"),))
