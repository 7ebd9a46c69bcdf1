"""The hem of the known ground. Lines of sight cut through unseen squares, where the ground beside them is continued."""

import numpy as np
from numpy.typing import NDArray

from vtt.board.squares import EIGHT_WAYS
from vtt.board.terrain import Codes, Terrain

Ways = NDArray[np.uint8]
"""For each square: 0, or one more than the place in EIGHT_WAYS of the neighbour that it continues."""
_STEPS = np.array([(0, 0), *EIGHT_WAYS])
_GOES_ON = np.zeros(256, np.uint8)
"""What a terrain is continued as, if it is open."""
_GOES_ON[[ord(each) for each in (Terrain.FLOOR, Terrain.LOW, Terrain.TALL, Terrain.OPEN_DOOR)]] = ord(Terrain.FLOOR)
_GOES_ON[[ord(Terrain.SHALLOW), ord(Terrain.DEEP)]] = ord(Terrain.SHALLOW), ord(Terrain.DEEP)


def hem_of(codes: Codes) -> Ways:
    """For all but the outermost squares. A neighbour at the side comes before one at a corner."""
    (high, wide), is_open = codes.shape, _GOES_ON[codes] != 0
    ways = np.zeros((high - 2, wide - 2), np.uint8)
    if is_open.any() and (unknown := codes[1:-1, 1:-1] == ord(Terrain.UNKNOWN)).any():
        for way, (x, y) in reversed([*enumerate(EIGHT_WAYS, 1)]):
            ways[is_open[1 + y : high - 1 + y, 1 + x : wide - 1 + x]] = way
        ways *= unknown
    return ways


def continued(array: Codes, ways: Ways) -> Codes:
    """All but the outermost squares, with each of the hem taken from its neighbour."""
    inner = array[1:-1, 1:-1].copy()
    rows, columns = ways.nonzero()
    across, down = _STEPS[ways[rows, columns]].T
    inner[rows, columns] = array[rows + 1 + down, columns + 1 + across]
    return inner


def continued_terrain(codes: Codes, ways: Ways) -> Codes:
    """Like `continued`, but what stands on a square is left behind."""
    inner = continued(codes, ways)
    return np.where(ways, _GOES_ON[inner], inner)
