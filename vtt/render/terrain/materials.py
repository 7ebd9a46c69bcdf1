"""The materials of painted ground. Each is one seamless sheet of many squares, computed when it is first seen."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from random import Random

import numpy as np
import pygame
from pygame import Surface

from vtt.board.scenery import Ground
from vtt.render.cache import sprite
from vtt.render.palette import INK, Rgb, lit, mixed
from vtt.render.smoothing import Field
from vtt.render.surfaces import clear, opaque
from vtt.render.terrain.patterns import PERIOD, SIDE, SQUARE_PX, Stones, cells, clouds, courses, noise, slope
from vtt.render.vector import drawn, paint, path

Material = Callable[[], Surface]
MOTTLE_PERIOD = 11
"""It shares no factor with the sheets' period, so that the two together repeat only after 88 squares."""


@sprite
def tile(material: Material, place: int, px: int) -> Surface:
    """One square of a sheet. Its places are counted row by row."""
    row, column = divmod(place, PERIOD)
    square = sheet_of(material).subsurface(column * SQUARE_PX, row * SQUARE_PX, SQUARE_PX, SQUARE_PX)
    return pygame.transform.smoothscale(square, (px, px))


@cache
def sheet_of(material: Material) -> Surface:
    return material()


@sprite
def mottle(place: int, px: int) -> Surface:
    """Broad patches of shade, and the grid's lines."""
    row, column = divmod(place, MOTTLE_PERIOD)
    square = pygame.transform.smoothscale(_shade().subsurface(column * 16, row * 16, 17, 17), (px, px))
    line = max(round(px / 56), 1)
    for edge in ((0, 0, px, line), (0, 0, line, px)):
        square.fill((0, 0, 0, 54), edge, pygame.BLEND_RGBA_ADD)
    return square


@cache
def _shade() -> Surface:
    alpha = np.pad(clouds(5, 5, 2, 16 * MOTTLE_PERIOD) * 20 + 12, (0, 1), "wrap")
    sheet = clear((len(alpha), len(alpha)))
    sheet.fill((14, 20, 30))
    pygame.surfarray.pixels_alpha(sheet)[...] = alpha.clip(0, 60)
    return sheet


def _colored(one: Rgb, other: Rgb, blend: Field, light: Field) -> Surface:
    """`blend` runs from one colour at -1 to the other at 1, and `light` is the share of brightness added."""
    share, sheet = (blend / 2 + 0.5).clip(0, 1), opaque((SIDE, SIDE))
    pixels = pygame.surfarray.pixels3d(sheet)
    for channel, (a, b) in enumerate(zip(one, other, strict=True)):
        pixels[..., channel] = ((a + (b - a) * share) * (1 + light)).clip(0, 255).T
    return sheet


def _laid(stones: Stones, joint: float, bevel: float, chipped: float = 0) -> Field:
    """The light on stones that stand proud of dark joints."""
    inset = stones.inset + chipped * noise(3, 90)
    height = ((inset - joint) / bevel).clip(0, 1)
    light: Field = 0.22 * slope(height * (2 - height)) - 0.46 * (joint + 0.7 - inset).clip(0, 1) + 0.07 * (height - 1)
    return light


def _grit(seed: int) -> Field:
    return np.roll(_grains(), (97 * seed, 211 * seed), (0, 1))


@cache
def _grains() -> Field:
    return 0.035 * noise(1, 400) + 0.04 * clouds(1, 22, 3)


def _scattered(seed: int, count: int, clump: int = 1, spread: float = 0) -> Iterator[tuple[float, float, Random]]:
    """Places on a sheet, which keep far enough from its edge for a small mark not to be cut."""
    chance = Random(seed)
    for _ in range(count):
        x, y = chance.uniform(0, SIDE), chance.uniform(0, SIDE)
        for _ in range(clump):
            yield (chance.gauss(x, spread) % (SIDE - 6) + 3, chance.gauss(y, spread) % (SIDE - 6) + 3, chance)


def _pebbles(sheet: Surface, color: Rgb, count: int, largest: float) -> Surface:
    for x, y, chance in _scattered(count, count, 3, 11):
        radius, stone = 1 + (largest - 1) * chance.random() ** 3, lit(color, chance.uniform(-0.2, 0.1))
        pygame.draw.aacircle(sheet, lit(color, -0.62), (x + 1, y + 1), radius + 0.4)
        pygame.draw.aacircle(sheet, stone, (x, y), radius)
    return sheet


