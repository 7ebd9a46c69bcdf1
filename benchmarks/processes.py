"""What is measured on whole processes: the launch, the simulator's cores, memory, long games and kills."""

import os
import resource
import subprocess
import sys
import time
from collections.abc import Iterator
from statistics import median

from benchmarks import kills, saves, scenes
from benchmarks.frames import NO_TOMB, SCRIPTS, tomb_file
from benchmarks.opponent import four_against_six
from benchmarks.player import FULL_HD, Player
from benchmarks.rows import Row, costs, gains
from vtt.engine.simulation.runs import Simulation
from vtt.files.libraries import bundled
from vtt.files.opening import SavedGame
from vtt.rulesets import ruleset

_TO_FIRST_FRAME = """
import os, vtt.cli, vtt.ui.app
vtt.ui.app.App.run = lambda app: os._exit(0 if app.tick(0) and not app.window.dialogs else 1)
vtt.cli.main(["play", "crypt"])
raise SystemExit("no window was opened")
"""
_FIGHTS = 1000
_KILLS = 12


def _running(code: str) -> float:
    started = time.perf_counter()
    subprocess.run([sys.executable, "-c", code], check=True)
    return time.perf_counter() - started


def launch() -> Iterator[Row]:
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # As when installed, vtt has bytecode, like the baseline.
    _running(_TO_FIRST_FRAME)
    ours, baseline = zip(*((_running(_TO_FIRST_FRAME), _running("import pygame_gui")) for _ in range(5)), strict=True)
    yield costs("from launch to the crypt's first frame", median(ours), "`import pygame_gui`", median(baseline), 6)


def _simulating(cores: int) -> float:
    state, started = four_against_six(0), time.perf_counter()
    simulation = Simulation(
        rules := ruleset("skirmish"),
        bundled(rules),
        state,
        [foe.name for foe in state.standing("foes")],
        _FIGHTS,
        1,
        cores,
    )
    while not simulation.done:
        time.sleep(0.02)
    if (summary := simulation.poll()).runs != _FIGHTS:
        raise AssertionError(summary.trouble)
    return time.perf_counter() - started


def _counting(cores: int) -> float:
    """Work that shares nothing, to show how much a second core can give on this machine."""
    code, started = f"for _ in range({60_000_000 // cores}): pass", time.perf_counter()
    for process in [subprocess.Popen([sys.executable, "-c", code]) for _ in range(cores)]:
        process.wait()
    return time.perf_counter() - started


def cores() -> Iterator[Row]:
    work = f"the simulator on two cores, {_FIGHTS:,} fights"
    if (os.cpu_count() or 1) < 2:
        yield Row(work, None, ("≥", 1.7), baseline="needs two cores")
    else:
        yield gains(work, _simulating(2), "one core", _simulating(1), 1.7)
        yield gains("a bare loop on two cores", _counting(2), "one core", _counting(1))


def _peak(game: SavedGame) -> float:
    """The most megabytes that this process has held, once it has been played with two 1080p windows."""
    with Player(game) as player:
        player.screen.open_table()
        player.window.dismiss()
        player.screen.projector.flip_curtain()
        assert player.app.table
        player.app.table.native.size = FULL_HD
        for script in SCRIPTS.values():
            player.reset()
            script(player)
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6


def memory() -> Iterator[Row]:
    yield Row("peak memory on the crypt, both windows", _peak(scenes.saved("crypt")), ("≤", 300), unit=" MB")


def tomb_memory() -> Iterator[Row]:
    path, work = tomb_file(), "peak memory on the tomb, both windows"
    yield Row(
        work, _peak(scenes.tomb(path)) if path else None, ("≤", 600), baseline="" if path else NO_TOMB, unit=" MB"
    )


def long_game() -> Iterator[Row]:
    found = saves.measure()
    (early, late), steps = found.blocks, f"{saves.STEPS:,} steps"
    before = f"after {saves.STEPS // 5:,}: {early:,}"
    yield Row(f"memory blocks after {steps}", late / early, ("≤", 1.05), f"{late:,}", before)
    yield Row(f"a save of {steps} with {saves.CREATURES} creatures", found.megabytes, ("≤", 25), unit=" MB")
    yield costs("opening that save", found.opening[1], "a new save", found.opening[0], 2)


def killed() -> Iterator[Row]:
    whole, tried = map(sum, zip(*kills.measure(_KILLS).values(), strict=True))
    yield Row(f"files left whole by {_KILLS} kills", 100 * whole / tried, ("≥", 100), f"{whole} of {tried}", unit="%")
