"""Shaded squares, arrows and name tags."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import pairwise
from math import floor
from typing import NamedTuple

import pygame
from pygame import Rect, Surface, Vector2

from vtt.board.squares import Point, Square, centre
from vtt.engine.model.view import Arrow, Shade
from vtt.render.cache import sprite
from vtt.render.camera import Block, Camera, Position, rect_of, turned
from vtt.render.glyphs import text
from vtt.render.palette import INK, TONES, WHITE, Rgb, lit
from vtt.render.surfaces import clear
from vtt.render.tokens.token_layout import Place
from vtt.render.vector import fill_polygon, stroke

_WASH_PX = 512


class Outline(Shade):
    """A shade that stays on the map for long, and so leaves the ground its colours."""


def draw_shade(surface: Surface, camera: Camera, shade: Shade) -> None:
    if isinstance(shade, Outline):
        _draw_outline(surface, camera, shade.squares, TONES[shade.tone], lit(TONES[shade.tone], 0.35))
    else:
        draw_area(surface, camera, shade.squares, TONES[shade.tone])


def draw_area(
    surface: Surface, camera: Camera, squares: frozenset[Square], color: Rgb, edge: Rgb | None = None
) -> None:
    """Tinted squares, outlined in the same colour unless `edge` is another."""
    wash, origin, clip = _wash(color), camera.origin, surface.get_clip()
    rows = (row.move(origin).clip(clip) for row in _laid_out(squares, camera.scale, camera.turns).rows)
    parts = (
        (wash, (x, y), (0, 0, row.right - x, row.bottom - y))
        for row in rows
        for y in range(row.top, row.bottom, _WASH_PX)
        for x in range(row.left, row.right, _WASH_PX)
    )
    surface.blits(parts, False)
    _draw_outline(surface, camera, squares, color, edge or color)


def _draw_outline(surface: Surface, camera: Camera, squares: frozenset[Square], color: Rgb, edge: Rgb) -> None:
    area, origin, clip = _laid_out(squares, camera.scale, camera.turns), camera.origin, surface.get_clip()
    for ink, rects in ((lit(color, -0.65), area.dark_edge), (edge, area.bright_core)):
        for rect in rects:
            surface.fill(ink, rect.move(origin).clip(clip))


class _Area(NamedTuple):
    """Shaded squares and their outline, in pixels from the camera's origin."""

    rows: list[Rect]
    dark_edge: list[Rect]
    bright_core: list[Rect]


@lru_cache(maxsize=32)
def _laid_out(squares: frozenset[Square], scale: float, turns: int) -> _Area:
    rows, edges = ([rect_of(block, scale, (0, 0)) for block in blocks] for blocks in _traced(squares, turns))
    width = min(max(round(scale / 20), 2), 6)
    return _Area(rows, *([edge.inflate(w, w) for edge in edges] for w in (width + 2, width)))


@sprite
def _wash(color: Rgb) -> Surface:
    wash = clear((_WASH_PX, _WASH_PX))
    wash.fill((*color, 64))
    return wash


@lru_cache(maxsize=32)
def _traced(squares: frozenset[Square], turns: int) -> tuple[list[Block], list[Block]]:
    """The squares of the turned board as rows, and the straight stretches of their outline."""
    squares = frozenset((floor(x), floor(y)) for x, y in (turned(centre(square), turns) for square in squares))
    rows = [(a, y, b - a, 1) for y, a, b in _runs((y, x) for x, y in squares)]
    # An edge is on the outline if just one of the two squares beside it is shaded.
    level = {(y, x) for x, y in squares} ^ {(y + 1, x) for x, y in squares}
    upright = squares ^ {(x + 1, y) for x, y in squares}
    edges = [(a, y, b - a, 0) for y, a, b in _runs(level)]
    return rows, edges + [(x, a, 0, b - a) for x, a, b in _runs(upright)]


def _runs(cells: Iterable[tuple[int, int]]) -> list[list[int]]:
    """Each unbroken run along a line: the line, where the run starts and where it stops."""
    runs: list[list[int]] = []
    for line, place in sorted(cells):
        if runs and runs[-1][0] == line and runs[-1][2] == place:
            runs[-1][2] += 1
        else:
            runs.append([line, place, place + 1])
    return runs


def draw_hover(surface: Surface, camera: Camera, square: Square) -> None:
    width = min(max(round(camera.scale / 28), 1), 3)
    pygame.draw.rect(surface, WHITE, camera.rect_of(square), width, min(round(camera.scale / 10), 8))


def _middle(arrow: Arrow, square: Square) -> Point:
    return square[0] + arrow.span / 2, square[1] + arrow.span / 2


