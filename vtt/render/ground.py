"""Puts the board on the screen from cached chunks.

A new scale needs new chunks. They are painted a few to a frame, and until all are there the old ones are stretched.
Work is shared out by counting, never by the clock, so the same input always gives the same frames.
"""

from collections.abc import Iterator
from math import ceil

import pygame
from pygame import Rect, Surface

from vtt.render import textures
from vtt.render.cache import Shelf
from vtt.render.camera import Camera, pixel
from vtt.render.chunk import painted
from vtt.render.palette import BACKDROP
from vtt.render.scene import Piece, Scene

_CHUNK_PX = 256
_AT_REST, _WHILE_ZOOMING = 3, 1
"""How many chunks a frame paints ahead of need."""
_STRETCH = 0.4, 5.0
"""Beyond these factors, stretched chunks are too many or too coarse to stand in."""
_RIPPLES_FROM, _RIPPLES_A_SECOND = 16, 8


class Ground:
    def __init__(self) -> None:
        self._chunks = Shelf(0)
        self._camera: Camera | None = None
        self._basis = 0.0
        """The scale of the chunks on show."""
        self._goal = 0.0
        """The scale of the chunks being painted."""
        self.unfinished = False

    def draw(self, surface: Surface, camera: Camera, scene: Scene) -> None:
        self._chunks.room = (24 << 20) + 24 * camera.size[0] * camera.size[1]
        self._prepare(camera, scene)
        clip, origin = surface.get_clip(), scene.origin(camera)
        board = _rect((0, 0, *scene.size), camera.scale, origin)
        for margin in _around(board.clip(clip), clip):
            surface.fill(BACKDROP, margin)
        for piece in _pieces(scene, scene.squares_under(camera, clip), self._basis):
            chunk, rect = self._chunk(piece, self._basis), _rect(piece.block, camera.scale, origin)
            if chunk.size == rect.size:
                surface.blit(chunk, rect)
            elif clip.contains(rect) and surface.get_masks() == chunk.get_masks() and surface.get_bitsize() == 32:
                pygame.transform.scale(chunk, rect.size, surface.subsurface(rect))
            else:
                surface.blit(pygame.transform.scale(chunk, rect.size), rect)

    def _prepare(self, camera: Camera, scene: Scene) -> None:
        last, self._camera, scale = self._camera, camera, camera.scale
        zooming = last is not None and last.scale != scale
        if not _STRETCH[0] * self._basis <= scale <= _STRETCH[1] * self._basis:
            self._basis = self._goal = scale
        elif not zooming or (self._goal == self._basis and not 0.7 < scale / self._basis < 1.6):
            self._goal = scale
        squares, allowance = scene.squares_under(camera, Rect((0, 0), camera.size)), _AT_REST
        if zooming:
            allowance = _WHILE_ZOOMING
        self.unfinished = False
        if self._goal != self._basis or (scene.style.picture and not zooming):
            if not _STRETCH[0] * self._goal <= scale:
                self._goal = scale
            self.unfinished = not self._paint_ahead(_pieces(scene, squares, self._goal), allowance, not zooming)
            if not self.unfinished:
                self._basis = self._goal
        if last != camera and not zooming and not self.unfinished:
            span = _span(scale)
            self._paint_ahead(_pieces(scene, squares.inflate(span, span).clip((0, 0), scene.size), scale), 1, True)
        self.unfinished |= self._basis != scale or (zooming and scene.style.picture is not None)

    def _paint_ahead(self, pieces: Iterator[Piece], allowance: int, smooth: bool) -> bool:
        """Whether all the pieces now have their chunks."""
        for piece in pieces:
            fine = smooth or piece.style.picture is None
            if self._chunks.get((piece, self._goal, fine)) is None:
                if not allowance:
                    return False
                allowance -= 1
                self._chunks.put((piece, self._goal, fine), painted(piece, self._goal, smooth=fine))
        return True

    def _chunk(self, piece: Piece, scale: float) -> Surface:
        draft = piece, scale, piece.style.picture is None
        chunk = self._chunks.get((piece, scale, True)) or self._chunks.get(draft)
        return chunk or self._chunks.put(draft, painted(piece, scale, smooth=False))


def draw_finished(surface: Surface, camera: Camera, scene: Scene) -> None:
    """The whole board at once and at its best, with nothing kept."""
    for piece in _pieces(scene, Rect((0, 0), scene.size), camera.scale):
        surface.blit(painted(piece, camera.scale, smooth=True), _rect(piece.block, camera.scale, scene.origin(camera)))


def draw_ripples(surface: Surface, camera: Camera, scene: Scene, now: float) -> None:
    if camera.scale < _RIPPLES_FROM:
        return
    xs, ys = scene.water(scene.squares_under(camera, surface.get_clip()))
    if not len(xs):
        return
    # Few sizes, so that a zoom does not paint a new set for every frame.
    grain = 1 << int(camera.scale).bit_length() - 3
    px = ceil(camera.scale // grain * grain * 0.8)
    frames = [textures.ripple(frame, px) for frame in range(textures.RIPPLES)]
    beats = ((xs * 5 + ys * 11 + xs * ys + int(now * _RIPPLES_A_SECOND)) % textures.RIPPLES).tolist()
    left, top = scene.origin(camera)
    lefts, tops = (((n + 0.5) * camera.scale - px / 2).astype(int) + at for n, at in ((xs, left), (ys, top)))
    surface.fblits([(frames[beat], (x, y)) for beat, x, y in zip(beats, lefts.tolist(), tops.tolist(), strict=True)])


def rippling(camera: Camera, scene: Scene) -> Rect | None:
    """The part of the screen that `draw_ripples` changes."""
    screen = Rect((0, 0), camera.size)
    if camera.scale < _RIPPLES_FROM:
        return None
    xs, ys = scene.water(scene.squares_under(camera, screen))
    if not len(xs):
        return None
    x, y = int(xs.min()), int(ys.min())
    block = x, y, int(xs.max()) + 1 - x, int(ys.max()) + 1 - y
    return _rect(block, camera.scale, scene.origin(camera)).clip(screen) or None


def _span(scale: float) -> int:
    return min(max(round(_CHUNK_PX / scale), 1), 128)


def _pieces(scene: Scene, squares: Rect, scale: float) -> Iterator[Piece]:
    span = _span(scale)
    if squares:
        for row in range(squares.top // span, (squares.bottom - 1) // span + 1):
            for column in range(squares.left // span, (squares.right - 1) // span + 1):
                yield scene.piece(column, row, span)


def _rect(block: tuple[int, int, int, int], scale: float, origin: tuple[int, int]) -> Rect:
    x, y, wide, high = block
    left, top = pixel(x * scale), pixel(y * scale)
    return Rect(origin[0] + left, origin[1] + top, pixel((x + wide) * scale) - left, pixel((y + high) * scale) - top)


def _around(inner: Rect, outer: Rect) -> list[Rect]:
    if not inner:
        return [outer]
    above = Rect(outer.left, outer.top, outer.w, inner.top - outer.top)
    below = Rect(outer.left, inner.bottom, outer.w, outer.bottom - inner.bottom)
    left = Rect(outer.left, inner.top, inner.left - outer.left, inner.h)
    right = Rect(inner.right, inner.top, outer.right - inner.right, inner.h)
    return [margin for margin in (above, below, left, right) if margin]
