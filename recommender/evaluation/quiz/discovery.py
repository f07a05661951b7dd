"""The cards that chat shows: are they this person's taste, and are they news?

Newcomers answer from their earlier ratings, and nothing is struck from their lists.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from recommender.arrays import Floats, Integers, highest_first
from recommender.catalogue.catalogue import Catalogue
from recommender.data.details import Details
from recommender.data.items import Items
from recommender.evaluation.estimates import Estimate, mean, ratio
from recommender.evaluation.quiz.baselines import MOST_LIKED, TEN_RATINGS, most_liked, ridge_in_time
from recommender.evaluation.quiz.groups import SIZES, RoomQuality, RoomTally
from recommender.evaluation.quiz.newcomers import Holdout, Respondent, Split
from recommender.progress import Progress
from recommender.quizzes.base import Quiz
from recommender.quizzes.shortlist import USUAL_LENGTH

PAGES = 2  # the list, and then "More"
CARDS = PAGES * USUAL_LENGTH
FAMOUS, WELL_KNOWN = 50, 200  # the most rated items
UNEVEN = 0.35  # stars between the means of a question's sides
TAPS = {"tapping an item": True, "tapping a side": False}


@dataclass(frozen=True)
class Cards:
    """One kind of list over all newcomers. docs/develop/evaluation.md defines each measure."""

    finds: Estimate | None
    against_ten_ratings: Estimate | None
    against_a_strangers: Estimate | None
    known: float
    famous: float
    well_known: float
    commonest: float


@dataclass(frozen=True)
class Discovery:
    newcomers: int
    lists: dict[str, Cards]
    rooms: list[RoomQuality]  # of those who tap items
    neither: float  # of the answers
    uneven: float  # of the questions


def discover(
    holdout: Holdout,
    details: Mapping[str, Details],
    method: str,
    questions: int,
    slips: float,
    rng: np.random.Generator,
    progress: Progress,
) -> Discovery:
    scores: defaultdict[str, list[Floats]] = defaultdict(list)
    asked: list[tuple[bool, bool]] = []
    rooms, (mixing,) = [RoomTally(size) for size in SIZES], rng.spawn(1)
    for number, split in enumerate(holdout.splits(), start=1):
        progress(f"the cards in chat, split {number} of {len(holdout.batches)}")
        catalogue = Catalogue.from_ratings(split.train, split.rated(details))
        items, lists = catalogue.items, {}
        for name, taps_items in TAPS.items():
            quizzes = [
                Respondent(person.known, taps_items, slips, rng).take(
                    catalogue.quiz(method), questions
                )
                for person in split.newcomers
            ]
            lists[name] = [cards_of(quiz, PAGES) for quiz in quizzes]
            if taps_items:
                members = list(zip(split.newcomers, quizzes, strict=True))
            asked += [
                (c.side == "neither", abs(_stars(items, c.left) - _stars(items, c.right)) > UNEVEN)
                for quiz in quizzes
                for c in quiz.choices
            ]
        offered = np.flatnonzero(items.offered)
        for name, rank in ((TEN_RATINGS, ridge_in_time), (MOST_LIKED, most_liked)):
            baseline = rank(split.train)
            lists[name] = [
                offered[highest_first(baseline(person.known)[offered])[:CARDS]]
                for person in split.newcomers
            ]
        for tally in rooms:
            tally.add(members, lists[MOST_LIKED][0], _places(items) < FAMOUS, mixing)
        for name, cards in lists.items():
            scores[name].append(_scored(split, items, cards))
    columns = {name: np.hstack(parts) for name, parts in scores.items()}
    finds_of_ten = columns[TEN_RATINGS][0]
    summed = {
        name: Cards(
            mean(own),
            ratio(own, finds_of_ten),
            ratio(own, others),
            *np.mean(shares, axis=1).tolist(),
        )
        for name, (own, others, *shares) in columns.items()
    }
    return Discovery(
        len(finds_of_ten),
        summed,
        [quality for tally in rooms for quality in tally.qualities()],
        *np.mean(asked or [(False, False)], axis=0).tolist(),
    )


def cards_of(quiz: Quiz[Any], pages: int) -> Integers:
    shown: list[str] = []
    for _ in range(pages):
        shown += [pick.item.id for pick in quiz.shortlist(USUAL_LENGTH, exclude=shown)]
    return np.array(quiz.shelf.items.ids.positions(shown), int)


def _stars(items: Items, side: tuple[int, ...]) -> float:
    return float(items.mean[list(side)].mean())


def _places(items: Items) -> Integers:
    """By item: how many have more ratings."""
    return np.argsort(highest_first(items.count))


def _scored(split: Split, items: Items, lists: Sequence[Integers]) -> Floats:
    """By measure and newcomer: own finds, finds on others' lists, and the shares of `Cards`."""
    times_listed = np.bincount(np.concatenate(lists), minlength=len(items))
    first_pages = np.concatenate([cards[:USUAL_LENGTH] for cards in lists])
    commonest = np.bincount(first_pages, minlength=1).argmax()
    place = _places(items)
    rows = []
    for person, cards in zip(split.newcomers, lists, strict=True):
        own = np.isin(cards, person.likes).sum()
        others = (times_listed[person.likes].sum() - own) / max(len(lists) - 1, 1)
        kinds = np.isin(cards, list(person.known)), place[cards] < FAMOUS, place[cards] < WELL_KNOWN
        shares = (kind.sum() / max(len(cards), 1) for kind in kinds)
        rows.append([own, others, *shares, commonest in cards[:USUAL_LENGTH]])
    return np.transpose(rows)
