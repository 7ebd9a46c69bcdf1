"""The one error that reading or writing any of our files raises."""

import re
from pathlib import Path

MOST_PROBLEMS = 200
"""Past so many, nobody reads on, and looking for more only keeps them waiting."""
_BREAK = re.compile(r"[\t\n\r\x85\u2028\u2029]+")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e]")


def one_line(text: str) -> str:
    """Safe to print: no name in it can start a line of its own, or give a terminal a command."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], _BREAK.sub(" ", text))


def cause_of(error: Exception) -> str:
    """The system's own words, without the number and the path."""
    return str(getattr(error, "strerror", None) or error)


class FileError(Exception):
    """A file cannot be used. Each problem names its line or key, and its cause."""

    def __init__(self, source: Path | str, *problems: str) -> None:
        if len(problems) > MOST_PROBLEMS:
            problems = (*problems[:MOST_PROBLEMS], f"has more problems than these {MOST_PROBLEMS}")
        super().__init__(source, *problems)
        self.source, self.problems = source, problems

    def __str__(self) -> str:
        return "\n".join(one_line(f"{self.source}: {problem}") for problem in self.problems)
