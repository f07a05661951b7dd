"""What was learnt from the raters, stretched over all that is on the shelf now."""

from functools import cached_property

import numpy as np

from recommender.arrays import Floats, Integers, Mask, highest_first, resized
from recommender.quizzes.adaptive import fans
from recommender.quizzes.adaptive.model import USUALLY_LATE, AdaptiveModel
from recommender.quizzes.shelf import Shelf

OWN_FANS = 0.8  # of a rated item's chance comes from its fans, and the rest from its fame alone
HEARSAY = 0.35  # fame that a file only claims counts for less than fans
BORROWED = 0.6  # and for less again where a sequel or remake has it from the original
NEW_STOCK_PLACE = 800  # an item of which nobody says how well known it is starts here
HIT_PLACE, LESSER_PLACE = 10, 200  # by likes
DOUBT = 0.2  # of the strongest way in which tastes differ; fainter ways count for less
LEADING = 30  # niches; the less likely ones are left out of a list
SHARPNESS = 1.5  # the power of a niche's chance
SIZE_POWER = 0.35  # how far a small niche counts for more
OUTSIDE = 0.03  # how far an item belongs to a niche that it is not in
OLD, NEW = 0.3, 0.72  # of the pool by year: what an older and a younger person would know
YOUTH = 15  # years before the latest item; nothing older is new


