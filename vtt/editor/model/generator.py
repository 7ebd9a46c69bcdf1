"""Seeded dungeons and caves. All of one can be walked without swimming, picking a lock or finding a secret."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import product
from math import atan2, dist, hypot, sin, tau
from random import Random
from typing import Literal

import numpy as np

from vtt.board.board import Board
from vtt.board.excavation import Excavation
from vtt.board.features import Door, Rubble
from vtt.board.paths import Gait, Path, flood, route
from vtt.board.squares import FOUR_WAYS, MAX_SIDE, Square, chebyshev, manhattan, neighbours, offset, shifted
from vtt.board.terrain import Terrain

MIN_SIDE = 11

Style = Literal["dungeon", "cave"]

_RING = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
_WALKABLE = frozenset({Terrain.FLOOR, Terrain.SHALLOW, Terrain.DOOR})
_TRAPS = {"dungeon": ("Pit", "Darts", "Blade", "Falling block"), "cave": ("Sinkhole", "Snare", "Rockfall")}
_SAFE_STEPS = 10
"""No lair or trap is this few steps from the start, unless the map is tiny."""


@dataclass(frozen=True)
class Generated:
    board: Board
    lairs: tuple[tuple[Square, ...], ...]
    """Groups of free squares for foes, the farthest from the start first."""


@dataclass(frozen=True)
class _DugRoom:
    middle: Square
    squares: tuple[Square, ...]


def generate(style: Style, size: tuple[int, int], seed: int) -> Generated:
    """The same arguments give the same map. Raises ValueError for a size that is out of range."""
    if not all(MIN_SIDE <= side <= MAX_SIDE for side in size):
        raise ValueError(f"a side of a generated map must have from {MIN_SIDE} to {MAX_SIDE} squares")
    return _Digger(style, size, Random(f"{style} {seed}")).dig()


def _plots(xs: range, ys: range, random: Random, *, whole: bool = True) -> list[tuple[range, range]]:
    """Splits the map along even lines, so that a wall is left between any two plots."""
    longer = xs if len(xs) >= len(ys) else ys
    if not whole and len(longer) <= random.choice((11, 13, 15, 17)):
        return [(xs, ys)]
    least = 5 if len(longer) >= 11 else 3
    cut = random.randrange(least, len(longer) - least, 2)
    halves = longer[:cut], longer[cut + 1 :]
    parts = [(half, ys) if longer is xs else (xs, half) for half in halves]
    return [plot for part in parts for plot in _plots(*part, random, whole=False)]


def _links(middles: list[Square], random: Random) -> list[tuple[Square, Square]]:
    """The shortest links that join all the rooms, and some more between neighbours, which make loops."""
    points = np.array(middles)
    gaps, parents = np.full(len(points), np.inf), np.zeros(len(points), np.int64)
    joined, newest, links = np.zeros(len(points), np.bool_), 0, []
    for _ in middles[1:]:
        joined[newest] = True
        distances = np.abs(points - points[newest]).sum(1)
        links += [(newest, int(near)) for near in np.argsort(distances, kind="stable")[1:4] if random.random() < 0.22]
        parents[distances < gaps] = newest
        gaps = np.where(joined, np.inf, np.minimum(gaps, distances))
        newest = int(gaps.argmin())
        links.append((newest, int(parents[newest])))
    return [(middles[a], middles[b]) for a, b in sorted({(min(link), max(link)) for link in links})]


class _Digger:
    """Digs one dungeon or cave from a seed: the rooms, the passages between them, and what is in them."""

    def __init__(self, style: Style, size: tuple[int, int], random: Random) -> None:
        self.style, self.random, self.layout = style, random, Excavation(size)
        self.ground = self.layout.ground
        self.barred: set[Square] = set()
        """Locked and secret doors, which no way may depend on."""

    def dig(self) -> Generated:
        cave, (width, height) = self.style == "cave", self.layout.size
        plots = _plots(range(1, width - 2 + width % 2), range(1, height - 2 + height % 2), self.random)
        rooms = [self._chamber(*plot) if cave else self._hall(*plot) for plot in plots]
        inside = {square for room in rooms for square in room.squares}
        self.ground.update(dict.fromkeys(sorted(inside), Terrain.FLOOR))
        rims = {beside for square in inside for beside in neighbours(square)} - inside
        passages = [self._passage(a, b, rims) for a, b in _links([room.middle for room in rooms], self.random)]
        if cave:
            self._erode(passages)
        corner = self.random.choice((0, width)), self.random.choice((0, height))
        entrance = min(rooms, key=lambda room: manhattan(room.middle, corner))
        dug = sorted(set(self.ground) - inside)
        self._hang_doors(dug if cave else [square for square in dug if inside.intersection(_beside(square))])
        if not self.layout.doors:
            self._pinch(passages, {room.middle for room in rooms})
        rooms = [replace(room, squares=rest) for room in rooms if (rest := _squares_outside(room, entrance))]
        for room in rooms:
            self._furnish(room)
        if rooms and Terrain.SHALLOW not in self.ground.values():
            self._pool(max(rooms, key=lambda room: len(self._floor(room.squares))))
        steps = flood(self._walking(width * height), entrance.middle).costs
        safe = min(_SAFE_STEPS, max(steps.values()) // 2)
        far = {square for square in self._floor(steps) if steps[square] > safe}
        spots = sorted(far.intersection(dug)) or sorted(far)
        traps = self.random.sample(spots, min(len(spots), 1 + len(rooms) // 4))
        for square in traps:
            self.layout.add_trap(self.random.choice(_TRAPS[self.style]), square)
        far.difference_update(traps)
        lairs = [self._lair(room, far) for room in rooms]
        heaps = tuple(Rubble(at=square) for square, terrain in self.ground.items() if terrain == Terrain.RUBBLE)
        board = replace(self.layout.board(entrance.middle), rubble=heaps)
        return Generated(board, tuple(sorted(filter(None, lairs), key=lambda lair: -steps[lair[0]])))

    def _hall(self, xs: range, ys: range) -> _DugRoom:
        """Its edges and its `middle` are on odd lines, as corridors are."""
        xs, ys = self._trimmed(xs), self._trimmed(ys)
        cx, cy, rx, ry = xs[len(xs) // 2], ys[len(ys) // 2], len(xs) // 2, len(ys) // 2
        east, south = self.random.choice((-1, 1)), self.random.choice((-1, 1))
        shapes: list[Callable[[int, int], bool]] = [
            lambda x, y: True,
            lambda x, y: True,
            lambda x, y: hypot(x / (rx + 0.5), y / (ry + 0.5)) <= 1,
            lambda x, y: abs(x) + abs(y) <= rx + ry - min(rx, ry, 4) // 2,
            lambda x, y: abs(x) <= max(rx - 2, 1) or abs(y) <= max(ry - 2, 1),
            lambda x, y: x * east <= 1 or y * south <= 1,
        ]
        holds = self.random.choice(shapes if min(rx, ry) >= 2 else shapes[:1])
        middle = cx - 1 + cx % 2, cy - 1 + cy % 2
        return _DugRoom(middle, tuple((x, y) for x, y in product(xs, ys) if holds(x - cx, y - cy)))

    def _trimmed(self, span: range) -> range:
        length = min(len(span), max(len(span) - self.random.choice((0, 2, 2, 4, 4, 6)), self.random.choice((3, 5, 5))))
        return span[self.random.randrange(0, len(span) - length + 1, 2) :][:length]

    def _chamber(self, xs: range, ys: range) -> _DugRoom:
        """An oval whose edge rises and falls."""
        cx, cy = middle = xs[len(xs) // 2], ys[len(ys) // 2]
        waves = [(count, self.random.uniform(0, tau), self.random.uniform(0.04, 0.15)) for count in (2, 3, 5)]

        def cost(_: Square, square: Square) -> int | None:
            x, y = 2 * (square[0] - cx) / len(xs), 2 * (square[1] - cy) / len(ys)
            edge = 0.88 + sum(height * sin(count * atan2(y, x) + phase) for count, phase, height in waves)
            return 1 if self._within(square) and hypot(x, y) <= edge else None

        return _DugRoom(middle, tuple(flood(Gait(budget=len(xs) + len(ys), cost=cost), middle).costs))

    def _passage(self, start: Square, end: Square, rims: set[Square]) -> Path:
        """Finds a way between two squares. It prefers ground that is already dug, and avoids a room's wall."""
        hardness: dict[Square, int] = {}

        def cost(a: Square, b: Square) -> int | None:
            on_odd_line = (b[1] if a[1] == b[1] else b[0]) % 2
            if not self._within(b) or (self.style == "dungeon" and not on_odd_line):
                return None
            if b in self.ground:
                return 2
            if self.style == "cave":
                return hardness.setdefault(b, self.random.choice((2, 3, 12)))
            return 8 if b in rims else 3

        path = route(Gait(budget=24 * manhattan(start, end), cost=cost), start, [end])
        assert path is not None, "rock can always be dug"
        self.ground.update(dict.fromkeys(path, Terrain.FLOOR))
        return path

    def _erode(self, passages: list[Path]) -> None:
        """Widens stretches of the tunnels, and wears away rock that juts out."""
        for path in passages[1::2]:
            if self.random.random() >= 0.8:
                continue
            for square in path:
                wider = [beside for beside in _beside(square) if self._within(beside) and self.random.random() < 0.5]
                self.ground.update(dict.fromkeys(wider, Terrain.FLOOR))
        rock = {beside for square in self.ground for beside in _beside(square)} - set(self.ground)
        worn = [square for square in sorted(rock) if sum(near in self.ground for near in neighbours(square)) >= 7]
        self.ground.update(dict.fromkeys(worn, Terrain.FLOOR))

    def _hang_doors(self, spots: list[Square]) -> None:
        self.random.shuffle(spots)
        spacing, taken = 7 if self.style == "cave" else 2, set[Square]()
        for at in spots:
            sides = [beside for beside in _beside(at) if beside in self.ground]
            if at in taken or len(sides) != 2 or offset(sides[0], at) != offset(at, sides[1]):
                continue
            taken.update(shifted(at, (dx, dy)) for dx, dy in product(range(-spacing, spacing + 1), repeat=2))
            chance = self.random.random()
            if chance < 0.3 and self._has_way_round(at, *sides):
                self.barred.add(at)
                self.layout.add_door(
                    Door(at=at, secret=True) if chance < 0.12 else Door(at=at, lock=self._lock_level())
                )
            elif chance < 0.85 or not self.layout.doors:
                self.layout.add_door(Door(at=at))

    def _pinch(self, passages: list[Path], middles: set[Square]) -> None:
        """Narrows one passage for a door, in a cave whose chambers have all run together."""
        straights = [
            (a, at)
            for p in passages
            for a, at, b in zip(p, p[1:], p[2:], strict=False)
            if offset(a, at) == offset(at, b)
        ]
        for before, at in straights:
            dx, dy = offset(before, at)
            jambs = [jamb for jamb in (shifted(at, (dy, dx)), shifted(at, (-dy, -dx))) if jamb in self.ground]
            if len(jambs) <= 1 and middles.isdisjoint([at, *jambs]) and all(map(self._is_spare, jambs)):
                for jamb in jambs:
                    del self.ground[jamb]
                self.layout.add_door(Door(at=at))
                return

    def _lock_level(self) -> int:
        return self.random.randint(8, 14)

    def _has_way_round(self, door: Square, one_side: Square, other_side: Square) -> bool:
        gait = self._walking(70)
        without = replace(gait, cost=lambda a, b: None if b == door else gait.cost(a, b))
        return other_side in flood(without, one_side).costs

    def _furnish(self, room: _DugRoom) -> None:
        themes = [self._pool, self._collapse, self._pillars, self._crates]
        weights = (4, 2, 3, 1) if self.style == "cave" else (2, 1, 3, 3)
        for theme in dict.fromkeys(self.random.choices(themes, weights, k=1 + len(room.squares) // 60)):
            theme(room)

    def _pool(self, room: _DugRoom) -> None:
        radius = len(room.squares) ** 0.5 * self.random.uniform(0.3, 0.42)
        other = self.random.choice(neighbours(room.middle)) if self.style == "cave" else room.middle
        water = [at for at in self._floor(room.squares) if min(dist(at, room.middle), dist(at, other)) <= radius]
        self.ground.update(dict.fromkeys(water, Terrain.SHALLOW))
        deep = [at for at in water if all(near in water for near in neighbours(at))]
        self._place(Terrain.DEEP, sorted(deep, key=lambda at: dist(at, room.middle)))

    def _pillars(self, room: _DugRoom) -> None:
        """In a hall they stand in rows, the same on both sides."""
        clear = [at for at in self._floor(room.squares) if all(near in room.squares for near in neighbours(at))]
        if self.style == "cave":
            clear = self.random.sample(clear, min(len(clear), 1 + len(clear) // 9))
        elif clear:
            (left, *_, right), (top, *_, bottom) = (sorted(axis * 2) for axis in zip(*clear, strict=True))
            rows = [(x, y) for x, y in clear if (x - left) % 2 == (y - top) % 2 == 0]
            clear = [
                (x, y) for x, y in rows if (y in (top, bottom) if right - left > bottom - top else x in (left, right))
            ]
        self._place(Terrain.TALL, clear)

    def _crates(self, room: _DugRoom) -> None:
        for _ in range(1 + len(room.squares) // 30):
            self._place(Terrain.LOW, self._heap(room))

    def _collapse(self, room: _DugRoom) -> None:
        self._place(Terrain.RUBBLE, self._heap(room))

    def _heap(self, room: _DugRoom) -> list[Square]:
        """A few squares together, against a wall."""
        edge = [at for at in room.squares if any(beside not in self.ground for beside in _beside(at))]
        anchor = self.random.choice(edge or room.squares)
        return sorted(self._floor(edge), key=lambda at: dist(at, anchor))[: self.random.randint(2, 4)]

    def _place(self, terrain: Terrain, squares: Iterable[Square]) -> None:
        for square in squares:
            if self._is_spare(square):
                self.ground[square] = terrain

    def _is_spare(self, square: Square) -> bool:
        """Whether it is away from doors, and the squares round it reach one another without it."""
        ring = neighbours(square, _RING)
        free = [self.ground.get(near) in _WALKABLE for near in ring]
        stretches = sum(free[i] and not (free[i - 1] and free[i - 2]) for i in range(0, 8, 2))
        return stretches <= 1 and not any(near in self.layout.doors for near in ring)

    def _lair(self, room: _DugRoom, free: set[Square]) -> tuple[Square, ...]:
        """Chambers can overlap, so the squares are taken out of `free`."""
        squares = sorted(free.intersection(room.squares), key=lambda at: (chebyshev(at, room.middle), at))[:8]
        free.difference_update(squares)
        return tuple(squares)

    def _walking(self, budget: int) -> Gait:
        return Gait(
            budget=budget, cost=lambda _, b: 1 if self.ground.get(b) in _WALKABLE and b not in self.barred else None
        )

    def _floor(self, squares: Iterable[Square]) -> list[Square]:
        return [square for square in squares if self.ground.get(square) == Terrain.FLOOR]

    def _within(self, square: Square) -> bool:
        return 0 < square[0] < self.layout.size[0] - 1 and 0 < square[1] < self.layout.size[1] - 1


def _squares_outside(room: _DugRoom, other: _DugRoom) -> tuple[Square, ...]:
    return tuple(square for square in room.squares if square not in other.squares)


def _beside(square: Square) -> list[Square]:
    return neighbours(square, FOUR_WAYS)
