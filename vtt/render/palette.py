"""The board's colours."""

from functools import lru_cache

from vtt.engine.model.view import Tone

Rgb = tuple[int, int, int]

TONES: dict[Tone, Rgb] = {
    "plain": (236, 233, 224),
    "good": (88, 214, 132),
    "bad": (255, 104, 88),
    "party": (84, 172, 255),
    "foes": (240, 78, 62),
    "neutral": (232, 164, 84),
}

INK: Rgb = (17, 16, 21)
WHITE: Rgb = (255, 255, 255)
GOLD: Rgb = (255, 208, 84)
SECRET: Rgb = (204, 122, 255)
"""Marks what only the GM knows."""

BACKDROP: Rgb = (15, 16, 20)
FOG = BACKDROP
"""The unknown looks the same as what lies beyond the map's edge."""

FLOOR: Rgb = (184, 172, 150)
WALL: Rgb = (82, 83, 96)
ROCK: Rgb = (27, 27, 33)
SHALLOW: Rgb = (84, 168, 200)
DEEP: Rgb = (28, 84, 152)
FOAM: Rgb = (220, 243, 246)
WOOD: Rgb = (176, 112, 52)
LEAF: Rgb = (56, 124, 60)
RUBBLE: Rgb = (134, 126, 116)
IRON: Rgb = (62, 64, 74)
GLASS: Rgb = (164, 222, 244)


LOST_HEALTH: Rgb = (132, 30, 30)
"""The empty part of a health bar."""


def health_color(health: float) -> Rgb:
    return TONES["good"] if health > 0.5 else GOLD if health > 0.25 else TONES["bad"]


def mixed(color: Rgb, other: Rgb, share: float) -> Rgb:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(color, other, strict=True))
    return red, green, blue


@lru_cache(maxsize=1024)
def lit(color: Rgb, light: float) -> Rgb:
    """Lighter above 0 and darker below, as far as white at 1 and ink at -1."""
    return mixed(color, WHITE if light > 0 else INK, abs(light))
