"""The camera of the players' window. It moves by whole squares, so that miniatures on the screen stay on the grid."""

from dataclasses import replace
from math import ceil, copysign, dist
from typing import Literal

from pygame import Rect

from vtt.board.squares import Point, Square, centre
from vtt.render.camera import Camera, turned
from vtt.ui.toolkit.hit_regions import Gesture, Pos
from vtt.ui.viewport import Viewport

Mode = Literal["Follows", "Free", "Locked"]
MODES: tuple[Mode, ...] = ("Follows", "Free", "Locked")
_SQUARES_HIGH = 17
"""A map that would be drawn smaller than this many squares to the screen's height is shown in part."""
_MARGIN = 3
"""Squares between the action and the edge of the screen."""
_CLOSEST = 10
"""A fight is never shown with fewer squares to the screen's height."""
_WORTH_A_ZOOM = 1.25
"""How much larger a fight must become for the camera to close in on it."""


class TableCamera:
    """The camera of the players' window: its mode, its size on the display, and how it follows the action."""

    def __init__(self, viewport: Viewport) -> None:
        self.viewport = viewport
        self.mode: Mode = "Follows"
        self.inch: float | None = None
        """Pixels to a square while the map is at true size."""
        self._before_overview: tuple[Camera, bool] | None = None
        self._followed: Square | None = None
        self._fight: tuple[object, Rect, tuple[int, int]] | None = None
        """The turn, the squares and the screen's size for which a fight was last framed."""
        self._is_zoomed_by_hand = False

    @property
    def in_overview(self) -> bool:
        return self._before_overview is not None

    def frame(self, party: Square | None, known: Rect | None, *, zones: bool) -> None:
        """Frames a map that has just been fitted to the screen. A zone is no square for one figure, and stays large.

        Where the squares that are `known` can be shown larger than the map, they go in the middle.
        """
        camera = self.viewport.camera
        self._before_overview = self._fight = None
        self._is_zoomed_by_hand = False
        scale = camera.scale if zones else self.inch or max(camera.scale, min(camera.size) / _SQUARES_HIGH)
        closer = Camera.fitting(camera.size, known.size, camera.turns).scale if known and self._may_zoom else 0
        if known and not zones and closer > scale:
            self._set(replace(camera, scale=closer, centre=(known.x + known.width / 2, known.y + known.height / 2)))
        elif scale != camera.scale:
            self._set(replace(camera, scale=scale))
            self._set(replace(self.viewport.camera, centre=self._showing(centre(party)) if party else camera.centre))

    @property
    def _may_zoom(self) -> bool:
        return self.mode == "Follows" and not (self.inch or self.in_overview or self._is_zoomed_by_hand)

    def frame_fight(self, fighters: list[Square], turn: object) -> None:
        """Shows all the fighters, large. It moves when one leaves the screen, and else only as a turn begins."""
        camera, last = self.viewport.camera, self._fight
        area = Rect(fighters[0], (1, 1)).unionall([Rect(square, (1, 1)) for square in fighters])
        if not self._may_zoom or last == (turn, area, camera.size):
            return
        self._fight = turn, area, camera.size
        across, down = (abs(side) for side in turned(camera.size, camera.turns))
        whole = Camera.fitting(camera.size, self.viewport.board_size, camera.turns).scale
        least, most = (max(whole, min(camera.size) / count) for count in (_SQUARES_HIGH + 3, _CLOSEST))
        fitting = min(across / (area.width + _MARGIN), down / (area.height + _MARGIN))
        scale = min(max(fitting, least), most)
        shown = Rect((0, 0), camera.size).contains(camera.rect_between(area.topleft, area.bottomright))
        middle = area.x + area.width / 2, area.y + area.height / 2
        is_poor = scale > camera.scale * _WORTH_A_ZOOM or dist(middle, camera.centre) > _MARGIN
        if fitting < least and camera.scale == least:
            return  # It is too wide for one screen, so the camera goes on following the action.
        if last and last[2] == camera.size and shown and not (is_poor and last[0] != turn):
            return
        if scale == whole:
            self.viewport.fit()
            return
        self._set(replace(camera, scale=scale))
        self._set(replace(self.viewport.camera, centre=self._showing(middle, beyond=2)))
        self._followed = None if fitting < least else self._followed

    def leave_fight(self) -> bool:
        """Fits the whole map again, if it was framing a fight. It then needs a new `frame`."""
        was_framing, self._fight = self._fight and self._may_zoom, None
        if was_framing:
            self.viewport.fit()
        return bool(was_framing)

    def make_way(self, stage: Rect) -> None:
        """Keeps the grid where it is on the screen, when a panel takes some of the stage or gives it back."""
        old = self.viewport.rect
        if stage != old and not self.viewport.fitted:
            dx, dy = ((was - now) / 2 for was, now in zip(old.size, stage.size, strict=True))
            self._set(self.viewport.camera.panned(dx + old.x - stage.x, dy + old.y - stage.y))
            self._followed = None

    def flip_overview(self) -> None:
        if self._before_overview:
            self.viewport.camera, self.viewport.fitted = self._before_overview
            self._before_overview = None
        else:
            self._before_overview = self.viewport.camera, self.viewport.fitted
            self.viewport.fit()

    def rotate(self) -> None:
        self._leave_overview()
        self.viewport.camera = replace(self.viewport.camera, turns=(self.viewport.camera.turns + 1) % 4)
        self._followed = None

    def zoom(self, notches: float) -> None:
        self._leave_overview()
        self.inch = None
        self._is_zoomed_by_hand = True
        self.viewport.zoom(notches)
        self._followed = None

    def true_size(self, inch: float) -> None:
        self._leave_overview()
        self.inch = inch
        self._followed = None
        self._set(replace(self.viewport.camera, scale=inch))

    def shift(self, origin: Point, by: Point) -> None:
        """Moves by the whole number of squares from `origin` that is nearest to `by`, and not off the board."""
        if self.mode != "Locked" and not self.in_overview:
            goal = [start + round(step) for start, step in zip(origin, by, strict=True)]
            x, y = (
                min(max(at, at % 1), size - 1 + at % 1) for at, size in zip(goal, self.viewport.board_size, strict=True)
            )
            self._set(replace(self.viewport.camera, centre=(x, y)))

    def follow(self, square: Square | None) -> None:
        """Moves no further than keeps the action clear of the edges, so that the rest of a fight stays in view."""
        last = self._followed
        self._followed = square
        camera = self.viewport.camera
        if square is None or square == last or self.mode != "Follows" or self.viewport.fitted:
            return
        if self._fight and self._may_zoom and self.viewport.rect.contains(self.viewport.rect_of(square)):
            return
        halves = (abs(side) / camera.scale / 2 for side in turned(camera.size, camera.turns))
        steps = []
        for at, middle, half, furthest in zip(
            centre(square), camera.centre, halves, self._showing(centre(square)), strict=True
        ):
            needed = max(ceil(abs(at - middle) - max(half - _MARGIN, half / 2)), 0)
            low, high = sorted((0, furthest - middle))
            steps.append(min(max(copysign(needed, at - middle), low), high))
        if any(steps):
            self.shift(camera.centre, (steps[0], steps[1]))

    def _showing(self, point: Point, beyond: int = 1) -> Point:
        """The centre that is nearest to the point and shows no more than so many squares beyond the board's edge."""
        camera = self.viewport.camera
        halves = (abs(side) / camera.scale / 2 - beyond for side in turned(camera.size, camera.turns))
        x, y = (
            min(max(at, half), size - half) if size > 2 * half else size / 2
            for at, half, size in zip(point, halves, self.viewport.board_size, strict=True)
        )
        return x, y

    def _leave_overview(self) -> None:
        if self.in_overview:
            self.flip_overview()

    def _set(self, camera: Camera) -> None:
        self.viewport.camera = camera
        self.viewport.fitted = False


class CameraDrag(Gesture):
    """A drag of the players' outline on the GM's map, or with `pulls` of the map itself on the players' screen."""

    def __init__(self, table: TableCamera, dragged_in: Viewport, start: Pos, *, pulls: bool = False) -> None:
        self._table = table
        self._start = start
        self._origin = table.viewport.camera.centre
        self._turns = dragged_in.camera.turns
        self._scale = dragged_in.camera.scale * (-1 if pulls else 1)

    def move(self, pos: Pos) -> None:
        dx, dy = turned((pos[0] - self._start[0], pos[1] - self._start[1]), -self._turns)
        self._table.shift(self._origin, (dx / self._scale, dy / self._scale))
