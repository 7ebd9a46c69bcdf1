"""Draws the rows of a ruleset's panel: tables of cells, with buttons, menus and drag and drop."""

from functools import partial
from itertools import groupby
from math import ceil

from pygame import Rect

from vtt.engine.model.offers import Cell, Cells, Offer, Panel
from vtt.engine.orders.words import Order
from vtt.render.palette import TONES
from vtt.session.client import is_whole
from vtt.session.sheet_changes import sheet_changes
from vtt.ui.dialogs.common import Menu, Option, Picker
from vtt.ui.play.seat import Seat
from vtt.ui.toolkit import theme
from vtt.ui.toolkit.hit_regions import Gesture, Pos, Spot
from vtt.ui.toolkit.layout import Column, cut
from vtt.ui.toolkit.widgets import Pen

TEXT_SIZE = 14
_LONG_MENU = 14


class _CellDrag(Gesture):
    """A cell being dragged to a slot."""

    def __init__(self, table: "CellTable", cell: Cell, start: Pos, button: int) -> None:
        self._table = table
        self.cell = cell

    def order_at(self, pos: Pos) -> Order | None:
        slot = next((slot for rect, slot in self._table.slots if rect.collidepoint(pos)), None)
        return next((order for name, order in self.cell.drops if name == slot), None)

    def release(self, pos: Pos) -> None:
        if order := self.order_at(pos):
            self._table.seat.give(order)


