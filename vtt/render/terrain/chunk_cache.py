"""Puts the board on the screen from cached chunks.

A new scale needs new chunks. They are painted a few to a frame, and until all are there a sheet with the last sharp
picture is stretched in their place, with flat colours round it. Work is shared out by counting, never by the clock,
so the same input always gives the same frames.

Painted ground and pictures are slow, so what is new to the screen is drafted at first, and painted a few to a frame.

The sheet has the fog and light on it too. A pan scrolls it, and only the strips that come into view are made.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice, starmap
from math import dist, prod
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from vtt.render.cache import SurfaceCache
from vtt.render.camera import LEAP, Camera, pixel, rect_of
from vtt.render.palette import BACKDROP
from vtt.render.surfaces import opaque, workpiece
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
_SLACK = 200
"""The pixels that a pan can go before the sheet's must be moved."""
_PAUSE = 3
"""The frames from a zoom to its first chunk, which costs most and is wasted if the wheel turns on."""
_READYING = 3
"""The frames after those, in which the finish gets ready."""

_Cell = tuple[int, int, int]
"""A piece's column, row and span."""


class Finish(NamedTuple):
    """What is laid over freshly drawn ground, inside the surface's clip, before it is kept.

    With an empty clip it only takes a step towards being ready.
    """

    apply: Callable[[Surface, Camera], object]
    sketch: Callable[[Surface, Camera], object]
    """The same for a sketch, which has a scale of its own."""
    key: object
    """Equal keys give equal pixels."""


BARE = Finish(lambda surface, camera: None, lambda surface, camera: None, None)


