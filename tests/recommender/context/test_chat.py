import json
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from recommender import METHODS, Answer, Catalogue, Details, Filters
from recommender.context import Occasion, Scene, Verdict, expect, judge

BY_COMPANY = Verdict(matters=("company",))


@pytest.fixture(scope="module")
def shelves(films):
    return {
        genre: [item.id for item in films.browse(120, filters=Filters([genre], [other])).items]
        for genre, other in (("Comedy", "Horror"), ("Horror", "Comedy"))
    }


@pytest.fixture
def quizzes(shelves):
    """Quizzes alone and as a couple in turn, each preferring the genre given for it."""

    def played(count, alone, couple, seed=0):
        rng, occasions = np.random.default_rng(seed), []
        for number in range(count):
            company, genre = [("alone", alone), ("couple", couple)][number % 2]
            sides = [rng.choice(ids, (5, 2), replace=False).tolist() for ids in shelves.values()]
            side = "left" if genre == "Comedy" else "right"
            context = {"company": company, "device": f"d{number // 2 % 2}", "purpose": "browsing"}
            answers = [Answer(*pair, side) for pair in zip(*sides, strict=True)]
            occasions.append(Occasion(context, answers=answers))
        return occasions

    return played


def share_of(genre, items):
    return np.mean([genre in item.genres for item in items])


def test_answers_alone_show_that_company_matters_and_the_device_does_not(films, quizzes):
    assert judge(films, quizzes(4, "Horror", "Comedy")).matters == ("company",)
    verdict = judge(films, quizzes(12, "Horror", "Comedy"))
    assert (verdict.matters, verdict.ignored) == (("company",), ("device",))
    assert verdict.steady == {"purpose": "browsing"}
    assert [verdict.worth_asking(f) for f in ("company", "purpose", "place")] == [True, False, True]
    assert Verdict.from_json(json.loads(json.dumps(verdict.as_json()))) == verdict


def test_one_taste_in_all_company_ends_the_question(films, quizzes):
    verdicts = [judge(films, quizzes(30, "Horror", "Horror", seed)) for seed in range(7)]
    assert not any(verdict.matters for verdict in verdicts)
    assert sum(not verdict.worth_asking("company") for verdict in verdicts) >= 4


def test_two_sittings_tell_nothing_whatever_others_say(films, quizzes):
    for odds in (-9.0, 9.0):
        others = [Verdict(evidence={"company": odds})] * 50
        assert "company" in judge(films, quizzes(2, "Horror", "Comedy"), others).unsure
    assert judge(films, []) == Verdict()
    assert judge(films, [Occasion({"company": "alone"}, {"gone": 3})]).unsure == ("company",)


def test_other_people_decide_a_close_case(small):
    def verdict(odds):
        occasions = [
            Occasion({"company": company}, {f"i{4 * n + k}": stars + k % 3 / 2 for k in range(4)})
            for n, (company, stars) in enumerate([("alone", 3.0), ("couple", 3.9)] * 2)
        ]
        return judge(small, occasions, [Verdict(evidence={"company": odds})] * 100)

    assert verdict(5.0).matters == ("company",)
    assert not verdict(-5.0).matters


@pytest.mark.parametrize("method", METHODS)
def test_taste_as_a_couple_differs_from_taste_alone(films, quizzes, method):
    occasions = quizzes(6, "Horror", "Comedy")
    earlier = [answer for occasion in occasions for answer in occasion.answers]
    for occasion in occasions:  # a feature without an effect of its own on the first day
        occasion.context["mood"] = occasion.context["company"]

    def listed(verdict, mood):
        scene = Scene.of(films, occasions, verdict, {"mood": mood})
        return films.quiz(method, earlier=earlier, scene=scene).recommend(20)

    alone, couple = (listed(Verdict(("mood",)), mood) for mood in ("alone", "couple"))
    assert share_of("Horror", alone) > share_of("Horror", couple)
    assert listed(Verdict(), "alone") == films.quiz(method, earlier=earlier).recommend(20)


def test_an_item_rated_twice_counts_as_it_did_in_todays_company(films):
    occasions = [
        Occasion({"company": "couple"}, {"1": 5}),
        Occasion({"company": "alone"}, {"1": 1}),
    ]
    scene = Scene.of(films, occasions, BY_COMPANY, {"company": "couple"})
    assert [*films.quiz("adaptive", ratings={"1": 1}, scene=scene).history.ratings.values()] == [5]
    assert not films.quiz("adaptive", scene=scene).history.ratings


