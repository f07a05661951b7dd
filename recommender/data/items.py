"""What is known of each item: how it is shown, how well known and how well liked it is."""

import json
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Any, Self

import numpy as np

from recommender.arrays import Floats, Integers, Mask, highest_first, resized, spread
from recommender.data.details import NO_DETAILS, Credit, Details
from recommender.data.facets import Facets, Labels
from recommender.data.keywords import KEYWORDS
from recommender.data.ratings import Ratings
from recommender.data.texts import Texts, Vocabulary

UNTITLED = "Untitled"
DAMPING = 10  # average ratings added to each item's own, so that one fan cannot top the list
POPULARITY_DAMPING = 100  # the same for Loepp's popular list
WELL_KNOWN = 1000  # this many most rated items are worth asking a stranger about
HITS = 0.12  # this share of each recent year's items is well known, however few have rated them
FAMOUS_WITH = 3  # well-known items, after which people know a director or author by name
MOST_PARSED = 5000  # items; a turn asks for the same few many times
ENOUGH_RATINGS = 10  # to vouch for a find
LET_DOWN = 2.5  # stars
# For each level of fame that a file gives, the share of all ratings that go to better-known items.
FAME_SHARES = {5: 0.06, 4: 0.25, 3: 0.48, 2: 0.66, 1: 0.8}
_BLOCK = 1 << 20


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
    credit: str | None = None  # whom to thank for the details
    credit_link: str | None = None
    available: bool = True
    min_age: int | None = None
    languages: tuple[str, ...] = ()
    fame: int = 0  # its number of ratings, or the number that is usual for an item as well known
    provenance: str | None = None
    price: float | None = None  # of the cheapest variant that can be had
    currency: str | None = None
    prices_vary: bool = False  # another variant costs more

    @property
    def makers(self) -> tuple[str, ...]:
        """Its directors or authors."""
        return tuple(each.name for each in self.people if each.role in ("director", "author"))


