import numpy as np
import pytest

from recommender import METHODS, Answer, Catalogue, Filters, Friend, Group

every_method = pytest.mark.parametrize("method", METHODS)


def ids(items):
    return [item.id for item in items]


@pytest.fixture(scope="module")
def horror(films):
    return ids(films.browse(12, filters=Filters(genres=("Horror",))).items)


@pytest.fixture
def fan(horror):
    return Friend("fan", dict.fromkeys(horror, 5), shares=True)


def place(quiz, wanted):
    ranking = ids(quiz.recommend(1000))
    return np.median([ranking.index(id_) if id_ in ranking else 1000 for id_ in wanted])


@every_method
def test_a_friend_counts_before_the_first_answer_and_more_when_turned_up(
    films, fan, horror, method
):
    off, on, up = (place(films.quiz(method, friends=[fan.weighted(w)]), horror) for w in (0, 1, 3))
    assert off > on > up


@every_method
def test_friends_are_heard_however_large_a_method_makes_its_scores(
    films, fan, horror, method, monkeypatch
):
    def placed(times, friends):
        quiz = films.quiz(method, likes=["1"], friends=friends)
        scores = times * quiz._scores()
        monkeypatch.setattr(quiz, "_scores", lambda: scores)
        return place(quiz, horror)

    assert placed(1000, [fan]) == pytest.approx(placed(10, [fan]), abs=1)
    assert placed(1000, [fan]) < placed(1000, [])


@every_method
def test_friends_of_whom_nothing_counts_change_nothing(films, fan, method):
    nobody = [
        fan.weighted(0),
        Friend("new", shares=True),
        Friend("odd", {"no such": 5}),
        "stranger",
    ]
    assert films.quiz(method, friends=nobody).shortlist(6) == films.quiz(method).shortlist(6)


@every_method
def test_reasons_name_exactly_the_sharing_friends_who_loved_it(films, fan, horror, method):
    friends = [
        fan,
        Friend("half", dict.fromkeys(horror[::2], 4) | dict.fromkeys(horror[1::2], 3), shares=True),
        Friend("quiet", fan.ratings),
        Friend("off", fan.ratings, weight=0, shares=True),
        Friend("curious", read=horror, shares=True),
    ]
    picks = films.quiz(method, friends=friends).shortlist(20)
    for pick in picks:
        loved = ("fan",) * (pick.item.id in horror) + ("half",) * (pick.item.id in horror[::2])
        assert pick.friends == loved
        assert pick.basis != ("circle" if loved else "friends")
    assert picks[0].basis == "friends"


def test_a_friends_dislike_lowers_an_item(films, fan):
    [best] = ids(films.quiz("adaptive", friends=[fan]).recommend(1))
    hater = Friend("fan", {**fan.ratings, best: 1}, shares=True)
    assert best not in ids(films.quiz("adaptive", friends=[hater]).recommend(3))


def test_a_friend_who_likes_nothing_is_the_reason_for_nothing(films, horror):
    hater = Friend("hater", dict.fromkeys(horror, 1), weight=3, shares=True)
    picks = films.quiz("adaptive", friends=[hater]).shortlist(6)
    assert {pick.basis for pick in picks} == {"popular"}


def test_taps_count_unless_a_rating_says_otherwise_but_name_nobody(films, horror):
    taps = [Answer([id_], ["1"], "left", id_) for id_ in horror[:2]]
    friend = Friend("tapper", {horror[1]: 2}, answers=taps, shares=True)
    picks = films.quiz("adaptive", friends=[friend], only=horror[:2]).shortlist(2)
    assert [(pick.item.id, pick.friends) for pick in picks] == [
        (horror[0], ()),
        (horror[1], ()),
    ]


def test_ones_own_ratings_outweigh_a_friend(films, fan, horror):
    cartoons = ids(films.browse(30, filters=Filters(genres=("Animation",))).items)
    picks = films.quiz("adaptive", likes=cartoons, friends=[fan]).shortlist(6)
    assert {"rated"} <= {pick.basis for pick in picks} <= {"rated", "popular"}


def test_friends_are_not_ones_own_leanings(films, fan):
    assert films.quiz("adaptive", friends=[fan]).leanings(3) == []


def test_a_group_hears_its_members_friends(films, fan, horror):
    group = Group([films.quiz("adaptive", friends=[fan.weighted(3)]), films.quiz("adaptive")])
    assert set(ids(group.recommend(6))) & set(horror)


def test_a_rater_can_be_a_friend_and_counts_once(small, tmp_path):
    small.save(tmp_path)
    once = small.quiz("adaptive", friends=["p0"]).shortlist(6)
    assert Catalogue.open(tmp_path).quiz("adaptive", friends=["p0", "p0"]).shortlist(6) == once
    assert once[0].friends == ("p0",)
    assert int(once[0].item.id[1:]) % 2 == 1  # the camp of even people loves odd items


def test_one_friend_serves_two_catalogues(films, small):
    friend = Friend("both", {"i7": 5, "1": 5}, shares=True)
    for catalogue, id_ in ((films, "1"), (small, "i7")):
        [pick] = catalogue.quiz("adaptive", friends=[friend], only=[id_]).shortlist(1)
        assert pick.friends == ("both",)


@pytest.mark.parametrize(
    ("friends", "cause"),
    [
        (lambda: "p1", "list of friends"),
        (lambda: [17], "Ids are text"),
        (lambda: [Friend("a", {"i1": 11})], "0.5 to 5 stars"),
        (lambda: [Friend("a", {1: 4})], "Ids are text"),
        (lambda: [Friend("a", weight=-1)], "weight is 0 to"),
        (lambda: [Friend("a").weighted(float("nan"))], "weight is 0 to"),
        (lambda: [Friend("a", shares="no")], "True or False"),
    ],
)
def test_bad_friends_are_refused(small, friends, cause):
    with pytest.raises(ValueError, match=cause):
        small.quiz("adaptive", friends=friends())
