"""What a window remembers between frames: the pointer, the keyboard's focus, the dialogs and the spots."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from math import dist
from pathlib import Path
from typing import Generic, NoReturn, Protocol, TypeVar

import pygame
from pygame import Rect

from vtt.engine.model.view import Tone
from vtt.ui.toolkit.hit_regions import NOWHERE, Action, Gesture, Hotkey, Layer, Pos, Spot
from vtt.ui.toolkit.scrolling import Scroll
from vtt.ui.toolkit.text_field import TextField

P = TypeVar("P", contravariant=True)
"""The pen. It is a parameter because the pen's module imports this one."""
_HINT_DELAY = 0.35
_JITTER = 12
"""The design units that a resting pointer may stray."""


def reraise(error: Exception) -> NoReturn:
    raise error


class Modal(Protocol[P]):
    """What a window needs of a dialog. `screen.Dialog` describes each member, and is the class to derive from."""

    shaded: bool

    def draw(self, pen: P, rect: Rect) -> None: ...

    def tick(self, now: float) -> bool: ...

    def dropped(self, path: Path) -> None: ...

    def close(self) -> None: ...


@dataclass
class Bubble:
    text: str
    at: Pos
    until: float
    tone: Tone
    choices: tuple[tuple[str, Action], ...] = ()
    rect: Rect = field(default_factory=lambda: Rect(0, 0, 0, 0))


@dataclass
class Press:
    """A button of the pointer that is down, and the spots that were under it."""

    pos: Pos
    button: int
    spots: list[Spot]
    blind: bool = False
    """It brought the window the focus and the pointer at once, so nothing had shown what it would do."""


