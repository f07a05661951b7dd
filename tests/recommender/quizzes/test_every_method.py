"""What every quiz method must do. A method in the registry is tested here without more ado."""

import json
from dataclasses import asdict
from itertools import cycle, islice

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recommender import EARLIER_RULES, METHODS, STEERS, Answer, Catalogue, Filters, Ratings
from recommender.data.details import Details, layered

pytestmark = [pytest.mark.parametrize("method", METHODS), pytest.mark.filterwarnings("error")]

TOY_STORY, ALADDIN, ALIEN, FELLOWSHIP = "1", "588", "1214", "4993"
SHREK = "4306"
RINGS = {FELLOWSHIP, "5952", "7153"}
STAR_WARS = {"260", "1196", "1210"}
SIDES = st.lists(st.sampled_from(["left", "right", "neither"]), max_size=8)


def play(quiz, sides):
    for side in sides:
        if quiz.question() is not None:
            quiz.answer(side)
    return quiz


def ids(items):
    return [item.id for item in items]


def listed(quiz, n=6, **options):
    return [pick.item for pick in quiz.shortlist(n, **options)]


def median(items, field):
    return np.median([getattr(item, field) for item in items])


def test_opposite_answers_give_different_films(films, method):
    left, right = (set(listed(play(films.quiz(method), [side] * 5))) for side in ("left", "right"))
    assert len(left) == len(right) == 6
    assert len(left & right) <= 2


def test_works_without_metadata(bare_films, method):
    quiz = bare_films.quiz(method)
    question = quiz.question()
    assert all(item.title == item.id for item in question.left + question.right)
    assert question.left_words == question.right_words == ()
    assert len(listed(play(quiz, ["right"] * 5))) == 6


def test_all_answers_neither(small, method):
    quiz = play(small.quiz(method), ["neither"] * len(small))
    assert quiz.question() is None
    assert [(pick.basis, pick.because) for pick in quiz.shortlist(6)] == [("popular", ())] * 6
    with pytest.raises(ValueError, match="no question left"):
        quiz.answer("left")


def test_asking_for_more_than_remain_gives_what_there_is(small, method):
    quiz = small.quiz(method, ratings={"i0": 5})
    everything = sorted(f"i{item}" for item in range(1, 40))
    assert sorted(ids(quiz.recommend(1000))) == sorted(ids(listed(quiz, 1000))) == everything
    assert quiz.recommend(0) == quiz.shortlist(0) == []


def test_excluding_nearly_everything(films, method):
    quiz = play(films.quiz(method), ["left"] * 5)
    *most, last = ids(quiz.recommend(len(films)))
    assert ids(quiz.recommend(6, exclude=most)) == [last]
    assert ids(listed(quiz, exclude=most, steer=STEERS)) == [last]
    assert quiz.shortlist(6, exclude=[*most, last]) == []


def test_exclude_only_filters(films, method):
    quiz = play(films.quiz(method), ["left", "right"])
    top = quiz.recommend(12)
    assert quiz.recommend(6, exclude=ids(top[:6])) == top[6:]


@pytest.mark.parametrize("stars", [0.5, 2.5, 3, 5])
@pytest.mark.parametrize("size", [2, 30])
def test_equal_ratings_everywhere(method, stars, size):
    rows = [(str(person), str(item), stars) for person in range(size) for item in range(size)]
    quiz = play(Catalogue.from_ratings(Ratings.from_rows(rows)).quiz(method), ["left"] * 5)
    assert np.isfinite(quiz._scores()).all()
    assert len(quiz.recommend(6)) == min(size, 6)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(
    rows=st.lists(
        st.tuples(st.sampled_from("abcdef"), st.integers(0, 24).map(str), st.integers(1, 5)),
        max_size=100,
    ),
    sides=SIDES,
    steer=st.lists(st.sampled_from(STEERS), max_size=4),
)
def test_any_tiny_catalogue_works_and_never_gives_nan(method, rows, sides, steer):
    catalogue = Catalogue.from_ratings(Ratings.from_rows([("a", "0", 4), ("b", "1", 2), *rows]))
    quiz = play(catalogue.quiz(method, likes=["0"]), sides)
    tapped = {answer.picked[0] for answer in quiz.answers if len(answer.picked) == 1}
    assert np.isfinite(quiz._scores()).all()
    assert 0.5 <= catalogue.predict("a", "1") <= 5
    assert len(set(quiz.recommend(99))) == len(catalogue) - 1
    assert len(set(listed(quiz, steer=steer))) == min(6, len(catalogue) - len(tapped | {"0"}))


