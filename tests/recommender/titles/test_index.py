import pytest
from hypothesis import given
from hypothesis import strategies as st

from recommender import Catalogue
from recommender.titles import Fit


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        ("MATRIX", "The Matrix"),
        ("the titanic", "Titanic"),
        ("amelie", "Amelie"),
        ("leon", "Léon: The Professional"),
        ("se7en", "Seven"),
        ("il postino", "The Postman"),
        ("spiderman", "Spider-Man"),
        ("schindlers list", "Schindler's List"),
        ("twelve monkeys", "Twelve Monkeys"),
        ("godfather 2", "The Godfather: Part II"),
        ("terminator two", "Terminator 2: Judgment Day"),
        ("toy story 1", "Toy Story"),
        ("empire strikes back", "Star Wars: Episode V - The Empire Strikes Back"),
        ("shawshank", "The Shawshank Redemption"),
        ("lotr", "The Lord of the Rings: The Fellowship of the Ring"),
        ("jurasic prak", "Jurassic Park"),
        ("forest gump", "Forrest Gump"),
        ("shawshenk", "The Shawshank Redemption"),
        ("potter azkab", "Harry Potter and the Prisoner of Azkaban"),
        ("2001", "2001: A Space Odyssey"),
        ("ET", "E.T. the Extra-Terrestrial"),
        ("star wars episode 1", "Star Wars: Episode I - The Phantom Menace"),
    ],
)
def test_search_finds_what_people_mean(films, typed, title):
    assert films.titles.search(typed, 1)[0].title == title


def test_a_whole_name_comes_first_and_then_the_better_known(films):
    first, *others = films.titles.search("alien", 4)
    counts = [item.rating_count for item in films.titles.search("titanic", 2)]
    assert first.title == "Alien"
    assert len(others) == 3
    assert counts[0] > counts[1]


@pytest.mark.parametrize("typed", ["titanic 1953", "Titanic (1953)", "titanik, 1953"])
def test_a_year_chooses_between_namesakes(films, typed):
    assert films.titles.search(typed, 1)[0].year == 1953


@pytest.mark.parametrize("typed", ["", " ?! ", "qzxv wkjq", "toy story 9"])
def test_nothing_fits(films, typed):
    assert films.titles.search(typed, 5) == []


@pytest.mark.parametrize(
    ("title", "year", "years"),
    [
        ("Titanic", None, [1997, 1953]),
        ("titanic", 1953, [1953]),
        ("Titanic", 2012, []),
        ("Matrix, The", None, [1999]),
        ("Se7en", 1995, [1995]),
        ("The Heat", None, [2013]),
        ("Shawshank", None, []),
        ("Titanik", None, []),
    ],
)
def test_exact_needs_a_whole_name(films, title, year, years):
    assert [item.year for item in films.titles.exact(title, year)] == years


def test_matches_say_how_they_fit(films):
    assert films.titles.matches("forest gump", 1)[0].fit is Fit.ONE_SLIP
    assert films.titles.matches("forest gump", 1, worst=Fit.PART) == []


def test_every_title_finds_its_item(films):
    for item in films.best_known(1000):
        assert item in films.titles.exact(item.title, item.year)


def test_an_original_title_is_a_name_too(write):
    ratings = write("user,item,rating\n1,a,5\n2,b,3\n", "ratings.csv")
    items = write("item,title,original_title\na,The Stranger,L'Étranger\nb,Emma,\n")
    assert [item.id for item in Catalogue.build(ratings, items).titles.exact("l'etranger")] == ["a"]


def test_items_without_titles_are_found_by_id(small):
    assert small.titles.search("I7", 1)[0].id == "i7"


@given(text=st.text(max_size=30), n=st.integers(0, 5))
def test_any_text_gives_at_most_n_different_items(films, text, n):
    found = films.titles.search(text, n)
    assert len(set(found)) == len(found) <= n
