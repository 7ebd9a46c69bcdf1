"""The built-in opponent's plan for one creature, drawn on the map, for the GM to accept or change."""

from functools import partial

from pygame import Rect

from vtt.engine.model.view import Audience
from vtt.engine.orders.refusal import Refusal
from vtt.engine.orders.words import Order
from vtt.render.palette import TONES
from vtt.session.suggestions import is_public, suggested_orders, traced
from vtt.ui.play.seat import Seat
from vtt.ui.toolkit import theme
from vtt.ui.toolkit.layout import ROW, STRETCH, cut
from vtt.ui.toolkit.screen import Dialog
from vtt.ui.toolkit.widgets import SMALL, Pen

_MOST_ORDERS = 8


def suggest(seat: Seat, name: str) -> None:
    """Opens the card with a plan for the creature, unless this view must not show it."""
    orders = suggested_orders(seat, name)

    def in_private() -> None:
        seat.look_as(Audience.GM)
        suggest(seat, name)

    if not (seat.outlook.gm or is_public(seat.outlook, name, orders)):
        seat.window.complain("This is not for the players' eyes.", ("Show the GM's view", in_private))
    elif orders:
        seat.animation.skip()
        seat.window.open(Suggestion(seat, name, [order.text for order in orders]))
    else:
        raise Refusal(f"The built-in opponent would do nothing more with {name}.")


class Suggestion(Dialog):
    """The card with a suggested plan, whose orders can be changed before they are given."""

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
        """Shows the orders on the map, or why they would be refused."""
        try:
            self._seat.suggested, self._refusal = traced(self._outlook, self._orders), ""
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
        """Gives the orders as one step. A refusal leaves the card open."""
        if self._orders:
            self._seat.order(*self._orders, then=lambda _: self._seat.window.dismiss(self))
        else:
            self._seat.window.dismiss(self)

    def close(self) -> None:
        self._seat.suggested = ()

    def tick(self, now: float) -> bool:
        if self._seat.outlook is not self._outlook:
            self._seat.window.dismiss(self)  # The players have acted at their own window.
        return False

    def draw(self, pen: Pen, rect: Rect) -> None:
        size = pen.px(380), (len(self._texts) + 3) * (pen.px(ROW) + pen.px(6)) + pen.px(18)
        self._seat.placing.mind(self._seat.suggested)
        plate = self._seat.placing.at_edge(self, [size], (0, 1), stays=True).clamp(pen.window.bounds)
        pen.card(plate, theme.ACCENT)
        inner = pen.inset(plate, 12, 10)
        head, close = pen.row(pen.cut(inner, "top", ROW, 6), STRETCH, ROW, gap=0)
        pen.icon_button(close, "Close", "close", pen.window.dismiss)
        pen.text(f"Suggested for {self._name}", head, 17, theme.ACCENT, bold=True)
        for index, text in enumerate(self._texts):
            line, drop = pen.row(pen.cut(inner, "top", ROW, 6), STRETCH, ROW, gap=6)
            pen.icon_button(drop, "Leave this out", "delete", partial(self._drop, index))
            pen.field(line, f"Order {index + 1}", text, lambda _: self._accept(), change=partial(self._change, index))
        foot = pen.cut(inner, "bottom", ROW)
        pen.button(pen.cut(foot, "right", 110, 6), "Accept", self._accept, key="enter", look="primary")
        if len(self._texts) < _MOST_ORDERS:
            add = pen.cut_button(foot, "left", "Add an order", "plus", gap=0)
            pen.button(add, "Add an order", self._add, icon="plus", look="quiet")
        color = TONES["bad"] if self._refusal else theme.MUTED
        remark = self._refusal or "Click an order to change it."
        for words in pen.lines(remark, inner.width, SMALL)[:2]:
            pen.text(words, cut(inner, "top", pen.line_height(SMALL)), SMALL, color)
