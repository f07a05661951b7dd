import numpy as np
import pytest

from recommender import Ratings


@pytest.fixture(scope="session")
def camps():
    """160 people and 120 items, each in one of two camps. People like their own camp's items."""
    rng = np.random.default_rng(0)
    return Ratings.from_rows(
        (
            f"p{person}",
            f"i{item}",
            rng.integers(1, 3) if (person + item) % 2 else rng.integers(4, 6),
        )
        for person in range(160)
        for item in range(120)
        if rng.random() < 0.7 - item / 300
    )


@pytest.fixture(scope="session")
def noise():
    """Ratings that say nothing about each other. Whatever does well on them has cheated."""
    rng = np.random.default_rng(0)
    return Ratings.from_rows(
        (f"p{person}", f"i{item}", rng.integers(1, 6))
        for person in range(160)
        for item in range(120)
        if rng.random() < 0.5
    )
