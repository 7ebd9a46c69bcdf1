"""What every tool has, and the drag that most of them make."""

from collections.abc import Callable

from pygame import Rect

from vtt.board.squares import Point
from vtt.editor.context import Context
from vtt.editor.guides import draw_frame
from vtt.editor.model.grid_edits import square_of
from vtt.engine.orders.refusal import Refusal
from vtt.files.maps.draft import Draft
from vtt.render.palette import WHITE
from vtt.ui.toolkit.hit_regions import Gesture, Pos
from vtt.ui.toolkit.layout import Column
from vtt.ui.toolkit.widgets import Pen


class Tool:
    """The base of the editor's tools. The canvas hands the pointer to the chosen one, which draws its own options.

    A new tool joins the list in `Editor.__init__`.
    """

    name: str
    key = ""
    """The hotkey that chooses it, if it has one."""
    icon: str
    hint: str
    always_drawn = False
    """It draws over the map even while the pointer is elsewhere."""

    def __init__(self, context: Context) -> None:
        self.context = context

    def taken_up(self) -> None:
        """It has just been chosen."""

    def prompt(self) -> str:
        """What to do next, for the line under the map."""
        return self.hint

    def let_go(self) -> bool:
        """Escape was pressed. True if the tool had something in hand."""
        return False

    def press(self, point: Point) -> Gesture | None:
        """The left button went down at a point of the board."""

    def draw(self, pen: Pen, point: Point) -> None:
        """Over the map, while the pointer is at a point of it."""
        self.draw_cursor(pen, Rect(square_of(point), (1, 1)))

    def draw_panel(self, pen: Pen, rect: Rect) -> None:
        """All the room under the tools."""
        with pen.scrolled(f"options {self.name}", rect) as column:
            self.draw_options(pen, column)

    def draw_options(self, pen: Pen, column: Column) -> None:
        """Its settings, in a column that scrolls."""

    def draw_cursor(self, pen: Pen, area: Rect) -> None:
        if area.colliderect((0, 0), self.context.draft.board.size):
            draw_frame(pen, self.context.viewport, area, WHITE)


class PreviewedDrag(Gesture):
    """A drag that shows its result as it goes, and commits the very result that it showed."""

    def __init__(
        self,
        context: Context,
        title: str,
        start: Point,
        result: Callable[[Point], Draft],
        then: Callable[[], object] = lambda: None,
    ) -> None:
        self._context, self._title, self._result, self._then = context, title, result, then
        self._base = context.draft
        context.preview = result(start)

    def move(self, pos: Pos) -> None:
        if (result := self._result(self._context.point_at(pos))) != self._context.preview:
            self._context.preview = result

    def release(self, pos: Pos) -> None:
        self.cancel()
        if self._context.draft is not self._base:
            raise Refusal("The game moved on during that stroke. Draw it again.")
        self._context.commit(self._title, self._result(self._context.point_at(pos)))
        if self._context.draft is not self._base:
            self._then()

    def cancel(self) -> None:
        self._context.preview = None
