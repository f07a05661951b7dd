import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recommender import METHODS
from recommender.arrays import highest_first
from recommender.quizzes.limits import Limits


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("gems", [1, 2])
def test_better_known_after_hidden_gems_is_not_the_first_list_again(films, method, gems):
    quiz = films.quiz(method, likes=["1214", "1258"])
    quiz.answer("right")
    first, last = (
        {pick.item.id for pick in quiz.shortlist(6, steer=steer)}
        for steer in ([], ["hidden_gems"] * gems + ["better_known"])
    )
    assert len(first & last) <= 3


@settings(derandomize=True, deadline=None, max_examples=40)
@given(
    min_count=st.sampled_from([0, 8, 60, 10_000]),
    min_quality=st.sampled_from([0, 3.6, 4.1, 6]),
    count=st.integers(1, 400),
)
def test_the_foremost_items_begin_as_the_whole_ranking_does(films, min_count, min_quality, count):
    items, limits = films.shelf.items, Limits(min_count=min_count, min_quality=min_quality)
    scores = np.random.default_rng(count).integers(50, size=len(items)).astype(float)

    def first(among):
        return limits.inside_first(items, among[highest_first(scores[among])])[:count].tolist()

    offered = np.flatnonzero(items.offered)
    assert first(limits.foremost(items, offered, scores, count)) == first(offered)


def test_a_recent_hit_with_few_ratings_is_no_find(films):
    hits = films.items.ids.positions(["50872", "106696", "122882"])  # Ratatouille, Frozen, Mad Max
    assert not films.items.finds[hits].any()
    assert films.items.finds.sum() > 200


@pytest.mark.parametrize("director", ["Alfred Hitchcock", "Hayao Miyazaki"])
def test_nothing_by_a_famous_director_is_a_find(films, director):
    works = films.items.facets.people.carriers(director)
    assert films.items.lesser_known[works].any()
    assert not films.items.finds[works].any()


def test_an_old_film_is_a_find_though_it_leads_its_thin_year_and_a_well_known_one_is_not(films):
    m, army_of_darkness = films.items.ids.positions(["1260", "1215"])
    assert films.items.finds[m]
    assert not films.items.finds[army_of_darkness]


def test_hidden_gems_are_finds_and_not_recent_hits_with_few_ratings(films):
    quiz = films.quiz("adaptive", likes=["89745", "59315"])  # The Avengers, Iron Man
    for steer in (["hidden_gems"], ["hidden_gems", "better_rated"]):
        assert [pick.find for pick in quiz.shortlist(6, steer=steer)] == [True] * 6
