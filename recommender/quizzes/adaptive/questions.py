"""Filling two sides, each of a kind, so that the answer tells most.

The sides are filled in turn, one item at a time. Every gain is in nats of information.
"""

import numpy as np

from recommender.arrays import Floats, Mask, highest_first
from recommender.quizzes.adaptive.candidates import Audience, Candidates
from recommender.quizzes.adaptive.kinds import choose_kinds
from recommender.quizzes.adaptive.posterior import Posterior
from recommender.quizzes.base import Sides

SIDE_SIZE = 4
OF_ITS_KIND, FOREIGN = 0.22, 0.2  # for being of the own side's kind, and against the other's
STRANGER = 3.0  # against an item that is not of its side's kind
LEAST_BELONGING = 0.35  # just below what a passing label, or lying near a nameless niche, gives
ANSWERABLE = 8.5  # for being sure that someone like the raters finds something to tap
RANGING = 5.0  # for showing something of a niche that no question has had
TEMPTING = 1.2  # for giving a fan something of theirs on each side, once they have tapped twice
GENERATIONS = 0.06  # for giving a side something old, or something new
GOOD = 0.05  # for each star, up to the candidates' usual
EVEN = 0.2  # against each star between the two sides' means, for each item on the side
CLOSE_ENOUGH = 0.12  # stars


def choose_sides(posterior: Posterior, allowed: Mask) -> Sides:
    """From two or more rows of the pool."""
    return _Dealer(posterior, allowed).sides(min(SIDE_SIZE, int(allowed.sum()) // 2))


class _Dealer:
    """Its arrays are by candidate, and a side is a list of candidates' numbers."""

    def __init__(self, posterior: Posterior, allowed: Mask) -> None:
        self.crowd, self.candidates = posterior.crowd, Candidates(posterior, allowed)
        self.items, self.quality = self.candidates.items, self.candidates.quality
        taps = sum(bool(choice.picked) for choice in posterior.choices)
        fan = float(np.interp(taps, [1, 3], [0, TEMPTING]) * posterior.fandom**2)
        self.tempted = Audience(self.candidates.belonging, 0.5, fan * self.candidates.weights)

    def sides(self, size: int) -> Sides:
        candidates, dealt = self.candidates, (list[int](), list[int]())
        kinds = choose_kinds(candidates, self.crowd.niches, size)
        fitting = OF_ITS_KIND * kinds - FOREIGN * kinds[::-1] - STRANGER * (kinds < LEAST_BELONGING)
        fitting += GOOD * (self.quality - np.median(self.quality)).clip(max=0)
        for step in range(2 * size):
            turn = (step + 1) // 2 % 2
            side, other = dealt[turn], dealt[1 - turn]
            gains = fitting[turn] + candidates.information.on_joining(side, other)
            gains += ANSWERABLE * candidates.raters.on_joining(side + other)
            gains += RANGING * candidates.unmet.on_joining(side + other)
            gains += self.tempted.on_joining(side) + (len(side) + 1) * self._fair(side, other)
            side.append(self._best(gains, side + other))
        return self.items[dealt[0]].tolist(), self.items[dealt[1]].tolist()

    def _fair(self, side: list[int], other: list[int]) -> Floats:
        """Both sides are equally good, and have something for every generation."""
        generations = self.candidates.generations
        gains: Floats = GENERATIONS * (generations @ ~generations[side].any(axis=0))
        if other:
            mean = (self.quality[side].sum() + self.quality) / (len(side) + 1)
            gap = np.abs(mean - self.quality[other].sum() / len(other))
            gains -= EVEN * np.maximum(gap - CLOSE_ENOUGH, 0)
        return gains

    def _best(self, gains: Floats, shown: list[int]) -> int:
        """While its kind leaves a choice, it does not go hand in hand with an item shown."""
        gains[shown] = -np.inf
        ranked = self.items[highest_first(gains)[: (gains > gains.max() - STRANGER / 2).sum()]]
        unrelated = self.crowd.series.unrelated(ranked, 1, self.items[shown].tolist())
        return int((self.items == (unrelated or ranked)[0]).argmax())
