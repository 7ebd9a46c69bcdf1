"""A Foundry VTT scene, from its “Export Data” or from Dungeon Alchemist. Old and new keys may be mixed."""

from dataclasses import replace
from math import ceil
from pathlib import Path, PurePosixPath
from typing import Annotated
from urllib.parse import unquote

from pydantic import Field

from vtt.board.checked_types import folded
from vtt.board.excavation import USUAL_LOCK
from vtt.board.features import Door, Line, Stops
from vtt.board.squares import Point
from vtt.files import pictures
from vtt.files.errors import FileError
from vtt.files.importers.imported import Foreign, Imported, Number, Progress, Words, check_size, tally
from vtt.files.importers.plane_geometry import clipped
from vtt.files.importers.traced import MAX_DOORS, MAX_WALLS, light_at, walled, with_lights
from vtt.files.maps.narrow_passages import narrow_passages

NO_PICTURE = "There is no picture"
_SECRET, _OPEN, _LOCKED = 2, 1, 2
_Length = Annotated[float, Field(gt=0, le=1e6)]


class _Grid(Foreign):
    size: _Length = 100
    distance: _Length = 5
    type: int = 1
    """0 is no grid, 1 squares, and the rest are hexagons."""


class _Background(Foreign):
    src: Words = ""
    offsetX: Number = 0
    offsetY: Number = 0


class _Wall(Foreign):
    c: tuple[Number, Number, Number, Number]
    move: int = 1
    sight: int | None = None
    sense: int = 1
    door: int = 0
    ds: int = 0

    @property
    def blocks_sight(self) -> bool:
        """A terrain wall, which outlines a tree or a pillar, does too."""
        return bool(self.sense if self.sight is None else self.sight)


class _Glow(Foreign):
    dim: Number = 0
    bright: Number = 0
    color: Words = ""


class _Light(_Glow):
    x: Number = 0
    y: Number = 0
    hidden: bool = False
    tintColor: Words = ""
    config: _Glow | None = None


class _Scene(Foreign):
    name: Words = ""
    width: _Length
    height: _Length
    padding: Annotated[float, Field(ge=0, le=10)] = 0.25
    grid: _Grid | _Length = 100
    gridDistance: _Length = 5
    gridType: int = 1
    img: Words = ""
    shiftX: Number = 0
    shiftY: Number = 0
    background: _Background | None = None
    walls: list[_Wall] = Field(max_length=MAX_WALLS)
    lights: list[_Light] = Field(default_factory=list, max_length=MAX_DOORS)


def read(document: object, path: Path, progress: Progress) -> Imported:
    scene = _Scene.model_validate(document)
    grid = scene.grid
    if not isinstance(grid, _Grid):
        grid = _Grid(size=grid, distance=scene.gridDistance, type=scene.gridType)
    if grid.type > 1:
        raise ValueError("the scene has a grid of hexagons, and vtt has only squares")
    background = scene.background or _Background(src=scene.img, offsetX=scene.shiftX, offsetY=scene.shiftY)
    # The grid's corner that is nearest the picture's is the map's.
    margins = [ceil(scene.padding * side / grid.size) * grid.size for side in (scene.width, scene.height)]
    offsets = background.offsetX, background.offsetY
    insets = [offset - round(offset / grid.size) * grid.size for offset in offsets]
    left, top = (margin - offset + inset for margin, offset, inset in zip(margins, offsets, insets, strict=True))
    size = _squares(scene.width - insets[0], grid), _squares(scene.height - insets[1], grid)
    check_size(*size)

    def placed(x: float, y: float) -> Point:
        return (x - left) / grid.size, (y - top) / grid.size

    progress("Fitting walls and doors", 0.2)
    inside = [
        (wall, line)
        for wall in scene.walls
        if (line := clipped((placed(*wall.c[:2]), placed(*wall.c[2:])), (0, 0, *size)))
    ]
    doors = [_door(wall, line) for wall, line in inside if wall.door]
    if len(doors) > MAX_DOORS:
        raise ValueError(f"it has more doors than the limit of {MAX_DOORS:,}")
    board, left_out = walled(size, _walls(inside), doors)
    lights = []
    for light in scene.lights:
        glow = light.config or light
        radius = max(glow.dim, glow.bright) / grid.distance
        lights.append(
            light_at(board, placed(light.x, light.y), radius, glow.color or light.tintColor, on=not light.hidden)
        )
    board, unlit = with_lights(board, lights)
    outside = tally({"Doors outside the map left out": sum(bool(wall.door) for wall in scene.walls) - len(doors)})
    left_out += (*outside, *unlit, *(problem.text for problem in narrow_passages(board)))

    progress("Preparing the picture", 0.4)
    wanted = PurePosixPath(unquote(background.src).replace("\\", "/")).name
    try:
        picture = pictures.read_picture(_picture_beside(path, wanted, scene.name))
    except (LookupError, FileError) as error:
        return Imported(scene.name, board, {}, (f"{NO_PICTURE}: {error}.", *left_out))
    across, down = (
        pixels / side for pixels, side in zip(pictures.size_of(picture), (scene.width, scene.height), strict=True)
    )
    right, bottom = insets[0] + size[0] * grid.size, insets[1] + size[1] * grid.size
    picture = pictures.framed(picture, (insets[0] * across, insets[1] * down, right * across, bottom * down))
    key = pictures.key_of(picture)
    return Imported(scene.name, replace(board, background=key), {key: picture}, left_out)


def _squares(pixels: float, grid: _Grid) -> int:
    """A sliver of a square at the far edge is cut off."""
    return ceil(pixels / grid.size - 0.1)


def _door(wall: _Wall, line: Line) -> Door:
    secret, lock = wall.door == _SECRET, USUAL_LOCK if wall.ds == _LOCKED else None
    return Door(line=line, open=wall.ds == _OPEN, lock=lock, secret=secret, window=not (wall.blocks_sight or secret))


def _walls(inside: list[tuple[_Wall, Line]]) -> dict[Stops, list[Line]]:
    walls: dict[Stops, list[Line]] = {"both": [], "steps": [], "sight": []}
    for wall, line in inside:
        if not wall.door and (wall.move or wall.blocks_sight):
            walls["both" if wall.move and wall.blocks_sight else "steps" if wall.move else "sight"].append(line)
    return walls


def _picture_beside(path: Path, wanted: str, name: str) -> Path:
    """By the name that the scene gives, or else by its own. No other folder is looked in. Raises LookupError."""
    beside = sorted(file for file in path.parent.glob("*") if file.suffix.lower() in pictures.SUFFIXES)
    for stem in filter(None, (PurePosixPath(wanted).stem, path.stem, name)):
        if found := next((file for file in beside if folded(file.stem) == folded(stem)), None):
            return found
    raise LookupError(
        f"put “{wanted or path.stem + '.jpg'}” in the scene's folder, or choose it as the map's background"
    )
