"""Paints one piece of a scene: ground, walls and fixtures. For the players, nothing of an unseen square is in it."""

from collections.abc import Callable
from functools import lru_cache, partial
from math import ceil

import numpy as np
from numpy.typing import NDArray
from pygame import Rect, Surface, Vector2, transform

from vtt.board.scenery import Ground
from vtt.board.sight import grown
from vtt.board.squares import EIGHT_WAYS, Point
from vtt.board.terrain import Mask, Terrain
from vtt.render import palette
from vtt.render.camera import Position, pixel
from vtt.render.palette import FOG, INK, Rgb, lit
from vtt.render.surfaces import from_pixels, stamp, workpiece
from vtt.render.terrain import background as backgrounds
from vtt.render.terrain import edge_shading, props, textures
from vtt.render.terrain.materials import MATERIALS
from vtt.render.terrain.painted_ground import FLOORS, WALLS, PaintedGround
from vtt.render.terrain.prop_art import Placed, usual_obstacle
from vtt.render.terrain.scene import DOOR_WIDTH, Leaf, Piece, edges
from vtt.render.vector import stroke

DETAILED = 8
"""With fewer pixels than this to a square, each square is one flat colour."""

_WALL_WIDTH = 0.22
_FLAT = {
    Terrain.WALL: lit(palette.WALL, -0.3),
    Terrain.FLOOR: lit(palette.FLOOR, -0.1),
    Terrain.LOW: palette.WOOD,
    Terrain.TALL: palette.LEAF,
    Terrain.SHALLOW: palette.SHALLOW,
    Terrain.DEEP: palette.DEEP,
    Terrain.RUBBLE: palette.RUBBLE,
    Terrain.DOOR: lit(palette.WOOD, -0.2),
    Terrain.OPEN_DOOR: lit(palette.WOOD, 0.4),
    Terrain.NOTHING: palette.ROCK,
    Terrain.UNKNOWN: FOG,
}
_LEAVES = {"door": palette.WOOD, "window": palette.GLASS, "secret": palette.SECRET}
_Numbers = NDArray[np.int64]


def painted(piece: Piece, scale: float, background: Surface | None) -> Surface:
    return _Chunk(piece, scale).paint(background)


def drafted(piece: Piece, scale: float) -> Surface:
    """In flat colours, at any scale."""
    return _Chunk(piece, scale).paint(None, flat=True)


def props_in(piece: Piece) -> list[Placed]:
    """Its props in the order of drawing, and on painted ground those that suit it for the obstacles that have none."""
    (left, top, wide, _), every, board = piece.block, [*piece.props], Rect((0, 0), piece.style.size)
    obstacles = (Terrain.TALL if piece.style.zones else Terrain.TALL + Terrain.LOW).encode()
    for index, (code, letter) in enumerate(zip(piece.bare, piece.ground, strict=False)):
        if code in obstacles and letter != ord(Ground.PLAIN):
            row, column = divmod(index, wide + 2)
            if board.collidepoint(at := (left + column - 1, top + row - 1)):
                every.append(usual_obstacle(Ground(chr(FLOORS[letter])), code == ord(Terrain.TALL), *at))
    return sorted(every, key=lambda prop: prop.order)


def _packed(color: Rgb) -> int:
    return 255 << 24 | color[0] << 16 | color[1] << 8 | color[2]


_PAINTS = np.zeros(256, "<u4")
_PAINTS[[ord(ground) for ground in MATERIALS]] = [_packed(color) for _, color in MATERIALS.values()]


@lru_cache
def _flat_colors(over_picture: bool) -> NDArray[np.uint32]:
    table = np.zeros(256, "<u4")
    for terrain, color in _FLAT.items():
        table[ord(terrain)] = 0 if over_picture and terrain == Terrain.FLOOR else _packed(color)
    return table


