"""The one error that reading or writing any of our files raises."""

from pathlib import Path


class FileError(Exception):
    """A file cannot be used. Each problem names its line or key, and its cause."""

    def __init__(self, source: Path | str, *problems: str) -> None:
        super().__init__(source, *problems)
        self.source, self.problems = source, problems

    def __str__(self) -> str:
        return "\n".join(f"{self.source}: {problem}" for problem in self.problems)
