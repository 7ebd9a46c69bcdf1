"""What each kind of blow looks like where it lands.

The victim is in the middle, 19 units in radius, and the blow comes from the left. `age` runs from 0, the frame of
contact, to 1. Every picture is at its boldest on that first frame.
"""

from collections.abc import Callable, Iterator
from random import Random

from pygame import Surface

from vtt.engine.model.blows import ShownAs
from vtt.render.cache import sprite
from vtt.render.camera import Position
from vtt.render.effects.colors import Colors, colors_of, glow
from vtt.render.palette import INK, WHITE, Rgb
from vtt.render.vector import arc, disc, drawn, group, paint, path, polar, polygon, star

FRAMES = 12
SPAN = 2.6
"""A sprite's width, in tokens."""
Shapes = Iterator[str]


def _eased(age: float) -> float:
    return 1 - (1 - age) ** 3


def _placed(shapes: list[str], at: Position, scale: float = 1, turn: float = 0) -> str:
    return group(shapes, f"translate({at[0]:.1f} {at[1]:.1f}) rotate({turn:.0f}) scale({max(scale, 0.01):.2f})")


def _sparks(colors: Colors, age: float, count: int, spread: float) -> Shapes:
    """They fly on with the blow."""
    chance = Random(count)
    for index in range(count):
        bearing, far = 90 + spread * ((index + 0.5) / count - 0.5), chance.uniform(0.75, 1) * (32 + 16 * _eased(age))
        sides = polar(far - 5 * (1 - age), bearing - 4 * (1 - age)), polar(far - 5 * (1 - age), bearing + 4 * (1 - age))
        points = [polar(far - 15 * (1 - age), bearing), sides[0], polar(far, bearing), sides[1]]
        yield polygon(points, paint(colors.core if index % 2 else colors.body))


def _cut(colors: Colors, length: float, bend: float, width: float) -> list[str]:
    """A crescent from top to bottom."""

    def crescent(thick: float) -> str:
        return f"M0 {-length}Q{bend + thick:.1f} 0 0 {length}Q{bend - thick:.1f} 0 0 {-length}Z"

    layers = path(crescent(width), paint(colors.body, min(width / 5, 1.6), colors.edge))
    return [layers, path(crescent(width * 0.55), paint(colors.core))]


def _slash(colors: Colors, age: float) -> Shapes:
    yield from _sparks(colors, age, 5, 110)
    yield _placed(_cut(colors, 44, 26, 13 * (1 - age) ** 1.5), (-9 + 6 * age, 0), 1, 28 + 16 * _eased(age))


def _claw(colors: Colors, age: float) -> Shapes:
    for across in (-12, 0, 12):
        cut = _cut(colors, 34 - abs(across) / 2, 12, 7.5 * (1 - age))
        yield group([_placed(cut, (across - 4, 7 * _eased(age) - 3))], "rotate(32)")


def _stab(colors: Colors, age: float) -> Shapes:
    yield from _sparks(colors, age, 4, 80)
    tail, tip, half = -44 + 50 * age, 36 + 12 * _eased(age), 6.5 * (1 - age)
    yield polygon([(tail, 0), (10, -half), (tip, 0), (10, half)], paint(colors.body, 1.4 * (1 - age), colors.edge))
    yield polygon([(tail + 4, 0), (10, -half / 2), (tip - 4, 0), (10, half / 2)], paint(colors.core))
    yield _star(colors, (-6, 0), 4, 19 * (1 - age) ** 2, 0.22)


def _star(colors: Colors, at: Position, points: int, radius: float, waist: float) -> str:
    outer = polygon(star(points, 20, 20 * waist), paint(colors.body, 1.5, colors.edge))
    return _placed([outer, polygon(star(points, 13, 12 * waist), paint(colors.core))], at, radius / 20)


def _ring(colors: Colors, radius: float, width: float) -> Shapes:
    yield disc(0, 0, radius, paint(None, width * 1.5, colors.edge, 0.7))
    yield disc(0, 0, radius, paint(None, width, colors.body))
    yield disc(0, 0, radius, paint(None, width * 0.35, colors.core))


def _bash(colors: Colors, age: float) -> Shapes:
    yield from _ring(colors, 25 + 19 * _eased(age), 4 * (1 - age) ** 2 + 0.01)
    yield from _sparks(colors, age, 9, 360)
    yield _star(colors, (-11, 0), 8, 24 * (1 - age**0.8), 0.5)


def _wound(colors: Colors, age: float) -> Shapes:
    """It has no side to it, so that it cannot point to its cause."""
    yield from _ring(colors, 24 + 16 * _eased(age), 4 * (1 - age) + 0.01)
    yield from _sparks(colors, age, 12, 360)


