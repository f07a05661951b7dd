import pytest

from recommender import Answer
from recommender.quizzes.reasons import Reasons

FELLOWSHIP, KING, ALADDIN, ALIEN = "4993", "7153", "588", "1214"


@pytest.mark.parametrize(
    ("amounts", "named"),
    [
        ({FELLOWSHIP: 1.0, KING: 0.9, ALADDIN: 0.6}, [FELLOWSHIP, ALADDIN]),
        ({FELLOWSHIP: 0.9, KING: 1.0, ALADDIN: 0.4}, [KING]),
        ({FELLOWSHIP: 0.7, KING: 0.8, ALADDIN: 1.0}, [ALADDIN, KING]),
    ],
)
def test_the_second_item_is_the_next_strong_one_of_another_series(films, amounts, named):
    position = films.shelf.items.ids.position
    reasons = Reasons.of(films.quiz("bounds", likes=amounts).history, [], films.shelf)
    contributions = {position[id_]: amount for id_, amount in amounts.items()}
    expected = [position[id_] for id_ in named]
    assert reasons.strongest(position[ALIEN], contributions) == ("rated", expected)


def test_a_picked_side_that_did_more_than_a_rating_is_named(films):
    position = films.shelf.items.ids.position
    answer = Answer((FELLOWSHIP, ALADDIN), ("2",), "left")
    quiz = films.quiz("bounds", likes=["260"], answers=[answer])
    amounts = {position["260"]: 1.0, position[FELLOWSHIP]: 0.7, position[ALADDIN]: 0.6}
    reasons = Reasons.of(quiz.history, quiz.choices, films.shelf)
    named = [position[FELLOWSHIP], position[ALADDIN]]
    assert reasons.strongest(position[ALIEN], amounts) == ("picked", named)


@pytest.mark.parametrize("favourite", [None, FELLOWSHIP])
def test_a_reason_knows_whether_its_item_was_singled_out(films, favourite):
    answer = Answer((FELLOWSHIP, KING), (ALADDIN,), "left", favourite)
    picks = films.quiz("adaptive", answers=[answer]).shortlist(12)
    assert {pick.by_side for pick in picks if pick.because} == {favourite is None}


def test_on_ratings_alone_a_reason_needs_the_same_fans(bare_films):
    fellowship, king, sleepless = bare_films.items.ids.positions([FELLOWSHIP, KING, "539"])
    history = bare_films.quiz("bounds", likes=[FELLOWSHIP, "539"]).history
    plain = Reasons.of(history, [], bare_films.shelf).plain(king, {fellowship: 1, sleepless: 9})
    assert plain[fellowship] > plain[sleepless] == 0
