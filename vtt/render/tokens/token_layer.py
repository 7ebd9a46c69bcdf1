"""Puts a view's tokens and loot on the screen."""

from collections.abc import Mapping
from functools import cache
from math import dist

import numpy as np
import pygame
from pygame import Rect, Surface, Vector2

from vtt.board.squares import centre
from vtt.engine.model.view import Token, View
from vtt.render.cache import coarse
from vtt.render.camera import LEAP, Camera, Position, turned
from vtt.render.effects import marks
from vtt.render.overlay import Overlay
from vtt.render.palette import INK, TONES
from vtt.render.surfaces import stamp
from vtt.render.terrain import props
from vtt.render.tokens import token_sprite
from vtt.render.tokens.name_tags import placed_names
from vtt.render.tokens.token_layout import Place, TokenLayout
from vtt.render.tokens.token_sprite import Look
from vtt.render.vector import stroke

_SMALLEST = 7
"""However far the map is zoomed out, a token is as large as on a square of this many pixels."""
_NAMED = 24
"""On smaller squares, names would cover the map."""
_SHARPENED = 12
"""How many sprites a frame repaints after a zoom."""


class TokenLayer:
    """Draws a view's tokens and loot, from cached sprites."""

    def __init__(self, view: View, pictures: Mapping[str, bytes], before: "TokenLayer | None" = None) -> None:
        layout = TokenLayout(view, before.layout if before else None)
        self.layout: TokenLayout = layout
        picture = cache(pictures.get)  # A save reads a whole file each time that it is asked.
        # A blow changes one token, and must not cost the looks of all the others on its frame of contact.
        kept = {id(t): before._looks[t.name] for t in before.layout.tokens} if before and not before._awaited else {}
        self._looks: dict[str, Look] = {t.name: kept.get(id(t)) or Look.of(t, picture) for t in view.tokens}
        self._awaited: set[str] = {
            token.picture for token in view.tokens if token.picture and not picture(token.picture)
        }
        self._numbers = {token.name: number for number, token in enumerate(layout.tokens)}
        self._party = [token.name for token in layout.tokens if token.side == "party"]
        self._teams = [token for token in layout.tokens if token.spread and token.size == 1 and not token.sensed]
        places = [layout.places[token.name] for token in layout.tokens]
        self._points = np.array([place.at for place in places]).reshape(-1, 2)
        self._sizes = np.array([place.size for place in places])
        kinds: dict[tuple[Look, float], int] = {}
        each = ((self._looks[token.name], place.size) for token, place in zip(layout.tokens, places, strict=True))
        self._kind_of = [kinds.setdefault(kind, len(kinds)) for kind in each]
        self._kinds = list(kinds)
        """Each look and size that some token has."""
        self._zoom = 0.0, 0
        self._rects: list[Rect] = []
        self._scale: float = before._scale if before else 0
        self._sharp_scale: float = before._sharp_scale if before else 0
        """The last scale at which every sprite was sharp. Its sprites are stretched to stand in during a zoom."""
        self._sprites: dict[int, Surface] = {}
        self._originals: dict[int, Surface] = {}
        """The last sharp sprite of each kind."""
        self._stretched: set[int] = set()
        """The kinds whose sprites are still to be repainted."""
        self._rested = 0
        """The frames since the scale last changed."""
        self.unfinished = False

    def shows(self, view: View, pictures: Mapping[str, bytes]) -> bool:
        return self.layout.shows(view) and not any(key in pictures for key in self._awaited)

    def draw_under(self, surface: Surface, camera: Camera) -> None:
        """Loot, and the rest of each team."""
        clip = surface.get_clip().inflate(camera.scale * 2, camera.scale * 2)
        for item, (at, size) in self.layout.loot:
            if clip.collidepoint(position := camera.to_screen(at)):
                stamp(surface, props.prop(props.loot, (item.icon,), coarse(size * camera.scale)), position)
        for token in self._teams:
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
            stamp(surface, token_sprite.figure(look, coarse(size * 0.85)), camera.to_screen(centre(square)))

    def draw(self, surface: Surface, camera: Camera, overlay: Overlay, *, hurried: bool = False) -> None:
        """A `hurried` frame has other work to do, and repaints fewer sprites."""
        self._rescale(max(camera.scale, _SMALLEST))
        # The first sprites at a new scale cost most, and are wasted if the wheel turns on.
        allowance = int(self._rested >= 8) if hurried else min(self._rested // 2, _SHARPENED)

        names = {*overlay.poses, *overlay.targets, *overlay.group, overlay.selected}
        if overlay.miniatures:
            names.update(self._party)
        apart = {self._numbers[name] for name in names if name in self._numbers}
        # The others, who may be hundreds, are drawn in one call.
        rects, (x, y) = self._rects_at(camera), camera.origin
        plain = [number for number in Rect((-x, -y), camera.size).collidelistall(rects) if number not in apart]
        images = self._images([self._kind_of[number] for number in plain], allowance)

        others = [self.layout.tokens[number] for number in sorted(apart)]
        for token in others:
            if token.condition != "standing" and token.name not in overlay.poses:
                self._draw_apart(surface, camera, overlay, token)
        surface.fblits(zip(images, [rects[number].move(x, y) for number in plain], strict=True))
        for token in sorted(others, key=lambda token: token.name in overlay.poses):
            if token.condition == "standing" or token.name in overlay.poses:
                self._draw_apart(surface, camera, overlay, token)

    def _rects_at(self, camera: Camera) -> list[Rect]:
        """Where each token rests, in pixels from the camera's origin."""
        if self._zoom != (zoom := (camera.scale, camera.turns)):
            east, south = turned((camera.scale, 0), camera.turns)
            widths = np.maximum((self._sizes * max(camera.scale, _SMALLEST)).round(), 1)[:, None]
            corners = np.floor(self._points @ ((east, south), (-south, east)) - (widths - 1) / 2)
            self._zoom, self._rects = zoom, [*map(Rect, np.hstack((corners, widths, widths)).astype(int).tolist())]
        return self._rects

    def _rescale(self, scale: float) -> None:
        if not self._scale / LEAP < scale < self._scale * LEAP:
            self._sharp_scale, self._originals = scale, {}
        if scale != self._scale:
            self._sprites, self._stretched = {}, set()
        self._scale, self._rested = scale, self._rested + 1 if scale == self._scale else 0

    def _images(self, kinds: list[int], allowance: int) -> list[Surface]:
        """The sprites of these kinds. After a zoom they are stretched at first, and so many a frame are repainted."""
        needed, scale = set(kinds), self._scale
        fresh = needed.difference(self._sprites)
        self._stretched |= fresh
        stretched = sorted(needed & self._stretched)
        for kind in stretched if self._sharp_scale == scale else stretched[:allowance]:
            look, size = self._kinds[kind]
            self._sprites[kind] = self._originals[kind] = token_sprite.figure(look, _width(size * scale))
            self._stretched.remove(kind)
        for kind in fresh & self._stretched:
            look, size = self._kinds[kind]
            original = self._originals.get(kind) or token_sprite.figure(look, _width(size * self._sharp_scale))
            self._originals[kind] = original
            self._sprites[kind] = pygame.transform.scale(original, (_width(size * scale),) * 2)
        self.unfinished = not needed.isdisjoint(self._stretched)
        if not self.unfinished:
            self._sharp_scale = scale
        return list(map(self._sprites.__getitem__, kinds))

    def _draw_apart(self, surface: Surface, camera: Camera, overlay: Overlay, token: Token) -> None:
        """A token that the overlay has something to say about."""
        (at, size), pose = self._place(token.name, overlay), overlay.poses.get(token.name)
        (x, y), (across, down) = camera.origin, turned(at, camera.turns)
        px, position = _width(size * self._scale), (x + across * camera.scale, y + down * camera.scale)
        if not surface.get_clip().inflate(2 * px, 2 * px).collidepoint(position):
            return
        look = self._looks[token.name]._replace(hollow=overlay.miniatures and token.side == "party")
        if token.name == overlay.selected or token.name in overlay.group:
            # Remains are faint, and a bright plate would drown them.
            stamp(surface, token_sprite.selection(px), position, 0.25 if token.condition == "dead" else 1)
        if self._rested > 1 or self._sharp_scale == self._scale:
            image = token_sprite.figure(look, px)
        else:
            image = pygame.transform.smoothscale(token_sprite.figure(look, _width(size * self._sharp_scale)), (px, px))
        if pose and pose.flash:
            image = image.copy()
            image.fill((round(235 * pose.flash),) * 3, special_flags=pygame.BLEND_RGB_ADD)
        stamp(surface, image, position, pose.opacity if pose else 1)
        if token.name in overlay.targets:
            stamp(surface, props.prop(props.reticle, (), px), position)

    def draw_names(self, surface: Surface, camera: Camera, overlay: Overlay) -> None:
        if overlay.names and camera.scale >= _NAMED:
            self._draw_every_name(surface, camera, overlay)
        tags = []
        for token in self.layout.on(overlay.hover):
            if token.sensed or (token.size == 1 and token.at != overlay.hover):
                continue
            at, size = self._place(token.name, overlay)
            width = size * camera.scale
            tags.append((token.name, TONES[token.side], Rect(0, 0, width, width).move_to(center=camera.to_screen(at))))
        if tags:
            marks.draw_tags_round(surface, camera, tags)

    def _draw_every_name(self, surface: Surface, camera: Camera, overlay: Overlay) -> None:
        """Names are placed by where the tokens rest, so that none jumps about while its token moves."""
        rects, (x, y), scale = self._rects_at(camera), camera.origin, camera.scale
        unseen = {name for name, pose in overlay.poses.items() if not pose.opacity}
        near = Rect((-x, -y), camera.size).inflate(4 * scale, 4 * scale).collidelistall(rects)
        tokens = [(self.layout.tokens[number], rects[number].move(x, y)) for number in near]
        tokens = [(t, rect) for t, rect in tokens if t.condition != "dead" and not t.sensed and t.name not in unseen]
        spread = (square for team in self._teams for square in team.spread if square != team.at)
        others = [Rect(0, 0, scale * 0.8, scale * 0.8).move_to(center=camera.to_screen(centre(s))) for s in spread]
        for token, tag, place in placed_names(tokens, others, scale):
            if pose := overlay.poses.get(token.name):
                rest = camera.to_screen(self.layout.places[token.name].at)
                place = place.move(Vector2(camera.to_screen(pose.at)) - rest)
            surface.blit(tag, place)

    def token_at(self, camera: Camera, pos: Position) -> Token | None:
        """The token under the pointer, or else the nearest one in that square, standing before fallen."""
        point, square, places = camera.to_board(pos), camera.square_at(pos), self.layout.places
        if self.layout.is_on_loot(point):
            return None

        def rank(token: Token) -> tuple[bool, bool, float]:
            at, size = places[token.name]
            gap = dist(point, at)
            return gap > size / 2, token.condition != "standing", gap

        return min(reversed(self.layout.on(square)), key=rank, default=None)

    def _place(self, name: str, overlay: Overlay) -> Place:
        place, pose = self.layout.places[name], overlay.poses.get(name)
        return Place(pose.at, place.size * pose.scale) if pose else place


def _width(square: float) -> int:
    """The width of the sprite of a token that fills a square of so many pixels."""
    return max(round(square), 1)
