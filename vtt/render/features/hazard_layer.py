"""Puts a view's hazards and stairs on the screen. Hazards are painted in cached blocks."""

from functools import lru_cache
from itertools import product

import numpy as np
import pygame
from pygame import Rect, Surface, transform

from vtt.board.board import Board
from vtt.board.features import Hazard, HazardLook
from vtt.board.squares import Square
from vtt.board.terrain import Terrain
from vtt.engine.model.view import Audience, View
from vtt.render.cache import coarse, sprite
from vtt.render.camera import Camera
from vtt.render.features.hazard_art import COATS, NoiseBlock
from vtt.render.light.smooth_masks import window
from vtt.render.palette import INK, Rgb, lit
from vtt.render.surfaces import clear, stamp
from vtt.render.vector import box, drawn, paint, path

_SPAN = 4
"""A block's side, in squares."""
_FRAME = _SPAN + 2
_BLOCK = Rect(0, 0, _SPAN, _SPAN)
_DETAIL = (16, 36, 56, 88)
"""The pixels to a square at which blocks are painted."""
_FLAT_BELOW = 7
_FLAT: dict[HazardLook, Rgb] = {
    "fire": (255, 132, 16),
    "acid": (130, 214, 30),
    "web": (226, 228, 240),
    "ice": (160, 216, 246),
    "pit": (20, 14, 12),
}
_ABOVE = Terrain.WALL, Terrain.DOOR, Terrain.NOTHING
_STONE = 222, 212, 190
_Looks = tuple[tuple[HazardLook, bytes], ...]
"""For each look in a block, which squares of the block and its margin have it."""


def draw_hazards(surface: Surface, camera: Camera, view: View) -> None:
    if not view.board.hazards:
        return
    if camera.scale < _FLAT_BELOW:
        for hazard in view.board.hazards:
            for square in hazard.at:
                if _is_shown(view, square):
                    surface.fill(_FLAT[hazard.look], camera.rect_of(square).clip(surface.get_clip()))
        return
    px = next((px for px in _DETAIL if px * 1.3 >= camera.scale), _DETAIL[-1])
    whole = camera.rect_between((0, 0), view.board.size).clip(surface.get_clip())
    for (x, y), looks in _blocks(view.board.hazards, view.board.grid).items():
        rect = camera.rect_between((x, y), (x + _SPAN, y + _SPAN))
        if shown := rect.clip(whole):
            picture = _fitted((x, y), looks, _shown(view, (x, y)), px, rect.size, camera.turns)
            surface.blit(picture, shown, shown.move(-rect.x, -rect.y))


def _is_shown(view: View, square: Square) -> bool:
    return square in view.board and (view.audience == Audience.GM or bool(view.seen[square[1], square[0]]))


@lru_cache(maxsize=4)
def _blocks(hazards: tuple[Hazard, ...], grid: tuple[str, ...]) -> dict[Square, _Looks]:
    """By the block's corner. Walls and shut doors stand above a hazard."""
    board = Board(grid=grid)
    found: dict[Square, dict[HazardLook, bytearray]] = {}
    for hazard in hazards:
        for x, y in (square for square in hazard.at if board[square] not in _ABOVE):
            lefts, tops = ({max(place + step, 0) // _SPAN * _SPAN for step in (-1, 1)} for place in (x, y))
            for left, top in product(lefts, tops):
                squares = found.setdefault((left, top), {}).setdefault(hazard.look, bytearray(_FRAME**2))
                squares[(y - top + 1) * _FRAME + x - left + 1] = 1
    return {at: tuple((look, bytes(looks[look])) for look in COATS if look in looks) for at, looks in found.items()}


def _shown(view: View, corner: Square) -> bytes:
    """For each square of a block and its margin, whether the audience knows it."""
    seen = window(view.seen, Rect(corner, (_SPAN, _SPAN)).inflate(2, 2))
    return (seen | (view.audience == Audience.GM)).tobytes()


@sprite
def _fitted(at: Square, looks: _Looks, shown: bytes, px: int, size: tuple[int, int], turns: int) -> Surface:
    return transform.smoothscale(transform.rotate(_trimmed(at, looks, shown, px), -90 * turns), size)


@sprite
def _trimmed(corner: Square, looks: _Looks, shown: bytes, px: int) -> Surface:
    if all(shown):
        return _painted(corner, looks, px)
    picture, known = _painted(corner, looks, px).copy(), np.frombuffer(shown, np.bool_).reshape(_FRAME, _FRAME)
    opacity = pygame.surfarray.pixels_alpha(picture)
    opacity[...] = opacity * np.clip(2 * NoiseBlock(corner, _SPAN, px, _BLOCK).spread(known, 0.3).T - 1, 0, 1)
    return picture


@sprite
def _painted(corner: Square, looks: _Looks, px: int) -> Surface:
    frames = {look: np.frombuffer(squares, np.uint8).reshape(_FRAME, _FRAME) for look, squares in looks}
    rows, columns = np.any([*frames.values()], 0).nonzero()
    squares = [Rect(x - 1, y - 1, 1, 1) for x, y in zip(columns.tolist(), rows.tolist(), strict=True)]
    part = squares[0].unionall(squares).inflate(2, 2).clip(_BLOCK)  # A glow reaches into the next square.
    canvas, size = NoiseBlock(corner, _SPAN, px, part), (part.w * px, part.h * px)
    colors, cover = np.zeros((3, *size[::-1]), np.float32), np.zeros(size[::-1], np.float32)
    for look, frame in frames.items():
        for color, opacity in COATS[look](canvas, frame):
            share = np.clip(opacity, 0, 1).astype(np.float32)
            colors += (np.array(color, np.float32, ndmin=3).transpose(2, 0, 1) - colors) * share
            cover += (1 - cover) * share
    pixels = np.stack([*(colors / np.maximum(cover, 1e-4))[::-1], cover * 255], -1).clip(0, 255).astype(np.uint8)
    picture = clear((_SPAN * px,) * 2)
    picture.blit(pygame.image.frombytes(pixels.tobytes(), size, "BGRA"), (part.x * px, part.y * px))
    return picture


@sprite
def hazard_swatch(look: HazardLook, px: int) -> Surface:
    """A small patch of a hazard, for a button."""
    patch = np.pad(np.ones((2, 2), np.uint8), 2).tobytes()
    detail = _DETAIL[1]
    middle = Rect(0, 0, _SPAN * detail, _SPAN * detail).inflate(-1.6 * detail, -1.6 * detail)
    return transform.smoothscale(_painted((0, 0), ((look, patch),), detail).subsurface(middle), (px, px))


def draw_stairs(surface: Surface, camera: Camera, view: View) -> None:
    for stairs in view.board.stairs:
        rect = camera.rect_of(stairs.at)
        if rect.colliderect(surface.get_clip()) and _is_shown(view, stairs.at):
            stamp(surface, stairs_picture(coarse(camera.scale, 5)), rect.center)


@sprite
def stairs_picture(px: int) -> Surface:
    """A flight between two low walls, which narrows and darkens as it goes down."""
    shapes = [box(-48, -48, 96, 96, paint(INK), 5)]
    for step in range(6):
        half, top, tread = 38 - 2.2 * step, 31 - 14.6 * step, lit(_STONE, -0.15 * step)
        shapes += [box(-half, top, 2 * half, 12.5, paint(tread)), box(-half, top, 2 * half, 3, paint(lit(tread, 0.2)))]
    shapes.append(path("M-47 47V-47H47V47H38V-40H-38V47Z", paint(lit(_STONE, -0.4), 2.5)))
    return drawn(shapes, px)
