from dataclasses import replace

import numpy as np
import pytest

from tests.board.boards import drawn, scattered, squares_of
from vtt.board.features import Chest, Door, Note, Rubble, Switch, Trap, Wall
from vtt.board.memory import forget, in_sight, learn, seen, unexplored, without_secret_doors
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
    assert (one.doors[0].lock, one.chests[0].lock, one.traps, one.notes) == (0, 0, (), ())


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
