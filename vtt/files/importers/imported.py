"""What every importer gives back, and the shapes that other tools' files have in common."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, model_validator

from vtt.board.board import Board
from vtt.board.squares import MAX_SIDE
from vtt.files.pictures import size_of

Progress = Callable[[str, float], None]

Number = Annotated[float, Field(ge=-1e6, le=1e6)]
Integer = Annotated[int, Field(ge=-1_000_000, le=1_000_000)]
Words = Annotated[str, Field(max_length=20_000)]


@dataclass(frozen=True)
class Imported:
    name: str
    board: Board
    pictures: dict[str, bytes]
    """By key. The board's background is one of them."""
    left_out: tuple[str, ...]
    """Sentences for the GM about what was dropped, changed or guessed."""


class Foreign(BaseModel):
    """Part of another tool's file: unknown keys are ignored, and a null is a missing key."""

    model_config = ConfigDict(allow_inf_nan=False, coerce_numbers_to_str=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, raw: object) -> object:
        return {key: value for key, value in raw.items() if value is not None} if isinstance(raw, dict) else raw


class ForeignPoint(Foreign):
    x: Number = 0
    y: Number = 0


def check_size(width: int, height: int) -> None:
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        raise ValueError(f"the map has {width} × {height} squares; a side must have from 1 to {MAX_SIDE}")


def scaling_note(original: bytes, kept: bytes) -> tuple[str, ...]:
    """A line if the picture that is kept is smaller than the one in the file."""
    before, after = max(size_of(original)), max(size_of(kept))
    return (f"The picture was scaled down from {before:,} to {after:,} pixels.",) if after < before else ()


def tally(counts: dict[str, int]) -> tuple[str, ...]:
    """A line for each thing that occurred: `Lights left out: 2.`"""
    return tuple(f"{what}: {count}." for what, count in counts.items() if count)
