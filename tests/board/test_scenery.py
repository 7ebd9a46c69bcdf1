"""What the party knows of the ground and the props."""

import numpy as np

from tests.board.test_memory import look
from vtt.board.board import Board
from vtt.board.features import Door
from vtt.board.memory import forget, unexplored, without_secret_doors
from vtt.board.scenery import Prop

RUG, BED = Prop(kind="rug", at=(0, 0), size=(4, 1)), Prop(kind="bed", at=(3, 0), turn=90)
ROOMS = Board(grid=("..#oo",), ground=("ggBpp",), props=(RUG, BED))


def test_ground_and_props_are_known_where_they_were_seen():
    known = look(ROOMS, (0, 0))
    assert (known.ground, known.props) == (("ggB  ",), (RUG,))
    known = look(ROOMS, (4, 0), known=known)
    assert (known.ground, known.props) == (ROOMS.ground, (RUG, BED))


def test_paint_in_an_unseen_room_leaves_no_trace():
    assert look(Board(grid=ROOMS.grid, ground=("   pp",), props=(BED,)), (0, 0)) == look(Board(grid=ROOMS.grid), (0, 0))


def test_fog_drawn_back_takes_them_with_it():
    assert forget(look(ROOMS, (0, 0)), ROOMS, np.ones((1, 5), np.bool_)) == unexplored(ROOMS)


def test_a_secret_door_is_painted_like_its_wall():
    board = Board(grid=("#+#", "..."), ground=("HpH", "ggg"), doors=(Door(at=(1, 0), secret=True),))
    assert look(board, (1, 1)).ground == without_secret_doors(board).ground == ("HHH", "ggg")
