"""Lays fog and light over the ground on the screen. The light map is scaled in tiles, and only those that change."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import product
from math import ceil

import numpy as np
from numpy.typing import NDArray
from pygame import BLEND_RGB_ADD, BLEND_RGB_MAX, BLEND_RGB_MULT, Rect, Surface, surfarray, transform

from vtt.board.features import Light
from vtt.engine.model.view import Audience, View
from vtt.render.camera import Camera, pixel, rect_of
from vtt.render.light.lamps import Lamp, lamps_of, shining
from vtt.render.light.light_map import MARGIN, Layers, LightMap
from vtt.render.overlay import Pose
from vtt.render.palette import FOG
from vtt.render.surfaces import workpiece
from vtt.render.terrain.scene import Scene

_DETAILS = ((32, 8), (14, 4), (6, 2), (0, 1))
"""From so many pixels to a square, the light map has so many samples to one."""
_FINER_ON_A_PICTURE = 1.6
"""There a wall may be a mere line, and a coarse shadow would show a sliver of the room behind it."""
_TILE_PX, _WIDEST_TILE = 260, 64
"""A tile's side, in pixels and at most in squares."""
_AHEAD = 2
"""Once the camera pans, the light map is made so many tiles wider than the screen on each side."""


@dataclass(frozen=True, eq=False)
class _Tile:
    """One layer over one block of squares."""

    samples: bytes
    scaled: Surface | None
    """None if it is all of one colour."""
    first: int
    """The colour of its first sample."""


