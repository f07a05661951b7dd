import numpy as np
import pytest

from recommender.quizzes.factors.training import learn_factors


def test_factors_learnt_one_at_a_time_are_the_singular_vectors(film_ratings):
    ratings = film_ratings.take(film_ratings.item % 40 == 0)
    stars = ratings.matrix.toarray()
    liking = np.where(stars > 0, stars - 2.5, 0) / np.sqrt((stars > 0).sum(axis=1, keepdims=True))
    _, weights, axes = np.linalg.svd(liking, full_matrices=False)
    vectors, explained = learn_factors(ratings, 3)
    assert explained == pytest.approx(weights[:3] ** 2 / (weights**2).sum(), rel=1e-2)
    assert np.abs(axes[:3] @ vectors) == pytest.approx(np.diag(weights[:3]), abs=0.2)


def test_sets_are_popular_and_come_from_the_trimmed_outer_segments(films):
    model, pool = films.models["factors"], films.shelf.items.by_popularity[:150]
    assert np.isin(model.sets, pool).all()
    assert (np.diff(model.explained) <= 0).all()
    for factor in range(5):
        values = model.vectors[:, factor]
        edges = np.linspace(*np.percentile(values[pool], [5, 95]), 5)
        low, high = values[model.sets[factor]]
        assert ((edges[0] <= low) & (low <= edges[1])).all()
        assert ((edges[3] <= high) & (high <= edges[4])).all()


def test_it_goes_on_while_factors_remain(films):
    quiz = films.quiz("factors")
    while quiz.question():
        quiz.answer("left")
    assert len(quiz.answers) == 10
    assert quiz.remaining is None


def test_neither_leaves_the_factor_out(films):
    quiz = films.quiz("factors")
    quiz.answer("right")
    before = quiz.recommend(50)
    quiz.answer("neither")
    assert quiz.recommend(50) == before


def test_each_answer_finds_the_camp_that_was_chosen(small):
    for side in ("left", "right"):
        quiz = small.quiz("factors")
        quiz.answer(side)
        chosen = [*quiz.answers[0].chosen, *(item.id for item in quiz.recommend(5))]
        assert len({int(id_[1:]) % 2 for id_ in chosen}) == 1


def test_contributions_add_up_to_what_the_person_changed(films):
    quiz = films.quiz("factors", ratings={"1": 5, "296": 2})
    quiz.answer("left")
    quiz.answer("right", favourite=quiz.question().right[1].id)
    change = quiz._scores() - films.quiz("factors")._scores()
    for item in films.shelf.items.by_popularity[:20]:
        assert sum(quiz._contributions(item).values()) == pytest.approx(change[item], abs=1e-3)


def test_a_third_of_the_list_is_good_lesser_known_finds(films):
    quiz = films.quiz("factors")
    picks = quiz.shortlist(6)
    assert [pick.find for pick in picks] == [False, False, True] * 2
    assert all(10 <= p.item.rating_count < 70 and p.item.mean_rating > 3.8 for p in picks[2::3])
    for replaced in (picks[0], picks[2]):
        others = [pick.item.id for pick in picks if pick != replaced]
        (new,) = quiz.shortlist(1, exclude=[replaced.item.id], beside=others)
        assert new.find == replaced.find
