"""Dice, each with the outline and facets of its solid."""

from typing import NamedTuple

from pygame import Surface

from vtt.engine.model.view import Tone
from vtt.render.cache import sprite
from vtt.render.camera import Position
from vtt.render.glyphs import text
from vtt.render.palette import INK, TONES, Rgb, lit
from vtt.render.surfaces import stamp
from vtt.render.vector import box, disc, drawn, paint, path, polar, polygon

_Outline = list[Position]


def _regular(corners: int, radius: float, bearing: float = 0) -> _Outline:
    return [polar(radius, bearing + 360 * corner / corners) for corner in range(corners)]


class _Solid(NamedTuple):
    outline: _Outline
    top: _Outline
    number_size: float
    number_drop: float = 0
    """How far below the middle the number stands."""


_TEN = _Solid(
    [(0, -47), (46, -8), (46, 14), (0, 47), (-46, 14), (-46, -8)],
    [(0, -47), (32, 13), (0, 30), (-32, 13)],
    34,
    3,
)
_SOLIDS = {
    4: _Solid([(0, -44), (47, 40), (-47, 40)], [(0, -44), (37, 33), (-37, 33)], 40, 9),
    8: _Solid(_regular(6, 47), _regular(3, 47), 38),
    10: _TEN,
    12: _Solid(_regular(10, 47), _regular(5, 35), 36),
    20: _Solid(_regular(6, 47), _regular(3, 38), 30, 1),
    100: _TEN,
}
_OTHER = _Solid(_regular(8, 47, 22.5), _regular(8, 36, 22.5), 40)
_PAIRS_OF_SPOTS = (-1, 1), (1, -1), (-1, -1), (1, 1), (-1, 0), (1, 0)


@sprite
def die(sides: int, face: int, px: int, tone: Tone) -> Surface:
    """A die showing `face`, in a square of `px` pixels. With no `sides` it is a Fate die: -1, 0 or 1."""
    color = TONES[tone]
    if sides == 0 or (sides == 6 and 1 <= face <= 6):
        return drawn([*_cube(color), *(_spots(face) if sides else _sign(face))], px)
    outline, top, size, drop = _SOLIDS.get(sides, _OTHER)
    surface = drawn(_facets(outline, top, color), px)
    digits = str(face).replace("-", "−")
    number = text.label(digits, round(px * size / 100 * min(1, 2.3 / len(digits))), INK, True)
    stamp(surface, number, (px / 2, px * (0.49 + drop / 100)))
    return surface


def _cube(color: Rgb) -> list[str]:
    return [box(-42, -42, 84, 84, paint(lit(color, -0.3), 4), 16), box(-38, -39, 74, 73, paint(lit(color, 0.25)), 13)]


def _spots(face: int) -> list[str]:
    pairs, odd = divmod(face, 2)
    spots = [(0, 0)] * odd + [*_PAIRS_OF_SPOTS[: 2 * pairs]]
    return [disc(20 * x - 1, 20 * y - 2, 7.5, paint(INK)) for x, y in spots]


def _sign(face: int) -> list[str]:
    return [path("M-20 -2H18" + ("M-1 -21V17" if face > 0 else ""), paint(line=11))] if face else []


def _facets(outline: _Outline, top: _Outline, color: Rgb) -> list[str]:
    edge = lit(color, -0.55)
    shapes = []
    for a, b in zip(outline, [*outline[1:], outline[0]], strict=True):
        near_a, near_b = (min(top, key=lambda p: (p[0] - x) ** 2 + (p[1] - y - 0.1) ** 2) for x, y in (a, b))
        light = -0.2 - (a[0] + b[0] + 2 * (a[1] + b[1])) / 900
        shapes.append(polygon([a, b, near_b, near_a], paint(lit(color, light), 1.2, edge)))
    return [*shapes, polygon(top, paint(lit(color, 0.3), 1.5, edge)), polygon(outline, paint(line=4))]