@settings(derandomize=True, deadline=None, max_examples=15)
@given(sides=SIDES, steer=st.lists(st.sampled_from(STEERS), max_size=3))
def test_any_path_is_rebuilt_from_its_answers(films, method, sides, steer):
    quiz = play(films.quiz(method, likes=[ALIEN]), sides)
    stored = json.loads(json.dumps([asdict(answer) for answer in quiz.answers]))
    again = films.quiz(method, likes=[ALIEN], answers=[Answer(**answer) for answer in stored])
    picks = again.shortlist(6, steer=steer)
    assert picks == quiz.shortlist(6, steer=steer)
    assert again.answers == quiz.answers
    assert again.question() == again.question() == quiz.question()
    shown = [id_ for answer in quiz.answers for id_ in answer.left + answer.right]
    assert len(set(shown)) == len(shown)
    assert all(1 <= len(a.left) <= 4 and 1 <= len(a.right) <= 4 for a in quiz.answers)
    picked = {id_ for answer in quiz.answers for id_ in answer.picked}
    assert len({pick.item.id for pick in picks} - {*picked, ALIEN}) == 6
    sources = {"picked": picked, "rated": {ALIEN}, "popular": set()}
    for pick in picks:
        assert set(ids(pick.because)) <= sources[pick.basis]
        assert bool(pick.because) == (pick.basis != "popular")


def test_known_items_are_never_listed(small, method):
    quiz = small.quiz(method, ratings={"i30": 5}, likes=["i31"], dislikes=["i32"])
    favourite = quiz.question().right[0].id
    quiz.answer("right", favourite=favourite)
    everything = ids(listed(quiz, 99))
    assert {"i30", "i31", "i32", favourite}.isdisjoint(everything)


def test_the_items_of_a_chosen_side_are_listed_last(small, method):
    quiz = small.quiz(method)
    quiz.answer("right")
    everything = ids(listed(quiz, 99))
    chosen = set(quiz.answers[0].right) & set(everything)
    assert set(everything[len(everything) - len(chosen) :]) == chosen
    assert set(quiz.answers[0].left) <= set(everything)


def test_untitled_films_are_never_offered(films, method):
    offered = films.quiz(method).recommend(len(films))
    assert sum(item.rating_count > 0 for item in offered) == films.items.rated.sum() - 5
    assert "108583" not in ids(offered)


def test_a_liking_lifts_similar_films_and_a_dislike_sinks_them(films, method):
    def place(**history):
        return ids(films.quiz(method, **history).recommend(len(films))).index("5952")

    assert place(likes=[FELLOWSHIP]) < place() < place(dislikes=[FELLOWSHIP])


def test_a_reason_names_an_item_that_raised_the_score(films, method):
    ratings = {TOY_STORY: 5, ALIEN: 5, ALADDIN: 1}
    quiz = films.quiz(method, ratings=ratings)
    picks = [pick for pick in quiz.shortlist(30) if pick.because]
    assert picks
    position = films.shelf.items.ids.position
    for pick in picks:
        assert pick.basis == "rated"
        assert ALADDIN not in ids(pick.because)
        soured = films.quiz(method, ratings=ratings | {pick.because[0].id: 1})
        assert soured._scores()[position[pick.item.id]] < quiz._scores()[position[pick.item.id]]


def test_a_reason_names_one_part_of_a_series(films, method):
    picks = films.quiz(method, likes=[*RINGS, TOY_STORY, ALIEN]).shortlist(30)
    assert max(len(RINGS.intersection(ids(pick.because))) for pick in picks) == 1


def test_earlier_answers_count_and_real_ratings_override_them(films, method):
    earlier = [Answer((FELLOWSHIP,), (ALADDIN,), "left")]
    picks = films.quiz(method, earlier=earlier).shortlist(30)
    assert ("earlier", (films.item(FELLOWSHIP),)) in [(pick.basis, pick.because) for pick in picks]
    overridden = films.quiz(method, earlier=earlier, ratings={FELLOWSHIP: 1}).shortlist(30)
    assert {pick.basis for pick in overridden} == {"popular"}


@pytest.mark.parametrize("rule", EARLIER_RULES)
@pytest.mark.parametrize("other", METHODS)
def test_answers_to_any_method_are_accepted(small, method, other, rule):
    answers = play(small.quiz(other), ["left", "neither", "right"]).answers
    quiz = small.quiz(method, answers=answers, earlier=answers, earlier_rule=rule, likes=["i3"])
    assert len(listed(play(quiz, ["left"]))) == 6


def test_unknown_ids_are_ignored(films, method):
    gone = [Answer(("x",), ("y",), "left", favourite="x")]
    quiz = films.quiz(method, ratings={"x": 5}, likes=["y"], answers=gone, earlier=gone)
    assert quiz.shortlist(6, exclude=["z"], beside=["z"]) == films.quiz(method).shortlist(6)


