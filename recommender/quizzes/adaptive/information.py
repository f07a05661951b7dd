"""What an answer would tell of a person's niche, for each item that could join a question."""

from typing import NamedTuple

import numpy as np

from recommender.arrays import Floats, Integers
from recommender.quizzes.adaptive import fans
from recommender.quizzes.adaptive.likelihood import item_chances, side_chances

LEVELS, FAINTEST = 4, 0.4  # of draw, up to that of a hit


class Habit(NamedTuple):
    """How much counts what a person would tell by tapping a side, and by tapping an item."""

    sides: float
    items: float


class Information:
    """In nats. Answers are worked out for a few levels of draw, and candidates interpolated."""

    def __init__(self, draws: Floats, weights: Floats, picky: Floats, habit: Habit) -> None:
        """`draws` is by candidate and niche. `picky` is the chance that each niche's fan is so."""
        self._draws, self._weights, self._picky, self._habit = draws, weights, picky, habit
        self._levels = np.geomspace(FAINTEST, fans.HIT, LEVELS, dtype=np.float32)[:, None]
        step = float(np.log(fans.HIT / FAINTEST)) / (LEVELS - 1)
        level = (np.log(draws / FAINTEST) / step).clip(0, LEVELS - 1).T.copy()
        away = np.abs(level - np.arange(LEVELS, dtype=np.float32)[:, None, None])
        self._blend = (np.maximum(1 - away, 0) * weights[:, None]).reshape(-1, len(draws))

    def between(self, sides: Integers, left: Integers, right: Integers) -> Floats:
        """For a tap on a side, in each of the questions that set two rows of `sides` together."""
        trials = self._draws[sides].sum(axis=1)[np.array([left, right])]
        chances = side_chances(trials, self._neither(trials), 1)
        return sum(self._habit, 0.0) * _information(chances, self._weights)

    def on_joining(self, side: list[int], other: list[int]) -> Floats:
        """By candidate, if it were added to `side`."""
        shown = side + other
        trials = np.empty((len(shown) + 1, LEVELS, len(self._weights)), np.float32)
        trials[0], trials[1:] = self._levels, self._draws[shown, None]
        none, gains = self._neither(trials), np.zeros(len(self._draws), np.float32)
        if share := self._habit.sides:
            by_side = side_chances(trials, none, len(side) + 1)
            gains += share * _information(by_side.reshape(len(by_side), -1), self._blend)
        if share := self._habit.items:
            by_item = item_chances(trials, none)
            gains += share * _information(by_item.reshape(len(by_item), -1), self._blend)
        return gains

    def _neither(self, draws: Floats) -> Floats:
        picky, easy = fans.neither(draws)
        return easy + self._picky * (picky - easy)


def _information(chances: Floats, weights: Floats) -> Floats:
    """The answer's entropy, less what is left of it once the niche is known."""
    chances = fans.with_strays(chances)
    means = np.concatenate([chances, _entropy(chances)[None]]) @ weights
    information: Floats = _entropy(means[:-1]) - means[-1]
    return information


def _entropy(chances: Floats) -> Floats:
    entropy: Floats = -np.einsum("a...,a...->...", chances, np.log(chances))
    return entropy
