"""The dice and the banners. Each is always in the same place, so that the table knows where to look."""

from pygame import Rect

from vtt.engine.model.dice import drawn
from vtt.engine.model.view import Tone
from vtt.render.effects.banner import banner
from vtt.render.effects.dice_sprites import die
from vtt.render.palette import TONES
from vtt.render.surfaces import stamp
from vtt.ui.play.map.animation import DiceShown
from vtt.ui.play.seat import Seat
from vtt.ui.toolkit import theme
from vtt.ui.toolkit.layout import cut
from vtt.ui.toolkit.widgets import SMALL, Pen

_DICE_SHOWN = 10
_DIE, _SMALL_DIE, _MARGIN, _GAP = 52, 26, 4, 3
_TRAY = 300, _DIE + 2 * _SMALL_DIE + 6 * _MARGIN + 2 * _GAP
_BANNER = 900, 84
_FADE_SECONDS = 0.18


def _banner_place(pen: Pen, room: Rect) -> Rect:
    """It is below the line that says what a tool does."""
    place = Rect(0, 0, min(pen.px(_BANNER[0]), room.width), pen.px(_BANNER[1]))
    return place.move_to(midtop=(room.centerx, room.top + pen.px(28)))


def keep_places(pen: Pen, room: Rect, seat: Seat) -> None:
    """Keeps the cards off them. One that asks for a roll keeps off the dice from the start, so as not to move."""
    if seat.animation.dice or (seat.question and seat.question.dice):
        seat.placing.reserve([Rect(0, 0, *map(pen.px, _TRAY)).move_to(bottomleft=room.bottomleft)])
    if seat.animation.banner and not seat.question:
        seat.placing.reserve([_banner_place(pen, room)])


def draw_dice_and_banner(pen: Pen, room: Rect, seat: Seat, now: float) -> None:
    """The dice are at the bottom left, with the latest lowest and largest, and the banner is at the top."""
    rows = room.copy()
    for throw in reversed(seat.animation.dice):
        _draw_dice(pen, rows, seat, throw, now)
    if shown := seat.animation.banner:
        place = _banner_place(pen, room)
        color = theme.ACCENT if shown.news.tone == "plain" else TONES[shown.news.tone]
        opacity = min((now - shown.began) / _FADE_SECONDS + 0.3, 1)
        stamp(pen.surface, banner(shown.news.text, color, *place.size), place.center, opacity)


def _draw_dice(pen: Pen, rows: Rect, seat: Seat, throw: DiceShown, now: float) -> None:
    """Takes its row from the bottom of the rectangle. An earlier roll has one line, so as to hide little of the map."""
    state, roll = seat.outlook.state, throw.roll
    is_latest, tumbling = throw is seat.animation.dice[-1], now < throw.rests
    dice, title = roll.dice[:_DICE_SHOWN], f"{roll.who or 'The GM'} rolls {roll.why}"
    size, figures = (pen.px(_DIE), 20) if is_latest else (pen.px(_SMALL_DIE), SMALL + 1)
    widths = pen.width(title, SMALL + 1) + pen.px(10), pen.width(roll.total, figures, True) + pen.px(10)
    row = cut(rows, "bottom", size + 2 * pen.px(_MARGIN), pen.px(_GAP))
    plate = cut(row, "left", min(len(dice) * size + (max if is_latest else sum)(widths) + pen.px(18), row.width))
    pen.fill(plate, theme.PANEL, 9, theme.LINE)
    inner = pen.inset(plate, _MARGIN)
    tone: Tone = state[roll.who].side if roll.who and roll.who in state else "plain"
    for index, (sides, face) in enumerate(dice):
        shown = drawn(0, index, int((now - throw.began) * 24), sides) if tumbling else face
        pen.picture(die(sides, shown, size - pen.px(2), tone), cut(inner, "left", size))
    pen.cut(inner, "left", 8)
    heading = pen.cut(inner, "top", 22) if is_latest else cut(inner, "left", widths[0])
    pen.text(title, heading, SMALL + 1, theme.MUTED)
    pen.text("" if tumbling else roll.total, inner, figures, bold=True)
