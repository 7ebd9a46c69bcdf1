"""A picture of the whole board. It needs no display."""

from collections.abc import Mapping
from math import isqrt

from pygame import Surface

from vtt.engine.model.view import View
from vtt.render.camera import Camera
from vtt.render.features.door_handles import draw_door_handles
from vtt.render.light.shading import Shading
from vtt.render.overlay import Overlay
from vtt.render.painter import draw_above_ground, draw_on_ground
from vtt.render.picture_cache import content, decoded
from vtt.render.surfaces import opaque
from vtt.render.terrain.chunk_cache import draw_finished
from vtt.render.terrain.ripples import Ripples
from vtt.render.terrain.scene import Scene
from vtt.render.terrain.whole_props import WholeProps
from vtt.render.tokens.token_layer import TokenLayer

MAX_PIXELS = 120_000_000
MAX_SIDE = 65_000
MAX_SQUARE = 1024


def largest_square(board_size: tuple[int, int]) -> int:
    """The most pixels to a square at which a board of this size can be drawn."""
    wide, high = board_size
    return min(isqrt(MAX_PIXELS // (wide * high)), MAX_SIDE // max(board_size), MAX_SQUARE)


def still(view: View, pictures: Mapping[str, bytes], square: int) -> Surface:
    """The board at `square` pixels to a square. Raises ValueError if that is under 1 or over `largest_square`."""
    wide, high = view.board.size
    largest = largest_square(view.board.size)
    if not 1 <= square <= largest:
        raise ValueError(
            f"a board of {wide} × {high} squares can be drawn at 1 to {largest} pixels a square, not {square} "
            f"(the limits are {MAX_PIXELS:,} pixels in all, {MAX_SIDE:,} a side and {MAX_SQUARE:,} a square)"
        )
    surface = opaque((wide * square, high * square))
    camera = Camera(surface.size, (wide / 2, high / 2), square)
    whole = WholeProps().of(view)
    scene = Scene(whole, 0, decoded(content(pictures, view.board.background)))
    draw_finished(surface, camera, scene)
    draw_on_ground(surface, camera, view)
    Shading().draw(surface, camera, scene, whole, {}, None)
    Ripples().draw(surface, camera, scene, view, 0)
    draw_door_handles(surface, camera, scene, view)
    draw_above_ground(surface, camera, view, Overlay(), TokenLayer(view, pictures))
    return surface
