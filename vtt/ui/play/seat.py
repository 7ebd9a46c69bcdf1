"""One window's place at the game: what it is shown, what it has selected, and the orders that it gives."""

from functools import lru_cache, partial

from vtt.board.squares import Square
from vtt.engine.model.events import Announced, Event, Struck, Told, Walked
from vtt.engine.model.offers import Offer
from vtt.engine.model.view import Audience, Mark, Token, View
from vtt.engine.orders.dispatch import START
from vtt.engine.orders.refusal import Refusal
from vtt.engine.orders.words import GM, Order
from vtt.engine.secrecy.aliases import aliases_of, real_names
from vtt.engine.secrecy.outlook import Outlook, event_for
from vtt.ui.dialogs.common import Message, Prompt, nothing
from vtt.ui.dialogs.file_chooser import FileChooser
from vtt.ui.play.choices import Choices
from vtt.ui.play.host import Host
from vtt.ui.play.map.animation import Animation
from vtt.ui.play.map.card_layout import CardLayout
from vtt.ui.toolkit.hit_regions import Action, Pos
from vtt.ui.viewport import Viewport
from vtt.ui.window import Window


class Seat:
    def __init__(self, host: Host, window: Window, audience: Audience, *, gm: bool) -> None:
        """`gm` is who sits here, whichever audience's view is shown."""
        self.host = host
        self.window = window
        self.audience = audience
        self.gm = gm
        self.viewport = Viewport(host.game.save.pictures)
        self.placing = CardLayout(self.viewport)
        self.animation = Animation()
        self.selected: str | None = None
        self.asked: str | None = None
        """The creature that must answer. It is selected until it has."""
        self.blow: Struck | None = None
        """The attack that the open question is about."""
        self._before_asked: str | None = None
        self.armed: Offer | None = None
        """An offer that waits for its target or path."""
        self.panel: str | None = None
        """The title of the ruleset's panel that is open."""
        self.sight_of: str | None = None
        self.shows_threats = False
        self.suggested: tuple[Mark, ...] = ()
        """The path and the target of the suggestion that is open here."""
        self.resting_at: Pos | None = None
        """Where the pointer was at the last step. Until it moves on, it asks about nothing."""
        self._choices_for = lru_cache(maxsize=1)(Choices)
        self._through_eyes_of = lru_cache(maxsize=1)(Outlook.through_eyes_of)
        self._secret_news: set[Announced] = set()
        self._last = self.outlook
        self._map = host.game.state.identity
        self.animation.add(self._events(host.game.history.head.told if len(host.game.history) == 1 else ()), self._last)
        self._follow_turn()
        self._follow_question(self._events(host.game.history.head.told))
        host.listeners.append(self._hear)
        host.skippers.append(self._skip)

    def leave(self) -> None:
        self.host.listeners.remove(self._hear)
        self.host.skippers.remove(self._skip)

    def _skip(self) -> bool:
        if busy := self.animation.busy:
            self.animation.finish()
            self.window.refresh()
        return busy

    @property
    def outlook(self) -> Outlook:
        return self.host.outlook(self.audience)

    @property
    def shown(self) -> Outlook:
        """The outlook that the animation has reached. A heading or a sheet must not tell how a roll will end."""
        past = self.animation.past
        return past if past and (self.selected is None or self.selected in past.state) else self.outlook

    @property
    def focus(self) -> Square | None:
        """Where the action is: the last thing shown, or else the one whose turn it is."""
        turn = self.outlook.turn
        state = self.outlook.state
        if not self.animation.busy and turn and len(turn.names) == 1:
            square: Square = state[turn.names[0]].at
            return square
        return self.animation.focus

    @property
    def view(self) -> View:
        if self.sight_of is None or self.sight_of not in self.outlook.state:
            return self.outlook.view
        return self._through_eyes_of(self.outlook, self.sight_of)

    @property
    def choices(self) -> Choices | None:
        """None unless the selected creature is this seat's to order."""
        if self.selected is None or not self.controls(self.selected):
            return None
        return self._choices_for(self.outlook, self.selected)

    @property
    def may_be_watched(self) -> bool:
        """It shows the players' view, and they have no display of their own."""
        table = self.host.app.table
        return self.audience == Audience.PLAYERS and (table is None or table is self.window or table.native.resizable)

    def show_secret(self, what: str, show: Action, yes: str = "Show it") -> None:
        """Shows something, after asking if the players may be watching. A stray Enter must not say yes."""
        if self.may_be_watched:
            text = f"{what} Can the players see this screen?"
            self.window.open(Message("Show a secret?", text, (("Cancel", nothing), (yes, show))))
        else:
            show()

    def browse(self, chooser: FileChooser) -> None:
        """Opens a file chooser. Maps, saves and pictures are named for what is in them."""
        self.show_secret("The names of your files will be listed.", partial(self.window.open, chooser))

    def controls(self, name: str) -> bool:
        if self.gm:
            return self.real_name(name) is not None
        return name in self.outlook.state and self.outlook.state[name].side == "party"

    def real_name(self, name: str) -> str | None:
        """Of a creature in this view. None for a stranger, and where the GM's orders would take it for another."""
        truth = self.host.outlook(Audience.GM).state
        meant = real_names(truth, for_party=False).get(name, name)
        shown = name if self.audience == Audience.GM else real_names(truth, for_party=True).get(name, name)
        return meant if meant == shown and meant in truth else None

    def token(self, name: str, outlook: Outlook | None = None) -> Token:
        return next(token for token in (outlook or self.outlook).view.tokens if token.name == name)

    def select(self, name: str | None) -> None:
        if name != self.selected:
            self.armed = None
        self.selected = name if name in self.outlook.state else None
        self.window.refresh()

    def select_next(self, step: int = 1) -> None:
        """Among those who can still act, if there are any."""
        mine = [token for token in self.outlook.view.tokens if self.controls(token.name) and token.condition != "dead"]
        if names := [token.name for token in mine if token.ready] or [t.name for t in mine if t.side == "party"]:
            self.select(names[(names.index(self.selected) + step) % len(names) if self.selected in names else 0])

    def look_as(self, audience: Audience) -> None:
        """Nothing of the other view may linger: not an animation, a card, a refusal or a selection."""
        self.animation.skip()
        cards = [card for card in self.animation.cards if card not in self._secret_news]
        self.audience = audience
        self.window.bubble = None
        self._hear(None)
        self.animation.cards = cards

    def _events(self, told: tuple[Told, ...]) -> list[Event]:
        self._secret_news |= {t.gm for t in told if isinstance(t.gm, Announced) and t.players is None}
        return [event for entry in told if (event := event_for(self.audience, entry))]

    def _hear(self, told: tuple[Told, ...] | None) -> None:
        before, self._last = self._last, self.outlook
        events = self._events(told or ())
        if told is not None and not events and _look_alike(before, self._last):
            self.window.refresh()
            return  # A secret step must not so much as end a drag.
        left, self._map = self._map, self.host.game.state.identity
        travelled = left != self._map or before.view.board.size != self._last.view.board.size
        if told is None or travelled:
            self.animation.clear()
        if travelled:
            self.viewport.fit()
        self.animation.add(events, before)
        if self.asked and self.selected == self.asked:
            self.selected = self._before_asked
        if self.selected not in self.outlook.state:
            self.selected = None
        self.armed = None
        self.resting_at = self.window.pointer
        self.window.bubble = None
        if self.window.gesture:
            self.window.interrupt()
        if before.turn != self._last.turn or travelled:
            self._follow_turn()
        if told is None:
            self.blow = None
        self._follow_question(self._events(self.host.game.history.head.told))
        self.window.refresh()

    def _follow_question(self, events: list[Event]) -> None:
        question = self.outlook.question
        self.asked = question.who if question and question.who in self.outlook.state else None
        deeds = [self.blow, *(event for event in events if isinstance(event, Struck | Walked))]
        last = deeds[-1] if self.asked else None
        self.blow = last if isinstance(last, Struck) and self.asked in (last.who, last.target) else None
        if self.asked:
            self._before_asked, self.selected = self.selected, self.asked

    def _follow_turn(self) -> None:
        turn = self.outlook.turn
        state = self.outlook.state
        heroes = [name for name in (turn.names if turn else ()) if state[name].side == "party"]
        if turn and self.selected not in turn.names and heroes and (self.gm or len(heroes) == 1):
            self.selected = heroes[0]

    def give(self, order: Order, then: Action = nothing, *, overruled: Action | None = None) -> None:
        """Gives an order, or says why not. `overruled` is what “Do it anyway” does, if not the usual."""
        self.armed = None
        choices = self.choices
        if order.actor not in (None, GM) and order.actor not in self.outlook.state:
            raise Refusal(f"{order.actor} is no longer here.")  # A prompt or a menu can outlast its creature.
        if not self.gm and order.actor is not None and (order.actor == GM or not self.controls(order.actor)):
            raise Refusal("That is for the GM to do.")
        if self.host.game.question and not self.outlook.question:
            raise Refusal("The GM has something to decide first.")
        if choices and order.actor == choices.name and choices.rolls_over(order):
            self._end_round(choices, order, then)
            return
        try:
            self.host.give(order)
        except Refusal as refusal:
            self._refused(order, str(refusal), overruled)
        else:
            then()

    def _end_round(self, choices: Choices, order: Order, then: Action) -> None:
        def go_on() -> None:
            self.host.next_round(order)
            then()

        if costs := choices.round_costs():
            text = f"{choices.name} has spent this turn. When the round ends:\n" + "\n".join(costs)
            self.window.open(Message("End the round?", text, (("End the round", go_on), ("Cancel", nothing))))
        else:
            go_on()

    def _refused(self, order: Order, reason: str, overruled: Action | None) -> None:
        if self.audience == Audience.PLAYERS:
            reason = aliases_of(self.host.outlook(Audience.GM).state, self.outlook.library).text(reason)
        is_creatures = order.actor in self.outlook.state and not self.host.game.question
        if is_creatures and self.outlook.turn is None:
            self.window.complain("Roll initiative first.", ("Roll initiative", partial(self.host.give, START)))
        elif is_creatures and self.gm:
            self.window.complain(reason, ("Do it anyway", overruled or partial(self.host.order, f"overrule {order}")))
        else:
            self.window.complain(reason)

    def take(self, offer: Offer) -> None:
        """A click on an offer's button."""
        if offer.asks:
            self.window.open(Prompt(offer.asks, lambda words: self.give(offer.saying(words))))
        elif offer.gait is None and offer.aims is None and not offer.anywhere:
            self.give(offer.order())
        elif offer.aims and len(offer.aims) == 1 and not offer.anywhere and isinstance(offer.aims[0], tuple):
            self.give(offer.order(offer.aims[0]))
        else:
            self.armed = None if self.is_armed(offer) else offer

    def is_armed(self, offer: Offer) -> bool:
        return self.armed is not None and (self.armed.text, self.armed.after) == (offer.text, offer.after)

    def back_out(self) -> None:
        """Escape undoes one thing at a time."""
        if self.host.skip():
            return
        if self.armed:
            self.armed = None
        elif self.panel:
            self.panel = None
        elif self.animation.cards:
            self.animation.cards.pop()
        else:
            self.selected = None


def _look_alike(one: Outlook, other: Outlook) -> bool:
    return (one.state, one.question) == (other.state, other.question)
