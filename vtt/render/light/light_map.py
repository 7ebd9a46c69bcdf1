"""A coarse picture of how bright each place is. It is made from a view alone, so it gives nothing away."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from pygame import BLEND_RGB_ADD, BLEND_RGB_MAX, BLEND_RGB_MULT, Rect, Surface, transform

from vtt.board.darkness import lit_by
from vtt.board.features import Light
from vtt.board.sight import grown
from vtt.board.squares import Point, centre
from vtt.board.terrain import Mask
from vtt.engine.model.view import Audience, Eye, View
from vtt.render.light.lamps import Lamp, darkness_left
from vtt.render.light.shadows import Surroundings, surroundings, unshadowed
from vtt.render.light.smooth_masks import (
    ACROSS,
    BEYOND,
    WITHIN,
    Levels,
    Ramp,
    shouldered,
    smoothed,
    softened,
    tinted,
    window,
)
from vtt.render.palette import WHITE, Rgb
from vtt.render.surfaces import opaque

MARGIN = 4
"""So many squares along a map's rim are wrong, for want of their neighbours."""
_FURTHEST = 40
"""Sight is cut into wedges this far from an eye, and goes by squares beyond."""
_RAYS = 1024
_SLOW_PARTS = "_sight", "_remembered"
_OUTLINED: Ramp = (0.25, 0.5)
_BRIGHTEST, _BRIGHTEST_ON_A_PICTURE = 1.7, 1.3
"""How much brighter than by day the ground is at the heart of a white light. A picture has lights painted in."""
_GLOW = 0.42
"""The strength of a lamp by day."""

# Each of these is what the ground's colours are multiplied by, with 255 for no change.
_REMEMBERED: Rgb = (104, 108, 126)
_REMEMBERED_AT_NIGHT: Rgb = (70, 76, 104)
_GLOOM: Rgb = (116, 114, 136)
"""The least that is ever in sight: a projector shows nothing darker."""
_STRAY: Rgb = (150, 104, 44)
"""Light from round a corner."""
_DARKVISION: Rgb = (176, 180, 186)
_GMS_NIGHT: Rgb = (180, 180, 204)
_GMS_OUTLINE: Rgb = (120, 92, 20)
"""Added round what the party sees at night, when brightness alone would not tell."""
_GMS_UNSEEN: Rgb = (156, 156, 194)
_GMS_REMEMBERED: Rgb = (180, 180, 210)


class Layers(NamedTuple):
    """The ground is multiplied by `color`, and the ground in grey by `grey`, and the two are added."""

    color: Surface
    grey: Surface | None
    doubled: bool
    """The sum is then doubled, so that a light can brighten."""