@pytest.mark.parametrize("catalogue_name", ["films", "bare_films"])
def test_a_list_has_one_part_of_a_series(request, method, catalogue_name):
    quiz = request.getfixturevalue(catalogue_name).quiz(method, likes=["1198", "2571", "6539"])
    assert len((RINGS | STAR_WARS) & set(ids(quiz.recommend(20)))) > 2
    for series in (RINGS, STAR_WARS):
        assert len(series & set(ids(listed(quiz, 12)))) <= 1
    assert (RINGS | STAR_WARS).isdisjoint(ids(listed(quiz, 12, beside=[FELLOWSHIP, "260"])))


def test_more_does_not_repeat_itself(films, method):
    quiz, seen = play(films.quiz(method), islice(cycle(["left", "right"]), 5)), []
    for _ in range(5):
        seen += ids(listed(quiz, exclude=seen))
    assert len(set(seen)) == 30


def test_steering_moves_the_list(films, method):
    quiz = play(films.quiz(method, likes=[TOY_STORY]), ["left", "right"])

    def typical(field, *steer):
        return median(listed(quiz, steer=steer), field)

    gems, plain = typical("fame", "hidden_gems"), typical("fame")
    assert typical("fame", "hidden_gems", "hidden_gems") < gems < plain
    # By the sum, since the median may already be among the very best known.
    usual, famous = (listed(quiz, steer=steer) for steer in ([], ["better_known"]))
    assert sum(item.fame for item in usual) < sum(item.fame for item in famous)
    assert gems < typical("fame", "hidden_gems", "better_known")
    assert typical("fame", "better_known", "hidden_gems") <= 70
    assert typical("mean_rating", "better_rated") > typical("mean_rating")


@pytest.mark.parametrize("wish", STEERS)
def test_endless_steering_still_gives_good_films(films, method, wish):
    items = listed(play(films.quiz(method), ["right"] * 5), steer=[wish] * 15)
    assert len(items) == 6
    assert all(item.fame >= 10 for item in items)
    assert all(item.mean_rating > 3.4 for item in items if item.rating_count)


@pytest.mark.parametrize(
    ("misuse", "cause"),
    [
        (lambda quiz: quiz.answer("up"), "left, right, neither"),
        (lambda quiz: quiz.answer("left", quiz.question().right[0].id), "not on the side"),
        (lambda quiz: quiz.answer("neither", quiz.question().left[0].id), "not on the side"),
        (lambda quiz: quiz.recommend(-1), "whole number"),
        (lambda quiz: quiz.shortlist(2.5), "whole number"),
        (lambda quiz: quiz.recommend(1, exclude="i1"), "list of ids"),
        (lambda quiz: quiz.recommend(1, exclude=[1]), "Ids are text"),
        (lambda quiz: quiz.shortlist(1, steer=["cheaper"]), "better_known"),
    ],
)
def test_bad_arguments_are_named_and_change_nothing(small, method, misuse, cause):
    quiz = small.quiz(method)
    with pytest.raises(ValueError, match=cause):
        misuse(quiz)
    assert quiz.answers == ()


def test_a_saved_catalogue_behaves_the_same(small, method, tmp_path):
    small.save(tmp_path)
    built, opened = (
        play(catalogue.quiz(method, likes=["i5"]), ["left", "right"])
        for catalogue in (small, Catalogue.open(tmp_path))
    )
    assert opened.answers == built.answers
    assert opened.shortlist(9) == built.shortlist(9)


def test_items_can_be_added_to_a_catalogue_that_is_in_use(small, method):
    def leanings(catalogue):
        return catalogue.quiz(method, likes=["i5"]).leanings(3)

    before = leanings(small)
    assert leanings(small.described({"new": Details(title="New")}, {})) == before


def asked(quiz):
    return [id_ for answer in quiz.answers for id_ in answer.left + answer.right]


@pytest.mark.parametrize(
    "filters",
    [Filters(["Comedy"], year_min=1990, year_max=1999), Filters(not_genres=["Action", "Drama"])],
)
def test_filters_steer_the_questions_and_limit_the_lists(films, method, filters):
    fitting = set(ids(films.browse(len(films), filters=filters).items))
    quiz = play(films.quiz(method, filters=filters), ["left", "right", "neither", "left"])
    assert len(quiz.answers) == 4
    assert len(set(asked(quiz))) == len(asked(quiz))
    assert set(asked(quiz)) <= fitting & set(ids(films.best_known(1500)))
    rated = {id_ for id_ in fitting if films.item(id_).rating_count}
    assert set(ids(quiz.recommend(len(films)))) == (fitting if quiz.places_unrated else rated)
    for wish in STEERS:
        assert len(fitting & set(ids(listed(quiz, steer=[wish])))) == 6


