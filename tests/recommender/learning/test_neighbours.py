import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recommender import Ratings
from recommender.data.texts import Vocabulary
from recommender.learning.neighbours import Neighbours, NeighboursConfig

ROWS = st.tuples(st.sampled_from("abcdefgh"), st.sampled_from("uvwxyz"), st.integers(1, 10))


def plain_similarity(a, b, shrinkage):
    both = (a > 0) & (b > 0)
    if both.sum() < 2 or not (a[both].std() and b[both].std()):
        return 0
    return max(np.corrcoef(a[both], b[both])[0, 1], 0) / (1 + shrinkage / (both.sum() - 1))


def test_sums_stay_exact_for_an_item_with_very_many_raters():
    people = 300_000
    first = np.random.default_rng(0).choice([4.5, 5], people)
    second = np.where(np.arange(people) % 4, first, 9.5 - first)
    ratings = Ratings(
        Vocabulary.of(map(str, range(people))),
        Vocabulary.of("ab"),
        np.arange(people).repeat(2),
        np.tile([0, 1], people),
        np.column_stack([first, second]).ravel().astype(np.float32),
    )
    assert Neighbours.train(ratings).similarity[:, 0] == pytest.approx(0.5, abs=0.01)


@settings(derandomize=True, deadline=None, max_examples=50)
@given(rows=st.lists(ROWS, min_size=30, max_size=80), size=st.integers(1, 6))
def test_the_compiled_loop_agrees_with_plain_pearson(rows, size):
    ratings = Ratings.from_rows((person, item, half / 2) for person, item, half in rows)
    neighbours = Neighbours.train(ratings, NeighboursConfig(size=size, shrinkage=3.0))
    columns = ratings.matrix.toarray().T.astype(float)
    for item, column in enumerate(columns):
        plain = np.array([plain_similarity(column, other, 3) for other in columns])
        plain[item] = 0
        found = neighbours.similarity[item]
        assert found == pytest.approx(np.sort(plain)[::-1][:size], abs=1e-5)
        assert found[found > 0] == pytest.approx(plain[neighbours.nearest[item][found > 0]])


def test_items_that_correlate_with_none_have_no_neighbours():
    ratings = Ratings.from_rows((person, item, 4) for person in "ab" for item in "xy")
    assert not Neighbours.train(ratings).similarity.any()


@pytest.mark.parametrize("batch", [1, 7, 200])
def test_famous_and_rare_items_agree_with_plain_pearson(monkeypatch, batch):
    monkeypatch.setattr("recommender.learning.neighbours.BATCH", batch)
    rng = np.random.default_rng(0)
    rated = rng.random((150, 120)) < np.outer(rng.random(150), 3 / np.arange(3, 123) ** 0.8)
    stars = rng.choice([0.5, 2.05, 3, 5], rated.shape, p=[0.05, 0.15, 0.3, 0.5])
    ratings = Ratings.from_rows((f"p{p}", f"i{i}", stars[p, i]) for p, i in np.argwhere(rated))
    neighbours = Neighbours.train(ratings, NeighboursConfig(size=5, shrinkage=3.0))
    columns = ratings.matrix.toarray().T.astype(float)
    for item, column in enumerate(columns):
        plain = np.array([plain_similarity(column, other, 3) for other in columns])
        plain[item] = 0
        found = neighbours.similarity[item]
        assert found == pytest.approx(np.sort(plain)[::-1][:5], abs=1e-5)
        both = (columns[neighbours.nearest[item]] * column > 0).sum(axis=1)
        assert (neighbours.common[item] == both * (found > 0)).all()
