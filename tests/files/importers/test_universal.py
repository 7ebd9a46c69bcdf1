from base64 import b64encode
from dataclasses import replace
from itertools import product
from math import cos, sin
from random import Random

import pytest
from PIL import Image

from tests.board.boards import squares_of
from tests.files.importers.samples import leads_somewhere, reached, spots, universal
from tests.files.test_pictures import encoded
from vtt import FileError
from vtt.board.features import Wall
from vtt.files.content_warnings import map_warnings
from vtt.files.maps.draft import Draft
from vtt.files.pictures import size_of
from vtt.rulesets import ruleset


def assert_parts_the_map(board, one_side=(0, 0), other_side=(5, 5)):
    (door,) = board.doors
    assert leads_somewhere(board, door)
    near, far = reached(board, one_side), reached(board, other_side)
    assert not near & far
    assert not any(b in view for view in map(board.geometry.visible_from, near) for b in far)
    assert other_side in reached(board.with_door(replace(door, open=True)), one_side)


@pytest.mark.parametrize("origin", [(2, 2), (2.5, 1)])
def test_the_origin_is_subtracted_and_the_rest_of_the_map_clipped(imported, origin):
    x, y = origin
    walls = [[(x + 1, -9000), (x + 1, 9000)], [(50, 50), (51, 51)], [(x + 2, y + 3), (x + 4, y + 3)]]
    result = imported(universal(walls, [[(40, 1), (41, 1)]], origin=origin))
    assert result.board.walls == (Wall(points=((1, 0), (1, 6))), Wall(points=((2, 3), (4, 3))))
    assert result.board.doors == ()
    assert "Doors outside the map left out: 1." in result.left_out


def test_only_the_size_is_needed(imported):
    result = imported({"format": "any", "resolution": {"map_size": {"x": 3.0, "y": 2.0}}, "portals": None})
    assert (result.name, result.board.grid) == ("made-up", ("...", "..."))


def test_objects_are_walls_and_segments_of_no_length_are_dropped(imported):
    board = imported(universal(objects_line_of_sight=[spots((3, 0), (3, 0), (3, 6)), spots((1, 1)), []])).board
    assert board.walls == (Wall(points=((3, 0), (3, 6))),)


DOORWAYS = {
    "in a gap": ([[(3, 0), (3, 2)], [(3, 3), (3, 6)]], [(3, 2), (3, 3)]),
    "on a corner": ([[(3, 0), (3, 2.5)], [(3, 3.5), (3, 6)]], [(3, 2.5), (3, 3.5)]),
    "narrow": ([[(3, 0), (3, 2.7)], [(3, 3.3), (3, 6)]], [(3, 2.7), (3, 3.3)]),
    "narrower than its gap": ([[(3, 0), (3, 2.4)], [(3, 3.6), (3, 6)]], [(3, 2.6), (3, 3.4)]),
    "on an uncut wall": ([[(3, 0), (3, 6)]], [(3, 2), (3, 3)]),
    "beside an uncut wall": ([[(3, 0), (3, 6)]], [(3.05, 2), (3.08, 3)]),
    "inside a thick wall": ([[(2.8, 0), (2.8, 6)], [(3.2, 0), (3.2, 6)]], [(3, 2), (3, 3)]),
    "through a centre": ([[(3.5, 0), (3.5, 6)]], [(3.5, 2), (3.5, 3)]),
    "between two centres": ([[(3.5, 0), (3.5, 2.5)], [(3.5, 3.5), (3.5, 6)]], [(3.5, 2.5), (3.5, 3.5)]),
    "slanting": ([[(6, 0), (0, 6)]], [(3.3, 2.7), (2.7, 3.3)]),
    "of no length": ([[(0, 3), (6, 3)]], [(2.5, 3), (2.5, 3)]),
}


@pytest.mark.parametrize("case", DOORWAYS)
def test_a_door_leads_somewhere_and_seals_when_shut(imported, case):
    walls, door = DOORWAYS[case]
    assert_parts_the_map(imported(universal(walls, [door])).board)


@pytest.mark.parametrize("seed", range(40))
def test_a_door_of_any_width_in_a_wall_at_any_angle(imported, seed):
    random = Random(seed)
    x, y, angle = random.randint(10, 14) / 4, random.randint(10, 14) / 4, random.uniform(1.5, 3.2)
    half, thickness = random.uniform(0.1, 0.7), random.choice([0, 0.1, 0.4])

    def at(ahead, aside=0):
        return x + ahead * cos(angle) - aside * sin(angle), y + ahead * sin(angle) + aside * cos(angle)

    walls = [[at(-9, aside), at(9, aside)] for aside in (-thickness / 2, thickness / 2)]
    assert_parts_the_map(imported(universal(walls, [[at(-half), at(half)]])).board)


def test_a_door_that_is_there_twice_becomes_one(imported):
    assert_parts_the_map(imported(universal([[(3, 0), (3, 6)]], [[(3, 2), (3, 3)], [(3, 3), (3, 2.02)]])).board)


