"""A referee that tries an order only as far as chance or a choice comes in."""

from collections.abc import Sequence

from vtt.board.squares import Square
from vtt.engine.model.dice import Group
from vtt.engine.model.state import C, I, L, State
from vtt.engine.model.view import Side
from vtt.engine.referees.referee import Referee, Throw


class Undecided(Exception):
    """The order is legal, and the rest is up to a die or an answer."""


class DryReferee(Referee[C, I, L]):
    def faces(self, throw: Throw, group: Group) -> tuple[int, ...]:
        raise Undecided

    def other_map(self, name: str) -> State[C, I, L]:
        raise Undecided

    def look(self, also_from: Sequence[Square] = ()) -> None:
        """Trying an order shows nothing new."""

    def ask(self, who: C | Side, prompt: str, choices: Sequence[str], best: str | None = None) -> str:
        self.all_read()
        raise Undecided
