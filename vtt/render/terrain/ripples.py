"""The movement of water. It is drawn over the ground and its light, which therefore never change with time."""

from functools import lru_cache

from pygame import Rect, Surface

from vtt.board.sight import grown
from vtt.board.terrain import Mask
from vtt.engine.model.view import View
from vtt.render.cache import coarse
from vtt.render.camera import Camera
from vtt.render.terrain import props, textures
from vtt.render.terrain.scene import Scene, rect_of

BEATS_A_SECOND = 8
_RIPPLES_FROM = 16


def draw_ripples(surface: Surface, camera: Camera, scene: Scene, view: View, now: float) -> None:
    if camera.scale < _RIPPLES_FROM:
        return
    xs, ys = scene.water(scene.squares_under(camera, surface.get_clip()), _bright(view))
    if not len(xs):
        return
    px = coarse(camera.scale * 0.9, 3)
    frames = _frames(px)
    beats = ((xs * 5 + ys * 11 + xs * ys + int(now * BEATS_A_SECOND)) % textures.RIPPLES).tolist()
    left, top = scene.origin(camera)
    lefts, tops = (((n + 0.5) * camera.scale - px / 2).astype(int) + at for n, at in ((xs, left), (ys, top)))
    surface.fblits([(frames[beat], (x, y)) for beat, x, y in zip(beats, lefts.tolist(), tops.tolist(), strict=True)])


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
    """The part of the screen that `draw_ripples` changes."""
    screen = Rect((0, 0), camera.size)
    if camera.scale < _RIPPLES_FROM:
        return None
    xs, ys = scene.water(scene.squares_under(camera, screen), _bright(view))
    if not len(xs):
        return None
    x, y = int(xs.min()), int(ys.min())
    block = x, y, int(xs.max()) + 1 - x, int(ys.max()) + 1 - y
    return rect_of(block, camera.scale, scene.origin(camera)).clip(screen) or None
