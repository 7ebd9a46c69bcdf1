"""The generator's themes, which paint, furnish and light a bare dungeon or cave. All of it can still be walked."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from math import sin
from random import Random
from typing import Literal

from vtt.board.board import Board
from vtt.board.scenery import PROP_KINDS, Ground, Prop, lights_for, terrain_under
from vtt.board.squares import FOUR_WAYS, Square, chebyshev, neighbours
from vtt.board.terrain import DOORS, Terrain
from vtt.editor.model.generator import Generated, Style, generate
from vtt.files.maps.draft import MOST_PROPS

ThemeName = Literal["dungeon", "crypt", "cave", "forest"]
_CLUTTERED = 0.09
"""The share of the floor along the walls that has something lying on it."""


@dataclass(frozen=True, kw_only=True)
class Theme:
    layout: Style
    floor: Ground
    patches: Ground
    """It shows here and there."""
    lairs: Ground
    shore: Ground
    low: tuple[str, ...]
    """The props that the layout's low obstacles become."""
    tall: tuple[str, ...]
    centrepieces: tuple[str, ...]
    """One or two stand in each lair's room, if it has the space."""
    clutter: tuple[str, ...]
    dwellers: str = ""
    """The faces of the foes that suit it. Any will do if it names none that the library has."""
    outdoors: bool = False
    """Trees stand in place of walls, and there are no doors."""


THEMES: dict[ThemeName, Theme] = {
    "dungeon": Theme(
        layout="dungeon",
        floor=Ground.FLAGSTONE,
        patches=Ground.COBBLES,
        lairs=Ground.FLAGSTONE,
        shore=Ground.FLAGSTONE,
        low=("table", "bed", "barrel", "crate", "sacks", "desk", "anvil"),
        tall=("pillar",),
        centrepieces=("table", "round table", "well", "brazier", "rug", "cauldron"),
        clutter=("straw", "stool", "bones", "bedroll"),
    ),
    "crypt": Theme(
        layout="dungeon",
        floor=Ground.FLAGSTONE,
        patches=Ground.DIRT,
        lairs=Ground.FLAGSTONE,
        shore=Ground.FLAGSTONE,
        low=("sarcophagus", "sarcophagus", "gravestone", "brazier"),
        tall=("pillar", "pillar", "statue"),
        centrepieces=("sarcophagus", "sarcophagus", "altar", "statue", "brazier"),
        clutter=("bones", "bones", "candles"),
        dwellers="rat bat spider skeleton zombie cultist wraith vampire lich golem",
    ),
    "cave": Theme(
        layout="cave",
        floor=Ground.CAVE,
        patches=Ground.DIRT,
        lairs=Ground.DIRT,
        shore=Ground.SAND,
        low=("boulder", "boulder", "barrel", "crate"),
        tall=("stalagmite",),
        centrepieces=("campfire", "stalagmite", "cauldron"),
        clutter=("mushrooms", "mushrooms", "bones", "straw"),
        dwellers="rat bat spider snake beetle lizard ooze goblin orc troll ogre bear dragon",
    ),
    "forest": Theme(
        layout="cave",
        floor=Ground.GRASS,
        patches=Ground.GRASS,
        lairs=Ground.DIRT,
        shore=Ground.SWAMP,
        low=("log", "bush", "boulder"),
        tall=("tree", "pine"),
        centrepieces=("campfire", "tent", "log", "cart"),
        clutter=("reeds", "straw", "reeds"),
        dwellers="hound wolf boar bear snake spider goblin orc bandit barbarian hag troll ogre treant",
        outdoors=True,
    ),
}


def themed(name: ThemeName, size: tuple[int, int], seed: int) -> Generated:
    """The same arguments give the same map. Raises ValueError for a size that is out of range."""
    theme, random = THEMES[name], Random(f"{name} {seed}")
    made = generate(theme.layout, size, seed)
    board = _as_woods(made.board) if theme.outdoors else made.board
    board = replace(board, ground=_ground(theme, board, made, random))
    props = [*_dressed_obstacles(theme, made.board, random)]
    for lair in made.lairs * 2:
        if prop := _centrepiece(theme, board, lair[0], props, random):
            props.append(prop)
            for square, terrain in terrain_under([prop], board.grid):
                board = board.with_terrain(square, terrain)
    props += _clutter(theme, board, random)
    lairs = (tuple(filter(board.has_room, lair)) for lair in made.lairs)
    del props[MOST_PROPS:]
    return Generated(replace(board, props=tuple(props), lights=lights_for(props)), tuple(filter(None, lairs)))


