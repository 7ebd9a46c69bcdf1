"""The referee of a real game. An order that needs an answer stops, and is run again from the start once it has one."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from math import dist

from vtt.board.squares import Square
from vtt.engine.mechanics.ranges import burst
from vtt.engine.model.dice import Group
from vtt.engine.model.events import Event, Noted, Struck, Told
from vtt.engine.model.library import Library
from vtt.engine.model.state import C, I, L, State, played_by
from vtt.engine.model.view import Side
from vtt.engine.orders.words import GM
from vtt.engine.referees.questions import Answer, Misfit, Question, Stopped, possible_face
from vtt.engine.referees.referee import Referee, Throw
from vtt.engine.ruleset import Ruleset
from vtt.engine.secrecy.aliases import aliases_of, introduced, lettered, mentioned_in, named_in
from vtt.engine.secrecy.knowledge import as_witnessed

_WIDEST_SHOWN = 20
"""The squares of an area that are further than this from its aim are not drawn, and not stored."""


class TableReferee(Referee[C, I, L]):
    """The referee that replays the answers so far, stops at the next question, and records every event."""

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
        self.open_map: Callable[[State[C, I, L], str], State[C, I, L]] | None = None
        """Finds a map by its name, from the one that is in play. The engine reads no file itself."""
        self._replay = deque(answers)
        self._aliases = self.state.letters, aliases_of(self.state, library)

    @property
    def replayed(self) -> bool:
        return not self._replay

    def begin(self) -> None:
        self.beginning = True
        super().begin()
        self.beginning = False

    def other_map(self, name: str) -> State[C, I, L]:
        return self.open_map(self.state, name) if self.open_map else super().other_map(name)

    def tell(self, event: Event, *, secret: bool = False) -> None:
        witnessed = None if secret else as_witnessed(self.rules, self.state, event, self.actor)
        self.told.append(Told(event, witnessed and self._under_aliases(witnessed)))

    def _with_area(self, blow: Struck, area: int | Iterable[Square]) -> Struck:
        squares = burst(self.board, blow.at, min(area, _WIDEST_SHOWN)) if isinstance(area, int) else area
        return replace(blow, area=tuple(sorted(s for s in squares if dist(s, blow.at) <= _WIDEST_SHOWN)))

    def confide(self, text: str, public: str) -> None:
        if self.state.secrets:  # A foe that was glimpsed on the way is out of sight again, and still needs its letter.
            named = [name for name in mentioned_in(self.state, text) if name in mentioned_in(self.state, public)]
            self.state = lettered(self.rules, self.library, self.state, named)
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
            why = f"for {throw.why}" if throw.why.startswith(("a ", "an ")) else throw.why
            prompt = f"{who} rolls {group} {why}"
            raise Stopped(Question(who=who, side=throw.side, prompt=prompt, dice=group, secret=self.is_secret(throw)))
        faces = answer.faces if answer else ()
        if not faces:
            faces = tuple(
                possible_face(self.loaded.popleft(), group) for _ in range(min(group.count, len(self.loaded)))
            )
            faces += super().faces(throw, replace(group, count=group.count - len(faces)))
        self.answers.append(Answer(sides=group.sides, faces=faces))
        return faces

    def ask(self, who: C | Side, prompt: str, choices: Sequence[str], best: str | None = None) -> str:
        best = super().ask(who, prompt, choices, best)
        side: Side = who if isinstance(who, str) else played_by(who)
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
