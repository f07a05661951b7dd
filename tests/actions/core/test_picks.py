import pytest

from actions.core.picks import said_in
from recommender import METHODS
from storage import Opinion, Opinions


@pytest.mark.parametrize("method", METHODS)
def test_a_long_history_is_sampled_and_yet_none_of_it_is_shown(starter, method):
    rated = [item.id for item in starter.browse(3000).items]
    opinions = Opinions({item: Opinion(stars=1 + at % 5) for at, item in enumerate(rated)})
    assert len(said_in(opinions).ratings) < len(rated) / 2

    other = starter.browse(1, offset=len(rated)).items[0].id
    changes = {rated[1]: Opinion(), rated[2]: Opinion(likes=False), other: Opinion(stars=5)}
    quiz = starter.quiz(method, said=said_in(opinions.changed(changes)))
    listed = {item.id for item in quiz.recommend(len(starter))}
    assert listed & {*rated, other} == {rated[1]}
    if not quiz.most_questions and (question := quiz.question()):  # unless they are a fixed set
        assert {item.id for item in question.left + question.right} & {*rated, other} <= {rated[1]}
