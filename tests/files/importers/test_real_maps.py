from functools import cache
from pathlib import Path

import pytest

from tests.board.boards import squares_of
from tests.files.importers.samples import leads_somewhere, reached
from vtt.files.importers import import_map

MAPS = Path(__file__).parents[4] / "shared" / "maps"
pytestmark = pytest.mark.skipif(not MAPS.is_dir(), reason="other people's maps are not part of the project")


@cache
def board_of(name):
    return import_map(MAPS / name).board


@pytest.mark.parametrize(
    ("name", "floor", "doors"),
    [
        ("uvtt/dd-litch-tomb.dd2vtt", 48 * 27, 5),
        ("uvtt/dd-red-tower-cropped.dd2vtt", 10 * 12, 4),
        ("uvtt/dd-azheim-no-walls.dd2vtt", 8 * 8, 0),
        ("uvtt/dd-oganm-test.dd2vtt", 20 * 20, 3),
        ("uvtt/alchemist-sample.dd2vtt", 21 * 14, 19),
        ("uvtt/foundry2uvtt-ballroom.uvtt", 33 * 46, 0),
        ("watabou/tomb_of_arhun.json", 231, 6),
        ("watabou/eternal_manor_of_ekevrash-theron.json", 628, 24),
        ("watabou/mausoleum_of_meh.json", 480, 24),
        ("donjon/hive-of-ghastly-doom-02.json", 785, 36),
        ("donjon/lost-lair-20-round-rooms.json", 3630, 139 - 15),  # Fifteen are archways.
    ],
)
def test_a_real_map_has_its_floor_and_doors(name, floor, doors):
    board = board_of(name)
    assert (sum(board[square] in ".~+" for square in squares_of(board)), len(board.doors)) == (floor, doors)
    assert [door for door in board.doors if not leads_somewhere(board, door)] == []
    if board.start:
        assert len(reached(board, board.start, opening=True)) == floor


@pytest.mark.parametrize(
    ("name", "size", "doors", "locked"),
    [
        ("inn-by-the-lake", (53, 55), 2, 0),
        ("howling-deep-ground-floor", (32, 24), 8, 0),
        ("inner-keep", (16, 16), 7, 1),
    ],
)
def test_a_real_foundry_scene_has_its_size_and_doors(name, size, doors, locked):
    board = board_of(f"foundry/{name}.json")
    assert (board.size, len(board.doors), sum(bool(door.lock) for door in board.doors)) == (size, doors, locked)
    assert [door for door in board.doors if not leads_somewhere(board, door)] == []


@pytest.mark.parametrize(
    ("name", "size"),
    [("pictures/abandoned-cabin.jpg", (21, 15)), ("donjon/hive-of-ghastly-doom-02.reference.png", (39, 39))],
)
def test_a_real_pictures_grid_is_found(name, size):
    assert board_of(name).size == size


def test_a_party_on_the_grass_opens_its_way_into_the_tomb():
    board = board_of("uvtt/dd-litch-tomb.dd2vtt")
    rooms = {(10, 11), (15, 11), (20, 11), (28, 11), (35, 11)}
    assert board.background
    assert sum(len(wall.points) - 1 for wall in board.walls) == 168 + 35, "its own, and those that close gaps"
    assert not rooms & reached(board, (0, 12))
    assert rooms <= reached(board, (0, 12), opening=True)
