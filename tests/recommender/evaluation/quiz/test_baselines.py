import numpy as np
import pytest

from recommender import Ratings
from recommender.arrays import highest_first
from recommender.evaluation.quiz import baselines


def test_popularity_by_hand():
    ratings = Ratings.from_rows(
        [("a", "x", 5), ("b", "x", 4), ("a", "y", 1), ("b", "y", 2), ("c", "y", 3)]
    )
    assert baselines.damped_popularity(ratings)({}) == pytest.approx([309 / 102, 306 / 103])
    assert baselines.most_liked(ratings)({}).tolist() == [2, 0]


def test_the_ridge_equals_a_plain_dense_regression(camps, monkeypatch):
    monkeypatch.setattr(baselines, "KNOWN_SHARE", 1)
    stars = camps.matrix.toarray().astype(float)
    offered = highest_first((stars > 0).sum(axis=0))[:20]
    forms = np.zeros((len(stars), 40))
    for form, theirs in zip(forms, stars[:, offered], strict=True):
        for at in np.flatnonzero(theirs)[:5]:
            form[at], form[20 + at] = 1, theirs[at] - 2.5
    likes = (stars >= 4) / np.sqrt((stars >= 4).sum(axis=1, keepdims=True) + 5)
    centred = forms - forms.mean(axis=0)
    weights = np.linalg.solve(centred.T @ centred + 100 * np.eye(40), centred.T @ likes)
    scores = baselines.ridge(camps, 5, np.random.default_rng(0), among=20)
    own = {item: value for item, value in enumerate(stars[7]) if value}
    expected = likes.mean(axis=0) + centred[7] @ weights
    expected[offered[forms[7, :20] > 0]] = -np.inf
    assert scores(own) == pytest.approx(expected)


@pytest.mark.parametrize("camp", [0, 1])
def test_star_ratings_find_a_newcomers_camp(camps, camp):
    theirs = np.array([int(id_[1:]) % 2 == camp for id_ in camps.items])
    stars = dict(enumerate(np.where(theirs, 5.0, 1.0)))
    for name, scores in baselines.train_baselines(camps, np.random.default_rng(0)).items():
        assert np.isfinite(scores({})).all()
        if "ratings" in name:
            assert theirs[highest_first(scores(stars))[:10]].all(), name
