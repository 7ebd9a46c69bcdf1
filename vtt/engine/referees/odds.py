"""Exact odds, found by playing the real rule once for each way that its dice can matter."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass

from vtt.board.squares import Square
from vtt.engine.mechanics.relations import are_friends
from vtt.engine.model.chances import Chances, chances_of, margins_of
from vtt.engine.model.dice import Group
from vtt.engine.model.events import Event, Fell, Healed, Hurt, Struck, Term, Terms, negated
from vtt.engine.model.frozen import replace
from vtt.engine.model.state import Creature, Item, Ledger
from vtt.engine.model.view import Tone
from vtt.engine.orders.dispatch import carry_out
from vtt.engine.orders.refusal import Refusal
from vtt.engine.orders.words import Order, Words
from vtt.engine.referees.previews import Preview
from vtt.engine.referees.referee import Meaning, Pools, Referee, Throw

_NEGLIGIBLE = 1e-9
_MOST_BRANCHES = 20_000


@dataclass(frozen=True)
class Outcome:
    """Something besides damage that may befall the target: `Netted`, `to heal`, `moved`."""

    label: str
    tone: Tone
    chance: float


@dataclass(frozen=True, kw_only=True)
class Odds:
    """What an order is likely to do to one target."""

    target: str
    damage: Chances
    """The chance of each amount, not limited by the target's HP."""
    healing: float = 0
    """The HP that the target regains, on average."""
    drop: float
    """The chance that the target falls."""
    provoked: tuple[str, ...]
    """Who would strike first. Their attacks are not in the figures."""
    terms: Terms
    """What is added to the roll or taken from it."""
    outcomes: tuple[Outcome, ...]
    """The likeliest first."""
    counter: float
    """The chance that the actor is hurt in return, as by a reaction."""
    remarks: tuple[str, ...]
    strikes: bool
    """Whether the order is a blow, shot or spell at all."""

    @property
    def harms(self) -> bool:
        return self.hit > 0 or any(outcome.tone == "bad" for outcome in self.outcomes)

    @property
    def hit(self) -> float:
        return sum(chance for amount, chance in self.damage.items() if amount > 0)

    @property
    def mean(self) -> float:
        return sum(amount * chance for amount, chance in self.damage.items())


@dataclass(frozen=True)
class _Branch:
    totals: tuple[int, ...]
    chance: float


class _OddsReferee(Referee[Creature, Item, Ledger]):
    """Follows one branch. At each roll beyond it, it takes the likeliest case and leaves the others to be tried."""

    def __init__(self, preview: Preview, who: str, target: str | None, branch: _Branch, untried: list[_Branch]) -> None:
        super().__init__(preview.rules, preview.library, preview.state)
        self.target, self.chance = target, branch.chance
        self.events: list[Event] = []
        self.terms: list[Term] = []
        self.provoked: list[str] = []
        self.remarks: list[str] = []
        self._who = who
        self._totals = [*branch.totals]
        self._used = 0
        self._untried = untried

    def perform(self, creature: Creature, verb: str, words: Words) -> None:
        self.rules.weigh(self, creature, verb, words)

    def roll(self, throw: Throw, meaning: Meaning | None = None) -> int:
        is_targets = not isinstance(throw.who, str) and throw.who.name == self.target
        self._count(negated(throw.terms) if is_targets else throw.terms)
        return self._total(chances_of(throw.dice), throw.bonus, meaning)

    def contest(self, first: Throw, second: Throw, meaning: Meaning | None = None) -> int:
        return self._total(self._margins(first, second), first.bonus - second.bonus, meaning)

    def outrolls(self, first: Throw, second: Throw) -> bool:
        """Rolling again only shares out a tie's chance, so it needs no branch of its own."""
        margins = self._margins(first, second)
        bonus = first.bonus - second.bonus
        decided = 1 - margins.get(-bonus, 0.0)
        chances = {margin: chance / decided for margin, chance in margins.items() if margin != -bonus}
        return self._total(chances, bonus, lambda lead: lead > 0) > 0

    def _margins(self, first: Throw, second: Throw) -> Chances:
        self._count([*first.terms, *negated(second.terms)])
        return margins_of(first.dice, second.dice)

    def _count(self, terms: Sequence[Term]) -> None:
        """Those of a counter-blow are not the order's."""
        if self.actor == self._who:
            self.terms += terms

    def pool(self, throw: Throw, group: Group, cases: Callable[[], Pools]) -> tuple[int, ...]:
        self.all_read()
        if self._used == len(self._totals):
            (taken, chance), *others = cases().items()
            self._untried += [_Branch((*self._totals, *faces), self.chance * p) for faces, p in others]
            self.chance *= chance
            self._totals += taken
        self._used += group.count
        return tuple(self._totals[self._used - group.count : self._used])

    def _total(self, chances: Chances, bonus: int, meaning: Meaning | None) -> int:
        if len(chances) > 1:
            self.all_read()
        if self._used == len(self._totals):
            cases: dict[Hashable, tuple[int, float]] = {}
            for total, chance in chances.items():
                case = total if meaning is None else meaning(total + bonus)
                example, so_far = cases.get(case, (total + bonus, 0.0))
                cases[case] = example, so_far + chance
            (taken, chance), *others = sorted(cases.values(), key=lambda case: -case[1])
            # A negligible branch is not split further. It keeps its weight, so that the chances still sum to 1.
            if self.chance * chance >= _NEGLIGIBLE:
                self._untried += [_Branch((*self._totals, total), self.chance * p) for total, p in others]
                self.chance *= chance
            self._totals.append(taken)
        self._used += 1
        return self._totals[self._used - 1]

    def weighs(self, target: Creature) -> bool:
        if self.actor != self._who:  # A counter-blow.
            return target.name == self._who
        self.target = self.target or target.name
        return target.name == self.target

    def provokes(self, striker: Creature) -> bool:
        self.provoked.append(striker.name)
        return False

    def remark(self, text: str) -> None:
        self.remarks.append(text)

    def look(self, also_from: Sequence[Square] = ()) -> None:
        """What comes into sight has no bearing on the odds."""

    def tell(self, event: Event, *, secret: bool = False) -> None:
        self.events.append(event)
        if isinstance(event, Struck) and event.who == self._who:
            self.target = self.target or event.target


