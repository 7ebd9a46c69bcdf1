"""What the ground, the hazards and the light share to make soft edges from squares."""

import numpy as np
from numpy.typing import NDArray

from vtt.board.terrain import Mask

Field = NDArray[np.floating]
"""A number for each pixel, indexed `[y, x]`."""
ALL_NINE = 511
NINE = (np.arange(ALL_NINE + 1)[:, None] >> np.arange(9) & 1).astype(np.float32)
"""For each value that `neighbourhoods` can give, a 0 or a 1 for each of its nine squares."""


def neighbourhoods(mask: Mask) -> NDArray[np.int64]:
    """For each square but the outermost, one bit for each of the nine squares about it, row by row."""
    flags = mask.astype(np.int64)
    rows = flags[:, :-2] + 2 * flags[:, 1:-1] + 4 * flags[:, 2:]
    bits: NDArray[np.int64] = rows[:-2] + 8 * rows[1:-1] + 64 * rows[2:]
    return bits


def rise(field: Field, low: float = 0, high: float = 1) -> Field:
    """0 up to `low`, and smoothly to 1 at `high`."""
    share = ((field - low) / (high - low)).clip(0, 1)
    risen: Field = share * share * (3 - 2 * share)
    return risen
