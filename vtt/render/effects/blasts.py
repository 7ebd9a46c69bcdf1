"""An area on the ground, under the tokens: it fills, and then all of it flares at once."""

from collections.abc import Iterator, Sequence
from math import ceil, dist
from random import Random

from pygame import Surface

from vtt.board.squares import centre
from vtt.engine.model.blows import ShownAs
from vtt.render.cache import sprite
from vtt.render.camera import Camera, pixel
from vtt.render.effects import impacts
from vtt.render.effects.colors import Colors, colors_of
from vtt.render.overlay import Blast, Effect
from vtt.render.palette import mixed
from vtt.render.surfaces import clear
from vtt.render.vector import drawn, group, paint, polygon, star

_FRAMES = 10
_FILLING = -1
_VARIANTS = 4
_LARGEST = 160
"""On a larger square, the pattern stays this many pixels wide."""


def draw_blasts(surface: Surface, camera: Camera, effects: Sequence[Effect]) -> None:
    clip = surface.get_clip().inflate(2 * camera.scale, 2 * camera.scale)
    for blast in (effect for effect in effects if isinstance(effect, Blast)):
        squares, frame = blast.squares, min(int(blast.progress * _FRAMES), _FRAMES - 1)
        if blast.filled < 1:
            gaps = [dist(centre(square), blast.source) for square in squares]
            # It begins with the next squares too, since a token may hide the first.
            front = min(gaps) + max((max(gaps) - min(gaps)) * min(blast.filled * 1.25, 1), 1) + 1e-6
            squares, frame = tuple(s for s, gap in zip(squares, gaps, strict=True) if gap <= front), _FILLING
        tiles, patterns = [], []
        px = min(ceil(camera.scale * 1.2), _LARGEST)
        pictures = [_pattern(blast.look, variant, frame, px) for variant in range(_VARIANTS)]
        for x, y in squares:
            if clip.colliderect(cell := camera.rect_between((x, y), (x + 1, y + 1))):
                tiles.append((_tile(blast.look, frame, cell.size), cell.topleft))
                corner = pixel(cell.centerx - px / 2), pixel(cell.centery - px / 2)
                patterns.append((pictures[(x * 7 + y * y * 3 + x * y) % _VARIANTS], corner))
        surface.fblits([*tiles, *patterns])


@sprite
def _tile(look: ShownAs | None, frame: int, size: tuple[int, int]) -> Surface:
    colors, age = colors_of(look), frame / _FRAMES
    tile = clear(size)
    if frame == _FILLING:
        tile.fill((*colors.body, 96))
    else:
        tile.fill((*mixed(colors.body, colors.core, max(0.6 - 3 * age, 0)), round(190 * (1 - age) ** 1.5)))
    return tile


@sprite
def _pattern(look: ShownAs | None, variant: int, frame: int, px: int) -> Surface:
    age = max(frame, 0) / _FRAMES
    chance = Random(variant)
    shapes = []
    for x, y, scale in ((-16, -2, 1.0), (18, 20, 0.75)) if variant % 2 else ((12, 0, 1.1), (-20, 24, 0.6)):
        size = scale * (0.8 if frame == _FILLING else 1.7 * (1 - age**2))
        place = (
            f"translate({x + chance.uniform(-6, 6):.1f} {y + chance.uniform(-6, 6) - 8 * age:.1f}) scale({size:.2f})"
        )
        shapes.append(group(_motif(look, colors_of(look), Random(variant * 9 + frame // 2 + x)), place))
    return drawn(shapes, px)


def _motif(look: ShownAs | None, colors: Colors, chance: Random) -> Iterator[str]:
    if look == "fire":
        yield group(impacts.flame(colors), f"rotate({chance.uniform(-12, 12):.0f})")
    elif look == "frost":
        for turn, scale in ((-38, 0.6), (34, 0.7), (0, 0.95)):
            yield group(impacts.shard(colors), f"translate(0 6) rotate({turn}) scale({scale})")
    elif look == "lightning":
        yield group(
            impacts.fork(colors, chance, 0, 4, 34, 2.6), f"rotate({chance.uniform(0, 360):.0f}) translate(0 18)"
        )
    elif look == "acid":
        yield from (*impacts.drop(colors, 0, 0, 8), *impacts.drop(colors, 9, -12, 4))
    elif look == "magic":
        yield from impacts.twinkle(colors)
    elif look == "healing":
        yield from impacts.cross(colors)
    else:
        yield polygon(star(6, 10, 4), paint(colors.core, 1.2, colors.edge))
