"""People who are kept out of the catalogue, and how they answer from their real ratings."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from recommender.arrays import Floats, Integers, Mask, spread
from recommender.data.choices import SIDES, Question
from recommender.data.details import Details
from recommender.data.ratings import Ratings
from recommender.data.scale import LIKED_STARS
from recommender.errors import CatalogueError
from recommender.evaluation.parts import UNKNOWN, positions_in, rows_by_person
from recommender.learning.audiences import joined
from recommender.quizzes.base import Quiz

FEWEST_RATINGS = 5  # of an item that takes part
FEWEST_ITEMS, FEWEST_NEWCOMERS = 20, 16
KNOWN_SHARE = 0.7
LATEST_SHARE = 0.4  # of the raters, by when they joined, are like today's newcomers
HELD_OUT_SHARE = 0.25  # of the raters at most, in one split
INDIFFERENT_STARS, FAVOURITE_STARS = 2.5, 3.5


@dataclass(frozen=True, eq=False)
class Newcomer:
    """Stars by item position: `known` to answer from, and `hidden` to be scored on."""

    known: dict[int, float]
    hidden: dict[int, float]

    @property
    def likes(self) -> list[int]:
        return [item for item, stars in self.hidden.items() if stars >= LIKED_STARS]


@dataclass(frozen=True, eq=False)
class Split:
    train: Ratings
    newcomers: list[Newcomer]

    def rated(self, details: Mapping[str, Details]) -> dict[str, Details]:
        """Without the unrated items, which no newcomer could judge."""
        return {id_: details[id_] for id_ in self.train.items if id_ in details}

    def mask(self, items: list[int] | Integers) -> Mask:
        mask = np.zeros(len(self.train.items), bool)
        mask[items] = True
        return mask


@dataclass(frozen=True, eq=False)
class Holdout:
    """Who is held out of which split, and which ratings they know. Nobody is in two splits."""

    ratings: Ratings
    known: Mask
    batches: list[Integers]

    @staticmethod
    def draw(
        ratings: Ratings, people: int, rng: np.random.Generator, *, in_time: bool = False
    ) -> "Holdout":
        """With `in_time`, newcomers know their earlier ratings, and have joined lately."""
        ratings = ratings.take(np.bincount(ratings.item)[ratings.item] >= FEWEST_RATINGS)
        known = earlier(ratings, rng) if in_time else rng.random(len(ratings)) < KNOWN_SHARE
        scorable = np.unique(ratings.person[~known & (ratings.stars >= LIKED_STARS)])
        if len(ratings.items) < FEWEST_ITEMS or len(scorable) < FEWEST_NEWCOMERS:
            raise CatalogueError(
                f"Too little data to evaluate a quiz. It takes {FEWEST_ITEMS} items with"
                f" {FEWEST_RATINGS} ratings each, and {FEWEST_NEWCOMERS} people who gave one of"
                f" them {LIKED_STARS:g} stars or more in the part that is held out."
                f" This has {len(ratings.items)} and {len(scorable)}."
            )
        recent = scorable[joined_lately(ratings)[scorable]]
        chosen = rng.permutation(
            recent if in_time and len(recent) >= FEWEST_NEWCOMERS else scorable
        )
        chosen = chosen[:people]
        splits = math.ceil(len(chosen) / (HELD_OUT_SHARE * len(ratings.people)))
        return Holdout(ratings, known, np.array_split(chosen, splits))

    def splits(self) -> Iterator[Split]:
        ratings, rows_of = self.ratings, rows_by_person(self.ratings)
        for batch in self.batches:
            train = ratings.take(~np.isin(ratings.person, batch))
            item = positions_in(train.items, ratings.items)[ratings.item]
            newcomers = []
            for person in batch:
                rows = rows_of[person][item[rows_of[person]] != UNKNOWN]
                known, hidden = (
                    dict(zip(item[part].tolist(), ratings.stars[part].tolist(), strict=True))
                    for part in (rows[self.known[rows]], rows[~self.known[rows]])
                )
                newcomers.append(Newcomer(known, hidden))
            yield Split(train, newcomers)


def earlier(ratings: Ratings, rng: np.random.Generator) -> Mask:
    """Each person's first 70% of ratings: by time, by their place in a log, or else by chance."""
    when = [each for each in (ratings.line, ratings.time) if each is not None]
    order = np.lexsort((rng.random(len(ratings)), *when, ratings.person))
    counts = np.bincount(ratings.person)
    person, place = spread(counts)
    known = np.empty(len(ratings), bool)
    known[order] = place < np.round(KNOWN_SHARE * counts[person])
    return known


def joined_lately(ratings: Ratings) -> Mask:
    """By person. Without times, everybody did."""
    times = joined(ratings)
    lately: Mask = times >= np.quantile(times, 1 - LATEST_SHARE, method="lower")
    return lately


def liking(stars: Floats) -> Floats:
    return stars - INDIFFERENT_STARS


@dataclass(frozen=True, eq=False)
class Respondent:
    """Answers from real ratings alone. An item without a rating is one that they do not know."""

    stars: dict[int, float]
    taps_items: bool
    slips: float  # the share of answers given at random
    rng: np.random.Generator

    def take(self, quiz: Quiz[Any], questions: int) -> Quiz[Any]:
        while len(quiz.answers) < questions and (question := quiz.question()):
            self.answer(quiz, question)
        return quiz

    def answer(self, quiz: Quiz[Any], question: Question) -> None:
        position = quiz.shelf.items.ids.position
        shown = question.left + question.right
        stars = np.array([self.stars.get(position[item.id], INDIFFERENT_STARS) for item in shown])
        left, right = (side.sum() for side in np.split(liking(stars), [len(question.left)]))
        if self.rng.random() < self.slips:
            quiz.answer(SIDES[self.rng.integers(len(SIDES))])
        elif self.taps_items and stars.max() >= FAVOURITE_STARS:
            best = self.rng.choice(np.flatnonzero(stars == stars.max()))
            quiz.answer("left" if best < len(question.left) else "right", shown[best].id)
        elif not self.taps_items and left != right and max(left, right) > 0:
            quiz.answer("left" if left > right else "right")
        else:
            quiz.answer("neither")
