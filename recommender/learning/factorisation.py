"""Rating prediction by regularised matrix factorisation with biases."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np

from recommender.arrays import Floats
from recommender.data.ratings import FEWEST_STARS, MOST_STARS, Ratings
from recommender.data.texts import Vocabulary

RUN = 500_000  # ratings are shuffled within runs, whose few people then stay in the cache


@dataclass(frozen=True)
class FactorisationConfig:
    factors: int = 32
    epochs: int = 20
    first_rate: float = 0.055  # a falling rate needs half the epochs of a steady one
    last_rate: float = 0.003
    penalty: float = 0.08
    start_spread: float = 0.02


@dataclass(frozen=True, eq=False)
class Factorisation:
    people: Vocabulary
    items: Vocabulary
    mean: float
    person_bias: Floats
    item_bias: Floats
    person_factors: Floats
    item_factors: Floats

    @classmethod
    def train(cls, ratings: Ratings, config: FactorisationConfig | None = None) -> Self:
        from recommender.learning.kernels import aligned, descend, unsigned

        config = config or FactorisationConfig()
        rng = np.random.default_rng(0)
        sizes = len(ratings.people), len(ratings.items)
        person_bias, item_bias = (np.zeros(size, np.float32) for size in sizes)
        person_factors, item_factors = (
            aligned(config.start_spread * rng.standard_normal((size, config.factors), np.float32))
            for size in sizes
        )
        learnt = person_bias, item_bias, person_factors, item_factors
        mean = float(ratings.stars.mean(dtype=float))
        rows = unsigned(ratings.person).copy(), unsigned(ratings.item).copy(), ratings.stars - mean
        for start in range(0, len(ratings), RUN):
            order = start + rng.permutation(min(RUN, len(ratings) - start))
            for column in rows:
                column[start : start + RUN] = column[order]
        width = (0,) * config.factors
        for rate in np.linspace(config.first_rate, config.last_rate, config.epochs):
            descend(*rows, *learnt, np.float32(rate), np.float32(config.penalty), width)
        return cls(ratings.people, ratings.items, mean, *learnt)

    def predict(self, person: str, item: str) -> float:
        # Each list holds one position, or none for an unknown id, whose terms then sum to 0.
        who, what = self.people.positions([person]), self.items.positions([item])
        stars = self.mean + self.person_bias[who].sum() + self.item_bias[what].sum()
        stars += (self.person_factors[who] @ self.item_factors[what].T).sum()
        return min(max(float(stars), FEWEST_STARS), MOST_STARS)

    def for_newcomer(self, stars: Mapping[int, float]) -> Floats:
        """Every item's stars, for someone who gave these by item position. The items stay fixed."""
        rated, usual = list(stars), self.mean + self.item_bias
        traits = np.column_stack([np.ones(len(usual)), self.item_factors])  # the 1 takes their bias
        surprise = np.fromiter(stars.values(), float) - usual[rated]
        penalty = FactorisationConfig.penalty * max(len(rated), 1) * np.eye(traits.shape[1])
        taste = np.linalg.solve(traits[rated].T @ traits[rated] + penalty, surprise @ traits[rated])
        predicted: Floats = usual + traits @ taste
        return predicted
