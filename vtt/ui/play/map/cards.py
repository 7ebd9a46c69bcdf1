"""What floats over the map by itself: the order of turns, the dice, banners and things read out."""

from functools import partial

from pygame import Rect

from vtt.engine.model.dice import drawn
from vtt.engine.model.events import Announced, Rolled
from vtt.engine.model.view import Tone
from vtt.render.effects.dice_sprites import die
from vtt.render.palette import TONES
from vtt.ui.play.panels.turn_strip import draw_turn_strip
from vtt.ui.play.seat import Seat
from vtt.ui.toolkit import theme
from vtt.ui.toolkit.hit_regions import Spot
from vtt.ui.toolkit.layout import Column, cut
from vtt.ui.toolkit.widgets import SMALL, Pen

_TUMBLE_SECONDS = 0.28
_DICE_SHOWN = 10
_DIE = 54
_CARD_WIDTHS = 760, 480, 340, 250
_CARD_LINES = 14


def draw_notices(pen: Pen, rect: Rect, seat: Seat, instruction: str) -> None:
    """Draws the cards that have a place of their own, at the top."""
    room = pen.inset(rect, 8)
    if not seat.gm:  # The GM's window has a panel for it, where it hides nothing.
        draw_turn_strip(pen, room, seat)
    if instruction:
        seat.placing.reserve([_draw_instruction(pen, room, instruction)])


def draw_cards(pen: Pen, seat: Seat, now: float) -> None:
    """Draws the cards that need no answer. One that finds no room waits for it."""
    animation = seat.animation
    placing = seat.placing
    if animation.cards and not seat.gm:  # The GM's is in the sidebar.
        card = animation.cards[-1]
        widths = [pen.px(width) for width in _CARD_WIDTHS]
        whole = [width for width in widths if len(_card_lines(pen, card, width)) < _CARD_LINES] or widths[:1]
        plate = placing.at_edge(card, [(width, card_height(pen, card, width)) for width in whole], (0.5, 0))
        if placing.is_free(plate):
            draw_card(pen, plate, seat, card)
    if animation.dice:
        _draw_tray(pen, seat, now)
    if animation.banner:
        _draw_banner(pen, seat, animation.banner.news, animation.banner.began, now)


def draw_whose_turn(pen: Pen, rect: Rect, seat: Seat, size: float) -> None:
    outlook = seat.shown
    turn = outlook.turn
    state = outlook.state
    question = outlook.question
    label = turn.label if turn else "Before the fight"
    if seat.waiting:
        label = "One moment…"
    elif question and not seat.animation.busy:
        label = f"{question.who} {'rolls' if question.dice else 'decides'}"
    elif "party" in state.fielded and not state.standing("party"):
        label = "The party has fallen"
    elif turn and turn.side is None and seat.animation.busy:
        label = "The round plays out"
    color = TONES[turn.side] if turn and turn.side and not question else theme.TEXT
    cut(rect, "left", pen.text(label, rect, size, color, bold=True).width + pen.px(14))
    # The map already shows the foes that a step still to be played will meet.
    quiet = state.round and state.met and state.standing("party") and seat.outlook.exploring and seat.animation.quiet
    details = (f"Round {state.round}" if state.round else "", "all quiet" if quiet else "", state.name)
    pen.text("  ·  ".join(filter(None, details)), rect, size * 0.8, theme.MUTED)


def _centred(room: Rect, width: int, height: int, gap: int) -> Rect:
    row = cut(room, "top", height, gap)
    return row.inflate(min(width - row.width, 0), 0)


def _draw_instruction(pen: Pen, room: Rect, instruction: str) -> Rect:
    words = f"{instruction}  {'Esc stops.' if pen.window.has_keys else 'Click its button again to stop.'}"
    plate = _centred(room, pen.width(words) + pen.px(30), pen.px(32), pen.px(6))
    pen.fill(plate, theme.PANEL, 16, theme.ACCENT)
    pen.text(words, pen.inset(plate, 12, 0), color=theme.ACCENT, align="centre")
    return plate


def _card_lines(pen: Pen, card: Announced, width: int) -> list[str]:
    return pen.lines(card.text, width - 2 * pen.px(12), 16)[:_CARD_LINES]


