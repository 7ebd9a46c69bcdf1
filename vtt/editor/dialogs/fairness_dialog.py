"""“Is this fight fair?”: the simulator's results, as they come in."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from math import ceil, floor, sqrt

import pygame
from pygame import Rect

from vtt.editor.context import Context
from vtt.editor.draft_view import Miniature
from vtt.editor.model.grid_edits import bounds, spanning
from vtt.editor.panels.form_rows import dropdown, heading, ticked
from vtt.engine.game import Game
from vtt.engine.orders.refusal import Refusal, listed
from vtt.engine.simulation.runs import Simulation, Summary, groups
from vtt.engine.text.phrases import capitalised
from vtt.render.palette import INK, TONES
from vtt.ui.dialogs.common import Option, frame
from vtt.ui.toolkit import theme
from vtt.ui.toolkit.hit_regions import Spot
from vtt.ui.toolkit.layout import ROW, STRETCH, Column, cut
from vtt.ui.toolkit.screen import Dialog
from vtt.ui.toolkit.widgets import BODY, SMALL, Pen

RUNS = 1000
_MOST_BARS = 14
_POLL_SECONDS = 0.25


class FairnessDialog(Dialog):
    """The dialog that simulates the map's fight many times, and shows the results as they come in."""

    def __init__(self, context: Context, game: Game) -> None:
        """It starts at once, against the selected foe's group or else the nearest. Raises Refusal."""
        self._rules, self._library, self._state = game.rules, game.library, game.state
        if not (game.state.standing("party") and game.state.standing("foes")):
            raise Refusal("A fight needs both sides. Place a hero and a foe with the Creature tool.")
        self._board, self._view = (
            bounds(context.draft),
            context.draft_view.view(context.draft, context.document.library),
        )
        self._groups, self._miniature = groups(game.state), Miniature(context.document.pictures)
        ref = context.selected
        chosen = self._view.tokens[ref.number].name if ref and ref.kind == "creatures" else None
        self._begin(next((group for group in self._groups if chosen in group), self._groups[0]))

    def _begin(self, foes: tuple[str, ...]) -> None:
        self.simulation = Simulation(self._rules, self._library, self._state, foes, RUNS, self._state.seed)
        self.summary, self._due, self._done = self.simulation.poll(), 0.0, False
        fighters = {*foes, *self.summary.falling}
        self._shown = replace(self._view, tokens=tuple(t for t in self._view.tokens if t.name in fighters))

    def _restart(self, foes: tuple[str, ...]) -> None:
        self.simulation.stop()
        self._begin(foes)

    def close(self) -> None:
        self.simulation.stop()

    def tick(self, now: float) -> bool:
        if self._done or (now < self._due and not self.simulation.done):
            return self._miniature.unfinished
        self._done, self._due = self.simulation.done, now + _POLL_SECONDS
        self.summary = self.simulation.poll()
        return True

    def _choices(self) -> list[Option]:
        named = [(_summed_up(group), group) for group in self._groups]
        if len(named) > 1:
            named.append(("All the foes", tuple(name for group in self._groups for name in group)))
        return [ticked(name, partial(self._restart, foes), {*foes} == {*self.summary.foes}) for name, foes in named]

    def draw(self, pen: Pen, rect: Rect) -> None:
        inner, summary = frame(pen, rect, "Is this fight fair?", 1040, 590), self.summary
        head = pen.cut(inner, "top", ROW, 14)
        pen.cut_text(head, "The party against", BODY, theme.MUTED, gap=10)
        foes, bar, tally, button = pen.row(head, 340, STRETCH, 150, 110, gap=10)
        dropdown(pen, foes, "Foes", _summed_up(summary.foes), self._choices)
        if self._done:
            pen.button(button, "Run again", partial(self._restart, summary.foes))
        else:
            pen.button(button, "Stop", self.simulation.stop, icon="stop", key="space")
        count = f"{summary.runs:,} of {self.simulation.runs:,} fights"
        pen.text(count, tally, SMALL, theme.MUTED, align="right")
        pen.bar(pen.inset(bar, 0, 12), summary.runs / self.simulation.runs, theme.ACCENT)
        with pen.scrolled("fairness", pen.cut(inner, "left", 470, 20)) as column:
            _draw_verdict(pen, column, summary)
            if summary.runs:
                heading(pen, column, f"Rounds ({summary.mean_rounds:.1f} on average)")
                _draw_rounds(pen, column.row(116, 10), summary.rounds)
                heading(pen, column, "Each hero's chance of falling")
                for name, chance in summary.falling.items():
                    label, bar, figure = pen.row(column.row(26), 140, STRETCH, 54, gap=10)
                    pen.text(name, label)
                    pen.text(_percent(chance), figure, align="right", bold=True)
                    pen.bar(pen.inset(bar, 0, 6), chance, TONES["party"])
        self._draw_falls(pen, inner)

    def _draw_falls(self, pen: Pen, rect: Rect) -> None:
        key, falls = pen.cut(rect, "top", 24, 4), self.summary.falls
        for label, icon, color in (("Foes", "rhombus", TONES["foes"]), ("Party", "circle", TONES["party"])):
            pen.text(label, pen.cut(key, "right", 42), SMALL, theme.MUTED)
            pen.icon(icon, pen.cut(key, "right", 22), 14, color)
        heading(pen, pen.column(key), "Where creatures fall")
        most = max(falls.values(), default=1)
        squares = [*(token.at for token in self._shown.tokens), *(at for (at, _), n in falls.items() if n > most / 10)]
        self._miniature.show(pen, rect, self._shown, spanning(squares).inflate(8, 8).clip(self._board))
        with pen.clipped(rect):
            for (square, side), count in falls.items():
                cell = self._miniature.rect_of(square)
                (x, y), reach = cell.center, max(cell.width * 0.48 * sqrt(count / most), pen.px(4))
                for color, size in ((INK, reach + pen.px(1.5)), (TONES[side], reach)):
                    if side == "party":
                        pygame.draw.aacircle(pen.surface, color, (x, y), size)
                    else:
                        pygame.draw.polygon(
                            pen.surface, color, [(x - size, y), (x, y - size), (x + size, y), (x, y + size)]
                        )
                heroes, foes = falls.get((square, "party"), 0), falls.get((square, "foes"), 0)
                pen.spot(Spot(cell, hint=f"Falls here: party {heroes:,}, foes {foes:,}"))


