"""donjon's random dungeons: a bit mask for each square, and descriptions for the GM."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field, JsonValue, TypeAdapter

from vtt.board.excavation import USUAL_LOCK, Excavation
from vtt.board.features import Door
from vtt.board.squares import Square, shifted
from vtt.board.terrain import Terrain
from vtt.files.importers.imported import Foreign, Imported, Integer, Progress, Words, check_size, tally

_WORDS: TypeAdapter[str] = TypeAdapter(Words)
_Side = Annotated[int, Field(ge=0)]


class _Bits(Foreign):
    room: int = 2
    corridor: int = 4
    arch: int = 1 << 16
    door: int = 1 << 17
    locked: int = 1 << 18
    trapped: int = 1 << 19
    secret: int = 1 << 20
    portcullis: int = 1 << 21
    stair_down: int = 1 << 22
    stair_up: int = 1 << 23

    @property
    def barrier(self) -> int:
        """A locked, trapped or secret door does not have the `door` bit."""
        return self.door | self.locked | self.trapped | self.secret | self.portcullis

    @property
    def stairs(self) -> int:
        return self.stair_up | self.stair_down


class _Cell(Foreign):
    row: Integer = 0
    col: Integer = 0

    @property
    def square(self) -> Square:
        return self.col, self.row


class _Doorway(_Cell):
    desc: Words = ""
    trap: Words = ""
    secret: Words = ""


class _Contents(Foreign):
    summary: Words = ""
    detail: JsonValue = None


class _Room(_Cell):
    id: Words = ""
    south: Integer | None = None
    east: Integer | None = None
    contents: _Contents = Field(default_factory=_Contents)
    doors: dict[str, list[_Doorway]] | list[_Doorway] = Field(default_factory=list)

    @property
    def middle(self) -> Square:
        return (self.col + (self.east or self.col)) // 2, (self.row + (self.south or self.row)) // 2

    @property
    def doorways(self) -> list[_Doorway]:
        return self.doors if isinstance(self.doors, list) else [door for side in self.doors.values() for door in side]


class _Feature(Foreign):
    summary: Words = ""
    detail: Words = ""
    marks: list[_Cell] = Field(default_factory=list)


class _Settings(Foreign):
    name: Words = ""
    n_rows: _Side = 0
    n_cols: _Side = 0
    bleed: Integer | Literal[""] = 0
    """Squares of rock that pad `cells` and the corridors' marks on every side, but not the rooms or their doors."""


class _DonjonFile(Foreign):
    cells: list[list[int | None]]
    cell_bit: _Bits = Field(default_factory=_Bits)
    rooms: list[_Room | None] = Field(default_factory=list, max_length=100_000)
    corridor_features: dict[str, _Feature] | list[_Feature] = Field(default_factory=list)
    settings: _Settings = Field(default_factory=_Settings)
    details: JsonValue = None
    wandering_monsters: JsonValue = None


def read(document: object, progress: Progress) -> Imported:
    file = _DonjonFile.model_validate(document)
    progress("Digging the rooms", 0.3)
    bits, rooms = file.cell_bit, [room for room in file.rooms if room]
    dug = bits.room | bits.corridor | bits.arch | bits.barrier
    cells = {(x, y): cell for y, row in enumerate(file.cells) for x, cell in enumerate(row) if cell and cell & dug}
    if not cells:
        raise ValueError("cells: the map has no floor")
    layout = Excavation(_size(file, cells))
    check_size(*layout.size)
    layout.ground.update(dict.fromkeys(cells, Terrain.FLOOR))

    stairs = {at: "up" if cell & bits.stair_up else "down" for at, cell in cells.items() if cell & bits.stairs}
    barriers = {at: cell for at, cell in cells.items() if cell & bits.barrier}
    padding = (file.settings.bleed or 0,) * 2
    described = {shifted(doorway.square, padding): doorway for room in rooms for doorway in room.doorways}
    _add_doors(layout, barriers, bits, described)
    start = layout.floor_near(min(stairs, key=lambda at: stairs[at] != "up", default=next(iter(cells))))
    layout.add_note(start or (0, 0), *_paragraphs(file.details))
    layout.add_note(start or (0, 0), *_paragraphs({"wandering monsters": file.wandering_monsters}))
    for at, way in stairs.items():
        layout.add_note(at, f"Stairs {way}.")
    for room in rooms:
        heading = f"Room {room.id}".strip() + (f": {room.contents.summary}" if room.contents.summary else "")
        layout.add_note(shifted(room.middle, padding), heading, *_paragraphs(room.contents.detail))
    _add_corridor_features(layout, file)

    board = layout.board(start)
    stocked = sum(bool(room.contents.detail) for room in rooms)
    locks = sum(door.lock is not None for door in board.doors)
    left_out = {
        "Rooms whose monsters, treasure and features are kept only as notes": stocked,
        "Traps and locks given the usual numbers, with donjon's own in their notes": len(board.traps) + locks,
        "Archways made into floor": sum(bool(cell & bits.arch) and at not in barriers for at, cell in cells.items()),
        "Doors that lead nowhere, made into floor": len(barriers) - len(board.doors),
        "Stairs, kept only as notes": len(stairs),
    }
    return Imported(file.settings.name, board, {}, tally(left_out))


def _size(file: _DonjonFile, cells: dict[Square, int]) -> tuple[int, int]:
    """The stated size without the padding, but never so small that floor or its wall is lost."""
    held = max(map(len, file.cells)), len(file.cells)
    stated = file.settings.n_cols, file.settings.n_rows
    width, height = (min(held[axis], max(stated[axis], max(at[axis] for at in cells) + 2)) for axis in (0, 1))
    return width, height


def _add_doors(layout: Excavation, barriers: dict[Square, int], bits: _Bits, described: dict[Square, _Doorway]) -> None:
    """Doors come from the cells, since two rooms both list the door between them; the lists add the words."""
    for at, cell in barriers.items():
        words = described.get(at, _Doorway())
        layout.add_note(at, words.desc, words.secret, words.trap)
        if layout.leads_somewhere(at):
            lock = USUAL_LOCK if cell & bits.locked or "Locked" in words.desc else None
            secret, window = bool(cell & bits.secret), bool(cell & bits.portcullis)
            layout.add_door(Door(at=at, lock=lock, secret=secret, window=window))
        if cell & bits.trapped or words.trap:
            layout.add_trap(_trap_kind(words.trap), at)


def _add_corridor_features(layout: Excavation, file: _DonjonFile) -> None:
    features = file.corridor_features
    for feature in features.values() if isinstance(features, dict) else features:
        if area := [mark.square for mark in feature.marks if mark.square in layout.ground]:
            layout.add_note(area[0], feature.detail or feature.summary)
            if "to disable" in feature.detail:
                layout.add_trap(_trap_kind(feature.detail), *area)


def _trap_kind(description: str) -> str:
    kind, colon, _ = description.partition(":")
    return kind if colon and kind.strip() else "Trap"


def _paragraphs(value: JsonValue) -> Iterator[str]:
    """The text in a description, whose shape differs from one game system to the next."""
    if isinstance(value, dict):
        for key, part in value.items():
            if text := "\n".join(_paragraphs(part)):
                yield _WORDS.validate_python(f"{key.replace('_', ' ').capitalize()}: {text}")
    elif isinstance(value, list):
        for part in value:
            yield from _paragraphs(part)
    elif value not in (None, "--"):
        yield _WORDS.validate_python(str(value))
