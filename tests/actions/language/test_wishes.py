import pytest

from actions.language import read
from recommender import Catalogue, Filters


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("I need a laugh", Filters(["Comedy"])),
        ("horror but not too scary", Filters(["Horror"], not_themes=["scary"])),
        ("it is for my 6 year old", Filters(["Children"], min_age=6)),
        ("it's too scary for kids", Filters()),
        ("these are too old", Filters(year_min=1980)),
        ("an animated film for kids", Filters(["Animation", "Children"])),
        ("no sci-fi, fantasy, horror", Filters(not_genres=["Sci-Fi", "Fantasy", "Horror"])),
        ("no horror, a comedy", Filters(["Comedy"], ["Horror"])),
        ("i dont want horror i want comedy", Filters(["Comedy"], ["Horror"])),
        ("horror and war aren't for me", Filters(not_genres=["Horror", "War"])),
        ("nothing sad or scary", Filters(not_genres=["Horror"], not_themes=["sad"])),
        ("a comedy rather than a drama", Filters(["Comedy"])),
        ("I prefer comedies to dramas", Filters(["Comedy"])),
        ("b4 1980", Filters(year_max=1979)),
        ("early 2000s", Filters(year_min=2000, year_max=2004)),
        ("the 70's", Filters(year_min=1970, year_max=1979)),
        ("after the 90s", Filters(year_min=2000)),
        ("before 1980", Filters(year_max=1979)),
        ("no later than 1990", Filters(year_max=1990)),
        ("1990-1995", Filters(year_min=1990, year_max=1995)),
        ("an old western", Filters(["Western"], year_max=1979)),
        ("something recent", Filters(year_min=2015)),
        ("Loved Scream, so scary", Filters()),
        ("my day was an adventure", Filters()),
        ("I watched a comedy yesterday", Filters()),
        ("I liked Dune from 1984", Filters()),
        ("leave my history out", Filters()),
        ("westerns and musicals bore me", Filters(not_genres=["Western", "Musical"])),
        ("war films depress me", Filters(not_genres=["War"])),
        ("musicals get on my nerves", Filters(not_genres=["Musical"])),
        ("dramas leave us cold", Filters(not_genres=["Drama"])),
        ("romance, yuck", Filters(not_genres=["Romance"])),
        ("comedies crack me up", Filters(["Comedy"])),
        ("westerns never bore me", Filters()),
        ("westerns baffle me", Filters()),
        ("people say westerns are boring", Filters()),
        ("what an adventure", Filters()),
        ("my boss is a horror", Filters()),
        ("so much drama at work", Filters()),
        ("I need to see the doc", Filters()),
        ("a comedy or a thriller", Filters(any_genres=["Comedy", "Thriller"])),
        ("I like westerns and musicals", Filters(any_genres=["Western", "Musical"])),
        ("a funny western or thriller", Filters(["Comedy"], any_genres=["Western", "Thriller"])),
        ("I love westerns, but tonight I want a comedy", Filters(["Comedy"])),
        ("zombie films", Filters(themes=["zombies"])),
        ("a gritty gangster film", Filters(themes=["gritty", "gangsters"])),
        ("a dark comedy", Filters(["Comedy"], themes=["dark comedy"])),
        ("make me cry", Filters(themes=["tearjerker"])),
        ("something for halloween with the kids", Filters(["Children"], themes=["halloween"])),
        ("a film about aliens", Filters(themes=["aliens"])),
        ("movies set in the 80s", Filters(themes=["set in the 1980s"])),
        ("a 19th century drama", Filters(["Drama"], themes=["19th century"])),
        ("a comedy without Adam Sandler", Filters(["Comedy"], not_people=["Adam Sandler"])),
        ("scary but not gory", Filters(["Horror"], not_themes=["gory"])),
        ("horror without ghosts or zombies", Filters(["Horror"], not_themes=["ghosts", "zombies"])),
        ("I don't watch horror", Filters(not_genres=["Horror"])),
        ("live action please", Filters(not_genres=["Animation"])),
        ("nothing from the 80s", Filters(not_decades=["1980s"])),
        ("a Korean thriller", Filters(["Thriller"], languages=["Korean"])),
        ("no subtitles", Filters(languages=["English"])),
        ("what can I show a four-year-old", Filters(["Children"], min_age=4)),
        ("a scorcese film", Filters(people=["Martin Scorsese"])),
        ("I love Hitchcock", Filters(people=["Alfred Hitchcock"])),
        ("Meryl Streep or Tom Hanks", Filters(any_people=["Meryl Streep", "Tom Hanks"])),
        ("something with Leo DiCaprio", Filters(people=["Leonardo DiCaprio"])),
        ("a film about growing up", Filters(themes=["coming of age"])),
        ("not that old", Filters(year_min=1980)),
        ("I love New York", Filters()),
        ("I'm sad", Filters()),
        ("thanks for the suggestions, have a good day", Filters()),
        ("is Alien gory?", Filters()),
    ],
)
def test_wishes_for_films(films, message, expected):
    assert read(message, films).wishes.wanted == expected


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("something funny", Filters(["Humour"])),
        ("sci-fi, not YA", Filters(["Science Fiction"], ["Young Adult"])),
        ("some magical realism", Filters(["Magical Realism"])),
        ("anything by tolkien", Filters(people=["J.R.R. Tolkien"])),
        ("I love gabriel garcia marquez", Filters(people=["Gabriel García Márquez"])),
        ("I loved Emma by Jane Austen", Filters()),
        ("under two hours", Filters(minutes_max=120)),
        (
            "sci-fi without tolkien under two hours",
            Filters(["Science Fiction"], not_people=["J.R.R. Tolkien"], minutes_max=120),
        ),
        (
            "something with no sci-fi by tolkien",
            Filters(not_genres=["Science Fiction"], people=["J.R.R. Tolkien"]),
        ),
        (
            "sci-fi with no tolkien from the 90s",
            Filters(
                ["Science Fiction"], not_people=["J.R.R. Tolkien"], year_min=1990, year_max=1999
            ),
        ),
        ("no sci-fi over two hours", Filters(not_genres=["Science Fiction"], minutes_max=119)),
        ("no longer than an hour and a half", Filters(minutes_max=89)),
        ("JRR tolkien", Filters(people=["J.R.R. Tolkien"])),
        ("a novel from the 19th century", Filters(year_min=1800, year_max=1899)),
        ("at least 1h 45m", Filters(minutes_min=105)),
        ("nothing too long", Filters(minutes_max=139)),
    ],
)
def test_wishes_use_the_catalogue_s_own_genres_and_people(books, message, expected):
    assert read(message, books).wishes.wanted == expected


