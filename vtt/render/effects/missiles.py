"""What each kind of blow looks like in the air."""

from collections.abc import Iterator
from itertools import pairwise
from math import pi, sin
from random import Random

from pygame import Surface, Vector2

from vtt.engine.model.blows import ShownAs
from vtt.render.cache import coarse, sprite
from vtt.render.effects import impacts
from vtt.render.effects.colors import Colors, colors_of, glow
from vtt.render.palette import INK, WHITE, WOOD
from vtt.render.surfaces import stamp
from vtt.render.vector import disc, drawn, group, paint, path, polygon, stroke

_LOBBED = ("thrown", "acid", "bash")
_BLADES = ("slash", "stab", "claw", "bite")
_TUMBLING = ("thrown", "bash", *_BLADES)
_PUFFS = 7


def draw_missile(
    surface: Surface, look: ShownAs, origin: Vector2, target: Vector2, share: float, size: float, *, lobbed: bool
) -> None:
    """A shot that is `share` of its way. `size` is a token's width."""
    if look == "lightning":
        draw_bolt(surface, origin, origin.lerp(target, share**2), round(share * 6), size)
        return
    length = origin.distance_to(target) or 1
    height = min(length * 0.18, size * 1.2) if lobbed or look in _LOBBED else 0

    def place(share: float) -> Vector2:
        return origin + (target - origin) * share - (0, height * sin(pi * share))

    for puff in range(_PUFFS, 0, -1):
        if (earlier := share - puff * size * 0.3 / length) > 0:
            x, y = place(earlier)
            stamp(surface, _puff(look, coarse(size * 0.7 * (1 - puff / (_PUFFS + 2)))), (x, y))
    angle = 900 * share if look in _TUMBLING else (place(share + 0.01) - place(share)).as_polar()[1]
    x, y = place(share)
    step = 30 if look in _TUMBLING else 3
    stamp(surface, _missile(look, round(angle / step) * step % 360, coarse(size * impacts.SPAN)), (x, y))


def draw_stray(surface: Surface, look: ShownAs, at: Vector2, way: Vector2, age: float, size: float) -> None:
    """A shot that has missed flies on a little, and fades. `way` is all the way that it has come."""
    if age < 0.6:
        x, y = at + way.normalize() * size * 3 * age
        angle = round(way.as_polar()[1] / 3) * 3 % 360
        stamp(surface, _missile(look, angle, coarse(size * impacts.SPAN)), (x, y), 1 - age / 0.6)


def draw_bolt(surface: Surface, origin: Vector2, tip: Vector2, flicker: int, size: float) -> None:
    if origin == tip:
        return
    chance, aside = Random(flicker), (tip - origin).normalize().rotate(90) * size
    count = min(round(origin.distance_to(tip) / size * 2) + 2, 24)
    bends = (origin.lerp(tip, n / count) + aside * (-1) ** n * chance.uniform(-0.08, 0.26) for n in range(1, count))
    points = [(point.x, point.y) for point in (origin, *bends, tip)]
    for color, width in zip(colors_of("lightning"), (0.17, 0.11, 0.04), strict=True):
        for a, b in pairwise(points):
            stroke(surface, color, a, b, size * width)


@sprite
def _puff(look: ShownAs, px: int) -> Surface:
    """A part of the trail."""
    if look == "arrow" or look in _TUMBLING:
        return drawn([disc(0, 0, 11, paint(WHITE, opacity=0.55))], px)
    colors = colors_of(look)
    return drawn([glow(0, 0, 50, colors.body, 0.9), disc(0, 0, 14, paint(colors.core, opacity=0.85))], px)


@sprite
def _missile(look: ShownAs, angle: int, px: int) -> Surface:
    colors = colors_of(look)
    is_plain = look == "arrow" or look in _TUMBLING
    light = glow(0, 0, 16 if is_plain else 28, WHITE if is_plain else colors.body, 0.35 if is_plain else 0.8)
    return drawn([light, group(_shapes(look, colors), f"rotate({angle})")], px)


def _shapes(look: ShownAs, colors: Colors) -> Iterator[str]:
    """It flies to the right."""
    if look == "arrow":
        yield from impacts.arrow()
    elif look in _BLADES:
        yield path("M-18 0H-5", paint(line=7)) + path("M-18 0H-5", paint(None, 4, WOOD))
        yield polygon([(-5, -4.5), (10, -4), (21, 0), (10, 4), (-5, 4.5)], paint(WHITE, 1.5, INK))
    elif look == "fire":
        yield group(impacts.flame(colors), "rotate(-90) scale(1.35)")
    elif look == "frost":
        for x, y, scale in ((-30, -8, 0.65), (-30, 8, 0.65), (-28, 0, 1.35)):
            yield group(impacts.shard(colors), f"translate({x} {y}) rotate(90) scale({scale})")
    elif look == "acid":
        for x, y, radius in ((-19, -3, 3.5), (-11, 3, 5.5), (0, 0, 10)):
            yield from impacts.drop(colors, x, y, radius)
    elif look == "magic":
        yield group(impacts.twinkle(colors), "scale(1.7)")
    elif look == "healing":
        yield disc(0, 0, 9, paint(colors.core, 3, colors.body))
    else:
        yield from impacts.stone()
