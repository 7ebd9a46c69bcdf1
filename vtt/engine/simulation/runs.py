"""Is this fight fair? Plays it many times in the background, and sums up what happened."""

import os
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist

from vtt.board.squares import Square
from vtt.engine.model.library import Library
from vtt.engine.model.state import SIDES, GameState
from vtt.engine.model.view import Side
from vtt.engine.ruleset import Rules
from vtt.engine.simulation.fight import Fight, groups
from vtt.engine.simulation.workers import Workers

__all__ = ["Simulation", "Summary", "groups"]

_Z = NormalDist().inv_cdf(0.975)
_FEWEST_FOR_A_VERDICT = 20
_COSTLY = 0.5
"""Heroes who fall in an average fight, from which a sure win is no easy one."""


@dataclass(frozen=True, kw_only=True)
class Summary:
    """Of the fights finished so far. It does not depend on the order in which they finished."""

    foes: tuple[str, ...]
    wins: Mapping[Side, int]
    draws: int
    rounds: Mapping[int, int]
    """How many fights lasted each number of rounds, shortest first."""
    falling: Mapping[str, float]
    """Each hero's chance of falling at least once, in map order."""
    falls: Mapping[tuple[Square, Side], int]
    """How often a creature of a side fell on a square, most often first."""
    trouble: str = ""
    """Why the simulation broke off, if it did."""

    @property
    def runs(self) -> int:
        return sum(self.wins.values()) + self.draws

    @property
    def win_rate(self) -> float:
        """The party's, from 0 to 1. A draw is not a win."""
        return self.wins["party"] / max(self.runs, 1)

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the win rate."""
        runs = self.runs
        wins = self.wins["party"]
        middle = (wins + _Z**2 / 2) / (runs + _Z**2)
        half = _Z * sqrt(wins * (1 - self.win_rate) + _Z**2 / 4) / (runs + _Z**2)
        return middle - half if wins else 0.0, middle + half if wins < runs else 1.0

    @property
    def mean_rounds(self) -> float:
        return sum(length * fights for length, fights in self.rounds.items()) / max(self.runs, 1)

    @property
    def verdict(self) -> str:
        """A word or two, a colon, and what that means at the table."""
        rate = self.win_rate
        if self.runs < _FEWEST_FOR_A_VERDICT:
            return "Too early to say: it takes more fights to tell."
        if self.draws > self.runs / 2:
            return "Stalemate: most fights end with no winner. The sides may be unable to reach or hurt each other."
        if rate >= 0.95 and sum(self.falling.values()) < _COSTLY:
            return "Easy: the party nearly always wins, and most often with everyone standing."
        if rate >= 0.7:
            return "Fair: the party should win, but someone may fall."
        if rate >= 0.4:
            return "Hard: it could go either way."
        if rate >= 0.1:
            return "Deadly: the party will probably not win."
        return "Hopeless: the party almost never wins."


class Simulation:
    """Starts at once, in other processes. Raises Refusal if a side has nobody, or a name is no standing foe's.

    Without `foes` the nearest group fights, and without `cores` all are used.
    """

    def __init__(
        self,
        rules: Rules,
        library: Library,
        state: GameState,
        foes: Sequence[str] | None,
        runs: int,
        seed: int,
        cores: int | None = None,
    ) -> None:
        self.runs = runs
        self._encounter = Fight(rules, library, state, foes, seed)
        self._winners: Counter[Side | None] = Counter()
        self._rounds: Counter[int] = Counter()
        self._fallen: Counter[str] = Counter()
        self._falls: Counter[tuple[Square, Side]] = Counter()
        self._workers = Workers(self._encounter.fight, runs, min(cores or _cores(), _cores()))

    @property
    def done(self) -> bool:
        """Finished, stopped or broken off. From then on `poll` gives the final result."""
        return self._workers.done

    def poll(self) -> Summary:
        """The results so far. It never waits."""
        while self._workers.results:
            outcome = self._workers.results.popleft()
            self._winners[outcome.winner] += 1
            self._rounds[outcome.rounds] += 1
            self._fallen.update({fall.name for fall in outcome.falls})
            self._falls.update((fall.at, fall.side) for fall in outcome.falls)
        runs = max(self._winners.total(), 1)
        return Summary(
            foes=self._encounter.foes,
            wins={side: self._winners[side] for side in SIDES},
            draws=self._winners[None],
            rounds=dict(sorted(self._rounds.items())),
            falling={hero: self._fallen[hero] / runs for hero in self._encounter.party},
            falls=dict(sorted(self._falls.items(), key=lambda entry: (-entry[1], entry[0]))),
            trouble=self._workers.trouble,
        )

    def stop(self) -> None:
        """Ends every worker now. The finished fights still count."""
        self._workers.stop()


def _cores() -> int:
    """Those that this process may use, which in a container are fewer than the machine has."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
