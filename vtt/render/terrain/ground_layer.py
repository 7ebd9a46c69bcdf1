"""Puts the board on the screen from cached chunks.

A new scale needs new chunks. They are painted a few to a frame, and until all are there a sheet with the last sharp
picture is stretched in their place, with flat colours round it. Work is shared out by counting, never by the clock,
so the same input always gives the same frames.

The sheet has the fog and light on it too. A pan scrolls it, and only the strips that come into view are made.
"""

from collections.abc import Callable
from dataclasses import replace
from math import dist
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from vtt.render.camera import LEAP, Camera, rect_of
from vtt.render.palette import BACKDROP
from vtt.render.surfaces import opaque, workpiece
from vtt.render.terrain.chunk_cache import Cell, ChunkCache, allowance_of, block_of, cells_over, pieces_over, span_of
from vtt.render.terrain.scene import Scene

_SLACK = 200
"""The pixels that a pan can go before the sheet must be scrolled."""
_PAUSE = 3
"""The frames from a zoom to its first chunk, which costs most and is wasted if the wheel turns on."""
_READYING = 3
"""The frames after those, in which the finish gets ready."""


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


class GroundLayer:
    """The ground of one window: its chunks, and a sheet with the last frame's."""

    def __init__(self) -> None:
        self._chunks = ChunkCache()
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
        self._stale: list[Cell] = []
        """What is still to be painted onto the sheet, the most urgent last."""
        self._detailed = Rect()
        """The squares that the sheet had in full when it was filled."""
        self._sharp: Camera | None = None
        """The last at which ground of this style was all at its best."""
        self._rested = _PAUSE + _READYING
        """The frames since the scale last changed."""
        self._painted_ahead: object = None
        """The last cells about the screen of which none was left to paint."""
        self.unfinished = False

    @property
    def standing_in(self) -> bool:
        """Whether a stretched picture is shown. Another finish would end that, and paint all the chunks at once."""
        return self._stand_in_camera is not None

    def draw(self, surface: Surface, camera: Camera, scene: Scene, finish: Finish) -> None:
        self._chunks.make_room(camera, scene)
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
                for piece in self._chunks.wanted(sharp, scene, scene.squares_under(sharp, _screen(sharp))):
                    self._chunks.chunk(piece, sharp.scale, smooth=True)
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
            self.unfinished = any(self._chunks.wanted(camera, scene, squares))
        elif self.unfinished or (before, shown) != (camera, scene):
            self.unfinished = scene.is_slow and self._chunks.paint_a_few(camera, scene, squares)
            self._finished = None if self.unfinished else self._finished
        self._fill_sheet(camera, scene)
        surface.blit(self._sheet, (0, 0))
        if before.centre != camera.centre and not self.unfinished and is_alike:
            # What a pan will soon bring into view.
            ahead = squares.inflate((span_of(scene, camera.scale),) * 2).clip((0, 0), scene.size)
            cells = scene, camera.scale, cells_over(scene, ahead, camera.scale)
            if cells != self._painted_ahead and not self._chunks.paint_a_few(camera, scene, ahead):
                self._painted_ahead = cells

    def _zoom(self, surface: Surface, before: Camera, camera: Camera, scene: Scene) -> None:
        """A frame in which the scale has changed."""
        if self._stand_in_camera is None:
            self._stand_in(before, scene)
        elif self._next_camera:
            ahead = self._next_camera
            pieces = pieces_over(scene, scene.squares_under(ahead, _screen(ahead)), ahead.scale)
            missing = next((piece for piece in pieces if not self._chunks.cached(piece, ahead.scale)), None)
            if missing:
                (self._chunks.improve if scene.is_painted else self._chunks.chunk)(missing, ahead.scale)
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
        origin, allowance = scene.origin(camera), allowance_of(camera, scene)
        while self._stale and allowance and self._rested >= _PAUSE + _READYING:
            piece = scene.piece(*self._stale[-1])
            chunk = self._chunks.best(piece, camera.scale)
            if chunk is None:
                chunk, allowance = self._chunks.improve(piece, camera.scale), allowance - 1
            if chunk:
                self._stale.pop()
                if rect := self._sheet.blit(chunk, rect_of(piece.block, camera.scale, origin)):
                    self._finish_part(camera, rect)
        surface.blit(self._sheet, (0, 0))
        if not self._stale:
            self._stand_in_camera, self._finished, self.unfinished = None, (camera, scene, self._finish.key), False

    def _by_urgency(self, camera: Camera, scene: Scene) -> list[Cell]:
        """What has only been sketched looks worst, and the eye is on the middle."""
        squares = scene.squares_under(camera, _screen(camera))

        def urgency(cell: Cell) -> tuple[bool, float]:
            block = block_of(cell).clip(squares)
            return not self._detailed.contains(block), -dist(block.center, squares.center)

        return sorted(cells_over(scene, squares, camera.scale), key=urgency)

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
        clip, origin, scale = surface.get_clip(), scene.origin(camera), camera.scale
        _fill_backdrop(surface, camera, scene)
        for piece in pieces_over(scene, scene.squares_under(camera, clip), scale):
            chunk = self._chunks.cached(piece, scale) or self._chunks.chunk(piece, scale)
            surface.blit(chunk, rect_of(piece.block, scale, origin))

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
            for piece in pieces_over(scene, frame, px):
                bare = piece._replace(walls=b"", leaves=())
                corner = (piece.block[0] - frame.x) * px, (piece.block[1] - frame.y) * px
                small.blit(self._chunks.cached(bare, px) or self._chunks.chunk(bare, px), corner)
            self._finish.sketch(small, Camera(small.size, (x + wide / 2, y + high / 2), px, camera.turns))
            self._sketched = key, frame, small
        _, frame, small = self._sketched
        part = small.subsurface([side * px for side in squares.move(-frame.x, -frame.y)])
        target = rect_of((squares.x, squares.y, squares.w, squares.h), camera.scale, scene.origin(camera))
        surface.blit(pygame.transform.scale(part, target.size), target)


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


def _around(inner: Rect, outer: Rect) -> list[Rect]:
    """The parts of `outer` that `inner` leaves bare."""
    if not inner:
        return [outer] if outer else []
    above = Rect(outer.left, outer.top, outer.w, inner.top - outer.top)
    below = Rect(outer.left, inner.bottom, outer.w, outer.bottom - inner.bottom)
    left = Rect(outer.left, inner.top, inner.left - outer.left, inner.h)
    right = Rect(inner.right, inner.top, outer.right - inner.right, inner.h)
    return [margin for margin in (above, below, left, right) if margin]
