"""Item-based nearest neighbours by Pearson correlation (Hurrell, 3.3.2 and 3.4.1)."""

from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cache
from threading import get_ident
from typing import Self

import numpy as np

from recommender.arrays import Floats, Integers, highest_first
from recommender.data.ratings import Ratings

STEPS_PER_STAR = 20
BATCH = 128  # items


@dataclass(frozen=True)
class NeighboursConfig:
    size: int = 100
    shrinkage: float = 50.0  # with this many common raters, a correlation counts about half


@dataclass(frozen=True, eq=False)
class Neighbours:
    """A row for each item, most similar first. Unused places have similarity 0."""

    nearest: Integers
    similarity: Floats
    common: Integers  # how many people rated both
    shrinkage: float
    unrated: int = 0  # items that follow the rated ones, and have no row

    @classmethod
    def train(cls, ratings: Ratings, config: NeighboursConfig | None = None) -> Self:
        from recommender.learning.kernels import THREADS
        from recommender.learning.pearson import Best, Scratch, Stars, accept, correlate

        config = config or NeighboursConfig()
        count, stars = len(ratings.items), ratings.matrix
        shape = (count, min(config.size, count))
        raters = stars.count_nonzero(axis=0)
        by_fame = highest_first(raters).astype(np.int32)
        rank = by_fame.argsort().astype(np.int32)
        steps = (stars.data * STEPS_PER_STAR + 0.5).astype(np.uint8)
        ranked = Stars.of(type(stars)((steps, rank[stars.indices], stars.indptr), stars.shape))
        best, comparable = Best.of(*shape), int(np.count_nonzero(raters >= 2))
        scratch_of = cache(lambda _thread: Scratch.of(*shape))

        def fill(start: int) -> Floats:
            end, scratch = min(start + BATCH, comparable), scratch_of(get_ident())
            return correlate(start, end, ranked, config.shrinkage, scratch, best)

        with ThreadPoolExecutor(THREADS) as pool:
            for offers in pool.map(fill, range(0, comparable, BATCH)):
                accept(offers, best)
        nearest, similarity, common, _ = best
        nearest = by_fame[nearest] * (similarity > 0)
        return cls(nearest[rank], similarity[rank], common[rank], config.shrinkage)

    def covering(self, items: int) -> Self:
        return replace(self, unrated=items - len(self.nearest))

    def shrunk_by(self, shrinkage: float) -> Floats:
        """`similarity` as another shrinkage would have left it."""
        change: Floats = (self.common - 1 + self.shrinkage) / (self.common - 1 + shrinkage)
        return self.similarity * change

    def similarities(self, sources: Integers, item: int) -> Floats:
        """How similar `item` is to each source; 0 where it is not among the source's neighbours."""
        nearest, similarity = self._rows(sources)
        found: Floats = (similarity * (nearest == item)).sum(axis=1)
        return found

    def most_similar(self, item: int, among: Collection[int]) -> int | None:
        """Its first neighbour among them, or else the best of those that have it as a neighbour."""
        nearest, similarity = self._rows(np.array([item]))
        for other in nearest[similarity > 0].tolist():
            if other in among:
                return int(other)
        others = np.fromiter(among, int)
        similarity = self.similarities(others, item)
        return int(others[similarity.argmax()]) if similarity.any() else None

    def spread(self, sources: Integers, values: Floats) -> Floats:
        """For every item, the sum of the sources' values, each times its similarity."""
        nearest, similarity = self._rows(sources)
        weighted = similarity * values[:, None]
        totals = np.bincount(nearest.ravel(), weighted.ravel(), len(self.nearest) + self.unrated)
        return totals.astype(float, copy=False)

    def _rows(self, items: Integers) -> tuple[Integers, Floats]:
        """`nearest` and `similarity` for any items. The unrated are similar to none."""
        rated = items < len(self.nearest)
        rows = np.where(rated, items, 0)
        return self.nearest[rows], self.similarity[rows] * rated[:, None]
