"""The things that stand on squares, seen from above and lit from the top left."""

from collections.abc import Callable
from functools import partial
from random import Random

from pygame import Surface

from vtt.render.cache import reduced, sprite
from vtt.render.glyphs.icons import glyph
from vtt.render.palette import GLASS, GOLD, INK, IRON, LEAF, RUBBLE, SECRET, TONES, WALL, WHITE, WOOD, Rgb, lit
from vtt.render.vector import box, dashed_ring, disc, drawn, group, paint, path, polar, polygon, star

Shapes = list[str]
Art = Callable[..., Shapes]
Arguments = tuple[int | str, ...]

_SHADOW = paint(INK, opacity=0.16)
_DASHED_SIDE = "M-44 -35Q-44 -44 -35 -44M-22 -44h6M-3 -44h6M16 -44h6"


@sprite
def prop(art: Art, arguments: Arguments, px: int) -> Surface:
    """A sprite of `art(*arguments)`."""
    return reduced(partial(_master, art, arguments), px)


@sprite
def _master(art: Art, arguments: Arguments, px: int) -> Surface:
    return drawn(art(*arguments), px)


def low_obstacle(variant: int) -> Shapes:
    return _barrel() if variant % 2 else [group(_crate(), f"rotate({variant * 7 % 17 - 8})")]


def _crate() -> Shapes:
    dark = lit(WOOD, -0.5)
    return [
        *(box(-33 + n, -33 + n, 70 + n, 70 + n, _SHADOW, 7) for n in (1, 4)),
        box(-34, -34, 68, 68, paint(lit(WOOD, 0.2), 4), 3),
        box(-24, -24, 48, 48, paint(lit(WOOD, -0.08), 2, dark)),
        path("M-12 -24V24M0 -24V24M12 -24V24", paint(line=1.5, ink=dark)),
        path("M-24 17L17 -24H24V-17L-17 24H-24Z", paint(lit(WOOD, 0.24), 2, dark)),
        *(disc(x, y, 1.8, paint(IRON)) for x in (-29, 29) for y in (-29, 29)),
    ]


def _barrel() -> Shapes:
    return [
        *(disc(n, n, 34 + n, _SHADOW) for n in (3, 6)),
        disc(0, 0, 34, paint(lit(WOOD, -0.15), 4)),
        disc(0, 0, 26, paint(lit(WOOD, 0.18), 5, IRON)),
        path("M-12 -20V20M0 -23V23M12 -20V20", paint(line=1.6, ink=lit(WOOD, -0.45))),
        disc(6, 9, 3.5, paint(lit(WOOD, -0.55))),
    ]


def tree(variant: int) -> Shapes:
    chance = Random(variant)
    leaf = lit(LEAF, chance.uniform(-0.1, 0.06))
    boughs = [(*polar(29, 45 * n + chance.uniform(-10, 10), (-1, -1)), chance.uniform(14, 17)) for n in range(8)]
    shapes = [disc(3, 3, 47, _SHADOW), *(disc(x, y, r + 3, paint(INK)) for x, y, r in boughs)]
    for size, light in ((1, -0.35), (0.76, -0.05), (0.46, 0.14)):
        style, rise = paint(lit(leaf, light)), -12 * (1 - size)
        shapes += [disc(x * size + rise, y * size + rise, r * size**0.6, style) for x, y, r in boughs]
        shapes.append(disc(rise, rise, 26 * size, style))
    glint = paint(lit(leaf, 0.36), opacity=0.7)
    return shapes + [disc(*polar(chance.uniform(4, 24), 47 * n, (-6, -6)), 2.4, glint) for n in range(9)]


def rubble(variant: int) -> Shapes:
    chance = Random(variant)
    shapes = [disc(1, 2, 46, paint(INK, opacity=0.14)), disc(1, 2, 36, paint(INK, opacity=0.35))]
    stones = [(polar(43, 45 + 90 * n + chance.uniform(-9, 9)), 9.0) for n in range(4)]
    stones += [(polar(29, 52 * n + 20 * variant), chance.uniform(14, 19)) for n in range(7)]
    for about, size in [*stones, ((-1, -2), 23)]:
        corners = [polar(size * chance.uniform(0.85, 1.08), 60 * n + chance.uniform(-18, 18), about) for n in range(6)]
        color = lit(RUBBLE, chance.uniform(-0.12, 0.2))
        top = [(x * 0.66 + about[0] * 0.34 - 2, y * 0.66 + about[1] * 0.34 - 2) for x, y in corners]
        shapes += [polygon(corners, paint(lit(color, -0.25), 3)), polygon(top, paint(lit(color, 0.12)))]
    return shapes


def cracks() -> Shapes:
    steps = "M-6 -38l9 18l-10 15l12 14l-7 13l6 16M-7 -5l-16 -4l-12 9M5 9l16 -9l13 5M3 -20l15 -7"
    return [group([path(steps, paint(line=4, ink=lit(WALL, 0.5)))], "translate(2 2)"), path(steps, paint(line=4.5))]


