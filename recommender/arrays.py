"""Names for the kinds of array that the library passes around, and how they are ranked."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]

MANY = 2000


def highest_first(values: Floats | Integers) -> Integers:
    """Positions by falling value. Ties keep their order, so that results repeat."""
    if len(values) < MANY:
        return np.argsort(-values, kind="stable")
    # Only numpy's unstable sorts are vectorised, and two of them take a fifth of the time.
    order = np.argsort(-values)
    ranked = values[order]
    level = np.concatenate([[0], np.cumsum(ranked[1:] != ranked[:-1])])
    stable: Integers = np.sort(level << 32 | order) & 0xFFFFFFFF
    return stable


def among_highest(values: Floats, count: int) -> Mask:
    """The `count` highest values, and all that tie with the last of them."""
    mask: Mask = values >= np.partition(values, -count)[-count]
    return mask
