"""Where cards go over the map: off each other, over the least of what matters, and then not about."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import dist

from pygame import Rect

from vtt.board.squares import Square, centre
from vtt.engine.view import Arrow, Audience, Mark, View
from vtt.ui.spots import NOWHERE, Pos
from vtt.ui.viewport import Viewport

Size = tuple[int, int]
Home = tuple[float, float]
"""A place in the room, from (0, 0) at the top left to (1, 1) at the bottom right."""

# What it costs to hide a thing.
_INVOLVED, _TOKEN, _MARKED, _GROUND = 6.0, 2.0, 1.0, 0.6
_WORTH_A_MOVE = 0.9
_EIGHTHS = [step / 8 for step in range(9)]
_EDGES = [(x, y) for x in _EIGHTHS for y in _EIGHTHS if {x, y} & {0, 1}]
_SIDES = (1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)


@dataclass(frozen=True)
class _Placed:
    choice: int
    rect: Rect


class Placing:
    """Each frame calls `begin`, and then places its cards, the most needed first."""

    def __init__(self, viewport: Viewport) -> None:
        self._viewport = viewport
        self._room = Rect(0, 0, 0, 0)
        self._pointer = NOWHERE
        self._view: View | None = None
        self._involved: set[str | None] = set()
        self._marks: Sequence[Mark] = ()
        self._matters: tuple[list[Rect], list[float]] | None = None
        self._taken: list[Rect] = []
        self._placed: dict[Hashable, _Placed] = {}
        self._before: dict[Hashable, _Placed] = {}

    def begin(self, room: Rect, pointer: Pos, view: View, involved: Iterable[str | None]) -> None:
        self._before = self._placed if room == self._room else {}
        self._room, self._pointer, self._view, self._involved = room.copy(), pointer, view, {*involved}
        self._placed, self._taken = {}, []
        self.mind(())

    def mind(self, marks: Sequence[Mark]) -> None:
        """The cards that follow keep off these too."""
        self._marks, self._matters = marks, None

    def reserve(self, rects: Iterable[Rect]) -> None:
        self._taken += rects

    def is_free(self, rect: Rect) -> bool:
        """Whether a card that was placed lies on no other."""
        return all(other is rect or not other.colliderect(rect) for other in self._taken)

    def at_edge(self, key: Hashable, sizes: Sequence[Size], home: Home, *, stays: bool = False) -> Rect:
        """In the first size, and as near to `home`, as it can be. If it `stays`, only another card moves it."""
        return self._choose(key, [*self._along_edges(sizes, home)], stays=stays)

    def beside(self, anchor: Rect, size: Size, gap: int) -> Rect:
        """Near what the pointer is on, and never over it."""
        places = [
            Rect((0, 0), size)
            .move_to(center=anchor.center)
            .move(x * ((anchor.width + size[0]) / 2 + gap * far), y * ((anchor.height + size[1]) / 2 + gap * far))
            .clamp(self._room)
            for far in (1, 3, 6, 10)
            for x, y in _SIDES
        ]
        places += [place for place, _ in self._along_edges([size], (0, 0))]
        self.reserve([anchor])
        options = [
            (place, dist(anchor.center, Rect(anchor.center, (1, 1)).clamp(place).topleft) / gap / 8 + index / 200)
            for index, place in enumerate(places)
        ]
        return self._choose(("beside", size), options, stays=False)

    def clearest(self, places: Iterable[Rect]) -> Rect:
        """The first of those that hide least."""
        return min(places, key=self._hidden)

    def _along_edges(self, sizes: Sequence[Size], home: Home) -> Iterable[tuple[Rect, float]]:
        room = self._room
        for rank, (width, height) in enumerate(sizes):
            for x, y in _EDGES:
                place = Rect(room.x + x * (room.width - width), room.y + y * (room.height - height), width, height)
                yield place, 0.04 * rank + 0.05 * dist((x, y), home)

    def _choose(self, key: Hashable, options: list[tuple[Rect, float]], *, stays: bool) -> Rect:
        """Each option is a place, and how much it is disliked whatever it hides."""
        last = self._before.pop(key, None)
        if last and (last.choice >= len(options) or self._clash(options[last.choice][0])):
            last = None
        others = [placed.rect for placed in self._before.values()]

        def cost(choice: int) -> tuple[int, float]:
            place, dislike = options[choice]
            ousts = len(place.collidelistall(others))
            upheaval = _WORTH_A_MOVE * (ousts + bool(last and last.choice != choice))
            return self._clash(place), self._hidden(place) + self._ground(place) + dislike + upheaval

        # A card does not run from the pointer that is about to press its buttons.
        if last and (stays or last.rect.collidepoint(self._pointer) or cost(last.choice) <= (0, _WORTH_A_MOVE)):
            choice = last.choice
        else:
            choice = min(range(len(options)), key=cost)
        place = options[choice][0]
        self._placed[key] = _Placed(choice, place)
        self._taken.append(place)
        return place

    def _clash(self, place: Rect) -> int:
        """The area that lies on other cards, or outside the room."""
        return sum(_area(place.clip(other)) for other in self._taken) + _area(place) - _area(place.clip(self._room))

    def _hidden(self, place: Rect) -> float:
        if self._matters is None:
            matters = [*self._what_matters()]
            self._matters = [rect for rect, _ in matters], [worth for _, worth in matters]
        rects, worths = self._matters
        # To hide the rim of a thing is half as bad as to hide it all.
        return sum(
            worths[i] * (1 + _area(place.clip(rects[i])) / _area(rects[i])) / 2 for i in place.collidelistall(rects)
        )

    def _what_matters(self) -> Iterable[tuple[Rect, float]]:
        viewport, view = self._viewport, self._view
        assert view
        side = viewport.camera.scale * (0.42 if view.crowd > 1 else 0.9)
        for token in view.tokens:
            worth = _INVOLVED if token.name in self._involved else _TOKEN if token.condition != "dead" else _GROUND
            middle = viewport.to_window(viewport.painter.place_of(view, token.name))
            yield Rect(0, 0, side, side).move_to(center=middle), worth
        for mark in self._marks:
            if isinstance(mark, Arrow):
                yield from ((dot, _MARKED) for a, b in pairwise(mark.path) for dot in self._line(a, b))
            else:
                yield from ((viewport.rect_of(square), _MARKED) for square in mark.squares)

    def _line(self, a: Square, b: Square) -> Iterable[Rect]:
        steps = 2 * round(dist(a, b))
        side = self._viewport.camera.scale / 3
        for step in range(1, steps + 1):
            x, y = (start + (end - start) * step / steps for start, end in zip(centre(a), centre(b), strict=True))
            yield Rect(0, 0, side, side).move_to(center=self._viewport.to_window((x, y)))

    def _ground(self, place: Rect) -> float:
        """For the share of a card that lies on the known map, and not on the margin or the unexplored."""
        viewport, view = self._viewport, self._view
        assert view
        board = viewport.camera.rect_between((0, 0), view.board.size).move(viewport.rect.topleft)
        if not (part := place.clip(board)):
            return 0
        corners = viewport.square_at(part.topleft), viewport.square_at((part.right - 1, part.bottom - 1))
        (left, right), (top, bottom) = (sorted(max(n, 0) for n in pair) for pair in zip(*corners, strict=True))
        seen = view.seen[top : bottom + 1, left : right + 1]
        known = float(seen.mean()) if seen.size and view.audience == Audience.PLAYERS else 1
        return _GROUND * known * _area(part) / _area(place)


def _area(rect: Rect) -> int:
    return rect.width * rect.height
