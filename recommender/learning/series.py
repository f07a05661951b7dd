"""Which items are parts of one series, going by titles and by ratings."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import islice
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

_SEQUEL_MARK = re.compile(r":| - | and the |,? (?:part|vol\.?|episode) | (?:\d|[ivx]{1,4})\b|[²³]")


@dataclass(frozen=True, eq=False)
class Series:
    name: Integers  # equal for items whose titles name one series
    companions: Integers  # for each item, those that the same people rate, and rate alike; or -1

    @classmethod
    def train(
        cls, ratings: Ratings, details: Mapping[str, Details], neighbours: Neighbours
    ) -> Self:
        names = _series_names(ratings.items, details)
        nearest, common = neighbours.nearest, neighbours.common
        closeness = _overlap(ratings, neighbours) * neighbours.shrunk_by(LIGHT_SHRINKAGE)
        # A first word is too little to go by alone, but not between items that are rated alike:
        # "Alien" and "Aliens", "The Bourne Identity" and "The Bourne Ultimatum".
        opening = _numbered(name.split(" ")[0].rstrip("'s") for name in names)
        closeness[(opening[nearest] == opening[:, None]) & (common > 0)] = 1
        best = np.argsort(-closeness, axis=1)[:, :COMPANIONS]
        close = np.take_along_axis(closeness, best, axis=1) >= CLOSENESS
        return cls(_numbered(names), np.where(close, np.take_along_axis(nearest, best, axis=1), -1))

    def redescribed(self, ids: Iterable[str], details: Mapping[str, Details]) -> Self:
        """For the rated items and any that follow them, which have only their titles to go by."""
        name = _numbered(_series_names(ids, details))
        return type(self)(name, resized(self.companions, len(name), -1))

    def follows(self, years: Floats) -> Mask:
        """By item: whether an earlier one has the name of its series."""
        first = np.full(self.name.max(initial=0) + 1, np.inf)
        np.fmin.at(first, self.name, years)
        return years > first[self.name]

    def named_like(self, items: list[int]) -> Mask:
        """By item: whether its title names the series of one of these."""
        return np.isin(self.name, self.name[items])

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


def _series_names(ids: Iterable[str], details: Mapping[str, Details]) -> list[str]:
    return [_series_name(details.get(id_, NO_DETAILS)) for id_ in ids]


def _series_name(details: Details) -> str:
    title = re.sub(r"^(?:the|an?) ", "", (details.series or details.title or "").lower())
    return _SEQUEL_MARK.split(title)[0].strip()


def _numbered(names: Iterable[str]) -> Integers:
    """The same number for the same name. An empty name is like no other."""
    first: dict[str, int] = {}
    return np.array([first.setdefault(name, at) if name else at for at, name in enumerate(names)])