class Crowd:
    """It is not saved, since items can be added and described without learning again."""

    def __init__(self, shelf: Shelf, model: AdaptiveModel) -> None:
        items = shelf.items
        self.model, self.items, self.niches = model, items, shelf.niches
        self.space, self.vectors, self.series = shelf.space, shelf.space.vectors, shelf.series
        self.pool = items.by_fame[: model.config.pool]
        self._most_rated = model.items[: model.config.pool]
        self.row: Integers = np.full(len(items), -1)  # in the model's `ease`
        self.row[model.items] = np.arange(len(model.items))
        self.lateness = resized(model.lateness, len(items), 1)

        falling = np.sort(model.liked)[::-1]
        place = np.searchsorted(np.sort(-items.count), -items.fame)  # among the rated
        place[items.fame == 0] = min(NEW_STOCK_PLACE, len(falling) // 2)
        by_fame = falling[place.clip(max=len(falling) - 1)] + 1e-4 / (1 + place)
        earned = items.count / items.fame.clip(1)
        by_fame *= np.where(self.series.follows(items.facets.year), BORROWED ** (1 - earned), 1)
        own = earned * resized(model.liked, len(items)) + (1 - earned) * HEARSAY * by_fame
        liked = OWN_FANS * own + (1 - OWN_FANS) * by_fame
        self.liked: Floats = liked.astype(np.float32)  # the chance that a newcomer likes each item

    @cached_property
    def tastes(self) -> Floats:
        """By panellist: a vector whose product with an item's is the log of their lift for it."""
        likes = self.model.next_likes.dense(self._most_rated)
        likes /= np.sqrt(likes.sum(axis=0) + 5)
        tastes: Floats = likes.T @ self._slopes / ((likes @ self.model.prior).sum() + 1e-9)
        return tastes

    def extended(self, before: Floats, after: Floats, known: Mask) -> Floats:
        """`after`, where the items that are not `known` have changed as similar known ones did."""
        if known.all():
            return after
        old, new = (chances[self._most_rated].clip(0) + 1e-12 for chances in (before, after))
        taste = (new / new.sum() - old / old.sum()).astype(np.float32) @ self._slopes
        lift = np.exp(self.vectors @ taste)
        return np.where(known, after, before * lift * new.sum() / (old @ lift[self._most_rated]))

    @cached_property
    def _slopes(self) -> Floats:
        """By most rated item: what its share of somebody's likes adds to their taste."""
        share = self.liked[self._most_rated] / self.liked[self._most_rated].sum()
        centred = self.vectors[self._most_rated] - share @ self.vectors[self._most_rated]
        covariance = (centred.T * share) @ centred
        covariance[np.diag_indices_from(covariance)] += DOUBT * np.linalg.norm(covariance, 2) + 1e-6
        slopes: Floats = centred @ np.linalg.inv(covariance)
        return slopes

    def appeal(self, items: Integers) -> Floats:
        """By item and panellist. For an unrated item it follows from their taste."""
        rated = self.items.rated[items]
        appeal = self.model.appeal.dense(items * rated)
        if not rated.all():
            lift = 1 + (self.vectors[items[~rated]] @ self.tastes.T).clip(-1)
            appeal[~rated] = (1 - USUALLY_LATE) * (self.liked[items[~rated], None] * lift).clip(
                max=1
            )
        return appeal

    @cached_property
    def pool_appeal(self) -> Floats:
        return self.appeal(self.pool)

    def next_likes(self, weights: Floats) -> Floats:
        """By item: how much the panellists, so weighted, went on to like it."""
        return resized(self.model.next_likes.dot(weights), len(self.items))

    @cached_property
    def usual_next_likes(self) -> Floats:
        return self.next_likes(self.model.prior)

    def by_makers(self, sources: list[int], shares: Floats) -> Floats:
        """By item: the share of the sources whose first credit, such as the author, it has too."""
        same = np.zeros(len(self.items), np.float32)
        for source, share in zip(sources, shares, strict=True):
            for credit in self.items[source].people[:1]:
                same[self.items.facets.people.carriers(credit.name)] += share
        return same

    def inside(self, niches: Floats) -> Floats:
        """How far each item belongs to the niche that is meant, from the chance of each."""
        top = highest_first(niches)[:LEADING]
        weights = niches[top] ** SHARPNESS / self.niche_sizes[top] ** SIZE_POWER
        inside = self.niches.members.total(top, weights / (weights.sum() + 1e-30))
        return (OUTSIDE + inside).astype(np.float32)

    @cached_property
    def steepness(self) -> float:
        """The log of how many times more the hits are liked than the lesser of the well known."""
        falling = np.sort(self.liked)[::-1]
        hit, lesser = falling.take([HIT_PLACE, min(LESSER_PLACE, len(falling) // 4)], mode="clip")
        return float(np.log(hit / lesser))

    @cached_property
    def newness(self) -> Floats:
        """Near 1 for the latest of the rated items, and near 0 for most."""
        newness: Floats = self._year_places(self._most_rated) ** 4 * self.items.rated
        return newness

    @cached_property
    def eras(self) -> Floats:
        """From 0 for the oldest of the well-known items to 1 for the latest."""
        return self._year_places(self.pool).astype(np.float32)

    def _year_places(self, among: Integers) -> Floats:
        year = self.items.facets.year
        known = np.sort(year[among][np.isfinite(year[among])])
        return np.where(np.isfinite(year), known.searchsorted(year) / max(len(known), 1), 0.5)

    @cached_property
    def pool_vectors(self) -> Floats:
        return self.vectors[self.pool]

    @cached_property
    def quality(self) -> Floats:
        """Mean stars. An item that is said to be well known is taken to be as good as such are."""
        items = self.items
        usual = np.median(items.quality[items.well_known])
        return np.where(items.fame > 2 * items.count, usual, items.quality)

    @cached_property
    def standing(self) -> Floats:
        """`quality` in standard deviations of the pool, as some catalogues' stars differ less."""
        known = self.quality[self.pool]
        standing: Floats = ((self.quality - known.mean()) / (known.std() + 0.01)).clip(-3, 3)
        return standing.astype(np.float32)

    @cached_property
    def niche_sizes(self) -> Floats:
        """How many of each niche's items a newcomer likes."""
        members = self.niches.members
        return np.add.reduceat(members.values * self.liked[members.columns], members.starts[:-1])

    @cached_property
    def pool_niches(self) -> Floats:
        return self.niches.belonging(self.pool)

    @cached_property
    def pool_generations(self) -> Mask:
        """By row: whether the item is among the old, and among the new."""
        year = self.items.facets.year[self.pool]
        dated = year[np.isfinite(year)]
        old, new, latest = np.quantile(dated, [OLD, NEW, 1]) if len(dated) else (0, 0, 0)
        return np.column_stack([year <= old, year >= max(new, latest - YOUTH)])

    def nearness(self, items: Integers) -> Floats:
        """By item and niche: how like the niche's items it is, in standard deviations."""
        usual, directions = self._niche_directions
        nearness: Floats = (self.vectors[items] - usual) @ directions
        return nearness

    @cached_property
    def _niche_directions(self) -> tuple[Floats, Floats]:
        usual = self.pool_vectors.mean(axis=0)
        centred = self.pool_vectors - usual
        centres = centred.T @ self.pool_niches
        return usual, centres / ((centred @ centres).std(axis=0) + 1e-3)

    @cached_property
    def pool_draws(self) -> Floats:
        """By row and niche: how strongly the item draws its fans."""
        return fans.draws(self.pool_niches, self.nearness(self.pool))
