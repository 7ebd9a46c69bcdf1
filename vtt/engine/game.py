"""A game in play: orders go in, and each one that is accepted becomes a step of its history."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from vtt.engine.history import History, Step
from vtt.engine.model.events import Announced, Told
from vtt.engine.model.library import Library, Shelves
from vtt.engine.model.state import GameState
from vtt.engine.model.view import Audience
from vtt.engine.orders.dispatch import AUTO, START, announce_outcome, carry_out, read_order, settle
from vtt.engine.orders.refusal import Refusal, listed
from vtt.engine.orders.words import GM, Order, Words
from vtt.engine.referees.odds import Odds, odds_of
from vtt.engine.referees.previews import Preview
from vtt.engine.referees.questions import Answer, Misfit, Pending, Question, Stopped, read_answer, read_faces
from vtt.engine.referees.referee import GameReferee
from vtt.engine.referees.table import TableReferee
from vtt.engine.ruleset import Rules
from vtt.engine.secrecy.aliases import Aliases, aliases_of, introduced

MOST_LOADED = 10_000


def first_step(rules: Rules, library: Library, state: GameState) -> Step:
    referee = TableReferee(rules, library.extended(state.shelves), state)
    settle(referee)
    return Step(number=0, parent=None, title=state.name, state=referee.state, told=tuple(referee.told))


class Game:
    """A ruleset, a library and a history of steps. `play` and `give` are the ways to add a step."""

    def __init__(self, rules: Rules, library: Library, history: History) -> None:
        self.rules, self.history, self.base_library = rules, history, library
        self.rolled: list[int] = []
        """Every face since the game was opened. Whoever reads it may empty it."""
        self.file_commands: Mapping[str, Callable[[Words], None]] = {}
        """The GM's orders that need files, which the engine never touches."""
        self.open_map: Callable[[GameState, str], GameState] | None = None
        """Finds the map that stairs lead to, which needs files too."""
        self._loaded: list[int] = []
        self._last_referee: GameReferee | None = None
        self._last_stroke: Step | None = None
        self._library = library
        self._library_source: tuple[Library, Shelves] = (library, {})

    @property
    def state(self) -> GameState:
        return self.history.head.state

    @property
    def question(self) -> Question | None:
        pending = self.history.head.pending
        return pending.question if pending else None

    @property
    def library(self) -> Library:
        """With the map's own entries."""
        source = (self.base_library, self.state.shelves)
        if source != self._library_source:
            self._library_source = source
            self._library = self.base_library.extended(self.state.shelves)
        return self._library

    @property
    def preview(self) -> Preview:
        return Preview(self.rules, self.library, self.state)

    def log(self, audience: Audience = Audience.GM) -> list[str]:
        gm = Audience(audience) == Audience.GM
        events = (told.gm if gm else told.players for step in self.history.backwards() for told in reversed(step))
        return [event.text for event in events if event][::-1]

    def play(self, line: str) -> Odds | None:
        """Carries out one written line, and gives the odds if it asks for them. Raises Refusal."""
        line = line.strip()
        if not line or (line.startswith("#") and not any(line.startswith(f"{c.name}:") for c in self.state.creatures)):
            return None
        order = read_order(self.rules, introduced(self.rules, self.library, self.state), line)
        words = Words(order.text)
        if order.actor == GM and (file_command := words.maybe_among(self.file_commands)):
            file_command(words)
        elif order.actor is not None:
            self.give(order)
        elif words.maybe("odds"):
            self._require_no_question()
            return odds_of(self.preview, read_order(self.rules, self.state, words.rest("a creature's order")))
        elif words.maybe("dice"):
            faces = read_faces(words)
            if len(self._loaded) + len(faces) > MOST_LOADED:
                raise Refusal(f"At most {MOST_LOADED:,} faces can wait to be rolled. “dice” alone clears them.")
            self._loaded = [*self._loaded, *faces] if faces else []
        elif words.maybe("answer"):
            self._answer(words)
        elif travel := words.maybe_among({"undo": self.undo, "redo": self.redo}):
            words.done()
            travel()
        else:
            self.give(order)
        return None

    def give(self, *orders: Order) -> None:
        """Carries out the orders as one step. Raises Refusal."""
        self._require_no_question()
        self._resolve("; ".join(map(str, orders)), orders, self.history.head, (), 0)

    def amend(self, title: str, change: Callable[[GameReferee], None]) -> None:
        """A step that no order describes, such as an edit of the map. Any dice are the program's. Raises Refusal."""
        self._require_no_question()
        before = self.state
        referee = TableReferee(self.rules, self.library, replace(before, real_dice=()))
        change(referee)
        settle(referee)
        announce_outcome(referee, before)
        self._add(title, replace(referee.state, real_dice=before.real_dice), referee.told)

    def add_stroke(self, title: str, *orders: Order) -> None:
        """Carries out the orders for a stroke of a pen or a brush, which roll no dice. Raises Refusal.

        Strokes of one title in a row are one step: each is stored at once, in place of the one before it.
        """
        self._require_no_question()
        head = self.history.head
        referee = TableReferee(self.rules, self.library, head.state)
        for order in orders:
            carry_out(referee, order)
        if referee.board == head.state.board:
            return
        joins = head is self._last_stroke and head.title == title
        self._last_stroke = Step(
            number=len(self.history),
            parent=head.parent if joins else head.number,
            title=title,
            state=referee.state,
            told=(*referee.told,),
            replaces=joins,
        )
        self.history.add(self._last_stroke)

    def undo(self) -> None:
        if self.history.head.parent is None:
            raise Refusal("There is nothing to undo.")
        self.history.go(self.history.head.parent)

    def redo(self) -> None:
        if (ahead := self.history.ahead) is None:
            raise Refusal("There is nothing to redo.")
        self.history.go(ahead)

    @property
    def _aliases(self) -> Aliases:
        return aliases_of(self.state, self.library)

    def _require_no_question(self) -> None:
        if question := self.question:
            question = self._aliases.within(question) if question.side == "party" else question
            wanted = listed(question.choices) if question.choices else f"the faces of {question.dice}"
            raise Refusal(f"{question.who} must answer first: {wanted}.")

    def _answer(self, words: Words) -> None:
        pending = self.history.head.pending
        if pending is None:
            raise Refusal("There is no question to answer.")
        title = f"answer {words.ahead}"
        answer = read_answer(pending.question, words, self._aliases)
        words.done()
        base = self.history[pending.base]
        try:
            self._resolve(title, pending.orders, base, (*pending.answers, answer), pending.told)
        except (Misfit, Refusal) as problem:
            if isinstance(problem, Refusal) and self._loaded:
                raise
            reason = str(problem) or "Its answers no longer fit the rule."
            news = Announced(text=f"“{pending.orders[-1]}” was dropped. {reason}", tone="bad", lasting=True)
            self._add(title, replace(base.state, draws=self.state.draws), [Told(news, None)])

    def _resolve(self, title: str, orders: Sequence[Order], base: Step, answers: Sequence[Answer], told: int) -> None:
        # Dice that are replayed come from the answers, so the generator goes on from where the last attempt left it.
        state = base.state if base.state.draws == self.state.draws else replace(base.state, draws=self.state.draws)
        referee = TableReferee(self.rules, self.library, state, answers, self._loaded)
        referee.open_map = self.open_map
        if self._last_referee and self._last_referee.state is state and orders == (AUTO,):
            # One creature's turn after another is like one long order, in which only creatures change.
            referee.last_checks = {**self._last_referee.last_checks}
        pending = None
        try:
            for order in orders:
                carry_out(referee, order)
        except Stopped as stop:
            referee.look()
            if referee.beginning and orders[0].actor is not None:
                # Whose turn it will be is not known yet, and a refusal then would waste the table's own dice.
                orders = (START,)
            shown = len(referee.told)
            answered = tuple(referee.answers)
            pending = Pending(orders=(*orders,), base=base.number, answers=answered, told=shown, question=stop.question)
        if not referee.replayed:
            raise Misfit
        self._add(title, referee.state, referee.told[told:], pending)
        self._loaded, self._last_referee = [*referee.loaded], None if pending else referee
        self.rolled += [face for answer in referee.answers[max(len(answers) - 1, 0) :] for face in answer.faces]

    def _add(self, title: str, state: GameState, told: Sequence[Told], pending: Pending | None = None) -> None:
        number = len(self.history)
        parent = self.history.head.number
        self.history.add(Step(number=number, parent=parent, title=title, state=state, told=(*told,), pending=pending))
