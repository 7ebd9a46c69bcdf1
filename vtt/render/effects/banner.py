"""A banner: capitals between two fine rules, on a dark band that fades away at both ends."""

import numpy as np
import pygame
from pygame import Surface

from vtt.render.cache import sprite
from vtt.render.glyphs import text
from vtt.render.glyphs.fonts import CAPITALS, font_of, has_letters
from vtt.render.palette import INK, Rgb, lit
from vtt.render.smoothing import rise
from vtt.render.surfaces import clear, stamp
from vtt.render.vector import drawn, paint, polygon, star

_LONGEST = 200


@sprite
def banner(words: str, color: Rgb, widest: int, height: int) -> Surface:
    """Long words are set smaller, and then cut short."""
    words, room = " ".join(words[:_LONGEST].split()), max(widest - 2 * height, 1)
    px = round(height * 0.52)
    px = max(min(px, px * room // max(_lettering(words, px, color).width, 1)), px // 2, 1)
    letters = _lettering(text.shortened(words, px, room, True), px, color)
    band = clear((max(min(letters.width + 4 * height, widest), 1), height))
    edge, rule = height // 10, max(height // 40, 1)
    band.fill((*INK, 232), (0, edge, band.width, height - 2 * edge))
    for y in (edge, height - edge - rule):
        band.fill(color, (0, y, band.width, rule))
    across = np.arange(band.width)
    fade = rise(np.minimum(across, across[::-1]) / (1.6 * height))
    alpha = pygame.surfarray.pixels_alpha(band)
    alpha[...] = alpha * fade[:, None]
    del alpha
    jewel = drawn([polygon(star(2, 42, 42), paint(lit(color, 0.3), 12))], 2 * edge)
    for middle in (edge + rule / 2, height - edge - rule / 2):
        stamp(band, jewel, (band.width / 2, middle))
    stamp(band, letters, (band.width / 2, height / 2))
    return band


def _lettering(words: str, px: int, color: Rgb) -> Surface:
    """Lit from above. The face has only Latin letters, so any other script is set in the usual one."""
    if words and has_letters(CAPITALS, words):
        thin = font_of(CAPITALS, px, False).render(words, True, lit(color, 0.55))
        weight = max(px // 26, 1)  # Its hairlines would be lost from across a room.
        letters = clear((thin.width + weight, thin.height + weight))
        letters.fblits([(thin, (x, y)) for x in range(weight + 1) for y in range(weight)])
    else:
        letters = text.label(words, px, lit(color, 0.55), True).copy()
    pixels = pygame.surfarray.pixels3d(letters)
    shares = np.clip(np.linspace(-0.7, 1.5, letters.height), 0, 1)[:, None]
    pixels[...] = (np.array(lit(color, 0.75)) * (1 - shares) + np.array(color) * shares).astype(np.uint8)
    del pixels
    return letters
