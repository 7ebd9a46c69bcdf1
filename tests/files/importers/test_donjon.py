import pytest

from tests.files.importers.samples import donjon
from vtt.board.features import Door


def test_padding_is_dropped_and_the_party_starts_on_the_stairs(imported):
    result = imported(donjon())
    assert (result.name, result.board.grid, result.board.start) == ("Rat Run", ("######", "#.+..#", "######"), (4, 1))


@pytest.mark.parametrize(
    ("bit", "door"), [(17, {}), (18, {"lock": 12}), (19, {}), (20, {"secret": True}), (21, {"window": True})]
)
def test_a_door_listed_twice_is_one_door_of_its_kind(imported, bit, door):
    board = imported(donjon(1 << bit)).board
    assert board.doors == (Door(at=(2, 1), **door),)
    assert [trap.at for trap in board.traps] == [((2, 1),)] * (bit == 19)


def test_an_archway_is_floor(imported):
    assert imported(donjon(1 << 16)).board.grid[1] == "#....#"


def test_descriptions_become_notes(imported):
    assert {note.at: note.text for note in imported(donjon()).board.notes} == {
        (1, 1): "Room 1: Rats\nMonster: 3 x Rat\nTreasure: 2 cp",
        (2, 1): "Oak Door",
        (3, 1): "Room 2",
        (4, 1): "History: Dug by rats.\nStairs up.",
    }


def test_traps_of_one_kind_get_different_names(imported):
    features = {x: {"detail": "Pit: DC 10 to disable", "marks": [{"row": 1, "col": x}]} for x in (1, 3)}
    board = imported(donjon() | {"corridor_features": features}).board
    assert [trap.name for trap in board.traps] == ["Pit 1", "Pit 2"]


def test_a_cavern_has_only_cells_whose_bits_the_file_names(imported):
    board = imported({"cells": [[0, 0, 0], [0, 8, 2], [0]], "cell_bit": {"room": 8}}).board
    assert (board.grid, board.start) == (("###", "#.#", "###"), (1, 1))


def test_rooms_and_their_doors_move_with_the_bleed(imported):
    cells = [[0] * 9 for _ in range(7)]
    cells[3][3:6] = 2, 4 | 1 << 18, 4
    room = {"id": "1", "row": 1, "col": 1, "doors": {"east": [{"row": 1, "col": 2, "trap": "Needle: DC 10"}]}}
    board = imported({"settings": {"bleed": 2}, "cells": cells, "rooms": [None, room]}).board
    assert [note.at for note in board.notes if "Room 1" in note.text] == [(3, 3)]
    assert [(trap.name, trap.at) for trap in board.traps] == [("Needle 1", ((4, 3),))]
