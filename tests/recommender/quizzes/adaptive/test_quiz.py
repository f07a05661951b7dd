from dataclasses import replace

import numpy as np
import pytest

from recommender import METHODS, Answer, Catalogue, Details, Filters, Ratings
from recommender.quizzes.adaptive import AdaptiveConfig

pytestmark = pytest.mark.filterwarnings("error")

HORROR = ["1258", "1219", "1214", "1997"]
SHINING, SPIRITED_AWAY = "1258", "5618"
CARTOONS = ["1", "588", "364", "595"]


def club_of(item):
    return int(item.id.split("-")[0])


def answer_as(quiz, club, taps_items):
    question = quiz.question()
    for side in ("left", "right"):
        if own := [item.id for item in getattr(question, side) if club_of(item) == club]:
            return quiz.answer(side, favourite=own[0] if taps_items else None)
    return quiz.answer("neither")


def shown(question):
    return {item.id for item in question.left + question.right}


def test_it_is_the_default():
    assert METHODS[0] == "adaptive"


@pytest.mark.parametrize("taps_items", [False, True])
@pytest.mark.parametrize("club", range(6))
def test_five_answers_find_a_persons_club(clubs, club, taps_items):
    quiz = clubs.quiz("adaptive")
    for _ in range(5):
        answer_as(quiz, club, taps_items)
    assert {club_of(item) for item in quiz.recommend(6)} == {club}


@pytest.mark.parametrize("club", range(6))
def test_a_slip_does_not_shut_a_persons_club_out(clubs, club):
    quiz = clubs.quiz("adaptive")
    quiz.answer("right" if club_of(quiz.question().left[0]) == club else "left")
    for _ in range(6):
        answer_as(quiz, club, taps_items=True)
    assert club in {club_of(item) for item in quiz.recommend(3)}


def test_a_tapped_item_says_more_than_its_side(clubs):
    for favourite, club in (("0-0", 0), ("1-0", 1)):
        answer = Answer(("0-0", "1-0"), ("2-0", "3-0"), "left", favourite)
        top = clubs.quiz("adaptive", answers=[answer]).recommend(6)
        assert {club_of(item) for item in top} == {club}


def test_the_opening_sides_are_two_different_kinds(clubs):
    question = clubs.quiz("adaptive").question()
    assert set(map(club_of, question.left)).isdisjoint(map(club_of, question.right))


def test_the_next_question_depends_on_the_answer(films):
    following = []
    for side in ("left", "right", "neither"):
        quiz = films.quiz("adaptive")
        quiz.answer(side)
        following.append(frozenset(shown(quiz.question())))
    assert len(set(following)) == 3


@pytest.mark.parametrize("side", ["left", "right", "neither"])
def test_questions_show_known_films_and_one_part_of_a_series(films, side):
    quiz, shelf = films.quiz("adaptive"), films.shelf
    for _ in range(8):
        question = quiz.question()
        for items in (question.left, question.right):
            positions = shelf.items.ids.positions(item.id for item in items)
            assert len(items) == 4
            assert len(set(shelf.series.name[positions])) == 4
            assert min(item.fame for item in items) >= 20
        quiz.answer(side)


def test_a_much_seen_item_that_few_like_ranks_below_a_liked_one():
    rows = [(f"p{p}", f"other{p % 7}-{n}", 4) for p in range(100) for n in range(3)]
    rows += [(f"p{p}", "lukewarm", 3.5) for p in range(100) if p % 5]
    rows += [(f"p{p}", "liked", 4) for p in range(100) if p % 2]
    quiz = Catalogue.from_ratings(Ratings.from_rows(rows)).quiz("adaptive")
    assert quiz.recommend(1)[0].id == "liked"


def test_plays_count_as_likes_whatever_their_stars(club_ratings):
    plays = replace(club_ratings, stars=np.full(len(club_ratings), 3.5, "f"), implicit=True)
    catalogue = Catalogue.from_ratings(plays)
    for method in METHODS:
        quiz = catalogue.quiz(method, likes=["2-0", "2-1", "2-2"])
        assert quiz.question()
        assert {club_of(item) for item in quiz.recommend(4)} == {2}


def test_a_returning_person_gets_new_questions(films):
    first = films.quiz("adaptive")
    for _ in range(5):
        first.answer("left")
    again = films.quiz("adaptive", earlier=first.answers, likes=HORROR)
    old = {id_ for answer in first.answers for id_ in answer.left + answer.right}
    for _ in range(5):
        assert shown(again.question()).isdisjoint([*old, *HORROR])
        again.answer("right")


def test_questions_start_from_what_is_known(films):
    horror, cartoons = (films.quiz("adaptive", likes=likes) for likes in (HORROR, CARTOONS))
    assert len(shown(horror.question()) & shown(cartoons.question())) <= 4


def test_earlier_items_return_once_no_others_remain(small):
    first = small.quiz("adaptive")
    while first.question():
        first.answer("left")
    assert len(shown(small.quiz("adaptive", earlier=first.answers).question())) == 8


