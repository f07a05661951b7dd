"""Who likes each item, as a direction: items with the same fans point the same way."""

import numpy as np

from recommender.arrays import Floats, Integers, piecewise
from recommender.data.ratings import Ratings
from recommender.learning.sampling import sampled_raters
from recommender.learning.spectrum import leading_axes
from recommender.learning.vectors import unit

DIRECTIONS, POWER_STEPS = 64, 3
MOST_RATERS = 12_000
COHORTS, SMALLEST_COHORT = 8, 50
DAMPING = 4.0  # fans added to each item's own, so that one rater's oddities set no direction


def interest(stars: Floats) -> Floats:
    """What a rating says for similar items. Choosing to see a thing at all counts for it."""
    return piecewise(stars.astype(np.float32, copy=False), [1, 2, 4, 5], [-0.4, 0, 1, 1.25])


def audiences(ratings: Ratings) -> Floats:
    """A unit vector for each rated item, net of how much its raters rate, and of when they joined.

    Otherwise the strongest likeness of two films is that both were in the shops in 1996.
    """
    from scipy.sparse import csr_array

    counts = np.diff(ratings.matrix.indptr)
    raters = sampled_raters(counts, MOST_RATERS)
    liking, counts = ratings.matrix[raters], counts[raters]
    voice = (np.median(counts) / counts).clip(max=1) ** 0.25
    liking.data = interest(liking.data) * np.repeat(voice, counts).astype(np.float32)
    squares = np.bincount(liking.indices, liking.data**2, liking.shape[1])
    liking.data /= np.sqrt(squares + DAMPING).astype(np.float32)[liking.indices]

    cohort, activity = _cohorts(joined(ratings)[raters]), voice * counts**0.75
    activity /= np.sqrt(np.bincount(cohort, activity**2))[cohort]
    cohorts = csr_array((activity.astype(np.float32), (np.arange(len(raters)), cohort)))
    axes, variance = leading_axes(liking, DIRECTIONS, POWER_STEPS, without=cohorts)
    return unit(axes * variance**0.4)


def joined(ratings: Ratings) -> Floats:
    """When each person first rated. Those without a time count as the latest to join."""
    first = np.full(len(ratings.people), np.inf)
    if ratings.time is not None:
        np.fmin.at(first, ratings.person, ratings.time)
    return first


def _cohorts(times: Floats) -> Integers:
    """Groups of like size, in order of time. Equal times stay together."""
    earlier = np.searchsorted(np.sort(times), times)
    count = np.clip(len(times) // SMALLEST_COHORT, 1, COHORTS)
    return np.unique(earlier * count // len(times), return_inverse=True)[1]
