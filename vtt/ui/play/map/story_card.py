"""Words to be read aloud, on a slip of the handouts' parchment."""

from functools import lru_cache, partial

from pygame import Rect

from vtt.engine.model.events import Announced
from vtt.render.glyphs import text
from vtt.render.glyphs.fonts import has_serifs
from vtt.render.parchment import parchment
from vtt.ui.dialogs.handout_page import INK, RUBRIC, draw_flourish
from vtt.ui.play.seat import Seat
from vtt.ui.toolkit import theme
from vtt.ui.toolkit.hit_regions import Spot
from vtt.ui.toolkit.layout import cut
from vtt.ui.toolkit.widgets import Pen

_WIDTHS = 720, 480, 340, 260
_MOST_LINES = 14
"""A longer text scrolls."""
_AT_THE_TABLE, _IN_THE_SIDEBAR = 21, 17
_HEAD = 30


@lru_cache(maxsize=8)
def _wrapped(words: str, px: int, width: int) -> list[str]:
    return text.wrapped(words, px, max(width - 2 * px, 1), serif=has_serifs(words))


def _type_size(pen: Pen, seat: Seat, card: Announced) -> int:
    size = _IN_THE_SIDEBAR if seat.gm else _AT_THE_TABLE
    return pen.px(size if has_serifs(card.text) else size * 0.85)


def story_height(pen: Pen, seat: Seat, card: Announced, width: int) -> int:
    px = _type_size(pen, seat, card)
    return min(len(_wrapped(card.text, px, width)), _MOST_LINES) * (px * 5 // 4) + pen.px(_HEAD) + px * 3 // 2


def dock_story(pen: Pen, room: Rect, seat: Seat, card: Announced) -> bool:
    """Draws the slip as a band, cut from the top of the room. False if it would take more than a third of that."""
    height = story_height(pen, seat, card, room.width) - pen.px(_HEAD)
    if fits := height <= room.height // 3:
        pen.fill(band := cut(room, "top", height), theme.PANEL)
        draw_story(pen, band, seat, card, headed=False)
    return fits


def float_story(pen: Pen, seat: Seat, card: Announced) -> None:
    """Draws the slip over the map. If it finds no room, it waits for some."""
    widths, px = [pen.px(width) for width in _WIDTHS], _type_size(pen, seat, card)
    widest = max(text.width(line, px, serif=has_serifs(card.text)) for line in _wrapped(card.text, px, widths[0]))
    widths = [min(width, max(widest + 3 * px, widths[-1])) for width in widths]
    whole = [width for width in widths if len(_wrapped(card.text, px, width)) <= _MOST_LINES] or widths[:1]
    plate = seat.placing.at_edge(card, [(width, story_height(pen, seat, card, width)) for width in whole], (0.5, 0))
    if seat.placing.is_free(plate):
        draw_story(pen, plate, seat, card)


def draw_story(pen: Pen, plate: Rect, seat: Seat, card: Announced, *, headed: bool = True) -> None:
    px, serif = _type_size(pen, seat, card), has_serifs(card.text)
    put_away = partial(seat.animation.cards.remove, card)
    pen.picture(parchment(plate.size), plate)
    pen.spot(Spot(plate.copy(), "Put away", click=put_away))
    inner = plate.inflate(-2 * px, -px)
    if headed:
        head = pen.cut(inner, "top", _HEAD)
        draw_flourish(pen.surface, head.inflate(0, -pen.px(6)))
        pen.icon("close", pen.cut(head, "right", 18), 18, RUBRIC)
    else:
        pen.icon("close", Rect(0, 0, px, px).move_to(topright=pen.inset(plate, 4, 8).topright), 16, RUBRIC)
        cut(inner, "top", px // 4)
    lines = _wrapped(card.text, px, plate.width)
    inner.width += pen.px(12)  # For the scroll bar.
    with pen.scrolled(f"story {hash(card)}", inner) as column:
        for index, line in enumerate(lines):
            if (row := column.take(px * 5 // 4)).colliderect(inner):
                is_title = not index and line[-1:].isalnum() and card.text.startswith(f"{line}\n")
                words = text.label(line, px, RUBRIC if is_title or card.tone == "bad" else INK, serif=serif)
                pen.surface.blit(
                    words, words.get_rect(center=row.center) if is_title else words.get_rect(midleft=row.midleft)
                )
    if len(lines) <= _MOST_LINES:
        pen.spot(Spot(plate.copy(), "Put away", click=put_away))
