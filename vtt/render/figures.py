"""Puts a view's tokens and loot on the screen."""

from collections.abc import Mapping
from math import dist, floor
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from vtt.board.squares import Point, centre
from vtt.engine.view import Token, View
from vtt.render import marks, props, tokens
from vtt.render.cache import coarse
from vtt.render.camera import LEAP, Camera, Position, turned
from vtt.render.layout import Layout, Place
from vtt.render.overlay import Overlay
from vtt.render.palette import INK, TONES
from vtt.render.pictures import content, headshot
from vtt.render.tokens import Look
from vtt.render.vector import stamp, stroke

_SMALLEST = 7
"""However far the map is zoomed out, a token is as large as on a square of this many pixels."""
_SHARPENED = 4
"""How many sprites a frame repaints after a zoom."""


class _Sprite(NamedTuple):
    image: Surface
    scale: float
    """The scale that the image suits."""
    original: Surface
    """The image itself if it is sharp, or else what it was stretched from."""


class Figures:
    def __init__(self, view: View, pictures: Mapping[str, bytes], before: "Figures | None" = None) -> None:
        self.layout, self._known_pictures = Layout(view), len(pictures)
        self._looks = {token.name: Look.of(token, headshot(content(pictures, token.picture))) for token in view.tokens}
        kinds: dict[tuple[Look, float], int] = {}
        self._rows: list[tuple[Token, Point, int]] = []
        for token in self.layout.tokens:
            at, size = self.layout.places[token.name]
            self._rows.append((token, at, kinds.setdefault((self._looks[token.name], size), len(kinds))))
        self._kinds = list(kinds)
        """Each look and size that some token has."""
        self._scale: float = before._scale if before else 0
        self._basis: float = before._basis if before else 0
        """The last scale at which every sprite was sharp. Its sprites are stretched to stand in during a zoom."""
        self._sprites: dict[int, _Sprite] = {}
        self._allowance = 0
        self.unfinished = False

    def shows(self, view: View, pictures: Mapping[str, bytes]) -> bool:
        return self.layout.shows(view) and len(pictures) == self._known_pictures

    def draw_under(self, surface: Surface, camera: Camera) -> None:
        """Loot, and the rest of each team."""
        clip = surface.get_clip().inflate(camera.scale * 2, camera.scale * 2)
        for item, (at, size) in self.layout.loot:
            if clip.collidepoint(position := camera.to_screen(at)):
                stamp(surface, props.prop(props.loot, (item.icon,), coarse(size * camera.scale)), position)
        for token in self.layout.tokens:
            if token.spread and not token.sensed:
                self._draw_spread(surface, camera, token)

    def _draw_spread(self, surface: Surface, camera: Camera, token: Token) -> None:
        reached, size = [token.at], self.layout.places[token.name].size * camera.scale
        for square in sorted(token.spread, key=lambda square: dist(square, token.at)):
            _, nearest = min((dist(other, square), other) for other in reached)
            a, b = camera.to_screen(centre(nearest)), camera.to_screen(centre(square))
            stroke(surface, INK, a, b, size * 0.2)
            stroke(surface, TONES[token.side], a, b, size * 0.12)
            reached.append(square)
        look = self._looks[token.name]._replace(health=(), pips=(), ready=False)
        for square in token.spread:
            stamp(surface, tokens.figure(look, coarse(size * 0.85)), camera.to_screen(centre(square)))

    def draw(self, surface: Surface, camera: Camera, overlay: Overlay) -> None:
        scale = max(camera.scale, _SMALLEST)
        screen = Rect((0, 0), camera.size).inflate(2 * scale, 2 * scale)
        special = {*overlay.poses, *overlay.targets, overlay.selected}
        (left, top), (east, south) = camera.to_screen((0, 0)), turned((camera.scale, 0), camera.turns)
        plain: list[tuple[Surface, tuple[int, int]]] = []
        apart: list[Token] = []
        if not self._scale / LEAP < scale < self._scale * LEAP:
            self._basis, self._sprites = scale, {}
        self._allowance = _SHARPENED if scale == self._scale else 0
        self._scale, self.unfinished = scale, False
        for token, (across, down), kind in self._rows:
            x, y = left + across * east - down * south, top + across * south + down * east
            if token.name in special or (overlay.miniatures and token.side == "party"):
                apart.append(token)
            elif screen.collidepoint(x, y):
                image = self._image(kind)
                half = (image.width - 1) / 2
                plain.append((image, (floor(x - half), floor(y - half))))
        if not self.unfinished:
            self._basis = scale
        for token in apart:
            if token.condition != "standing" and token.name not in overlay.poses:
                self._draw_apart(surface, camera, overlay, token)
        surface.fblits(plain)
        for token in sorted(apart, key=lambda token: token.name in overlay.poses):
            if token.condition == "standing" or token.name in overlay.poses:
                self._draw_apart(surface, camera, overlay, token)

    def _image(self, kind: int) -> Surface:
        sprite, scale = self._sprites.get(kind), self._scale
        if sprite and sprite.scale == scale and sprite.image is sprite.original:
            return sprite.image
        look, size = self._kinds[kind]
        if self._allowance or self._basis == scale:
            self._allowance = max(self._allowance - 1, 0)
            image = original = tokens.figure(look, _width(size * scale))
        else:
            self.unfinished = True
            # The slack differs from sprite to sprite, so that they are not all stretched in the same frame.
            if sprite and abs(sprite.scale / scale - 1) < 0.06 + kind % 4 * 0.02:
                return sprite.image
            original = sprite.original if sprite else tokens.figure(look, _width(size * self._basis))
            image = pygame.transform.scale(original, (_width(size * scale),) * 2)
        self._sprites[kind] = _Sprite(image, scale, original)
        return image

    def _draw_apart(self, surface: Surface, camera: Camera, overlay: Overlay, token: Token) -> None:
        """A token that the overlay has something to say about."""
        (at, size), pose = self._place(token.name, overlay), overlay.poses.get(token.name)
        px, position = _width(size * max(camera.scale, _SMALLEST)), camera.to_screen(at)
        if not surface.get_clip().inflate(2 * px, 2 * px).collidepoint(position):
            return
        look = self._looks[token.name]._replace(hollow=overlay.miniatures and token.side == "party")
        if token.name == overlay.selected:
            stamp(surface, props.prop(tokens.selection, (), round(px * 1.14)), position)
        stamp(surface, tokens.figure(look, px), position, pose.opacity if pose else 1)
        if token.name in overlay.targets:
            stamp(surface, props.prop(tokens.reticle, (), round(px * 1.06)), position)

    def draw_names(self, surface: Surface, camera: Camera, overlay: Overlay) -> None:
        hovered = [token for token in self.layout.tokens if token.at == overlay.hover and not token.sensed]
        selected = [token for token in self.layout.tokens if token.name == overlay.selected and not token.sensed]
        # A name that stays on the map must not hide a neighbour.
        lonely = [t for t in selected if sum(dist(t.at, other.at) < 2.5 for other in self.layout.tokens) == 1]
        for token in [*hovered, *lonely]:
            at, size = self._place(token.name, overlay)
            x, y = camera.to_screen(at)
            marks.draw_tag(surface, camera, token.name, TONES[token.side], (x, y + size * camera.scale * 0.56))

    def token_at(self, camera: Camera, pos: Position) -> Token | None:
        """The token under the pointer, or else the nearest one in that square, standing before fallen."""
        point, square, places = camera.to_board(pos), camera.square_at(pos), self.layout.places

        def rank(token: Token) -> tuple[bool, bool, float]:
            at, size = places[token.name]
            gap = dist(point, at)
            return gap > size / 2, token.condition != "standing", gap

        here = [token for token in reversed(self.layout.tokens) if token.at == square or square in token.spread]
        return min(here, key=rank, default=None)

    def _place(self, name: str, overlay: Overlay) -> Place:
        place, pose = self.layout.places[name], overlay.poses.get(name)
        return Place(pose.at, place.size * pose.scale) if pose else place


def _width(square: float) -> int:
    """The width of the sprite of a token that fills a square of so many pixels."""
    return max(round(square * tokens.REACH / 50), 1)