def course(arrow: Arrow, places: Mapping[str, Place]) -> list[Point]:
    """The points that an arrow passes. It stops at the edge of a token that it is aimed at, so that its head shows."""
    points = [_middle(arrow, square) for square in arrow.path]
    start, end = (places.get(name or "") for name in arrow.between)
    if start:
        points[0] = start.at
    if end:
        tip = Vector2(end.at).move_towards(points[-2], end.size / 2)
        points[-1] = tip.x, tip.y
    return points


def draw_arrow(surface: Surface, camera: Camera, arrow: Arrow, places: Mapping[str, Place]) -> None:
    points = [Vector2(camera.to_screen(point)) for point in course(arrow, places)]
    points = points[:1] + [b for a, b in pairwise(points) if a != b]
    if len(points) < 2:
        return
    if not arrow.dashed:
        points = _corners(points)
    width = min(max(camera.scale * 0.1, 3), 12)
    edge, tip, way = max(width / 4, 1.5), points[-1], (points[-1] - points[-2]).normalize()
    points[-1] = tip.move_towards(points[-2], 2.6 * width)
    lines = list(_dashes(points, 2.2 * width) if arrow.dashed else pairwise(points))
    for color, spread in ((INK, edge), (TONES[arrow.tone], 0)):
        for a, b in lines:
            stroke(surface, color, (a.x, a.y), (b.x, b.y), width + 2 * spread)
        base, aside = tip - way * (3 * width + spread), way.rotate(90) * (1.7 * width + 1.7 * spread)
        fill_polygon(surface, color, [tip + way * 2 * spread, base + aside, base - aside])


def _corners(points: list[Vector2]) -> list[Vector2]:
    """Without the points that lie on a straight run, which is then drawn in one stroke."""
    triples = zip(points, points[1:], points[2:], strict=False)
    return [points[0], *(b for a, b, c in triples if abs((b - a).angle_to(c - b)) > 0.1), points[-1]]


def _dashes(points: list[Vector2], length: float) -> Iterator[tuple[Vector2, Vector2]]:
    for a, b in pairwise(points):
        count = max(round(a.distance_to(b) / length / 2), 1)
        yield from ((a.lerp(b, n / count), a.lerp(b, (n + 0.45) / count)) for n in range(count))


def draw_arrow_label(surface: Surface, camera: Camera, arrow: Arrow) -> None:
    if arrow.label and arrow.path:
        x, y = camera.to_screen(_middle(arrow, arrow.path[-1]))
        draw_tag(surface, camera, arrow.label, TONES[arrow.tone], (x, y - min(camera.scale * 0.58, 90)))


def draw_tag(surface: Surface, camera: Camera, words: str, color: Rgb, at: Position) -> None:
    """Words on a dark plate, above a position, and kept on the screen if that position is."""
    tag, screen = _tag(words, _tag_size(camera), color), Rect((0, 0), camera.size)
    rect = tag.get_rect(midbottom=at)
    if screen.inflate(camera.scale, camera.scale * 2).collidepoint(at):
        surface.blit(tag, rect.clamp(screen))


def draw_tags_round(surface: Surface, camera: Camera, tags: list[tuple[str, Rgb, Rect]]) -> None:
    """Words for each of a huddle of things: over or under the huddle, on the thing's side, and off each other."""
    screen = Rect((0, 0), camera.size)
    huddle = tags[0][2].unionall([thing for _, _, thing in tags])
    taken: list[Rect] = []
    for words, color, thing in sorted(tags, key=lambda tag: -abs(tag[2].centery - huddle.centery)):
        tag = _tag(words, _tag_size(camera), color)
        rect = tag.get_rect(center=thing.center)
        if thing.centerx < huddle.centerx - 1:
            rect.right = min(rect.right, huddle.centerx - 1)
        elif thing.centerx > huddle.centerx + 1:
            rect.left = max(rect.left, huddle.centerx + 1)
        rect.clamp_ip(screen)
        over = [rect.move_to(bottom=huddle.top - row * rect.height) for row in range(len(tags))]
        under = [rect.move_to(top=huddle.bottom + row * rect.height) for row in range(len(tags))]
        places = over + under if thing.centery < huddle.centery else under + over
        taken.append(next((p for p in places if screen.contains(p) and p.collidelist(taken) < 0), rect))
        surface.blit(tag, taken[-1])


def _tag_size(camera: Camera) -> int:
    return round(min(max(camera.scale * 0.3, camera.size[1] / 40, 14), max(camera.size[1] / 32, 18)))


@sprite
def _tag(words: str, px: int, color: Rgb) -> Surface:
    line = text.label(text.shortened(words, px, 24 * px, True), px, lit(color, 0.6), True)
    tag = clear((line.width + px, line.height + px // 5))
    pygame.draw.rect(tag, (*INK, 230), tag.get_rect(), border_radius=px // 3)
    pygame.draw.rect(tag, color, tag.get_rect(), max(px // 14, 1), px // 3)
    tag.blit(line, line.get_rect(center=tag.get_rect().center))
    return tag