class ChunkCache:
    """The ground of one window: its chunks, and a sheet with the last frame's."""

    def __init__(self) -> None:
        self._chunks = SurfaceCache(0)
        self._last: tuple[Camera, Scene] | None = None
        """What the last frame showed."""
        self._finish = BARE
        self._sheet = self._roll = opaque((0, 0))
        """The sheet is a part of the roll."""
        self._sketched: tuple[object, Rect, Surface] | None = None
        """What the last sketch was of, its squares, and its picture."""
        self._finished: tuple[Camera, Scene, object] | None = None
        """What the sheet shows, if it is sharp. One blit of it is twice as quick as its chunks."""
        self._stand_in_camera: Camera | None = None
        """What the sheet shows, while it stands in."""
        self._next_camera: Camera | None = None
        """What the sheet will show next, in a zoom so long that it outgrows the first."""
        self._stale: list[_Cell] = []
        """What is still to be painted onto the sheet, the most urgent last."""
        self._detailed = Rect()
        """The squares that the sheet had in full when it was filled."""
        self._sharp: Camera | None = None
        """The last at which ground of this style was all at its best."""
        self._rested = _PAUSE + _READYING
        """The frames since the scale last changed."""
        self._taken: set[object] = set()
        """This window's steps to materials and props. Another's do not count, or its secrets would set the pace."""
        self._painted_ahead: object = None
        """The last cells about the screen of which none was left to paint."""
        self.unfinished = False

    @property
    def standing_in(self) -> bool:
        """Whether a stretched picture is shown. Another finish would end that, and paint all the chunks at once."""
        return self._stand_in_camera is not None

    def draw(self, surface: Surface, camera: Camera, scene: Scene, finish: Finish) -> None:
        self._chunks.room = (24 << 20) + (12 if scene.style.picture else 8) * prod(camera.size)
        (before, shown), self._last = self._last or (camera, None), (camera, scene)
        if shown and not self.unfinished:
            self._sharp = before
        if not (shown and shown.style == scene.style):
            self._sharp = None
        if shown and before == camera and _is_flip_to_gm(shown, scene):
            self._stand_in(camera, shown)
            self._stale, self._finish, self.unfinished = self._by_urgency(camera, scene), finish, True
            self._rested = _PAUSE - 1  # The GM's light gets frames to itself.
            surface.blit(self._sheet, (0, 0))
            return
        is_alike = shown is scene and finish.key == self._finish.key and before.size == camera.size
        self._finish, self._rested = finish, self._rested + 1 if camera.scale == before.scale else 0
        # A sheet of another scene would have another fog.
        if not is_alike or not 1 / LEAP < camera.scale / before.scale < LEAP:
            self._stand_in_camera = None
            if scene.is_painted and self._sharp:
                # A step or an edit must not flash a draft, so it is painted at once, at the scale that has the rest.
                sharp = camera if self._sharp.scale == camera.scale else self._sharp
                for piece in self._wanted(sharp, scene, scene.squares_under(sharp, _screen(sharp))):
                    self._chunk(piece, sharp.scale, smooth=True)
                if sharp != camera:
                    self._zoom(surface, sharp, camera, scene)
                    return
        elif camera.scale != before.scale:
            self._zoom(surface, before, camera, scene)
            return
        if self._stand_in_camera:
            self._sharpen(surface, camera, scene)
            return
        squares = scene.squares_under(camera, _screen(camera))
        if scene.is_painted and not (shown and shown.style == scene.style):
            # Drafting a whole screen is enough for one frame.
            self.unfinished = any(self._wanted(camera, scene, squares))
        elif self.unfinished or (before, shown) != (camera, scene):
            self.unfinished = scene.is_slow and self._paint_a_few(camera, scene, squares)
            self._finished = None if self.unfinished else self._finished
        self._fill_sheet(camera, scene)
        surface.blit(self._sheet, (0, 0))
        if before.centre != camera.centre and not self.unfinished and is_alike:
            # What a pan will soon bring into view.
            ahead = squares.inflate((_span(scene, camera.scale),) * 2).clip((0, 0), scene.size)
            cells = scene, camera.scale, _cells(scene, ahead, camera.scale)
            if cells != self._painted_ahead and not self._paint_a_few(camera, scene, ahead):
                self._painted_ahead = cells

    def _zoom(self, surface: Surface, before: Camera, camera: Camera, scene: Scene) -> None:
        """A frame in which the scale has changed."""
        if self._stand_in_camera is None:
            self._stand_in(before, scene)
        elif self._next_camera:
            ahead = self._next_camera
            pieces = _pieces(scene, scene.squares_under(ahead, _screen(ahead)), ahead.scale)
            missing = next((piece for piece in pieces if not self._cached(piece, ahead.scale)), None)
            if missing:
                (self._improve if scene.is_painted else self._chunk)(missing, ahead.scale)
            else:
                self._stand_in(ahead, scene)
        elif not 0.8 < camera.scale / self._stand_in_camera.scale < 1.4:
            # The next sheet takes many frames, so it aims at where the zoom will be by then.
            self._next_camera = replace(camera, scale=camera.scale * (1 if camera.scale > before.scale else 0.5))
        self._stretch(surface, camera, scene)
        self._stale, self.unfinished = [], True

    def _sharpen(self, surface: Surface, camera: Camera, scene: Scene) -> None:
        """A frame after a zoom: a few more chunks take their places on the sheet."""
        assert self._stand_in_camera
        if self._stand_in_camera != camera or not self._stale:
            whole, zoomed = surface.get_clip().contains(_screen(camera)), self._stand_in_camera.scale != camera.scale
            stretched = surface if whole else opaque(camera.size)
            self._stretch(stretched, camera, scene)
            self._fit_sheet(camera)
            self._sheet.blit(stretched, (0, 0))
            self._stand_in_camera, self._next_camera, self._stale = camera, None, self._by_urgency(camera, scene)
            if whole and zoomed:
                return
        if _PAUSE <= self._rested < _PAUSE + _READYING:
            self._finish_part(camera, Rect())
        origin, allowance = scene.origin(camera), _allowance(camera, scene)
        while self._stale and allowance and self._rested >= _PAUSE + _READYING:
            piece = scene.piece(*self._stale[-1])
            chunk = self._best(piece, camera.scale)
            if chunk is None:
                chunk, allowance = self._improve(piece, camera.scale), allowance - 1
            if chunk:
                self._stale.pop()
                if rect := self._sheet.blit(chunk, rect_of(piece.block, camera.scale, origin)):
                    self._finish_part(camera, rect)
        surface.blit(self._sheet, (0, 0))
        if not self._stale:
            self._stand_in_camera, self._finished, self.unfinished = None, (camera, scene, self._finish.key), False

    def _by_urgency(self, camera: Camera, scene: Scene) -> list[_Cell]:
        """What has only been sketched looks worst, and the eye is on the middle."""
        squares = scene.squares_under(camera, _screen(camera))

        def urgency(cell: _Cell) -> tuple[bool, float]:
            block = _block(cell).clip(squares)
            return not self._detailed.contains(block), -dist(block.center, squares.center)

        return sorted(_cells(scene, squares, camera.scale), key=urgency)

    def _stand_in(self, camera: Camera, scene: Scene) -> None:
        """From now on the sheet, with this on it, is shown in place of chunks."""
        self._fill_sheet(camera, scene)
        self._detailed = scene.squares_under(camera, _screen(camera).inflate(-2 * camera.scale, -2 * camera.scale))
        self._stand_in_camera, self._next_camera, self._finished = camera, None, None

    def _fit_sheet(self, camera: Camera) -> None:
        if self._sheet.size != camera.size:
            self._roll = workpiece(_screen(camera).inflate(_SLACK, _SLACK).size)
            self._sheet = self._roll.subsurface(_screen(camera))

    def _scroll(self, across: int, down: int) -> None:
        """The sheet slides over its roll. Pixels are moved only when it reaches an edge, and it goes to the far one."""
        place, roll = self._sheet.get_rect(topleft=self._sheet.get_offset()).move(-across, -down), self._roll.get_rect()
        if not roll.contains(place):
            fresh = place.move_to(topleft=(_SLACK * (across > 0), _SLACK * (down > 0)))
            self._roll.scroll(fresh.x - place.x, fresh.y - place.y)
            place = fresh
        self._sheet = self._roll.subsurface(place)

    def _fill_sheet(self, camera: Camera, scene: Scene) -> None:
        self._fit_sheet(camera)
        now, whole, kept = (camera, scene, self._finish.key), _screen(camera), Rect()
        if self._finished == now:
            return
        if self._finished and (replace(old := self._finished[0], centre=camera.centre), *self._finished[1:]) == now:
            (x, y), (left, top) = scene.origin(camera), scene.origin(old)
            self._scroll(x - left, y - top)
            kept = whole.move(x - left, y - top).clip(whole)
        for part in _around(kept, whole):
            self._sheet.set_clip(part)
            self._compose(self._sheet, camera, scene)
            self._finish_part(camera, part)
        self._finished = now

    def _finish_part(self, camera: Camera, part: Rect) -> None:
        self._sheet.set_clip(part)
        self._finish.apply(self._sheet, camera)
        self._sheet.set_clip(None)

    def _compose(self, surface: Surface, camera: Camera, scene: Scene) -> None:
        clip, (left, top), scale = surface.get_clip(), scene.origin(camera), camera.scale
        _fill_backdrop(surface, camera, scene)
        for piece in _pieces(scene, scene.squares_under(camera, clip), scale):
            chunk = self._cached(piece, scale) or self._chunk(piece, scale)
            surface.blit(chunk, (left + pixel(piece.block[0] * scale), top + pixel(piece.block[1] * scale)))

    def _stretch(self, surface: Surface, camera: Camera, scene: Scene) -> None:
        old = self._stand_in_camera
        assert old is not None
        board = rect_of((0, 0, *scene.size), camera.scale, scene.origin(camera)).clip(_screen(camera))
        target = _moved(_screen(old), old, camera).clip(board)
        source = _moved(target, camera, old).clip(_screen(old))
        _fill_backdrop(surface, camera, scene)
        for margin in _around(target if source else Rect(), board):
            self._sketch(surface, camera, scene, margin)
        if not (source and target):
            return
        part = self._sheet.subsurface(source)
        same_format = (surface.get_bitsize(), surface.get_masks()) == (part.get_bitsize(), part.get_masks())
        if same_format and surface.get_clip().contains(target):
            pygame.transform.scale(part, target.size, surface.subsurface(target))
        else:
            surface.blit(pygame.transform.scale(part, target.size), target)

    def _sketch(self, surface: Surface, camera: Camera, scene: Scene, area: Rect) -> None:
        """The board in flat colours, or its picture at a few pixels to a square."""
        squares, px = scene.squares_under(camera, area), 6 if scene.style.picture and camera.scale > 6 else 1
        key = scene, self._finish.key, px
        if not (self._sketched and self._sketched[0] == key and self._sketched[1].contains(squares)):
            frame = scene.squares_under(camera, _screen(camera).scale_by(1.5))
            small, (x, y, wide, high) = opaque((frame.w * px, frame.h * px)), scene.unturned(frame)
            for piece in _pieces(scene, frame, px):
                bare = piece._replace(walls=b"", leaves=())
                corner = (piece.block[0] - frame.x) * px, (piece.block[1] - frame.y) * px
                small.blit(self._cached(bare, px) or self._chunk(bare, px), corner)
            self._finish.sketch(small, Camera(small.size, (x + wide / 2, y + high / 2), px, camera.turns))
            self._sketched = key, frame, small
        _, frame, small = self._sketched
        part = small.subsurface([side * px for side in squares.move(-frame.x, -frame.y)])
        target = rect_of((squares.x, squares.y, squares.w, squares.h), camera.scale, scene.origin(camera))
        surface.blit(pygame.transform.scale(part, target.size), target)

    def _paint_a_few(self, camera: Camera, scene: Scene, squares: Rect) -> bool:
        """Paints, at their best, the first few pieces that are not so yet. False if there were none."""
        few = list(islice(self._wanted(camera, scene, squares), _allowance(camera, scene)))
        for piece in few:
            self._improve(piece, camera.scale)
        return bool(few)

    def _wanted(self, camera: Camera, scene: Scene, squares: Rect) -> Iterator[Piece]:
        """The pieces that are not yet at their best, from the middle outwards."""
        cells = sorted(_cells(scene, squares, camera.scale), key=lambda cell: dist(_block(cell).center, squares.center))
        return (piece for piece in starmap(scene.piece, cells) if not self._best(piece, camera.scale))

    def _improve(self, piece: Piece, scale: float) -> Surface | None:
        """The piece at its best. None if its new materials and props have been enough work for one frame."""
        spent = 0
        for key, step, effort in _steps_to(piece) if scale >= DETAILED else ():
            if key not in self._taken:
                if spent and spent + effort > _EFFORT:
                    return None
                self._taken.add(key)
                step()
                spent += effort
        return None if spent > _EFFORT / 2 else self._chunk(piece, scale, smooth=True)

    def _best(self, piece: Piece, scale: float) -> Surface | None:
        return self._chunks.get((piece, scale, True))

    def _cached(self, piece: Piece, scale: float) -> Surface | None:
        return self._best(piece, scale) or self._chunks.get((piece, scale, False))

    def _chunk(self, piece: Piece, scale: float, *, smooth: bool = False) -> Surface:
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
    for piece in _pieces(scene, Rect((0, 0), scene.size), camera.scale):
        under = background(piece, camera.scale, smooth=camera.scale >= DETAILED or prod(scene.size) <= _FEW_SQUARES)
        surface.blit(painted(piece, camera.scale, under), rect_of(piece.block, camera.scale, origin))


