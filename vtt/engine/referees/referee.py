"""The one object through which rules act. Turns, dice, questions and walks are here, and the rest in `narrator.py`."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import compress
from operator import is_not

from vtt.board.features import Hazard
from vtt.board.paths import Path
from vtt.engine.mechanics.markers import counted_down, markers_of
from vtt.engine.mechanics.relations import covered
from vtt.engine.model.dice import Group, drawn, parse
from vtt.engine.model.events import (
    Noted,
    Rolled,
    Term,
    Terms,
    Walked,
    total,
)
from vtt.engine.model.frozen import replace
from vtt.engine.model.library import Library
from vtt.engine.model.state import SIDES, C, Creature, I, Item, L, Ledger, State, bounded, played_by
from vtt.engine.model.traits import Marked
from vtt.engine.model.view import Allegiance, Side
from vtt.engine.orders.refusal import Refusal, Spent
from vtt.engine.orders.words import Words
from vtt.engine.referees.narrator import Narrator
from vtt.engine.ruleset import Ruleset
from vtt.engine.secrecy.knowledge import knowledge

Meaning = Callable[[int], Hashable]
"""Sorts totals into the cases that the rule tells apart, so that odds try one total of each."""
Pools = Mapping[tuple[int, ...], float]
"""One example of each way that a handful of dice can matter, and its chance."""


@dataclass(frozen=True)
class Throw:
    """One roll of dice."""

    who: Creature | Side
    """A side rolls what no creature does: the foes' side for a trap or a table."""
    why: str
    """Completes “Ann rolls”: `to attack`, `for initiative`. It must name no secret."""
    dice: str
    terms: Terms = ()
    secret: bool = False
    """Kept from the players even though they see who rolls."""
    carried: int = 0
    """An earlier roll that these dice add to. The sum shows it first."""

    @property
    def side(self) -> Side:
        return self.who if isinstance(self.who, str) else played_by(self.who)

    @property
    def bonus(self) -> int:
        return self.carried + total(self.terms)


