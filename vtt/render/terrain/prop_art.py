"""The pictures of props, with their shadows. Made things are SVG files in `assets/props`; grown ones are computed."""

from collections.abc import Iterator
from functools import lru_cache
from io import BytesIO
from itertools import product
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Rect, Surface, transform

from vtt.board.scenery import PROP_KINDS, Ground
from vtt.board.terrain import Terrain
from vtt.engine.bundled_files import ROOT
from vtt.render.cache import SurfaceCache, sprite
from vtt.render.camera import Block, rect_of
from vtt.render.surfaces import clear, opaque, stamp
from vtt.render.terrain import wild_art
from vtt.render.terrain.patterns import clouds
from vtt.render.vector import drawn

_Look = tuple[str, int, int, int, int]
"""A prop's kind, width, height, turns and variant."""
_MASTERS = SurfaceCache(16 << 20)
"""They are slow to paint, and in a shared cache the tiles of each zoom would push them out."""
_VARIANTS = 11
_PX = 112
"""The pixels to a square at which a prop is drawn, before it is scaled."""
_TILE = 3
"""A picture is scaled in parts of so many squares each way, so that a large prop costs little when zoomed in."""
_RIM = 0.25
"""How far, in squares, the canvas of a prop's file reaches past its squares."""
_SHADOWS = {None: (0.015, 90), Terrain.FLOOR: (0.12, 150), Terrain.LOW: (0.07, 165), Terrain.TALL: (0.15, 160)}
"""Their length in squares, and their opacity."""
_INDOORS = ("crate", "barrel", "crate"), ("pillar",)
_USUAL = {
    Ground.GRASS: (("boulder", "bush", "boulder"), ("tree",)),
    Ground.SWAMP: (("bush",), ("tree",)),
    Ground.DIRT: (("boulder",), ("tree",)),
    Ground.SNOW: (("boulder",), ("pine",)),
    Ground.SAND: (("boulder",), ("stalagmite",)),
    Ground.CAVE: (("boulder",), ("stalagmite",)),
}


class Placed(NamedTuple):
    """A prop as the screen shows it."""

    kind: str
    block: Block
    turns: int = 0

    @property
    def order(self) -> tuple[int, ...]:
        """What lies flat is drawn first, and crowns last."""
        x, y, wide, high = self.block
        height = (Terrain.FLOOR, None, Terrain.LOW, Terrain.TALL).index(PROP_KINDS[self.kind].terrain)
        return height, -wide * high, _variant(x, y), y, x

    @property
    def look(self) -> _Look:
        left, top, wide, high = self.block
        return self.kind, wide, high, self.turns, _variant(left, top) if self.kind in wild_art.KINDS else 0

    @property
    def effort(self) -> int:
        """What it takes to paint its master, counted in the squares of a made thing."""
        _, _, wide, high = self.block
        return (wide + 2) * (high + 2) * (3 if self.kind in ("tree", "bush") else 1)

    def tiles(self, within: Rect, scale: float) -> Iterator[tuple[Surface, int, int]]:
        """The parts of its picture that fall on some squares, each with its pixel from the board's corner."""
        left, top, wide, high = self.block
        for column, row in product(range(0, wide + 2, _TILE), range(0, high + 2, _TILE)):
            x, y = left + column - 1, top + row - 1
            part = column, row, min(_TILE, wide + 2 - column), min(_TILE, high + 2 - row)
            if within.colliderect((x, y), part[2:]):
                rect = rect_of((x, y, *part[2:]), scale, (0, 0))
                yield _tile(self.look, part, rect.size), rect.x, rect.y


def usual_obstacle(ground: Ground, tall: bool, x: int, y: int) -> Placed:
    """What stands for an obstacle that has no prop: a tree on grass, a pillar on flagstones."""
    kinds = _USUAL.get(ground, _INDOORS)[tall]
    return Placed(kinds[_variant(y, x) % len(kinds)], (x, y, 1, 1))