def _bite(colors: Colors, age: float) -> Shapes:
    gap, fade = 15 * max(1 - 5 * age, 0) + 9, min(2.5 * (1 - age), 1)
    for side in (1, -1):
        jaw = [path("M-29 2Q0 -24 29 2Q0 -10 -29 2Z", paint(colors.body, 1.6, colors.edge, fade))]
        for x, long in ((-19.0, 17), (-7.0, 11), (7.0, 11), (19.0, 17)):
            top = -6 + x * x / 130
            jaw += [polygon([(x - 5.5, top), (x * 0.9, top + long), (x + 5.5, top)], paint(WHITE, 1.4, INK, fade))]
        yield group([_placed(jaw, (0, -gap))], f"scale(1 {side})")


def arrow() -> list[str]:
    """It points to the right, with its tip in the middle."""
    shaft = [path("M-42 0H-8", paint(line=5)), path("M-42 0H-8", paint(None, 2.6, (255, 226, 170)))]
    feathers = path("M-33 0l-6 -6h-9l4 6l-4 6h9Z", paint((255, 92, 72), 1.3))
    return [*shaft, path("M1 0L-12 -6V6Z", paint(WHITE, 1.3)), feathers]


def _arrow(colors: Colors, age: float) -> Shapes:
    yield from _sparks(colors, age, 5, 100)
    if age < 0.75:
        yield _placed(arrow(), (-1, 0), 0.95, 9 * (1 - age) * (-1) ** round(age * FRAMES) * bool(age))
    yield _star(colors, (-4, 0), 6, 17 * (1 - age) ** 2, 0.35)


def stone() -> list[str]:
    outline = [polar(radius, 360 * n / 7) for n, radius in enumerate((12, 10, 13, 10.5, 12.5, 9.5, 12))]
    return [polygon(outline, paint((196, 186, 170), 1.8)), polygon([(0, 0), *outline[4:]], paint((244, 238, 226)))]


def _thrown(colors: Colors, age: float) -> Shapes:
    yield _star(colors, (-9, 0), 6, 23 * (1 - age) ** 1.5, 0.45)
    for index, bearing in enumerate((200, 240, 290, 335, 20, 160)):
        at = polar(17 + (18 + 3 * (index % 3)) * _eased(age), bearing, (-6, 0))
        yield _placed(stone(), at, (0.42 + 0.1 * (index % 2)) * (1 - age**2), 200 * age + 50 * index)


def flame(colors: Colors) -> list[str]:
    """A tongue that points up, with its foot in the middle."""
    tongue = "M0 8C-12 8 -13 -5 -7 -12C-6 -8 -4 -7 -3 -8C-5 -16 0 -22 4 -26C3 -17 12 -12 11 -2C11 4 6 8 0 8Z"
    core = _placed([path(tongue, paint(colors.core))], (0, 2), 0.55)
    return [path(tongue, paint(colors.body, 1.6, colors.edge)), core]


def _fire(colors: Colors, age: float) -> Shapes:
    tongues = (0, -17, 1.1), (-16, -11, 1), (16, -12, 1.05), (-25, 5, 0.95), (25, 5, 0.9), (-12, 7, 0.6), (11, 8, 0.65)
    for index, (x, y, scale) in enumerate(tongues):
        at, sway = (x * (1 + 0.25 * age), y - 16 * age**1.5), 9 * (-1) ** (index + round(age * FRAMES / 2))
        yield _placed(flame(colors), at, scale * (1 - age**2), x * 0.7 + sway)
    for index in range(9):
        ember = polar(29 + 11 * age, 40 * index + 10)
        yield disc(ember[0], ember[1] * 0.8 - 14 * age, 2 * (1 - age), paint(colors.core))


def shard(colors: Colors) -> list[str]:
    """A crystal that points up, with its foot in the middle."""
    whole = polygon([(0, 0), (-5.5, -11), (0, -30), (5.5, -11)], paint(colors.body, 1.3, colors.edge))
    return [whole, polygon([(0, -2), (-4.3, -11), (0, -27)], paint(colors.core))]


def _frost(colors: Colors, age: float) -> Shapes:
    broken = max(age - 0.4, 0) / 0.6
    for index in (0, 1, 2, 3, 4, 8, 9, 10, 11):  # None lies over the health bar.
        scale = (0.6 if index % 2 else 1) * (0.9 + 0.1 * min(5 * age, 1)) * (1 - broken)
        yield _placed(shard(colors), polar(14 + 28 * broken, 30 * index), scale, 30 * index + 50 * broken)
    rime = [polar(20, 60 * corner) for corner in range(6)]
    yield polygon(rime, paint(colors.body, 1.5, colors.core, 0.45 * (1 - broken)))


def fork(colors: Colors, chance: Random, bearing: float, near: float, far: float, width: float) -> Shapes:
    """A jagged spark that runs outwards to a point."""
    shares = 0, 0.42, 0.36, 0.74, 0.68, 1
    sways = (0, *(side * chance.uniform(2.5, 5) for side in (-1, 1, -1, 1)), 0)
    spine = [(x, -near - (far - near) * share, width * (1 - share)) for x, share in zip(sways, shares, strict=True)]
    outline = [*((x - half, y) for x, y, half in spine), *((x + half, y) for x, y, half in reversed(spine))]
    bolt = [polygon(outline, paint(None, 3.6, colors.edge)), polygon(outline, paint(colors.core, 1.6, colors.body))]
    yield group(bolt, f"rotate({bearing:.0f})")


