"""How often `auto`, playing both sides, ends a game on maps that nobody tuned for it.

`python -m benchmarks.endings [--rules NAME] [FILE...]` plays ten generated maps, and any files of other tools.
"""

from argparse import ArgumentParser
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random

from vtt.board.board import Board
from vtt.board.paths import Gait, flood
from vtt.board.squares import Square
from vtt.board.terrain import Terrain
from vtt.editor.dialogs.generate_dialog import Recipe, generated
from vtt.engine.model.library import Library
from vtt.engine.model.schema import Toml
from vtt.engine.orders.dispatch import AUTO, START, carry_out, settle
from vtt.engine.referees.referee import Referee
from vtt.files.importers import import_map
from vtt.files.libraries import bundled
from vtt.files.maps.draft import Draft, opening_state
from vtt.rulesets import ruleset

MOST_ROUNDS = 200
SEEDS = range(1, 6)
HEROES, FOES = 4, 4


def _walkable_from(board: Board, start: Square) -> list[Square]:
    """Nearest first, through every door that is not locked, secret ones too."""
    board = board.with_door(*(replace(door, open=True) for door in board.doors if not (door.lock or door.window)))

    def cost(a: Square, b: Square) -> int | None:
        return 1 if board.has_room(b) and board[b] != Terrain.DEEP and board.passes(a, b) else None

    costs = flood(Gait(budget=10_000, cost=cost), start).costs
    return sorted(costs, key=costs.__getitem__)


def _start(board: Board) -> Square:
    """The map's own, or else a square of the largest area that can be walked."""
    if board.start:
        return board.start
    left = {(x, y) for y, row in enumerate(board.grid) for x in range(len(row)) if board.has_room((x, y))}
    areas = []
    while left:
        areas.append(_walkable_from(board, min(left)))
        left.difference_update(areas[-1])
    largest = max(areas, key=len)
    return largest[len(largest) // 2]


def peopled(draft: Draft, library: Library, seed: int) -> Draft:
    """With the library's first heroes at the start, and its weakest foes anywhere that they can walk to."""
    board = draft.board
    squares = [square for square in _walkable_from(board, _start(board)) if board[square] == Terrain.FLOOR]
    squares = [square for square in squares if board.has_room(square)]
    recruits: list[Toml] = [{"name": name, **table} for name, table in draft.rules.recruits(library).items()]
    heroes = [table for table in recruits if table.get("side") == "party"][:HEROES]
    foes = [table for table in recruits if table.get("side") != "party"][:FOES]
    places = [*squares[: len(heroes)], *Random(seed).sample(squares[HEROES:], len(foes))]
    tables: list[Toml] = [{**table, "at": [*at]} for table, at in zip([*heroes, *foes], places, strict=True)]
    return replace(draft, creatures=tuple(tables))


def rounds_taken(draft: Draft, library: Library, seed: int) -> int | None:
    """None if the game has not ended in time."""
    referee = Referee(draft.rules, library, opening_state(draft, library, seed)[0])
    settle(referee)
    carry_out(referee, START)
    while referee.state.fighting and referee.state.round <= MOST_ROUNDS:
        carry_out(referee, AUTO)
    return None if referee.state.fighting else referee.state.round


def games(blank: Draft, library: Library, files: list[Path]) -> Iterator[tuple[str, list[Draft]]]:
    """Each map's name, and its draft for each seed."""
    for path in files:
        draft = replace(blank, board=replace(import_map(path).board, background=None))
        yield path.name, [peopled(draft, library, seed) for seed in SEEDS]
    for number in range(10):
        recipe = Recipe(style="cave" if number % 2 else "dungeon", seed=number)
        yield f"{recipe.style} {number}", [generated(blank, library, recipe)] * len(SEEDS)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--rules", default="skirmish")
    parser.add_argument("files", nargs="*", type=Path)
    options = parser.parse_args()
    rules = ruleset(options.rules)
    library = bundled(rules)
    for name, drafts in games(Draft(name="Map", rules=rules, board=Board(grid=(".",))), library, options.files):
        rounds = [rounds_taken(draft, library, seed) for draft, seed in zip(drafts, SEEDS, strict=True)]
        print(f"{name:40} {sum(map(bool, rounds))} of {len(rounds)} ended; rounds: {rounds}", flush=True)


if __name__ == "__main__":
    main()