@pytest.mark.parametrize("genre", ["Horror", "Western", "Animation"])
def test_a_narrow_genre_is_asked_about_first_and_answers_count(films, method, genre):
    left, right = (
        play(films.quiz(method, filters=Filters([genre])), [side] * 3) for side in ("left", "right")
    )
    first = left.answers[0]
    assert all(genre in films.item(id_).genres for id_ in first.left + first.right)
    assert left.recommend(6) != right.recommend(6)


def test_where_few_known_items_fit_the_questions_are_topped_up(films, method):
    filters = Filters(["Documentary"], not_genres=["Action"], year_min=2005)
    quiz = play(films.quiz(method, filters=filters), ["left", "right"])
    assert len(quiz.answers) == 2
    shown = [films.item(id_) for id_ in asked(quiz)]
    assert all(item.rating_count >= 20 and "Action" not in item.genres for item in shown)
    assert all("Documentary" in item.genres for item in listed(quiz))


def test_filters_can_change_between_questions(films, method):
    answers = play(films.quiz(method), ["left", "right"]).answers
    horror = play(films.quiz(method, answers=answers, filters=Filters(["Horror"])), ["left"])
    assert all("Horror" in films.item(id_).genres for id_ in horror.answers[2].left)
    lifted = play(films.quiz(method, answers=horror.answers), ["left"])
    assert len(lifted.answers) == 4
    assert len(set(asked(lifted))) == len(asked(lifted))


@pytest.mark.parametrize(
    ("filters", "fitting"),
    [
        (Filters(people=["Ridley Scott"]), {"alien", "thelma"}),
        (Filters(["Opera"]), set()),
        (Filters(not_genres=["Sci-Fi", "Drama", "Comedy"]), set()),
    ],
)
def test_a_list_is_short_rather_than_unfitting(detailed, method, filters, fitting):
    quiz = play(detailed.quiz(method, filters=filters), ["neither"] * 9)
    assert quiz.question() is None
    assert set(ids(listed(quiz, steer=STEERS))) == set(ids(quiz.recommend(6))) == fitting


def test_only_ranks_just_those_even_if_shown_or_tapped(films, method):
    quiz = films.quiz(method)
    tapped, passed = quiz.question().left[0].id, quiz.question().right[0].id
    quiz.answer("left", favourite=tapped)
    only = {tapped, passed, "7", "99114"}
    watchlist = films.quiz(method, answers=quiz.answers, only=[*only, "unknown"])
    in_order = [id_ for id_ in ids(quiz.recommend(len(films))) if id_ in only]
    assert ids(watchlist.recommend(9)) == ids(listed(watchlist)) == in_order
    assert watchlist.question() == quiz.question()
    assert ids(listed(films.quiz(method, only=["7", ALIEN], filters=Filters(["Horror"])))) == [
        ALIEN
    ]
    assert listed(films.quiz(method, only=[])) == []


def test_leanings_follow_the_evidence(films, bare_films, method):
    def strengths(**history):
        return {each.word: each.strength for each in films.quiz(method, **history).leanings(6)}

    fan = strengths(likes=[TOY_STORY, SHREK])
    assert "Animation" in list(fan)[:3]
    assert list(fan.values()) == sorted(fan.values(), reverse=True)
    assert len(fan) == 6
    assert all(-1 <= strength <= 1 for strength in fan.values())
    assert strengths(dislikes=[TOY_STORY, SHREK])["Animation"] < 0
    assert fan == strengths(likes=[TOY_STORY, SHREK], filters=Filters(["Horror"]))
    assert play(films.quiz(method), ["left"] * 3).leanings(3)
    assert strengths() == {}
    assert bare_films.quiz(method, likes=[TOY_STORY]).leanings(6) == []


def test_a_wish_steers_the_questions_and_ranks_the_lists(films, method):
    genres = films.items.facets.genres
    wish = np.where(genres.any_of(["Horror"]), 1, 0.001) * ~genres.any_of(["Comedy"])
    quiz = films.quiz(method, wish=wish)
    assert all("Horror" in item.genres for item in quiz.question().left + quiz.question().right)
    assert all("Horror" in item.genres for item in listed(quiz))
    assert not any("Comedy" in item.genres for item in quiz.recommend(len(films)))
    assert np.array_equal(quiz.scores(), films.quiz(method).scores())
    for bad in (wish[1:], -wish, wish + np.nan):
        with pytest.raises(ValueError, match="A wish is a weight"):
            films.quiz(method, wish=bad)


def test_what_has_been_archived_since_the_build_is_in_no_question(films, method):
    def asked(catalogue):
        quiz, shown = catalogue.quiz(method), []
        while len(quiz.answers) < 5 and (question := quiz.question()):
            shown += [item.id for item in (*question.left, *question.right)]
            quiz.answer("left")
        return shown

    archived = dict.fromkeys(asked(films)[::3], Details(published=False))
    later = asked(films.described(layered(archived, films.dataset.details), films.enrichment))
    assert later
    assert not archived.keys() & set(later)
