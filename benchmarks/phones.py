"""Six phones on loopback beside the real window, in a usual fight and in the largest."""

import json
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from itertools import count, cycle
from urllib.parse import urlsplit

import numpy as np
import pygame
from pydantic import JsonValue
from websockets.sync.client import ClientConnection, connect

from benchmarks import scenes
from benchmarks.player import FULL_HD, Player, blit
from benchmarks.rows import Row, costs
from vtt.board.squares import Square, centre, shifted
from vtt.ui.play.phones.switch import attach, switch_on

_TAPS = (0, 1), (-1, 1), (-1, 0), (0, -1)


class _Handset:
    def __init__(self, socket: ClientConnection, square: Square) -> None:
        self.socket, self.square = socket, square
        self.view: dict[str, JsonValue] = {}
        self._numbers = count(1)

    def send(self, **request: object) -> int:
        self.socket.send(json.dumps({"n": (number := next(self._numbers)), **request}))
        return number

    def ask(self, **request: object) -> float:
        """The seconds until the view that answers it has come."""
        started, number = time.perf_counter(), self.send(**request)
        while self.view.get("heard") != number:
            self.view |= json.loads(self.socket.recv(60))
        assert not self.view["refusal"], self.view["refusal"]
        return time.perf_counter() - started

    def tap(self, by: Square) -> dict[str, object]:
        return {"do": "tap", "at": centre(shifted(self.square, by)), "moment": self.view["moment"]}

    def confirmation(self) -> dict[str, object] | None:
        card = self.view["card"]
        go = card["go"] if isinstance(card, dict) else None
        return {"do": "press", "id": go["id"], "moment": self.view["moment"]} if isinstance(go, dict) else None


def _play(player: Player, handsets: list[_Handset]) -> tuple[list[float], list[float]]:
    """The times of first taps, and of those that move. The players take turns, a tenth of a second apart."""
    looks, moves = [], []
    try:
        for handset in handsets:
            handset.ask(**handset.tap(_TAPS[-1]))  # It reads what came during the pan.
        for by in _TAPS * 2:
            for handset in handsets:
                time.sleep(0.1)
                looks.append(handset.ask(**handset.tap(by)))
        for handset in handsets:
            for by in _TAPS:
                handset.ask(**handset.tap(by))
                if go := handset.confirmation():
                    time.sleep(0.5)
                    moves.append(handset.ask(**go))
                    break
    finally:
        player.app.running = False
    return looks, moves


def _pan_with_taps(handsets: list[_Handset], player: Player) -> None:
    """Each phone taps once in 60 frames."""
    frame, frames, taps = player.frame, count(), cycle([(h, by) for by in _TAPS for h in handsets])

    def with_taps(*events: pygame.Event, seconds: float = 1 / 60) -> None:
        if next(frames) % 10 == 0:
            handset, by = next(taps)
            handset.send(**handset.tap(by))
            time.sleep(0.02)
        frame(*events, seconds=seconds)

    player.frame = with_taps  # type: ignore[method-assign]
    player.pan()


def rows() -> Iterator[Row]:
    for foes in 12, 194:
        yield from _among(foes)


def _among(foes: int) -> Iterator[Row]:
    game = scenes.dungeon(200, foes)
    x, y = game.state.standing("party")[0].at
    for name, by in (("Fenn", -6), ("Osric", 6)):
        game.play(f"GM: add {name} at {x + by},{y + 3}")
    player = Player(game)  # Its program closes itself at the end of `run`.
    with ExitStack() as stack, ThreadPoolExecutor(1) as players:
        attach(phones := switch_on(player.app, "127.0.0.1", 0), player.screen.seat)
        place, handsets = urlsplit(phones.address), []
        for number, hero in enumerate(game.state.standing("party")):
            phones.seating.assign(hero.name, name := f"{number:032}")
            address, origin = f"ws://{place.netloc}{place.path}socket/{name}", {"Origin": f"http://{place.netloc}"}
            socket = connect(address, additional_headers=origin, proxy=None, max_size=None, max_queue=None)
            handsets.append(_Handset(stack.enter_context(socket), hero.at))
        framed = players.submit(lambda: [each.ask(do="frame", width=720, height=930, square=72) for each in handsets])
        while not framed.done():
            player.frame()
        framed.result()
        while phones.serve():
            pass
        for doing, script in ("are idle", Player.pan), ("each tap once a second", partial(_pan_with_taps, handsets)):
            work = f"{foes} foes: 1080p frame, panning while six phones {doing} (95th percentile)"
            yield costs(work, float(np.percentile(player.timed(script), 95)), "blit", blit(FULL_HD), 12)
        player.reset()
        played = players.submit(_play, player, handsets)
        player.app.run()
        for work, times in zip(("shows a path or odds", "moves"), played.result(), strict=True):
            high, usual = float(np.percentile(times, 95)) * 1000, f"median {np.median(times) * 1000:.0f} ms"
            work = f"{foes} foes, {len(handsets)} phones: from a tap that {work} to its view (95th percentile)"
            yield Row(work, high, ("≤", 100), usual, unit=" ms")
