"""`vtt simulate`"""

import json
import sys
import time
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator, Mapping
from math import ceil

from pydantic import JsonValue
from tqdm import tqdm

from vtt.board.squares import written
from vtt.commands.notices import print_notices
from vtt.engine.model.state import SIDES
from vtt.engine.orders.refusal import Refusal, listed
from vtt.engine.simulation.runs import Simulation, Summary
from vtt.files.errors import FileError, one_line
from vtt.files.opening import open_game

_BAR_WIDTH, _MOST_BARS, _MOST_SQUARES = 30, 12, 4


def main(options: Namespace) -> int:
    with open_game(options.source, seed=options.seed) as game:
        print_notices(game)
        state = game.state
        seed = state.seed if options.seed is None else options.seed
        try:
            simulation = Simulation(game.rules, game.library, state, options.foes, options.runs, seed, options.cores)
        except Refusal as refusal:
            raise FileError(options.source, str(refusal)) from None
    interrupted = _watch(simulation)
    summary = simulation.poll()
    if summary.trouble:
        raise FileError(options.source, f"the simulation broke off after {summary.runs} fights: {summary.trouble}")
    if options.json:
        print(json.dumps({"map": state.name, "rules": game.rules.name, "seed": seed, **_figures(summary)}))
    else:
        left_out = len(state.standing("foes")) - len(summary.foes)
        print(one_line(f"{state.name}: {listed(summary.falling, 'and')} against {listed(summary.foes, 'and')}"))
        print(f"Fights: {summary.runs:,}. Seed: {seed}." + (f" Foes left out: {left_out}." if left_out else ""))
        print(*map(one_line, _lines(summary)), sep="\n")
    return 130 if interrupted else 0


def _watch(simulation: Simulation) -> bool:
    """Waits for the end, and says whether Ctrl+C came first."""
    try:
        with tqdm(total=simulation.runs, unit="fight", leave=False, disable=not sys.stderr.isatty()) as bar:
            while not simulation.done:
                time.sleep(0.05)
                bar.update(simulation.poll().runs - bar.n)
    except KeyboardInterrupt:
        return True
    finally:
        simulation.stop()
    return False


def _figures(summary: Summary) -> dict[str, JsonValue]:
    return {
        "foes": [*summary.foes],
        "runs": summary.runs,
        "wins": {side: summary.wins[side] for side in SIDES},
        "draws": summary.draws,
        "win_rate": summary.win_rate,
        "interval": [*summary.interval],
        "mean_rounds": summary.mean_rounds,
        "rounds": {str(length): fights for length, fights in summary.rounds.items()},
        "falling": {**summary.falling},
        "falls": [{"at": [*at], "side": side, "count": count} for (at, side), count in summary.falls.items()],
        "verdict": summary.verdict,
    }


def _lines(summary: Summary) -> Iterator[str]:
    yield ""
    yield summary.verdict
    if not (runs := summary.runs):
        return
    low, high = summary.interval
    yield ""
    yield f"The party wins {summary.win_rate:.1%} (95% interval: {low:.1%} to {high:.1%})"
    yield from _chart({side: summary.wins[side] / runs for side in SIDES} | {"draw": summary.draws / runs})
    yield ""
    yield f"Rounds ({summary.mean_rounds:.1f} on average)"
    yield from _chart({span: fights / runs for span, fights in _spans(summary.rounds).items()})
    yield ""
    yield "Chance of falling"
    yield from _chart(summary.falling)
    if summary.falls:
        yield ""
        yield "Where they fall"
    for side in SIDES:
        places = [f"{count:,} at {written(at)}" for (at, whose), count in summary.falls.items() if whose == side]
        if places:
            yield f"  {side:5}  {'; '.join(places[:_MOST_SQUARES])}"


def _spans(rounds: Mapping[int, int]) -> dict[str, int]:
    """The fights by length, in as many equal spans of rounds as make a small chart."""
    first, last = min(rounds), max(rounds)
    width = ceil((last - first + 1) / _MOST_BARS)
    spans = Counter[str]()
    for length in range(first, last + 1):
        start = length - (length - first) % width
        spans[f"{start}–{start + width - 1}" if width > 1 else str(start)] += rounds.get(length, 0)
    return spans


def _chart(shares: Mapping[str, float]) -> Iterator[str]:
    width = max(map(len, shares))
    for label, share in shares.items():
        halves = round(2 * _BAR_WIDTH * share)
        yield f"  {label:{width}}  {share:6.1%} {'█' * (halves // 2)}{'▌' * (halves % 2)}".rstrip()
