"""Places a ruleset's panels: docked beside the map, floating over it, or pinned in the sidebar."""

from functools import lru_cache, partial
from math import ceil
from pathlib import Path
from typing import Literal

from pygame import Rect

from vtt.engine.model.offers import Panel
from vtt.engine.secrecy.outlook import Outlook
from vtt.files.folders import file_stem
from vtt.files.writing import write_atomically
from vtt.render.camera import Camera
from vtt.ui.dialogs.file_chooser import FileChooser
from vtt.ui.play.panels.cell_table import TEXT_SIZE, CellTable
from vtt.ui.play.seat import Seat
from vtt.ui.toolkit import theme
from vtt.ui.toolkit.hit_regions import Action
from vtt.ui.toolkit.layout import ROW, cut
from vtt.ui.toolkit.widgets import Pen

_WIDTH = 540
_BESIDE = 440
"""The width of a docked panel at the side of the map."""
_WORTH_A_CHANGE = 1.12
_PINNED_TITLE, _PINNED_ROW = 18, 27


class Panels:
    """A ruleset's panels in one window: which are open, and where they lie."""

    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self.cells = CellTable(seat)
        self._panels_for = lru_cache(maxsize=1)(self._start_afresh)
        self._shown_panels = lru_cache(maxsize=1)(Outlook.panels)
        self._heights: dict[str, int] = {}
        self._folded: set[str] = set()
        self._side: dict[str | None, int] = {}
        """Where the open panel opened, by its title."""

    @property
    def all(self) -> list[Panel]:
        """Those that have a button."""
        return [panel for panel in self._panels_for(self.seat.outlook, self.seat.selected) if not panel.pinned]

    @property
    def pinned(self) -> list[Panel]:
        """They keep step with the animation, since they would tell how a roll ends."""
        return [panel for panel in self._shown_panels(self.seat.shown, None) if panel.pinned]

    def pinned_height(self, pen: Pen) -> int:
        return sum(pen.px(_PINNED_TITLE + min(len(panel.rows), 3.5) * _PINNED_ROW + 6) for panel in self.pinned)

    def draw_pinned(self, pen: Pen, rect: Rect) -> None:
        """Each row is a text, with narrow buttons after it."""
        waits = "One moment…" if self.seat.shown is not self.seat.outlook else None
        for panel in self.pinned:
            pen.text(panel.title.upper(), pen.cut(rect, "top", _PINNED_TITLE), 11, theme.FAINT, bold=True)
            room = pen.cut(rect, "top", min(len(panel.rows), 3.5) * _PINNED_ROW + 2, 4)
            with pen.scrolled(f"panel {panel.title}", room) as column:
                for row, (first, *others) in column.rows(panel.rows, _PINNED_ROW - 3, 3):
                    label, *places = pen.row(row, None, *[40] * len(others), gap=3)
                    pen.text(first.text, label, TEXT_SIZE)
                    for place, cell in zip(places, others, strict=True):
                        act, hint = partial(self.cells.choose, cell, [*cell.offers], place), "Undo takes it back."
                        pen.button(place, cell.text, act, icon=cell.icon, name=cell.hint, hint=hint, disabled=waits)

    def _start_afresh(self, outlook: Outlook, selected: str | None) -> list[Panel]:
        self.cells.forget_changes()
        return self.seat.panels()

    def is_open(self, panel: Panel) -> bool:
        return panel.title not in self._folded if panel.docked and self.seat.gm else self.seat.panel == panel.title

    def flip(self, panel: Panel) -> None:
        if panel.docked and self.seat.gm:
            self._folded ^= {panel.title}
        else:
            self.seat.panel = None if self.is_open(panel) else panel.title

    def draw_docked(self, pen: Pen, rect: Rect) -> None:
        """Draws the open docked panels, and cuts their room from the rectangle."""
        for panel in (panel for panel in self.all if panel.docked and self.is_open(panel)):
            side, size, blocks = self._dock(pen, rect, panel)
            if side == "bottom":  # It grows for the cells that wrap.
                size = min(max(size, self._heights.get(panel.title, 0) + pen.px(18)), rect.height // 2)
            plate = cut(rect, side, size)
            pen.fill(plate, theme.PANEL)
            pen.rule(plate, "top" if side == "bottom" else "left")
            self.draw(pen, plate, panel, blocks=blocks)

    def _dock(self, pen: Pen, rect: Rect, panel: Panel) -> tuple[Literal["bottom", "right"], int, int]:
        """Its side, size and blocks of rows: under the map, unless another way leaves the map much larger."""

        def height(blocks: int) -> int:
            rows = 1 + ceil((len(panel.rows) - 1) / blocks)
            return min(rows * pen.line_height(TEXT_SIZE) + pen.px(18), rect.height // 2)

        def scale(across: int, down: int) -> float:
            room = max(rect.width - across, 1), max(rect.height - down, 1)
            return Camera.fitting(room, self.seat.view.board.size, self.seat.viewport.camera.turns).scale

        width = min(pen.px(_BESIDE), rect.width // 2)
        blocks = 2 if rect.width >= 2 * pen.px(_BESIDE) else 1
        if max(scale(width, 0), scale(0, height(blocks))) < _WORTH_A_CHANGE * scale(0, height(1)):
            return "bottom", height(1), 1
        return (
            ("right", width, 1) if scale(width, 0) >= scale(0, height(blocks)) else ("bottom", height(blocks), blocks)
        )

    def draw_floating(self, pen: Pen, rect: Rect) -> None:
        panel = next((panel for panel in self.all if panel.title == self.seat.panel), None)
        if self.seat.panel not in self._side:
            self._side = {}
        # While a panel's button waits for a click on the map, the panel is out of the way.
        if panel and not (panel.docked or self.seat.armed):
            room = pen.inset(rect, 8)
            # On the right it is next to its button.
            sides = pen.strip(room, "right", _WIDTH), pen.strip(room, "left", _WIDTH)
            side = self._side.setdefault(panel.title, sides.index(self.seat.placing.clearest(sides)))
            plate = cut(sides[side], "top", self._heights.get(panel.title, 0) + pen.px(54))
            pen.card(plate)
            self.draw(pen, plate, panel)

    def draw(self, pen: Pen, plate: Rect, panel: Panel, *, closable: bool = True, blocks: int = 1) -> None:
        inner = pen.inset(plate, 12, 8)
        self._draw_head(pen, inner, panel, closable=closable)
        with pen.scrolled(f"panel {panel.title}", inner) as column:
            top = column.y
            self.cells.draw(pen, column, panel, blocks)
        if self._heights.get(panel.title) != column.y - top:
            self._heights[panel.title] = column.y - top
            pen.window.again = True
        self.cells.draw_drag(pen)

    def title_of(self, panel: Panel) -> str:
        """A panel that is there only while a creature is selected is that creature's."""
        common = (other.title for other in self._shown_panels(self.seat.shown, None))
        return panel.title if panel.title in common else f"{panel.title}: {self.seat.selected}"

    def _draw_head(self, pen: Pen, inner: Rect, panel: Panel, *, closable: bool) -> None:
        """A docked panel takes its height from the map, so it has no title, and its buttons stand at its side."""
        head = pen.cut(inner, "right" if panel.docked else "top", ROW, 4)

        def button(name: str, icon: str, click: Action, label: str = "") -> None:
            rect = pen.cut(head, "top" if panel.docked else "right", 110 if label else ROW)
            pen.button(rect, label, click, icon=icon, name=name, look="quiet")

        if closable:
            button("Close panel", "close", partial(self.flip, panel))
        if panel.export and self.seat.gm:
            button("Export", "export", partial(self._export, panel), "" if panel.docked else "Export")
        if not panel.docked:
            pen.icon(panel.icon, pen.cut(head, "left", 24, 8), 22, theme.ACCENT)
            pen.text(self.title_of(panel), head, 17, bold=True)

    def _export(self, panel: Panel) -> None:
        def write(path: Path) -> None:
            write_atomically(path, panel.export.encode())
            window.confirm(f"Written to {path}")

        window = self.seat.window
        name = f"{file_stem(panel.title)}.md"
        self.seat.browse(FileChooser(window, f"Export: {panel.title}", None, (".md", ".txt"), write, new_name=name))
