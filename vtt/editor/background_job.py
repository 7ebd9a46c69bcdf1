"""Work that follows each edit, done in a thread so that no stroke waits for it."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from functools import partial
from typing import Generic, TypeVar

from vtt.ui.threads import PATIENCE, started

S = TypeVar("S")
T = TypeVar("T")


class BackgroundJob(Generic[S, T]):
    """A job that runs in a thread whenever its subject, such as the draft, changes.

    It skips the subjects that come and go while it is busy.
    """

    def __init__(self, job: Callable[[S], T], result: T) -> None:
        self.result = result
        self._job = job
        self._subject: S | None = None
        self._future: Future[T] | None = None

    def follow(self, subject: S, patience: float | None = PATIENCE) -> bool:
        """Starts the job if the subject is new. True if there is a new result. Raises what the job raised."""
        if self._future is None and subject is not self._subject:
            self._subject, self._future = subject, started(partial(self._job, subject))
        if (future := self._future) is None or not wait([future], patience).done:
            return False
        self._future = None
        self.result = future.result()
        return True

    def finish(self, subject: S) -> T:
        """Waits for the result for this subject."""
        while self.follow(subject, None):
            pass
        return self.result

    def close(self) -> None:
        if self._future:
            wait([self._future])
