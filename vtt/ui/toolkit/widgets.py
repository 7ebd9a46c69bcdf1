"""Draws panels afresh from data, and notes where the pointer and the keys will act.

Sizes given to a pen are in design units, which it scales to the window; rectangles are in pixels.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Literal

import pygame
from pygame import Rect, Surface

from vtt.render.glyphs import text
from vtt.render.glyphs.icons import icon
from vtt.render.palette import Rgb, lit
from vtt.render.tokens import emblems
from vtt.ui.toolkit import theme
from vtt.ui.toolkit.hit_regions import Action, Hotkey, Layer, Spot, key_label
from vtt.ui.toolkit.layout import ROW, STRETCH, Column, Edge, Layout, cut, row_cells, split
from vtt.ui.toolkit.scrolling import Scroll, ScrollDrag
from vtt.ui.toolkit.text_area import TextArea, laid_out, line_step
from vtt.ui.toolkit.window_state import WindowState

Align = Literal["left", "centre", "right"]
Look = Literal["plain", "quiet", "primary", "on"]
BODY, SMALL, LARGE = 15, 13, 20


def _with_key(name: str, keys: str) -> str:
    """A button's name and the first of its keys. A digit is called a key, or it would read as a count."""
    first = key_label(keys.split()[0])
    return f"{name}  (key {first})" if first.isdecimal() else f"{name}  ({first})"


