"""What one screen knows of a session, and what it has selected."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from vtt.engine.model.events import Event, Struck, Walked
from vtt.engine.model.offers import Offer, Panel, Variant
from vtt.engine.model.view import Audience, Token, View
from vtt.engine.orders.follow_leader import LEAD
from vtt.engine.orders.words import GM
from vtt.engine.referees.questions import Question
from vtt.engine.secrecy.aliases import real_names
from vtt.engine.secrecy.outlook import Outlook
from vtt.session.intents import Choices
from vtt.session.messages import Update
from vtt.session.plain_data import plain, plain_panel
from vtt.session.senders import Sender
from vtt.session.session import Session


class Viewer(ABC):
    """The half of a `Client` that follows the game: the latest update, the selection, and the offers for it.

    A player's holds the players' outlook and its channel, and nothing else of the game.
    """

    def __init__(self, session: Session, sender: Sender, audience: Audience = Audience.PLAYERS) -> None:
        self._channel = session.join(sender, audience, self._receive)
        self._session = session if sender.gm else None
        self.gm = sender.gm
        """The GM sits here, whichever audience's view is shown."""
        self.update = session.update(self.audience, is_new=len(session.game.history) == 1)
        """The latest."""
        self.selected: str | None = None
        self.group: tuple[str, ...] = ()
        """Several creatures that the GM has selected together. `selected` is then None."""
        self.looking_at: str | None = None
        """A foe that has been clicked once. Its sheet is on show, and only a second click attacks it."""
        self.asked: str | None = None
        """The creature that must answer. It is selected until it has."""
        self.blow: Struck | None = None
        """The attack that the open question is about."""
        self.armed: Offer | None = None
        """An offer that waits for its target or path."""
        self.variant: Variant | None = None
        """The way in which the selected creature does the next thing."""
        self.sight_of: str | None = None
        """The creature whose sight the view is narrowed to."""
        self._before_asked: str | None = None
        self._choices_for = lru_cache(maxsize=2)(Choices)
        self.panel: str | None = None
        """The title of the ruleset's panel that is open."""
        self._panels_for = lru_cache(maxsize=1)(Outlook.panels)
        self._through_eyes_of = lru_cache(maxsize=1)(Outlook.through_eyes_of)
        self._follow_turn()
        self._follow_question(self.update.events)

    @abstractmethod
    def redraw(self) -> None:
        """Something on show may have changed."""

    @abstractmethod
    def show_step(self, before: Update, *, travelled: bool) -> None:
        """Shows the way from an earlier update to the latest."""

    def leave(self) -> None:
        self._channel.close()

    @property
    def session(self) -> Session:
        """The whole game, which only the GM's client has."""
        assert self._session, "A player's client has no session."
        return self._session

    @property
    def audience(self) -> Audience:
        return self._channel.audience

    @property
    def outlook(self) -> Outlook:
        return self.update.outlook

    @property
    def players_outlook(self) -> Outlook:
        """What the party knows, whichever view is on show."""
        return self.session.outlook(Audience.PLAYERS) if self.gm else self.outlook

    @property
    def view(self) -> View:
        if self.sight_of is None or self.sight_of not in self.outlook.state:
            return self.outlook.view
        return self._through_eyes_of(self.outlook, self.sight_of)

    def log(self) -> Iterator[tuple[Event, bool]]:
        """The events so far, newest first, each with whether it is kept from the players. Raises FileError."""
        return self._channel.log()

    def steps(self) -> Iterator[list[Event]]:
        """The events of each step so far, the newest step first. Raises FileError."""
        return self._channel.steps()

    @property
    def choices(self) -> Choices | None:
        """What the selected creature can do. None unless it is this client's to order."""
        if self.selected is None or not self.controls(self.selected):
            return None
        return self._choices_for(self.outlook, self.selected, self.variant)

    @property
    def offers(self) -> list[Offer]:
        """The selected creature's, as plain data."""
        choices = self.choices
        return [*map(plain, choices.offers)] if choices else []

    def panels(self) -> list[Panel]:
        """The ruleset's panels as plain data, with only the offers that this client may take."""
        panels = self._panels_for(self.outlook, self.selected)
        return [plain_panel(panel, gm=self.gm) for panel in panels if self.gm or not panel.pinned]

    @property
    def question(self) -> Question | None:
        """The open question, as far as this view may show it."""
        if self.outlook.question or not self.gm:
            return self.outlook.question
        # On one screen the GM answers in the players' view, which may show a roll but no words meant for the GM.
        question = self.session.question
        in_view = (token.name for token in self.outlook.view.tokens if not token.sensed)
        if question is None or question.secret or question.who not in (GM, *in_view):
            return None
        return question if question.dice else replace(question, prompt="The GM decides.")

    def controls(self, name: str) -> bool:
        """Whether this client may give the creature orders."""
        return self.real_name(name) is not None if self.gm else self._channel.sender.plays(name, self.outlook)

    def real_name(self, name: str) -> str | None:
        """For the GM, the true name of a creature in this view. None for a stranger, or if orders would mistake it."""
        truth = self.session.outlook(Audience.GM).state
        meant = real_names(truth, for_party=False).get(name, name)
        shown = name if self.audience == Audience.GM else real_names(truth, for_party=True).get(name, name)
        return meant if meant == shown and meant in truth else None

    def token(self, name: str, outlook: Outlook | None = None) -> Token:
        return next(token for token in (outlook or self.outlook).view.tokens if token.name == name)

    def select(self, name: str | None) -> None:
        if name != self.selected:
            self.armed = self.variant = None
        self.selected = name if name in self.outlook.state else None
        self.group, self.looking_at = (), None
        self.redraw()

    @property
    def on_sheet(self) -> str | None:
        """The creature whose sheet is on show."""
        return self.looking_at or self.selected

    @property
    def leader(self) -> str | None:
        """The hero whom the party follows while all is quiet."""
        return None

    def may_lead(self, name: str) -> bool:
        party = [hero.name for hero in self.outlook.state.standing("party") if not hero.hidden]
        return self.outlook.exploring and name in party and len(party) > 1 and LEAD not in self.outlook.rules.verbs

    @property
    def still_to_act(self) -> list[str]:
        """This client's creatures that can still do something in this turn."""
        return [token.name for token in self.outlook.view.tokens if token.ready and self.controls(token.name)]

    def select_next(self, step: int = 1) -> None:
        """Selects the next creature that can still act, or else the next hero."""
        mine = [token for token in self.outlook.view.tokens if self.controls(token.name) and token.condition != "dead"]
        names = self.still_to_act or [token.name for token in mine if token.side == "party"]
        if names:
            index = names.index(self.selected) + step if self.selected in names else 0
            self.select(names[index % len(names)])

    def look_as(self, audience: Audience) -> None:
        """Flips the GM's client to an audience's view."""
        update = self.session.update(audience, is_new=False)
        self._channel.audience = audience
        self._receive(update)

    def _receive(self, update: Update) -> None:
        self._follow(update)
        self.redraw()

    def _follow(self, update: Update) -> None:
        """Takes in an update, and moves the selection with the turn and the question."""
        before, self.update = self.update, update
        old, new = before.outlook, update.outlook
        if update.is_new and not update.events and (old.state, old.question) == (new.state, new.question):
            return  # A secret step must not so much as end a drag.
        travelled = before.scene != update.scene or old.view.board.size != new.view.board.size
        if self.asked and self.selected == self.asked:
            self.selected = self._before_asked
        if self.selected not in new.state:
            self.selected = None
        self.armed = self.looking_at = None
        kept = tuple(name for name in self.group if name in new.state and not travelled)
        self.group = kept if len(kept) > 1 and old.turn == new.turn and not new.question else ()
        if old.turn != new.turn or any(isinstance(event, Struck) for event in update.events):
            self.variant = None
        if old.turn != new.turn or travelled:
            self._follow_turn()
        if not update.is_new:
            self.blow = None
        self._follow_question(update.events)
        self.show_step(before, travelled=travelled)

    def _follow_question(self, events: tuple[Event, ...]) -> None:
        """Selects whoever must answer, and notes the attack that led to the question."""
        question = self.outlook.question
        self.asked = question.who if question and question.who in self.outlook.state else None
        deeds = [self.blow, *(event for event in events if isinstance(event, Struck | Walked))]
        last = deeds[-1] if self.asked else None
        self.blow = last if isinstance(last, Struck) and self.asked in (last.who, last.target) else None
        if self.asked:
            self._before_asked, self.selected = self.selected, self.asked

    def _follow_turn(self) -> None:
        self.selected = self._selected_at(self.outlook)

    def _selected_at(self, outlook: Outlook) -> str | None:
        """A hero whose turn it is. Players who have several to choose from are left to choose."""
        turn = outlook.turn
        if turn is None or self.selected in turn.names:
            return self.selected
        heroes = [name for name in turn.names if self._channel.sender.plays(name, outlook)]
        if heroes and (self.gm or len(heroes) == 1):
            return heroes[0]
        if self.gm and outlook.rules.lenient and len(turn.names) == 1 and not self.token(turn.names[0], outlook).secret:
            return turn.names[0]  # Or the last hero, who may still act, would stay in hand.
        return self.selected

    def prepare(self, outlook: Outlook, name: str | None = None) -> None:
        """Works out offers before they are shown: this creature's, or else those of whoever will likely be selected."""
        with suppress(Exception):  # A ruleset's fault is met again, and reported, where the offers are drawn.
            _ = outlook.view
            name = name or (self.selected if outlook.turn == self.outlook.turn else self._selected_at(outlook))
            if name is not None and name in outlook.state:
                _ = self._choices_for(outlook, name, self.variant if name == self.selected else None).offers
