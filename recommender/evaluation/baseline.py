"""What could have been said of an item without any conversation (Hurrell, 3.4.1)."""

from dataclasses import dataclass

import numpy as np

from recommender.arrays import Integers
from recommender.catalogue.catalogue import Catalogue
from recommender.evaluation.parts import UNKNOWN
from recommender.evaluation.ratings.predictors import Biases, ItemKnn, Rater
from recommender.quizzes.history import Said


@dataclass(frozen=True)
class Baseline:
    """Places count from 1, and are None for an item that no list offers."""

    predicted: float  # stars, by the item kNN
    list_place: int | None  # in the method's list for these ratings, with no question asked
    popular_place: int | None


def baseline(catalogue: Catalogue, method: str, said: Said, item: str) -> Baseline:
    """From a person's other ratings. One that they have given to `item` has no say."""
    items = catalogue.shelf.items
    # An item that is new in counts as average.
    rated = catalogue.factorisation.items.lookup(len(said.ratings))
    others = {id_: stars for id_, stars in said.ratings.items() if id_ != item and id_ in rated}
    position, listed = rated.get(item, UNKNOWN), items.ids.position.get(item, UNKNOWN)
    person = Rater(
        UNKNOWN, np.array(items.ids.positions(others), int), np.fromiter(others.values(), float)
    )
    usual = np.append(items.quality[items.rated], np.average(items.mean, weights=items.count))
    knn = ItemKnn(Biases(usual), catalogue.shelf.neighbours)
    stars, _ = knn.predict(person, np.array([position]))
    ranking = catalogue.quiz(method, said=Said(others, known=said.known.but([item]))).ranking()
    return Baseline(
        round(float(stars[0]), 3),
        _place(listed, ranking),
        _place(position, items.by_acclaim),
    )


def _place(item: int, ranking: Integers) -> int | None:
    return next((int(at) + 1 for at in np.flatnonzero(ranking == item)), None)
