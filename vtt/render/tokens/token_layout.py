"""Where tokens and loot stand inside their squares."""

from collections import defaultdict
from math import ceil, dist, log2, sqrt
from typing import NamedTuple

from vtt.board.squares import Point, Square
from vtt.board.terrain import Terrain
from vtt.engine.model.view import Loot, Token, View

OBSTACLE_PLACE: Point = (-0.24, -0.24)
"""Where a low obstacle stands in a zone, from the zone's centre."""

_CORNERS = ((-1, -1), (1, 1), (1, -1), (-1, 1))
_ZONE_ROOM = 0.88
"""How much of a zone's width its tokens take, which leaves room for a wall."""
_ZONE_GROWTH = 0.3
"""How much larger a token in a zone is drawn, each time that its size doubles."""


def middle_of(at: Square, size: int) -> Point:
    """The centre of a token that covers `size` × `size` squares."""
    return at[0] + size / 2, at[1] + size / 2


class Place(NamedTuple):
    at: Point
    size: float
    """In squares."""


_GAPS = (Place((0, 0), 0.32), *(Place((0.36 * x, 0.36 * y), 0.22) for x, y in ((1, 0), (0, 1), (0, -1), (-1, 0))))
"""In a full zone, the fallen and the loot lie between those who stand in its corners."""


class TokenLayout:
    """The place and size of each token and each piece of loot in one view."""

    def __init__(self, view: View, before: "TokenLayout | None" = None) -> None:
        """In a zone, whatever was there `before` keeps its place."""
        self._view = view
        self._slots: dict[tuple[Square, str], int] = {}
        self.tokens = sorted(view.tokens, key=lambda token: (token.condition == "standing", token.at[::-1]))
        """From the bottom up: the fallen lie under those who stand. Row by row, they are drawn twice as fast."""
        self.places: dict[str, Place] = {}
        self.loot: list[tuple[Loot, Place]] = []
        self._on: dict[Square | None, list[Token]] = {}
        for token in self.tokens:
            for square in {token.at, *token.spread}:
                self._on.setdefault(square, []).append(token)
        sharing: defaultdict[Square, list[Token | Loot]] = defaultdict(list)
        for token in sorted(view.tokens, key=lambda token: token.condition != "standing"):
            if token.size > 1 and view.crowd == 1:
                self.places[token.name] = Place(middle_of(token.at, token.size), token.size)
            else:
                sharing[token.at].append(token)
        for item in view.loot:
            sharing[item.at].append(item)
        for (x, y), things in sharing.items():
            places = self._seated((x, y), things, before) if view.crowd > 1 else _in_a_square(things)
            for thing, ((across, down), size) in zip(things, places, strict=False):
                place = Place((x + 0.5 + across, y + 0.5 + down), size)
                if isinstance(thing, Token):
                    self.places[thing.name] = place._replace(size=size * (1 + _ZONE_GROWTH * log2(thing.size)))
                else:
                    self.loot.append((thing, place._replace(size=size * 0.72)))

    def on(self, square: Square | None) -> list[Token]:
        """From the bottom up, with the teams and large creatures that spread onto the square."""
        return self._on.get(square, [])

    def is_on_loot(self, point: Point) -> bool:
        """Only in a zone does loot have a place of its own. In a square it lies under whoever stands there."""
        return self._view.crowd > 1 and any(dist(point, at) <= size / 2 for _, (at, size) in self.loot)

    def shows(self, view: View) -> bool:
        """Whether this layout still holds for a view. It does after a secret step, which must not repaint a token."""
        old = self._view
        if holds := (old.crowd, old.tokens, old.loot, old.board) == (view.crowd, view.tokens, view.loot, view.board):
            self._view = view  # From now on they compare at once, as the same objects.
        return holds

    def _seated(self, zone: Square, things: list[Token | Loot], before: "TokenLayout | None") -> list[Place]:
        """Each thing's place in a zone: the one that it had, or else the first that is free.

        Those who stand come first among the things, and take the large places, if need be from what lies there.
        """
        standing = sum(map(_stands, things))
        large, small = _zone_places(standing, len(things), has_obstacle=self._view.board[zone] == Terrain.LOW)
        free, slots = large | small, dict[int, int]()
        had = [before._slots.get((zone, thing.name)) if before else None for thing in things]
        for group, allowed in ((range(standing), large), (range(standing, len(things)), large | small)):
            for index in group:
                if (slot := had[index]) is not None and slot in allowed and slot in free:
                    slots[index] = slot
                    del free[slot]
            for index in (index for index in group if index not in slots):
                slots[index] = min(free.keys() & allowed.keys(), key=lambda slot: (slot in had, slot))
                del free[slots[index]]
        self._slots.update({(zone, things[index].name): slot for index, slot in slots.items()})
        return [(large | small)[slots[index]] for index in range(len(things))]


def _stands(thing: Token | Loot) -> bool:
    return isinstance(thing, Token) and thing.condition == "standing"


def _zone_places(standing: int, things: int, *, has_obstacle: bool) -> tuple[dict[int, Place], dict[int, Place]]:
    """The large places and the small ones, by number. The corners keep their numbers as a zone fills."""
    corners, gaps = len(_CORNERS) - has_obstacle, {}
    if corners < things <= corners + len(_GAPS) and standing <= corners:
        places = [Place((0.265 * x, 0.265 * y), 0.41) for x, y in _CORNERS]
        gaps = dict(enumerate(_GAPS, len(_CORNERS)))
    else:
        places = _grid(2 * ceil(sqrt(things / 3)) if has_obstacle else max(ceil(sqrt(things)), 2), _ZONE_ROOM)
    return {slot: place for slot, place in enumerate(places) if max(place.at) > 0 or not has_obstacle}, gaps


def _in_a_square(things: list[Token | Loot]) -> list[Place]:
    if len(things) == 1:
        return [Place((0, 0), 1)]
    standing = sum(map(_stands, things))
    if standing == 1:
        # Whoever stands here keeps the square, and what lies here peeps out at the corners.
        corners = [Place((0.34 * x, 0.34 * y), 0.5) for x, y in reversed(_CORNERS)]
        return [Place((0, 0), 1), *(corners[index % 4] for index in range(len(things) - 1))]
    if len(things) == 2:
        return [Place((0.19 * x, 0.19 * y), 0.64) for x, y in _CORNERS]
    return _grid(ceil(sqrt(len(things))), 0.96)


def _grid(side: int, room: float) -> list[Place]:
    size = room / side
    if side == 2:
        return [Place((x * size / 2, y * size / 2), size) for x, y in _CORNERS]
    steps = [(index - (side - 1) / 2) * size for index in range(side)]
    return [Place((x, y), size) for y in steps for x in steps]
