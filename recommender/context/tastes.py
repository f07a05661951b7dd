"""A person's answers and ratings as points in the catalogue's space of tastes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np

from recommender.arrays import Floats, Integers, Mask
from recommender.context.occasions import Occasion
from recommender.data.choices import Choice
from recommender.data.items import Items
from recommender.learning.vectors import unit

if TYPE_CHECKING:
    from recommender.catalogue.catalogue import Catalogue

NEUTRAL_STARS, STARS_TO_A_PICK = 3.0, 1.5
MOST_EACH = 12  # answers, and ratings, of one occasion
ANYTHING = 0.25  # what finding something to tap counts for, against 1 for which kind it is
TAP_AGAINST = 0.85  # how far a tap is set against its question, which already follows the taste
OBSCURE, DRAW = 3, 1.2  # an item draws taps by its fame, with the first added, to this power
PER_STAR = 0.6  # and by this much more, as a log, for each of its mean stars


@dataclass(frozen=True, eq=False)
class Signs:
    """Rows of "more of this" and "less of this". An answer gives one of each."""

    occasion: Integers
    traits: Floats
    liking: Floats  # 1 for what was picked, -1 for the rest, and ratings on that scale
    rated: Mask
    generosity: Floats  # a rating's stars above the item's usual; 0 for an answer

    @classmethod
    def of(cls, catalogue: Catalogue, occasions: Sequence[Occasion]) -> Self:
        by_occasion = [list(_signs(catalogue, occasion)) for occasion in occasions]
        signs = [sign for own in by_occasion for sign in own]
        vectors = catalogue.shelf.space.vectors
        blends = [vectors[sign.items].sum(axis=0) for sign in signs]
        return cls(
            np.array([number for number, own in enumerate(by_occasion) for _ in own], int),
            unit(np.reshape(blends, (len(signs), vectors.shape[1]))),
            np.array([sign.liking for sign in signs], float),
            np.array([sign.rated for sign in signs], bool),
            np.array([sign.generosity for sign in signs], float),
        )


@dataclass(frozen=True, eq=False)
class Pulls:
    """A row for each answer and rating: which way it draws taste, from the person's usual one.

    An answer counts by how it departs from what is usual, so "neither" tells too.
    A quiz repeats nothing, and the more quizzes someone takes, the fewer items they know.
    """

    occasion: Integers
    towards: Floats  # in the item space, and lastly towards finding anything to tap

    @classmethod
    def of(cls, catalogue: Catalogue, occasions: Sequence[Occasion], signs: Signs) -> Self:
        items, vectors = catalogue.shelf.items, catalogue.shelf.space.vectors
        asked = [(n, c) for n, occasion in enumerate(occasions) for c in _choices(items, occasion)]
        answered = np.zeros((len(asked), vectors.shape[1] + 1))
        choices = [choice for _, choice in asked]
        for row, choice, chances in zip(answered, choices, _foretold(items, choices), strict=True):
            # A side was most likely chosen for the item on it that draws most taps.
            drew = chances * np.isin(choice.shown, choice.picked)
            surprise = drew / drew.sum() - TAP_AGAINST * chances if choice.picked else -chances
            row[:-1] = surprise @ vectors[list(choice.shown)]
            row[-1] = ANYTHING * (bool(choice.picked) - chances.sum())
        rated = np.pad((signs.traits * signs.liking[:, None])[signs.rated], ((0, 0), (0, 1)))
        towards = np.vstack([answered, rated])
        return cls(
            np.array([*(number for number, _ in asked), *signs.occasion[signs.rated]], int),
            towards - towards.sum(axis=0) / max(len(towards), 1),
        )

    def by_occasion(self) -> tuple[Integers, Floats]:
        """The occasions that have any, and their sums, which by chance would be of like length."""
        occasions, at, counts = np.unique(self.occasion, return_inverse=True, return_counts=True)
        sums = np.zeros((len(occasions), self.towards.shape[1]))
        np.add.at(sums, at, self.towards)
        return occasions, sums / np.sqrt(counts)[:, None]

    def dimensions(self) -> float:
        """In how many independent ways they vary."""
        covariance = self.towards.T @ self.towards
        return max(1.0, float(np.trace(covariance) ** 2 / ((covariance**2).sum() + 1e-12)))


def _foretold(items: Items, choices: list[Choice]) -> list[Floats]:
    """For each answer: the chance of a tap on each item shown, by its fame and stars alone."""
    shown = [list(choice.shown) for choice in choices]
    draws = [(items.fame[s] + OBSCURE) ** DRAW * np.exp(PER_STAR * items.quality[s]) for s in shown]
    taps = sum(bool(choice.picked) for choice in choices)
    usual = sum(draw.sum() for draw in draws) / max(len(draws), 1)
    neither = usual * (len(choices) - taps + 1) / (taps + 1)  # its draw, for this person
    return [draw / (draw.sum() + neither) for draw in draws]


def _choices(items: Items, occasion: Occasion) -> list[Choice]:
    """Without those whose items have left the catalogue."""
    choices = (Choice.of(answer, items.ids) for answer in occasion.answers[-MOST_EACH:])
    return [c for c in choices if c.picked or (c.shown and c.side == "neither")]


class _Sign(NamedTuple):
    items: list[int]
    liking: float
    rated: bool = False
    generosity: float = 0.0


def _signs(catalogue: Catalogue, occasion: Occasion) -> Iterator[_Sign]:
    items = catalogue.shelf.items
    for choice in _choices(items, occasion):
        if choice.picked and (rest := [i for i in choice.shown if i not in choice.picked]):
            yield from (_Sign(list(choice.picked), 1), _Sign(rest, -1))
    for item in items.ids.positions(occasion.ratings)[-MOST_EACH:]:
        stars = occasion.ratings[items.ids[item]]
        liking = (stars - NEUTRAL_STARS) / STARS_TO_A_PICK
        yield _Sign([item], liking, rated=True, generosity=stars - items.quality[item])
