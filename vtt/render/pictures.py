"""Backgrounds and portraits, decoded once however many windows show them."""

from collections.abc import Mapping
from functools import lru_cache
from io import BytesIO
from weakref import WeakValueDictionary

import pygame
from pygame import Surface

from vtt.render.cache import sprite
from vtt.render.palette import WHITE
from vtt.render.surfaces import native
from vtt.render.vector import disc, drawn, paint

_IN_USE: WeakValueDictionary[bytes, Surface] = WeakValueDictionary()
_PORTRAIT = 256


def content(pictures: Mapping[str, bytes], key: str | None) -> bytes | None:
    return None if key is None else pictures.get(key)


def decoded(data: bytes | None) -> Surface | None:
    """The picture, or None if there is none or it cannot be read. It stays in memory only while someone holds it."""
    if data is None:
        return None
    picture = _IN_USE.get(data)
    if picture is None:
        try:
            picture = _IN_USE[data] = native(pygame.image.load(BytesIO(data)))
        except pygame.error:
            return None
    return picture


@lru_cache(maxsize=160)
def headshot(data: bytes | None) -> Surface | None:
    """The middle square of a token's picture, no larger than a token needs."""
    picture = decoded(data)
    if picture is None:
        return None
    side = min(picture.size)
    middle = picture.subsurface((picture.width - side) // 2, (picture.height - side) // 2, side, side)
    return pygame.transform.smoothscale(middle, (min(side, _PORTRAIT),) * 2)


@sprite
def cameo(picture: Surface, px: int) -> Surface:
    """A square picture cut to a circle."""
    mask = drawn([disc(0, 0, 50, paint(WHITE))], px)
    cut = pygame.transform.smoothscale(picture, mask.size)
    cut.blit(mask, (0, 0), special_flags=pygame.BLEND_RGBA_MULT)
    return cut
