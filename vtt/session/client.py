"""One screen's side of a session, and the requests that it sends."""

from abc import abstractmethod
from collections.abc import Callable
from functools import partial

from vtt.engine.model.offers import Offer, Variant
from vtt.engine.model.view import Audience
from vtt.engine.orders import build
from vtt.engine.orders.dispatch import START
from vtt.engine.orders.refusal import Refusal
from vtt.engine.orders.words import GM, Order
from vtt.session.intents import Choices
from vtt.session.messages import Give, NextRound, Request, Result
from vtt.session.plain_data import plain
from vtt.session.senders import GM_DECIDES, require_hero
from vtt.session.viewer import Viewer

Action = Callable[[], object]
Then = Callable[[Result], object]
"""What a client goes on to do with a result."""


def is_whole(offer: Offer) -> bool:
    """Whether the offer is an order as it stands, with no target, path or words to add."""
    return offer.aims is None and not (offer.asks or offer.anywhere or offer.gait)


def awaited_by(armed: Offer) -> str:
    """What a screen asks to be pointed at, for an offer that is not whole."""
    return "where to go" if armed.gait else "a square" if armed.anywhere else "a target"


class Client(Viewer):
    """The GM's or a player's place at a session. A window or a phone subclasses it, and adds how things are shown."""

    waiting = False
    """A request has been sent, and is still being carried out."""

    @abstractmethod
    def complain(self, reason: str, *remedies: tuple[str, Action]) -> None:
        """Says why something cannot be done, with a labelled button for each remedy."""

    @abstractmethod
    def ask_whether(self, title: str, text: str, yes: tuple[str, Action]) -> None:
        """Asks before going on."""

    @abstractmethod
    def ask_for_words(self, prompt: str, done: Callable[[str], object]) -> None:
        """Asks for a line of text."""

    def send(self, request: Request, then: Then | None = None, refused: Callable[[str], object] | None = None) -> None:
        """Sends a request. `then` gets its result once it is done, and `refused` the reason if it is not.

        Without `refused`, a refusal is raised, so that the prompt which asked can stay open.
        """
        waited, self.waiting = self.waiting, True
        try:
            result = self._channel.send(request)
        finally:
            self.waiting = waited
            self.redraw()
        if result.outcome == "done":
            if then:
                then(result)
        elif refused:
            refused(result.reason)
        else:
            raise Refusal(result.reason)
        self.redraw()

    def order(self, *orders: Order, then: Then | None = None) -> None:
        """Sends orders as they are, to be one step."""
        self.send(Give(orders), then)

    def give(self, order: Order, then: Then | None = None, *, overruled: Action | None = None) -> None:
        """Sends an order of play. It ends a round of exploring if need be, and offers remedies for a refusal.

        `overruled` is what “Do it anyway” does, if not the usual.
        """
        self.armed = None
        choices = self.choices
        if order.actor not in (None, GM) and order.actor not in self.outlook.state:
            raise Refusal(f"{order.actor} is no longer here.")  # A prompt or a menu can outlast its creature.
        if not self.gm and order.actor is not None:
            require_hero(self._channel.sender, order.actor, self.outlook)  # The session checks it again.
        if self.update.awaits_answer and not self.outlook.question:
            raise Refusal(GM_DECIDES)
        if choices and order.actor == choices.name and choices.rolls_over(order):
            self._end_round(choices, partial(self.send, NextRound(order), then))
        else:
            self.send(Give((order,)), then, partial(self._refused, order, overruled))

    def _end_round(self, choices: Choices, go_on: Action) -> None:
        """Goes on, after asking if the end of the round would cost the party something."""
        if costs := choices.round_costs():
            text = f"{choices.name} has spent this turn. When the round ends:\n" + "\n".join(costs)
            self.ask_whether("End the round?", text, ("End the round", go_on))
        else:
            go_on()

    def _refused(self, order: Order, overruled: Action | None, reason: str) -> None:
        if self.gm and self.audience == Audience.PLAYERS:
            reason = self.session.in_players_words(reason)
        is_creatures = order.actor in self.outlook.state and not self.update.awaits_answer
        if is_creatures and not (self.outlook.turn or self.outlook.rules.lenient):
            self.complain("Roll initiative first.", ("Roll initiative", partial(self.order, START)))
        elif is_creatures and self.gm:
            self.complain(reason, ("Do it anyway", overruled or partial(self.order, build.overrule(order))))
        else:
            self.complain(reason)

    def take(self, offer: Offer) -> None:
        """Acts on a click on an offer's button: gives its order, or waits for its words, target or path."""
        offer = self.as_offered(offer)
        only_aim = offer.aims[0] if offer.aims and len(offer.aims) == 1 and not offer.anywhere else None
        if offer.asks:
            self.ask_for_words(offer.asks, lambda words: self.give(offer.saying(words)))
        elif is_whole(offer):
            self.give(offer.order())
        elif isinstance(only_aim, tuple):
            self.give(offer.order(only_aim))
        else:
            self.armed = None if self.is_armed(offer) else offer

    def as_offered(self, shown: Offer) -> Offer:
        """The ruleset's own offer, with its gait and area, for the plain one that a screen was given."""
        panels = self._panels_for(self.outlook, self.selected)
        in_panels = (offer for panel in panels for row in panel.rows for cell in row for offer in cell.offers)
        offers = [*(self.choices.offers if self.choices else ()), *in_panels]
        return next((offer for offer in offers if plain(offer) == shown), shown)

    def flip_variant(self, variant: Variant) -> None:
        """Switches a way of doing things on or off. An offer that waits for its target goes on waiting."""
        self.variant = None if self.variant == variant else variant
        if (armed := self.armed) and self.choices:
            alike = (offer for offer in self.choices.offers if (offer.label, offer.text) == (armed.label, armed.text))
            self.armed = next(alike, armed)

    def is_armed(self, offer: Offer) -> bool:
        return self.armed is not None and (self.armed.text, self.armed.after) == (offer.text, offer.after)

    @property
    def instruction(self) -> str:
        """What the armed offer waits for, if there is one."""
        if self.armed is None:
            if self.group:
                return f"{len(self.group)} selected: drag one to move them all, or right-click it."
            if not (foe := self.looking_at):
                return ""
            intent = self.choices and self.choices.intent((foe, self.choices.square_of(foe)), None)
            return f"{foe} cannot be attacked now." if intent and intent.refusal else f"Click {foe} again to attack."
        return f"{self.armed.label}: click {awaited_by(self.armed)}."
