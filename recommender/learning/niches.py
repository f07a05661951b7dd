"""What one can be a fan of: genres, keywords, people, eras, and corners of the item space."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from recommender.arrays import Floats, Integers, Mask, highest_first
from recommender.data.facets import Labels
from recommender.data.items import Items
from recommender.data.keywords import SECTIONS, is_telling
from recommender.data.texts import Texts
from recommender.learning.sparse import Sparse
from recommender.learning.vectors import unit


class _Following(NamedTuple):
    """The fans of one sort of niche. They go to those whose items are many and alike."""

    part: float  # of all fans
    cohesion_power: float = 0
    size_power: float = 0


JUDGED = 2000  # best-known items show which niches there are
MOST_LABELS, FEWEST_MEMBERS = 300, 5
GENRES = _Following(0.7, 1.0, 0.4)
KEYWORDS = _Following(0.15, 2.7, 0.85)
PEOPLE = _Following(0.015, 1.3, 0.5)
ERAS = _Following(0.015)
CORNERS = _Following(0.055, 1.2, 0.4)  # at each scale
# The space is cut anew into each number of corners, or into fewer if they would be below that size.
SCALES = (16, 12), (48, 8), (144, FEWEST_MEMBERS)
ERA_SHARES = (0, 0.06), (0, 0.2), (0.85, 1)  # of the judged items, by year
MAINSTREAM = 700  # best-known items; what these have in common sets no niche apart
TIGHT = 0.45  # more cohesion than this is that of one series, and wins no more fans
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


@dataclass(frozen=True, eq=False)
class Niches:
    names: Texts  # a genre, keyword or person; or else empty
    members: Sparse  # by niche and item: how far the item belongs, up to 1
    prior: Floats  # the share of fans that each has

    @classmethod
    def of(cls, items: Items, vectors: Floats) -> Self:
        judged, facets = np.isin(np.arange(len(items)), items.by_fame[:JUDGED]), items.facets
        everything = _Niche("", np.arange(len(items)), np.full(len(items), FAINTEST))
        genres, tags = (
            [_graded(niche, vectors, judged) for niche in _labelled(labels, judged)]
            for labels in (facets.genres, facets.tags)
        )
        sorts = [
            ([everything], _Following(1e-3)),
            (genres + [tag for tag in tags if tag.name.casefold() in SECTIONS], GENRES),
            ([tag for tag in tags if tag.name.casefold() not in SECTIONS], KEYWORDS),
            (list(_labelled(facets.people, judged)), PEOPLE),
            (list(_eras(facets.year, judged)), ERAS),
            *((list(_corners(vectors, judged, *scale)), CORNERS) for scale in SCALES),
        ]
        niches = [niche for sort, _ in sorts for niche in sort]
        apart = vectors - vectors[items.by_fame[:MAINSTREAM]].mean(axis=0)
        prior = np.concatenate([_shares(*sort, apart, judged) for sort in sorts])
        members = Sparse(
            np.cumsum([0, *(len(niche.members) for niche in niches)]),
            np.concatenate([niche.members for niche in niches]).astype(np.int32),
            np.concatenate([niche.degrees for niche in niches]).astype(np.float32),
            len(items),
        )
        return cls(Texts.of(niche.name for niche in niches), members, prior / prior.sum())

    def belonging(self, items: Integers) -> Floats:
        """By item and niche."""
        return self.by_item.dense(items)

    @cached_property
    def named(self) -> Mask:
        return np.array([bool(name) for name in self.names])

    @cached_property
    def by_item(self) -> Sparse:
        return self.members.transposed()


def _shares(niches: list[_Niche], fans: _Following, vectors: Floats, judged: Mask) -> Floats:
    draws = np.zeros(len(niches))
    for at, niche in enumerate(niches):
        degrees = niche.degrees * judged[niche.members]
        size = degrees.sum() + 1e-9
        centre = degrees @ vectors[niche.members] / size
        cohesion = centre @ centre - 1 / size  # less what any few items would have
        draws[at] = np.clip(cohesion, 0.01, TIGHT) ** fans.cohesion_power * size**fans.size_power
    shares: Floats = fans.part * draws / draws.sum()
    return shares


def _labelled(labels: Labels, judged: Mask) -> Iterator[_Niche]:
    sizes = labels.totals(judged.astype(float))
    section = np.array([name.casefold() in SECTIONS for name in labels.names], bool)
    for at in highest_first(sizes + JUDGED * section)[:MOST_LABELS]:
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
            falling = np.sort(likeness[judged])[::-1]
            # Where it stands far apart, the next items are no neighbours.
            edge = max(falling[: round(REACH * own)][-1], falling[own // 2] / 2)
            degrees = 1 / (1 + np.exp((edge - likeness) / EDGE))
            members = np.flatnonzero(degrees > FAINTEST)
            yield _Niche("", members, degrees[members])
