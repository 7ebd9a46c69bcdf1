"""The chunks of one window's ground: which squares each has, and their painting, a few to a frame.

Painted ground and pictures are slow, so a chunk of either is a draft until it has been painted at its best.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice, starmap
from math import dist, prod

from pygame import Rect, Surface

from vtt.render.cache import SurfaceCache
from vtt.render.camera import Camera, rect_of
from vtt.render.terrain.background import background
from vtt.render.terrain.chunk import DETAILED, drafted, painted, props_in
from vtt.render.terrain.materials import steps_to
from vtt.render.terrain.painted_ground import materials_in
from vtt.render.terrain.prop_art import master
from vtt.render.terrain.scene import Piece, Scene

_CHUNK_PX = 240
_PAINTED_SPAN, _DETAILED_SPAN, _FLAT_SPAN = 8, 20, 128
"""The most squares along a chunk's side."""
_FEW_SQUARES = 40_000
"""On a board with no more, a still has time to scale every square of a picture smoothly, however small."""
_PICTURE_PX = 800
"""A chunk takes no wider a part of a picture than this, since scaling smoothly costs by the picture's pixels."""
_PIXELS_A_CHUNK = 1_000_000
"""For so many pixels of the screen, a frame paints one chunk ahead of need."""
_EFFORT = 45
"""How much of the making of materials and props fits in a frame."""

Cell = tuple[int, int, int]
"""A piece's column, row and span."""


class ChunkCache:
    """Paints the pieces of a scene, and keeps those used last."""

    def __init__(self) -> None:
        self._chunks = SurfaceCache(0)
        self._taken: set[object] = set()
        """This window's steps to materials and props. Another's do not count, or its secrets would set the pace."""

    def make_room(self, camera: Camera, scene: Scene) -> None:
        self._chunks.room = (24 << 20) + (12 if scene.style.picture else 8) * prod(camera.size)

    def paint_a_few(self, camera: Camera, scene: Scene, squares: Rect) -> bool:
        """Paints, at their best, the first few pieces that are not so yet. False if there were none."""
        few = list(islice(self.wanted(camera, scene, squares), allowance_of(camera, scene)))
        for piece in few:
            self.improve(piece, camera.scale)
        return bool(few)

    def wanted(self, camera: Camera, scene: Scene, squares: Rect) -> Iterator[Piece]:
        """The pieces that are not yet at their best, from the middle outwards."""
        cells = sorted(
            cells_over(scene, squares, camera.scale), key=lambda cell: dist(block_of(cell).center, squares.center)
        )
        return (piece for piece in starmap(scene.piece, cells) if not self.best(piece, camera.scale))

    def improve(self, piece: Piece, scale: float) -> Surface | None:
        """The piece at its best. None if its new materials and props have been enough work for one frame."""
        spent = 0
        for key, step, effort in _steps_to(piece) if scale >= DETAILED else ():
            if key not in self._taken:
                if spent and spent + effort > _EFFORT:
                    return None
                self._taken.add(key)
                step()
                spent += effort
        return None if spent > _EFFORT / 2 else self.chunk(piece, scale, smooth=True)

    def best(self, piece: Piece, scale: float) -> Surface | None:
        return self._chunks.get((piece, scale, True))

    def cached(self, piece: Piece, scale: float) -> Surface | None:
        return self.best(piece, scale) or self._chunks.get((piece, scale, False))

    def chunk(self, piece: Piece, scale: float, *, smooth: bool = False) -> Surface:
        """Paints a chunk. Smooth backgrounds are kept apart, so that no change of fog or view scales them again."""
        key = piece.block, piece.style.picture, piece.style.turns, piece.style.size, scale
        under = self._chunks.get(key)
        if under is None and smooth and (under := background(piece, scale, smooth=scale >= DETAILED)):
            self._chunks.put(key, under)
        if piece.ground and scale >= DETAILED and not smooth:
            best, chunk = False, drafted(piece, scale)
        else:
            best = under is not None or piece.style.picture is None
            chunk = painted(piece, scale, under or background(piece, scale, smooth=False))
        return self._chunks.put((piece, scale, best), chunk, 4 * len(piece.codes) + len(piece.walls))


def draw_finished(surface: Surface, camera: Camera, scene: Scene) -> None:
    """The whole board at once and at its best, with nothing kept."""
    origin = scene.origin(camera)
    for piece in pieces_over(scene, Rect((0, 0), scene.size), camera.scale):
        under = background(piece, camera.scale, smooth=camera.scale >= DETAILED or prod(scene.size) <= _FEW_SQUARES)
        surface.blit(painted(piece, camera.scale, under), rect_of(piece.block, camera.scale, origin))


def _steps_to(piece: Piece) -> Iterator[tuple[object, Callable[[], object], int]]:
    """What must be made before a piece can be painted, each with its key and its effort."""
    for material in materials_in(piece.bare, piece.ground):
        yield from ((step, step, _EFFORT) for step in steps_to(material))
    yield from ((prop.look, partial(master, prop.look), prop.effort) for prop in props_in(piece))


def allowance_of(camera: Camera, scene: Scene) -> int:
    """A picture looks rough until it is scaled smoothly, so it gets more."""
    return max(prod(camera.size) // _PIXELS_A_CHUNK, 3 if scene.style.picture else 1)


def span_of(scene: Scene, scale: float) -> int:
    """The squares along a chunk's side."""
    picture, widest = scene.style.picture, _DETAILED_SPAN if scale >= DETAILED else _FLAT_SPAN
    if scene.is_painted and scale >= DETAILED:
        widest = _PAINTED_SPAN
    if picture and scale >= DETAILED:
        widest = min(widest, _PICTURE_PX * max(scene.size) // max(picture.size))
    return max(min(round(_CHUNK_PX / scale), widest), 1)


def cells_over(scene: Scene, squares: Rect, scale: float) -> list[Cell]:
    span = span_of(scene, scale)
    rows = range(squares.top // span, (squares.bottom - 1) // span + 1) if squares else ()
    columns = range(squares.left // span, (squares.right - 1) // span + 1)
    return [(column, row, span) for row in rows for column in columns]


def block_of(cell: Cell) -> Rect:
    column, row, span = cell
    return Rect(column * span, row * span, span, span)


def pieces_over(scene: Scene, squares: Rect, scale: float) -> Iterator[Piece]:
    return starmap(scene.piece, cells_over(scene, squares, scale))