class LightMap:
    """The fog and light over some squares of a view. All but the lamps is worked out once."""

    def __init__(self, view: View, lights: tuple[Light, ...], area: Rect, detail: int) -> None:
        self._view, self._lights, self.area, self.detail = view, lights, area, detail
        self._gm, self._dark = view.audience == Audience.GM, view.board.dark
        self._geometry = view.board.geometry
        self._opaque = self._geometry.opaque if self._gm else self._geometry.opaque & view.seen
        self._seen = window(view.seen, area)
        self._visible = window(view.visible, area) & self._seen
        self._gain = 0.5 if lights else 1
        self._surroundings: dict[tuple[Point, int], Surroundings] = {}

    def lies_like(self, other: "LightMap") -> bool:
        """Whether it is for the same audience, and has its samples in the same places."""
        return (self._gm, self.area, self.detail) == (other._gm, other.area, other.detail)

    def take_a_step(self) -> bool:
        """Works out one of the slow parts, so that no frame has them all to do. False if none was left."""
        part = next((part for part in _SLOW_PARTS if part not in vars(self)), None)
        if part:
            getattr(self, part)
        return part is not None

    def layers(self, lamps: Sequence[Lamp], beat: int | None) -> Layers:
        if self._lights or self._dark:
            color = self._illumination(lamps, beat)
            color.blit(self._mask, special_flags=BLEND_RGB_MULT)
        else:
            color = self._mask.copy()
        if not self._gm:
            color.blit(self._memory, special_flags=BLEND_RGB_MAX)
        elif self._dark and self.detail > 2:
            color.blit(self._outline, special_flags=BLEND_RGB_ADD)
        return Layers(color, self._grey, bool(self._lights))

    def _illumination(self, lamps: Sequence[Lamp], beat: int | None) -> Surface:
        darkness = self._darkness.copy()
        weight = 1 if self._dark else _GLOW
        for lamp in lamps:
            if lamp.squares.colliderect(self.area):
                around = self._around(lamp.at, lamp.radius + 2)
                left = darkness_left(around, lamp.color, weight * lamp.strength(beat))
                darkness.blit(left, self._samples(around).topleft, special_flags=BLEND_RGB_MULT)
        return transform.invert(darkness)

    @property
    def _headroom(self) -> float:
        brightest = _BRIGHTEST_ON_A_PICTURE if self._view.board.background else _BRIGHTEST
        return brightest if self._lights else 1

    @cached_property
    def _darkness(self) -> Surface:
        """Before any lamp is lit."""
        if self._gm or not self._dark:
            ambient = opaque((self.area.w * self.detail, self.area.h * self.detail))
            ambient.fill(_scaled(_GMS_NIGHT if self._dark else WHITE, 1 / self._headroom))
            return transform.invert(ambient)
        plain, fuller = (self._field(each, (0.25, 1)) >> 1 for each in (self._visible, shouldered(self._visible)))
        ambient = tinted(self._in_color(plain + fuller), _scaled(_GLOOM, 1 / self._headroom))
        stray = self._lit & ~window(lit_by(self._geometry, self._lights), self.area)
        if stray.any():
            glow = tinted(self._field(self._with_walls(stray), ACROSS), _scaled(_STRAY, 1 / self._headroom))
            ambient.blit(glow, special_flags=BLEND_RGB_ADD)
        return transform.invert(ambient)

    @cached_property
    def _mask(self) -> Surface:
        """How much of the illumination shows. What the party does not see is only veiled for the GM."""
        mask = tinted(self._sight)
        if self._gm:
            veil = tinted(self._remembered, _GMS_REMEMBERED)
            veil.fill(_GMS_UNSEEN, special_flags=BLEND_RGB_MAX)
            mask.blit(veil, special_flags=BLEND_RGB_MAX)
        if self._lights:
            mask.fill(_scaled(WHITE, self._headroom * self._gain), special_flags=BLEND_RGB_MULT)
        return mask

    @cached_property
    def _outline(self) -> Surface:
        return tinted(2 * np.minimum(self._sight, ~self._sight), _GMS_OUTLINE)

    @cached_property
    def _memory(self) -> Surface:
        color = _REMEMBERED_AT_NIGHT if self._dark else _REMEMBERED
        return tinted(self._in_color(self._remembered), _scaled(color, self._gain))

    @cached_property
    def _grey(self) -> Surface | None:
        return None if self._darkvision is None else tinted(self._darkvision, _scaled(_DARKVISION, self._gain))

    @cached_property
    def _sight(self) -> Levels:
        """The true wedges from each eye. The squares decide where they cannot: on walls, and where the GM has ruled."""
        visible, detail = self._visible, self.detail
        if detail == 1 or not visible.any():
            return self._field(visible, WITHIN)
        reach = min(self._view.board.sight, _FURTHEST)
        sight = self._wedges([(eye, reach) for eye in self._view.eyes])
        solid = window(self._opaque, self.area)
        missed = visible & ~solid & (sight[detail // 2 :: detail, detail // 2 :: detail] < 24)
        whole = self._field(visible, WITHIN, walled=bool(missed.any()))
        np.maximum(sight, np.minimum(whole, self._field(missed | (visible & solid), BEYOND)), out=sight)
        # A wedge may reach into the hem of open ground, but no further.
        # The GM's outline keeps to the squares, since it tells what the party sees.
        ground = shouldered(visible & ~solid) if self._dark and not self._gm else visible & ~solid
        limit = self._field(ground, _OUTLINED if self._gm and self._dark else BEYOND)
        return np.minimum(sight, np.maximum(limit, whole), out=sight)

    @cached_property
    def _remembered(self) -> Levels:
        """A square in sight may lie partly in shadow. That part goes with the squares in the same shadow."""
        remembered = self._seen & ~self._visible
        like_them = self._visible & (grown(remembered) | ~grown(grown(~self._seen)))
        return self._field(remembered | like_them, WITHIN, walled=True)

    @cached_property
    def _darkvision(self) -> Levels | None:
        """Where it is all that the party sees by."""
        eyes = [(eye, min(eye.darkvision, _FURTHEST)) for eye in self._view.eyes if eye.darkvision]
        if self._gm or not (self._dark and eyes):
            return None
        wedges, solid = self._wedges(eyes), window(self._opaque, self.area)
        reached = wedges[self.detail // 2 :: self.detail, self.detail // 2 :: self.detail] > 100
        walls = np.minimum(self._field(self._with_walls(reached), ACROSS), self._field(solid, BEYOND))
        unlit = ~self._field(self._with_walls(self._lit), (0.1, 1))
        return np.minimum(np.minimum(np.maximum(wedges, walls), self._sight), unlit)

    @cached_property
    def _lit(self) -> Mask:
        return np.zeros_like(self._seen) if self._view.lit is None else window(self._view.lit, self.area)

    def _with_walls(self, squares: Mask) -> Mask:
        return squares | (grown(squares) & window(self._opaque, self.area))

    def _in_color(self, field: Levels) -> Levels:
        return field if self._darkvision is None else np.minimum(field, ~self._darkvision)

    def _wedges(self, eyes: Sequence[tuple[Eye, int]]) -> Levels:
        """What any of the eyes has a line to, each within its reach."""
        whole = Rect(0, 0, self.area.w * self.detail, self.area.h * self.detail)
        wedges = np.zeros((whole.h, whole.w), np.uint8)
        # A drawn wall is shown whole. A picture's may be a mere line, with the next room right behind it.
        depth = 0 if self._view.board.background else 0.12
        for eye, reach in eyes:
            if not self.area.inflate(2 * reach + 2, 2 * reach + 2).collidepoint(eye.at):
                continue
            around = self._around(centre(eye.at), reach + 1)
            rect = self._samples(around)
            part = rect.clip(whole)
            seen = unshadowed(around, _RAYS, reach + 0.4, depth)[_index(part.move(-rect.x, -rect.y))]
            np.maximum(wedges[_index(part)], seen, out=wedges[_index(part)])
        return softened(wedges) if self.detail > 2 else wedges

    def _around(self, point: Point, radius: int) -> Surroundings:
        if (point, radius) not in self._surroundings:
            around = surroundings(self._opaque, self._geometry.screens, point, radius, self.detail)
            self._surroundings[point, radius] = around
        return self._surroundings[point, radius]

    def _samples(self, around: Surroundings) -> Rect:
        return Rect([side * self.detail for side in Rect(around.area).move(-self.area.x, -self.area.y)])

    def _field(self, squares: Mask, ramp: Ramp, *, walled: bool = False) -> Levels:
        return smoothed(squares, self.detail, ramp, self._geometry.screens if walled else None, self.area.topleft)


def _scaled(color: Rgb, factor: float) -> Rgb:
    red, green, blue = (round(part * factor) for part in color)
    return red, green, blue


def _index(rect: Rect) -> tuple[slice, slice]:
    return slice(rect.top, rect.bottom), slice(rect.left, rect.right)
