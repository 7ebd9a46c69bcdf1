"""Lines, frames and labels that the editor draws over the map."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect, Surface

from vtt.board.features import Light, Wall
from vtt.board.squares import Point, centre
from vtt.board.terrain import Mask
from vtt.editor.model.grid_edits import spanning
from vtt.render.palette import INK, WHITE, Rgb
from vtt.render.vector import stroke
from vtt.ui.toolkit import theme
from vtt.ui.toolkit.widgets import SMALL, Pen
from vtt.ui.viewport import Viewport

_FINEST_GRID = 7
_DARK, _BOLD, _TRACED = (92, 94, 124), (0, 170, 220), (255, 110, 190)


def on_screen(viewport: Viewport, area: Rect) -> Rect:
    return viewport.camera.rect_between(area.topleft, area.bottomright).move(viewport.rect.topleft)


def draw_frame(pen: Pen, viewport: Viewport, area: Rect, color: Rgb = theme.ACCENT, *, sized: bool = False) -> None:
    rect, width = on_screen(viewport, area).clip(viewport.rect.inflate(40, 40)), pen.px(2)
    if rect:
        pygame.draw.rect(pen.surface, INK, rect.inflate(2 * width, 2 * width), 2 * width)
        pygame.draw.rect(pen.surface, color, rect.inflate(width, width), width)
    if rect and sized:
        draw_label(pen, viewport, f"{area.width} × {area.height}", rect.midtop)


def draw_label(pen: Pen, viewport: Viewport, words: str, above: tuple[int, int]) -> None:
    plate = Rect(0, 0, pen.width(words, SMALL, True) + pen.px(14), pen.px(22))
    plate.midbottom = above[0], above[1] - pen.px(6)
    plate.clamp_ip(viewport.rect)
    pen.fill(plate, theme.ACCENT, 5)
    pen.text(words, plate, SMALL, theme.ON_ACCENT, bold=True, align="centre")


def draw_line(pen: Pen, viewport: Viewport, points: Sequence[Point], color: Rgb = theme.ACCENT) -> None:
    """With a handle on each point."""
    places = [viewport.to_window(point) for point in points]
    for a, b in pairwise(places):
        stroke(pen.surface, color, a, b, pen.px(3))
    for place in filter(viewport.rect.collidepoint, places):
        pygame.draw.aacircle(pen.surface, INK, place, pen.px(6))
        pygame.draw.aacircle(pen.surface, color, place, pen.px(4))


def draw_light(pen: Pen, viewport: Viewport, light: Light, *, ringed: bool) -> None:
    """A bulb on a light's square, and perhaps a ring at its radius."""
    middle = viewport.to_window(centre(light.at))
    if ringed:
        pygame.draw.aacircle(pen.surface, theme.ACCENT, middle, light.radius * viewport.camera.scale, pen.px(2))
    badge = Rect(middle, (0, 0)).inflate(pen.px(22), pen.px(22))
    if badge.colliderect(viewport.rect):
        red, green, blue, _ = pygame.Color(light.color)
        pen.fill(badge, (red, green, blue), 11, INK)
        pen.icon("lightbulb" if light.on else "lightbulb-off", badge, 15, INK)


def draw_ghost(pen: Pen, picture: Surface, rect: Rect) -> None:
    ghost = picture.copy()
    ghost.set_alpha(170)
    pen.picture(ghost, rect)


@lru_cache(maxsize=2)
def _segments(walls: tuple[Wall, ...]) -> NDArray[np.float64]:
    return np.array([line for wall in walls for line in pairwise(wall.points)]).reshape(-1, 2, 2)


def draw_traced(pen: Pen, viewport: Viewport, walls: tuple[Wall, ...]) -> None:
    """Thin walls, in a colour that shows on any picture."""
    camera, canvas = viewport.camera, viewport.rect
    ends = _segments(walls) * camera.scale + np.add(camera.to_screen((0, 0)), canvas.topleft)
    shown = ends[((ends.max(1) >= canvas.topleft) & (ends.min(1) <= canvas.bottomright)).all(1)].tolist()
    for color, width in ((INK, pen.px(6)), (_TRACED, pen.px(3))):
        for a, b in shown:
            pygame.draw.line(pen.surface, color, a, b, width)


def draw_darkness(pen: Pen, viewport: Viewport, visible: Mask) -> None:
    """Over the squares that are not visible."""
    corners = viewport.square_at(viewport.rect.topleft), viewport.square_at(viewport.rect.bottomright)
    if area := spanning(corners).clip((0, 0), visible.shape[::-1]):
        lit = visible[area.top : area.bottom, area.left : area.right].T
        shades = pygame.surfarray.make_surface(np.where(lit[..., None], WHITE, _DARK).astype(np.uint8))
        rect = on_screen(viewport, area)
        pen.surface.blit(pygame.transform.scale(shades, rect.size), rect, special_flags=pygame.BLEND_RGB_MULT)


def draw_grid(pen: Pen, viewport: Viewport, board: Rect, *, bold: bool) -> None:
    """Faint, so that it shows on bare rock and hardly anywhere else. Over a picture it has to be `bold`."""
    whole = on_screen(viewport, board)
    shown = whole.clip(viewport.rect)
    width = pen.px(1)
    if viewport.camera.scale >= _FINEST_GRID * width:
        (left, top), (right, bottom) = (
            viewport.square_at(shown.topleft),
            viewport.square_at((shown.right - 1, shown.bottom - 1)),
        )
        lines = [
            Rect(viewport.rect_of((x, 0)).x - width // 2, shown.y, width, shown.height)
            for x in range(left + 1, right + 1)
        ]
        lines += [
            Rect(shown.x, viewport.rect_of((0, y)).y - width // 2, shown.width, width)
            for y in range(top + 1, bottom + 1)
        ]
        ink, blend = (_BOLD, 0) if bold else ((40, 41, 49), pygame.BLEND_RGB_MAX)
        for line in lines:
            pen.surface.fill(ink, line.clip(shown), blend)
    if outline := whole.inflate(2 * width, 2 * width).clip(viewport.rect.inflate(4 * width, 4 * width)):
        pygame.draw.rect(pen.surface, theme.LINE, outline, width)
