"""Runs a game for its windows: it gives their orders, lets the foes play, and tells each window what happened."""

from collections.abc import Callable, Sequence

from vtt.board.squares import Point
from vtt.engine.model.events import Told
from vtt.engine.model.state import GameState
from vtt.engine.model.view import Audience, Mark
from vtt.engine.orders.dispatch import AUTO, END, START, read_order
from vtt.engine.orders.refusal import Refusal
from vtt.engine.orders.words import GM, Order, Words, spelled
from vtt.engine.referees.odds import Odds
from vtt.engine.secrecy.outlook import Outlook
from vtt.files.errors import FileError
from vtt.files.opening import SavedGame
from vtt.ui.app import App

Listener = Callable[[tuple[Told, ...] | None], None]
"""Given a new step's events, or None after a jump in the history."""
_RETRY_SECONDS = 5


class Host:
    def __init__(self, app: App, game: SavedGame) -> None:
        self.app = app
        self.game = game
        self.listeners: list[Listener] = []
        self.skippers: list[Callable[[], bool]] = []
        """Each skips one window's animation, and says whether it had one."""
        self.paused = len(game.history) > 1
        """Undo and reopening stop the foes from playing by themselves, so that the GM is never overrun."""
        self.selected: str | None = None
        """In the GM's window."""
        self.measure: tuple[Mark, ...] = ()
        self.templates: tuple[Mark, ...] = ()
        self.pings: list[tuple[Point, float]] = []
        self._step = game.history.head
        self._retry_at = 0.0
        self._outlooks: dict[Audience, Outlook] = {}

    def outlook(self, audience: Audience) -> Outlook:
        if audience not in self._outlooks:
            self._outlooks[audience] = Outlook(self.game.rules, self.game.library, self._step, audience)
        return self._outlooks[audience]

    def tick(self, now: float) -> None:
        if self._step is not self.game.history.head:
            self._tell(None)  # The editor has been at it.
        if self.game.save.trouble and now >= self._retry_at:
            self._retry_at = now + _RETRY_SECONDS
            self.game.save.resume()
            self.app.window.refresh()

    def skip(self) -> bool:
        """Skips in every window. True if any was playing. The players can see it, so no secret may be its cause."""
        skipped = [skip() for skip in self.skippers]
        return any(skipped)

    def ping(self, at: Point) -> None:
        self.pings = [*self.pings[-5:], (at, self.app.window.now)]

    def give(self, *orders: Order) -> None:
        """Raises Refusal."""
        state = self.game.state
        if len(orders) == 1:
            self.write(str(orders[0]))
        else:
            self._step_by(lambda: self.game.give(*orders))
            self._play_on(orders, state)

    def order(self, text: str) -> None:
        """One of the GM's."""
        self.give(Order(GM, text))

    def write(self, line: str) -> Odds | None:
        odds: list[Odds | None] = []
        before = self.game.history.head
        if self._step_by(lambda: odds.append(self.game.play(line))):
            answered = before.pending.orders if before.pending else ()
            # The answer that the built-in opponent was waiting for lets it go on.
            self.paused &= not any(order.text == AUTO.text for order in answered)
            self._play_on(answered or [read_order(self.game.rules, before.state, line.strip())], before.state)
        return odds[0]

    def _play_on(self, orders: Sequence[Order], state: GameState) -> None:
        """A pause ends with an order of the party's or one that passes the turn, and not with the GM's or a foe's."""
        for order in orders:
            if order.actor is None:
                self.paused &= not Words(order.text).maybe(START.text, END.text, AUTO.text)
            elif order.actor in state:
                self.paused &= state[order.actor].side != "party"
        self._let_foes_play()

    def end_turn(self) -> None:
        """Where both sides act at once, the built-in opponent first writes the foes' orders."""
        state = self.game.state
        turn = self.game.rules.turn(state) if state.round else self.outlook(Audience.GM).turn
        shared = turn.names if turn and turn.side is None and self.app.settings.autoplay else ()
        foes = [name for name in shared if state[name].side == "foes" and not state[name].manual]
        self.give(*(Order(name, "auto") for name in foes), END)

    def next_round(self, order: Order) -> None:
        """Ends the round and gives the order, as one step unless what the foes do gets in its way."""
        passing = END, AUTO if self.app.settings.autoplay else END
        try:
            self.give(*passing, order)
        except Refusal:
            self.give(*passing)
            self.give(order)

    def roll_the_rest(self) -> None:
        pending = self.game.history.head.pending
        while (now := self.game.history.head.pending) and pending and now.base == pending.base and now.question.dice:
            self.write("answer roll")

    def act(self, change: Callable[[], object]) -> None:
        """A step of the GM's that is not a written order. Raises Refusal."""
        self._step_by(change)
        self._let_foes_play()

    def go(self, number: int) -> None:
        self._step_by(lambda: self.game.history.go(number))

    @property
    def foes_wait(self) -> bool:
        """It is the foes' turn, and nothing else holds it up."""
        state = self.game.state
        return bool(state.round) and not self.game.question and self.game.rules.turn(state).side == "foes"

    def _step_by(self, change: Callable[[], object]) -> bool:
        """True if it made a new step."""
        count = len(self.game.history)
        change()
        self.game.rolled.clear()
        stepped = len(self.game.history) > count
        if stepped or self._step is not self.game.history.head:
            self.paused |= not stepped
            self._tell(self.game.history.head.told if stepped else None)
        return stepped

    def _tell(self, told: tuple[Told, ...] | None) -> None:
        if self._step.state.identity != self.game.state.identity:
            self.templates = ()
        self._step = self.game.history.head
        self._outlooks = {}
        for listener in self.listeners:
            listener(told)

    def _let_foes_play(self) -> None:
        """All at once, before the next frame: how long the foes take must not tell the players of unseen ones."""
        game = self.game
        last_round = self.game.state.round + 1
        while self.app.settings.autoplay and not self.paused and game.state.round <= last_round:
            state = game.state
            question = game.question
            if question and question.choices and question.side == "foes" and question.who in state:
                if state[question.who].manual:
                    return
                self._step_by(lambda: game.play("answer auto"))
            elif not (self.foes_wait and state.standing("party")) or not self._play_foes():
                return

    def _play_foes(self) -> bool:
        """True if their turn is over. It stays open for those that the GM has taken over."""
        game = self.game
        names = game.rules.turn(game.state).names
        if not any(game.state[name].manual for name in names) and self._attempt(AUTO):
            return True
        for name in names:
            able = not game.question and name in game.rules.turn(game.state).names and not game.state[name].manual
            if able and not self._attempt(Order(name, "auto")):
                self._attempt(Order(GM, f"take over {spelled(name)}"))
        self.paused = True
        return False

    def _attempt(self, order: Order) -> bool:
        try:
            self._step_by(lambda: self.game.give(order))
        except (Refusal, FileError):
            raise
        except Exception as error:
            self.app.report(error, "A foe's turn passes to the GM")
            return False
        return True