class Referee(Narrator[C, I, L]):
    """This one draws every die from the seed, takes the best answer to every question, and keeps no events."""

    rules: Ruleset[C, I, L]
    library: Library

    def __init__(self, rules: Ruleset[C, I, L], library: Library, state: State[C, I, L]) -> None:
        self.rules, self.library, self.state = rules, library, state
        self.actor: str | None = None
        """The creature whose order is being carried out."""
        self.automatic: Side | None = None
        """The side that the built-in opponent is playing, and answers for."""
        self.overruled = False
        self.words: Words | None = None
        self.last_checks: dict[object, tuple[object, tuple[C, ...]]] = {}
        """For each rule that uses `changed_since_check`: what it last gave, and the creatures then."""

    def changed_since_check(self, rule: object, *given: object) -> list[C]:
        """The creatures that a rule must look at again: those changed since it last asked, or all if `given` differs.

        A rule that runs after every order uses it, so that a side's turn does not cost the square of its numbers.
        `given` must hold all else that the rule reads and that a creature's turn can change, such as the lights.
        """
        now = self.state.creatures
        then, before = self.last_checks.get(rule, (None, ()))
        self.last_checks[rule] = given, now
        return [*compress(now, map(is_not, before, now))] if given == then and len(before) == len(now) else [*now]

    def knowledge(self, side: Allegiance) -> State[C, I, L]:
        """What an order of that side is judged by. The GM, overruling, goes by the truth."""
        return self.state if self.overruled else knowledge(self.rules, self.state, side)

    def require(self, holds: object, rule: str, *, spent: bool = False) -> None:
        """Refuses unless it holds, or the GM overrules. For what even the GM cannot waive, raise Refusal."""
        if not holds and not self.overruled:
            raise Spent(rule) if spent else Refusal(rule)

    def begin(self) -> None:
        """Starts a fight."""
        self.state = replace(self.state, round=0)
        with self.acting(None, None):
            self.next_round()
            self.rules.start(self)

    def next_round(self) -> None:
        if self.state.round and self.board.harmful:
            # Where both sides act at once, all turns end here. A neutral has no other end to its turn.
            together = self.rules.turn(self.state).side is None
            self.end_in_hazards(c.name for c in self.state.creatures if together or c.side not in SIDES)
        self.state = replace(self.state, round=self.state.round + 1, harmed=())
        self.tell(Noted(text=f"Round {self.state.round}", tone="party"))
        if self.state.round > 1:
            self._count_markers_down()

    def _count_markers_down(self) -> None:
        for creature in self.state.creatures:
            if isinstance(creature, Marked) and creature.marker_rounds:
                after = self.update(counted_down(creature))
                for marker in (marker for marker in creature.markers if marker not in markers_of(after)):
                    self.note(f"{after.name} is no longer marked as {marker}.", after)

    def on_turn(self, creature: C) -> C:
        """Starts the fight if need be, and refuses unless the creature may act. Returns it as it now is."""
        if not (self.state.round or self.rules.lenient):
            self.begin()
        creature = self[creature.name]
        if not creature.standing:
            raise Refusal(f"{creature.name} is {creature.state}, and cannot act.")
        if self.rules.lenient:
            return creature
        self.require(creature.side != "neutral", f"{creature.name} is neutral, and has no turn.")
        self.require(creature.name in self.rules.turn(self.state).names, f"It is not {creature.name}'s turn.")
        return creature

    @contextmanager
    def acting(self, actor: str | None, words: Words | None = None) -> Iterator[None]:
        """What happens inside is this creature's doing: the players get no sums from one that they do not see."""
        before = self.actor, self.words
        self.actor, self.words = actor, words
        try:
            yield
        finally:
            self.actor, self.words = before

    def perform(self, creature: C, verb: str, words: Words) -> None:
        self.rules.verbs[verb](self, creature, words)

    def roll(self, throw: Throw, meaning: Meaning | None = None) -> int:
        """The total of the dice and the terms. A fixed number rolls nothing."""
        dice = parse(throw.dice)
        if not dice.groups:
            return dice.bonus + throw.bonus
        self.all_read()
        shown: list[tuple[int, int]] = []
        sums = []
        for group in dice.groups:
            faces = fresh = self.faces(throw, Group(group.count, group.sides))
            while group.explodes and (again := fresh.count(group.sides)):
                fresh = self.faces(replace(throw, why="again"), Group(again, group.sides))
                faces += fresh
            shown += [(group.sides, face) for face in faces]
            sums.append(group.total(faces))
        rolled = dice.total(sums)
        who = throw.who.name if isinstance(throw.who, Creature) else None
        terms = (*[Term(throw.carried)] * bool(throw.carried), Term(rolled), Term(dice.bonus), *throw.terms)
        self.tell(Rolled(who=who, why=throw.why, dice=tuple(shown), terms=terms), secret=throw.secret)
        return rolled + dice.bonus + throw.bonus

    def contest(self, first: Throw, second: Throw, meaning: Meaning | None = None) -> int:
        """Rolls both in order, and gives the first's lead."""
        return self.roll(first) - self.roll(second)

    def outrolls(self, first: Throw, second: Throw) -> bool:
        """Whether the first wins a contest in which both roll again on a tie."""
        while not (lead := self.contest(first, second)):
            rivals = (throw.who for throw in (first, second) if isinstance(throw.who, Creature))
            self.note("A tie: both roll again.", *rivals, secret=first.secret or second.secret)
        return lead > 0

    def faces(self, throw: Throw, group: Group) -> tuple[int, ...]:
        """What each die of one group shows. This is where the referees differ."""
        stream = int(self.is_secret(throw))
        draws = [*self.state.draws]
        faces = tuple(drawn(self.state.seed, stream, draws[stream] + n, group.sides) for n in range(group.count))
        draws[stream] += group.count
        self.state = self.state.but(draws=(draws[0], draws[1]))
        return faces

    def pool(self, throw: Throw, group: Group, cases: Callable[[], Pools]) -> tuple[int, ...]:
        """The faces of dice that are read one by one. Odds try the `cases`, since all the faces would be too many."""
        return self.faces(throw, group)

    def is_secret(self, throw: Throw) -> bool:
        return throw.secret or (isinstance(throw.who, Creature) and not self.seen(throw.who))

    def ask(self, who: C | Side, prompt: str, choices: Sequence[str], best: str | None = None) -> str:
        """One of the choices. The built-in opponent and the odds take `best`, or else the first.

        A prompt for the party is shown to the players: name others in it with `called`. The GM answers for the foes.
        """
        self.all_read()
        return best or choices[0]

    def all_read(self) -> None:
        """A slip at the end of an order must come to light before anyone rolls or answers for it."""
        if self.words is not None:
            self.words.done()

    def other_map(self, name: str) -> State[C, I, L]:
        """The map that stairs name: as it was left, or fresh from its file. Raises Refusal."""
        raise Refusal("This game has no other maps.")

    def weighs(self, target: C) -> bool:
        """Guards each target of an attack that has several. Odds are for one of them."""
        return True

    def provokes(self, striker: C) -> bool:
        """Guards an attack that the order provokes. Odds list it, and do not play it."""
        return True

    def remark(self, text: str) -> None:
        """A sentence that goes with the odds: what is needed on the dice, or how long the act takes."""

    def walk(self, creature: C, path: Path, verb: str = "moves") -> C:
        """Moves a creature along a path that has been checked. A hazard on the way may fell it short of the end."""
        start, was_standing = 0, self[creature.name].standing
        for index, square in enumerate(path[1:], 1) if self.board.harmful and was_standing else ():
            if self._hazards_due(replace(self[creature.name], at=square)):
                self._step(creature, path[start : index + 1], verb)
                self.end_in_hazards([creature.name])
                start = index
                if not self[creature.name].standing:
                    return self[creature.name]
        return self._step(creature, path[start:], verb)

    def end_in_hazards(self, names: Iterable[str]) -> None:
        """Hurts each of these creatures that stands in a hazard which has not yet hurt it in this round."""
        for name in [*names]:
            for hazard in self._hazards_due(self[name]):
                if not self[name].standing:
                    break
                self.state = self.state.but(harmed=(*self.state.harmed, (name, hazard.name)))
                with self.acting(None, self.words):
                    amount = self.roll(
                        Throw("foes", f"for {hazard.name}", hazard.damage, secret=not self.seen(self[name]))
                    )
                    self.rules.take_damage(self, self[name], bounded(amount), f"from {hazard.name}")

    def _hazards_due(self, creature: C) -> list[Hazard]:
        under = {h.name: h for square in creature.squares for h in self.board.harmful.get(square, ())}
        return [hazard for hazard in under.values() if (creature.name, hazard.name) not in self.state.harmed]

    def _step(self, creature: C, path: Path, verb: str) -> C:
        if len(path) > 1:
            creature = self.update(replace(self[creature.name], at=path[-1]))
            self.tell(Walked(who=creature.name, path=path, verb=verb))
            if creature.side == "party":
                passed = [s for s in covered(creature, path) if s in path or self.board.has_room(s)]
                self.look(passed if path[-1] in self.rules.eyes(self.state, "party") else ())
        return self[creature.name]


GameReferee = Referee[Creature, Item, Ledger]
"""A referee as the engine sees it. What a ruleset calls takes a generic `Referee` instead."""