@dataclass(frozen=True, eq=False)
class Items:
    """Every rated item, by its position in `Ratings.items`. Unrated ones may follow."""

    ids: Vocabulary
    count: Integers
    fame: Integers  # `count`, raised where the item is said to be better known than that
    mean: Floats
    quality: Floats  # the mean rating, damped towards the catalogue's; that alone if unrated
    letdown: Floats  # the share of its raters that it disappointed, damped likewise
    details: Texts  # JSON, parsed only for the few items that are shown
    offered: Mask  # may appear in questions, and in lists while it is available
    available: Mask
    facets: Facets
    ids_as_titles: bool  # or else an item without a title is not offered

    @classmethod
    def of(
        cls, ratings: Ratings, details: Mapping[str, Details], ids_as_titles: bool = True
    ) -> Self:
        count, total, let_down = np.zeros((3, len(ratings.items)))
        for start in range(0, len(ratings), _BLOCK):  # bincount makes wide copies of its input
            item, stars = (a[start : start + _BLOCK] for a in (ratings.item, ratings.stars))
            count += np.bincount(item, minlength=len(count))
            total += np.bincount(item, stars, len(count))
            let_down += np.bincount(item, stars <= LET_DOWN, len(count))
        return cls(
            ids=ratings.items,
            count=count.astype(int),
            mean=total / count,
            quality=damped_mean(total, count, DAMPING).round(6),  # so equal ratings tie exactly
            letdown=damped_mean(let_down, count, DAMPING),
            **_described(ratings.items, count.astype(int), details, ids_as_titles),
        )

    def redescribed(self, details: Mapping[str, Details]) -> Self:
        """The rated items, and after them the other items that `details` holds."""
        rated = int(self.rated.sum())
        known = dict.fromkeys(islice(self.ids, rated))
        ids = Vocabulary.of([*known, *(id_ for id_ in details if id_ not in known)])

        def average(values: Floats) -> float:
            return round(float(np.average(values, weights=self.count)), 6)

        return replace(
            self,
            ids=ids,
            count=resized(self.count, len(ids)),
            mean=resized(self.mean, len(ids)),
            quality=resized(self.quality, len(ids), average(self.mean)),
            letdown=resized(self.letdown, len(ids), average(self.letdown)),
            **_described(ids, resized(self.count, len(ids)), details, self.ids_as_titles),
        )

    def with_unrated(self, details: Mapping[str, Details]) -> Self:
        known = all(id_ in self.ids.position for id_ in details)
        return self if known else self.redescribed(details)

    def __len__(self) -> int:
        return len(self.ids)

    def __getitem__(self, position: int) -> Item:
        if len(self._parsed) > MOST_PARSED:
            self._parsed.clear()
        if (item := self._parsed.get(position)) is None:
            item = self._parsed[position] = self._parse(position)
        return item

    @cached_property
    def _parsed(self) -> dict[int, Item]:
        """A plain dict, since threads share it and a cached method would keep the maps open."""
        return {}

    def _parse(self, position: int) -> Item:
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
            credit=details.get("credit"),
            credit_link=details.get("credit_link"),
            available=bool(self.available[position]),
            min_age=details.get("min_age"),
            languages=tuple(details.get("languages", ())),
            fame=int(self.fame[position]),
            provenance=details.get("provenance"),
            price=details.get("price"),
            currency=details.get("currency"),
            prices_vary=any(
                (each["price"] or 0) > details.get("price", 0) and each["available"] is not False
                for each in details.get("variants", ())
            ),
        )

    @cached_property
    def rated(self) -> Mask:
        return self.count > 0

    @cached_property
    def by_popularity(self) -> Integers:
        """The offered items, most rated first."""
        order = highest_first(self.count)
        return order[self.offered[order]]

    @cached_property
    def by_fame(self) -> Integers:
        """The offered items, best known first, whether rated or not."""
        order = highest_first(self.fame)
        return order[self.offered[order]]

    @cached_property
    def place(self) -> Integers:
        """By item: how many are better known."""
        return np.searchsorted(np.sort(-self.fame), -self.fame)

    @cached_property
    def by_acclaim(self) -> Integers:
        """The offered items in the order of Loepp's popular list."""
        acclaim = damped_mean(self.mean * self.count, self.count, POPULARITY_DAMPING).round(9)
        acclaim[self.count == 0] = 0
        return self.by_popularity[highest_first(acclaim[self.by_popularity])]

    @cached_property
    def by_newness(self) -> Integers:
        """The unrated items: the latest year first, then the one that was listed last."""
        unrated = np.flatnonzero(self.count == 0)[::-1]
        return unrated[highest_first(np.nan_to_num(self.facets.year[unrated]))]

    @cached_property
    def well_known(self) -> Mask:
        return np.isin(np.arange(len(self)), self.by_popularity[:WELL_KNOWN])

    @cached_property
    def lesser_known(self) -> Mask:
        """Items that are not well known, but that enough people have rated to judge by."""
        famous = self.count[self._household_names[-1]]
        enough = min(ENOUGH_RATINGS, famous / 2)
        mask: Mask = self.offered & (self.count >= enough) & (self.count <= famous)
        return mask

    @cached_property
    def finds(self) -> Mask:
        """The best-liked third of the lesser-known items, without those famous in another way."""
        good = np.quantile(self.quality[self.lesser_known], 2 / 3)
        # In a tiny catalogue, the most rated items may tie with the lesser known.
        finds: Mask = self.lesser_known & (self.quality >= good) & (self.count < self.count.max())
        studios = (word for word, kind in KEYWORDS.items() if kind == "studio")
        finds &= ~self._recent_hits() & ~self.facets.tags.any_of(["blockbuster", *studios])
        finds &= ~self.facets.people.any_of(self._famous_makers())
        return finds

    @property
    def _household_names(self) -> Integers:
        """The well-known items, or a quarter of a small catalogue."""
        return self.by_popularity[: min(WELL_KNOWN, len(self.by_popularity) // 4) + 1]

    def _famous_makers(self) -> list[str]:
        works = Counter(name for item in self._household_names for name in self[item].makers)
        return [name for name, count in works.items() if count >= FAMOUS_WITH]

    def _recent_hits(self) -> Mask:
        """They have had little time to gather ratings, but everybody has heard of them.

        The recent years are those whose items have the later half of all ratings.
        """
        order = self.by_fame[np.argsort(self.facets.year[self.by_fame], kind="stable")]
        order = order[np.isfinite(self.facets.year[order])]
        years, ratings = self.facets.year[order], self.count[order].cumsum()
        order = order[years >= years[2 * ratings >= ratings[-1:]].min(initial=np.inf)]
        sizes = np.unique(self.facets.year[order], return_counts=True)[1]
        year, place = spread(sizes)
        return np.isin(np.arange(len(self)), order[place < (HITS * sizes[year]).astype(int)])


def decade(year: int) -> str:
    return f"{year // 10 * 10}s"


def damped_mean(total: Floats | Integers, count: Floats | Integers, damping: float) -> Floats:
    """Each item's mean rating, from its total of stars, after adding `damping` average ratings."""
    mean: Floats = (total + damping * total.sum() / count.sum()) / (count + damping)
    return mean


def _described(
    ids: Vocabulary, count: Integers, details: Mapping[str, Details], ids_as_titles: bool
) -> dict[str, Any]:
    rows = [details.get(id_, NO_DETAILS) for id_ in ids]
    published = np.array([row.published is not False for row in rows], bool)
    offered = published & np.array([ids_as_titles or row.title is not None for row in rows], bool)
    return {
        "ids_as_titles": ids_as_titles,
        "details": Texts.of(row.as_json() for row in rows),
        "fame": _fame(count, rows),
        "offered": offered,
        "available": published & np.array([row.available is not False for row in rows], bool),
        "facets": _facets(
            [
                row if shown else Details(variants=row.variants)
                for row, shown in zip(rows, offered, strict=True)
            ]
        ),
    }


def _fame(count: Integers, rows: list[Details]) -> Integers:
    falling = np.sort(count)[::-1]
    shares = falling.cumsum() / falling.sum()
    usual = {level: falling[shares.searchsorted(share)] for level, share in FAME_SHARES.items()}
    return np.maximum(count, [usual[row.fame] if row.fame else 0 for row in rows])


def _facets(rows: list[Details]) -> Facets:
    return Facets(
        genres=Labels.of(row.genres for row in rows),
        people=Labels.of((credit.name for credit in row.people) for row in rows),
        tags=Labels.of(row.tags for row in rows),
        decades=Labels.of([decade(row.year)] if row.year else [] for row in rows),
        languages=Labels.of(row.languages for row in rows),
        year=np.array([row.year for row in rows], np.float32),
        minutes=np.array([row.minutes for row in rows], np.float32),
        min_age=np.array([row.min_age for row in rows], np.float32),
        price=np.array([row.price for row in rows], np.float64),
        variants=Labels.of((id_ for each in row.variants for id_ in each.ids) for row in rows),
        imdb_ids=Vocabulary.of(row.imdb_id or "" for row in rows),
    )
