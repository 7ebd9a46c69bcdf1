"""The dice and the banners. Each is always in the same place, so that the table knows where to look."""

from pygame import Rect

from vtt.engine.model.dice import drawn
from vtt.engine.model.events import Rolled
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
_DIE, _ROW, _GAP = 54, 66, 4
_TRAY = 300, 2 * _ROW + _GAP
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
    """The dice are at the bottom left, with the latest lowest, and the banner is at the top."""
    rows = room.copy()
    for throw in reversed(seat.animation.dice):
        row = cut(rows, "bottom", pen.px(_ROW), pen.px(_GAP))
        _draw_dice(pen, cut(row, "left", min(_dice_width(pen, throw.roll), row.width)), seat, throw, now)
    if shown := seat.animation.banner:
        place = _banner_place(pen, room)
        color = theme.ACCENT if shown.news.tone == "plain" else TONES[shown.news.tone]
        opacity = min((now - shown.began) / _FADE_SECONDS + 0.3, 1)
        stamp(pen.surface, banner(shown.news.text, color, *place.size), place.center, opacity)


def _title(roll: Rolled) -> str:
    return f"{roll.who or 'The GM'} rolls {roll.why}"


def _dice_width(pen: Pen, roll: Rolled) -> int:
    words = max(pen.width(_title(roll), SMALL + 1), pen.width(roll.total, 20, True))
    return words + len(roll.dice[:_DICE_SHOWN]) * pen.px(_DIE) + pen.px(32)


def _draw_dice(pen: Pen, plate: Rect, seat: Seat, throw: DiceShown, now: float) -> None:
    state, roll = seat.outlook.state, throw.roll
    size = pen.px(_DIE)
    tumbling = now < throw.rests
    pen.fill(plate, theme.PANEL, 9, theme.LINE)
    inner = pen.inset(plate, 6)
    tone: Tone = state[roll.who].side if roll.who and roll.who in state else "plain"
    for index, (sides, face) in enumerate(roll.dice[:_DICE_SHOWN]):
        shown = drawn(0, index, int((now - throw.began) * 24), sides) if tumbling else face
        pen.picture(die(sides, shown, size - pen.px(2), tone), cut(inner, "left", size))
    cut(inner, "left", pen.px(8))
    pen.text(_title(roll), cut(inner, "top", pen.px(22)), SMALL + 1, theme.MUTED)
    pen.text("" if tumbling else roll.total, inner, 20, bold=True)
