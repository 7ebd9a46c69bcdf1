"""The movement of water. It is drawn over the ground and its light, which therefore never change with time."""

from functools import lru_cache
from math import ceil

from pygame import Rect, Surface

from vtt.board.sight import grown
from vtt.board.terrain import Mask
from vtt.engine.model.view import View
from vtt.render.cache import coarse
from vtt.render.camera import Camera, rect_of
from vtt.render.terrain import props, textures
from vtt.render.terrain.scene import Scene

BEATS_A_SECOND = 8
_RIPPLES_FROM = 16
_GRAIN = 4


class Ripples:
    """Draws the wavelets of one window, and keeps where they are."""

    def __init__(self) -> None:
        self._key: object = None
        self._wavelets: list[tuple[int, int, int]] = []
        """The phase of each, and its corner in pixels from the scene's origin."""

    def draw(self, surface: Surface, camera: Camera, scene: Scene, view: View, now: float) -> None:
        if camera.scale < _RIPPLES_FROM:
            return
        px = coarse(camera.scale * 0.9, 3)
        if self._key != (key := (scene, view, camera.scale, squares := _about_the_screen(camera, scene))):
            xs, ys = scene.water(squares, _bright(view))
            lefts, tops = (((n + 0.5) * camera.scale - px / 2).astype(int).tolist() for n in (xs, ys))
            self._key, self._wavelets = key, [*zip((xs * 5 + ys * 11 + xs * ys).tolist(), lefts, tops, strict=True)]
        if self._wavelets:
            frames, beat, (left, top) = _frames(px), int(now * BEATS_A_SECOND), scene.origin(camera)
            count = len(frames)
            surface.fblits([(frames[(phase + beat) % count], (left + x, top + y)) for phase, x, y in self._wavelets])


def _about_the_screen(camera: Camera, scene: Scene) -> Rect:
    """The squares on the screen and a few more, which stay the same for many frames of a pan."""
    squares = scene.squares_under(camera, Rect((0, 0), camera.size))
    left, top = (side // _GRAIN * _GRAIN for side in squares.topleft)
    right, bottom = (ceil(side / _GRAIN) * _GRAIN for side in squares.bottomright)
    return Rect(left, top, right - left, bottom - top).clip((0, 0), scene.size)


@lru_cache(maxsize=4)
def _bright(view: View) -> Mask:
    """The squares that are in sight and lit, and too far from a shadow for it to fall on them."""
    dim = ~(view.visible & view.seen)
    if view.board.dark:
        dim |= True if view.lit is None else ~view.lit
    return ~grown(dim & ~(view.board.geometry.opaque & view.seen)) & ~dim


@lru_cache(maxsize=4)
def _frames(px: int) -> list[Surface]:
    return [props.prop(textures.ripple, (frame,), px) for frame in range(textures.RIPPLES)]


def rippling(camera: Camera, scene: Scene, view: View) -> Rect | None:
    """The part of the screen that the wavelets change."""
    screen = Rect((0, 0), camera.size)
    if camera.scale < _RIPPLES_FROM:
        return None
    xs, ys = scene.water(scene.squares_under(camera, screen), _bright(view))
    if not len(xs):
        return None
    x, y = int(xs.min()), int(ys.min())
    block = x, y, int(xs.max()) + 1 - x, int(ys.max()) + 1 - y
    return rect_of(block, camera.scale, scene.origin(camera)).clip(screen) or None
