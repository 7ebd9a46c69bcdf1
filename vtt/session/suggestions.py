"""The built-in opponent's plan for one creature, for the GM to accept or change."""

from collections.abc import Sequence
from contextlib import suppress

from vtt.engine.model.events import Event, Struck, Walked
from vtt.engine.model.state import C, I, L
from vtt.engine.model.traits import span_of
from vtt.engine.model.view import Arrow, Audience, Mark, Shade, Tone
from vtt.engine.orders.dispatch import carry_out
from vtt.engine.orders.refusal import Refusal
from vtt.engine.orders.words import Order
from vtt.engine.referees.dry import DryReferee, Undecided
from vtt.engine.secrecy.outlook import Outlook
from vtt.session.client import Client


class _Tracer(DryReferee[C, I, L]):
    """A dry referee that turns each walk and blow into marks for the map."""

    marks: tuple[Mark, ...] = ()

    def tell(self, event: Event, *, secret: bool = False) -> None:
        if isinstance(event, Walked):
            self.marks += (Arrow(event.path, "good", span=span_of(self[event.who])),)
        elif isinstance(event, Struck):
            sides = {self.state[name].side for name in (event.who, event.target) if name and name in self.state}
            tone: Tone = "good" if event.target and len(sides) == 1 else "bad"
            self.marks += (Shade(frozenset({event.at}), tone),)
            if event.origin and event.who != event.target:
                self.marks += (Arrow((event.origin, event.at), tone, dashed=True, between=(event.who, event.target)),)


def traced(outlook: Outlook, orders: Sequence[Order]) -> tuple[Mark, ...]:
    """Where the orders would lead and whom they would strike, as far as the first roll. Raises Refusal."""
    tracer = _Tracer(outlook.rules, outlook.library, outlook.preview.state)
    with suppress(Undecided):
        for order in orders:
            carry_out(tracer, order)
    # An order that is only written down moves nothing yet, and its ruleset draws it.
    written = outlook.rules.marks(tracer.state, None, gm=outlook.gm)
    return *tracer.marks, *(mark for mark in written if isinstance(mark, Arrow) and mark not in outlook.view.marks)


def is_public(outlook: Outlook, name: str, orders: Sequence[Order]) -> bool:
    """Whether the players would see all of it done. Where both sides act at once, a foe's orders are sealed."""
    if outlook.state[name].side == "party":
        return True
    if outlook.turn is None or outlook.turn.side is None:
        return False
    try:
        marks = traced(outlook, orders)
    except Refusal:
        return False
    squares = [square for mark in marks for square in (mark.path if isinstance(mark, Arrow) else mark.squares)]
    return all(outlook.visible[y, x] for x, y in squares)


def suggested_orders(client: Client, name: str) -> list[Order]:
    """The plan for a creature whose turn it is. A hero's is made from this view alone. Raises Refusal."""
    truth = client.session.outlook(Audience.GM)
    if truth.question:
        raise Refusal("A question must be answered first.")
    if truth.turn is None or name not in truth.turn.names:
        raise Refusal(f"It is not {name}'s turn.")
    return (client.outlook if truth.state[name].side == "party" else truth).preview.plan(name)
