import pytest


def related(catalogue, *ids):
    first, second = catalogue.shelf.items.ids.positions(ids)
    return catalogue.shelf.series.related(first, [second])


@pytest.mark.parametrize(
    "pair",
    [
        pytest.param(("858", "2023"), id="The Godfather, Part III"),
        pytest.param(("1214", "1200"), id="Alien, Aliens"),
        pytest.param(("2571", "6365"), id="The Matrix, Reloaded"),
        pytest.param(("5418", "54286"), id="Bourne Identity, Ultimatum"),
        pytest.param(("4896", "88125"), id="Harry Potter 1, 8"),
        pytest.param(("1198", "1291"), id="Raiders, Last Crusade"),
    ],
)
def test_parts_of_a_series(films, pair):
    assert related(films, *pair)
    assert related(films, *reversed(pair))


@pytest.mark.parametrize("pair", [("6874", "7438"), ("858", "1221"), ("1", "3114")])
def test_sequels_are_told_by_ratings_alone(bare_films, pair):
    assert related(bare_films, *pair)


def test_few_well_known_films_count_as_related(films):
    top = films.shelf.items.by_popularity[:100].tolist()
    pairs = [films.shelf.series.related(a, [b]) for a in top for b in top if a < b]
    assert sum(pairs) / len(pairs) < 0.06


def test_a_long_list_skips_just_what_is_related_to_an_earlier_item(films):
    series, ranked = films.shelf.series, films.shelf.items.by_popularity[:150].tolist()
    expected = [ranked[0]]
    for item in ranked[1:]:
        if not any(series.related(item, [other]) for other in expected):
            expected.append(item)
    assert 50 < len(expected) < 150
    assert series.unrelated(ranked[1:], 150, beside=ranked[:1]) == expected[1:]


def named_alike(catalogue, *ids):
    first, second = catalogue.shelf.items.ids.positions(ids)
    return catalogue.shelf.series.named_like([first])[second]


@pytest.mark.parametrize(
    "pair",
    [
        pytest.param(("1214", "1200"), id="Alien, Aliens"),
        pytest.param(("2571", "6365"), id="The Matrix, Reloaded"),
        pytest.param(("5418", "54286"), id="Bourne Identity, Ultimatum"),
        pytest.param(("1198", "1291"), id="Raiders, Last Crusade"),
        pytest.param(("33794", "58559"), id="Batman Begins, The Dark Knight"),
    ],
)
def test_a_sequel_under_a_new_title_has_the_name_of_its_series(films, pair):
    assert named_alike(films, *pair)


@pytest.mark.parametrize(
    "pair",
    [
        pytest.param(("2858", "2329"), id="American Beauty, American History X"),
        pytest.param(("1198", "1196"), id="Raiders, The Empire Strikes Back"),
        pytest.param(("79132", "91529"), id="Inception, The Dark Knight Rises"),
        pytest.param(("296", "1089"), id="Pulp Fiction, Reservoir Dogs"),
        pytest.param(("1101", "5500"), id="Top Gun, Top Secret!"),
        pytest.param(("2797", "7147"), id="Big, Big Fish"),
    ],
)
def test_raters_or_people_in_common_make_no_series(films, pair):
    assert not named_alike(films, *pair)
