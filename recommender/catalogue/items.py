"""What is known of each item: how it is shown, how well known and how well liked it is."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, Self

import numpy as np

from recommender.arrays import Floats, Integers, Mask, highest_first
from recommender.catalogue.facets import Facets, Labels
from recommender.catalogue.ratings import Ratings
from recommender.catalogue.texts import Texts, Vocabulary

UNTITLED = "Untitled"
DAMPING = 10  # average ratings added to each item's own, so that one fan cannot top the list
POPULARITY_DAMPING = 100  # the same for Loepp's popular list
WELL_KNOWN = 1000  # this many most rated items are worth asking a stranger about
HOUSEHOLD_NAMES = 300  # this many best-known items, or a quarter of a small catalogue, are no finds
ENOUGH_RATINGS = 10  # to vouch for a find

Role = Literal["director", "actor", "author"]


@dataclass(frozen=True)
class Credit:
    name: str
    role: Role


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
    description: str | None = None
    minutes: int | None = None
    people: tuple[Credit, ...] = ()
    imdb_id: str | None = None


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
    description: str | None = None
    minutes: int | None = None
    people: tuple[Credit, ...] = ()
    imdb_id: str | None = None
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
    facets: Facets

    @classmethod
    def of(cls, ratings: Ratings, details: Mapping[str, Details]) -> Self:
        rows = [details.get(id_, Details()) for id_ in ratings.items]
        titled = np.array([row.title is not None for row in rows])
        count = np.bincount(ratings.item)
        total = np.bincount(ratings.item, ratings.stars)
        quality = damped_mean(total, count, DAMPING)
        offered = titled if titled.any() else ~titled
        return cls(
            ids=ratings.items,
            details=Texts.of(map(_as_json, rows)),
            count=count,
            mean=total / count,
            quality=quality.round(6),  # so that equal ratings tie exactly
            offered=offered,
            facets=_facets(
                [row if shown else Details() for row, shown in zip(rows, offered, strict=True)]
            ),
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
            description=details.get("description"),
            minutes=details.get("minutes"),
            people=tuple(Credit(**credit) for credit in details.get("people", ())),
            imdb_id=details.get("imdb_id"),
        )

    @cached_property
    def by_popularity(self) -> Integers:
        """The offered items, most rated first."""
        order = highest_first(self.count)
        return order[self.offered[order]]

    @cached_property
    def by_acclaim(self) -> Integers:
        """The offered items in the order of Loepp's popular list."""
        acclaim = damped_mean(self.mean * self.count, self.count, POPULARITY_DAMPING).round(9)
        return self.by_popularity[highest_first(acclaim[self.by_popularity])]

    @cached_property
    def well_known(self) -> Mask:
        return np.isin(np.arange(len(self)), self.by_popularity[:WELL_KNOWN])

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


def damped_mean(total: Floats | Integers, count: Integers, damping: float) -> Floats:
    """Each item's mean rating, from its total of stars, after adding `damping` average ratings."""
    mean: Floats = (total + damping * total.sum() / count.sum()) / (count + damping)
    return mean


def _as_json(row: Details) -> str:
    return json.dumps({name: value for name, value in vars(row).items() if value}, default=vars)


def _facets(rows: list[Details]) -> Facets:
    return Facets(
        genres=Labels.of(row.genres for row in rows),
        people=Labels.of((credit.name for credit in row.people) for row in rows),
        tags=Labels.of(row.tags for row in rows),
        decades=Labels.of([f"{row.year // 10 * 10}s"] if row.year else [] for row in rows),
        year=np.array([row.year for row in rows], np.float32),
        minutes=np.array([row.minutes for row in rows], np.float32),
        imdb_ids=Vocabulary.of(row.imdb_id or "" for row in rows),
    )
