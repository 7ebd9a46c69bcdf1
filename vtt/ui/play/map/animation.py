"""Shows events one after another, over a view that already shows how they end. It never holds up input."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

from vtt.board.squares import Point, Square
from vtt.engine.model.blows import suggests
from vtt.engine.model.events import Announced, Event, Fell, Healed, Hurt, Noted, Rolled, Struck, Walked
from vtt.engine.model.view import Tone, View
from vtt.engine.secrecy.outlook import Outlook
from vtt.render.overlay import Blast, Effect, Floater, Impact, Missile, Pose
from vtt.render.tokens.token_layout import middle_of
from vtt.ui.play.playback import movements
from vtt.ui.play.playback.beats import Beat, is_hand_to_hand
from vtt.ui.play.playback.held_tokens import HeldTokens, concerned
from vtt.ui.play.playback.player import BeatPlayer

FLOAT_SECONDS = 1.3
IMPACT_SECONDS = 0.5
BLAST_SECONDS = 0.7
DICE_SECONDS = 3.0
TUMBLE_SECONDS = 0.22
BANNER_SECONDS = 1.7
SLIDE_SECONDS = 0.18
_READING = 10.0
_IN_A_ZONE = 0.42
"""A token's width."""

_Who = tuple[str | None, Square]
"""A creature and the square that it is on, or only a square."""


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
class _Fading:
    effect: Floater | Impact | Blast
    on: _Who
    began: float
    seconds: float
    blow: Struck | None = None
    damage: int = 0
    """What its words add up to, if they are a figure of damage."""


@dataclass(frozen=True)
class DiceShown:
    roll: Rolled
    began: float
    rests: float
    """When they stop tumbling."""


@dataclass(frozen=True)
class Banner:
    news: Announced
    began: float


