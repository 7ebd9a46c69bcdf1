"""A game's steps form a tree: going back and playing on starts a branch, and destroys nothing."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Protocol

from vtt.engine.model.events import Told
from vtt.engine.model.state import GameState
from vtt.engine.referees.questions import Pending


@dataclass(frozen=True, kw_only=True, eq=False)
class Step:
    number: int
    parent: int | None
    title: str
    """The order that made it, for the GM alone."""
    state: GameState
    """Provisional while an order is pending."""
    told: tuple[Told, ...] = ()
    pending: Pending | None = None
    replaces: bool = False
    """It takes the place of the step stored before it, which is not listed any more."""


@dataclass(frozen=True)
class Milestone:
    """A step as the timeline lists it."""

    number: int
    parent: int | None
    title: str
    round: int


class History(Protocol):
    """The steps of one game, and which of them it is at. A save is the one implementation."""

    @property
    def head(self) -> Step:
        """The step that the game is at."""

    @property
    def ahead(self) -> int | None:
        """The step that `redo` leads to."""

    def __len__(self) -> int:
        """Steps are numbered from 0, so this is the next one's number."""

    def __getitem__(self, number: int) -> Step: ...

    def add(self, step: Step) -> None:
        """Stores a step, and makes it the head."""

    def go(self, number: int) -> None: ...

    def milestones(self) -> list[Milestone]: ...

    def backwards(self, start: int | None = None) -> Iterator[tuple[Told, ...]]:
        """The events of each step from `start`, or the head, to the first, read only as they are needed."""
