"""A popular item against a well-rated one; each answer raises that lower bound.

Hurrell, "Social Contextuality and Conversational Recommender Systems", section 3.3.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from recommender.arrays import Floats, Integers, Mask
from recommender.catalogue.ratings import Ratings
from recommender.catalogue.shelf import Shelf
from recommender.quizzes.base import Quiz, Sides
from recommender.quizzes.history import Evidence
from recommender.quizzes.limits import Limits

NEUTRAL_STARS = 3.0


@dataclass(frozen=True)
class BoundsConfig:
    end_below: int = 10  # items within the bounds
    answers: int = 7  # steps are sized to reach the end in about this many
    popularity_step: float | None = None  # a fixed step in ratings, in place of a sized one
    rating_step: float | None = None  # the same in stars
    patience: int = 6  # the quiz ends at this many "neither" in a row
    pool: int = 200  # a pair comes from this many best-known items within the bounds
    answer_weight: float = 0.5  # of a choice in the kNN, against a real rating
    damping: float = 0.5  # similarity that the kNN gives to "no opinion"
    fame: float = 0.15  # stars added to an item's baseline for each e-fold of its ratings


@dataclass(frozen=True, eq=False)
class BoundsModel:
    config: BoundsConfig
    share_kept: float  # by each answer
    baseline: Floats  # an item's score before anything is known of the person


class BoundsQuiz(Quiz[BoundsModel]):
    """The popular item is always on the left, so an answer's side says which bound it raises."""

    config_type = BoundsConfig
    model_type = BoundsModel
    # Its pairs are the items that pass both bounds, and would end up on everybody's list.
    lists_shown_items = False
    mixes_in_finds = False

    @classmethod
    def train(cls, ratings: Ratings, shelf: Shelf, config: BoundsConfig) -> BoundsModel:
        items = shelf.items
        share = ((config.end_below - 1) / items.offered.sum()) ** (1 / config.answers)
        baseline = items.quality + config.fame * np.log(items.count)
        return BoundsModel(config, min(float(share), 0.7), baseline)

    @property
    def remaining(self) -> int:
        return int(self._inside(self._limits()).sum())

    def _inside(self, limits: Limits) -> Mask:
        return limits.admit(self.shelf.items) & self.focus.fitting

    def _limits(self) -> Limits:
        items, config, limits = self.shelf.items, self.model.config, Limits()
        for choice in self.choices:
            if choice.side == "neither" or not choice.shown:
                continue
            inside = self._inside(limits)
            count = self._raised(items.count[inside], config.popularity_step)
            quality = self._raised(items.quality[inside], config.rating_step)
            # Where all that is left ties on the chosen measure, the other one narrows it.
            if count is not None and (choice.side == "left" or quality is None):
                limits = replace(limits, min_count=count)
            elif quality is not None:
                limits = replace(limits, min_quality=quality)
        return limits

    def _raised(self, values: Floats | Integers, step: float | None) -> float | None:
        """A lower bound that drops some of `values` and keeps some, if they differ at all."""
        levels, counts = np.unique(values, return_counts=True)
        if len(levels) < 2:
            return None
        if step is not None:
            return float(min(levels[0] + step, levels[-1]))
        kept = len(values) - counts.cumsum()[:-1]
        miss = np.abs(np.log(kept / (self.model.share_kept * len(values))))
        return float(levels[1 + miss.argmin()])

    def _sides(self) -> Sides | None:
        items, config = self.shelf.items, self.model.config
        limits = self._limits()
        inside = self._inside(limits)
        latest = [choice.side for choice in self.choices[-config.patience :]]
        if inside.sum() < config.end_below or latest == ["neither"] * config.patience:
            return None
        if not (np.ptp(items.count[inside]) or np.ptp(items.quality[inside])):
            return None
        inside[[*self.shown, *self.history.ratings]] = False
        # The bounds narrow what fits, so a question goes beyond that only to find known items.
        known = self.askable & limits.admit(items)
        usable = next((mask for mask in (known & inside, known) if mask.sum() >= 2), inside)
        pool = items.by_popularity[usable[items.by_popularity]][: config.pool]
        unseen = pool[~np.isin(pool, list(self.history.shown_earlier))]
        pool = unseen if len(unseen) >= config.end_below else pool
        return self._contrasting_pair(pool) if len(pool) >= 2 else None

    def _contrasting_pair(self, pool: Integers) -> Sides:
        """From items by falling popularity: a much-rated one, and a better-rated, lesser one."""
        pool = pool[: max(2, len(pool) * 3 // 4)]  # the last quarter is the least likely known
        quality = self.shelf.items.quality[pool]
        fame = np.linspace(1, 0, len(pool))
        acclaim = quality.argsort(kind="stable").argsort() / (len(pool) - 1)
        popular = int((2 * fame - acclaim)[:-1].argmax())
        merit = np.where(quality > quality[popular], 2 * acclaim - fame / 2, acclaim - 2)
        lesser = pool[popular + 1 :][np.argsort(-merit[popular + 1 :], kind="stable")]
        return [pool[popular]], self.shelf.series.varied(lesser, 1, beside=[pool[popular]])

    def _evidence(self) -> Evidence:
        return self.history.evidence(self.choices, self.model.config.answer_weight)

    def _scores(self) -> Floats:
        known, spread = self._evidence(), self.shelf.neighbours.spread
        pull = spread(known.items, known.weights * (known.stars - NEUTRAL_STARS))
        support = spread(known.items, known.weights) + self.model.config.damping
        return self.model.baseline + pull / support

    def _contributions(self, item: int) -> Mapping[int, float]:
        known = self._evidence()
        support = self.shelf.neighbours.similarities(known.items, item) * known.weights
        pull = support * (known.stars - NEUTRAL_STARS) / (support.sum() + self.model.config.damping)
        return dict(zip(known.items.tolist(), pull.tolist(), strict=True))
