import numpy as np
import pytest

from recommender import EARLIER_RULES, CatalogueError, Ratings
from recommender.evaluation.ratings import RatingsSettings, evaluate_ratings
from recommender.evaluation.ratings.choices import simulate_choices
from recommender.evaluation.ratings.report import ratings_report
from recommender.evaluation.report.page import page

pytestmark = pytest.mark.filterwarnings("error")

SETTINGS = RatingsSettings(people=20)


def test_methods_that_learn_taste_beat_the_biases(camps):
    results = evaluate_ratings(camps, SETTINGS)
    biases = results.predictors.pop("bias baseline")
    assert biases.rmse.low > 1.5
    assert len(results.predictors) == 2
    for accuracy in results.predictors.values():
        assert 0.5 < accuracy.rmse.value < 0.65  # half a star is left to chance
        assert accuracy.among_rated.auc.value > 0.99
        assert accuracy.among_rated.precision.value == 1
        assert accuracy.among_rated.recall.value > 0.9
        assert (
            accuracy.among_rated.precision_at_5.value > accuracy.among_rated.precision_at_10.value
        )
        assert 0.6 < accuracy.whole_catalogue.auc.value < 0.9
    rows = results.simulated_choices.rows
    assert [round(10 * row.training_share) for row in rows] == list(range(1, 10))
    assert rows[0].rules["4/2"].against_no_choices.high < 1


def test_nothing_is_predicted_from_the_ratings_under_test(noise):
    results = evaluate_ratings(noise, SETTINGS)
    errors = [accuracy.rmse for accuracy in results.predictors.values()]
    for row in results.simulated_choices.rows:
        errors += [row.rmse, *(row.rules[rule].rmse for rule in EARLIER_RULES)]
    assert min(error.high for error in errors) > np.sqrt(2)
    for accuracy in results.predictors.values():
        assert accuracy.among_rated.auc.value == pytest.approx(0.5, abs=0.03)


def test_simulated_choices_follow_real_ratings_which_are_set_aside(camps):
    answers, used = simulate_choices(camps, 30, np.random.default_rng(0))
    stars, shown = camps.matrix.toarray(), set()
    assert len(answers) == 30
    for person, theirs in answers.items():
        for answer in theirs:
            left, right = camps.items.positions(answer.left + answer.right)
            lead = np.sign(stars[person, left] - stars[person, right])
            assert answer.side == {1: "left", 0: "neither", -1: "right"}[lead]
            shown |= {(person, left), (person, right)}
    assert shown == set(zip(camps.person[used], camps.item[used], strict=True))


@pytest.mark.parametrize("each", [1, 4])
def test_ratings_with_nothing_in_common_are_reported_as_such(each):
    ratings = Ratings.from_rows((f"p{row // each}", f"i{row}", 1 + row % 3) for row in range(200))
    results = evaluate_ratings(ratings, SETTINGS)
    knn = results.predictors["item kNN"]
    assert knn.coverage.value == 0
    assert knn.among_rated.auc is None
    assert ("Nobody has rated enough" in page(ratings_report(results, "a.csv"))) == (each == 1)


def test_too_little_data_is_refused(camps):
    with pytest.raises(CatalogueError, match=r"Too little data.* has 199"):
        evaluate_ratings(camps.take(np.arange(199)))
