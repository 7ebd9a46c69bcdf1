"""Smooth shapes. Sprites are written as SVG on a canvas that runs from -50 to 50 both ways."""

from collections.abc import Iterable
from io import BytesIO
from math import cos, radians, sin

import pygame
from pygame import FRect, Surface, Vector2

from vtt.board.lines import span_within
from vtt.render.cache import sprite
from vtt.render.camera import Position, pixel
from vtt.render.palette import INK, Rgb
from vtt.render.surfaces import clear, stamp


def drawn(shapes: Iterable[str], px: int, reach: int = 50) -> Surface:
    """A sprite of the canvas from `-reach` to `reach`."""
    canvas = f'viewBox="{-reach} {-reach} {2 * reach} {2 * reach}" width="{2 * reach}" height="{2 * reach}"'
    svg = f'<svg {canvas}><g stroke-linejoin="round" stroke-linecap="round">{"".join(shapes)}</g></svg>'
    image = clear((max(px, 1),) * 2)
    image.blit(pygame.image.load_sized_svg(BytesIO(svg.encode()), image.size))
    return image


def paint(fill: Rgb | None = None, line: float = 0, ink: Rgb = INK, opacity: float = 1) -> str:
    """How a shape is filled and outlined."""
    style = f'fill="{f"rgb{fill}" if fill else "none"}" opacity="{opacity:.3f}"'
    if line:
        style += f' stroke="rgb{ink}" stroke-width="{line:.2f}"'
    return style


def disc(x: float, y: float, radius: float, style: str) -> str:
    return f'<circle cx="{x:.2f}" cy="{y:.2f}" r="{radius:.2f}" {style}/>'


def box(x: float, y: float, wide: float, high: float, style: str, corner: float = 0) -> str:
    return f'<rect x="{x:.2f}" y="{y:.2f}" width="{wide:.2f}" height="{high:.2f}" rx="{corner}" {style}/>'


def path(steps: str, style: str) -> str:
    return f'<path d="{steps}" {style}/>'


def polygon(points: Iterable[Position], style: str) -> str:
    return path("M" + "L".join(f"{x:.2f} {y:.2f}" for x, y in points) + "Z", style)


def arc(radius: float, start: float, sweep: float, style: str) -> str:
    """Part of a circle about the centre, clockwise from the bearing `start`."""
    (ax, ay), (bx, by), (cx, cy) = (polar(radius, start + sweep * share) for share in (0, 0.5, 1))
    bend = f"A{radius} {radius} 0 0 1"
    return path(f"M{ax:.2f} {ay:.2f}{bend} {bx:.2f} {by:.2f}{bend} {cx:.2f} {cy:.2f}", style)


def dashed_ring(radius: float, dashes: int, style: str) -> str:
    """Made of arcs, because SDL draws SVG's own dashes a little differently each time."""
    return square_ended(arc(radius, 360 * n / dashes, 212 / dashes, style) for n in range(dashes))


def square_ended(lines: Iterable[str]) -> str:
    return f'<g stroke-linecap="butt">{"".join(lines)}</g>'


def group(shapes: Iterable[str], transform: str) -> str:
    return f'<g transform="{transform}">{"".join(shapes)}</g>'


def polar(radius: float, bearing: float, about: Position = (0, 0)) -> Position:
    """The bearing is in degrees, clockwise from straight up."""
    return about[0] + radius * sin(radians(bearing)), about[1] - radius * cos(radians(bearing))


def star(points: int, outer: float, inner: float) -> list[Position]:
    return [polar(inner if index % 2 else outer, 180 * index / points) for index in range(2 * points)]


def fill_polygon(surface: Surface, color: Rgb, points: list[Vector2]) -> None:
    pygame.draw.aalines(surface, color, True, points)
    pygame.draw.polygon(surface, color, [(pixel(x), pixel(y)) for x, y in points])


def clipped(rect: FRect, a: Position, b: Position) -> tuple[Vector2, Vector2] | None:
    """The part of a line that is within a rectangle. `FRect.clipline` never returns for some that graze a corner."""
    if rect.collidepoint(a) and rect.collidepoint(b):
        return Vector2(a), Vector2(b)
    span = span_within((a, b), (rect.left, rect.top, rect.right, rect.bottom))
    return (Vector2(a).lerp(b, span[0]), Vector2(a).lerp(b, span[1])) if span else None


def stroke(surface: Surface, color: Rgb, a: Position, b: Position, width: float, *, capped: bool = True) -> None:
    """A thick line straight onto a surface, with round ends if it is `capped`."""
    inside = clipped(FRect(surface.get_rect()).inflate(4 * width + 8, 4 * width + 8), a, b)
    if not inside:
        return
    start, end = Vector2(inside[0]) - (0.5, 0.5), Vector2(inside[1]) - (0.5, 0.5)
    if width < 2:
        pygame.draw.aaline(surface, color, start, end)
        return
    if start != end:
        aside = (end - start).normalize().rotate(90) * (width - 1) / 2
        fill_polygon(surface, color, [start + aside, end + aside, end - aside, start - aside])
    if capped:
        cap = _dot(color, round(width))
        stamp(surface, cap, a)
        stamp(surface, cap, b)


@sprite
def _dot(color: Rgb, px: int) -> Surface:
    return drawn([disc(0, 0, 50, paint(color))], px)
