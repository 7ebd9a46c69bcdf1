"""Whole frames of the real window, in full-screen blits."""

import os
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path
from statistics import median
from time import thread_time

import numpy as np
import pygame

from benchmarks import scenes
from benchmarks.player import FULL_HD, ULTRA_HD, Player, blit
from benchmarks.rows import Row, costs
from vtt.board.paths import route
from vtt.board.squares import MAX_SIDE, Square, shifted
from vtt.engine.bundled_files import ROOT

SCRIPTS = {"panning": Player.pan, "zooming": Player.zoom, "dragging": Player.drag}
NO_TOMB = "needs `--tomb FILE`"


def tomb_file() -> Path | None:
    name = os.environ.get("VTT_BENCHMARK_TOMB")
    return Path(name) if name else None


def _high(frames: list[float]) -> float:
    return float(np.percentile(frames, 95))


def _filmed(
    player: Player, scripts: Mapping[str, Callable[[Player], None]] = SCRIPTS
) -> Iterator[tuple[str, list[float], float]]:
    """What is being done, its frames, and the blit from just before and after them."""
    for doing, script in scripts.items():
        player.reset()
        before = blit(player.size)
        frames = player.timed(script)
        yield doing, frames, (before + blit(player.size)) / 2


def _at(name: str, size: tuple[int, int], most: float) -> Iterator[Row]:
    with Player(scenes.dungeon(200), size) as player:
        for doing, frames, baseline in _filmed(player, {"blows landing": Player.fight, **SCRIPTS}):
            yield costs(f"{name} frame, {doing} (95th percentile)", _high(frames), "blit", baseline, most)


full_hd = partial(_at, "1080p", FULL_HD, 12)
ultra_hd = partial(_at, "4K", ULTRA_HD, 10)


def _lit_at(name: str, size: tuple[int, int], most: float) -> Iterator[Row]:
    with Player(scenes.night(200), size) as player:
        for doing, frames, baseline in _filmed(player, {"a torch walking": Player.walk, **SCRIPTS}):
            yield costs(
                f"{name} frame with 12 lights, {doing} (95th percentile)", _high(frames), "blit", baseline, most
            )


lit_full_hd = partial(_lit_at, "1080p", FULL_HD, 24)
lit_ultra_hd = partial(_lit_at, "4K", ULTRA_HD, 12)


def tomb() -> Iterator[Row]:
    if (path := tomb_file()) is None:
        yield Row("1080p frame on the tomb (slowest)", None, ("≤", 60), baseline=NO_TOMB)
        return
    with Player(scenes.tomb(path)) as player:
        for doing, frames, baseline in _filmed(player):
            yield costs(f"1080p frame on the tomb, {doing} (slowest)", max(frames), "blit", baseline, 60)
        player.reset()
        flips = player.timed(Player.flip)
        yield costs("1080p frame on the tomb, flipping the view (slowest)", max(flips), "blit", blit(FULL_HD), 150)


def bundled() -> Iterator[Row]:
    """Each map as the party finds it, and then all of it, in the GM's view."""
    slowest: dict[str, list[tuple[float, str]]] = {}
    scripts = {"panning": Player.pan, "zooming": Player.zoom, "flipping the view": Player.flip}
    for path in sorted((ROOT / "maps").glob("*.toml")):
        with Player(scenes.saved(path)) as player:
            for _ in range(2):
                for doing, script in scripts.items():
                    player.reset()
                    slowest.setdefault(doing, []).append((max(player.timed(script)), path.stem))
                player.key(pygame.K_v)
    for doing, frames in slowest.items():
        seconds, name = max(frames)
        yield costs(f"1080p frame on a bundled map, {doing} (slowest, on {name})", seconds, "blit", blit(FULL_HD), 150)


def larger() -> Iterator[Row]:
    """The two windows take turns, so that a busy machine slows both alike."""
    with Player(scenes.dungeon(200)) as usual, Player(scenes.dungeon(640)) as large:
        for doing, script in SCRIPTS.items():
            frames: dict[Player, list[float]] = {usual: [], large: []}
            for player in (usual, large, large, usual):
                player.reset()
                frames[player] += player.timed(script)
            work = f"1080p frame on 640 × 640, {doing} (95th percentile)"
            yield costs(work, _high(frames[large]), "200 × 200", _high(frames[usual]), 1.3)


def idle() -> Iterator[Row]:
    for dark, flicker, what in (
        (False, False, "water in view"),
        (True, False, "water and 12 steady lights"),
        (True, True, "12 flickering lights"),
    ):
        with Player(scenes.dungeon(200, dark=dark)) as player:
            player.app.settings.flicker = flicker
            seconds = []
            for _ in range(5):
                started = thread_time()
                for _ in range(25):
                    player.frame(seconds=1 / 25)
                seconds.append(thread_time() - started)
            yield costs(f"a second of an idle window, with {what}", median(seconds), "blit", blit(FULL_HD))


def unreachable() -> Iterator[Row]:
    """The search for a way could cover the whole map."""
    with Player(scenes.dungeon(MAX_SIDE)) as player:
        choices = player.screen.seat.choices
        assert choices and choices.mover and choices.mover.gait
        gait, start, board = choices.mover.gait, player.square, choices.now.state.board
        sealed = shifted(start, scenes.SEALED)
        eastwards = (shifted(start, (x, 1)) for x in range(20, MAX_SIDE // 2, 7))
        lost = next(square for square in eastwards if board[square] == "." and not route(gait, start, [square]))

        def row(work: str, square: Square) -> Row:
            slowest = max(player.timed(lambda player: player.point_at(square)))
            return costs(f"on {MAX_SIDE} × {MAX_SIDE}, {work}", slowest, "blit", blit(FULL_HD), 60)

        yield row("hovering over a sealed square", sealed)
        player.step((0, 1))
        yield row("dragging onto a sealed square", sealed)
        yield row("dragging so far that the search gives up", lost)
