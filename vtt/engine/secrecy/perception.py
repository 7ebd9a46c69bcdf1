"""The part of a ruleset's interface that says who knows what."""

from abc import ABC, abstractmethod
from collections.abc import Container, Mapping
from typing import Generic, Literal

from vtt.board.squares import Square
from vtt.engine.model.state import C, I, L, State
from vtt.engine.model.view import Side
from vtt.engine.secrecy.fog import eyes_of, in_view

Notice = Literal["seen", "sensed"]


class Perception(ABC, Generic[C, I, L]):
    """The base of `Ruleset`, and all that `knowledge.py` may ask of one. Nothing here takes a referee."""

    @abstractmethod
    def public(self, state: State[C, I, L], noticed: frozenset[str]) -> L:
        """A new ledger that lists only what the players may know, given the creatures that they notice."""

    @abstractmethod
    def public_foe(self, foe: C, *, veiled: bool) -> C:
        """A noticed foe or neutral, `showing` only its public keys; if `veiled`, not its HP or defences either."""

    def eyes(self, state: State[C, I, L], side: Side) -> list[Square]:
        """The squares that a side sees from."""
        return eyes_of(state.board, state.standing(side))

    def notices(self, state: State[C, I, L], side: Side, enemy: C) -> Notice | None:
        """How a side knows where an enemy is, if it does. Not asked about a hidden one."""
        eyes = state.memoized(self.eyes, side)
        return "seen" if any(in_view(state, side, eyes, square) for square in enemy.squares) else None

    def sensed(self, state: State[C, I, L]) -> Container[str]:
        """The foes that the party may notice out of sight. It only saves asking `notices` about the others."""
        return () if type(self).notices is Perception.notices else state

    def awake(self, state: State[C, I, L], foe: C) -> bool:
        """With no foe awake the party is exploring, and the window ends rounds by itself."""
        return True

    def aliases(self, state: State[C, I, L]) -> Mapping[str, str]:
        """What the players call each creature that they notice but cannot name, by its real name."""
        return {}

    def disguised(self, known: State[C, I, L]) -> State[C, I, L]:
        """The party's knowledge with those creatures under their aliases. Orders must accept either name."""
        return known
