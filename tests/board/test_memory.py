from dataclasses import replace
from math import cos, dist, sin, tau

import numpy as np
import pytest

from tests.board.boards import drawn, scattered, squares_of
from vtt.board.features import Chest, Door, Note, Rubble, Switch, Trap, Wall
from vtt.board.memory import forget, in_sight, learn, learn_locks, seen, unexplored, without_secret_doors
from vtt.board.squares import neighbours
from vtt.board.terrain import Terrain

GAP = ((3, 1), (3, 2))
FIELD = "...... " * 3


def look(board, *eyes, known=None):
    return learn(known or unexplored(board), board, in_sight(board, eyes))


def partitioned(**door):
    return drawn(FIELD, walls=[[(3, 0), (3, 1)], [(3, 2), (3, 3)]], doors=[Door(line=GAP, **door)])


def test_a_room_shows_its_whole_outline_and_nothing_beyond():
    known = look(drawn("########. #......+. ########."), (1, 1))
    assert known.grid == ("########?", "#......+?", "########?")
    assert known.doors == (Door(at=(7, 1)),)
    assert seen(known).sum() == 24


def test_a_wall_square_behind_a_thin_wall_stays_unknown():
    assert look(drawn("..# ..#", walls=[[(2, 0), (2, 2)]]), (0, 0)).grid == ("..?", "..?")


def test_a_secret_door_passes_for_a_wall():
    assert look(drawn("..#. ..S. ..#."), (0, 1)) == look(drawn("..#. ..#. ..#."), (0, 1))
    assert without_secret_doors(drawn(".S.")) == drawn(".#.")


def test_a_secret_thin_door_leaves_no_seam():
    known = look(partitioned(secret=True), (0, 0))
    assert known == look(drawn(FIELD, walls=[[(3, 0), (3, 3)]]), (0, 0))
    assert known.walls == (Wall(points=((3, 0), (3, 3))),)


@pytest.mark.parametrize("secret", [False, True])
def test_a_thin_door_opened_in_the_fog_is_remembered_as_it_was(secret):
    known = look(partitioned(secret=secret), (0, 0))
    assert look(partitioned(open=True), known=known) is known
    assert look(partitioned(open=True), (0, 1), known=known).passes((2, 1), (3, 1))


def test_a_long_wall_is_known_only_as_far_as_it_was_seen():
    assert look(drawn("..#...", walls=[[(0, 1), (6, 1)]]), (0, 0)).walls == (Wall(points=((0, 1), (2, 1))),)


def test_only_what_anyone_could_tell_is_copied():
    def furnished(level):
        return replace(
            drawn("..o%+").with_door(Door(at=(4, 0), lock=level, name=f"Door {level}")),
            chests=(Chest(at=(2, 0), lock=level),),
            rubble=(Rubble(at=(3, 0), difficulty=level),),
            switches=(Switch(at=(1, 0), opens=(f"Door {level}",)),),
            traps=(Trap(name="Pit", at=((level % 2, 0),)),),
            notes=(Note(at=(0, 0), text=str(level)),),
        )

    one, other = (learn(unexplored(b), b, np.ones((1, 5), bool)) for b in (furnished(5), furnished(12)))
    assert one == other
    assert (one.doors[0].lock, one.chests[0].lock, one.traps, one.notes) == (None, None, (), ())
    assert learn_locks(one, furnished(5), [(3, 0)]) == learn_locks(other, furnished(12), [(3, 0)]) != one


def test_a_lock_is_known_once_someone_has_stood_beside_it_and_is_remembered():
    board = replace(drawn("....+ o....").with_door(Door(at=(4, 0), lock=7)), chests=(Chest(at=(0, 1), lock=3),))
    afar = learn_locks(look(board, (2, 0)), board, [(2, 0)])
    assert (afar.doors[0].lock, afar.chests[0].lock) == (None, None)
    later = look(board, (2, 1), known=learn_locks(afar, board, [(3, 1)]))
    assert (later.doors[0].lock, later.chests[0].lock) == (0, None)
    assert learn_locks(later, board, [(1, 0)]).chests[0].lock == 0
    assert look(board.with_door(Door(at=(4, 0))), (2, 0), known=later).doors[0].lock == 0
    assert look(board.with_door(Door(at=(4, 0), open=True)), (2, 0), known=later).doors[0].lock is None


def test_a_thin_doors_lock_is_known_from_beside_it():
    board = partitioned(lock=5)
    assert [learn_locks(look(board, at), board, [at]).doors[0].lock for at in ((1, 1), (2, 1))] == [None, 0]


@pytest.mark.parametrize("seed", range(60))
def test_no_step_from_a_seen_square_runs_into_an_unknown_thin_wall(seed):
    board = scattered(seed, marks=".", walls=5)
    known = look(board, next(filter(board.has_room, squares_of(board)[30:])))
    for square in filter(board.has_room, squares_of(board)):
        if known[square] != "?":
            steps = [beside for beside in neighbours(square) if beside in board]
            assert [known.passes(square, b) for b in steps] == [board.passes(square, b) for b in steps]


def test_a_round_room_is_known_without_gaps_and_hides_the_wall_outside_it():
    ring = [(4.5 + 3.3 * cos(tau * n / 40), 4.5 + 3.3 * sin(tau * n / 40)) for n in range(41)]
    known = look(drawn("......... " * 9, walls=[ring]), (4, 4))
    assert sum(dist(*wall.points) for wall in known.walls) == pytest.approx(40 * dist(ring[0], ring[1]), abs=1e-3)
    assert look(drawn("......... " * 9, walls=[ring, [(8.2, 3.1), (8.4, 5.7)]]), (4, 4)) == known


@pytest.mark.parametrize("seed", range(20))
def test_unseen_squares_make_no_difference(seed):
    board = twin = scattered(seed, marks="......#+S")
    eye = next(filter(board.has_room, squares_of(board)[30:]))
    known = look(board, eye)
    for square in squares_of(board):
        if known[square] == "?" and board[square] == "#":
            twin = twin.with_terrain(square, Terrain.TALL)
        elif known[square] == "?" and board[square] == ".":
            twin = twin.with_terrain(square, Terrain.DEEP)
    assert twin != board
    assert look(twin, eye) == known == look(without_secret_doors(board), eye)


def test_nothing_new_gives_the_same_board_and_the_fog_can_be_drawn_back():
    board = partitioned()
    known = look(board, (0, 0))
    assert look(board, (1, 1), known=known) is known
    assert forget(known, board, seen(known)) == unexplored(board)