def _lightning(colors: Colors, age: float) -> Shapes:
    chance = Random(round(age * FRAMES) // 2)
    count = round(6 - 3 * age)
    for index in range(count):
        bearing = 360 * index / count + chance.uniform(-20, 20)
        yield from fork(colors, chance, bearing, 13 + 12 * age, chance.uniform(40, 48), 3.6 * (1 - age**2))


def drop(colors: Colors, x: float, y: float, radius: float) -> Shapes:
    yield disc(x, y, radius, paint(colors.body, min(radius / 3, 1.4), colors.edge))
    yield disc(x - radius * 0.3, y - radius * 0.3, radius * 0.35, paint(colors.core))


def _acid(colors: Colors, age: float) -> Shapes:
    chance, left = Random(3), max(1 - 1.5 * age, 0.01)
    arms = [(36 * index + chance.uniform(-8, 8), chance.uniform(0.6, 1)) for index in range(10)]
    splash = "M{:.1f} {:.1f}".format(*polar(13, -18))
    for index, (bearing, long) in enumerate(arms):
        bends = polar(42 * long, bearing - 9), polar(42 * long, bearing + 9), polar(13, 36 * index + 18)
        splash += "C" + " ".join(f"{x:.1f} {y:.1f}" for x, y in bends)
    yield _placed([path(splash, paint(colors.body, 1.6, colors.edge, min(1.2 * left, 0.92)))], (0, -4), 0.9 + 0.4 * age)
    for bearing, long in arms:
        x, y = polar(long * (36 + 10 * _eased(age)), bearing + 14)
        yield from drop(colors, x, y - 4 + 8 * age**2, 3.6 * long * (1 - age**2))


def twinkle(colors: Colors) -> list[str]:
    return [_star(colors, (0, 0), 4, 11, 0.32)]


def _magic(colors: Colors, age: float) -> Shapes:
    radius = 26 + 10 * _eased(age)
    yield from _ring(colors, radius, 3.4 * (1 - age) + 0.01)
    for index in range(5):
        yield arc(radius + 7, 72 * index + 20 - 90 * age, 34, paint(None, 2.2 * (1 - age) + 0.01, colors.core))
        yield _placed(twinkle(colors), polar(radius, 72 * index + 70 * age), 1.15 * (1 - age**2))


def cross(colors: Colors) -> list[str]:
    steps = "M-3 -9h6v6h6v6h-6v6h-6v-6h-6v-6h6Z"
    return [path(steps, paint(None, 4.5, colors.edge)), path(steps, paint(colors.core, 2, colors.body))]


def _healing(colors: Colors, age: float) -> Shapes:
    yield from _ring(colors, 33 - 12 * _eased(age), 3.2 * (1 - age) + 0.01)
    for x, y, scale in ((-23, 8, 0.95), (22, 0, 1.1), (-10, 25, 0.7), (14, 24, 0.8), (-17, -13, 0.6)):
        yield _placed(cross(colors), (x, y - 28 * age), scale * (1 - age**3))


_PAINTERS: dict[ShownAs | None, Callable[[Colors, float], Shapes]] = {
    None: _wound,
    "slash": _slash,
    "stab": _stab,
    "bash": _bash,
    "bite": _bite,
    "claw": _claw,
    "arrow": _arrow,
    "thrown": _thrown,
    "fire": _fire,
    "frost": _frost,
    "lightning": _lightning,
    "acid": _acid,
    "magic": _magic,
    "healing": _healing,
}
_POINTED = ("slash", "stab", "bash", "claw", "arrow", "thrown")
"""These turn with the blow. The others stand upright."""


def impact(look: ShownAs | None, angle: int, frame: int, px: int) -> Surface:
    """`angle` is the blow's direction, in degrees clockwise from the right."""
    return _impact(look, angle if look in _POINTED else 0, min(frame, FRAMES - 1), px)


@sprite
def _impact(look: ShownAs | None, angle: int, frame: int, px: int) -> Surface:
    colors, age = colors_of(look), frame / FRAMES
    light = glow(
        0, 0, 36 if look in _POINTED else 49, colors.body, (0.45 if look in _POINTED else 0.7) * (1 - age) ** 2
    )
    return drawn([light, group(_PAINTERS[look](colors, age), f"rotate({angle})")], px)


@sprite
def whiff(angle: int, frame: int, px: int) -> Surface:
    """A miss: pale lines of air that pass on the side which the target has left."""
    age = frame / FRAMES
    air: Rgb = (214, 224, 236)
    lines = []
    for y, lag in ((-14, 2), (-7, 8), (0, 0)):
        steps = f"M{-34 + lag + 60 * age:.1f} {y - 3}Q{8 + 30 * age:.1f} {y + 6} {30 + lag / 2 + 12 * age:.1f} {y - 3}"
        lines += [path(steps, paint(None, w, color, (1 - age) * 0.9)) for w, color in ((4, INK), (2.2, air))]
    return drawn([group(lines, f"rotate({angle})")], px)
