"""Where cards go over the map: off each other, over the least of what matters, and then not about."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from math import dist

from pygame import Rect, Vector2

from vtt.board.squares import centre
from vtt.engine.model.view import Arrow, Audience, Mark, View
from vtt.ui.toolkit.hit_regions import NOWHERE, Pos
from vtt.ui.viewport import Viewport

Size = tuple[int, int]
Home = tuple[float, float]
"""A place in the room, from (0, 0) at the top left to (1, 1) at the bottom right."""
_Things = list[tuple[float, list[Rect]]]
"""What it costs to hide one thing of a kind, and where those things are."""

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
        self._tokens: _Things | None = None
        """Kept while the view and the camera stand still."""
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
        if all(map(self._clash, places)):
            places += [place for place, _ in self._along_edges([size], (0, 0))]
        options = [
            (place, dist(anchor.center, Rect(anchor.center, (1, 1)).clamp(place).topleft) / gap / 8 + index / 200)
            for index, place in enumerate(places)
        ]
        return self._choose(("beside", size), options, stays=False, most=3)

    def clearest(self, places: Sequence[Rect]) -> Rect:
        """The first of the places that hide least."""
        return min(places, key=partial(_hiding, self._things()))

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
        last = self._before.pop(key, None)
        if last and (last.choice >= len(options) or self._clash(options[last.choice][0])):
            last = None
        # A card does not run from the pointer that is about to press its buttons.
        if last and (stays or last.rect.collidepoint(self._pointer)):
            choice = last.choice
        else:
            others, clashes = [placed.rect for placed in self._before.values()], [self._clash(o[0]) for o in options]
            least, things, costs = min(clashes), self._things(), {}
            for index, (place, dislike) in enumerate(options):
                if clashes[index] == least:
                    upheavals = len(place.collidelistall(others)) + (last is not None and index != last.choice)
                    costs[index] = _hiding(things, place) + dislike + _WORTH_A_MOVE * upheavals
            # The ground takes longest to weigh, so it only decides among those that it could put first.
            likeliest = sorted(costs, key=costs.__getitem__)[:most]
            rivals = [index for index in likeliest if costs[index] <= costs[likeliest[0]] + _GROUND]
            choice = min(rivals, key=lambda rival: costs[rival] + self._ground(options[rival][0]))
        place = options[choice][0]
        self._placed[key] = _Placed(choice, place)
        self._taken.append(place)
        return place

    def _clash(self, place: Rect) -> int:
        """The area that lies on other cards, or outside the room."""
        if self._room.contains(place) and place.collidelist(self._taken) < 0:
            return 0
        return _area(place) - _area(place.clip(self._room)) + sum(_area(place.clip(other)) for other in self._taken)

    def _things(self) -> _Things:
        if self._tokens is None:
            self._tokens = self._weighed_tokens()
        return [*self._tokens, (_MARKED, [rect for mark in self._marks for rect in self._covered_by(mark)])]

    def _weighed_tokens(self) -> _Things:
        viewport, view = self._viewport, self._view
        assert view
        tokens: dict[float, list[Rect]] = {}
        for token in view.tokens:
            worth = _INVOLVED if token.name in self._involved else _TOKEN if token.condition != "dead" else _GROUND
            middle = viewport.to_window(viewport.painter.place_of(view, token.name))
            side = viewport.camera.scale * (0.42 if view.crowd > 1 else token.size - 0.1)
            tokens.setdefault(worth, []).append(Rect(0, 0, side, side).move_to(center=middle))
        return [*tokens.items()]

    def _covered_by(self, mark: Mark) -> Iterable[Rect]:
        """A shade's squares, or dots along an arrow, two to a square."""
        viewport = self._viewport
        if not isinstance(mark, Arrow):
            yield from map(viewport.rect_of, mark.squares)
            return
        dot = Rect(0, 0, viewport.camera.scale / 3, viewport.camera.scale / 3)
        stops = ((square, Vector2(viewport.to_window(centre(square)))) for square in mark.path)
        for (a, start), (b, end) in pairwise(stops):
            count = 2 * round(dist(a, b))
            yield from (dot.move_to(center=start.lerp(end, (n + 1) / count)) for n in range(count))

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


def _area(rect: Rect) -> int:
    return rect.width * rect.height


def _hiding(things: _Things, place: Rect) -> float:
    """What a card costs there. To hide the rim of a thing is half as bad as to hide it all."""
    cost = 0.0
    for worth, rects in things:
        for rect in place.collideobjectsall(rects):
            part = rect.clip(place)
            cost += worth * (1 + part.w * part.h / (rect.w * rect.h)) / 2
    return cost
