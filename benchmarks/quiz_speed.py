"""Times the adaptive quiz on one core: python benchmarks/quiz_speed.py [RATINGS.csv ...]

It runs on the starter, on any files given, and on generated catalogues of growing size.
"""

import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from time import process_time

import numpy as np
from threadpoolctl import threadpool_limits

from recommender import Catalogue, Quiz, Ratings
from recommender.catalogue.reading import read_ratings
from recommender.catalogue.texts import Vocabulary
from recommender.quizzes.adaptive import AdaptiveConfig, AdaptiveQuiz

STARTER = Path(__file__).parents[1] / "data" / "starter" / "ratings.csv.gz"
QUIZZES, QUESTIONS = 30, 5


def generated(people: int, items: int = 12_000, each: int = 60) -> Ratings:
    """Popularity with a long tail, and eight tastes that each prefer every eighth item."""
    rng = np.random.default_rng(0)
    person = np.repeat(np.arange(people), each)
    item = (items * rng.random(len(person)) ** 3).astype(int)
    person, item = np.divmod(np.unique(person * items + item), items)
    stars = rng.integers(1, 4, len(item)) + 2 * (person % 8 == item % 8)
    rated, item = np.unique(item, return_inverse=True)
    names = Vocabulary.of(map(str, range(people))), Vocabulary.of(map(str, rated))
    return Ratings(*names, person.astype(np.int32), item.astype(np.int32), stars.astype(np.float32))


def turns(catalogue: Catalogue) -> Iterator[tuple[str, float]]:
    """Seconds for each step of random quizzes, every one rebuilt from its answers, as in chat."""
    rng = np.random.default_rng(0)
    for number in range(QUIZZES):
        taps = ("side", "item")[number % 2]
        quiz = catalogue.quiz("adaptive")
        for _ in range(QUESTIONS):
            start = process_time()
            quiz = catalogue.quiz("adaptive", answers=quiz.answers)
            question = quiz.question()
            yield f"question after {taps} taps", process_time() - start
            if question is None:
                break
            side, items = ("left", question.left) if rng.integers(2) else ("right", question.right)
            quiz.answer(side, items[rng.integers(len(items))].id if taps == "item" else None)
        for step in (Quiz.recommend, Quiz.shortlist):
            start = process_time()
            step(catalogue.quiz("adaptive", answers=quiz.answers), 6)
            yield step.__name__, process_time() - start


def report(name: str, ratings: Ratings) -> None:
    catalogue = Catalogue.from_ratings(ratings)
    start = process_time()
    AdaptiveQuiz.train(ratings, catalogue.shelf, AdaptiveConfig())
    print(f"{name}, {len(ratings):,} ratings: trained in {process_time() - start:.2f} s")
    times = defaultdict(list)
    for step, seconds in turns(catalogue):
        times[step].append(1000 * seconds)
    for step, taken in sorted(times.items()):
        median, slow = np.percentile(taken, [50, 95])
        print(f"  {step}: median {median:.1f} ms, 95th percentile {slow:.1f} ms")


def main() -> None:
    with threadpool_limits(1):
        for path in (STARTER, *map(Path, sys.argv[1:])):
            report(path.parent.name, read_ratings(path))
        for people in (6_000, 60_000):
            report(f"{people:,} generated people", generated(people))


if __name__ == "__main__":
    main()
