"""Names for the kinds of array that the library passes around, and how they are ranked."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]


def highest_first(values: Floats | Integers) -> Integers:
    """Positions by falling value. Ties keep their order, so that results repeat."""
    return np.argsort(-values, kind="stable")