@pytest.mark.parametrize("method", METHODS)
def test_company_shapes_the_first_list_until_it_proves_not_to_matter(films, method):
    def listed(company, **verdict):
        scene = Scene.of(films, [], Verdict(**verdict), {"company": company})
        return films.quiz(method, scene=scene).recommend(12)

    plain = films.quiz(method).recommend(12)
    assert listed("alone") == listed("family", ignored=("company",)) == plain
    assert share_of("Crime", listed("family")) < share_of("Crime", plain)
    assert share_of("Comedy", listed("party")) > share_of("Comedy", plain)
    assert plain not in (listed("friend"), listed("couple"))


def test_expected_stars_follow_the_person_and_what_matters_to_them(films, shelves):
    *rated, item = shelves["Comedy"][:21]
    occasions = [
        Occasion({"company": "couple"}, dict.fromkeys(rated[:10], 5)),
        Occasion({"company": "alone"}, dict.fromkeys(rated[10:], 2)),
    ]
    couple, alone = (expect(films, occasions, BY_COMPANY, o.context, item) for o in occasions)
    assert couple.stars > 4 > 3 > alone.stars
    assert couple.surprised_by(1)
    assert not alone.surprised_by(1.5)
    assert len({expect(films, occasions, Verdict(), o.context, item) for o in occasions}) == 1


def test_an_erratic_rater_surprises_less(films, shelves):
    *rated, item = shelves["Comedy"][:41]
    steady, erratic = (
        expect(
            films, [Occasion({}, dict(zip(rated, stars * 20, strict=True)))], Verdict(), {}, item
        )
        for stars in ([3, 3], [1, 5])
    )
    assert steady.surprised_by(5)
    assert not erratic.surprised_by(5)


def test_an_item_that_nobody_has_rated_counts_as_average(small_ratings):
    details = {id_: Details(id_) for id_ in [*small_ratings.items, "new"]}
    shop = Catalogue.from_ratings(small_ratings, details)
    answers = [Answer(("new",), ("i1",), "left")]
    occasions = [Occasion({"company": c}, {"new": 5}, answers=answers) for c in ["a", "b"] * 3]
    assert expect(shop, [], Verdict(), {}, "new").stars == pytest.approx(shop.factorisation.mean)
    assert expect(shop, occasions, BY_COMPANY, {}, "i1").stars > shop.predict("nobody", "i1")
    assert not judge(shop, occasions).matters
    scene = Scene.of(shop, occasions, BY_COMPANY, {"company": "party"})
    assert len(shop.quiz("adaptive", ratings={"new": 5}, scene=scene).recommend(3)) == 3


def test_importing_the_library_leaves_scikit_learn_alone():
    check = "import sys, recommender.context; sys.exit('sklearn' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


def test_context_matches_in_any_case(films, quizzes, shelves):
    occasions = quizzes(12, "Horror", "Comedy")
    shouted = [
        replace(each, context={f" {k.title()}": v.upper() for k, v in each.context.items()})
        for each in occasions[:6]
    ]
    assert judge(films, shouted + occasions[6:]) == judge(films, occasions)
    *rated, item = shelves["Comedy"][:9]
    past = [Occasion({"company": "couple"}, dict.fromkeys(rated, 5))]
    one, other = {"company": "couple"}, {"Company": "Couple "}
    assert len({expect(films, past, BY_COMPANY, today, item) for today in (one, other)}) == 1
    assert Scene.of(films, past, BY_COMPANY, other).because == one


def test_company_may_go_by_the_name_that_ratings_files_give_it(films):
    couple, partner = (
        Scene.of(films, [], Verdict(), {"company": name}).tilt for name in ("couple", "Partner")
    )
    assert couple.any()
    assert np.array_equal(couple, partner)


def test_loving_what_many_play_is_no_surprise(small_ratings):
    plays = replace(small_ratings, stars=3.5 + small_ratings.stars * 0.3, implicit=True)
    expected = expect(Catalogue.from_ratings(plays), [], Verdict(), {}, "i1")
    assert not expected.surprised_by(5)
    assert expected.surprised_by(1)


def test_turning_a_kind_down_in_company_shows_that_company_matters(films, shelves):
    """All the taps are for one genre, so only "neither" can tell the two tastes apart."""
    rng, occasions = np.random.default_rng(0), []
    for company, side in [("alone", "left"), ("couple", "neither")] * 4:
        drawn = rng.choice(shelves["Horror"], (5, 2, 2), replace=False).tolist()
        answers = [Answer(*pair, "left") for pair in drawn[:1]]
        answers += [Answer(*pair, side) for pair in drawn[1:]]
        occasions.append(Occasion({"company": company}, answers=answers))
    assert judge(films, occasions).matters == ("company",)