class CellTable:
    """The cells of the panels in one window: how they share the room, and what a click or a drag on one does."""

    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self.slots: list[tuple[Rect, str]] = []
        """Where a cell may be dropped, in the panel that was drawn last."""
        self._changes: dict[Order, str] = {}

    def forget_changes(self) -> None:
        """The game or the selection has changed, and with it what each order would do."""
        self._changes = {}

    def draw(self, pen: Pen, column: Column, panel: Panel, blocks: int) -> None:
        """Neighbouring rows with the same number of cells share their columns."""
        self.slots = []
        for _, rows in groupby(filter(None, panel.rows), key=len):
            if panel.docked:
                self._draw_ruled(pen, column, [*rows], blocks)
            else:
                self._draw_rows(pen, column, [*rows])

    def _draw_ruled(self, pen: Pen, column: Column, rows: list[Cells], blocks: int) -> None:
        """In blocks side by side that each have the first row as their heading. Long cells wrap."""
        rects = pen.split(column.rect, blocks, 14)
        wanted = [max(self._width(pen, cell) for cell in cells) for cells in zip(*rows, strict=True)]
        head, *body = rows
        last = max((index for row in body for index, cell in enumerate(row) if cell.text), default=0)
        widths = _ruled_widths(wanted, last, rects[0].width)
        each = ceil(len(body) / blocks)
        top = column.y
        for number, rect in enumerate(rects):
            block = pen.column(rect, top)
            its_rows = head, *body[number * each : (number + 1) * each]
            for row in its_rows:
                lines = {index: self._lines(pen, row[index], width) for index, width in widths.items()}
                line = block.take(max(map(len, lines.values())) * pen.line_height(TEXT_SIZE))
                pen.rule(line, "bottom", theme.BUTTON)
                for index, width in widths.items():
                    if (place := cut(line, "left", width)).colliderect(pen.window.bounds):
                        self._draw_cell(pen, place, row[index], lines[index])
            column.y = max(column.y, block.y)

    def _draw_rows(self, pen: Pen, column: Column, rows: list[tuple[Cell, ...]]) -> None:
        gap = pen.px(4)
        count = len(rows[0])
        wanted = [max(self._width(pen, row[index]) for row in rows) for index in range(count)]
        cells = [cell for row in rows for cell in row if cell.text or cell.slot]
        are_slots = any(cell.slot for cell in cells) and all(cell.slot or cell.heading or cell.drops for cell in cells)
        # Places to drop things on must not shift with what is in them, and shelves of buttons line up.
        if are_slots or (count == 2 and cells and all(cell.offers for cell in cells)):
            wanted = [max(wanted)] * count
        widths = _shared_out(wanted, column.rect.width - gap * (count - 1))
        for row in rows:
            lines = [self._lines(pen, cell, width) for cell, width in zip(row, widths, strict=True)]
            padding = 11 if any(cell.offers or cell.slot or cell.drops for cell in row) else 3
            if count == 1 and row[0].heading:
                column.skip(6)
            height = max(map(len, lines)) * pen.line_height(TEXT_SIZE) + pen.px(padding)
            rect = column.take(height, pen.px(3))
            for cell, width, its_lines in zip(row, widths, lines, strict=True):
                if (place := cut(rect, "left", width, gap)).colliderect(pen.window.bounds):
                    self._draw_cell(pen, place, cell, its_lines)

    def _width(self, pen: Pen, cell: Cell) -> int:
        return pen.width(cell.text[:200], TEXT_SIZE, cell.heading) + pen.px(14 + _icon_room(cell))

    def _lines(self, pen: Pen, cell: Cell, width: int) -> list[str]:
        return pen.lines(cell.text, width - pen.px(12 + _icon_room(cell)), TEXT_SIZE, cell.heading)[:40]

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
            pen.icon("check-bold", pen.cut(inner, "left", 18, 5), 15, TONES["good"])
        column = pen.column(inner, inner.centery - len(lines) * pen.line_height(TEXT_SIZE) // 2)
        for line in lines:
            pen.text(line, column.take(pen.line_height(TEXT_SIZE)), TEXT_SIZE, color, bold=cell.heading)
        if offers or cell.drops or cell.hint:
            hint = partial(self._hint, cell, offers[0] if len(offers) == 1 else None)
            spot = Spot(rect, cell.text or (offers[0].label if offers else ""), hint=hint)
            spot.click = partial(self.choose, cell, offers, rect) if offers else None
            spot.drag = partial(_CellDrag, self, cell) if cell.drops else None
            pen.spot(spot)

    def draw_drag(self, pen: Pen) -> None:
        """The cell that is being dragged, if one is, with what dropping it here would change."""
        drag = pen.window.gesture
        if not (isinstance(drag, _CellDrag) and self.slots):
            return
        order = drag.order_at(pen.window.pointer)
        lines = [drag.cell.text, *(self._changes_by(order).splitlines() if order else ())][:10]
        size = (
            max(pen.width(line, TEXT_SIZE, True) for line in lines) + pen.px(20),
            len(lines) * pen.px(20) + pen.px(12),
        )
        plate = Rect(pen.window.pointer, size).move(pen.px(12), pen.px(12)).clamp(pen.window.bounds)
        pen.fill(plate, theme.WELL, 6, theme.ACCENT)
        column = pen.column(pen.inset(plate, 10, 6))
        for index, line in enumerate(lines):
            pen.text(line, column.row(20), TEXT_SIZE, theme.MUTED if index else theme.TEXT, bold=not index)

    def _hint(self, cell: Cell, offer: Offer | None) -> str:
        """For a piece that can be dragged, what putting it where it counts would change."""
        if cell.drops or offer is None:
            changes = (self._changes_by(order) for _, order in cell.drops)
            title = cell.text
            body = f"{cell.hint}\n{next((text for text in changes if '→' in text), '')}".strip()
        else:
            title = cell.text or offer.label
            body = self._explained(offer, cell.hint)
        return f"{title}\n{body}".strip() if body or not cell.text else ""

    def _explained(self, offer: Offer, hint: str = "") -> str:
        return f"{hint or offer.hint}\n{self._changes_by(offer.order()) if is_whole(offer) else ''}".strip()

    def _changes_by(self, order: Order) -> str:
        """How the order would change the sheet, or why it would be refused."""
        if order not in self._changes:
            self._changes[order] = sheet_changes(self.seat, order)
        return self._changes[order]

    def choose(self, cell: Cell, offers: list[Offer], rect: Rect) -> None:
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


def _icon_room(cell: Cell) -> int:
    return 23 if cell.icon or cell.struck else 0


def _ruled_widths(wanted: list[int], last: int, room: int) -> dict[int, int]:
    """The width of each column shown. Short of room, those after `last` go, then the earliest, but never the names."""
    shown = [*range(len(wanted))]
    while len(shown) > 1 and shown[-1] > last and sum(wanted[index] for index in shown) > room:
        shown.pop()
    while len(shown) > 3 and sum(wanted[index] for index in shown) > room:
        del shown[1]
    names, *others = widths = [wanted[index] for index in shown]
    if sum(widths) > room and names <= room * 0.4:  # The names and their heading are the last to wrap.
        return dict(zip(shown, [names, *_shared_out(others, room - names)], strict=True))
    return dict(zip(shown, _shared_out(widths, room), strict=True))


def _shared_out(wanted: list[int], room: int) -> list[int]:
    """The room divided among columns: narrow ones get what they want, and the wide ones share the rest."""
    if sum(wanted) <= room:
        return [width + (room - sum(wanted)) * width // sum(wanted) for width in wanted]
    widths = [0] * len(wanted)
    for done, index in enumerate(sorted(range(len(wanted)), key=wanted.__getitem__)):
        widths[index] = min(wanted[index], (room - sum(widths)) // (len(wanted) - done))
    return widths
