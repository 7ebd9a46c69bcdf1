"""Choosing the part of a picture that a token shows."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect, Rect, Vector2

from vtt.files.pictures import framed, prepared, read_picture
from vtt.render.picture_cache import portrait, usual_crop
from vtt.render.surfaces import clear
from vtt.ui.dialogs.common import footer, frame, nothing
from vtt.ui.toolkit import theme
from vtt.ui.toolkit.hit_regions import Gesture, Pos, Spot
from vtt.ui.toolkit.layout import ROW, STRETCH
from vtt.ui.toolkit.screen import Dialog
from vtt.ui.toolkit.widgets import SMALL, Pen

_SOURCE_PX, _TOKEN_PX = 2048, 512
_ZOOM_STEP, _MOST_ZOOM = 1.15, 10
_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class CropDialog(Dialog):
    """The whole picture, with a ring to move and resize. `done` gets the square round the ring, as a picture."""

    def __init__(self, path: Path, done: Callable[[bytes], object]) -> None:
        """Raises FileError."""
        self._data, self._done = read_picture(path, _SOURCE_PX), done
        picture = portrait(self._data)
        assert picture, "it has been decoded once"
        self._picture, self._shown = picture, clear((0, 0))
        self._crop = FRect(usual_crop(picture))

    def _move(self, by: Vector2) -> None:
        self._crop = self._crop.move(by).clamp(self._picture.get_rect())

    def _zoom(self, steps: float) -> None:
        largest = min(self._picture.size)
        side = pygame.math.clamp(self._crop.width / _ZOOM_STEP**steps, max(largest / _MOST_ZOOM, 1), largest)
        self._crop = self._crop.inflate(side - self._crop.width, side - self._crop.height)
        self._move(Vector2())

    def _finish(self) -> None:
        crop = self._crop
        self._done(prepared(framed(self._data, (crop.left, crop.top, crop.right, crop.bottom)), _TOKEN_PX))

    def draw(self, pen: Pen, rect: Rect) -> None:
        inner = frame(pen, rect, "What the token shows", 460, 480)
        footer(pen, inner, [("Use it", self._finish), ("Cancel", nothing)])
        words, zoom_out, zoom_in = pen.row(pen.cut(inner, "bottom", ROW, 8), STRETCH, ROW, ROW)
        pen.button(zoom_in, "", partial(self._zoom, 1), icon="plus", name="Zoom in", key="+ =")
        pen.button(zoom_out, "", partial(self._zoom, -1), icon="minus", name="Zoom out", key="-")
        pen.text("Drag the ring to move it. Scroll to zoom.", words, SMALL, theme.MUTED)
        for key, way in _ARROWS.items():
            pen.hotkey(key, partial(self._move, Vector2(way) * self._crop.width / 20))
        pen.fill(inner, theme.WELL, 6)
        place = self._picture.get_rect().fit(inner)
        scale = max(place.size) / max(self._picture.size)
        self._draw_picture(pen, place, scale)
        pen.spot(Spot(inner, "Picture", drag=lambda pos, _: _Drag(self._move, pos, scale), wheel=self._zoom))

    def _draw_picture(self, pen: Pen, place: Rect, scale: float) -> None:
        if self._shown.size != place.size:
            self._shown = pygame.transform.smoothscale(self._picture, place.size)
        middle, radius = Vector2(self._crop.center) * scale, self._crop.width * scale / 2
        shade = clear(place.size)
        shade.fill((*theme.WELL, 170))
        pygame.draw.circle(shade, (0, 0, 0, 0), middle, radius)
        pen.picture(self._shown, place)
        pen.picture(shade, place)
        pygame.draw.aacircle(pen.surface, theme.ACCENT, middle + place.topleft, radius, pen.px(2))


class _Drag(Gesture):
    def __init__(self, move: Callable[[Vector2], None], start: Pos, scale: float) -> None:
        self._move, self._last, self._scale = move, Vector2(start), scale

    def move(self, pos: Pos) -> None:
        self._move((Vector2(pos) - self._last) / self._scale)
        self._last = Vector2(pos)
