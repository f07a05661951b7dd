"""What can be learnt of a friend who does not share."""

from collections import defaultdict

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recommender import METHODS, Filters, Friend
from recommender.social.kinds import MOST_KINDS


def of_genre(films, genre, n):
    return [item.id for item in films.browse(n, filters=Filters(genres=(genre,))).items]


def all_that_shows(films, friend, mine, method="adaptive"):
    """The whole ranking, the cards, and the verdict after each further rating of one's own."""
    quiz = films.quiz(method, friends=[friend])
    selves = (Friend("me", dict.fromkeys(mine[:n], 5)) for n in range(len(mine) + 1))
    verdicts = (films.predictors(me, [friend])[0] for me in selves)
    return quiz.ranking().tobytes(), tuple(quiz.shortlist(6)), tuple(verdicts)


def test_however_friends_differ_there_are_only_a_dozen_things_to_see(films):
    rng, probes = np.random.default_rng(0), of_genre(films, "Horror", 7)
    seen = defaultdict(list)
    for _ in range(60):
        pool = of_genre(films, rng.choice(films.genres[:12]), 80)
        rated = rng.choice(pool, rng.integers(1, 40), replace=False).tolist()
        stars = rng.choice([1, 3, 4, 5, 5], len(rated)).tolist()
        times = dict.fromkeys(rated, rng.random())
        friend = Friend("quiet", dict(zip(rated, stars, strict=True)), times, read=pool[-1:])
        seen[all_that_shows(films, friend, probes)].append(friend)
    assert 4 <= len(seen) <= MOST_KINDS + 1


@pytest.mark.parametrize("method", METHODS)
def test_a_secret_rating_shows_only_with_sharing_on(films, method):
    usual = dict.fromkeys(of_genre(films, "Animation", 15), 5)
    for secret in of_genre(films, "Horror", 2):
        for shares, views in ((False, 1), (True, 3)):
            friends = (
                Friend("f", usual | more, shares=shares) for more in ({}, {secret: 5}, {secret: 1})
            )
            assert len({all_that_shows(films, f, [secret], method) for f in friends}) == views


@settings(derandomize=True, max_examples=10, deadline=None)
@given(places=st.sets(st.integers(0, 199), max_size=4))
def test_a_few_likes_leave_no_trace_at_all(films, places):
    known = films.best_known(200)
    friend = Friend("quiet", {known[place].id: 5 for place in places})
    with_friend = films.quiz("adaptive", friends=[friend]).ranking()
    assert np.array_equal(with_friend, films.quiz("adaptive").ranking())


def test_the_kind_of_taste_still_helps(films):
    friend = Friend("quiet", dict.fromkeys(of_genre(films, "Animation", 15), 5))
    alone, helped = (films.quiz("adaptive", friends=f) for f in ([], [friend]))
    before, after = (
        sum("Animation" in item.genres for item in quiz.recommend(100)) for quiz in (alone, helped)
    )
    assert after > before
    picks = helped.shortlist(100)
    assert {pick.basis for pick in picks} == {"popular", "circle"}
    assert not any(pick.friends for pick in picks)
