"""The movement of water. It is drawn over the chunks, which therefore never change with time."""

from functools import lru_cache

from pygame import Rect, Surface

from vtt.render.cache import coarse
from vtt.render.camera import Camera
from vtt.render.terrain import props, textures
from vtt.render.terrain.scene import Scene, rect_of

_RIPPLES_FROM, _RIPPLES_A_SECOND = 16, 8


def draw_ripples(surface: Surface, camera: Camera, scene: Scene, now: float) -> None:
    if camera.scale < _RIPPLES_FROM:
        return
    xs, ys = scene.water(scene.squares_under(camera, surface.get_clip()))
    if not len(xs):
        return
    px = coarse(camera.scale * 0.9, 3)
    frames = _frames(px)
    beats = ((xs * 5 + ys * 11 + xs * ys + int(now * _RIPPLES_A_SECOND)) % textures.RIPPLES).tolist()
    left, top = scene.origin(camera)
    lefts, tops = (((n + 0.5) * camera.scale - px / 2).astype(int) + at for n, at in ((xs, left), (ys, top)))
    surface.fblits([(frames[beat], (x, y)) for beat, x, y in zip(beats, lefts.tolist(), tops.tolist(), strict=True)])


@lru_cache(maxsize=4)
def _frames(px: int) -> list[Surface]:
    return [props.prop(textures.ripple, (frame,), px) for frame in range(textures.RIPPLES)]


def rippling(camera: Camera, scene: Scene) -> Rect | None:
    """The part of the screen that `draw_ripples` changes."""
    screen = Rect((0, 0), camera.size)
    if camera.scale < _RIPPLES_FROM:
        return None
    xs, ys = scene.water(scene.squares_under(camera, screen))
    if not len(xs):
        return None
    x, y = int(xs.min()), int(ys.min())
    block = x, y, int(xs.max()) + 1 - x, int(ys.max()) + 1 - y
    return rect_of(block, camera.scale, scene.origin(camera)).clip(screen) or None
