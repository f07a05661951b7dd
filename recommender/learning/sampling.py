"""Choosing the raters who stand for a catalogue's many."""

import numpy as np

from recommender.arrays import Integers, highest_first

WELL_DESCRIBED = 20  # ratings; people with fewer are sampled only when the others run out


def sampled_raters(counts: Integers, most: int) -> Integers:
    """From each person's number of ratings. The same counts give the same sample."""
    luck = np.random.default_rng(0).random(len(counts))
    return highest_first(counts.clip(max=WELL_DESCRIBED) + luck)[:most]
