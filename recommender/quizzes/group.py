"""One list for several people, from each one's own quiz.

docs/develop/methods.md gives the reasons.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from recommender.arrays import Floats, Integers, Mask
from recommender.data.items import Item
from recommender.errors import check_length
from recommender.learning.series import SEARCH_DEPTH
from recommender.quizzes.base import Quiz

MOST_MEMBERS = 12
WELCOME_PLACES = 300  # of a member's ranking; what comes later gives them nothing
LEAST_SAY, MOST_SAY = 0.8, 2.5  # the appeal of a member's best item, however much is known of them
SUITING_PLACES = 30  # an item suits those who have it this high, or in their top quarter if fewer
VETOED_SHARE = 0.1  # of the well-known items, from the bottom of a member's ranking
OLD_HAT = 0.25  # what a sure hit is worth on a shortlist, if it is probably no news
CONTENT = 4.0  # a member who has this much joy from the list counts half for the next place
CAUTION = 0.5  # the weight of an item's mean stars: what is badly rated is more often hated


@dataclass(frozen=True)
class GroupPick:
    item: Item
    suits: tuple[int, ...]  # positions among the group's quizzes


@dataclass(frozen=True, eq=False)
class _Member:
    """What one person makes of every item."""

    place: Integers
    joy: Floats
    card_joy: Floats  # likewise, but mostly by the order of their own cards
    vetoes: Mask

    @classmethod
    def of(cls, quiz: Quiz[Any]) -> Self:
        items, ranked = quiz.shelf.items, quiz.ranking()
        place = np.full(len(items), len(items))  # what their filters shut out comes last
        place[ranked] = np.arange(len(ranked))
        appeal = quiz.appeal(WELCOME_PLACES)
        if best := appeal.max(initial=0):
            appeal *= np.clip(best, LEAST_SAY, MOST_SAY) / best
        joy, as_news = np.zeros((2, len(items)))
        joy[ranked[: len(appeal)]] = appeal**2  # one sure hit is worth more than two maybes
        as_news[quiz.ranking(for_list=True)[: len(appeal)]] = appeal**2
        known = np.flatnonzero(items.well_known[ranked])
        unwanted = known[math.ceil((1 - VETOED_SHARE) * len(known)) :]
        vetoes = place >= unwanted.min(initial=len(items))
        return cls(place, joy, np.maximum(OLD_HAT * joy, as_news), vetoes)


class Group:
    """The members' quizzes as they stand now. Later answers need a new group."""

    def __init__(self, quizzes: Iterable[Quiz[Any]]) -> None:
        quizzes = list(quizzes)
        if not 1 <= len(quizzes) <= MOST_MEMBERS:
            raise ValueError(f"A group has 1 to {MOST_MEMBERS} members, not {len(quizzes)}.")
        self._shelf = quizzes[0].shelf
        if any(quiz.shelf is not self._shelf for quiz in quizzes):
            raise ValueError("A group's quizzes must all come from one catalogue.")
        members = [_Member.of(quiz) for quiz in quizzes]
        self._places = np.array([member.place for member in members])
        self._joy = np.array([member.joy for member in members])
        self._card_joy = np.array([member.card_joy for member in members])
        self._vetoes = np.sum([member.vetoes for member in members], axis=0)
        limits = (quiz.focus.filters.age_limit for quiz in quizzes)
        self._too_old = np.zeros(len(self._shelf.items), bool)
        for limit in filter(None, limits):
            self._too_old |= ~limit.admit(self._shelf.items)
        self._rated = [item for quiz in quizzes for item in quiz.history.ratings]
        choices = [choice for quiz in quizzes for choice in quiz.history.earlier + quiz.choices]
        self._tapped = [item for choice in choices for item in choice.tapped]

    def recommend(self, n: int, exclude: Iterable[str] = ()) -> list[Item]:
        """The plain ranking, without what any member has rated, liked or disliked."""
        check_length(n)
        items = self._shelf.items
        return [items[item] for item in self._ranked(self._joy, items.ids.positions(exclude))[:n]]

    def shortlist(
        self, n: int, *, exclude: Iterable[str] = (), keep: Iterable[str] = ()
    ) -> list[GroupPick]:
        """The list to vote on, best first: fair, varied, fresh, and without what any member tapped.

        What is in `keep` stays, even if that makes more than `n`. Only an age limit removes it.
        """
        check_length(n)
        items = self._shelf.items
        kept = sorted({item for item in items.ids.positions(keep) if not self._too_old[item]})
        ranked = self._ranked(self._card_joy, [*items.ids.positions(exclude), *self._tapped, *kept])
        chosen = self._filled(kept, n, ranked[: n + SEARCH_DEPTH])
        if kept:  # they take their turn among the others
            chosen = self._filled([], len(chosen), np.array(chosen))
        last = min(SUITING_PLACES, math.ceil(items.offered.sum() / 4))
        suited = self._card_joy[:, chosen] >= np.sort(self._card_joy)[:, [-last]].clip(1e-12)
        return [
            GroupPick(items[item], tuple(np.flatnonzero(members).tolist()))
            for item, members in zip(chosen, suited.T, strict=True)
        ]

    def _ranked(self, joy: Floats, without: list[int]) -> Integers:
        """By the fewest vetoes, then the most joy, then the best places."""
        order = np.lexsort((self._places.sum(axis=0), -joy.sum(axis=0), self._vetoes))
        allowed = (self._places.min(axis=0) < len(order)) & ~self._too_old
        allowed[without + self._rated] = False
        ranked: Integers = order[allowed[order]]
        return ranked

    def _filled(self, chosen: list[int], n: int, candidates: Integers) -> list[int]:
        while len(chosen) < n and len(candidates):
            chosen = [*chosen, self._fairest(candidates, chosen)]
            candidates = candidates[candidates != chosen[-1]]
        return chosen

    def _fairest(self, candidates: Integers, chosen: list[int]) -> int:
        """The next item, where those count most who have had the least from `chosen`."""
        had = CONTENT + self._card_joy[:, chosen].sum(axis=1, keepdims=True)
        gain = np.log1p(self._card_joy[:, candidates] / had).sum(axis=0)
        gain *= np.exp(CAUTION * self._shelf.items.quality[candidates])
        order = candidates[np.lexsort((-gain, self._vetoes[candidates]))]
        return self._shelf.series.varied(order, 1, beside=chosen)[0]
