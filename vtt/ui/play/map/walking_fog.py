"""The fog and light while someone walks. A view shows how the walk ends, so the steps before are worked out from it."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from math import floor
from typing import TypeVar

import numpy as np

from vtt.board.board import Board
from vtt.board.darkness import lit_by, seen_in_the_dark
from vtt.board.features import Light
from vtt.board.memory import in_sight
from vtt.board.squares import Square, offset, shifted
from vtt.board.terrain import Mask
from vtt.engine.model.view import Audience, Eye, Token, View
from vtt.render.overlay import Pose
from vtt.ui.play.map.animation import Animation

_Carried = TypeVar("_Carried", Eye, Light)


class WalkingFog:
    """Lifts the fog step by step. It shows no square that the view at the end does not know."""

    def __init__(self) -> None:
        self.unnoticed: dict[str, Pose] = {}
        """Poses that hide from the players whoever has not come into sight yet."""
        self._key: tuple[View, dict[str, Square]] | None = None
        self._view: View | None = None

    def view(self, end: View, animation: Animation, poses: Mapping[str, Pose]) -> View | None:
        """The view with the walkers' eyes and lights where they have got to. None if no walk changes either."""
        bearers = animation.walkers & ({eye.name for eye in end.eyes} | {light.name for light in end.lights})
        before = animation.past.view if bearers and animation.past else None
        if before is None or before.board.size != end.board.size or before.audience != end.audience:
            self._key, self._view, self.unnoticed = None, None, {}
            return None
        walking = (token for token in end.tokens if token.name in bearers and token.name in poses)
        shifts = {token.name: offset(token.at, _square_of(token, poses[token.name], end)) for token in walking}
        # A step is shown one frame after it is worked out, so that no frame has both to do.
        shown = self._view if self._key and self._key[0] is end else None
        if self._key != (end, shifts):
            seen = (self._view or before).seen & end.seen
            self._key, self._view = (end, shifts), _shifted(end, before, seen, shifts)
        shown = shown or self._view
        assert shown
        self.unnoticed = {name: Pose((0, 0), opacity=0) for name in _unnoticed(shown, before)}
        return shown


def _unnoticed(view: View, before: View) -> list[str]:
    known = {token.name for token in before.tokens}
    newcomers = (token for token in view.tokens if token.name not in known and view.audience == Audience.PLAYERS)
    return [t.name for t in newcomers if not any(view.visible[y, x] for x, y in (t.at, *t.spread))]


def _square_of(token: Token, pose: Pose, view: View) -> Square:
    reach = (token.size - 1) / 2 if view.crowd == 1 else 0
    return floor(pose.at[0] - reach), floor(pose.at[1] - reach)


def _shifted(end: View, before: View, seen: Mask, shifts: Mapping[str, Square]) -> View:
    board = end.board

    def moved(thing: _Carried) -> _Carried:
        at = shifted(thing.at, shifts.get(thing.name or "", (0, 0)))
        return replace(thing, at=at) if at != thing.at and at in board else thing

    eyes = tuple(map(moved, end.eyes))
    lights = tuple(light if light in board.lights else moved(light) for light in end.lights)
    lit = end.lit
    if lit is not None:
        # What the walkers' lights do not account for stays lit, as it was before or will be after.
        lit = lit_by(board.geometry, lights) | _stray(end) | _stray(before)
    visible = (_sight(board, eyes, lit) | (before.visible & end.visible & ~_sight_of(end))) & end.seen
    return replace(end, seen=seen | visible, visible=visible, eyes=eyes, lights=lights, lit=lit)


@lru_cache(maxsize=4)
def _stray(view: View) -> Mask:
    if view.lit is None:
        return np.zeros_like(view.seen)
    return view.lit & ~lit_by(view.board.geometry, tuple(light for light in view.lights if light.name))


@lru_cache(maxsize=2)
def _sight_of(view: View) -> Mask:
    """What its eyes account for. The rest of what is in sight, the GM has revealed."""
    return _sight(view.board, view.eyes, view.lit)


def _sight(board: Board, eyes: tuple[Eye, ...], lit: Mask | None) -> Mask:
    if lit is None:
        return in_sight(board, [eye.at for eye in eyes])
    mask = np.zeros_like(lit)
    for eye in eyes:
        patch = seen_in_the_dark(board.geometry, lit, eye.at, eye.darkvision)
        mask[patch.window] |= patch.mask
    return mask
