"""Each item's best-correlated items, in loops that numba compiles. Imported only to build.

A rater gave `x` to the item in hand and `y` to another. These are whole numbers up to 100, so all
sums are exact, and several can share a word, where one addition serves them all.

Each pair is scored once, from its later item. Number the items by fame: the sums that change most
then lie together, and the first items tend to correlate best, so that few later ones need a place.
"""

from typing import Any, NamedTuple

import numba
import numpy as np
from numba.extending import register_jitable

from recommender.arrays import Floats, Integers

VALUE_BITS = 7
VALUES = 1 << VALUE_BITS
HALF = 32
LOW_HALF = (1 << HALF) - 1
MOST_RATERS = 200_000  # of one item; so many squares fit into half a word
# Among raters who gave the same x, one word holds all that is needed: y * y, y and their count.
COUNT_BITS, SUM_BITS = 14, 21
MOST_TALLIED = (1 << COUNT_BITS) - 1
TALLY = np.array([(y * y << SUM_BITS | y) << COUNT_BITS | 1 for y in range(VALUES)])

inner = register_jitable(error_model="numpy")


class Rows(NamedTuple):
    starts: Integers
    entries: Integers  # a column, and in the lowest bits its value

    @classmethod
    def of(cls, compressed: Any) -> "Rows":
        roomy = max(compressed.shape) << VALUE_BITS <= LOW_HALF
        entries = compressed.indices.astype(np.uint32 if roomy else np.int64)
        entries <<= VALUE_BITS
        entries |= compressed.data
        return cls(compressed.indptr.astype(np.int64), entries)


class Stars(NamedTuple):
    by_item: Rows
    by_person: Rows  # with rising items
    earlier: Integers  # beside `by_item`: how many earlier items that person has rated

    @classmethod
    def of(cls, matrix: Any) -> "Stars":
        """From whole numbers by person and item."""
        by_item = Rows.of(matrix.tocsc())
        by_person = Rows(matrix.indptr.astype(np.int64), np.empty_like(by_item.entries))
        stars = cls(by_item, by_person, np.empty(matrix.nnz, np.uint32))
        _fill_by_person(*stars)
        return stars


class Best(NamedTuple):
    """A row for each item, best first. Of equals, the first to come wins."""

    nearest: Integers
    similarity: Floats
    common: Integers
    floor: Floats  # the last of each row's similarities, where the cache can hold them

    @classmethod
    def of(cls, items: int, size: int) -> "Best":
        rows = (np.zeros((items, size), kind) for kind in (np.int32, np.float32, np.int32))
        return cls._make([*rows, np.zeros(items, np.float32)])


class Scratch(NamedTuple):
    """One thread's. Whoever adds to an array leaves it at 0 for the next item."""

    givers: Integers  # by x: the raters who wait to be added, and in the low half `earlier`
    waiting: Integers  # how many those are
    entries: Integers  # of their rows
    tally: Integers  # by the other item, as are the next two
    sums: Integers  # three words: x and the count, y * y and y, x * x and x * y
    scores: Floats
    met: Integers  # the items that have a common rater
    everything: Integers
    best: Integers  # rising: the bits of a score, and in the low half its place, inverted

    @classmethod
    def of(cls, items: int, size: int) -> "Scratch":
        return cls(
            np.empty((VALUES, MOST_TALLIED), np.int64),
            np.zeros(VALUES, np.int64),
            np.empty(2 * items, np.uint32),
            np.zeros(items, np.int64),
            np.zeros((3, items), np.int64),
            np.empty(items, np.float32),
            np.empty(items + 1, np.uint32),
            np.arange(items, dtype=np.uint32),
            np.zeros(size + 1, np.int64),
        )


@numba.njit(cache=True, nogil=True)
def _fill_by_person(by_item: Rows, by_person: Rows, earlier: Integers) -> None:
    filled = np.zeros(len(by_person.starts), np.uint32)
    for item in range(len(by_item.starts) - 1):
        for at in range(by_item.starts[item], by_item.starts[item + 1]):
            person, x = by_item.entries[at] >> VALUE_BITS, by_item.entries[at] & VALUES - 1
            by_person.entries[by_person.starts[person] + filled[person]] = item << VALUE_BITS | x
            earlier[at] = filled[person]
            filled[person] += 1


@numba.njit(cache=True, nogil=True)
def correlate(
    start: int, end: int, stars: Stars, shrinkage: float, scratch: Scratch, best: Best
) -> Floats:
    """Fill these items' rows from the items before each.

    Gives what those earlier items may want in turn, for `accept` once their own rows are filled.
    """
    sums, scores, floor = scratch.sums, scratch.scores, best.floor
    offers = []
    for item in range(start, end):
        met = _sum_up(item, stars, scratch)
        if met < item:
            others = scratch.met[:met]
            for other in others:
                scores[other] = _shrunk(sums[0, other], sums[1, other], sums[2, other], shrinkage)
        else:  # in order, so that several are done at once
            others = scratch.everything[:item]
            for at in range(item):
                scores[at] = _shrunk(sums[0, at], sums[1, at], sums[2, at], shrinkage)
        _keep_best(scores, others, scratch.best)
        for slot in range(best.nearest.shape[1]):
            key = scratch.best[-2 - slot]
            if key:
                kept = others[~key & LOW_HALF]
                best.nearest[item, slot], best.similarity[item, slot] = kept, scores[kept]
                best.common[item, slot] = sums[0, kept] & LOW_HALF
        floor[item] = best.similarity[item, -1]
        for other in others:
            if scores[other] > floor[other]:
                common = float(sums[0, other] & LOW_HALF)
                offers.append((float(other), float(item), np.float64(scores[other]), common))
            sums[0, other] = sums[1, other] = sums[2, other] = 0
    table = np.empty((len(offers), 4))
    for at, offer in enumerate(offers):
        table[at, 0], table[at, 1], table[at, 2], table[at, 3] = offer
    return table