def test_a_long_quiz_keeps_working(films):
    quiz = films.quiz("adaptive")
    for _ in range(30):
        quiz.answer("left", favourite=quiz.question().left[0].id)
    assert np.isfinite(quiz._scores()).all()
    assert any(pick.because for pick in quiz.shortlist(6))


def test_building_twice_gives_the_same_quiz(clubs, club_ratings):
    again = Catalogue.from_ratings(club_ratings).quiz("adaptive")
    assert again.question() == clubs.quiz("adaptive").question()
    assert again.recommend(72) == clubs.quiz("adaptive").recommend(72)


def test_a_remembered_question_is_not_given_to_someone_whom_it_does_not_fit(films):
    opening = films.quiz("adaptive").question()
    known = opening.left[0].id
    for options in ({"likes": [known]}, {"filters": Filters(not_genres=opening.left[0].genres)}):
        question = films.quiz("adaptive", **options).question()
        assert known not in [item.id for item in question.left + question.right]
    assert films.quiz("adaptive").question() == opening


def test_the_model_is_bounded_and_the_rest_is_still_ranked(club_ratings):
    config = AdaptiveConfig(raters=50, panel=40, items=30, pool=20, directions=10)
    catalogue = Catalogue.from_ratings(club_ratings, configs={"adaptive": config})
    model = catalogue.models["adaptive"]
    assert (model.appeal.width, model.ease.axes.shape) == (40, (30, 10))
    obscure = catalogue.items.ids[catalogue.items.by_popularity[-1]]
    quiz = catalogue.quiz("adaptive", likes=[obscure])
    assert len(quiz.shortlist(72)) == 71
    assert {club_of(item) for item in quiz.recommend(3)} == {club_of(catalogue.item(obscure))}


def labels(item):
    return {*item.genres, *item.tags}


def as_fan(catalogue, label):
    quiz = catalogue.quiz("adaptive")
    for _ in range(5):
        question = quiz.question()
        own = [item for item in question.left + question.right if label in labels(item)]
        side = "neither" if not own else "left" if own[0] in question.left else "right"
        quiz.answer(side, own[0].id if own else None)
    return quiz


def tapping(*favourites):
    return [Answer((favourite,), ("318",), "left", favourite) for favourite in favourites]


@pytest.mark.parametrize(
    "label",
    ["Horror", "anime", "Romance", "romantic comedy", "Sci-Fi", "Musical", "Documentary", "War"],
)
def test_five_taps_find_a_fans_kind(films, label):
    picks = as_fan(films, label).shortlist(6)
    assert sum(label in labels(pick.item) for pick in picks) >= 4


@pytest.mark.parametrize("side", ["left", "right", "neither"])
def test_sides_are_named_and_equally_good_and_span_the_generations(films, side):
    quiz = films.quiz("adaptive")
    for _ in range(5):
        question = quiz.question()
        assert question.left_words
        assert question.right_words
        years = [item.year for item in question.left + question.right]
        assert min(years) <= 1995 < 2010 <= max(years)
        sides = (
            films.items.ids.positions(i.id for i in s) for s in (question.left, question.right)
        )
        quality = quiz._posterior.crowd.quality
        assert np.ptp([quality[items].mean() for items in sides]) < 0.35
        quiz.answer(side)


def test_taps_in_different_directions_each_get_cards_that_say_so(films):
    picks = films.quiz("adaptive", answers=tapping(SHINING, SPIRITED_AWAY)).shortlist(6)
    for favourite, label in ((SHINING, "Horror"), (SPIRITED_AWAY, "Animation")):
        own = [pick for pick in picks if films.item(favourite) in pick.because]
        assert any(label in pick.item.genres and pick.words for pick in own)


def test_one_tap_in_another_direction_gets_its_card(films):
    picks = films.quiz("adaptive", answers=tapping("593", "919", "588", "364", "595")).shortlist(6)
    assert sum("Children" in pick.item.genres for pick in picks) >= 4
    assert sum(films.item("593") in pick.because for pick in picks) == 1


def test_a_series_that_was_tapped_is_not_asked_about_again(films):
    quiz = films.quiz("adaptive", answers=tapping("260"))
    for _ in range(4):
        question = quiz.question()
        assert not any("Star Wars" in item.title for item in question.left + question.right)
        quiz.answer("left", question.left[0].id)


@pytest.mark.parametrize("filters", [Filters(), Filters(genres=("Horror",))])
def test_a_series_whose_side_lost_is_not_asked_about_again(films, filters):
    quiz, lost = films.quiz("adaptive", filters=filters), []
    for _ in range(5):
        again = films.shelf.series.named_like(lost)
        assert not again[films.items.ids.positions(shown(quiz.question()))].any()
        quiz.answer("right")
        lost += quiz.choices[-1].left


@pytest.mark.parametrize("side", ["left", "right", "neither"])
def test_the_first_sides_are_each_of_one_kind(films, side):
    quiz = films.quiz("adaptive")
    for _ in range(3):
        question = quiz.question()
        for items in (question.left, question.right):
            assert set.intersection(*map(labels, items))
        quiz.answer(side)


def test_a_rare_section_is_a_niche_among_many_commoner_keywords(films):
    assert {"anime", "zombies"} <= set(films.shelf.niches.names)


