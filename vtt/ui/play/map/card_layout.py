"""Where cards go over the map: off each other, over the least of what matters, and then not about."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import dist

import numpy as np
from numpy.typing import NDArray
from pygame import Rect

from vtt.board.squares import centre
from vtt.engine.model.view import Arrow, Audience, Mark, View
from vtt.ui.toolkit.hit_regions import NOWHERE, Pos
from vtt.ui.viewport import Viewport

Size = tuple[int, int]
Home = tuple[float, float]
"""A place in the room, from (0, 0) at the top left to (1, 1) at the bottom right."""
_Figures = NDArray[np.float64]
_Rects = NDArray[np.float64]
"""A row of left, top, right and bottom for each."""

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


class CardLayout:
    """Finds places for the cards over a map, where they hide least.

    Each frame calls `begin`, and then places its cards, the most needed first.
    """

    def __init__(self, viewport: Viewport) -> None:
        self._viewport = viewport
        self._room = Rect(0, 0, 0, 0)
        self._pointer = NOWHERE
        self._view: View | None = None
        self._involved: set[str | None] = set()
        self._marks: Sequence[Mark] = ()
        self._tokens: tuple[_Rects, _Figures] | None = None
        """Where they are drawn and what each is worth, kept while the view and the camera stand still."""
        self._camera = viewport.camera
        self._taken: list[Rect] = []
        self._placed: dict[Hashable, _Placed] = {}
        self._before: dict[Hashable, _Placed] = {}

    def begin(self, room: Rect, pointer: Pos, view: View, involved: Iterable[str | None]) -> None:
        involved, camera = {*involved}, self._viewport.camera
        if view is not self._view or (room, camera, involved) != (self._room, self._camera, self._involved):
            self._tokens = None
        self._before = self._placed if room == self._room else {}
        self._room, self._pointer, self._view = room.copy(), pointer, view
        self._camera, self._involved = camera, involved
        self._placed, self._taken = {}, []
        self.mind(())

    def mind(self, marks: Sequence[Mark]) -> None:
        """Makes the cards that follow keep off these marks too."""
        self._marks = marks

    def reserve(self, rects: Iterable[Rect]) -> None:
        self._taken += rects

    def is_free(self, rect: Rect) -> bool:
        """Whether a card that was placed lies on no other."""
        return all(other is rect or not other.colliderect(rect) for other in self._taken)

    def at_edge(self, key: Hashable, sizes: Sequence[Size], home: Home, *, stays: bool = False) -> Rect:
        """A place at the edge, in the first size and as near to `home` as can be.

        If it `stays`, only a card moves it.
        """
        return self._choose(key, [*self._along_edges(sizes, home)], stays=stays)

    def beside(self, anchor: Rect, size: Size, gap: int) -> Rect:
        """A place near what the pointer is on, and never over it."""
        places = [
            Rect((0, 0), size)
            .move_to(center=anchor.center)
            .move(x * ((anchor.width + size[0]) / 2 + gap * far), y * ((anchor.height + size[1]) / 2 + gap * far))
            .clamp(self._room)
            for far in (1, 3, 6, 10)
            for x, y in _SIDES
        ]
        self.reserve([anchor])
        if self._clashes(_table(places)).all():
            places += [place for place, _ in self._along_edges([size], (0, 0))]
        options = [
            (place, dist(anchor.center, Rect(anchor.center, (1, 1)).clamp(place).topleft) / gap / 8 + index / 200)
            for index, place in enumerate(places)
        ]
        return self._choose(("beside", size), options, stays=False, most=3)

    def clearest(self, places: Sequence[Rect]) -> Rect:
        """The first of the places that hide least."""
        return places[int(self._hidden(_table(places)).argmin())]

    def _along_edges(self, sizes: Sequence[Size], home: Home) -> Iterable[tuple[Rect, float]]:
        room = self._room
        for rank, (width, height) in enumerate(sizes):
            for x, y in _EDGES:
                place = Rect(room.x + x * (room.width - width), room.y + y * (room.height - height), width, height)
                yield place, 0.04 * rank + 0.05 * dist((x, y), home)

    def _choose(
        self, key: Hashable, options: list[tuple[Rect, float]], *, stays: bool, most: int | None = None
    ) -> Rect:
        """Picks a place. Each option is one, with how much it is disliked whatever it hides.

        The ground under it is weighed for only the `most` likeliest, where a card is placed anew in every frame.
        """
        places = _table(place for place, _ in options)
        clashes = self._clashes(places)
        last = self._before.pop(key, None)
        if last and (last.choice >= len(options) or clashes[last.choice]):
            last = None
        # A card does not run from the pointer that is about to press its buttons.
        if last and (stays or last.rect.collidepoint(self._pointer)):
            choice = last.choice
        else:
            upheavals = (_overlaps(places, _table(placed.rect for placed in self._before.values())) > 0).sum(axis=1)
            if last:
                upheavals += np.arange(len(options)) != last.choice
            costs = self._hidden(places) + [dislike for _, dislike in options] + _WORTH_A_MOVE * upheavals
            costs[clashes > clashes.min()] = np.inf
            # The ground takes longest to weigh, so it only decides among those that it could put first.
            rivals = [n for n in costs.argsort(kind="stable")[:most].tolist() if costs[n] <= costs.min() + _GROUND]
            choice = min(rivals, key=lambda rival: costs[rival] + self._ground(options[rival][0]))
        place = options[choice][0]
        self._placed[key] = _Placed(choice, place)
        self._taken.append(place)
        return place

    def _clashes(self, places: _Rects) -> _Figures:
        """The area of each that lies on other cards, or outside the room."""
        outside = _areas(places) - _overlaps(places, _table([self._room]))[:, 0]
        clashes: _Figures = _overlaps(places, _table(self._taken)).sum(axis=1) + outside
        return clashes

    def _hidden(self, places: _Rects) -> _Figures:
        if self._tokens is None:
            self._tokens = self._weighed_tokens()
        marked = np.concatenate([_table([]), *map(self._covered_by, self._marks)])
        return _hiding(places, *self._tokens) + _hiding(places, marked, np.full(len(marked), _MARKED))

    def _weighed_tokens(self) -> tuple[_Rects, _Figures]:
        viewport, view = self._viewport, self._view
        assert view
        side = viewport.camera.scale * (0.42 if view.crowd > 1 else 0.9)
        middles = (viewport.to_window(viewport.painter.place_of(view, token.name)) for token in view.tokens)
        worths = [
            _INVOLVED if token.name in self._involved else _TOKEN if token.condition != "dead" else _GROUND
            for token in view.tokens
        ]
        return _table(Rect(0, 0, side, side).move_to(center=middle) for middle in middles), np.array(worths)

    def _covered_by(self, mark: Mark) -> _Rects:
        """A shade's squares, or dots along an arrow, two to a square."""
        viewport = self._viewport
        if not isinstance(mark, Arrow):
            return _table(map(viewport.rect_of, mark.squares))
        if len(mark.path) < 2:
            return _table([])
        path = np.array([viewport.to_window(centre(square)) for square in mark.path])
        dots = np.cumsum([0, *(2 * round(dist(a, b)) for a, b in pairwise(mark.path))])
        middles = np.stack([np.interp(np.arange(1, dots[-1] + 1), dots, axis) for axis in path.T], 1)
        return np.hstack([middles - viewport.camera.scale / 6, middles + viewport.camera.scale / 6])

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
        return _GROUND * known * part.width * part.height / (place.width * place.height)


def _table(rects: Iterable[Rect]) -> _Rects:
    return np.array([(rect.left, rect.top, rect.right, rect.bottom) for rect in rects], float).reshape(-1, 4)


def _areas(rects: _Rects) -> _Figures:
    return (rects[:, 2] - rects[:, 0]) * (rects[:, 3] - rects[:, 1])


def _overlaps(places: _Rects, rects: _Rects) -> _Figures:
    """The area that each place, down, shares with each rectangle, across."""
    width, height = (
        (np.minimum.outer(places[:, side + 2], rects[:, side + 2]) - np.maximum.outer(places[:, side], rects[:, side]))
        for side in (0, 1)
    )
    areas: _Figures = width.clip(0) * height.clip(0)
    return areas


def _hiding(places: _Rects, things: _Rects, worths: _Figures) -> _Figures:
    """To hide the rim of a thing is half as bad as to hide it all."""
    near = ((things[:, :2] < places[:, 2:].max(0)) & (things[:, 2:] > places[:, :2].min(0))).all(1)
    things, worths = things[near], worths[near]
    shares = _overlaps(places, things) / np.maximum(_areas(things), 1)
    costs: _Figures = ((shares > 0) + shares) / 2 @ worths
    return costs
