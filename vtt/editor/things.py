"""All that stands on a draft's grid, handled alike: creatures and items as tables, and the board's features."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from math import floor
from statistics import fmean
from typing import Any, Literal, NamedTuple

from vtt.board.features import Chest, Door, Note, Rubble, Switch, Trap, Wall
from vtt.board.squares import Point, Square, centre
from vtt.board.terrain import Terrain
from vtt.editor.painting import BREAKABLE, with_squares
from vtt.editor.walls import nearest_on
from vtt.engine.placing import free_name
from vtt.engine.schema import Toml
from vtt.engine.words import GM, key_of
from vtt.files.draft import Draft, square_in

Thing = Toml | Door | Chest | Switch | Note | Trap | Rubble | Wall
Kind = Literal["creatures", "items", "doors", "chests", "switches", "notes", "traps", "rubble", "walls"]
NEAR = 0.2
"""How near to a thin wall, in squares, a point is on it."""


@dataclass(frozen=True)
class Sort:
    label: str
    icon: str


KINDS: dict[Kind, Sort] = {
    "creatures": Sort("Creature", "account"),
    "doors": Sort("Door", "door"),
    "chests": Sort("Chest", "treasure-chest"),
    "items": Sort("Item", "sack"),
    "switches": Sort("Switch", "electric-switch"),
    "notes": Sort("Note", "note-text-outline"),
    "traps": Sort("Trap", "alert-octagram-outline"),
    "rubble": Sort("Breakable", "pickaxe"),
    "walls": Sort("Thin wall", "vector-polyline"),
}
"""In the order in which a click finds them."""
_ONE_A_PLACE: tuple[Kind, ...] = ("doors", "chests", "switches", "rubble")


class Ref(NamedTuple):
    kind: Kind
    number: int


def things(draft: Draft, kind: Kind) -> tuple[Any, ...]:
    found: tuple[Any, ...] = getattr(draft if kind in ("creatures", "items") else draft.board, kind)
    return found


def with_things(draft: Draft, kind: Kind, some: Iterable[Thing]) -> Draft:
    change: dict[str, Any] = {kind: tuple(some)}
    if change[kind] == things(draft, kind):
        return draft
    if kind in ("creatures", "items"):
        return replace(draft, **change)
    return replace(draft, board=replace(draft.board, **change))


def squares_of(thing: Thing) -> tuple[Square, ...]:
    """Empty for a thing that lies between squares."""
    match thing:
        case Wall():
            return ()
        case Trap():
            return thing.at
        case Door() | Chest() | Switch() | Note() | Rubble():
            return (thing.at,) if thing.at else ()
    return (at,) if (at := square_in(thing)) else ()


def line_of(thing: Thing) -> tuple[Point, ...]:
    """Empty for a thing that stands on squares."""
    return thing.points if isinstance(thing, Wall) else (thing.line or ()) if isinstance(thing, Door) else ()


def middle_of(thing: Thing) -> Point:
    points = [*map(centre, squares_of(thing)), *line_of(thing)]
    return fmean(x for x, _ in points), fmean(y for _, y in points)


def name_of(thing: Thing) -> str | None:
    name = thing.get("name") if isinstance(thing, dict) else getattr(thing, "name", None)
    return name if isinstance(name, str) else None


def mapped(thing: Thing, move: Callable[[Point], Point], places: Sequence[str] = ("at",)) -> Thing:
    """The thing where a shift, turn or flip of the plane takes it. `places` are a table's keys for squares."""

    def square(at: Square) -> Square:
        x, y = move(centre(at))
        return floor(x), floor(y)

    def point(at: Point) -> Point:
        x, y = move(at)
        return round(float(x), 6), round(float(y), 6)

    match thing:
        case Wall():
            return Wall(points=tuple(map(point, thing.points)))
        case Trap():
            return replace(thing, at=tuple(map(square, thing.at)))
        case Door() if thing.line:
            return replace(thing, line=(point(thing.line[0]), point(thing.line[1])))
        case Door() | Chest() | Switch() | Note() | Rubble():
            return replace(thing, at=square(thing.at)) if thing.at else thing
    return {**thing, **{key: [*square(at)] for key in places if (at := square_in({"at": thing.get(key)}))}}


def shifted_by(thing: Thing, by: Point, places: Sequence[str] = ("at",)) -> Thing:
    return mapped(thing, lambda point: (point[0] + by[0], point[1] + by[1]), places)


def found_at(draft: Draft, point: Point) -> list[Ref]:
    """What a click at a point may mean, the likeliest first."""
    square, found = (floor(point[0]), floor(point[1])), []
    for kind in KINDS:
        for number, thing in enumerate(things(draft, kind)):
            if square in squares_of(thing) or ((line := line_of(thing)) and nearest_on(line, point, NEAR)):
                found.append(Ref(kind, number))
    return found


