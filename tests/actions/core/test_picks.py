from dataclasses import replace
from types import SimpleNamespace

import pytest
import yaml

from actions.core.picks import entry, said_in
from actions.core.wording import Wording
from recommender import METHODS, Item, Pick
from recommender.data.details import Credit
from recommender.quizzes.resemblance import shared_words
from storage import Opinion, Opinions
from tests.test_docs import ROOT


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


@pytest.fixture(scope="module")
def why(starter):
    domain = yaml.safe_load((ROOT / "domain.yml").read_text(encoding="utf-8"))
    turn = SimpleNamespace(words=Wording(domain, "film"), catalogue=starter)

    def why(card, *because, basis="picked", by_side=False):
        words = shared_words([card, *because])
        return entry(turn, Pick(card, because, basis, False, (), words, by_side)).why

    return why


@pytest.mark.parametrize(
    ("labels", "phrase"),
    [
        ({"genres": ("Horror",), "tags": ("slow-burn",)}, "Slow-burn horror"),
        ({"genres": ("Crime",), "tags": ("heist", "tense")}, "Tense crime story about a heist"),
        ({"tags": ("anime", "magic", "studio ghibli")}, "Anime from Studio Ghibli about magic"),
        ({"genres": ("Comedy", "Horror")}, "Horror and comedy"),
        ({"genres": ("Knitwear",), "tags": ("wool",)}, "Knitwear, wool"),
        ({"people": (Credit("Jane Austen", "author"),)}, "By Jane Austen"),
    ],
)
def test_a_reason_says_what_two_items_share(why, labels, phrase):
    assert why(Item("1", "One", **labels), Item("2", "Two", **labels)) == f"{phrase}, like Two"


def test_a_remake_is_not_said_to_be_like_itself(why):
    old = Item("1", "Dune", 1984, ("Sci-Fi",))
    assert why(replace(old, id="2", year=2021), old) == "Sci-fi, like Dune (1984)"


@pytest.mark.parametrize("basis", ["picked", "earlier"])
def test_nobody_is_told_that_they_picked_one_item_of_a_side(why, basis):
    card, other = Item("1", "One"), Item("2", "Two")
    assert "picked Two" in why(card, other, basis=basis)
    assert "chose a side with Two" in why(card, other, basis=basis, by_side=True)


def test_a_card_that_is_like_no_tap_is_described(why):
    card = Item("1", "One", None, ("War",), ("harrowing",), rating_count=9, mean_rating=4.2)
    assert why(card, basis="popular") == "Harrowing war story. People give it 4.2 stars on average"
