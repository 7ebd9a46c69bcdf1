"""Rectangles of a map with all that is on them: cut out, turned, flipped and put down. Resizing is one of these."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from math import ceil, floor

import numpy as np
from pygame import Rect

from vtt.board.features import Door, Hazard, Stairs, Switch, Trap
from vtt.board.scenery import Ground, Prop, ground_rows
from vtt.board.squares import MAX_SIDE, Square, shifted
from vtt.board.terrain import Codes, Terrain, grid_of
from vtt.editor.model import wall_edits
from vtt.editor.model.field_types import field_type_of, places_in
from vtt.editor.model.grid_edits import (
    KEEP,
    bounds,
    codes_in,
    erased_terrain,
    ground_in,
    spanning,
    stamped,
    with_ground,
)
from vtt.editor.model.map_objects import (
    ALONG,
    KINDS,
    Kind,
    MapObject,
    Move,
    Ref,
    added,
    line_of,
    mapped,
    mapped_square,
    name_of,
    object_at,
    objects,
    removed,
    rewired_switch,
    shifted_by,
    squares_of,
    with_objects,
)
from vtt.engine.model.library import Library
from vtt.engine.model.schema import Invalid, Toml, keys_of, validated
from vtt.engine.orders.refusal import Refusal
from vtt.engine.ruleset import Rules
from vtt.files import pictures
from vtt.files.maps.draft import Draft


@dataclass(frozen=True, eq=False)
class Clipping:
    """A copied region: its terrain and its objects, placed from its own top left corner."""

    codes: Codes
    objects: Mapping[Kind, list[MapObject]]
    rules: Rules
    start: Square | None = None
    ground: Codes | None = None

    @property
    def size(self) -> tuple[int, int]:
        return self.codes.shape[1], self.codes.shape[0]

    def turned(self, library: Library) -> "Clipping":
        """A quarter turn clockwise."""
        return self._mapped(
            library, lambda codes: np.rot90(codes, -1), lambda point: (self.size[1] - point[1], point[0])
        )

    def mirrored(self, library: Library) -> "Clipping":
        return self._mapped(library, np.fliplr, lambda point: (self.size[0] - point[0], point[1]))

    def flipped(self, library: Library) -> "Clipping":
        return self._mapped(library, np.flipud, lambda point: (point[0], self.size[1] - point[1]))

    def _mapped(self, library: Library, shuffle: Callable[[Codes], Codes], move: Move) -> "Clipping":
        places, square = places_in(self.rules.creature), partial(mapped_square, move=move)

        def taken(kind: Kind, obj: MapObject) -> MapObject:
            new = mapped(obj, move, places)
            if kind == "creatures" and isinstance(obj, Mapping) and isinstance(new, Mapping):
                squares = _covered(self.rules, library, obj)
                return _spread_over(self.rules, library, new, sorted(map(square, squares))) if squares[1:] else new
            return new

        some = {kind: [taken(kind, obj) for obj in some] for kind, some in self.objects.items()}
        ground = None if self.ground is None else shuffle(self.ground)
        return Clipping(shuffle(self.codes), some, self.rules, self.start and square(self.start), ground)


def _covered(rules: Rules, library: Library, table: Toml) -> list[Square]:
    """Sorted. Empty if the table has a problem."""
    try:
        spread = validated(rules.creature, {**table, "at": [0, 0]}, library).squares
    except Invalid:
        return []
    return sorted(shifted(at, square) for at in squares_of(table) for square in spread)


def _spread_over(rules: Rules, library: Library, table: Toml, squares: list[Square]) -> Toml:
    """Each ruleset has its own key for the way that a team spreads, so each choice on the sheet is tried."""
    keys = keys_of(rules.creature).items()
    ways = ({name: way} for name, key in keys for way in field_type_of(key.annotation).choices)
    for change, at in product(({}, *ways), squares):
        tried: Toml = {**table, **change, "at": [*at]}
        if _covered(rules, library, tried) == squares:
            return tried
    return table


def _parted(draft: Draft, kind: Kind, area: Rect) -> tuple[Sequence[MapObject], Sequence[MapObject]]:
    """The objects within an area, and the rest. Walls, traps and hazards are cut at its edge.

    A prop must lie wholly inside.
    """
    if kind == "walls":
        return wall_edits.parted(draft.board.walls, wall_edits.inside(area))
    within, rest = list[MapObject](), list[MapObject]()
    for obj in objects(draft, kind):
        squares = tuple(filter(area.collidepoint, squares_of(obj)))
        if isinstance(obj, Prop):
            (within if len(squares) == len(obj.squares) else rest).append(obj)
        elif isinstance(obj, Trap | Hazard) and 0 < len(squares) < len(obj.at):
            within.append(replace(obj, at=squares))
            rest.append(replace(obj, at=tuple(square for square in obj.at if square not in squares)))
        else:
            across = isinstance(obj, Door) and obj.line and wall_edits.inside(area)(obj.line)
            (within if squares or across else rest).append(obj)
    return within, rest


def _marked(obj: MapObject, area: Rect) -> MapObject:
    """Stairs whose other end is in the area too are marked, so that both ends move with a clipping."""
    is_whole = isinstance(obj, Stairs) and not obj.to and area.collidepoint(obj.arrive)
    return replace(obj, to=ALONG) if isinstance(obj, Stairs) and is_whole else obj


def _unmarked(obj: MapObject) -> MapObject:
    return replace(obj, to=None) if isinstance(obj, Stairs) and obj.to == ALONG else obj


def clipped(draft: Draft, area: Rect) -> Clipping:
    """A copy of the terrain and the objects in an area."""
    back, start, places = (-area.x, -area.y), draft.board.start, places_in(draft.rules.creature)
    some = {
        kind: [shifted_by(_marked(obj, area), back, places) for obj in _parted(draft, kind, area)[0]] for kind in KINDS
    }
    start = shifted(start, back) if start and area.collidepoint(start) else None
    return Clipping(codes_in(draft, area), some, draft.rules, start, ground_in(draft, area))


def clipped_object(draft: Draft, ref: Ref) -> Clipping:
    obj = object_at(draft, ref)
    corners = [(way(x), way(y)) for x, y in line_of(obj) for way in (floor, lambda at: ceil(at) - 1)]
    area = spanning(squares_of(obj) or corners or [(0, 0)])
    nothing = np.full((area.height, area.width), ord(Terrain.NOTHING), np.uint8)
    places = places_in(draft.rules.creature)
    return Clipping(nothing, {ref.kind: [shifted_by(obj, (-area.x, -area.y), places)]}, draft.rules)


def without_objects(draft: Draft, area: Rect) -> Draft:
    """A door that fills a square is part of the terrain, and stays."""
    for kind in KINDS:
        within, rest = _parted(draft, kind, area)
        if within:
            doors = [Door(at=door.at, open=door.open) for door in within if isinstance(door, Door) and door.at]
            draft = with_objects(draft, kind, [*rest, *doors])
    start = draft.board.start
    return replace(draft, board=replace(draft.board, start=None)) if start and area.collidepoint(start) else draft


def without_props(draft: Draft, area: Rect) -> Draft:
    """The draft without the props that touch an area, nor the obstacles that they were."""
    for number, prop in reversed([*enumerate(draft.board.props)]):
        if area.colliderect(prop.at, prop.extent):
            draft = removed(draft, Ref("props", number))
    return draft


def cleared(draft: Draft, area: Rect) -> Draft:
    """The draft with an area emptied. It leaves floor where the area lay within a room, and otherwise nothing."""
    ring = codes_in(draft, area.inflate(2, 2))
    ring[1:-1, 1:-1] = KEEP
    indoors = not (ring == ord(Terrain.NOTHING)).any() and (ring == ord(Terrain.FLOOR)).any()
    left = np.full((area.height, area.width), ord(Terrain.FLOOR if indoors else erased_terrain(draft)), np.uint8)
    return stamped(without_objects(draft, area), area.topleft, left)


def pasted(draft: Draft, clipping: Clipping, corner: Square) -> Draft:
    """Where the clipping has nothing, the map shows through. Raises Refusal if it does not fit."""
    if not bounds(draft).contains(Rect(corner, clipping.size)):
        raise Refusal("That does not fit on the map. Make the map larger with Resize.")
    stamp = np.where(clipping.codes == ord(Terrain.NOTHING), np.uint8(KEEP), clipping.codes)
    draft = stamped(draft, corner, stamp)
    if clipping.ground is not None:
        is_blank = (stamp == KEEP) & (clipping.ground == ord(Ground.PLAIN))
        draft = with_ground(draft, corner, np.where(is_blank, np.uint8(KEEP), clipping.ground))
    places = places_in(draft.rules.creature)
    placed: dict[Kind, list[MapObject]] = {
        kind: [_unmarked(shifted_by(obj, corner, places)) for obj in some]
        for kind, some in clipping.objects.items()
        if some
    }
    for kind in sorted(placed, key=lambda kind: kind == "switches"):
        draft = added(draft, kind, placed[kind])
        # A copied switch works the copies of its door and its trap.
        pairs = zip(placed[kind], objects(draft, kind)[-len(placed[kind]) :], strict=True)
        names = {name: name_of(new) for old, new in pairs if (name := name_of(old))}
        switches = (switch for switch in placed.get("switches", ()) if isinstance(switch, Switch))
        placed["switches"] = [rewired_switch(switch, kind, names) for switch in switches]
    if clipping.start and not draft.board.start:
        draft = replace(draft, board=replace(draft.board, start=shifted(clipping.start, corner)))
    return draft


def in_order_of(draft: Draft, before: Draft) -> Draft:
    """Moving creatures must not change the order in which they act."""
    places = {name_of(table): place for place, table in enumerate(before.creatures)}
    return with_objects(draft, "creatures", sorted(draft.creatures, key=lambda t: places.get(name_of(t), len(places))))


def resized(draft: Draft, area: Rect) -> Draft:
    """The map becomes this area of itself, which may reach past its edges. Raises Refusal."""
    if not (1 <= area.width <= MAX_SIDE and 1 <= area.height <= MAX_SIDE):
        raise Refusal(f"A side of a map has from 1 to {MAX_SIDE:,} squares.")
    if area == bounds(draft):
        return draft
    # Stairs whose other end is cut off keep pointing at it, and are listed as a problem.
    within = [stairs if stairs.to else replace(stairs, to=ALONG) for stairs in draft.board.stairs]
    board, kept = draft.board, clipped(with_objects(draft, "stairs", within), area)
    if board.background and (data := draft.pictures.get(board.background)):
        across, down = (pixels / side for pixels, side in zip(pictures.size_of(data), board.size, strict=True))
        box = area.left * across, area.top * down, area.right * across, area.bottom * down
        draft = with_background(draft, pictures.framed(data, box))
    ground = ground_rows(ground_in(draft, area))
    draft = replace(draft, board=replace(draft.board, grid=grid_of(kept.codes), ground=ground, start=kept.start))
    for kind, some in kept.objects.items():
        draft = with_objects(draft, kind, map(_unmarked, some))
    return draft


def with_background(draft: Draft, data: bytes | None) -> Draft:
    old, key = draft.board.background, data and pictures.key_of(data)
    worn = any(table.get("picture") == old for table in draft.creatures)
    others = {name: picture for name, picture in draft.pictures.items() if name != old or worn}
    board = replace(draft.board, background=key or None)
    return replace(draft, board=board, pictures=others | ({key: data} if key and data else {}))


def under_picture(draft: Draft, data: bytes, size: tuple[int, int]) -> Draft:
    """The map at the size of a new picture, with floor wherever it had nothing, so that the picture shows."""
    draft = resized(with_background(draft, None), Rect((0, 0), size))
    grid = tuple(row.replace(Terrain.NOTHING, Terrain.FLOOR) for row in draft.board.grid)
    return with_background(replace(draft, board=replace(draft.board, grid=grid)), data)


def used_area(draft: Draft) -> Rect:
    """The smallest area that holds all that has been drawn."""
    rows, columns = np.nonzero(codes_in(draft, bounds(draft)) != ord(Terrain.NOTHING))
    if not len(rows):
        return bounds(draft)
    return spanning([(int(columns.min()), int(rows.min())), (int(columns.max()), int(rows.max()))])