class WindowState(ABC, Generic[P]):
    """The part of a window that widgets and the router read and change. `Window` adds the screen, and draws."""

    def __init__(self, native: pygame.Window) -> None:
        self.native = native
        self.dialogs: list[Modal[P]] = []
        self.on_fault: Callable[[Exception], None] = reraise
        """Told of whatever could not be drawn."""
        self.has_keys = True
        """False for the players' window, whose keys go to the GM's."""
        self.now = 0.0
        self.pointer: Pos = NOWHERE
        self.hovered: Spot | None = None
        self.press: Press | None = None
        self.gesture: Gesture | None = None
        self.entry: TextField | None = None
        self.bubble: Bubble | None = None
        self.scrolls: dict[str, Scroll] = {}
        self.folders: dict[str, Path] = {}
        """Where a file was last chosen, by the suffix that was asked for."""
        self.shown_pointer: Pos = NOWHERE
        """Where the pointer was when the window was last shown."""
        self.bounds = Rect(0, 0, 0, 0)
        """While drawing: where spots can be."""
        self.again = False
        """Set while drawing, by whatever needs one more frame to settle."""
        self.entry_drawn = False
        self.stage = Rect(0, 0, 0, 0)
        """The room that the panels leave for the map."""
        self._panels = Layer()
        self._over_stage = Layer()
        self.top = Layer()
        """The last dialog and the bubble."""
        self._all_stale = self._stage_stale = True
        self._hint_due: float | None = None
        self._hushed_at: Pos | None = None
        self._hovered_from = NOWHERE

    @property
    def size(self) -> tuple[int, int]:
        """In pixels. On a high-density screen the system counts the window, and the pointer, in larger points."""
        return self.native.get_surface().size

    @property
    @abstractmethod
    def scale(self) -> float:
        """Pixels to a design unit."""

    @abstractmethod
    def catch_up(self) -> None:
        """Draws at once if anything is stale, so that fast input meets what the last of it brought up."""

    @property
    def spots(self) -> list[Spot]:
        """The spots that answer the pointer, from the bottom up."""
        under = [] if self.dialogs else [*self._panels.spots, *self._over_stage.spots]
        return [*under, *self.top.spots]

    @property
    def keys(self) -> dict[str, Hotkey]:
        return self.top.keys if self.dialogs else self.screen_keys | self.top.keys

    @property
    def screen_keys(self) -> dict[str, Hotkey]:
        return self._panels.keys | self._over_stage.keys

    def refresh(self) -> None:
        self._all_stale = True

    def refresh_stage(self) -> None:
        self._stage_stale = True

    def open(self, dialog: Modal[P]) -> None:
        self.interrupt()
        self.dialogs.append(dialog)
        self.bubble = None

    def dismiss(self, dialog: Modal[P] | None = None) -> None:
        """Closes this dialog, or the one on top."""
        dialog = dialog or next(reversed(self.dialogs), None)
        if dialog and dialog in self.dialogs:
            self.dialogs.remove(dialog)
            self.interrupt()
            dialog.close()

    def let_go(self) -> Gesture | None:
        """Forgets the press, and gives the drag that it began, for the caller to end."""
        gesture, self.gesture = self.gesture, None
        self.press = None
        return gesture

    def interrupt(self) -> None:
        """Ends any drag and any typing, with no result."""
        if gesture := self.let_go():
            gesture.cancel()
        self.blur()
        self.refresh()

    def complain(self, reason: str, *choices: tuple[str, Action], tone: Tone = "bad") -> None:
        """Says next to the pointer why something cannot be done."""
        self.bubble = Bubble(reason, self.anchor, self.now + 4 + len(reason) / 25, tone, choices)
        self.refresh()

    def confirm(self, news: str) -> None:
        """Says over the stage that something was done."""
        self.bubble = Bubble(
            news, self.stage.midbottom if self.stage else self.anchor, self.now + 3 + len(news) / 25, "good"
        )
        self.refresh()

    @property
    def anchor(self) -> Pos:
        """Where the user is looking."""
        if self.entry:
            return self.entry.rect.midtop
        return self.stage.center if self.pointer == NOWHERE else self.pointer

    @property
    def field(self) -> Rect | None:
        """Where the text field with the keyboard is, in the system's points."""
        if self.entry is None:
            return None
        density = self.size[0] / self.native.size[0]
        return Rect([round(side / density) for side in self.entry.rect])

    def focus(self, key: str, text: str, kind: type[TextField] = TextField) -> None:
        """Gives the keyboard to the text field of this key."""
        if not (self.entry and self.entry.key == key):
            self.blur()
            self.entry = kind(key, text)
            self.again = True

    def blur(self) -> None:
        """Takes the keyboard from the text field, which commits nothing."""
        if self.entry:
            self.entry.close()
        self.entry = None

    def spots_at(self, pos: Pos, *, through: bool = False) -> Iterator[Spot]:
        """The spots at a position, from the top down.

        With `through`, a button lets the wheel and drags through to its panel. A panel always stops them.
        """
        for spot in reversed(self.spots):
            if spot.rect.collidepoint(pos):
                yield spot
                is_button = (spot.click or spot.hint or spot.label) and not spot.wheel
                if spot.solid and not (through and is_button):
                    return

    def hush(self) -> None:
        """No hint is shown until the pointer moves on."""
        self._hushed_at = self.pointer

    def hover(self) -> None:
        """Notes what is under the pointer now. What has come under a resting pointer was not asked about."""
        spot = None if self.gesture else next(self.spots_at(self.pointer), None)
        is_new = (spot and (spot.rect, spot.label)) != (self.hovered and (self.hovered.rect, self.hovered.label))
        if is_new and self.pointer == self._hovered_from:
            self.hush()
        elif self._hushed_at and dist(self._hushed_at, self.pointer) > _JITTER * self.scale:
            self._hushed_at, is_new = None, True
        if is_new:
            self._hint_due = self.now + _HINT_DELAY
            if all(each is None or self.stage.contains(each.rect) for each in (spot, self.hovered)):
                self.refresh_stage()
            else:
                self.again = True
        self.hovered, self._hovered_from = spot, self.pointer

    @property
    def hint(self) -> str | Callable[[], str]:
        """The hint that is shown now."""
        waits = self._hint_due is not None or self._hushed_at or self.press
        return self.hovered.hint if self.hovered and not waits else ""
