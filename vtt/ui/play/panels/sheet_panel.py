"""The selected creature's sheet, or the party at a glance."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby
from math import ceil

from pygame import Rect

from vtt.engine.model.offers import Row
from vtt.engine.model.view import Token
from vtt.engine.secrecy.outlook import Outlook
from vtt.render.palette import GOLD, SECRET, health_color
from vtt.ui.play.seat import Seat
from vtt.ui.toolkit import theme
from vtt.ui.toolkit.hit_regions import Spot
from vtt.ui.toolkit.layout import Column, cut
from vtt.ui.toolkit.widgets import SMALL, Pen

_LINE, _TITLE, _MEMBER = 21, 18, 46
_NOW = "Now"
"""The label of the row of pips. It comes and goes, so it has a line to itself, and the others keep their columns."""


def draw_heading(pen: Pen, rect: Rect, seat: Seat, token: Token, size: float = 19) -> None:
    """The portrait, the name and the health."""
    pen.picture(seat.viewport.painter.portrait(token, rect.height), pen.cut_square(rect, 8))
    if token.health is not None:
        pen.bar(pen.cut(rect, "bottom", 13).inflate(0, -pen.px(6)), token.health, health_color(token.health))
    state = seat.shown.state[token.name].state
    if token.sensed:
        remark = "heard, not seen"
    elif token.secret:
        remark = "unseen"
    else:
        remark = "" if state == "ok" else state
    remark = remark or ("ready" if token.ready and size < 19 else "")
    color = SECRET if token.secret else GOLD if remark == "ready" else theme.MUTED
    pen.text(remark, cut(rect, "right", pen.width(remark, SMALL) + pen.px(4)), SMALL, color, align="right")
    pen.text(token.name, rect, size, bold=True)


def sheet_rows(outlook: Outlook, name: str) -> list[Row]:
    """A creature's rows, under one for the pips that no other row names. Its token shows only two."""
    rows = outlook.rows(name)
    token = next(token for token in outlook.view.tokens if token.name == name)
    named = " ".join(f"{row.label} {row.value}" for row in rows).casefold()
    labels = [f"{p.label} (spent)" if p.spent else p.label for p in token.pips if p.label.casefold() not in named]
    return [Row(_NOW, ", ".join(labels)), *rows] if labels else rows


def party_height(pen: Pen, seat: Seat) -> int:
    return pen.px(28) + sum(pen.px(_MEMBER) for token in seat.shown.view.tokens if token.side == "party")


def draw_party(pen: Pen, column: Column, seat: Seat) -> None:
    pen.text("The party", column.row(28), 17, bold=True)
    for row, token in column.rows((token for token in seat.shown.view.tokens if token.side == "party"), _MEMBER):
        if pen.hovered(row):
            pen.fill(row, theme.BUTTON, 6)
        pen.spot(Spot(row, token.name, click=partial(seat.select, token.name)))
        draw_heading(pen, pen.inset(row, 4, 3), seat, token, 15)


def _lines_of(pen: Pen, rows: list[Row], width: int) -> Iterator[str | tuple[int, list[Row]]]:
    """From the top down: a section's title, or how many rows a line has room for, and the rows on it."""

    def fits(row: Row, abreast: int) -> bool:
        if not row.label:
            return False
        return pen.width(row.label, 14) + pen.width(row.value, 14, True) <= width // abreast - pen.px(18)

    for (section, is_now), members in groupby(rows, key=lambda row: (row.section, row.label == _NOW)):
        if section:
            yield section
        group = [*members]
        most = 3 if ceil(len(group) / 3) < ceil(len(group) / 2) and all(fits(row, 3) for row in group) else 2
        is_mixed = is_now or not all(fits(row, most) for row in group)
        for abreast, alike in groupby(group, key=lambda row: most if fits(row, most) else 1):
            run = [*alike]
            for line in (run[first : first + abreast] for first in range(0, len(run), abreast)):
                yield len(line) if is_mixed else abreast, line  # Among long rows, a short one ends where they do.


def _value_lines(pen: Pen, row: Row, width: int) -> list[str]:
    if not row.label:
        return pen.lines(row.value, width - pen.px(8), 14)[:60] or [""]
    room = max(width - pen.width(row.label, 14) - pen.px(18), width // 2 - pen.px(16))
    return pen.lines(row.value, room, 14, True)[:6] or [""]


def _line_height(pen: Pen, line: str | tuple[int, list[Row]], width: int) -> int:
    return pen.px(_TITLE) if isinstance(line, str) else pen.px(_LINE) * len(_value_lines(pen, line[1][0], width))


def rows_height(pen: Pen, rows: list[Row], width: int) -> int:
    return sum(_line_height(pen, line, width) for line in _lines_of(pen, rows, width))


def draw_rows(pen: Pen, column: Column, rows: list[Row], correct: Callable[[Row], object] | None) -> None:
    """Short rows go two or three abreast."""
    width = column.rect.width
    for line in _lines_of(pen, rows, width):
        rect = column.take(_line_height(pen, line, width))
        if isinstance(line, str):
            head = rect.move(0, pen.px(2))
            place = pen.text(line.upper(), head, 11, theme.FAINT, bold=True)
            left = place.right + pen.px(6)
            pen.fill(Rect(left, head.centery, head.right - left, pen.px(1)), theme.LINE)
        else:
            for cell, row in zip(pen.split(rect, line[0], 6), line[1], strict=False):
                _draw_row(pen, cell, row, _value_lines(pen, row, width), correct)


def _draw_row(pen: Pen, rect: Rect, row: Row, lines: list[str], correct: Callable[[Row], object] | None) -> None:
    click = partial(correct, row) if correct and row.key else None
    if pen.hovered(rect):
        pen.fill(rect, theme.BUTTON if click else theme.CARD, 4)
    inner = pen.inset(rect, 4, 0)
    label = Rect(inner.topleft, (inner.width - pen.width(lines[0], 14, True) - pen.px(4), pen.px(_LINE)))
    pen.text(row.label, label, 14, theme.MUTED)
    for line in lines:
        place = pen.cut(inner, "top", _LINE)
        pen.text(line, place, 14, bold=bool(row.label), align="right" if row.label else "left")
    more = "\n".join(filter(None, (row.why, "Click to correct it." if click else "")))
    if not row.label:
        pen.spot(Spot(rect, row.section, click=click))
    elif more:
        pen.spot(Spot(rect, row.label, click=click, hint=f"{row.label}: {row.value}\n{more}"))
