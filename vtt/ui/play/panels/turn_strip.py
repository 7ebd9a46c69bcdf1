"""The order of initiative: a strip of portraits, on which the GM types results and drags."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from vtt.engine.mechanics.initiative import has_turns
from vtt.engine.model.scale import tidy
from vtt.engine.orders import build
from vtt.engine.orders.dispatch import START
from vtt.render.palette import SECRET
from vtt.render.tokens.lettering import suffix
from vtt.ui.dialogs.common import Prompt, frame
from vtt.ui.play.seat import Seat
from vtt.ui.toolkit import theme
from vtt.ui.toolkit.hit_regions import Gesture, Pos, Spot
from vtt.ui.toolkit.layout import ROW, STRETCH, cut
from vtt.ui.toolkit.screen import Dialog
from vtt.ui.toolkit.widgets import SMALL, Pen

HEIGHT = 64
_LONGEST = 24


class _Reordering(Gesture):
    """A portrait being dragged along the strip."""

    def __init__(self, seat: Seat, name: str, cells: dict[str, Rect], start: Pos, button: int) -> None:
        self._seat, self.name, self._cells = seat, name, cells

    def landing(self, pos: Pos) -> tuple[str, bool] | None:
        """Whose place it would take, and whether it would go after them. None where letting go changes nothing."""
        names = [*self._cells]
        other = min(names, key=lambda name: abs(self._cells[name].centerx - pos[0]))
        is_near = abs(self._cells[other].centery - pos[1]) < 2 * self._cells[other].height
        return (other, names.index(other) > names.index(self.name)) if is_near and other != self.name else None

    def release(self, pos: Pos) -> None:
        if landing := self.landing(pos):
            self._seat.order(build.reorder(self.name, landing[0], after=landing[1]))


def draw_turn_strip(pen: Pen, room: Rect, seat: Seat) -> None:
    """Cuts its place from the top of the room. Where not all fit, it begins with whoever's turn it is."""
    outlook = seat.shown
    turn = outlook.turn
    if turn is None or not turn.queue:
        pen.text("The order of turns comes here when initiative is rolled.", room, SMALL, theme.FAINT, align="centre")
        return
    names = turn.queue
    widest = max(pen.width(name[:_LONGEST], 12) for name in names[:_LONGEST]) + pen.px(8)
    size = min(max(room.width // (len(names) + 1), pen.px(58)), max(widest, pen.px(92)))
    if len(names) > (fits := max(room.width // size - 1, 1)):
        first = names.index(turn.names[0]) if turn.names and turn.names[0] in names else 0
        names = (*names[first:], *names[:first])[:fits]
    row = pen.cut(room, "top", HEIGHT, 6)
    plate = row.inflate(min(len(names) * size + 2 * pen.px(4) - row.width, 0), 0)
    pen.card(plate)
    inner = pen.inset(plate, 4)
    cells = {name: cut(inner, "left", size) for name in names}
    order = outlook.rules.initiative_order(outlook.state) if seat.gm else None
    results = dict(order.queue) if order and outlook.gm else {}
    for name, cell in cells.items():
        drag = partial(_Reordering, seat, name, cells) if order else None
        hint = f"{name}\nDrag it to another place in the order." if order else name
        pen.spot(Spot(cell.copy(), f"Turn of {name}", click=partial(seat.select, name), drag=drag, hint=hint))
        _draw_portrait(pen, cell.copy(), seat, name, is_current=name in turn.names)
        if drag:
            _draw_result(pen, cell, seat, name, results.get(name), drag)
    if isinstance(gesture := pen.window.gesture, _Reordering) and gesture.name in cells:
        _draw_dragged(pen, seat, gesture, cells)


def _draw_portrait(pen: Pen, cell: Rect, seat: Seat, name: str, *, is_current: bool) -> None:
    token = seat.token(name, seat.shown)
    if is_current:
        pen.fill(cell, theme.BUTTON, 6, theme.ACCENT)
    color = theme.ACCENT if is_current else SECRET if token.secret else theme.MUTED
    line, words = pen.inset(pen.cut(cell, "bottom", 18), 2, 0), name.split()
    # Short of room, Goblin Sneak A is Sneak A, which still tells it from Goblin Sneak B.
    endings = (" ".join(words[first:]) for first in range(len(words) - bool(suffix(name))))
    label = next((ending for ending in endings if pen.width(ending, 12) <= line.width), name)
    pen.text(label, line, 12, color, align="centre")
    pen.picture(seat.viewport.painter.portrait(token, pen.px(38)), cell)


def _draw_result(
    pen: Pen, cell: Rect, seat: Seat, name: str, result: float | None, drag: Callable[[Pos, int], Gesture]
) -> None:
    """The players' view has no results, so there the badge shows only under the pointer."""
    text = "" if result is None else str(tidy(result))
    badge = Rect(0, cell.y + pen.px(2), max(pen.width(text, 12, True) + pen.px(8), pen.px(22)), pen.px(18))
    badge.right = cell.right - pen.px(2)
    if text or pen.hovered(cell) or pen.hovered(badge):
        pen.fill(badge, theme.WELL, 5, theme.ACCENT if pen.hovered(badge) else theme.LINE)
        if text:
            pen.text(text, badge, 12, bold=True, align="centre")
        else:
            pen.icon("pencil", badge, 13)

    def put(typed: str) -> None:
        seat.order(build.initiative(name, typed))

    def ask() -> None:
        seat.window.open(Prompt(f"{name}: initiative", put, text, "The highest goes first. 12.5 settles a tie."))

    pen.spot(Spot(badge, f"Initiative of {name}", click=ask, drag=drag, hint="Type the result"))


def _draw_dragged(pen: Pen, seat: Seat, drag: _Reordering, cells: dict[str, Rect]) -> None:
    own = cells[drag.name]
    if landing := drag.landing(pen.window.pointer):
        edge = cells[landing[0]].right if landing[1] else cells[landing[0]].left
        pen.fill(Rect(edge - pen.px(2), own.y, pen.px(4), own.height), theme.ACCENT, 2)
    held = own.move(pen.window.pointer[0] - own.centerx, -pen.px(6))
    pen.picture(seat.viewport.painter.portrait(seat.token(drag.name, seat.shown), pen.px(42)), held)


class TypedInitiative(Dialog):
    """Takes the results that the table has rolled for itself, and starts the fight. The others are rolled."""

    def __init__(self, seat: Seat) -> None:
        self._seat = seat
        fighters = sorted(filter(has_turns, seat.outlook.state.creatures), key=lambda each: each.side != "party")
        self._typed = {creature.name: "" for creature in fighters if seat.controls(creature.name)}
        self._is_new = True

    def _start(self) -> None:
        """A refusal leaves the dialog open, for the result to be mended."""
        results = (build.initiative(name, typed) for name, typed in self._typed.items() if typed.strip())
        self._seat.order(*results, START)
        self._seat.window.dismiss(self)

    def _go_on_from(self, name: str, typed: str) -> None:
        """Enter goes to the next field. It starts the fight from the last one, or from a foe's that is left empty."""
        names, state = [*self._typed], self._seat.outlook.state
        following = next(iter(names[names.index(name) + 1 :]), None)
        if following and (typed.strip() or state[name].side == "party"):
            self._seat.window.focus(f"Result of {following}", self._typed[following])
        else:
            self._start()

    def draw(self, pen: Pen, rect: Rect) -> None:
        seat = self._seat
        if not all(name in seat.outlook.state for name in self._typed):
            pen.window.dismiss(self)
            return
        if self._is_new and self._typed:
            self._is_new = False
            pen.window.focus(f"Result of {next(iter(self._typed))}", "")
        inner = frame(pen, rect, "Initiative", 360, len(self._typed) * (ROW + 6) + ROW + 48)
        row = pen.cut(inner, "bottom", ROW + 4, 10)
        pen.button(pen.cut(row, "right", 150), "Start the fight", self._start, key="enter", look="primary")
        head = pen.cut(inner, "top", 22, 6)
        pen.text("Type the totals. vtt rolls those that you leave empty.", head, SMALL, theme.MUTED)
        with pen.scrolled("initiative", inner) as column:
            for name, typed in self._typed.items():
                face, label, field = pen.row(column.row(ROW, 6), ROW, STRETCH, 90, gap=8)
                pen.picture(seat.viewport.painter.portrait(seat.token(name), face.height), face)
                pen.text(name, label)
                change, go_on = partial(self._typed.__setitem__, name), partial(self._go_on_from, name)
                pen.field(field, f"Result of {name}", typed, go_on, change=change, placeholder="roll")
