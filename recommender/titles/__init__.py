"""Finding items by what people call them."""

from recommender.titles.index import Fit, Match, Titles
from recommender.titles.spelling import plain_words

__all__ = ["Fit", "Match", "Titles", "plain_words"]
