"""A tall prop hides its own far side by the rules, but it is drawn whole: a tree is a tree, and not a black block."""

from dataclasses import replace

import numpy as np

from vtt.board.board import Board
from vtt.board.scenery import OBSTACLES, Prop, ground_codes, ground_rows
from vtt.board.terrain import Mask, Terrain, codes_of, grid_of
from vtt.engine.model.view import View

_STILL_STANDING = {*OBSTACLES, Terrain.UNKNOWN}


class WholeProps:
    """Gives a view in which all of a tall prop is as seen as any part of it. It adds nothing that the view lacks.

    What has not changed since the last view stays the very same object, since the painter's caches go by that.
    Otherwise a secret step would show, as a picture that turns sharp in the middle of a zoom.
    """

    def __init__(self) -> None:
        self._last: tuple[View, View] | None = None
        self._props: list[Prop] = []

    def of(self, view: View) -> View:
        old, made = self._last or (None, view)
        if old is view:
            return made
        if old and (old.board is view.board or old.board == view.board):
            board = made.board
            seen = made.seen if np.array_equal(old.seen, view.seen) else self._spread(view.seen)
            visible = made.visible if np.array_equal(old.visible, view.visible) else self._spread(view.visible)
        else:
            self._props = _large_and_tall(view.board)
            board, seen, visible = _filled(view.board, self._props), self._spread(view.seen), self._spread(view.visible)
        self._last = view, replace(view, board=board, seen=seen, visible=visible)
        return self._last[1]

    def _spread(self, squares: Mask) -> Mask:
        partly = [prop for prop in self._props if squares[prop.window].any() and not squares[prop.window].all()]
        whole = squares.copy() if partly else squares
        for prop in partly:
            whole[prop.window] = True
        return whole


def _large_and_tall(board: Board) -> list[Prop]:
    """There are none on a picture, which would show round the prop."""
    tall = (prop for prop in board.props if prop.nature.terrain == Terrain.TALL and prop.extent != (1, 1))
    return [] if board.background else [p for p in tall if all(board[at] in _STILL_STANDING for at in p.squares)]


def _filled(board: Board, props: list[Prop]) -> Board:
    """The board with each prop's unknown squares made like a known one of them."""
    if not (partly := [prop for prop in props if any(board[at] == Terrain.UNKNOWN for at in prop.squares)]):
        return board
    codes, ground = codes_of(board.grid).copy(), ground_codes(board.ground, board.size).copy()
    for prop in partly:
        unknown = codes[prop.window] == ord(Terrain.UNKNOWN)
        if not unknown.all():
            np.copyto(ground[prop.window], ground[prop.window][~unknown][0], where=unknown)
            codes[prop.window][unknown] = ord(Terrain.TALL)
    return replace(board, grid=grid_of(codes), ground=ground_rows(ground, board.ground))
