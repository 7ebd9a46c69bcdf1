"""What a window shows: one screen, and any dialogs over it."""

from pathlib import Path

from pygame import Rect

from vtt.engine.orders.refusal import Refusal
from vtt.ui.toolkit.hit_regions import Action
from vtt.ui.toolkit.widgets import Pen


class Screen:
    """What fills a window, such as the editor or the GM's view of a game.

    It is drawn in two parts, the panels at the edges and the stage between them, so that panning, dragging and
    animation leave the panels alone.
    """

    title = "vtt"
    least_room = 1100, 620
    """The design units that it needs. Larger text stops short of leaving it fewer."""
    gestures: tuple[tuple[str, str], ...] = ()
    """For the sheet of keys: what the pointer does here."""
    curtain = False
    """In the players' window: it is drawn, and covers the phones too."""

    @property
    def has_way_back(self) -> bool:
        """In the players' window: something is open that Escape would close."""
        return False

    def draw_panels(self, pen: Pen, rect: Rect) -> Rect:
        """Draws what is at the edges, and gives the room that is left for the stage."""
        return rect

    def draw_stage(self, pen: Pen, rect: Rect, now: float) -> None:
        """Paints all of the rectangle: the map, and what floats over it."""

    def tick(self, now: float) -> bool:
        """Called often. True if the stage must be drawn again; call `Window.refresh` if the panels must too."""
        return False

    def stirring(self) -> Rect | None:
        """The part of the stage that moves by itself, eight times a second."""
        return None

    def dropped(self, path: Path) -> None:
        """A file was dropped on the window."""

    def library_changed(self) -> None:
        """A file was added to the GM's library."""

    def leave(self, go: Action) -> None:
        """The user wants to close it. It calls `go`, at once or after asking."""
        go()

    def close(self) -> None:
        """It is gone for good."""


class Dialog:
    """A box over the screen, which has the pointer and the keyboard to itself. Escape closes it."""

    shaded = True
    """The screen behind it is dimmed. If not, a click beside it closes it."""

    def draw(self, pen: Pen, rect: Rect) -> None:
        """`rect` is the whole window."""

    def tick(self, now: float) -> bool:
        """True if it must be drawn again."""
        return False

    def dropped(self, path: Path) -> None:
        """A file was dropped on the window. Of several at once, this keeps all but the first from being opened."""
        raise Refusal(f"One thing at a time: {path.name} was not opened.")

    def close(self) -> None:
        """It is gone, however it was closed."""
