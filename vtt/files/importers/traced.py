"""Builds a board from walls, doors and lights that another tool has drawn freely over a picture."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from math import dist, floor

from vtt.board.board import Board
from vtt.board.features import FLAME, LONGEST_LIGHT, Door, Light, Line, Stops
from vtt.board.squares import Point, centre, neighbours
from vtt.board.terrain import Terrain
from vtt.files.importers.doorways import Doorways
from vtt.files.importers.imported import tally
from vtt.files.importers.plane_geometry import chained
from vtt.files.importers.wall_gaps import gap_fillers
from vtt.files.maps.draft import MOST_LIGHTS

MAX_WALLS = 100_000
MAX_DOORS = 5000
MAX_LENGTH = 500_000
"""Of all walls and doors together, in squares."""


def walled(
    size: tuple[int, int], walls: Mapping[Stops, list[Line]], doors: Sequence[Door], *, mend: bool = True
) -> tuple[Board, tuple[str, ...]]:
    """Open floor with the walls and the doors, fitted to the grid, and what had to change. Raises ValueError.

    To `mend` is to close the hairline gaps between walls.
    """
    drawn = {door.line: door for door in doors if door.line}
    every = [*(line for lines in walls.values() for line in lines), *drawn]
    if len(every) - len(drawn) > MAX_WALLS or sum(dist(*line) for line in every) > MAX_LENGTH:
        raise ValueError(f"the walls are past the limit of {MAX_WALLS:,} segments, {MAX_LENGTH:,} squares long in all")
    solid = walls.get("both", [])
    fitted = Doorways([*solid, *(gap_fillers(chained(solid)) if mend else ())], drawn, size)
    partial = (replace(wall, stops=stops) for stops in walls if stops != "both" for wall in chained(walls[stops]))
    board = Board(
        grid=(Terrain.FLOOR * size[0],) * size[1],
        walls=(*chained(fitted.walls), *partial),
        doors=tuple(replace(drawn[fitted.drawn[line]], line=line) for line in fitted.doors),
    )
    changes = {
        "Doors that let light through, imported as windows": sum(door.window for door in board.doors),
        "Doors widened or cut free so that a creature can step through": fitted.widened,
        "Doors that lead nowhere or double another, made into wall": len(doors) - len(fitted.doors),
    }
    return board, tally(changes)


def light_at(board: Board, point: Point, radius: float, color: str | None, *, on: bool) -> Light | None:
    """A light on the nearest square that is on its own side of the walls. None if it is off the map or gives none."""
    square = floor(point[0]), floor(point[1])
    if square not in board or radius <= 0:
        return None
    near = sorted((s for s in (square, *neighbours(square)) if s in board), key=lambda s: dist(centre(s), point))
    at = next((s for s in near if board.has_room(s) and board.geometry.faces(s, point)), square)
    rgb = re.fullmatch(r"#?(?:[0-9a-f]{2})?([0-9a-f]{6})", (color or "").lower())
    return Light(at=at, radius=min(max(round(radius), 1), LONGEST_LIGHT), color=f"#{rgb[1]}" if rgb else FLAME, on=on)


def with_lights(board: Board, lights: Iterable[Light | None]) -> tuple[Board, tuple[str, ...]]:
    """Of several lights on one square, the one that reaches furthest is kept."""
    every = [*lights]
    by_square = {light.at: light for light in sorted(filter(None, every), key=lambda light: (light.on, light.radius))}
    kept = tuple(by_square[square] for square in sorted(by_square))[:MOST_LIGHTS]
    why = f"Lights left out (outside the map, on another's square, or past the first {MOST_LIGHTS})"
    return replace(board, lights=kept), tally({why: len(every) - len(kept)})
