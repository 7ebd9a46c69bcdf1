"""A view's board, turned the way the screen shows it, and cut into pieces. Equal pieces give equal pixels."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from math import floor, hypot
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray
from pygame import Rect, Surface

from vtt.board.board import Board
from vtt.board.features import Door, Line, Wall
from vtt.board.scenery import PROP_KINDS, Ground
from vtt.board.squares import Point, Square, centre, shifted
from vtt.board.terrain import DOORS, TERRAIN, Codes, Mask, Terrain, codes_of
from vtt.engine.model.view import Audience, View
from vtt.render.camera import Block, Camera, pixel, turned
from vtt.render.terrain import props
from vtt.render.terrain.furnishing import furnished, placed
from vtt.render.terrain.prop_art import Placed
from vtt.render.terrain.unseen_border import Ways, continued, continued_terrain, hem_of
from vtt.render.tokens.token_layout import OBSTACLE_PLACE

DOOR_WIDTH = 0.24
_MASONRY = frozenset({Terrain.WALL, Terrain.NOTHING, Terrain.RUBBLE, *DOORS})
_BREAKABLE = frozenset({Terrain.WALL, Terrain.LOW, Terrain.TALL})
_MOST_PIECES = 2000


class Fixture(NamedTuple):
    """A piece of art, by its centre."""

    at: Point
    art: props.Art
    arguments: props.Arguments = ()


class Leaf(NamedTuple):
    """A door in a thin wall."""

    line: Line
    kind: Literal["door", "window", "secret"]
    open: bool


class SceneStyle(NamedTuple):
    """What all the pieces of a scene have in common."""

    gm: bool
    zones: bool
    obstacle_place: Point
    picture: Surface | None
    turns: int
    size: tuple[int, int]


class Piece(NamedTuple):
    """A block of squares, as a cache's key. Its arrays of squares have a margin of one square all round."""

    block: Block
    codes: bytes
    """For the players, an unseen square is unknown, or continues the ground beside it."""
    hem: bytes
    """Which squares continue which, as in `hem.Ways`."""
    walls: bytes
    """The ends of the thin walls, as an array of floats."""
    leaves: tuple[Leaf, ...]
    fixtures: tuple[Fixture, ...]
    style: SceneStyle
    bare: bytes
    """The terrain as it is drawn: without what props and chests stand for, and with walls for secret doors."""
    ground: bytes
    """Empty if none of it is painted."""
    props: tuple[Placed, ...]


def edges(first: int, count: int, scale: float) -> list[int]:
    """Where each of a row of squares begins, and where the last ends, in pixels from the first."""
    start = pixel(first * scale)
    return [pixel(square * scale) - start for square in range(first, first + count + 1)]