class Shading:
    """Draws the fog and light of a view, and keeps what the next frame is likely to need."""

    def __init__(self, *, rough: bool = False) -> None:
        """A `rough` one goes by whole squares."""
        self._rough = rough
        self._view: View | None = None
        self._looks = 0
        """How often the view has changed its fog or light."""
        self._lights: tuple[Light, ...] = ()
        self._lamps: list[Lamp] = []
        self._map: LightMap | None = None
        self._frame = Rect()
        """The light map's squares, on the turned board."""
        self._mixed: tuple[LightMap, list[Lamp], int | None] | None = None
        self._layers: Layers | None = None
        self._held = False
        self._samples: dict[bool, NDArray[np.uint32]] = {}
        """Those of the grey layer, and those of the other."""
        self._zoom = 0.0, 0, 0
        self._tiles: dict[tuple[int, int, bool], _Tile] = {}
        self._current: set[tuple[int, int, bool]] = set()
        """The tiles that have been checked against the layers."""
        self._scratch = workpiece((0, 0))
        """As large as any tile."""
        self._ground: object = None
        self._shaded: dict[tuple[int, int], tuple[object, Surface]] = {}
        """While that ground stays the same: each block as it was last shaded, with what it was shaded by."""

    def draw(
        self,
        surface: Surface,
        camera: Camera,
        scene: Scene,
        view: View,
        poses: Mapping[str, Pose],
        beat: int | None,
        ground: object = None,
    ) -> None:
        """Lamps go with their bearers' `poses`, and flicker by the `beat` if there is one.

        Calls with an equal `ground` are on equal pixels, so a block whose light has not changed is only copied.
        With an empty clip, it takes one step towards the light map.
        """
        self._look_at(view)
        if ground is None or ground != self._ground:
            self._ground, self._shaded = ground, {}
        scale, origin, clip = camera.scale, scene.origin(camera), surface.get_clip()
        board = rect_of((0, 0, *scene.size), scale, origin).clip(clip)
        if not (squares := scene.squares_under(camera, Rect((0, 0), camera.size))):
            return
        span = _span(scale)
        on_screen = _cells(squares, span)
        finer = _FINER_ON_A_PICTURE if view.board.background else 1
        detail = 1 if self._rough else next(detail for least, detail in _DETAILS if scale * finer >= least)
        if poses and detail == _DETAILS[0][1]:
            detail //= 2  # Each step of a walk needs a new light map.
        self._cover(camera, scene, Rect([side * span for side in on_screen]), detail)
        assert self._map
        if not clip and self._map.take_a_step():
            return
        before = self._mixed and self._mixed[0]
        layers = self._mix(camera.turns, poses, beat)
        # A step changes every block, so half of those that no moving lamp shines on wait for the next frame.
        is_step = self._mixed is not None and self._mixed[0] is not before
        lamps = (lamp.carried(poses).squares for lamp in self._lamps if lamp.bearer in poses)
        moving = [camera.rect_between(squares.topleft, squares.bottomright) for squares in lamps]
        if len(self._tiles) > 2 * on_screen.w * on_screen.h:
            self._tiles = {key: tile for key, tile in self._tiles.items() if on_screen.collidepoint(key[:2])}
        # A tile is scaled from the middle of its first sample to the middle of the next tile's.
        shift = pixel(scale / detail / 2) if scale > 1 else 0
        for column, row in _each(_cells(scene.squares_under(camera, board), span)):
            block = Rect(column * span, row * span, span, span).move(-1, -1)
            rect = rect_of((block.x, block.y, span, span), scale, origin).move(shift, shift)
            part, kept = rect.clip(board), self._shaded.get((column, row))
            if kept and is_step and (column + row) % 2 and part.collidelist(moving) < 0:
                surface.blit(kept[1], part)
            elif part:
                source = Rect([side * detail for side in block.move(-self._frame.x, -self._frame.y)])
                source.size = source.w + (scale > 1), source.h + (scale > 1)
                self._shade(surface.subsurface(part), layers, (column, row), source, rect.move(-part.x, -part.y))

    def key(self, view: View, beat: int | None) -> object:
        """While this stays the same, so does what is drawn, unless a lamp is carried."""
        self._look_at(view)
        return self._looks, beat if self._lamps else None

    def flickering(self, camera: Camera, view: View) -> Rect | None:
        """The part of the screen that the lamps' flicker changes."""
        self._look_at(view)
        screen = Rect((0, 0), camera.size)
        areas = (lamp.squares for lamp in self._lamps)
        rects = [rect for area in areas if (rect := camera.rect_between(area.topleft, area.bottomright).clip(screen))]
        return rects[0].unionall(rects) if rects else None

    def _look_at(self, view: View) -> None:
        old, self._view = self._view, view
        if old is not view and not (old and _lit_alike(old, view)):
            self._map, self._lights, self._looks = None, shining(view), self._looks + 1
            gm, visible = view.audience == Audience.GM, view.visible
            lamps = ((lamp, lamp.squares.clip((0, 0), view.board.size)) for lamp in lamps_of(view, self._lights))
            self._lamps = [lamp for lamp, r in lamps if gm or visible[r.top : r.bottom, r.left : r.right].any()]

    def _cover(self, camera: Camera, scene: Scene, cells: Rect, detail: int) -> None:
        """Makes sure that the light map reaches over the tiles."""
        assert self._view
        zoom = camera.scale, camera.turns, detail
        if zoomed := zoom != self._zoom:
            self._map = self._map if camera.turns == self._zoom[1] else None
            self._zoom, self._tiles = zoom, {}
            if self._scratch.width < (side := ceil(_span(camera.scale) * camera.scale) + 1):
                self._scratch = workpiece((side, side))
        needed = cells.move(-1, -1).inflate(2 * MARGIN, 2 * MARGIN)
        if not (self._map and self._map.detail == detail and self._frame.contains(needed)):
            ahead = 2 * _AHEAD * _span(camera.scale) if self._map and not zoomed else 0
            self._frame = needed.inflate(ahead, ahead).clip(Rect((0, 0), scene.size).inflate(16, 16).union(needed))
            self._map = LightMap(self._view, self._lights, scene.unturned(self._frame), detail)

    def _mix(self, turns: int, poses: Mapping[str, Pose], beat: int | None) -> Layers:
        assert self._map
        lamps = [lamp.carried(poses) for lamp in self._lamps]
        mixed = self._map, lamps, beat if lamps else None
        if self._layers is None or mixed != self._mixed:
            # A step of a walk is spread over two frames: its light map is made in one, and scaled in the next.
            shown = self._mixed[0] if self._mixed else self._map
            self._held = bool(poses) and not self._held and shown is not self._map and shown.lies_like(self._map)
            if self._held and self._layers and self._tiles:
                self._map.layers([lamp for lamp in lamps if lamp.bearer not in poses], beat)
                return self._layers
            color, grey, doubled = self._map.layers(lamps, beat)
            if turns % 4:
                color, grey = transform.rotate(color, -90 * turns), grey and transform.rotate(grey, -90 * turns)
            self._mixed, self._layers, self._current = mixed, Layers(color, grey, doubled), set()
            self._samples = {layer is grey: surfarray.pixels2d(layer).T & 0xFFFFFF for layer in (color, grey) if layer}
        return self._layers

    def _shade(self, ground: Surface, layers: Layers, cell: tuple[int, int], source: Rect, rect: Rect) -> None:
        """`source` is the tile among the layers' samples, and `rect` its place on the ground."""
        assert self._view
        color_tile = self._tile((*cell, False), layers.color, source, rect)
        grey_tile = self._tile((*cell, True), layers.grey, source, rect) if layers.grey else None
        light = color_tile, grey_tile, layers.doubled, self._view.audience
        if (kept := self._shaded.get(cell)) and kept[0] == light:
            ground.blit(kept[1])
            return
        grey = None
        if grey_tile and not _is_black(grey_tile):
            grey = transform.grayscale(ground.copy())  # On a part of a surface it is ten times slower.
            _multiply(grey, grey_tile, rect)
        _multiply(ground, color_tile, rect)
        if grey:
            ground.blit(grey, special_flags=BLEND_RGB_ADD)
        if layers.doubled:
            self._scratch.blit(ground)
            ground.blit(self._scratch, special_flags=BLEND_RGB_ADD)
        if self._view.audience == Audience.PLAYERS:
            ground.fill(FOG, special_flags=BLEND_RGB_MAX)
        if self._ground is not None:
            self._shaded[cell] = light, kept[1] if kept else workpiece(ground.size)
            self._shaded[cell][1].blit(ground)

    def _tile(self, key: tuple[int, int, bool], layer: Surface, source: Rect, rect: Rect) -> _Tile:
        if key not in self._current or key not in self._tiles:
            self._current.add(key)
            samples = self._samples[key[2]][source.top : source.bottom, source.left : source.right]
            data = samples.tobytes()
            if key not in self._tiles or self._tiles[key].samples != data:
                is_even = data == data[:4] * samples.size
                scaled = None if is_even else transform.smoothscale(layer.subsurface(source), rect.size)
                self._tiles[key] = _Tile(data, scaled, int(samples[0, 0]))
        return self._tiles[key]


def _multiply(ground: Surface, tile: _Tile, rect: Rect) -> None:
    if tile.scaled:
        ground.blit(tile.scaled, rect, special_flags=BLEND_RGB_MULT)
    elif tile.first != 0xFFFFFF:
        ground.fill(tuple(tile.first.to_bytes(3)), special_flags=BLEND_RGB_MULT)


def _is_black(tile: _Tile) -> bool:
    return tile.scaled is None and not tile.first


def _lit_alike(a: View, b: View) -> bool:
    same = a.board is b.board and a.seen is b.seen and a.visible is b.visible and a.lit is b.lit
    return same and (a.audience, a.lights, a.eyes) == (b.audience, b.lights, b.eyes)


def _span(scale: float) -> int:
    return min(max(round(_TILE_PX / scale), 1), _WIDEST_TILE)


def _cells(squares: Rect, span: int) -> Rect:
    """The tiles over some squares. They begin a square before the board, since they are shifted by half a sample."""
    left, top = squares.left // span, squares.top // span
    return Rect(left, top, squares.right // span + 1 - left, squares.bottom // span + 1 - top)


def _each(cells: Rect) -> Iterator[tuple[int, int]]:
    return product(range(cells.left, cells.right), range(cells.top, cells.bottom))