def odds_of(preview: Preview, order: Order, target: str | None = None) -> Odds:
    """The odds of one order against one target: by default the first. Raises Refusal."""
    if order.actor is None or order.actor not in preview.state:
        raise Refusal("Odds are for a creature's order, as in “odds Ann: attack Orc”.")
    if not (preview.state.round or preview.rules.lenient):
        # Who would win the initiative is no part of an attack's odds.
        starter = Referee(preview.rules, preview.library, preview.state)
        starter.begin()
        for _ in range(len(preview.state.creatures) + 1):
            if order.actor in preview.rules.turn(starter.state).names:
                break
            preview.rules.end(starter)
        preview = replace(preview, state=starter.state)
    if refusal := preview.refusal(order):
        raise refusal
    preview = replace(preview, state=preview.state.but(secrets=False))
    damage: defaultdict[int, float] = defaultdict(float)
    outcomes: defaultdict[tuple[str, Tone], float] = defaultdict(float)
    drop = counter = healing = 0.0
    strikes = False
    remarks: dict[str, None] = {}
    terms: dict[str, Term] = {}
    provoked: dict[str, None] = {}
    untried = [_Branch((), 1.0)]
    for _ in range(_MOST_BRANCHES):
        referee = _OddsReferee(preview, order.actor, target, untried.pop(), untried)
        try:
            carry_out(referee, order, settling=False)
        except ValueError as error:  # Dice with too many outcomes to list.
            raise Refusal(f"{error}.") from None
        target = referee.target
        blows = [event for event in referee.events if isinstance(event, Hurt) and event.who == target]
        damage[sum(blow.amount or 0 for blow in blows)] += referee.chance
        healing += sum(cure.amount or 0 for cure in _cures(referee) if cure.what == "HP") * referee.chance
        if any(isinstance(event, Fell) and event.who == target for event in referee.events):
            drop += referee.chance
        if target != order.actor and any(_hurts(event, order.actor) for event in referee.events):
            counter += referee.chance
        for outcome in _outcomes(preview, referee):
            outcomes[outcome] += referee.chance
        strikes = strikes or any(isinstance(event, Struck) for event in referee.events)
        remarks |= dict.fromkeys(referee.remarks)
        for term in (*referee.terms, *(term for blow in blows for term in blow.terms)):
            terms.setdefault(term.label, term)
        provoked |= dict.fromkeys(referee.provoked)
        if not untried:
            break
    if untried or target is None:
        raise Refusal("That order has too many outcomes for exact odds." if untried else "That order attacks nobody.")
    if any(damage) and target != order.actor and are_friends(preview.state[target], preview.state[order.actor]):
        remarks = {f"{target} is on the same side.": None} | remarks
    shown = tuple(term for term in terms.values() if term.label and term.value)
    likeliest = sorted(outcomes, key=lambda outcome: -outcomes[outcome])
    return Odds(
        target=target,
        damage=dict(sorted(damage.items())),
        healing=healing,
        drop=drop,
        provoked=tuple(provoked),
        terms=shown,
        outcomes=tuple(Outcome(*outcome, outcomes[outcome]) for outcome in likeliest),
        counter=counter,
        remarks=tuple(remarks),
        strikes=strikes,
    )


def _hurts(event: Event, name: str) -> bool:
    return isinstance(event, Hurt) and event.who == name and bool(event.amount)


def _cures(referee: _OddsReferee) -> list[Healed]:
    return [each for each in referee.events if isinstance(each, Healed) and each.who == referee.target and each.amount]


def _outcomes(preview: Preview, referee: _OddsReferee) -> list[tuple[str, Tone]]:
    """What one branch has done to the target besides damage. A condition is known by its pip on the token."""
    name, rules = referee.target, preview.rules
    if name is None or name not in preview.state or name not in referee.state:
        return []
    before, after = preview.state[name], referee[name]
    if after is before or not after.standing:
        return []
    had = {pip.label for pip in rules.token(preview.state, before).pips}
    pips = (pip for pip in rules.token(referee.state, after).pips if pip.tone in ("good", "bad"))
    found: list[tuple[str, Tone]] = [(pip.label, pip.tone) for pip in pips if pip.label not in had]
    found += [("to heal" if cure.what == "HP" else f"to restore {cure.what}", "good") for cure in _cures(referee)]
    if after.at != before.at:
        found.append(("moved", "bad"))
    return [*dict.fromkeys(found)]
