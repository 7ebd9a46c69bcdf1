"""Which of a board's props a piece shows, and what is left of the terrain under them."""

from collections.abc import Callable, Iterable
from itertools import product

from pygame import Rect

from vtt.board.scenery import OBSTACLES, PROP_KINDS, Prop, under_bridge
from vtt.board.squares import Point, Square
from vtt.board.terrain import Codes, Terrain
from vtt.render.terrain.prop_art import Placed


def placed(prop: Prop, turned: Callable[[Point], Point], turns: int) -> Placed:
    """The prop on a board that has been turned."""
    (x, y), (wide, high) = prop.at, prop.extent
    (ax, ay), (bx, by) = turned((x, y)), turned((x + wide, y + high))
    block = int(min(ax, bx)), int(min(ay, by)), int(abs(bx - ax)), int(abs(by - ay))
    return Placed(prop.kind, block, (prop.turn // 90 + turns) % 4)


def furnished(
    bare: Codes, frame: Rect, props: Iterable[Placed], terrain_at: Callable[[Square], Terrain]
) -> tuple[Placed, ...]:
    """The props that show, in the order of drawing. It takes what they stand for out of `bare`, the frame's terrain."""
    shown = tuple(sorted((prop for prop in props if _shows(prop, terrain_at)), key=lambda prop: prop.order))
    for prop in shown:
        kind = PROP_KINDS[prop.kind]
        for x, y in _squares(Rect(prop.block).clip(frame)):
            index = y - frame.top, x - frame.left
            if kind.is_obstacle:
                bare[index] = ord(Terrain.FLOOR)
            elif kind.is_bridge and bare[index] == ord(Terrain.FLOOR):
                bare[index] = ord(under_bridge(prop.block, prop.turns, (x, y), terrain_at))
    return shown


def _squares(block: Rect) -> Iterable[Square]:
    return product(range(block.left, block.right), range(block.top, block.bottom))


def _shows(prop: Placed, terrain_at: Callable[[Square], Terrain]) -> bool:
    """Some of it must be known, and an obstacle is gone once any of it has been demolished."""
    known = {terrain_at(square) for square in _squares(Rect(prop.block))} - {Terrain.UNKNOWN}
    return bool(known) and (known <= OBSTACLES or not PROP_KINDS[prop.kind].is_obstacle)
