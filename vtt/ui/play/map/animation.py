"""Plays events one after another, over a view that already shows how they end. It never holds up input."""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from math import dist, pi, sin

from vtt.board.squares import Point, Square, centre
from vtt.engine.model.events import Announced, Event, Fell, Healed, Hurt, Noted, Rolled, Struck, Walked
from vtt.engine.model.view import Token, Tone, View
from vtt.engine.secrecy.outlook import Outlook
from vtt.render.overlay import Burst, Effect, Floater, Missile, Pose
from vtt.render.tokens.token_layout import middle_of

FLOAT_SECONDS = 1.3
BURST_SECONDS = 0.4
DICE_SECONDS = 3.0
BANNER_SECONDS = 1.7
SLIDE_SECONDS = 0.18
_LONGEST_BACKLOG = 9.0
_READING = 10.0


def _seconds(event: Event) -> float:
    """How long an event is played for, at the usual pace."""
    match event:
        case Walked():
            return min(0.075 * len(event.path), 0.8)
        case Struck():
            return 0.28 if event.how == "melee" else 0.36
        case Rolled():
            return 0.5
        case Hurt() | Healed() | Fell():
            return 0.3
        case Announced():
            return 0 if event.lasting else 0.8
    return 0.3 if isinstance(event, Noted) and event.flash else 0


def _square_of(event: Event) -> Square | None:
    return event.path[-1] if isinstance(event, Walked) else getattr(event, "at", None)


def _between(a: Point, b: Point, share: float) -> Point:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


@dataclass(frozen=True)
class _Slide:
    name: str
    origin: Point
    began: float


@dataclass(frozen=True)
class _Playing:
    event: Event
    began: float
    ends: float


@dataclass(frozen=True)
class _Fading:
    effect: Floater | Burst
    began: float
    seconds: float
    damage: int = 0
    """What its words add up to, if they are a figure of damage."""


@dataclass(frozen=True)
class _Dressed:
    """A view, and what it became with these tokens held."""

    plain: View
    held: dict[str, Token]
    view: View


@dataclass(frozen=True)
class DiceShown:
    roll: Rolled
    began: float


@dataclass(frozen=True)
class Banner:
    news: Announced
    began: float


