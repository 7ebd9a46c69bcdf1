"""Draws a ruleset's panels: tables of cells, with buttons, menus and drag and drop."""

from functools import lru_cache, partial
from itertools import groupby
from math import ceil
from pathlib import Path
from typing import Literal

from pygame import Rect

from vtt.engine.model.offers import Cell, Cells, Offer, Panel
from vtt.engine.orders.words import Order
from vtt.engine.secrecy.outlook import Outlook
from vtt.files.folders import file_stem
from vtt.files.writing import write_atomically
from vtt.render.camera import Camera
from vtt.render.glyphs.text import squeezed
from vtt.render.palette import TONES
from vtt.session.sheet_changes import sheet_changes
from vtt.ui.dialogs.common import Menu, Option, Picker
from vtt.ui.dialogs.file_chooser import FileChooser
from vtt.ui.play.seat import Seat
from vtt.ui.toolkit import theme
from vtt.ui.toolkit.hit_regions import Action, Gesture, Pos, Spot
from vtt.ui.toolkit.layout import Column, cut, split
from vtt.ui.toolkit.widgets import ROW, Pen

_WIDTH = 540
_SIZE = 14
_NARROWEST = 76
_BESIDE = 440
"""The width of a docked panel at the side of the map."""
_WORTH_A_CHANGE = 1.12
_LONG_MENU = 14
_PINNED_TITLE, _PINNED_ROW = 18, 27


class _CellDrag(Gesture):
    """A cell being dragged to a slot."""

    def __init__(self, panels: "Panels", cell: Cell, start: Pos, button: int) -> None:
        self._panels = panels
        self.cell = cell

    def order_at(self, pos: Pos) -> Order | None:
        slot = next((slot for rect, slot in self._panels.slots if rect.collidepoint(pos)), None)
        return next((order for name, order in self.cell.drops if name == slot), None)

    def release(self, pos: Pos) -> None:
        if order := self.order_at(pos):
            self._panels.seat.give(order)


