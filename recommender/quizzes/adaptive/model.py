"""What the adaptive quiz learns from the ratings. Its size does not grow with the raters."""

from __future__ import annotations

from concurrent.futures import ThreadPoolExecutor
from copy import copy
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

import numpy as np

from recommender.arrays import Floats, Integers, piecewise
from recommender.data.items import Items
from recommender.data.ratings import Ratings
from recommender.data.scale import LIKED_STARS
from recommender.learning.audiences import interest, joined
from recommender.learning.sampling import sampled_raters
from recommender.learning.sparse import Sparse
from recommender.quizzes.adaptive.ease import Ease

if TYPE_CHECKING:
    from scipy.sparse import csr_array

LONG_AGO = 0.1  # the weight of the first raters to join, against 1 for the latest
LATE = 0.5, 0.8  # of the way through a person's ratings: from not late at all to wholly late
USUALLY_LATE = 1 - sum(LATE) / 2
LATENESS_DOUBT = 30.0  # fans of usual lateness, added to each item's own
KEEN = 0.25  # the power to which those who rate much are held back
BLOCK = 400  # raters at a time, whose ratings then stay in the cache


@dataclass(frozen=True)
class AdaptiveConfig:
    raters: int = 6000  # sampled to learn from
    panel: int = 2500  # of those, the stand-ins for a newcomer
    items: int = 12_000  # the most rated are predicted from a person's ratings
    pool: int = 1500  # the best known may appear in questions
    directions: int = 512


@dataclass(frozen=True, eq=False)
class AdaptiveModel:
    config: AdaptiveConfig
    items: Integers  # the catalogue's position for each row of `ease`, most rated first
    ease: Ease
    usual_count: float  # of a panellist's ratings
    prior: Floats  # each panellist's share of today's newcomers
    appeal: Sparse  # by rated item and panellist: how it would have drawn a tap early on
    next_likes: Sparse  # likewise: what they went on to like, once they had rated much else
    liked: Floats  # by rated item: the share of today's newcomers who like it
    lateness: Floats  # likewise, around 1: whether its fans come to it late

    @classmethod
    def train(cls, ratings: Ratings, items: Items, config: AdaptiveConfig) -> Self:
        counts = np.diff(ratings.matrix.indptr)
        raters = sampled_raters(counts, config.raters)
        stars, counts = ratings.matrix[raters], counts[raters]
        # Without damping, the few who rate everything would speak for everyone.
        usual_count = float(np.median(counts[: config.panel]))
        voice = ((usual_count + 5) / (counts + 5)) ** KEEN
        rows = items.by_popularity[: config.items]
        interests = _filled(stars, interest(stars.data) * np.repeat(voice, counts))
        # Meanwhile, or this would be the longest step of a build.
        beside = ThreadPoolExecutor(1)
        ease = beside.submit(Ease.train, interests[:, rows], config.directions)
        beside.shutdown(wait=False)

        today = _recency(joined(ratings))[raters]
        if ratings.implicit:
            stars.data = stars.data.clip(LIKED_STARS)
        likes = _filled(stars, piecewise(stars.data, [3, LIKED_STARS], [0, 1]) ** 2)
        late = _lateness(ratings, raters)
        late_likes = _filled(stars, likes.data * late / USUALLY_LATE)
        appeal = _filled(stars, piecewise(stars.data, [2.5, 3.5, 5], [0, 0.7, 1]) * (1 - late))
        return cls(
            config=config,
            items=rows,
            ease=ease.result(),
            usual_count=usual_count,
            prior=(today[: config.panel] / today[: config.panel].sum()).astype(np.float32),
            appeal=Sparse.of(appeal[: config.panel].T.tocsr()),
            next_likes=Sparse.of(late_likes[: config.panel].T.tocsr()),
            liked=(today * voice) @ likes / today.sum(),
            lateness=(today @ late_likes + LATENESS_DOUBT) / (today @ likes + LATENESS_DOUBT),
        )


def _filled(matrix: csr_array, values: Floats) -> csr_array:
    filled = copy(matrix)
    filled.data = values.astype(np.float32)
    return filled


def _recency(times: Floats) -> Floats:
    earlier = np.searchsorted(np.sort(times), times, side="right") / len(times)
    return np.interp(earlier, [0.3, 0.7], [LONG_AGO, 1])


def _lateness(ratings: Ratings, raters: Integers) -> Floats:
    """For each entry in those rows of the matrix: 0 if it came early for them, and 1 if late."""
    from scipy.sparse import csr_array

    when = ratings.line if ratings.time is None else ratings.time
    if when is None:
        return np.array([USUALLY_LATE])
    own = np.isin(np.arange(len(ratings.people)), raters)[ratings.person]
    entries = 1.0 + np.nan_to_num(when[own]), (ratings.person[own], ratings.item[own])
    times = csr_array(entries, ratings.matrix.shape)[raters]
    blocks = range(0, len(raters), BLOCK)
    return np.concatenate([_in_history(times[start : start + BLOCK]) for start in blocks])


def _in_history(times: csr_array) -> Floats:
    counts = np.diff(times.indptr)
    moments = times.data.clip(-1e11, 1e11)  # so that one float can hold the person too
    moments += np.repeat(np.arange(len(counts)) * (np.ptp(moments) + 1), counts)
    order = np.argsort(moments)
    moments = moments[order]
    # Ratings of one moment share the stretch of a person's history that they fill together.
    ends = 1 + np.flatnonzero(np.append(moments[1:] != moments[:-1], True))
    size = np.diff(ends, prepend=0)
    person = np.repeat(np.arange(len(counts)), np.diff(ends.searchsorted(times.indptr, "right")))
    share = 1 / counts[person]
    by_entry = np.empty(len(order))
    by_entry[order] = _of_stretch((ends - times.indptr[person]) * share, size * share).repeat(size)
    return by_entry


def _of_stretch(end: Floats, length: Floats) -> Floats:
    places = np.linspace(0, 1, 101)
    total = np.interp(places, LATE, [0, 1]).cumsum() / 100
    late = np.interp(end, places, total) - np.interp(end - length, places, total)
    lateness: Floats = (late / length).clip(0, 1)
    return lateness
