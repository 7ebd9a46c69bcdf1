"""Universal VTT, as Dungeondraft, Dungeon Alchemist, Arkenforge and others write it."""

from base64 import b64decode
from dataclasses import replace
from itertools import pairwise
from math import ceil, cos, dist, sin
from typing import Annotated

from pydantic import Field

from vtt.board.board import Board, Sight
from vtt.board.features import Door, Line, Wall
from vtt.board.terrain import Terrain
from vtt.files import pictures
from vtt.files.importers.imported import (
    Foreign,
    ForeignPoint,
    Imported,
    Number,
    Progress,
    check_size,
    scaling_note,
    tally,
)
from vtt.files.importers.plane_geometry import clipped
from vtt.files.importers.traced import MAX_DOORS, MAX_LENGTH, MAX_WALLS, light_at, walled, with_lights
from vtt.files.maps.narrow_passages import narrow_passages

_Polylines = Annotated[list[Annotated[list[ForeignPoint], Field(max_length=MAX_WALLS)]], Field(max_length=MAX_WALLS)]


class _Resolution(Foreign):
    map_origin: ForeignPoint = Field(default_factory=ForeignPoint)
    map_size: ForeignPoint


class _Portal(Foreign):
    bounds: list[ForeignPoint] = Field(default_factory=list)
    position: ForeignPoint | None = None
    rotation: Number = 0
    closed: bool = True
    """False lets light through: a window."""
    vtt: Door | None = None
    """Our own export says here what the format cannot: the door's kind, and whether it fills a square."""

    def ends(self) -> tuple[ForeignPoint, ForeignPoint] | None:
        """`position` is wrong in some tools' files, so it serves only where `bounds` has no length."""
        if self.bounds and self.bounds[0] != self.bounds[-1]:
            return self.bounds[0], self.bounds[-1]
        if middle := self.bounds[0] if self.bounds else self.position:
            dx, dy = cos(self.rotation) / 2, sin(self.rotation) / 2
            return ForeignPoint(x=middle.x - dx, y=middle.y - dy), ForeignPoint(x=middle.x + dx, y=middle.y + dy)
        return None


class _Lamp(Foreign):
    position: ForeignPoint = Field(default_factory=ForeignPoint)
    range: Number = 0
    intensity: Number = 1
    color: str = ""
    """AARRGGBB"""


class _UniversalFile(Foreign):
    resolution: _Resolution
    line_of_sight: _Polylines = Field(default_factory=list)
    objects_line_of_sight: _Polylines = Field(default_factory=list)
    portals: list[_Portal] = Field(default_factory=list, max_length=MAX_DOORS)
    lights: list[_Lamp] = Field(default_factory=list, max_length=MAX_DOORS)
    image: str = ""
    vtt_sight: Sight = Board.sight
    vtt_dark: bool = False
    vtt_walls: list[Wall] = Field(default_factory=list, max_length=MAX_WALLS)


def read(document: object, progress: Progress) -> Imported:
    file = _UniversalFile.model_validate(document)
    origin, extent = file.resolution.map_origin, file.resolution.map_size
    width, height = ceil(extent.x - 0.01), ceil(extent.y - 0.01)
    check_size(width, height)

    def placed(a: ForeignPoint, b: ForeignPoint) -> Line | None:
        """A cropped export keeps the whole map's walls."""
        return clipped(((a.x - origin.x, a.y - origin.y), (b.x - origin.x, b.y - origin.y)), (0, 0, width, height))

    progress("Fitting walls and doors", 0.2)
    polylines = *file.line_of_sight, *file.objects_line_of_sight
    walls = [line for points in polylines for a, b in pairwise(points) if (line := placed(a, b))]
    foreign = [portal for portal in file.portals if portal.vtt is None]
    portals = [(line, portal.closed) for portal in foreign if (ends := portal.ends()) and (line := placed(*ends))]
    doors = [Door(line=line, window=not closed) for line, closed in portals]
    own = [portal.vtt for portal in file.portals if portal.vtt]
    lengths = [dist(*line) for wall in file.vtt_walls for line in pairwise(wall.points)]
    if sum(lengths) + sum(dist(*door.line) for door in own if door.line) > MAX_LENGTH:
        raise ValueError(f"the walls are past the limit of {MAX_LENGTH:,} squares' length")
    board, left_out = walled((width, height), {"both": walls}, doors, mend="vtt_sight" not in file.model_fields_set)
    board = replace(board, walls=(*board.walls, *file.vtt_walls), sight=file.vtt_sight, dark=file.vtt_dark)
    board = _with_doors(board, [*board.doors, *own])
    shining = ((light, (light.position.x - origin.x, light.position.y - origin.y)) for light in file.lights)
    lights = [light_at(board, point, light.range, light.color, on=light.intensity > 0) for light, point in shining]
    board, unlit = with_lights(board, lights)
    left_out += (*tally({"Doors outside the map left out": len(foreign) - len(portals)}), *unlit)
    left_out += tuple(problem.text for problem in narrow_passages(board))

    progress("Preparing the picture", 0.4)
    try:
        original = _embedded(file.image)
        picture = pictures.padded(pictures.prepared(original), width / extent.x, height / extent.y)
    except pictures.TooLarge:
        raise
    except ValueError as error:
        return Imported("", board, {}, (f"There is no picture: {error}.", *left_out))
    key = pictures.key_of(picture)
    return Imported("", replace(board, background=key), {key: picture}, (*scaling_note(original, picture), *left_out))


def _with_doors(board: Board, doors: list[Door]) -> Board:
    for door in doors:
        if (door.at is None) == (door.line is None) or (door.at and door.at not in board):
            raise ValueError("portals: a door has no place on the map")
        if door.at:
            board = board.with_terrain(door.at, Terrain.OPEN_DOOR if door.open else Terrain.DOOR)
    return replace(board, doors=tuple({door.place: door for door in doors}.values()))


def _embedded(image: str) -> bytes:
    """A path in place of the picture is never opened."""
    encoded = image.rpartition("base64,")[2]
    if not encoded or "." in encoded:
        raise ValueError("the file only names one" if encoded else "the file holds none")
    try:
        return b64decode(encoded + "==")
    except ValueError as error:
        raise ValueError("the one in the file is damaged") from error
