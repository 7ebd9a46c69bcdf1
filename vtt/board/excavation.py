"""A board that is being dug out of solid rock, by an importer or the generator."""

from collections import Counter

import numpy as np

from vtt.board.board import Board
from vtt.board.checked_types import LONGEST_TEXT, folded
from vtt.board.features import Door, Note, Trap, Wall
from vtt.board.sight import grown
from vtt.board.squares import FOUR_WAYS, Square, chebyshev, neighbours
from vtt.board.terrain import Terrain, grid_of

USUAL_LOCK = 12


class Excavation:
    """A map under construction: solid rock, out of which floors and doors are dug."""

    def __init__(self, size: tuple[int, int]) -> None:
        self.size = size
        self.ground: dict[Square, Terrain] = {}
        """What has been dug out. Walls go round it by themselves."""
        self.doors: dict[Square, Door] = {}
        self.walls: list[Wall] = []
        self._traps: list[Trap] = []
        self._trap_names = Counter[str]()
        self._notes: dict[Square, dict[str, None]] = {}

    def leads_somewhere(self, square: Square) -> bool:
        """Whether a door here would join two squares."""
        return sum(beside in self.ground for beside in neighbours(square, FOUR_WAYS)) >= 2

    def add_door(self, door: Door) -> None:
        assert door.at is not None
        self.doors[door.at], self.ground[door.at] = door, Terrain.OPEN_DOOR if door.open else Terrain.DOOR

    def add_trap(self, kind: str, *area: Square) -> None:
        """Traps of one kind are numbered, since a trap is known by its name."""
        kind = " ".join(kind.split())[:100]
        self._trap_names[folded(kind)] += 1
        self._traps.append(Trap(name=f"{kind} {self._trap_names[folded(kind)]}", at=area))

    def add_note(self, square: Square, *paragraphs: str) -> None:
        """Notes on one square become one, and a note off the map moves to its edge."""
        square = min(max(square[0], 0), self.size[0] - 1), min(max(square[1], 0), self.size[1] - 1)
        self._notes.setdefault(square, {}).update(dict.fromkeys(filter(None, map(str.strip, paragraphs))))

    def floor_near(self, square: Square) -> Square | None:
        floor = (at for at, terrain in self.ground.items() if terrain in (Terrain.FLOOR, Terrain.SHALLOW))
        return min(floor, key=lambda at: chebyshev(at, square), default=None)

    def board(self, start: Square | None) -> Board:
        """The finished board, with walls round all that was dug."""
        codes = np.full(self.size[::-1], ord(Terrain.NOTHING), np.uint8)
        for (x, y), terrain in self.ground.items():
            codes[y, x] = ord(terrain)
        dug = codes != ord(Terrain.NOTHING)
        codes[grown(dug) & ~dug] = ord(Terrain.WALL)
        return Board(
            grid=grid_of(codes),
            walls=tuple(self.walls),
            doors=tuple(self.doors.values()),
            traps=tuple(self._traps),
            notes=tuple(Note(at=at, text="\n".join(text)[:LONGEST_TEXT]) for at, text in self._notes.items() if text),
            start=start,
        )
