"""The items from which one question is made, and what there is to gain by showing each."""

from collections.abc import Sequence

import numpy as np

from recommender.arrays import Floats, Integers, Mask, highest_first
from recommender.data.choices import Choice
from recommender.quizzes.adaptive.information import Habit, Information
from recommender.quizzes.adaptive.panel import RECALL
from recommender.quizzes.adaptive.posterior import Posterior

MOST_ITEMS, MOST_NICHES = 190, 128  # the most promising, and the most likely
FEWEST_ITEMS = 8  # for two full sides, even if a series must come again
MAINSTREAM = 1.2  # how far being widely liked makes a candidate, beside standing for a niche
GOODNESS = 0.4  # the log of what each star adds to that
# A tap on a side tells so little that each nat of it is dearer.
EITHER, BY_ITEMS, BY_SIDES = Habit(0.5, 0.5), Habit(0, 1), Habit(2.5, 0)
DEVOTED = 0.85  # how far the raters are ignored for the fan of one niche
PATIENCE, TIRING = 3, 0.1  # and what is left of their say for each opening "neither" after so many
MET = 0.85  # how far one item of a niche shows it


class Candidates:
    """The most promising come first. Its arrays are by candidate, by likely niche, or by both."""

    def __init__(self, posterior: Posterior, allowed: Mask) -> None:
        crowd, choices, belief = posterior.crowd, posterior.choices, posterior.belief
        rows = _most_promising(posterior, allowed)
        self.items, self.niches = crowd.pool[rows], highest_first(belief.weights)[:MOST_NICHES]
        self.weights = belief.weights[self.niches].astype(np.float32)
        self.weights /= self.weights.sum()
        self.quality, self.generations = crowd.quality[self.items], crowd.pool_generations[rows]
        self.belonging = crowd.pool_niches[rows].take(self.niches, axis=1)
        self.draws = crowd.pool_draws[rows].take(self.niches, axis=1)
        self.information = Information(
            self.draws,
            self.weights,
            belief.picky[self.niches].astype(np.float32),
            _habit([*posterior.history.earlier, *choices]),
        )
        refusals = 0 if any(choice.picked for choice in choices) else len(choices)
        trust = (1 - DEVOTED * posterior.fandom) * TIRING ** max(refusals - PATIENCE, 0)
        panel = (trust * posterior.panel.weights).astype(np.float32)
        self.raters = Audience(crowd.pool_appeal[rows], RECALL, panel)
        shown = np.array([item for choice in choices for item in choice.shown], int)
        met = crowd.niches.belonging(shown)[:, self.niches]
        self.unmet = Audience(self.belonging, MET, self.weights * (1 - MET * met).prod(axis=0))


class Audience:
    """People who should each find something of theirs among the items shown."""

    def __init__(self, appeal: Floats, notice: float, weights: Floats) -> None:
        """`appeal` is by candidate and person. `notice` is the chance that it takes effect."""
        self._appeal, self._notice, self._weights = appeal, notice, weights

    def on_joining(self, shown: list[int]) -> Floats:
        """By candidate: the weight of those who would find nothing without it."""
        waiting: Floats = self._weights * (1 - self._notice * self._appeal[shown]).prod(axis=0)
        return self._notice * (self._appeal @ waiting)

    def left_out(self, sides: Integers) -> Floats:
        """By two rows of `sides`: the weight of those who would find nothing on either."""
        missed: Floats = (1 - self._notice * self._appeal[sides]).prod(axis=1)
        return (missed * self._weights) @ missed.T


def _most_promising(posterior: Posterior, allowed: Mask) -> Integers:
    """Rows of the pool. Each niche puts its best-known items forward, however obscure to others."""
    crowd, pool = posterior.crowd, posterior.crowd.pool
    standing = crowd.pool_niches @ (posterior.belief.weights / crowd.niche_sizes).astype(np.float32)
    promise = (standing / standing.mean() + MAINSTREAM) * crowd.liked[pool]
    promise *= np.exp(GOODNESS * crowd.quality[pool])
    rows = np.flatnonzero(allowed)[highest_first(promise[allowed])]
    # The parts of a series are all answered alike, so one is enough, and only once.
    spare = np.ones(len(rows), bool)
    spare[np.unique(crowd.series.name[pool[rows]], return_index=True)[1]] = False
    judged = [item for choice in posterior.choices for item in _judged(choice)]
    spare |= crowd.series.named_like(judged)[pool[rows]]
    fresh = len(rows) - spare.sum()
    return rows[np.argsort(spare, kind="stable")[: np.clip(fresh, FEWEST_ITEMS, MOST_ITEMS)]]


def _judged(choice: Choice) -> tuple[int, ...]:
    """The tapped item, and those of a side that was not chosen."""
    lost = {"left": choice.right, "right": choice.left}.get(choice.side, choice.shown)
    return *choice.tapped, *lost


def _habit(choices: Sequence[Choice]) -> Habit:
    on_item = [choice.favourite is not None for choice in choices if choice.picked]
    if not on_item:
        return EITHER
    return BY_ITEMS if 2 * sum(on_item) >= len(on_item) else BY_SIDES
