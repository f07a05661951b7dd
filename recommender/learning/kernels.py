"""The two loops that numpy cannot vectorise, compiled by numba. Imported only to build."""

import numba
import numpy as np

from recommender.arrays import Floats, Integers

# A compressed sparse matrix: where each row starts, then the column and value of each entry.
Rows = tuple[Integers, Integers, Floats]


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
) -> None:
    """One pass of stochastic gradient descent over the ratings, in place."""
    for row in range(len(deviation)):
        p, i = person[row], item[row]
        taste, traits = person_factors[p], item_factors[i]
        error = deviation[row] - person_bias[p] - item_bias[i]
        for f in range(len(taste)):
            error -= taste[f] * traits[f]
        person_bias[p] += rate * (error - penalty * person_bias[p])
        item_bias[i] += rate * (error - penalty * item_bias[i])
        for f in range(len(taste)):
            before = taste[f]
            taste[f] += rate * (error * traits[f] - penalty * before)
            traits[f] += rate * (error * before - penalty * traits[f])


@numba.njit(cache=True, nogil=True)
def correlate(
    by_item: Rows,
    by_person: Rows,
    shrinkage: float,
    sums: Floats,
    nearest: Integers,
    similarity: Floats,
    common: Integers,
) -> None:
    """Fill each item's row of the last three arrays with its best-correlated items, best first.

    `sums` is zeroed scratch space: six sums over common raters for every other item.
    """
    item_starts, raters, stars_of_item = by_item
    person_starts, rated, stars_of_person = by_person
    met = np.empty(len(nearest), np.int32)  # only items with a common rater, or time is quadratic
    for item in range(len(nearest)):
        if item_starts[item + 1] - item_starts[item] < 2:
            continue
        met_count = 0
        for entry in range(item_starts[item], item_starts[item + 1]):
            person, x = raters[entry], stars_of_item[entry]
            for theirs in range(person_starts[person], person_starts[person + 1]):
                other, y = rated[theirs], stars_of_person[theirs]
                if sums[other, 0] == 0:
                    met[met_count] = other
                    met_count += 1
                sums[other, 0] += 1
                sums[other, 1] += x
                sums[other, 2] += y
                sums[other, 3] += x * x
                sums[other, 4] += y * y
                sums[other, 5] += x * y
        for other in met[:met_count]:
            n, x, y = sums[other, 0], sums[other, 1], sums[other, 2]
            spread = (n * sums[other, 3] - x * x) * (n * sums[other, 4] - y * y)
            together = n * sums[other, 5] - x * y
            for column in range(6):
                sums[other, column] = 0
            if other == item or together < 1e-3 or spread <= 0:
                continue
            value = together / spread**0.5 * (n - 1) / (n - 1 + shrinkage)
            slot = nearest.shape[1] - 1
            if value <= similarity[item, slot]:
                continue
            while slot > 0 and value > similarity[item, slot - 1]:
                nearest[item, slot] = nearest[item, slot - 1]
                similarity[item, slot] = similarity[item, slot - 1]
                common[item, slot] = common[item, slot - 1]
                slot -= 1
            nearest[item, slot], similarity[item, slot], common[item, slot] = other, value, n
