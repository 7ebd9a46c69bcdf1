import json
import os
import sys
from copy import deepcopy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from pydantic import TypeAdapter

from tests.board.boards import squares_of
from tests.files.importers.samples import donjon, universal, watabou
from tests.files.test_pictures import encoded
from vtt.board.board import Board
from vtt.files.errors import FileError
from vtt.files.importers import import_map
from vtt.files.pictures import MAX_BYTES

DOCUMENTS = [universal([[(3, 0), (3, 6)]], [[(3, 2), (3, 3)]]), watabou(), donjon()]
FILES = [json.dumps(document).encode() for document in DOCUMENTS]
FILES += [encoded(Image.radial_gradient("L").resize((16, 16)), kind) for kind in ("PNG", "JPEG", "WEBP")]
BOARD = TypeAdapter(Board)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("document", DOCUMENTS)
def test_a_file_saved_by_notepad_is_the_same_map(imported, document, encoding):
    assert imported(json.dumps(document, indent=1).replace("\n", "\r\n").encode(encoding)) == imported(document)


@pytest.mark.parametrize(("pixels", "squares"), [((1400, 700), (10, 5)), ((601, 401), (30, 20)), ((900, 1), (30, 1))])
def test_a_bare_picture_gets_a_guessed_grid(imported, pixels, squares):
    picture, shares = encoded(Image.new("L", pixels)), []
    result = imported(picture, lambda doing, share: shares.append(share))
    assert (result.board.size, result.pictures[result.board.background]) == (squares, picture)
    assert "guess" in result.left_out[0]
    assert shares == [0, 0.2, 0.5, 1]


def test_a_picture_that_is_scaled_down_says_so(imported):
    assert "from 7,000 to 6,144 pixels" in imported(encoded(Image.new("L", (7000, 10)))).left_out[1]


REFUSALS = {
    "empty": b"",
    "it is not a Universal VTT": b'format = 1\ngrid = "."',
    "not a Universal VTT, Foundry, One": b"PK\x03\x04\xff\xfe\x80",
    "One Page Dungeon or donjon": [{"resolution": 1}],
    "line 1, column .*cut off": FILES[0][:-20],
    "picture is damaged or cut off": FILES[3][:-40],
    "nested too deeply": b'{"cells":' + b"[" * 100_000,
    "5000 × 6 squares": universal(size=(5000, 6)),
    "resolution.map_size: Field required": {"resolution": {}},
    "line_of_sight.0.0.x: .*finite": universal([[(float("nan"), 0)]]),
    "walls are past the limit": universal([[(0, 0), (1000, 1000)] * 200], size=(1000, 1000)),
    "100002 × 3 squares": {"rects": [{"x": 0, "y": 0, "w": 100_000, "h": 1}]},
    "rooms cover more than": {"rects": [{"x": 0, "y": 0, "w": 1000, "h": 1000}] * 3},
    "no floor": {"cells": [[0]]},
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_a_refusal_names_the_file_and_the_cause(imported, cause):
    with pytest.raises(FileError, match=f"made-up.dat: .*{cause}"):
        imported(REFUSALS[cause])


def test_a_missing_or_huge_file_is_refused(tmp_path):
    with pytest.raises(FileError, match="cannot be read"):
        import_map(tmp_path / "map")
    with (tmp_path / "map").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    with pytest.raises(FileError, match="limit of 256 MB"):
        import_map(tmp_path / "map")


@pytest.mark.skipif(sys.platform != "linux", reason="only there may a file's name be any bytes")
def test_a_map_is_named_after_its_file_even_if_that_name_is_not_unicode(tmp_path):
    (path := tmp_path / os.fsdecode(b"caf\xe9  map.png")).write_bytes(FILES[3])
    assert import_map(path).name == "caf\ufffd map"


def assert_sound_or_refused(imported, contents):
    try:
        board = imported(contents).board
    except FileError as error:
        assert error.problems
        return
    assert BOARD.validate_json(BOARD.dump_json(board)) == board
    assert len(set(map(len, board.grid))) == 1
    assert {door.at for door in board.doors if door.at} == {at for at in squares_of(board) if board[at] in "+/"}
    assert all(note.at in board for note in board.notes)


def slots(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from slots(value[key])


ODD = st.sampled_from([None, True, "", "7", "\ud800", [], {}, [[]], [None], 10**400, 1e308, 1e-9, float("inf")])


@settings(derandomize=True, deadline=None, max_examples=200)
@given(
    st.sampled_from(DOCUMENTS), st.lists(st.tuples(st.integers(0, 999), ODD | st.integers(-9, 9) | st.floats(-9, 9)))
)
def test_changed_values_give_a_map_or_a_refusal(imported, document, changes):
    document = deepcopy(document)
    for index, value in changes[:3]:
        places = list(slots(document))
        holder, key = places[index % len(places)]
        holder[key] = deepcopy(value)
    assert_sound_or_refused(imported, document)


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.sampled_from(FILES), st.integers(0, 999), st.integers(0, 3), st.binary(max_size=3))
def test_changed_bytes_give_a_map_or_a_refusal(imported, data, start, length, patch):
    start %= len(data)
    assert_sound_or_refused(imported, data[:start] + patch + data[start + length :])
