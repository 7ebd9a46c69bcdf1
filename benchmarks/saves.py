"""A long skirmish game: how large its save grows, how long it takes to open, and whether memory grows with it."""

import gc
import os
import random
import subprocess
import sys
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from timeit import repeat

import tomlkit

from vtt import Refusal, open_game
from vtt.files.opening import SavedGame

STEPS, CREATURES, SIDE = 10_000, 50, 40
HEROES = "Brenna", "Fenn", "Isolde", "Osric"
FOES = "Goblin Cutter", "Goblin Archer", "Wild Dog", "Giant Rat"


@dataclass(frozen=True)
class Figures:
    megabytes: float
    opening: tuple[float, float]
    """Seconds that `open_game` takes on a new save, and on the long one."""
    starting: tuple[float, float]
    """The same for a whole process, which also checks every page, as the window does."""
    printing: tuple[float, float]
    """The same for `vtt run`, which prints the whole log."""
    blocks: tuple[int, int]
    """Python's allocated blocks after a fifth of the steps, and after all."""


def battlefield() -> str:
    rows = ["".join("T" if x % 7 == y % 6 == 3 else "." for x in range(SIDE)) for y in range(SIDE)]
    creatures = [
        {"like": (FOES if n % 2 else HEROES)[n // 2 % 4], "name": f"Fighter {n}", "at": [15 + n % 2 * 10, 7 + n // 2]}
        | {"side": "foes" if n % 2 else "party"}
        for n in range(CREATURES)
    ]
    return tomlkit.dumps({"format": 1, "rules": "skirmish", "grid": "\n".join(rows), "creature": creatures})


def play_until(game: SavedGame, steps: int, chance: random.Random) -> None:
    """Each step is one creature's whole turn. The GM raises the fallen, so that the fight never thins out."""
    waiting = list[str]()
    while len(game.history) < steps:
        fallen = [creature for creature in game.state.creatures if not creature.standing]
        with suppress(Refusal):
            if game.question:
                game.play("answer auto")
            elif fallen and chance.random() < 0.3:
                creature = chance.choice(fallen)
                game.play(f"GM: remove {creature.name}")
                like = chance.choice(HEROES if creature.side == "party" else FOES)
                game.play(f"GM: add {like} at {creature.at[0]},{creature.at[1]} as {creature.name}")
            elif waiting:
                game.play(f"{waiting.pop()}: auto")
            else:
                game.play("end")
                waiting = [*game.rules.turn(game.state).names]
        game.rolled.clear()


def blocks_kept() -> int:
    """Without what is in caches of a fixed size, which take thousands of steps to fill but cannot grow for ever."""
    kind = type(lru_cache(print))
    for cache in [thing for thing in gc.get_objects() if type(thing) is kind]:
        if cache.cache_info().maxsize is not None:
            cache.cache_clear()
    gc.collect()
    return sys.getallocatedblocks()


def measure(steps: int = STEPS) -> Figures:
    chance, blocks = random.Random(1), []
    with tempfile.TemporaryDirectory() as folder:
        field, new, long = (Path(folder, name) for name in ("field.toml", "new.vtt", "long.vtt"))
        field.write_text(battlefield(), "utf-8")
        open_game(field, seed=1, save=new).close()
        with open_game(field, seed=1, save=long) as game:
            for goal in (steps // 5, steps):
                play_until(game, goal, chance)
                blocks.append(blocks_kept())

        def opening(save: Path) -> float:
            return min(repeat(lambda: open_game(save).close(), number=1, repeat=20))

        def running(*arguments: str) -> tuple[float, float]:
            def once(save: Path) -> float:
                run = partial(subprocess.run, [sys.executable, *arguments, save], check=True, stdout=subprocess.DEVNULL)
                return min(repeat(run, number=1, repeat=3))

            return once(new), once(long)

        return Figures(
            megabytes=long.stat().st_size / 1e6,
            opening=(opening(new), opening(long)),
            starting=running("-c", "import sys, vtt; vtt.open_game(sys.argv[1])"),
            printing=running("-m", "vtt", "run"),
            blocks=(blocks[0], blocks[1]),
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["VTT_HOME"] = home
        found = measure()
    print(f"{STEPS:,} steps with {CREATURES} creatures: {found.megabytes:.1f} MB")
    times = {"open_game": found.opening, "a process that opens it": found.starting}
    for what, (new, long) in (times | {"vtt run, with the whole log": found.printing}).items():
        print(f"{what}: {long * 1000:.1f} ms, and {new * 1000:.1f} ms for a new save: {long / new:.2f} times")
    print(f"allocated blocks: {found.blocks[0]:,} after {STEPS // 5:,} steps, {found.blocks[1]:,} after all")
