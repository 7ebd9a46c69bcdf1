"""Puts the board on the screen from cached chunks.

A new scale needs new chunks. They are painted a few to a frame, and until all are there a sheet with the last sharp
picture is stretched in their place, with flat colours round it. Work is shared out by counting, never by the clock,
so the same input always gives the same frames.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from math import prod

import pygame
from pygame import Rect, Surface

from vtt.render.background import background
from vtt.render.cache import Shelf
from vtt.render.camera import LEAP, Camera
from vtt.render.chunk import DETAILED, painted
from vtt.render.palette import BACKDROP
from vtt.render.scene import Piece, Scene, rect_of
from vtt.render.vector import opaque

_CHUNK_PX = 240
_FEW_SQUARES = 40_000
_AT_REST = 3
"""How many chunks a frame paints once the camera has stopped."""


class Ground:
    def __init__(self) -> None:
        self._chunks = Shelf(0)
        self._last: tuple[Camera, Scene] | None = None
        self._sheet = opaque((0, 0))
        self._on_sheet: Camera | None = None
        """What the sheet shows, while it stands in."""
        self._next_sheet: Camera | None = None
        self._detailed = Rect()
        """The squares that the sheet had in full when it was filled."""
        self.unfinished = False

    def draw(self, surface: Surface, camera: Camera, scene: Scene) -> None:
        self._chunks.room = (24 << 20) + (12 if scene.style.picture else 8) * prod(camera.size)
        (before, shown), self._last = self._last or (camera, None), (camera, scene)
        # A sheet of another scene would have another fog.
        if shown is not scene or before.size != camera.size or not 1 / LEAP < camera.scale / before.scale < LEAP:
            self._on_sheet = None
        elif camera.scale != before.scale:
            self._zoom(surface, before, camera, scene)
            return
        if self._on_sheet:
            self._settle(surface, camera, scene)
            return
        squares = scene.squares_under(camera, _screen(camera))
        pieces = _pieces(scene, squares, camera.scale)
        self.unfinished = scene.style.picture is not None and bool(self._paint(pieces, camera.scale, _AT_REST))
        self._compose(surface, camera, scene)
        if before.centre != camera.centre and not self.unfinished:
            near = squares.inflate((_span(camera.scale),) * 2).clip((0, 0), scene.size)
            self._paint(_pieces(scene, near, camera.scale), camera.scale, 1)

    def _zoom(self, surface: Surface, before: Camera, camera: Camera, scene: Scene) -> None:
        if self._on_sheet is None:
            self._fill_sheet(before, scene)
        elif self._next_sheet:
            ahead = self._next_sheet
            pieces = _pieces(scene, scene.squares_under(ahead, _screen(ahead)), ahead.scale)
            missing = next((piece for piece in pieces if not self._cached(piece, ahead.scale)), None)
            if missing:
                self._chunk(missing, ahead.scale)
            else:
                self._fill_sheet(ahead, scene)
        elif not 0.8 < camera.scale / self._on_sheet.scale < 1.4:
            # The next sheet takes many frames, so it aims at where the zoom will be by then.
            self._next_sheet = replace(camera, scale=camera.scale * (1 if camera.scale > before.scale else 0.5))
        self._stretch(surface, camera, scene)
        self.unfinished = True

    def _settle(self, surface: Surface, camera: Camera, scene: Scene) -> None:
        if self._on_sheet != camera:
            whole = surface.get_clip().contains(_screen(camera))
            stretched = surface if whole else opaque(camera.size)
            self._stretch(stretched, camera, scene)
            self._sheet.blit(stretched, (0, 0))
            self._on_sheet, self._next_sheet = camera, None
            if whole:
                return
        origin, squares = scene.origin(camera), scene.squares_under(camera, _screen(camera))
        # What has only been sketched looks worst, so it goes first.
        pieces = sorted(_pieces(scene, squares, camera.scale), key=lambda piece: self._detailed.contains(piece.block))
        fresh = self._paint(pieces, camera.scale, _AT_REST)
        for piece, chunk in fresh:
            self._sheet.blit(chunk, rect_of(piece.block, camera.scale, origin))
        if fresh:
            surface.blit(self._sheet, (0, 0))
        else:
            self._on_sheet, self.unfinished = None, False
            self._compose(surface, camera, scene)

    def _fill_sheet(self, camera: Camera, scene: Scene) -> None:
        if self._sheet.size != camera.size:
            self._sheet = opaque(camera.size)
        self._compose(self._sheet, camera, scene)
        self._detailed = scene.squares_under(camera, _screen(camera).inflate(-2 * camera.scale, -2 * camera.scale))
        self._on_sheet, self._next_sheet = camera, None

    def _compose(self, surface: Surface, camera: Camera, scene: Scene) -> None:
        clip, origin = surface.get_clip(), scene.origin(camera)
        _fill_backdrop(surface, camera, scene)
        for piece in _pieces(scene, scene.squares_under(camera, clip), camera.scale):
            chunk = self._cached(piece, camera.scale) or self._chunk(piece, camera.scale)
            surface.blit(chunk, rect_of(piece.block, camera.scale, origin))

    def _stretch(self, surface: Surface, camera: Camera, scene: Scene) -> None:
        old = self._on_sheet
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
        if surface.get_clip().contains(target) and (surface.get_bitsize(), surface.get_masks()) == (
            32,
            part.get_masks(),
        ):
            pygame.transform.scale(part, target.size, surface.subsurface(target))
        else:
            surface.blit(pygame.transform.scale(part, target.size), target)

    def _sketch(self, surface: Surface, camera: Camera, scene: Scene, area: Rect) -> None:
        """The board in flat colours, or its picture at a few pixels to a square."""
        squares, origin = scene.squares_under(camera, area), scene.origin(camera)
        px = 6 if scene.style.picture and camera.scale > 6 else 1
        for piece in _pieces(scene, squares, px):
            bare = piece._replace(walls=b"", leaves=())
            x, y, wide, high = block = squares.clip(piece.block)
            source = (x - piece.block[0]) * px, (y - piece.block[1]) * px, wide * px, high * px
            target = rect_of((block.x, block.y, block.w, block.h), camera.scale, origin)
            small = (self._cached(bare, px) or self._chunk(bare, px)).subsurface(source)
            surface.blit(pygame.transform.scale(small, target.size), target)

    def _paint(self, pieces: Iterable[Piece], scale: float, allowance: int) -> list[tuple[Piece, Surface]]:
        """Paints, at their best, the first few of the pieces that are not so yet."""
        wanted = [piece for piece in pieces if not self._chunks.get((piece, scale, True))][:allowance]
        return [(piece, self._chunk(piece, scale, smooth=True)) for piece in wanted]

    def _cached(self, piece: Piece, scale: float) -> Surface | None:
        return self._chunks.get((piece, scale, True)) or self._chunks.get((piece, scale, False))

    def _chunk(self, piece: Piece, scale: float, *, smooth: bool = False) -> Surface:
        """Paints a chunk. Smooth backgrounds are kept apart, so that a change in the fog does not scale them again."""
        key = piece.block, piece.style, scale
        under = self._chunks.get(key)
        if under is None and smooth and (under := background(piece, scale, smooth=scale >= DETAILED)):
            self._chunks.put(key, under)
        best = under is not None or piece.style.picture is None
        chunk = painted(piece, scale, under or background(piece, scale, smooth=False))
        return self._chunks.put((piece, scale, best), chunk, len(piece.codes) + len(piece.light) + len(piece.walls))


def draw_finished(surface: Surface, camera: Camera, scene: Scene) -> None:
    """The whole board at once and at its best, with nothing kept."""
    origin = scene.origin(camera)
    for piece in _pieces(scene, Rect((0, 0), scene.size), camera.scale):
        under = background(piece, camera.scale, smooth=camera.scale >= DETAILED or prod(scene.size) <= _FEW_SQUARES)
        surface.blit(painted(piece, camera.scale, under), rect_of(piece.block, camera.scale, origin))


def _screen(camera: Camera) -> Rect:
    return Rect((0, 0), camera.size)


def _moved(rect: Rect, old: Camera, new: Camera) -> Rect:
    return new.rect_between(old.to_board(rect.topleft), old.to_board(rect.bottomright))


def _fill_backdrop(surface: Surface, camera: Camera, scene: Scene) -> None:
    clip = surface.get_clip()
    for margin in _around(rect_of((0, 0, *scene.size), camera.scale, scene.origin(camera)).clip(clip), clip):
        surface.fill(BACKDROP, margin)


def _span(scale: float) -> int:
    return min(max(round(_CHUNK_PX / scale), 1), 128)


def _pieces(scene: Scene, squares: Rect, scale: float) -> Iterator[Piece]:
    span = _span(scale)
    if squares:
        for row in range(squares.top // span, (squares.bottom - 1) // span + 1):
            for column in range(squares.left // span, (squares.right - 1) // span + 1):
                yield scene.piece(column, row, span)


def _around(inner: Rect, outer: Rect) -> list[Rect]:
    if not inner:
        return [outer] if outer else []
    above = Rect(outer.left, outer.top, outer.w, inner.top - outer.top)
    below = Rect(outer.left, inner.bottom, outer.w, outer.bottom - inner.bottom)
    left = Rect(outer.left, inner.top, inner.left - outer.left, inner.h)
    right = Rect(inner.right, inner.top, outer.right - inner.right, inner.h)
    return [margin for margin in (above, below, left, right) if margin]