class Panels:
    """A ruleset's panels in one window: which are open, where they lie, and what their cells do."""

    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self.slots: list[tuple[Rect, str]] = []
        self._panels_for = lru_cache(maxsize=1)(self._start_afresh)
        self._shown_panels = lru_cache(maxsize=1)(Outlook.panels)
        self._changes: dict[Order, str] = {}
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
            pen.text(panel.title.upper(), cut(rect, "top", pen.px(_PINNED_TITLE)), 11, theme.FAINT, bold=True)
            room = cut(rect, "top", pen.px(min(len(panel.rows), 3.5) * _PINNED_ROW + 2), pen.px(4))
            with pen.scrolled(f"panel {panel.title}", room) as column:
                for first, *others in panel.rows:
                    if (row := column.take(pen.px(_PINNED_ROW - 3), pen.px(3))).colliderect(room):
                        label, *places = pen.row(row, None, *[40] * len(others), gap=3)
                        pen.text(first.text, label, _SIZE)
                        for place, cell in zip(places, others, strict=True):
                            act, hint = partial(self._choose, cell, [*cell.offers], place), "Undo takes it back."
                            pen.button(place, cell.text, act, icon=cell.icon, name=cell.hint, hint=hint, disabled=waits)

    def _start_afresh(self, outlook: Outlook, selected: str | None) -> list[Panel]:
        self._changes = {}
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
            plate = cut(rect, side, size)
            pen.fill(plate, theme.PANEL)
            pen.fill(cut(plate.copy(), "top" if side == "bottom" else "left", pen.px(1)), theme.LINE)
            self.draw(pen, plate, panel, blocks=blocks)

    def _dock(self, pen: Pen, rect: Rect, panel: Panel) -> tuple[Literal["bottom", "right"], int, int]:
        """Its side, size and blocks of rows: under the map, unless another way leaves the map much larger."""

        def height(blocks: int) -> int:
            rows = 1 + ceil((len(panel.rows) - 1) / blocks)
            return min(rows * pen.line_height(_SIZE) + pen.px(18), rect.height // 2)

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
            sides = cut(room.copy(), "right", pen.px(_WIDTH)), cut(room.copy(), "left", pen.px(_WIDTH))
            side = self._side.setdefault(panel.title, sides.index(self.seat.placing.clearest(sides)))
            plate = cut(sides[side], "top", self._heights.get(panel.title, 0) + pen.px(54))
            pen.card(plate)
            self.draw(pen, plate, panel)

    def draw(self, pen: Pen, plate: Rect, panel: Panel, *, closable: bool = True, blocks: int = 1) -> None:
        inner = pen.inset(plate, 12, 8)
        self.slots = []
        self._draw_head(pen, inner, panel, closable=closable)
        with pen.scrolled(f"panel {panel.title}", inner) as column:
            top = column.y
            for _, rows in groupby(filter(None, panel.rows), key=len):
                if panel.docked:
                    self._draw_ruled(pen, column, [*rows], blocks)
                else:
                    self._draw_rows(pen, column, [*rows])
        if self._heights.get(panel.title) != column.y - top:
            self._heights[panel.title] = column.y - top
            pen.window.again = True
        if isinstance(drag := pen.window.gesture, _CellDrag) and self.slots:
            self._draw_dragged(pen, drag)

    def title_of(self, panel: Panel) -> str:
        """A panel that is there only while a creature is selected is that creature's."""
        common = (other.title for other in self._shown_panels(self.seat.shown, None))
        return panel.title if panel.title in common else f"{panel.title}: {self.seat.selected}"

    def _draw_head(self, pen: Pen, inner: Rect, panel: Panel, *, closable: bool) -> None:
        """A docked panel takes its height from the map, so it has no title, and its buttons stand at its side."""
        head = cut(inner, "right" if panel.docked else "top", pen.px(ROW), pen.px(4))

        def button(name: str, icon: str, click: Action, label: str = "") -> None:
            rect = cut(head, "top" if panel.docked else "right", pen.px(110 if label else ROW))
            pen.button(rect, label, click, icon=icon, name=name, look="quiet")

        if closable:
            button("Close panel", "close", partial(self.flip, panel))
        if panel.export and self.seat.gm:
            button("Export", "export", partial(self._export, panel), "" if panel.docked else "Export")
        if not panel.docked:
            pen.icon(panel.icon, cut(head, "left", pen.px(24), pen.px(8)), 22, theme.ACCENT)
            pen.text(self.title_of(panel), head, 17, bold=True)

    def _draw_ruled(self, pen: Pen, column: Column, rows: list[Cells], blocks: int) -> None:
        """In blocks side by side that each have the first row as their heading. Cells wrap if there is room."""
        rects = split(column.rect, blocks, pen.px(14))
        wanted = [max(self._width(pen, cell) for cell in cells) for cells in zip(*rows, strict=True)]
        head, *body = rows
        last = max((index for row in body for index, cell in enumerate(row) if cell.text), default=0)
        widths = _ruled_widths(wanted, last, rects[0].width, pen.px(_NARROWEST))
        each = ceil(len(body) / blocks)
        top = column.y
        for number, rect in enumerate(rects):
            block = Column(rect, top)
            its_rows = head, *body[number * each : (number + 1) * each]
            texts = [{i: self._lines(pen, row[i], width) for i, width in widths.items()} for row in its_rows]
            heights = _ruled_heights([max(map(len, t.values())) for t in texts], rect.height // pen.line_height(_SIZE))
            for row, lines, height in zip(its_rows, texts, heights, strict=True):
                line = block.take(height * pen.line_height(_SIZE))
                pen.fill(cut(line.copy(), "bottom", pen.px(1)), theme.BUTTON)
                for index, width in widths.items():
                    if (place := cut(line, "left", width)).colliderect(pen.window.bounds):
                        self._draw_cell(pen, place, row[index], squeezed(lines[index], height))
            column.y = max(column.y, block.y)

    def _draw_rows(self, pen: Pen, column: Column, rows: list[tuple[Cell, ...]]) -> None:
        gap = pen.px(4)
        count = len(rows[0])
        wanted = [max(self._width(pen, row[index]) for row in rows) for index in range(count)]
        if any(cell.slot for row in rows for cell in row) and all(
            cell.slot or cell.heading or cell.drops or not cell.text for row in rows for cell in row
        ):
            wanted = [max(wanted)] * count  # Places to drop things on must not shift with what is in them.
        widths = _shared_out(wanted, column.rect.width - gap * (count - 1))
        for row in rows:
            lines = [self._lines(pen, cell, width) for cell, width in zip(row, widths, strict=True)]
            padding = 11 if any(cell.offers or cell.slot or cell.drops for cell in row) else 3
            if count == 1 and row[0].heading:
                column.y += pen.px(6)
            height = max(map(len, lines)) * pen.line_height(_SIZE) + pen.px(padding)
            rect = column.take(height, pen.px(3))
            for cell, width, its_lines in zip(row, widths, lines, strict=True):
                if (place := cut(rect, "left", width, gap)).colliderect(pen.window.bounds):
                    self._draw_cell(pen, place, cell, its_lines)

    def _width(self, pen: Pen, cell: Cell) -> int:
        return pen.width(cell.text[:200], _SIZE, cell.heading) + pen.px(14 + _icon_room(cell))

    def _lines(self, pen: Pen, cell: Cell, width: int) -> list[str]:
        return pen.lines(cell.text, width - pen.px(12 + _icon_room(cell)), _SIZE, cell.heading)[:40]

    def _draw_cell(self, pen: Pen, rect: Rect, cell: Cell, lines: list[str]) -> None:
        drag = pen.window.gesture
        offers = [*cell.offers]
        takes = isinstance(drag, _CellDrag) and any(slot == cell.slot for slot, _ in drag.cell.drops)
        if offers or cell.drops:
            pen.fill(rect, theme.LINE if pen.hovered(rect) else theme.BUTTON, 5, theme.ACCENT if takes else None)
        elif cell.slot:
            pen.fill(rect, theme.WELL, 5, theme.ACCENT if takes else theme.LINE)
        if cell.slot:
            self.slots.append((rect, cell.slot))
        plain = theme.ACCENT if cell.heading else theme.TEXT
        inner = pen.inset(rect, 6, 0)
        color = plain if cell.tone == "plain" else TONES[cell.tone]
        if cell.icon:
            pen.icon(cell.icon, cut(inner, "left", pen.px(18) if cell.text else inner.width, pen.px(5)), 18, color)
        elif cell.struck:  # What is crossed off on paper would look cancelled here.
            pen.icon("check-bold", cut(inner, "left", pen.px(18), pen.px(5)), 15, TONES["good"])
        column = Column(inner, inner.centery - len(lines) * pen.line_height(_SIZE) // 2)
        for line in lines:
            pen.text(line, column.take(pen.line_height(_SIZE)), _SIZE, color, bold=cell.heading)
        if pen.width(lines[-1], _SIZE, cell.heading) > inner.width:
            pen.spot(Spot(rect, hint=cell.text))
        if offers or cell.drops or cell.hint:
            hint = partial(self._hint, cell, offers[0] if len(offers) == 1 else None)
            spot = Spot(rect, cell.text or (offers[0].label if offers else ""), hint=hint)
            spot.click = partial(self._choose, cell, offers, rect) if offers else None
            spot.drag = partial(_CellDrag, self, cell) if cell.drops else None
            pen.spot(spot)

    def _draw_dragged(self, pen: Pen, drag: _CellDrag) -> None:
        order = drag.order_at(pen.window.pointer)
        lines = [drag.cell.text, *(self.changes(order).splitlines() if order else ())][:10]
        size = max(pen.width(line, _SIZE, True) for line in lines) + pen.px(20), len(lines) * pen.px(20) + pen.px(12)
        plate = Rect(pen.window.pointer, size).move(pen.px(12), pen.px(12)).clamp(pen.window.bounds)
        pen.fill(plate, theme.WELL, 6, theme.ACCENT)
        column = Column(pen.inset(plate, 10, 6), plate.y + pen.px(6))
        for index, line in enumerate(lines):
            pen.text(line, column.take(pen.px(20)), _SIZE, theme.MUTED if index else theme.TEXT, bold=not index)

    def _hint(self, cell: Cell, offer: Offer | None) -> str:
        """For a piece that can be dragged, what putting it where it counts would change."""
        if cell.drops or offer is None:
            changes = (self.changes(order) for _, order in cell.drops)
            title = cell.text
            body = f"{cell.hint}\n{next((text for text in changes if '→' in text), '')}".strip()
        else:
            title = cell.text or offer.label
            body = self._explained(offer, cell.hint)
        return f"{title}\n{body}".strip() if body or not cell.text else ""

    def _explained(self, offer: Offer, hint: str = "") -> str:
        return f"{hint or offer.hint}\n{self.changes(offer.order()) if _is_whole(offer) else ''}".strip()

    def changes(self, order: Order) -> str:
        """How the order would change the sheet, or why it would be refused."""
        if order not in self._changes:
            self._changes[order] = sheet_changes(self.seat, order)
        return self._changes[order]

    def _choose(self, cell: Cell, offers: list[Offer], rect: Rect) -> None:
        """Takes a cell's one offer, or opens a menu of several."""
        window = self.seat.window
        if len(offers) == 1 and not cell.drops:
            self.seat.take(offers[0])
        elif len(offers) > _LONG_MENU:
            window.open(
                Picker(cell.text, [Option(o.label, partial(self.seat.take, o), o.icon, o.hint) for o in offers])
            )
        else:
            options = [Option(o.label, partial(self.seat.take, o), o.icon, self._explained(o)) for o in offers]
            window.open(Menu(options, rect))

    def _export(self, panel: Panel) -> None:
        def write(path: Path) -> None:
            write_atomically(path, panel.export.encode())
            window.confirm(f"Written to {path}")

        window = self.seat.window
        name = f"{file_stem(panel.title)}.md"
        self.seat.browse(FileChooser(window, f"Export: {panel.title}", None, (".md", ".txt"), write, new_name=name))


def _icon_room(cell: Cell) -> int:
    return 23 if cell.icon or cell.struck else 0


def _is_whole(offer: Offer) -> bool:
    """Whether the offer is an order as it stands, with no target, path or words to add."""
    return offer.aims is None and not (offer.asks or offer.anywhere or offer.gait)


def _ruled_widths(wanted: list[int], last: int, room: int, narrowest: int) -> dict[int, int]:
    """The width of each column shown. Short of room, those after `last` go, then the earliest, but never the names."""
    shown = [*range(len(wanted))]
    while len(shown) > 1 and shown[-1] > last and sum(wanted[index] for index in shown) > room:
        shown.pop()
    while len(shown) > 3 and sum(wanted[index] for index in shown) - max(wanted[shown[1]] - narrowest, 0) > room:
        del shown[1]
    widths = [wanted[index] for index in shown]
    if len(shown) > 3:
        widths[1] -= max(sum(widths) - room, 0)
    return dict(zip(shown, _shared_out(widths, room), strict=True))


def _ruled_heights(wanted: list[int], room: int) -> list[int]:
    """The height of each row in lines. Short of room, the tallest give way, down to one line each."""
    most = max(wanted)
    while most > 1 and sum(min(lines, most) for lines in wanted) > room:
        most -= 1
    return [min(lines, most) for lines in wanted]


def _shared_out(wanted: list[int], room: int) -> list[int]:
    """The room divided among columns: narrow ones get what they want, and the wide ones share the rest."""
    if sum(wanted) <= room:
        return [width + (room - sum(wanted)) * width // sum(wanted) for width in wanted]
    widths = [0] * len(wanted)
    for done, index in enumerate(sorted(range(len(wanted)), key=wanted.__getitem__)):
        widths[index] = min(wanted[index], (room - sum(widths)) // (len(wanted) - done))
    return widths
