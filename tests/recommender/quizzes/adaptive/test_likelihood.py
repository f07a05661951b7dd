import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from recommender.quizzes.adaptive.likelihood import item_chances, side_chances

DRAWS = arrays(np.float32, (8, 5), elements=st.integers(0, 8).map(lambda eighths: eighths / 8))


@given(DRAWS, st.integers(0, 8))
def test_chances_are_probabilities(draws, on_left):
    none = (1 - draws).prod(axis=0)
    for chances in (item_chances(draws, none), side_chances(draws, none, on_left)):
        assert chances.min() > -1e-6
        np.testing.assert_allclose(chances.sum(axis=0), 1, atol=1e-5)


@given(DRAWS)
def test_swapping_the_sides_swaps_their_chances(draws):
    none = (1 - draws).prod(axis=0)
    swapped = side_chances(draws[::-1], none, 4)[[1, 0, 2]]
    np.testing.assert_allclose(side_chances(draws, none, 4), swapped, atol=1e-5)


def test_the_stronger_draw_is_the_likelier_tap():
    draws, none = np.array([[0.9], [0.5], [0.5], [0]]), np.array([0.1])
    loved, liked, _, unknown, _ = item_chances(draws, none)[:, 0]
    assert loved > liked > unknown == 0
    left, right, _ = side_chances(draws, none, 2)[:, 0]
    assert left > right > 0


def test_someone_who_likes_nothing_shown_says_neither():
    nothing = np.zeros((4, 1)), np.ones(1)
    for chances in (item_chances(*nothing), side_chances(*nothing, 2)):
        assert chances[:-1].sum() == 0
        assert chances[-1] == 1
