"""Cuts a step's events into beats. A blow is its aim, then its dice, then its flight, and then all its harm at once."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from vtt.engine.model.events import Announced, Event, Fell, Healed, Hurt, Noted, Rolled, Struck, Walked
from vtt.engine.model.state import GameState

Phase = Literal["plain", "aim", "flight", "contact"]
_AIM, _LAST_ROLL, _OTHER_ROLLS, _SWING, _SHOT, _AREA, _CONTACT = 0.08, 0.4, 0.3, 0.14, 0.24, 0.4, 0.3
"""In seconds. The rolls before a blow's last share their time."""


@dataclass(frozen=True)
class Beat:
    """What begins at one moment, and how long it is played for at the usual pace."""

    events: tuple[Event, ...]
    seconds: float
    told: int = 1
    """How many more events the log may now show. It gets a blow's rolls only with their outcome."""
    blow: Struck | None = None
    phase: Phase = "plain"
    missed: bool = False


def is_hand_to_hand(blow: Struck) -> bool:
    return blow.how == "melee" and not blow.area and blow.look not in ("arrow", "thrown")


class Choreographer:
    """Makes the beats of one step after another. A question may part a blow from its outcome, so it keeps those."""

    def __init__(self) -> None:
        self._open: list[Struck] = []
        """The blows that have not landed. A reaction's lies above the one that it answers."""
        self._rolled = False
        """Dice have been rolled for the topmost."""

    def beats(self, events: Iterable[Event], before: GameState, *, unfinished: bool) -> Iterator[Beat]:
        """An `unfinished` step has stopped at a question."""
        rest = deque(events)
        while rest or self._open:
            if not self._open:
                yield self._take_one(rest)
                continue
            blow = self._open[-1]
            lead = _take_lead_in(blow, rest, unfinished=unfinished)
            outcome = _take_outcome(blow, rest)
            dice = [event for event in outcome if isinstance(event, Rolled)]
            self._rolled |= any(isinstance(event, Rolled) for event in lead)
            yield from _aiming(blow, [*lead, *dice])
            if not outcome and rest and isinstance(rest[0], Struck) and not self._rolled and _answers(rest[0], blow):
                yield Beat((), 0, len(lead))
                yield self._take_one(rest)
            elif not (outcome or rest) and unfinished and self._waits(blow, before):
                yield from [Beat((), 0, len(lead))] if lead else ()
                return
            else:
                yield from self._landing(self._open.pop(), outcome, len(lead) + len(outcome))

    def _waits(self, blow: Struck, state: GameState) -> bool:
        """An area that seems empty does not wait for a save, which would be that of someone unseen."""
        is_empty = blow.area and all({*blow.area}.isdisjoint(creature.squares) for creature in state.creatures)
        return not (is_empty and self._rolled)

    def _take_one(self, rest: deque[Event]) -> Beat:
        match event := rest.popleft():
            case Struck():
                self._open.append(event)
                self._rolled = False
                return Beat((event,), _AIM, blow=event, phase="aim")
            case Walked():
                seconds = min(0.075 * len(event.path), 0.8)
            case Rolled():
                seconds = 0.5
            case Announced():
                seconds = 0 if event.lasting else 0.8
            case Hurt() if rest and isinstance(rest[0], Fell):
                return Beat((event, rest.popleft()), _CONTACT, 2)
            case _:
                seconds = _CONTACT if _shows(event) else 0
        return Beat((event,), seconds)

    def _landing(self, blow: Struck, outcome: list[Event], told: int) -> Iterator[Beat]:
        shown = tuple(filter(_shows, outcome))
        notes = [event for event in shown if isinstance(event, Noted)]
        # A ruleset need not say that it missed, and the players are not told so if they do not see the attacker.
        is_presumed = not blow.origin or (self._rolled and blow.how != "magic")
        in_vain = any(note.missed for note in notes) if notes else is_presumed
        missed = in_vain and len(notes) == len(shown) and not blow.area
        flight = _AREA if blow.area else _SWING if is_hand_to_hand(blow) else _SHOT
        self._rolled = False
        yield Beat((), flight, 0, blow, "flight", missed)
        yield Beat(shown, _CONTACT, told, blow, "contact", missed)


def _shows(event: Event) -> bool:
    """Whether it shows on a creature."""
    return isinstance(event, Hurt | Healed | Fell) or (isinstance(event, Noted) and bool(event.flash))


def _answers(reaction: Struck, blow: Struck) -> bool:
    return reaction.target is not None and reaction.target == blow.who != reaction.who


def _ends_a_blow(blow: Struck, event: Event) -> bool:
    """Whether something else begins: another deed, a round with its heading, or what befalls the attacker."""
    if isinstance(event, Hurt | Healed | Fell):
        return event.who == blow.who != blow.target and not blow.area
    if isinstance(event, Announced):
        return not event.lasting
    return isinstance(event, Struck | Walked) or (isinstance(event, Noted) and event.tone == "party")


def _take_lead_in(blow: Struck, rest: deque[Event], *, unfinished: bool) -> list[Event]:
    """Takes what comes before the outcome. A word that more dice follow, such as “Critical!”, is not yet that."""
    lead: list[Event] = []
    while rest and not _ends_a_blow(blow, event := rest[0]):
        if isinstance(event, Noted) and event.flash and not event.missed:
            later = (other for other in rest if not isinstance(other, Noted))
            following = next(later, None)
            if not (isinstance(following, Rolled) or (following is None and unfinished)):
                break
        elif _shows(event):
            break
        lead.append(rest.popleft())
    return lead


def _take_outcome(blow: Struck, rest: deque[Event]) -> list[Event]:
    """Takes all that a blow does at once. An area's goes on past each victim's own roll, and past a push."""
    victims: set[str] = set()
    count = 0
    for index, event in enumerate(rest):
        is_between = bool(blow.area) and (
            isinstance(event, Rolled) or (isinstance(event, Walked) and event.who in victims)
        )
        if not is_between and (isinstance(event, Rolled | Announced) or _ends_a_blow(blow, event)):
            break
        if isinstance(event, Hurt | Healed):
            victims.add(event.who)
        count = index + 1 if _shows(event) else count
    taken = [rest.popleft() for _ in range(count)]
    rest.extendleft(reversed([event for event in taken if isinstance(event, Walked)]))
    return [event for event in taken if not isinstance(event, Walked)]


def _aiming(blow: Struck, events: list[Event]) -> Iterator[Beat]:
    """The beats before the flight."""
    rolls = left = sum(isinstance(event, Rolled) for event in events)
    for event in events:
        seconds = 0.0
        if isinstance(event, Rolled):
            left -= 1
            seconds = _OTHER_ROLLS / (rolls - 1) if left else _LAST_ROLL
        yield Beat((event,), seconds, 0, blow, "aim")
