"""The quiz that callers see, and the few hooks that a method fills in."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Future
from typing import Any, ClassVar, Generic, TypeVar
from weakref import WeakKeyDictionary

import numpy as np

from recommender.arrays import Floats, Integers, Mask, highest_first
from recommender.data.choices import Answer, Choice, Pick, Question, Side
from recommender.data.items import Item, Items
from recommender.data.ratings import Ratings
from recommender.errors import check_length
from recommender.learning.series import Series
from recommender.quizzes.focus import Focus
from recommender.quizzes.history import History
from recommender.quizzes.leanings import Leaning, leanings
from recommender.quizzes.limits import Limits, Steer
from recommender.quizzes.reasons import Reasons
from recommender.quizzes.resemblance import shared_words
from recommender.quizzes.shelf import Shelf
from recommender.quizzes.shortlist import Shortlister
from recommender.quizzes.words import telling_words
from recommender.social.circle import say, stretch

Model = TypeVar("Model")
Sides = tuple[Sequence[int], Sequence[int]]

DEPTH = 2000  # places beyond its own length from which a list may take a find, or a tilted item
NEAR_THE_TOP = 5  # places that a tilt treats as nearly equal

# A newcomer's scores, by shelf and model: a model outlives its shelf when items are added.
_newcomers: WeakKeyDictionary[Shelf, dict[Any, Floats]] = WeakKeyDictionary()


class Quiz(ABC, Generic[Model]):
    """One person's quiz. Its only state is its answers; all else is derived from them.

    A method works on item positions, from `shelf`, `model`, `history`, `choices` and `askable`.
    """

    config_type: ClassVar[type]  # a frozen dataclass with defaults
    model_type: ClassVar[type]  # a dataclass that data/folder.py can save
    places_unrated: ClassVar[bool] = False  # whether it can ask about and list unrated items
    mixes_in_finds: ClassVar[bool] = True

    def __init__(
        self,
        shelf: Shelf,
        model: Model,
        history: History,
        answers: Iterable[Answer] = (),
        focus: Focus | None = None,
    ) -> None:
        self.shelf, self.model, self.history = shelf, model, history
        self.focus = focus or Focus.of(shelf, unrated=self.places_unrated)
        self.answers = tuple(answers)
        self.choices = tuple(Choice.of(answer, shelf.items.ids) for answer in self.answers)
        self._open_question: Question | None = None

    @classmethod
    @abstractmethod
    def train(cls, ratings: Ratings, items: Items, series: Future[Series], config: Any) -> Model:
        """Learn what the method needs, while the series are found. Heavy imports belong in here."""

    @abstractmethod
    def _sides(self) -> Sides | None:
        """The next question: one to four offered items a side, the same for the same answers."""

    @abstractmethod
    def _scores(self) -> Floats:
        """A finite score for every item; higher is better."""

    @abstractmethod
    def _contributions(self, item: int) -> Mapping[int, float]:
        """What each item that the person picked or rated adds to `item`'s score."""

    def _list_scores(self, listable: Mask) -> Floats:
        """What orders the cards, for a method whose list is more than the top of its ranking."""
        return self.scores()

    def _avoided(self) -> list[int]:
        """What is listed only when nothing else is left."""
        return [item for choice in self.history.earlier + self.choices for item in choice.picked]

    @property
    def limits(self) -> Limits:
        """The bounds that the answers have set, for a method that has any."""
        return Limits()

    @property
    def remaining(self) -> int | None:
        """How many items are still within the bounds, for a method that narrows them."""
        return None

    @property
    def most_questions(self) -> int | None:
        """How many it can ask in all, for a method with a fixed set of them."""
        return None

    @property
    def shown(self) -> set[int]:
        return {item for choice in self.choices for item in choice.shown}

    @property
    def askable(self) -> Mask:
        """What the next question may hold: neither shown nor rated, and steered by the filters."""
        return self.focus.askable([*self.shown, *self.history.ratings])

    def question(self) -> Question | None:
        """The open question, or None when there is nothing more to ask."""
        if self._open_question is None and (sides := self._sides()):
            left, right = (tuple(self.shelf.items[item] for item in side) for side in sides)
            words = telling_words(left, right), telling_words(right, left)
            self._open_question = Question(left, right, *words)
        return self._open_question

    def answer(self, side: Side, favourite: str | None = None) -> None:
        """Answer the open question. `favourite` is the id of the item that decided it."""
        question = self.question()
        if question is None:
            raise ValueError("The quiz has no question left to answer.")
        left, right = (tuple(item.id for item in s) for s in (question.left, question.right))
        answer = Answer(left, right, side, favourite)
        self.answers += (answer,)
        self.choices += (Choice.of(answer, self.shelf.items.ids),)
        self._open_question = None

    def recommend(self, n: int, exclude: Iterable[str] = ()) -> list[Item]:
        """The plain ranking, without what the person has rated, liked or disliked."""
        check_length(n)
        items = self.shelf.items
        ranked = self._ranked(items.ids.positions(exclude), depth=n + DEPTH)
        return [items[item] for item in self.limits.inside_first(items, ranked)[:n]]

    def ranking(self, without: Iterable[int] = (), *, for_list: bool = False) -> Integers:
        """The whole of the plain ranking, or of the one that cards come from, as positions."""
        ranked = self._ranked(list(without), for_list=for_list)
        return self.limits.inside_first(self.shelf.items, ranked)

    def shortlist(
        self,
        n: int,
        *,
        exclude: Iterable[str] = (),
        beside: Iterable[str] = (),
        steer: Iterable[Steer] = (),
    ) -> list[Pick]:
        """The list to show: varied, new to the person, and each with its reason.

        `exclude` was shown before, `beside` stays on screen, and `steer` applies in order.
        """
        check_length(n)
        items = self.shelf.items
        every_choice = self.history.earlier + self.choices
        tapped = [item for choice in every_choice for item in choice.tapped]
        excluded, wishes = items.ids.positions(exclude), list(steer)
        depth = None if wishes else n + len(excluded) + DEPTH  # a wish may lead anywhere
        if self.focus.only is None:
            ranked = self._ranked(tapped, depth, for_list=True)
            lister = Shortlister(self.shelf, ranked, self._avoided(), self.mixes_in_finds)
        else:  # the person has named the candidates, so none needs to be new to them
            lister = Shortlister(self.shelf, self._ranked([], depth), avoided=[], with_finds=False)
        limits = lister.steer(self.limits, wishes)
        chosen = lister.choose(n, limits, excluded, items.ids.positions(beside))
        reasons = Reasons.of(self.history, self.choices, self.shelf)
        gains, voice = np.zeros(len(items)), 0.0
        if circle := self.history.circle:
            own, usual = self._scores(), self._newcomer_scores()
            gains, voice = own - usual, self._friends_say(own) * circle.unit(usual)
        return [self._pick(item, reasons, gains[item], voice) for item in chosen]

    def scores(self) -> Floats:
        """Each item's fit to the person's taste, whatever the wish or filters. Higher is better."""
        return self._with_friends(self._scores())

    def leanings(self, n: int) -> list[Leaning]:
        """How the person's scores differ from a newcomer's, in up to `n` words, likes first."""
        check_length(n)
        return leanings(self.shelf.items, self._scores() - self._newcomer_scores(), n)

    def appeal(self, depth: int) -> Floats:
        """The first `depth` scores of the ranking, on a scale that all methods share.

        It falls to 0 at that depth, and a newcomer's best item has 1.
        """
        own, usual = (
            np.sort(scores)[::-1][:depth]
            for scores in (self.scores()[self.ranking()], self._newcomer_scores())
        )
        appeal: Floats = (own - own[-1:]) / (np.ptp(usual) or 1)
        return appeal

    def _newcomer_scores(self) -> Floats:
        known = _newcomers.setdefault(self.shelf, {})
        if self.model not in known:
            newcomer = type(self)(self.shelf, self.model, History({}, {}, ()))
            known[self.model] = newcomer._scores()
        return known[self.model]

    def _with_friends(self, scores: Floats) -> Floats:
        if (circle := self.history.circle) is None:
            return scores
        return scores + self._friends_say(scores) * circle.shift(self._newcomer_scores())

    def _friends_say(self, scores: Floats) -> float:
        share = say(len(self.choices) + len(self.history.earlier), len(self.history.ratings))
        return share * stretch(scores, self._newcomer_scores())

    def _pick(self, item: int, reasons: Reasons, gain: float, voice: float) -> Pick:
        """`gain` is what the person's own answers and ratings add to its score.

        `voice` is what friends add for a chance of 1.
        """
        items, contributions = self.shelf.items, self._contributions(item)
        basis, because = reasons.strongest(item, reasons.plain(item, contributions))
        lovers: tuple[str, ...] = ()
        if circle := self.history.circle:
            lovers = circle.lovers(item)
            lift = voice * circle.lift(item)
            if lift > max(gain, sum(contributions[source] for source in because)):
                basis, because = "friends" if lovers else "circle", []
        named = tuple(items[source] for source in because)
        words = shared_words([items[item], *named[:1]])
        if len(named) > 1 and (not words or words != shared_words([items[item], *named])):
            named = named[:1]  # a second is named only if it is like it in the same way
        by_side = any(map(reasons.by_side, because))
        return Pick(items[item], named, basis, bool(items.finds[item]), lovers, words, by_side)

    def _ranked(
        self, without: list[int], depth: int | None = None, *, for_list: bool = False
    ) -> Integers:
        """By score. A `depth` spares sorting what a list would never reach."""
        allowed = np.array(self.focus.listable)
        allowed[[*without, *self.history.ratings]] = False
        scores = self._list_scores(allowed) if for_list else self.scores()
        order: Integers = np.flatnonzero(allowed)
        tilt = self.history.tilt
        if (wish := self.focus.wish) is not None:  # what fits it may be anywhere in the ranking
            tilt, depth = np.log(wish.clip(1e-30)) + (0 if tilt is None else tilt), None
        if depth and len(order) > depth:
            order = self.limits.foremost(self.shelf.items, order, scores, depth)
        order = order[highest_first(scores[order])]
        if tilt is None:
            return order
        # Places, unlike scores, mean the same in every method.
        return order[highest_first(tilt[order] - np.log(np.arange(len(order)) + NEAR_THE_TOP))]
