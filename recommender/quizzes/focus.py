"""What filters, a wish and a watchlist leave a quiz to list, and to ask about."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np

from recommender.arrays import Floats, Integers, Mask
from recommender.data.filters import NO_FILTERS, Filters
from recommender.quizzes.shelf import Shelf

WELL_WISHED = 0.3  # of the highest weight of a wish; enough to be asked about
ENOUGH_TO_ASK = 16  # twice what a question can show, so that a method still has a choice


@dataclass(frozen=True, eq=False)
class Focus:
    shelf: Shelf
    filters: Filters
    fitting: Mask  # usable, and within the filters
    only: Mask | None
    usable: Mask  # offered, of use to the method, and within the age limit
    wish: Floats | None  # by item: how well it fits what the person has asked for

    @classmethod
    def of(
        cls,
        shelf: Shelf,
        filters: Filters = NO_FILTERS,
        only: Iterable[str] | None = None,
        *,
        unrated: bool = False,
        wish: Floats | None = None,
        without: Integers | None = None,
    ) -> Self:
        if not isinstance(filters, Filters):
            raise ValueError(f"Expected Filters, not {filters!r}.")
        items = shelf.items
        named = None if only is None else np.isin(np.arange(len(items)), items.ids.positions(only))
        usable = items.offered if unrated else items.offered & items.rated
        if without is not None and len(without):
            usable = np.array(usable)
            usable[without] = False
        if filters.age_limit:
            usable = usable & filters.age_limit.admit(items)
        fitting = filters.admit(items) & usable
        if wish is not None:
            if np.shape(wish) != (len(items),) or not (np.isfinite(wish) & (wish >= 0)).all():
                raise ValueError(f"A wish is a weight of 0 or more for each of {len(items)} items.")
            fitting &= wish > 0
        return cls(shelf, filters, fitting, named, usable, wish)

    @property
    def narrowed(self) -> bool:
        return bool(self.filters) or self.wish is not None

    @property
    def listable(self) -> Mask:
        return self.fitting if self.only is None else self.fitting & self.only

    def askable(self, spent: Iterable[int]) -> Mask:
        """Items for the next question: with filters, well-known ones that fit, or nearly do."""
        items = self.shelf.items
        fresh = np.array(self.usable)
        fresh[list(spent)] = False
        if not self.narrowed:
            return fresh
        fresh &= items.well_known & ~items.facets.genres.any_of(self.filters.not_genres)
        askable = fresh & self.fitting
        if self.wish is not None:
            askable &= self.wish >= WELL_WISHED * self.wish[askable].max(initial=0)
        if (missing := ENOUGH_TO_ASK - askable.sum()) > 0:
            askable[self._nearest_first(np.flatnonzero(fresh & ~askable))[:missing]] = True
        return askable

    def _nearest_first(self, others: Integers) -> Integers:
        """By the filters met, narrow ones counting most, then by likeness to what fits."""
        items = self.shelf.items
        parts = (part.admit(items) for part in self.filters.parts())
        met = sum((fits[others] / (1 + fits.sum()) for fits in parts), np.zeros(len(others)))
        wished = met if self.wish is None else self.wish[others]
        examples = items.by_popularity[self.fitting[items.by_popularity]][: 2 * ENOUGH_TO_ASK]
        likeness = self.shelf.neighbours.spread(examples, np.ones(len(examples)))
        return others[np.lexsort((-items.count[others], -likeness[others], -wished, -met))]
