import pytest

from tests.files.importers.samples import reached, watabou
from vtt.board.features import Door, Note


def test_rooms_get_walls_and_water_stays_on_the_floor(imported):
    result = imported(watabou())
    assert result.name == "The Vault"
    assert result.board.grid == ("######### ", "#~..#...##", "#...+....#", "#...#...##", "######### ")
    assert result.board.start == (8, 2)


@pytest.mark.parametrize(
    ("kind", "door"), [(1, {}), (4, {"window": True}), (5, {"lock": 12}), (6, {"secret": True}), (7, {"lock": 15})]
)
def test_a_barrier_keeps_its_kind(imported, kind, door):
    assert imported(watabou(kind)).board.doors == (Door(at=(4, 2), **door),)


@pytest.mark.parametrize("kind", [0, 2, 3, 8, 9, 77])
def test_other_kinds_are_no_barrier(imported, kind):
    board = imported(watabou(kind)).board
    assert board.doors == ()
    assert len(reached(board, board.start)) == 20


def test_a_column_blocks_sight_but_takes_no_square(imported):
    board = imported(watabou()).board
    assert not board.sees((5, 1), (7, 3))
    assert len(reached(board, board.start)) == 10


def test_the_story_and_notes_are_for_the_gm(imported):
    assert imported(watabou()).board.notes == (
        Note(at=(8, 2), text="Long sealed.\nStairs: a way in."),
        Note(at=(2, 1), text="1. A <b>key</b>."),
    )


def test_a_round_room_and_a_door_to_nowhere_are_mentioned(imported):
    result = imported({"rects": [{"x": 1, "y": 0, "w": 3, "h": 3, "rotunda": True}], "doors": [{"x": 0, "y": 0}]})
    assert result.left_out == ("Round rooms made square: 1.", "Doors that lead nowhere, made into floor: 1.")
