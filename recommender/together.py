"""One list for several people, from each one's own quiz."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from recommender.arrays import Integers, highest_first
from recommender.catalogue.items import Item
from recommender.quizzes.base import Quiz, check_length

MOST_MEMBERS = 12
PATIENCE = 10  # places at the top of a member's ranking that are about equally welcome
SUITING_PLACES = 30  # an item suits those who have it this high, or in their top quarter if fewer


@dataclass(frozen=True)
class GroupPick:
    item: Item
    suits: tuple[int, ...]  # positions among the group's quizzes


class Group:
    """The members' quizzes as they stand now. Later answers need a new group.

    It goes by places in each member's ranking, since methods' scores are not on one scale.
    """

    def __init__(self, quizzes: Iterable[Quiz[Any]]) -> None:
        members = list(quizzes)
        if not 1 <= len(members) <= MOST_MEMBERS:
            raise ValueError(f"A group has 1 to {MOST_MEMBERS} members, not {len(members)}.")
        self._shelf = members[0].shelf
        if any(quiz.shelf is not self._shelf for quiz in members):
            raise ValueError("A group's quizzes must all come from one catalogue.")
        self._places = np.array([_places(quiz) for quiz in members])
        self._rated = [item for quiz in members for item in quiz.history.ratings]
        choices = [choice for quiz in members for choice in quiz.history.earlier + quiz.choices]
        self._tapped = [item for choice in choices for item in choice.tapped]

    def recommend(self, n: int, exclude: Iterable[str] = ()) -> list[Item]:
        """The plain ranking, without what any member has rated, liked or disliked."""
        check_length(n)
        items = self._shelf.items
        return [items[item] for item in self._ranked(items.ids.positions(exclude))[:n]]

    def shortlist(
        self, n: int, *, exclude: Iterable[str] = (), keep: Iterable[str] = ()
    ) -> list[GroupPick]:
        """The list to vote on, best first: varied, and without what any member tapped.

        What is in `keep` stays whatever else applies, even if that makes more than `n`.
        """
        check_length(n)
        items = self._shelf.items
        kept = list(dict.fromkeys(items.ids.positions(keep)))
        ranked = self._ranked([*items.ids.positions(exclude), *self._tapped, *kept])
        chosen = np.array(
            kept + self._shelf.series.varied(ranked, max(n - len(kept), 0), kept), int
        )
        high_enough = min(SUITING_PLACES, items.offered.sum() / 4)
        return [
            GroupPick(
                items[item], tuple(np.flatnonzero(self._places[:, item] < high_enough).tolist())
            )
            for item in chosen[self._best_first(chosen)]
        ]

    def _ranked(self, without: list[int]) -> Integers:
        allowed = np.array(self._shelf.items.offered)
        allowed[without + self._rated] = False
        candidates = np.flatnonzero(allowed)
        return candidates[self._best_first(candidates)]

    def _best_first(self, candidates: Integers) -> Integers:
        return highest_first(-np.log(PATIENCE + self._places[:, candidates]).sum(axis=0))


def _places(quiz: Quiz[Any]) -> Integers:
    """Each item's place in a member's ranking, from 0. What is not in it comes last."""
    ranked, last = quiz.ranking(), len(quiz.shelf.items)
    places = np.full(last, last)
    places[ranked] = np.arange(len(ranked))
    return places
