"""How well ratings are predicted, and whether choices help to predict them."""

from recommender.evaluation.ratings.experiment import (
    RatingsResults,
    RatingsSettings,
    evaluate_ratings,
)

__all__ = ["RatingsResults", "RatingsSettings", "evaluate_ratings"]
