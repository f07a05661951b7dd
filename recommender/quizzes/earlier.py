"""Answers as weak ratings, by the three rules of Hurrell's thesis (3.4.2)."""

from collections.abc import Iterable, Mapping
from typing import Literal, get_args

import numpy as np

from recommender.catalogue.shelf import Shelf
from recommender.quizzes.records import Answer, Choice, check_one_of

EarlierRule = Literal["4/2", "3", "nearest"]
EARLIER_RULES: tuple[EarlierRule, ...] = get_args(EarlierRule)


def weak_ratings(
    shelf: Shelf, answers: Iterable[Answer], rule: EarlierRule, ratings: Mapping[str, float]
) -> dict[str, float]:
    """Stars for the items of `answers` (oldest first) that have no real rating in `ratings`.

    "4/2" gives 4 to what was picked and 2 to the other side. "3" gives 3 to what was picked.
    "nearest" gives it the stars of the most similar rated item, and nothing if none is similar.
    """
    check_one_of("rule for earlier answers", rule, EARLIER_RULES)
    ids = shelf.items.ids
    rated = np.array(ids.positions(ratings), int)
    stars: dict[int, float] = {}
    for answer in answers:
        choice = Choice.of(answer, ids)
        if rule == "4/2":
            stars |= dict.fromkeys(choice.passed_over, 2.0) | dict.fromkeys(choice.picked, 4.0)
        elif rule == "3":
            stars |= dict.fromkeys(choice.picked, 3.0)
        else:
            for item in choice.picked:
                similarity = shelf.neighbours.similarities(rated, item)
                if similarity.any():
                    stars[item] = ratings[ids[rated[similarity.argmax()]]]
    return {ids[item]: value for item, value in stars.items() if ids[item] not in ratings}
