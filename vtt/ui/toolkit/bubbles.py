"""Words that float by the pointer: hints, the reason for a refusal, and what is taking so long."""

from functools import partial

from pygame import Rect

from vtt.render.palette import TONES
from vtt.ui.toolkit import theme
from vtt.ui.toolkit.hit_regions import Action
from vtt.ui.toolkit.layout import ROW
from vtt.ui.toolkit.widgets import SMALL, Pen
from vtt.ui.toolkit.window_state import Bubble


def beside(pen: Pen, size: tuple[int, int], anchor: Rect) -> Rect:
    """Above the anchor if there is room, or else below, and always on the screen."""
    room = pen.inset(pen.surface.get_rect(), 6)
    rect = Rect((0, 0), size)
    rect.midbottom = anchor.centerx, anchor.top - pen.px(8)
    if rect.top < room.top:
        rect.top = anchor.bottom + pen.px(8)
    return rect.clamp(room)


def dropped(pen: Pen, size: tuple[int, int], anchor: Rect) -> Rect:
    """Where a menu goes: down and to the right from the anchor, or the other way where the screen ends."""
    room, gap = pen.inset(pen.surface.get_rect(), 6), pen.px(4)
    rect = Rect((anchor.left, anchor.bottom + gap), size)
    if rect.right > room.right:
        rect.right = anchor.right
    if rect.bottom > room.bottom and anchor.top - gap - rect.height >= room.top:
        rect.bottom = anchor.top - gap
    return rect.clamp(room)


def draw_bubble(pen: Pen, bubble: Bubble) -> None:
    def choose(action: Action) -> None:
        pen.window.bubble = None
        action()

    lines = pen.lines(bubble.text, pen.px(420), 16)[:12]
    buttons = sum(pen.button_width(label) + pen.px(6) for label, _ in bubble.choices)
    width = max(*(pen.width(line, 16) for line in lines), buttons) + pen.px(26)
    height = len(lines) * pen.line_height(16) + pen.px(ROW + 24 if buttons else 18)
    bubble.rect = beside(pen, (width, height), Rect(bubble.at, (0, 0)).inflate(0, pen.px(36)))
    pen.fill(bubble.rect, theme.PANEL, 8, TONES[bubble.tone])
    column = pen.column(pen.inset(bubble.rect, 12, 9))
    for line in lines:
        pen.text(line, column.take(pen.line_height(16)), 16)
    row = column.row(ROW).move(0, pen.px(5))
    for label, action in bubble.choices:
        pen.button(pen.cut_button(row, "left", label, gap=6), label, partial(choose, action))


def draw_progress(pen: Pen, what: str) -> None:
    """A plate in the middle of the window, with a bar that swings, since the work's length is not known."""
    plate = Rect(0, 0, max(pen.width(what, 16) + pen.px(60), pen.px(260)), pen.px(68))
    plate = plate.move_to(center=pen.surface.get_rect().center).clip(pen.surface.get_rect())
    pen.card(plate)
    inner = pen.inset(plate, 18, 14)
    track = pen.cut(inner, "bottom", 6, 8)
    pen.text(f"{what}…", inner, 16, align="centre")
    pen.fill(track, theme.WELL, 3)
    swing = abs(pen.window.now % 2 - 1)
    pen.fill(Rect(track.x + swing * track.width * 0.7, track.y, track.width * 0.3, track.height), theme.ACCENT, 3)


def draw_hint(pen: Pen, hint: str, anchor: Rect, panel: Rect | None) -> None:
    """The first line of several is its title."""
    title, _, body = hint.partition("\n")
    heads = pen.lines(title, pen.px(340), SMALL + 1, bool(body))
    lines = [*((line, bool(body)) for line in heads), *((line, False) for line in pen.lines(body, pen.px(340), 14))]
    lines = lines[: 24 if body else len(heads)]
    size = max(pen.width(line, 14, bold) for line, bold in lines) + pen.px(22), len(lines) * pen.line_height(14)
    rect = beside(pen, (size[0], size[1] + pen.px(14)), anchor)
    if panel:
        right, left = (rect.move_to(left=panel.right + pen.px(6)), rect.move_to(right=panel.left - pen.px(6)))
        room = pen.surface.get_rect()
        fitting = (side.move_to(centery=anchor.centery).clamp(room) for side in (right, left) if room.contains(side))
        rect = next(fitting, rect)
    pen.fill(rect, theme.WELL, 6, theme.LINE)
    column = pen.column(pen.inset(rect, 10, 7))
    for line, bold in lines:
        pen.text(line, column.take(pen.line_height(14)), 14, theme.TEXT if bold or not body else theme.MUTED, bold=bold)
