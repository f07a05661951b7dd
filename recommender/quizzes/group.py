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
from recommender.quizzes.base import Quiz

MOST_MEMBERS = 12
VETOED_SHARE = 0.1  # of the well-known items, from the bottom of a member's ranking
# For the plain ranking:
WELCOME_PLACES = 300  # of a member's ranking; what comes later gives them nothing
LEAST_APPEAL = 0.8  # of a member's best item, however little is known of them
# For the shortlist:
SUITING_PLACES = 30  # an item suits those who have it this high, or in their top quarter if fewer
OWN_SHARE = 1 / 3  # of the list is to suit each member, as far as it goes round
NEAR_THE_TOP = 10  # places that are nearly equal
CAUTION = 0.5  # the weight of an item's mean stars: what is badly rated is more often hated


@dataclass(frozen=True)
class GroupPick:
    item: Item
    suits: tuple[int, ...]  # positions among the group's quizzes


@dataclass(frozen=True, eq=False)
class _Member:
    """What one person makes of every item."""

    place: Integers
    card_place: Integers  # among their own cards, which put news before old hat
    joy: Floats
    vetoes: Mask

    @classmethod
    def of(cls, quiz: Quiz[Any]) -> Self:
        items, ranked = quiz.shelf.items, quiz.ranking()
        place, card_place = np.full((2, len(items)), len(items))  # what filters shut out comes last
        place[ranked] = card_place[quiz.ranking(for_list=True)] = np.arange(len(ranked))
        appeal, joy = quiz.appeal(WELCOME_PLACES), np.zeros(len(items))
        if best := appeal.max(initial=0):  # a surer taste has more say, but not in proportion
            joy[ranked[: len(appeal)]] = appeal / best * max(best, LEAST_APPEAL) ** 0.5
        known = np.flatnonzero(items.well_known[ranked])
        unwanted = known[math.ceil((1 - VETOED_SHARE) * len(known)) :]
        vetoes = place >= unwanted.min(initial=len(items))
        return cls(place, card_place, joy, vetoes)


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
        self._card_places = np.array([member.card_place for member in members])
        self._joy = np.sum([member.joy for member in members], axis=0)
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
        """The list to vote on, best first: common ground, and something for each member.

        It is varied, and without what any member tapped.
        What is in `keep` stays, even if that makes more than `n`. Only an age limit removes it.
        """
        check_length(n)
        items = self._shelf.items
        kept = sorted({item for item in items.ids.positions(keep) if not self._too_old[item]})
        worth = self._common_ground()
        ranked = self._ranked(worth, [*items.ids.positions(exclude), *self._tapped, *kept])
        suited = self._card_places < min(SUITING_PLACES, items.offered.sum() / 4)
        due = max(1, int(n * min(OWN_SHARE, 1 / len(suited))))
        chosen = kept
        while len(chosen) < n and len(ranked):
            chosen = [*chosen, self._next(ranked, chosen, suited, due)]
            ranked = ranked[ranked != chosen[-1]]
        chosen.sort(key=lambda item: (self._vetoes[item], -worth[item], item))
        return [
            GroupPick(items[item], tuple(np.flatnonzero(suited[:, item]).tolist()))
            for item in chosen
        ]

    def _common_ground(self) -> Floats:
        """By item. Two middling places beat a first and a last one.

        It goes by places, which mean the same in every method, however sure it is of a member.
        """
        items = self._shelf.items
        placed = self._card_places < len(items)  # what a filter shuts out counts as a veto instead
        roots = np.sqrt(NEAR_THE_TOP + self._card_places)
        place = roots.mean(axis=0, where=placed | ~placed.any(axis=0)) ** 2
        worth: Floats = CAUTION * items.quality - np.log(place)
        return worth

    def _next(self, ranked: Integers, chosen: list[int], suited: Mask, due: int) -> int:
        """The best that suits someone who has had least and is still owed a card, or the best."""
        series, had = self._shelf.series, suited[:, chosen].sum(axis=1)
        welcome = ranked[self._vetoes[ranked] == self._vetoes[ranked[0]]]
        for count in np.unique(had[had < due]):
            theirs = welcome[suited[had == count].any(axis=0)[welcome]]
            if found := series.unrelated(theirs, 1, beside=chosen):
                return found[0]
        return series.varied(ranked, 1, beside=chosen)[0]

    def _ranked(self, worth: Floats, without: list[int]) -> Integers:
        """By the fewest vetoes, then the most worth, then the best places."""
        order = np.lexsort((self._places.sum(axis=0), -worth, self._vetoes))
        allowed = (self._places.min(axis=0) < len(order)) & ~self._too_old
        allowed[without + self._rated] = False
        ranked: Integers = order[allowed[order]]
        return ranked
