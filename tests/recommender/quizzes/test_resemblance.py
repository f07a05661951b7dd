import pytest

from recommender import Item
from recommender.data.details import Credit
from recommender.quizzes.resemblance import resemblance, shared_words


def item(genres="", tags=(), authors=()):
    people = tuple(Credit(name, "author") for name in authors)
    return Item("id", "title", 1980, tuple(genres.split()), tags, people=people)


def test_two_items_share_a_mood_and_a_kind():
    tags = "psychological horror", "hotel", "slow-burn", "gore"
    one = item("Horror", tags)
    assert shared_words([one, item("Horror", tags[::2])]) == ("slow-burn", "psychological horror")
    assert shared_words([one, item("Comedy", ("gore",))]) == ()


def test_the_most_telling_genre_says_what_they_are():
    one = item("Drama Crime", ("heist",))
    assert shared_words([one, one]) == ("Crime", "heist")
    assert shared_words([item("Drama Crime")] * 2) == ("Crime", "Drama")


def test_a_word_is_not_said_twice_and_a_backdrop_not_at_all():
    one = item("Comedy", ("dark comedy", "nonlinear", "dark", "funny", "japan"))
    assert shared_words([one, one]) == ("dark comedy",)


def test_books_share_their_author_before_their_translator():
    assert shared_words([item(authors=("Larsson", "Keeland"))] * 2) == ("Larsson",)


@pytest.mark.parametrize(
    ("pair", "alike"),
    [
        pytest.param(("1178", "2186"), False, id="Paths of Glory, Strangers on a Train"),
        pytest.param(("969", "1256"), False, id="The African Queen, Duck Soup"),
        pytest.param(("2918", "1197"), False, id="Ferris Bueller, The Princess Bride"),
        pytest.param(("1732", "1089"), False, id="The Big Lebowski, Reservoir Dogs"),
        pytest.param(("1214", "541"), True, id="Alien, Blade Runner"),
        pytest.param(("903", "904"), True, id="Vertigo, Rear Window"),
        pytest.param(("1222", "2028"), True, id="Full Metal Jacket, Saving Private Ryan"),
    ],
)
def test_broad_labels_and_an_actor_make_no_likeness(films, pair, alike):
    assert (resemblance(*map(films.item, pair)) > 0) == alike