def door(upright: bool, opened: bool, locked: bool, window: bool, secret: bool) -> Shapes:
    """A door that fills a square. It runs from left to right unless it is `upright`."""
    wood = SECRET if secret else GLASS if window else WOOD
    if opened:
        leaf = [box(0, -6, 40, 12, paint(wood, 3.5), 2)]
        shapes = [
            box(-40, -13, 80, 26, paint(INK, opacity=0.12)),
            group(leaf, "translate(-39 -4) rotate(-72)"),
            group(leaf, "translate(39 -4) rotate(-108)"),
        ]
    else:
        shapes = [box(-44, -19, 88, 46, _SHADOW), box(-42, -17, 84, 34, paint(wood, 4.5))]
        if window:
            shapes += [path("M-14 -16V16M14 -16V16", paint(line=3)), path("M-6 7L5 -7", paint(line=3, ink=WHITE))]
        else:
            shapes.append(path("M-40 -6H40M-40 6H40", paint(line=1.6, ink=lit(wood, -0.45))))
            shapes += [box(x, -16, 7, 32, paint(IRON)) for x in (-28, 21)]
            shapes.append(disc(0, 0, 6, paint(GOLD, 2.5)))
    shapes += [box(x, -23, 18, 46, paint(lit(WALL, 0.25), 4), 2) for x in (-56, 38)]
    return [group(shapes, f"rotate({90 * upright})"), *(padlock() if locked and not opened else [])]


def post() -> Shapes:
    return [disc(0, 0, 40, paint(lit(WALL, 0.3), 18))]


def handle(is_open: bool, window: bool, locked: bool) -> Shapes:
    shut = "lock" if locked else "window-closed-variant" if window else "door-closed"
    plate = disc(0, 0, 46, paint(lit(IRON, -0.55), 5, lit(WOOD, 0.45)))
    return [plate, glyph("door-open" if is_open else shut, 62, lit(WOOD, 0.7))]


def padlock() -> Shapes:
    return _badge("lock", GOLD, 21)


def secret_door(locked: bool) -> Shapes:
    return [*_hidden(), glyph("lock" if locked else "door", 62, lit(SECRET, 0.45))]


def secret_mark() -> Shapes:
    return _badge("eye-off", SECRET, 21)


def trap(found: bool, armed: bool) -> Shapes:
    color = lit(RUBBLE, 0.3) if not armed else TONES["bad"] if found else SECRET
    plate = [box(-42, -42, 84, 84, paint(color, opacity=0.3), 8), box(-42, -42, 84, 84, paint(None, 4, color), 8)]
    jaws = [disc(0, 0, 28, paint(lit(color, -0.1), 3.5)), polygon(star(8, 23, 11), paint(INK))]
    slash = [] if armed else [path("M-28 28L28 -28", paint(line=w, ink=c)) for w, c in ((12, INK), (6, TONES["good"]))]
    return [*(plate if found else _hidden()), *jaws, disc(0, 0, 5, paint(color)), *slash]


def chest(opened: bool, locked: bool) -> Shapes:
    shapes = [box(-36, -22, 80, 58, paint(INK, opacity=0.28), 8), box(-38, -27, 76, 56, paint(lit(WOOD, -0.2), 4), 6)]
    if opened:
        return [
            *shapes,
            box(-30, -14, 60, 35, paint(lit(WOOD, -0.8), 2.5, GOLD)),
            box(-40, -42, 80, 22, paint(WOOD, 4), 5),
        ]
    shapes += [box(-35, -22, 70, 17, paint(lit(WOOD, 0.08)), 4), path("M-37 10H37", paint(line=3))]
    shapes += [box(x, -27, 9, 56, paint(GOLD, 2.2)) for x in (-28, 19)]
    return [
        *shapes,
        group(padlock(), "translate(0 8) scale(0.85)") if locked else box(-7, 2, 14, 17, paint(GOLD, 2.5), 3),
    ]


def switch(on: bool, locked: bool) -> Shapes:
    tip = 22 if on else -22
    return [
        box(-28, 2, 56, 26, paint(lit(IRON, 0.3), 4), 6),
        path("M-15 15H15", paint(line=6)),
        *(path(f"M0 14L{tip} -20", paint(line=w, ink=c)) for w, c in ((11, INK), (5, lit(IRON, 0.7)))),
        disc(tip, -22, 11, paint(TONES["good" if on else "bad"], 3.5)),
        *([group(padlock(), "translate(28 28) scale(0.75)")] if locked else []),
    ]


def note(hint: bool, zone: bool) -> Shapes:
    """A zone is several tokens wide, so there it is drawn small, in a corner."""
    badge = _badge("message-text" if hint else "note-text", GOLD if hint else SECRET, 21)
    return [group(badge, "translate(38 -38) scale(0.36)" if zone else "translate(26 -26)")]


def start(zone: bool) -> Shapes:
    if zone:
        return [group(_badge("flag-variant", TONES["party"], 21), "translate(-38 38) scale(0.36)")]
    return [dashed_ring(40, 12, paint(None, 5, TONES["party"])), *_badge("flag-variant", TONES["party"], 27)]


def loot(icon: str) -> Shapes:
    return [*(disc(0, 0, r, paint(GOLD, opacity=0.2)) for r in (49, 44)), *_badge(icon, GOLD, 37)]


def reticle() -> Shapes:
    """Brackets round a token that can be chosen as a target."""
    styles = paint(line=9), paint(None, 5, TONES["bad"])
    return [group([path("M-43 -24V-43H-24", style)], f"rotate({90 * n})") for style in styles for n in range(4)]


def _badge(icon: str, color: Rgb, radius: float) -> Shapes:
    return [disc(0, 0, radius, paint(lit(INK, 0.06), radius / 9, color)), glyph(icon, radius * 1.35, color)]


def _hidden() -> Shapes:
    """The plate under what only the GM knows."""
    return [
        box(-44, -44, 88, 88, paint(lit(SECRET, -0.45), opacity=0.55), 8),
        *(group([path(_DASHED_SIDE, paint(None, 5, SECRET))], f"rotate({90 * n})") for n in range(4)),
    ]
