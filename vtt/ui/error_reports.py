"""An unexpected error drops one action, is told once, and has its details kept in a file."""

import traceback
from contextlib import suppress
from datetime import datetime

from vtt.files.folders import user_folder


class ErrorReports:
    def __init__(self) -> None:
        self._met: set[tuple[type, str, int | None]] = set()

    def report(self, error: Exception) -> str | None:
        """What to tell the GM, or None if this error has been told before."""
        origin = traceback.extract_tb(error.__traceback__)[-1]
        if (key := (type(error), origin.filename, origin.lineno)) in self._met:
            return None
        self._met.add(key)
        log = user_folder() / "errors.log"
        with suppress(OSError):
            log.parent.mkdir(parents=True, exist_ok=True)
            with log.open("a", encoding="utf-8", errors="backslashreplace") as file:
                file.write(f"{datetime.now().astimezone():%Y-%m-%d %H:%M:%S}\n")
                traceback.print_exception(error, file=file)
        # The error's own words may name a secret, and this screen may be the projector's.
        return f"That could not be done, because of a fault in vtt. Nothing has changed.\nThe details are in {log}."
