"""The two loops that numpy cannot vectorise, compiled by numba. Imported only to build.

Positions are unsigned, which spares every look-up the check for a negative index.
"""

import numba
import numpy as np

from recommender.arrays import Floats, Integers

# A compressed sparse matrix: where each row starts, then the column and value of each entry.
Rows = tuple[Integers, Integers, Integers]

THREADS: int = numba.config.NUMBA_NUM_THREADS  # type: ignore[attr-defined]
HALF = 32  # bits: two sums share a word, so that one addition serves both
LOW_HALF = (1 << HALF) - 1
MOST_RATERS = 200_000  # of one item; so many squares of values up to 100 fit into half a word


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
) -> None:
    """One pass of stochastic gradient descent over the ratings, in place."""
    factors = person_factors.shape[1]
    for row in range(len(deviation)):
        p, i = person[row], item[row]
        error = deviation[row] - person_bias[p] - item_bias[i]
        for f in range(factors):
            error -= person_factors[p, f] * item_factors[i, f]
        person_bias[p] += rate * (error - penalty * person_bias[p])
        item_bias[i] += rate * (error - penalty * item_bias[i])
        for f in range(factors):
            taste, trait = person_factors[p, f], item_factors[i, f]
            person_factors[p, f] = taste + rate * (error * trait - penalty * taste)
            item_factors[i, f] = trait + rate * (error * taste - penalty * trait)


@numba.njit(cache=True, nogil=True, error_model="numpy")
def correlate(
    items: Integers,
    by_item: Rows,
    by_person: Rows,
    shrinkage: float,
    by_fame: Integers,
    nearest: Integers,
    similarity: Floats,
    common: Integers,
) -> None:
    """Fill the rows `items` of the last three arrays with their best-correlated items, best first.

    Values are whole numbers up to 100, so all sums are exact. `by_fame` lists every item, most
    rated first: those tend to correlate best, so that few later ones need a place.
    """
    item_starts, raters, values_of_item = by_item
    person_starts, rated, values_of_person = by_person
    sums, met = np.zeros((len(by_fame), 3), np.int64), np.empty_like(by_fame)
    last = nearest.shape[1] - 1
    for item in items:
        met_count = np.int64(0)  # while few, only the items with a common rater are looked at
        first = item_starts[item]
        for entry in range(first, min(item_starts[item + 1], first + np.uint64(MOST_RATERS))):
            person, x = raters[entry], np.int64(values_of_item[entry])
            start, end = person_starts[person], person_starts[person + 1]
            for theirs in range(start, end):
                other, y = rated[theirs], np.int64(values_of_person[theirs])
                sums[other, 0] += 1 + (x << HALF)
                sums[other, 1] += y + (y * y << HALF)
                sums[other, 2] += x * y + (x * x << HALF)
            met_before, met_count = met_count, met_count + np.int64(end - start)
            if met_count < len(met):
                for at in range(met_count - met_before):
                    met[met_before + at] = rated[start + np.uint64(at)]
        worst = 0.0
        for other in met[:met_count] if met_count < len(met) else by_fame:
            if sums[other, 0] == 0:
                continue
            n, x = sums[other, 0] & LOW_HALF, sums[other, 0] >> HALF
            y, yy = sums[other, 1] & LOW_HALF, sums[other, 1] >> HALF
            xy, xx = sums[other, 2] & LOW_HALF, sums[other, 2] >> HALF
            sums[other, 0] = sums[other, 1] = sums[other, 2] = 0
            spread = float(n * xx - x * x) * (n * yy - y * y)
            value = (n * xy - x * y) * (n - 1) / (np.sqrt(spread) * (n - 1 + shrinkage))
            if not value > worst or other == item:  # without any spread, the value is NaN
                continue
            slot = last
            while slot > 0 and value > similarity[item, slot - 1]:
                nearest[item, slot] = nearest[item, slot - 1]
                similarity[item, slot] = similarity[item, slot - 1]
                common[item, slot] = common[item, slot - 1]
                slot -= 1
            nearest[item, slot], similarity[item, slot], common[item, slot] = other, value, n
            worst = similarity[item, last]
