"""What floats over the map by itself: the dice, banners and things read out."""

from pygame import Rect

from vtt.render.palette import TONES
from vtt.ui.play.map.dice_and_banners import draw_dice_and_banner, keep_places
from vtt.ui.play.map.story_card import float_story
from vtt.ui.play.seat import Seat
from vtt.ui.toolkit import theme
from vtt.ui.toolkit.layout import cut
from vtt.ui.toolkit.widgets import Pen


def draw_notices(pen: Pen, rect: Rect, seat: Seat, instruction: str) -> None:
    """Draws the cards that have a place of their own, at the top."""
    room = pen.inset(rect, 8)
    if instruction:
        seat.placing.reserve([_draw_instruction(pen, room, f"{instruction}  {_way_out(pen, seat)}".strip())])
    keep_places(pen, pen.inset(rect, 8), seat)


def draw_cards(pen: Pen, seat: Seat, now: float, *, story_is_docked: bool) -> None:
    """Draws the cards that need no answer. One that finds no room waits for it."""
    if seat.animation.cards and not (seat.gm or story_is_docked):  # The GM's is in the sidebar.
        float_story(pen, seat, seat.animation.cards[0])
    draw_dice_and_banner(pen, pen.inset(seat.viewport.rect, 8), seat, now)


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
    pen.cut_text(rect, label, size, color, bold=True, gap=14)
    # The map already shows the foes that a step still to be played will meet.
    quiet = state.round and state.met and state.standing("party") and seat.outlook.exploring and seat.animation.quiet
    details = (f"Round {state.round}" if state.round else "", "all quiet" if quiet else "", state.name)
    pen.text("  ·  ".join(filter(None, details)), rect, size * 0.8, theme.MUTED)


def _centred(room: Rect, width: int, height: int, gap: int) -> Rect:
    row = cut(room, "top", height, gap)
    return row.inflate(min(width - row.width, 0), 0)


def _way_out(pen: Pen, seat: Seat) -> str:
    if pen.window.has_keys:
        return "Esc stops."
    return "" if seat.looking_at and not seat.armed else "Click its button again to stop."


def _draw_instruction(pen: Pen, room: Rect, words: str) -> Rect:
    plate = _centred(room, pen.width(words) + pen.px(30), pen.px(32), pen.px(6))
    pen.fill(plate, theme.PANEL, 16, theme.ACCENT)
    pen.text(words, pen.inset(plate, 12, 0), color=theme.ACCENT, align="centre")
    return plate
