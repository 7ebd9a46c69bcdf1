"""Measuring a map in feet or metres."""

from dataclasses import dataclass
from math import floor

from vtt.board.squares import Square


def tidy(length: float) -> int | float:
    """A length as people write it: 30 and 1.5."""
    length = round(length, 6)
    return int(length) if length % 1 == 0 else length


@dataclass(frozen=True)
class Scale:
    """What a square measures, and what a diagonal step counts as."""

    square: float
    unit: str
    diagonal: float = 1
    """1, 2, or 1.5 for 1 and 2 in turn."""

    @property
    def stride(self) -> int:
        """What a straight step costs a gait. Where diagonals alternate, costs are in half squares."""
        return 2 if self.diagonal % 1 else 1

    def squares(self, length: float) -> int:
        """How many whole squares a length has."""
        return floor(length / self.square + 1e-6)

    def length(self, squares: float) -> int | float:
        return tidy(squares * self.square)

    def written(self, squares: float) -> str:
        """`25 ft`"""
        return f"{self.length(squares)} {self.unit}"

    def steps(self, a: Square, b: Square) -> int:
        """How many squares apart two are, as a move counts them."""
        short, long = sorted((abs(a[0] - b[0]), abs(a[1] - b[1])))
        return long - short + floor(short * self.diagonal)