def _steps_to(piece: Piece) -> Iterator[tuple[object, Callable[[], object], int]]:
    """What must be made before a piece can be painted, each with its key and its effort."""
    for material in materials_in(piece.bare, piece.ground):
        yield from ((step, step, _EFFORT) for step in steps_to(material))
    yield from ((prop.look, partial(master, prop.look), prop.effort) for prop in props_in(piece))


def _is_flip_to_gm(old: Scene, new: Scene) -> bool:
    """Slow chunks of the players' may stand in for the GM's, but never the other way round."""
    return new.style.gm and new.is_slow and old.style == new.style._replace(gm=False)


def _screen(camera: Camera) -> Rect:
    return Rect((0, 0), camera.size)


def _moved(rect: Rect, old: Camera, new: Camera) -> Rect:
    return new.rect_between(old.to_board(rect.topleft), old.to_board(rect.bottomright))


def _fill_backdrop(surface: Surface, camera: Camera, scene: Scene) -> None:
    clip = surface.get_clip()
    for margin in _around(rect_of((0, 0, *scene.size), camera.scale, scene.origin(camera)).clip(clip), clip):
        surface.fill(BACKDROP, margin)


def _allowance(camera: Camera, scene: Scene) -> int:
    """A picture looks rough until it is scaled smoothly, so it gets more."""
    return max(prod(camera.size) // _PIXELS_A_CHUNK, 3 if scene.style.picture else 1)


def _span(scene: Scene, scale: float) -> int:
    """The squares along a chunk's side."""
    picture, widest = scene.style.picture, _DETAILED_SPAN if scale >= DETAILED else _FLAT_SPAN
    if scene.is_painted and scale >= DETAILED:
        widest = _PAINTED_SPAN
    if picture and scale >= DETAILED:
        widest = min(widest, _PICTURE_PX * max(scene.size) // max(picture.size))
    return max(min(round(_CHUNK_PX / scale), widest), 1)


def _cells(scene: Scene, squares: Rect, scale: float) -> list[_Cell]:
    span = _span(scene, scale)
    rows = range(squares.top // span, (squares.bottom - 1) // span + 1) if squares else ()
    columns = range(squares.left // span, (squares.right - 1) // span + 1)
    return [(column, row, span) for row in rows for column in columns]


def _block(cell: _Cell) -> Rect:
    column, row, span = cell
    return Rect(column * span, row * span, span, span)


def _pieces(scene: Scene, squares: Rect, scale: float) -> Iterator[Piece]:
    return starmap(scene.piece, _cells(scene, squares, scale))


def _around(inner: Rect, outer: Rect) -> list[Rect]:
    """The parts of `outer` that `inner` leaves bare."""
    if not inner:
        return [outer] if outer else []
    above = Rect(outer.left, outer.top, outer.w, inner.top - outer.top)
    below = Rect(outer.left, inner.bottom, outer.w, outer.bottom - inner.bottom)
    left = Rect(outer.left, inner.top, inner.left - outer.left, inner.h)
    right = Rect(inner.right, inner.top, outer.right - inner.right, inner.h)
    return [margin for margin in (above, below, left, right) if margin]