class Pen(Layout):
    """The widgets. Each call draws one, and notes in a layer what the pointer and the keys do to it."""

    def __init__(
        self, window: WindowState["Pen"], surface: Surface, layer: Layer, scale: float, *, live: bool = True
    ) -> None:
        super().__init__(scale)
        self.window = window
        self.surface = surface
        self.layer = layer
        self._list: Rect | None = None
        self._scroll: Scroll | None = None
        self.live = live
        """False under a dialog, where nothing answers the pointer."""

    def width(self, words: str, size: float = BODY, bold: bool = False) -> int:
        return text.width(words, self.px(size), bold)

    def line_height(self, size: float = BODY) -> int:
        return self.px(size * 1.36)

    def lines(self, words: str, width: int, size: float = BODY, bold: bool = False) -> list[str]:
        return text.wrapped(words, self.px(size), max(width, 1), bold)

    def hovered(self, rect: Rect) -> bool:
        spot = self.window.hovered
        return self.live and spot is not None and spot.rect == rect.clip(self.window.bounds)

    def spot(self, spot: Spot) -> None:
        """Makes an area answer the pointer. Where spots overlap, the last wins."""
        spot.rect = spot.rect.clip(self.window.bounds)
        spot.panel = self._list
        if spot.rect:
            self.layer.spots.append(spot)

    def hotkey(self, key: str, action: Action, does: str = "") -> None:
        """Binds a key, or several parted by spaces, until the next frame. What is drawn last wins.

        The sheet of keys lists those that say what they do.
        """
        for index, name in enumerate(key.split()):
            self.layer.keys[name] = Hotkey(action, "" if index else does)

    def fill(self, rect: Rect, color: Rgb, radius: float = 0, border: Rgb | None = None) -> None:
        if rect.width > 0 and rect.height > 0:
            pygame.draw.rect(self.surface, color, rect, border_radius=self.px(radius))
            if border:
                pygame.draw.rect(self.surface, border, rect, self.px(1), self.px(radius))

    def rule(self, rect: Rect, edge: Edge, color: Rgb = theme.LINE, width: float = 1) -> None:
        """A line along one edge of the rectangle, inside it."""
        self.fill(self.strip(rect, edge, width), color)

    def card(self, rect: Rect, border: Rgb = theme.LINE) -> None:
        """A plate that floats over the map, and keeps the pointer from it."""
        self.fill(rect, theme.PANEL, 9, border)
        self.spot(Spot(rect))

    def text(
        self,
        words: str,
        rect: Rect,
        size: float = BODY,
        color: Rgb = theme.TEXT,
        *,
        bold: bool = False,
        align: Align = "left",
    ) -> Rect:
        """One line, in the middle of the rectangle's height, shortened to fit."""
        if not rect.colliderect(self.surface.get_clip()):
            return rect
        line = text.label(text.shortened(words, self.px(size), rect.width, bold), self.px(size), color, bold)
        place = line.get_rect(center=rect.center)
        place.x = {"left": rect.x, "centre": place.x, "right": rect.right - place.width}[align]
        self.surface.blit(line, place)
        return place

    def cut_text(
        self, line: Rect, words: str, size: float, color: Rgb = theme.TEXT, *, bold: bool = False, gap: float = 0
    ) -> None:
        """Draws words at the left of a line, and cuts them off it, so that the next thing follows them."""
        cut(line, "left", self.text(words, line, size, color, bold=bold).width, self.px(gap))

    def labelled(self, column: Column, label: str, width: float) -> Rect:
        """Draws the label of a dialog's next row, and gives the room for its controls."""
        head, rest = self.row(column.row(ROW, 10), width, STRETCH, gap=0)
        self.text(label, head, color=theme.MUTED)
        return rest

    def paragraph(
        self, words: str, column: Column, size: float = BODY, color: Rgb = theme.TEXT, *, bold: bool = False
    ) -> Rect:
        top = column.y
        for line in self.lines(words, column.rect.width, size, bold):
            self.text(line, column.take(self.line_height(size)), size, color, bold=bold)
        return Rect(column.rect.x, top, column.rect.width, column.y - top)

    def icon(self, name: str, rect: Rect, size: float = 20, color: Rgb = theme.TEXT) -> None:
        """An icon, or for an emblem that has a face, that face in its own colours."""
        has_face = name.partition("+")[0] in emblems.faces() and emblems.exists(name)
        self.picture(emblems.picture(name, self.px(size * 1.3)) if has_face else icon(name, self.px(size), color), rect)

    def picture(self, picture: Surface, rect: Rect) -> None:
        self.surface.blit(picture, picture.get_rect(center=rect.center))

    def bar(self, rect: Rect, share: float, color: Rgb) -> None:
        self.fill(rect, theme.WELL, 3)
        self.fill(Rect(rect.topleft, (round(rect.width * min(max(share, 0), 1)), rect.height)), color, 3)

    def button_width(self, label: str, icon: str = "") -> int:
        if not label:
            return self.px(ROW + 4)
        return self.width(label, BODY, True) + self.px(48 if icon else 24)

    def cut_button(self, bar: Rect, edge: Edge, label: str, icon: str = "", gap: float = 4) -> Rect:
        """Cuts the room that a button needs from one end of a bar."""
        return cut(bar, edge, self.button_width(label, icon), self.px(gap))

    def button(
        self,
        rect: Rect,
        label: str,
        click: Action,
        *,
        icon: str = "",
        hint: str | Callable[[], str] = "",
        key: str = "",
        name: str = "",
        look: Look = "plain",
        disabled: str | None = None,
        stacked: bool = False,
        faint: bool = False,
        align: Align = "centre",
    ) -> None:
        """A button with a label, an icon or both. `stacked` puts the icon above the label.

        `name` names one that shows only an icon. `disabled` is the reason, which a click or a hover shows.
        """
        name = name or label
        ground = {"plain": theme.BUTTON, "quiet": None, "primary": theme.ACCENT, "on": lit(theme.ACCENT, -0.72)}[look]
        ink = {"primary": theme.ON_ACCENT, "on": theme.ACCENT}.get(look, theme.TEXT)
        if disabled is not None or faint:
            ground = theme.CARD if ground else None
            ink = theme.FAINT
        elif self.hovered(rect):
            ground = lit(ground, 0.12) if ground else theme.BUTTON
        if ground:
            self.fill(rect, ground, 6, theme.ACCENT if look == "on" else None)
        inner = self.inset(rect, 3 if stacked else 8, 0)
        if stacked:
            caption = cut(inner, "bottom", min(self.px(26), inner.height - self.px(24)))
            self.text(label, caption, SMALL, ink, align="centre")
            self.icon(icon or "circle-medium", inner.move(0, self.px(3)), 24, ink)
        elif not label:
            self.icon(icon, rect, 22, ink)
        else:
            bold = align == "centre" and look != "quiet"
            if align == "centre":
                content = self.width(label, BODY, bold) + (self.px(24) if icon else 0)
                cut(inner, "left", (inner.width - content) // 2)
            if icon:
                self.icon(icon, self.cut(inner, "left", 19, 5), 19, ink)
            self.text(label, inner, BODY, ink, bold=bold)

        def explained() -> str:
            title = _with_key(name, key) if key and self.window.has_keys else name
            more = "\n".join(filter(None, (hint() if callable(hint) else hint, disabled)))
            fits = label and self.width(label, SMALL if stacked else BODY) <= inner.width
            if more:
                return f"{title}\n{more}"
            return "" if fits and not key else title

        act = click if disabled is None else lambda: self.window.complain(disabled)
        self.spot(Spot(rect, name, click=act, hint=explained))
        self.hotkey(key, act, name)

    def icon_button(self, rect: Rect, name: str, icon: str, click: Action, key: str = "") -> None:
        """A quiet button that shows only an icon, and has its name as a hint."""
        self.button(rect, "", click, icon=icon, name=name, key=key, look="quiet")

    def toggle(self, rect: Rect, label: str, on: bool, flip: Action, *, hint: str = "", key: str = "") -> None:
        box = "checkbox-marked" if on else "checkbox-blank-outline"
        self.button(rect, label, flip, icon=box, hint=hint, key=key, look="quiet", align="left")

    def choice(self, rect: Rect, labels: list[str], chosen: str, choose: Callable[[str], object]) -> None:
        """Buttons side by side, of which one is on. They are equally wide, unless a label needs more than its share."""
        gap, needs = self.px(4), [self.width(label, BODY, True) + 2 * self.px(8) for label in labels]
        cells, spare = split(rect, len(labels), gap), rect.width - sum(needs) - gap * (len(labels) - 1)
        if spare >= 0 and max(needs) > cells[0].width:
            cells = row_cells(rect, [need + spare // len(labels) for need in needs], gap)
        for label, cell in zip(labels, cells, strict=True):
            self.button(cell, label, partial(choose, label), look="on" if label == chosen else "plain")

    def field(
        self,
        rect: Rect,
        key: str,
        value: str,
        commit: Callable[[str], object],
        *,
        change: Callable[[str], object] | None = None,
        placeholder: str = "",
        focus: bool = False,
        hint: str = "",
    ) -> None:
        """A line of text to edit. Enter commits it. With no `change` to follow the typing, so does leaving it.

        With `focus` it takes the keyboard whenever no other field has it.
        """
        window = self.window
        if focus and self.live and window.entry is None:
            window.focus(key, value)
        if self.live and (entry := window.entry) and entry.key == key:
            entry.changed = change
            entry.committed = commit
            entry.commits_on_leaving = change is None and not focus
            entry.held = focus
            entry.draw(self.surface, rect, self.px(BODY), window.pointer)
            window.entry_drawn = True
            hint = ""
        else:
            self.fill(rect, theme.CARD if self.hovered(rect) else theme.WELL, 0, theme.LINE)
            self.text(value, self.inset(rect, 8, 0))
        if not value and not (window.entry and window.entry.key == key and window.entry.text):
            self.text(placeholder, self.inset(rect, 12, 0), color=theme.FAINT)
        self.spot(Spot(rect, key, click=lambda: window.focus(key, value), hint=hint, is_field=True))

    def text_area(self, column: Column, key: str, value: str, commit: Callable[[str], object], least: int) -> None:
        """Paragraphs to edit, in a field of at least so many lines. Leaving it commits them."""
        window, px = self.window, self.px(BODY - 1)
        entry = window.entry if self.live and isinstance(window.entry, TextArea) and window.entry.key == key else None
        lines = laid_out(entry.text if entry else value, px, column.rect.width)
        rect = column.take(max(len(lines), least) * line_step(px) + px, self.px(6))
        if entry:
            entry.committed, entry.commits_on_leaving, window.entry_drawn = commit, True, True
            entry.draw(self.surface, rect, px, window.pointer)
            if entry.moved and self._scroll and (unseen := entry.caret.y - entry.caret.clamp(window.bounds).y):
                self._scroll.offset += unseen
                window.again = True
            entry.moved = False
        else:
            self.fill(rect, theme.CARD if self.hovered(rect) else theme.WELL, 0, theme.LINE)
            rows = self.column(rect.inflate(-px, 0), rect.y + px // 2)
            for _, line in lines:
                self.text(line, rows.take(line_step(px)).inflate(px, 0).move(px // 2, 0), BODY - 1)
        self.spot(Spot(rect, key, click=lambda: window.focus(key, value, TextArea), is_field=True))

    @contextmanager
    def attempt(self, rect: Rect) -> Iterator[None]:
        """Guards some drawing: if it raises, the rectangle gets a placeholder and the window goes on working."""
        rect = rect.copy()
        try:
            yield
        except Exception as error:
            self.window.on_fault(error)
            self.fill(rect, theme.WELL, 0, theme.WARNING)
            self.text("This cannot be shown.", rect, color=theme.MUTED, align="centre")

    @contextmanager
    def clipped(self, rect: Rect) -> Iterator[None]:
        clip = self.surface.get_clip()
        bounds = self.window.bounds
        self.surface.set_clip(clip.clip(rect))
        self.window.bounds = bounds.clip(rect)
        try:
            yield
        finally:
            self.surface.set_clip(clip)
            self.window.bounds = bounds

    @contextmanager
    def scrolled(self, key: str, rect: Rect) -> Iterator[Column]:
        """A column that scrolls, by wheel or by drag, once it is taller than the rectangle."""
        scroll = self.window.scrolls.setdefault(key, Scroll())
        scroll.by(0)  # The column may have shrunk since the last frame.
        self.spot(
            Spot(
                rect,
                wheel=lambda notches: scroll.by(-notches * self.px(60)),
                drag=lambda start, button: ScrollDrag(scroll, start, -1),
            )
        )
        gutter = self.px(10) if scroll.most else 0
        top = rect.y - scroll.offset
        column = self.column(Rect(rect.topleft, (rect.width - gutter, rect.height)), top)
        outer = self._list, self._scroll
        self._list, self._scroll = rect.inflate(self.px(20), 0), scroll
        with self.clipped(rect):
            yield column
        self._list, self._scroll = outer
        most, scroll.most = scroll.most, max(column.y - top - rect.height, 0)
        if bool(most) != bool(scroll.most) or scroll.offset > scroll.most:
            self.window.again = True
        if scroll.most and rect.height:
            self._scroll_bar(rect, scroll)

    def _scroll_bar(self, rect: Rect, scroll: Scroll) -> None:
        share = rect.height / (rect.height + scroll.most)
        thumb = Rect(rect.right - self.px(5), 0, self.px(5), max(round(rect.height * share), self.px(20)))
        thumb.y = rect.y + (rect.height - thumb.height) * min(scroll.offset, scroll.most) // scroll.most
        self.fill(thumb, theme.FAINT, 3)
        track = Rect(rect.right - self.px(10), rect.y, self.px(10), rect.height)
        self.spot(Spot(track, drag=lambda start, button: ScrollDrag(scroll, start, 1 / share), solid=False))
