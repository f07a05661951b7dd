"""Choices between the two ends of one latent factor after another.

Loepp, Hussein and Ziegler, "Choice-Based Preference Elicitation for Collaborative Filtering
Recommender Systems", CHI 2014.
"""

from recommender.quizzes.factors.quiz import FactorsQuiz
from recommender.quizzes.factors.training import FactorsConfig

__all__ = ["FactorsConfig", "FactorsQuiz"]
