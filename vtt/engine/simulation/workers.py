"""Runs numbered jobs in other processes. Unlike the standard pools, it can stop them at once and notices a dead one.

It imports nothing of ours, so that a new process is deaf to Ctrl+C before it loads anything slow.
"""

import multiprocessing
import pickle
import signal
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from threading import Lock, Thread
from typing import Generic, TypeVar

T = TypeVar("T")


class Workers(Generic[T]):
    """Calls `job(0)` to `job(count - 1)`. The job and its results must be picklable. Nothing here waits for a job."""

    def __init__(self, job: Callable[[int], T], count: int, cores: int) -> None:
        self.results: deque[T] = deque()
        """In the order that they finish. Whoever reads them takes them out."""
        self.trouble = ""
        """Why the jobs were given up, if they were."""
        self._job = pickle.dumps(job)
        self._processes: list[BaseProcess] = []
        self._lock = Lock()
        self._stopped = False
        shares = [range(first, count, cores) for first in range(min(cores, count))]
        self._threads = [Thread(target=self._follow, args=(share,), daemon=True) for share in shares]
        for thread in self._threads:
            thread.start()

    @property
    def done(self) -> bool:
        return not any(thread.is_alive() for thread in self._threads)

    def stop(self) -> None:
        self._kill()
        for thread in self._threads:
            thread.join()

    def _kill(self, trouble: str = "") -> None:
        with self._lock:
            if not self._stopped:
                self._stopped = True
                self.trouble = trouble
                for process in self._processes:
                    process.kill()

    def _follow(self, share: range) -> None:
        # A forked copy of a process that has windows and threads is unsafe, and Windows cannot fork.
        context = multiprocessing.get_context("spawn")
        process = None
        try:
            ours, theirs = context.Pipe()
            with ours:
                with theirs, self._lock:
                    if self._stopped:
                        return
                    starting = context.Process(target=_work, args=(theirs, share), daemon=True)
                    starting.start()
                    self._processes.append(process := starting)
                # On Windows the pipe does not break if the process ends before it has taken its end of it.
                if ours not in wait([ours, process.sentinel]):
                    raise EOFError
                ours.recv_bytes()
                ours.send_bytes(self._job)
                for _ in share:
                    result, trouble = ours.recv()
                    if trouble:
                        self._kill(trouble)
                        return
                    self.results.append(result)
        except (EOFError, OSError) as error:
            self._kill("a worker process ended early" if process else f"a worker process could not start: {error}")
        finally:
            if process:
                process.join()


def _work(pipe: Connection, share: range) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # The pipe breaks if the program that started this one is gone.
    with suppress(EOFError, OSError):
        pipe.send_bytes(b"ready")
        try:
            job = pickle.loads(pipe.recv_bytes())
            for number in share:
                pipe.send((job(number), ""))
        except Exception as error:
            pipe.send((None, f"{type(error).__name__}: {error}"))