@sprite
def portrait(kind: str, px: int) -> Surface:
    """The prop by itself, cut to its squares, with `px` pixels along its longer side."""
    wide, high = PROP_KINDS[kind].size
    whole = _part((kind, wide, high, 0, 0), (1, 1, wide, high))
    return transform.smoothscale(whole, [max(px * side // max(wide, high), 1) for side in (wide, high)])


def _variant(x: int, y: int) -> int:
    return ((x * 73_856_093 ^ y * 19_349_663) % 65_521) ** 2 // 97 % _VARIANTS


@sprite
def _tile(look: _Look, part: Block, size: tuple[int, int]) -> Surface:
    return transform.smoothscale(_part(look, part), size)


def _part(look: _Look, squares: Block) -> Surface:
    """Some squares of a prop's picture, which begins one square before the prop."""
    (_, wide, high, _, _), (left, top, across, down) = look, squares
    part = clear((across * _PX, down * _PX))
    stamp(part, master(look), ((wide / 2 + 1 - left) * _PX, (high / 2 + 1 - top) * _PX))
    return part


def master(look: _Look) -> Surface:
    """The prop on its shadow, in the middle of a picture that is no larger than they need."""
    return _MASTERS.get(look) or _MASTERS.put(look, _trimmed(_painted(*look)))


def _trimmed(picture: Surface) -> Surface:
    whole, ink = picture.get_rect(), picture.get_bounding_rect()
    across, down = min(ink.left, whole.right - ink.right), min(ink.top, whole.bottom - ink.bottom)
    return picture.subsurface(whole.inflate(-2 * across, -2 * down)).copy()


def _painted(kind: str, wide: int, high: int, turns: int, variant: int) -> Surface:
    """With a margin of one square."""
    if kind in wild_art.KINDS:
        art = drawn(wild_art.KINDS[kind](variant), 2 * _PX * min(max(wide, high), 3), reach=100)
        art = transform.smoothscale(art, [round((side + min(side, 1.6)) * _PX) for side in (wide, high)])
    else:
        art = transform.rotate(_from_file(kind, *((high, wide) if turns % 2 else (wide, high))), -90 * turns)
    _weather(art)
    length, opacity = _SHADOWS[PROP_KINDS[kind].terrain]
    picture = clear(((wide + 2) * _PX, (high + 2) * _PX))
    x, y = picture.get_rect().center
    stamp(picture, art, (x + length * _PX, y + length * _PX))
    picture.fill((0, 0, 0, opacity), special_flags=pygame.BLEND_RGBA_MULT)
    small = transform.box_blur(transform.smoothscale_by(picture, 0.25), 1 + round(length * 10))
    picture = transform.smoothscale(small, picture.size)
    stamp(picture, art, (x, y))
    return picture


def _from_file(kind: str, wide: int, high: int) -> Surface:
    """Stretched so that the squares of its kind become these."""
    usual = PROP_KINDS[kind].size
    size = [round((side + 2 * _RIM * min(side / own, 3)) * _PX) for side, own in zip((wide, high), usual, strict=True)]
    svg = (ROOT / "assets" / "props" / f"{kind.replace(' ', '-')}.svg").read_bytes()
    image = pygame.image.load_sized_svg(BytesIO(svg), (max(size),) * 2)
    art = clear(image.size)
    art.blit(image)
    return transform.smoothscale(art, size)


def _weather(art: Surface) -> None:
    """Stains the flat colours of vector art, so that they sit with the ground."""
    stains = _stains()
    for x, y in np.ndindex(art.width // stains.width + 1, art.height // stains.height + 1):
        art.blit(stains, Rect(x * stains.width, y * stains.height, 0, 0), special_flags=pygame.BLEND_RGB_MULT)


@lru_cache(maxsize=1)
def _stains() -> Surface:
    sheet = opaque((256, 256))
    pygame.surfarray.pixels3d(sheet)[...] = (240 + 11 * clouds(50, 12, 5, 256)).clip(0, 255)[..., None]
    return sheet