def _blades(sheet: Surface, color: Rgb, count: int, length: float) -> Surface:
    chance = Random(count)

    def tuft() -> Surface:
        style, blades = paint(line=1, ink=color, opacity=chance.uniform(0.3, 0.8)), []
        for lean in (-0.6, -0.1, 0.5):
            across, up = length * (lean + chance.uniform(-0.2, 0.2)), length * chance.uniform(0.6, 1.1)
            blades.append(path(f"M{2 * lean} 6l{across:.1f} {-up:.1f}", style))
        return drawn(blades, 24, 12)

    tufts = [tuft() for _ in range(32)]
    sheet.fblits([(chance.choice(tufts), (x - 12, y - 18)) for x, y, _ in _scattered(count, count)])
    return sheet


def _flagstone() -> Surface:
    stones = courses(1, 14, 0.5, 1.1, 0.25)
    cracks = (1 - 14 * abs(clouds(2, 9))).clip(0, 1) * (stones.shade > 0.62)
    light = _laid(stones, 0.9, 4, 0.8) + 0.07 * np.sin(9 * stones.shade) + _grit(1) - 0.25 * cracks
    return _colored((122, 126, 126), (150, 142, 126), 0.6 * stones.shade + 0.5 * clouds(3, 6), light)


def _marble() -> Surface:
    y, x = np.indices((SIDE, SIDE), np.float32) * 1.5 / SQUARE_PX
    a, b = (x + y) / 1.2, (x - y) / 1.2
    dark = ((np.floor(a) + np.floor(b)).astype(np.int32) & 1).astype(np.float32)
    inset = np.minimum(abs(a - a.round()), abs(b - b.round())) * 45
    veins = (1 - 6 * abs(clouds(4, 10) + dark)).clip(0, 1)
    light = 0.6 * _laid(Stones(dark, inset), 0.5, 2) + 0.09 * veins + 0.7 * _grit(2)
    return _colored((158, 160, 166), (92, 104, 130), 1.1 * dark - 0.5, light)


def _boards(rows: int, one: Rgb, other: Rgb, bevel: float) -> Surface:
    boards = courses(rows, rows, 1.3, 3)
    grain = np.sin(7 * noise(5, 7, 70) + 20 * boards.shade) * 0.045 + 0.05 * noise(6, 24, 420)
    return _colored(one, other, boards.shade, _laid(boards, 0.6, bevel) + grain + 0.04 * clouds(7, 6, 2))


def _planks() -> Surface:
    return _boards(29, (136, 94, 58), (170, 126, 80), 2)


def _timber() -> Surface:
    return _boards(24, (62, 40, 28), (88, 58, 36), 10)


def _cobbles() -> Surface:
    stones = _STONES[_cobbles]()
    light = 0.8 * _laid(stones, 0.7, 5) + _grit(3) + 0.07 * np.sin(9 * stones.shade)
    return _colored((124, 124, 126), (156, 144, 126), stones.shade, light)


def _cave() -> Surface:
    plates, swell = _STONES[_cave](), clouds(10, 7, 5)
    cracks = (1.7 - plates.inset).clip(0, 1) * (noise(11, 9) + 0.3).clip(0, 1)
    level = np.floor(swell * 1.6)
    ledges = level + ((swell * 1.6 - level) * 7).clip(0, 1)
    light = 0.11 * slope(ledges) + 0.3 * slope(swell) - 0.4 * cracks + 0.03 * plates.shade + _grit(4)
    return _pebbles(_colored((114, 110, 108), (142, 128, 110), swell, light), (140, 132, 122), 50, 4)


def _sand() -> Surface:
    rows = np.arange(SIDE, dtype=np.float32)[:, None] * (2 * np.pi * 30 / SIDE)
    ripples = np.sin(rows + 5 * noise(12, 9)) * (noise(13, 6) + 0.6).clip(0, 1)
    sheet = _colored((196, 170, 118), (216, 194, 144), clouds(14, 5), 0.045 * ripples + 0.6 * _grit(5))
    return _pebbles(sheet, (196, 180, 150), 22, 3)


def _dirt() -> Surface:
    lumps = clouds(15, 12, 5)
    sheet = _colored((122, 94, 64), (156, 126, 86), 0.8 * clouds(16, 6), 0.16 * slope(lumps) + _grit(6))
    return _pebbles(sheet, (164, 146, 120), 90, 3.6)


def _swamp() -> Surface:
    level = clouds(17, 11)
    wet = ((-0.35 - level) * 9).clip(0, 1)
    light = -0.2 * slope(wet) + (1 - wet) * (1.6 * _grit(7) + 0.1 * level)
    return _blades(_colored((84, 92, 48), (50, 72, 66), 2 * wet - 1, light), (146, 150, 74), 500, 10)


