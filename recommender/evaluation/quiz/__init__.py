"""Replaying real people, whom the catalogue has never seen, through the quizzes."""

from recommender.evaluation.quiz.experiment import QuizResults, QuizSettings, evaluate_quiz

__all__ = ["QuizResults", "QuizSettings", "evaluate_quiz"]