def _as_woods(board: Board) -> Board:
    signs = {Terrain.WALL: Terrain.TALL, Terrain.NOTHING: Terrain.TALL} | dict.fromkeys(DOORS, Terrain.FLOOR)
    table = {ord(old): ord(new) for old, new in signs.items()}
    return replace(board, grid=tuple(row.translate(table) for row in board.grid), doors=())


def _squares(board: Board, *terrains: Terrain) -> list[Square]:
    return [(x, y) for y, row in enumerate(board.grid) for x, sign in enumerate(row) if sign in terrains]


def _ground(theme: Theme, board: Board, made: Generated, random: Random) -> tuple[str, ...]:
    across, down = random.uniform(0, 99), random.uniform(0, 99)
    paint = {
        (x, y): theme.patches
        for x, y in _squares(board, Terrain.FLOOR)
        if sin(0.7 * x + across + sin(0.9 * y)) + sin(0.6 * y + down + sin(0.8 * x)) > 1.25
    }
    paint |= {square: theme.lairs for lair in made.lairs for square in lair}
    for square in _squares(board, Terrain.SHALLOW, Terrain.DEEP):
        near = (square, *neighbours(square, FOUR_WAYS))
        paint |= {at: theme.shore for at in near if board.has_room(at)}
    return tuple(
        "".join(
            Ground.PLAIN if sign == Terrain.NOTHING else paint.get((x, y), theme.floor) for x, sign in enumerate(row)
        )
        for y, row in enumerate(board.grid)
    )


def _dressed_obstacles(theme: Theme, board: Board, random: Random) -> Iterator[Prop]:
    for terrain, kinds in ((Terrain.LOW, theme.low), (Terrain.TALL, theme.tall)):
        free = dict.fromkeys(_squares(board, terrain))
        for square in [*free]:
            options = [Prop(kind=kind, at=square, turn=turn) for kind in kinds for turn in _turns(kind)]
            if fitting := [prop for prop in options if all(at in free for at in prop.squares)]:
                yield (prop := random.choice(fitting))
                for at in prop.squares:
                    del free[at]


def _turns(kind: str) -> tuple[int, ...]:
    """A prop of one square stays upright."""
    return (0,) if PROP_KINDS[kind].size == (1, 1) else (0, 90)


def _centrepiece(theme: Theme, board: Board, near: Square, others: list[Prop], random: Random) -> Prop | None:
    """It has open floor all round it, so it blocks no way."""
    kind = random.choice(theme.centrepieces)
    taken = {at for prop in others if chebyshev(prop.at, near) < 9 for at in prop.squares}

    def is_free(square: Square) -> bool:
        is_entrance = board.start is not None and chebyshev(square, board.start) < 2
        return board[square] == Terrain.FLOOR and not (is_entrance or square in taken or board.traps_at(square))

    corners = [*product(range(near[0] - 3, near[0] + 3), range(near[1] - 3, near[1] + 3))]
    options = (Prop(kind=kind, at=at, turn=random.choice(_turns(kind))) for at in random.sample(corners, len(corners)))
    return next((prop for prop in options if all(is_free(n) for at in prop.squares for n in neighbours(at))), None)


def _clutter(theme: Theme, board: Board, random: Random) -> Iterator[Prop]:
    for square in _squares(board, Terrain.FLOOR):
        beside = [board[at] for at in neighbours(square, FOUR_WAYS)]
        if set(beside) != {Terrain.FLOOR} and DOORS.isdisjoint(beside) and random.random() < _CLUTTERED:
            yield Prop(kind=random.choice(theme.clutter), at=square, turn=random.randrange(0, 360, 90))
