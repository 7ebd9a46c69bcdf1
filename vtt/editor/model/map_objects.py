"""All that stands on a draft's grid, handled alike: creatures and items as tables, and the board's features."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from statistics import fmean
from typing import Literal, NamedTuple

from vtt.board.board import Board
from vtt.board.features import Chest, Door, Hazard, Light, Note, Rubble, Stairs, Switch, Trap, Wall
from vtt.board.hazards import cleared
from vtt.board.scenery import PROP_KINDS, Prop, lights_for, terrain_under, under_bridge
from vtt.board.squares import Point, Square, centre, shifted
from vtt.board.terrain import Terrain
from vtt.editor.model.grid_edits import BREAKABLE, spanning, square_of, with_squares
from vtt.editor.model.wall_edits import nearest_stretch
from vtt.engine.mechanics.spawning import free_name
from vtt.engine.model.schema import Toml
from vtt.engine.orders.refusal import Refusal, suggestion
from vtt.engine.orders.words import GM, key_of
from vtt.files.maps.draft import Draft, square_in

MapObject = Toml | Door | Chest | Switch | Note | Trap | Hazard | Stairs | Rubble | Wall | Prop | Light
Move = Callable[[Point], Point]
"""A shift, turn or flip of the plane."""
Kind = Literal[
    "creatures",
    "items",
    "doors",
    "chests",
    "switches",
    "notes",
    "traps",
    "stairs",
    "hazards",
    "rubble",
    "walls",
    "props",
    "lights",
]
ALONG = ""
"""In a clipping, the `to` of stairs whose other end is in the clipping too. No map has that name."""
_NEAR = 0.2
"""How near to a thin wall, in squares, a point is on it."""


@dataclass(frozen=True)
class Caption:
    label: str
    icon: str


KINDS: dict[Kind, Caption] = {
    "creatures": Caption("Creature", "account"),
    "doors": Caption("Door", "door"),
    "chests": Caption("Chest", "treasure-chest"),
    "items": Caption("Item", "sack"),
    "switches": Caption("Switch", "electric-switch"),
    "notes": Caption("Note", "note-text-outline"),
    "traps": Caption("Trap", "alert-octagram-outline"),
    "rubble": Caption("Rubble", "pickaxe"),
    "stairs": Caption("Stairs", "stairs"),
    "walls": Caption("Thin wall", "vector-polyline"),
    "hazards": Caption("Hazard", "fire"),
    "props": Caption("Prop", "table-furniture"),
    "lights": Caption("Light", "lightbulb-on-outline"),
}
"""In the order in which a click finds them."""
_ONE_PER_PLACE: tuple[Kind, ...] = ("doors", "chests", "switches", "rubble", "stairs", "lights")


class Ref(NamedTuple):
    kind: Kind
    number: int


def objects(draft: Draft, kind: Kind) -> tuple[MapObject, ...]:
    """All the draft's objects of one kind."""
    found: tuple[MapObject, ...] = getattr(draft if kind in ("creatures", "items") else draft.board, kind)
    return found


def object_at(draft: Draft, ref: Ref) -> MapObject:
    return objects(draft, ref.kind)[ref.number]


def with_objects(draft: Draft, kind: Kind, some: Iterable[MapObject]) -> Draft:
    if (new := tuple(some)) == objects(draft, kind):
        return draft
    if kind in ("creatures", "items"):
        return replace(draft, **{kind: new})  # type: ignore[arg-type]  # Which field it is shows only at run time.
    return replace(draft, board=replace(draft.board, **{kind: new}))  # type: ignore[arg-type]


def squares_of(obj: MapObject) -> tuple[Square, ...]:
    """The squares that an object stands on: none for one that lies between squares."""
    match obj:
        case Wall():
            return ()
        case Trap() | Hazard():
            return obj.at
        case Prop():
            return obj.squares
        case Door() | Chest() | Switch() | Note() | Rubble() | Stairs() | Light():
            return (obj.at,) if obj.at else ()
    return (at,) if (at := square_in(obj)) else ()


