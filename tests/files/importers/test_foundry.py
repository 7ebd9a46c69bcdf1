import json
from io import BytesIO

import pytest
from PIL import Image

from vtt.board.features import Light
from vtt.board.memory import in_sight, learn, unexplored
from vtt.files.errors import FileError
from vtt.files.importers import import_map
from vtt.files.maps.uvtt_export import universal_vtt

OLD = {"grid": 100, "gridDistance": 5, "img": "maps/The%20Inn.png", "shiftX": 10, "shiftY": 20}
NEW = {"grid": {"size": 100, "distance": 5}, "background": {"src": "maps/The%20Inn.png", "offsetX": 10, "offsetY": 20}}


def wall(x, **keys):
    """North to south across the whole map, whose corner is at 200,100 of the padded canvas."""
    return {"c": [200 + 100 * x, 100, 200 + 100 * x, 200], "move": 1, **keys}


@pytest.fixture
def scene(tmp_path):
    def scene(keys=OLD, **more):
        path = tmp_path / "scene.json"
        path.write_text(json.dumps({"name": "Inn", "width": 610, "height": 120, "walls": [], **keys, **more}))
        return import_map(path)

    return scene


@pytest.mark.parametrize(("keys", "clear"), [(OLD, {"sense": 0}), (NEW, {"sight": 0})])
def test_railings_curtains_and_doors_are_in_place(scene, keys, clear):
    doors = [wall(3, door=1, ds=2, move=0), wall(4, door=2), wall(5, door=1, ds=1)]
    board = scene(keys, walls=[wall(1, **clear), wall(2, move=0), *doors]).board
    steps = [((x, 0), (x + 1, 0)) for x in range(5)]
    assert board.size == (6, 1)
    assert [board.passes(*step) for step in steps] == [False, True, False, False, True]
    assert [board.sees(*step) for step in steps] == [True, False, False, False, True]
    assert [(d.line[0][0], d.lock, d.secret) for d in sorted(board.doors, key=lambda d: d.line)] == [
        (3, 12, False),
        (4, None, True),
        (5, None, False),
    ]
    known = learn(unexplored(board), board, in_sight(board, [(0, 0)]))
    assert [(known.passes(*step), known.sees(*step)) for step in steps[:2]] == [(False, True), (True, False)]


def test_lights_are_kept_on_their_own_side_of_a_wall_and_are_exported(scene, tmp_path):
    lights = [{"x": 420, "y": 150, "dim": 20, "tintColor": "#FF0000"}, {"x": 750, "y": 150, "config": {"bright": 10}}]
    board = scene(walls=[wall(2.3), wall(4, sense=0)], lights=[*lights, {"x": 0, "y": 0, "dim": 5}]).board
    assert (board.lights, board.dark) == (
        (Light(at=(1, 0), radius=4, color="#ff0000"), Light(at=(5, 0), radius=2)),
        False,
    )
    (tmp_path / "out.uvtt").write_bytes(universal_vtt(board, b"", 10))
    again = import_map(tmp_path / "out.uvtt").board
    assert (again.lights, {*again.walls}) == (board.lights, {*board.walls})


def test_the_picture_is_looked_for_beside_the_scene_and_cut_to_the_grid(scene, tmp_path):
    assert scene().left_out[0].startswith("There is no picture: put “The Inn.png”")
    Image.new("RGB", (305, 60), "red").save(tmp_path / "the inn.png")
    (picture,) = scene().pictures.values()
    assert Image.open(BytesIO(picture)).size == (300, 50)


def test_hexagons_are_refused(scene):
    with pytest.raises(FileError, match="hexagons"):
        scene(gridType=2)
