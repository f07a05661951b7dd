import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recommender import METHODS, Filters, Group

RINGS = {"4993", "5952", "7153"}
STAR_WARS = {"260", "1196", "1210"}
CARTOONS = ["1", "588", "364", "595"]
HORROR = ["1258", "1219", "1387", "1214", "1997"]
MEMBERS = st.lists(
    st.tuples(
        st.sampled_from(METHODS),
        st.lists(st.sampled_from(["left", "right", "neither", "tap"]), max_size=4),
    ),
    min_size=1,
    max_size=4,
)


def member(catalogue, method, taps=(), **known):
    quiz = catalogue.quiz(method, **known)
    for tap in taps:
        if (question := quiz.question()) is None:
            break
        if tap == "tap":
            quiz.answer("left", favourite=question.left[0].id)
        else:
            quiz.answer(tap)
    return quiz


def ids(items):
    return [item.id for item in items]


def listed(group, n=6, **options):
    return [pick.item.id for pick in group.shortlist(n, **options)]


@pytest.mark.parametrize("method", METHODS)
def test_a_group_of_one_ranks_like_its_member(films, method):
    quiz = member(films, method, ["left", "right"], likes=["1"])
    assert Group([quiz]).recommend(50, exclude=["318"]) == quiz.recommend(50, exclude=["318"])


@settings(max_examples=20)
@given(members=MEMBERS)
def test_any_mix_of_members_gets_a_full_list_in_whatever_order_they_joined(films, members):
    quizzes = [member(films, method, taps) for method, taps in members]
    picks, reversed_picks = Group(quizzes).shortlist(6), Group(quizzes[::-1]).shortlist(6)
    tapped = {a.picked[0] for quiz in quizzes for a in quiz.answers if len(a.picked) == 1}
    assert len({pick.item.id for pick in picks} - tapped) == 6
    assert [pick.item for pick in picks] == [pick.item for pick in reversed_picks]
    for pick, other in zip(picks, reversed_picks, strict=True):
        assert set(pick.suits) == {len(quizzes) - 1 - position for position in other.suits}


@pytest.mark.parametrize("method", METHODS)
def test_nothing_that_a_member_rated_or_disliked_is_listed(films, method):
    first, second, third, *_ = listed(Group([films.quiz(method)]))
    group = Group(
        [
            films.quiz(method, ratings={first: 5}),
            films.quiz(method, dislikes=[second]),
            films.quiz(method, likes=[third]),
        ]
    )
    everything = len(films)
    assert {first, second, third}.isdisjoint(ids(group.recommend(everything)) + listed(group, 100))


@pytest.mark.parametrize("method", METHODS)
def test_one_part_of_a_series_at_most(films, method):
    group = Group([films.quiz(method, likes=["2571", "1198"]) for _ in range(2)])
    for series in (RINGS, STAR_WARS):
        assert len(series.intersection(listed(group, 12))) <= 1
    assert RINGS.intersection(listed(group, 12, keep=["5952"])) == {"5952"}


def test_items_with_votes_stay_whatever_a_late_member_thinks(films):
    group = Group([films.quiz("factors"), films.quiz("factors", dislikes=["1"])])
    picks = group.shortlist(6, keep=["1", "2", "1", "gone"], exclude=["2"])
    suits = {pick.item.id: pick.suits for pick in picks}
    assert len(picks) == len(suits) == 6
    assert "2" in suits
    assert 1 not in suits["1"]
    assert set(listed(group, 2, keep=CARTOONS)) == set(CARTOONS)


def test_an_item_with_votes_takes_its_turn_among_the_others(films):
    group = Group([films.quiz(METHODS[0])] * 2)
    usual = listed(group)
    assert listed(group, keep=[usual[3], usual[1]]) == usual


def test_a_minority_is_served_and_each_item_says_whom_it_suits(films):
    quizzes = [films.quiz(METHODS[0], likes=likes) for likes in (CARTOONS, CARTOONS, HORROR)]
    picks = Group(quizzes).shortlist(6)
    for position, quiz in enumerate(quizzes):
        cards, ranking = (quiz.ranking(for_list=for_list)[:30] for for_list in (True, False))
        for pick in picks:
            (item,) = films.items.ids.positions([pick.item.id])
            assert item in [*cards, *ranking] if position in pick.suits else item not in cards[:15]
        assert any(position in pick.suits for pick in picks)
    assert any(len(pick.suits) < 3 for pick in picks)