@numba.njit(cache=True, nogil=True)
def accept(offers: Floats, best: Best) -> None:
    nearest, similarity, common, floor = best
    for at in range(len(offers)):
        item, score, slot = int(offers[at, 0]), offers[at, 2], nearest.shape[1] - 1
        if score > floor[item]:
            while slot and similarity[item, slot - 1] < score:
                nearest[item, slot] = nearest[item, slot - 1]
                similarity[item, slot] = similarity[item, slot - 1]
                common[item, slot] = common[item, slot - 1]
                slot -= 1
            nearest[item, slot], common[item, slot] = offers[at, 1], offers[at, 3]
            similarity[item, slot] = score
            floor[item] = similarity[item, -1]


@inner
def _sum_up(item: int, stars: Stars, scratch: Scratch) -> int:
    """Gives how many earlier items `met` lists, or all of them where they were too many to list."""
    givers, waiting, met = scratch.givers, scratch.waiting, 0
    span = slice(stars.by_item.starts[item], stars.by_item.starts[item + 1])
    entries, earlier = stars.by_item.entries[span][:MOST_RATERS], stars.earlier[span]
    for at in range(len(entries)):
        x = entries[at] & VALUES - 1
        givers[x, waiting[x]] = entries[at] >> VALUE_BITS << HALF | earlier[at]
        waiting[x] += 1
        if waiting[x] == MOST_TALLIED:
            met = _add_givers(item, x, stars.by_person, scratch, met)
    for x in range(VALUES):
        if waiting[x]:
            met = _add_givers(item, x, stars.by_person, scratch, met)
    return met


@inner
def _add_givers(item: int, x: int, by_person: Rows, scratch: Scratch, met: int) -> int:
    """Their rows are copied together first, so that the memory fetches many at once."""
    entries, tally, sums = scratch.entries, scratch.tally, scratch.sums
    people, filled, tallied = scratch.waiting[x], 0, False
    scratch.waiting[x] = 0
    for giver in range(people):
        start = by_person.starts[scratch.givers[x, giver] >> HALF]
        earlier = scratch.givers[x, giver] & LOW_HALF
        for at in range(earlier):
            entries[np.uint64(filled + at)] = by_person.entries[np.uint64(start + at)]
        filled += earlier
        if 2 * filled >= item or (tallied and giver == people - 1):
            for at in range(filled):
                tally[np.uint64(entries[at] >> VALUE_BITS)] += TALLY[entries[at] & VALUES - 1]
            filled, tallied = 0, True
    if tallied:
        for at in range(item):
            _include(sums, np.uint64(at), x, tally[at])
            tally[at] = 0
        return item
    for at in range(filled):  # too few to be worth a pass over the whole tally
        other = np.uint64(entries[at] >> VALUE_BITS)
        scratch.met[met] = other
        met = min(met + (sums[0, other] == 0), item)
        _include(sums, other, x, TALLY[entries[at] & VALUES - 1])
    return met


@inner
def _include(sums: Integers, other: np.uint64, x: int, tally: int) -> None:
    n, rest = tally & MOST_TALLIED, tally >> COUNT_BITS
    y, yy = rest & (1 << SUM_BITS) - 1, rest >> SUM_BITS
    sums[0, other] += (n * x << HALF) + n
    sums[1, other] += (yy << HALF) + y
    sums[2, other] += (n * x * x << HALF) + x * y


@inner
def _shrunk(first: int, second: int, third: int, shrinkage: float) -> float:
    """The correlation from the three words of sums, or 0 unless it is positive."""
    x, n = float(first >> HALF), float(first & LOW_HALF)
    yy, y = float(second >> HALF), float(second & LOW_HALF)
    xx, xy = float(third >> HALF), float(third & LOW_HALF)
    spread = (n * xx - x * x) * (n * yy - y * y)
    value = (n * xy - x * y) * (n - 1) / (np.sqrt(spread) * (n - 1 + shrinkage))
    return value if value > 0 else 0.0  # without any spread, it is NaN


@inner
def _keep_best(scores: Floats, others: Integers, best: Integers) -> None:
    """Of equals, the first wins."""
    size, bits = len(best) - 1, scores.view(np.int32)  # those of positive floats sort as they do
    for slot in range(size):
        best[slot] = 0
    best[size] = np.iinfo(np.int64).max
    for at in range(len(others)):
        score = np.int64(bits[others[at]])
        if score > best[0] >> HALF:
            key = score << HALF | LOW_HALF - at
            for slot in range(size):  # an insertion without branches
                best[slot] = min(max(best[slot], key), best[slot + 1])
