"""The games that are measured. Each has a save on disk, as at a table."""

from dataclasses import replace
from functools import partial
from math import dist
from pathlib import Path
from random import Random
from typing import cast

import numpy as np
import tomlkit

from vtt import open_game
from vtt.board.memory import learn
from vtt.board.terrain import Codes, grid_of
from vtt.engine.referees.referee import GameReferee
from vtt.files.folders import SAVE_SUFFIX, unused, user_folder
from vtt.files.opening import SavedGame
from vtt.rulesets.skirmish.sheet import Sheet

HEROES = "Brenna", "Fenn", "Isolde", "Osric"
FOES = "Goblin Cutter", "Goblin Archer", "Goblin Shaman", "Skeleton", "Wild Dog", "Orc Reaver"
SEALED = -3, -4
"""From the middle of the dungeon: a square that can be seen, with crates all round it."""
_COLORS = "#ffb866", "#66b8ff", "#ff7040"
_HALL = 19, 11
_PARTY = (0, 0), (-12, 5), (12, -5), (1, 7)


def saved(source: str | Path) -> SavedGame:
    return open_game(source, seed=1, save=unused(user_folder(), "game", SAVE_SUFFIX))


def dungeon(side: int, foes: int = 196, *, dark: bool = False) -> SavedGame:
    """Rooms with doors, pools and obstacles, six in seven of them explored, and a fight in the hall in the middle.

    Whatever the size of the map, the same lies round its middle. The foes have all HP levels.
    If it is `dark`, the hall has 12 lights, the first hero a torch and the second darkvision.
    """
    middle, chance = side // 2, Random(1)
    codes = _terrain(side)
    free = [
        (x, y)
        for y in range(-_HALL[1], _HALL[1] + 1)
        for x in range(-_HALL[0], _HALL[0] + 1)
        if codes[middle + y, middle + x] == ord(".") and (x, y) not in (*_PARTY, SEALED) and abs(x) + abs(y) > 2
    ]
    places = [*_PARTY, (1, 0), *chance.sample(free, foes - 1)]
    kinds = [(hero, hero, "party") for hero in HEROES]
    kinds += [(FOES[n % 6], f"{FOES[n % 6]} {n // 6 + 1}", "foes") for n in range(foes)]
    creatures = [
        {"like": like, "name": name, "side": whose, "at": [middle + x, middle + y]}
        for (like, name, whose), (x, y) in zip(kinds, places, strict=True)
    ]
    path = unused(user_folder(), "dungeon", ".toml")
    table = {"format": 1, "rules": "skirmish", "grid": "\n".join(grid_of(codes)), "creature": creatures}
    if dark:
        table["creature"] = [{**creatures[0], "light": 5}, {**creatures[1], "darkvision": 8}, *creatures[2:]]
        lamps = (min(free, key=partial(dist, (x, y))) for x in (-15, -5, 5, 15) for y in (-8, 0, 8))
        lights = [{"at": [middle + x, middle + y], "radius": 6, "color": _COLORS[x % 3]} for x, y in lamps]
        table |= {"dark": True, "light": lights}
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(tomlkit.dumps(table), "utf-8")

    def well_under_way(referee: GameReferee) -> None:
        state = referee.state
        y, x = np.indices((side, side)) - middle
        known = learn(state.known, state.board, ((x + 6) // 13 + (y + 5) // 11) % 7 != 3)
        foes = cast(list[Sheet], state.standing("foes"))
        hurt = (replace(foe, hp=chance.randint(1, foe.hp)) for foe in foes)
        referee.state = replace(state.with_creatures(*hurt), known=known)

    game = saved(path)
    game.amend("Explored", well_under_way)
    game.play("start")
    return game


def night(side: int) -> SavedGame:
    return dungeon(side, dark=True)


def _terrain(side: int) -> Codes:
    y, x = np.indices((side, side)) - side // 2
    scatter = np.random.default_rng(1).choice(np.frombuffer(b".oT%", np.uint8), (97, 97), p=[0.95, 0.02, 0.02, 0.01])
    codes: Codes = scatter[y % 97, x % 97]
    pool = np.hypot(x % 26 - 8, y % 22 - 5)
    codes[pool < 3.5], codes[pool < 2] = ord("~"), ord("=")
    rooms = (abs(x) > _HALL[0]) | (abs(y) > _HALL[1])
    across, down = (x + 6) % 13, (y + 5) % 11
    codes[rooms & ((across == 0) | (down == 0))] = ord("#")
    codes[rooms & (across == 0) & (down == 5)] = ord("+")
    codes[rooms & (across == 6) & (down == 0)] = ord(".")
    codes[np.maximum(abs(x - SEALED[0]), abs(y - SEALED[1])) == 1] = ord("o")
    codes[abs(x) + abs(y) <= 2] = ord(".")
    for spot in (*_PARTY, SEALED):
        codes[(x == spot[0]) & (y == spot[1])] = ord(".")
    return codes


def tomb(path: Path) -> SavedGame:
    """All of its picture is explored, and the party and a dozen foes stand about its middle."""
    game = saved(path)
    board = game.state.board
    squares = board.nearest((board.size[0] // 2, board.size[1] // 2), lambda square: sum(square) % 3 == 0)
    for name, (x, y) in zip((*HEROES, *FOES, *FOES), squares, strict=False):
        game.play(f"GM: add {name} at {x},{y}")

    def explore(referee: GameReferee) -> None:
        known = learn(referee.state.known, board, np.ones(board.size[::-1], np.bool_))
        referee.state = replace(referee.state, known=known)

    game.amend("Explored", explore)
    game.play("start")
    return game
