"""What is known of each item: how it is shown, how well known and how well liked it is."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from recommender.arrays import Floats, Integers, Mask, highest_first
from recommender.catalogue.ratings import Ratings
from recommender.catalogue.texts import Texts, Vocabulary

UNTITLED = "Untitled"
DAMPING = 10  # average ratings added to each item's own, so that one fan cannot top the list
HOUSEHOLD_NAMES = 300  # this many best-known items, or a quarter of a small catalogue, are no finds
ENOUGH_RATINGS = 10  # to vouch for a find


@dataclass(frozen=True)
class Item:
    id: str
    title: str
    year: int | None = None
    genres: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    picture: str | None = None
    link: str | None = None
    rating_count: int = 0
    mean_rating: float = 0.0


@dataclass(frozen=True)
class Details:
    """What an items file says of one item."""

    title: str | None = None
    year: int | None = None
    genres: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    picture: str | None = None
    link: str | None = None
    series: str | None = None
    other_names: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Items:
    """Every rated item, by its position in `Ratings.items`."""

    ids: Vocabulary
    details: Texts  # JSON, parsed only for the few items that are shown
    count: Integers
    mean: Floats
    quality: Floats  # the mean rating, damped towards the catalogue's
    offered: Mask  # may appear in questions and lists

    @classmethod
    def of(cls, ratings: Ratings, details: Mapping[str, Details]) -> Self:
        rows = [details.get(id_, Details()) for id_ in ratings.items]
        titled = np.array([row.title is not None for row in rows])
        count = np.bincount(ratings.item)
        total = np.bincount(ratings.item, ratings.stars)
        quality = (total + DAMPING * total.sum() / count.sum()) / (count + DAMPING)
        return cls(
            ids=ratings.items,
            details=Texts.of(json.dumps({k: v for k, v in vars(row).items() if v}) for row in rows),
            count=count,
            mean=total / count,
            quality=quality.round(6),  # so that equal ratings tie exactly
            offered=titled if titled.any() else ~titled,
        )

    def __len__(self) -> int:
        return len(self.ids)

    def __getitem__(self, position: int) -> Item:
        id_, details = self.ids[position], json.loads(self.details[position])
        return Item(
            id=id_,
            title=details.get("title", id_ if self.offered[position] else UNTITLED),
            year=details.get("year"),
            genres=tuple(details.get("genres", ())),
            tags=tuple(details.get("tags", ())),
            picture=details.get("picture"),
            link=details.get("link"),
            rating_count=int(self.count[position]),
            mean_rating=float(self.mean[position]),
        )

    @cached_property
    def by_popularity(self) -> Integers:
        """The offered items, most rated first."""
        order = highest_first(self.count)
        return order[self.offered[order]]

    @cached_property
    def lesser_known(self) -> Mask:
        """Items that are no household names, but that enough people have rated to judge by."""
        counts = self.count[self.by_popularity]
        famous = counts[min(HOUSEHOLD_NAMES, len(counts) // 4)]
        enough = min(ENOUGH_RATINGS, famous / 2)
        mask: Mask = self.offered & (self.count >= enough) & (self.count <= famous)
        return mask

    @cached_property
    def finds(self) -> Mask:
        """The best-liked third of the lesser-known items."""
        good = np.quantile(self.quality[self.lesser_known], 2 / 3)
        return self.lesser_known & (self.quality >= good)
