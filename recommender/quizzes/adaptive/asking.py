"""Choosing the two sides whose answer would explain most of what is still unknown."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import combinations

import numpy as np

from recommender.arrays import Floats, Integers, highest_first
from recommender.learning.series import Series
from recommender.learning.vectors import unit
from recommender.quizzes.adaptive.answering import LEFT, item_chances, side_chances
from recommender.quizzes.adaptive.belief import Belief, Habit
from recommender.quizzes.adaptive.model import AdaptiveModel

SIDE_SIZE = 4
CANDIDATES = 32  # the most promising items for a side
TRAITS = 15
DOUBT = 3.0  # panellists' worth of doubt about each possible answer's effect
FAN = 2.5  # a fan's liking is taken as the highest, so that a new item competes with those shown
RIVALRY = 0.75  # a generous recall for item taps: items with the same fans would hide each other
STAKES_POWER = 0.7  # how much more is at stake for an item that the person will probably like
SURE_PLACES = 20  # an item that is safely this high in the list has no more at stake than the last


@dataclass(frozen=True)
class Style:
    side_share: float  # how much a tap on a side counts, against a tap on an item
    opposition: float  # how far the right side disregards traits that the left does not touch
    part_price: float  # a further part of a series must beat every other item by this factor


# By what the person has tapped so far. Sides always count, which makes each read as one kind.
# Parts of a series make a side clear, but look narrow and waste places on someone who taps items.
STYLES: dict[Habit | None, Style] = {
    None: Style(side_share=1, opposition=0.3, part_price=1.12),
    "side": Style(side_share=1, opposition=0.3, part_price=1),
    "item": Style(side_share=0.25, opposition=0.07, part_price=1),
}


def open_traits(model: AdaptiveModel, belief: Belief, interests: Floats) -> Floats:
    """By trait and panellist: the differences that could still reorder the top of the list."""
    interests = interests.clip(1e-6)
    stakes = interests.clip(max=np.sort(interests)[-SURE_PLACES:][0]) ** STAKES_POWER
    effects = model.theme_items * stakes
    # Liking everything a little more or less would change no ranking.
    all_alike = interests * stakes / np.linalg.norm(interests * stakes)
    effects -= np.outer(effects @ all_alike, all_alike)
    variance, mixes = np.linalg.eigh(effects @ effects.T)
    # Less than the square root: once a strong trait has settled the order, precision adds little.
    leading = (mixes * variance.clip(0) ** 0.3)[:, -TRAITS:]
    return belief.unexplained(leading.T @ model.themes)


@dataclass(frozen=True)
class Asker:
    """Fills a side one item at a time, trying every candidate on the whole panel."""

    model: AdaptiveModel
    series: Series
    belief: Belief
    style: Style

    def sides(self, traits: Floats, allowed: Integers) -> tuple[list[int], list[int]]:
        """Two sides from the pool rows `allowed`, which ascend and are two at least."""
        size = min(SIDE_SIZE, len(allowed) // 2)
        left = self._side(traits, allowed, size, other=[])
        # An item is shown only once. So the right side should oppose the left, and not use up
        # another strong trait that deserves a question of its own.
        chose_left = side_chances(self.model.liking[left], size)[LEFT]
        axis = traits @ (chose_left * self.belief.weights)
        axis /= np.linalg.norm(axis) + 1e-12
        traits = traits + self.style.opposition * (np.outer(axis, axis @ traits) - traits)
        right = self._side(traits, np.setdiff1d(allowed, left), size, other=left)
        return (left, right) if self.style.side_share == 1 else self._by_kind(left + right)

    def _by_kind(self, shown: list[int]) -> tuple[list[int], list[int]]:
        """The same items, dealt into the two sides whose fans differ most.

        Items that were chosen for a tap on one of them are a mixed bag, on either side.
        """
        fans = unit(self.model.appeal[shown] @ self.model.themes[:TRAITS].T)
        deals = [(0, *others) for others in combinations(range(1, len(shown)), len(shown) // 2 - 1)]
        contrast = np.linalg.norm((fans - fans.mean(axis=0))[deals].sum(axis=1), axis=1)
        items = self.model.items
        for deal in highest_first(contrast):
            left = [shown[at] for at in deals[deal]]
            right = [row for row in shown if row not in left]
            if not any(self.series.related(item, items[right].tolist()) for item in items[left]):
                return left, right
        return shown[: len(shown) // 2], shown[len(shown) // 2 :]

    def _side(self, traits: Floats, allowed: Integers, size: int, other: list[int]) -> list[int]:
        # With the weights as a last row, one product gives a group's sums and its size.
        moments = np.vstack([traits * self.belief.weights, self.belief.weights])
        by_side = partial(side_chances, on_left=len(other))
        by_item = partial(item_chances, recall=RIVALRY)
        promise = self._gains(by_side, other, self.model.appeal[: allowed[-1] + 1], moments)
        candidates = allowed[highest_first(promise[allowed])[:CANDIDATES]]
        appeal = self.model.appeal[candidates]
        side: list[int] = []
        for _ in range(size):
            gains = self.style.side_share * self._gains(by_side, other + side, appeal, moments)
            if item_share := 1 - self.style.side_share:
                gains += item_share * self._gains(by_item, other + side, appeal, moments)
            side.append(self._best(candidates, gains, side, other))
        return side

    def _gains(
        self, chances: Callable[[Floats], Floats], shown: list[int], appeal: Floats, moments: Floats
    ) -> Floats:
        """The variance between the answers, with each item of `appeal` shown after `shown`.

        An item changes a panellist's answer as a fan's would, in proportion to its appeal.
        """
        likings = self.model.liking[shown]
        without, as_fan = (
            chances(np.vstack([likings, np.full_like(moments[0], liking)])) for liking in (0, FAN)
        )
        moved = (as_fan - without)[1:, None] * moments
        shifts = (appeal @ moved.reshape(-1, moved.shape[-1]).T).reshape(-1, *moved.shape[:2])
        from_neither = -shifts.sum(axis=1, keepdims=True)
        groups = without @ moments.T + np.concatenate([from_neither, shifts], axis=1)
        sizes = groups[..., -1].clip(0) + DOUBT * self.belief.one_person
        gains: Floats = ((groups[..., :-1] ** 2).sum(axis=-1) / sizes).sum(axis=-1)
        return gains

    def _best(self, candidates: Integers, gains: Floats, side: list[int], other: list[int]) -> int:
        """While there is a choice, no series stands on both sides."""
        items = self.model.items
        ranked = [at for at in highest_first(gains).tolist() if candidates[at] not in side]
        best, best_worth = ranked[0], -np.inf
        for at in ranked:
            if gains[at] <= best_worth:
                break
            related = partial(self.series.related, int(items[candidates[at]]))
            worth = gains[at] / (self.style.part_price if related(items[side].tolist()) else 1)
            if worth > best_worth and not related(items[other].tolist()):
                best, best_worth = at, worth
        return int(candidates[best])
