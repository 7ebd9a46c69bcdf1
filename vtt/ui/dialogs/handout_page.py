"""A handout as the players see it: a page with a title, a picture and paragraphs, as large as the room allows."""

from dataclasses import dataclass
from functools import lru_cache

import pygame
from pygame import Rect, Surface

from vtt.board.features import Handout
from vtt.render.glyphs import text
from vtt.render.glyphs.fonts import has_serifs
from vtt.render.palette import BACKDROP
from vtt.render.parchment import parchment
from vtt.render.picture_cache import decoded
from vtt.ui.toolkit.layout import cut
from vtt.ui.toolkit.screen import Dialog
from vtt.ui.toolkit.widgets import Pen

INK, RUBRIC = (46, 32, 20), (122, 36, 24)
_LINES_A_SCREEN = (15, 17, 19, 21, 24, 27, 30, 34)
"""The sizes of type that are tried, the largest first. What does not fit in the last one scrolls."""


@dataclass(frozen=True)
class _Layout:
    size: tuple[int, int]
    margin: int
    px: int
    serif: bool
    title: tuple[str, ...]
    lines: tuple[tuple[str, int], ...]
    """Each with its height."""
    picture: Surface | None

    @property
    def title_px(self) -> int:
        return self.px * 3 // 2


@lru_cache(maxsize=2)
def _laid_out(handout: Handout, data: bytes | None, room: tuple[int, int]) -> _Layout:
    picture, serif = decoded(data), has_serifs(handout.title + handout.text)
    paragraphs = [line for line in handout.text.splitlines() if line.strip()]
    tallest, margin = room[1] * 95 // 100, max(room[1] // 14, 1)
    for count in _LINES_A_SCREEN:
        px = max(room[1] // count * (10 if serif else 8) // 10, 1)
        width = min(room[0] * 95 // 100, room[1] * (170 if picture or count > 19 else 125) // 100)
        title = text.wrapped(handout.title, px * 3 // 2, width - 2 * margin, serif=serif)[:3] if handout.title else []
        free = tallest - 2 * margin - (len(title) * px * 7 // 4 + px if title else 0)
        box = Rect(0, 0, max((width - 2 * margin) * (2 if paragraphs else 5) // 5, 1), max(free, 1))
        framed = picture.get_rect().fit(box).size if picture else (0, 0)
        across = max(width - 2 * margin - (framed[0] + margin * 2 // 3 if picture else 0), 1)
        lines = []
        for paragraph in paragraphs:
            *full, last = text.wrapped(paragraph, px, across, serif=serif)
            lines += [*((line, px * 5 // 4) for line in full), (last, px * 7 // 4)]
        needed = max(sum(height for _, height in lines), framed[1])
        if needed <= free:
            break
    if not paragraphs:
        width = max(framed[0], *(text.width(line, px * 3 // 2, serif=serif) for line in title), 0) + 2 * margin
    scaled = pygame.transform.smoothscale(picture, framed) if picture else None
    size = max(width, 1), max(tallest - max(free - needed, 0), 1)
    return _Layout(size, margin, px, serif, tuple(title), tuple(lines), scaled)


def draw_handout(pen: Pen, rect: Rect, handout: Handout, picture: bytes | None) -> None:
    page = _laid_out(handout, picture, rect.size)
    sheet, px = parchment(page.size), page.px
    pen.picture(sheet, rect)
    inner = sheet.get_rect(center=rect.center).inflate(-2 * page.margin, -2 * page.margin)
    for line in page.title:
        pen.picture(text.label(line, page.title_px, RUBRIC, serif=page.serif), cut(inner, "top", px * 7 // 4))
    if page.title:
        draw_flourish(pen.surface, cut(inner, "top", px))
    if page.picture:
        cell = cut(inner, "left", page.picture.width, page.margin * 2 // 3) if page.lines else inner
        pen.picture(page.picture, cell)
        pygame.draw.rect(pen.surface, INK, page.picture.get_rect(center=cell.center), max(px // 16, 1))
    spare = inner.height - sum(height for _, height in page.lines)
    with pen.scrolled(f"handout {hash(handout)}", inner) as column:
        column.take(max(spare // 2, 0))
        for line, height in page.lines:
            if (row := column.take(height)).colliderect(inner):
                words = text.label(line, px, INK, serif=page.serif)
                pen.surface.blit(words, words.get_rect(midleft=(row.x, row.y + px * 7 // 8)))


def draw_flourish(surface: Surface, rect: Rect) -> None:
    """A diamond between two tapering rules."""
    (x, y), reach, size = rect.center, rect.width // 4, rect.height / 7
    pygame.draw.polygon(surface, RUBRIC, [(x - size, y), (x, y - size), (x + size, y), (x, y + size)])
    for way in (-1, 1):
        near = x + way * size * 2.5
        pygame.draw.polygon(surface, RUBRIC, [(near, y - size / 5), (x + way * reach, y), (near, y + size / 5)])


@dataclass(eq=False)
class HandoutPreview(Dialog):
    """The page as the players' window shows it, in place of the editor."""

    handout: Handout
    picture: bytes | None

    def draw(self, pen: Pen, rect: Rect) -> None:
        pen.fill(rect, BACKDROP)
        draw_handout(pen, rect, self.handout, self.picture)
        corner = pen.box(100, 36).move_to(topright=pen.inset(rect, 10).topright)
        pen.button(corner, "Close", pen.window.dismiss, icon="close")
