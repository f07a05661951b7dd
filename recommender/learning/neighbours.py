"""Item-based nearest neighbours by Pearson correlation (Hurrell, 3.3.2 and 3.4.1)."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Self

import numpy as np

from recommender.arrays import Floats, Integers
from recommender.catalogue.ratings import Ratings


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

    @classmethod
    def train(cls, ratings: Ratings, config: NeighboursConfig | None = None) -> Self:
        from recommender.learning.kernels import correlate

        config = config or NeighboursConfig()
        shape = (len(ratings.items), min(config.size, len(ratings.items)))
        found = np.zeros(shape, np.int32), np.zeros(shape, np.float32), np.zeros(shape, np.int32)
        by_item, by_person = (
            (matrix.indptr, matrix.indices, matrix.data)
            for matrix in (ratings.matrix.tocsc(), ratings.matrix)
        )
        correlate(by_item, by_person, config.shrinkage, np.zeros((shape[0], 6)), *found)
        return cls(*found, config.shrinkage)

    def shrunk_by(self, shrinkage: float) -> Floats:
        """`similarity` as another shrinkage would have left it."""
        change: Floats = (self.common - 1 + self.shrinkage) / (self.common - 1 + shrinkage)
        return self.similarity * change

    def similarities(self, sources: Integers, item: int) -> Floats:
        """How similar `item` is to each source; 0 where it is not among the source's neighbours."""
        found: Floats = (self.similarity[sources] * (self.nearest[sources] == item)).sum(axis=1)
        return found

    def most_similar(self, item: int, among: Collection[int]) -> int | None:
        """Its first neighbour among them, or else the best of those that have it as a neighbour."""
        for other in self.nearest[item][self.similarity[item] > 0].tolist():
            if other in among:
                return int(other)
        others = np.fromiter(among, int)
        similarity = self.similarities(others, item)
        return int(others[similarity.argmax()]) if similarity.any() else None

    def spread(self, sources: Integers, values: Floats) -> Floats:
        """For every item, the sum of the sources' values, each times its similarity."""
        weighted = self.similarity[sources] * values[:, None]
        totals = np.bincount(self.nearest[sources].ravel(), weighted.ravel(), len(self.nearest))
        return totals.astype(float)
