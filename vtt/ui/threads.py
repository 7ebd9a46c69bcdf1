"""Work in a thread, so that the windows stay alive."""

from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread
from typing import TypeVar

T = TypeVar("T")
PATIENCE = 0.004
"""The seconds that a frame waits for such work, so that quick work shows with the click that caused it."""


def started(work: Callable[[], T], *, in_thread: bool = True) -> Future[T]:
    """The work's result or its error, to come. Unlike an executor's thread, this one never holds up quitting."""
    future = Future[T]()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    if in_thread:
        Thread(target=run, daemon=True).start()
    else:
        run()
    return future
