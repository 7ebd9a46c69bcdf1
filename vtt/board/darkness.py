"""Which squares are lit, and what can be seen on a dark map."""

from functools import lru_cache

import numpy as np

from vtt.board.features import Hazard, Light
from vtt.board.geometry import Geometry
from vtt.board.memory import with_outline
from vtt.board.sight import Patch, grown
from vtt.board.squares import Square, chebyshev
from vtt.board.terrain import Mask

_MOST_FLAMES, _BLAZE = 200, "#ff9a4a"


@lru_cache(maxsize=8)
def hazard_lights(geometry: Geometry, hazards: tuple[Hazard, ...]) -> tuple[Light, ...]:
    """The lights of hazards that shine. A square well within another's light needs none, so a blaze stays cheap."""
    lights: list[Light] = []
    for hazard in (hazard for hazard in hazards if hazard.light):
        served = np.zeros_like(geometry.opaque)
        for x, y in hazard.at:
            if 0 <= y < len(served) and 0 <= x < len(served[0]) and not served[y, x] and len(lights) < _MOST_FLAMES:
                lights.append(Light(at=(x, y), radius=hazard.light, color=_BLAZE))
                patch = geometry.shone_on((x, y), hazard.light - 1)
                served[patch.window] |= patch.mask
    return tuple(lights)


@lru_cache(maxsize=8)
def lit_by(geometry: Geometry, lights: tuple[Light, ...]) -> Mask:
    """The open squares that the lights reach. Whether a wall is lit depends on who looks at it."""
    lit = np.zeros_like(geometry.opaque)
    for light in lights:
        patch = geometry.shone_on(light.at, light.radius)
        lit[patch.window] |= patch.mask
    return lit


def needs_no_light(eye: Square, darkvision: int, square: Square) -> bool:
    return chebyshev(eye, square) <= 1 or (eye[0] - square[0]) ** 2 + (eye[1] - square[1]) ** 2 <= darkvision**2


def seen_in_the_dark(geometry: Geometry, lit: Mask, eye: Square, darkvision: int) -> Patch:
    """What is in line of sight and is lit or needs no light. A wall is lit if a lit square in sight lies beside it."""
    patch = with_outline(geometry, eye)
    rows, columns = patch.window
    y, x = np.ogrid[rows, columns]
    across, down = abs(x - eye[0]), abs(y - eye[1])
    near = (np.maximum(across, down) <= 1) | (across**2 + down**2 <= darkvision**2)
    bright = patch.mask & lit[patch.window]
    return Patch(patch.corner, patch.mask & (near | bright | (grown(bright) & geometry.opaque[patch.window])))
