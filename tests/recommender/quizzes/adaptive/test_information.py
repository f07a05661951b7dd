import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from recommender.quizzes.adaptive import fans
from recommender.quizzes.adaptive.information import Habit, Information

EVEN, PICKY = np.full(4, 0.25, np.float32), np.ones(4, np.float32)
# An item for each of four niches, a second for the first, one for all and one for none.
BELONGING = np.array([*np.eye(4), [1, 0, 0, 0], [1, 1, 1, 1], [0, 0, 0, 0]], np.float32)
DRAWS = fans.draws(BELONGING, np.zeros_like(BELONGING))
TWIN, FOR_ALL, FOR_NONE = 4, 5, 6
SIDES, ITEMS = Habit(1, 0), Habit(0, 1)


@pytest.mark.parametrize("habit", [SIDES, ITEMS, Habit(0.5, 0.5)])
def test_an_item_tells_most_if_it_sets_a_new_niche_apart(habit):
    gains = Information(DRAWS, EVEN, PICKY, habit).on_joining([], [0])
    assert gains[1] > max(gains[[TWIN, FOR_ALL, FOR_NONE]]) + 0.1


def test_two_kinds_tell_more_than_one_kind_against_itself():
    sides = np.array([[0], [1], [TWIN]])
    apart, same = Information(DRAWS, EVEN, PICKY, SIDES).between(sides, [0, 0], [1, 2])
    assert apart > same > 0


@given(
    arrays(np.float32, (5, 4), elements=st.sampled_from([0, 0.5, 1])),
    st.sampled_from([SIDES, ITEMS]),
)
def test_an_answer_tells_no_more_than_there_is_to_know(belonging, habit):
    draws = fans.draws(belonging, np.zeros_like(belonging))
    gains = Information(draws, EVEN, PICKY, habit).on_joining([0], [1, 2])
    assert gains.min() > -1e-5
    assert gains.max() < np.log(4) + 0.2  # interpolation adds a little


def test_nothing_is_learnt_once_the_niche_is_known():
    known = np.array([1, 0, 0, 0], np.float32)
    between = Information(DRAWS, known, PICKY, SIDES).between(np.array([[0], [1]]), [0], [1])
    assert between == pytest.approx([0], abs=1e-6)
