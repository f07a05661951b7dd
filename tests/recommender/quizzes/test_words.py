from recommender import Item
from recommender.quizzes.words import telling_words


def side(*labels):
    return [Item("id", "title", genres=tuple(genres.split())) for genres in labels]


def test_words_are_common_on_their_side_and_rare_on_the_other():
    left = side("Drama Crime IMAX", "Drama Crime IMAX", "Drama Crime War", "Drama Noir")
    right = side("Drama Comedy", "Drama Comedy", "Drama Comedy", "Crime")
    assert telling_words(left, right) == ("Crime",)
    assert telling_words(right, left) == ("Comedy",)


def test_a_tag_that_repeats_a_genre_is_one_word():
    item = Item("id", "title", genres=("Sci-Fi",), tags=("sci-fi", "space"))
    assert telling_words([item], side("Drama")) == ("Sci-Fi", "space")


def test_half_a_side_is_too_few_to_name_it():
    assert telling_words(side("Comedy", "Comedy", "War", "Crime"), side("Drama")) == ()


def test_a_decade_can_be_what_sets_a_side_apart():
    old, new = ([Item("id", "title", year) for year in years] for years in ((1951, 1958), (1994,)))
    assert telling_words(old, new) == ("1950s",)


def test_keywords_come_before_genres_and_private_notes_and_warnings_name_nothing():
    tags = "seen more than once", "heist", "new york", "swearing"
    item = Item("id", "title", genres=("Crime",), tags=tags)
    assert telling_words([item], side("Drama")) == ("Heist", "Crime", "New York")


def test_how_an_item_came_about_names_no_side():
    item = Item("id", "title", tags=("nazis", "sequel", "based on a book", "spies"))
    assert telling_words([item], side("Drama")) == ("Spies",)


def test_a_word_that_fits_every_item_displaces_those_that_do_not():
    scary = side("Horror Comedy", "Horror Comedy", "Horror Comedy", "Horror")
    assert telling_words(scary, side("Drama")) == ("Horror",)