def _grass() -> Surface:
    sheet = _colored((72, 110, 56), (120, 140, 70), 0.8 * clouds(18, 6, 5), _grit(8) + 0.06 * noise(19, 260, 90))
    _blades(_blades(sheet, (36, 76, 40), 1100, 8), (168, 190, 92), 1000, 7)
    for x, y, chance in _scattered(20, 11, 5, 10):
        pygame.draw.aacircle(sheet, chance.choice(((232, 228, 204), (228, 200, 92))), (x, y), 1.5)
    return sheet


def _snow() -> Surface:
    drifts = clouds(21, 7, 3) + 0.3 * noise(22, 9, 40)
    return _colored((188, 202, 220), (224, 230, 238), 6 * slope(drifts) + 0.4, 0.3 * _grit(9))


def _brick() -> Surface:
    stones = courses(23, 24, 0.4, 0.75)
    light = 1.3 * _laid(stones, 1, 4, 0.7) + 0.1 * np.sin(9 * stones.shade) + 1.4 * _grit(10)
    return _colored((60, 60, 70), (78, 72, 72), stones.shade, light)


def _rock() -> Surface:
    crags, rough = _STONES[_rock](), clouds(25, 16)
    height = np.minimum(crags.inset, 12 + 5 * crags.shade) + 2.2 * rough
    light = 0.12 * slope(height) - 0.5 * (1 - crags.inset / 3).clip(0, 1) + 0.1 * crags.shade + _grit(11)
    return _colored((50, 50, 58), (68, 62, 58), clouds(26, 5, 2), light)


def _hedge() -> Surface:
    sheet = opaque((SIDE, SIDE))
    sheet.fill((26, 54, 32))
    for color, count in (((36, 76, 40), 900), ((52, 98, 46), 600), ((84, 128, 58), 260)):
        leaves = [clear((9, 10)) for _ in range(7)]
        for shade, leaf in enumerate(leaves):
            pygame.draw.circle(leaf, mixed(color, INK, 0.5), (5, 6), 3)
            pygame.draw.aacircle(leaf, lit(color, shade / 40 - 0.1), (4, 4), 3)
        sheet.fblits([(chance.choice(leaves), (x - 4, y - 4)) for x, y, chance in _scattered(count, count, 4, 5)])
    return sheet


def _water(one: Rgb, other: Rgb, sparkle: float) -> Surface:
    net = np.exp(-_STONES[shallows]().inset / 1.8) * (noise(28, 10) + 0.7).clip(0, 1.4)
    return _colored(one, other, 0.8 * clouds(29, 6, 3), sparkle * net + 0.02 * noise(30, 30, 110))


def shallows() -> Surface:
    return _water((54, 118, 134), (76, 138, 140), 0.16)


def depths() -> Surface:
    return _water((22, 60, 96), (28, 78, 110), 0.13)


def murk() -> Surface:
    return _water((52, 100, 92), (80, 118, 88), 0.1)


def mire() -> Surface:
    return _water((24, 58, 64), (34, 72, 68), 0.1)


_STONES: dict[Material, Callable[[], Stones]] = {
    _cobbles: partial(cells, 8, 30),
    _cave: partial(cells, 9, 7, 0.07),
    _rock: partial(cells, 24, 10, 0.06),
    **dict.fromkeys((shallows, depths, murk, mire), partial(cells, 27, 15, 0.16)),
}


@cache
def steps_to(material: Material) -> list[Callable[[], object]]:
    """The making of a sheet, in parts that each fit in a frame. What they make is kept."""
    return [_grains, *filter(None, [_STONES.get(material)]), partial(sheet_of, material)]


MATERIALS: dict[Ground, tuple[Material, Rgb]] = {
    Ground.FLAGSTONE: (_flagstone, (128, 126, 118)),
    Ground.MARBLE: (_marble, (122, 128, 144)),
    Ground.PLANKS: (_planks, (144, 104, 66)),
    Ground.COBBLES: (_cobbles, (124, 120, 112)),
    Ground.CAVE: (_cave, (116, 108, 100)),
    Ground.SAND: (_sand, (204, 182, 130)),
    Ground.DIRT: (_dirt, (138, 110, 76)),
    Ground.SWAMP: (_swamp, (74, 86, 54)),
    Ground.GRASS: (_grass, (94, 128, 60)),
    Ground.SNOW: (_snow, (218, 226, 238)),
    Ground.BRICK: (_brick, (66, 64, 72)),
    Ground.TIMBER: (_timber, (68, 46, 30)),
    Ground.ROCK: (_rock, (62, 60, 62)),
    Ground.HEDGE: (_hedge, (38, 76, 40)),
}
"""Each with its colour from afar. Where two floors meet, the later one lies over the earlier."""
