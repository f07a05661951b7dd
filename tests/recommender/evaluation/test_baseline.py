import pytest

from recommender import Catalogue, Details
from recommender.evaluation.baseline import baseline
from recommender.quizzes.history import Said


def test_the_prediction_follows_the_persons_other_ratings_and_not_this_one(small):
    keen, cool = ({f"i{n}": stars for n in (2, 4, 6)} for stars in (5, 1))
    fan, other = (baseline(small, "bounds", Said(ratings), "i0") for ratings in (keen, cool))
    assert fan.predicted > other.predicted + 1
    assert baseline(small, "bounds", Said(keen | {"i0": 1}), "i0") == fan


def test_places_are_those_of_the_lists_without_questions(small):
    third = small.quiz("adaptive", ratings={"i1": 5}).recommend(3)[-1]
    assert baseline(small, "adaptive", Said({"i1": 5}), third.id).list_place == 3
    assert baseline(small, "adaptive", Said({}), small.browse(2).items[-1].id).popular_place == 2


def test_an_item_that_nobody_has_rated_is_average_and_listed_only_by_the_adaptive_quiz(
    small_ratings,
):
    details = {id_: Details(f"Book {id_}") for id_ in [*small_ratings.items, "new"]}
    catalogue = Catalogue.from_ratings(small_ratings, details)
    assert "new" in catalogue
    found = baseline(catalogue, "adaptive", Said({}), "new")
    assert found.predicted == pytest.approx(small_ratings.stars.mean(), abs=0.001)
    assert (found.list_place is not None, found.popular_place) == (True, None)
    assert baseline(catalogue, "bounds", Said({}), "new").list_place is None
    assert baseline(catalogue, "bounds", Said({"new": 5}), "i0") == baseline(
        catalogue, "bounds", Said({}), "i0"
    )
