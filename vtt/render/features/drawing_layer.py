"""Puts the GM's strokes, labels and templates on the screen. What is for the GM alone is edged in purple."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

from pygame import Surface

from vtt.board.drawings import Drawings, Ink, Label, Stroke
from vtt.board.squares import Square, centre
from vtt.engine.model.view import Audience, View
from vtt.render.cache import coarse
from vtt.render.camera import Camera
from vtt.render.effects.marks import draw_area
from vtt.render.glyphs import text
from vtt.render.glyphs.icons import icon
from vtt.render.palette import INK, SECRET, Rgb
from vtt.render.surfaces import stamp
from vtt.render.vector import stroke

INK_COLORS: dict[Ink, Rgb] = {
    "red": (255, 96, 80),
    "yellow": (255, 216, 72),
    "green": (88, 220, 120),
    "blue": (92, 180, 255),
    "white": (248, 246, 240),
}
_squares_of = lru_cache(maxsize=64)(frozenset[Square])


def draw_drawings(surface: Surface, camera: Camera, view: View) -> None:
    drawings = view.board.drawings
    draw_all(surface, camera, drawings if view.audience == Audience.GM else drawings.public())


def draw_all(surface: Surface, camera: Camera, drawings: Drawings) -> None:
    for template in drawings.templates:
        edge = SECRET if template.secret else None
        draw_area(surface, camera, _squares_of(template.at), INK_COLORS[template.color], edge)
    _draw_strokes(surface, camera, drawings.strokes)
    for label in drawings.labels:
        _draw_label(surface, camera, label)


def _draw_strokes(surface: Surface, camera: Camera, strokes: Iterable[Stroke]) -> None:
    """All the edges come first, so that strokes which cross join up."""
    width, clip = min(max(camera.scale * 0.1, 2), 14), surface.get_clip().inflate(40, 40)
    shown = []
    for each in strokes:
        points = [*map(camera.to_screen, each.points)]
        shown += [(each, a, b) for a, b in pairwise(points if points[1:] else points * 2) if clip.clipline(a, b)]
    for each, a, b in shown:
        stroke(surface, SECRET if each.secret else INK, a, b, width + max(width * (1 if each.secret else 0.5), 2))
    for each, a, b in shown:
        stroke(surface, INK_COLORS[each.color], a, b, width)


def _draw_label(surface: Surface, camera: Camera, label: Label) -> None:
    px, (x, y) = coarse(min(max(camera.scale * 0.5, 12), 64)), camera.to_screen(centre(label.at))
    if surface.get_clip().inflate(px * (len(label.text) + 4), 3 * px).collidepoint(x, y):
        words = text.outlined(label.text, px, INK_COLORS[label.color])
        stamp(surface, words, (x, y))
        if label.secret:
            for color, shift in ((INK, px / 14), (SECRET, 0)):
                stamp(surface, icon("eye-off", px, color), (x - words.width / 2 - 0.6 * px + shift, y + shift))
