"""The card by the pointer: what a click would do and its odds, or why it would be refused."""

from math import ceil

from pygame import Rect

from vtt.engine.model.events import signed
from vtt.engine.model.view import Tone
from vtt.engine.orders.refusal import listed
from vtt.engine.referees.odds import Odds
from vtt.render.palette import TONES, health_color
from vtt.session.intents import Intent
from vtt.session.odds_words import figures_of, in_words, warnings_of
from vtt.ui.play.map.card_layout import CardLayout
from vtt.ui.toolkit import theme
from vtt.ui.toolkit.layout import Column, cut
from vtt.ui.toolkit.widgets import SMALL, Pen

_WIDTH = 250
_BARS = 20
_FIGURES = 3
"""How many are written large."""


def _plate(pen: Pen, placing: CardLayout, anchor: Rect | None, size: tuple[int, int], tone: Tone) -> Column:
    """Draws an empty card. With no anchor it goes by the pointer, far enough off to leave the names there in view."""
    anchor = anchor or Rect(pen.window.pointer, (0, 0)).inflate(pen.px(180), pen.px(220))
    rect = placing.beside(anchor, size, pen.px(26))
    pen.fill(rect, theme.PANEL, 8, theme.LINE if tone == "plain" else TONES[tone])
    return pen.column(pen.inset(rect, 10, 8))


def draw_remarks(pen: Pen, placing: CardLayout, anchor: Rect | None, remarks: list[str], tone: Tone) -> None:
    if lines := [line for remark in remarks for line in pen.lines(remark, pen.px(340))][:22]:
        size = max(map(pen.width, lines)) + pen.px(22), len(lines) * pen.line_height() + pen.px(16)
        column = _plate(pen, placing, anchor, size, tone)
        first = len(pen.lines(remarks[0], pen.px(340)))
        for index, line in enumerate(lines):
            pen.text(line, column.take(pen.line_height()), color=theme.TEXT if index < first else theme.MUTED)


def draw_intent(
    pen: Pen, placing: CardLayout, anchor: Rect, intent: Intent, things: list[str], hp: str, health: float
) -> None:
    """`hp` and `health` are the target's."""
    title = f"Move, then {intent.offer.label}" if intent.approach else intent.offer.label
    odds = intent.odds
    caught = f"The area takes in {listed(intent.friends, 'and')}." if intent.friends else ""
    if odds is None:
        if isinstance(intent.aim, str):
            title += f": {intent.aim}"
        remarks = (
            [intent.refusal, *things] if intent.refusal else [f"{title}\n{caught}".strip(), *things, intent.offer.hint]
        )
        draw_remarks(pen, placing, anchor, [*filter(None, remarks)], "bad" if intent.refusal else "good")
        return
    terms = ", ".join(f"{'+' if term.value > 0 else ''}{signed(term.value)} {term.label}" for term in odds.terms)
    terms = terms.replace(" ", "\N{NO-BREAK SPACE}").replace(",\N{NO-BREAK SPACE}", ", ")
    figures = figures_of(odds)
    sentences = (
        (in_words(figures[_FIGURES:]), theme.TEXT),
        (" ".join(odds.remarks), theme.TEXT),
        (terms, theme.MUTED),
        (" ".join([*warnings_of(odds), caught]).strip(), TONES["bad"]),
        (intent.offer.proviso, theme.ACCENT),
    )
    notes = [(line, color) for text, color in sentences if text for line in pen.lines(text, pen.px(_WIDTH), SMALL)]
    heading = f"{title}: {odds.target}"
    height = pen.px((152 if odds.hit else 90) + (20 if hp else 0))
    height += (len(pen.lines(heading, pen.px(_WIDTH), bold=True)) - 1) * pen.line_height()
    column = _plate(pen, placing, anchor, (pen.px(_WIDTH + 20), height + len(notes) * pen.line_height(SMALL)), "good")
    pen.paragraph(heading, column, bold=True)
    column.skip(3)
    if hp:
        row = column.row(20)
        cut(row, "right", pen.text(f"{hp} HP", row, 14, bold=True, align="right").width, pen.px(8))
        pen.bar(pen.inset(row, 0, 6), health, health_color(health))
    for cell, (figure, meaning) in pen.spread(column.row(46, 4), figures[:_FIGURES]):
        pen.text(figure, pen.cut(cell, "top", 29), 23, theme.ACCENT, bold=True, align="centre")
        pen.text(meaning, cell, SMALL, theme.MUTED, align="centre")
    if odds.hit:
        _draw_spread(pen, column.row(58, 4), odds)
    for line, color in notes:
        pen.text(line, column.take(pen.line_height(SMALL)), SMALL, color)


def _draw_spread(pen: Pen, rect: Rect, odds: Odds) -> None:
    """Draws the chance of each amount of damage. The first bar is none, and the last takes in the long tail."""
    most = max([1, *(amount for amount, chance in odds.damage.items() if chance >= 0.004)])
    step = ceil(most / _BARS)
    bars = [0.0] * (ceil(most / step) + 1)
    for amount, chance in odds.damage.items():
        bars[min(ceil(max(amount, 0) / step), len(bars) - 1)] += chance
    axis = pen.cut(rect, "bottom", 16)
    every = ceil(len(bars) / 8)
    for index, (cell, chance) in enumerate(pen.spread(rect, bars, 2)):
        bar = cut(cell.copy(), "bottom", max(round(cell.height * chance / max(bars)), 1))
        pen.fill(bar, TONES["bad"] if index and chance else theme.FAINT)
        if index % every == 0:
            label = pen.box(40, 16).move_to(centerx=cell.centerx, y=axis.y)
            pen.text(str(index * step), label, 11, theme.MUTED, align="centre")
