"""What the players' renderer draws for a phone: its map, portraits and icons, as addresses that hold the picture."""

from base64 import b64encode
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache, lru_cache, partial
from io import BytesIO

import pygame
from PIL import Image
from pygame import Surface

from vtt.board.squares import Point
from vtt.engine.model.view import Token, View
from vtt.phones.requests import MapSize
from vtt.render.camera import Camera
from vtt.render.glyphs.icons import icon
from vtt.render.overlay import Overlay
from vtt.render.painter import Painter
from vtt.render.palette import WHITE
from vtt.render.picture_cache import content, decoded
from vtt.render.surfaces import opaque

_PORTRAIT, _ICON, _HANDOUT = 120, 60, 1400


def as_jpeg(surface: Surface, most: int = 2000) -> str:
    """It may run in any thread, if nothing else draws on the surface."""
    file, image = BytesIO(), Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))
    image.thumbnail((most, most))
    image.save(file, "JPEG", quality=84)
    return f"data:image/jpeg;base64,{b64encode(file.getvalue()).decode()}"


def _reduced(picture: Surface | None) -> Callable[[], str | None]:
    """Only a file's pixels are sent, and no more of them than a tablet shows. Another thread does the work."""
    if picture is None:
        return lambda: None
    page = opaque(picture.size)
    page.blit(picture)
    return cache(partial(as_jpeg, page, _HANDOUT))


def _as_png(surface: Surface) -> str:
    file = BytesIO()
    pygame.image.save(surface, file, "png")
    return f"data:image/png;base64,{b64encode(file.getvalue()).decode()}"


@lru_cache(maxsize=512)
def icon_picture(name: str) -> str:
    """In white. The page uses it as a stencil."""
    return _as_png(icon(name, _ICON, WHITE))


def camera_for(view: View, frame: MapSize, middle: Point) -> Camera:
    """A board smaller than the frame is enlarged to fill it. A larger one's edge stays clear of the page's cards."""
    size = frame.width, frame.height
    scale = max(frame.square, int(Camera.fitting(size, view.board.size).scale))

    def kept_in(axis: int) -> float:
        half, side = size[axis] / scale / 2, view.board.size[axis]
        return side / 2 if side <= 2 * half else min(max(middle[axis], half / 3), side - half / 3)

    return Camera(size, (kept_in(0), kept_in(1)), scale)


class SharedImages:
    """What all the phones of a game share: portraits, the handout, and where the tokens are drawn."""

    def __init__(self, pictures: Mapping[str, bytes]) -> None:
        self.pictures = pictures
        self._portraitist = Painter(pictures)
        self.handout = lru_cache(maxsize=1)(lambda key: _reduced(decoded(content(pictures, key))))
        self._portrait = lru_cache(maxsize=64)(lambda token: _as_png(self._portraitist.portrait(token, _PORTRAIT)))

    def portrait(self, token: Token) -> str:
        return self._portrait(replace(token, at=(0, 0), health=None, members=(), pips=(), spread=(), ready=False))

    def token_at(self, view: View, point: Point) -> Token | None:
        camera = Camera((2, 2), point, 1)
        return self._portraitist.token_at(camera, view, camera.to_screen(point))

    def place_of(self, view: View, name: str) -> Point:
        return self._portraitist.place_of(view, name)


class MapRenderer:
    """Draws one phone's map, and keeps the ground from one picture to the next."""

    def __init__(self, pictures: Mapping[str, bytes]) -> None:
        self._painter_at = lru_cache(maxsize=1)(lambda scale: Painter(pictures))

    def draw(self, view: View, camera: Camera, overlay: Overlay) -> Surface:
        """A finished picture, which does not depend on the time or on what was drawn before."""
        painter, surface = self._painter_at(camera.scale), opaque(camera.size)
        painter.draw(surface, camera, view, overlay, 0)
        while painter.unfinished:
            painter.draw(surface, camera, view, overlay, 0)
        return surface
