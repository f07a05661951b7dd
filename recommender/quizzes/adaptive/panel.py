"""The newcomer as a blend of raters who would have answered alike."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from recommender.arrays import Floats
from recommender.data.choices import Choice
from recommender.quizzes.adaptive.crowd import Crowd
from recommender.quizzes.adaptive.likelihood import chances_of

RECALL = 0.9  # the chance that a newcomer knows an item that their stand-in loves
SLIP = 0.3  # added to every chance, since few people match on everything
STRAY = 0.04  # the share of answers that no panellist would give
SUREST = 0.8  # the highest chance that an item is known already
FEW_FANS = 15  # added to those of every item, so that a handful do not decide
RIDGE = 30.0  # panellists' worth of doubt that an answer says anything more


class Panel:
    """The `weights` say who is like the newcomer, and the `blend` predicts what they like."""

    def __init__(self, crowd: Crowd, choices: Sequence[Choice]) -> None:
        self._crowd, self.weights = crowd, crowd.model.prior
        self.foreseen: list[float] = []  # the chance of each answer from someone like the raters
        self._answers = [_chances(crowd, choice) for choice in choices]
        for chances, given in self._answers:
            chance = float(self.weights @ chances[given])
            self.foreseen.append((1 - STRAY) * chance + STRAY / len(chances))
            self.weights = self.weights * (SLIP + chances[given])
            self.weights /= self.weights.sum()

    @property
    def known(self) -> Floats:
        """By row of the pool: the chance that the newcomer already knows and likes the item."""
        known: Floats = (self._crowd.pool_appeal @ self.blend).clip(0, SUREST)
        return known

    @cached_property
    def next_lift(self) -> Floats:
        """By item: the log of how many times more those who answer alike went on to like it."""
        crowd = self._crowd
        doubt = FEW_FANS / len(self.weights)
        lift = np.log((crowd.next_likes(self.weights) + doubt) / (crowd.usual_next_likes + doubt))
        return lift.astype(np.float32)

    @cached_property
    def blend(self) -> Floats:
        """A ridge regression on the panel's answers, as weights that sum to 1, some below 0."""
        weights = self._crowd.model.prior
        if not self._answers:
            return weights
        chances = np.vstack([chances for chances, _ in self._answers])
        expected = chances @ weights
        together = (chances * weights) @ chances.T
        surprise, start = -expected, 0
        for own, given in self._answers:
            block = slice(start, start + len(own))
            together[block, block] = np.diag(expected[block])  # a question gets one answer
            surprise[start + given] += 1
            start = block.stop
        covariance = together - np.outer(expected, expected)
        covariance[np.diag_indices(start)] += RIDGE * weights @ weights
        slopes = np.linalg.solve(covariance, surprise)
        blend: Floats = weights * (1 + slopes @ chances - slopes @ expected)
        return blend.astype(np.float32)


def _chances(crowd: Crowd, choice: Choice) -> tuple[Floats, int]:
    """A panellist taps only what they know and like."""
    hits = RECALL * crowd.appeal(np.array(choice.shown))
    return chances_of(choice, hits, (1 - hits).prod(axis=0))
