import pytest

from recommender import Answer, weak_ratings

FELLOWSHIP, TWO_TOWERS, ALADDIN, ALIEN = "4993", "5952", "588", "1214"
RINGS_OVER_ALADDIN = Answer((FELLOWSHIP,), (ALADDIN,), "left")


@pytest.mark.parametrize(
    ("rule", "ratings", "expected"),
    [
        ("4/2", {}, {FELLOWSHIP: 4, ALADDIN: 2}),
        ("4/2", {ALADDIN: 5}, {FELLOWSHIP: 4}),
        ("3", {}, {FELLOWSHIP: 3}),
        ("nearest", {ALIEN: 5, TWO_TOWERS: 1.5, "unknown": 3}, {FELLOWSHIP: 1.5}),
        ("nearest", {}, {}),
    ],
)
def test_the_three_rules(films, rule, ratings, expected):
    assert weak_ratings(films.shelf, [RINGS_OVER_ALADDIN], rule, ratings) == expected


def test_the_latest_answer_wins_and_a_favourite_stands_alone(films):
    answers = [
        RINGS_OVER_ALADDIN,
        Answer((FELLOWSHIP,), (ALADDIN, ALIEN), "right", favourite=ALADDIN),
        Answer((TWO_TOWERS,), (ALIEN,), "neither"),
    ]
    assert weak_ratings(films.shelf, answers, "4/2", {}) == {FELLOWSHIP: 2, ALADDIN: 4}


def test_the_nearest_rated_item_counts_even_if_it_has_many_nearer_ones(films):
    ids, nearest = films.shelf.items.ids, films.shelf.neighbours.nearest
    picked = next(
        item
        for item in films.shelf.items.by_popularity[:2000]
        if item not in nearest[nearest[item, 0]]
    )
    answer = Answer((ids[picked],), (), "left")
    ratings = {ids[other]: 2 for other in nearest[picked]} | {ids[nearest[picked, 0]]: 5}
    assert weak_ratings(films.shelf, [answer], "nearest", ratings) == {ids[picked]: 5}
