import math

import numpy as np
import pytest

from recommender import Catalogue
from recommender.evaluation.quiz.groups import OWN_LIST, RANKING, judge_group, judge_room
from recommender.evaluation.quiz.judge import Judge
from recommender.evaluation.quiz.newcomers import Newcomer, Split


@pytest.fixture(scope="module")
def catalogue(camps):
    return Catalogue.from_ratings(camps)


def test_what_was_known_is_struck_but_counts_as_seen(camps, catalogue):
    items = catalogue.shelf.items
    ranked = items.by_popularity.tolist()
    person = Newcomer({ranked[0]: 5, ranked[1]: 1}, {ranked[2]: 2, ranked[3]: 4, ranked[50]: 5})
    score = Judge(Split(camps, [person]), items, person).ranking(items.by_popularity)
    second = 1 / math.log2(3)
    assert score.ndcg == pytest.approx(second / (1 + second))
    assert score.tail_ndcg == 1
    assert score.seen == pytest.approx(4 / 6)
    assert score.novelty == pytest.approx(np.log2(160 / items.count[ranked[:6]]).mean())
    assert score.shown == [items.ids[item] for item in ranked[:6]]


def test_the_list_in_chat_is_the_quizs_own_shortlist(camps, catalogue):
    items, quiz = catalogue.shelf.items, catalogue.quiz("factors")
    shown = [pick.item.id for pick in quiz.shortlist(6)]
    successor = quiz.shortlist(10, exclude=shown[:3])[0].item.id
    person = Newcomer(
        dict.fromkeys(items.ids.positions(shown[:3]), 3), {items.ids.position[successor]: 5}
    )
    score = Judge(Split(camps, [person]), items, person).chat(quiz)
    assert (score.shown, score.ndcg) == (shown, 1)


def test_each_member_is_scored_on_their_own_likes_after_all_that_is_known_is_struck(
    camps, catalogue
):
    split, quiz = Split(camps, []), catalogue.quiz("bounds")
    first, second, third, *_, last = quiz.ranking().tolist()
    people = [
        Newcomer({first: 3}, {second: 5}),
        Newcomer({}, {first: 5, third: 1, last: 5}),
        Newcomer({}, {first: 5}),
    ]
    scores = judge_group(split, [(person, quiz) for person in people], np.array([last, first]))
    assert scores[RANKING] == scores[OWN_LIST] == (0.5, 0, 0.1)
    assert scores["most liked"] == (0.5, 0, 0)
    assert (
        judge_group(split, [(Newcomer({first: 3}, {}), quiz), (people[2], quiz)], np.arange(9))
        == {}
    )


def test_in_a_room_a_known_card_is_no_find_but_can_make_one_joint():
    people = [
        Newcomer({0: 5, 1: 5, 2: 2}, {3: 4}),
        Newcomer({0: 5}, {1: 4, 2: 5, 3: 3}),
    ]
    famous = np.array([True, False, False, False])
    assert judge_room(people, [0, 1, 2, 3], famous) == (1.5, 1, 1, 0.5, 0.25)
