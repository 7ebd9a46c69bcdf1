"""What the GM draws over a map in play: strokes of the pen, labels and templates. None of it changes a rule."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby, pairwise
from math import ceil, dist, floor
from typing import Annotated, Literal, get_args

from pydantic import Field

from vtt.board.checked_types import Flag, Name
from vtt.board.squares import Point, Square

Ink = Literal["red", "yellow", "green", "blue", "white"]
INKS: tuple[Ink, ...] = get_args(Ink)
MOST_POINTS, MOST_LENGTH = 10_000, 10_000
"""Of all the strokes on a map. The length is in squares."""
MOST_LABELS, LONGEST_LABEL = 200, 80
MOST_TEMPLATES, MOST_TEMPLATE_SQUARES = 50, 20_000

_Piece = tuple[Square, Point, Point, bool]
"""A straight part of a stroke within one square, and whether it ends at one of the stroke's own points."""


@dataclass(frozen=True, kw_only=True)
class Stroke:
    """A line of the pen. With one point it is a dot."""

    points: Annotated[tuple[Point, ...], Field(min_length=1)]
    color: Ink = "red"
    secret: Flag = False
    """It is for the GM alone."""

    @cached_property
    def squares(self) -> frozenset[Square]:
        return frozenset(square for square, *_ in self._pieces())

    def within(self, keeps: Callable[[Square], bool]) -> Iterator["Stroke"]:
        """What is left of it on the squares that are kept. It is cut exactly at their edges."""
        if all(map(keeps, self.squares)):
            yield self
        elif any(map(keeps, self.squares)):
            for is_kept, run in groupby(self._pieces(), lambda piece: keeps(piece[0])):
                if is_kept:
                    pieces = [*run]
                    bends = (end for _, _, end, is_own in pieces[:-1] if is_own)
                    yield replace(self, points=(pieces[0][1], *bends, pieces[-1][2]))

    def _pieces(self) -> Iterator[_Piece]:
        for a, b in pairwise(self.points) if self.points[1:] else [(self.points[0],) * 2]:
            crossings = (
                (line - start) / (end - start)
                for start, end in zip(a, b, strict=True)
                for line in range(floor(min(start, end)) + 1, ceil(max(start, end)))
            )
            for near, far in pairwise(sorted({0.0, 1.0, *crossings})):
                x, y = _along(a, b, (near + far) / 2)
                yield (floor(x), floor(y)), _along(a, b, near), _along(a, b, far), far == 1


def _along(a: Point, b: Point, share: float) -> Point:
    return round(a[0] + (b[0] - a[0]) * share, 4), round(a[1] + (b[1] - a[1]) * share, 4)


@dataclass(frozen=True, kw_only=True)
class Label:
    at: Square
    text: Name
    color: Ink = "red"
    secret: Flag = False


@dataclass(frozen=True, kw_only=True)
class Template:
    """A marked area, such as a spell's."""

    at: tuple[Square, ...]
    color: Ink = "red"
    secret: Flag = False


@dataclass(frozen=True, kw_only=True)
class Drawings:
    """All that is drawn on one map."""

    strokes: tuple[Stroke, ...] = ()
    labels: tuple[Label, ...] = ()
    templates: tuple[Template, ...] = ()

    def public(self) -> "Drawings":
        """Without what is for the GM alone."""
        return Drawings(
            strokes=tuple(stroke for stroke in self.strokes if not stroke.secret),
            labels=tuple(label for label in self.labels if not label.secret),
            templates=tuple(template for template in self.templates if not template.secret),
        )

    def within(self, keeps: Callable[[Square], bool]) -> "Drawings":
        """The parts that lie on the squares that are kept."""
        templates = (replace(template, at=tuple(filter(keeps, template.at))) for template in self.templates)
        return Drawings(
            strokes=tuple(part for stroke in self.strokes for part in stroke.within(keeps)),
            labels=tuple(label for label in self.labels if keeps(label.at)),
            templates=tuple(template for template in templates if template.at),
        )

    def erased(self, squares: frozenset[Square]) -> "Drawings":
        """With nothing on these squares. A template that is touched goes whole."""
        untouched = tuple(template for template in self.templates if squares.isdisjoint(template.at))
        return replace(self, templates=untouched).within(lambda square: square not in squares)

    def limit_passed(self) -> str | None:
        """What there is too much of, as it completes “A map has at most …”."""
        if sum(len(stroke.points) for stroke in self.strokes) > MOST_POINTS:
            return f"{MOST_POINTS:,} points in its strokes"
        if sum(dist(a, b) for stroke in self.strokes for a, b in pairwise(stroke.points)) > MOST_LENGTH:
            return f"{MOST_LENGTH:,} squares' length of strokes"
        if len(self.labels) > MOST_LABELS:
            return f"{MOST_LABELS} labels"
        if len(self.templates) > MOST_TEMPLATES or sum(len(t.at) for t in self.templates) > MOST_TEMPLATE_SQUARES:
            return f"{MOST_TEMPLATES} templates, of {MOST_TEMPLATE_SQUARES:,} squares in all"
        return None
