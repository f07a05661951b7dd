from pathlib import Path

import numpy as np
import pytest

from recommender import Catalogue, Ratings

STARTER = Path(__file__).parents[2] / "data" / "starter"


@pytest.fixture(scope="session")
def films():
    """The starter catalogue."""
    return Catalogue.build(STARTER / "ratings.csv.gz", STARTER / "movies.csv.gz", noun="film")


@pytest.fixture(scope="session")
def film_ratings():
    from recommender.catalogue.reading import read_ratings

    return read_ratings(STARTER / "ratings.csv.gz")


@pytest.fixture(scope="session")
def bare_films(film_ratings):
    """The starter's ratings with no metadata."""
    return Catalogue.from_ratings(film_ratings)


@pytest.fixture(scope="session")
def small():
    """Sixty people in two camps, and forty items."""
    rng = np.random.default_rng(0)
    rows = [
        (
            f"p{person}",
            f"i{item}",
            rng.integers(4, 6) if (person + item) % 2 else rng.integers(1, 4),
        )
        for person in range(60)
        for item in range(40)
        if rng.random() < 0.9 - item / 60
    ]
    return Catalogue.from_ratings(Ratings.from_rows(rows), noun="book", about="Forty books.")


@pytest.fixture
def write(tmp_path):
    def write(content, name="file.csv"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write
