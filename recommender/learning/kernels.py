"""Loops that numpy cannot vectorise, compiled by numba. Imported only to build.

Positions are unsigned, which spares every look-up the check for a negative index.
"""

import numba
import numpy as np

from recommender.arrays import Floats, Integers
from recommender.learning.short_rows import dot, mix

THREADS: int = numba.config.NUMBA_NUM_THREADS  # type: ignore[attr-defined]
CACHE_LINE = 64  # bytes


def aligned(values: Floats) -> Floats:
    """A copy that starts with a cache line, so that its rows straddle as few as they can."""
    room = np.empty(values.nbytes + CACHE_LINE, np.uint8)
    start = -room.ctypes.data % CACHE_LINE
    copy = room[start : start + values.nbytes].view(values.dtype).reshape(values.shape)
    copy[:] = values
    return copy


def unsigned(positions: Integers) -> Integers:
    return positions.astype(np.int32, copy=False).view(np.uint32)


@numba.njit(cache=True, nogil=True, fastmath=True)
def descend(
    person: Integers,
    item: Integers,
    deviation: Floats,
    person_bias: Floats,
    item_bias: Floats,
    person_factors: Floats,
    item_factors: Floats,
    rate: np.float32,
    penalty: np.float32,
    width: tuple[int, ...],
) -> None:
    """One pass of stochastic gradient descent over the ratings, in place.

    `width` has a 0 for each factor.
    """
    kept = np.float32(1) - rate * penalty
    for row in range(len(deviation)):
        p, i = person[row], item[row]
        taste, traits = person_factors[p], item_factors[i]
        match: float = dot(width, taste, traits)  # type: ignore[call-arg]
        step = rate * (deviation[row] - person_bias[p] - item_bias[i] - match)
        person_bias[p] = kept * person_bias[p] + step
        item_bias[i] = kept * item_bias[i] + step
        mix(width, taste, traits, kept, step)


@numba.njit(cache=True, nogil=True, fastmath=True)
def add_product(
    starts: Integers, columns: Integers, values: Floats, transposed: bool, dense: Floats, to: Floats
) -> None:
    """Add the product of a sparse matrix, or of its transpose, and a dense one."""
    for row in range(np.uint32(len(starts) - 1)):
        start, end = np.int64(starts[row]), np.int64(starts[row + 1])
        while not transposed and start + 4 <= end:  # four at a time spare three stores
            a, b, c, d = columns[start], columns[start + 1], columns[start + 2], columns[start + 3]
            p, q, r, s = values[start], values[start + 1], values[start + 2], values[start + 3]
            for f in range(dense.shape[1]):
                to[row, f] += p * dense[a, f] + q * dense[b, f] + r * dense[c, f] + s * dense[d, f]
            start += 4
        for entry in range(np.uint64(start), np.uint64(end)):
            value, column = values[entry], columns[entry]
            source, target = (np.uint32(row), column) if transposed else (column, np.uint32(row))
            for f in range(dense.shape[1]):
                to[target, f] += value * dense[source, f]