def test_a_corner_of_a_divided_catalogue_holds_one_club(clubs):
    members = clubs.shelf.niches.belonging(np.arange(len(clubs)))[:, 1:] > 0.3
    club = np.array([int(id_[0]) for id_ in clubs.items.ids])
    assert {len(set(club[inside])) for inside in members.T} == {1}


def test_someone_who_taps_nothing_gets_cards_that_were_not_shown(films):
    quiz = films.quiz("adaptive")
    for _ in range(5):
        quiz.answer("neither")
    met = {id_ for answer in quiz.answers for id_ in answer.left + answer.right}
    assert met.isdisjoint(pick.item.id for pick in quiz.shortlist(6))


def test_sequels_of_the_taps_do_not_fill_a_list(films):
    taps = tapping("260", "2571", "858", "480", "4993")
    series = films.shelf.series.name
    tapped = series[films.items.ids.positions(answer.favourite for answer in taps)]
    picks = films.quiz("adaptive", answers=taps).shortlist(6)
    assert np.isin(series[films.items.ids.positions(p.item.id for p in picks)], tapped).sum() <= 1


def test_one_rating_does_not_drown_five_taps(films):
    taps = tapping(*HORROR, "2288")
    picks = films.quiz("adaptive", answers=taps, ratings={"1": 5}, today=["1"]).shortlist(6)
    assert sum(pick.basis == "picked" for pick in picks) >= 4


def test_a_reason_names_only_a_tap_that_the_card_resembles(films):
    quiz = films.quiz("adaptive", answers=tapping("364"), only=["858", "588"])
    assert [
        (p.item.title, p.basis) for p in sorted(quiz.shortlist(2), key=lambda p: p.item.id)
    ] == [
        ("Aladdin", "picked"),
        ("The Godfather", "popular"),
    ]


def test_a_list_goes_past_the_most_famous_and_deeper_for_someone_who_has_seen_much(films):
    def places(items):
        return films.items.place[films.items.ids.positions(item.id for item in items)]

    def listed(**options):
        quiz = films.quiz("adaptive", answers=tapping("296", "2571"), **options)
        return np.median(places(pick.item for pick in quiz.shortlist(12)))

    ranked = films.quiz("adaptive", answers=tapping("296", "2571")).recommend(12)
    seen = [films.items.ids[item] for item in films.items.by_fame[400:410]]
    assert np.median(places(ranked)) < 50 < listed() < listed(seen=seen)


def test_todays_answers_outweigh_old_ones(films):
    today = tapping(*HORROR[:2])
    quiz = films.quiz("adaptive", answers=today, earlier=tapping("2355", "4886"), likes=CARTOONS)
    genres = [genre for pick in quiz.shortlist(6) for genre in pick.item.genres]
    assert genres.count("Horror") > genres.count("Animation")


def test_a_favourite_named_today_leads_the_list(films):
    def horror(**options):
        quiz = films.quiz("adaptive", likes=[*CARTOONS, SHINING], **options)
        return sum("Horror" in pick.item.genres for pick in quiz.shortlist(6))

    assert horror(today=[SHINING]) > horror()


def test_new_stock_is_recommended_to_its_fans_and_can_be_liked(club_ratings):
    details = {id_: Details(id_, tags=(f"club {id_[0]}",)) for id_ in club_ratings.items}
    catalogue = Catalogue.from_ratings(club_ratings, details)
    catalogue = catalogue.described(details | {"2-new": Details("New", tags=("club 2",))}, {})

    def listed(*likes):
        return catalogue.quiz("adaptive", likes=likes).recommend(12)

    assert catalogue.item("2-new") in listed("2-0", "2-1")
    assert catalogue.item("2-new") not in listed("3-0", "3-1")[:10]
    assert {club_of(item) for item in listed("2-new")[:6]} == {2}


@pytest.mark.parametrize("timed", [True, False])
def test_what_people_come_to_late_is_the_better_card(write, timed):
    def first_card(order):
        steps = [
            *(f"start{n}" for n in range(3)),
            order[0],
            *(f"mid{n}" for n in range(4)),
            order[1],
        ]
        rows = [
            f"p{person},{steps[step]},{4 + person % 2}" + f",{1_600_000_000 + step}" * timed
            for moment in range(60)
            for person in range(50)
            if 0 <= (step := moment - person) < len(steps)
        ]
        quiz = Catalogue.build(write("\n".join(rows))).quiz("adaptive")
        return next(pick.item.id for pick in quiz.shortlist(9) if pick.item.id in order)

    assert (first_card("ab"), first_card("ba")) == ("b", "a")


def test_what_was_seen_drives_no_list_deeper_where_it_is_all_that_is_known(starter):
    known = [item.id for item in starter.best_known(600)]
    obscure = known[-100:]

    def cards(**options):
        quiz = starter.quiz("adaptive", likes=known[:2], **options)
        return [pick.item.id for pick in quiz.shortlist(6, exclude=obscure)]

    assert cards(seen=obscure) != cards()
    assert cards(seen=obscure, seen_is_all=True) == cards(seen_is_all=True)
