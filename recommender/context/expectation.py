"""The stars that someone who chats would give, and whether a rating surprises (Hurrell, 8.4)."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING

import numpy as np

from recommender.arrays import Floats, Integers
from recommender.context.occasions import Context, Occasion, levels_of, plain_context
from recommender.context.svm import alike
from recommender.context.verdict import Verdict
from recommender.data.ratings import FEWEST_STARS, MOST_STARS
from recommender.learning.vectors import unit

if TYPE_CHECKING:
    from recommender.catalogue.catalogue import Catalogue

LATEST = 300  # ratings
# Variances of a rating, in stars squared: by the person, their taste, the item, and chance.
GENEROSITY, TASTE, SAME_ITEM, NOISE = 0.2, 0.1, 0.3, 0.35
BY_FEATURE = 0.7  # each feature that matters adds this share of the first three
USUAL_WEIGHT = 8  # ratings' worth of belief that a person is as predictable as most
FAR, FAR_IN_SPREADS = 1.5, 2.0


@dataclass(frozen=True)
class Expectation:
    stars: float
    spread: float  # the usual error, for this person

    def surprised_by(self, stars: float) -> bool:
        return abs(stars - self.stars) >= max(FAR, FAR_IN_SPREADS * self.spread)


def expect(
    catalogue: Catalogue,
    occasions: Iterable[Occasion],
    verdict: Verdict,
    context: Context,
    item: str,
) -> Expectation:
    """By kernel regression on the person's ratings, around what everyone gives each item."""
    catalogue.item(item)  # refuses an unknown id
    latest_first = (
        (id_, occasion.context, stars)
        for occasion in reversed([*occasions])
        for id_, stars in reversed([*occasion.ratings.items()])
        if id_ in catalogue
    )
    past = [*islice(latest_first, LATEST)][::-1]
    # The item in question comes last, after those that were rated.
    items = np.array(catalogue.items.ids.positions([*(id_ for id_, _, _ in past), item]))
    contexts = [*(then for _, then, _ in past), plain_context(context)]
    usual = catalogue.items.quality[items]
    kernel = _kernel(catalogue, items, levels_of(contexts, verdict.matters))

    gaps = np.array([stars for _, _, stars in past]) - usual[:-1]
    likeness, known = kernel[-1, :-1], kernel[:-1, :-1] + NOISE * np.eye(len(past))
    weights, explained = np.linalg.solve(known, np.column_stack([gaps, likeness])).T
    erratic = (USUAL_WEIGHT + gaps @ weights) / (USUAL_WEIGHT + len(past))
    spread = np.sqrt(erratic * (kernel[-1, -1] + NOISE - likeness @ explained))
    stars = np.clip(usual[-1] + likeness @ weights, FEWEST_STARS, MOST_STARS)
    return Expectation(float(stars), float(spread))


def _kernel(catalogue: Catalogue, items: Integers, levels: Integers) -> Floats:
    """How much each two of a person's ratings vary together."""
    learnt = catalogue.factorisation.item_factors
    factors, rated = np.zeros((len(items), learnt.shape[1])), items < len(learnt)
    factors[rated] = unit(learnt[items[rated]])
    anywhere = GENEROSITY + TASTE * factors @ factors.T + SAME_ITEM * (items[:, None] == items)
    kernel: Floats = anywhere * (1 + BY_FEATURE * alike(levels, levels))
    return kernel
