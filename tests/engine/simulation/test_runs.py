import time

import icepool
import pytest

from tests.table import table
from vtt.engine.simulation.fight import Fight
from vtt.engine.simulation.runs import Simulation, Summary


def summary(party, foes=0, draws=0, falling=0.0):
    wins = {"party": party, "foes": foes}
    return Summary(foes=("G",), wins=wins, draws=draws, rounds={}, falling={"A": falling}, falls={})


def simulation(game, runs, seed=1, cores=None):
    return Simulation(game.game.rules, game.game.library, game.state, None, runs, seed, cores)


def result(running):
    while not running.done:
        running.poll()
        time.sleep(0.01)
    return running.poll()


def test_another_packages_ruleset_gives_the_exact_chance_on_any_number_of_cores(brawl):
    game = table(brawl, "AG")
    one, two = (result(simulation(game, 400, cores=cores)) for cores in (1, 2))
    assert one == two
    assert ([*one.rounds], [*one.falls]) == ([*two.rounds], [*two.falls])
    # The hero strikes first, and so wins unless it needs more punches than the foe.
    over_by = [0, *(float((n @ icepool.d4).probability(">=", 6)) for n in range(1, 7))]
    exact = sum((over_by[n] - over_by[n - 1]) * (1 - over_by[n - 1]) for n in range(1, 7))
    assert one.interval[0] < exact < one.interval[1]
    assert (one.runs, sum(one.rounds.values()), one.trouble) == (400, 400, "")
    assert one.falling == {"A": one.wins["foes"] / 400}
    assert one.falls == {((1, 0), "foes"): one.wins["party"], ((0, 0), "party"): one.wins["foes"]}


def test_another_seed_gives_other_fights(brawl):
    game = table(brawl, "AG")
    encounters = [Fight(game.game.rules, game.game.library, game.state, None, seed) for seed in (1, 2, -1)]
    assert len({tuple(map(encounter.fight, range(20))) for encounter in encounters}) == 3


def test_it_reports_as_it_goes_and_keeps_its_results_when_stopped(brawl):
    running = simulation(table(brawl, "AG"), 10**9)
    while not (so_far := running.poll().runs) and not running.done:
        time.sleep(0.01)
    assert not running.done
    running.stop()
    assert running.done
    assert running.poll().runs >= so_far > 0


@pytest.mark.parametrize(
    ("wins", "runs", "interval"),
    [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611)), (20, 20, (0.8389, 1)), (0, 0, (0, 1))],
)
def test_the_interval_is_wilsons(wins, runs, interval):
    assert summary(wins, runs - wins).interval == pytest.approx(interval, abs=1e-4)


@pytest.mark.parametrize(
    ("figures", "verdict"),
    [
        (summary(5), "Too early to say"),
        (summary(99, 1), "Easy"),
        (summary(99, 1, falling=0.8), "Fair"),
        (summary(75, 25), "Fair"),
        (summary(50, 50), "Hard"),
        (summary(20, 80), "Deadly"),
        (summary(2, 98), "Hopeless"),
        (summary(30, 10, 60), "Stalemate"),
    ],
)
def test_the_verdict(figures, verdict):
    assert figures.verdict.partition(":")[0] == verdict
