"""Plays beats one after another, behind the game, which never waits for them."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from vtt.engine.model.events import Event
from vtt.engine.secrecy.outlook import Outlook
from vtt.ui.play.playback.beats import Beat, Choreographer

_LONGEST_BACKLOG = 9.0


@dataclass(frozen=True)
class _Playing:
    beat: Beat
    past: Outlook
    began: float
    ends: float


class BeatPlayer(ABC):
    """The clock of the animation and of the sound. Given the same events, any two keep step."""

    def __init__(self) -> None:
        self.waiting: deque[Event] = deque()
        """The events that the log may not show yet."""
        self._queue: deque[tuple[Beat, Outlook]] = deque()
        """Each beat with the outlook from before its step."""
        self._choreographer = Choreographer()
        self._playing: _Playing | None = None
        self._haste = 1.0
        self._now = 0.0

    @abstractmethod
    def _begin(self, beat: Beat, seconds: float) -> None:
        """Starts what shows a beat, which lasts so long at this pace."""

    @property
    def busy(self) -> bool:
        return bool(self._queue or self._playing)

    @property
    def past(self) -> Outlook | None:
        """The outlook before the step that is being played, for what must not run ahead of it."""
        return self._playing.past if self._playing else None

    def add(self, events: Iterable[Event], before: Outlook, *, unfinished: bool = False) -> None:
        """Queues a step's events. `before` is the outlook from before that step; an `unfinished` one asks something."""
        events = [*events]
        self.waiting += events
        self._queue += ((b, before) for b in self._choreographer.beats(events, before.state, unfinished=unfinished))
        self._haste = min(1, _LONGEST_BACKLOG / (sum(beat.seconds for beat, _ in self._queue) or 1))

    def skip(self) -> None:
        self.waiting = deque()
        self._queue = deque()
        self._playing = None

    def clear(self) -> None:
        """Drops all that is playing, and any blow that waits for its outcome."""
        self._queue.clear()
        self.skip()
        self._choreographer = Choreographer()

    def _play_until(self, now: float, pace: float) -> None:
        self._now = now
        free_at = self._playing.ends if self._playing else now
        while self._queue and free_at <= now:
            beat, past = self._queue.popleft()
            for _ in range(beat.told):
                self.waiting.popleft()
            seconds = beat.seconds * pace * self._haste
            self._playing = _Playing(beat, past, free_at, free_at + seconds)
            free_at += seconds
            self._begin(beat, seconds)
        if not self._queue and free_at <= now:
            self._playing = None

    def _coming(self) -> Iterator[Event]:
        """The events whose beats have not begun."""
        return (event for beat, _ in self._queue for event in beat.events)

    def _current(self) -> tuple[Beat, float]:
        """The beat that is being played, and how far it has got, from 0 to 1."""
        if self._playing is None:
            return Beat((), 0), 1
        playing = self._playing
        seconds = playing.ends - playing.began
        share = (self._now - playing.began) / seconds if seconds > 0 else 1
        return playing.beat, min(max(share, 0), 1)
