"""Ratings that a catalogue learns from but does not keep, such as those given in chat."""

from collections.abc import Iterable

from recommender.catalogue.dataset import Dataset
from recommender.data.ratings import Ratings
from recommender.data.scale import LEAST_PLAYED_STARS

Rating = tuple[str, str, float | None]  # person, item, stars


def with_extra(dataset: Dataset, extra: Iterable[Rating]) -> tuple[Dataset, Ratings]:
    """The dataset as its raters have amended it, and its ratings with the extra people's.

    Those get numbers for names, so that the folder holds nobody's id.
    """
    given = dataset.ratings
    least = LEAST_PLAYED_STARS if given.implicit else 0  # there, every row is a like
    amended: dict[tuple[str, str], float | None] = {}
    numbers: dict[str, int] = {}
    rows = []
    for person, item, stars in extra:
        if item not in given.items.position and item not in dataset.details:
            continue
        counted = stars if stars is not None and stars >= least else None
        if person in given.people.position:
            amended[person, item] = counted
        elif counted is not None:
            # No id from a file starts with a space.
            rows.append((f" {numbers.setdefault(person, len(numbers))}", item, counted))
    dataset = dataset.amended(amended) if amended else dataset
    return dataset, dataset.ratings.plus(Ratings.from_rows(rows)) if rows else dataset.ratings
