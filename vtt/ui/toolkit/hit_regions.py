"""What a frame leaves behind for the next input: the places that answer the pointer, and the keys."""

from collections.abc import Callable
from dataclasses import dataclass, field

import pygame
from pygame import Rect

Pos = tuple[int, int]
Action = Callable[[], object]
NOWHERE = -10_000, -10_000
"""Where the pointer is while it is outside the window."""
_THE_SYSTEMS = ("h", "m", "w")
"""With Cmd, these hide, minimise and close the window, and must not do what they do with Ctrl besides."""


class Gesture:
    """One drag, from the press to the release."""

    def move(self, pos: Pos) -> None:
        pass

    def release(self, pos: Pos) -> None:
        pass

    def cancel(self) -> None:
        """Escape was pressed, or the window lost the pointer."""

    def mark(self) -> None:
        """Space or another button was pressed on the way."""


@dataclass
class Spot:
    rect: Rect
    label: str = ""
    click: Action | None = None
    other_click: Action | None = None
    """With the right button."""
    drag: Callable[[Pos, int], Gesture | None] | None = None
    """Given where, and with which button, the press was."""
    eager: bool = False
    """The drag begins at the press, before the pointer has moved."""
    wheel: Callable[[float], object] | None = None
    hint: str | Callable[[], str] = ""
    caption: int = 0
    """The height of a line above it, which its hint leaves clear."""
    panel: Rect | None = None
    """Its hint goes beside this, so as not to cover the spot's neighbours."""
    previews: bool = False
    """What a click does here is shown only under the pointer, so it must have been hovered first."""
    is_field: bool = False
    """Tab goes from one to the next."""
    solid: bool = True
    """It keeps the pointer from whatever is under it."""


@dataclass(frozen=True)
class Hotkey:
    action: Action
    does: str


@dataclass
class Layer:
    spots: list[Spot] = field(default_factory=list)
    keys: dict[str, Hotkey] = field(default_factory=dict)


def chord(event: pygame.Event) -> str:
    """A key as hotkeys name it: `z`, `ctrl+shift+z`, `enter`, `?`."""
    name = pygame.key.name(event.key).strip("[]") or pygame.key.name(event.key)
    if not name and pygame.KSCAN_A <= (place := getattr(event, "scancode", 0)) <= pygame.KSCAN_Z:
        name = chr(ord("a") + place - pygame.KSCAN_A)  # In another alphabet, the Latin letter on the same key.
    name = {"return": "enter"}.get(name, name)
    control = event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI)
    if event.mod & pygame.KMOD_GUI and name in _THE_SYSTEMS:
        return f"cmd+{name}"
    typed = getattr(event, "unicode", "")
    if event.mod & pygame.KMOD_SHIFT:
        typed = {"/": "?", "=": "+"}.get(name, typed)  # While text input is off, pygame does not say what Shift types.
    if not control and typed.strip() and typed.isprintable() and not typed.isalpha():
        return str(typed)
    held = {"ctrl+": control, "alt+": event.mod & pygame.KMOD_ALT, "shift+": event.mod & pygame.KMOD_SHIFT}
    return "".join(prefix for prefix, down in held.items() if down) + name


def key_label(key: str) -> str:
    return "+".join(part.capitalize() for part in key.split("+")) if len(key) > 1 else key.upper()
