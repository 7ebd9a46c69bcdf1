"""The board: a grid of terrain and the features on it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Annotated, Self

from pydantic import Field

from vtt.board.checked_types import Flag
from vtt.board.drawings import Drawings
from vtt.board.features import Chest, Door, Hazard, Light, Note, Rubble, Stairs, Switch, Trap, Wall
from vtt.board.geometry import Geometry, geometry_of, steps_across
from vtt.board.scenery import Prop
from vtt.board.squares import Square, block, neighbours
from vtt.board.terrain import SOLID, TERRAIN, Mask, Terrain

Sight = Annotated[int, Field(strict=True, ge=1, le=200)]


@dataclass(frozen=True, kw_only=True)
class Board:
    """A map's terrain and features, without creatures or items.

    It is immutable. The rows of `grid` are of one length, and every door square has its entry in `doors`.
    """

    grid: tuple[str, ...]
    sight: Sight = 40
    walls: tuple[Wall, ...] = ()
    doors: tuple[Door, ...] = ()
    traps: tuple[Trap, ...] = ()
    hazards: tuple[Hazard, ...] = ()
    rubble: tuple[Rubble, ...] = ()
    chests: tuple[Chest, ...] = ()
    switches: tuple[Switch, ...] = ()
    stairs: tuple[Stairs, ...] = ()
    lights: tuple[Light, ...] = ()
    dark: Flag = False
    """Only what is lit, near or within darkvision can be seen."""
    notes: tuple[Note, ...] = ()
    drawings: Drawings = Drawings()  # noqa: RUF009  # It is immutable.
    start: Square | None = None
    background: str | None = None
    """The key of a picture that is stretched over the whole grid."""
    ground: tuple[str, ...] = ()
    """A `Ground` letter for each square of the grid, or no rows if nothing is painted."""
    props: tuple[Prop, ...] = ()

    @property
    def size(self) -> tuple[int, int]:
        return len(self.grid[0]), len(self.grid)

    @cached_property
    def geometry(self) -> Geometry:
        return geometry_of(self.grid, self.walls, self.doors, self.sight)

    @cached_property
    def last_look(self) -> list[tuple["Board", Mask]]:
        """On a board that the party knows: a board and its squares in sight, from which there is no more to learn."""
        return []

    def __getstate__(self) -> dict[str, object]:
        """A board goes to another process without its cached answers."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def __contains__(self, square: Square) -> bool:
        return 0 <= square[1] < len(self.grid) and 0 <= square[0] < len(self.grid[0])

    def __getitem__(self, square: Square) -> Terrain:
        """Outside the grid is solid."""
        x, y = square
        grid = self.grid
        return TERRAIN[grid[y][x]] if 0 <= y < len(grid) and 0 <= x < len(grid[0]) else Terrain.NOTHING

    def sees(self, a: Square, b: Square) -> bool:
        return self.geometry.sees(a, b)

    def passes(self, a: Square, b: Square) -> bool:
        return self.geometry.passes(a, b)

    def has_room(self, square: Square) -> bool:
        """Whether the terrain lets a creature stand here."""
        return self[square] not in SOLID and self[square] != Terrain.LOW and not self.geometry.split(square)

    def divides(self, corner: Square, size: int) -> bool:
        """Whether a thin wall or a shut thin door runs through a block of squares."""
        if size == 1 or not self.geometry.has_thin_walls:
            return False
        inside = block(corner, size)
        return any(b in inside and not self.passes(a, b) for a in inside for b in neighbours(a, ((1, 0), (0, 1))))

    def nearest(self, origin: Square, suits: Callable[[Square], bool]) -> Iterator[Square]:
        """The squares with room that suit, nearest to `origin` first, without going through walls or shut doors."""
        queue, met = [origin], {origin}
        for square in queue:
            if self.has_room(square) and suits(square):
                yield square
            for beside in neighbours(square):
                if beside not in met and self[beside] not in SOLID and self.passes(square, beside):
                    met.add(beside)
                    queue.append(beside)

    @cached_property
    def thin_doors(self) -> tuple[Door, ...]:
        return tuple(door for door in self.doors if door.line)

    @cached_property
    def found_traps(self) -> frozenset[Square]:
        """The squares of those that are still armed."""
        return frozenset(square for trap in self.traps if trap.found and trap.armed for square in trap.at)

    @cached_property
    def harmful(self) -> dict[Square, tuple[Hazard, ...]]:
        """The hazards that deal damage, by their squares."""
        found: dict[Square, tuple[Hazard, ...]] = {}
        for hazard in self.hazards:
            found.update({square: (*found.get(square, ()), hazard) for square in hazard.at if hazard.damage})
        return found

    @cached_property
    def footing(self) -> tuple[str, ...]:
        """The grid as it is for the cost of a step: dry ground under a slow hazard counts as shallow water."""
        slow = {square for hazard in self.hazards if hazard.slow for square in hazard.at}
        rows = [*self.grid]
        for x, y in slow:
            if self[x, y] in (Terrain.FLOOR, Terrain.OPEN_DOOR):
                rows[y] = rows[y][:x] + Terrain.SHALLOW + rows[y][x + 1 :]
        return tuple(rows)

    def door_at(self, square: Square) -> Door | None:
        return self._doors_by_square.get(square)

    def door_across(self, a: Square, b: Square) -> Door | None:
        """The thin door that a step from `a` to `b` goes through."""
        return self._doors_by_step.get((a, b))

    def door_towards(self, origin: Square, target: Square) -> Door | None:
        """The door that an order aimed from `origin` at `target` means."""
        return self.door_across(origin, target) or self.door_at(target)

    def chest_at(self, square: Square) -> Chest | None:
        return self._chests_by_square.get(square)

    def switch_at(self, square: Square) -> Switch | None:
        return self._switches_by_square.get(square)

    def stairs_at(self, square: Square) -> Stairs | None:
        return next((stairs for stairs in self.stairs if stairs.at == square), None)

    def traps_at(self, square: Square) -> tuple[Trap, ...]:
        return self._traps_by_square.get(square, ())

    def with_terrain(self, square: Square, terrain: Terrain) -> Self:
        x, y = square
        row = self.grid[y]
        return replace(self, grid=(*self.grid[:y], row[:x] + terrain + row[x + 1 :], *self.grid[y + 1 :]))

    def with_door(self, *doors: Door) -> Self:
        """The board with each of these in place of the door that was there."""
        new, rows = {door.place: door for door in doors}, [*self.grid]
        for door in doors:
            if door.at:
                x, y = door.at
                rows[y] = rows[y][:x] + (Terrain.OPEN_DOOR if door.open else Terrain.DOOR) + rows[y][x + 1 :]
        return replace(self, grid=tuple(rows), doors=tuple(new.get(old.place, old) for old in self.doors))

    def with_trap(self, *traps: Trap) -> Self:
        new = {trap.name: trap for trap in traps}
        return replace(self, traps=tuple(new.get(old.name, old) for old in self.traps))

    def with_found(self, traps: Iterable[Trap]) -> Self:
        return self.with_trap(*(replace(trap, found=True) for trap in traps))

    def with_sprung(self, traps: Iterable[Trap]) -> Self:
        return self.with_trap(*(replace(trap, found=True, armed=not trap.once) for trap in traps))

    def with_chest(self, chest: Chest) -> Self:
        return replace(self, chests=tuple(chest if old.at == chest.at else old for old in self.chests))

    def with_switch(self, switch: Switch) -> Self:
        return replace(self, switches=tuple(switch if old.at == switch.at else old for old in self.switches))

    @cached_property
    def _doors_by_square(self) -> dict[Square, Door]:
        return {door.at: door for door in self.doors if door.at}

    @cached_property
    def _chests_by_square(self) -> dict[Square, Chest]:
        return {chest.at: chest for chest in self.chests}

    @cached_property
    def _switches_by_square(self) -> dict[Square, Switch]:
        return {switch.at: switch for switch in self.switches}

    @cached_property
    def _doors_by_step(self) -> dict[tuple[Square, Square], Door]:
        # Where two doors share a step, a shut one is the one in the way.
        doors = sorted(self.doors, key=lambda door: not door.open)
        return {step: door for door in doors if door.line for step in steps_across(door.line)}

    @cached_property
    def _traps_by_square(self) -> dict[Square, tuple[Trap, ...]]:
        found: dict[Square, list[Trap]] = {}
        for trap in self.traps:
            for square in dict.fromkeys(trap.at):
                found.setdefault(square, []).append(trap)
        return {square: tuple(traps) for square, traps in found.items()}
