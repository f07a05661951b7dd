from recommender import Item
from recommender.quizzes.words import telling_words


def side(*labels):
    return [Item("id", "title", genres=tuple(genres.split())) for genres in labels]


def test_words_are_common_on_their_side_and_rare_on_the_other():
    left = side("Drama Crime IMAX", "Drama Crime IMAX", "Drama Crime War", "Drama Noir")
    right = side("Drama Comedy", "Drama Comedy", "Drama", "Crime")
    assert telling_words(left, right) == ("Crime",)
    assert telling_words(right, left) == ("Comedy",)


def test_a_tag_that_repeats_a_genre_is_one_word():
    item = Item("id", "title", genres=("Sci-Fi",), tags=("sci-fi", "space"))
    assert telling_words([item], side("Drama")) == ("Sci-Fi", "space")
