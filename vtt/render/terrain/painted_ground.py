"""Which coats go on which squares of a piece whose ground is painted."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from pygame import Surface

from vtt.board.scenery import FLOOR_UNDER, Ground
from vtt.board.terrain import Codes, Mask, Terrain
from vtt.render.palette import FOAM, INK, ROCK
from vtt.render.smoothing import ALL_NINE, neighbourhoods
from vtt.render.terrain import materials, soft_edges
from vtt.render.terrain.materials import MATERIALS, MOTTLE_PERIOD
from vtt.render.terrain.patterns import PERIOD
from vtt.render.terrain.soft_edges import Coat

Lay = Callable[[Mask, Callable[[int], Surface], NDArray[np.int64]], None]
"""Lays on each of some squares the tile of its number."""

_VARIED_FROM = 20
"""With fewer pixels than this to a square, all edges of one shape share a picture."""
_MUD, _RIM = (52, 40, 26), (255, 232, 196)
_BUILT = Coat(blur=0.08, tints=((0, INK, 0), (0.5, INK, 150), (1, INK, 0)))
_LOOSE = Coat(fade=(0.36, 0.64), waver=0.16, fray=0.07)
_GROWN = Coat(fade=(0.47, 0.54), waver=0.15, fray=0.075, tints=((0.25, _MUD, 0), (0.48, _MUD, 70), (0.58, _MUD, 0)))
_DRIFT = Coat(fade=(0.42, 0.56), waver=0.2, fray=0.025, relief=12)
_MASONRY = Coat(
    blur=0.22,
    fade=(0.4, 0.46),
    tints=((0.3, INK, 0), (0.42, INK, 255), (0.66, INK, 255), (0.72, _RIM, 70), (0.8, _RIM, 26), (0.9, _RIM, 0)),
)
_CRAG = Coat(
    blur=0.65,
    fade=(0.38, 0.41),
    waver=0.14,
    fray=0.012,
    relief=50,
    tints=((0.35, INK, 0), (0.385, INK, 240), (0.43, INK, 230), (0.47, INK, 0)),
)
_EDGES = {
    Ground.FLAGSTONE: _BUILT,
    Ground.MARBLE: _BUILT,
    Ground.PLANKS: _BUILT,
    Ground.SWAMP: _GROWN,
    Ground.GRASS: _GROWN,
    Ground.SNOW: _DRIFT,
    Ground.BRICK: _MASONRY,
    Ground.TIMBER: _MASONRY,
    Ground.ROCK: _CRAG,
    Ground.HEDGE: replace(_CRAG, blur=0.5, waver=0.05, fray=0.07, relief=22),
}
_COATS = {ground: replace(_EDGES.get(ground, _LOOSE), material=sheet) for ground, (sheet, _) in MATERIALS.items()}
_BANK = ((0.08, _MUD, 0), (0.3, _MUD, 80), (0.42, _MUD, 190))
_SHALLOWS = Coat(
    materials.shallows,
    fade=(0.42, 0.6),
    waver=0.09,
    blur=0.85,
    tints=(*_BANK, (0.445, FOAM, 170), (0.49, FOAM, 60), (0.7, FOAM, 0)),
)
_MURK = Coat(materials.murk, fade=(0.3, 0.7), waver=0.12, blur=0.85)
_DEPTHS = Coat(materials.depths, fade=(0.3, 0.7), waver=0.1, blur=0.85)
_MIRE = replace(_DEPTHS, material=materials.mire)
_SHADOW = Coat(blur=0.6, shift=0.14, tints=((0, INK, 0), (0.3, INK, 60), (1, INK, 190)))
_BEDROCK = Coat(blur=0.9, waver=0.04, tints=((0, ROCK, 0), (0.1, ROCK, 130), (0.27, ROCK, 255), (1, ROCK, 255)))
_WALL_OVER = {Ground.FLAGSTONE: Ground.BRICK, Ground.MARBLE: Ground.BRICK, Ground.COBBLES: Ground.BRICK}
_WALL_OVER |= {Ground.PLANKS: Ground.TIMBER, Ground.PLAIN: Ground.PLAIN} | {wall: wall for wall in FLOOR_UNDER}

FLOORS, WALLS = np.zeros((2, 256), np.uint8)
"""By a square's letter: the letter of its floor, and that of a wall on it."""
_RANKS = np.zeros(256, np.uint8)
for _rank, _ground in enumerate((Ground.PLAIN, *MATERIALS)):
    FLOORS[ord(_ground)] = ord(FLOOR_UNDER.get(_ground, _ground))
    WALLS[ord(_ground)] = ord(_WALL_OVER.get(_ground, Ground.ROCK))
    _RANKS[ord(_ground)] = _rank


