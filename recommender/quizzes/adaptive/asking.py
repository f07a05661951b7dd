"""Choosing the two sides whose answer would explain most of what is still unknown."""

from collections.abc import Callable
from functools import partial

import numpy as np

from recommender.arrays import Floats, Mask, highest_first
from recommender.learning.series import Series
from recommender.quizzes.adaptive.answering import RECALL, item_chances, side_chances
from recommender.quizzes.adaptive.belief import Belief
from recommender.quizzes.adaptive.model import AdaptiveModel

SIDE_SIZE = 4
CONSIDERED = 600
CANDIDATES = 80
TRAITS = 15
DOUBT = 30.0  # panellists' worth of doubt about each possible answer's effect
TYPICAL_FAN = 1.8  # the liking of someone to whom an item appeals
MOST_OF_A_SERIES = 3
LOC = 0.5
PROJ = 1


def open_traits(model: AdaptiveModel, belief: Belief, interests: Floats) -> Floats:
    """By trait and panellist: the differences that could still reorder the top of the list."""
    stakes = interests.clip(1e-6) ** LOC
    effects = model.theme_items * stakes
    # Liking everything a little more or less would change no ranking.
    all_alike = interests.clip(1e-6) * stakes
    all_alike /= np.linalg.norm(all_alike)
    effects -= PROJ * np.outer(effects @ all_alike, all_alike)
    variance, mixes = np.linalg.eigh(effects @ effects.T)
    leading = (mixes * np.sqrt(variance.clip(0)))[:, -TRAITS:]
    return belief.unexplained(leading.T @ model.themes)


class Asker:
    """Fills the sides one item at a time, trying every candidate on the whole panel."""

    def __init__(
        self, model: AdaptiveModel, series: Series, belief: Belief, traits: Floats, allowed: Mask
    ) -> None:
        self.model, self.series = model, series
        self.doubt = DOUBT * belief.one_person
        # With the weights as a last row, one product gives a group's sums and its size.
        self.moments = np.vstack([traits * belief.weights, belief.weights])
        reach = np.flatnonzero(allowed)[:CONSIDERED][-1] + 1
        fans = RECALL * (model.appeal[:reach] @ self.moments.T)
        alone = self._explained(np.stack([fans, self.moments.sum(axis=1) - fans], axis=1))
        ranked = highest_first(alone)
        self.candidates = ranked[allowed[ranked]][:CANDIDATES]
        self.appeal = model.appeal[self.candidates]

    def sides(self, side_share: float, order: tuple[int, ...]) -> tuple[list[int], list[int]]:
        """Pool rows. `side_share` is how much a tap on a side counts, against one on an item."""
        sides: tuple[list[int], list[int]] = [], []
        size = min(SIDE_SIZE, len(self.candidates) // 2)
        for s in order:
            side, other = sides[s], sides[1 - s]
            if len(side) == size:
                side.pop(0)
            gains = side_share * self._gains(
                partial(side_chances, on_left=len(other)), other + side
            )
            if side_share < 1:
                gains += (1 - side_share) * self._gains(item_chances, other + side)
            side.append(self._best(gains, side, other))
        return sides

    def _gains(self, chances: Callable[[Floats], Floats], rows: list[int]) -> Floats:
        """What the answer would explain, with each candidate shown after `rows`."""
        likings = self.model.liking[[*rows, 0]]
        likings[-1] = 0
        without = chances(likings)
        likings[-1] = TYPICAL_FAN
        moved = (chances(likings) - without)[:, None] * self.moments
        shifts = self.appeal @ moved.reshape(-1, moved.shape[-1]).T
        return self._explained(without @ self.moments.T + shifts.reshape(-1, *moved.shape[:2]))

    def _explained(self, groups: Floats) -> Floats:
        """The variance between answers, from moments by candidate and answer."""
        sums, sizes = groups[..., :-1], groups[..., -1].clip(0)
        explained: Floats = ((sums**2).sum(axis=-1) / (sizes + self.doubt)).sum(axis=-1)
        return explained

    def _best(self, gains: Floats, side: list[int], other: list[int]) -> int:
        ranked: list[int] = [
            r for r in self.candidates[highest_first(gains)].tolist() if r not in side + other
        ]
        return next((row for row in ranked if self._adds_variety(row, side, other)), ranked[0])

    def _adds_variety(self, row: int, side: list[int], other: list[int]) -> bool:
        item, items = int(self.model.items[row]), self.model.items
        kin = sum(self.series.related(item, [int(items[beside])]) for beside in side)
        return kin < MOST_OF_A_SERIES and not self.series.related(item, items[other].tolist())