class _Chunk:
    """The painting of one block of squares at one scale, layer by layer."""

    def __init__(self, piece: Piece, scale: float) -> None:
        self._piece, self._style, self._scale, self._px = piece, piece.style, scale, ceil(scale)
        self._block = block = Rect(piece.block)
        self._left, self._top = pixel(block.left * scale), pixel(block.top * scale)
        self._xs, self._ys = np.array(edges(block.x, block.w, scale)), np.array(edges(block.y, block.h, scale))
        self._widths, self._heights = self._xs[1:] - self._xs[:-1], self._ys[1:] - self._ys[:-1]
        self._short = (self._widths < self._px) + 2 * (self._heights < self._px)[:, None]
        """Which squares are a pixel narrower than a tile (1), a pixel lower (2), or both."""
        ground = piece.ground or Ground.PLAIN.encode() * len(piece.codes)
        self._codes, self._hem, self._bare, self._ground = (
            np.frombuffer(data, np.uint8).reshape(block.h + 2, block.w + 2)
            for data in (piece.codes, piece.hem, piece.bare, ground)
        )
        self._surface = workpiece((int(self._xs[-1]), int(self._ys[-1])))

    def paint(self, background: Surface | None, *, flat: bool = False) -> Surface:
        unknown = self._codes[1:-1, 1:-1] == ord(Terrain.UNKNOWN)
        if 0 in self._surface.size or unknown.all():
            self._surface.fill(FOG)
            return self._surface
        if background:
            self._surface.blit(background, (0, 0))
        if flat or self._scale < DETAILED:
            self._flat()
            return self._surface
        if background:
            self._mirror_into_hem()
        self._terrain()
        self._thin_walls()
        for at, art, arguments in self._piece.fixtures:
            stamp(self._surface, props.prop(art, arguments, self._px), self._position(at))
        if unknown.any():
            for _, _, cell in self._cells(self._codes == ord(Terrain.UNKNOWN)):
                self._surface.fill(FOG, cell)
        return self._surface

    def _mirror_into_hem(self) -> None:
        """The picture of an unseen square is covered with that of the seen one beside it."""
        for x, y, cell in self._cells(self._hem != 0):
            across, down = EIGHT_WAYS[self._hem[y + 1, x + 1] - 1]
            beside = self._piece._replace(block=(self._block.x + x + across, self._block.y + y + down, 1, 1))
            square = backgrounds.background(beside, self._scale, smooth=True)
            assert square
            self._surface.blit(transform.scale(transform.flip(square, bool(across), bool(down)), cell.size), cell)

    def _flat(self) -> None:
        colors = _flat_colors(self._style.picture is not None).take(self._codes)
        if self._piece.ground:
            for terrain, letters in ((Terrain.FLOOR, FLOORS), (Terrain.WALL, WALLS)):
                where = (self._codes == ord(terrain)) & (self._ground != ord(Ground.PLAIN))
                colors[where] = _PAINTS[letters[self._ground[where]]]
        colors[self._hem != 0] = _packed(FOG)
        self._fill_squares(colors[1:-1, 1:-1])
        self._thin_walls()

    def _fill_squares(self, colors: NDArray[np.uint32]) -> None:
        pixels = colors.repeat(self._widths, 1).repeat(self._heights, 0)
        self._surface.blit(from_pixels(pixels), (0, 0))

    def _terrain(self) -> None:
        """Plain squares are tiled, and painted ones get their coats, a layer at a time: floor, water, wall, prop."""
        px, style, plain = self._px, self._style, self._ground == ord(Ground.PLAIN)
        wall, rock, unknown = map(self._where, (Terrain.WALL, Terrain.NOTHING, Terrain.UNKNOWN))
        shallow, deep = self._where(Terrain.SHALLOW) & plain, self._where(Terrain.DEEP) & plain
        water, solid = self._where(Terrain.SHALLOW) | self._where(Terrain.DEEP), wall | rock
        ground = ~(solid | unknown)
        variants = _variants(self._block)
        paint = self._painted_ground()
        if style.picture:
            self._tiles(ground & plain, lambda _: textures.grid(px))
        else:
            # Paint wavers, so a plain floor also shows at the rim of the painted squares beside it.
            tiled = grown(ground & plain) if paint else ground & ~water
            self._tiles(tiled, partial(textures.zone if style.zones else textures.floor, px=px), variants)
        if paint:
            paint.floors()
            paint.water()
        if shallow.any() or deep.any():
            self._tiles(shallow, lambda _: textures.water(False, px))
            self._tiles(deep, lambda _: textures.water(True, px))
            self._fringe(edge_shading.SHELF, shallow, deep)
            self._fringe(edge_shading.SHORE, ground & ~water, shallow | deep)
        if style.zones:
            self._tiles(ground, lambda _: textures.zone_border(px))
        self._fringe(edge_shading.SHADOW, solid & plain, ground)
        if paint:
            paint.walls()
        if (solid & plain).any():
            self._tiles(wall & plain, partial(textures.wall, px=px), variants % 4)
            self._tiles((rock | unknown if style.gm else rock) & plain, lambda _: textures.rock(px))
            self._fringe(edge_shading.INTO_ROCK, rock & plain, wall & plain)
            self._fringe(edge_shading.OUTLINE, ground, wall & plain)
            self._fringe(edge_shading.OUTLINE, ground & plain, rock & plain)
        if paint:
            paint.bedrock()
        self._obstacles(variants, plain)
        self._furniture()

    def _painted_ground(self) -> PaintedGround | None:
        if not self._piece.ground:
            return None
        return PaintedGround(self._bare, self._ground, self._block.topleft, self._px, self._tiles)

    def _furniture(self) -> None:
        tiles = (tile for prop in props_in(self._piece) for tile in prop.tiles(self._block, self._scale))
        self._surface.fblits([(tile, (x - self._left, y - self._top)) for tile, x, y in tiles])

    def _obstacles(self, variants: _Numbers, plain: Mask) -> None:
        low = self._where(Terrain.LOW)
        if self._style.zones:
            across, down = self._style.obstacle_place
            for x, y, cell in self._cells(low):
                crate = props.prop(props.low_obstacle, (int(variants[y, x]),), round(self._px * 0.55))
                stamp(self._surface, crate, (cell.centerx + across * cell.w, cell.centery + down * cell.h))
        else:
            self._props(low & plain, props.low_obstacle, variants % 6)
        self._props(self._where(Terrain.TALL) & plain, props.tree, variants % 3)
        self._props(self._where(Terrain.RUBBLE), props.rubble, variants % 3)

    def _props(self, where: Mask, art: props.Art, variants: _Numbers) -> None:
        self._tiles(where, lambda variant: props.prop(art, (variant,), self._px), variants)

    def _thin_walls(self) -> None:
        if not (self._piece.walls or self._piece.leaves):
            return
        ends = np.frombuffer(self._piece.walls).reshape(-1, 2, 2) * self._scale - (self._left, self._top)
        lines, width = ends.tolist(), _WALL_WIDTH * self._scale
        if not self._style.picture:
            _strokes(self._surface, INK, lines, width)
            if width >= 5:
                _strokes(self._surface, lit(palette.WALL, 0.15), lines, width * 0.4)
        elif lines and self._style.gm:
            faint = self._surface.copy()
            _strokes(faint, palette.GLASS, lines, width / 4)
            faint.set_alpha(120)
            self._surface.blit(faint, (0, 0))
        for leaf in self._piece.leaves:
            self._leaf(leaf)

    def _leaf(self, leaf: Leaf) -> None:
        a, b = (Vector2(self._position(end)) for end in leaf.line)
        width, edge = DOOR_WIDTH * self._scale, max(0.08 * self._scale, 2)
        boards = [(a, b)]
        if leaf.open:
            half = ((b - a) / 2).clamp_magnitude(0.75 * self._scale) if a != b else Vector2()
            boards, width = [(a, a + half.rotate(-70)), (b, b - half.rotate(70))], width * 0.75
        for start, end in boards:
            (ax, ay), (bx, by), (cx, cy) = start, end, end.move_towards(start, edge / 2)
            stroke(self._surface, INK, (ax, ay), (bx, by), width, capped=False)
            stroke(self._surface, _LEAVES[leaf.kind], (ax, ay), (cx, cy), width - edge, capped=False)
        if self._scale >= DETAILED:
            for x, y in (a, b):
                stamp(self._surface, props.prop(props.post, (), round(self._scale * 0.3)), (x, y))

    def _where(self, terrain: Terrain) -> Mask:
        mask: Mask = self._bare == ord(terrain)
        return mask

    def _position(self, point: Point) -> Position:
        return point[0] * self._scale - self._left, point[1] * self._scale - self._top

    def _cells(self, where: Mask) -> list[tuple[int, int, Rect]]:
        xs, ys = self._xs.tolist(), self._ys.tolist()
        rows, columns = where[1:-1, 1:-1].nonzero()
        squares = zip(columns.tolist(), rows.tolist(), strict=True)
        return [(x, y, Rect(xs[x], ys[y], xs[x + 1] - xs[x], ys[y + 1] - ys[y])) for x, y in squares]

    def _tiles(self, where: Mask, tile: Callable[[int], Surface], kinds: _Numbers | int = 0) -> None:
        """Lays on each of those squares the tile of its kind, cut to the square's size."""
        rows, columns = where[1:-1, 1:-1].nonzero()
        if not len(rows):
            return
        cuts, px = (4 * kinds + self._short)[rows, columns].tolist(), self._px
        whole = {kind: tile(kind) for kind in {cut // 4 for cut in set(cuts)}}
        tiles = {cut: whole[cut // 4].subsurface(0, 0, px - cut % 2, px - cut // 2 % 2) for cut in set(cuts)}
        places = zip(self._xs[columns].tolist(), self._ys[rows].tolist(), strict=True)
        self._surface.fblits(zip(map(tiles.__getitem__, cuts), places, strict=True))

    def _fringe(self, kind: edge_shading.Fringe, source: Mask, onto: Mask | None = None) -> None:
        """Shades the squares next to the source; with `onto`, only those among them."""
        if source.any():
            bits = edge_shading.surroundings(source)
            where = np.ones_like(source) if onto is None else onto.copy()
            where[1:-1, 1:-1] &= bits != 0
            self._tiles(where, lambda around: edge_shading.fringe(kind, around, self._px), bits)


def _strokes(surface: Surface, color: Rgb, lines: list[tuple[Position, Position]], width: float) -> None:
    for a, b in lines:
        stroke(surface, color, a, b, width)


def _variants(block: Rect) -> _Numbers:
    """A number for each square that looks random and never changes."""
    mixed = np.arange(block.left, block.right) * 73_856_093 ^ np.arange(block.top, block.bottom)[:, None] * 19_349_663
    variants: _Numbers = (mixed % 65_521) ** 2 // 97 % textures.VARIANTS
    return variants
