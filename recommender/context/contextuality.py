"""Contextuality for someone who chats: which features change what they like, or how they rate."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from recommender.arrays import Integers
from recommender.context.occasions import Context, Occasion, levels_of
from recommender.context.selection import FScore, chance, share_of_people, smallest_set
from recommender.context.svm import FOLDS, alike, held_out_loss
from recommender.context.tastes import Pulls, Signs
from recommender.context.verdict import Verdict

if TYPE_CHECKING:
    from recommender.catalogue.catalogue import Catalogue

LATEST = 40  # occasions; it bounds the cost, and lets a verdict change when the person does
STEADY_AFTER = 6  # occasions
EFFECT_SIZES = 0.2, 0.4, 1.2  # see FScore.evidence
SURE, LIKELY, UNLIKELY = 0.6, 0.5, 0.04  # chances that a feature matters
OWN_SAY = -1.0  # evidence; other people alone never settle that a feature is ignored


def judge(
    catalogue: Catalogue, occasions: Iterable[Occasion], others: Iterable[Verdict] = ()
) -> Verdict:
    """From a person's occasions, oldest first, leaning on `others` while they say little."""
    latest = [occasion for occasion in occasions if occasion.context][-LATEST:]
    contexts, others = [occasion.context for occasion in latest], list(others)
    features = sorted({feature for context in contexts for feature in context})
    signs, levels = Signs.of(catalogue, latest), levels_of(contexts, features)
    column = dict(zip(features, levels.T, strict=True))

    pulls = Pulls.of(catalogue, latest, signs)
    evidence = {feature: _evidence(signs, pulls, column[feature]) for feature in features}
    chances = {feature: _chance(feature, evidence[feature], others) for feature in features}
    likely = [feature for feature in features if evidence[feature] and chances[feature] >= LIKELY]
    likely.sort(key=lambda feature: -chances[feature])
    matters = smallest_set(likely, partial(_loss, signs, latest))
    matters = matters or [feature for feature in likely[:1] if chances[feature] >= SURE]
    ignored = [f for f in features if chances[f] <= UNLIKELY and evidence[f] <= OWN_SAY]
    unsure = [feature for feature in features if feature not in {*matters, *ignored}]
    rounded = {feature: round(odds, 2) for feature, odds in evidence.items() if odds}
    return Verdict(
        tuple(matters), tuple(ignored), tuple(unsure), _steady(contexts, features), rounded
    )


def _steady(contexts: list[Context], features: list[str]) -> dict[str, str]:
    """The value of each feature that was often given, and always alike."""
    steady = {}
    for feature in features:
        values = [context[feature] for context in contexts if feature in context]
        if len(values) >= STEADY_AFTER and len(set(values)) == 1:
            steady[feature] = values[0]
    return steady


def _evidence(signs: Signs, pulls: Pulls, levels: Integers) -> float:
    """Answers in one sitting share a mood, so taste is compared between whole occasions."""
    occasions, tastes = pulls.by_occasion()
    known = levels[occasions] >= 0
    if known.sum() - len(set(levels[occasions][known])) < 2:
        return 0.0
    taste = FScore.of(levels[occasions][known], tastes[known], pulls.dimensions())
    rated = signs.rated & (levels[signs.occasion] >= 0)
    generosity = FScore.of(levels[signs.occasion[rated]], signs.generosity[rated])
    tested = [f.evidence(size) for f in (taste, generosity) if f.between for size in EFFECT_SIZES]
    return float(np.logaddexp.reduce(tested) - np.log(len(tested))) if tested else 0.0


def _chance(feature: str, evidence: float, others: list[Verdict]) -> float:
    share = share_of_people(np.array([other.evidence.get(feature, 0.0) for other in others]))
    return float(chance(np.array(evidence), share))


def _loss(signs: Signs, occasions: list[Occasion], features: Sequence[str]) -> float:
    """Of an SVM that knows `features`, on occasions that it has not seen."""
    levels = levels_of([occasion.context for occasion in occasions], features)
    shared = alike(levels, levels)[np.ix_(signs.occasion, signs.occasion)]
    kernel = (signs.traits @ signs.traits.T + np.outer(signs.rated, signs.rated)) * (1 + 2 * shared)
    return held_out_loss(kernel / kernel.diagonal().mean(), signs.liking, _folds(signs))


def _folds(signs: Signs) -> Integers:
    """Whole occasions, in runs, so that a habit of taking turns cannot line up with the folds."""
    occasions, at = np.unique(signs.occasion, return_inverse=True)
    folds: Integers = at * min(2 * FOLDS, len(occasions)) // len(occasions)
    return folds