def test_one_members_aversion_outweighs_anothers_wish(films):
    fan = films.quiz(METHODS[0], likes=["4993"])
    averse = films.quiz(METHODS[0], dislikes=["4993", "7153"])
    group = Group([fan, fan, fan, averse])
    assert "5952" in ids(fan.recommend(6))
    assert "5952" not in ids(group.recommend(50)) + listed(group, 20)


def test_filters_hold_for_everyone_while_they_can(films):
    def wanting(**filters):
        return films.quiz(METHODS[0], filters=Filters(**filters))

    picks = Group([films.quiz(METHODS[0], likes=HORROR), wanting(genres=("Comedy",))]).shortlist(6)
    assert ["Comedy" in pick.item.genres for pick in picks] == [True] * 6
    at_odds = Group([wanting(year_max=1980), wanting(year_min=1990), wanting(year_min=3000)])
    assert {pick.suits for pick in at_odds.shortlist(6)} == {(0,), (1,)}


def test_more_does_not_repeat_and_ends_with_the_catalogue(small):
    group = Group([small.quiz(method) for method in METHODS])
    first = listed(group, 30)
    rest = listed(group, 30, exclude=first)
    assert len(set(first + rest)) == len(first + rest) == 40
    assert group.shortlist(0) == group.shortlist(6, exclude=first + rest) == []


def test_bad_groups_are_refused(films, small):
    for count in (0, 13):
        with pytest.raises(ValueError, match=f"1 to 12 members, not {count}"):
            Group([small.quiz("bounds")] * count)
    with pytest.raises(ValueError, match="one catalogue"):
        Group([films.quiz("bounds"), small.quiz("bounds")])
    with pytest.raises(ValueError, match="whole number"):
        Group([small.quiz("bounds")]).shortlist(-1)


def test_a_rooms_shortlist_is_not_the_all_time_top_ten(films):
    group = Group([member(films, METHODS[0], taps) for taps in (["tap"] * 3, ["right"] * 3, [])])
    assert len(set(ids(films.best_known(20))).intersection(listed(group))) <= 2


def test_three_tastes_with_nothing_in_common_get_two_cards_each(films):
    classics = ["912", "923", "951", "920"]
    quizzes = [films.quiz(METHODS[0], likes=likes) for likes in (CARTOONS, HORROR, classics)]
    picks = Group(quizzes).shortlist(6)
    assert min(sum(each in pick.suits for pick in picks) for each in range(3)) >= 2


def test_common_ground_comes_first_and_each_member_still_gets_cards_of_their_own(
    films, monkeypatch
):
    """The two like opposite ends of the catalogue, but both have one film in fortieth place."""
    shared, *rest = films.items.by_fame[:1000].tolist()
    quizzes = [films.quiz(METHODS[0]) for _ in range(2)]
    for quiz, order in zip(quizzes, (rest, rest[::-1]), strict=True):
        ranked = np.insert(order, 40, shared)
        monkeypatch.setattr(quiz, "ranking", lambda ranked=ranked, **_: ranked)
    monkeypatch.setattr("recommender.quizzes.group.VETOED_SHARE", 0)
    first, *others = Group(quizzes).shortlist(6)
    assert (first.item, first.suits) == (films.items[shared], ())
    assert min(sum(each in pick.suits for pick in others) for each in range(2)) >= 2


def test_a_members_turn_goes_to_the_card_of_theirs_that_the_other_minds_least(films):
    quizzes = [films.quiz(METHODS[0], likes=likes) for likes in (CARTOONS, HORROR)]
    picks = Group(quizzes).shortlist(6)
    cards = [quiz.ranking(for_list=True).tolist() for quiz in quizzes]
    for position, (own, other) in enumerate((cards, cards[::-1])):
        theirs = films.items.ids.positions(p.item.id for p in picks if position in p.suits)
        usual = np.median([other.index(item) for item in own[:30] if item in other])
        assert np.median([other.index(item) for item in theirs]) < usual
