"""The dialogs that every screen uses."""

from collections.abc import Callable, Sequence
from concurrent.futures import wait
from dataclasses import dataclass
from functools import cache, cached_property, partial
from typing import Generic, TypeVar

from pygame import Rect, Surface

from vtt.board.checked_types import folded
from vtt.ui.threads import PATIENCE, started
from vtt.ui.toolkit import theme
from vtt.ui.toolkit.bubbles import dropped
from vtt.ui.toolkit.hit_regions import Action, Spot, key_label
from vtt.ui.toolkit.layout import ROW, STRETCH, cut
from vtt.ui.toolkit.screen import Dialog
from vtt.ui.toolkit.widgets import BODY, LARGE, SMALL, Pen
from vtt.ui.toolkit.window_state import WindowState
from vtt.ui.window import Window

T = TypeVar("T")


def frame(pen: Pen, rect: Rect, title: str, width: float, height: float, measured: int = 0) -> Rect:
    """Draws a dialog's plate and title, and gives the room inside, if it fits. `measured` adds pixels to its height."""
    room = pen.inset(rect, 16)
    plate = Rect(0, 0, min(pen.px(width + 40), room.width), min(pen.px(height) + measured + pen.px(83), room.height))
    plate.center = rect.center
    pen.card(plate)
    inner = pen.inset(plate, 20, 16)
    head, close = pen.row(pen.cut(inner, "top", 36, 12), STRETCH, 36, gap=0)
    pen.icon_button(close, "Close", "close", pen.window.dismiss)
    pen.text(title, head, LARGE, bold=True)
    return inner


def closing(window: WindowState[Pen], action: Action) -> Action:
    """The action, after closing the dialog on top."""

    def run() -> None:
        window.dismiss()
        action()

    return run


def footer(pen: Pen, inner: Rect, choices: Sequence[tuple[str, Action]]) -> None:
    """Buttons that close the dialog, cut from the bottom of `inner`. Enter takes the first."""
    row = pen.cut(inner, "bottom", ROW + 4, 14)
    for index, (label, action) in enumerate(choices):
        rect = cut(row, "right", max(pen.button_width(label), pen.px(90)), pen.px(8))
        pen.button(rect, label, closing(pen.window, action), look="plain" if index else "primary")
    if choices:
        pen.hotkey("enter", closing(pen.window, choices[0][1]))


def nothing() -> None:
    """What Cancel does."""


@dataclass(eq=False)
class Message(Dialog):
    title: str
    text: str
    choices: Sequence[tuple[str, Action]] = (("OK", nothing),)

    def draw(self, pen: Pen, rect: Rect) -> None:
        text = self.text if len(self.text) < 20_000 else f"{self.text[:20_000]}…"
        inner = frame(pen, rect, self.title, 560, ROW + 20, len(pen.lines(text, pen.px(550))) * pen.line_height())
        footer(pen, inner, self.choices)
        with pen.scrolled("message", inner) as column:
            pen.paragraph(text, column)


@dataclass(eq=False)
class Prompt(Dialog):
    """Asks for a line of text."""

    title: str
    done: Callable[[str], object]
    value: str = ""
    hint: str = ""

    def draw(self, pen: Pen, rect: Rect) -> None:
        lines = pen.lines(self.hint, pen.px(440), SMALL) if self.hint else []
        inner = frame(pen, rect, self.title, 440, 2 * ROW + 26, len(lines) * pen.line_height(SMALL))
        finish = closing(pen.window, lambda: self.done(self.value.strip()))
        footer(pen, inner, [("OK", lambda: self.done(self.value.strip())), ("Cancel", nothing)])
        field = pen.cut(inner, "top", ROW + 2, 6)
        pen.field(field, "prompt", self.value, lambda _: finish(), change=partial(setattr, self, "value"), focus=True)
        for line in lines:
            pen.text(line, cut(inner, "top", pen.line_height(SMALL)), SMALL, theme.MUTED)


@dataclass(frozen=True)
class Option:
    label: str
    action: Action
    icon: str = ""
    hint: str = ""
    key: str = ""
    disabled: str | None = None
    picture: Callable[[int], Surface] | None = None
    """Given a size in pixels."""


