"""A board as Universal VTT, for other tabletops."""

import json
from base64 import b64encode
from collections.abc import Iterator
from dataclasses import asdict
from math import atan2

import numpy as np

from vtt.board.board import Board
from vtt.board.features import Door, Light, Line
from vtt.board.squares import Point, centre
from vtt.board.terrain import DOORS, SOLID, Mask, made_of


def universal_vtt(board: Board, picture: bytes, square_px: int) -> bytes:
    """`picture` shows the whole board at `square_px` pixels a square. Solid squares become their outlines.

    The keys that begin with `vtt` keep what the format cannot say; other programs pass over them.
    """
    solid = made_of(board.geometry.codes, SOLID - DOORS)
    north_south = (((ay, ax), (by, bx)) for (ax, ay), (bx, by) in _east_west_edges(solid.T))
    polylines = [*_east_west_edges(solid), *north_south, *(wall.points for wall in board.walls if wall.stops == "both")]
    document = {
        "format": 0.3,
        "resolution": {"map_origin": _spot((0, 0)), "map_size": _spot(board.size), "pixels_per_grid": square_px},
        "line_of_sight": [[_spot(point) for point in points] for points in polylines],
        "objects_line_of_sight": [],
        "portals": [_portal(board, door) for door in board.doors],
        "environment": {"baked_lighting": True, "ambient_light": "ffffffff"},
        "lights": [_light(light) for light in board.lights],
        "vtt_dark": board.dark,
        "vtt_walls": [asdict(wall) for wall in board.walls if wall.stops != "both"],
        "vtt_sight": board.sight,
        "image": b64encode(picture).decode("ascii"),
    }
    return json.dumps(document).encode("ascii")


def _east_west_edges(solid: Mask) -> Iterator[Line]:
    """The longest east-west lines that have a solid square on just one side."""
    edges = np.pad(solid[1:] != solid[:-1], ((0, 0), (1, 1)))
    for (y, start), (_, end) in np.argwhere(edges[:, 1:] != edges[:, :-1]).reshape(-1, 2, 2).tolist():
        yield (start, y + 1), (end, y + 1)


def _light(light: Light) -> dict[str, object]:
    return {
        "position": _spot(centre(light.at)),
        "range": light.radius,
        "intensity": 1.0 if light.on else 0.0,
        "color": f"ff{light.color[1:]}",
        "shadows": True,
    }


def _portal(board: Board, door: Door) -> dict[str, object]:
    (ax, ay), (bx, by) = ends = _line_of(board, door)
    return {
        "position": _spot(((ax + bx) / 2, (ay + by) / 2)),
        "bounds": [_spot(end) for end in ends],
        "rotation": atan2(by - ay, bx - ax),
        "closed": door.secret or not door.window,  # It means opaque: other programs take the rest for windows.
        "freestanding": False,
        "vtt": asdict(door),
    }


def _line_of(board: Board, door: Door) -> Line:
    """A door that fills a square is drawn through its middle, from jamb to jamb."""
    if door.line:
        return door.line
    assert door.at is not None
    x, y = door.at
    jambs = SOLID | DOORS
    if sum(board[x + side, y] in jambs for side in (-1, 1)) >= sum(board[x, y + side] in jambs for side in (-1, 1)):
        return (x, y + 0.5), (x + 1, y + 0.5)
    return (x + 0.5, y), (x + 0.5, y + 1)


def _spot(point: Point) -> dict[str, float]:
    return {"x": point[0], "y": point[1]}
