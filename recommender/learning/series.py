"""Which items are parts of one series, going by titles and by ratings."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Self

import numpy as np

from recommender.arrays import Integers
from recommender.catalogue.items import Details, Items
from recommender.learning.neighbours import Neighbours

COMPANIONS = 8
CLOSENESS = 0.3
SEARCH_DEPTH = 200  # how far down a ranking it is worth going to avoid a sequel

_SEQUEL_MARK = re.compile(r":| - | and the |,? (?:part|vol\.?|episode) | (?:\d|[ivx]{1,4})\b|[²³]")


@dataclass(frozen=True, eq=False)
class Series:
    name: Integers  # equal for items whose titles name one series
    companions: Integers  # for each item, those that the same people rate, and rate alike; or -1

    @classmethod
    def train(cls, items: Items, details: Mapping[str, Details], neighbours: Neighbours) -> Self:
        numbers: dict[object, int] = {}
        names = (_series_name(details.get(id_, Details())) or (id_,) for id_ in items.ids)
        name = np.array([numbers.setdefault(name, len(numbers)) for name in names])
        overlap = neighbours.common / np.sqrt(
            items.count[:, None] * items.count[neighbours.nearest]
        )
        closeness = overlap * neighbours.similarity
        best = np.argsort(-closeness, axis=1)[:, :COMPANIONS]
        close = np.take_along_axis(closeness, best, axis=1) >= CLOSENESS
        return cls(name, np.where(close, np.take_along_axis(neighbours.nearest, best, axis=1), -1))

    def related(self, item: int, others: list[int]) -> bool:
        return bool(
            (self.name[others] == self.name[item]).any()
            or (self.companions[others] == item).any()
            or not set(others).isdisjoint(self.companions[item].tolist())
        )

    def unrelated(self, ranked: Iterable[int], n: int, beside: Iterable[int] = ()) -> list[int]:
        """Up to `n` from the top of a ranking, none related to another or to those `beside`."""
        taken: list[int] = []
        others = list(beside)
        for item in islice(ranked, n + SEARCH_DEPTH):
            if len(taken) < n and not self.related(item, others + taken):
                taken.append(int(item))
            if len(taken) >= n:
                break
        return taken

    def varied(self, ranked: Iterable[int], n: int, beside: Iterable[int] = ()) -> list[int]:
        """Like `unrelated`, but filled up with related items where nothing else is left."""
        top = [int(item) for item in islice(ranked, n + SEARCH_DEPTH)]
        return list(dict.fromkeys(self.unrelated(top, n, beside) + top))[:n]


def _series_name(details: Details) -> str:
    title = re.sub(r"^(?:the|an?) ", "", (details.series or details.title or "").lower())
    return _SEQUEL_MARK.split(title)[0].strip()
