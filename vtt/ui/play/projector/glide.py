"""Eases the players' picture from where their camera was to where it is."""

from dataclasses import replace
from math import dist, isclose

from pygame import Rect

from vtt.render.camera import Camera
from vtt.ui.viewport import Viewport

GLIDE_SECONDS = 0.5


class Glide:
    """The camera that is drawn after a move of the real one. All moves take equally long, and none holds up input."""

    def __init__(self, viewport: Viewport) -> None:
        self._viewport = viewport
        self._goal: tuple[Camera, Rect] | None = None
        self._start: tuple[Camera, float] | None = None
        """Where it set out from, and when."""

    def cut(self) -> None:
        """The next frame shows the camera where it is."""
        self._goal = self._start = self._viewport.gliding = None

    def advance(self, now: float, pace: float) -> None:
        """Sets the viewport's `gliding` for a frame, once its camera has been laid out."""
        viewport = self._viewport
        goal, rect = viewport.camera, viewport.rect
        if self._goal and self._goal != (goal, rect):
            last, old = self._goal
            shown = (viewport.gliding or last).resized(rect.size)
            shift = (
                (was + wide / 2) - (at + width / 2)
                for was, wide, at, width in zip(old.topleft, old.size, rect.topleft, rect.size, strict=True)
            )
            start = shown.panned(*shift)
            is_there = isclose(start.scale, goal.scale) and dist(start.centre, goal.centre) * goal.scale < 1
            self._start = None if is_there or start.turns != goal.turns else (start, now)
        self._goal = goal, rect
        if self._start and now < self._start[1] + GLIDE_SECONDS * pace:
            viewport.gliding = _between(self._start[0], goal, (now - self._start[1]) / (GLIDE_SECONDS * pace))
        else:
            self._start = viewport.gliding = None


def _between(start: Camera, goal: Camera, share: float) -> Camera:
    """The screen's edges cross the board at an even rate, so that what both ends show stays in view."""
    share = share * share * (3 - 2 * share)
    x, y = (a + (b - a) * share for a, b in zip(start.centre, goal.centre, strict=True))
    is_pan = start.scale == goal.scale or not share  # Even a rounding of the scale would cost new ground.
    scale = start.scale if is_pan else 1 / ((1 - share) / start.scale + share / goal.scale)
    return replace(goal, centre=(x, y), scale=scale)
