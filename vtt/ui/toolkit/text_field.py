"""The text field that has the keyboard. pygame-gui does the editing: cursor, selection and clipboard."""

from collections.abc import Callable
from functools import lru_cache
from importlib.resources import files
from typing import TYPE_CHECKING

import pygame
from pygame import Rect, Surface

from vtt.engine.orders.words import LONGEST_ORDER
from vtt.render.glyphs import text as lettering
from vtt.render.palette import Rgb, lit
from vtt.ui.toolkit import theme
from vtt.ui.toolkit.hit_regions import Pos

if TYPE_CHECKING:
    from pygame_gui import UIManager
    from pygame_gui.elements import UITextEntryLine

_FIRST_CJK = "\u2e80"


class TextField:
    """The line of text that is being typed. A window has at most one; other fields are only drawn."""

    def __init__(self, key: str, text: str) -> None:
        self.key = key
        self.text = text
        self.changed: Callable[[str], object] | None = None
        self.committed: Callable[[str], object] | None = None
        self.commits_on_leaving = False
        self.held = False
        """It is its dialog's only field, and has the keyboard until that closes."""
        self.rect = Rect(0, 0, 0, 0)
        self.composition = ""
        """What an input method has so far, and has not yet committed."""
        self._px = 0
        self._line: UITextEntryLine | None = None

    def close(self) -> None:
        if self._line:
            self._line.kill()
        self._line = None

    def draw(self, surface: Surface, rect: Rect, px: int, pointer: Pos) -> None:
        import pygame_gui

        cjk = any(character >= _FIRST_CJK for character in self.text)
        manager = _manager(px, "NotoSansSC-Regular.otf" if cjk else "NotoSans-Regular.ttf")
        if self._line is None or (rect, px) != (self.rect, self._px) or self._line.ui_manager is not manager:
            fresh = self._line is None
            self.close()
            self.rect = rect.copy()
            self._px = px
            self._line = pygame_gui.elements.UITextEntryLine(rect, manager)
            self._line.set_text_length_limit(LONGEST_ORDER)
            self._line.set_text(self.text)  # Unlike the constructor, this does not try to translate it.
            self._line.focus()
            self._line.edit_position = len(self.text)
            self._line.cursor_has_moved_recently = True
            self._line.select_range = [0, len(self.text)] if fresh else [0, 0]
        manager.mouse_position = pointer
        if (shape := self._line.drawable_shape) and shape.text_box_layout:
            shape.text_box_layout.edit_cursor_width = _stroke(px)  # No theme sets this.
        self._line.update(0.05)
        if self._line.image:
            surface.blit(self._line.image, rect, special_flags=pygame.BLEND_PREMULTIPLIED)
        if self.composition:
            self._draw_composition(surface, self.text[: self._line.edit_position])

    def _draw_composition(self, surface: Surface, before: str) -> None:
        """Underlined, at the caret."""
        words = lettering.label(self.composition, self._px, theme.TEXT)
        room = self.rect.inflate(-self._px, -2 * _stroke(self._px))
        words = words.subsurface(words.get_rect().clip(words.get_width() - room.width, 0, room.width, room.height))
        place = words.get_rect(midleft=(room.x + lettering.width(before, self._px, False), room.centery)).clamp(room)
        surface.fill(lit(theme.ACCENT, -0.7), place)
        surface.blit(words, place)
        surface.fill(theme.ACCENT, (place.x, place.bottom - _stroke(self._px), place.width, _stroke(self._px)))

    def take(self, event: pygame.Event) -> None:
        """Handles an event of the keyboard or the pointer."""
        if event.type == pygame.TEXTEDITING:
            self.composition = event.text
            return
        if event.type == pygame.TEXTINPUT:
            self.composition = ""
        if self._line is None:
            return
        self._line.process_event(event)
        self._line.update(0)
        if (text := self._line.get_text()) != self.text:
            self.text = text
            if self.changed:
                self.changed(text)


def _stroke(px: int) -> int:
    """The width of the border and the caret, for text of this size."""
    return max(round(px / 6), 2)


@lru_cache(maxsize=4)
def _manager(px: int, font: str) -> "UIManager":
    import pygame_gui

    pygame.register_quit(_manager.cache_clear)

    def colour(rgb: Rgb) -> str:
        return "#{:02x}{:02x}{:02x}".format(*rgb)

    colours = {
        "dark_bg": lit(theme.ACCENT, -0.86),
        "normal_border": theme.ACCENT,
        "normal_text": theme.TEXT,
        "text_cursor": theme.ACCENT,
        "selected_bg": lit(theme.ACCENT, -0.55),
        "selected_text": theme.TEXT,
    }
    look = {
        "colours": {name: colour(rgb) for name, rgb in colours.items()},
        "font": {"name": font, "size": str(px), "regular_path": str(files("pygame_gui") / "data" / font)},
        "misc": {
            "shape": "rectangle",
            "border_width": str(_stroke(px)),
            "shadow_width": "0",
            "padding": f"{px // 3},0",
        },
    }
    return pygame_gui.UIManager((16384, 16384), {"text_entry_line": look}, enable_live_theme_updates=False)
