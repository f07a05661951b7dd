"""The whole experiment: hold people out, put them through every quiz, and sum up."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, get_args

import numpy as np

from recommender.arrays import Integers, highest_first
from recommender.catalogue.catalogue import Catalogue, Progress
from recommender.catalogue.items import Details
from recommender.catalogue.ratings import Ratings
from recommender.evaluation.parts import Size
from recommender.evaluation.quiz.baselines import MOST_LIKED, TEN_RATINGS, train_baselines
from recommender.evaluation.quiz.groups import SIZES, GroupQuality, GroupTally
from recommender.evaluation.quiz.newcomers import FEWEST_NEWCOMERS, Holdout, Respondent, Split
from recommender.evaluation.quiz.scoring import Judge, Quality, Tally
from recommender.quizzes.base import Quiz
from recommender.quizzes.records import check_one_of
from recommender.quizzes.registry import METHODS

Tapping = Literal["item", "side"]
Listing = Literal["ranking", "chat"]

USUAL_QUESTIONS = 5
CHAT_AFTER = (0, 1, 3, 5)  # and the last question: composing these lists is the slowest step
MOST_SHOWN = 10


@dataclass(frozen=True)
class QuizSettings:
    methods: tuple[str, ...] = METHODS  # groups and the headline use the first
    questions: int = 10
    people: int = 600
    slips: float = 0.0
    seed: int = 0

    def __post_init__(self) -> None:
        for method in self.methods:
            check_one_of("method", method, METHODS)
        if not self.methods or len(set(self.methods)) < len(self.methods):
            raise ValueError("Name at least one method, and each only once.")
        if self.questions < 1:
            raise ValueError(f"It takes at least one question, not {self.questions}.")
        if self.people < FEWEST_NEWCOMERS:
            raise ValueError(f"It takes at least {FEWEST_NEWCOMERS} people, not {self.people}.")
        if not 0 <= self.slips <= 1:
            raise ValueError(f"Slips are a share from 0 to 1, not {self.slips}.")

    @property
    def usual(self) -> "Stage":
        """What most people go through."""
        return Stage(self.methods[0], "item", "ranking", min(USUAL_QUESTIONS, self.questions))


class Stage(NamedTuple):
    method: str
    tapping: Tapping
    listing: Listing
    questions: int


@dataclass(frozen=True)
class Point:
    """The quality of one kind of list after some questions."""

    method: str
    tapping: Tapping
    listing: Listing
    questions: int
    quality: Quality


@dataclass(frozen=True)
class Shown:
    id: str
    title: str
    share: float  # of the newcomers, who had it on their list in chat


@dataclass(frozen=True)
class QuizResults:
    settings: QuizSettings
    data: Size
    newcomers: int
    splits: int
    headline: Point
    points: list[Point]
    baselines: dict[str, Quality]
    groups: list[GroupQuality]
    most_shown: list[Shown]


def evaluate_quiz(
    ratings: Ratings,
    items: Mapping[str, Details] | None = None,
    settings: QuizSettings | None = None,
    progress: Progress = lambda step: None,
) -> QuizResults:
    settings = settings or QuizSettings()
    holdout = Holdout.draw(ratings, settings.people, np.random.default_rng(settings.seed))
    experiment = _Experiment(settings, items or {})
    for number, split in enumerate(holdout.splits(), start=1):
        for step in experiment.run(split, number):
            progress(f"split {number} of {len(holdout.batches)}, {step}")
    return experiment.results(Size.of(ratings), holdout)


class _Experiment:
    def __init__(self, settings: QuizSettings, details: Mapping[str, Details]) -> None:
        self.settings, self.details = settings, details
        self.stages: defaultdict[Stage, Tally] = defaultdict(Tally)
        self.baselines: defaultdict[str, Tally] = defaultdict(Tally)
        self.groups = [GroupTally(size) for size in SIZES]

    def run(self, split: Split, number: int) -> Iterator[str]:
        """Score one split's newcomers, naming each long step before it starts."""

        def rng() -> np.random.Generator:
            # Afresh for each step, so that leaving a method out changes no other figure.
            return np.random.default_rng([self.settings.seed, number])

        yield "building the catalogue"
        catalogue = Catalogue.from_ratings(split.train, self.details)
        judges = [Judge(split, catalogue.shelf.items, person) for person in split.newcomers]
        yield "baselines"
        most_liked = self._score_baselines(split, catalogue, judges, rng())
        members = []
        for method in self.settings.methods:
            for tapping in get_args(Tapping):
                yield f"{method}, tapping {'an item' if tapping == 'item' else 'a side'}"
                chance = rng()
                for person, judge in zip(split.newcomers, judges, strict=True):
                    respondent = Respondent(
                        person.known, tapping == "item", self.settings.slips, chance
                    )
                    quiz = self._take_quiz(catalogue, method, tapping, respondent, judge)
                    if (method, tapping) == self.settings.usual[:2]:
                        answers = quiz.answers[: self.settings.usual.questions]
                        members.append((person, catalogue.quiz(method, answers=answers)))
        yield "groups"
        for tally in self.groups:
            tally.add(split, members, most_liked, rng())

    def _score_baselines(
        self, split: Split, catalogue: Catalogue, judges: list[Judge], rng: np.random.Generator
    ) -> Integers:
        """Returns the most liked items, which groups are compared with too."""
        offered = np.flatnonzero(catalogue.shelf.items.offered)
        baselines = train_baselines(split.train, rng)

        def ranked(name: str, stars: Mapping[int, float]) -> Integers:
            return offered[highest_first(baselines[name](stars)[offered])]

        for name in baselines:
            for person, judge in zip(split.newcomers, judges, strict=True):
                self.baselines[name].add(judge.ranking(ranked(name, person.known)))
        return ranked(MOST_LIKED, {})

    def _take_quiz(
        self,
        catalogue: Catalogue,
        method: str,
        tapping: Tapping,
        respondent: Respondent,
        judge: Judge,
    ) -> Quiz[Any]:
        """Score the lists after every answer. A quiz that ends early keeps its last list."""
        quiz, last = catalogue.quiz(method), self.settings.questions
        for asked in range(last + 1):
            if asked and (question := quiz.question()):
                respondent.answer(quiz, question)
            self.stages[Stage(method, tapping, "ranking", asked)].add(judge.ranking(quiz.ranking()))
            if tapping == "item" and asked in (*CHAT_AFTER, last, self.settings.usual.questions):
                self.stages[Stage(method, tapping, "chat", asked)].add(judge.chat(quiz))
        return quiz

    def results(self, data: Size, holdout: Holdout) -> QuizResults:
        ten_ratings, items = self.baselines[TEN_RATINGS], len(holdout.ratings.items)
        points = {
            stage: Point(*stage, tally.quality(ten_ratings, items))
            for stage, tally in self.stages.items()
        }
        usual, newcomers = self.settings.usual, len(ten_ratings.rows)
        in_chat = self.stages[usual._replace(listing="chat")].shown
        return QuizResults(
            self.settings,
            data,
            newcomers,
            splits=len(holdout.batches),
            headline=points[usual],
            points=list(points.values()),
            baselines={name: t.quality(ten_ratings, items) for name, t in self.baselines.items()},
            groups=[quality for tally in self.groups for quality in tally.qualities()],
            most_shown=[
                Shown(id_, self.details.get(id_, Details()).title or id_, count / newcomers)
                for id_, count in in_chat.most_common(MOST_SHOWN)
            ],
        )
