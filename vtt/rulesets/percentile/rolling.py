"""The rolls that make an encounter. All are the GM's, and secret."""

from collections.abc import Sequence
from dataclasses import replace

from vtt.board.checked_types import LARGEST
from vtt.engine.model.dice import drawn
from vtt.engine.model.state import bounded
from vtt.engine.orders.refusal import Refusal
from vtt.engine.referees.referee import Throw
from vtt.rulesets.percentile.bestiary import MOST_MEMBERS, Beast, Member, Setup
from vtt.rulesets.percentile.ledger import Referee
from vtt.rulesets.percentile.sheet import Rarity, Treasure

RARITIES: dict[Rarity, int] = {"common": 60, "uncommon": 80, "rare": 98, "legendary": 100}
"""The highest d100 that gives each."""
_LOT = 2
"""A stream of the seed that no die uses."""


def _roll(referee: Referee, why: str, dice: str, least: int = 0, most: int = LARGEST) -> int:
    return bounded(referee.roll(Throw("foes", f"for {why}", dice, secret=True)), least, most)


def number(referee: Referee, beast: Beast) -> int:
    return _roll(referee, "the number encountered", beast.number, 1, MOST_MEMBERS)


def damage_points(referee: Referee, beast: Beast, place: int) -> int:
    return _roll(referee, f"the damage-points of no. {place}", beast.hp, 1)


def modification_points(referee: Referee, beast: Beast, place: int) -> int:
    return _roll(referee, f"the modification points of no. {place}", beast.modification_points)


def treasure(referee: Referee, beast: Beast, place: int) -> tuple[Treasure, ...]:
    """The check, then the rarity. The item is drawn by lot, since a table that the GM extends fits no die."""
    if not beast.treasure or (check := _roll(referee, f"the treasure check of no. {place}", "d100")) > beast.treasure:
        return ()
    face = _roll(referee, "the treasure's rarity", "d100")
    rarity = next(rarity for rarity, highest in RARITIES.items() if face <= highest)
    table = [item for item in referee.library.all(Treasure) if item.rarity == rarity]
    if not table:
        return ()
    draw = ((referee.state.draws[1] * 101 + check) * 101 + face) * (MOST_MEMBERS + 1) + place
    return (table[drawn(referee.state.seed, _LOT, draw, len(table)) - 1],)


def members(referee: Referee, beast: Beast, count: int, already: int = 0) -> tuple[Member, ...]:
    """Everyone's damage-points, then each one's treasure and modification points."""
    places = range(already + 1, already + count + 1)
    bodies = [Member(hp=damage_points(referee, beast, place)) for place in places]
    return tuple(
        replace(
            body,
            treasure=treasure(referee, beast, place),
            modification_points=modification_points(referee, beast, place),
        )
        for place, body in zip(places, bodies, strict=True)
    )


def setup_table(setups: Sequence[Setup]) -> list[tuple[Setup, int]]:
    """Each set-up that can be rolled, with the highest d100 that gives it. The weights are scaled to fill the die."""
    total = sum(setup.weight for setup in setups)
    so_far = 0
    table = []
    for setup in setups:
        if setup.weight:
            so_far += setup.weight
            table.append((setup, round(100 * so_far / total)))
    return table


def setup(referee: Referee) -> Setup:
    table = setup_table(referee.library.all(Setup))
    if not table:
        raise Refusal("The set-up table has nothing to roll.")
    face = _roll(referee, "the set-up", "d100")
    return next(setup for setup, highest in table if face <= highest)