def _percent(share: float, rounded: Callable[[float], int] = round) -> str:
    """With a decimal near either end, where whole numbers would say “always” or “never”."""
    parts = 1 if 0.02 <= share <= 0.98 else 10
    return f"{rounded(share * 100 * parts) / parts:g}%"


def _summed_up(names: tuple[str, ...]) -> str:
    """`Rat × 2 and Ogre`"""
    kinds = Counter(name.rstrip("0123456789").strip() or name for name in names)
    return listed((f"{kind} × {count}" if count > 1 else kind for kind, count in kinds.items()), "and")


def _draw_verdict(pen: Pen, column: Column, summary: Summary) -> None:
    if summary.trouble:
        pen.paragraph(f"The simulation broke off: {summary.trouble}", column, color=TONES["bad"])
    word, _, meaning = summary.verdict.partition(": ")
    pen.text(word, column.row(42), 30, theme.ACCENT, bold=True)
    pen.paragraph(capitalised(meaning), column)
    if not summary.runs:
        return
    (low, high), row = summary.interval, column.row(48)
    rate = f"The party wins {_percent(summary.win_rate)}"
    pen.text(rate, row, 20, bold=True)
    pen.text(f"95% interval: {_percent(low, floor)} to {_percent(high, ceil)}", row, SMALL, theme.MUTED, align="right")
    bar, tally = column.row(16, 4), column.row(20, 12)
    pen.fill(bar, theme.FAINT)
    pen.fill(cut(bar.copy(), "left", round(bar.width * summary.win_rate)), TONES["party"])
    pen.fill(cut(bar.copy(), "right", round(bar.width * summary.wins["foes"] / summary.runs)), TONES["foes"])
    whisker = Rect(bar.x + bar.width * low, bar.centery - pen.px(1), max(bar.width * (high - low), 1), pen.px(2))
    pen.fill(whisker, theme.TEXT)
    pen.text(f"Won {summary.wins['party']:,}", tally, SMALL, theme.MUTED)
    pen.text(f"Drawn {summary.draws:,}", tally, SMALL, theme.MUTED, align="centre")
    pen.text(f"Lost {summary.wins['foes']:,}", tally, SMALL, theme.MUTED, align="right")


def _draw_rounds(pen: Pen, rect: Rect, rounds: Mapping[int, int]) -> None:
    first, last = min(rounds), max(rounds)
    width = ceil((last - first + 1) / _MOST_BARS)
    bars = {start: sum(rounds.get(start + n, 0) for n in range(width)) for start in range(first, last + 1, width)}
    for cell, (start, fights) in zip(pen.split(rect, max(len(bars), 8), 4), bars.items(), strict=False):
        span = f"{start} to {start + width - 1}" if width > 1 else str(start)
        pen.spot(Spot(cell.copy(), hint=f"Rounds: {span}\n{fights / sum(bars.values()):.0%} of the fights"))
        pen.text(str(start), pen.cut(cell, "bottom", 20), SMALL, theme.MUTED, align="centre")
        pen.fill(cut(cell, "bottom", ceil(cell.height * fights / max(bars.values()))), theme.ACCENT, 2)
