"""How a round of `auto` grows with the number of creatures, in each ruleset."""

import time
from collections.abc import Iterator
from math import ceil, sqrt

from benchmarks.rows import Row, costs
from vtt.board.board import Board
from vtt.engine.model.schema import Toml, keys_of
from vtt.files.libraries import bundled
from vtt.files.maps.draft import Draft
from vtt.files.opening import SavedGame, new_game
from vtt.rulesets import ruleset, ruleset_names

_HEROES, _GAP = 4, 4
_SOLDIER = {
    "skirmish": "Goblin Cutter",
    "aim": "Deckhand",
    "clog": "Brigand",
    "endurance": "Cutthroat",
    "percentile": "Knight",
}
"""Any other ruleset fields the first creature of its library."""


def battle(name: str, count: int) -> SavedGame:
    """Four heroes who cannot fall in a round, and a square block of foes with a free square between neighbours."""
    rules = ruleset(name)
    like = _SOLDIER.get(name) or bundled(rules).names(rules.creature)[0]
    side = ceil(sqrt(count - _HEROES))
    tough: Toml = {
        key: 9999 for key in ("hp", "max_hp", "endurance", "max_endurance") if key in keys_of(rules.creature)
    }
    tables: list[Toml] = [
        {"like": like, "name": f"Hero {n}", "side": "party", "at": [0, side - _HEROES + 2 * n], **tough}
        for n in range(_HEROES)
    ]
    for number in range(count - _HEROES):
        rank, file = divmod(number, side)
        tables.append({"like": like, "name": f"Foe {number}", "side": "foes", "at": [_GAP + 2 * rank, 2 * file]})
    board = Board(grid=("." * (2 * side + _GAP),) * (2 * side))
    return new_game(Draft(name="Field", rules=rules, board=board, creatures=tuple(tables)), seed=1)


def one_round(name: str, count: int) -> float:
    """The processor time from the start of the fight until its second round, with every step stored."""
    with battle(name, count) as game:
        began = time.process_time()
        while game.state.round < 2:
            game.play("answer auto" if game.question else "auto")
        return time.process_time() - began


def rows() -> Iterator[Row]:
    for name in ruleset_names():
        one_round(name, 20)
        few, many, most = (one_round(name, count) for count in (20, 200, 1000))
        yield costs(f"{name}: a round of `auto` with 200 creatures", many, "with 20", few, 14)
        yield costs(f"{name}: a round of `auto` with 1,000 creatures", most, "with 200", many, 7)
