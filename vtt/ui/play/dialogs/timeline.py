"""The game's history. A click goes to a step; abandoned branches stay, indented."""

from functools import partial

from pygame import Rect

from vtt.engine.model.events import Announced, Event
from vtt.engine.model.view import Audience
from vtt.engine.secrecy.outlook import event_for
from vtt.ui.play.seat import Seat
from vtt.ui.toolkit import theme
from vtt.ui.toolkit.hit_regions import Spot
from vtt.ui.toolkit.layout import STRETCH
from vtt.ui.toolkit.screen import Dialog
from vtt.ui.toolkit.scrolling import Scroll
from vtt.ui.toolkit.widgets import LARGE, SMALL, Pen

_ROW, _WIDTH = 28, 460
_TURNS = {"end": ("End of the turn", "check-bold"), "auto": ("A turn passes", "robot")}
"""What such a step is called if nothing came of it, and its icon."""
_WEIGHTIEST = ("fell", "hurt", "struck", "healed", "announced", "walked", "noted", "rolled")


def _lightness(event: Event) -> int:
    """How little an event says of what was done. A card to read says least."""
    return len(_WEIGHTIEST) if isinstance(event, Announced) and event.lasting else _WEIGHTIEST.index(event.kind)


class Timeline(Dialog):
    """The list of a game's steps, in which a click goes to one."""

    shaded = False

    def __init__(self, seat: Seat) -> None:
        self._seat = seat
        self._history = seat.session.game.history
        self._steps = self._history.milestones()[::-1]
        self._rounds: dict[int | None, int] = {step.number: step.round for step in self._steps}
        self._line = self._lineage()
        self._titles: dict[int, str] = {}
        seat.window.scrolls["timeline"] = Scroll()

    def _lineage(self) -> set[int]:
        """The numbers of the present step and of those that led to it."""
        parents = {step.number: step.parent for step in self._steps}
        line: set[int] = set()
        number: int | None = self._history.head.number
        while number is not None and number not in line:
            line.add(number)
            number = parents.get(number)
        return line

    def _go(self, number: int) -> None:
        self._seat.session.go(number)
        self._line = self._lineage()

    def _title(self, number: int, title: str) -> str:
        """A step's title: its order, or what came of it where the order says nothing or might name a secret."""
        audience = self._seat.audience
        if audience == Audience.GM and title not in _TURNS:
            return title
        if not number:
            return self._history[0].state.shown_name or "The beginning"
        if number not in self._titles:
            seen = [event for told in self._history[number].told if (event := event_for(audience, told))]
            gist = min(seen, key=_lightness, default=None)
            words = gist.text if gist and not (title in _TURNS and gist.kind == "noted") else ""
            self._titles[number] = words or (_TURNS[title][0] if title in _TURNS else "Behind the GM's screen")
        return self._titles[number]

    def draw(self, pen: Pen, rect: Rect) -> None:
        pen.cut(rect, "top", 48)
        plate = pen.cut(rect, "right", _WIDTH)
        pen.card(plate)
        inner = pen.inset(plate, 14, 10)
        head, close = pen.row(pen.cut(inner, "top", 36), STRETCH, 36, gap=0)
        pen.icon_button(close, "Close", "close", pen.window.dismiss)
        pen.text("History", head, LARGE, bold=True)
        hint = "Click a step to go there. None is ever lost."
        pen.text(hint, pen.cut(inner, "top", 22, 6), SMALL, theme.MUTED)
        with pen.scrolled("timeline", inner) as column:
            height = pen.px(_ROW)
            first = max((inner.top - column.y) // height, 0)
            whole = column.take(height * len(self._steps))
            for index, step in enumerate(self._steps[first : first + inner.height // height + 2], first):
                row = Rect(whole.x, whole.y + index * height, whole.width, height)
                here = step.number
                is_head = here == self._history.head.number
                on_line = here in self._line
                if is_head or pen.hovered(row):
                    pen.fill(row, theme.BUTTON, 5, theme.ACCENT if is_head else None)
                began = self._rounds.get(step.parent) or step.round
                title = self._title(here, step.title)
                pen.spot(Spot(row.copy(), f"Step {here}", click=partial(self._go, here), hint=title[:300]))
                row, round_cell = pen.row(pen.inset(row, 6, 0), STRETCH, 30, gap=0)
                pen.text(f"R{began}" if began else "", round_cell, 12, theme.FAINT, align="right")
                if not on_line:
                    pen.cut(row, "left", 18)
                color = theme.ACCENT if is_head else theme.TEXT if on_line else theme.FAINT
                icon = _TURNS[step.title][1] if step.title in _TURNS else "circle-medium"
                pen.icon(icon if on_line else "source-branch", pen.cut(row, "left", 22), 16, color)
                pen.text(title, row, 14, color)
