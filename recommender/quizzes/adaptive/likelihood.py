"""How likely each answer is, from the chance that each shown item strikes a person as theirs.

Arrays of such hits are by shown item and person, with the left side's items first.
"""

import numpy as np

from recommender.arrays import Floats
from recommender.data.choices import Choice


def item_chances(hits: Floats) -> Floats:
    """A row for each item, and a last for neither, from people who tap their favourite."""
    none = (1 - hits).prod(axis=0)
    return np.concatenate([hits * ((1 - none) / (hits.sum(axis=0) + 1e-9)), none[None]])


def side_chances(hits: Floats, on_left: int) -> Floats:
    """Rows for left, right and neither, from people who weigh one side against the other."""
    none = (1 - hits).prod(axis=0)
    left, right = hits[:on_left].sum(axis=0) ** 2, hits[on_left:].sum(axis=0) ** 2
    any_ = (1 - none) / (left + right + 1e-12)
    return np.array([left * any_, right * any_, none])


def chances_of(choice: Choice, hits: Floats) -> tuple[Floats, int]:
    """The chances of all answers of the sort given, and the row of the one given."""
    if choice.favourite is not None:
        return item_chances(hits), choice.shown.index(choice.favourite)
    return side_chances(hits, len(choice.left)), ("left", "right", "neither").index(choice.side)
