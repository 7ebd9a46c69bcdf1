"""Watabou's One Page Dungeon: rectangles of floor, with the walls implied."""

from dataclasses import replace
from itertools import product
from math import cos, dist, floor, pi, sin
from typing import Annotated

from pydantic import Field

from vtt.board.excavation import USUAL_LOCK, Excavation
from vtt.board.features import Door, Wall
from vtt.board.squares import MAX_SIDE, Point, Square, centre
from vtt.board.terrain import Terrain
from vtt.files.importers.imported import Foreign, ForeignPoint, Imported, Integer, Progress, Words, check_size, tally
from vtt.files.importers.plane_geometry import rounded

# The file gives the kind of each door as a number.
_BARRIERS = {
    1: Door(),
    4: Door(window=True),
    5: Door(lock=USUAL_LOCK),
    6: Door(secret=True),
    7: Door(lock=USUAL_LOCK + 3),
}
_LABELS = {3: "Stairs: a way in.", 4: "A portcullis.", 7: "A barred door.", 8: "Stairs: a way on.", 9: "Steps."}
_STAIRS = 3, 8, 9
_KINDS = range(10)
_COLUMN_RADIUS = 0.2


class _Rect(Foreign):
    x: Integer
    y: Integer
    w: Annotated[Integer, Field(ge=0)]
    h: Annotated[Integer, Field(ge=0)]
    rotunda: bool = False


class _Door(ForeignPoint):
    type: int = 1


class _Note(Foreign):
    text: Words = ""
    ref: Words = ""
    pos: ForeignPoint = Field(default_factory=ForeignPoint)


class _WatabouFile(Foreign):
    rects: list[_Rect] = Field(min_length=1, max_length=100_000)
    doors: list[_Door] = Field(default_factory=list, max_length=100_000)
    notes: list[_Note] = Field(default_factory=list, max_length=100_000)
    columns: list[ForeignPoint] = Field(default_factory=list, max_length=10_000)
    water: list[ForeignPoint] = Field(default_factory=list, max_length=MAX_SIDE**2)
    title: Words = ""
    story: Words = ""


def read(document: object, progress: Progress) -> Imported:
    file = _WatabouFile.model_validate(document)
    progress("Digging the rooms", 0.3)
    rects = [*file.rects, *(_Rect(x=floor(door.x), y=floor(door.y), w=1, h=1) for door in file.doors)]
    left, top = min(rect.x for rect in rects) - 1, min(rect.y for rect in rects) - 1
    layout = Excavation((max(r.x + r.w for r in rects) + 1 - left, max(r.y + r.h for r in rects) + 1 - top))
    check_size(*layout.size)
    if sum(rect.w * rect.h for rect in rects) > 2 * MAX_SIDE**2:
        raise ValueError(f"rects: the rooms cover more than the limit of {2 * MAX_SIDE**2:,} squares")

    def square_of(spot: ForeignPoint) -> Square:
        return floor(spot.x) - left, floor(spot.y) - top

    for rect in rects:
        x, y = rect.x - left, rect.y - top
        layout.ground.update(dict.fromkeys(product(range(x, x + rect.w), range(y, y + rect.h)), Terrain.FLOOR))
    if not layout.ground:
        raise ValueError("rects: the map has no floor")
    layout.ground.update({at: Terrain.SHALLOW for at in map(square_of, file.water) if at in layout.ground})
    barriers = {square_of(door): _BARRIERS[door.type] for door in file.doors if door.type in _BARRIERS}
    for at, barrier in barriers.items():
        if layout.leads_somewhere(at):
            layout.add_door(replace(barrier, at=at))
    points = [(spot.x - left, spot.y - top) for spot in file.columns]
    layout.walls += [_column(point) for point in points if _has_room_for_column(layout, point)]

    start = layout.floor_near((-left, -top))
    layout.add_note(start or (0, 0), file.story)
    for door in file.doors:
        layout.add_note(square_of(door), _LABELS.get(door.type, ""))
    for note in file.notes:
        layout.add_note(square_of(note.pos), f"{note.ref}. {note.text}" if note.ref else note.text)
    left_out = {
        "Round rooms made square": sum(rect.rotunda for rect in file.rects),
        "Doors that lead nowhere, made into floor": len(barriers) - len(layout.doors),
        "Doors of an unknown kind, made into floor": sum(door.type not in _KINDS for door in file.doors),
        "Columns left out, being in rock or in the middle of a square": len(points) - len(layout.walls),
        "Stairs and steps, kept only as notes": sum(door.type in _STAIRS for door in file.doors),
    }
    return Imported(file.title, layout.board(start), {}, tally(left_out))


def _has_room_for_column(layout: Excavation, point: Point) -> bool:
    square = floor(point[0]), floor(point[1])
    return square in layout.ground and dist(point, centre(square)) > _COLUMN_RADIUS


def _column(point: Point) -> Wall:
    """A small ring of thin wall, which takes no square away."""
    turns = (corner % 8 * pi / 4 for corner in range(9))
    x, y = point
    return Wall(points=tuple(rounded(x + _COLUMN_RADIUS * cos(t), y + _COLUMN_RADIUS * sin(t)) for t in turns))