def materials_in(codes: bytes, ground: bytes) -> Iterator[materials.Material]:
    """Those that some squares are painted with."""
    for code, letter in sorted({*zip(codes, ground, strict=False)}):
        terrain, paint = Terrain(chr(code)), Ground(chr(letter))
        if paint != Ground.PLAIN:
            is_solid = terrain in (Terrain.WALL, Terrain.NOTHING)
            yield MATERIALS[Ground(chr((WALLS if is_solid else FLOORS)[letter]))][0]
            if terrain in (Terrain.SHALLOW, Terrain.DEEP):
                yield from (materials.shallows, materials.murk)[: 1 + (paint == Ground.SWAMP)]
            if terrain == Terrain.DEEP:
                yield from (materials.depths, materials.mire)[: 1 + (paint == Ground.SWAMP)]


class PaintedGround:
    """The painted part of one piece. Its arrays have a margin of one square."""

    def __init__(self, codes: Codes, ground: Codes, corner: tuple[int, int], px: int, lay: Lay) -> None:
        self._codes, self._ground, self._px, self._lay = codes, ground, px, lay
        self._xs = corner[0] + np.arange(codes.shape[1] - 2)
        self._ys = corner[1] + np.arange(codes.shape[0] - 2)[:, None]
        self._painted, self._known = ground != ord(Ground.PLAIN), codes != ord(Terrain.UNKNOWN)
        self._rock = codes == ord(Terrain.NOTHING)
        self._solid = self._rock | (codes == ord(Terrain.WALL))
        self._open = self._known & ~self._solid

    def floors(self) -> None:
        floors = FLOORS[self._ground]
        ranks = _RANKS[floors]
        for ground in MATERIALS:
            if (own := self._open & (floors == ord(ground))).any():
                # It goes on under the later floors, so that no gap opens between them.
                lower = self._open & (ranks < _RANKS[ord(ground)])
                self._coat(_COATS[ground], self._open & ~lower, lower, near=own)

    def water(self) -> None:
        deep = self._painted & (self._codes == ord(Terrain.DEEP))
        wet = deep | (self._painted & (self._codes == ord(Terrain.SHALLOW)))
        swamp = wet & (self._ground == ord(Ground.SWAMP))
        for coat, covered in ((_SHALLOWS, wet), (_MURK, swamp), (_DEPTHS, deep), (_MIRE, deep & swamp)):
            self._coat(coat, covered, self._open & ~covered)
        places = self._xs % MOTTLE_PERIOD + self._ys % MOTTLE_PERIOD * MOTTLE_PERIOD
        self._lay(self._painted & self._known, lambda place: materials.mottle(place, self._px), places)

    def walls(self) -> None:
        walls, standing = WALLS[self._ground], self._solid & self._painted
        self._coat(_SHADOW, self._solid, self._open, near=standing)
        for style in (Ground.ROCK, Ground.HEDGE, Ground.BRICK, Ground.TIMBER):
            own = standing & (walls == ord(style))
            others = standing & ~own & (style != Ground.ROCK)
            self._coat(_COATS[style], self._solid & ~others, self._open | others, near=own)

    def bedrock(self) -> None:
        """Walls fade into the nothing behind them."""
        void = self._rock & ~self._painted
        self._coat(_BEDROCK, void, self._known & ~void, onto=self._solid & self._painted)

    def _coat(self, coat: Coat, covered: Mask, bare: Mask, near: Mask | None = None, onto: Mask | None = None) -> None:
        """Paints the squares beside those `near`, which are the covered ones unless given."""
        near = covered if near is None else near
        if not near.any():
            return
        where = (self._known if onto is None else onto).copy()
        where[1:-1, 1:-1] &= neighbourhoods(near) != 0
        ins, outs, px = neighbourhoods(covered), neighbourhoods(bare), self._px
        places = self._xs % PERIOD + self._ys % PERIOD * PERIOD
        varied = px >= _VARIED_FROM and (coat.material is not None or coat.waver > 0)
        numbers = np.where(outs == 0, places, (outs << 9 | ins) << 8 | places * varied)

        def square(number: int) -> Surface:
            bare, covered, place = number >> 17, number >> 8 & ALL_NINE, number & 255
            return soft_edges.edge(coat, covered, bare, place, px) if bare else soft_edges.whole(coat, place, px)

        self._lay(where, square, numbers)
