"""What one can be a fan of: genres, keywords, people, eras, and corners of the item space."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from recommender.arrays import Floats, Integers, Mask, highest_first
from recommender.data.facets import Labels
from recommender.data.items import Items
from recommender.data.keywords import is_telling
from recommender.data.texts import Texts
from recommender.learning.sparse import Sparse
from recommender.learning.vectors import unit

JUDGED = 2000  # best-known items show which niches there are
MOST_LABELS, FEWEST_MEMBERS = 300, 5
# Each sort's part of all fans.
GENRES = 0.5
KEYWORDS = 0.35
PEOPLE = 0.04
ERAS = 0.03
CORNERS = 0.35
# The space is cut anew into each number of corners, or into fewer if they would be below that size.
SCALES = (16, 12), (48, 8), (144, FEWEST_MEMBERS)
ERA_SHARES = (0, 0.06), (0, 0.2), (0.85, 1)  # of the judged items, by year
MAINSTREAM = 200  # best-known items
COHESION_POWER = 1.5  # how many more fans a niche has if its items are alike, and unlike those
KEYWORD_POWER = 4.0  # likewise; a keyword such as "friendship" has no fans at all
LARGE = 35  # judged items; more draw no more fans
GENRE_GROWTH = 0.5  # except to a genre, by this power: comedy has more fans than westerns
REACH = 1.15  # a corner overlaps its neighbours, and holds this many times its own items
EDGE = 0.06  # the likeness over which belonging to a corner fades
TYPICAL = 0.5  # a label's items belong wholly from this quantile of likeness to the others
PASSING = 0.4  # and at least this far
FAINTEST = 0.1
ROUNDS = 8


class _Niche(NamedTuple):
    name: str
    members: Integers
    degrees: Floats


class _Sort(NamedTuple):
    niches: list[_Niche]
    part: float
    cohesion_power: float
    growth: float = 0.0

    def draw(self, niche: _Niche, vectors: Floats, judged: Mask) -> float:
        """How many fans a niche has, against the others of its sort."""
        known = judged[niche.members]
        degrees = niche.degrees * known
        size = degrees.sum() + 1e-9
        centre = degrees @ vectors[niche.members] / size
        cohesion = max(centre @ centre - 1 / size, 0.01)  # less what any few items would have
        reach = min(size, LARGE) ** 0.5 * known.sum() ** self.growth
        return float(cohesion**self.cohesion_power * reach)


@dataclass(frozen=True, eq=False)
class Niches:
    names: Texts  # a genre, keyword or person; or else empty
    members: Sparse  # by niche and item: how far the item belongs, up to 1
    prior: Floats  # the share of fans that each has

    @classmethod
    def of(cls, items: Items, vectors: Floats) -> Self:
        judged, facets = np.isin(np.arange(len(items)), items.by_fame[:JUDGED]), items.facets
        everything = _Niche("", np.arange(len(items)), np.full(len(items), FAINTEST))
        genres, keywords = (
            [_graded(niche, vectors, judged) for niche in _labelled(labels, judged)]
            for labels in (facets.genres, facets.tags)
        )
        sorts = [
            _Sort([everything], 1e-3, 0),
            _Sort(genres, GENRES, COHESION_POWER, GENRE_GROWTH),
            _Sort(keywords, KEYWORDS, KEYWORD_POWER),
            _Sort(list(_labelled(facets.people, judged)), PEOPLE, COHESION_POWER),
            _Sort(list(_eras(facets.year, judged)), ERAS, 0),
            *(
                _Sort(
                    list(_corners(vectors, judged, *scale)), CORNERS / len(SCALES), COHESION_POWER
                )
                for scale in SCALES
            ),
        ]
        niches = [niche for sort in sorts for niche in sort.niches]
        prior, apart = [], vectors - vectors[items.by_fame[:MAINSTREAM]].mean(axis=0)
        for sort in sorts:
            draws = [sort.draw(niche, apart, judged) for niche in sort.niches]
            prior += [sort.part * draw / sum(draws) for draw in draws]
        members = Sparse(
            np.cumsum([0, *(len(niche.members) for niche in niches)]),
            np.concatenate([niche.members for niche in niches]).astype(np.int32),
            np.concatenate([niche.degrees for niche in niches]).astype(np.float32),
            len(items),
        )
        return cls(Texts.of(niche.name for niche in niches), members, np.divide(prior, sum(prior)))

    def belonging(self, items: Integers) -> Floats:
        """By item and niche."""
        return self.by_item.dense(items)

    @cached_property
    def named(self) -> Mask:
        return np.array([bool(name) for name in self.names])

    @cached_property
    def by_item(self) -> Sparse:
        return self.members.transposed()


def _labelled(labels: Labels, judged: Mask) -> Iterator[_Niche]:
    sizes = labels.totals(judged.astype(float))
    for at in highest_first(sizes)[:MOST_LABELS]:
        name = labels.names[at]
        if FEWEST_MEMBERS <= sizes[at] < 0.9 * judged.sum() and is_telling(name):
            members = labels.carriers(name)
            yield _Niche(name, members, np.ones(len(members)))


def _graded(niche: _Niche, vectors: Floats, judged: Mask) -> _Niche:
    """A label may be a passing one. It counts less for an item that is unlike its others."""
    known = judged[niche.members]
    likeness = vectors[niche.members] @ unit(vectors[niche.members[known]].sum(axis=0))
    typical = max(float(np.quantile(likeness[known], TYPICAL)), 0.1)
    return niche._replace(degrees=(likeness / typical).clip(PASSING, 1))


def _eras(year: Floats, judged: Mask) -> Iterator[_Niche]:
    if 2 * np.isfinite(year[judged]).sum() > judged.sum():
        for first, last in np.nanquantile(year[judged], ERA_SHARES, method="nearest"):
            members = np.flatnonzero((year >= first) & (year <= last))
            yield _Niche("", members, np.ones(len(members)))


def _corners(vectors: Floats, judged: Mask, most: int, size: int) -> Iterator[_Niche]:
    """Clusters by spherical k-means, started from items that lie far apart."""
    known = vectors[judged]
    count = min(most, len(known) // size)
    if count < 2:
        return
    seeds, nearest = [], np.where(known.any(axis=1), known @ known.mean(axis=0), np.inf)
    for _ in range(count):
        seeds.append(int(nearest.argmin()))
        nearest = np.maximum(nearest, known @ known[seeds[-1]])
    centres = known[seeds]
    for _ in range(ROUNDS):
        inside = (known @ centres.T).argmax(axis=1) == np.arange(count)[:, None]
        centres = unit(inside.astype(np.float32) @ known)
    for likeness, own in zip(centres @ vectors.T, inside.sum(axis=1), strict=True):
        if own >= FEWEST_MEMBERS:
            edge = np.sort(likeness[judged])[-min(round(REACH * own), len(known))]
            degrees = 1 / (1 + np.exp((edge - likeness) / EDGE))
            members = np.flatnonzero(degrees > FAINTEST)
            yield _Niche("", members, degrees[members])
