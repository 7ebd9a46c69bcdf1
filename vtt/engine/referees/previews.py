"""What can be done now, found by trying the real rules. Given a side's knowledge, it can tell that side nothing new."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from vtt.board.paths import Path, flood
from vtt.engine.model.frozen import replace
from vtt.engine.model.library import Library
from vtt.engine.model.offers import Offer, Variant
from vtt.engine.model.state import GameState
from vtt.engine.orders.dispatch import END, START, carry_out
from vtt.engine.orders.lighting import lighting_offers
from vtt.engine.orders.looting import loot_offers
from vtt.engine.orders.refusal import Refusal, Spent
from vtt.engine.orders.stairs import stairs_offers
from vtt.engine.orders.words import Order
from vtt.engine.referees.dry import DryReferee, Undecided
from vtt.engine.ruleset import Rules
from vtt.engine.secrecy.knowledge import knowledge

MOST_OFFERS = 100
"""With one verb. To check an offer is to search a pack or a pile, so a hoard must not make one for each thing in it."""
_LEEWAY = 6
"""Where speed is not enforced, the least budget that paths are found with."""


@dataclass(frozen=True)
class Preview:
    """A state on which orders are tried, with no die rolled and no step made."""

    rules: Rules
    library: Library
    state: GameState

    def after(self, order: Order) -> "Preview | None":
        """None if that is up to a die or an answer. Raises Refusal."""
        referee = DryReferee(self.rules, self.library, self.state)
        try:
            carry_out(referee, order)
        except Undecided:
            return None
        return replace(self, state=referee.state)

    def refusal(self, order: Order) -> Refusal | None:
        """Why the order would be refused, if it would."""
        try:
            with suppress(Undecided):
                carry_out(DryReferee(self.rules, self.library, self.state), order, settling=False)
        except Refusal as refusal:
            return refusal
        return None

    def begun(self) -> "Preview":
        """With the fight started, if that takes no roll and if anything needs it."""
        return self if self.state.round or self.rules.lenient else self.after(START) or self

    def next_round(self) -> "Preview | None":
        """Once everyone has passed for the rest of the round, if that takes no roll."""
        preview: Preview | None = self
        for _ in range(len(self.state.creatures) + 2):
            if preview is None or preview.state.round > self.state.round:
                return preview
            preview = preview.after(END)
        return None

    def offers(self, name: str, variant: Variant | None = None) -> list[Offer]:
        """As the ruleset makes them, with their near misses."""
        offers, verbs = [], Counter[str]()
        creature = self.state[name]
        everywhere = (
            *stairs_offers(self.state, creature),
            *lighting_offers(self.state, creature),
            *loot_offers(self.rules, self.state, creature),
        )
        for offer in (*self.rules.offers(self.state, creature), *everywhere):
            verbs[verb := offer.text.partition(" ")[0]] += 1
            if verbs[verb] <= MOST_OFFERS:
                offers.append(replace(offer.varied(variant), actor=name))
        return offers

    def checked(self, offer: Offer) -> Offer:
        """With only its legal targets, or with the reason why it cannot be done."""
        if offer.gait is not None:
            paths = self.paths(offer, 4)
            if not paths:
                return _refused(offer, [self._stuck(offer)])
            refusals = [self.refusal(offer.along(path)) for path in paths]
        elif offer.aims is not None:
            refusals = [self.refusal(offer.order(aim)) for aim in offer.aims]
            legal = tuple(aim for aim, refusal in zip(offer.aims, refusals, strict=True) if refusal is None)
            if not offer.aims and not offer.anywhere:
                return replace(offer, refusal="There is nothing to aim it at.")
            offer = replace(offer, aims=legal)
        else:
            refusals = [] if offer.anywhere else [self.refusal(offer.saying("1") if offer.asks else offer.order())]
        return _refused(offer, refusals) if refusals and all(refusals) else offer

    def paths(self, offer: Offer, most: int | None = None) -> list[Path]:
        """A path to each square where the offer's move can end, nearest first."""
        assert offer.gait is not None and offer.actor is not None
        budget = max(offer.gait.budget, _LEEWAY) if self.rules.lenient else None
        reach = flood(offer.gait, self.state[offer.actor].at, budget)
        ends = sorted((cost, square) for square, cost in reach.costs.items() if cost and not offer.gait.crowded(square))
        return [reach.path_to(square) for _, square in ends[:most]]

    def _stuck(self, offer: Offer) -> Refusal:
        assert offer.actor is not None
        x, y = self.state[offer.actor].at
        return self.refusal(offer.along(((x, y), (x + 1, y)))) or Refusal("There is nowhere to go.")

    def plan(self, name: str) -> list[Order]:
        """What the built-in opponent would do with a creature's turn, as far as its first roll."""
        if (side := self.state[name].side) == "neutral":
            return []
        preview: Preview | None = replace(self, state=knowledge(self.rules, self.state, side))
        orders: list[Order] = []
        with suppress(Refusal):
            while preview and len(orders) < 6 and (text := self.rules.choose(preview.state, preview.state[name])):
                preview = preview.after(Order(name, text))
                orders.append(Order(name, text))
        return orders


def _refused(offer: Offer, refusals: Sequence[Refusal | None]) -> Offer:
    spent = next((refusal for refusal in refusals if isinstance(refusal, Spent)), None)
    return replace(offer, refusal=str(spent or refusals[0]), spent=spent is not None)
