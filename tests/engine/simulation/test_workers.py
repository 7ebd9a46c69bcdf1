import multiprocessing
import os
import time
from threading import Thread

import pytest

from vtt.engine.simulation.workers import Workers


def finished(workers):
    deadline = time.monotonic() + 60
    while not workers.done and time.monotonic() < deadline:
        time.sleep(0.01)
    assert workers.done
    return workers


@pytest.mark.parametrize(("count", "cores"), [(7, 3), (1, 2), (0, 2)])
def test_every_job_is_done_once(count, cores):
    workers = finished(Workers(str, count, cores))
    assert (sorted(workers.results), workers.trouble) == ([*map(str, range(count))], "")


@pytest.mark.parametrize("once_busy", [False, True])
def test_stopping_leaves_no_process(once_busy):
    before = multiprocessing.active_children()
    workers = Workers(time.sleep, 1000, 2)
    while once_busy and not workers.results and not workers.done:
        time.sleep(0.01)
    workers.stop()
    assert (workers.done, workers.trouble, multiprocessing.active_children()) == (True, "", before)


def test_a_worker_can_be_stopped_while_it_starts():
    workers = Workers(time.sleep, 1000, 1)
    while not multiprocessing.active_children() and not workers.done:
        time.sleep(0.001)
    Thread(target=workers.stop, daemon=True).start()
    assert finished(workers).trouble == ""


def test_a_job_that_raises_ends_them_all_with_its_cause():
    assert "ZeroDivisionError" in finished(Workers((1).__truediv__, 10**9, 2)).trouble


def test_a_worker_that_dies_is_noticed():
    assert "ended early" in finished(Workers(os._exit, 2, 2)).trouble
