"""Puts a view's tokens and loot on the screen."""

from collections.abc import Mapping
from math import dist

import pygame
from pygame import Surface

from vtt.board.squares import centre
from vtt.engine.view import Token, View
from vtt.render import marks, props, tokens
from vtt.render.camera import Camera, Position
from vtt.render.layout import Layout, Place
from vtt.render.overlay import Overlay
from vtt.render.palette import INK, TONES
from vtt.render.pictures import content, headshot
from vtt.render.tokens import Look
from vtt.render.vector import stamp, stroke

_SMALLEST = 7
"""However far the map is zoomed out, a token is as large as on a square of this many pixels."""
_SHARPENED = 12
"""How many sprites a frame repaints after a zoom."""


class Figures:
    def __init__(self, view: View, pictures: Mapping[str, bytes], before: "Figures | None" = None) -> None:
        self.layout, self._known_pictures = Layout(view), len(pictures)
        self._looks = {token.name: Look.of(token, headshot(content(pictures, token.picture))) for token in view.tokens}
        self._scale: float = before._scale if before else 0
        self._sprites: dict[str, Surface] = {}
        """Each token's last sharp sprite, which is stretched to stand in during a zoom."""
        self.unfinished = False

    def shows(self, view: View, pictures: Mapping[str, bytes]) -> bool:
        return self.layout.shows(view) and len(pictures) == self._known_pictures

    def draw_under(self, surface: Surface, camera: Camera) -> None:
        """Loot, and the rest of each team."""
        clip = surface.get_clip().inflate(camera.scale * 2, camera.scale * 2)
        for item, (at, size) in self.layout.loot:
            if clip.collidepoint(position := camera.to_screen(at)):
                stamp(surface, props.prop(props.loot, (item.icon,), _coarse(size * camera.scale)), position)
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
            stamp(surface, tokens.figure(look, _coarse(size * 0.85)), camera.to_screen(centre(square)))

    def draw(self, surface: Surface, camera: Camera, overlay: Overlay) -> None:
        allowance = _SHARPENED if camera.scale == self._scale else 1
        self._scale, self.unfinished = camera.scale, False
        scale = max(camera.scale, _SMALLEST)
        margin, (wide, high) = 2 * scale, camera.size
        stretched: dict[tuple[Surface, int], Surface] = {}
        lifted = [token for token in self.layout.tokens if token.name in overlay.poses] if overlay.poses else []
        for token in [*(token for token in self.layout.tokens if token.name not in overlay.poses), *lifted]:
            name = token.name
            at, size = self._place(name, overlay)
            x, y = position = camera.to_screen(at)
            if not (-margin < x < wide + margin and -margin < y < high + margin):
                continue
            px = max(round(size * scale * tokens.REACH / 50), 1)
            image, pose = self._sprites.get(name), overlay.poses.get(name)
            if overlay.miniatures and token.side == "party":
                image = tokens.figure(self._looks[name]._replace(hollow=True), px)
            elif pose:
                image = tokens.figure(self._looks[name], px)
            elif image is None or (image.width != px and allowance > 0):
                allowance -= image is not None
                image = self._sprites[name] = tokens.figure(self._looks[name], px)
            elif image.width != px:
                if (image, px) not in stretched:
                    stretched[image, px] = pygame.transform.scale(image, (px, px))
                image, self.unfinished = stretched[image, px], True
            if name == overlay.selected:
                stamp(surface, tokens.selection(round(px * 1.14)), position)
            stamp(surface, image, position, pose.opacity if pose else 1)
            if name in overlay.targets:
                stamp(surface, tokens.reticle(round(px * 1.06)), position)

    def draw_names(self, surface: Surface, camera: Camera, overlay: Overlay) -> None:
        hovered = [token for token in self.layout.tokens if token.at == overlay.hover and not token.sensed]
        selected = [token for token in self.layout.tokens if token.name == overlay.selected and not token.sensed]
        for token in [*hovered, *selected]:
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


def _coarse(px: float) -> int:
    """A size from a short list, so that a zoom finds most sprites already painted."""
    grain = 1 << max(int(px).bit_length() - 4, 0)
    return max(round(px / grain) * grain, 3)
