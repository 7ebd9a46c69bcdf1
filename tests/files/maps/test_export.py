import json
from dataclasses import replace

import pytest
from PIL import Image

from tests.board.boards import drawn, scattered, squares_of
from tests.files.test_pictures import encoded
from vtt.board.features import Door
from vtt.board.squares import neighbours
from vtt.files.importers import import_map
from vtt.files.maps.uvtt_export import universal_vtt

PICTURE = encoded(Image.new("RGB", (90, 80)))


@pytest.mark.parametrize("seed", range(15))
def test_an_export_imports_back_with_the_same_sight_and_steps(seed, tmp_path):
    board = scattered(seed, marks="." * 16 + "##T%+/S")
    thin = Door(line=((2, 1), (2.3, 3)), open=seed % 3 == 1, window=seed % 3 == 2, lock=9)
    board = replace(board, doors=(*board.doors, thin))
    (tmp_path / "map.uvtt").write_bytes(universal_vtt(board, PICTURE, 10))
    imported = import_map(tmp_path / "map.uvtt")
    back = imported.board
    assert (back.doors, imported.pictures[back.background], imported.left_out) == (board.doors, PICTURE, ())
    ground = set(filter(board.has_room, squares_of(board)))
    for a in ground:
        before, after = board.geometry.visible_from(a), back.geometry.visible_from(a)
        assert {b for b in ground if b in before} == {b for b in ground if b in after}
        steps = [{b for b in neighbours(a) if each.has_room(b) and each.passes(a, b)} for each in (board, back)]
        assert steps[0] == steps[1]


def test_other_programs_get_outlines_and_a_portal_from_jamb_to_jamb(tmp_path):
    document = json.loads(universal_vtt(drawn("..#.. ..+.. ..#.."), PICTURE, 10))
    assert len(document["line_of_sight"]) == 6
    assert document["portals"][0]["bounds"] == [{"x": 2.5, "y": 1}, {"x": 2.5, "y": 2}]
    del document["portals"][0]["vtt"]
    (tmp_path / "map.uvtt").write_text(json.dumps(document))
    shut = import_map(tmp_path / "map.uvtt").board
    assert not shut.sees((0, 1), (4, 1))
    assert shut.with_door(replace(shut.doors[0], open=True)).sees((0, 1), (4, 1))


@pytest.mark.parametrize(("kind", "closed"), [({"open": True}, True), ({}, True), ({"window": True}, False)])
def test_only_a_window_is_not_closed(kind, closed):
    board = replace(drawn(".. .."), doors=(Door(line=((1, 0), (1, 1)), **kind),))
    assert json.loads(universal_vtt(board, PICTURE, 10))["portals"][0]["closed"] == closed
