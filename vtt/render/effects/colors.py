"""The colours of each kind of blow, and the soft light that goes under its shapes."""

from typing import NamedTuple

from vtt.engine.model.blows import ShownAs
from vtt.render.palette import WHITE, Rgb


class Colors(NamedTuple):
    """A dark edge shows on snow, and a bright core at night."""

    edge: Rgb
    body: Rgb
    core: Rgb


_STEEL = Colors((120, 16, 20), (255, 84, 64), WHITE)
_BLUNT = Colors((110, 52, 8), (255, 196, 64), WHITE)
_COLORS: dict[ShownAs | None, Colors] = {
    "bash": _BLUNT,
    "thrown": _BLUNT,
    "fire": Colors((176, 32, 12), (255, 128, 24), (255, 236, 130)),
    "frost": Colors((24, 78, 150), (120, 212, 255), (240, 252, 255)),
    "lightning": Colors((52, 48, 170), (255, 236, 84), WHITE),
    "acid": Colors((44, 84, 8), (164, 226, 32), (238, 255, 160)),
    "magic": Colors((78, 24, 140), (200, 108, 255), (250, 232, 255)),
    "healing": Colors((12, 96, 60), (72, 228, 148), (232, 255, 240)),
}


def colors_of(look: ShownAs | None) -> Colors:
    return _COLORS.get(look, _STEEL)


def glow(x: float, y: float, radius: float, color: Rgb, opacity: float) -> str:
    """A disc that fades to nothing at its rim. A sprite can have only one."""
    stops = ((0, opacity), (0.45, opacity * 0.6), (1, 0))
    fade = "".join(f'<stop offset="{at}" stop-color="rgb{color}" stop-opacity="{max(a, 0):.2f}"/>' for at, a in stops)
    place = f'cx="{x:.1f}" cy="{y:.1f}" r="{radius:.1f}"'
    gradient = f'<radialGradient id="glow" gradientUnits="userSpaceOnUse" {place}>{fade}</radialGradient>'
    return f'{gradient}<circle {place} fill="url(#glow)"/>'
