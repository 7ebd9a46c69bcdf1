import pickle
from itertools import product
from math import dist

import numpy as np
import pytest
import shapely

from tests.board.boards import drawn, scattered, squares_of
from vtt.board.features import Door
from vtt.board.squares import between, neighbours


def oracle(board, eye):
    """The rule as written, in shapely: two lines, each a hair to one side, against boxes and polylines."""
    solid = [square for square in squares_of(board) if board[square] in "#T%+ "]
    shapes = [shapely.box(x, y, x + 1, y + 1) for x, y in solid] + [shapely.LineString(w.points) for w in board.walls]
    owners = solid + [None] * len(board.walls)
    targets = [square for square in squares_of(board) if 0 < dist(eye, square) <= board.sight]
    start, ends = np.array(eye) + 0.5, np.array(targets) + 0.5
    along = (ends - start) / np.hypot(*(ends - start).T)[:, None]
    lines = np.stack([start + along * 1e-6, ends - along * 1e-6], 1)
    cut = []
    for hair in (1e-10, -1e-10):
        shifted = shapely.linestrings(lines + (along[:, ::-1] * [hair, -hair])[:, None])
        hits = shapely.STRtree(shapes).query(shifted, "intersects").T
        cut.append({targets[line] for line, shape in hits if owners[shape] not in (eye, targets[line])})
    return {eye, *targets} - (cut[0] & cut[1])


@pytest.mark.parametrize("seed", range(30))
def test_sight_agrees_with_shapely(seed):
    board = scattered(seed, marks="." if seed % 3 == 0 else "........#o#T")
    squares = squares_of(board)
    for eye in squares[seed % 7 :: 7]:
        expected = oracle(board, eye)
        assert {square for square in squares if board.sees(eye, square)} == expected
        assert {square for square in squares if square in board.geometry.visible_from(eye)} == expected


@pytest.mark.parametrize("seed", range(100, 108))
def test_a_sees_b_exactly_when_b_sees_a(seed):
    board = scattered(seed)
    views = {square: board.geometry.visible_from(square) for square in squares_of(board)}
    assert all((b in views[a]) == (a in views[b]) for a, b in product(views, views))


@pytest.mark.parametrize(("flip_x", "flip_y", "swap"), list(product([False, True], repeat=3)))
@pytest.mark.parametrize("thin", [False, True])
def test_nothing_is_seen_or_reached_outside_a_sealed_room(flip_x, flip_y, swap, thin):
    def turned(x, y):
        x, y = 9 - x if flip_x else x, 9 - y if flip_y else y
        return (y, x) if swap else (x, y)

    if thin:
        ring = [turned(*point) for point in [(1, 1), (5, 2), (8, 1), (7.3, 6.1), (4, 8), (4, 5), (1, 6), (1, 1)]]
        board = drawn("......... " * 9, walls=[ring[i : i + 2] for i in range(7)])
        room = shapely.Polygon(ring)
        inside = {(x, y) for x, y in squares_of(board) if room.intersects(shapely.Point(x + 0.5, y + 0.5))}
    else:
        rows = ["." * 9, "..###....", ".#iii#...", ".#iiii#..", "..#iii#..", "..#ii#...", "...##....", *["." * 9] * 2]
        marks = {tuple(map(int, turned(x + 0.5, y + 0.5))): rows[y][x] for x in range(9) for y in range(9)}
        board = drawn(" ".join("".join(marks[x, y] for x in range(9)) for y in range(9)).replace("i", "."))
        inside = {square for square, mark in marks.items() if mark == "i"}
    outside = [square for square in squares_of(board) if square not in inside and board[square] == "."]
    for eye in filter(board.has_room, inside):
        assert not any(board.sees(eye, square) or square in board.geometry.visible_from(eye) for square in outside)
        assert not any(board.passes(eye, square) for square in neighbours(eye) if square in outside)


def test_brushing_one_corner_is_clear_but_the_gap_between_two_is_not():
    assert drawn(".# ..").sees((0, 0), (1, 1))
    assert not drawn(".# #.").sees((0, 0), (1, 1))


@pytest.mark.parametrize("seed", range(10))
def test_a_step_is_blocked_exactly_when_sight_is(seed):
    board = scattered(seed)
    for a in filter(board.has_room, squares_of(board)):
        for b in filter(board.has_room, neighbours(a)):
            assert board.passes(a, b) == board.sees(a, b) == board.passes(b, a)


def test_nobody_stands_on_a_thin_wall():
    board = drawn("...", walls=[[(1.5, 0), (1.5, 1)]])
    assert not board.has_room((1, 0))
    assert not board.passes((0, 0), (1, 0))


@pytest.mark.parametrize("place", [{"at": (1, 0)}, {"line": ((1, 0), (1, 1))}, {"line": ((1.5, 0), (1.5, 1))}])
def test_sight_follows_a_door_as_it_opens_and_shuts(place):
    shut = drawn(".+.") if "at" in place else drawn("...", doors=[Door(**place)])
    assert shut.door_towards((0, 0), (1, 0)) == Door(**place)
    opened = shut.with_door(Door(**place, open=True))
    boards = shut, opened, opened.with_door(Door(**place)), shut.with_door(Door(**place, window=True))
    assert [board.sees((0, 0), (2, 0)) for board in boards] == [False, True, False, True]
    assert [(2, 0) in board.geometry.visible_from((0, 0)) for board in boards] == [False, True, False, True]
    assert [(2, 0) in board.nearest((0, 0), lambda _: True) for board in boards] == [False, True, False, False]


def test_squares_between():
    assert list(between((0, 0), (2, 2))) == [(1, 1)]
    assert list(between((0, 0), (2, 1))) == [(1, 0), (1, 1)]
    assert list(between((0, 0), (1, 1), brushed=True)) == [(1, 0), (0, 1)]


def test_a_board_that_has_been_looked_at_can_go_to_another_process():
    board = scattered(1)
    board.sees((0, 0), (3, 3))
    assert pickle.loads(pickle.dumps(board)) == board