def line_of(obj: MapObject) -> tuple[Point, ...]:
    """The points of a thin wall or door: none for an object that stands on squares."""
    if isinstance(obj, Wall):
        return obj.points
    return obj.line if isinstance(obj, Door) and obj.line else ()


def middle_of(obj: MapObject) -> Point:
    points = [*map(centre, squares_of(obj)), *line_of(obj)]
    return fmean(x for x, _ in points), fmean(y for _, y in points)


def name_of(obj: MapObject) -> str | None:
    name = obj.get("name") if isinstance(obj, Mapping) else getattr(obj, "name", None)
    return name if isinstance(name, str) else None


def renamed(obj: MapObject, name: str) -> MapObject:
    """Only a table, a door, a trap, a hazard and a light have a name."""
    if isinstance(obj, Mapping):
        return {**obj, "name": name}
    return replace(obj, name=name) if isinstance(obj, Door | Trap | Hazard | Light) else obj


def mapped_square(square: Square, move: Move) -> Square:
    return square_of(move(centre(square)))


def mapped(obj: MapObject, move: Move, places: Sequence[str] = ("at",)) -> MapObject:
    """The object where the move takes it. `places` are a table's keys for squares."""
    square = partial(mapped_square, move=move)

    def point(at: Point) -> Point:
        x, y = move(at)
        return round(float(x), 6), round(float(y), 6)

    match obj:
        case Wall():
            return replace(obj, points=tuple(map(point, obj.points)))
        case Trap() | Hazard():
            return replace(obj, at=tuple(map(square, obj.at)))
        case Prop():
            return _mapped_prop(obj, move)
        case Stairs():
            # The other end moves too only while `regions` marks it as copied along with this one.
            return replace(obj, at=square(obj.at), arrive=square(obj.arrive) if obj.to == ALONG else obj.arrive)
        case Door() if obj.line:
            return replace(obj, line=(point(obj.line[0]), point(obj.line[1])))
        case Door() | Chest() | Switch() | Note() | Rubble() | Light():
            return replace(obj, at=square(obj.at)) if obj.at else obj
    return {**obj, **{key: [*square(at)] for key in places if (at := square_in({"at": obj.get(key)}))}}