class Scene:
    """All its coordinates are those of the turned board, with 0, 0 at the top left of the screen's picture."""

    def __init__(self, view: View, turns: int, picture: Surface | None) -> None:
        self._view, self._turns = view, turns % 4
        board = view.board
        self.size = board.size[::-1] if turns % 2 else board.size
        far = turned(board.size, turns)
        self._shift = max(-far[0], 0), max(-far[1], 0)
        gm, zones = view.audience == Audience.GM, view.crowd > 1
        self.style = SceneStyle(gm, zones, turned(OBSTACLE_PLACE, turns), picture, self._turns, self.size)
        self._codes, self._seen = (np.rot90(array, -turns) for array in (_codes(board.grid), view.seen))
        basis = np.array([turned((1, 0), turns), turned((0, 1), turns)])
        self._walls = (_segments(board.walls).reshape(-1, 2) @ basis + self._shift).reshape(-1, 2, 2)
        self._thin_doors = board.thin_doors if gm or picture is None else ()
        """On a picture, the players get only handles."""
        self._leaves = [self._leaf(door, door.line) for door in self._thin_doors if door.line]
        self._fixtures = list(self._furnished())
        self._doors = [door for door in board.doors if door.at]
        middles = (np.array([door.at for door in self._doors]).reshape(-1, 2) + 0.5) @ basis + self._shift
        self._door_bounds = _Bounds(middles.repeat(2, 0), 0.49)
        self._wall_bounds = _Bounds(self._walls, 0.3)
        self._leaf_bounds = _Bounds(np.array([leaf.line for leaf in self._leaves]), 1)
        self._fixture_bounds = _Bounds(np.array([(fixture.at,) * 2 for fixture in self._fixtures]), 0.49)
        self._ground = np.rot90(_codes(board.ground), -turns) if board.ground else None
        self.is_painted = self._ground is not None and bool(
            ((self._ground != ord(Ground.PLAIN)) & (self._seen | gm)).any()
        )
        self.is_slow = self.is_painted or picture is not None
        """Whether its ground takes many frames to paint at its best."""
        self._props = [placed(prop, self._turned, turns) for prop in board.props if prop.kind in PROP_KINDS]
        self._prop_blocks = [Rect(prop.block) for prop in self._props]
        self._disguised = np.rot90(_disguised(board), -turns)
        self._pieces: dict[tuple[int, int, int], Piece] = {}

    def shows(self, view: View, turns: int, picture: Surface | None) -> bool:
        old = self._view
        same = old.board is view.board and old.seen is view.seen
        alike = (old.audience, old.crowd, self._turns) == (view.audience, view.crowd, turns % 4)
        return same and alike and picture is self.style.picture

    def origin(self, camera: Camera) -> tuple[int, int]:
        """Where the top left corner is on the screen."""
        x, y = camera.to_screen(turned((-self._shift[0], -self._shift[1]), -self._turns))
        return pixel(x), pixel(y)

    def squares_under(self, camera: Camera, area: Rect) -> Rect:
        left, top = self.origin(camera)
        x, y = floor((area.left - left - 1) / camera.scale), floor((area.top - top - 1) / camera.scale)
        right, bottom = floor((area.right - left) / camera.scale), floor((area.bottom - top) / camera.scale)
        return Rect(x, y, right + 1 - x, bottom + 1 - y).clip((0, 0), self.size)

    def unturned(self, block: Rect) -> Rect:
        """The same squares on the view's own board."""
        corners = (
            turned((x - self._shift[0], y - self._shift[1]), -self._turns)
            for x, y in (block.topleft, block.bottomright)
        )
        (ax, ay), (bx, by) = corners
        return Rect(min(ax, bx), min(ay, by), abs(bx - ax), abs(by - ay))

    def water(self, block: Rect, among: Mask) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """The x and y of the water that is `among` some squares of the view's own board."""
        window = np.s_[block.top : block.bottom, block.left : block.right]
        codes = self._codes[window]
        wet = (codes == ord(Terrain.SHALLOW)) | (codes == ord(Terrain.DEEP))
        if self._ground is not None:
            # Painted water has a pattern of its own, so only a scattered few of its squares ripple.
            rows, columns = np.ogrid[window]
            wet &= (self._ground[window] == ord(Ground.PLAIN)) | ((columns * 37 + rows * 91) ** 2 // 29 % 3 == 0)
        y, x = np.nonzero(wet & np.rot90(among, -self._turns)[window])
        return x + block.left, y + block.top

    def piece(self, column: int, row: int, span: int) -> Piece:
        """One of the blocks of `span` squares each way that the board is cut into."""
        key = column, row, span
        if key not in self._pieces:
            if len(self._pieces) > _MOST_PIECES:
                self._pieces.clear()
            self._pieces[key] = self._cut(Rect(column * span, row * span, span, span).clip((0, 0), self.size))
        return self._pieces[key]

    def _cut(self, block: Rect) -> Piece:
        """The hem in the margin depends on one more square all round, so that is where this begins."""
        frame = block.inflate(4, 4)
        codes, bare = _framed(self._codes, frame), _framed(self._disguised, frame)
        if not self.style.gm:
            codes[_framed(self._seen, frame) == 0] = ord(Terrain.UNKNOWN)
        near = (self._props[index] for index in frame.collidelistall(self._prop_blocks))
        shown = furnished(bare, frame, near, self._terrain_at)
        bare[codes == ord(Terrain.UNKNOWN)] = ord(Terrain.UNKNOWN)
        hem = hem_of(codes)
        has_hem = hem.any()
        codes, bare = (continued_terrain(each, hem) if has_hem else each[1:-1, 1:-1] for each in (codes, bare))
        doors = (self._door(self._doors[index]) for index in self._door_bounds.touching(block))
        return Piece(
            (block.x, block.y, block.w, block.h),
            codes.tobytes(),
            hem.tobytes(),
            self._walls[self._wall_bounds.touching(block)].tobytes(),
            tuple(self._leaves[index] for index in self._leaf_bounds.touching(block)),
            (*filter(None, doors), *(self._fixtures[index] for index in self._fixture_bounds.touching(block))),
            self.style,
            bare.tobytes(),
            self._ground_in(frame, hem, codes == ord(Terrain.UNKNOWN)),
            tuple(prop for prop in shown if block.inflate(2, 2).colliderect(prop.block)),
        )

    def _ground_in(self, frame: Rect, hem: Ways, unknown: Mask) -> bytes:
        if self._ground is None:
            return b""
        ground = continued(_framed(self._ground, frame), hem)
        ground[unknown] = ord(Ground.PLAIN)
        return ground.tobytes() if (ground != ord(Ground.PLAIN)).any() else b""

    def _terrain_at(self, square: Square) -> Terrain:
        x, y = square
        is_known = 0 <= x < self.size[0] and 0 <= y < self.size[1] and (self.style.gm or self._seen[y, x])
        return TERRAIN[chr(self._disguised[y, x])] if is_known else Terrain.UNKNOWN

    def _turned(self, point: Point) -> Point:
        x, y = turned(point, self._turns)
        return x + self._shift[0], y + self._shift[1]

    def _known(self, point: Point) -> bool:
        x, y = floor(point[0]), floor(point[1])
        return (x, y) in self._view.board and (self.style.gm or bool(self._view.seen[y, x]))

    def _leaf(self, door: Door, line: Line) -> Leaf:
        (ax, ay), (bx, by) = line
        length = hypot(bx - ax, by - ay) or 1
        x, y, across, down = (ax + bx) / 2, (ay + by) / 2, (ay - by) / length, (bx - ax) / length
        # The fog would cover half of a door at its edge, so the door steps out to the side that is known.
        ahead, behind = (self._known((x + across * way, y + down * way)) for way in (0.5, -0.5))
        step = 0 if self.style.gm else (ahead - behind) * DOOR_WIDTH / 2
        a, b = (self._turned((x + across * step, y + down * step)) for x, y in line)
        if door.secret and self.style.gm:
            return Leaf((a, b), "secret", door.open)
        return Leaf((a, b), "window" if door.window else "door", door.open)

    def _door(self, door: Door) -> Fixture | None:
        """A large map has thousands, so each is looked at only when its piece is cut."""
        assert door.at
        at, locked, gm = self._turned(centre(door.at)), door.fastened, self.style.gm
        if not self._known(door.at):
            return None
        if door.secret and not door.open:
            return Fixture(at, props.secret_door, (locked,)) if gm else None
        return Fixture(at, props.door, (self._upright(door.at), door.open, locked, door.window, door.secret and gm))

    def _furnished(self) -> Iterator[Fixture]:
        for square, art, arguments in self._features():
            if self._known(square):
                yield Fixture(self._turned(centre(square)), art, arguments)
        for door, leaf in zip(self._thin_doors, self._leaves, strict=True):
            (ax, ay), (bx, by) = leaf.line
            if not door.open and (leaf.kind == "secret" or door.fastened):
                badge = props.secret_mark if leaf.kind == "secret" else props.padlock
                yield Fixture(((ax + bx) / 2, (ay + by) / 2), badge)

    def _features(self) -> Iterator[tuple[Square, props.Art, props.Arguments]]:
        board, gm = self._view.board, self.style.gm
        for trap in board.traps:
            yield from ((at, props.trap, (trap.found, trap.armed)) for at in trap.at if gm or trap.found)
        yield from ((heap.at, props.cracks, ()) for heap in board.rubble if board[heap.at] in _BREAKABLE)
        yield from ((chest.at, props.chest, (chest.open, chest.lock is not None)) for chest in board.chests)
        yield from ((switch.at, props.switch, (switch.on, switch.lock is not None)) for switch in board.switches)
        if gm:
            zones = self._view.crowd > 1
            yield from ((note.at, props.note, (note.hint, zones)) for note in board.notes)
            if board.start:
                yield board.start, props.start, (zones,)

    def _upright(self, square: Square) -> bool:
        """Whether a door's wall runs up the screen. Ground that is known to be open says as much as a wall does."""

        def walled(way: Square) -> int:
            beside = shifted(square, way)
            return (1 if self._view.board[beside] in _MASONRY else -1) if self._known(beside) else 0

        north_south = walled((0, -1)) + walled((0, 1)) > walled((-1, 0)) + walled((1, 0))
        return north_south != bool(self._turns % 2)


class _Bounds:
    """Finds the lines that come within `reach` of a block."""

    def __init__(self, lines: NDArray[np.float64], reach: float) -> None:
        ends = lines.reshape(-1, 2, 2)
        self._left, self._top = (np.minimum(ends[:, 0], ends[:, 1]) - reach).T.copy()
        self._right, self._bottom = (np.maximum(ends[:, 0], ends[:, 1]) + reach).T.copy()

    def touching(self, block: Rect) -> list[int]:
        if not len(self._left):
            return []
        across = (self._left < block.right) & (self._right > block.left)
        return np.flatnonzero(across & (self._top < block.bottom) & (self._bottom > block.top)).tolist()


def _framed(array: NDArray[np.generic], frame: Rect) -> Codes:
    """A copy of some squares. Past the board's edge, the last square goes on."""
    inner = array[max(frame.top, 0) : frame.bottom, max(frame.left, 0) : frame.right]
    if inner.shape != (frame.h, frame.w):
        rows, columns = np.arange(frame.h) + min(frame.top, 0), np.arange(frame.w) + min(frame.left, 0)
        inner = inner.take(rows, 0, mode="clip").take(columns, 1, mode="clip")
    return inner.astype(np.uint8, order="C")


_codes = lru_cache(maxsize=8)(codes_of)


def _disguised(board: Board) -> Codes:
    """The terrain with floor under the chests, and with the walls that secret doors pass for."""
    codes = _codes(board.grid).copy()
    for chest in board.chests:
        if board[chest.at] == Terrain.LOW:
            codes[chest.at[::-1]] = ord(Terrain.FLOOR)
    for door in board.doors:
        if door.secret and door.at and not door.open:
            codes[door.at[::-1]] = ord(Terrain.WALL)
    return codes


@lru_cache(maxsize=4)
def _segments(walls: tuple[Wall, ...]) -> NDArray[np.float64]:
    return np.array([line for wall in walls for line in pairwise(wall.points)], np.float64).reshape(-1, 2, 2)