class Animation:
    """Plays one window's events in turn, behind the game, which never waits for it."""

    def __init__(self) -> None:
        self.waiting: deque[Event] = deque()
        self.dice: list[DiceShown] = []
        """The last roll, after the one that it answers, if any."""
        self.banner: Banner | None = None
        self.cards: list[Announced] = []
        """Things to read. They go when they are put away, or when play goes on after time enough to read them."""
        self.focus: Square | None = None
        """Where the last thing happened."""
        self._playing: _Playing | None = None
        self._fading: list[_Fading] = []
        self._held: dict[str, Token | None] = {}
        """Tokens as the table last saw them, while events are still to come for them. None for a newcomer."""
        self._sizes: dict[str, int] = {}
        """How many squares wide each large token is."""
        self._pasts: list[Outlook] = []
        self._slide: _Slide | None = None
        self._haste = 1.0
        self._now = 0.0
        self._read_by = 0.0
        self._dressed: _Dressed | None = None

    @property
    def busy(self) -> bool:
        return bool(self.waiting or self._playing)

    @property
    def acting(self) -> bool:
        """Something is still to happen on the map, and not only to be rolled or said."""
        events = self._current()[0], *self.waiting
        return any(isinstance(event, Walked | Struck | Hurt | Healed | Fell) for event in events)

    @property
    def walkers(self) -> set[str]:
        """Those whose walk is being played, or is still to come."""
        return {event.who for event in (self._current()[0], *self.waiting) if isinstance(event, Walked)}

    @property
    def quiet(self) -> bool:
        """No step that is still to be played has a fight in it."""
        pasts = self._pasts[-len(self.waiting) - 1 :] if self.busy else []
        return all(past.exploring for past in pasts) and not any(isinstance(event, Fell) for event in self.waiting)

    @property
    def past(self) -> Outlook | None:
        """The outlook before the step that is being played, for what must not run ahead of it."""
        return self._pasts[-len(self.waiting) - 1] if self._playing else None

    def add(self, events: Iterable[Event], before: Outlook) -> None:
        """Queues a step's events. `before` is the outlook from before that step."""
        tokens = {token.name: token for token in before.view.tokens}
        self._pasts = self._pasts[-len(self.waiting) - 1 :] if self.busy else []
        for event in events:
            if self._now >= self._read_by or (isinstance(event, Announced) and event.lasting):
                self.cards = []
            self.waiting.append(event)
            self._pasts.append(before)
            if isinstance(event, Walked):
                self._slide = None
            if isinstance(event, Walked | Hurt | Healed | Fell):
                self._held.setdefault(event.who, tokens.get(event.who))
        self._mind_sizes(before.view)
        self._haste = min(1, _LONGEST_BACKLOG / (sum(map(_seconds, self.waiting)) or 1))

    def skip(self) -> None:
        """Ends the animation at once, but still shows its dice and announcements."""
        for event in self.waiting:
            if isinstance(event, Announced | Rolled):
                self._begin(event)
        self.waiting = deque()
        self._playing = None
        self._held = {}

    def finish(self) -> None:
        """Skips, and leaves the focus where it would have ended."""
        squares = [self.focus, *filter(None, map(_square_of, self.waiting))]
        self.skip()
        self.focus = squares[-1]

    def clear(self) -> None:
        """Drops all that is playing or on show."""
        self.waiting.clear()
        self.skip()
        self.banner = self._slide = self.focus = None
        self._fading = []
        self.cards = []
        self.dice = []

    def slide_back(self, name: str, origin: Point) -> None:
        self._slide = _Slide(name, origin, self._now)

    def advance(self, now: float, pace: float) -> bool:
        """Plays on to the present time. True if anything looks different."""
        was, self._now = self._now, now
        stirs = bool(
            self.busy or self._fading or self._slide or self.banner or (self.dice and was < self.dice[-1].began + 1)
        )
        free_at = self._playing.ends if self._playing else now
        while self.waiting and free_at <= now:
            event = self.waiting.popleft()
            self._playing = _Playing(event, free_at, free_at + _seconds(event) * pace * self._haste)
            free_at = self._playing.ends
            self._begin(event)
        if self.busy and not self.waiting and free_at <= now:
            self._playing = None
            self._held = {}
        self._fading = [fading for fading in self._fading if now < fading.began + fading.seconds]
        if self._slide and now >= self._slide.began + SLIDE_SECONDS * pace:
            self._slide = None
        # The last banner of a step, such as a victory, stays longer than those that others follow.
        if self.banner and now >= self.banner.began + BANNER_SECONDS * (1 if self.waiting else 2):
            self.banner = None
        if self.dice and now >= self.dice[-1].began + DICE_SECONDS:
            self.dice = []
            stirs = True
        return stirs

    def _begin(self, event: Event) -> None:
        """Starts what shows an event: its dice, card, banner or floating words."""
        held = self._held.get(event.who) if isinstance(event, Hurt | Healed | Fell) else None
        match event:
            case Rolled():
                self.dice = [*self.dice[-1:], DiceShown(event, self._now)]
            case Struck():
                self.dice = []
            case Announced() if event.lasting:
                self.cards = [*self.cards[-2:], event]
                self._read_by = self._now + sum(_READING + len(card.text) / 12 for card in self.cards)
            case Announced():
                self.banner = Banner(event, self._now)
            case Hurt():
                self._float(
                    self._middle(event.who, event.at),
                    "Hit" if event.amount is None else f"−{event.amount}",
                    "bad",
                    event.amount or 0,
                )
                self._fading.append(
                    _Fading(Burst(self._middle(event.who, event.at), "bad", 0), self._now, BURST_SECONDS)
                )
            case Healed():
                self._float(
                    self._middle(event.who, event.at),
                    f"+{'' if event.amount is None else event.amount} {event.what}",
                    "good",
                )
            case Fell():
                self._held.pop(event.who, None)
                self._float(self._middle(event.who, event.at), event.state.capitalize(), "plain")
            case Noted() if event.at and event.flash:
                self._float(centre(event.at), event.flash, event.tone)
        if held and isinstance(event, Hurt | Healed):
            self._held[event.who] = replace(held, health=event.health)
        self.focus = _square_of(event) or self.focus

    def _mind_sizes(self, view: View) -> None:
        if self.busy and view.crowd == 1:
            self._sizes |= {
                token.name: token.size for token in view.tokens if token.size > 1 or token.name in self._sizes
            }

    def _middle(self, name: str, at: Square) -> Point:
        """Where a token's centre is when it stands on a square."""
        return middle_of(at, self._sizes.get(name, 1))

    def _float(self, at: Point, words: str, tone: Tone, damage: int = 0) -> None:
        """Floats words up from a place. What comes there at once shares a line, and its damage is added up."""
        for fading in self._fading:
            twin = fading.effect
            at_once = fading.began == self._now and bool(fading.damage) == bool(damage)
            if at_once and isinstance(twin, Floater) and (twin.at, twin.tone) == (at, tone):
                self._fading.remove(fading)
                damage += fading.damage
                words = f"−{damage}" if damage else ", ".join(dict.fromkeys((*twin.text.split(", "), words)))
                break
        self._fading.append(_Fading(Floater(at, words, tone, 0), self._now, FLOAT_SECONDS, damage))

    def dressed(self, view: View) -> View:
        """The view with its tokens as they were, for as long as their events are still to come."""
        held = {name: token for name, token in self._held.items() if token}
        if None in self._held.values():  # Whoever is first seen and felled in one step has no earlier token.
            doomed = {event.who for event in self.waiting if isinstance(event, Fell)} - held.keys()
            held |= {t.name: replace(t, condition="standing", health=None) for t in view.tokens if t.name in doomed}
        if not held:
            return view
        if self._dressed is None or self._dressed.plain is not view or self._dressed.held != held:
            tokens = [
                replace(held[t.name], at=t.at, size=t.size, spread=t.spread) if t.name in held else t
                for t in view.tokens
            ]
            gone = [token for name, token in held.items() if all(other.name != name for other in view.tokens)]
            marks = (self.past or self._pasts[0]).view.marks
            self._dressed = _Dressed(view, held, replace(view, tokens=(*tokens, *gone), marks=marks))
        return self._dressed.view

    def poses(self, view: View, place_of: Callable[[str], Point]) -> dict[str, Pose]:
        """Where moving tokens are drawn.

        `view` is undressed; `place_of` gives where a token of the dressed one rests.
        """
        present = {token.name: token for token in view.tokens}
        self._mind_sizes(view)
        poses = {name: Pose((0, 0), opacity=0) for name in self._held if name not in present}
        for walk in reversed([event for event in self.waiting if isinstance(event, Walked)]):
            poses[walk.who] = Pose(self._middle(walk.who, walk.path[0]), opacity=1 if self._held.get(walk.who) else 0)
        if self._slide and self._slide.name in present:
            share = min((self._now - self._slide.began) / SLIDE_SECONDS, 1)
            poses[self._slide.name] = Pose(_between(self._slide.origin, place_of(self._slide.name), share))
        match self._current():
            case Walked() as walk, share:
                rests = walk.who in present and present[walk.who].at == walk.path[-1]
                points = [self._middle(walk.who, square) for square in walk.path]
                points[-1] = place_of(walk.who) if rests else points[-1]
                index, part = divmod(share * (len(points) - 1), 1)
                poses[walk.who] = Pose(_between(points[int(index)], points[min(int(index) + 1, len(points) - 1)], part))
            case Struck(how="melee", who=str(who)) as blow, share if who in present:
                home = poses[who].at if who in poses else place_of(who)
                goal = place_of(blow.target) if blow.target in present and blow.target not in poses else centre(blow.at)
                poses[who] = Pose(_between(home, goal, 0.5 * sin(pi * share) / max(dist(home, goal), 1)), 1.08)
            case Fell() as fall, share if fall.who in present and fall.who not in poses:
                poses[fall.who] = Pose(place_of(fall.who), 1.3 - 0.3 * share)
        return poses

    def effects(self) -> tuple[Effect, ...]:
        effects: list[Effect] = [
            replace(fading.effect, progress=(self._now - fading.began) / fading.seconds) for fading in self._fading
        ]
        match self._current():
            case Struck(origin=(_, _) as origin) as shot, share if shot.how != "melee":
                effects.append(Missile(centre(origin), centre(shot.at), share, magic=shot.how == "magic"))
        return tuple(effects)

    def _current(self) -> tuple[Event | None, float]:
        """The event that is being played, and how far it has got, from 0 to 1."""
        if self._playing is None:
            return None, 1
        playing = self._playing
        seconds = playing.ends - playing.began
        share = (self._now - playing.began) / seconds if seconds > 0 else 1
        return playing.event, min(max(share, 0), 1)
