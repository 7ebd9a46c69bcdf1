"""Backgrounds and portraits, decoded once however many windows show them."""

import warnings
from collections.abc import Mapping
from functools import lru_cache
from io import BytesIO
from weakref import WeakValueDictionary

import numpy as np
import pygame
from pygame import Rect, Surface

from vtt.render.cache import sprite
from vtt.render.palette import WHITE
from vtt.render.surfaces import clear
from vtt.render.vector import disc, drawn, paint

_IN_USE: WeakValueDictionary[bytes, Surface] = WeakValueDictionary()
_PORTRAIT = 256
_STRIP = 256
"""A picture is converted so many rows at a time, so that a large one is not in memory four times over."""
_PAPER = 238, 231, 214
_PALE, _INKY = 200, 60
"""Brightness, of 255. What is paler than the first would be lost on paper, and darker than the second on a token."""


def content(pictures: Mapping[str, bytes], key: str | None) -> bytes | None:
    return None if key is None else pictures.get(key)


def decoded(data: bytes | None) -> Surface | None:
    """A background, or None if there is none or it cannot be read. It stays in memory only while someone holds it."""
    if data is None:
        return None
    picture = _IN_USE.get(data)
    if picture is None and (picture := _loaded(data)):
        _IN_USE[data] = picture = _on_paper(picture, _PALE)
    return picture


def portrait(data: bytes | None) -> Surface | None:
    """A token's whole picture. The token's colour shows through it, unless it is drawn in ink."""
    picture = _loaded(data) if data else None
    return picture and _on_paper(picture, _INKY)


def _loaded(data: bytes) -> Surface | None:
    """Pillow checks pictures, so it decodes them too: SDL refuses some that pass."""
    from PIL import Image

    try:
        with warnings.catch_warnings(action="ignore"), Image.open(BytesIO(data)) as image:
            shades = image.point(lambda shade: shade / 256) if image.mode == "I;16" else image
            pixels = np.empty(image.size[::-1], "<u4")  # A new surface is cleared, and holds the GIL all that while.
            for top in range(0, image.height, _STRIP):
                strip = shades.crop((0, top, image.width, min(top + _STRIP, image.height))).convert("RGBA")
                pixels[top : top + _STRIP].ravel()[:] = np.frombuffer(strip.tobytes("raw", "BGRA"), "<u4")
            return pygame.image.frombuffer(pixels.data, image.size, "BGRA")
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
        return None


def _on_paper(picture: Surface, darker_than: int) -> Surface:
    """The picture on a pale ground, if it has clear parts and the rest is so dark."""
    if pygame.surfarray.pixels_alpha(picture).min() == 255:
        return picture
    if sum(pygame.transform.average_color(picture, consider_alpha=True)[:3]) >= 3 * darker_than:
        return picture
    paper = clear(picture.size)
    paper.fill(_PAPER)
    paper.blit(picture)
    return paper


def usual_crop(picture: Surface) -> Rect:
    """The largest square: at the top of a tall picture, where the head is, and in the middle of a wide one."""
    side = min(picture.size)
    return Rect((picture.width - side) // 2, 0, side, side)


@lru_cache(maxsize=160)
def headshot(data: bytes | None) -> Surface | None:
    """A square of a token's picture, no larger than a token needs."""
    picture = portrait(data)
    if picture is None:
        return None
    crop = usual_crop(picture)
    return pygame.transform.smoothscale(picture.subsurface(crop), (min(crop.width, _PORTRAIT),) * 2)


@sprite
def cameo(picture: Surface, px: int) -> Surface:
    """A square picture cut to a circle."""
    mask = drawn([disc(0, 0, 50, paint(WHITE))], px)
    cut = pygame.transform.smoothscale(picture, mask.size)
    cut.blit(mask, (0, 0), special_flags=pygame.BLEND_RGBA_MULT)
    return cut