@dataclass(eq=False)
class Menu(Dialog):
    """A list of options that pops up beside `anchor`, for the pointer or the arrow keys."""

    options: Sequence[Option]
    anchor: Rect
    marked: int | None = None
    """The option that the arrow keys have reached."""
    shaded = False

    def _mark(self, step: int) -> None:
        self.marked = (min(step, 0) if self.marked is None else self.marked + step) % max(len(self.options), 1)

    def draw(self, pen: Pen, rect: Rect) -> None:
        width = max((pen.button_width(option.label[:60], "icon") for option in self.options), default=0) + pen.px(50)
        height = min(len(self.options) * pen.px(ROW) + 2 * pen.px(6), rect.height - pen.px(24))
        plate = dropped(pen, (width, height), self.anchor)
        pen.card(plate)
        pen.hotkey("down", partial(self._mark, 1))
        pen.hotkey("up", partial(self._mark, -1))
        with pen.scrolled(f"menu {self.anchor}", pen.inset(plate, 6)) as column:
            for index, option in enumerate(self.options):
                row = column.row(ROW)
                act = closing(pen.window, option.action)
                pen.button(
                    row,
                    option.label,
                    act,
                    icon=option.icon or "circle-small",
                    hint=option.hint,
                    key="enter" if index == self.marked else "",
                    look="on" if index == self.marked else "quiet",
                    disabled=option.disabled,
                    align="left",
                )
                if option.disabled is None:
                    pen.hotkey(option.key, act)
                pen.text(
                    key_label(option.key) if pen.window.has_keys else "",
                    pen.inset(row, 8, 0),
                    SMALL,
                    theme.FAINT,
                    align="right",
                )


def search_words(search: str) -> list[str]:
    """The words to look for, without a plural's s, so that “arrows” finds Arrow."""
    return [word.removesuffix("s") if len(word) > 3 else word for word in folded(search).split()]


@dataclass(eq=False)
class Picker(Dialog):
    """A long list, with a search. Each option's hint is its second line."""

    title: str
    options: Sequence[Option]
    search: str = ""
    new: Option | None = None
    """A button beside the search, which makes what the list lacks."""

    @cached_property
    def _folded(self) -> Callable[[str], str]:
        return cache(folded)

    def draw(self, pen: Pen, rect: Rect) -> None:
        inner = frame(pen, rect, self.title, 720, 520)
        words = search_words(self.search)
        found = [o for o in self.options if all(word in self._folded(f"{o.label} {o.hint}") for word in words)]
        found.sort(key=lambda option: search_words(option.label) != words)
        found.sort(key=lambda option: not all(word in self._folded(option.label) for word in words))
        first = closing(pen.window, found[0].action) if found else nothing
        field = pen.cut(inner, "top", ROW + 2, 8)
        if new := self.new:
            cell = pen.cut_button(field, "right", new.label, new.icon, gap=8)
            pen.button(cell, new.label, closing(pen.window, new.action), icon=new.icon, hint=new.hint)

        def change(text: str) -> None:
            self.search = text
            pen.window.scrolls.pop(f"picker {self.title}", None)

        pen.field(field, "search", self.search, lambda _: first(), change=change, placeholder="Search", focus=True)
        with pen.scrolled(f"picker {self.title}", inner) as column:
            for row, option in column.rows(found, 50):
                draw_option(pen, row, option, closing(pen.window, option.action))
            if not found:
                empty = "Nothing matches." if self.options else "There are none yet."
                pen.text(empty, column.row(50), color=theme.MUTED, align="centre")


def draw_option(pen: Pen, row: Rect, option: Option, click: Action) -> None:
    if pen.hovered(row):
        pen.fill(row, theme.BUTTON, 6)
    inner = pen.inset(row, 6, 4)
    face = pen.cut_square(inner, 10)
    if option.picture:
        pen.picture(option.picture(face.height), face)
    else:
        pen.icon(option.icon or "circle-small", face, 26, theme.MUTED)
    if option.hint:
        pen.text(option.hint, cut(inner, "bottom", inner.height // 2), SMALL, theme.MUTED)
    pen.text(option.label, inner, BODY, bold=True)
    clipped = pen.width(option.hint, SMALL) > inner.width
    pen.spot(Spot(row, option.label, click=click, hint=f"{option.label}\n{option.hint}" if clipped else ""))


class Busy(Dialog, Generic[T]):
    """Does slow work in a thread, and keeps the window alive. Closing it lets the result go."""

    def __init__(
        self,
        window: Window,
        title: str,
        work: Callable[[Callable[[str, float], None]], T],
        done: Callable[[T], object],
    ) -> None:
        self._window = window
        self._title = title
        self._done = done
        self._progress = "", 0.0
        self._job = started(partial(work, lambda what, share: setattr(self, "_progress", (what, share))))
        self._shown: object = None

    def tick(self, now: float) -> bool:
        if wait([self._job], PATIENCE).done:
            self._window.dismiss(self)
            self._done(self._job.result())
        before, self._shown = self._shown, (self._progress, int(now * 3))
        return before != self._shown

    def draw(self, pen: Pen, rect: Rect) -> None:
        inner = frame(pen, rect, self._title, 440, 50)
        what, share = self._progress
        dots = "." * (int(pen.window.now * 3) % 4)
        pen.text(f"{what or 'Working'}{dots}", pen.cut(inner, "top", 26, 8), color=theme.MUTED)
        pen.bar(pen.cut(inner, "top", 8), share, theme.ACCENT)