def card_height(pen: Pen, card: Announced, width: int) -> int:
    return len(_card_lines(pen, card, width)) * pen.line_height(16) + pen.px(44)


def draw_card(pen: Pen, plate: Rect, seat: Seat, card: Announced) -> None:
    color = theme.ACCENT if card.tone == "plain" else TONES[card.tone]
    pen.fill(plate, theme.CARD, 9, color)
    pen.spot(Spot(plate.copy(), "Put away", click=partial(seat.animation.cards.remove, card)))
    inner = pen.inset(plate, 12, 8)
    head = cut(inner, "top", pen.px(24), pen.px(2))
    pen.icon("lightbulb-on-outline", cut(head, "left", pen.px(20)), 20, color)
    pen.icon("close", cut(head, "right", pen.px(20)), 18, theme.MUTED)
    pen.text("Got it ", head, SMALL, theme.MUTED, align="right")
    column = Column(inner, inner.y)
    for line in _card_lines(pen, card, plate.width):
        pen.text(line, column.take(pen.line_height(16)), 16)


def _title(roll: Rolled) -> str:
    return f"{roll.who or 'The GM'} rolls {roll.why}"


def _dice_width(pen: Pen, roll: Rolled) -> int:
    words = max(pen.width(_title(roll), SMALL + 1), pen.width(roll.total, 20, True))
    return min(words + len(roll.dice[:_DICE_SHOWN]) * pen.px(_DIE) + pen.px(36), pen.window.bounds.width - pen.px(70))


def _draw_tray(pen: Pen, seat: Seat, now: float) -> None:
    """Draws the dice. The tray has room for the rolls that are still to come, so that it need not move for them."""
    animation = seat.animation
    rolls = [*(throw.roll for throw in animation.dice), *(e for e in animation.waiting if isinstance(e, Rolled))]
    height, gap = pen.px(70), pen.px(4)
    size = max(_dice_width(pen, roll) for roll in rolls), min(len(rolls), 2) * (height + gap) - gap
    tray = seat.placing.at_edge("dice", [size], (0, 1))
    if seat.placing.is_free(tray):
        on_left = tray.centerx <= pen.window.bounds.centerx
        rows = tray.copy()
        for throw in reversed(animation.dice):
            plate = cut(cut(rows, "bottom", height, gap), "left" if on_left else "right", _dice_width(pen, throw.roll))
            _draw_dice(pen, plate, seat, throw.roll, throw.began, now)


def _draw_dice(pen: Pen, plate: Rect, seat: Seat, roll: Rolled, began: float, now: float) -> None:
    state = seat.outlook.state
    dice = roll.dice[:_DICE_SHOWN]
    size = pen.px(_DIE)
    tumbling = now - began < _TUMBLE_SECONDS * seat.shared.app.settings.pace
    pen.fill(plate, theme.PANEL, 9, theme.LINE)
    inner = pen.inset(plate, 8)
    tone: Tone = state[roll.who].side if roll.who and roll.who in state else "plain"
    for index, (sides, face) in enumerate(dice):
        shown = drawn(0, index, int((now - began) * 18), sides) if tumbling else face
        pen.picture(die(sides, shown, size - pen.px(2), tone), cut(inner, "left", size))
    cut(inner, "left", pen.px(8))
    pen.text(_title(roll), cut(inner, "top", pen.px(22)), SMALL + 1, theme.MUTED)
    pen.text("" if tumbling else roll.total, inner, 20, bold=True)


def _draw_banner(pen: Pen, seat: Seat, banner: Announced, began: float, now: float) -> None:
    width = min(pen.width(banner.text, 38, True) + pen.px(80), pen.window.bounds.width - pen.px(20))
    place = seat.placing.at_edge("banner", [(width, pen.px(74))], (0.5, 0))
    if not seat.placing.is_free(place):
        return
    plate = place.scale_by(1, min((now - began) / 0.12 + 0.2, 1))
    color = theme.ACCENT if banner.tone == "plain" else TONES[banner.tone]
    pen.fill(plate, theme.PANEL, 12, color)
    with pen.clipped(plate):
        pen.text(banner.text, plate, 38, color, bold=True, align="centre")
