"""One frame of each animation."""

from collections.abc import Sequence

from pygame import Rect, Surface, Vector2

from vtt.render.cache import sprite
from vtt.render.camera import Camera, pixel
from vtt.render.glyphs import text
from vtt.render.overlay import Burst, Effect, Floater, Missile, Ping
from vtt.render.palette import GLASS, GOLD, INK, SECRET, TONES, WHITE, WOOD, Rgb, lit
from vtt.render.surfaces import stamp
from vtt.render.vector import disc, drawn, group, paint, path, polygon, star

_FRAMES = 20


def draw_effects(surface: Surface, camera: Camera, effects: Sequence[Effect], *, zones: bool = False) -> None:
    """Effects go by the size of a token, which is less than half of a zone."""
    size = min(max(camera.scale * (0.42 if zones else 1), 36), 140)
    for effect in effects:
        _draw_shape(surface, camera, effect, size)
    taken: list[Rect] = []
    for floater in reversed([effect for effect in effects if isinstance(effect, Floater)]):
        taken.append(_draw_words(surface, camera, floater, size, taken))


def _draw_words(surface: Surface, camera: Camera, floater: Floater, size: float, taken: list[Rect]) -> Rect:
    """Above any newer words that are in the way, or at the top of the screen below them."""
    left = 1 - min(max(floater.progress, 0), 1)
    px = round(size * 0.5)
    words = text.outlined(text.shortened(floater.text, px, 16 * px, True), px, lit(TONES[floater.tone], 0.15))
    x, y = camera.to_screen(floater.at)
    home = Rect(0, 0, words.width, px * 1.1).move_to(center=(pixel(x), pixel(y - size * (1.1 - 0.8 * left**3))))
    place = home.copy()
    while (index := place.collidelist(taken)) >= 0:
        place.bottom = taken[index].top
    if place.top < 0 <= home.bottom:
        place = home.move_to(top=max(home.top, 0))
        while (index := place.collidelist(taken)) >= 0:
            place.top = taken[index].bottom
    stamp(surface, words, place.center, left * 3.5)
    return place


def _draw_shape(surface: Surface, camera: Camera, effect: Effect, size: float) -> None:
    progress = min(max(effect.progress, 0), 1)
    frame = round(progress * _FRAMES)
    match effect:
        case Missile():
            origin, target = Vector2(camera.to_screen(effect.origin)), Vector2(camera.to_screen(effect.target))
            x, y = origin.lerp(target, progress)
            stamp(surface, _missile(effect.magic, round((target - origin).as_polar()[1]), round(size * 1.2)), (x, y))
        case Burst():
            stamp(surface, _burst(TONES[effect.tone], frame, round(size * 1.7)), camera.to_screen(effect.at))
        case Ping():
            stamp(surface, _ping(frame, round(min(size, 90) * 3.5)), camera.to_screen(effect.at))


@sprite
def _missile(magic: bool, angle: int, px: int) -> Surface:
    if magic:
        shapes = [disc(14 - 9 * n, 0, 13 - 1.7 * n, paint(SECRET, opacity=0.7 - 0.09 * n)) for n in range(7)]
        shapes += [
            disc(20, 0, 22, paint(SECRET, opacity=0.35)),
            disc(20, 0, 13, paint(GLASS)),
            disc(21, 0, 8, paint(WHITE)),
        ]
    else:
        shapes = [path("M-36 0H28", paint(line=8)), path("M-36 0H28", paint(None, 4, lit(WOOD, 0.4)))]
        shapes += [path(steps, paint(WHITE, 2.2)) for steps in ("M44 0L24 -9V9Z", "M-20 0l-9 -8h-14l6 8l-6 8h14Z")]
    return drawn([group(shapes, f"rotate({angle})")], px)


@sprite
def _burst(color: Rgb, frame: int, px: int) -> Surface:
    left = 1 - frame / _FRAMES
    radius = 46 - 32 * left**2
    spark = path(f"M0 {radius - 12 * left:.1f}V{radius:.1f}", paint(None, 1 + 3 * left, lit(color, 0.4), left))
    return drawn(
        [
            disc(0, 0, radius * 0.8, paint(None, 1 + 6 * left, color, left)),
            polygon(star(8, radius, radius * 0.4), paint(lit(color, 0.7), opacity=left**3)),
            *(group([spark], f"rotate({36 * n + 10})") for n in range(10)),
        ],
        px,
    )


@sprite
def _ping(frame: int, px: int) -> Surface:
    progress = frame / _FRAMES
    shapes = [disc(0, 0, 4, paint(GOLD, 1.2, INK, min(4 * (1 - progress), 1)))]
    for lag in (0, 0.2, 0.4):
        if 0 < (age := (progress - lag) / 0.6) < 1:
            shapes += [disc(0, 0, 5 + 42 * age, paint(None, w, c, 1 - age * age)) for w, c in ((4.5, INK), (2.8, GOLD))]
    return drawn(shapes, px)
