"""Runs a game for its clients: it carries out their requests, lets the foes play, and tells each what happened."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from vtt.engine.history import Step
from vtt.engine.model.events import Announced, Event, Told
from vtt.engine.model.offers import Row
from vtt.engine.model.state import GameState
from vtt.engine.model.state_fields import OF_THE_TABLE
from vtt.engine.model.view import Audience
from vtt.engine.orders import build
from vtt.engine.orders.dispatch import AUTO, END, START, read_order
from vtt.engine.orders.refusal import Refusal
from vtt.engine.orders.words import Order, Words
from vtt.engine.referees.odds import Odds
from vtt.engine.referees.questions import Question
from vtt.engine.secrecy.aliases import aliases_of
from vtt.engine.secrecy.outlook import Outlook, event_for
from vtt.files.errors import FileError
from vtt.files.opening import SavedGame
from vtt.files.settings import Settings
from vtt.session.messages import EndTurn, Give, NextRound, Request, Result, RollTheRest, Update, Write
from vtt.session.senders import Sender, require_allowed

T = TypeVar("T")
_RETRY_SECONDS = 5


@dataclass(eq=False)
class Channel:
    """A client's link to the session, and for a player the only one. It knows who sends, so a request need not say."""

    _session: "Session"
    sender: Sender
    audience: Audience
    receive: Callable[[Update], None]
    prepare: Callable[[Outlook], object] | None = None
    """Gets the outlook that a change ends in before it is received, perhaps in another thread, to do slow work on."""

    def send(self, request: Request) -> Result:
        """Has a request carried out. That may take many frames, during which `Session.wait_for` keeps screens live."""
        return self._session.serve(self, request)

    def picture(self, key: str) -> bytes:
        """One of the save's. Its key is a digest, so only one who has been shown it can ask. Raises KeyError."""
        return self._session.game.save.pictures[key]

    @property
    def pictures(self) -> Mapping[str, bytes]:
        return _UnlistedPictures(self)

    def log(self) -> Iterator[tuple[Event, bool]]:
        """This audience's events, newest first, each with whether it is kept from the players. Raises FileError."""
        for step in self._session.game.history.backwards(self._session.step.number):
            for told in reversed(step):
                if event := event_for(self.audience, told):
                    yield event, told.players is None

    def steps(self) -> Iterator[list[Event]]:
        """This audience's events of each step, the newest step first. Raises FileError."""
        for step in self._session.game.history.backwards(self._session.step.number):
            yield [event for told in step if (event := event_for(self.audience, told))]

    def sheet_elsewhere(self, hero: str) -> list[Row]:
        """The sheet of a hero who is on another map, as the players know it there."""
        game = self._session.game
        for scene in game.state.elsewhere:
            if any(other.name == hero and not other.hidden for other in scene.heroes):
                there = replace(scene, **{key: getattr(game.state, key) for key in OF_THE_TABLE})
                step = replace(game.history.head, state=there, told=(), pending=None)
                return Outlook(game.rules, game.library, step, Audience.PLAYERS).rows(hero)
        return []

    def close(self) -> None:
        self._session.channels.remove(self)


@dataclass(eq=False)
class _UnlistedPictures(Mapping[str, bytes]):
    """A save's pictures for a renderer, which looks them up by key. To list them would give away the secret ones."""

    channel: Channel

    def __getitem__(self, key: str) -> bytes:
        return self.channel.picture(key)

    def __iter__(self) -> Iterator[str]:
        return iter(())

    def __len__(self) -> int:
        return 0


