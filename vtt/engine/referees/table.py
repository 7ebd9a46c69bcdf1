"""The referee of a real game. An order that needs an answer stops, and is run again from the start once it has one."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace

from vtt.board.squares import Square
from vtt.engine.model.dice import Group, faces_of
from vtt.engine.model.events import Event, Noted, Told
from vtt.engine.model.library import Library
from vtt.engine.model.state import C, I, L, State
from vtt.engine.model.view import Side
from vtt.engine.orders.refusal import Refusal
from vtt.engine.orders.words import GM, Order, Words
from vtt.engine.referees.referee import Referee, Throw
from vtt.engine.ruleset import Ruleset
from vtt.engine.secrecy.aliases import Aliases, aliases_of, introduced, lettered, named_in
from vtt.engine.secrecy.knowledge import as_witnessed


@dataclass(frozen=True, kw_only=True)
class Question:
    who: str
    """A creature's name, `GM` or `The party`."""
    side: Side
    prompt: str
    choices: tuple[str, ...] = ()
    best: str = ""
    dice: Group | None = None
    """It asks for the faces of these real dice."""
    secret: bool = False


@dataclass(frozen=True, kw_only=True)
class Answer:
    """A choice, or the faces of one group of dice. With neither, the dice are to be rolled for the table."""

    choice: str | None = None
    sides: int | None = None
    faces: tuple[int, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Pending:
    """Unfinished orders."""

    orders: tuple[Order, ...]
    base: int
    """The step that they started from."""
    answers: tuple[Answer, ...]
    """Every die and choice so far."""
    told: int
    """How many of their events have been shown."""
    question: Question


class Stopped(Exception):
    def __init__(self, question: Question) -> None:
        self.question = question


class Misfit(Exception):
    """The saved answers are not those that the rule now asks for."""


def read_answer(question: Question, words: Words, aliases: Aliases) -> Answer:
    """`auto` leaves it to the built-in opponent or the seeded dice."""
    if question.dice is None:
        choices = {"auto": question.best, **{aliases.text(choice): choice for choice in question.choices}}
        real = {choice: choice for choice in question.choices}
        return Answer(choice=words.maybe_among(real | choices) or words.among(choices, "a choice here"))
    if words.maybe("roll", "auto"):
        return Answer(sides=question.dice.sides)
    faces = read_faces(words)
    if len(faces) != question.dice.count:
        raise Refusal(f"Give the {question.dice.count} face(s) of {question.dice}, or “roll”.")
    return Answer(sides=question.dice.sides, faces=tuple(_possible(face, question.dice) for face in faces))


def read_faces(words: Words) -> list[int]:
    faces = []
    while words:
        faces.append(words.number("the face of a die"))
        words.maybe(",")
    return faces


def _possible(face: int, group: Group) -> int:
    if face not in faces_of(group.sides):
        raise Refusal(f"A d{group.sides or 'F'} cannot show {face}.")
    return face


class TableReferee(Referee[C, I, L]):
    def __init__(
        self,
        rules: Ruleset[C, I, L],
        library: Library,
        state: State[C, I, L],
        answers: Sequence[Answer] = (),
        loaded: Sequence[int] = (),
    ) -> None:
        super().__init__(rules, library, introduced(rules, library, state))
        self.told: list[Told] = []
        self.answers: list[Answer] = []
        self.loaded = deque(loaded)
        """The faces that a `dice` order has set for the next dice."""
        self.beginning = False
        self._replay = deque(answers)
        self._aliases = self.state.letters, aliases_of(self.state, library)

    @property
    def replayed(self) -> bool:
        return not self._replay

    def begin(self) -> None:
        self.beginning = True
        super().begin()
        self.beginning = False

    def tell(self, event: Event, *, secret: bool = False) -> None:
        witnessed = None if secret else as_witnessed(self.rules, self.state, event, self.actor)
        self.told.append(Told(event, witnessed and self._under_aliases(witnessed)))

    def confide(self, text: str, public: str) -> None:
        self.told.append(Told(Noted(text=text), self._under_aliases(Noted(text=public))))

    def look(self, also_from: Sequence[Square] = ()) -> None:
        super().look(also_from)
        self.state = introduced(self.rules, self.library, self.state)

    def _under_aliases(self, event: Event) -> Event:
        if self.state.secrets:
            self.state = lettered(self.rules, self.library, self.state, named_in(self.rules, self.state, event))
        if self._aliases[0] is not self.state.letters:
            self._aliases = self.state.letters, aliases_of(self.state, self.library)
        return self._aliases[1].event(event)

    def faces(self, throw: Throw, group: Group) -> tuple[int, ...]:
        answer = self._replay.popleft() if self._replay else None
        if answer is not None and (answer.sides != group.sides or len(answer.faces) not in (0, group.count)):
            raise Misfit
        if answer is None and throw.side in self.state.real_dice and len(self.loaded) < group.count:
            who = _asked(throw.side if isinstance(throw.who, str) else throw.who.name)
            prompt = f"{who} rolls {group} {throw.why}"
            raise Stopped(Question(who=who, side=throw.side, prompt=prompt, dice=group, secret=self.is_secret(throw)))
        faces = answer.faces if answer else ()
        if not faces:
            faces = tuple(_possible(self.loaded.popleft(), group) for _ in range(min(group.count, len(self.loaded))))
            faces += super().faces(throw, replace(group, count=group.count - len(faces)))
        self.answers.append(Answer(sides=group.sides, faces=faces))
        return faces

    def ask(self, who: C | Side, prompt: str, choices: Sequence[str], best: str | None = None) -> str:
        best = super().ask(who, prompt, choices, best)
        side: Side = who if isinstance(who, str) else who.side
        if side == self.automatic:
            return best
        if not self._replay:
            name = _asked(who if isinstance(who, str) else who.name)
            raise Stopped(Question(who=name, side=side, prompt=prompt, choices=tuple(choices), best=best))
        answer = self._replay.popleft()
        if answer.choice is None or answer.choice not in choices:
            raise Misfit
        self.answers.append(answer)
        return answer.choice


def _asked(who: str) -> str:
    return {"party": "The party", "foes": GM}.get(who, who)
