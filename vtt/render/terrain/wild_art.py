"""Trees, bushes and rocks, no two of a few alike. A square is 100 wide, and a crown reaches past it."""

from collections.abc import Callable
from random import Random

from vtt.render.camera import Position
from vtt.render.palette import INK, Rgb, lit, mixed
from vtt.render.vector import disc, group, paint, path, polar, polygon

_GREENS = ((52, 104, 50), (66, 114, 46), (42, 94, 56), (84, 120, 46), (48, 100, 44), (60, 108, 60))
_SUN, _SHADE = (196, 214, 104), (12, 36, 34)


def _tuft(about: Position, radius: float, style: str, chance: Random) -> str:
    """A round mass of leaves with a scalloped edge."""
    lobes, start = max(round(radius / 2.2), 5), chance.uniform(0, 360)
    points = [polar(radius * chance.uniform(0.82, 1.05), start + 360 * n / lobes, about) for n in range(lobes)]
    bend = 3.2 * radius / lobes
    arcs = "".join(f"A{bend:.1f} {bend:.1f} 0 0 1 {x:.1f} {y:.1f}" for x, y in (*points[1:], points[0]))
    return path(f"M{points[0][0]:.1f} {points[0][1]:.1f}{arcs}Z", style)


def _crown(variant: int, radius: float, leaf: Rgb) -> list[str]:
    chance, dark = Random(variant), mixed(leaf, _SHADE, 0.55)
    rim = [polar(radius * chance.uniform(0.52, 0.68), 40 * n + chance.uniform(-12, 12)) for n in range(9)]
    inner = [polar(radius * 0.33, 72 * n + 30 * variant, (-2, -2)) for n in range(5)]
    shapes = [_tuft(at, radius * 0.37, paint(dark, 3, mixed(dark, INK, 0.7)), chance) for at in rim]
    shapes.append(disc(0, 0, radius * 0.7, paint(dark)))
    top: list[Position] = [(-4, -5)]
    for height, boughs in enumerate((rim, inner, top)):
        for x, y in boughs:
            sun, size = 0.07 * height - 0.16 * (x + y) / radius, radius * chance.uniform(0.27, 0.33)
            color = mixed(leaf, _SUN, sun) if sun > 0 else mixed(leaf, _SHADE, -2 * sun)
            shapes.append(_tuft((x + 2, y + 3), size, paint(_SHADE, opacity=0.35), chance))
            shapes.append(_tuft((x - 1, y - 1), size, paint(color), chance))
            shapes.append(_tuft((x - size / 4, y - size / 4), size * 0.58, paint(mixed(color, _SUN, 0.16)), chance))
            glints = (polar(size * chance.uniform(0.2, 0.9), chance.uniform(230, 400), (x, y)) for _ in range(5))
            shapes += [disc(*at, chance.uniform(1, 2.2), paint(mixed(color, _SUN, 0.42))) for at in glints]
    return shapes


def _tree(variant: int) -> list[str]:
    """Each leans its own way, so that a wood does not stand in rows."""
    x, y = polar(13, 137 * variant)
    return [group(_crown(variant, 60 + variant * 7 % 23, _GREENS[variant % 6]), f"translate({x:.1f} {y:.1f})")]


def _bush(variant: int) -> list[str]:
    chance = Random(variant)
    berries = (polar(chance.uniform(6, 30), 47 * n) for n in range(9))
    return [
        *_crown(variant, 39, lit(_GREENS[variant % 6], 0.06)),
        *(disc(*at, 2.2, paint((208, 70, 70))) for at in berries),
    ]


def _pine(variant: int) -> list[str]:
    chance, shapes = Random(variant), []
    for tier, radius in enumerate((68, 55, 42, 29, 16)):
        count, start, top = 2 * (15 - 2 * tier), chance.uniform(0, 90), (-1.2 * tier, -1.2 * tier)
        reaches = [radius * (0.66 if n % 2 else chance.uniform(0.88, 1.06)) for n in range(count)]
        points = [polar(reach, start + 360 * n / count, top) for n, reach in enumerate(reaches)]
        green = mixed((26, 66, 54), (84, 138, 92), tier / 4)
        shapes.append(polygon([(x + 2, y + 3) for x, y in points], paint(_SHADE, opacity=0.5)))
        shapes.append(polygon(points, paint(green, 1.2 if tier else 2.5, _SHADE)))
        for tip, notch in zip(points[::2], points[1::2], strict=True):
            sunny = paint((196, 222, 200), opacity=0.3 if tip[0] + tip[1] < 0 else 0.08)
            shapes.append(polygon([tip, notch, top], sunny))
    return shapes


def _stone(about: Position, radius: float, color: Rgb, chance: Random, top: float = 0.58) -> list[str]:
    """A block with a flat top, whose sides catch the light or lie in shade."""
    start = chance.uniform(0, 360)
    foot = [polar(radius * chance.uniform(0.84, 1.08), start + 45 * n + chance.uniform(-13, 13)) for n in range(8)]
    head = [(x * top * chance.uniform(0.8, 1.2) - radius / 9, y * top - radius / 8) for x, y in foot]

    def placed(points: list[Position], style: str) -> str:
        return polygon([(x + about[0], y + about[1]) for x, y in points], style)

    shapes = [placed(foot, paint(color, 5, lit(color, -0.85)))]
    for n in range(8):
        light = -(foot[n][0] + foot[n][1] + foot[n - 1][0] + foot[n - 1][1]) / radius / 8 - 0.14
        shapes.append(placed([foot[n - 1], foot[n], head[n], head[n - 1]], paint(lit(color, light))))
    return [*shapes, placed(head, paint(lit(color, 0.1), 1, lit(color, 0.28)))]


def _boulder(variant: int) -> list[str]:
    chance, color = Random(variant), mixed((136, 136, 138), (146, 134, 118), variant % 6 / 5)
    chips = (_stone(polar(37, 70 * variant + 48 * n), 13 - 4 * n, color, chance) for n in range(2))
    return [*_stone((0, 0), 39, color, chance), *(shape for chip in chips for shape in chip)]


def _stalagmite(variant: int) -> list[str]:
    chance, shapes = Random(variant), []
    for tier, radius in enumerate((50, 33, 18)):
        shapes += _stone((-3 * tier, -4 * tier), radius, lit((104, 94, 88), 0.13 * tier), chance, 0.7 - 0.2 * tier)
    return shapes


KINDS: dict[str, Callable[[int], list[str]]] = {
    "tree": _tree,
    "bush": _bush,
    "pine": _pine,
    "boulder": _boulder,
    "stalagmite": _stalagmite,
}
