"""The lights that a view lets its audience see by, and the pool that each one casts."""

from collections.abc import Mapping
from math import sin
from statistics import fmean
from typing import NamedTuple
from zlib import crc32

import numpy as np
from pygame import BLEND_RGB_MULT, Color, Rect, Surface, transform

from vtt.board.features import Light
from vtt.board.sight import grown
from vtt.board.squares import Point, centre
from vtt.engine.model.view import Audience, View
from vtt.render.cache import sprite
from vtt.render.light.shadows import Surroundings, polar, unshadowed
from vtt.render.light.smooth_masks import BEYOND, WITHIN, eased, smoothed, softened, tinted
from vtt.render.overlay import Pose

_RAYS = 256
_RICHER = 1.25
"""A light's colour is deepened by this power, since mixing it with the gloom pales it."""
_FLICKER, _FLICKER_STEP = 0.1, 0.02


class Lamp(NamedTuple):
    """A light as it is drawn."""

    at: Point
    radius: int
    color: str
    bearer: str | None

    @property
    def squares(self) -> Rect:
        """All that it could shine on."""
        return Rect(int(self.at[0]), int(self.at[1]), 1, 1).inflate(2 * self.radius + 4, 2 * self.radius + 4)

    def carried(self, poses: Mapping[str, Pose]) -> "Lamp":
        return self._replace(at=poses[self.bearer].at) if self.bearer in poses and self.bearer else self

    def strength(self, beat: int | None) -> float:
        """How brightly it burns at one beat of its flicker, or with none. It goes by nothing but the lamp itself."""
        if beat is None:
            return 1
        phase = crc32(str(self.bearer or self.at).encode()) % 1000
        wave = (sin(0.83 * beat + phase) + sin(2.17 * beat + 3 * phase) * 0.6 + 1.6) / 3.2
        return 1 - round(wave * _FLICKER / _FLICKER_STEP) * _FLICKER_STEP


def shining(view: View) -> tuple[Light, ...]:
    """The view's lights, and those of its board that are on.

    The players may remember one that is now out of sight. It counts as long as what they see agrees with it.
    """
    board, shown = view.board, {light.at for light in view.lights}

    def agrees(light: Light) -> bool:
        if view.audience == Audience.GM or view.lit is None:
            return view.audience == Audience.GM or bool(view.seen[light.at[::-1]])
        patch = board.geometry.shone_on(light.at, light.radius)
        return not (patch.mask & view.visible[patch.window] & ~view.lit[patch.window]).any()

    carried = {light.at for light in view.lights if light.name}
    others = (light for light in board.lights if light.on and light.at in board and light not in view.lights)
    return (*view.lights, *(light for light in others if light.at not in shown - carried and agrees(light)))


def lamps_of(view: View, lights: tuple[Light, ...]) -> list[Lamp]:
    """A large creature sheds light from each of its squares, but is drawn with one lamp."""
    lamps, borne = [], dict[str, list[Light]]()
    for light in lights:
        if light.name and light not in view.board.lights:
            borne.setdefault(light.name, []).append(light)
        else:
            lamps.append(Lamp(centre(light.at), light.radius, light.color, None))
    for name, some in borne.items():
        x, y = (fmean(light.at[axis] + 0.5 for light in some) for axis in (0, 1))
        lamps.append(Lamp((x, y), some[0].radius + (len(some) > 1), some[0].color, name))
    return lamps


@sprite
def darkness_left(around: Surroundings, color: str, strength: float) -> Surface:
    """What share of the darkness a lamp leaves. Multiplying these mixes lamps, and many never outshine the day."""
    tint = [round(255 * strength * part**_RICHER) for part in Color(color).normalized[:3]]
    pool = _pool(around).copy()
    pool.fill(tint, special_flags=BLEND_RGB_MULT)
    return transform.invert(pool)


@sprite
def _pool(around: Surroundings) -> Surface:
    """Bright in the middle and still plain at its radius, on the ground and on the walls that stand about it."""
    detail, radius = around.detail, around.radius - 2
    reached = unshadowed(around, _RAYS, radius + 1.5, 0.1)
    shone = reached[detail // 2 :: detail, detail // 2 :: detail] > 100
    faces = smoothed(shone | (grown(shone) & around.opaque), detail, WITHIN)
    reached = np.maximum(reached, np.minimum(faces, smoothed(around.opaque, detail, BEYOND)))
    distances = polar(around.radius, detail, _RAYS)[1]
    distance = distances[around.about(distances)]
    fall = (0.26 + 0.74 / (1 + (distance * (1.9 / (radius + 0.5))) ** 2) ** 1.3) / 255
    fall *= eased(distance, (radius + 0.6, radius * 0.7 - 0.3))
    return tinted(((softened(reached) if detail > 2 else reached) * fall).astype(np.uint8))
