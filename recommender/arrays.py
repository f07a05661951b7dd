"""Kinds of array that the library passes around, and how they are ranked and grouped."""

from collections.abc import Sequence
from itertools import pairwise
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


def resized(values: NDArray[Any], length: int, filler: float = 0) -> NDArray[Any]:
    """Cut off after `length` rows, or filled up to as many."""
    if len(values) >= length:
        return values[:length]
    missing = np.full((length - len(values), *values.shape[1:]), filler, values.dtype)
    return np.concatenate([values, missing])


def piecewise(values: Floats, knots: Sequence[float], heights: Sequence[float]) -> Floats:
    """`np.interp` for a few knots. It has no branches, and so takes a fifth of the time."""
    curve = np.full_like(values, heights[0])
    for (start, end), (low, high) in zip(pairwise(knots), pairwise(heights), strict=True):
        way = values.clip(start, end)
        way -= start
        way *= (high - low) / (end - start)
        curve += way
    return curve


def among_highest(values: Floats, count: int) -> Mask:
    """The `count` highest values, and all that tie with the last of them."""
    mask: Mask = values >= np.partition(values, -count)[-count]
    return mask


def split_by(group: Integers, values: Integers, groups: int) -> list[Integers]:
    """The values of each group from 0 up, in the order in which they came."""
    ends = np.bincount(group, minlength=groups).cumsum()
    return np.split(values[np.argsort(group, kind="stable")], ends[:-1])


def group_numbers(*columns: Integers) -> Integers:
    """For each row, a number that stands for its combination of values."""
    numbers: Integers = np.zeros(len(columns[0]), np.int64)
    for column in columns:
        combined = numbers * (int(column.max(initial=0)) + 2) + column + 1
        numbers = np.unique(combined, return_inverse=True)[1]
    return numbers


def spread(counts: Integers) -> tuple[Integers, Integers]:
    """For groups of these sizes laid end to end: each member's group, and its place in it."""
    group = np.repeat(np.arange(len(counts)), counts)
    return group, np.arange(len(group)) - (np.cumsum(counts) - counts)[group]


def runs(starts: Integers, lengths: Integers) -> Integers:
    """Several ranges, one after the other."""
    ends = np.cumsum(lengths)
    joined: Integers = np.arange(lengths.sum()) + np.repeat(starts - (ends - lengths), lengths)
    return joined