class Animation(BeatPlayer):
    """Shows one window's events."""

    def __init__(self) -> None:
        super().__init__()
        self.dice: list[DiceShown] = []
        """The last few rolls."""
        self.banner: Banner | None = None
        self.cards: list[Announced] = []
        """Things to read. They go when they are put away, or when play goes on after time enough to read them."""
        self.focus: Square | None = None
        """Where the last thing happened."""
        self._fading: list[_Fading] = []
        self._held = HeldTokens()
        self._touched: set[str] = set()
        """Those whom a beat has just changed, and who may have nothing more to come."""
        self._sizes: dict[str, int] = {}
        """How many squares wide each large token is."""
        self._zone_places: dict[_Who, Point] = {}
        self._slide: _Slide | None = None
        self._read_by = 0.0

    @property
    def acting(self) -> bool:
        """Something is still to happen on the map, and not only to be rolled or said."""
        beats = self._current()[0], *(beat for beat, _ in self._queue)
        return any(beat.phase in ("flight", "contact") or any(map(concerned, beat.events)) for beat in beats)

    @property
    def walkers(self) -> set[str]:
        """Those whose walk is being played, or is still to come."""
        return {event.who for event in (*self._current()[0].events, *self._coming()) if isinstance(event, Walked)}

    @property
    def quiet(self) -> bool:
        """No step that is still to be played has a fight in it."""
        pasts = filter(None, (self.past, *(past for _, past in self._queue)))
        return all(past.exploring for past in pasts) and not any(isinstance(event, Fell) for event in self.waiting)

    def has_shown(self, newcomer: str) -> bool:
        """Whether a token that a step brings has been met by now: it has stirred, or no walk is left to reveal it."""
        progress = self._held.progress
        return newcomer in progress.arrived or newcomer in progress.struck or not self.walkers

    def add(self, events: Iterable[Event], before: Outlook, *, unfinished: bool = False) -> None:
        events = [*events]
        super().add(events, before, unfinished=unfinished)
        self._held.hold(events, before.view)
        for event in events:
            if self._now >= self._read_by or (isinstance(event, Announced) and event.lasting):
                self.cards = []
            if isinstance(event, Walked):
                self._slide = None
        self._mind_sizes(before.view)

    def skip(self) -> None:
        """Ends the animation at once, but still shows its dice and announcements."""
        for event in self._coming():
            if isinstance(event, Announced | Rolled):
                self._show(event, Beat((), 0), 0)
        super().skip()
        self._held = HeldTokens()

    def finish(self) -> None:
        """Skips, and leaves the focus where it would have ended."""
        squares = [self.focus, *filter(None, map(_square_of, self.waiting))]
        self.skip()
        self.focus = squares[-1]

    def clear(self) -> None:
        """Drops all that is playing or on show."""
        super().clear()
        self.banner = self._slide = self.focus = None
        self._fading = []
        self.cards = []
        self.dice = []

    def slide_back(self, name: str, origin: Point) -> None:
        self._slide = _Slide(name, origin, self._now)

    def advance(self, now: float, pace: float) -> bool:
        """Plays on to the present time. True if anything looks different."""
        stirs = bool(self.busy or self._fading or self._slide or self.banner)
        stirs |= bool(self.dice) and self._now < self.dice[-1].began + 1
        self._play_until(now, pace)
        if stirs and not self.busy:
            self._held = HeldTokens()
        self._fading = [fading for fading in self._fading if now < fading.began + fading.seconds]
        if self._slide and now >= self._slide.began + SLIDE_SECONDS * pace:
            self._slide = None
        # The last banner of a step, such as a victory, stays longer than those that others follow.
        if self.banner and now >= self.banner.began + BANNER_SECONDS * (1 if self.waiting else 2):
            self.banner = None
        if self.dice and now >= self.dice[-1].began + DICE_SECONDS:
            self.dice = []
            stirs = True
        match self._current():
            case Beat(events=(Walked() as walk,)), share:
                self._held.progress.walking = {walk.who: walk.path[round(share * (len(walk.path) - 1))]}
            case _:
                self._held.progress.walking = {}
        return stirs

    def _begin(self, beat: Beat, seconds: float) -> None:
        progress, blow = self._held.progress, beat.blow
        if blow and beat.phase == "flight":
            progress.struck.add(blow.who)
        elif blow and beat.phase == "contact":
            self._touched |= {blow.target} if blow.target else set()
            if blow.area:
                self._fade(Blast(blow.area, blow.look, 0), (None, blow.at), BLAST_SECONDS, blow)
            elif not any(isinstance(event, Hurt | Healed) for event in beat.events):
                impact = Impact((0, 0), blow.look, 0, missed=beat.missed, shot=not is_hand_to_hand(blow))
                self._impact(impact, (blow.target, blow.at), blow)
        for event in beat.events:
            self._show(event, beat, seconds)

    def _show(self, event: Event, beat: Beat, seconds: float) -> None:
        """Starts what shows an event: its dice, card, banner, impact or floating words."""
        blow = beat.blow
        match event:
            case Rolled():
                rests = self._now + min(TUMBLE_SECONDS, seconds * 0.6)
                self.dice = [*self.dice[-2:], DiceShown(event, self._now, rests)]
            case Struck():
                self.dice = []
            case Walked():
                self._held.progress.arrived[event.who] = event.path[-1]
            case Announced() if event.lasting:
                self.cards = [*self.cards[-2:], event]
                self._read_by = self._now + sum(_READING + len(card.text) / 12 for card in self.cards)
            case Announced():
                self.banner = Banner(event, self._now)
            case Hurt():
                figure = "Hit" if event.amount is None else f"−{event.amount}" if event.amount else "0"
                self._float((event.who, event.at), figure, "bad", event.amount or 0)
                self._impact(Impact((0, 0), blow.look if blow else None, 0), (event.who, event.at), blow)
            case Healed():
                self._float((event.who, event.at), f"+{event.amount or ''} {event.what}", "good")
                self._impact(Impact((0, 0), "healing", 0), (event.who, event.at), None)
            case Fell():
                self._float((event.who, event.at), event.state.capitalize(), "plain")
            case Noted() if event.at and event.flash:
                self._float((_flashed(event, beat) or self._large_at(event.at), event.at), event.flash, event.tone)
        if isinstance(event, Hurt | Healed | Fell):
            self._held.change(event)
            self._touched.add(event.who)
        self.focus = _square_of(event) or self.focus

    def _fade(
        self, effect: Floater | Impact | Blast, on: _Who, seconds: float, blow: Struck | None = None, damage: int = 0
    ) -> None:
        self._fading.append(_Fading(effect, on, self._now, seconds, blow, damage))

    def _impact(self, impact: Impact, on: _Who, blow: Struck | None) -> None:
        """A volley that hits a team several times shows once."""
        if all((fading.effect, fading.on, fading.began) != (impact, on, self._now) for fading in self._fading):
            self._fade(impact, on, IMPACT_SECONDS, blow)

    def _float(self, on: _Who, words: str, tone: Tone, damage: int = 0) -> None:
        """Floats words up from a place. What comes there at once shares a line, and its damage is added up."""
        for fading in self._fading:
            twin = fading.effect
            at_once = fading.began == self._now and bool(fading.damage) == bool(damage)
            if at_once and isinstance(twin, Floater) and (fading.on, twin.tone) == (on, tone):
                self._fading.remove(fading)
                damage += fading.damage
                words = f"−{damage}" if damage else ", ".join(dict.fromkeys((*twin.text.split(", "), words)))
                break
        self._fade(Floater((0, 0), words, tone, 0), on, FLOAT_SECONDS, damage=damage)

    def _mind_sizes(self, view: View) -> None:
        if self.busy and view.crowd == 1:
            self._sizes |= {
                token.name: token.size for token in view.tokens if token.size > 1 or token.name in self._sizes
            }

    def _large_at(self, corner: Square) -> str | None:
        """The large creature whose corner is on that square at the moment that is being played."""
        tokens, arrived = self.past.view.tokens if self.past else (), self._held.progress.arrived
        return next((t.name for t in tokens if t.size > 1 and arrived.get(t.name, t.at) == corner), None)

    def _middle(self, name: str | None, at: Square) -> Point:
        """Where a token's centre is when it stands on a square."""
        return self._zone_places.get((name, at)) or middle_of(at, self._sizes.get(name or "", 1))

    def _ends(self, blow: Struck) -> tuple[Point | None, Point]:
        """Where a blow comes from, if that is known, and where it lands."""
        origin = blow.origin and (self._zone_places.get((blow.who, blow.origin)) or middle_of(blow.origin, 1))
        return origin, self._zone_places.get((blow.target, blow.at)) or middle_of(blow.at, 1)

    def dressed(self, view: View) -> View:
        """The view with its tokens and marks as they were at the moment that is being played."""
        past = self.past or (self._queue[0][1] if self._queue else None)
        if past is None:
            return view
        if self._touched:
            for name in self._touched.difference(map(concerned, self._coming())):
                self._held.release(name, view)
            self._touched = set()
        has_newcomers = None in self._held.tokens.values()
        doomed = {event.who for event in self._coming() if isinstance(event, Fell)} if has_newcomers else set()
        return self._held.dressed(view, past, doomed)

    def poses(self, view: View, place_of: Callable[[str], Point]) -> dict[str, Pose]:
        """Where moving tokens are drawn.

        `view` is undressed; `place_of` gives where a token of the dressed one rests.
        """
        if not (self.busy or self._fading or self._slide or self._held.tokens):
            return {}
        present = {token.name for token in view.tokens}
        self._mind_sizes(view)
        if view.crowd == 1 or self.busy or self._fading:
            zoned = self.dressed(view).tokens if view.crowd > 1 else ()
            self._zone_places = {(token.name, token.at): place_of(token.name) for token in zoned}
        poses = {}
        for name in self._held.tokens.keys() - present:
            if name in self._held.progress.arrived or not self._held.tokens[name]:
                poses[name] = Pose((0, 0), opacity=0)
        for walk in reversed([event for event in self._coming() if isinstance(event, Walked)]):
            is_seen = self._held.tokens.get(walk.who) or walk.who in self._held.progress.arrived
            poses[walk.who] = Pose(self._middle(walk.who, walk.path[0]), opacity=1 if is_seen else 0)
        if self._slide and self._slide.name in present:
            share = min((self._now - self._slide.began) / SLIDE_SECONDS, 1)
            poses[self._slide.name] = Pose(_between(self._slide.origin, place_of(self._slide.name), share))

        def home(name: str | None) -> Point | None:
            if name in poses:
                return poses[name].at if poses[name].opacity else None
            return place_of(name) if name and (name in present or self._held.tokens.get(name)) else None

        beat, share = self._current()
        if beat.events and isinstance(walk_now := beat.events[0], Walked):
            points = [self._middle(walk_now.who, square) for square in walk_now.path]
            index, part = divmod(share * (len(points) - 1), 1)
            poses[walk_now.who] = Pose(_between(points[int(index)], points[min(int(index) + 1, len(points) - 1)], part))
        return poses | dict(self._in_a_blow(home, _IN_A_ZONE if view.crowd > 1 else 1))

    def _in_a_blow(self, home: Callable[[str | None], Point | None], width: float) -> Iterator[tuple[str, Pose]]:
        beat, share = self._current()
        blow = beat.blow
        origin, goal = self._ends(blow) if blow else (None, (0.0, 0.0))
        if blow and blow.who and (at := home(blow.who)):
            yield blow.who, movements.attacking(beat, share, at, at if origin == goal else goal, width)
        if blow and blow.target and beat.missed and (at := home(blow.target)):
            yield blow.target, movements.dodging(beat, share, at, movements.heading(origin, goal), width)
        for event in beat.events:
            if isinstance(event, Hurt | Fell) and (at := home(event.who)):
                source = goal if blow and blow.area and blow.how != "melee" else origin
                yield event.who, movements.recoiling(at, movements.heading(source, at), share, width)

    def effects(self) -> tuple[Effect, ...]:
        return (*map(self._effect_of, self._fading), *self._in_flight())

    def _effect_of(self, fading: _Fading) -> Effect:
        effect, progress = fading.effect, (self._now - fading.began) / fading.seconds
        if isinstance(effect, Blast):
            return replace(effect, progress=progress)
        if isinstance(effect, Floater):
            return replace(effect, at=self._middle(*fading.on), progress=progress)
        origin, goal = self._ends(fading.blow) if fading.blow else (None, None)
        origin = None if fading.blow and fading.blow.area else origin
        # A blow's own square is the part of a large creature that it touches, and an event's is that one's corner.
        is_aim = goal and fading.blow and fading.on == (fading.blow.target, fading.blow.at)
        at = goal if goal and is_aim else self._middle(*fading.on)
        return replace(effect, at=at, origin=origin, progress=progress)

    def _in_flight(self) -> Iterator[Effect]:
        beat, share = self._current()
        if beat.phase != "flight" or not (blow := beat.blow) or not (look := blow.look):
            return
        origin, goal = self._ends(blow)
        assert origin
        heart = origin if blow.area and blow.how == "melee" else goal
        flies = heart != origin and not is_hand_to_hand(blow)
        flight = (0.55 if blow.area else 1) if flies else 0
        if share < flight or not blow.area:
            yield from [Missile(origin, goal, share / flight, look, suggests(blow.means, "thrown"))] if flies else ()
        else:
            yield Blast(blow.area, look, 0, heart, (share - flight) / (1 - flight))


def _flashed(note: Noted, beat: Beat) -> str | None:
    """Whom a floating word is about. It has only a square, and a zone holds several."""
    blow = beat.blow
    return blow.target if blow and blow.at == note.at and (beat.phase == "contact" or blow.origin != blow.at) else None
