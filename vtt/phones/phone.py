"""A phone as a client of the session."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice

from vtt.board.squares import Point
from vtt.engine.model.events import Event, Struck
from vtt.engine.model.offers import Offer, Row
from vtt.engine.orders import build
from vtt.engine.orders.refusal import Refusal
from vtt.engine.secrecy.outlook import Outlook
from vtt.phones.buttons import Buttons, Choice, digest
from vtt.phones.images import MapRenderer, SharedImages
from vtt.phones.requests import ButtonPress, MapSize, Tap
from vtt.phones.tap_preview import Prospect, TappedPlace, may_act, prospect_at
from vtt.session.client import Action, Client
from vtt.session.hit_test import aims_at
from vtt.session.messages import Update
from vtt.session.senders import Sender
from vtt.session.session import Session

_LOG_LINES = 40


@dataclass(frozen=True)
class Popup:
    """What rises from the bottom of the page, until it is answered or put away."""

    title: str
    text: str = ""
    choices: tuple[Choice, ...] = ()
    takes_words: Callable[[str], object] | None = None


def _turn_of(outlook: Outlook) -> tuple[object, ...]:
    """What tells one turn from the next."""
    turn = outlook.turn
    return outlook.state.name, outlook.preview.state.round, turn and (turn.side, turn.label)


class Phone(Client):
    """One player's place at the game. All that its page shows is kept here, so a reload loses nothing."""

    def __init__(self, session: Session, images: SharedImages) -> None:
        super().__init__(session, Sender(heroes=frozenset()))
        self.images = images
        self.renderer = MapRenderer(images.pictures)
        self.buttons = Buttons()
        self.heroes: tuple[str, ...] = ()
        """Those that it holds in this game, on any map."""
        self.hero: str | None = None
        """The one on show."""
        self.is_done = False
        """The player has finished with this turn."""
        self.is_stale = True
        self.sheet_shown: object = None
        """The `sheet_key` that its page's sheet, panels and action bar are of."""
        self.frame: MapSize | None = None
        self.panned_to: Point | None = None
        self.spot: TappedPlace | None = None
        self.dialog: Popup | None = None
        self.refusal = ""
        """Of the last request."""
        self.questions = 0
        """How many the players have seen. It tells a question from the same one asked again."""
        self.events: list[Event] = self._latest_events()
        self._prospect: tuple[object, Prospect] | None = None
        self._shown: dict[str, TappedPlace] = {}
        self._note_moment("")

    def _latest_events(self) -> list[Event]:
        return [event for event, _ in islice(self.log(), _LOG_LINES)][::-1]

    def hold(self, heroes: tuple[str, ...]) -> None:
        if heroes != self.heroes:
            newest = next((name for name in heroes if name not in self.heroes), None)
            self.heroes, self.is_done = heroes, False
            self._channel.sender = Sender(heroes=frozenset(heroes))
            self.show_hero(newest or (self.hero if self.hero in heroes else next(iter(heroes), None)))

    def show_hero(self, name: str | None) -> None:
        self.hero, self.panned_to = name, None
        self.select(name)
        self.cancel()
        self._note_moment("That was for another hero.")

    def cancel(self) -> None:
        self.armed = self.spot = self.dialog = None

    @property
    def sheet_key(self) -> object:
        return self.outlook, self.heroes, self.hero, self.variant

    def sheet(self) -> list[Row]:
        assert self.hero
        return self.outlook.rows(self.hero) if self.selected else self._channel.sheet_elsewhere(self.hero)

    def redraw(self) -> None:
        self.is_stale = True

    def complain(self, reason: str, *remedies: tuple[str, Action]) -> None:
        if remedies:
            self.dialog = Popup(reason, choices=tuple(Choice(*remedy) for remedy in remedies))
        else:
            self.refusal = reason

    def ask_whether(self, title: str, text: str, yes: tuple[str, Action]) -> None:
        self.dialog = Popup(title, text, (Choice(*yes),))

    def ask_for_words(self, prompt: str, done: Callable[[str], object]) -> None:
        self.dialog = Popup(prompt, takes_words=done)

    def _follow(self, update: Update) -> None:
        """Another player's step must not end what this one is choosing, nor take the selection."""
        armed, variant, hero = self.armed, self.variant, self.hero
        self.questions += update.outlook.question is not None
        super()._follow(update)
        has_struck = any(isinstance(event, Struck) and event.who == hero for event in update.events)
        self.variant = variant if self.hero == hero and may_act(self) and not has_struck else None
        if armed and not self.armed and self.selected == armed.actor and may_act(self):
            again = (offer for offer in self.offers if (offer.text, offer.after) == (armed.text, armed.after))
            self.armed = next((self.as_offered(offer) for offer in again if not offer.refusal), None)
        if armed and not self.armed:
            self.spot = None

    def show_step(self, before: Update, *, travelled: bool) -> None:
        outlook, update = self.outlook, self.update
        self.events = [*self.events, *update.events][-_LOG_LINES:] if update.is_new else self._latest_events()
        is_new_turn = _turn_of(before.outlook) != _turn_of(outlook)
        wanted = [self.asked] if self.asked else [*outlook.turn.names] if outlook.turn and is_new_turn else []
        present = [name for name in self.heroes if name in outlook.state] if travelled else []
        mine = [name for name in wanted if name in self.heroes] or present
        if mine and self.hero not in mine:
            self.show_hero(mine[0])
        self.selected = self.hero if self.hero in outlook.state else None
        if is_new_turn:
            self.is_done = False
        if self.spot and isinstance(target := self.spot.aims[0], str):
            is_there = target in outlook.state and outlook.state[target].at == before.outlook.state[target].at
            self.spot = self.spot if is_there else None
        self._note_moment("Too late: that turn is over." if is_new_turn else f"Too late: {self.hero} has moved.")

    def _note_moment(self, why_over: str) -> None:
        square = self.outlook.state[self.selected].at if self.selected else None
        moment = digest(_turn_of(self.outlook), self.hero, square)
        if moment != self.buttons.moment:
            self.buttons.reach(moment, why_over)
            self.panned_to = self.spot = None
            self._shown = {}

    @property
    def prospect(self) -> Prospect | None:
        """What the tapped spot holds now."""
        if self.spot is None:
            return None
        key = self.outlook, self.spot, self.variant, self.armed and (self.armed.text, self.armed.after)
        if self._prospect is None or self._prospect[0] != key:
            self._prospect = key, prospect_at(self, self.spot)
        return self._prospect[1]

    def confirmation(self, prospect: Prospect) -> str | None:
        """The name of the button that carries out a prospect."""
        if not (self.spot and (go := prospect.go)):
            return None
        name = self.buttons.name(lambda _: self._go(go), "go", prospect.order)
        self._shown[name] = self.spot
        return name

    def _go(self, go: Action) -> None:
        self.spot, self.is_done = None, False
        go()

    def tap(self, tap: Tap) -> None:
        self.buttons.require_moment(tap.moment)
        aims = aims_at(self.view.board, tap.at, self.images.token_at(self.view, tap.at))
        spot, shown = TappedPlace(aims, tap.at), self._shown.get(tap.shown)
        # Whoever was on the square may have gone since, and the second tap is still meant for them.
        if shown and (shown.aims[0] == aims[0] or (shown.square == spot.square and self.spot is None)):
            self.buttons.press(ButtonPress(n=tap.n, do="press", id=tap.shown, moment=tap.moment))
        elif aims[0] in self.heroes and not self.armed:
            self.show_hero(str(aims[0]))
        else:
            self.spot = spot

    def aim_at(self, name: str) -> None:
        """As a tap on a creature, wherever it is."""
        if name not in self.outlook.state:
            raise Refusal(f"{name} is no longer here.")
        self.panned_to = self.images.place_of(self.view, name)
        self.spot = TappedPlace((name, self.outlook.state[name].at), self.panned_to)

    def choose(self, offer: Offer) -> None:
        """Takes an offer, whichever of the phone's heroes it is for."""
        if offer.refusal:
            raise Refusal(offer.refusal)
        if offer.actor != self.hero and offer.actor in self.heroes:
            self.show_hero(offer.actor)
        self.spot, self.is_done = None, False
        self.take(offer)

    def from_dialog(self, choice: Choice) -> Choice:
        """The choice, made to put the dialog away first."""

        def chosen() -> None:
            self.dialog = None
            choice.action()

        return replace(choice, action=chosen)

    def say(self, done: Callable[[str], object], press: ButtonPress) -> None:
        """The words go between quotes in an order, and must stay there."""
        words = "".join(sign for sign in " ".join(press.words.split()) if sign.isprintable())
        self.dialog = None
        done(words.translate({ord(quote): "'" for quote in '"“”'}))

    def answer(self, number: int, choice: str | None, press: ButtonPress) -> None:
        """Answers the question of that number with a choice, or else with the faces or a roll."""
        if number != self.questions or self.question is None:
            raise Refusal("Too late: that question has been answered.")
        rolled = build.answer_faces(press.faces) if press.faces else build.ANSWER_ROLL
        self.order(rolled if choice is None else build.answer(choice))

    def answering(self, choice: str | None) -> str:
        """The name of the button for an answer."""
        return self.buttons.name(partial(self.answer, self.questions, choice), self.questions, self.question, choice)
