"""The field of several paragraphs that has the keyboard."""

from bisect import bisect_right

import pygame
from pygame import Rect, Surface

from vtt.board.checked_types import LONGEST_TEXT
from vtt.render.glyphs import text as lettering
from vtt.render.palette import lit
from vtt.ui.toolkit import theme
from vtt.ui.toolkit.hit_regions import Pos, chord
from vtt.ui.toolkit.text_field import TextField


def line_step(px: int) -> int:
    return round(px * 1.36)


def laid_out(text: str, px: int, width: int) -> list[tuple[int, str]]:
    """The lines in a field of that width, each with its place in the text."""
    lines, start = [], 0
    for paragraph in text.split("\n"):
        at = 0
        for line in lettering.wrapped(paragraph, px, max(width - px, 1)):
            at = paragraph.index(line, at)
            lines.append((start + at, line))
            at += len(line)
        start += len(paragraph) + 1
    return lines


class TextArea(TextField):
    """Enter begins a new line. It has no scrolling of its own: the pen makes it as tall as its text."""

    def __init__(self, key: str, text: str) -> None:
        super().__init__(key, text)
        self._caret = self._anchor = len(text)
        self._dragging = False
        self.moved = False
        """The caret has moved since the pen last brought it into view."""

    def _place_of(self, index: int) -> tuple[int, int]:
        """A character's pixel, from the corner of the text."""
        lines = laid_out(self.text, self._px, self.rect.width)
        row = max(bisect_right(lines, index, key=lambda line: line[0]) - 1, 0)
        return lettering.width(self.text[lines[row][0] : index], self._px), row * line_step(self._px)

    def _index_at(self, x: int, y: int) -> int:
        lines = laid_out(self.text, self._px, self.rect.width)
        start, line = lines[min(max(y // line_step(self._px), 0), len(lines) - 1)]
        return start + min(range(len(line) + 1), key=lambda count: abs(lettering.width(line[:count], self._px) - x))

    def _index_under(self, pos: Pos) -> int:
        return self._index_at(pos[0] - self.rect.x - self._px // 2, pos[1] - self.rect.y - self._px // 2)

    @property
    def caret(self) -> Rect:
        x, y = self._place_of(self._caret)
        return Rect(self.rect.x + self._px // 2 + x, self.rect.y + self._px // 2 + y, 2, line_step(self._px))

    def draw(self, surface: Surface, rect: Rect, px: int, pointer: Pos) -> None:
        is_fresh, self.rect, self._px = not self._px, rect.copy(), px
        if is_fresh and rect.collidepoint(pointer):
            self._caret = self._anchor = self._index_under(pointer)
        pygame.draw.rect(surface, lit(theme.ACCENT, -0.86), rect)
        pygame.draw.rect(surface, theme.ACCENT, rect, 2)
        first, last = sorted((self._caret, self._anchor))
        for row, (start, line) in enumerate(laid_out(self.text, px, rect.width)):
            place = Rect(rect.x + px // 2, rect.y + px // 2 + row * line_step(px), rect.width, line_step(px))
            if place.colliderect(surface.get_clip()):
                left, right = (lettering.width(line[: max(end - start, 0)], px) for end in (first, last))
                pygame.draw.rect(
                    surface, lit(theme.ACCENT, -0.55), (place.x + left, place.y, right - left, place.height)
                )
                words = lettering.label(line, px, theme.TEXT)
                surface.blit(words, words.get_rect(midleft=place.midleft))
        if self.composition:
            words = lettering.label(self.composition, px, theme.TEXT)
            surface.fill(lit(theme.ACCENT, -0.7), place := words.get_rect(midleft=self.caret.midleft).clamp(rect))
            surface.blit(words, place)
        pygame.draw.rect(surface, theme.ACCENT, self.caret)

    def take(self, event: pygame.Event) -> None:
        if event.type == pygame.TEXTEDITING:
            self.composition = event.text
        elif event.type == pygame.TEXTINPUT:
            self.composition = ""
            self._put(event.text)
        elif event.type == pygame.KEYDOWN:
            self._key(chord(event))
        elif event.type == pygame.MOUSEBUTTONDOWN:
            self._caret = self._anchor = self._index_under(event.pos)
            self._dragging = True
        elif self._dragging and event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONUP):
            self._caret, self._dragging = self._index_under(event.pos), event.type == pygame.MOUSEMOTION

    def _key(self, key: str) -> None:
        first, last = sorted((self._caret, self._anchor))
        if (goal := self._goal(key.replace("shift+", ""))) is not None:
            self._caret, self.moved = min(max(goal, 0), len(self.text)), True
            self._anchor = self._anchor if "shift+" in key else self._caret
        elif key in ("enter", "shift+enter"):
            self._put("\n")
        elif key in ("backspace", "delete"):
            if first == last:
                self._anchor = max(first - 1, 0) if key == "backspace" else first + 1
            self._put("")
        elif key == "ctrl+a":
            self._anchor, self._caret = 0, len(self.text)
        elif key == "ctrl+v":
            self._put("\n".join(pygame.scrap.get_text().splitlines()))
        elif key in ("ctrl+c", "ctrl+x") and first < last:
            pygame.scrap.put_text(self.text[first:last])
            if key == "ctrl+x":
                self._put("")

    def _goal(self, key: str) -> int | None:
        """Where a key takes the caret, if it is one that moves it."""
        (x, y), step = self._place_of(self._caret), line_step(self._px)
        if place := {"up": (x, y - step), "down": (x, y + step), "home": (0, y), "end": (self.rect.width, y)}.get(key):
            return self._index_at(*place)
        return {"left": self._caret - 1, "right": self._caret + 1, "ctrl+home": 0, "ctrl+end": len(self.text)}.get(key)

    def _put(self, words: str) -> None:
        """In place of the selection."""
        first, last = sorted((self._caret, self._anchor))
        rest = self.text[last:]
        words = words[: LONGEST_TEXT - first - len(rest)]
        self.text = self.text[:first] + words + rest
        self._caret = self._anchor = first + len(words)
        self.moved = True
