"""One measured figure, and its line in the table."""

from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Literal

HEADING = "| work | measured | baseline | result | target | |\n|---|--:|---|--:|--:|---|"

Target = tuple[Literal["≤", "≥"], float]


@dataclass(frozen=True)
class Row:
    work: str
    result: float | None
    """None if it could not be measured, and then `baseline` says why."""
    target: Target | None = None
    measured: str = ""
    baseline: str = ""
    unit: str = "×"

    @property
    def missed(self) -> bool:
        if self.result is None or self.target is None:
            return False
        sign, limit = self.target
        return self.result > limit if sign == "≤" else self.result < limit

    def __str__(self) -> str:
        target = f"{self.target[0]} {self.target[1]:g}{self.unit}" if self.target else ""
        result = "" if self.result is None else f"{_rounded(self.result)}{self.unit}"
        verdict = "skipped" if self.result is None else "**miss**" if self.missed else "ok" if target else ""
        return f"| {' | '.join((self.work, self.measured, self.baseline, result, target, verdict))} |"


def measured(group: str) -> list[Row]:
    """The rows of a function named as in `frames:idle`. Its module is imported only now."""
    return list(resolve_name(f"benchmarks.{group}")())


def costs(work: str, seconds: float, baseline: str, its_seconds: float, most: float | None = None) -> Row:
    """How many times its baseline the work takes."""
    target: Target | None = None if most is None else ("≤", most)
    return Row(work, seconds / its_seconds, target, _time(seconds), f"{baseline}: {_time(its_seconds)}")


def gains(work: str, seconds: float, baseline: str, its_seconds: float, least: float | None = None) -> Row:
    """How many times faster than its baseline the work is."""
    target: Target | None = None if least is None else ("≥", least)
    return Row(work, its_seconds / seconds, target, _time(seconds), f"{baseline}: {_time(its_seconds)}")


def _time(seconds: float) -> str:
    return f"{_rounded(seconds)} s" if seconds >= 1 else f"{_rounded(seconds * 1000)} ms"


def _rounded(number: float) -> str:
    return f"{number:,.{0 if number >= 100 else 1 if number >= 3 else 2}f}"