@pytest.mark.parametrize(
    ("catalogue", "message", "lack"),
    [
        ("plain_films", "90 minutes max", "minutes"),
        ("plain_films", "anything with brad pitt", "people"),
        ("films", "nothing from 1984", "exclusion"),
        ("films", "a comedy on Netflix", "services"),
        ("films", "an Oscar winner", "theme"),
        ("films", "under $10", "prices"),
        ("films", "una película de terror por favor", "english"),
        ("films", "хочу комедию", "english"),
        ("books", "a book under 200 pages", "theme"),
        ("books", "for my 12 year old", "ages"),
        ("books", "a western", "theme"),
        ("books", "by Zork Blorp", "person"),
    ],
)
def test_what_cannot_be_had_is_named(request, catalogue, message, lack):
    unmet = read(message, request.getfixturevalue(catalogue)).wishes.unmet
    assert [why for why, _ in unmet] == [lack]


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("a thriller", Filters(["Thriller"], ["Horror"], 1990, 1999)),
        ("also romantic", Filters(["Comedy", "Romance"], ["Horror"], 1990, 1999)),
        ("something scary", Filters(["Horror"], [], 1990, 1999)),
        ("with Tom Hanks", Filters(["Comedy"], ["Horror"], 1990, 1999, people=["Tom Hanks"])),
        ("darker", Filters(["Comedy"], ["Horror"], 1990, 1999, themes=["dark"])),
        ("a heist movie", Filters([], ["Horror"], 1990, 1999, themes=["heist"])),
        ("I don't mind horror", Filters(["Comedy"], [], 1990, 1999)),
        ("it doesn't have to be funny", Filters([], ["Horror"], 1990, 1999)),
        ("the year doesn't matter", Filters(["Comedy"], ["Horror"])),
        ("clear all filters, then a western", Filters(["Western"])),
    ],
)
def test_wishes_change_earlier_filters(films, message, expected):
    earlier = Filters(["Comedy"], ["Horror"], 1990, 1999)
    assert read(message, films).wishes.applied_to(earlier) == expected


@pytest.mark.parametrize(
    ("message", "count"),
    [("just pick one", 1), ("give me three comedies", 3), ("the first one", None)],
)
def test_a_number_of_cards_can_be_asked_for(films, message, count):
    assert read(message, films).wishes.count == count


@pytest.mark.parametrize(
    ("message", "sought"),
    [
        ("what's that film where a rat cooks in Paris?", "a rat cooks in Paris"),
        ("Harry Potter movies", "Harry Potter"),
        ("the one with Fargo", None),
        ("a film where a rat cooks", None),
    ],
)
def test_one_item_or_one_series_is_searched_for(films, message, sought):
    assert read(message, films).sought == sought


def test_a_negation_within_a_plot_belongs_to_the_plot(films):
    plot = read("a film about a bus that can't stop", films).phrases[-1]
    assert plot.value.text == "a bus that can't stop"


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shop")
    rows = (f"{who},{item},{(who + item) % 5 + 1}" for who in range(4) for item in range(6))
    (folder / "ratings.csv").write_text("\n".join(["user,item,rating", *rows]))
    items = (f"{item},Gadget {item},{5 * item + 4.99}" for item in range(6))
    (folder / "items.csv").write_text("\n".join(["item,title,price", *items]))
    return Catalogue.build(folder / "ratings.csv", folder / "items.csv")


@pytest.mark.parametrize(
    "message", ["under $20", "nothing over $20", "my budget is $20", "a gift for $20"]
)
def test_a_price_limit_keeps_what_is_a_cent_below_it(shop, message):
    assert shop.count(read(message, shop).wishes.wanted) == 4
