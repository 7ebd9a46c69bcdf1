"""What passes between a session and its clients: requests one way, updates and results the other."""

from dataclasses import dataclass
from typing import Literal

from vtt.board.features import Handout
from vtt.engine.model.events import Announced, Event
from vtt.engine.orders.words import Order
from vtt.engine.referees.odds import Odds
from vtt.engine.secrecy.outlook import Outlook


@dataclass(frozen=True)
class Give:
    """Carry out these orders as one step."""

    orders: tuple[Order, ...]


@dataclass(frozen=True)
class Write:
    """Carry out a line that the GM has typed."""

    line: str


@dataclass(frozen=True)
class EndTurn:
    """End the turn. Where both sides act at once, the foes' orders are written first."""


@dataclass(frozen=True)
class NextRound:
    """End a round of exploring, and then carry out this order."""

    order: Order


@dataclass(frozen=True)
class RollTheRest:
    """Roll every real die that the open order still needs."""


Request = Give | Write | EndTurn | NextRound | RollTheRest


@dataclass(frozen=True, kw_only=True)
class Result:
    """How a request ended. It comes after the updates that the request caused."""

    outcome: Literal["done", "refused"]
    reason: str = ""
    """Why it was refused."""
    events: tuple[Event, ...] = ()
    """All that came of it for this audience, with the foes' turn if that followed."""
    odds: Odds | None = None
    """If a written line asked for them."""


@dataclass(frozen=True, kw_only=True)
class Update:
    """The game as one audience knows it, after a step or a jump in the history."""

    outlook: Outlook
    events: tuple[Event, ...]
    """Those of the step that the game is at."""
    is_new: bool
    """The step has just been played, and was not jumped to."""
    secret_news: frozenset[Announced]
    """Those of the events that the players did not get."""
    scene: int
    """A number that changes when the game goes to another map."""
    awaits_answer: bool
    """A question is open, though perhaps not for this audience."""

    @property
    def handout(self) -> Handout | None:
        """The page that the GM is showing to everyone. Its picture is a key among the save's pictures."""
        return self.outlook.state.handout
