"""How soon chat notices that company changes a taste: python -m benchmarks.context.chat

Simulated people take quizzes on the starter, alone and as a couple in turn. Each answers as one of
its raters would, or as a fan of one genre. Three other features are drawn at random.
"""

from collections.abc import Callable
from time import process_time

import numpy as np

from bot.home import starter
from recommender import Catalogue, Filters
from recommender.context import Occasion, Scene, Verdict, judge

PEOPLE, QUIZZES, QUESTIONS = 200, (4, 10), 5
COMPANIES, IDLE = ("alone", "couple"), ("time_of_day", "weekday", "device")
GENRES = "Comedy", "Horror", "Romance", "Action", "Sci-Fi", "Drama", "Children", "Thriller"
Taste = dict[str, float]  # the stars of the items that someone knows

rng = np.random.default_rng(1)
films = Catalogue.build(starter.RATINGS, starter.ITEMS)


def raters() -> list[Taste]:
    ratings = films.dataset.ratings
    people = rng.choice(np.flatnonzero(np.bincount(ratings.person) >= 60), 2, replace=False)
    rows = (ratings.matrix[[person]] for person in people)
    return [{ratings.items[i]: s for i, s in zip(r.indices, r.data, strict=True)} for r in rows]


def fans() -> list[Taste]:
    genres = rng.choice(GENRES, 2, replace=False).tolist()
    shelves = (films.browse(1000, filters=Filters([genre])).items for genre in genres)
    return [{item.id: 4.5 for item in shelf if rng.random() < 0.7} for shelf in shelves]


def quizzes_of(tastes: list[Taste]) -> list[Occasion]:
    occasions: list[Occasion] = []
    taps_items = rng.random() < 0.5
    for number in range(max(QUIZZES)):
        quiz = films.quiz("adaptive", earlier=[a for past in occasions for a in past.answers])
        for _ in range(QUESTIONS):
            stars, side, id_ = max(
                (tastes[number % 2].get(item.id, 0) + rng.random() / 2, side, item.id)
                for side in ("left", "right")
                for item in getattr(quiz.question(), side)
            )
            quiz.answer(*((side, id_ if taps_items else None) if stars >= 3.5 else ("neither",)))
        context = {feature: str(rng.integers(2)) for feature in IDLE}
        occasions.append(
            Occasion(context | {"company": COMPANIES[number % 2]}, answers=quiz.answers)
        )
    return occasions


def liked_alone(taste: Taste, occasions: list[Occasion], verdict: Verdict) -> float:
    scene = Scene.of(films, occasions, verdict, {"company": "alone"})
    quiz = films.quiz(
        "adaptive", earlier=[a for past in occasions for a in past.answers], scene=scene
    )
    return float(np.mean([taste.get(item.id, 0) >= 4 for item in quiz.recommend(10)]))


def measure(name: str, make: Callable[[], list[Taste]]) -> None:
    people = [(tastes[0], quizzes_of(tastes)) for tastes in (make() for _ in range(PEOPLE))]
    for count in QUIZZES:
        started = process_time()
        verdicts = [judge(films, occasions[:count]) for _, occasions in people]
        took = (process_time() - started) / PEOPLE
        matters = np.mean(["company" in verdict.matters for verdict in verdicts])
        ignored = np.mean(["company" in verdict.ignored for verdict in verdicts])
        idle = np.mean([feature in verdict.matters for verdict in verdicts for feature in IDLE])
        print(
            f"{name}, {count} quizzes: company matters {matters:.0%}, ignored {ignored:.0%};"
            f" idle features selected {idle:.0%}; {1000 * took:.0f} ms a verdict"
        )
    plain = np.mean([liked_alone(*person, Verdict()) for person in people])
    judged = np.mean(
        [liked_alone(*p, verdict) for p, verdict in zip(people, verdicts, strict=True)]
    )
    print(f"{name}: liked in the top ten when alone, {plain:.0%} without and {judged:.0%} with")


if __name__ == "__main__":
    measure("One rater", lambda: raters()[:1] * 2)
    measure("Two raters", raters)
    measure("Two genres", fans)
