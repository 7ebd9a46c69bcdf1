"""Material Design icons, by name, in any size and colour."""

from functools import lru_cache

from material_design_icons_pack import get_icon
from pygame import Surface

from vtt.render.cache import sprite
from vtt.render.palette import Rgb
from vtt.render.vector import drawn, group, paint

_PLACEHOLDER = "help-circle-outline"


@lru_cache(maxsize=1024)
def exists(name: str) -> bool:
    return name.isascii() and get_icon(name) is not None


@sprite
def icon(name: str, px: int, color: Rgb) -> Surface:
    """A square of `px` pixels. An unknown name gives a question mark."""
    return drawn([glyph(name, 24, color)], px, 12)


def glyph(name: str, size: float, color: Rgb, x: float = 0, y: float = 0) -> str:
    """An icon as a shape in a sprite, centred on `x`, `y`."""
    return styled(name, size, paint(color), x, y)


def styled(name: str, size: float, style: str, x: float = 0, y: float = 0) -> str:
    """The same with any paint, whose line is measured in 24ths of the size."""
    place = f"translate({x - size / 2:.2f} {y - size / 2:.2f}) scale({size / 24:.3f})"
    return group([f"<g {style}>{_outline(name)}</g>"], place)


@lru_cache(maxsize=1024)
def _outline(name: str) -> str:
    found = get_icon(name if exists(name) else _PLACEHOLDER)
    assert found is not None
    return found.svg.partition(">")[2].removesuffix("</svg>")
