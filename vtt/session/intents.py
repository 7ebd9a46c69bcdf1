"""What the selected creature can do, and what a click would make it do. It knows only what its outlook does."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from vtt.board.paths import Path, route
from vtt.board.squares import Square, block, neighbours, shifted
from vtt.engine.mechanics.relations import (
    Place,
    aimed_square,
    are_enemies,
    are_friends,
    best_line,
    distance,
    footprint,
    has_line,
    squares_of,
    steps_apart,
)
from vtt.engine.model.frozen import replace
from vtt.engine.model.offers import Aim, Offer, Variant
from vtt.engine.model.state import Creature
from vtt.engine.model.traits import span_of
from vtt.engine.orders.refusal import Refusal, Spent
from vtt.engine.orders.words import Order
from vtt.engine.referees.odds import Odds, odds_of
from vtt.engine.referees.previews import Preview
from vtt.engine.secrecy.outlook import Outlook
from vtt.session.plain_data import plain

_AIMS_CHECKED = 30
_APPROACHES_TRIED = 8


@dataclass(frozen=True)
class Intent:
    """What a click would do, as plain data: the offer and its aim, with the odds or why it would be refused."""

    offer: Offer
    aim: Aim
    refusal: str | None = None
    approach: tuple[Order, Path] | None = None
    """A move that comes first, to get within reach."""
    odds: Odds | None = None
    friends: tuple[str, ...] = ()
    """Its friends and the neutrals whom the area may harm."""
    area: frozenset[Square] | None = None
    """The squares affected, if it has an area and is not refused."""

    @property
    def order(self) -> Order:
        return self.offer.order(self.aim)


class Choices:
    """One creature's offers and intents at one step, found by trying orders on an outlook. Each is worked out once."""

    def __init__(self, outlook: Outlook, name: str, variant: Variant | None = None) -> None:
        self.outlook = outlook
        self._variant = variant
        self.name = name
        self.now = outlook.preview
        self._offers: dict[int, Offer] = {}
        self._intents: dict[tuple[object, ...], Intent | None] = {}

    @cached_property
    def later(self) -> Preview | None:
        """The next round, if the party is exploring: there, a hero who has spent the turn can go on."""
        turn = self.outlook.turn
        is_hero = self.now.state[self.name].side == "party"
        exploring = self.outlook.exploring and turn is not None and turn.side == "party" and not turn.queue
        has_rounds = not (self.outlook.question or self.now.rules.lenient)
        return self.now.next_round() if exploring and is_hero and has_rounds else None

    @cached_property
    def _unchecked(self) -> list[Offer]:
        return self.now.offers(self.name, self._variant)

    @cached_property
    def offers(self) -> list[Offer]:
        return [*map(self._offer, range(len(self._unchecked)))]

    def work_ahead(self) -> bool:
        """Works out one more of the offers, which can be slow among many foes. False if there was none left."""
        index = next((index for index in range(len(self._unchecked)) if index not in self._offers), None)
        return index is not None and bool(self._offer(index))

    def _offer(self, index: int) -> Offer:
        if index not in self._offers:
            offer = self._unchecked[index]
            if self.outlook.question or not (self.outlook.turn or self.now.rules.lenient):
                reason = "A question must be answered first." if self.outlook.question else "Roll initiative first."
                self._offers[index] = offer if self._is_timeless(offer) else replace(offer, refusal=reason)
            else:
                self._offers[index] = self._checked(offer)
        return self._offers[index]

    def _is_timeless(self, offer: Offer) -> bool:
        """Whether the offer needs no turn, and so can be taken before initiative is rolled."""
        if self.outlook.question or offer.gait:
            return False
        try:
            return self.now.after(offer.order(offer.aims[0] if offer.aims else None)) is not None
        except Refusal:
            return False

    def _checked(self, offer: Offer) -> Offer:
        """The offer with its legal targets or its refusal. While exploring, a spent one is judged by the next round."""
        checked = self.now.checked(self._nearest(offer))
        if checked.spent and self.later:
            again = [other for other in self._later_offers if (other.text, other.after) == (offer.text, offer.after)]
            again.sort(key=lambda other: other.label != offer.label)
            return self.later.checked(self._nearest(next(iter(again), offer)))
        return checked

    @cached_property
    def _later_offers(self) -> list[Offer]:
        return self.later.offers(self.name, self._variant) if self.later else []

    def _nearest(self, offer: Offer) -> Offer:
        """The offer with only its nearest targets, since each costs a trial."""
        if not offer.aims:
            return offer
        me = self.now.state[self.name]
        aims = sorted(offer.aims, key=lambda aim: distance(me, self._place_of(aim)))
        return replace(offer, aims=tuple(aims[:_AIMS_CHECKED]))

    def square_of(self, aim: Aim) -> Square:
        square: Square = self.now.state[aim].at if isinstance(aim, str) else aim
        return square

    def _place_of(self, aim: Aim) -> Creature | Square:
        return self.now.state[aim] if isinstance(aim, str) else aim

    def _centre_of(self, aim: Aim) -> Square:
        """The square that an area is centred on when it is aimed there."""
        return aimed_square(self.now.state.board, self.now.state[self.name], self._place_of(aim))

    @cached_property
    def mover(self) -> Offer | None:
        """The offer that a drag of the token means. A neutral has none: the GM puts it anywhere."""
        if self.now.state[self.name].side == "neutral":
            return None
        moves = [self._offer(index) for index, offer in enumerate(self._unchecked) if offer.gait and offer.direct]
        return min(moves, key=lambda offer: offer.refusal is not None, default=None)

    def rolls_over(self, order: Order) -> bool:
        """Whether the order waits only for the round to end."""
        return isinstance(self.now.refusal(order), Spent) and bool(self.later and not self.later.refusal(order))

    def refusal(self, order: Order) -> str | None:
        refusal = self.now.refusal(order)
        if isinstance(refusal, Spent) and self.later:
            refusal = self.later.refusal(order)
        return str(refusal) if refusal else None

    def leg(self, path: Path) -> Path | None:
        """As much of a path as one move can cover."""
        mover = self.mover
        if mover is None or mover.gait is None:
            return None
        legs = (path[:end] for end in range(min(len(path), mover.gait.budget + 1), 1, -1))
        return next((leg for leg in legs if self.refusal(mover.along(leg)) is None), None)

    def takes_rounds(self, path: Path) -> bool:
        """Whether the path is too long for one move, and there is leisure to walk it in several."""
        gait = self.mover and self.mover.gait
        if not (gait and self.later) or gait.cost_of(path) <= gait.budget or gait.crowded(path[-1]):
            return False
        return self.leg(path) is not None

    def round_costs(self) -> list[str]:
        """What ending the round would do to the party."""
        assert self.later
        costs = []
        rules = self.now.rules
        before = self.now.state
        after = self.later.state
        for hero in (hero for hero in before.creatures if hero.side == "party"):
            if after[hero.name].health < hero.health:
                costs.append(f"{hero.name} takes damage.")
            had = rules.report(before, hero).get("effects")
            has = rules.report(after, after[hero.name]).get("effects")
            if isinstance(had, dict) and isinstance(has, dict):
                costs += [f"{hero.name}'s {effect} ends." for effect in had if effect not in has]
        return costs

    def intent(self, aims: tuple[Aim, ...], armed: Offer | None) -> Intent | None:
        """What a click means on something that goes by any of these aims: a creature, its square, a door's sides."""
        key = (aims, armed and (armed.label, armed.text, armed.after))
        if key not in self._intents:
            intent = self._armed(aims, armed) if armed else self._direct(aims)
            self._intents[key] = intent and self._as_plain_data(intent)
        return self._intents[key]

    def _as_plain_data(self, intent: Intent) -> Intent:
        offer = intent.offer
        area = offer.area(self._centre_of(intent.aim)) if offer.area and not intent.refusal else None
        return replace(intent, offer=plain(offer), area=area)

    def _armed(self, aims: tuple[Aim, ...], offer: Offer) -> Intent:
        """What a click means while an offer waits for its target."""
        aim = next((aim for aim in aims if aim in (offer.aims or ())), aims[-1] if offer.anywhere else aims[0])
        intent = Intent(offer, aim, self.refusal(offer.order(aim)), friends=self._friends_in(offer, aim))
        return self._weighed(intent, self.now, aims)

    def _friends_in(self, offer: Offer, aim: Aim) -> tuple[str, ...]:
        """Its friends and the neutrals whom the area may harm. One who centres an area on itself needs no warning."""
        me = self.now.state[self.name]
        centre = self._centre_of(aim)
        area = offer.area(centre) if offer.area and centre in self.now.state.board else frozenset()
        friends = (c for c in self.now.state.creatures if not are_enemies(c, me) and c.condition != "dead")
        inside = (
            c.name for c in friends if not area.isdisjoint(squares_of(c)) and not (c is me and centre in squares_of(me))
        )
        return tuple(name for name in inside if self.may_harm(offer.order(aim), name))

    def may_harm(self, order: Order, name: str) -> bool:
        try:
            return odds_of(self.later if self.later and self.rolls_over(order) else self.now, order, name).harms
        except Refusal:
            return True

    def _direct(self, aims: tuple[Aim, ...]) -> Intent | None:
        """What a plain click means: an order from here, or else after a move or a long walk, or else why not."""
        intents = [Intent(offer, aim, self.refusal(offer.order(aim))) for offer, aim in _matches(self._unchecked, aims)]
        if legal := next((intent for intent in intents if intent.refusal is None), None):
            return self._weighed(legal, self.now, aims)
        # That the turn is spent says more than that some other weapon is out of reach.
        spent = (intent for intent in intents if isinstance(self.now.refusal(intent.order), Spent))
        return self._approaching(aims) or self._from_afar(aims) or next(spent, None) or _with_every_reason(intents)

    def _approaching(self, aims: tuple[Aim, ...]) -> Intent | None:
        """One move that brings the aim within reach, and the order that follows it."""
        mover = self.mover
        me, goals = self.now.state[self.name], [*map(self._place_of, aims)]
        if mover is None or mover.refusal:
            return None
        safe = [
            path for path in self._safe_paths if any(distance(footprint(me, path[-1]), goal) <= 1 for goal in goals)
        ]
        if isinstance(aims[0], str):
            safe = [*islice(self._into_range(aims), 1), *safe]
        else:  # Square on to a door, if it can be.
            safe.sort(key=lambda path: all(steps_apart(footprint(me, path[-1]), goal) > 1 for goal in goals))
        in_vain = None
        for path in safe[:_APPROACHES_TRIED]:
            move = mover.along(path)
            base = self.later if self.later and self.rolls_over(move) else self.now
            if base.refusal(move) or (there := base.after(move)) is None:
                continue
            for offer, aim in _matches(there.offers(self.name, self._variant), aims):
                refusal = there.refusal(offer.order(aim))
                if isinstance(refusal, Spent) and self.later and (rested := there.next_round()):
                    refusal = rested.refusal(offer.order(aim))
                if refusal is None:
                    return self._weighed(Intent(offer, aim, approach=(move, path)), there, aims)
                if not isinstance(aim, str):  # That the chest is locked says more than that it is far off.
                    in_vain = in_vain or Intent(offer, aim, str(refusal))
        return in_vain

    def _into_range(self, aims: tuple[Aim, ...]) -> Iterator[Path]:
        """Walks that end in range of a creature but not next to it, shortest first. One is tried for each distance."""
        base = self.later or self.now
        me, goal = self.now.state[self.name], self._place_of(aims[0])
        board = base.state.board

        def length_of_line(origin: Place) -> int | None:
            line = best_line(board, origin, goal)
            return base.rules.distance(*line) if has_line(board, *line) else None

        tried = {None, length_of_line(me)}
        for path in self._safe_paths:
            end = path[-1]
            if distance(body := footprint(me, end), goal) > 1 and (length := length_of_line(body)) not in tried:
                tried.add(length)
                there = replace(base, state=base.state.with_creatures(replace(base.state[self.name], at=end)))
                if any(there.refusal(offer.order(aim)) is None for offer, aim in _matches(self._unchecked, aims)):
                    yield path

    def _from_afar(self, aims: tuple[Aim, ...]) -> Intent | None:
        """A walk of several rounds to a door, a chest or the like."""
        mover, later = self.mover, self.later
        goals = [aim for aim in aims if not isinstance(aim, str)]
        if not (mover and mover.gait and later) or isinstance(aims[0], str):
            return None
        gait, state = mover.gait, later.state
        me = state[self.name]
        found: dict[Square, Intent] = {}
        for square in dict.fromkeys(s for goal in goals for s in (*_positions_round(me, goal), goal)):
            if (
                square in state.board
                and state.board.has_room(square)
                and not (gait.shuns(square) or gait.crowded(square))
            ):
                there = replace(later, state=state.with_creatures(replace(me, at=square)))
                for offer, aim in _matches(there.offers(self.name, self._variant), aims)[:1]:
                    refusal = there.refusal(offer.order(aim))
                    found[square] = Intent(offer, aim, str(refusal) if refusal else None)
        legal = [square for square, intent in found.items() if intent.refusal is None]
        square_on = [square for square in legal if any(steps_apart(footprint(me, square), goal) == 1 for goal in goals)]
        path = route(gait, me.at, square_on) or route(gait, me.at, legal or found)
        if path is None or not self.takes_rounds(path):
            return None
        intent = found[path[-1]]
        return intent if intent.refusal else replace(intent, approach=(mover.along(path), path))

    @cached_property
    def _safe_paths(self) -> list[Path]:
        """The paths of one move that cross no known trap and nothing unexplored."""
        mover = self.mover
        if not (mover and mover.gait):
            return []
        return [path for path in self.now.paths(mover) if not any(map(mover.gait.shuns, path[1:]))]

    def _weighed(self, intent: Intent, preview: Preview, aims: tuple[Aim, ...]) -> Intent:
        """The intent with its odds, where it has any that this audience may know."""
        target = aims[0]
        if intent.refusal or not isinstance(target, str) or self.outlook.is_veiled(target):
            return intent
        try:
            odds = odds_of(preview, intent.order, target)
        except Refusal:
            return intent
        is_foe = not are_friends(preview.state[target], preview.state[self.name])
        return replace(intent, odds=odds) if odds.hit or odds.outcomes or (is_foe and odds.strikes) else intent


def _positions_round(mover: Creature, square: Square) -> Iterable[Square]:
    """Where a creature would be next to a square, even with a thin door between them."""
    span = span_of(mover)
    return neighbours(square) if span == 1 else block(shifted(square, (-span, -span)), span + 2)


def _with_every_reason(refused: list[Intent]) -> Intent | None:
    """The first refused intent, with the reasons of all: an archer wants to know why the bow will not do, too."""
    reasons = {intent.refusal: f"{intent.offer.label}: {intent.refusal}" for intent in refused}
    if len(reasons) > 1:
        return replace(refused[0], refusal="\n".join(reasons.values()))
    return next(iter(refused), None)


def _matches(offers: list[Offer], aims: tuple[Aim, ...]) -> list[tuple[Offer, Aim]]:
    """Each offer that a plain click on one of the aims could mean, with that aim."""
    return [(offer, aim) for aim in aims for offer in offers if offer.direct and aim in (offer.aims or ())]
