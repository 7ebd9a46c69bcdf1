"""Moving: what a step costs, and how a large creature squeezes."""

from dataclasses import replace
from functools import partial
from itertools import pairwise

from vtt import kit
from vtt.rulesets.freeform.ledger import Referee, State
from vtt.rulesets.freeform.sheet import Sheet

_COSTS = {
    **dict.fromkeys((kit.Terrain.FLOOR, kit.Terrain.OPEN_DOOR, kit.Terrain.UNKNOWN), 1),
    **dict.fromkeys((kit.Terrain.SHALLOW, kit.Terrain.DEEP, kit.Terrain.RUBBLE), 2),
}


def fitting_gait(state: State, me: Sheet, *, afresh: bool = False) -> kit.Gait:
    """Without squeezing. Its budget is what is left of the creature's speed, and may be less than nothing."""
    scale = state.ledger.scale
    stride, slant = scale.stride, int(scale.diagonal * scale.stride)
    # The odd half square is what lets the first of the alternating diagonals count as one.
    budget = (scale.squares(me.speed) + 1) * stride - 1 - (0 if afresh else state.ledger.spent_by(me))
    plain = kit.on_foot(state, me, budget, costs=_COSTS)

    def cost(a: kit.Square, b: kit.Square) -> int | None:
        price = plain.cost(a, b)
        return price and price * (stride if a[0] == b[0] or a[1] == b[1] else slant)

    return plain if slant == 1 else replace(plain, cost=cost)


def gait(state: State, me: Sheet) -> kit.Gait:
    """As people move it: a large creature may go wherever its north-west square could, at double cost."""
    if me.size == 1:
        return fitting_gait(state, me)
    whole = replace(me, squeezed=False)
    wide, narrow = fitting_gait(state, whole), fitting_gait(state, replace(me, squeezed=True))
    unpeopled = kit.on_foot(replace(state, creatures=()), whole, 0, costs=_COSTS)

    def cost(a: kit.Square, b: kit.Square) -> int | None:
        squeezing = narrow.cost(a, b)
        return squeezing and (wide.cost(a, b) or 2 * squeezing)

    def crowded(square: kit.Square) -> bool:
        return (wide if unpeopled.cost(square, square) else narrow).crowded(square)

    return replace(wide, cost=cost, crowded=crowded)


def move(referee: Referee, me: Sheet, words: kit.Words) -> None:
    path = kit.planned_path(referee, me, words, partial(gait, me=me))
    true_gait, wide = gait(referee.state, me), fitting_gait(referee.state, replace(me, squeezed=False))
    path = kit.passable_part(referee, me, true_gait, path)
    if me.size > 1 and not all(wide.cost(a, b) for a, b in pairwise(path)):
        me = referee.update(replace(me, squeezed=True))
    end = referee.walk(me, path, "squeezes" if me.squeezed else "moves").at
    ledger = referee.ledger
    if referee.state.round:
        cost = true_gait.cost_of(path if end == path[-1] else path[: path.index(end) + 1])
        spent = {**dict(ledger.spent), me.name: ledger.spent_by(me) + cost}
        referee.ledger = replace(ledger, spent=tuple(spent.items()))


def spread_out(referee: Referee) -> None:
    """Whoever is squeezed and now has room takes up all of its squares again."""
    for creature in [creature for creature in referee.state.creatures if creature.squeezed]:
        whole = replace(creature, squeezed=False)
        wide = kit.on_foot(referee.state, whole, 0, costs=_COSTS)
        if whole.size == 1 or (wide.cost(whole.at, whole.at) and not wide.crowded(whole.at)):
            referee.update(whole)
