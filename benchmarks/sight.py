"""Exact sight from one square among 2,000 thin walls, beside shapely's STRtree on the same rays."""

from collections.abc import Iterator
from statistics import median
from time import thread_time
from timeit import repeat

import numpy as np
import shapely

from benchmarks.rows import Row, gains
from vtt.board.segments import Segments
from vtt.board.sight import visible_from

SIDE, RADIUS, WALLS = 81, 40, 2000
EYE = SIDE // 2, SIDE // 2


def rows() -> Iterator[Row]:
    """Each has its walls indexed beforehand, and neither caches an answer."""
    random = np.random.default_rng(1)
    starts = random.uniform(0, SIDE, (WALLS, 2))
    walls = np.stack([starts, starts + random.uniform(-1.5, 1.5, (WALLS, 2))], 1).round(6)
    thin, opaque = Segments(walls.tolist()).array, np.zeros((SIDE, SIDE), np.bool_)

    squares = np.argwhere(~opaque)
    squares = squares[np.hypot(*(squares - EYE).T) <= RADIUS]
    rays = shapely.linestrings(np.stack([np.broadcast_to(EYE, squares.shape), squares], 1) + 0.5)
    tree = shapely.STRtree([shapely.LineString(wall) for wall in walls])

    clear = np.delete(squares, tree.query(rays, "intersects")[0], 0)
    if not np.array_equal(np.argwhere(visible_from(EYE, RADIUS, opaque, thin).mask.T), clear):
        raise AssertionError("the two disagree about what is seen")
    ours = repeat(lambda: visible_from(EYE, RADIUS, opaque, thin), timer=thread_time, number=1, repeat=20)
    baseline = repeat(lambda: tree.query(rays, "intersects"), timer=thread_time, number=1, repeat=5)
    yield gains("exact sight from one square, 2,000 thin walls", median(ours), "STRtree", median(baseline), 10)
