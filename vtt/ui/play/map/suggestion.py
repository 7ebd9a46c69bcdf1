"""The built-in opponent's plan for one creature, drawn on the map, for the GM to accept or change."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from pygame import Rect

from vtt.engine.model.events import Event, Struck, Walked
from vtt.engine.model.state import C, I, L
from vtt.engine.model.view import Arrow, Audience, Mark, Shade, Tone
from vtt.engine.orders.dispatch import carry_out
from vtt.engine.orders.refusal import Refusal
from vtt.engine.orders.words import Order
from vtt.engine.referees.dry import DryReferee, Undecided
from vtt.engine.secrecy.outlook import Outlook
from vtt.render.palette import TONES
from vtt.ui.play.seat import Seat
from vtt.ui.toolkit import theme
from vtt.ui.toolkit.screen import Dialog
from vtt.ui.toolkit.widgets import ROW, SMALL, Pen, cut

_MOST_ORDERS = 8


class _Tracer(DryReferee[C, I, L]):
    marks: tuple[Mark, ...] = ()

    def tell(self, event: Event, *, secret: bool = False) -> None:
        if isinstance(event, Walked):
            self.marks += (Arrow(event.path, "good"),)
        elif isinstance(event, Struck):
            sides = {self.state[name].side for name in (event.who, event.target) if name and name in self.state}
            tone: Tone = "good" if event.target and len(sides) == 1 else "bad"
            self.marks += (Shade(frozenset({event.at}), tone),)
            if event.origin and event.who != event.target:
                self.marks += (Arrow((event.origin, event.at), tone, dashed=True, between=(event.who, event.target)),)


def _traced(outlook: Outlook, orders: Sequence[Order]) -> tuple[Mark, ...]:
    """Where the orders would lead and whom they would strike, as far as the first roll. Raises Refusal."""
    tracer = _Tracer(outlook.rules, outlook.library, outlook.preview.state)
    with suppress(Undecided):
        for order in orders:
            carry_out(tracer, order)
    # An order that is only written down moves nothing yet, and its ruleset draws it.
    written = outlook.rules.marks(tracer.state, None, gm=outlook.gm)
    return *tracer.marks, *(mark for mark in written if isinstance(mark, Arrow) and mark not in outlook.view.marks)


def _is_public(outlook: Outlook, name: str, orders: Sequence[Order]) -> bool:
    """Whether the players would see all of it done. Where both sides act at once, a foe's orders are sealed."""
    if outlook.state[name].side == "party":
        return True
    if outlook.turn is None or outlook.turn.side is None:
        return False
    try:
        marks = _traced(outlook, orders)
    except Refusal:
        return False
    squares = [square for mark in marks for square in (mark.path if isinstance(mark, Arrow) else mark.squares)]
    return all(outlook.visible[y, x] for x, y in squares)


def suggest(seat: Seat, name: str) -> None:
    truth = seat.host.outlook(Audience.GM)
    if truth.question:
        raise Refusal("A question must be answered first.")
    if truth.turn is None or name not in truth.turn.names:
        raise Refusal(f"It is not {name}'s turn.")
    orders = (seat.outlook if truth.state[name].side == "party" else truth).preview.plan(name)

    def in_private() -> None:
        seat.look_as(Audience.GM)
        suggest(seat, name)

    if not (seat.outlook.gm or _is_public(seat.outlook, name, orders)):
        seat.window.complain("This is not for the players' eyes.", ("Show the GM's view", in_private))
    elif orders:
        seat.animation.skip()
        seat.window.open(Suggestion(seat, name, [order.text for order in orders]))
    else:
        raise Refusal(f"The built-in opponent would do nothing more with {name}.")


class Suggestion(Dialog):
    shaded = False

    def __init__(self, seat: Seat, name: str, texts: list[str]) -> None:
        self._seat = seat
        self._outlook = seat.outlook
        self._name = name
        self._texts = texts
        self._refusal = ""
        self._trace()

    @property
    def _orders(self) -> list[Order]:
        return [Order(self._name, text.strip()) for text in self._texts if text.strip()]

    def _trace(self) -> None:
        try:
            self._seat.suggested, self._refusal = _traced(self._outlook, self._orders), ""
        except Refusal as refusal:
            self._seat.suggested, self._refusal = (), str(refusal)

    def _change(self, index: int, text: str) -> None:
        self._texts[index] = text
        self._trace()

    def _drop(self, index: int) -> None:
        self._seat.window.blur()
        del self._texts[index]
        self._trace()

    def _add(self) -> None:
        self._seat.window.focus(f"Order {len(self._texts) + 1}", "")
        self._texts.append("")

    def _accept(self) -> None:
        """As one step. A refusal leaves the card open."""
        if self._orders:
            self._seat.host.give(*self._orders)
        self._seat.window.dismiss(self)

    def close(self) -> None:
        self._seat.suggested = ()

    def tick(self, now: float) -> bool:
        if self._seat.outlook is not self._outlook:
            self._seat.window.dismiss(self)  # The players have acted at their own window.
        return False

    def draw(self, pen: Pen, rect: Rect) -> None:
        gap, row = pen.px(6), pen.px(ROW)
        size = pen.px(380), (len(self._texts) + 3) * (row + gap) + pen.px(18)
        self._seat.placing.mind(self._seat.suggested)
        plate = self._seat.placing.at_edge(self, [size], (0, 1), stays=True).clamp(pen.window.bounds)
        pen.card(plate, theme.ACCENT)
        inner = pen.inset(plate, 12, 10)
        head = cut(inner, "top", row, gap)
        pen.button(cut(head, "right", row), "", pen.window.dismiss, icon="close", name="Close", look="quiet")
        pen.text(f"Suggested for {self._name}", head, 17, theme.ACCENT, bold=True)
        for index, text in enumerate(self._texts):
            line = cut(inner, "top", row, gap)
            drop = partial(self._drop, index)
            pen.button(cut(line, "right", row, gap), "", drop, icon="delete", name="Leave this out", look="quiet")
            pen.field(line, f"Order {index + 1}", text, lambda _: self._accept(), change=partial(self._change, index))
        foot = cut(inner, "bottom", row)
        pen.button(cut(foot, "right", pen.px(110), gap), "Accept", self._accept, key="enter", look="primary")
        if len(self._texts) < _MOST_ORDERS:
            add = cut(foot, "left", pen.button_width("Add an order", "plus"))
            pen.button(add, "Add an order", self._add, icon="plus", look="quiet")
        color = TONES["bad"] if self._refusal else theme.MUTED
        remark = self._refusal or "Click an order to change it."
        for words in pen.lines(remark, inner.width, SMALL)[:2]:
            pen.text(words, cut(inner, "top", pen.line_height(SMALL)), SMALL, color)
