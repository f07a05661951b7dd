"""How likely each answer is, from how strongly each shown item draws a person.

Draws are by shown item and person, with the left side's items first. `none` is by person: the
chance that nothing is good enough to tap.
"""

import numpy as np

from recommender.arrays import Floats
from recommender.data.choices import Choice


def item_chances(draws: Floats, none: Floats) -> Floats:
    """A row for each item, and a last for neither, from people who tap their favourite."""
    return np.concatenate([draws * ((1 - none) / (draws.sum(axis=0) + 1e-9)), none[None]])


def side_chances(draws: Floats, none: Floats, on_left: int) -> Floats:
    """Rows for left, right and neither, from people who weigh one side against the other."""
    left, right = draws[:on_left].sum(axis=0) ** 2, draws[on_left:].sum(axis=0) ** 2
    any_ = (1 - none) / (left + right + 1e-12)
    return np.array([left * any_, right * any_, none])


def chances_of(choice: Choice, draws: Floats, none: Floats) -> tuple[Floats, int]:
    """The chances of all answers of the sort given, and the row of the one given."""
    if choice.favourite is not None:
        return item_chances(draws, none), choice.shown.index(choice.favourite)
    given = ("left", "right", "neither").index(choice.side)
    return side_chances(draws, none, len(choice.left)), given