def test_a_door_on_the_edge_of_the_map_becomes_wall(imported):
    result = imported(universal(doors=[[(0, 2), (0, 3)]]))
    assert (result.board.doors, result.board.walls) == ((), (Wall(points=((0, 2), (0, 3))),))
    assert "lead nowhere" in result.left_out[1]


def test_a_row_of_narrow_doors_all_lead_somewhere(imported):
    board = imported(universal([[(3, 0), (3, 6)]], [[(3, 1.1), (3, 1.7)], [(3, 1.7), (3, 2.3)]])).board
    assert [leads_somewhere(board, door) for door in board.doors] == [True, True]
    assert reached(board, (0, 0)) == {square for square in squares_of(board) if square[0] < 3}


def test_a_picture_that_is_only_named_is_never_opened(imported, tmp_path):
    (tmp_path / "map.png").write_bytes(encoded(Image.new("L", (6, 6))))
    result = imported(universal(image=str(tmp_path / "map.png")))
    assert (result.pictures, result.left_out) == ({}, ("There is no picture: the file only names one.",))


@pytest.mark.parametrize("image", ["", "A", "AAAA", "é", b64encode(encoded(Image.new("L", (6, 6)))[:45]).decode()])
def test_walls_are_kept_when_the_picture_is_missing_or_damaged(imported, image):
    result = imported(universal([[(3, 0), (3, 6)]], image=image))
    assert (len(result.board.walls), result.board.background) == (1, None)
    assert result.left_out[0].startswith("There is no picture")


@pytest.mark.parametrize("prefix", ["", "data:image/png;base64,"])
def test_the_picture_covers_the_stated_size_whatever_its_pixels(imported, prefix):
    picture = encoded(Image.new("L", (4096, 139)))
    result = imported(universal(size=(59, 2), image=prefix + b64encode(picture).decode()))
    assert (result.board.size, result.pictures[result.board.background]) == ((59, 2), picture)


def test_a_part_square_is_padded_and_not_stretched(imported):
    result = imported(universal(size=(2.5, 2), image=b64encode(encoded(Image.new("L", (50, 40)))).decode()))
    assert (result.board.size, size_of(result.pictures[result.board.background])) == ((3, 2), (60, 40))


@pytest.mark.parametrize(
    ("width", "notes"), [(6144, ()), (7000, ("The picture was scaled down from 7,000 to 6,144 pixels.",))]
)
def test_a_picture_that_is_scaled_down_says_so(imported, width, notes):
    image = b64encode(encoded(Image.new("L", (width, 70)))).decode()
    assert imported(universal(size=(100, 1), image=image)).left_out == notes


@pytest.mark.parametrize(
    ("walls", "sealed"),
    [
        ([[(3, 0), (3, 1.495)], [(3, 1.505), (3, 6)]], True),
        ([[(3, 0), (3, 1.46)], [(2.9, 1.54), (3.2, 1.54), (3.2, 6)]], True),
        ([[(3, 1.52), (3, 4), (0, 4), (0, 0), (3, 0), (3, 1.48)]], True),
        ([[(3, 0), (3, 1.4)], [(3, 1.6), (3, 6)]], False),
    ],
)
def test_a_gap_under_a_tenth_of_a_square_is_closed(imported, walls, sealed):
    board = imported(universal(walls)).board
    assert ((5, 1) not in reached(board, (1, 1))) == (not board.sees((1, 1), (5, 1))) == sealed


@pytest.mark.parametrize(("top", "named"), [(1.65, True), (1.15, False)])
def test_a_tunnel_that_misses_every_centre_is_named(imported, top, named):
    walls = [[(2, edge), (2, side), (4, side), (4, edge)] for edge, side in ((0, top), (6, top + 0.7))]
    result = imported(universal(walls))
    draft = Draft(name="Cave", rules=ruleset("skirmish"), board=result.board)
    problems = [*map_warnings(draft, draft.rules.empty_library())]
    assert [problem.at in product((2, 3), (1, 2)) for problem in problems] == [True] * named
    assert [line for line in result.left_out if "passage at" in line] == [problem.text for problem in problems]


@pytest.mark.parametrize("closed", [True, False])
def test_a_portal_that_is_not_closed_is_a_window(imported, closed):
    document = universal([[(3, 0), (3, 1)], [(3, 2), (3, 6)]], [[(3, 1), (3, 2)]])
    document["portals"][0]["closed"] = closed
    board = imported(document).board
    assert board.sees((0, 1), (5, 1)) != closed and (5, 1) not in reached(board, (0, 1))


@pytest.mark.parametrize(
    ("contents", "what"),
    [
        ({"header": {"creation_build": "1.1"}, "world": {"levels": {}}}, "Dungeondraft's own"),
        (b'{"name":"Inn","_id":"a","walls":[]}\n{"name":"Cave","_id":"b","walls":[]}\n', "a pack from Foundry"),
    ],
)
def test_another_tools_working_file_is_named_with_what_to_export(imported, contents, what):
    with pytest.raises(FileError, match=f"{what}.*Export"):
        imported(contents)