class Session:
    """A game at a table. It holds the truth, and each client gets only its audience's part.

    Clients send requests through a `Channel`. The methods that those lead to check no sender, and raise Refusal.
    """

    def __init__(self, game: SavedGame, settings: Settings, report: Callable[[Exception, str], None]) -> None:
        """`report` tells the GM of a fault, under a title."""
        self.game = game
        self.channels: list[Channel] = []
        self.wait_for: Callable[[Callable[[], None], str], object] = lambda work, title: work()
        """Runs a change of the game to its end, perhaps in another thread. The title may be shown meanwhile."""
        self.paused = len(game.history) > 1
        """Undo and reopening stop the foes from playing by themselves, so that the GM is never overrun."""
        self._settings = settings
        self._report = report
        self.step = self._latest = game.history.head
        """The one that the clients have been told of. While a change is under way, the game may be further on."""
        self._latest_outlooks: dict[Audience, Outlook] = {}
        self._news: list[Callable[[], None]] | None = None
        """While a change is under way: what will be told at its end."""
        self._scene = 0
        self._retry_at = 0.0
        self._outlooks: dict[Audience, Outlook] = {}

    def join(self, sender: Sender, audience: Audience, receive: Callable[[Update], None]) -> Channel:
        """Opens a channel for a client. A player's audience is always the players."""
        channel = Channel(self, sender, audience if sender.gm else Audience.PLAYERS, receive)
        self.channels.append(channel)
        return channel

    def outlook(self, audience: Audience) -> Outlook:
        if audience not in self._outlooks:
            self._outlooks[audience] = Outlook(self.game.rules, self.game.library, self.step, audience)
        return self._outlooks[audience]

    def update(self, audience: Audience, *, is_new: bool) -> Update:
        """The present step, for one audience."""
        told = self.step.told
        secret = [entry.gm for entry in told if entry.players is None] if audience == Audience.GM else []
        return Update(
            outlook=self.outlook(audience),
            events=_events(audience, told),
            is_new=is_new,
            secret_news=frozenset(event for event in secret if isinstance(event, Announced)),
            scene=self._scene,
            awaits_answer=self.step.pending is not None,
        )

    def in_players_words(self, text: str) -> str:
        """The text with each foe under the name that the players know."""
        return aliases_of(self.outlook(Audience.GM).state, self.game.library).text(text)

    def tick(self, now: float) -> bool:
        """Catches up with the editor's steps, and now and then retries a failed save. True if it did retry."""
        if self._news is not None:
            return False
        if self._latest is not self.game.history.head:
            self._tell(is_new=False)
        retries = bool(self.game.save.trouble) and now >= self._retry_at
        if retries:
            self._retry_at = now + _RETRY_SECONDS
            self.game.save.resume()
        return retries

    def serve(self, channel: Channel, request: Request) -> Result:
        """Carries out a request if its sender may make it."""
        history, sender = self.game.history, channel.sender
        first = len(history)
        try:
            if not sender.gm:
                players = self.outlook(Audience.PLAYERS)
                require_allowed(sender, request, players, awaits_answer=self.game.question is not None)
            odds = self._change(partial(self._carry_out, request))
        except Refusal as refusal:
            return Result(outcome="refused", reason=self._reason_for(channel, refusal))
        told = [entry for step in range(first, len(history)) for entry in history[step].told]
        return Result(outcome="done", events=_events(channel.audience, told), odds=odds)

    def _change(self, work: Callable[[], T], title: str = "") -> T:
        """Does work on the game, and only then tells the clients, so that they see no progress of the foes' turn."""
        if self._news is not None:
            raise Refusal("One moment: the last order is still being carried out.")
        results: list[T] = []

        def work_and_prepare() -> None:
            results.append(work())
            for channel in [*self.channels] if news else ():
                if channel.prepare and (outlook := self._latest_outlooks.get(channel.audience)):
                    channel.prepare(outlook)

        self._news = news = list[Callable[[], None]]()
        try:
            self.wait_for(work_and_prepare, title)
        finally:
            self._news = None
            for tell in news:
                tell()
        return results[0]

    def _reason_for(self, channel: Channel, refusal: Refusal) -> str:
        """As much of a refusal as may be read at that client."""
        if not channel.sender.gm:
            return self.in_players_words(refusal.public)
        if channel.audience == Audience.PLAYERS and refusal.public != str(refusal):
            return f"{refusal.public} Try it in the GM's view to be told why."
        return str(refusal)

    def _carry_out(self, request: Request) -> Odds | None:
        match request:
            case Write(line):
                return self.write(line)
            case Give(orders):
                self.give(*orders)
            case EndTurn():
                self.end_turn()
            case NextRound(order):
                self._next_round(order)
            case RollTheRest():
                self._roll_the_rest()
        return None

    def give(self, *orders: Order) -> None:
        """Carries out orders as one step, and then lets the foes play."""
        state = self.game.state
        if len(orders) == 1:
            self.write(str(orders[0]))
        else:
            self._step_by(lambda: self.game.give(*orders))
            self._play_on(orders, state)

    def write(self, line: str) -> Odds | None:
        """Carries out a written line, and then lets the foes play. Gives the odds, if it asks for them."""
        odds: list[Odds | None] = []
        before = self.game.history.head
        if self._step_by(lambda: odds.append(self.game.play(line))):
            answered = before.pending.orders if before.pending else ()
            if any(order.text == AUTO.text for order in answered):
                self.paused = False  # The built-in opponent was waiting for this answer.
            self._play_on(answered or [read_order(self.game.rules, before.state, line.strip())], before.state)
        return odds[0]

    def end_turn(self) -> None:
        """Ends the turn. Where both sides act at once, the built-in opponent first writes the foes' orders."""
        state = self.game.state
        turn = self.game.rules.turn(state) if state.round else self.outlook(Audience.GM).turn
        acting = turn.names if turn and turn.side is None and self._settings.autoplay else ()
        foes = [name for name in acting if state[name].side == "foes" and not state[name].manual]
        self.give(*map(build.play_turn, foes), END)

    def act(self, change: Callable[[], object], title: str = "") -> None:
        """Makes a step of the GM's that is not a written order. If it is slow, the GM reads the title meanwhile."""

        def work() -> None:
            self._step_by(change)
            self._let_foes_play()

        self._change(work, title)

    def go(self, number: int) -> None:
        """Jumps to a step of the history."""
        self._change(partial(self._step_by, partial(self.game.history.go, number)))

    @property
    def question(self) -> Question | None:
        """The open one, whoever it is for."""
        return self.step.pending.question if self.step.pending else None

    @property
    def foes_wait(self) -> bool:
        """It is the foes' turn, and nothing else holds it up."""
        return self._is_foes_turn(self.step)

    def _is_foes_turn(self, step: Step) -> bool:
        return bool(step.state.round) and not step.pending and self.game.rules.turn(step.state).side == "foes"

    def _next_round(self, order: Order) -> None:
        """Ends the round and gives the order, as one step unless what the foes do gets in its way."""
        foes_turn = AUTO if self._settings.autoplay else END
        try:
            self.give(END, foes_turn, order)
        except Refusal:
            self.give(END, foes_turn)
            self.give(order)

    def _roll_the_rest(self) -> None:
        first = pending = self.game.history.head.pending
        while first and pending and pending.base == first.base and pending.question.dice:
            self.give(build.ANSWER_ROLL)
            pending = self.game.history.head.pending

    def _step_by(self, change: Callable[[], object]) -> bool:
        """Changes the game and tells the clients. True if that made a new step."""
        count = len(self.game.history)
        change()
        self.game.rolled.clear()
        stepped = len(self.game.history) > count
        if stepped:
            self._tell(is_new=True)
        elif self._latest is not self.game.history.head:
            self.paused = True
            self._tell(is_new=False)
        return stepped

    def _tell(self, *, is_new: bool) -> None:
        """Works out what each audience gets of the game's present step, and passes it on as soon as it may."""
        step = self._latest = self.game.history.head
        audiences = {channel.audience for channel in [*self.channels]}
        outlooks = {audience: Outlook(self.game.rules, self.game.library, step, audience) for audience in audiences}
        self._latest_outlooks = outlooks
        for outlook in outlooks.values():
            with suppress(Exception):  # A ruleset's fault is met again, and reported, where the view is drawn.
                _ = outlook.view

        def tell() -> None:
            self._scene += self.step.state.identity != step.state.identity
            self.step, self._outlooks = step, outlooks
            for channel in self.channels:
                channel.receive(self.update(channel.audience, is_new=is_new))

        self._after_the_change(tell)

    def _after_the_change(self, tell: Callable[[], None]) -> None:
        if self._news is None:
            tell()
        else:
            self._news.append(tell)

    def _play_on(self, orders: Sequence[Order], state: GameState) -> None:
        """Lets the foes play after these orders, which were given in that state."""
        if self.game.rules.lenient:  # A hero who acts out of turn does not hand a foe's turn to vtt.
            orders = [order for order in orders if order.actor is None]
        if any(_ends_a_pause(order, state) for order in orders):
            self.paused = False
        self._let_foes_play()

    def _let_foes_play(self) -> None:
        """Plays for the foes until another must act, all at once, so that its pace tells nothing of unseen ones."""
        game = self.game
        last_round = game.state.round + 1
        while self._settings.autoplay and not self.paused and game.state.round <= last_round:
            state = game.state
            question = game.question
            if question and question.choices and question.side == "foes" and question.who in state:
                if state[question.who].manual:
                    return
                self._step_by(lambda: game.play(str(build.ANSWER_AUTO)))
            elif self._is_foes_turn(game.history.head) and state.standing("party"):
                self._play_foes_turn()
            else:
                return

    def _play_foes_turn(self) -> None:
        """Plays and ends their turn. If the GM has taken some over, it stays open for those, and the foes pause."""
        game = self.game
        names = game.rules.turn(game.state).names
        if not any(map(self._waits_for_gm, names)) and self._attempt(AUTO):
            return
        for name in names:
            able = not game.question and name in game.rules.turn(game.state).names and not self._waits_for_gm(name)
            if able and not self._attempt(build.play_turn(name)):
                self._attempt(build.take_over(name))
        self.paused = True

    def _waits_for_gm(self, name: str) -> bool:
        """A foe that has been taken over does, and one that the party has met and that vtt has nothing to play with."""
        state = self.game.state
        foe = state[name]
        return foe.manual or (name in state.met and not foe.hidden and not self.game.rules.can_play(foe))

    def _attempt(self, order: Order) -> bool:
        """Gives an order for the foes. False if a fault stopped it, which is reported."""
        try:
            self._step_by(lambda: self.game.give(order))
        except (Refusal, FileError):
            raise
        except Exception as error:
            self._after_the_change(partial(self._report, error, "A foe's turn passes to the GM"))
            return False
        return True


def _ends_a_pause(order: Order, state: GameState) -> bool:
    """An order of the party's does, and one that passes the turn. The GM's and a foe's do not."""
    if order.actor is None:
        return Words(order.text).maybe(START.text, END.text, AUTO.text)
    return order.actor in state and state[order.actor].side == "party"


def _events(audience: Audience, told: Sequence[Told]) -> tuple[Event, ...]:
    return tuple(event for entry in told if (event := event_for(audience, entry)))
