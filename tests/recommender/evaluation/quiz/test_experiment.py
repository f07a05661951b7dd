from dataclasses import replace

import pytest

from recommender import METHODS, Details
from recommender.evaluation.quiz import QuizSettings, evaluate_quiz
from recommender.evaluation.quiz.report import quiz_report
from recommender.evaluation.report.page import page

pytestmark = pytest.mark.filterwarnings("error")

SETTINGS = QuizSettings(questions=2, people=40)
FACTORS = replace(SETTINGS, methods=("factors",))


@pytest.fixture(scope="module")
def results(camps):
    return evaluate_quiz(camps, settings=SETTINGS)


def test_every_method_is_measured_after_every_question(results):
    ways = [("item", "ranking"), ("side", "ranking"), ("item", "chat")]
    assert {(p.method, p.tapping, p.listing, p.questions) for p in results.points} == {
        (method, *way, asked) for method in METHODS for way in ways for asked in range(3)
    }
    assert (results.headline.method, results.headline.questions) == (METHODS[0], 2)
    assert {(group.size, group.groups) for group in results.groups} == {(2, 60), (4, 30)}


def test_what_there_is_to_learn_shows(results):
    ndcg = {name: quality.ndcg for name, quality in results.baselines.items()}
    assert ndcg["ten ratings, ridge"].low > ndcg["most liked"].high
    headline = results.headline.quality
    assert headline.against_ten_ratings.value == pytest.approx(
        headline.ndcg.value / ndcg["ten ratings, ridge"].value
    )


def test_rooms_are_scored_with_nothing_struck(results):
    rooms = {(room.name, room.size): room for room in results.discovery.rooms}
    assert set(rooms) == {(name, n) for name in ("group shortlist", "most liked") for n in (2, 4)}
    assert rooms["most liked", 2].against_most_liked.value == pytest.approx(1)
    assert all(room.known > 0 for room in rooms.values())
    assert "The cards in a room" in page(quiz_report(results, "camps.csv"))


def test_the_cards_in_chat_are_personal_where_tastes_differ(results):
    lists = results.discovery.lists
    assert lists["tapping an item"].against_a_strangers.low > 1.3
    assert lists["most liked"].against_a_strangers.value == pytest.approx(1)
    assert lists["most liked"].commonest == 1 > lists["tapping an item"].commonest
    assert "a stranger's cards" in quiz_report(results, "camps.csv").headline


def test_no_list_gets_a_look_at_the_hidden_likes(noise):
    results = evaluate_quiz(noise, settings=replace(SETTINGS, people=80))
    chance = 0.5 * 0.3 * 0.4 / (1 - 0.5 * 0.7)  # that an item which is not known is a hidden like
    for quality in [*results.baselines.values(), *(point.quality for point in results.points)]:
        assert quality.ndcg.value < 2 * chance
    assert all(
        cards.against_a_strangers.low < 1
        for cards in results.discovery.lists.values()
        if cards.commonest < 1
    )


def test_the_seed_alone_decides_a_methods_figures(camps, results):
    alone = evaluate_quiz(camps, settings=FACTORS)
    assert alone.points == [point for point in results.points if point.method == "factors"]
    assert alone.baselines == results.baselines
    assert evaluate_quiz(camps, settings=replace(FACTORS, seed=1)).points != alone.points


def test_a_catalogue_with_hardly_a_title_still_gets_a_report(camps):
    results = evaluate_quiz(camps, {"i0": Details("Zero"), "i1": Details("One")}, SETTINGS)
    assert {shown.title for shown in results.most_shown} == {"Zero", "One"}
    assert (
        "nan" not in page(quiz_report(results, "two.csv")).split("<table>")[1].split("</table>")[0]
    )


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ({"methods": ("tarot",)}, "tarot"),
        ({"methods": ()}, "at least one method"),
        ({"methods": ("bounds", "bounds")}, "only once"),
        ({"questions": 0}, "one question"),
        ({"people": 3}, "16 people"),
        ({"slips": float("nan")}, "0 to 1"),
    ],
)
def test_bad_settings_are_refused(bad, cause):
    with pytest.raises(ValueError, match=cause):
        QuizSettings(**bad)
