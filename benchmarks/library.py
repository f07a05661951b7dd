"""Times filters, browsing and imports on the starter: python benchmarks/library.py"""

import csv
from collections.abc import Callable
from functools import partial
from io import StringIO
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from timeit import repeat

from recommender import Catalogue, Filters, read_export

STARTER = Path(__file__).parents[1] / "data" / "starter"


def letterboxd_ratings(catalogue: Catalogue, rows: int) -> bytes:
    """The catalogue's films in turn, each round two years later, so that only the first matches."""
    films = catalogue.browse(len(catalogue)).items
    writer = csv.writer(text := StringIO())
    writer.writerow(["Date", "Name", "Year", "Rating"])
    for row, film in enumerate(islice(cycle(films), rows)):
        writer.writerow(["2024-01-01", film.title, (film.year or 0) + row // len(films) * 2, 4])
    return text.getvalue().encode()


def main() -> None:
    films = Catalogue.build(STARTER / "ratings.csv.gz", STARTER / "movies.csv.gz", noun="film")
    filters = Filters(["Comedy", "Drama"], ["Horror"], 1990, 1999)
    calls: dict[str, Callable[[], object]] = {
        "count, four filters": partial(films.count, filters),
        "browse with text": partial(films.browse, 6, text="war"),
        "similar": partial(films.similar, "1", 6),
    }
    for rows in (10_000, 100_000):
        calls[f"import {rows:,} rows"] = partial(
            read_export, letterboxd_ratings(films, rows), films
        )
    for name, call in calls.items():
        print(f"{name}: {1000 * median(repeat(call, number=1, repeat=3)):.2f} ms")


if __name__ == "__main__":
    main()
