"""What is known of a person before this quiz's answers."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Self
from weakref import WeakKeyDictionary

import numpy as np

from recommender.arrays import Floats, Integers
from recommender.data.choices import Answer, Choice
from recommender.data.ratings import check_stars
from recommender.data.scale import DISLIKE_STARS, LIKE_STARS
from recommender.data.texts import Vocabulary
from recommender.quizzes.earlier import EarlierRule, four_and_two, weak_stars
from recommender.quizzes.shelf import Shelf
from recommender.social.circle import Circle

LOOSE_WEIGHT = 0.5  # of an answer that counts as ratings, against a real rating
EARLIER_WEIGHT = 0.3  # of an earlier answer's weak rating, against a real one


@dataclass(frozen=True, eq=False)
class Evidence:
    """Ratings as parallel arrays, each item once. A real rating has weight 1."""

    items: Integers
    stars: Floats
    weights: Floats


Placed = tuple[dict[int, float], list[int]]  # stars, and what was seen


@dataclass(frozen=True, eq=False)
class Known:
    """Items that are neither asked about nor listed, and that tell nothing of a taste."""

    ids: Collection[str] = ()
    excepted: Collection[str] = ()
    _found: WeakKeyDictionary[Vocabulary, Integers] = field(
        default_factory=WeakKeyDictionary, repr=False
    )

    def but(self, ids: Iterable[str]) -> "Known":
        """It shares the look-up of the many with this one."""
        return Known(self.ids, [*self.excepted, *ids], self._found)

    def positions(self, ids: Vocabulary) -> Integers:
        if ids not in self._found:
            self._found[ids] = np.array(ids.positions(self.ids), int)
        found = self._found[ids]
        return found[~np.isin(found, ids.positions(self.excepted))] if len(found) else found


@dataclass(frozen=True, eq=False)
class Said:
    """What a person has said of items, by id. Keep it, and later quizzes need not look them up."""

    ratings: Mapping[str, float]
    likes: Iterable[str] = ()
    dislikes: Iterable[str] = ()
    seen: Iterable[str] = ()
    known: Known = field(default_factory=Known)
    _placed: WeakKeyDictionary[Vocabulary, Placed] = field(
        default_factory=WeakKeyDictionary, init=False, repr=False
    )

    def by_position(self, ids: Vocabulary) -> Placed:
        """Stars override a dislike, which overrides a like."""
        if ids not in self._placed:
            position = ids.lookup(len(self.ratings))
            known = (stars for id_, stars in self.ratings.items() if id_ in position)
            stars = (
                dict.fromkeys(ids.positions(self.likes), LIKE_STARS)
                | dict.fromkeys(ids.positions(self.dislikes), DISLIKE_STARS)
                | dict(zip(ids.positions(self.ratings), map(check_stars, known), strict=True))
            )
            self._placed[ids] = stars, ids.positions(self.seen)
        return self._placed[ids]


@dataclass(frozen=True, eq=False)
class History:
    ratings: dict[int, float]  # stars by position, likes and dislikes included
    weak_ratings: dict[int, float]  # from earlier answers, for other items
    earlier: tuple[Choice, ...]
    emphasis: Mapping[int, float] = field(default_factory=dict)  # multiplies an item's weight
    tilt: Floats | None = None  # by item: 1 moves it up the ranking by a factor of e
    circle: Circle | None = None
    seen: Collection[int] = ()  # beyond what was rated
    seen_is_all: bool = False  # as when their purchases are known
    today: Collection[int] = ()  # of the rated items, those of this conversation

    @classmethod
    def of(cls, shelf: Shelf, said: Said, earlier: Iterable[Answer], rule: EarlierRule) -> Self:
        """Whatever was said of an item overrides an earlier answer."""
        stars, seen = said.by_position(shelf.items.ids)
        choices = tuple(Choice.of(answer, shelf.items.ids) for answer in earlier)
        return cls(stars, weak_stars(shelf, choices, rule, stars), choices, seen=seen)

    @property
    def shown_earlier(self) -> set[int]:
        return {item for choice in self.earlier for item in choice.shown}

    def evidence(self, choices: Iterable[Choice] = (), weight: float = 1.0) -> Evidence:
        """Real and weak ratings together. Any `choices` join them by the 4/2 rule, at `weight`."""
        answered = {item: stars for each in choices for item, stars in four_and_two(each).items()}
        parts = (  # the first that has an item counts
            _arrays(self.ratings, 1.0, self.emphasis),
            _arrays(answered, weight, {}),
            _arrays(self.weak_ratings, EARLIER_WEIGHT, self.emphasis),
        )
        items, stars, weights = np.hstack([np.array(part, float) for part in parts])
        items, first = np.unique(items.astype(int), return_index=True)
        return Evidence(items, stars[first], weights[first])


def _arrays(
    stars: Mapping[int, float], weight: float, emphasis: Mapping[int, float]
) -> tuple[Integers, Floats, Floats]:
    items, weights = np.fromiter(stars, int, len(stars)), np.full(len(stars), weight, float)
    if emphasis:
        weights *= [emphasis.get(item, 1) for item in stars]
    return items, np.fromiter(stars.values(), float, len(stars)), weights
