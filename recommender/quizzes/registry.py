"""The quiz methods by name. A line here makes a method built, saved, opened and tested."""

from typing import Any

from recommender.errors import check_one_of
from recommender.quizzes.adaptive import AdaptiveQuiz
from recommender.quizzes.base import Quiz
from recommender.quizzes.bounds import BoundsQuiz
from recommender.quizzes.factors import FactorsQuiz

QUIZZES: dict[str, type[Quiz[Any]]] = {
    "adaptive": AdaptiveQuiz,  # the first is the default
    "factors": FactorsQuiz,
    "bounds": BoundsQuiz,
}
METHODS = tuple(QUIZZES)


def quiz_type(method: str) -> type[Quiz[Any]]:
    check_one_of("method", method, METHODS)
    return QUIZZES[method]