def added(draft: Draft, kind: Kind, new: Sequence[Any]) -> Draft:
    """With these as the last of their kind, under names that are free, and on the terrain that they need."""
    old = things(draft, kind)
    if kind in _ONE_A_PLACE:
        places = {squares_of(thing) or line_of(thing) for thing in new}
        old = tuple(thing for thing in old if (squares_of(thing) or line_of(thing)) not in places)
    if kind in ("creatures", "doors", "traps"):
        new = _freely_named(new, [*filter(None, map(name_of, old))])
    return _grounded(with_things(draft, kind, (*old, *new)), new)


def _freely_named(new: Sequence[Any], taken: list[str]) -> list[Any]:
    named, keys = [], set(map(key_of, (*taken, GM)))
    for thing in new:
        if name := name_of(thing):
            taken.append(name := free_name(name, taken) if key_of(name) in keys else name)
            keys.add(key_of(name))
            thing = {**thing, "name": name} if isinstance(thing, dict) else replace(thing, name=name)
        named.append(thing)
    return named


def _grounded(draft: Draft, some: Iterable[Thing]) -> Draft:
    signs: dict[Square, Terrain] = {}
    for thing in some:
        if isinstance(thing, Door) and thing.at:
            signs[thing.at] = Terrain.OPEN_DOOR if thing.open else Terrain.DOOR
        elif isinstance(thing, Chest):
            signs[thing.at] = Terrain.LOW
        elif isinstance(thing, Rubble) and draft.board[thing.at] not in BREAKABLE:
            signs[thing.at] = Terrain.RUBBLE
    return with_squares(draft, signs)


def replaced(draft: Draft, ref: Ref, thing: Thing) -> Draft:
    """Switches follow a door or trap that is renamed."""
    some = [*things(draft, ref.kind)]
    old, some[ref.number] = name_of(some[ref.number]), thing
    draft = _grounded(with_things(draft, ref.kind, some), [thing])
    return rewired(draft, ref.kind, {old: name_of(thing)}) if old and old != name_of(thing) else draft


def worked_by(draft: Draft, switch: Switch) -> list[Thing]:
    doors = (door for door in draft.board.doors if door.name in switch.opens)
    return [*doors, *(trap for trap in draft.board.traps if trap.name in switch.disarms)]


def wired(draft: Draft, ref: Ref, target: Ref) -> Draft:
    """The switch works that door or trap, or no longer does. A door gets a name when a switch first needs one."""
    some, key = things(draft, target.kind), "opens" if target.kind == "doors" else "disarms"
    if not (name := some[target.number].name):
        name = free_name("Door", filter(None, map(name_of, some)), numbered=True)
        draft = replaced(draft, target, replace(some[target.number], name=name))
    switch = things(draft, ref.kind)[ref.number]
    old = getattr(switch, key)
    names = tuple(other for other in old if other != name) if name in old else (*old, name)
    return replaced(draft, ref, replace(switch, **{key: names}))


def rewired(draft: Draft, kind: Kind, names: dict[str, str | None]) -> Draft:
    """The switches once these doors or traps have new names, or none."""
    return with_things(draft, "switches", (rewired_switch(switch, kind, names) for switch in draft.board.switches))


def rewired_switch(switch: Switch, kind: Kind, names: dict[str, str | None]) -> Switch:
    def followed(wanted: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(filter(None, (names.get(name, name) for name in wanted)))

    if kind == "doors":
        return replace(switch, opens=followed(switch.opens))
    return replace(switch, disarms=followed(switch.disarms)) if kind == "traps" else switch


def unwired(draft: Draft, before: Draft) -> Draft:
    """Switches forget the doors and traps that an edit has removed."""
    for kind in ("doors", "traps") if draft.board.switches else ():
        gone = {*map(name_of, things(before, kind))} - {*map(name_of, things(draft, kind))}
        draft = rewired(draft, kind, dict.fromkeys(filter(None, gone)))
    return draft


def removed(draft: Draft, ref: Ref) -> Draft:
    """A door or a chest leaves floor."""
    some = [*things(draft, ref.kind)]
    thing = some.pop(ref.number)
    bared = squares_of(thing) if ref.kind in ("doors", "chests") else ()
    return with_squares(with_things(draft, ref.kind, some), dict.fromkeys(bared, Terrain.FLOOR))


def moved(draft: Draft, ref: Ref, by: Square) -> Draft:
    """A door trades squares with what it is moved onto, and a chest takes its items along. Nothing leaves the grid."""
    board, old = draft.board, things(draft, ref.kind)[ref.number]
    new = shifted_by(old, by)
    here, there = squares_of(old), squares_of(new)
    off = any(not (-1 <= x <= board.size[0] + 1 and -1 <= y <= board.size[1] + 1) for x, y in line_of(new))
    rivals = things(draft, ref.kind) if ref.kind in _ONE_A_PLACE else ()
    if off or any(square not in board for square in there) or (there and there in map(squares_of, rivals)):
        return draft
    after = replaced(draft, ref, new)
    if ref.kind == "chests":
        after = with_things(after, "items", (shifted_by(i, by) if squares_of(i) == here else i for i in after.items))
    if ref.kind in ("doors", "chests") and here:
        return with_squares(after, {here[0]: board[there[0]] if ref.kind == "doors" else Terrain.FLOOR})
    return after
