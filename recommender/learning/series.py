"""Which items are parts of one series, going by titles, credits and ratings."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, islice
from typing import Self

import numpy as np

from recommender.arrays import Floats, Integers, Mask, resized
from recommender.data.details import NO_DETAILS, Details
from recommender.data.ratings import Ratings
from recommender.learning.neighbours import Neighbours

COMPANIONS = 8
CLOSENESS = 0.2  # the overlap of two items' raters times the correlation of their stars
LIGHT_SHRINKAGE = 5.0  # sequels have few raters, and a false alarm only varies the list
SEARCH_DEPTH = 200  # how far down a ranking it is worth going to avoid a sequel
RARE = 4  # a word that opens no more series' names than this may be a name itself, as "Bourne" is
SAME_GENRES, SAME_GENRES_ALONE = 0.5, 0.7  # the share of them, with a person in common and without
SAME_PEOPLE, SAME_TAGS, LEADING_TAGS = 2, 2, 4  # what a sequel keeps of an earlier part

_SEQUEL_MARK = re.compile(r":| - | and the |,? (?:part|vol\.?|episode) | (?:\d|[ivx]{1,4})\b|[²³]")


@dataclass(frozen=True, eq=False)
class Series:
    name: Integers  # equal for the parts of one series
    companions: Integers  # for each item, those that the same people rate, and rate alike; or -1

    @classmethod
    def train(
        cls, ratings: Ratings, details: Mapping[str, Details], neighbours: Neighbours
    ) -> Self:
        names = [_series_name(details.get(id_, NO_DETAILS)) for id_ in ratings.items]
        nearest, common = neighbours.nearest, neighbours.common
        closeness = _overlap(ratings, neighbours) * neighbours.shrunk_by(LIGHT_SHRINKAGE)
        # A first word is too little to go by alone, but not between items that are rated alike:
        # "Alien" and "Aliens", "The Bourne Identity" and "The Bourne Ultimatum".
        opening = _numbered(map(_opening, names))
        closeness[(opening[nearest] == opening[:, None]) & (common > 0)] = 1
        best = np.argsort(-closeness, axis=1)[:, :COMPANIONS]
        close = np.take_along_axis(closeness, best, axis=1) >= CLOSENESS
        return cls(_numbered(names), np.where(close, np.take_along_axis(nearest, best, axis=1), -1))

    def redescribed(self, ids: Iterable[str], details: Mapping[str, Details]) -> Self:
        """For the rated items and any that follow them, which have no companions."""
        rows = [details.get(id_, NO_DETAILS) for id_ in ids]
        names, companions = list(map(_series_name, rows)), resized(self.companions, len(rows), -1)
        pairs = [*_by_title(names, rows, companions), *_by_cast(names, rows)]
        return type(self)(_joined(_numbered(names), pairs), companions)

    def follows(self, years: Floats) -> Mask:
        """By item: whether an earlier one has the name of its series."""
        first = np.full(self.name.max(initial=0) + 1, np.inf)
        np.fmin.at(first, self.name, years)
        return years > first[self.name]

    def named_like(self, items: list[int]) -> Mask:
        """By item: whether it is part of the series of one of these."""
        named = np.zeros(len(self.name), bool)
        named[self.name[items]] = True
        return named[self.name]

    def related(self, item: int, others: list[int]) -> bool:
        return not self._marks([item]).isdisjoint(self._marks(others))

    def unrelated(self, ranked: Iterable[int], n: int, beside: Iterable[int] = ()) -> list[int]:
        """Up to `n` from the top of a ranking, none related to another or to those `beside`."""
        taken: list[int] = []
        marks = self._marks(list(beside))
        for item in islice(ranked, n + SEARCH_DEPTH):
            if len(taken) >= n:
                break
            if marks.isdisjoint(own := self._marks([item])):
                taken.append(int(item))
                marks |= own
        return taken

    def varied(self, ranked: Iterable[int], n: int, beside: Iterable[int] = ()) -> list[int]:
        """Like `unrelated`, but filled up with related items where nothing else is left."""
        top = [int(item) for item in islice(ranked, n + SEARCH_DEPTH)]
        return list(dict.fromkeys(self.unrelated(top, n, beside) + top))[:n]

    def _marks(self, items: list[int]) -> set[int]:
        """The items, their companions and their names. Related items have a mark in common.

        So a shared companion counts too: it links the first part of a series to the last.
        Names are made negative, to keep them apart from items.
        """
        companions = self.companions[items]
        return {*items, *companions[companions >= 0].tolist(), *(~self.name[items]).tolist()}


def _overlap(ratings: Ratings, neighbours: Neighbours) -> Floats:
    """The correlation of having rated an item and its neighbour: fame alone does not raise it."""
    share = np.bincount(ratings.item) / len(ratings.people)
    spread = np.sqrt(share * (1 - share)) + 1e-9
    beyond_chance = (
        neighbours.common / len(ratings.people) - share[:, None] * share[neighbours.nearest]
    )
    overlap: Floats = beyond_chance / (spread[:, None] * spread[neighbours.nearest])
    return overlap


def _by_title(
    names: list[str], rows: list[Details], companions: Integers
) -> Iterator[tuple[int, int]]:
    """Companions of which one's title continues the other's, or which open with a rare word."""
    opening, openers = _numbered(map(_opening, names)), Counter(map(_opening, set(names)))
    alike = (companions >= 0) & (opening[companions] == opening[:, None])
    for item, other in zip(alike.nonzero()[0].tolist(), companions[alike].tolist(), strict=True):
        one, two = rows[item], rows[other]
        if names[item] == names[other] or (one.series and two.series):
            continue
        short, long = sorted((names[item], names[other]), key=len)
        if long.startswith(f"{short} ") or openers[_opening(short)] <= RARE:
            if _akin(one, two):
                yield item, other
        elif long == f"{short}s":
            yield item, other


def _akin(one: Details, two: Details) -> bool:
    """Whether they share genres, if they have any, and a person, if both name any."""
    credited = bool(one.people and two.people)
    if credited and {*one.people}.isdisjoint(two.people):
        return False
    shared, either = {*one.genres} & {*two.genres}, {*one.genres, *two.genres}
    return len(shared) >= (SAME_GENRES if credited else SAME_GENRES_ALONE) * len(either)


def _by_cast(names: list[str], rows: list[Details]) -> Iterator[tuple[int, int]]:
    """What is tagged as a sequel under a new title, with the item whose people and story it has."""
    works, first = defaultdict(list), dict[str, int]()
    for item, row in enumerate(rows):
        if row.tags and row.year:
            first[names[item]] = min(row.year, first.get(names[item], row.year))
            for credit in row.people:
                works[credit].append((item, row.year))
    for item, row in enumerate(rows):
        if "sequel" not in row.tags or not row.year or row.year > first[names[item]]:
            continue
        story, kept = {*row.tags[:LEADING_TAGS]}, {}
        for (other, year), people in Counter(chain(*map(works.__getitem__, row.people))).items():
            tags = len(story.intersection(rows[other].tags))
            if year < row.year and people >= SAME_PEOPLE and tags >= SAME_TAGS:
                kept[other] = people + tags
        if kept:
            yield item, max(kept, key=kept.__getitem__)


def _joined(name: Integers, pairs: list[tuple[int, int]]) -> Integers:
    """With one name for the series of each pair."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    ends = name[np.array(pairs, int).reshape(-1, 2)].T
    links = coo_array((np.ones(len(pairs)), tuple(ends)), shape=(len(name), len(name)))
    joined: Integers = connected_components(links, directed=False)[1][name].astype(int)
    return joined


def _opening(name: str) -> str:
    return name.split(" ")[0].rstrip("'s")


def _series_name(details: Details) -> str:
    title = re.sub(r"^(?:the|an?) ", "", (details.series or details.title or "").lower())
    return _SEQUEL_MARK.split(title)[0].strip()


def _numbered(names: Iterable[str]) -> Integers:
    """The same number for the same name. An empty name is like no other."""
    first: dict[str, int] = {}
    return np.array([first.setdefault(name, at) if name else at for at, name in enumerate(names)])