def _mapped_prop(prop: Prop, move: Move) -> Prop:
    area = spanning(mapped_square(square, move) for square in prop.squares)
    ways = [prop.nature.front]
    for _ in range(3):
        ways.append((-ways[-1][1], ways[-1][0]))
    (ax, ay), (bx, by) = move((0, 0)), move(ways[prop.turn // 90])
    turn = 90 * ways.index((round(bx - ax), round(by - ay)))
    return replace(prop, at=area.topleft, size=prop.size and area.size, turn=turn)


def shifted_by(obj: MapObject, by: Point, places: Sequence[str] = ("at",)) -> MapObject:
    return mapped(obj, lambda point: (point[0] + by[0], point[1] + by[1]), places)


def found_at(draft: Draft, point: Point) -> list[Ref]:
    """What a click at a point may mean, the likeliest first."""
    square, found = square_of(point), []
    for kind in KINDS:
        for number, obj in enumerate(objects(draft, kind)):
            if square in squares_of(obj) or ((line := line_of(obj)) and nearest_stretch(line, point, _NEAR)):
                found.append(Ref(kind, number))
    return found


def added(draft: Draft, kind: Kind, new: Sequence[MapObject]) -> Draft:
    """With these as the last of their kind, under names that are free, and on the terrain that they need."""
    old = objects(draft, kind)
    if kind in _ONE_PER_PLACE:
        places = {squares_of(obj) or line_of(obj) for obj in new}
        old = tuple(obj for obj in old if (squares_of(obj) or line_of(obj)) not in places)
    if kind == "props":
        old = tuple(obj for obj in old if obj not in new)
    if kind == "hazards":
        old = cleared(draft.board, {square for obj in new for square in squares_of(obj)}).hazards
    if kind in ("creatures", "doors", "traps"):
        new = _freely_named(new, [*filter(None, map(name_of, old))])
    return _with_terrain_for(with_objects(draft, kind, (*old, *new)), new)


def _freely_named(new: Sequence[MapObject], taken: list[str]) -> list[MapObject]:
    named, keys = [], set(map(key_of, (*taken, GM)))
    for obj in new:
        if name := name_of(obj):
            name = free_name(name, taken) if key_of(name) in keys else name
            taken.append(name)
            keys.add(key_of(name))
            obj = renamed(obj, name)
        named.append(obj)
    return named


def _with_terrain_for(draft: Draft, some: Iterable[MapObject]) -> Draft:
    terrain: dict[Square, Terrain] = {}
    for obj in some:
        if isinstance(obj, Door) and obj.at:
            terrain[obj.at] = Terrain.OPEN_DOOR if obj.open else Terrain.DOOR
        elif isinstance(obj, Chest):
            terrain[obj.at] = Terrain.LOW
        elif isinstance(obj, Prop):
            terrain.update(terrain_under([obj], draft.board.grid))
        elif isinstance(obj, Rubble) and draft.board[obj.at] not in BREAKABLE:
            terrain[obj.at] = Terrain.RUBBLE
    return with_squares(draft, terrain)


def replaced(draft: Draft, ref: Ref, obj: MapObject) -> Draft:
    """Switches follow a door or trap that is renamed."""
    some = [*objects(draft, ref.kind)]
    if isinstance(obj, Prop):
        _check_prop(draft, obj)
        was = draft.board.props[ref.number]
        kept = [replace(light, at=obj.at) for light in _lights_on(was, draft.board)]
        draft = added(removed(draft, ref), "lights", kept if obj.kind == was.kind else lights_for([obj]))
    old, some[ref.number] = name_of(some[ref.number]), obj
    draft = _with_terrain_for(with_objects(draft, ref.kind, some), [obj])
    return _rewired(draft, ref.kind, {old: name_of(obj)}) if old and old != name_of(obj) else draft


def _check_prop(draft: Draft, prop: Prop) -> None:
    if prop.kind not in PROP_KINDS:
        raise Refusal(f"There is no prop called “{prop.kind}”.{suggestion(prop.kind, sorted(PROP_KINDS))}")
    if any(square not in draft.board for square in prop.squares):
        raise Refusal(f"The {prop.kind} would reach off the map.")


def _lights_on(prop: Prop, board: Board) -> list[Light]:
    """The light of a prop that burns or glows, which moves and goes with it."""
    return [light for light in board.lights if light.at == prop.at] if lights_for([prop]) else []


def _left_by(prop: Prop, board: Board) -> dict[Square, Terrain]:
    """The terrain that a prop leaves behind, on a board that no longer has it: floor, or a bridge's water."""
    needed = {at for other in board.props if other.nature.terrain for at in other.squares}
    needed.update(chest.at for chest in board.chests)
    own = [at for at in prop.squares if board[at] == prop.nature.terrain and at not in needed]
    if prop.nature.is_bridge:
        return {at: under_bridge((*prop.at, *prop.extent), prop.turn // 90, at, board.__getitem__) for at in own}
    return dict.fromkeys(own, Terrain.FLOOR)


def worked_by(draft: Draft, switch: Switch) -> list[MapObject]:
    doors = (door for door in draft.board.doors if door.name in switch.opens)
    return [*doors, *(trap for trap in draft.board.traps if trap.name in switch.disarms)]


def wired(draft: Draft, ref: Ref, target: Ref) -> Draft:
    """The switch works that door or trap, or no longer does. A door gets a name when a switch first needs one."""
    if not (name := name_of(object_at(draft, target))):
        name = free_name("Door", filter(None, map(name_of, objects(draft, target.kind))), numbered=True)
        draft = replaced(draft, target, renamed(object_at(draft, target), name))

    def flipped(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(other for other in names if other != name) if name in names else (*names, name)

    return replaced(draft, ref, _with_targets(draft.board.switches[ref.number], target.kind, flipped))


def _with_targets(switch: Switch, kind: Kind, change: Callable[[tuple[str, ...]], tuple[str, ...]]) -> Switch:
    if kind == "doors":
        return replace(switch, opens=change(switch.opens))
    return replace(switch, disarms=change(switch.disarms)) if kind == "traps" else switch


def _rewired(draft: Draft, kind: Kind, names: dict[str, str | None]) -> Draft:
    """The switches once these doors or traps have new names, or none."""
    return with_objects(draft, "switches", (rewired_switch(switch, kind, names) for switch in draft.board.switches))


def rewired_switch(switch: Switch, kind: Kind, names: dict[str, str | None]) -> Switch:
    return _with_targets(switch, kind, lambda old: tuple(filter(None, (names.get(name, name) for name in old))))


def unwired(draft: Draft, before: Draft) -> Draft:
    """The draft, with its switches rid of the doors and traps that an edit has removed."""
    for kind in ("doors", "traps") if draft.board.switches else ():
        gone = {*map(name_of, objects(before, kind))} - {*map(name_of, objects(draft, kind))}
        draft = _rewired(draft, kind, dict.fromkeys(filter(None, gone)))
    return draft


def removed(draft: Draft, ref: Ref) -> Draft:
    """The draft without an object. A door or a chest leaves floor."""
    some = [*objects(draft, ref.kind)]
    obj = some.pop(ref.number)
    if isinstance(obj, Prop):
        own = _lights_on(obj, draft.board)
        draft = with_objects(draft, "lights", (light for light in draft.board.lights if light not in own))
        draft = with_objects(draft, ref.kind, some)
        return with_squares(draft, _left_by(obj, draft.board))
    bared = squares_of(obj) if ref.kind in ("doors", "chests") else ()
    return with_squares(with_objects(draft, ref.kind, some), dict.fromkeys(bared, Terrain.FLOOR))


def moved(draft: Draft, ref: Ref, by: Square) -> Draft:
    """The draft with an object moved, or unchanged if the object would leave the grid or land on a rival.

    A door trades squares with what it is moved onto, and a chest takes its items along.
    """
    board, old = draft.board, object_at(draft, ref)
    new = shifted_by(old, by)
    here, there = squares_of(old), squares_of(new)
    off = any(not (-1 <= x <= board.size[0] + 1 and -1 <= y <= board.size[1] + 1) for x, y in line_of(new))
    # A door and a chest each need their own terrain, so one would wipe the other out.
    rivals = objects(draft, ref.kind) if ref.kind in _ONE_PER_PLACE else ()
    rivals = (*board.doors, *board.chests) if ref.kind in ("doors", "chests") else rivals
    if off or any(square not in board for square in there) or (there and there in map(squares_of, rivals)):
        return draft
    after = replaced(draft, ref, new)
    if ref.kind == "stairs":
        after = with_arrivals_moved(after, here, by)
    if ref.kind == "chests":
        after = with_objects(after, "items", (shifted_by(i, by) if squares_of(i) == here else i for i in after.items))
    if ref.kind in ("doors", "chests") and here:
        return with_squares(after, {here[0]: board[there[0]] if ref.kind == "doors" else Terrain.FLOOR})
    return after


def with_arrivals_moved(draft: Draft, squares: Container[Square], by: Square) -> Draft:
    """The stairs within the map that arrived on these squares follow them."""
    stairs = (
        replace(each, arrive=shifted(each.arrive, by)) if not each.to and each.arrive in squares else each
        for each in draft.board.stairs
    )
    return with_objects(draft, "stairs", stairs)
