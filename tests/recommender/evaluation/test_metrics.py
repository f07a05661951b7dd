import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from recommender.evaluation.metrics import auc, ndcg, precision_at

SCORED = st.lists(st.tuples(st.integers(0, 4), st.booleans()), min_size=5, max_size=20)


def test_ndcg_by_hand():
    wanted = np.isin(np.arange(30), [1, 3, 25])
    best = 1 + 1 / math.log2(3) + 1 / 2
    assert ndcg(np.arange(30), wanted) == pytest.approx(
        (1 / math.log2(3) + 1 / math.log2(5)) / best
    )
    assert ndcg(np.array([25, 3, 1]), wanted) == pytest.approx(1)
    assert ndcg(np.array([], int), wanted) == 0
    assert ndcg(np.arange(30), np.ones(30, bool)) == pytest.approx(1)
    assert math.isnan(ndcg(np.arange(30), np.zeros(30, bool)))


@given(SCORED)
def test_auc_is_the_share_of_pairs_won(rows):
    scores, liked = map(np.array, zip(*rows, strict=True))
    wins = [(np.sign(a - b) + 1) / 2 for a in scores[liked] for b in scores[~liked]]
    assert auc(scores, liked) == pytest.approx(np.mean(wins) if wins else math.nan, nan_ok=True)


def test_precision_by_hand():
    scores, liked = np.array([5.0, 4, 3, 3, 1]), np.array([True, False, True, False, True])
    assert [precision_at(n, scores, liked) for n in (1, 2, 3, 5)] == [1, 0.5, 0.5, 0.6]
    assert math.isnan(precision_at(6, scores, liked))


@given(SCORED)
def test_the_order_of_ties_does_not_change_precision(rows):
    scores, liked = map(np.array, zip(*rows, strict=True))
    assert precision_at(3, scores, liked) == pytest.approx(
        precision_at(3, scores[::-1], liked[::-1])
    )
